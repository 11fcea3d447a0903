import { describe, expect, test } from "vitest";
import { cardsOn, changeItem, give, injure, oneResult, resultOf, waysOf } from "../../support/attack-routes.js";
import { openTable } from "../../support/open-table.js";

describe("in foe-rpg", () => {
  const unicorn = { attacker: "Unicorn", target: "Raider 1", roll: 6 };
  const open = () => openTable({ system: "foe-rpg" });
  const cripple = (gm, location) => gm.updateActor("Unicorn", { [`system.locations.${location}.wounds`]: 3 });
  const damageButtons = (tab) => tab.page.texts('[data-action="foeDamage"]').length;

  test("a crippled head costs an energy pistol 3 steps", async () => {
    const seats = await open();
    await changeItem(seats.gm, "Unicorn", "10mm Pistol", { "system.skill": "energy" });
    await cripple(seats.gm, "head");
    // A quarter of 39.
    expect(await oneResult(seats, { ...unicorn, weapon: "10mm Pistol" })).toMatchObject({ chance: 9 });
  });

  test("a crippled head costs a grenade 3 steps, besides an area weapon's 1", async () => {
    const seats = await open();
    await seats.gm.updateActor("Unicorn", { "system.skills.explosives.points": 61 });
    await cripple(seats.gm, "head");
    expect(await oneResult(seats, { ...unicorn, weapon: "Frag Grenade" })).toMatchObject({ chance: 10 });
  });

  test("a crippled leg costs a rifle on a battle saddle 1 step", async () => {
    const seats = await open();
    await changeItem(seats.gm, "Unicorn", "Hunting Rifle", { "system.mounted": true });
    await cripple(seats.gm, "rlLeg");
    expect(await oneResult(seats, { ...unicorn, weapon: "Hunting Rifle" })).toMatchObject({ chance: 60 });
  });

  test("a grenade catches an ally in its radius, and the sheet's own damage button goes", async () => {
    const seats = await open();
    const { hits } = await oneResult(seats, { ...unicorn, weapon: "Frag Grenade", aim: "head" });
    expect(hits).toContainEqual(expect.objectContaining({ victim: "Earth Pony", outcome: "hit" }));
    expect(damageButtons(seats.gm)).toBe(0);
  });

  test("a shot that its player made easier by hand gains no range", async () => {
    const { table, gm, player } = await open();
    await changeItem(gm, "Unicorn", "10mm Pistol", { "system.rangeInc": 5 });
    await gm.updateActor("Unicorn", { "system.skills.smallGuns.points": 7 });
    await player.attack("10mm Pistol", { steps: -1, dice: { d100: 6 } });
    expect(resultOf(table)[0].chance).toBe(90);
  });

  test("a perk's damage is counted", async () => {
    const { table, gm, player } = await open();
    const effects = [{ type: "damage", target: "ranged", value: 5, when: "" }];
    await give(gm, "Unicorn", { name: "Perk", type: "feature", system: { effects } });
    await player.attack("10mm Pistol", { dice: { d100: 6 } });
    expect(cardsOn(table)[0].shots[0].damage).toBe("3d10 + 5 + 4");
  });

  test.for([
    { what: "a special effect", system: { specials: { fire: "hit" } }, d100: 6, isOurs: false },
    { what: "an effect of criticals, on a critical", system: { specials: { fire: "crit" } }, d100: 3, isOurs: false },
    { what: "an effect of criticals, on another hit", system: { specials: { fire: "crit" } }, d100: 6, isOurs: true },
    { what: "a critical that adds dice", system: { crit: "+1d6" }, d100: 3, isOurs: false },
    { what: "a radius in words", system: { aoe: { enabled: true, radius: "a cone" } }, d100: 6, isOurs: false },
  ])("a sheet's attack with $what gets a card: $isOurs", async ({ system, d100, isOurs }) => {
    const { gm, player } = await open();
    await changeItem(gm, "Unicorn", "10mm Pistol", { system });
    await player.attack("10mm Pistol", { dice: { d100 } });
    expect({ cards: gm.cards.length, buttons: damageButtons(player) }).toEqual({
      cards: Number(isOurs),
      buttons: Number(!isOurs),
    });
  });

  test("a shot at armour stays the system's while armour degrades there", async () => {
    const { gm, player } = await open();
    await gm.act(() => gm.game.settings.set("foe-rpg", "armorDegradation", true));
    await player.target("Earth Pony");
    await player.attack("10mm Pistol", { dice: { d100: 6 } });
    expect({ cards: gm.cards, buttons: damageButtons(player) }).toEqual({ cards: [], buttons: 1 });
  });

  test("a knife is a blade", async () => {
    const { table, player } = await open();
    await player.attack("Combat Knife", { dice: { d100: 6 } });
    expect(cardsOn(table)[0].shots[0].values.weaponKind).toBe("blade");
  });

  test("a blade held by telekinesis stays the system's, which adds Intelligence to it", async () => {
    const { gm, player } = await open();
    await give(gm, "Unicorn", { name: "Telekinesis", type: "spell", system: {} });
    await changeItem(gm, "Unicorn", "Combat Knife", { "system.damage": "2d10 + STR" });
    await player.attack("Combat Knife", { dice: { d100: 6 } });
    expect({ cards: gm.cards, buttons: damageButtons(player) }).toEqual({ cards: [], buttons: 1 });
    await changeItem(gm, "Unicorn", "Combat Knife", { "flags.foe-rpg.tk": false });
    await player.attack("Combat Knife", { dice: { d100: 6 } });
    expect(gm.cards).toHaveLength(1);
  });
});

