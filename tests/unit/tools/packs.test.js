import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { describe, expect, test, vi } from "vitest";
import { partsAt } from "../../../src/rules/body/body-plan.ts";
import { RULESETS } from "../../../src/rules/rulesets.ts";
import { FIRST_PAGE, MANUAL_ID, manualPageId, WINDOW_HELP } from "../../../src/ui/help/pages.ts";
import { buildPacks } from "../../../tools/build/packs.ts";
import { takeInventory } from "../../../tools/cli/inventory.ts";
import { PACKS } from "../../../tools/packs/entry.ts";
import { sectionsOf } from "../../../tools/packs/journal.ts";
import { tableId } from "../../../tools/packs/roll-tables.ts";
import { RULE_TABLES } from "../../../tools/packs/rule-tables.ts";
import { ROOT } from "../../../tools/paths.ts";
import { folderWith, read, write } from "./folders.js";

const source = (path) => readFileSync(join(ROOT, path), "utf8");
const AsyncFunction = (async () => {}).constructor;

async function built(root) {
  const outDir = folderWith();
  await buildPacks(outDir, root);
  return outDir;
}

async function readBack(pack, root) {
  const folder = folderWith();
  await extractPack(join(await built(root), "packs", pack), folder);
  return Object.values(read(folder)).map((text) => JSON.parse(text));
}

/** A copy of the sources, with `from` changed to `to` in one file. */
function edited(path, from, to) {
  const root = folderWith();
  for (const folder of ["packs", "docs", "icons"]) cpSync(join(ROOT, folder), join(root, folder), { recursive: true });
  expect(source(path)).toContain(from);
  return write(root, { [path]: source(path).replace(from, to) });
}

const pageOf = (journals, name, page) =>
  journals.find((journal) => journal.name === name).pages.find((each) => each.name === page);

test("module.json lists each pack with its kind of document", () => {
  expect(JSON.parse(source("module.json")).packs).toMatchObject(
    Object.entries(PACKS).map(([name, { type }]) => ({ name, type, path: `packs/${name}` })),
  );
});

test("two builds are the same, so that an install leaves the GM's packs alone", async () => {
  expect(takeInventory(await built())).toEqual(takeInventory(await built()));
});

describe("the journals", () => {
  test("beside the manual there is one for each ruleset, which opens with its credit", async () => {
    const journals = await readBack("rules");
    const about = (name) => pageOf(journals, name, "About").text.content;
    expect(journals).toHaveLength(RULESETS.length + 1);
    expect(about("Star Frontiers")).toContain("Andrew L. Chang");
    expect(about("Fuzion / Cyberpunk")).toContain("Hound");
    expect(about("Fallout: Equestria")).toContain("pen-and-paper rules");
  });

  test("no Markdown is left, and a link to a heading opens that page", async () => {
    const journals = await readBack("rules");
    for (const { text } of journals.flatMap(({ pages }) => pages))
      expect(text.content).not.toMatch(/\*\*|\]\(|\||\.md/);
    const { _id } = pageOf(journals, "Fallout: Equestria", "The d100 table");
    expect(pageOf(journals, "Fallout: Equestria", "Settings").text.content).toContain(
      `@UUID[Compendium.hit-locations.rules.JournalEntry.hitlocEquestria0.JournalEntryPage.${_id}]{d100 table}`,
    );
  });

  test("a table comes from the rule data, whatever the docs say", async () => {
    const journals = await readBack("rules", edited("docs/star-frontiers.md", "−15", "−99"));
    const { content } = pageOf(journals, "Star Frontiers", "Hit locations").text;
    expect(content.replace(/\s/g, "")).toContain("<td>0</td><td>Head</td><td>−15</td>");
    expect(content).not.toContain("−99");
  });

  const generated = Object.entries(RULE_TABLES).flatMap(([id, tables]) =>
    Object.keys(tables).map((each) => [id, each]),
  );
  test.each(generated)("docs/%s.md agrees with the rule data under %j", (id, heading) => {
    const { text } = sectionsOf(source(`docs/${id}.md`)).find((section) => section.heading === heading);
    const [headings, , ...rows] = text.match(/^\|.*/gm).map((line) =>
      line
        .replace(/(?<=\d)-(?=\d)/g, "–")
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );
    expect([headings, ...rows]).toEqual(RULE_TABLES[id][heading]());
  });
});

describe("the manual", () => {
  const manualOf = (journals) => journals.find(({ _id }) => _id === MANUAL_ID);
  const page = (journals, name) => manualOf(journals).pages.find(({ _id }) => _id === manualPageId(name));

  test("every window has a page in it, with the heading that its help button opens", async () => {
    const journals = await readBack("rules");
    const code = Object.values(read(join(ROOT, "src"))).join("");
    const windows = [...code.matchAll(/export class (\w+) extends Panel/g)].map(([, name]) => name);
    expect(Object.keys(WINDOW_HELP).sort()).toEqual(windows.sort());
    for (const topic of [FIRST_PAGE, ...Object.values(WINDOW_HELP).flatMap(Object.values)]) {
      const [name, anchor] = topic.split("#");
      expect(page(journals, name), topic).toBeDefined();
      const headings = page(journals, name).text.content.match(/(?<=<h\d>)[^<]+/g) ?? [];
      if (anchor)
        expect(
          headings.map((each) => each.toLowerCase().replaceAll(" ", "-")),
          topic,
        ).toContain(anchor);
    }
  });

  test("a link to another page of the docs leads there, and one out of them is plain text", async () => {
    const links =
      "[a](gm-guide.md#healing) [b](fuzion.md) [c](star-frontiers.md#cover) [d](dev/api.md) ![e](images/card.png)";
    const journals = await readBack("rules", edited("docs/cover.md", "\n\n", `\n\n${links}\n\n`));
    const to = (journal, { _id }) =>
      `@UUID[Compendium.hit-locations.rules.JournalEntry.${journal}.JournalEntryPage.${_id}`;
    const idOf = (name) => journals.find((journal) => journal.name === name)._id;
    expect(
      page(journals, "cover")
        .text.content.split("\n")[0]
        .replace(/<\/?p>/g, "")
        .trim()
        .split(" "),
    ).toEqual([
      `${to(MANUAL_ID, page(journals, "gm-guide"))}#healing]{a}`,
      `${to(idOf("Fuzion / Cyberpunk"), pageOf(journals, "Fuzion / Cyberpunk", "About"))}]{b}`,
      `${to(idOf("Star Frontiers"), pageOf(journals, "Star Frontiers", "Cover"))}]{c}`,
      "d",
    ]);
  });
});

