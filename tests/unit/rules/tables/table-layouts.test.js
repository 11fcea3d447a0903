import { readFileSync } from "node:fs";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { describe, expect, test } from "vitest";
import { readTable } from "../../../../src/rules/tables/index.ts";
import { GARBLED } from "./fuzion-table.js";

const sample = (file) => readFileSync(`tests/fixtures/tables/${file}`);
const brief = (source) => readTable(source).parts.map(({ from, to, name }) => `${from}-${to} ${name}`);
const EXPECTED = Object.entries(JSON.parse(sample("expected.json")));

describe("tables shaped like those of real games", () => {
  test.each(EXPECTED)("%s", (file, parts) => {
    const all = parts.map(([from, to, name, multiplier = 1, aim = 0]) => ({ name, from, to, multiplier, aim }));
    const table = readTable(sample(file));
    expect(table.parts).toEqual(all.filter(({ from }) => from !== null));
    expect(table.aimedOnly).toEqual(
      all.filter(({ from }) => from === null).map(({ name, multiplier, aim }) => ({ name, multiplier, aim })),
    );
  });

  test.each([
    ["side by side", sample("two-tables.md")],
    ["one under the other", "d6,Part\n1-2,Head\n3-6,Body\n\nd6,Part\n1,Head\n2-6,Tail"],
  ])("two tables %s are refused", (_, source) => {
    expect(() => readTable(source)).toThrow("The text holds two tables; paste one.");
  });

  test.each([
    "d6 Location d6 Location\n1 Head 4 Left arm\n2-3 Chest 5-6 Leg",
    "| d6 | Part | d6 | Part |\n|-|-|-|-|\n| 1 | **Head** | 4 | Left arm |\n| 2-3 | Chest | 5-6 | Leg |",
    ",d6,Part,,d6,Part\n,1,Head,,4,Left arm\n,2-3,Chest,,5-6,Leg",
    "1\tHead\t4\tLeft arm\n2-3\tChest\t5-6\tLeg",
  ])("both halves of %j are read", (text) => {
    expect(brief(text)).toEqual(["1-1 Head", "2-3 Chest", "4-4 Left arm", "5-6 Leg"]);
  });
});

describe("a typed table", () => {
  const ROWS = "1 Head\n2-4 Right arm\n5-10 Left leg";

  test.each([
    `Hit locations (d10)\n${ROWS}`,
    `Hit Location Table (1d10)\n${ROWS}`,
    `Roll 1d10 for location\n${ROWS}`,
    "- **1:** Head\n- **2-4:** Right arm\n- **5-10:** Left leg",
    "1d10 Location AP HP\n01 Head 4 5\n02–04 Right arm 1 4\n05–10 Left leg 2 5",
    "1 - Head - stunned for 1 round\n2-4 - Right arm - drops it\n5-10 - Left leg. You fall.",
    "d10\tPart\n1\tHead[1]\n2-4\tRight arm\n5-10\tLeft leg",
  ])("keeps its names whole and bare: %j", (text) => {
    expect(brief(text)).toEqual(["1-1 Head", "2-4 Right arm", "5-10 Left leg"]);
  });

  test("keeps a side or a place that follows a name", () => {
    expect(brief("1,Arm: left\n2,Torso - upper\n3,L. Leg\n4,Head - neck")).toEqual([
      "1-1 Arm: left",
      "2-2 Torso - upper",
      "3-3 L. Leg",
      "4-4 Head - neck",
    ]);
  });

  test.each(["Damage Reduction", "Max Damage", "Damage Bonus", "Damage Threshold"])(
    "has no multipliers under %s",
    (heading) => {
      const { parts, notes } = readTable(`d6,Part,${heading}\n1,Head,4\n2-6,Body,0`);
      expect(parts.map(({ multiplier }) => multiplier)).toEqual([1, 1]);
      expect(notes).toEqual([`Column “${heading}” is left out.`]);
    },
  );

  test("that runs across the page is refused", () => {
    expect(() => readTable("d4\t1\t2\t3\t4\nLocation\tHead\tChest\tArm\tLeg")).toThrow("a line of its own");
  });
});

