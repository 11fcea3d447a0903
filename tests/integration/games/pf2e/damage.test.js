import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CORES } from "../../../support/open-table.js";
import { AT, bodyWith, openPf2e } from "../../../support/pf2e-table.js";

const { samples } = JSON.parse(readFileSync(new URL("../../../fixtures/pf2e-messages.json", import.meta.url), "utf8"));
const ALL = { "house-locate": "all" };

/** The button that the GM presses in a sample, where it is not plain Damage. */
const BUTTONS = {
  "pf2e-shield-block": { "Orc 1": { block: "" } },
  "pf2e-fireball": { "Orc 2": { multiplier: 0.5 }, "Orc 3": { multiplier: 2 } },
  "pf2e-heal": { Rogue: { multiplier: -1 } },
};

test.for(samples)(
  "the sample $id gives its right result",
  async ({ id, by, rollerTargets, message, applied = [], right }) => {
    const { gm, apply, located, hp } = await openPf2e(ALL);
    const { uuid, type = "condition" } = message.flags.pf2e.origin;
    const item = { _id: uuid.slice(-16), name: "Its item", type };
    const owner = gm.client.database.find(uuid.replace(/\.Item\.\w+$/, ""));
    await gm.act(() => owner.createEmbeddedDocuments("Item", [item], { keepId: true }));
    for (const { actor } of applied) {
      const shield = { raised: true, hardness: 5 };
      await gm.updateActor(actor, { "system.attributes": { hp: { value: 50, max: 100 }, shield } });
    }
    await gm.target(...rollerTargets);
    const { ChatMessage } = gm.client.globals;
    const posted = await gm.act(() =>
      ChatMessage.create({ ...message, speaker: ChatMessage.getSpeaker({ token: gm.token(by) }) }),
    );
    for (const { actor, amount } of applied) {
      await apply(actor, { message: posted, ...BUTTONS[id]?.[actor] });
      expect(hp(actor).value, `${actor}'s hit points`).toBe(50 - amount);
    }
    expect(located()).toMatchObject(right.locations.map((location) => ({ critical: false, ...location })));
    expect(gm.warnings).toEqual([]);
  },
);

describe("with no setting changed", () => {
  test.for(CORES)(
    "in v%i a critical hit shows a part and a wound at once, and its effect after the save",
    async (core) => {
      const { gm, player, strike, hp, wounds, items } = await openPf2e({}, { core });
      await strike(1, { d20: AT.head }, { d20: 20 });
      expect(player.card().text).toMatch(/Fighter → Orc 1.*Head/);
      expect(gm.card().text).toMatch(/Stupefied 2.*Fortitude/);
      expect(wounds("Orc 1")).toEqual({ head: 8 });
      await gm.card().applyAll({ d20: 2 });
      expect(items("Orc 1")).toEqual(["Stupefied 2"]);
      expect(hp("Orc 1").value).toBe(12);
      expect([...gm.warnings, ...player.warnings]).toEqual([]);
    },
  );

  test("a light hit gets no card, and neither does a roll that is never applied", async () => {
    const { strike, roll, located } = await openPf2e();
    await strike(1);
    await roll("Fighter", "Longsword", "Orc 1", { d20: 20, d8: 8 });
    expect(located()).toEqual([]);
  });
});

describe("the amount is the system's", () => {
  test("after resistance, with temporary hit points", async () => {
    const { gm, strike, located, hp } = await openPf2e(ALL);
    await gm.updateActor("Orc 1", {
      "system.attributes": { hp: { temp: 2 }, resistances: [{ type: "slashing", value: 3 }] },
    });
    await strike(5);
    expect(located()).toEqual([{ victim: "Orc 1", amount: 5, critical: false, types: ["slashing"] }]);
    expect(hp("Orc 1")).toMatchObject({ value: 17, temp: 0 });
  });

  test("with what went past 0", async () => {
    const { gm, strike, located } = await openPf2e(ALL);
    await gm.updateActor("Orc 1", { "system.attributes.hp.value": 2 });
    await strike(8, { d20: AT.head });
    expect(located()).toMatchObject([{ amount: 11 }]);
    expect(gm.card().text).not.toContain("Fortitude");
  });

  test("when a player applies an NPC's attack to their own character", async () => {
    const { table, player, roll, apply, located } = await openPf2e(ALL);
    await roll("Orc 2", "Axe", "Fighter", { d20: 15, d12: 4 });
    await apply("Fighter", { tab: player });
    expect(located()).toMatchObject([{ victim: "Fighter", amount: 6 }]);
    expect(player.card().text).toContain("Orc 2 → Fighter");
    expect(table.flagged("card")[0].data.shots[0].weapon).toBe("Axe");
  });

  test("on the selected token, whoever was targeted", async () => {
    const { roll, apply, located } = await openPf2e(ALL);
    await roll("Fighter", "Longsword", "Orc 1", { d8: 1 });
    await apply("Wolf");
    expect(located()).toMatchObject([{ victim: "Wolf", amount: 4 }]);
  });
});

