import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { generateDrawing } from "../../src/ui/diagram/drawings/generated.ts";
import { DRAWINGS, loadDrawings } from "../../src/ui/diagram/drawings/index.ts";
import { layoutOf } from "../../src/ui/diagram/layout.ts";

await loadDrawings("equestria");

const BADGE_RADIUS = 9;

const both = (...names) => names.flatMap((name) => [`right-${name}`, `left-${name}`]);
const HUMAN = ["head", "chest", "abdomen", ...both("arm", "hand", "leg")];
const EQUESTRIAN = ["head", "torso", "eye", "heart", "genitals", "mane", "tail", "saddlebags", "bandolier"];
const QUADRUPED = [...EQUESTRIAN, ...both("ear", "foreleg", "hindleg")];
const PARTS = {
  human: HUMAN,
  yazirian: [...HUMAN, ...both("wing")],
  vrusk: HUMAN,
  dralasite: HUMAN,
  sathar: ["head", "upper-body", "lower-body", "tail", ...both("tentacle", "lower-tentacle")],
  creature: ["body"],
  machine: ["body"],
  beast: ["head", "torso", "tail", ...both("foreleg", "hindleg")],
  robot: ["sensors", "hull", "core", ...both("arm", "leg")],
  fuzion: ["head", "chest", "stomach", "vitals", ...both("shoulder", "arm", "hand", "thigh", "leg", "foot")],
  "earth-pony": [...QUADRUPED, "cutie-mark"],
  unicorn: [...QUADRUPED, "cutie-mark", "horn"],
  pegasus: [...QUADRUPED, "cutie-mark", ...both("wing")],
  alicorn: [...QUADRUPED, "cutie-mark", "horn", ...both("wing")],
  griffin: [...QUADRUPED, ...both("wing")],
  biped: [...EQUESTRIAN, ...both("ear", "arm", "leg")],
};

const parsed = new Map();

/** Each path is tested against every badge, so it is read only once. */
function pointsOf(path) {
  if (!parsed.has(path))
    parsed.set(
      path,
      Array.from(path.matchAll(/([-\d.]+) ([-\d.]+)/g), ([, x, y]) => [Number(x), Number(y)]),
    );
  return parsed.get(path);
}

const pairsOf = (items) => items.flatMap((a, index) => items.slice(index + 1).map((b) => [a, b]));

function boundsOf(path) {
  const [xs, ys] = [0, 1].map((axis) => pointsOf(path).map((point) => point[axis]));
  return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
}

/** Casts a ray through the polygons of the path's control points, which hug its curves. */
function covers(path, [x, y]) {
  const crossings = path.split("Z").flatMap((outline) =>
    pointsOf(outline).filter(([ax, ay], index, points) => {
      const [bx, by] = points.at(index - 1);
      return ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay);
    }),
  );
  return crossings.length % 2 === 1;
}

function faultsOf({ width, height, shapes }) {
  const entries = Object.entries(shapes);
  const faults = entries.flatMap(([id, { path, label }]) => {
    const { left, right, top, bottom } = boundsOf(path);
    return [
      !/^(M[-\d. LQ]+Z)+$/.test(path) && `${id} is not a closed path`,
      (left < 0 || top < 0 || right > width || bottom > height) && `${id} leaves the drawing`,
      entries.findLast(([, shape]) => covers(shape.path, label))?.[0] !== id && `${id} is not under its badge`,
    ];
  });
  const crowded = pairsOf(entries)
    .filter(([[, a], [, b]]) => Math.hypot(a.label[0] - b.label[0], a.label[1] - b.label[1]) < 2 * BADGE_RADIUS)
    .map(([[a], [b]]) => `the badges of ${a} and ${b} overlap`);
  return [...faults.filter(Boolean), ...crowded];
}

describe.each(Object.entries(PARTS))("the %s drawing", (id, parts) => {
  test("has a shape for each part", () => {
    expect(Object.keys(DRAWINGS[id].shapes).sort()).toEqual(parts.toSorted());
  });

  test("fits its frame, with each badge clear and on its own part", () => {
    expect(faultsOf(DRAWINGS[id])).toEqual([]);
    expect(DRAWINGS[id].trim).toMatch(/^M[-\d. MLQZ]+$/);
  });
});

test("a figure that faces the viewer has its right on the viewer's left", () => {
  const generated = generateDrawing([
    { id: "left-arm", region: "arm", side: "left" },
    { id: "right-arm", region: "arm", side: "right" },
  ]);
  for (const { shapes, width } of [DRAWINGS.human, generated]) {
    expect(shapes["right-arm"].label[0]).toBeLessThan(width / 2);
    expect(shapes["left-arm"].label[0]).toBeGreaterThan(width / 2);
  }
});

describe("a generated drawing", () => {
  const regions = ["head", "chest", "abdomen", "arm", "leg"];
  const part = fc.record({ region: fc.constantFrom(...regions), side: fc.constantFrom("left", "right", undefined) });

  function expectSound(unnamed) {
    const parts = unnamed.map((fields, index) => ({ id: `part-${index}`, ...fields }));
    const drawing = generateDrawing(parts);
    const overlaps = pairsOf(Object.values(drawing.shapes).map(({ path }) => boundsOf(path))).filter(
      ([a, b]) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom,
    );
    expect(Object.keys(drawing.shapes).sort()).toEqual(parts.map(({ id }) => id).sort());
    expect(overlaps).toEqual([]);
    expect(faultsOf(drawing)).toEqual([]);
  }

  test("gives any mix of parts a plate each, without overlap", () => {
    fc.assert(fc.property(fc.array(part, { minLength: 1, maxLength: 60, size: "max" }), expectSound), { numRuns: 40 });
  });

  test.each(regions)("holds 1 or 200 parts in the %s alone", (region) => {
    for (const count of [1, 200]) expectSound(Array(count).fill({ region, side: "left" }));
  });
});

test("every icon states the size that the canvas needs, and no two are the same", () => {
  const folder = new URL("../../icons/", import.meta.url);
  const icons = readdirSync(folder).map((name) => readFileSync(new URL(name, folder), "utf8"));
  expect(icons).not.toEqual([]);
  for (const icon of icons) expect(icon).toMatch(/^<svg [^>]*width="128" height="128"/);
  expect(new Set(icons).size).toBe(icons.length);
});

test.for([
  ["human", "house", "Head, Torso, Right Arm, Left Arm, Right Leg, Left Leg"],
  ["human", "house", "Head, Chest, Stomach, Arms, Legs"],
  ["fuzion", "house", "Head, Shoulder, Arm, Hand, Chest, Stomach, Groin, Thigh, Shin, Foot"],
  ["beast", "house", "Head, Body, Front leg, Hind legs, Tail"],
  ["pegasus", "equestria", "Head, Torso, Wings, Forelegs, Hind legs"],
  [undefined, "house", "Turret, Hull, Tracks"],
])("a table is drawn as %s in %s: %s", ([drawing, ruleset, names]) => {
  const parts = names.split(", ").map((name, n) => ({
    id: `p${n}`,
    name,
    region: "chest",
    side: /^(right|left)/.exec(name.toLowerCase())?.[0],
    rolls: [n, n],
  }));
  const layout = layoutOf({ ruleset, parts });
  expect(Object.keys(DRAWINGS).find((id) => DRAWINGS[id] === layout.drawing)).toBe(drawing);
  for (const part of parts) expect(layout.drawing.shapes).toHaveProperty([layout.shapesOf.get(part)[0]]);
});
