import { describe, expect, test } from "vitest";
import { openPatient, Patient } from "../../support/health-table.js";

// A victim is as if only the standing hits and healing had happened, in order, each with the verdict that it got.

const HOUSE = "house, with our hit points";
const SYSTEMS_HOUSE = "house, with the system’s hit points";
const UNHURT_ROOK = { health: 55, wounds: {}, conditions: [] };
const DISABLING = { condition: { id: "incapacitated" } };

const openRook = (options) => openPatient("star-frontiers", { victim: "Rook", ...options });

describe("after an Undo, the remaining steps come out as if they alone had been played", () => {
  const hurt = (damage, part) => (patient) => patient.hurt(damage, part);
  const heal = (amount) => (patient) => patient.heal(amount);
  const starFrontiers = [hurt(8, "left-leg"), hurt(20, "chest"), heal(15), hurt(40, "left-arm"), hurt(10, "chest")];
  const STEPS = {
    "star-frontiers": starFrontiers,
    starfrontiers: starFrontiers,
    worldbuilding: starFrontiers,
    cyberpunk2020: [hurt(8, "left-thigh"), hurt(20, "chest"), heal(15), hurt(40, "right-thigh"), hurt(10, "chest")],
    "foe-rpg": [hurt(15, "head"), hurt(30, "left-foreleg"), heal(3), hurt(25, "torso"), hurt(20, "left-foreleg")],
    [HOUSE]: [hurt(3, "left-leg"), hurt(9, "chest"), heal(7), hurt(18, "left-arm"), hurt(4, "chest")],
  };
  const ORDERS = [
    [0, 1, 2, 3, 4],
    [2, 3, 0, 4, 1],
    [3, 1, 4, 2, 0],
  ];

  const cases = Object.keys(STEPS).flatMap((game) => ORDERS.map((order) => ({ game, order: order.join(", ") })));
  test.for(cases)("in $game, undoing $order", async ({ game, order }) => {
    const { table, patient } = await openPatient(game);
    // Only the GM acts here, so a player's tab would only draw each card a second time.
    await table.leave(table.player);
    const twin = new Patient(table, patient.name.replace("1", "2"), patient.path);
    const unhurt = patient.state;
    const standing = new Map();
    for (const [index, step] of STEPS[game].entries()) standing.set(index, await step(patient));
    expect(patient.state).not.toEqual(unhurt);

    for (const index of order.split(", ").map(Number)) {
      await standing.get(index).undo();
      standing.delete(index);
      const played = [];
      for (const each of standing.keys()) played.unshift(await STEPS[game][each](twin));
      expect(patient.state, `after undoing ${index}`).toEqual(twin.state);
      for (const card of played) await card.undo();
      expect(twin.state).toEqual(unhurt);
    }
    expect(patient.state).toEqual(unhurt);
  });
});

describe("a lower limit on health", () => {
  test("that stopped a later hit no longer stops it once the earlier is undone", async () => {
    const { patient } = await openPatient(HOUSE, { victim: "Wolf" });
    const first = await patient.hurt(10);
    await patient.hurt(11);
    await first.undo();
    expect(patient.health).toBe(0);
  });

  test.for([
    { game: HOUSE, victim: "Fighter", start: 10, damage: 15 },
    { game: "cyberpunk2020", victim: "Solo", start: 30, damage: 32 },
    { game: "starfrontiers", victim: "Rook", start: 10, damage: 25 },
  ])("gives no free health when a healing and then a hit are undone in $game", async ({ game, victim, ...numbers }) => {
    const { patient } = await openPatient(game, { victim });
    await patient.type(numbers.start);
    const cards = [await patient.heal(10), await patient.hurt(numbers.damage)];
    for (const card of cards) await card.undo();
    expect(patient.health).toBe(numbers.start);
  });

  test("that only the sheet knows of is learnt from the first hit that meets it", async () => {
    const dataModel = { limits: { "system.stamina.value": { min: 0 } } };
    const { patient } = await openPatient("star-frontiers", { dataModel });
    const first = await patient.hurt(40);
    await patient.hurt(20);
    await first.undo();
    expect(patient.state).toEqual({ health: 25, wounds: { body: 20 }, conditions: [] });
  });

  test("leaves a limb its wound on somebody at 1 Stamina", async () => {
    const { patient } = await openRook();
    await patient.type(1);
    await patient.hurt(4, "left-arm");
    expect(patient.state).toEqual({ health: 1, wounds: { "left-arm": 4 }, conditions: [] });
  });

  test("that spared a limb hit's victim lets it count in full once the earlier hit is undone", async () => {
    const { patient } = await openRook();
    const first = await patient.hurt(50);
    await patient.hurt(12, "left-arm");
    await first.undo();
    expect(patient.state).toEqual({ health: 43, wounds: { "left-arm": 12 }, conditions: [] });
  });
});

