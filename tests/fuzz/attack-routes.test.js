import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openTable } from "../support/open-table.js";

const RUNS = Number(process.env.ONE_RESULT_RUNS ?? 8);
const PATIENCE_MS = RUNS * 10_000;
const CHANCE_NOTES = ["starFrontiers.roll", "starFrontiers.modifiedRoll", "equestria.roll"];

const some = (...options) => fc.subarray(options, { maxLength: Math.min(options.length, 3) });
const oneOf = (...options) => fc.constantFrom(...options);
/** A game system's own verdict stands on 01-05 and 96-100, where the systems differ. */
const d100 = fc.oneof(fc.integer({ min: 6, max: 95 }), oneOf(6, 10, 20));

const cardsOn = (table) => table.flagged("card").map(({ data }) => data);

/** What the newest card came to. Only a d100 is rolled before the damage, whose dice all show 1. */
function resultOf(table) {
  const { shots } = cardsOn(table).at(-1);
  return shots.map(({ hits, bystanders, values, refusal }) => ({
    refusal,
    special: values.special,
    chance: hits[0]?.location.notes.find(({ key }) => CHANCE_NOTES.includes(key))?.data.chance,
    hits: hits.map(({ location }) => ({
      victim: bystanders[location.bystander]?.name ?? "the target",
      outcome: location.outcome,
      parts: location.choices,
      isKnockout: values.knockout === true || location.values?.knockout === true,
    })),
  }));
}

/** A chance beyond 0 or 100 hits as often as one at the end. */
const capped = (shots) => shots.map((shot) => ({ ...shot, chance: Math.min(Math.max(shot.chance, 5), 95) }));

async function place(gm, name, x, y) {
  const { size } = gm.game.scenes.active.grid;
  await gm.act(() => gm.token(name).update({ x: x * size, y: y * size }));
}

const changeItem = (gm, owner, name, changes) => gm.act(() => gm.actor(owner).items.getName(name).update(changes));
const give = (gm, owner, item) => gm.act(() => gm.actor(owner).createEmbeddedDocuments("Item", [item]));
const setStatus = (gm, name, status) => gm.act(() => gm.actor(name).toggleStatusEffect(status, { active: true }));

/** The window opens with the last weapon, which may be a grenade and take no aim. The typed one always does. */
async function keepAim(gm, attacker, part) {
  const window = await gm.open("aim", attacker);
  if (window.controls.includes("Weapon"))
    await window.set("Weapon", window.control("Weapon").lastElementChild.textContent.trim());
  await window.pick(part);
  await window.press("Keep the aim for the sheet");
}

/** Each way gives the result of one attack. A plain miss from the sheet gets no card, and gives nothing. */
function waysOf({ table, gm }, { attacker, target, weapon, roll, aim, sheet, fill = {} }) {
  const dice = { d100: [roll, 50, 50, 50], d10: Array(20).fill(1), d2: Array(8).fill(2) };
  const play = (action) => async () => {
    await gm.select(attacker);
    await gm.target(target);
    if (aim) await keepAim(gm, attacker, aim);
    const before = cardsOn(table).length;
    await action();
    table.hub.dice.clear();
    if (cardsOn(table).length === before) return undefined;
    const result = capped(resultOf(table));
    // `starfrontiers` has taken its own damage, which this gives back.
    if (gm.card().offers("Skip")) await gm.card().press("Skip");
    return result;
  };
  return {
    window: play(async () => {
      const window = await gm.open("attack", attacker);
      await window.fill({ ...(weapon && { Weapon: weapon }), ...fill });
      await window.press("Attack", dice);
    }),
    chat: play(() => gm.chat(`/r 1d100 # ${weapon ?? ""} attack`, dice)),
    sheet: play(() => gm.attack(weapon, { modifier: 0, ...sheet, dice })),
  };
}

/** Plays an attack in every way, and gives the one result. */
async function oneResult(seats, attack) {
  const ways = waysOf(seats, attack);
  const window = await ways.window();
  expect(window, "the window's card").toBeDefined();
  expect(await ways.chat(), "chat against the window").toEqual(window);
  if (attack.weapon === undefined) return window[0];
  const sheet = await ways.sheet();
  if (sheet) expect(sheet, "the sheet against the window").toEqual(window);
  else
    expect(
      window[0].hits.map(({ outcome }) => outcome),
      "the window, where the sheet missed",
    ).toEqual(["miss"]);
  return window[0];
}

function holds(name, arbitraries, play) {
  const check = () => fc.assert(fc.asyncProperty(fc.record(arbitraries), play), { numRuns: RUNS, endOnFailure: true });
  test(name, check, PATIENCE_MS);
}

async function injure(gm, name, part, condition) {
  const card = gm.table.cardView(await gm.hurt([name], { damage: "0", part, condition: { id: condition } }));
  await card.applyAll();
}

