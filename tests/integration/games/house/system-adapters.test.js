import { describe, expect, test } from "vitest";
import { openTable } from "../../../support/open-table.js";
import { bodyWith, openPf2e } from "../../../support/pf2e-table.js";

const ANY = { threshold: { points: 1 } };

function withDisadvantage(head) {
  const settings = bodyWith([], head);
  settings.plans.plans[0].aimsWithDisadvantage = true;
  return settings;
}

const d20s = (tab) =>
  tab.game.messages.contents
    .flatMap(({ rolls }) => rolls.map(({ formula }) => formula))
    .filter((formula) => formula.includes("d20"));

describe("an aim with disadvantage", () => {
  test.for([
    { system: "dnd5e", aim: -2, aimed: "2d20kl - 2 + 5" },
    { system: "dnd5e", aim: 0, aimed: "2d20kl + 5" },
    { system: "pf2e", aim: -2, aimed: "2d20kl + 3" },
    { system: "pf2e", aim: 0, aimed: "2d20kl + 5" },
  ])("is in one attack roll of $system, at a modifier of $aim", async ({ system, aim, aimed }) => {
    const { gm, player } = await openTable({ system, settings: withDisadvantage({ aim }) });
    await (await player.open("aim", "Fighter")).pick("head");
    await player.attack("Longsword");
    await player.attack("Longsword");
    expect(d20s(player)).toEqual([aimed, "1d20 + 5"]);
    expect([...gm.warnings, ...player.notices]).toEqual([]);
  });

  test.for(["dnd5e", "pf2e"])("stays out of %s's roll at somebody else", async (system) => {
    const { player } = await openTable({ system, settings: withDisadvantage() });
    await (await player.open("aim", "Fighter")).pick("head");
    await player.act(() => player.attackFromSheet("Fighter", "Longsword", ["Orc 2"]));
    expect(d20s(player)).toEqual(["1d20 + 5"]);
  });

  test("is a reminder in a system without an adapter", async () => {
    const { player } = await openTable({ system: "d20", settings: withDisadvantage() });
    await (await player.open("aim", "Fighter")).pick("head");
    expect(JSON.stringify(player.notices)).toContain("Aimed at Head: roll to hit twice and keep the worse.");
  });
});

describe("in pf2e", () => {
  async function openHit(effect, victim = "Orc 1") {
    const game = await openPf2e(bodyWith([{ ...ANY, ...effect }]));
    await game.strike(1, { d6: 1 }, { victim, d20: 14 });
    const persistent = () => game.gm.actor(victim).items.find(({ system }) => system.persistent)?.system.persistent;
    const recover = (d20) => {
      const { client } = game.gm;
      const { id } = client.messages.contents.findLast(({ content }) => content.includes("Roll Recovery"));
      return game.gm.act(() => client.host.cardButton(client, { messageId: id, action: "recover" }), { d20 });
    };
    return { ...game, persistent, recover };
  }

  const BLEEDS = { condition: "bleeding", ongoing: { formula: "1d4" } };
  const BURNS = { condition: "own:Burning", ongoing: { formula: "1d4", type: "fire" } };
  const CASES = [
    { effect: BLEEDS, damageType: "bleed" },
    { effect: BURNS, damageType: "fire" },
    { effect: { condition: "status:sickened", ongoing: { formula: "1d4", type: "goo" } }, damageType: "untyped" },
    { effect: { ...BURNS, condition: "link:Item.Hobbled000000000", name: "Hobbled" }, damageType: "fire" },
  ];

  test("a condition's item has its value", async () => {
    const { items } = await openHit({ condition: "status:enfeebled", value: 2 });
    expect(items("Orc 1")).toEqual(["Enfeebled 2"]);
  });

  test.for(CASES)(
    "$effect.condition brings persistent $damageType damage, until Undo",
    async ({ effect, damageType }) => {
      const { gm, items, persistent } = await openHit(effect);
      expect(persistent()).toEqual({ formula: "1d4", damageType, dc: 15 });
      await gm.card().undo();
      expect(items("Orc 1")).toEqual([]);
      expect(gm.warnings).toEqual([]);
    },
  );

  test.for([BLEEDS, BURNS])("only the system deals $condition, and its recovery check ends it", async (effect) => {
    const { gm, hp, items, apply, located, recover, wounds } = await openHit(effect);
    await gm.combat("nextTurn");
    expect(hp("Orc 1").value).toBe(16);
    await gm.act(() => gm.game.combat.nextTurn(), { d4: 3 });
    await apply("Orc 1");
    expect({ left: hp("Orc 1").value, hits: located().length }).toEqual({ left: 13, hits: 1 });
    expect(wounds("Orc 1")).toEqual({ head: 4 });
    await recover(14);
    expect(items("Orc 1")).not.toEqual([]);
    await recover(15);
    await gm.combat("nextRound");
    expect(items("Orc 1")).toEqual([]);
    expect(gm.warnings).toEqual([]);
  });

  test("a creature that is immune to bleed does not bleed, and nobody is warned", async () => {
    const { gm, items, wounds } = await openHit(BLEEDS, "Golem");
    expect(wounds("Golem")).toEqual({ head: 4 });
    expect(items("Golem")).toEqual([]);
    expect(gm.notices).toEqual([]);
  });

  test("one that is immune to the type of its bleeding takes the rest of the hit", async () => {
    const game = await openPf2e(
      bodyWith([
        { ...ANY, condition: "bleeding", ongoing: { formula: "1d4", type: "poison" } },
        { ...ANY, condition: "prone" },
      ]),
    );
    await game.gm.updateActor("Orc 1", { "system.attributes.immunities": [{ type: "poison" }] });
    await game.strike(1, { d6: 1 }, { d20: 14 });
    expect(game.items("Orc 1")).toEqual([expect.stringContaining("Bleeding"), "Prone"]);
    expect(game.gm.warnings).toEqual([]);
  });
});

describe("a long rest", () => {
  const settings = bodyWith([{ ...ANY, condition: "status:deafened", duration: { until: "longRest" } }]);
  const rest = (gm) => gm.act(() => gm.client.host.rest(gm.client, gm.actor("Orc 1")));

  test("in pf2e ends what waits for it", async () => {
    const { gm, strike, items } = await openPf2e(settings);
    await strike(1, { d6: 1 });
    expect(items("Orc 1")).toEqual(["Deafened"]);
    await rest(gm);
    expect(items("Orc 1")).toEqual([]);
  });

  test("in dnd5e ends it too, and a short one does not", async () => {
    const { table, gm, player } = await openTable({ system: "dnd5e", settings });
    const { client } = player;
    await player.attack("Longsword", { dice: { d20: 15 } });
    const fighter = player.actor("Fighter");
    const { id } = await player.act(() => client.host.damage(client, fighter, fighter.items.getName("Longsword"), {}));
    await table.cardView(id).press("Apply to Orc 1", { d6: 1 });
    await gm.act(() => gm.client.hooks.callAll("dnd5e.restCompleted", gm.actor("Orc 1"), { longRest: false }));
    expect([...gm.actor("Orc 1").statuses]).toEqual(["deafened"]);
    await rest(gm);
    expect([...gm.actor("Orc 1").statuses]).toEqual([]);
  });
});
