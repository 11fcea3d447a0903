const creature = (max, con, more) => ({
  ...{ max, con, ...more },
  tracks: { hp: { path: "system.attributes.hp.value", start: max, min: 0, max } },
});

const rounds = (formula) => ({ formula, unit: "rounds" });
const TOUGHNESS = { formula: "1d20 + @abilities.con.mod", direction: "over", against: 12 };
const GRIT = { formula: "1d20", direction: "under", against: "@abilities.con.value" };

const part = (id, region, rolls, multiplier, ...effects) => {
  const side = ["left", "right"].find((each) => id.startsWith(each));
  return { id, name: id, like: region, region, side, rolls, aim: 0, multiplier, effects };
};

/** The GM's own table. `consequences` below says the same in the model's words. */
// prettier-ignore
export const OWN_PLAN = {
  id: "own-body", name: "Body", ruleset: "house", races: [],
  parts: [
    part("head", "head", [1, 1], 2,
      { threshold: { from: 25 }, save: TOUGHNESS, condition: "stunned", duration: rounds("1d4") },
      { threshold: { from: 50 }, save: GRIT, condition: "unconscious", duration: { formula: "1d2", unit: "minutes" } },
      { threshold: { points: 24 }, condition: "dead" }),
    part("chest", "chest", [2, 3], 1,
      { threshold: { points: 4 }, condition: "own:Bleeding", duration: rounds("3") },
      { threshold: { from: 40 }, condition: "incapacitated" },
      { threshold: { from: 75 }, save: GRIT, condition: "dead" }),
    part("right-arm", "arm", [4, 4], 0.5,
      { threshold: { from: 15 }, save: TOUGHNESS, condition: "dropped" },
      { threshold: { points: 5 }, condition: "numbed", duration: rounds("1d6") }),
    part("left-leg", "leg", [5, 6], 1.5,
      { threshold: { from: 25 }, save: GRIT, condition: "prone" },
      { threshold: { points: 12 }, condition: "status:poisoned", duration: rounds("2") }),
  ],
};

const LOCATIONS = ["head", "chest", "chest", "right-arm", "left-leg", "left-leg"];
const MULTIPLIERS = { head: 2, "right-arm": 0.5, "left-leg": 1.5 };

function consequences({ max, con }, part, damage, fells) {
  const percent = (100 * damage) / max;
  const bonus = Math.floor((con - 10) / 2);
  const toughness = { save: 12, isOver: true, dice: `1d20 ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` };
  const grit = { save: con, dice: "1d20" };
  const brings = (name, turns) => ({ brings: [{ name, turns }] });
  if (part === "head" && damage >= 24) return { "row-2": brings("dead") };
  const rows = {
    head: [
      percent >= 25 && { ...toughness, ...brings("stunned", (die) => die("1d4")) },
      percent >= 50 && { ...grit, ...brings("unconscious", (die) => 10 * die("1d2")) },
    ],
    chest: [
      damage >= 4 && !fells && brings("own:Bleeding", () => 3),
      percent >= 40 && brings("incapacitated"),
      percent >= 75 && { ...grit, ...brings("dead") },
    ],
    "right-arm": [
      percent >= 15 && { ...toughness, brings: [{ name: "dropped right-arm", drops: true }] },
      damage >= 5 && !fells && brings("numbed right-arm", (die) => die("1d6")),
    ],
    "left-leg": [
      percent >= 25 && { ...grit, ...brings("prone") },
      damage >= 12 && !fells && brings("status:poisoned", () => 2),
    ],
    body: [],
  };
  return Object.fromEntries(rows[part].map((rule, index) => [`row-${index}`, rule]));
}

export const house = {
  square: 5,
  parts: [...new Set(LOCATIONS)],
  multipliers: [1, ...Object.values(MULTIPLIERS)],
  cast: {
    "Orc 1": creature(20, 12, { weapon: "Axe" }),
    Wolf: creature(11, 10, { weapon: "Bite" }),
    Fighter: creature(30, 14, { weapon: "Longsword" }),
    "Orc 3": creature(20, 12, { weapon: "Axe", behind: "low-wall" }),
    Rogue: creature(18, 9, { weapon: "Shortbow" }),
  },

  rolled: ({ shot, die }) => die("damage", shot.damage),

  hasPart: (victim, part) => part !== "body",
  atRandom: (victim, rolls) => [LOCATIONS[rolls("location")[0] - 1]],
  mend: (victim, amount) => ({ hp: amount }),
  lacking: ({ max, now }) => max - now.hp,
  held: (victim, dropped, used) => used,

  injure(victim, part, rolled, { options, shot }) {
    const damage = Math.floor(rolled * (MULTIPLIERS[part] ?? 1));
    const changes = options.health === "module" ? { hp: -damage } : {};
    // The blow that fells brings nothing brief. What was dealt is off the sheet already.
    const { hp } = victim.now;
    const fells = shot.dealt ? shot.dealt.left <= 0 : options.health === "module" && hp > 0 && damage >= hp;
    return { damage, changes, consequences: consequences(victim, part, damage, fells) };
  },

  standing: () => [],

  heal(victim, before) {
    if (victim.now.hp > before.hp && victim.now.hp >= victim.max)
      victim.causes = victim.causes.filter(({ name }) => name !== "incapacitated");
  },
};
