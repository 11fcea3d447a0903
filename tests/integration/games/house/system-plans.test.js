import { describe, expect, test } from "vitest";
import { DND5E_PLANS } from "../../../../src/adapters/systems/dnd5e/plans.ts";
import { openTable } from "../../../support/open-table.js";
import { AT, openPf2e } from "../../../support/pf2e-table.js";

const statuses = (gm, name) => [...gm.actor(name).statuses].sort();
const planOnCard = (table) => table.flagged("card").at(-1)?.data.shots[0].target.plan;

async function aim(tab, part) {
  await tab.command("aim");
  await tab.window("aim").pick(part);
}

async function open5e(settings) {
  const { table, gm, player } = await openTable({ system: "dnd5e", settings });
  /** The Fighter's Longsword hits Orc 1 for `d8` + 3, and the GM applies it. */
  async function strike({ toHit = 15, d8 = 5, part = AT.chest } = {}) {
    await player.attack("Longsword", { dice: { d20: toHit } });
    const actor = player.actor("Fighter");
    const roll = () => player.client.host.damage(player.client, actor, actor.items.getName("Longsword"), {});
    const { id } = await player.act(roll, { d8 });
    await table.cardView(id).press("Apply to Orc 1", { d20: part });
  }
  return { table, gm, player, strike };
}

const CRITICAL = { toHit: 20, d8: [3, 4] };

describe("a creature's body", () => {
  test("in dnd5e follows its type, and a creature without anatomy gets no card", async () => {
    const { table, gm, strike } = await open5e({ "house-locate": "all" });
    const bodies = {};
    for (const value of ["ooze", "elemental", "giant", "beast", "dragon", "undead", "aberration"]) {
      await gm.updateActor("Orc 1", { "system.details.type.value": value, "system.attributes.hp.value": 20 });
      await strike({ d8: 1 });
      bodies[value] = planOnCard(table) ?? "no card";
    }
    expect(bodies).toEqual({
      ooze: "no card",
      elemental: "no card",
      giant: "humanoid",
      beast: "quadruped",
      dragon: "dragon",
      undead: "bloodless",
      aberration: "tentacled",
    });
  });

  test("in pf2e follows the most telling of its traits", async () => {
    const { table, gm, strike } = await openPf2e({ "house-locate": "all" });
    const bodies = {};
    for (const traits of ["animal swarm", "incorporeal undead", "beast humanoid", "animal undead"]) {
      await gm.updateActor("Orc 1", { "system.traits.value": traits.split(" ") });
      await strike(1, { d20: AT.chest });
      bodies[traits] = planOnCard(table) ?? "no card";
    }
    expect(bodies).toEqual({
      "animal swarm": "no card",
      "incorporeal undead": "no card",
      "beast humanoid": "humanoid",
      "animal undead": "quadruped",
    });
  });

  test("does not follow a word of its name", async () => {
    const { table, gm, strike } = await open5e();
    await gm.updateActor("Orc 1", { name: "Dragon Cultist" });
    await strike();
    expect(planOnCard(table)).toBe("humanoid");
  });

  test("is the default that the GM has saved, whatever its type", async () => {
    const { table, gm, strike } = await open5e({ "house-plan": "d20-humanoid" });
    await gm.updateActor("Orc 1", { "system.details.type.value": "ooze" });
    await strike();
    expect(planOnCard(table)).toBe("d20-humanoid");
  });

  test("is the GM's copy of a body wherever that body would be, and nowhere else", async () => {
    const copy = { ...DND5E_PLANS.find(({ id }) => id === "humanoid"), id: "own-copy", name: "Mine" };
    const { table, gm, strike } = await open5e({ plans: { version: 1, plans: [copy] }, "house-locate": "all" });
    const bodies = {};
    for (const value of ["humanoid", "giant", "beast"]) {
      await gm.updateActor("Orc 1", { "system.details.type.value": value });
      await strike({ d8: 1 });
      bodies[value] = planOnCard(table);
    }
    expect(bodies).toEqual({ humanoid: "own-copy", giant: "own-copy", beast: "quadruped" });
  });

  test("is the GM's own plan for its type, beside a saved default", async () => {
    const mine = { ...DND5E_PLANS.find(({ id }) => id === "dragon"), id: "own-wyrm", name: "Wyrm" };
    const { table, gm, strike } = await open5e({ plans: { version: 1, plans: [mine] }, "house-plan": "d20-humanoid" });
    await gm.updateActor("Orc 1", { "system.details.type.value": "dragon" });
    await strike();
    expect(planOnCard(table)).toBe("own-wyrm");
  });

  test("is the plan that the GM gave the actor", async () => {
    const { table, gm, strike } = await open5e();
    await gm.updateActor("Orc 1", { "flags.hit-locations": { version: 2, body: { plans: { house: "robot" } } } });
    await strike();
    expect(planOnCard(table)).toBe("robot");
  });
});

