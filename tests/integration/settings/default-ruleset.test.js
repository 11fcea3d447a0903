import { describe, expect, test } from "vitest";
import { FORMATS, loadWorld } from "../../support/fixtures.js";
import { openTable } from "../../support/open-table.js";

const KEY = "hit-locations.ruleset";
const rulesetOn = ({ game }) => game.settings.get("hit-locations", "ruleset");
const saves = (table) => table.hub.writes.filter(({ key }) => key === KEY).map(({ value }) => value);
const NOT_SAVED = { settings: { [KEY]: undefined } };

test.for([
  { system: "d20", welcomed: false },
  { system: "d20", welcomed: true },
  { system: "worldbuilding", welcomed: true },
])("$system starts on the GM's own rules if nothing was played (welcomed: $welcomed)", async ({ system, welcomed }) => {
  const { table, gm, player } = await openTable({ system, settings: { welcomed } }, NOT_SAVED);
  expect({ gm: rulesetOn(gm), player: rulesetOn(player) }).toEqual({ gm: "house", player: "house" });
  expect(rulesetOn(await table.reload(gm))).toBe("house");
  expect(saves(table)).toEqual([]);
});

describe.each(FORMATS)("a world of format %i that has played Star Frontiers without saving that", (format) => {
  /** `change` takes more away from what was stored. */
  function open(options, change) {
    const { stored } = loadWorld(format, "own-sheet");
    stored.settings[KEY] = undefined;
    change?.(stored);
    return openTable({ system: "worldbuilding", seed: 2, ...options }, stored);
  }

  test("keeps it, and saves it once", async () => {
    const { table, gm, player } = await open();
    const back = await table.reload(gm);
    expect([back, player].map(rulesetOn)).toEqual(["star-frontiers", "star-frontiers"]);
    expect(saves(table)).toEqual(["star-frontiers"]);
  });

  test("plays it on a player's client before any writer has started", async () => {
    const { table, player } = await open({ tabs: { gm: { isModuleOn: false } } });
    expect(saves(table)).toEqual([]);
    expect(rulesetOn(player)).toBe("star-frontiers");
  });

  test("keeps it though its chat was cleared and it has no mapping or plan", async () => {
    const { table } = await open({}, ({ collections, settings }) => {
      delete collections.ChatMessage;
      for (const key of ["paths", "plans"]) delete settings[`hit-locations.${key}`];
    });
    expect(saves(table)).toEqual(["star-frontiers"]);
  });

  test("stays on the GM's own rules once those are chosen", async () => {
    const { table, gm } = await open();
    await gm.setSetting("ruleset", "house");
    expect(rulesetOn(await table.reload(gm))).toBe("house");
  });
});
