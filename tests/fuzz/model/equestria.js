const LEGS = { "right-foreleg": "frLeg", "left-foreleg": "flLeg", "right-hindleg": "rrLeg", "left-hindleg": "rlLeg" };
const POOLS = { head: "head", torso: "torso", ...LEGS };
const COUNTS_ON = { eye: "head", heart: "torso", genitals: "torso", "cutie-mark": "torso" };
/** The sheet has no place for these, and they can only be maimed. */
const EXTRAS = ["right-ear", "left-ear", "tail"];
const EARS = ["right-ear", "left-ear"];
/** The sheet keeps one pool for both. */
const WINGS = ["left-wing", "right-wing"];
const WEAPONS = ["pistol", "big-gun", "saddle-weapon"];
const HALVES = { head: 3, eye: 3, heart: 4 };
/** The difficulty ladder in twentieths, by steps harder than 1. */
const LADDER = { "-2": 40, "-1": 30, 0: 20, 1: 15, 2: 10, 3: 5, 4: 2 };
const LUCK = 5;
const GRENADE = "Frag Grenade";

const PARTS = [
  ...["head", "torso", "right-foreleg", "left-hindleg"],
  ...Object.keys(COUNTS_ON),
  ...EXTRAS,
  ...WEAPONS,
  "eye",
  "genitals",
  "saddlebags",
];

const onSheet = (key) => ({ path: `system.locations.${key}.wounds`, start: 0, min: 0 });

const pony = (endurance, strength, barding, weapon, more) => ({
  weapon,
  endurance,
  strength,
  dt: Object.fromEntries(["torso", ...Object.keys(LEGS)].map((part) => [part, barding])),
  parts: more?.wings ? [...WINGS, ...PARTS, ...WINGS] : PARTS,
  tracks: {
    ...Object.fromEntries(Object.entries(POOLS).map(([pool, key]) => [pool, onSheet(key)])),
    ...Object.fromEntries(
      EXTRAS.map((part) => [part, { path: `flags.hit-locations.numbers.wounds-${part}`, start: 0, min: 0 }]),
    ),
    ...Object.fromEntries(
      EARS.map((ear) => [`deafened-${ear}`, { path: `flags.hit-locations.numbers.deafened-${ear}`, start: 0, min: 0 }]),
    ),
    ...more,
  },
});

const poolOf = (part) => (WINGS.includes(part) ? "wings" : (COUNTS_ON[part] ?? part));

/** Of wounds that are as bad, the one on the earlier pool heals first. */
const poolsOf = ({ now }) => [...Object.keys(POOLS), "wings", "horn", ...EXTRAS].filter((pool) => pool in now);

/** The d100 table from the front, where an odd roll is the left of a pair. */
function located({ now }, roll) {
  const side = roll % 2 ? "left" : "right";
  if (roll <= 40) return `${side}-${roll <= 6 ? "hindleg" : "foreleg"}`;
  if (roll <= 85) return roll >= 72 && "wings" in now ? `${side}-wing` : "torso";
  return roll >= 97 && "horn" in now ? "horn" : "head";
}

/** An ear that has been maimed never hears again. */
function deafening({ now, endurance }, pool, wounds) {
  return EARS.includes(pool) && wounds >= endurance && !now[`deafened-${pool}`] ? { [`deafened-${pool}`]: 1 } : {};
}

function mend(victim, amount, part) {
  const healed = woundsHealed(victim, amount, part);
  const pools = Object.keys(healed).filter((pool) => healed[pool] < 0);
  return Object.assign(healed, ...pools.map((pool) => deafening(victim, pool, victim.now[pool])));
}

function woundsHealed(victim, amount, part) {
  const pools = poolsOf(victim);
  if (part !== undefined)
    return Object.fromEntries(
      pools.flatMap((pool) => (["body", pool].includes(poolOf(part)) ? [[pool, -amount]] : [])),
    );
  const left = { ...victim.now };
  for (let point = 0; point < amount; point++) left[pools.reduce((a, b) => (left[b] > left[a] ? b : a))]--;
  return Object.fromEntries(pools.map((pool) => [pool, left[pool] - victim.now[pool]]));
}

const carrying = (item, start) => ({ gear: { item, path: "system.qty", start, min: 0 } });

const cripples = ({ endurance }, wounds) => wounds >= Math.ceil(endurance / 2);

const chance = (score, steps) => Math.min(95, Math.max(5, Math.floor((score * (LADDER[steps] ?? 0)) / 2)));

