import { describe, expect, test } from "vitest";
import { adapter } from "../../../src/adapters/systems/star-frontiers/index.ts";
import { actor, item, world } from "./world.js";

const abilities = { str: { value: 61 }, dex: { value: 45 }, rs: { value: 50 } };
const pool = { value: 20, max: 40 };

describe("stats", () => {
  const paths = (victim) =>
    ["stamina", "maxStamina", "str", "dex", "rs"].map((stat) =>
      adapter.cell(victim, stat)?.path.replace("system.", ""),
    );
  const { dex } = abilities;
  const scores = ["abilities.str.value", "abilities.dex.value", "abilities.rs.value"];

  test.each([
    ["character", { stamina: pool, abilities }, "stamina", scores],
    ["npc", { stamina: pool, abilities }, "stamina", scores],
    ["creature", { abilities: { dex, sta: pool } }, "abilities.sta", [undefined, scores[1], undefined]],
    [
      "creature",
      { abilities: { dex, sta: pool }, reactionSpeed: 55 },
      "abilities.sta",
      [undefined, scores[1], "reactionSpeed"],
    ],
    ["robot", { structuralPoints: pool, abilities: { dex } }, "structuralPoints", [undefined, scores[1], undefined]],
    ["vehicle", { structuralPoints: pool }, "structuralPoints", [undefined, undefined, undefined]],
  ])("of a %s are read from its own paths", (type, system, health, rest) => {
    expect(paths(actor(system, [], type))).toEqual([`${health}.value`, `${health}.max`, ...rest]);
  });

  test("stop at 0 only where the system does", () => {
    const floor = (system, type) => adapter.cell(actor(system, [], type), "stamina").min;
    expect(floor({ abilities: { sta: pool }, reactionSpeed: 55 }, "creature")).toBe(0);
    expect(floor({ stamina: pool, abilities }, "npc")).toBeUndefined();
  });

  test("are not written to a vehicle that its template keeps refilling", () => {
    const vehicle = actor({ structuralPoints: pool }, [], "vehicle");
    vehicle._source = { system: { structuralPoints: { value: 0, max: 0 } } };
    expect(paths(vehicle).slice(0, 2)).toEqual([undefined, "structuralPoints.max"]);
  });
});

test("the race is its item's name and key, the typed word, or the actor's type", () => {
  const races = [item("a", "race", { key: "human" }, "Mensch"), item("b", "race", { key: "vrusk" }, "Käfer")];
  expect(adapter.race(actor({ race: "b" }, races))).toBe("Käfer vrusk");
  expect(adapter.race(actor({ race: "Käfer" }, races))).toBe("Käfer vrusk");
  expect(adapter.race(actor({ race: "" }, races))).toBe("Mensch human");
  expect(adapter.race(actor({ race: "Yazirian" }))).toBe("Yazirian");
  expect(adapter.race(actor({ race: "" }))).toBeUndefined();
  expect(adapter.race(actor({}, [], "robot"))).toBe("robot");
});

