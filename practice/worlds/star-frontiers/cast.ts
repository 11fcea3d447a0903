import { type Data, getProperty } from "../../shared/data.ts";
import { idOf } from "../../shared/protocol.ts";
import { fight, type Fighter, item } from "../fight.ts";
import type { Host } from "../host.ts";
import { FAR_SIDE, low } from "../walls.ts";

/** The system's three generations: released, main, and the later one with flags. */
export type Generation = "R" | "M" | "N";

export const BANDS = { pointBlank: 0, short: -10, medium: -20, long: -40, extreme: -80 };

function rangeBands(limits: number[]): Data {
  const bands = Object.keys(BANDS).map((key, index): [string, Data] => {
    const min = limits.length ? (limits[index - 1] ?? -1) + 1 : null;
    return [key, { min, max: limits[index] ?? null, damageFormula: "" }];
  });
  return Object.fromEntries(bands);
}

function weapon(
  name: string,
  weaponType: string,
  damageFormula: string,
  damageType: string,
  more: Data & { ranges?: number[] } = {},
): Data {
  const { ranges = [], ...system } = more;
  return item(name, "weapon", {
    carryState: "ready",
    weaponType,
    weaponSkillKey: weaponType === "grenade" ? "thrown" : weaponType,
    requiredSkillRef: "",
    damageFormula,
    damageType,
    activeModeKey: "",
    rangeBands: rangeBands(ranges),
    ammo: { uses: "none", capacity: 0, consumed: 0, seuPerShot: 0, variableSetting: { min: 0, max: 0, current: 0 } },
    mechanics: {
      rateOfFire: 1,
      modes: [],
      defenseTypes: [],
      burst: { available: false, dice: "", perAdditional: "", maxTargets: 0, areaWidth: 0 },
    },
    ...system,
  });
}

const skill = (name: string, weaponSkillKey: string, level: number): Data =>
  item(name, "skill", { category: "main", weaponSkillKey, level });

const race = (name: string): Data => item(name, "race", { key: name.toLowerCase() });

function person(raceName: string, sta: number, str: number, dex: number, rs: number, more: Data = {}): Data {
  const scores = Object.entries({ str, sta, dex, rs, int: 45, log: 45, per: 45, ldr: 45 });
  return {
    race: raceName,
    abilities: Object.fromEntries(scores.map(([key, value]) => [key, { base: value, value }])),
    stamina: { value: sta, max: sta, temp: 0 },
    handedness: { kind: "right" },
    combatProfile: { meleeBonus: 0, rangedBonus: 0 },
    defenses: { suit: "", screen: "" },
    ...more,
  };
}

const laserPistol = weapon("Laser Pistol", "beam", "1d10", "albedo", {
  ranges: [5, 20, 50, 100, 200],
  ammo: { uses: "seu", capacity: 20, consumed: 0, seuPerShot: 1, variableSetting: { min: 1, max: 10, current: 2 } },
  "mechanics.rateOfFire": 2,
});

const autoPistol = weapon("Auto Pistol", "projectile", "1d10", "inertia", {
  ranges: [5, 30, 60, 100, 150],
  ammo: { uses: "rounds", capacity: 20 },
  "mechanics.rateOfFire": 3,
  "mechanics.burst": { available: true, dice: "5d10", perAdditional: "1d10", maxTargets: 5, areaWidth: 10 },
});

const stunner = weapon("Electrostunner", "beam", "", "gaussAS", {
  ranges: [5, 10, 15],
  activeModeKey: "stun",
  "mechanics.modes": [
    {
      key: "stun",
      label: "Stun",
      damageFormula: "",
      defenseTypes: ["gaussAS"],
      avoidance: { enabled: true, ability: "sta" },
    },
    {
      key: "blast",
      label: "Blast",
      damageFormula: "4d10",
      defenseTypes: ["gaussAS"],
      avoidance: { enabled: false, ability: "" },
    },
  ],
});

const grenade = weapon("Frag Grenade", "grenade", "8d10", "inertia", { ranges: [5, 10, 15, 25, 50] });

const RELEASED_DAMAGE: Record<string, string> = { albedo: "laser", gaussAS: "gauss" };

/** The weapon as R's item sheet could make it: no modes, bursts or limits to a dial, and a modifier typed for each band. */
function released({ system, ...rest }: Data): Data {
  const { weaponType, weaponSkillKey, damageFormula, damageType, rangeBands, ammo } = system as Record<string, Data> & {
    weaponType: string;
    damageType: string;
  };
  const bands = Object.entries(BANDS).map(([key, mod]): [string, Data] => {
    const { min, max } = rangeBands?.[key] as Data;
    return [key, { min, max, mod: max === null ? 0 : mod }];
  });
  const current = getProperty(ammo ?? {}, "variableSetting.current") ?? 0;
  return {
    ...rest,
    system: {
      rulesEdition: "expanded",
      carryState: "ready",
      weaponType: ["melee", "grenade"].includes(weaponType) ? weaponType : "pistol",
      weaponSkillKey,
      damageFormula,
      damageType: RELEASED_DAMAGE[damageType] ?? damageType,
      rangeBands: Object.fromEntries(bands),
      ammo: { ...ammo, variableSetting: { min: 0, max: 0, current } },
      mechanics: { rateOfFire: 1 },
    },
  };
}

