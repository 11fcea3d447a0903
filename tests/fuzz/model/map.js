import assert from "node:assert/strict";

const ARM = /arm|hand|shoulder|wing/;

/** The parts of a humanoid that each shape of cover hides. */
const HIDES = {
  none: () => false,
  "low-wall": (part) => /abdomen|stomach|vitals|thigh|leg|foot/.test(part),
  "high-wall": (part) => part !== "head" && !ARM.test(part),
  "left-corner": (part) => part !== "head" && !(ARM.test(part) && part.startsWith("left")),
  full: () => true,
};

/** Those of a victim's parts that are hidden by a shape of cover, or by a list of parts. */
export function hiddenBy(cover, parts) {
  if (Array.isArray(cover)) return parts.filter((part) => cover.includes(part));
  return parts.length === 1 && cover !== "full" ? [] : parts.filter(HIDES[cover]);
}

/** Checks a new shot's cover. What was set by hand adds to what the walls hide. */
export function checkCover(rules, victim, shot, note) {
  const [byHand] = victim.stance.causes;
  const { parts = rules.parts, behind = "none" } = victim.sheet;
  const hidden = [byHand?.cover ?? "none", behind].flatMap((cover) => hiddenBy(cover, parts));
  const due = parts.filter((part) => hidden.includes(part));
  const found = parts.filter((part) => shot.cover.includes(part));
  assert.deepEqual(found, due, `A shot at ${victim.name} finds [${found}] in cover, and should find [${due}].`);
  if (due.length > 0) note(byHand ? "cover by hand" : "cover from the map");
}

/** The names of those whom a circle overlaps. All is in squares, and no blast of the games reaches past a solid wall. */
export function caughtIn(places, centre, radius) {
  const isCaught = ([, { x, y }]) => Math.hypot(x - centre.x, y - centre.y) - 0.5 < radius;
  return Object.entries(places).flatMap((place) => (isCaught(place) ? place[0] : []));
}
