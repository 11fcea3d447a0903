import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readTable } from "../../../../src/rules/tables/index.ts";
import { TableError } from "../../../../src/rules/tables/table-error.ts";
import { CELLS, GARBLED, joined, PARTS } from "./fuzion-table.js";

const [spaces, tabs, commas, semicolons] = [" ", "\t", ",", ";"].map((delimiter) => joined(delimiter));
const headless = (text) => text.slice(text.indexOf("\n") + 1);
const rollsOf = (text) => readTable(text).parts.map(({ from, to }) => [from, to]);
const namesOf = (text) => readTable(text).parts.map(({ name }) => name);

const PROSE = `Hit Locations

"A note, never closed; it says that damage to a location is 1.5x at -6

${GARBLED}

Aim with care, or don't; a location takes more damage, as rolled.
  • Edition 2020 : every called shot is at -4
3 round bursts keep their first bullet on the part, and lose the usual +3`;

describe("the Fuzion table reads the same", () => {
  test.each(
    Object.entries({
      "with garbled halves": GARBLED,
      "with prose around it": PROSE,
      "as UTF-8 bytes": new TextEncoder().encode(PROSE),
      "as an ArrayBuffer": new TextEncoder().encode(GARBLED).buffer,
      "with tabs": tabs,
      "with tabs as padding": tabs.replace(/\t(Arm|Leg)\t/g, "\t$1\t\t"),
      "with a tab after the roll only": spaces.replace(/^(\S+) /gm, "$1\t"),
      "with commas": commas,
      "with quoted cells": CELLS.map((cells) => cells.map((cell) => `"${cell.replace(".", ",")}"`).join()).join("\n"),
      "with semicolons and decimal commas": semicolons.replaceAll("1.5", "1,5"),
      "with spaces and decimal commas": spaces.replaceAll("1.5", "1,5"),
      "in Markdown": joined(" | ").replace(/^|$/gm, "|").replace("\n", "\n|---|---|---|---|\n"),
      "lined up, with a notes column": CELLS.map(
        (cells, row) => cells.map((cell) => cell.padEnd(12)).join("") + (row ? "it hurts" : "Notes"),
      ).join("\n"),
      "under a title, with empty rows": `Hit locations,3d6,,\n,,,\n${commas.replaceAll("\n", "\n,,,\n")}\n\n`,
      "under a title instead of a header": `3d6 Hit Locations\n${headless(spaces)}`,
      "with the header repeated": commas.replace("\n12", `\n${CELLS[0].join()}\n12`),
      "with thousands of empty rows after it": commas + "\n,,,".repeat(5000),
      "with a total": `${commas}\nTotal,,10,-40`,
      "with other headings": `Roll (3D6) Body Part Damage Modifier Called Shot Penalty\n${headless(spaces)}`,
      "with German headings": `Wurf;Zone;Schaden;Zielen\n${headless(semicolons)}`,
      "with From and To": `name,from,to,multiplier,aim\n${PARTS.map((part) => Object.values(part).join()).join("\n")}`,
      "in upper case headings": spaces.replace(/.*/, (header) => header.toUpperCase()).replaceAll("x", "X"),
      "with x2": spaces.replace(/(\S+)x/g, "x$1"),
      "with × 2": spaces.replace(/(\S+)x/g, "× $1"),
      "with 2 x": spaces.replace(/(\S+)x/g, "$1 x"),
      "with bare numbers": spaces.replaceAll("½", "0.5").replaceAll("x", ""),
      "with 1/2 and 1 1/2": spaces.replaceAll("½", "1/2").replaceAll("1.5", "1 1/2"),
      "in scientific format": tabs.replace("2x", "2.00E+00").replaceAll("-6", "-6E+00"),
      "with 1½": tabs.replaceAll("1.5", "1½"),
      "with words and percentages": tabs.replaceAll("½x", "Half").replace("2x", "double").replaceAll("1.5x", "150%"),
      "with en dashes and true minus signs": spaces.replace(/(\d)-/g, "$1–").replaceAll("-", "−"),
      "with spaced ranges": spaces.replace(/(\d)-/g, "$1 - ").replace("3 - 5", "3 to 5"),
      "with no-break spaces": spaces.replaceAll(" ", "\xa0"),
      "with ranges guarded as text": tabs.replace("3-5", "'3-5").replace("7-8", '="7-8"'),
      "after UTF-8 was read as Windows-1252": GARBLED.replaceAll("\ufffd½", "ï¿½Â½").replaceAll(" -", " âˆ’"),
      "with a byte-order mark and CRLF": Buffer.from(`\ufeff${commas.replaceAll("\n", "\r\n")}`),
      "with CR": commas.replaceAll("\n", "\r"),
      "in Windows-1252": Buffer.from(semicolons.replaceAll("-", "\x96"), "latin1"),
      "in UTF-16LE": Buffer.from(`\ufeff${tabs}`, "utf16le"),
      "in UTF-16BE": Buffer.from(`\ufeff${tabs}`, "utf16le").swap16(),
    }),
  )("%s", (_, source) => {
    expect(readTable(source)).toMatchObject({ parts: PARTS, aimedOnly: [] });
  });

  test("in every order of columns, with and without a header", () => {
    const orders = (rest) =>
      rest.length
        ? rest.flatMap((first) => orders(rest.filter((each) => each !== first)).map((o) => [first, ...o]))
        : [[]];
    for (const order of orders([0, 1, 2, 3])) {
      for (const delimiter of [" ", "\t", ",", ";"]) {
        const text = joined(delimiter, order);
        expect(readTable(text).parts, text).toEqual(PARTS);
        expect(readTable(headless(text)).parts, text).toEqual(PARTS);
      }
    }
  });
});