describe("healing", () => {
  test("that is undone after a hit leaves the other hit's wound whole", async () => {
    const { patient } = await openRook();
    await patient.hurt(8, "left-leg");
    const cards = [await patient.hurt(25, "head"), await patient.heal(20)];
    for (const card of cards) await card.undo();
    expect(patient.state).toEqual({ health: 47, wounds: { "left-leg": 8 }, conditions: [] });
  });

  test("no longer cures once an earlier healing is undone", async () => {
    const { patient } = await openRook();
    await patient.hurt(25, "body", DISABLING);
    const first = await patient.heal(10);
    await patient.heal(20);
    expect(patient.conditions).toEqual([]);
    await first.undo();
    expect(patient.state).toEqual({ health: 50, wounds: { body: 5 }, conditions: ["incapacitated"] });
  });

  test("cures once a hit that it could not make good is undone", async () => {
    const { patient } = await openRook();
    await patient.hurt(10, "body", DISABLING);
    const other = await patient.hurt(20);
    await patient.heal(10);
    expect(patient.conditions).toEqual(["incapacitated"]);
    await other.undo();
    expect(patient.state).toEqual(UNHURT_ROOK);
  });

  test("is undone rightly after the card of its undone hit was deleted", async () => {
    const { patient } = await openRook();
    const hit = await patient.hurt(10);
    const healing = await patient.heal(10);
    await hit.undo();
    await hit.delete();
    await healing.undo();
    expect(patient.state).toEqual(UNHURT_ROOK);
  });

  test("goes to its part, then to damage that has none, then to all wounds alike", async () => {
    const { patient } = await openRook();
    await patient.hurt(4, "left-arm");
    await patient.hurt(8, "chest");
    await patient.hurt(4, "left-leg");
    await patient.type(34);
    await patient.heal(15, "left-arm");
    expect(patient.state).toEqual({ health: 49, wounds: { chest: 4, "left-leg": 2 }, conditions: [] });
  });

  test("does not reach a hit that came after it", async () => {
    const { patient } = await openRook();
    const first = await patient.hurt(10);
    await patient.heal(10);
    await patient.hurt(4, "left-arm");
    await first.undo();
    expect(patient.state).toEqual({ health: 51, wounds: { "left-arm": 4 }, conditions: [] });
  });

  test("reaches a hit that is undone and applied again, as that returns to its place", async () => {
    const { patient } = await openRook();
    const hit = await patient.hurt(10);
    await patient.heal(10);
    await hit.undo();
    await hit.applyAll();
    expect(patient.state).toEqual(UNHURT_ROOK);
  });

  test("that is undone brings a condition back with the time used that was passed by button", async () => {
    const { gm, patient } = await openRook();
    await patient.hurt(10, "body", { condition: { id: "incapacitated", turns: 10 } });
    const healing = await patient.heal(10);
    expect(patient.conditions).toEqual([]);
    await gm.act(() => gm.api.passTime(24));
    await healing.undo();
    expect(gm.clocks("Rook")).toEqual(["Incapacitated 36"]);
  });

  test("that is undone brings back no condition whose time has run out since", async () => {
    const { gm, patient } = await openRook();
    await patient.hurt(10, "body", { condition: { id: "incapacitated", turns: 2 } });
    const healing = await patient.heal(10);
    await gm.combat("nextRound", 4);
    await healing.undo();
    expect(patient.state).toEqual({ health: 45, wounds: { body: 10 }, conditions: [] });
  });

  test("of several patients is undone for each by their own story", async () => {
    const { table, gm, patient } = await openRook();
    const hit = await patient.hurt(10);
    await new Patient(table, "Thug 1").hurt(20);
    const healing = table.cardView(await gm.heal(["Rook", "Thug 1"], { amount: 15 }));
    await hit.undo();
    await healing.undo();
    expect({ rook: patient.health, thug: table.stamina("Thug 1") }).toEqual({ rook: 55, thug: 25 });
  });
});

