const BOXES = 40;
const DOUBLED = { head: 4, hand: 1, arm: 1, shoulder: 2, chest: 2, stomach: 3, vitals: 3, thigh: 2, leg: 1, foot: 1 };

/** By the total of 3d6, from 3. */
const LOCATIONS = "head head head hand arm arm shoulder chest chest stomach vitals thigh leg leg foot foot".split(" ");
const UNPAIRED = ["head", "chest", "stomach", "vitals"];

const person = (body, bodyModifier, head, jacket, behind) => ({
  behind,
  body,
  bodyModifier,
  armour: { head, chest: jacket, stomach: jacket, vitals: jacket, shoulder: jacket, arm: jacket, hand: jacket },
  tracks: { damage: { path: "system.damage", start: 0, min: 0, max: BOXES } },
});

/** Every four points are a wound level. A number past the last box is still the last level. */
const stunSave = (body, damage) => body - Math.floor(Math.max(Math.min(damage, BOXES) - 1, 0) / 4);

/** Cyberpunk 2020's wounds, for a hit that deals some damage. */
function wounds({ body, now }, part, damage) {
  const dead = { brings: [{ name: "dead" }] };
  if (damage > 8 && part === "head") return { dead };
  const save = stunSave(body, now.damage + damage);
  return {
    maimed: damage > 8 && /^(left|right)-/.test(part) && { brings: [{ name: `maimed ${part}` }] },
    stunned: { save, brings: [{ name: "stunned" }] },
    death: now.damage + damage > 12 && { save: save + 3, ...dead },
    dying: now.damage + damage > 12 && { brings: [{ name: "dying" }] },
  };
}

export const fuzion = {
  square: 2,
  parts: ["head", "chest", "stomach", "vitals", "left-shoulder", "right-arm", "left-hand", "right-thigh", "left-foot"],
  cast: { "Booster 1": person(6, 2, 0, 4), Enforcer: person(10, 4, 20, 14, "low-wall"), Solo: person(8, 3, 0, 14) },

  rolled({ shot, die }) {
    const isPointBlank = shot.values.fullAtPointBlank && shot.values.difficulty <= 10;
    if (!isPointBlank) return die("damage", shot.damage);
    const [, count, faces, bonus = 0] = /^(\d+)d(\d+)(?:\+(\d+))?$/.exec(shot.damage);
    return count * faces + Number(bonus);
  },

  hasPart: (victim, part) => part !== "body",
  atRandom(victim, rolls) {
    const kind = LOCATIONS[rolls("location")[0] - 3];
    return [UNPAIRED.includes(kind) ? kind : `${rolls("side")[0] === 1 ? "right" : "left"}-${kind}`];
  },
  saveDie: "1d10",
  saveOn({ body, now }, stat) {
    const stun = stunSave(body, now.damage);
    return { body, stun, death: stun + 3 }[stat];
  },
  mend: (victim, amount) => ({ damage: -amount }),
  lacking: ({ now }) => now.damage,

  injure(victim, part, rolled, { ignored, options }) {
    const { armour, bodyModifier } = victim;
    const kind = part === "body" ? "chest" : part.split("-").at(-1);
    const through = Math.max(rolled - (ignored("armour") ? 0 : (armour[kind] ?? 0)), 0);
    const multiplied = Math.ceil((through * DOUBLED[kind]) / 2);
    const damage = multiplied && Math.max(multiplied - bodyModifier, 1);
    return {
      damage,
      changes: { damage },
      consequences: options.wounds && damage > 0 ? wounds(victim, part, damage) : {},
    };
  },

  heal(victim, before) {
    if (victim.now.damage < before.damage && victim.now.damage <= 12)
      victim.causes = victim.causes.filter(({ name }) => name !== "dying");
  },
  savesEachTurn: ({ name, left }, { wounds }) => wounds && left === Infinity && ["stunned", "dying"].includes(name),

  standing: ({ now }) => (now.damage >= BOXES ? ["unconscious"] : []),
};
