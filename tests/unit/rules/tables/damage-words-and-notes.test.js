import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readTable } from "../../../../src/rules/tables/index.ts";
import { TableError } from "../../../../src/rules/tables/table-error.ts";

/** The ways in which words stand beside a part. */
const PLACES = [
  (words) => `1 Head (${words})\n2-6 Body`,
  (words) => `1 Head: ${words}\n2-6 Body`,
  (words) => `1\tGizzard - ${words}\n2-6\tBody`,
  (words) => `d6;Part;Effect\n1;Head;${words}\n2-6;Body;`,
];

describe("words about damage", () => {
  test.for([
    ["x3", 3],
    ["×1.5", 1.5],
    ["2x", 2],
    ["2x Schaden", 2],
    ["*2", 2],
    ["½ damage", 0.5],
    ["150% damage", 1.5],
    ["takes double damage", 2],
    ["damage is halved", 0.5],
    ["stunned, triple damage", 3],
    ["half damage and prone", 0.5],
  ])("give %s as the multiplier %d, wherever they stand", ([words, multiplier]) => {
    for (const text of PLACES.map((place) => place(words))) {
      expect(readTable(text).parts[0], text).toMatchObject({ multiplier, name: expect.stringMatching(/^\w+$/) });
    }
  });

  test.for(["double damage from axes", "if unarmoured, x3", "+50% damage", "no damage", "x2 or x3", "2x skada"])(
    "that do not give it outright, as %s, get a note",
    (words) => {
      for (const text of PLACES.map((place) => place(words))) {
        const { parts, notes } = readTable(text);
        expect(parts[0].multiplier, text).toBe(1);
        expect(notes.join(), text).toContain("is not read as the damage multiplier");
      }
    },
  );

  test.for(["speed is halved", "half movement", "upper half"])("are not found in %s", (words) => {
    const { parts, notes } = readTable(PLACES[0](words));
    expect({ multiplier: parts[0].multiplier, notes }).toEqual({ multiplier: 1, notes: [] });
  });

  test("yield to a column with a note, and fill its blank", () => {
    const { parts, notes } = readTable("d6,Part,Damage\n1,Head (x3),2\n2-6,Arm (half damage),");
    expect(parts.map(({ multiplier }) => multiplier)).toEqual([2, 0.5]);
    expect(notes).toContain("Row 2: “x3” is not read as the damage multiplier, which is 2.");
  });
});

test.for([
  ["Extra damage", "4"],
  ["Base damage", "4"],
  ["Damage bonus", "+2"],
  ["Damage modifier", "+2"],
])("points under %s are neither a multiplier nor an aim", ([heading, points]) => {
  const { parts, notes } = readTable(`d6,Part,${heading}\n1,Head,${points}\n2-6,Body,0`);
  expect(parts).toMatchObject(Array(2).fill({ multiplier: 1, aim: 0 }));
  expect(notes).toEqual([`Column “${heading}” is left out.`]);
});

test.for(["d6 Part Damage Aim\n1 Head 2x\n2-6 Left arm", "d6\tPart\tDamage\tAim\n1\tHead\t2\t\n2-6\tLeft arm\t\t0"])(
  "a blank number is ×1 or 0, with a note, in %j",
  (text) => {
    const { parts, notes } = readTable(text);
    expect(parts).toMatchObject([
      { name: "Head", multiplier: 2, aim: 0 },
      { name: "Left arm", multiplier: 1, aim: 0 },
    ]);
    expect(notes).toContain("Row 3: Column “Damage” is empty, and read as 1.");
  },
);

test("an aim keeps its number among words, also between spaces", () => {
  const { parts } = readTable("d6 Part Aimed attack\n1 Neck -6 to attack\n2-6 Left arm -1 to hit");
  expect(parts.map(({ aim }) => aim)).toEqual([-6, -1]);
});

test("a first row that begins with words is named in a note", () => {
  expect(readTable("On a 1, head\n2-5 body\n6 leg").notes).toEqual(["Row 1: “On a 1, head” is left out."]);
});

test("a line that begins with a roll is a part, is named in a note, or stops the import", () => {
  const line = fc.record({
    bullet: fc.constantFrom("", "", "- ", "• "),
    between: fc.constantFrom(" ", ",", ", ", "\t", ";", ": ", " is ", "=", " | ", ") ", "  "),
    words: fc.constantFrom(
      "head",
      "Left arm",
      "body roll",
      "a cut to the side of the neck that bleeds",
      "é ".repeat(300),
    ),
    gap: fc.constantFrom("\n", "\n", "\n\n", "\n\nSome words.\n\n"),
  });
  const title = fc.constantFrom("", "Use one d6.\n", "d6,Part\n");
  fc.assert(
    fc.property(title, fc.array(line, { minLength: 2, maxLength: 5 }), (top, lines) => {
      const text =
        top + lines.map((each, at) => each.bullet + (at + 1) + each.between + each.words + each.gap).join("");
      let table;
      try {
        table = readTable(text);
      } catch (error) {
        return error instanceof TableError;
      }
      return text.split("\n").every((written, index) => {
        const roll = Number(/^\W*(\d)/.exec(written)?.[1]);
        const isNoted = table.notes.some((note) => note.startsWith(`Row ${index + 1}: `) && note.endsWith("left out."));
        return !roll || isNoted || table.parts.some(({ from }) => from === roll);
      });
    }),
    { numRuns: 1000 },
  );
});
