import { beforeAll, describe, expect, test } from "vitest";
import { readFileSync } from "node:fs";
import { requireBounded } from "../../../src/rules/dice/formula.ts";
import { LIMITS } from "../../../src/rules/values/limits.ts";
import { bundleModule } from "../../support/bundle.js";
import { RequestTable } from "../../support/request-table.js";
import { openTable } from "../../support/open-table.js";

const DICE = "A formula may roll at most 200 dice.";
const NUMBER = "A roll or a number may be at most 100000.";
const CHARACTERS = "A name or a formula may have at most 200 characters.";

let runModule;
beforeAll(async () => void (runModule = await bundleModule()), 60_000);

/** The refusal of a request, which must have written nothing. */
async function refusalOf(table, request, tab) {
  const writes = table.hub.writes.length;
  const refusal = await table.send(request, tab);
  expect(table.hub.writes.slice(writes)).toEqual([]);
  return refusal;
}

test("the manual states every limit", () => {
  const [, section] = readFileSync("docs/settings.md", "utf8").split("## Limits");
  for (const most of Object.values(LIMITS)) expect(section).toContain(` ${most.toLocaleString("en")} `);
});

describe("a formula", () => {
  test.for(["200d10", "d6 + 1d10x", "floor((3d10) * 0.75)", "4d6dl1", "(1d4)d6", "max(1d6, 2)[fire]", "10d6x>=5"])(
    "such as %s is within the limits",
    (formula) => expect(() => requireBounded(formula)).not.toThrow(),
  );

  // prettier-ignore
  test.for([
    "201d6", "150d6 + (2 * (51D6))", "(99d99)d6", "((20)*(20))d6", "pow(9,9)d6", "(1/0.0001)d6", "{99,99,99}d6",
    "1d1x", "1d6x>0", "50d100x>1", "1d6rr<7", "300d(2)", "300df", "9@{a}@{a}d6", "300 [x] d6",
  ])("such as %s rolls too many dice", (formula) => expect(() => requireBounded(formula)).toThrow("limit.dice"));
});

test.for([
  ["999d6", DICE],
  ["999999d999999", NUMBER],
  ["9".repeat(18), NUMBER],
  ["99999 * 99999", NUMBER],
  ["9".repeat(400), CHARACTERS],
])("the damage %#, whether sent, stored by a player or corrected, is refused", async ([damage, refusal]) => {
  const table = await RequestTable.start(runModule, { settings: { automation: "automatic" } });
  const { player } = table;
  const attack = (more) => {
    table.hub.dice.force({ d100: 25 });
    return table.attackRequest("Rook", "Thug 1", { values: { chance: 90 }, ...more });
  };
  expect(await refusalOf(table, attack({ damage }), player)).toBe(refusal);
  await table.after(
    player.actor("Rook").update({ "flags.hit-locations.attacks.star-frontiers": { name: "x", damage } }),
  );
  expect(await refusalOf(table, attack(), player)).toBe(refusal);
  table.hub.dice.force({ d100: 25 });
  const { Roll, ChatMessage } = player.client.globals;
  const speaker = ChatMessage.getSpeaker({ actor: player.actor("Rook") });
  await table.after(new Roll("1d100cs<=55").toMessage({ flavor: "attack", speaker }));
  expect(table.reports().at(-1)).toEqual(refusal);
  expect(table.flagged("card")).toEqual([]);
  expect(table.stamina("Thug 1")).toBe(45);

  await table.after(table.gm.game.settings.set("hit-locations", "automation", "buttons"));
  const { card } = await table.hit("Thug 2", "Rook", "chest", null);
  expect(await refusalOf(table, { action: "amend", card, shot: "0-0-0", what: "formula", value: damage })).toBe(
    refusal,
  );
});

test("eight attacks of 100 rounds are refused before any die is rolled", async () => {
  const table = await RequestTable.start(runModule, { ruleset: "fuzion" });
  const { player } = table;
  const request = table.attackRequest("Solo", "Booster 1", { damage: "1d6", values: { fire: "auto", rounds: 100 } });
  const times = (count) => ({ ...request, attacks: Array(count).fill(request.attacks[0]) });
  expect(await refusalOf(table, times(8), player)).toMatch(/^One card holds at most 500 hits/);
  expect(await refusalOf(table, times(101), player)).toMatch(/^One card holds at most 100 attacks/);
  expect(table.hub.dice.rolled).toEqual([]);
});

test("a number that is typed wrongly is refused in the game's words", async () => {
  const table = await RequestTable.start(runModule);
  const on = await table.hit("Thug 2", "Rook", "chest", 3);
  const damage = (value) => ({ action: "correct", ...on, what: "damage", value });
  const numbers = (value) => ({
    action: "numbers",
    actor: table.uuids("Rook").actor,
    ruleset: "star-frontiers",
    value,
  });
  for (const [request, refusal] of [
    [damage(-5), "Damage must be a whole number from 0 to 100000, not -5."],
    [damage(2.5), "Damage must be a whole number from 0 to 100000, not 2.5."],
    [numbers({ stamina: null }), "Stamina needs a whole number from -100000 to 100000."],
    [numbers({ toString: 1 }), "That request cannot be read (the fault is in “value.toString”)."],
    [
      { action: "penalty", actor: "a", effect: "b", value: 5 },
      "The penalty must be a whole number from -1000 to 0, not 5.",
    ],
    [{ action: "passTime", seconds: 1e308 }, "At most 3650 days can pass at once."],
    [
      { action: "passTime", seconds: -6 },
      "The time to pass, in seconds, must be a whole number from 1 to 315360000, not -6.",
    ],
  ])
    expect(await refusalOf(table, request)).toBe(refusal);
});

test("a player's own numbers with the key toString harm nothing", async () => {
  const { table, gm, player } = await openTable();
  await player.updateActor("Rook", { "flags.hit-locations.numbers": { toString: 1 } });
  await gm.wound("Rook", "chest", 3);
  await gm.card().applyAll();
  expect((await gm.open("body", "Rook")).text.includes("toString")).toBe(false);
  expect(gm.warnings).toEqual([]);
  expect(table.stamina("Rook")).toBe(52);
});
