const POOLS = { head: "head", torso: "torso", "right-foreleg": "frLeg", "left-hindleg": "rlLeg" };
const COUNTS_ON = { eye: "head", heart: "torso", genitals: "torso", "cutie-mark": "torso" };
const HALVES = { head: 3, eye: 3, heart: 4 };
/** The difficulty ladder from ½ down, in twentieths. */
const LADDER = [10, 5, 2, 0];

const pony = (endurance, barding, more) => ({
  endurance,
  dt: { torso: barding, "right-foreleg": barding, "left-hindleg": barding },
  tracks: {
    ...Object.fromEntries(
      Object.entries(POOLS).map(([pool, key]) => [pool, { path: `system.locations.${key}.wounds`, start: 0, min: 0 }]),
    ),
    // The sheet has no place for a tail.
    tail: { path: "flags.hit-locations.numbers.wounds-tail", start: 0, min: 0 },
    ...more,
  },
});

const carrying = (item, start) => ({ gear: { item, path: "system.qty", start, min: 0 } });

const cripples = ({ endurance }, wounds) => wounds >= Math.ceil(endurance / 2);

function effects(victim, part, wounds) {
  const { endurance, now } = victim;
  const save = (step) => Math.max(5, (endurance * LADDER[step + (cripples(victim, now.torso) ? 2 : 0)]) / 2) | 0;
  const stunned = { name: "stunned", turns: () => wounds };
  const arrest = (turns) => [{ name: "cardiac-arrest", turns: () => turns, lingers: true }, { name: "unconscious" }];
  if (part === "eye" && wounds >= 2) {
    const blinded = { name: "blinded", turns: () => 300, lingers: true };
    const agony = { name: "agony", turns: () => 2, lingers: true };
    return { blinded: { brings: [blinded, { name: "crippled head" }, { name: "incapacitated" }, agony] } };
  }
  if (part === "heart" && cripples(victim, wounds))
    return { "cardiac-arrest": { save: save(1), brings: arrest(20), fumble: arrest(1) } };
  if (["genitals", "cutie-mark"].includes(part) && wounds >= endurance)
    return { maimed: { brings: [{ name: `maimed ${part}` }, ...(part === "genitals" ? [stunned] : [])] } };
  if (part !== "genitals" || wounds === 0) return {};
  return {
    stunned: { save: save(0), brings: [stunned] },
    reeling: cripples(victim, wounds) && { brings: [{ name: "reeling", turns: () => 1 }] },
  };
}

export const equestria = {
  parts: [...Object.keys(POOLS), ...Object.keys(COUNTS_ON), "eye", "genitals", "tail", "saddlebags"],
  cast: {
    "Raider 1": pony(6, 0, carrying("Canteen", 1)),
    "Raider 2": pony(6, 0, carrying("Canteen", 1)),
    Unicorn: pony(6, 6, carrying("Frag Grenade", 3)),
    "Earth Pony": pony(8, 6),
    Pegasus: pony(6, 0),
  },

  rolled: ({ shot, sharedDie }) => sharedDie("damage", shot.damage),

  injure(victim, part, rolled, { shot, hit, ignored }) {
    const pool = COUNTS_ON[part] ?? part;
    const critical = hit.strike.values?.critical ? shot.values.criticalPercent / 100 : 1;
    const multiplied = Math.floor((rolled * critical * (HALVES[part] ?? 2)) / 2);
    const wounds = Math.floor(Math.max(multiplied - (ignored(`dt-${pool}`) ? 0 : (victim.dt[pool] ?? 0)), 0) / 10);
    if (part === "saddlebags") return { changes: {}, consequences: {} };
    const { maimed, ...others } = effects(victim, part, wounds);
    const kills = ["head", "torso"].includes(pool) && wounds > 0 && victim.now[pool] + wounds >= victim.endurance;
    return {
      changes: { [pool]: wounds },
      consequences: { maimed, ...(kills ? { dead: { brings: [{ name: "dead" }] } } : others) },
    };
  },

  standing: (victim) =>
    [...Object.keys(POOLS), "tail"].flatMap((part) => {
      if (!["head", "torso"].includes(part) && victim.now[part] >= victim.endurance) return [`maimed ${part}`];
      return part !== "tail" && cripples(victim, victim.now[part]) ? [`crippled ${part}`] : [];
    }),

  isHealed(victim, name) {
    const eye = victim.now.head < 2;
    const heart = !cripples(victim, victim.now.torso);
    const healed = { blinded: eye, incapacitated: eye, "crippled head": eye, "cardiac-arrest": heart };
    return name === "unconscious" ? eye && heart : healed[name] === true;
  },
};
