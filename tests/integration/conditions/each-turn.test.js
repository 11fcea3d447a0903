import { describe, expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const AUTOMATIC = { automation: "automatic" };

/** Ends the table's combat and starts one among these tokens, in this order. */
async function fight(gm, ...names) {
  if (gm.game.combat) await gm.combat("delete");
  const scene = gm.game.scenes.active.id;
  const combatants = names
    .map((name) => gm.token(name))
    .map(({ id, actorId }, index) => ({ tokenId: id, sceneId: scene, actorId, initiative: 9 - index }));
  const { Combat } = gm.client.globals;
  await gm.act(async () => (await Combat.create({ scene, active: true, combatants })).startCombat());
}

const nextTurn = (gm, dice) => gm.act(() => gm.game.combat.nextTurn(), dice);
const bleed = (gm, name, damage, rest) => gm.hurt([name], { condition: { id: "bleeding", damage, ...rest } });
const taken = (gm, name) => Object.values(gm.api.wounds(gm.token(name).uuid)).reduce((sum, each) => sum + each, 0);
const ticks = (table) => table.flagged("card").filter(({ data }) => data.shots?.[0].hurt?.ongoing).length;

describe.for([
  { game: { system: "starfrontiers" }, other: "Rook", victim: "Thug 1", damage: 4, each: 4 },
  { game: { system: "cyberpunk2020" }, other: "Solo", victim: "Enforcer", damage: 3, each: 3 },
  { game: { system: "foe-rpg" }, other: "Pegasus", victim: "Earth Pony", damage: 12, each: 1 },
  { game: { system: "dnd5e" }, other: "Fighter", victim: "Orc 1", damage: 3, each: 3 },
  { game: { ruleset: "house" }, other: "Fighter", victim: "Orc 1", damage: 3, each: 3 },
])("bleeding in $game", ({ game, other, victim, damage, each }) => {
  test("passes armour each turn, can be undone, and ends with healing until that is undone", async () => {
    const { table, gm } = await openTable({ ...game, settings: AUTOMATIC });
    await fight(gm, other, victim);
    await bleed(gm, victim, damage);
    await nextTurn(gm);
    expect(gm.card().text).toContain("Bleeding");
    expect(taken(gm, victim)).toBe(each);
    await gm.card().undo();
    expect({ taken: taken(gm, victim), has: table.conditions(victim) }).toEqual({ taken: 0, has: ["bleeding"] });
    await gm.combat("nextTurn", 2);
    expect(taken(gm, victim)).toBe(each);

    await gm.heal([victim], { amount: 1 });
    await gm.combat("nextTurn", 2);
    expect({ ticks: ticks(table), has: table.conditions(victim) }).toEqual({ ticks: 2, has: [] });
    await gm.card().undo();
    expect(ticks(table)).toBe(2);
    await gm.combat("nextTurn", 2);
    expect({ ticks: ticks(table), warnings: gm.warnings }).toEqual({ ticks: 3, warnings: [] });
  });
});

test("pf2e gets its own persistent damage, and no card of the module's", async () => {
  const { table, gm } = await openTable({ system: "pf2e", settings: AUTOMATIC });
  const { name } = gm.game.combat.turns[1].token;
  await bleed(gm, name, "1d4");
  await gm.combat("nextTurn");
  expect(JSON.stringify(table.sheet(name).items)).toContain('"persistent":{"formula":"1d4"');
  expect(ticks(table)).toBe(0);
});

describe("a turn's damage", () => {
  async function bleeding(damage = 2, rest = {}) {
    const opened = await openTable({ settings: AUTOMATIC });
    await fight(opened.gm, "Rook", "Thug 1", "Thug 2");
    await bleed(opened.gm, "Thug 1", damage, rest);
    return opened;
  }

  test("comes once, through a step back, a deleted card, a reload and a new order", async () => {
    const { table, gm: first } = await bleeding();
    await nextTurn(first);
    await first.act(() => first.game.messages.get(table.flagged("card").at(-1).id).delete());
    await first.combat("previousTurn");
    await nextTurn(first);
    const gm = await table.reload(first);
    await nextTurn(gm);
    await gm.act(() => gm.game.combat.turns[1].update({ initiative: 1 }));
    await gm.act(() => gm.game.combat.update({ turn: 2 }));
    expect(gm.game.combat.combatant.token.name).toBe("Thug 1");
    expect(taken(gm, "Thug 1")).toBe(2);
    await gm.combat("nextTurn", 3);
    expect(taken(gm, "Thug 1")).toBe(4);
  });

  test("comes once with two of the GM's tabs open", async () => {
    const { table, gm } = await bleeding();
    await table.join(gm.user);
    await nextTurn(gm);
    expect({ ticks: ticks(table), taken: taken(gm, "Thug 1") }).toEqual({ ticks: 1, taken: 2 });
  });

  test("of a turn that started with no GM online comes once with the next GM", async () => {
    const { table, gm, player } = await bleeding();
    await table.leave(gm);
    await nextTurn(player);
    expect(ticks(table)).toBe(0);
    const second = await table.reload(await table.join("gm2"));
    expect({ ticks: ticks(table), taken: taken(second, "Thug 1") }).toEqual({ ticks: 1, taken: 2 });
  });

  test("comes for skipped turns too, and only for as long as its condition lasts", async () => {
    const { table, gm } = await bleeding(2, { turns: 3 });
    await gm.combat("nextRound");
    expect(taken(gm, "Thug 1")).toBe(2);
    await gm.act(() => gm.game.combat.update({ round: 9 }));
    expect({ taken: taken(gm, "Thug 1"), has: table.conditions("Thug 1") }).toEqual({ taken: 6, has: [] });
  });

  test("does not come in the turn in which its condition began", async () => {
    const { table, gm } = await bleeding();
    await bleed(gm, "Rook", 5);
    expect(taken(await table.reload(gm), "Rook")).toBe(0);
  });

  test("is that of the worst of two wounds", async () => {
    const { gm } = await bleeding();
    await bleed(gm, "Thug 1", "1d8");
    await nextTurn(gm, { d8: 5 });
    expect(taken(gm, "Thug 1")).toBe(5);
  });

  test("can kill, and then stops", async () => {
    const { table, gm } = await bleeding(500);
    await gm.combat("nextRound", 3);
    expect(table.conditions("Thug 1")).toContain("dead");
    expect(ticks(table)).toBe(1);
  });

  test("goes on in the next combat, from its first turn", async () => {
    const { gm } = await bleeding();
    await nextTurn(gm);
    await fight(gm, "Thug 1", "Rook");
    expect(taken(gm, "Thug 1")).toBe(4);
  });

  test("is ended by raising the number on the sheet", async () => {
    const { table, gm } = await bleeding();
    await nextTurn(gm);
    await gm.setStamina("Thug 1", table.stamina("Thug 1") + 1);
    expect(table.conditions("Thug 1")).toEqual([]);
  });

  test("is ended by healing at full health, and comes back with its Undo", async () => {
    const { table, gm } = await bleeding();
    await gm.heal(["Thug 1"], { amount: 1, name: "Bandage" });
    expect(table.conditions("Thug 1")).toEqual([]);
    await gm.notice("Bandage").undo();
    await nextTurn(gm);
    expect(taken(gm, "Thug 1")).toBe(2);
  });

  test("is kept from the players while its victim is hidden", async () => {
    const { gm, player } = await bleeding();
    await gm.act(() => gm.token("Thug 1").update({ hidden: true }));
    const before = player.cards.length;
    await nextTurn(gm);
    expect(player.cards).toHaveLength(before);
  });

  test("is given in the Hurt window, and waits for a click by default", async () => {
    const { gm } = await openTable();
    await fight(gm, "Rook", "Thug 1");
    await gm.open("hurt", "Thug 1");
    await gm.window("hurt").set("Condition", "Bleeding");
    await gm.window("hurt").set("Damage each turn", "3");
    await gm.window("hurt").press("Deal damage");
    await gm.card().applyAll();
    await nextTurn(gm);
    expect(taken(gm, "Thug 1")).toBe(0);
    await gm.card().applyAll();
    expect(taken(gm, "Thug 1")).toBe(3);
  });

  test("is refused if it is negative or no formula", async () => {
    const { gm } = await openTable();
    await expect(bleed(gm, "Rook", -2)).rejects.toThrow("-2");
    await expect(bleed(gm, "Rook", "1d6 +* 2")).rejects.toThrow("1d6 +* 2");
  });
});

describe("Cyberpunk 2020's later turns", () => {
  async function wounded(damage, d10) {
    const opened = await openTable({ system: "cyberpunk2020", settings: { ...AUTOMATIC, "fuzion-wounds": true } });
    await fight(opened.gm, "Solo", "Booster 1");
    await opened.gm.updateActor("Booster 1", { "system.damage": damage });
    await opened.gm.hurt(["Booster 1"], { part: "left-foot", damage: 1 }, { d10 });
    return opened;
  }

  test("the stunned roll each turn until they recover", async () => {
    const { table, gm } = await wounded(0, 10);
    await nextTurn(gm, { d10: 7 });
    expect(table.conditions("Booster 1")).toEqual(["stunned"]);
    await nextTurn(gm);
    await nextTurn(gm, { d10: 6 });
    expect(table.conditions("Booster 1")).toEqual([]);
  });

  test("the dying make a death save each turn, which can be undone", async () => {
    const { table, gm } = await wounded(12, [1, 1]);
    await nextTurn(gm, { d10: 6 });
    expect(table.conditions("Booster 1")).toEqual(["dying"]);
    await nextTurn(gm);
    await nextTurn(gm, { d10: 7 });
    expect(table.conditions("Booster 1")).toContain("dead");
    await gm.card().undo();
    expect(table.conditions("Booster 1")).toEqual(["dying"]);
  });

  test("healing out of the Mortal wounds ends the death saves", async () => {
    const { table, gm } = await wounded(13, [1, 1]);
    await gm.heal(["Booster 1"], { amount: 1 });
    expect(table.conditions("Booster 1")).toEqual(["dying"]);
    await gm.heal(["Booster 1"], { amount: 1 });
    expect(table.conditions("Booster 1")).toEqual([]);
  });
});

describe("a plan's effect", () => {
  const part = (id, region, rolls, effects) => ({ id, name: id, like: region, region, rolls, multiplier: 1, effects });

  /** Any hit on the head brings the effect. */
  async function planned(effect, game = { system: "dnd5e" }) {
    const effects = [{ threshold: { points: 1 }, condition: "entangled", ...effect }];
    const parts = [part("head", "head", [1, 1], effects), part("chest", "chest", [2, 6])];
    const plan = { id: "own-mine", name: "Mine", ruleset: "house", races: [], parts };
    const settings = {
      ...AUTOMATIC,
      plans: { version: 1, plans: [plan] },
      "house-plan": plan.id,
      "house-locate": "all",
    };
    const opened = await openTable({ ...game, settings });
    await fight(opened.gm, "Fighter", "Orc 1", "Orc 2");
    return opened;
  }
  const hurtHead = (gm) => gm.hurt(["Orc 1"], { part: "head", damage: 4 });

  test("deals its damage and then lets the system's save end it", async () => {
    const save = { formula: "1d20 + @save", direction: "over", against: 12 };
    const { table, gm } = await planned({ ongoing: { formula: "2", save } });
    await hurtHead(gm);
    await nextTurn(gm, { d20: 1 });
    await gm.combat("nextTurn", 2);
    expect(table.conditions("Orc 1")).toEqual(["entangled"]);
    await nextTurn(gm, { d20: 20 });
    expect({ taken: taken(gm, "Orc 1"), has: table.conditions("Orc 1") }).toEqual({ taken: 8, has: [] });
  });

  test("deals none to somebody at 0 hit points", async () => {
    const { table, gm } = await planned({ ongoing: { formula: "50" } });
    await hurtHead(gm);
    await gm.combat("nextRound", 2);
    expect(ticks(table)).toBe(1);
  });

  test("lasts until its part is healed", async () => {
    const { table, gm } = await planned({ duration: { until: "healed" } });
    await hurtHead(gm);
    await gm.hurt(["Orc 1"], { part: "chest", damage: 5 });
    await gm.heal(["Orc 1"], { amount: 3, part: "head" });
    expect(table.conditions("Orc 1")).toEqual(["entangled"]);
    await gm.heal(["Orc 1"], { amount: 1, part: "head" });
    expect(table.conditions("Orc 1")).toEqual([]);
    await gm.card().undo();
    expect(table.conditions("Orc 1")).toEqual(["entangled"]);
  });

  test("lasts until the end of the attacker's next turn", async () => {
    const { table, gm } = await planned({ duration: { until: "attackersTurn" } }, { ruleset: "house" });
    gm.api.registerHost({ id: gm.game.system.id, ruleset: "house", watchDamage: (given) => (gm.reporter = given) });
    const [attacker, victim] = ["Fighter", "Orc 1"].map((name) => gm.token(name).uuid);
    const blow = { key: "blow", attacker, victim, amount: 5, kind: "attack", critical: false, types: [] };
    await gm.act(() => gm.track(gm.reporter.report(blow)), { d6: 1 });
    await gm.combat("nextTurn", 3);
    expect(table.conditions("Orc 1")).toEqual(["entangled"]);
    await nextTurn(gm);
    expect(table.conditions("Orc 1")).toEqual([]);
  });

  test("lasts one turn of its victim where there is no attacker", async () => {
    const { table, gm } = await planned({ duration: { until: "attackersTurn" } });
    await hurtHead(gm);
    await nextTurn(gm);
    expect(table.conditions("Orc 1")).toEqual(["entangled"]);
    await nextTurn(gm);
    expect(table.conditions("Orc 1")).toEqual([]);
  });

  test("lasts until a long rest, and says so", async () => {
    const { table, gm } = await planned({ duration: { until: "longRest" } });
    await gm.hurt(["Fighter"], { part: "head", damage: 4 });
    await gm.act(() => gm.api.passTime(90_000));
    await gm.open("body", "Fighter");
    expect(gm.window("body-window").text).toContain("until a long rest");
    await gm.act(() => gm.client.host.rest(gm.client, gm.actor("Fighter")));
    expect(table.conditions("Fighter")).toEqual([]);
  });

  test.for([
    { duration: { until: "longRest" }, hours: 8 },
    { duration: { formula: "2", unit: "days" }, hours: 48 },
  ])("of $duration lasts $hours hours in a system without rests", async ({ duration, hours }) => {
    const { table, gm } = await planned({ duration }, { ruleset: "house" });
    await hurtHead(gm);
    await gm.act(() => gm.api.passTime(hours * 3600 - 60));
    expect(table.conditions("Orc 1")).toEqual(["entangled"]);
    await gm.act(() => gm.api.passTime(60));
    expect(table.conditions("Orc 1")).toEqual([]);
  });
});
