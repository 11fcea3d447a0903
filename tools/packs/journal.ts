import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import showdown from "showdown";
import { planName } from "../../src/rules/body/body-plan.ts";
import type { Ruleset } from "../../src/rules/ruleset.ts";
import { english } from "../../src/rules/values/english.ts";
import { type Entry, idFor, link, uuidOf } from "./entry.ts";
import { hasTable, tableId } from "./roll-tables.ts";
import { conditionRows, partRows, type Rows, RULE_TABLES } from "./rule-tables.ts";

const TABLE = /(?:^\|.*\n?)+/m;
const LINK = /\[([^\]]+)\]\(([^)#]*)(?:#([^)]*))?\)/g;
const HTML_FORMAT = 1;

const converter = new showdown.Converter({ tables: true, noHeaderId: true });

export interface Section {
  heading: string;
  text: string;
}

export function sectionsOf(markdown: string): Section[] {
  const [about = "", ...rest] = markdown.replace(/^# .*\n/, "").split(/^## /m);
  return [`About\n${about}`, ...rest].map((section) => {
    const [heading = "", ...lines] = section.split("\n");
    return { heading, text: lines.join("\n") };
  });
}

function table([headings = [], ...rows]: Rows): string {
  return [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join("");
}

function withRuleTables(sections: Section[], ruleset: Ruleset, source: string): Section[] {
  const tables = RULE_TABLES[ruleset.id] ?? {};
  for (const wanted of Object.keys(tables)) {
    if (!sections.some(({ heading, text }) => heading === wanted && TABLE.test(text))) {
      throw new Error(`${source} has no table under "${wanted}", which tools/packs/rule-tables.ts fills.`);
    }
  }
  return sections.map(({ heading, text }) => {
    const rows = tables[heading]?.();
    return { heading, text: rows ? text.replace(TABLE, () => table(rows)) : text };
  });
}

function appendices(ruleset: Ruleset): Section[] {
  const bodies = ruleset.plans.filter(hasTable).map((plan) => {
    const rollable = link(uuidOf("tables", tableId(plan)), "Roll on this table");
    return `## ${english(planName(plan))}\n\n${rollable}\n\n${table(partRows(plan))}`;
  });
  return [
    {
      heading: "Parts of each body",
      text: ["**Aim** is the modifier for aiming at a part: the lower, the harder.\n", ...bodies].join("\n"),
    },
    { heading: "List of conditions", text: table(conditionRows(ruleset)) },
  ];
}

const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

/** One page for each section of a page of the docs, so that the prose is written once. */
export function journal(_id: string, ruleset: Ruleset, source: string): Entry {
  const linked = (text: string): string =>
    text.replace(LINK, (whole, label: string, file: string, anchor: string | undefined) => {
      if (/^https?:/.test(file)) return whole;
      if (!file) return link(uuidOf("rules", _id, idFor(anchor ?? "")), label);
      if (!existsSync(join(dirname(source), file))) throw new Error(`${source} has the dead link ${whole}.`);
      // The other pages of the docs are not in Foundry.
      return label;
    });
  const sections = withRuleTables(sectionsOf(readFileSync(source, "utf8")), ruleset, source);
  return {
    _id,
    name: english({ key: `ruleset.${ruleset.id}` }),
    pages: [...sections, ...appendices(ruleset)].map(({ heading, text }, index) => ({
      _id: idFor(anchorOf(heading)),
      name: heading,
      type: "text",
      title: { show: true, level: 1 },
      text: { format: HTML_FORMAT, content: converter.makeHtml(linked(text)) },
      sort: index,
    })),
  };
}