/** R has no carry states or power sources: its slots hold typed names, and a screen holds its own charge. */
function releasedDefences(): { worn: Data; items: Data[] } {
  const screen = { screenType: "albedo", active: true, reduction: "full", seuPerHit: 2, power: { seuRemaining: 50 } };
  return {
    worn: { defenses: { suit: "Skeinsuit", screen: "Albedo Screen" } },
    items: [
      item("Skeinsuit", "armor", { armorType: "skeinsuit", reductions: [] }),
      item("Albedo Screen", "screen", screen),
    ],
  };
}

function defences(generation: Generation): { worn: Data; items: Data[] } {
  if (generation === "R") return releasedDefences();
  const later = generation === "N";
  // M's sheet never makes these ready: its slots make them worn.
  const carryState = later ? "ready" : "carried";
  const suit = item("Skeinsuit", "armor", {
    carryState,
    armorType: "skeinsuit",
    // M's item sheet cannot edit reductions, nor what a screen defends against.
    reductions: later ? [{ damageType: "inertia", mode: "half", amount: null }] : [],
    ...(later ? { maxAbsorbed: 50, accumulatedDamage: 0 } : {}),
  });
  const screen = item("Albedo Screen", "screen", {
    carryState,
    screenType: "albedo",
    active: true,
    seuPerHit: 2,
    powerSourceRef: idOf("Power Beltpack"),
    ...(later
      ? { reductions: [{ damageType: "albedo", mode: "full", amount: null }] }
      : { defends: [], reduction: "full" }),
  });
  const beltpack = item("Power Beltpack", "powerSource", {
    carryState: "ready",
    sourceType: "beltpack",
    capacity: 50,
    remaining: 50,
  });
  return { worn: { defenses: { suit: suit._id, screen: screen._id } }, items: [suit, screen, beltpack] };
}

export function cast(generation: Generation): Host["world"] {
  const later = generation === "N";
  const club = weapon("Club", "melee", "1d10", "inertia", later ? { "mechanics.isBlunt": true } : {});
  const bite = item("Bite", "creatureAttack", {
    damageFormula: "2d10",
    damageType: "inertia",
    range: { enabled: false },
  });
  const { worn, items: protection } = defences(generation);
  const vital = (value: number): Data => ({ value, max: value });
  const beam = (level: number): Data => skill("Beam Weapons", "beam", level);
  const projectile = skill("Projectile Weapons", "projectile", 1);

  // Only a `character` has a sheet, so the foes are characters too.
  // prettier-ignore
  const fighters: Fighter[] = [
    {
      name: "Rook", type: "character", portrait: "user-astronaut", player: "player", at: [[2, 3]],
      system: person("Human", 55, 50, 80, 60),
      items: [
        race("Human"), beam(2), projectile, skill("Melee Weapons", "melee", 1),
        laserPistol, autoPistol, club, stunner, grenade,
      ],
    },
    {
      name: "Thug", type: "character", portrait: "user-ninja", unlinked: true,
      at: [[4, 3], [5, 1], [5, 5], [6, 2], [6, 4], [7, 1], [7, 3], [7, 5]],
      system: person("Human", 45, 45, 50, 40), items: [autoPistol, club, projectile],
    },
    {
      name: "Guard", type: "character", portrait: "user-shield", unlinked: true, at: [[4, 0]],
      system: person("Human", 50, 50, 50, 50, worn), items: [laserPistol, beam(1), ...protection],
    },
    {
      name: "Yazirian", type: "character", portrait: "paw", player: "player2", at: [[1, 1]],
      system: person(idOf("Yazirian"), 35, 35, 55, 55), items: [race("Yazirian"), laserPistol, beam(1)],
    },
    {
      name: "Vrusk", type: "character", portrait: "locust", at: [[9, 2]],
      system: person("Vrusk", 40, 40, 55, 55), items: [race("Vrusk"), laserPistol],
    },
    {
      name: "Dralasite", type: "character", portrait: "bacterium", at: [[9, 0]],
      system: person("dralasite", 55, 55, 40, 40), items: [club],
    },
    {
      name: "Creature", type: "creature", portrait: "dragon", unlinked: true, at: [[3, 6]], items: later ? [bite] : [],
      system: {
        abilities: { dex: { value: 40 }, sta: vital(80) }, attackScore: 60, size: "large",
        ...(later ? { reactionSpeed: 55 } : {}),
      },
    },
    {
      name: "Robot", type: "robot", portrait: "robot", unlinked: true, at: [[9, 4]],
      system: { level: 2, structuralPoints: vital(100), abilities: { dex: { value: 40 }, sta: vital(100) } },
    },
    {
      name: "Vehicle", type: "vehicle", portrait: "truck-monster", at: [[9, 6]],
      system: { structuralPoints: vital(200), template: { structuralPointsMax: 200 } },
    },
  ];
  const asMade = (each: Data): Data => {
    if (generation !== "R") return each;
    if (each.type === "weapon") return released(each);
    return each.type === "skill" ? { ...each, system: { ...(each.system as Data), category: "psa" } } : each;
  };
  return fight({
    scenes: ["Cargo Bay", "Landing Field"],
    walls: [low(7, 3, 7, 4), ...FAR_SIDE],
    order: ["Thug 2", "Rook", "Thug 1", "Thug 3", "Yazirian", "Guard"],
    fighters: fighters.map(({ items = [], ...fighter }) => ({ ...fighter, items: items.map(asMade) })),
  });
}
