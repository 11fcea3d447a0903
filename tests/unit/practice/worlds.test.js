import { describe, expect, it } from "vitest";
import { chooseWorld, SYSTEMS } from "../../../practice/worlds/index.ts";
import { seated } from "./seats.js";

async function attack({ hub }, { client, actor }, weapon, dice, choices = {}) {
  const attacker = client.user.character ?? actor("Rook");
  hub.dice.force(dice);
  return client.host.attack(client, attacker, attacker.items.getName(weapon), choices);
}

const values = ({ content }) => [...content.matchAll(/__value"\s*>([^<]*)</g)].map(([, value]) => value);

it.each(Object.keys(SYSTEMS))(
  "%s opens with an armed player, a target, and a sheet whose every roll posts",
  async (system) => {
    const { client, game } = (await seated({ system })).player;
    const { host } = client;
    const { character, targets } = game.user;
    expect([...targets].map(({ name }) => name)).toEqual([host.openingTarget]);
    expect(game.combat.combatant.actor).toBe(character);
    for (const actor of game.actors) expect(host.sheet(actor).bar, actor.name).toBe(1);
    const { weapons, stats } = host.sheet(character);
    for (const { item } of weapons) await host.attack(client, character, item, {});
    await host.damage(client, character, weapons[0].item, {});
    await host.check(client, character, Object.keys(stats)[0], {});
    await host.initiative(client, character, {});
    expect(game.messages.size).toBe(weapons.length + 3);
  },
);

describe("star-frontiers", () => {
  it("R has no rolls or flags, no automatic hit, and offers damage on a miss", async () => {
    const table = await seated({ cards: "R" });
    const message = await attack(table, table.player, "Laser Pistol", { d100: 3 }, { modifier: -60 });
    expect(message.rolls).toEqual([]);
    expect(message.flags).toEqual({});
    expect(values(message).slice(-3)).toEqual(["0", "03", "20/20"]);
    expect(message.content).toMatch(/outcome--failure[^]*rollWeaponDamage/);
  });

  it("R's weapons are ones that its item sheet can make, and its basic rules halve melee", async () => {
    const table = await seated({ cards: "R" });
    const { items } = table.gm.actor("Rook");
    expect(items.getName("Laser Pistol").system).toMatchObject({
      weaponType: "pistol",
      damageType: "laser",
      ammo: { variableSetting: { min: 0, max: 0, current: 2 } },
    });
    await items.getName("Club").update({ "system.rulesEdition": "basic" });
    await table.hub.settled();
    expect(values(await attack(table, table.player, "Club", { d100: 3 })).slice(-2)).toEqual(["40", "03"]);
  });

  it("M takes 20 off each further shot", async () => {
    const table = await seated({ cards: "M" });
    const message = await attack(table, table.player, "Laser Pistol", { d100: [42, 41] }, { shots: 2 });
    expect(values(message).slice(-5)).toEqual(["60", "42", "40", "41", "20/20"]);
    expect(message.content).toContain("1/2 shots");
  });

  it("N flags its shots, and adds a d100 for a knockout", async () => {
    const table = await seated({ cards: "N" });
    const { rolls, flags } = await attack(table, table.player, "Club", { d100: [20, 77] });
    expect(rolls.map(({ total }) => total)).toEqual([20, 77]);
    expect(flags["star-frontiers"].attack).toMatchObject({
      shots: [{ rollTotal: 20, targetNumber: 50, hit: true, knockout: { reason: "blunt" } }],
      knockoutDuration: 77,
      target: { tokenUuid: table.gm.actor("Thug 1").token.uuid },
    });
  });

  it("N itemises hard cover and careful aim", async () => {
    const table = await seated({ cards: "N" });
    await table.gm.actor("Thug 1").toggleStatusEffect("sf-hard-cover");
    await table.hub.settled();
    const { flags } = await attack(table, table.player, "Laser Pistol", { d100: 20 }, { careful: true });
    const { shots, ...flag } = flags["star-frontiers"].attack;
    expect(flag.baseChance).toBe(60);
    expect(flag.targetNumberOverride).toBe(null);
    expect(shots[0].targetNumber).toBe(55);
    expect(shots[0].modifiers.map(({ id, value }) => `${id} ${value}`)).toEqual([
      "range-band 0",
      "hard-cover -20",
      "careful-aim 15",
    ]);
  });

  it("overwrites the maximum, caps Stamina at it, and lets it go below 0", async () => {
    const thug = (await seated()).gm.actor("Thug 1");
    await thug.update({ "system.stamina": { value: 99, max: 99 } });
    expect(thug.system.stamina).toMatchObject({ value: 45, max: 45 });
    await thug.update({ "system.stamina.value": -4 });
    expect(thug.system.stamina.value).toBe(-4);
    expect(thug.system.unconscious).toBe(true);
  });
});

it("starfrontiers takes the damage itself only when the roller owns the target", async () => {
  const table = await seated({ system: "starfrontiers" });
  const { gm, player } = table;
  const dice = { d100: 10, d10: [4, 4] };
  expect((await attack(table, player, "Laser Pistol", dice)).content).toContain('data-net="8"');
  gm.actor("Guard").token.object.setTarget();
  await attack(table, gm, "Laser Pistol", dice);
  expect(["Thug 1", "Guard"].map((name) => gm.actor(name).system.stamina.current)).toEqual([45, 45]);
});

it("starfrontiers counts range, and has no modifier", async () => {
  const table = await seated({ system: "starfrontiers" });
  await table.gm.actor("Rook").items.getName("Laser Pistol").update({ "system.range": 2 });
  await table.hub.settled();
  const { content } = await attack(table, table.player, "Laser Pistol", { d100: 71 }, { modifier: 20 });
  expect(content).toMatch(/vs 80[^]*Medium -10 \(3 m\)[^]*MISS/);
});

it("starfrontiers prints what was really lost", async () => {
  const table = await seated({ system: "starfrontiers" });
  const thug = table.gm.actor("Thug 1");
  await thug.update({ "system.stamina.current": 3 });
  thug.token.object.setTarget();
  expect((await attack(table, table.gm, "Laser Pistol", { d100: 10, d10: [4, 4] })).content).toContain("-3 STA");
});

it("cyberpunk2020 derives stopping power, the body modifier and wound penalties", async () => {
  const enforcer = (await seated({ ruleset: "fuzion" })).gm.actor("Enforcer");
  await enforcer.update({ "system.damage": 9 });
  expect(enforcer.system).toMatchObject({
    stats: { ref: { total: 4 }, cool: { total: 4 }, bt: { modifier: 4 } },
    hitLocations: { Head: { stoppingPower: 20 }, Torso: { stoppingPower: 14 }, lLeg: { stoppingPower: 0 } },
  });
});

it("foe-rpg derives target numbers, DT and crippling", async () => {
  const unicorn = (await seated({ ruleset: "equestria" })).gm.actor("Unicorn");
  await unicorn.update({ "system.locations": { horn: { wounds: 3 }, torso: { wounds: 2, dt: 1 } } });
  expect(unicorn.system).toMatchObject({
    dmgPerWound: 10,
    skills: { smallGuns: { rank: 45, tn: 80 } },
    locations: { horn: { dtTotal: 0, isCrippled: true }, torso: { dtTotal: 7, isCrippled: false } },
  });
});

describe("d20", () => {
  it("opens for the house ruleset, and stores no ruleset when it is named alone", () => {
    const { host, settings } = chooseWorld({ ruleset: "house" });
    expect(host.system.id).toBe("d20");
    expect(settings).toEqual({ "hit-locations.ruleset": "house" });
    expect(chooseWorld({ system: "d20" }).settings).toEqual({});
  });

  it("posts plain rolls, and takes no damage by itself", async () => {
    const { hub, gm, player } = await seated({ system: "d20" });
    const { client } = player;
    const fighter = client.user.character;
    hub.dice.force({ d20: 12, d8: 5 });
    for (const kind of ["attack", "damage"]) await client.host[kind](client, fighter, fighter.items.contents[0], {});
    await hub.settled();
    expect(gm.game.messages.map(({ flavor, rolls }) => ({ flavor, total: rolls[0].total }))).toEqual([
      { flavor: "Longsword - Attack Roll", total: 17 },
      { flavor: "Longsword - Damage Roll", total: 8 },
    ]);
    expect(gm.actor("Orc 1").system.attributes.hp.value).toBe(20);
  });

  it("stops hit points at 0, and derives modifiers", async () => {
    const { actor } = (await seated({ system: "d20" })).gm;
    await actor("Orc 1").update({ "system.attributes.hp.value": -7 });
    expect(["Orc 1", "Orc 2"].map((name) => actor(name).system.attributes.hp.value)).toEqual([0, 20]);
    const mods = ["Fighter", "Rogue", "Orc 1", "Golem"].map((name) => actor(name).system.abilities?.con.mod);
    expect(mods).toEqual([2, -1, 1, undefined]);
  });

  it("replaces core's statuses with its own, which have fixed ids and translated names", async () => {
    const orc = (await seated({ system: "d20" })).gm.actor("Orc 1");
    const { id, name } = await orc.toggleStatusEffect("stunned");
    expect(id).toBe("d20stunned000000");
    expect(name).toBe("Stunned");
    await expect(orc.toggleStatusEffect("stun")).rejects.toThrow("Invalid status ID");
  });
});
