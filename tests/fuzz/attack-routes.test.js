import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { changeItem, give, injure, oneResult, waysOf } from "../support/attack-routes.js";
import { openTable } from "../support/open-table.js";

const RUNS = Number(process.env.ONE_RESULT_RUNS ?? 8);
const PATIENCE_MS = RUNS * 10_000;

const some = (...options) => fc.subarray(options, { maxLength: Math.min(options.length, 3) });
const oneOf = (...options) => fc.constantFrom(...options);
/** A game system's own verdict stands on 01-05 and 96-100, where the systems differ. */
const d100 = fc.oneof(fc.integer({ min: 6, max: 95 }), oneOf(6, 10, 20));

async function place(gm, name, x, y) {
  const { size } = gm.game.scenes.active.grid;
  await gm.act(() => gm.token(name).update({ x: x * size, y: y * size }));
}

const setStatus = (gm, name, status) => gm.act(() => gm.actor(name).toggleStatusEffect(status, { active: true }));

/** The GM makes every attack here, so a player's tab would only draw each card a second time. */
async function openGMTable(options) {
  const { table, gm, player } = await openTable(options);
  await table.leave(player);
  return { table, gm };
}

const SEED = Number(process.env.SEED ?? 1);

function holds(name, arbitraries, play) {
  const check = () =>
    fc.assert(fc.asyncProperty(fc.record(arbitraries), play), { numRuns: RUNS, seed: SEED, endOnFailure: true });
  test(name, check, PATIENCE_MS);
}

describe("with random injuries and ranges, the window, chat and the sheet give one attack the same result", () => {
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
        const seats = await openGMTable({ cards });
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
      const seats = await openGMTable({ system: "starfrontiers", core: 13 });
      const { gm } = seats;
      await setScene(seats, game);
      if (game.isAtHalf) await gm.updateActor("Rook", { "system.stamina.current": 27 });
      await changeItem(gm, "Rook", "Beam Weapons", { "system.level": game.level });
      await changeItem(gm, "Rook", "Laser Pistol", { name: game.weapon, "system.damage": game.damage });
      await oneResult(seats, { ...game, attacker: "Rook", target: "Thug 1" });
    },
  );

  holds("in worldbuilding", { ...frontier, squares: oneOf(1, 12), chance: oneOf(30, 70) }, async (game) => {
    const { table, gm } = await openGMTable({
      system: "worldbuilding",
      settings: { paths: { version: 1, paths: { stamina: "system.health.value", maxStamina: "system.health.max" } } },
    });
    await setScene({ table, gm }, game);
    if (game.isAtHalf) await gm.updateActor("Rook", { "system.health.value": 27 });
    const fill = { "Damage dice": "2d10", "Chance to hit": game.chance };
    await oneResult({ table, gm }, { ...game, attacker: "Rook", target: "Thug 1", fill });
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
      const seats = await openGMTable({ system: "foe-rpg" });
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

test("a throw at a helpless target keeps its 95 after the thrower's injuries, from the sheet as from the window", async () => {
  const seats = await openGMTable({ cards: "N" });
  const { table, gm } = seats;
  await table.pullDownWalls();
  await place(gm, "Rook", 0, 9);
  await place(gm, "Thug 1", 1, 9);
  await gm.act(() => gm.game.settings.set("star-frontiers", "rulesEdition", "basic"));
  await gm.setStamina("Rook", 27);
  await injure(gm, "Rook", "right-arm", "numbed");
  for (const condition of ["dazed", "unconscious"]) await injure(gm, "Thug 1", "body", condition);
  const ways = waysOf(seats, { attacker: "Rook", target: "Thug 1", weapon: "Frag Grenade", roll: 10 });
  const chanceBy = async (way) => (await ways[way]())[0].chance;
  expect({ window: await chanceBy("window"), sheet: await chanceBy("sheet") }).toEqual({ window: 95, sheet: 95 });
});