describe("weapons", () => {
  const skills = [
    item("medic", "skill", { weaponSkillKey: "", level: 6 }),
    item("low", "skill", { weaponSkillKey: "beam", level: 1 }, "Beam Weapons"),
    item("high", "skill", { weaponSkillKey: "beam", level: 3 }),
  ];
  const sheet = { abilities, combatProfile: { rangedBonus: 5, meleeBonus: -5 } };
  const listed = (system) => adapter.weapons(actor(sheet, [...skills, item("gun", "weapon", system)]));
  const only = (system) => listed(system)[0];

  test.each([
    ["basic", "beam", { chance: 50, skill: 3, melee: false }],
    ["expanded", "beam", { chance: 58, skill: 3, melee: false }],
    ["basic", "melee", { chance: 56, skill: 0, melee: true }],
    ["expanded", "melee", { chance: 26, skill: 0, melee: true }],
    ["basic", "str", { chance: 66, skill: 0, melee: false }],
    ["expanded", "", { chance: 28, skill: 0, melee: false }],
  ])("in the %s rules with the skill key '%s'", (edition, weaponSkillKey, values) => {
    world.settings["star-frontiers.rulesEdition"] = edition;
    expect(only({ weaponSkillKey }).values).toEqual({ ...values, furtherShot: -20 });
  });

  test("use a linked skill before the best one", () => {
    world.documents.set("Compendium.sf.skills.Item.x", { name: "Beam Weapons" });
    const level = (requiredSkillRef) => only({ weaponSkillKey: "beam", requiredSkillRef }).values.skill;
    expect(["low", "Compendium.sf.skills.Item.x", "Item.gone"].map(level)).toEqual([1, 1, 3]);
  });

  test("deal the damage of their mode", () => {
    const modes = [
      { key: "stun", damageFormula: "", defenseTypes: new Set(["gaussAS"]) },
      { key: "blast", damageFormula: "4d10", defenseTypes: new Set() },
    ];
    const inMode = (activeModeKey) =>
      only({ damageFormula: "1d10", damageType: "sonic", activeModeKey, mechanics: { modes } });
    expect(inMode("blast")).toMatchObject({ damage: "4d10", damageTypes: ["sonic"] });
    expect(inMode("")).toMatchObject({ damage: "", damageTypes: ["gaussAS"] });
  });

  test("multiply their dice by the dial", () => {
    const dialled = (uses, max) =>
      only({ damageFormula: "d10+2d6+1", ammo: { uses, variableSetting: { min: 1, max, current: 3 } } }).damage;
    expect(dialled("seu", 10)).toBe("3d10+6d6+1");
    expect(dialled("seu", 1)).toBe("d10+2d6+1");
    expect(dialled("rounds", 10)).toBe("d10+2d6+1");
  });

  test.each([
    ["laser", "1d10", "5d10", undefined],
    ["laser", "5d10", "5d10", "host.dial"],
    ["gauss", "4d10", "4d10", "host.dial"],
  ])("of release 0.1.2 with %s damage of %s, set to 5, deal %s", (damageType, damageFormula, damage, doubt) => {
    const ammo = { uses: "seu", variableSetting: { min: 0, max: 0, current: 5 } };
    const weapon = only({ rulesEdition: "basic", damageType, damageFormula, ammo });
    expect(weapon.damage).toEqual(damage);
    expect(weapon.doubts?.[0].key).toEqual(doubt);
  });

  test.each([
    ["basic", "expanded", "melee", 31],
    ["basic", "expanded", "beam", 45],
    ["expanded", "basic", "beam", 53],
  ])(
    "of release 0.1.2 go by their own %s edition in a world of %s: %s",
    (rulesEdition, ofWorld, weaponSkillKey, chance) => {
      world.settings["star-frontiers.rulesEdition"] = ofWorld;
      expect(only({ rulesEdition, weaponSkillKey }).values.chance).toBe(chance);
    },
  );

  test("ask for damage that depends on the range", () => {
    expect(only({ damageFormula: "", rangeBands: { short: { damageFormula: "4d10" } } }).damage).toBeUndefined();
  });

  test("that fire bursts are listed twice", () => {
    const both = listed({ damageFormula: "1d10", mechanics: { burst: { available: true, dice: "" } } });
    expect(both.map(({ name, damage, values }) => ({ name, damage, burst: values.burst }))).toEqual([
      { name: "gun", damage: "1d10", burst: undefined },
      { name: "gun (burst)", damage: "5d10", burst: true },
    ]);
  });

  test("get unique names, and leave out what is stored", () => {
    const items = [{}, {}, { weaponType: "grenade" }, { carryState: "stored" }, {}].map((system, index) =>
      item(`w${index}`, "weapon", system, index === 1 ? "Gun (2)" : "Gun"),
    );
    expect(adapter.weapons(actor(sheet, items)).map(({ name }) => name)).toEqual([
      "Gun",
      "Gun (2)",
      "Gun (3)",
      "Gun (4)",
    ]);
  });

  test("of a creature use its attack score, as items or as a list", () => {
    const bite = {
      name: "Bite",
      unheld: true,
      damage: "2d10",
      damageTypes: [],
      values: { chance: 60, skill: 0, melee: true },
    };
    const asItem = item("Bite", "creatureAttack", { damageFormula: "2d10", range: { enabled: false } });
    expect(adapter.weapons(actor({ attackScore: 60 }, [asItem], "creature"))).toMatchObject([
      { ...bite, item: "Bite", ranges: [] },
    ]);
    expect(
      adapter.weapons(actor({ attackScore: 60, attacks: [{ label: "Bite", damage: "2d10" }] }, [], "creature")),
    ).toEqual([bite]);
  });

  test("of a robot use its Dexterity, and a vehicle's have no chance", () => {
    const chance = (system, type) =>
      adapter.weapons(actor(system, [item("claw", "weapon", { weaponType: "melee" })], type))[0].values.chance;
    expect(chance({ abilities: { dex: { value: 30 } } }, "robot")).toBe(30);
    expect(chance({}, "vehicle")).toBeUndefined();
  });
});