describe("a critical", () => {
  test.for([
    { name: "a spell attack's, by its attack roll", weapon: "Ignition", d20: 20, multiplier: 2, critical: true },
    { name: "not a spell attack that only hit", weapon: "Ignition", d20: 12, multiplier: 1, critical: false },
    { name: "not a plain hit that the GM doubles", weapon: "Shortbow", d20: 12, multiplier: 2, critical: false },
  ])("is $name", async ({ weapon, d20, multiplier, critical }) => {
    const { roll, apply, located } = await openPf2e(ALL);
    await roll("Rogue", weapon, "Orc 1", { d20 });
    await apply("Orc 1", { multiplier });
    expect(located()).toMatchObject([{ critical }]);
  });

  test("stays with its own roll when two are applied later", async () => {
    const { roll, apply, located, newest } = await openPf2e(ALL);
    await roll("Fighter", "Longsword", "Orc 1", { d8: 1 });
    const message = newest(() => true);
    await roll("Fighter", "Longsword", "Orc 1", { d20: 20, d8: 1 });
    await apply("Orc 1", { message });
    await apply("Orc 1");
    expect(located()).toMatchObject([
      { amount: 4, critical: false },
      { amount: 8, critical: true },
    ]);
  });
});

describe("no location is given to", () => {
  test("a bomb's splash on a bystander, nor the fire that burns on", async () => {
    const { gm, roll, apply, located, hp } = await openPf2e(ALL);
    await roll("Rogue", "Alchemist's Fire", "Orc 1", { d8: [1, 2] });
    await apply("Orc 1");
    await apply("Orc 2", { rollIndex: 1 });
    await gm.combat("nextTurn", 2);
    await apply("Orc 1");
    expect({ target: hp("Orc 1").value, bystander: hp("Orc 2").value }).toEqual({ target: 13, bystander: 18 });
    expect(located()).toEqual([{ victim: "Orc 1", amount: 5, critical: false, types: ["fire"] }]);
  });

  test.for([
    ["an immune victim", { "system.attributes.immunities": [{ type: "slashing" }] }],
    ["a victim who was at 0 already", { "system.attributes.hp.value": 0 }],
    ["a swarm", { "system.traits.value": ["swarm"] }],
  ])("%s", async ([, changes]) => {
    const { gm, strike, located } = await openPf2e(ALL);
    await gm.updateActor("Orc 1", changes);
    await strike(8);
    expect(located()).toEqual([]);
  });

  test("hit points that are typed, or a message of an unknown shape", async () => {
    const { gm, located } = await openPf2e(ALL);
    await gm.updateActor("Orc 1", { "system.attributes.hp.value": 15 });
    await gm.act(() => gm.actor("Orc 1").applyDamage({ damage: 9, token: gm.token("Orc 1"), final: true }));
    const appliedDamage = { uuid: gm.actor("Orc 1").uuid, isHealing: false, updates: { hp: 5 } };
    const pf2e = { context: { type: "damage-taken" }, origin: { type: "weapon", uuid: "Item.a" }, appliedDamage };
    await gm.act(() => gm.client.globals.ChatMessage.create({ content: "5 damage", flags: { pf2e } }));
    expect(located()).toEqual([]);
    expect(gm.warnings).toEqual([]);
  });
});