describe("an edit of the sheet", () => {
  test("above the maximum comes back with Undo", async () => {
    const { patient } = await openPatient("worldbuilding");
    await patient.type(60);
    await (await patient.hurt(5)).undo();
    expect(patient.state).toEqual({ health: 60, wounds: {}, conditions: [] });
  });

  test("counts as its difference when no GM was there to see it", async () => {
    const { table, gm, player, patient } = await openRook();
    const { id } = await patient.hurt(10);
    await table.leave(gm);
    await player.setStamina("Rook", 40);
    table.gm = await table.join("gm");
    await table.cardView(id).undo();
    expect(patient.state).toEqual({ health: 50, wounds: {}, conditions: [] });
  });

  test("that healed a hit does not become free health when the hit is undone", async () => {
    const { patient } = await openRook();
    const hit = await patient.hurt(10);
    await patient.type(55);
    await patient.hurt(4, "left-arm");
    await hit.undo();
    expect(patient.state).toEqual({ health: 51, wounds: { "left-arm": 4 }, conditions: [] });
  });

  test("of the maximum does not let earlier healing reach further", async () => {
    const { patient } = await openRook();
    await patient.hurt(5);
    await patient.heal(20);
    await patient.type(70, "system.abilities.sta.value");
    await (await patient.hurt(3)).undo();
    expect(patient.health).toBe(55);
  });

  test("that gives a hit's points back before its Undo leaves the other wounds", async () => {
    const { patient } = await openPatient(SYSTEMS_HOUSE);
    await patient.hurt(6, "head");
    await patient.type(14);
    const chest = await patient.hurt(8, "chest");
    await patient.type(6);
    await patient.type(14);
    await chest.undo();
    expect(patient.state).toMatchObject({ health: 14 });
    expect(patient.wounds).toEqual({ head: 6 });
  });
});

describe("a save that is overruled", () => {
  const FAILED = { save: { stat: "rs", success: "half" }, dice: { d100: 99 } };

  test("to a pass after healing takes no Stamina away", async () => {
    const { patient } = await openRook();
    const hurt = await patient.hurt(30, "body", FAILED);
    const healing = await patient.heal(20);
    await hurt.press("Overrule: passed");
    expect(patient.state).toEqual(UNHURT_ROOK);
    await healing.undo();
    expect(patient.state).toEqual({ health: 40, wounds: { body: 15 }, conditions: [] });
  });

  test("to a failure is judged at its place, and can make a later hit fatal", async () => {
    const { patient } = await openPatient();
    const hurt = await patient.hurt(30, "body", { ...FAILED, dice: { d100: 1 } });
    await patient.hurt(20, "chest");
    await hurt.press("Overrule: failed");
    expect(patient.state).toMatchObject({ health: -5, conditions: ["dead"] });
    await hurt.press("Overrule: passed");
    expect(patient.state).toMatchObject({ health: 10, conditions: [] });
  });

  test("against direct damage stays so through Undo and Apply all", async () => {
    const { patient } = await openRook();
    const hurt = await patient.hurt(30, "body", FAILED);
    await hurt.press("Overrule: passed");
    await hurt.undo();
    await hurt.applyAll({ d100: 99 });
    expect(patient.health).toBe(40);
  });

  test("against a part's effect stays so through Undo and Apply all", async () => {
    const { patient } = await openRook();
    const hit = await patient.hurt(6, "head", { dice: { d100: 99 } });
    expect(patient.conditions).toEqual(["dazed"]);
    await hit.press("Overrule: passed");
    await hit.undo();
    await hit.applyAll({ d100: 99 });
    expect(patient.state).toEqual({ health: 49, wounds: { head: 6 }, conditions: [] });
  });
});

