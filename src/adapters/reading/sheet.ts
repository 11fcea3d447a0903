import { type ActorDoc, type ItemDoc, valueAt } from "../../foundry/documents.ts";
import { text } from "../../rules/values/text.ts";
import type { AttributePath, Weapon } from "../adapter.ts";

// Fields come and go between a game system's versions, so one that is missing reads as empty.

export function at(data: unknown, path: string): unknown {
  return typeof data === "object" && data !== null ? valueAt(data, path) : undefined;
}

export function textAt(data: unknown, path: string): string {
  const value = at(data, path);
  return typeof value === "string" ? value.trim() : "";
}

/** Systems without a schema may store a number as text. */
export function asNumber(stored: unknown): number | undefined {
  const value = typeof stored === "string" && /^\s*[+-]?\d+(\.\d+)?\s*$/.test(stored) ? Number(stored) : stored;
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

export function numberAt(data: unknown, path: string): number | undefined {
  return asNumber(at(data, path));
}

export function listAt(data: unknown, path: string): unknown[] {
  const value = at(data, path);
  return Array.isArray(value) || value instanceof Set ? [...(value as Iterable<unknown>)] : [];
}

/** One of a game system's settings. Undefined in a version that lacks it. */
export function settingOf(system: string, key: string): unknown {
  const settings = game.settings as { get: (namespace: string, key: string) => unknown };
  return game.settings.settings.has(`${system}.${key}` as never) ? settings.get(system, key) : undefined;
}

export function itemsOf(actor: ActorDoc, ...types: string[]): ItemDoc[] {
  return actor.items.filter((item) => types.includes(item.type));
}

/** The path, if the sheet has that field. The GM is asked for a number that it lacks. */
export function attributeAt(
  actor: ActorDoc,
  path: string | undefined,
  limits?: Partial<AttributePath>,
): AttributePath | undefined {
  return path === undefined || at(actor, path) == null ? undefined : { path, ...limits };
}

/** Numbers the second and later weapons that share a name. */
export function namedApart<W extends Pick<Weapon, "name" | "label">>(weapons: readonly W[]): W[] {
  const taken = new Set<string>();
  return weapons.map((weapon) => {
    let { name, label } = weapon;
    for (let copy = 2; taken.has(name); copy++) {
      name = `${weapon.name} (${copy})`;
      label = weapon.label && text("host.copyName", { weapon: weapon.label, copy });
    }
    taken.add(name);
    return { ...weapon, name, ...(label && { label }) };
  });
}

const MAX_DEPTH = 6;

export interface NumericPath {
  path: string;
  value: number;
}

/** The paths that hold a number, or a number as text. Derived data may link back to documents, which are not followed. */
export function numericPaths(data: unknown, path: string, depth = 0): NumericPath[] {
  const value = asNumber(data);
  if (value !== undefined) return [{ path, value }];
  if (typeof data !== "object" || data === null || Array.isArray(data) || depth > MAX_DEPTH || "documentName" in data)
    return [];
  return Object.entries(data).flatMap(([key, inner]) => numericPaths(inner, `${path}.${key}`, depth + 1));
}
