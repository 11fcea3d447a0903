const BOXES = 40;
const DOUBLED = { head: 4, hand: 1, arm: 1, shoulder: 2, chest: 2, stomach: 3, vitals: 3, thigh: 2, leg: 1, foot: 1 };

const person = (bodyModifier, head, jacket) => ({
  bodyModifier,
  armour: { head, chest: jacket, stomach: jacket, vitals: jacket, shoulder: jacket, arm: jacket, hand: jacket },
  tracks: { damage: { path: "system.damage", start: 0, min: 0, max: BOXES } },
});

export const fuzion = {
  parts: ["head", "chest", "stomach", "vitals", "left-shoulder", "right-arm", "left-hand", "right-thigh", "left-foot"],
  cast: { "Booster 1": person(2, 0, 4), Enforcer: person(4, 20, 14), Solo: person(3, 0, 14) },

  rolled: ({ shot, die }) => die("damage", shot.damage),

  injure({ armour, bodyModifier }, part, rolled, { ignored }) {
    const kind = part.split("-").at(-1);
    const through = Math.max(rolled - (ignored("armour") ? 0 : (armour[kind] ?? 0)), 0);
    const multiplied = Math.ceil((through * DOUBLED[kind]) / 2);
    return { changes: { damage: multiplied && Math.max(multiplied - bodyModifier, 1) }, consequences: {} };
  },

  standing: ({ now }) => (now.damage >= BOXES ? ["unconscious"] : []),
};
