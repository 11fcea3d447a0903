const BOXES = 40;
const DOUBLED = { head: 4, hand: 1, arm: 1, shoulder: 2, chest: 2, stomach: 3, vitals: 3, thigh: 2, leg: 1, foot: 1 };

/** By the total of 3d6, from 3. */
const LOCATIONS = "head head head hand arm arm shoulder chest chest stomach vitals thigh leg leg foot foot".split(" ");
const UNPAIRED = ["head", "chest", "stomach", "vitals"];

const person = (body, bodyModifier, head, jacket) => ({
  body,
  bodyModifier,
  armour: { head, chest: jacket, stomach: jacket, vitals: jacket, shoulder: jacket, arm: jacket, hand: jacket },
  tracks: { damage: { path: "system.damage", start: 0, min: 0, max: BOXES } },
});

export const fuzion = {
  parts: ["head", "chest", "stomach", "vitals", "left-shoulder", "right-arm", "left-hand", "right-thigh", "left-foot"],
  cast: { "Booster 1": person(6, 2, 0, 4), Enforcer: person(10, 4, 20, 14), Solo: person(8, 3, 0, 14) },

  rolled: ({ shot, die }) => die("damage", shot.damage),

  hasPart: (victim, part) => part !== "body",
  atRandom(victim, rolls) {
    const kind = LOCATIONS[rolls("location")[0] - 3];
    return [UNPAIRED.includes(kind) ? kind : `${rolls("side")[0] === 1 ? "right" : "left"}-${kind}`];
  },
  saveDie: "1d10",
  saveOn({ body, now }, stat) {
    // A number typed past the last box is still the last wound level.
    const stun = body - Math.floor(Math.max(Math.min(now.damage, BOXES) - 1, 0) / 4);
    return { body, stun, death: stun + 3 }[stat];
  },
  mend: (victim, amount) => ({ damage: -amount }),

  injure({ armour, bodyModifier }, part, rolled, { ignored }) {
    const kind = part === "body" ? "chest" : part.split("-").at(-1);
    const through = Math.max(rolled - (ignored("armour") ? 0 : (armour[kind] ?? 0)), 0);
    const multiplied = Math.ceil((through * DOUBLED[kind]) / 2);
    return { changes: { damage: multiplied && Math.max(multiplied - bodyModifier, 1) }, consequences: {} };
  },

  standing: ({ now }) => (now.damage >= BOXES ? ["unconscious"] : []),
};