describe("notes", () => {
  test.each([GARBLED, sample("aim-only-rows.txt"), sample("html.html"), sample("rolltable.json")])(
    "are none for a clean table (%#)",
    (source) => {
      expect(readTable(source).notes).toEqual([]);
    },
  );

  test.each([
    [sample("armour-points.md"), ["Column “AP/HP” is left out."]],
    [sample("odds-column.txt"), ["Column “Odds(%)” is left out."]],
    [sample("notes-column.txt"), ["Column “Result of heavy damage” holds words, which are left out."]],
    [sample("open-ended.txt"), ["The table names no dice. Its open ends are read for 3d6."]],
    [
      sample("aim-zones.txt"),
      ["Column “High” is left out.", "Column “Mid” is read as the rolls.", "Column “Low” is left out."],
    ],
    [
      "Wurf;Zone;Rüstung;Sikte\n1;Kopf;2;-6\n2-6;Rumpf;3;0",
      ["Column “Rüstung” is left out.", "Column “Sikte” is read as the aim modifier."],
    ],
    ["d6,Part,Penalty\n1,Head,6\n2-6,Body,0", [expect.stringContaining("A penalty needs a minus")]],
    ["1,Head: stunned\n2-6,Body: winded", [expect.stringContaining("Row 1: The words after “Head”")]],
    ["1,Head,2\n2-6,Body,1", ["Column 3 is read as the damage multiplier."]],
    ["Roll,Part,Damage\n1,Head,2x\nany,Toe,1x\n2-6,Body,1x", ["Row 3: “any Toe 1x” is left out."]],
  ])("name what was left out, guessed or chosen (%#)", (source, notes) => {
    expect(readTable(source).notes).toEqual(notes);
  });
});

describe("a RollTable", () => {
  const json = (...results) => JSON.stringify({ formula: "1d4", results });

  test.each([
    [11, (text) => ({ type: 0, text })],
    [12, (text) => ({ type: "text", text: `<b>${text}</b>` })],
    [13, (name) => ({ type: "text", name, description: "" })],
    [13, (words) => ({ type: "text", name: "", description: `<p>${words}</p>` })],
    [14, (name) => ({ type: "document", name, description: "<p>It hurts.</p>", documentUuid: "Item.a" })],
  ])("of Foundry %i is read in the order of its rolls", (_, result) => {
    const source = json({ range: [2, 4], ...result("Body") }, { range: [1, 1], ...result("Head") });
    expect(brief(source)).toEqual(["1-1 Head", "2-4 Body"]);
  });

  test.each([
    [json({ range: [1, 3], text: "Head" }), "No part is hit on 4."],
    [json({ range: [1], text: "Head" }), "the fault is in “results.0.range.1”"],
    [json(), "No hit table"],
  ])("with a fault is refused (%#)", (source, message) => {
    expect(() => readTable(source)).toThrow(message);
  });
});

test("a web page's table is read through its spans, footnotes and entities", () => {
  const html = `<meta charset="utf-8"><style>td { color: red }</style><table>
    <tr><th colspan="3">Where it lands<tr><th>d6<th>Part<th>Damage
    <tr><td>1&ndash;2<td><a href="#">Head</a> &amp; neck<td>&times;2<sup>1</sup>
    <tr><td>3<td>&lt;b&gt;Arm<td rowspan="2">&frac12;<tr><td>4-6<td>Leg</table>`;
  expect(readTable(html).parts.map(({ name, multiplier }) => ({ name, multiplier }))).toEqual([
    { name: "Head & neck", multiplier: 2 },
    { name: "<b>Arm", multiplier: 0.5 },
    { name: "Leg", multiplier: 0.5 },
  ]);
});

describe.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["Windows-1252", createSinglebyteEncoder("windows-1252")],
])("names in %s", (_, encode) => {
  test.each([
    ["Flügel", "Füße"],
    ["Tête", "Épaule"],
    ["IRMÃ’s", "Cabeça"],
  ])("stay %s and %s", (first, second) => {
    expect(brief(encode(`d6;Location\n1–2;${first}\n3–6;${second}`))).toEqual([`1-2 ${first}`, `3-6 ${second}`]);
  });
});

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["Windows-1252", createSinglebyteEncoder("windows-1252")],
])("a short file in %s has its letters right", (_, encode) => {
  const names = ["Tête", "Épaule", "Main", "Pied", "Cabeça", "Perna", "Rücken", "Bein"];
  const texts = names.flatMap((first) => names.map((second) => `Jet;Partie\n1;${first}\n2;${second}`));
  expect(texts.filter((text) => String(brief(encode(text))) !== String(brief(text)))).toEqual([]);
});

test("a file whose first accent comes late keeps it", () => {
  const text = `${"Some prose. ".repeat(25_000)}\nd6;Zone\n1-2;Cabeça\n3-6;Perna`;
  expect(brief(Buffer.from(text))).toEqual(["1-2 Cabeça", "3-6 Perna"]);
});