describe("the card is kept from players", () => {
  test("when the system whispers the damage", async () => {
    const { gm, player, strike } = await openPf2e(ALL);
    await gm.act(() => gm.game.settings.set("pf2e", "metagame_secretDamage", true));
    await strike(5);
    expect({ gm: gm.cards.length, player: player.cards.length }).toEqual({ gm: 1, player: 0 });
  });

  test("when the roll was blind", async () => {
    const { gm, player, roll, apply } = await openPf2e(ALL);
    await roll("Fighter", "Longsword", "Orc 1", {}, { audience: "blind" });
    await apply("Orc 1");
    expect({ gm: gm.cards.length, player: player.cards.length }).toEqual({ gm: 1, player: 0 });
  });

  test("as far as it names an invisible attacker", async () => {
    const { gm, player, roll, apply } = await openPf2e(ALL);
    await roll("Orc 2", "Axe", "Fighter", { d20: 15 });
    await apply("Fighter");
    expect(player.card().text).toContain("Orc 2");
    await gm.act(() => gm.actor("Orc 2").toggleStatusEffect("invisible"));
    expect(player.cards.join()).not.toContain("Orc 2");
  });
});

describe("hit points change only through the system", () => {
  /** The options of every write that changed hit points. */
  const hitPointWrites = (table) =>
    table.hub.writes
      .filter(({ data }) => JSON.stringify(data ?? []).includes('"attributes":{"hp"'))
      .map(({ options }) => options);

  test("for a multiplier's difference, which is not located again, and goes with the system's undo", async () => {
    const { table, gm, strike, revert, hp, wounds, items, located } = await openPf2e(
      bodyWith([{ threshold: { from: 25 }, condition: "stunned" }], { multiplier: 2 }),
    );
    await strike(2, { d6: 1 });
    expect(hp("Orc 1").value).toBe(10);
    expect(located()).toHaveLength(1);
    expect(items("Orc 1")).toEqual(["Stunned 1"]);

    await revert();
    expect(hp("Orc 1").value).toBe(20);
    expect(wounds("Orc 1")).toEqual({});
    expect(items("Orc 1")).toEqual([]);
    expect(hitPointWrites(table).map(({ damageTaken }) => damageTaken)).toEqual([5, 5, -5, -5]);
    expect(gm.warnings).toEqual([]);
  });

  test("for a difference that kills, whose victim lives again after the system's undo", async () => {
    const { gm, strike, revert, hp } = await openPf2e(bodyWith([], { multiplier: 2 }));
    await strike(5, { d6: 1 }, { victim: "Wolf" });
    expect(gm.defeated).toEqual(["Wolf"]);
    await revert();
    expect({ hp: hp("Wolf").value, defeated: gm.defeated }).toEqual({ hp: 11, defeated: [] });
  });

  test("for Hurt, which takes temporary hit points first, and its Undo", async () => {
    const { gm, hp } = await openPf2e({ automation: "automatic" });
    await gm.updateActor("Orc 1", { "system.attributes.hp.temp": 3 });
    await gm.hurt(["Orc 1"], { damage: "7" });
    expect(hp("Orc 1")).toMatchObject({ value: 16, temp: 0 });
    await gm.notice("Orc 1").undo();
    expect(hp("Orc 1")).toMatchObject({ value: 20, temp: 3 });
  });

  test("for a Hurt that kills, whose Undo takes the system's mark of death away", async () => {
    const { gm, hp } = await openPf2e({ automation: "automatic" });
    await gm.hurt(["Wolf"], { damage: "30" });
    expect(gm.defeated).toEqual(["Wolf"]);
    await gm.notice("Wolf").undo();
    expect(hp("Wolf").value).toBe(11);
    expect({ defeated: gm.defeated, icons: gm.icons("Wolf") }).toEqual({ defeated: [], icons: [] });
  });

  test("for Heal", async () => {
    const { table, gm, strike, hp, wounds } = await openPf2e(bodyWith([]));
    await strike(5, { d6: 1 });
    await gm.heal(["Orc 1"], { amount: "3" });
    expect(hp("Orc 1").value).toBe(15);
    expect(wounds("Orc 1")).toEqual({ head: 5 });
    expect(hitPointWrites(table).map(({ damageTaken }) => damageTaken)).toEqual([8, -3]);
  });
});