describe("defences", () => {
  const reductions = [{ damageType: "inertia", mode: "half", amount: null }];
  const suit = (more) => item("suit", "armor", { reductions, maxAbsorbed: 50, carryState: "ready", ...more });
  const screen = (more) =>
    item("screen", "screen", {
      reductions,
      active: true,
      carryState: "ready",
      seuPerHit: 2,
      powerSourceRef: "pack",
      ...more,
    });
  const pack = item("pack", "powerSource", { remaining: 30 });
  const against = (victim, type = "inertia") => adapter.defences(victim, [type]);

  test("are screens, then armour, with resources on their items", () => {
    const victim = actor({}, [suit(), screen(), pack]);
    expect(against(victim)).toEqual([
      { id: "screen", name: "screen", stops: "half", power: { resource: "power-pack", perHit: 2 } },
      { id: "suit", name: "suit", stops: "half", wear: "wear-suit" },
    ]);
    expect(adapter.cell(victim, "power-pack")).toEqual({ item: "pack", path: "system.remaining", min: 0 });
    expect(adapter.cell(victim, "wear-suit")).toEqual({
      item: "suit",
      path: "system.accumulatedDamage",
      countsUpTo: 50,
    });
    expect(against(victim, "albedo")).toEqual([]);
  });

  test("must be ready and switched on, except that a creature wears what it carries", () => {
    const carried = [suit({ carryState: "carried" }), screen({ carryState: "carried" })];
    expect(against(actor({}, carried))).toEqual([]);
    expect(against(actor({}, [screen({ active: false })]))).toEqual([]);
    expect(against(actor({}, carried, "creature"))).toHaveLength(2);
  });

  test("without a limit do not wear", () => {
    const flat = suit({ maxAbsorbed: null, reductions: [{ damageType: "inertia", mode: "flat", amount: 4 }] });
    expect(against(actor({}, [flat]))).toEqual([{ id: "suit", name: "suit", stops: 4 }]);
  });

  test("have no power without a source", () => {
    const victim = actor({}, [screen()]);
    expect(adapter.cell(victim, against(victim)[0].power.resource)).toEqual({ path: "", constant: 0 });
  });

  test("before damage was automated are those in the sheet's slots", () => {
    const items = [
      item("suit", "armor", { reductions: [], armorType: "Skeinsuit", carryState: "carried" }),
      item("screen", "screen", {
        active: true,
        carryState: "carried",
        defends: new Set(["inertia"]),
        reduction: "full",
      }),
    ];
    const stops = (defenses) => against(actor({ defenses }, items)).map((defence) => defence.stops);
    expect(stops({ suit: "suit", screen: "screen" })).toEqual(["all", "half"]);
    expect(stops({ suit: "", screen: "" })).toEqual([]);
  });

  const plain = (name, more) => item("suit", "armor", { reductions: [], armorType: "", ...more }, name);
  test.each([
    ["a typed name", "Skeinsuit", [], "needler", "half", 50],
    ["its name alone", "skein", [plain("Army Skeinsuit")], "inertia", "half", 50],
    ["its type", "Mirror", [plain("Mirror", { armorType: "albedo" })], "laser", "all", 100],
    [
      "its own amount",
      "suit",
      [plain("Vest", { reductions: [{ ...reductions[0], amount: 30 }] })],
      "inertia",
      "half",
      30,
    ],
  ])("without a field for wear are known by %s, and wear out", (_, slot, items, type, stops, capacity) => {
    const victim = actor({ defenses: { suit: slot } }, items);
    expect(against(victim, type)).toMatchObject([{ stops, capacity }]);
    expect(adapter.unreadArmour(victim)).toEqual([]);
  });

  test("are unread when worn and unexplained, apart from a disguise or a deleted item's id", () => {
    const unread = (defenses, ...items) => adapter.unreadArmour(actor({ defenses }, items)).map(({ name }) => name);
    const field = (screenType) => item("Field", "screen", { active: true, screenType, reduction: "" });
    expect(unread({ suit: "Plate", screen: "Albedo" })).toEqual(["Albedo", "Plate"]);
    expect(unread({ suit: "suit" }, plain("Plate"), field("gauss"))).toEqual(["Field", "Plate"]);
    expect(unread({}, suit({ reductions: [] }))).toEqual(["suit"]);
    expect(unread({ suit: "a1B2c3D4e5F6g7H8", screen: "none" }, plain("Plate"))).toEqual([]);
    expect(unread({}, field("holo"))).toEqual([]);
  });

  test("in release 0.1.2 go by typed names and its own damage types, and hold their own power", () => {
    const victim = actor({ defenses: { suit: "albedo suit" } }, [
      item("suit", "armor", { reductions: [], armorType: "albedo" }, "Albedo Suit"),
      item("screen", "screen", {
        active: true,
        screenType: "albedo",
        reduction: "absorbsN",
        seuPerHit: 1,
        power: { seuRemaining: 9 },
      }),
    ]);
    expect(against(victim, "laser").map(({ id, stops }) => `${id} ${stops}`)).toEqual(["screen all", "suit all"]);
    expect(adapter.cell(victim, "power-screen")).toEqual({ item: "screen", path: "system.power.seuRemaining", min: 0 });
  });
});
