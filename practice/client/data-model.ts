import { type Data, flattenObject, getProperty, hasProperty, setProperty } from "../shared/data.ts";

type Limits = Record<string, { min?: number; max?: number }>;

/** What a game system does to its actors' and items' data. In a path, `*` stands for any one key. */
export interface DataModel {
  /** An update drops the `system` keys that its document lacks, except those at or under these paths. */
  optional?: string[];
  /** Numbers are rounded, and stopped at a limit without an error. */
  limits?: Limits;
  /** Paths that are not stored, each showing the value of another. */
  derived?: Record<string, string>;
  /** It cancels the creation of every Active Effect, as pf2e does. */
  vetoesEffects?: boolean;
}

function isAtOrUnder(path: string, pattern: string): boolean {
  const keys = path.split(".");
  return pattern.split(".").every((key, index) => key === "*" || key === keys[index]);
}

function limitAt(limits: Limits, path: string): Limits[string] | undefined {
  return Object.entries(limits).findLast(([pattern]) => isAtOrUnder(path, pattern))?.[1];
}

/** Edits new data, or the changes to `stored`, as Foundry cleans them before it sends them. */
export function clean({ optional, limits = {} }: DataModel, data: Data, stored?: Data): void {
  if (!data.system) return;
  const values = Object.entries(flattenObject({ system: data.system }));
  const isKnown = (path: string): boolean =>
    !optional || !stored || hasProperty(stored, path) || optional.some((pattern) => isAtOrUnder(path, pattern));
  data.system = {};
  for (const [path, value] of values.filter(([path]) => isKnown(path))) {
    const limit = limitAt(limits, path);
    const { min = -Infinity, max = Infinity } = limit ?? {};
    const isLimited = limit && typeof value === "number";
    setProperty(data, path, isLimited ? Math.min(Math.max(Math.round(value), min), max) : value);
  }
}

/** A system with limits has a schema, which hangs on `system` without being a part of its data. */
export function addSchema({ limits }: DataModel, data: Data): void {
  if (!limits) return;
  const getField = (path: string): object | undefined => limitAt(limits, `system.${path}`);
  Object.defineProperty(data.system, "schema", { value: { getField } });
}

export function addDerived({ derived = {} }: DataModel, data: Data): void {
  for (const [path, from] of Object.entries(derived)) setProperty(data, path, getProperty(data, from));
}
