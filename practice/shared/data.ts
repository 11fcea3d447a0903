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

export function getProperty(object: unknown, path: string): unknown {
  const read = (value: unknown, key: string): unknown =>
    typeof value === "object" && value !== null && key in value ? (value as Data)[key] : undefined;
  return read(object, path) ?? path.split(".").reduce(read, object);
}

export function hasProperty(object: unknown, path: string): boolean {
  return getProperty(object, path) !== undefined;
}

export function setProperty(object: Data, path: string, value: unknown): void {
  const [key = "", ...rest] = path.split(".");
  if (key === "__proto__") return;
  const present = object[key];
  if (rest.length) setProperty(isData(present) ? present : (object[key] = {}), rest.join("."), value);
  else object[key] = isData(present) && isData(value) ? { ...present, ...value } : value;
}

/** Dotted keys are expanded at every depth, so a uuid cannot be a key. */
export function expandObject(object: Data): Data {
  const expand = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(expand);
    return isData(value) ? expandObject(value) : value;
  };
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