describe("a death by numbers", () => {
  test.for(["star-frontiers", "starfrontiers", "worldbuilding"])("is lifted by an earlier Undo in %s", async (game) => {
    const { gm, patient } = await openPatient(game);
    const first = await patient.hurt(30);
    await patient.hurt(20);
    expect(gm.defeated).toEqual(["Thug 1"]);
    await first.undo();
    expect(patient.state).toEqual({ health: 25, wounds: { body: 20 }, conditions: [] });
    expect(gm.defeated).toEqual([]);
  });

  test.for([
    { game: "star-frontiers", health: -5 },
    { game: "starfrontiers", health: 0 },
  ])("is dealt by the Undo of a healing in $game", async ({ game, health }) => {
    const { gm, patient } = await openPatient(game);
    await patient.hurt(30);
    const healing = await patient.heal(20);
    await patient.hurt(20);
    await healing.undo();
    expect(patient.state).toMatchObject({ health, conditions: ["dead"] });
    expect(gm.defeated).toEqual(["Thug 1"]);
  });

  test("is not dealt by a limb hit, whatever is undone", async () => {
    const { patient } = await openPatient();
    await patient.hurt(30);
    const healing = await patient.heal(20);
    await patient.hurt(20, "left-arm");
    await healing.undo();
    expect(patient.state).toMatchObject({ health: 1, conditions: [] });
  });

  test("that is lifted shows what follows from the sheet, which the dead do not have", async () => {
    const { patient } = await openPatient();
    const first = await patient.hurt(10);
    await patient.hurt(45);
    expect(patient.conditions).toEqual(["dead"]);
    await first.undo();
    expect(patient.state).toMatchObject({ health: 0, conditions: ["unconscious"] });
  });

  test.for([
    { how: "the Revive button", revive: (gm) => gm.notice("Revive Thug 1?").press("Revive") },
    { how: "deleting the effect", revive: (_gm, patient) => patient.end("Dead") },
  ])("stays over after a revival by $how, whatever else is undone", async ({ revive }) => {
    const { gm, patient } = await openPatient();
    const scratch = await patient.hurt(2);
    await patient.hurt(50);
    await patient.heal(20);
    await revive(gm, patient);
    await scratch.undo();
    expect(patient.state).toMatchObject({ health: 15, conditions: [] });
    await (await patient.hurt(1)).undo();
    expect(patient.state).toMatchObject({ health: 15, conditions: [] });
  });
});

describe("two hits that each kill by a part's rule", () => {
  const part = (id, region, rolls) => ({ id, name: id, like: region, region, rolls, aim: -2, multiplier: 1 });
  const head = { ...part("head", "head", [1, 1]), effects: [{ threshold: { points: 10 }, condition: "dead" }] };
  const plan = {
    id: "own-mine",
    name: "Mine",
    ruleset: "house",
    races: [],
    parts: [head, part("torso", "chest", [2, 6])],
  };
  const deadlyHead = { plans: { version: 1, plans: [plan] }, "house-plan": plan.id };

  test.for([
    { game: HOUSE, victim: "Fighter", settings: deadlyHead, health: 18 },
    { game: SYSTEMS_HOUSE, victim: "Fighter", settings: deadlyHead, health: 30 },
    { game: "cyberpunk2020", victim: "Booster 1", settings: { "fuzion-wounds": true }, health: 22 },
    { game: "star-frontiers", victim: "Thug 1", settings: { "star-frontiers-criticals": true }, health: 33 },
  ])("leave the victim dead until both are undone in $game", async ({ game, health, ...options }) => {
    const { gm, patient } = await openPatient(game, options);
    const unhurt = patient.state;
    const first = await patient.hurt(12, "head");
    const second = await patient.hurt(12, "head");
    await first.undo();
    expect(patient.state).toMatchObject({ health, conditions: ["dead"] });
    expect(gm.defeated).toEqual([patient.name]);
    await second.undo();
    expect(patient.state).toEqual(unhurt);
    expect(gm.defeated).toEqual([]);
  });
});

