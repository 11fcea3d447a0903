import { describe, expect, test } from "vitest";
import { openTable } from "../../../support/open-table.js";
import { ScreenTab } from "../../../support/screen-tab.js";

const part = (id, name, region, rolls) => ({ id, name, like: region, region, rolls, aim: -2, multiplier: 1 });
const STUN = { threshold: { from: 25 }, condition: "stunned" };
const PLAN = {
  id: "own-mine",
  name: "Mine",
  ruleset: "house",
  races: [],
  parts: [
    { ...part("head", "Head", "head", [1, 1]), effects: [STUN] },
    part("body", "Body", "chest", [2, 4]),
    part("legs", "Legs", "leg", [5, 6]),
  ],
};

/** Opens the d20 world, with an adapter on both tabs that hands its reporter to the test. */
async function openWatched(settings) {
  const opened = await openTable({
    ruleset: "house",
    settings: { plans: { version: 1, plans: [PLAN] }, "house-plan": PLAN.id, ...settings },
  });
  for (const tab of [opened.gm, opened.player])
    tab.api.registerHost({ id: tab.game.system.id, ruleset: "house", watchDamage: (given) => (tab.reporter = given) });
  return opened;
}

/** The Fighter's longsword takes 5 from Orc 1, unless `changes` says otherwise. A d6 of 1 is the head. */
function report(tab, changes = {}, dice = { d6: 1 }) {
  const [attacker, victim] = ["Fighter", "Orc 1"].map((name) => tab.token(name).uuid);
  const usual = { key: "blow", attacker, victim, amount: 5, weapon: "Longsword", kind: "attack", critical: false };
  return tab.act(() => tab.track(tab.reporter.report({ ...usual, types: ["slashing"], ...changes })), dice);
}

const withdraw = (tab) => tab.act(() => tab.track(tab.reporter.withdraw("blow")));
const hp = (table, name) => table.sheet(name).system.attributes.hp.value;
const wounds = (tab, name) => tab.api.wounds(tab.token(name).uuid);
const cards = (table) => table.flagged("card").map(({ data }) => data);

describe("an attack's reported damage", () => {
  test.for(["system", "module"])("leaves its wound and not a second loss, with house-health %s", async (keeper) => {
    const { table, gm } = await openWatched({ "house-health": keeper });
    await gm.updateActor("Orc 1", { "system.attributes.hp.value": 15 });
    await report(gm, { critical: true });
    expect(gm.card().text).toMatch(/Fighter → Orc 1 ?Longsword ?Stunned Head 5 damage/);
    expect(gm.card().text).not.toMatch(/take (it )?off/i);
    expect(cards(table)[0].shots[0]).toMatchObject({ dealt: { critical: true }, damageTypes: ["slashing"] });
    expect(hp(table, "Orc 1")).toBe(15);
    expect(wounds(gm, "Orc 1")).toEqual({ head: 5 });
    expect([...gm.actor("Orc 1").statuses]).toEqual(["stunned"]);
  });

  test("fires the API's four hooks", async () => {
    const { gm } = await openWatched({ automation: "automatic" });
    const hooks = ["preLocate", "locate", "preApply", "apply"];
    const fired = [];
    for (const hook of hooks) gm.client.hooks.on(`hit-locations.${hook}`, () => void fired.push(hook));
    await report(gm);
    expect(fired).toEqual(hooks);
  });

  test("ignores cover, and uses up the attacker's aim", async () => {
    const { gm, player } = await openWatched({ automation: "automatic" });
    await player.aimAt("Fighter", "legs");
    await gm.takeCover("Orc 1", "Full");
    await gm.updateActor("Orc 1", { "system.attributes.hp.value": 15 });
    await report(gm, { attacker: gm.actor("Fighter").uuid, victim: gm.actor("Orc 1").uuid });
    expect(wounds(gm, "Orc 1")).toEqual({ legs: 5 });
    expect(gm.icons("Fighter")).toEqual([]);
  });

  test("gets one card when two clients report it, and none for its roll", async () => {
    const { table, gm, player } = await openWatched();
    await player.chat("/r 5 # Longsword - Damage Roll");
    const blow = { victim: gm.token("Fighter").uuid, attacker: undefined };
    await report(player, blow);
    expect(cards(table)).toHaveLength(1);
    await report(gm, blow);
    expect(cards(table)).toHaveLength(1);
    expect([...gm.warnings, ...player.warnings]).toEqual([]);
  });

  test("stays from the attacker's player when it is whispered to the GM", async () => {
    const { gm, player } = await openWatched();
    await report(gm, { whisper: [gm.game.user.id] });
    expect(gm.cards).toHaveLength(1);
    expect(player.cards).toEqual([]);
  });

  test("cannot be reported or withdrawn by a player who does not own the victim", async () => {
    const { table, gm, player } = await openWatched();
    await report(player);
    expect(cards(table)).toEqual([]);
    await report(gm);
    await withdraw(player);
    expect(cards(table)).toMatchObject([{ dismissed: false }]);
    expect(player.warnings).toEqual(Array(2).fill("Only its owner or a GM can do that."));
  });

  test.for(["buttons", "automatic"])("leaves nothing once withdrawn, in %s mode", async (automation) => {
    const { table, gm } = await openWatched({ automation });
    await report(gm);
    await withdraw(gm);
    await withdraw(gm);
    await report(gm);
    expect(cards(table)).toMatchObject([{ dismissed: true }]);
    expect(wounds(gm, "Orc 1")).toEqual({});
    expect(table.conditions("Orc 1")).toEqual([]);
    expect(hp(table, "Orc 1")).toBe(20);
    expect(gm.warnings).toEqual([]);
  });

  test("is refused by name when its amount is no number", async () => {
    const { table, gm } = await openWatched();
    await report(gm, { amount: "5" });
    expect(cards(table)).toEqual([]);
    expect(gm.warnings).toEqual([expect.stringContaining("damage.amount")]);
  });
});

test.for([{ kind: "area" }, { kind: "ongoing" }, { kind: "unknown" }, { amount: 0 }])(
  "reported damage with %o gets no card",
  async (changes) => {
    const { table, gm } = await openWatched();
    await report(gm, changes);
    expect(cards(table)).toEqual([]);
    expect(gm.warnings).toEqual([]);
  },
);

describe("api.registerHost", () => {
  test("in the setup hook gives the world its default ruleset and its settings", async () => {
    const { table } = await openTable({ system: "worldbuilding" });
    const tab = new ScreenTab(table, "player2", "late");
    let watched = 0;
    const adapter = { id: "worldbuilding", ruleset: "house", attacksOptional: true, watchDamage: () => watched++ };
    tab.client.hooks.on("setup", () => tab.api.registerHost(adapter));
    await table.after(tab.start());
    const { settings } = tab.game;
    expect(settings.settings.get("hit-locations.ruleset").default).toBe("house");
    expect(settings.settings.get("hit-locations.sheetAttacks").config).toBe(true);
    expect(watched).toBe(1);
  });

  test("lets an adapter refuse a card that it cannot read", async () => {
    const { gm, player } = await openTable({ ruleset: "house" });
    for (const { api, game } of [gm, player])
      api.registerHost({
        id: game.system.id,
        isAttack: ({ content }) => content.includes("swings"),
        readAttack() {
          throw api.refusal("The card names no weapon.");
        },
      });
    await player.chat("The Fighter swings");
    expect(gm.messages.at(-1)).toContain("The card names no weapon.");
  });
});