describe("the dnd5e plan", () => {
  test("brings nothing for a heavy hit that is neither critical nor aimed", async () => {
    const { gm, strike } = await open5e();
    await strike({ d8: 8, part: AT.head });
    expect(gm.card().text).not.toContain("Constitution");
    expect(statuses(gm, "Orc 1")).toEqual([]);
  });

  test.for([
    { die: 12, left: ["prone"] },
    { die: 13, left: [] },
  ])("after a called shot at a leg, a Dexterity save of $die against 8 + 2 + 3 leaves $left", async ({ die, left }) => {
    const { gm, player, strike } = await open5e();
    await aim(player, "left-leg");
    await strike({ toHit: [15, 15], d8: 1, part: [] });
    expect(gm.card().text).toContain("Dexterity");
    await gm.card().applyAll({ d20: die });
    expect(statuses(gm, "Orc 1")).toEqual(left);
  });

  test("lets a slashing critical on the chest bleed, but not a construct's", async () => {
    const { gm, strike } = await open5e();
    await strike(CRITICAL);
    await gm.card().applyAll({ d20: 2 });
    expect(statuses(gm, "Orc 1")).toEqual(["bleeding"]);
    await gm.card().undo();
    await gm.updateActor("Orc 1", { "system.details.type.value": "construct", "system.attributes.hp.value": 20 });
    await strike(CRITICAL);
    await gm.card().applyAll({ d20: 2 });
    expect(statuses(gm, "Orc 1")).toEqual(["prone"]);
  });

  test("lets nobody bleed at 0, where each turn would fail a death save", async () => {
    const { table, gm, strike } = await open5e();
    await strike(CRITICAL);
    await gm.card().applyAll({ d20: 2 });
    await gm.updateActor("Orc 1", { "system.attributes.hp.value": 0 });
    await gm.combat("nextTurn", 8);
    expect(table.flagged("card")).toHaveLength(1);
  });

  test("leaves a lingering injury from the critical that fells, and asks for no save", async () => {
    const { gm, strike } = await open5e();
    await gm.updateActor("Orc 1", { "system.attributes.hp.value": 3 });
    await strike({ ...CRITICAL, part: AT.head });
    expect(statuses(gm, "Orc 1")).toEqual(["deafened"]);
    expect(gm.card().text).not.toContain("Constitution");
  });
});

describe("the pf2e plan", () => {
  const valueOf = (gm, slug) => gm.actor("Orc 1").items.find(({ system }) => system.slug === slug)?.system.value.value;

  test("makes a called shot at an arm enfeebled 1, with no click", async () => {
    const { gm, player, strike } = await openPf2e();
    await aim(player, "right-arm");
    await strike(1, {});
    expect(valueOf(gm, "enfeebled")).toBe(1);
  });

  test("makes a heavy critical on the head stupefied 2, after a failed save", async () => {
    const { gm, strike } = await openPf2e();
    await strike(1, { d20: AT.head }, { d20: 20 });
    await gm.card().applyAll({ d20: 2 });
    expect(valueOf(gm, "stupefied")).toBe(2);
  });
});
