import { expect, test } from "vitest";
import { hiddenParts } from "../../../src/rules/attack/cover.ts";
import { RULESETS } from "../../../src/rules/rulesets.ts";
import { HUMAN } from "../../../src/rules/games/star-frontiers/bodies.ts";
import { hiddenByWalls, wallCoverFrom } from "../../../src/rules/attack/walls.ts";

// The shooter is to the west, so the target's right side is to the north, where y is negative.
const SHOOTER = { x: -500, y: 0, z: 0 };
const TARGET = { x: 0, y: 0, z: 0, width: 100, height: 100 };
const GROUND = { square: 100, metre: 50, floor: 0 };
const wall = (cover, x1, y1, x2, y2) => ({
  from: { x: x1, y: y1 },
  to: { x: x2, y: y2 },
  bottom: -Infinity,
  top: Infinity,
  cover,
  isDoor: false,
});
const shapes = (shooter, walls) => wallCoverFrom(shooter, TARGET, walls, GROUND).map(({ shape }) => shape);

const CASES = [
  ["a wall across all three lines", [wall("solid", -200, -100, -200, 100)], ["full"]],
  [
    "two walls that meet on the centre line",
    [wall("solid", -60, -99, -60, 0), wall("solid", -60, 0, -60, 99)],
    ["full"],
  ],
  ["a wall that leaves the right edge", [wall("solid", -60, -10, -60, 200)], ["right-corner"]],
  ["a wall that leaves the left edge", [wall("solid", -60, 10, -60, -200)], ["left-corner"]],
  ["a wall across the right edge", [wall("solid", -60, -20, -60, -200)], ["right-edge"]],
  ["a pillar", [wall("solid", -60, -10, -60, 10)], ["high-wall"]],
  ["a low wall at the token's edge", [wall("low", -50, -50, -50, 50)], ["low-wall"]],
  ["a high wall behind a low one", [wall("low", -60, -50, -60, 50), wall("high", -99, -50, -99, 50)], ["high-wall"]],
  ["a low wall a whole square away", [wall("low", -150, -50, -150, 50)], []],
  ["a wall behind the target", [wall("solid", 50, -200, 50, 200), wall("low", 50, -50, 50, 50)], []],
  ["the walls of a corridor", [wall("solid", -600, -50, 99, -50), wall("solid", -600, 50, 99, 50)], []],
  ["a wall that the token overlaps", [wall("solid", -600, 30, 99, 30)], []],
  ["a wall that gives none", [wall("none", -60, -100, -60, 100)], []],
];

test.for(CASES)("%s gives the same cover from any direction", ([, walls, expected]) => {
  for (const degrees of [0, 90, 180, 270]) {
    const [sin, cos] = [Math.sin, Math.cos].map((f) => f((degrees * Math.PI) / 180));
    const turn = ({ x, y }) => ({ x: x * cos - y * sin, y: x * sin + y * cos, z: 0 });
    const turned = walls.map((each) => ({ ...each, from: turn(each.from), to: turn(each.to) }));
    expect(shapes(turn(SHOOTER), turned)).toEqual(expected);
  }
});

test("a shooter on the target's own spot meets no cover", () => {
  expect(shapes(TARGET, CASES[0][1])).toEqual([]);
});

test("a corner shows the head and the open side's arm, and an edge hides one arm", () => {
  const hidden = (index) => hiddenByWalls(HUMAN, wallCoverFrom(SHOOTER, TARGET, CASES[index][1], GROUND));
  const shown = HUMAN.parts.map(({ id }) => id).filter((id) => !hidden(2).includes(id));
  expect(shown).toEqual(["head", "right-arm", "right-hand"]);
  expect(hidden(4)).toEqual(["right-arm", "right-hand"]);
});

test("full cover from a wall hides every body of every ruleset", () => {
  for (const plan of RULESETS.flatMap(({ plans }) => plans))
    expect(hiddenByWalls(plan, [{ shape: "full", cause: "wall" }])).toEqual(
      hiddenParts(
        plan,
        plan.parts.map(({ id }) => id),
      ),
    );
});