const saveOf = (victim, score, steps) => chance(score, steps + (cripples(victim, victim.now.torso) ? 2 : 0));

function standing(victim) {
  const { now, endurance } = victim;
  const states = [...Object.keys(POOLS), ...EXTRAS, ...WINGS, "horn"].flatMap((part) => {
    const wounds = now[poolOf(part)];
    if (!["head", "torso"].includes(part) && wounds >= endurance) return [`maimed ${part}`];
    return !EXTRAS.includes(part) && cripples(victim, wounds) ? [`crippled ${part}`] : [];
  });
  const ears = EARS.filter((ear) => states.includes(`maimed ${ear}`) || now[`deafened-${ear}`] > 0).length;
  return [
    ...states,
    ...[[], ["hard-of-hearing"], ["deaf"]][ears],
    ...(cripples(victim, now.wings) ? ["grounded"] : []),
  ];
}

/** The explosive if the GM says so, or else the gun that fits the part, or else what is in hand. Nobody has a saddle. */
function weaponHit(victim, part, isVouchedFor, inHand) {
  const has = (name) => [victim.weapon, ...(victim.spares ?? [])].includes(name) && !victim.has(`disarmed (${name})`);
  if (part === "saddle-weapon") return undefined;
  return [isVouchedFor && GRENADE, part === "pistol" && "10mm Pistol", inHand].find(has);
}

function hitOnWeapon(victim, part, wounds, { explosive }, inHand) {
  const weapon = weaponHit(victim, part, explosive, inHand);
  const luck = chance(LUCK, wounds - (part === "pistol" ? 1 : 2));
  return {
    disarmed: part !== "saddle-weapon" &&
      (weapon ?? explosive) && {
        save: saveOf(victim, victim.strength, 3),
        brings: weapon ? [{ name: "disarmed", drops: true, weapon }] : [],
      },
    explosion: explosive && { save: luck, brings: [], destroys: weapon === GRENADE },
  };
}

function hitOnEar(victim, steps = 3) {
  const losses = ["hard-of-hearing", "deaf"];
  const isHard = victim.has(...losses) || standing(victim).some((name) => losses.includes(name));
  const name = losses[Number(isHard)];
  const turns = (die) => die("1d4");
  const disoriented = { name: "disoriented", turns };
  const save = saveOf(victim, victim.endurance, steps);
  return { ear: { save, brings: [{ name, turns }, disoriented], fumble: [{ name }, disoriented] } };
}

/** Ends what came with a cause, among those that `names` lists. */
function endWith(victim, { entry, key }, ...names) {
  victim.causes = victim.causes.filter(
    (each) => each.entry !== entry || each.key !== key || !names.includes(each.name),
  );
}

/** Medical attention cancels the pain roll and the loss of the eye. The first two rounds must still pass. */
function attendToEye(victim, cause) {
  const along = victim.causes.filter(({ entry, key }) => entry === cause.entry && key === cause.key);
  const twoRounds = along.find(({ name, left }) => ["agony", "incapacitated"].includes(name) && left > 0 && left <= 2);
  for (const each of along) {
    if (each.name === "blinded") each.left = Infinity;
    if (each.name === "incapacitated" && twoRounds) Object.assign(each, twoRounds, { name: each.name });
    each.lingers = false;
  }
  endWith(victim, cause, "agony", ...(twoRounds ? [] : ["incapacitated"]));
}

function effects(victim, part, wounds, { shot, hit }) {
  const { endurance, now } = victim;
  const save = (steps) => saveOf(victim, endurance, steps);
  const stunned = { name: "stunned", turns: () => wounds };
  const arrest = (turns) => [
    { name: "cardiac-arrest", turns: () => turns, lingers: true, byRounds: turns === 1 },
    { name: "unconscious" },
  ];
  if (part.endsWith("-ear")) return hitOnEar(victim, hit.location.values?.steps);
  if (part === "horn") return { "spell-disrupted": { brings: [] } };
  if (WINGS.includes(part))
    return {
      falling: shot.values.wings === "flying" &&
        !cripples(victim, now.wings) &&
        cripples(victim, now.wings + wounds) && { brings: [] },
    };
  if (part === "eye" && wounds >= 2) {
    const blinded = { name: "blinded", turns: () => 300, lingers: true };
    const agony = { name: "agony", turns: () => 2, lingers: true };
    return { blinded: { brings: [blinded, { name: "crippled head" }, { name: "incapacitated" }, agony] } };
  }
  if (part === "heart" && cripples(victim, wounds))
    return { "cardiac-arrest": { save: save(3), brings: arrest(20), fumble: arrest(1) } };
  if (["genitals", "cutie-mark"].includes(part) && wounds >= endurance)
    return { maimed: { brings: [{ name: `maimed ${part}` }, ...(part === "genitals" ? [stunned] : [])] } };
  if (part !== "genitals" || wounds === 0) return {};
  return {
    stunned: { save: save(2), brings: [stunned] },
    reeling: cripples(victim, wounds) && { brings: [{ name: "reeling", turns: () => 1 }] },
  };
}

