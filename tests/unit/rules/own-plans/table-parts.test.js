import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fuzionRuleset as fuzion } from "../../../../src/rules/games/fuzion/ruleset.ts";
import { knownAnatomy } from "../../../../src/rules/own-plans/anatomy.ts";
import { partsOfTable } from "../../../../src/rules/own-plans/table-parts.ts";
import { gridOf, setRole } from "../../../../src/rules/tables/grid.ts";
import { readGrid } from "../../../../src/rules/tables/read-grid.ts";

const sample = (file) => gridOf(readFileSync(`tests/fixtures/tables/${file}`, "utf8"));
const read = (grid) => partsOfTable(readGrid(grid).parts, fuzion);
const column = (grid, field) => read(grid).parts.map((part) => part[field]);

test.each([
  ["1d10+2 Location\n3-5 Head\n6-12 Body", "1d10+2"],
  ["Where it lands (1d10+2)\n\nRoll,Part\n3-5,Head\n6-12,Body", "1d10+2"],
  ["D%,Part\n01-10,Head\n11-00,Body", "1d100"],
  ["d10,Part\n0,Head\n1-9,Body", "1d10-1"],
  ["A blow deals 1d6.\n\nRoll,Part\n2,Head\n3-12,Body", ""],
])("the dice of %j are %j", (text, dice) => {
  expect(readGrid(gridOf(text))).toMatchObject({ dice, parts: [{ name: "Head" }, { name: "Body" }] });
});

test.each(["\t", " "])("an Effect column between %j becomes the parts' notes", (delimiter) => {
  const rows = ["d20|Location|Effect", "1-6|Left leg|-10 ft speed", "7-18|Torso|None", "19-20|Head|DC 12 or stunned"];
  const grid = gridOf(rows.join("\n").replaceAll("|", delimiter));
  expect(column(grid, "name")).toEqual(["Left leg", "Torso", "Head"]);
  expect(column(grid, "note")).toEqual(["-10 ft speed", "", "DC 12 or stunned"]);
});

test("equal rows that follow each other are one part, and other namesakes stay apart", () => {
  const { parts, notes } = read(gridOf("d6,Part\n1,Arm\n2,Torso\n3,Torso\n4-5,Torso\n6,Arm"));
  expect(parts.map(({ name, rolls }) => `${rolls} ${name}`)).toEqual(["1 Arm", "2-5 Torso", "6 Arm"]);
  expect(notes).toEqual([
    { key: "tableImport.joined", data: { name: "Torso" } },
    { key: "tableImport.repeated", data: { name: "Arm" } },
  ]);
});

test("a part without rolls can be aimed at", () => {
  expect(read(sample("aim-only-rows.txt")).parts[0]).toMatchObject({ name: "Eye", rolls: "", aim: "-8" });
});

test("regions and sides are guessed from names, and an unknown name is told apart", () => {
  expect(column(sample("guesses.txt"), "region")).toEqual(["arm", "leg", "arm", "leg", "leg", "arm"]);
  expect(column(sample("guesses.txt"), "side")).toEqual(["right", "left", "left", "right", undefined, undefined]);
  expect(["Torso", "Gizzard"].map((name) => knownAnatomy(name, fuzion)?.region)).toEqual(["chest", undefined]);
});

test("the GM can take another column for a role, keep a column as a note, or leave a second table out", () => {
  expect(column(setRole(sample("stun-and-body.txt"), 2, "multiplier"), "multiplier")).toEqual([
    "4",
    "2",
    "3",
    "5",
    "2",
  ]);
  expect(column(setRole(sample("aim-zones.txt"), 0, "roll"), "rolls")).toEqual(["1-40", "41-70", "71-100", ""]);
  expect(column(setRole(sample("armour-points.md"), 2, "note"), "note")[0]).toBe("AP/HP: 3/6");
  const second = setRole(setRole(sample("two-tables.md"), 0, "skip"), 1, "skip");
  expect(column(second, "name")).toEqual(["Tail", "Legs", "Flank", "Head"]);
});