describe("the roll tables", () => {
  test("every roll that hits a part gives exactly one result", async () => {
    const tables = await readBack("tables");
    const plans = RULESETS.flatMap(({ plans }) => plans).filter(({ parts }) => parts.length > 1);
    expect(tables).toHaveLength(plans.length);
    for (const plan of plans) {
      const { results } = tables.find(({ _id }) => _id === tableId(plan));
      for (let roll = 0; roll <= 101; roll++) {
        const drawn = results.filter(({ range: [from, to] }) => from <= roll && roll <= to);
        expect(drawn, `${plan.id} on ${roll}`).toHaveLength(Math.min(1, partsAt(plan, roll).length));
      }
    }
  });

  test.each([
    ["Star Frontiers: Human", "1d10-1", { name: "Head", range: [0, 0] }],
    [
      "Fuzion / Cyberpunk: Human",
      "3d6",
      { name: "Right arm or left arm", range: [7, 8], description: "<p>Damage ×0.5</p>" },
    ],
    ["Fallout: Equestria: Unicorn", "1d100", { name: "Horn", range: [97, 100] }],
  ])("%s rolls %s", async (name, formula, result) => {
    const table = (await readBack("tables")).find((each) => each.name === name);
    expect(table.formula).toBe(formula);
    expect(table.results).toContainEqual(expect.objectContaining(result));
  });
});

test("each macro makes one call of the API, and shows its refusal", async () => {
  const declared = source("src/api-types.ts");
  const calls = {};
  for (const { name, type, command } of await readBack("macros")) {
    const call = (method) => (argument) => {
      expect(declared).toContain(`  ${method}: (`);
      calls[name] = `${method}(${argument ?? ""})`;
      return Promise.reject(new Error("Select a token."));
    };
    const api = new Proxy({}, { get: (_, method) => call(method) });
    const warn = vi.fn();
    await new AsyncFunction("game", "ui", "foundry", command)(
      { modules: new Map([["hit-locations", { api }]]) },
      { notifications: { warn } },
      { utils: { escapeHTML: (text) => `escaped ${text}` } },
    );
    expect(type).toBe("script");
    expect(warn.mock.calls).toEqual([["escaped Select a token."]]);
  }
  expect(calls).toEqual({
    Attack: "open(attack)",
    Aim: "open(aim)",
    Cover: "open(cover)",
    Body: "open(body)",
    "Deal damage": "open(hurt)",
    Heal: "open(heal)",
    "Apply every waiting hit": "applyWaiting()",
    "After the fight": "aftermath()",
    "Remove all conditions": "clearConditions()",
    "Self-check": "selfCheck()",
  });
});

test.each([
  ["a short id", "packs/macros/aim.json", "hitlocAim0000000", "aim", /macros: Aim has the id "aim"/],
  ["an id with a dash", "packs/rules/fuzion.json", "hitlocFuzion", "hitloc-uzion", /not 16 letters and digits/],
  ["no id", "packs/macros/aim.json", '"_id"', '"id"', /aim\.json: _id/],
  ["a duplicate id", "packs/macros/body.json", "hitlocBody", "hitlocAim0", /Body has the same id as macros: Aim/],
  ["a repeated heading", "docs/star-frontiers.md", "## Attacking", "## Bodies", /Bodies has the same id as/],
  [
    "a link to no heading",
    "docs/star-frontiers.md",
    "(#critical-hits)",
    "(#crits)",
    /Settings has the dead link .*Critical hits/,
  ],
  ["a link to no page", "docs/star-frontiers.md", "(body-plans.md)", "(bodies.md)", /dead link .*bodies\.md/],
  [
    "a link to no document",
    "docs/star-frontiers.md",
    "## Bodies",
    "@UUID[Macro.gone]\n\n## Bodies",
    /dead link @UUID\[Macro/,
  ],
  ["a missing image", "packs/macros/aim.json", "aiming.svg", "gone.svg", /Aim has the image .*gone\.svg/],
  ["a table that lost its heading", "docs/star-frontiers.md", "## Cover", "## Walls", /no table under "Cover"/],
  ["broken JSON", "packs/macros/aim.json", "{", "", /aim\.json: Invalid JSON/],
])("%s fails the build", async (_, path, from, to, message) => {
  const outDir = folderWith();
  await expect(buildPacks(outDir, edited(path, from, to))).rejects.toThrow(message);
  expect(existsSync(join(outDir, "packs"))).toBe(false);
});
