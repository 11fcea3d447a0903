export type Data = Record<string, unknown>;

/** True of plain objects from any frame. */
export function isData(value: unknown): value is Data {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** A copy holding only what survives the wire. */
export function asJson<T>(value: T): T {
  return value === undefined ? value : (JSON.parse(JSON.stringify(value)) as T);
}

/** A copy of stored data, which is JSON already. It is much faster than `asJson`. */
export function copyOf<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf) as T;
  const copy = { ...value } as Data;
  for (const key in copy) if (typeof copy[key] === "object") copy[key] = copyOf(copy[key]);
  return copy as T;
}

const splitPaths = new Map<string, string[]>();

function keysOf(path: string): string[] {
  let keys = splitPaths.get(path);
  if (!keys) splitPaths.set(path, (keys = path.split(".")));
  return keys;
}

function readKey(value: unknown, key: string): unknown {
  return typeof value === "object" && value !== null && key in value ? (value as Data)[key] : undefined;
}

export function getProperty(object: unknown, path: string): unknown {
  const isOneKey = typeof object === "object" && object !== null && Object.hasOwn(object, path);
  return isOneKey ? (object as Data)[path] : keysOf(path).reduce(readKey, object);
}

export function hasProperty(object: unknown, path: string): boolean {
  return getProperty(object, path) !== undefined;
}

export function setProperty(object: Data, path: string, value: unknown): void {
  const dot = path.indexOf(".");
  const key = dot < 0 ? path : path.slice(0, dot);
  if (key === "__proto__") return;
  const present = object[key];
  if (dot >= 0) setProperty(isData(present) ? present : (object[key] = {}), path.slice(dot + 1), value);
  else object[key] = isData(present) && isData(value) ? { ...present, ...value } : value;
}

function expand(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(expand);
  return isData(value) ? expandObject(value) : value;
}

/** Dotted keys are expanded at every depth, so a uuid cannot be a key. */
export function expandObject(object: Data): Data {
  const expanded = {};
  for (const [path, value] of Object.entries(object)) setProperty(expanded, path, expand(value));
  return expanded;
}

export function flattenObject(object: object): Data {
  return Object.fromEntries(
    Object.entries(object).flatMap(([key, value]: [string, unknown]) =>
      isData(value) && Object.keys(value).length
        ? Object.entries(flattenObject(value)).map(([path, leaf]) => [`${key}.${path}`, leaf])
        : [[key, value]],
    ),
  );
}

/** Objects merge deeply, arrays are replaced, and `-=key` deletes. Neither argument is changed. */
export function merged<T extends Data>(original: T, changes: Data): T {
  const result: Data = { ...original };
  for (const [key, value] of Object.entries(changes)) {
    const present = result[key];
    if (key.startsWith("-=")) Reflect.deleteProperty(result, key.slice(2));
    else result[key] = isData(value) ? merged(isData(present) ? present : {}, value) : value;
  }
  return result as T;
}

/** The part of `changes` that would alter `original`. */
export function difference(original: Data, changes: Data): Data {
  const result: Data = {};
  for (const [key, value] of Object.entries(changes)) {
    const present = original[key];
    if (key.startsWith("-=")) {
      if (key.slice(2) in original) result[key] = null;
    } else if (isData(value) && isData(present)) {
      const inner = difference(present, value);
      if (Object.keys(inner).length) result[key] = inner;
    } else if (JSON.stringify(value) !== JSON.stringify(present)) result[key] = value;
  }
  return result;
}