test("a condition that was ended by hand stays ended, whatever is undone", async () => {
  const { patient } = await openRook();
  const scratch = await patient.hurt(2);
  await patient.hurt(10, "body", DISABLING);
  const healing = await patient.heal(3);
  await patient.end("Incapacitated");
  for (const card of [healing, scratch]) await card.undo();
  expect(patient.state).toEqual({ health: 45, wounds: { body: 10 }, conditions: [] });
});

describe("in Fallout: Equestria", () => {
  const TORSO = "system.locations.torso.wounds";

  async function openUnicorn() {
    const seats = await openPatient("foe-rpg", { victim: "Unicorn" });
    const { gm, patient } = seats;
    const armour = gm.actor("Unicorn").items.filter(({ type }) => type === "armor");
    await gm.act(() => Promise.all(armour.map((item) => item.delete())));
    const { dmgPerWound } = gm.actor("Unicorn").system;
    const multipliers = { head: 1.5, eye: 1.5 };
    const wound = (count, part) => patient.hurt(Math.ceil((count * dmgPerWound) / (multipliers[part] ?? 1)), part);
    return { ...seats, wound };
  }

  test("healing goes to the next worst wound once the worst is undone", async () => {
    const { patient, wound } = await openUnicorn();
    const head = await wound(4, "head");
    await wound(2, "left-foreleg");
    await patient.heal(2);
    expect(patient.wounds).toEqual({ head: 2, "left-foreleg": 2 });
    await head.undo();
    expect(patient.state).toEqual({ health: 0, wounds: {}, conditions: [] });
  });

  test("a death by wounds is lifted by an earlier Undo, and dealt by the Undo of a healing", async () => {
    const { gm, patient, wound } = await openUnicorn();
    const endurance = gm.actor("Unicorn").system.attributes.end.total;
    const first = await wound(2, "torso");
    const healing = await patient.heal(2);
    await wound(endurance - 1, "torso");
    expect(patient.conditions).toEqual(["crippled torso"]);
    await healing.undo();
    expect(patient.state).toMatchObject({ wounds: { torso: endurance + 1 }, conditions: ["dead"] });
    await first.undo();
    expect(patient.state).toMatchObject({ wounds: { torso: endurance - 1 }, conditions: ["crippled torso"] });
  });

  test("wounds typed on the sheet outlast the Undo of a hit on that part", async () => {
    const { patient, wound } = await openUnicorn();
    const hit = await wound(1, "torso");
    await patient.type(2, TORSO);
    await hit.undo();
    expect(patient.wounds).toEqual({ torso: 1 });
  });

  describe("a blinded eye", () => {
    const UNTREATED = ["agony", "blinded", "crippled head", "incapacitated"];

    test("is untreated again when its healing is undone", async () => {
      const { patient, wound } = await openUnicorn();
      await wound(3, "eye");
      const healing = await patient.heal(1);
      expect(patient.conditions).toEqual(["blinded", "crippled head", "incapacitated"]);
      await healing.undo();
      expect(patient.conditions).toEqual(UNTREATED);
    });

    test("stays treated while a second healing stands", async () => {
      const { patient, wound } = await openUnicorn();
      await wound(3, "eye");
      const healings = [await patient.heal(1), await patient.heal(1)];
      expect(patient.conditions).toEqual(["incapacitated"]);
      await healings[0].undo();
      expect(patient.conditions).toEqual(["blinded", "crippled head", "incapacitated"]);
      await healings[1].undo();
      expect(patient.conditions).toEqual(UNTREATED);
    });

    test("is treated by healing that had gone to a worse wound, once that is undone", async () => {
      const { patient, wound } = await openUnicorn();
      await wound(2, "eye");
      const leg = await wound(4, "left-foreleg");
      await patient.heal(1);
      expect(patient.conditions).toContain("agony");
      await leg.undo();
      expect(patient.state).toEqual({ health: 1, wounds: { head: 1 }, conditions: ["incapacitated"] });
    });

    test("leaves nothing when its hit is undone before its healing", async () => {
      const { patient, wound } = await openUnicorn();
      const cards = [await wound(3, "eye"), await patient.heal(1)];
      for (const card of cards) {
        await card.undo();
        expect(patient.state).toEqual({ health: 0, wounds: {}, conditions: [] });
      }
    });
  });
});