export const equestria = {
  square: 5,
  parts: PARTS,
  cast: {
    "Raider 1": pony(6, 5, 0, "10mm Pistol", carrying("Canteen", 1)),
    Pegasus: pony(6, 5, 0, "10mm Pistol", { wings: onSheet("wings") }),
    "Raider 2": pony(6, 5, 0, "10mm Pistol", carrying("Canteen", 1)),
    Unicorn: {
      ...pony(6, 5, 6, "10mm Pistol", { ...carrying(GRENADE, 3), horn: onSheet("horn") }),
      spares: ["Hunting Rifle", GRENADE],
    },
    "Earth Pony": pony(8, 7, 6, "Combat Knife"),
  },

  rolled: ({ shot, sharedDie }) => sharedDie("damage", shot.damage),

  hasPart: ({ now }, part) => part !== "body" && (!WINGS.includes(part) || "wings" in now),
  /** A maimed part is rolled again, so any of the rolls may be the one that counts. */
  atRandom: (victim, rolls) => rolls("location").map((roll) => located(victim, roll)),
  wholeBody: ({ now }) => [
    ...Object.keys(POOLS),
    ...("wings" in now ? ["right-wing"] : []),
    ...("horn" in now ? ["horn"] : []),
  ],
  saveDie: "1d100",
  saveOn: (victim, stat) => (stat === "luck" ? chance(LUCK, 0) : saveOf(victim, victim[stat], 0)),
  mend,
  isFatal: ({ endurance }, wounds) => wounds >= endurance,
  woundsOf({ now }) {
    const parts = [...Object.keys(POOLS), ...EXTRAS, ...WINGS, "horn"];
    return Object.fromEntries(parts.map((part) => [part, now[poolOf(part)] ?? 0]));
  },

  injure(victim, part, rolled, { shot, hit, ignored, inHand }) {
    const pool = poolOf(part);
    const critical = hit.location.values?.critical ? shot.values.criticalPercent / 100 : 1;
    const multiplied = Math.floor((rolled * critical * (HALVES[part] ?? 2)) / 2);
    // All the cast's DT is worn, which is no help in a fall.
    const isBare = ignored(`dt-${pool}`) || shot.hurt?.fallsFrom !== undefined;
    const wounds = Math.floor(Math.max(multiplied - (isBare ? 0 : (victim.dt[pool] ?? 0)), 0) / 10);
    if (part === "saddlebags") return { changes: {}, consequences: {} };
    if (WEAPONS.includes(part))
      return { changes: {}, consequences: hitOnWeapon(victim, part, wounds, shot.values, inHand) };
    const { maimed, ...others } = effects(victim, part, wounds, { shot, hit });
    const vital = ["head", "torso"].includes(pool) && wounds > 0 ? pool : undefined;
    const kills = vital && victim.now[pool] + wounds >= victim.endurance;
    const dead = { brings: [{ name: "dead" }], byNumbers: true };
    const changes = { [pool]: wounds, ...(wounds > 0 && deafening(victim, pool, victim.now[pool] + wounds)) };
    return { changes, vital, consequences: { maimed, ...(kills ? { dead } : others) } };
  },

  standing,

  treat(victim, cause) {
    if (cause.name === "blinded") attendToEye(victim, cause);
    if (cause.name === "cardiac-arrest") endWith(victim, cause, "unconscious");
  },

  heal(victim, before) {
    const { head, torso } = victim.now;
    for (const cause of [...victim.causes]) {
      if (cause.key === "blinded" && head < before.head) {
        attendToEye(victim, cause);
        if (head < 2) endWith(victim, cause, "blinded", "crippled head");
      }
      if (cause.name === "cardiac-arrest" && torso < before.torso && !cripples(victim, torso))
        endWith(victim, cause, "cardiac-arrest", "unconscious");
    }
  },
};
