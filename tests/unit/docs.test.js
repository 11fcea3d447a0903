import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DomUtils, parseDocument } from "htmlparser2";
import showdown from "showdown";
import { expect, test } from "vitest";

const PAGES = [
  ...readdirSync("."),
  ...readdirSync("docs", { recursive: true }).map((name) => join("docs", name)),
].filter((path) => path.endsWith(".md"));

const converter = new showdown.Converter({ tables: true, ghCompatibleHeaderId: true });

function outline(markdown) {
  const elements = DomUtils.findAll(() => true, parseDocument(converter.makeHtml(markdown)).children);
  return {
    anchors: elements.flatMap(({ attribs }) => attribs.id ?? []),
    links: elements.flatMap(({ attribs }) => attribs.href ?? attribs.src ?? []),
  };
}

const outlines = new Map(PAGES.map((page) => [page, outline(readFileSync(page, "utf8"))]));

function deadLinks(page, { links }) {
  return links.filter((link) => {
    if (URL.canParse(link)) return false;
    const [file, anchor] = link.split("#");
    const target = file ? join(dirname(page), file) : page;
    return anchor === undefined ? !existsSync(target) : !outlines.get(target)?.anchors.includes(anchor);
  });
}

test.each(PAGES)("every relative link, picture and anchor in %s leads somewhere", (page) => {
  expect(deadLinks(page, outlines.get(page))).toEqual([]);
});

test("a missing page, picture or heading is noticed", () => {
  const markdown = "[a](gone.md) ![b](images/gone.png) [c](#gone) [d](dev/api.md#gone) [e](dev/api.md#hooks)";
  expect(deadLinks(join("docs", "house.md"), outline(markdown))).toEqual([
    "gone.md",
    "images/gone.png",
    "#gone",
    "dev/api.md#gone",
  ]);
});
