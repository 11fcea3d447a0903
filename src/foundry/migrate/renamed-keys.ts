/** The keys of a card that format 2 names differently. */
const NEW_NAMES = new Map([
  ["strike", "location"],
  ["offers", "situationalModifiers"],
  ["shelter", "wallCover"],
  ["moves", "resourceChanges"],
  ["track", "resource"],
  ["cell", "attribute"],
  ["placed", "setByGM"],
  ["party", "snapshot"],
  ["puts", "logWrites"],
]);

/** What lies under these has keys that a GM, a ruleset or a game system chose. */
const FOREIGN = new Set(["item", "addItems", "values", "options", "plans", "data", "corrections", "rulings", "mended"]);

export function withNewNames(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withNewNames);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value as Record<string, unknown>);
  return Object.fromEntries(
    entries.map(([key, inner]) => [NEW_NAMES.get(key) ?? key, FOREIGN.has(key) ? inner : withNewNames(inner)]),
  );
}