describe("with random injuries and ranges, one attack has one result", () => {
  const frontier = {
    roll: d100,
    aim: oneOf(undefined, undefined, "head", "left-leg"),
    numbed: some("right-arm", "left-hand", "right-leg"),
    isAtHalf: fc.boolean(),
    targetIs: some("prone", "dazed", "unconscious"),
  };

  async function setScene({ table, gm }, { squares, numbed, targetIs }, target = "Thug 1") {
    await table.pullDownWalls();
    await place(gm, "Rook", 0, 9);
    await place(gm, target, squares, 9);
    for (const part of numbed) await injure(gm, "Rook", part, "numbed");
    for (const condition of targetIs) await injure(gm, target, "body", condition);
  }

  for (const cards of ["R", "M", "N"])
    holds(
      `in star-frontiers, with cards ${cards}`,
      {
        ...frontier,
        weapon: oneOf("Laser Pistol", "Auto Pistol", "Club", "Electrostunner", "Frag Grenade"),
        squares: oneOf(1, 2, 4, 7, 12, 30),
        edition: oneOf("basic", "expanded"),
        target: oneOf("Thug 1", "Thug 1", "Creature"),
        statuses: cards === "N" ? some("sf-soft-cover", "sf-defending") : fc.constant([]),
      },
      async (game) => {
        const { weapon, edition, target } = game;
        const seats = await openTable({ cards });
        const { gm } = seats;
        await setScene(seats, game, target);
        if (game.isAtHalf) await gm.setStamina("Rook", 27);
        for (const status of game.statuses) await setStatus(gm, target, status);
        if (cards === "R") await changeItem(gm, "Rook", weapon, { "system.rulesEdition": edition });
        else await gm.act(() => gm.game.settings.set("star-frontiers", "rulesEdition", edition));
        await oneResult(seats, { ...game, attacker: "Rook", aim: target === "Creature" ? undefined : game.aim });
      },
    );

  holds(
    "in starfrontiers",
    {
      ...frontier,
      weapon: oneOf("Laser Pistol", "Electrostunner", "Frag Grenade"),
      damage: oneOf("1d10", "0", ""),
      level: oneOf(0, 2, 6),
      squares: oneOf(1, 4, 10, 16, 24),
    },
    async (game) => {
      const seats = await openTable({ system: "starfrontiers", core: 13 });
      const { gm } = seats;
      await setScene(seats, game);
      if (game.isAtHalf) await gm.updateActor("Rook", { "system.stamina.current": 27 });
      await changeItem(gm, "Rook", "Beam Weapons", { "system.level": game.level });
      await changeItem(gm, "Rook", "Laser Pistol", { name: game.weapon, "system.damage": game.damage });
      await oneResult(seats, { ...game, attacker: "Rook", target: "Thug 1" });
    },
  );

  holds("in worldbuilding", { ...frontier, squares: oneOf(1, 12), chance: oneOf(30, 70) }, async (game) => {
    const { table, gm, player } = await openTable({
      system: "worldbuilding",
      settings: { paths: { version: 1, paths: { stamina: "system.health.value", maxStamina: "system.health.max" } } },
    });
    await setScene({ table, gm }, game);
    if (game.isAtHalf) await gm.updateActor("Rook", { "system.health.value": 27 });
    const fill = { "Damage dice": "2d10", "Chance to hit": game.chance };
    await oneResult({ table, gm, player }, { ...game, attacker: "Rook", target: "Thug 1", fill });
  });

  const perk = (type, target, value) => ({ type, target, value, when: "" });
  holds(
    "in foe-rpg",
    {
      roll: d100,
      aim: oneOf(undefined, undefined, "head", "saddlebags"),
      attacker: oneOf("Unicorn", "Minotaur"),
      skill: oneOf("smallGuns", "bigGuns", "energy", "explosives", "melee", "unarmed"),
      mounted: fc.boolean(),
      weight: oneOf(3, 3, 11),
      crippled: some("head", "torso", "flLeg", "frLeg", "rlLeg"),
      isDisoriented: fc.boolean(),
      effects: some(perk("accuracy", "ranged", 10), perk("mfdStep", "melee", 1), perk("basedStep", "per", -1)),
      squares: oneOf(1, 3, 6, 11),
      // The player may enter the range in the sheet's dialog, or leave that as it opens.
      entersRange: fc.boolean(),
    },
    async (game) => {
      const { attacker, skill, mounted, weight, squares } = game;
      const seats = await openTable({ system: "foe-rpg" });
      const { table, gm } = seats;
      await table.pullDownWalls();
      await place(gm, attacker, 0, 9);
      await place(gm, "Raider 1", squares, 9);
      const aoe = { enabled: skill === "explosives", radius: "10ft" };
      const system = { skill, kind: skill, mounted, weight, aoe, rangeInc: 20 };
      await changeItem(gm, attacker, "Combat Knife", { name: "Piece", system });
      await give(gm, attacker, { name: "Perk", type: "feature", system: { effects: game.effects } });
      for (const location of game.crippled)
        await gm.updateActor(attacker, { [`system.locations.${location}.crippled`]: true });
      if (game.isDisoriented) await injure(gm, attacker, "torso", "disoriented");
      const range = ["melee", "unarmed"].includes(skill) ? 0 : Math.ceil(squares / 4) - 1;
      const sheet = { steps: game.entersRange ? range : 0 };
      await oneResult(seats, { ...game, target: "Raider 1", weapon: "Piece", sheet });
    },
  );
});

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