describe("in Star Frontiers", () => {
  const rook = { attacker: "Rook", target: "Thug 1", roll: 6 };

  test("a grenade from a flagged card costs half Stamina and the wrong hand 10 each", async () => {
    const seats = await openTable({ cards: "N" });
    await seats.gm.setStamina("Rook", 27);
    await injure(seats.gm, "Rook", "right-arm", "numbed");
    expect(await oneResult(seats, { ...rook, weapon: "Frag Grenade" })).toMatchObject({ chance: 20 });
  });

  test("a club knocks out on a multiple of 10, where the system has that rule", async () => {
    const { hits } = await oneResult(await openTable({ cards: "N" }), { ...rook, weapon: "Club", roll: 20 });
    expect(hits).toMatchObject([{ isKnockout: true }]);
  });

  test.for([
    { cards: "M", chances: [60, 40] },
    { cards: "N", chances: [60, 60] },
  ])("two shots with cards $cards have the chances $chances", async ({ cards, chances }) => {
    const attack = { ...rook, weapon: "Laser Pistol", sheet: { shots: 2 }, fill: { Shots: 2 } };
    const ways = waysOf(await openTable({ cards }), attack);
    const window = await ways.window();
    expect(window.map(({ chance }) => chance)).toEqual(chances);
    expect(await ways.sheet()).toEqual(window);
  });

  test("a burst has its +20 in chat too, unless the formula states the chance", async () => {
    const { table, player } = await openTable({ cards: "N" });
    await player.target("Thug 1", "Thug 2");
    await player.chat("/r 1d100 # Auto Pistol (burst) attack", { d100: 6 });
    expect(resultOf(table).map(({ chance }) => chance)).toEqual([70, 60]);
    await player.chat("/r 1d100cs<=55 # Auto Pistol (burst) attack", { d100: 6 });
    expect(resultOf(table).map(({ chance }) => chance)).toEqual([55, 55]);
  });

  test.for([
    { damage: "0", special: "stunner" },
    { damage: "", special: "stunner" },
    { damage: "1d10", special: "none" },
  ])("in starfrontiers an Electrostunner with the damage “$damage” is $special", async ({ damage, special }) => {
    const seats = await openTable({ system: "starfrontiers", core: 13 });
    await changeItem(seats.gm, "Rook", "Laser Pistol", { name: "Electrostunner", "system.damage": damage });
    expect(await oneResult(seats, { ...rook, weapon: "Electrostunner" })).toMatchObject({ special });
    expect(seats.gm.card().text.includes("set its damage to 0")).toBe(special === "none");
  });
});