describe("other dice", () => {
  test.each([
    ["d10 Location\n1 Head\n2-9 Torso\n10 Leg", [1, 1, 2, 9, 10, 10]],
    ["d10 Location\n0 Head\n1-9 Torso", [0, 0, 1, 9]],
    ["d10 Location\n1-8 Torso\n9-0 Leg", [1, 8, 9, 10]],
    ["d10 Location\n1-9 Torso\n0 Leg", [1, 9, 10, 10]],
    ["1d20,Part\n19-20,Head\n1-18,Body", [19, 20, 1, 18]],
    ["d100\tArea\n01-10\tHead\n11-99\tTorso\n00\tEye", [1, 10, 11, 99, 100, 100]],
    ["D% Area\n01–10 Head\n11–00 Torso", [1, 10, 11, 100]],
    ["d100 Area\n00-09 Head\n10-99 Torso", [0, 9, 10, 99]],
    ["2d6;Location\n2;Head\n3-11;Torso\n12;Foot", [2, 2, 3, 11, 12, 12]],
    ["1-3 Right arm\n1-3 Left arm\n4 Head", [1, 3, 1, 3, 4, 4]],
  ])("give the right ranges in %j", (text, rolls) => {
    expect(rollsOf(text).flat()).toEqual(rolls);
  });

  test("without those columns a part has ×1 and no penalty, whatever other numbers there are", () => {
    expect(readTable("Roll,Location,Armour\n1-6,Shell,4").parts).toEqual([
      { name: "Shell", from: 1, to: 6, multiplier: 1, aim: 0 },
    ]);
  });
});

describe("names", () => {
  test.each([" ", "\t", ";"])("stay as typed between %j", (delimiter) => {
    const names = ["Upper LEFT tentacle", '<b>Zik</b> & "Co"', "Flügel, vorn", "頭", "Body", "Leg 1", "Leg 2"];
    const rows = names.map((name, index) => [index + 1, name, "½x", "-1"]);
    expect(namesOf([["Roll", "Name", "Damage", "Aim"], ...rows].map((row) => row.join(delimiter)).join("\n"))).toEqual(
      names,
    );
  });

  test("may end in a number in a table of two columns", () => {
    expect(namesOf("d4 Location\n1 Leg 1\n2 Leg 2\n3 Leg 3\n4 Head")).toEqual(["Leg 1", "Leg 2", "Leg 3", "Head"]);
  });
});

