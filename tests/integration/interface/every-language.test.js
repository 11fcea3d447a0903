import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const { languages } = read("module.json");

/** A dotted key such as `card.applyAll`, a `{placeholder}`, or a value that was never turned into words. */
const UNFINISHED = /[a-z]{2}\.[a-z]{2}|[{}]|undefined|NaN|\[object/i;

function expectFinished(card) {
  expect(card.text).toContain("Thug 1");
  const { element } = card;
  const labels = [...element.querySelectorAll("*")].flatMap((child) => [
    ...["aria-label", "title", "data-tooltip"].map((name) => child.getAttribute(name) ?? ""),
    ...[...child.childNodes].filter((node) => node.nodeType === node.TEXT_NODE).map((node) => node.data),
  ]);
  expect(labels.filter((label) => UNFINISHED.test(label))).toEqual([]);
}

test.each(languages)("a hit in $lang shows no raw key or unfilled placeholder", async ({ lang, path }) => {
  const { table, gm, player } = await openTable({ lang });
  const expectCardsFinished = () => [gm, player].forEach((tab) => expectFinished(tab.card()));

  await player.attack("Laser Pistol", { dice: { d100: 15, d10: [4, 4] } });
  expectCardsFinished();
  await player.bump.pick("head");
  expectCardsFinished();
  await gm.card().press(read(path)["HITLOC"]["card"]["applyAll"]);
  expectCardsFinished();
  expect(table.stamina("Thug 1")).toBe(37);
});

test.each(["Attack", "Angriff"])("a German GM who saves the word unchanged still notices %s", async (word) => {
  const { gm, player } = await openTable({ tabs: { gm: { lang: "de" } } });
  await gm.setSetting("attackWord", gm.game.settings.get("hit-locations", "attackWord"));
  await player.chat(`/r 1d100cs<=55 # ${word}`, { d100: 15 });
  expect(gm.card().text).toContain("Thug 1");
  expect(player.card().text).toContain("Thug 1");
});

test.each(["Damage", "Schadenswurf"])("a German GM who saves the word unchanged still notices %s", async (word) => {
  const { gm, player } = await openTable({
    system: "d20",
    settings: { "house-health": "module" },
    tabs: { gm: { lang: "de" } },
  });
  await gm.setSetting("damageWord", gm.game.settings.get("hit-locations", "damageWord"));
  await player.chat(`/r 1d8+6 # ${word}`, { d8: 8 });
  expect(gm.card().text).toContain("Orc 1");
  expect(player.card().text).toContain("Orc 1");
});
