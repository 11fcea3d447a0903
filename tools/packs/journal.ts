import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import showdown from "showdown";
import { planName } from "../../src/rules/body/body-plan.ts";
import type { Ruleset } from "../../src/rules/ruleset.ts";
import { english } from "../../src/rules/values/english.ts";
import { MANUAL_ID, manualPageId } from "../../src/ui/help/pages.ts";
import { type Entry, idFor, link, uuidOf } from "./entry.ts";
import { hasTable, tableId } from "./roll-tables.ts";
import { conditionRows, partRows, type Rows, RULE_TABLES } from "./rule-tables.ts";

const TABLE = /(?:^\|.*\n?)+/m;
const LINK = /\[([^\]]+)\]\(([^)#]*)(?:#([^)]*))?\)/g;
const PICTURE = /!\[[^\]]*\]\([^)]*\)/g;
const HTML_FORMAT = 1;

/** The manual's first pages. Any other page of the docs follows them. */
const READING_ORDER = [
  "getting-started",
  "player-guide",
  "gm-guide",
  "cover",
  "conditions",
  "settings",
  "troubleshooting",
  "glossary",
];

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

/** A ruleset's journal, and the page of the docs that it is made of. */
interface Book {
  _id: string;
  ruleset: Ruleset;
  source: string;
}

/** What Foundry calls a heading. Unlike an anchor of the docs, it keeps most punctuation. */
const slugOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[\s-]+/g, "-")
    .replace(/["'`*]/g, "");

/** The heading that an anchor names, and that of the section which it is in. */
function findHeading(source: string, anchor: string): { heading: string; section: string } | undefined {
  for (const { heading: section, text } of sectionsOf(readFileSync(source, "utf8"))) {
    const lower = text.match(/(?<=^#{3,} ).*/gm) ?? [];
    const heading = [section, ...lower].find((each) => anchorOf(each) === anchor);
    if (heading) return { heading, section };
  }
  return undefined;
}

/** Where a page of the docs, or a heading on it, is in the compendium. */
function addressOf(source: string, anchor: string | undefined, books: Book[]): string {
  const book = books.find((each) => each.source === source);
  const found = anchor === undefined ? undefined : findHeading(source, anchor);
  if (!book) {
    const page = uuidOf("rules", MANUAL_ID, manualPageId(basename(source, ".md")));
    return found ? `${page}#${slugOf(found.heading)}` : page;
  }
  const page = uuidOf("rules", book._id, idFor(found ? anchorOf(found.section) : (anchor ?? "about")));
  return found && found.heading !== found.section ? `${page}#${slugOf(found.heading)}` : page;
}

/** Pictures are left out, as they would be most of the module's download. */
function htmlOf(markdown: string, source: string, books: Book[]): string {
  const linked = (whole: string, label: string, file: string, anchor: string | undefined): string => {
    if (/^https?:/.test(file)) return whole;
    // What lies in another folder, such as the developers' pages, is not in Foundry.
    if (file.includes("/")) return label;
    const target = file ? join(dirname(source), file) : source;
    if (!existsSync(target)) throw new Error(`${source} has the dead link ${whole}.`);
    // Foundry finds a link only within one run of plain text.
    return link(addressOf(target, anchor, books), label.replace(/[*`]/g, "").replace(/\s+/g, " "));
  };
  return converter.makeHtml(markdown.replace(PICTURE, "").replace(LINK, linked));
}

function page(_id: string, name: string, content: string, sort: number): Entry {
  return { _id, name, type: "text", title: { show: true, level: 1 }, text: { format: HTML_FORMAT, content }, sort };
}

/** One page for each section of a page of the docs, so that the prose is written once. */
function rulesJournal({ _id, ruleset, source }: Book, books: Book[]): Entry {
  const sections = withRuleTables(sectionsOf(readFileSync(source, "utf8")), ruleset, source);
  return {
    _id,
    name: english({ key: `ruleset.${ruleset.id}` }),
    pages: [...sections, ...appendices(ruleset)].map(({ heading, text }, index) =>
      page(idFor(anchorOf(heading)), heading, htmlOf(text, source, books), index),
    ),
  };
}

/** One page for each page of the docs that is no ruleset's. */
function manual(docs: string, books: Book[]): Entry {
  const present = readdirSync(docs)
    .filter((file) => file.endsWith(".md"))
    .sort();
  const first = READING_ORDER.map((name) => `${name}.md`).filter((file) => present.includes(file));
  const sources = [...new Set([...first, ...present])]
    .map((file) => join(docs, file))
    .filter((source) => !books.some((book) => book.source === source));
  const pages = sources.map((source, index) => {
    const [, title, text = ""] = /^# ([^\n]+)\n(.*)/s.exec(readFileSync(source, "utf8")) ?? [];
    if (!title) throw new Error(`${source} does not begin with its title.`);
    return page(manualPageId(basename(source, ".md")), title, htmlOf(text, source, books), index);
  });
  return { _id: MANUAL_ID, name: "Manual", pages };
}

/** The manual and each ruleset's journal, with the links between the pages in `docs` kept. */
export function journals(docs: string, books: Book[]): Entry[] {
  return [manual(docs, books), ...books.map((book) => rulesJournal(book, books))];
}