describe("refusals", () => {
  test.each([
    ["a gap", spaces.replace("7-8", "8"), "Row 4: No part is hit on 7."],
    ["a missing first row", spaces.replace(/3-5.*\n/, ""), "Row 2: No part is hit on 3-5."],
    ["a missing last row", spaces.replace(/\n17.*/, ""), "Row 10: No part is hit on 17-18."],
    ["an overlap", spaces.replace("7-8", "6-8"), "Row 4: Arm overlaps Hand on 6."],
    ["a repeated row", `${commas}\n17-18,Foot,½x,-5`, "Row 12: Foot overlaps Foot on 17-18."],
    ["a backward range", spaces.replace("7-8", "8-7"), "Row 4: “8-7” is not a roll."],
    ["a word for a roll", spaces.replace("17-18", "rest"), "Row 11: “rest” is not a roll."],
    ["a typo in the last of two columns", "Roll,Part\n1-3,Head\n4-G,Leg", "Row 3: “4-G” is not a roll."],
    ["an unreadable multiplier", spaces.replace("2x", "lots"), "Row 2: “lots” is not a damage multiplier"],
    ["a half that was lost", GARBLED.replace("½", ""), "Row 3: “\ufffdx” is not a damage multiplier"],
    ["a division by zero", tabs.replace("2x", "1/0"), "Row 2: “1/0” is not a damage multiplier"],
    ["one bare number for two columns", spaces.replace("½x -5", "0"), "Row 11: “” is not an aim modifier."],
    ["deeply nested HTML", `<table><tr><td>1-6<td>${"<div>".repeat(60_000)}Body`, "more than 200 elements deep"],
    ["a fraction for aim", tabs.replace(/-5$/, "-2.5"), "Row 11: “-2.5” is not an aim modifier."],
    ["a missing name", commas.replace("Hand", ""), "Row 3: The part has no name."],
    ["no names at all", tabs.replace(/^([\d-]+\t)\w+/gm, "$1"), "Row 2: The part has no name."],
    ["a long name", commas.replace("Hand", "a".repeat(81)), "Row 3: The name is over 80"],
    ["a bare decimal comma between commas", commas.replace("1.5x", "1,5"), "Row 7: There are more cells than columns."],
    ["a half turned into a date", commas.replace("½x", "02-Jan"), "Row 3: “02-Jan” looks like a date"],
    ["a row counted from the title", `Title\n\n${commas.replace("7-8", "8")}`, "Row 6:"],
    ["no text", "", "No hit table"],
    ["only a header", CELLS[0].join(), "No hit table"],
    ["a workbook", Buffer.from("PK\x03\x04\x14\0\0\0"), "not a text file"],
    ["UTF-16 without a byte-order mark", Buffer.from(tabs, "utf16le"), "Save the sheet as CSV in UTF-8"],
    ["a number", 7, "text or bytes"],
    ["over 1 MB", "½".repeat(600_000), "over 1 MB"],
    ["50,000 parts", "1 Scale\n".repeat(50_000), "50000 lines, and a body plan holds at most 200 parts"],
    ["201 parts", Array.from({ length: 201 }, (_, n) => `${n + 1},Scale`).join("\n"), "201 parts"],
  ])("name the cause for %s", (_, source, message) => {
    expect(() => readTable(source)).toThrow(message);
  });

  test.each([
    "05-Mar",
    "Mar-05",
    "3/5/2026",
    "3/5",
    "2026-03-05",
    "05.03.2026",
    "05. Mrz",
    "46086",
    "2026-03-05 00:00:00",
  ])("name the cause for the date %s", (date) => {
    expect(() => readTable(semicolons.replace("3-5", date))).toThrow(`Row 2: “${date}” looks like a date`);
  });

  test("carry their row and a text for the window", () => {
    expect(() => readTable(spaces.replace("7-8", "8"))).toThrow(
      expect.objectContaining({
        row: 4,
        text: { key: "table.row", data: { row: 4, problem: { key: "table.gap", data: { rolls: "7" } } } },
      }),
    );
  });

  test("are the only way that a damaged table fails, and what is accepted has no gap", () => {
    const damage = fc.tuple(fc.constantFrom(spaces, tabs, commas), fc.nat(220), fc.nat(8), fc.string({ maxLength: 4 }));
    fc.assert(
      fc.property(damage, ([text, at, length, typed]) => {
        let rolls;
        try {
          rolls = rollsOf(text.slice(0, at) + typed + text.slice(at + length)).sort((a, b) => a[0] - b[0]);
        } catch (error) {
          return error instanceof TableError;
        }
        return rolls.every(([from], index) => index === 0 || from === rolls[index - 1][1] + 1);
      }),
      { numRuns: 300 },
    );
  });
});
