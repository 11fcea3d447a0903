const person = (max, str, dex, rs, more) => ({
  ...{ max, str, dex, rs, ...more },
  tracks: { stamina: { path: "system.stamina.value", start: max, max }, ...more?.tracks },
});

const LIMB = /arm|hand|leg/;
const NOT_LETHAL = /arm|hand|leg|wing/;
const HUMANOID = "head chest abdomen right-arm right-hand left-arm left-hand right-leg left-leg".split(" ");
/** By the face of a d10. */
const LOCATIONS = HUMANOID.toSpliced(1, 0, "chest");

function throughArmour(victim, damage, { shot, ignored }, changes) {
  const wears = (item, type) => victim.tracks.wear && shot.damageTypes.includes(type) && !ignored(item);
  if (damage > 0 && wears("Albedo Screen", "albedo") && victim.now.power >= 2) {
    changes.power = -2;
    return 0;
  }
  if (!wears("Skeinsuit", "inertia")) return damage;
  changes.wear = Math.min(damage - Math.floor(damage / 2), 50 - victim.now.wear);
  return damage - changes.wear;
}

function consequences({ max, str, dex, rs }, part, damage, left, { criticals, lastingInjuries }) {
  const overTens = damage > Math.floor(max / 10);
  const overHalf = damage * 2 > max;
  const percent = criticals ? (100 * damage) / max : 0;
  const [head, chest, limb] = [part === "head", part === "chest", LIMB.test(part)];
  if ((head && percent > 25) || (chest && percent > 35)) return { "critical-dead": { brings: [{ name: "dead" }] } };
  const unconscious = (turns) => [{ name: "unconscious", turns }];
  return {
    dazed: head && overTens && { save: max, brings: [{ name: "dazed", turns: () => 1 }] },
    unconscious: head && overHalf && { save: max, brings: unconscious((die) => die("1d100")) },
    "knocked-back": chest && overHalf && { save: str, brings: [] },
    winded: part === "abdomen" && overHalf && { save: rs, brings: [{ name: "winded", turns: () => 1 }] },
    dropped: /hand/.test(part) && overTens && { save: dex, brings: [{ name: `dropped ${part}`, drops: true }] },
    prone: /leg/.test(part) && overTens && { save: dex, brings: [{ name: "prone" }] },
    numbed: limb && overHalf && { brings: [{ name: `numbed ${part}`, turns: (die) => die("1d10") }] },
    "cannot-glide": /wing/.test(part) && overHalf && { brings: [{ name: `cannot-glide ${part}` }] },
    "badly-hurt": lastingInjuries && limb && overHalf && { brings: [{ name: `badly-hurt ${part}` }] },
    "critical-unconscious": head
      ? percent >= 15 && { save: left, brings: unconscious(() => 10 * damage) }
      : chest && percent >= 20 && { save: left, brings: unconscious() },
    "critical-coma": head &&
      percent > 20 && { save: left, brings: [{ name: "coma", turns: (die) => 600 * die("2d10"), lingers: true }] },
    "critical-incapacitated": NOT_LETHAL.test(part) && percent >= 25 && { brings: [{ name: `incapacitated ${part}` }] },
  };
}

export const starFrontiers = {
  parts: HUMANOID,
  /** In the ruleset's unit. */
  square: 2,
  cast: {
    "Thug 1": person(45, 45, 50, 40, { weapon: "Auto Pistol" }),
    Guard: person(50, 50, 50, 50, {
      weapon: "Laser Pistol",
      tracks: {
        wear: { item: "Skeinsuit", path: "system.accumulatedDamage", start: 0, min: 0, max: 50 },
        power: { item: "Power Beltpack", path: "system.remaining", start: 50 },
      },
    }),
    Rook: person(55, 50, 80, 60, { weapon: "Laser Pistol" }),
    Yazirian: person(35, 35, 55, 55, {
      weapon: "Laser Pistol",
      parts: [...HUMANOID, "left-wing", "right-wing", "left-wing"],
    }),
    Dralasite: person(55, 55, 40, 40, { plain: true, behind: "left-corner" }),
    Creature: person(80, undefined, 40, 55, {
      plain: true,
      parts: ["body"],
      tracks: { stamina: { path: "system.abilities.sta.value", start: 80, min: 0, max: 80 } },
    }),
  },

  rolled({ shot: { values, shares, place, damage }, die, sharedDie }) {
    if (!values.burst || shares === 1) return die("damage", damage);
    const total = sharedDie("damage", damage) + sharedDie("spray", `${shares - 1}d10`);
    return Math.ceil((total - place) / shares);
  },

  hasPart: ({ parts = HUMANOID }, part) => parts.includes(part),
  atRandom: ({ parts }, rolls) => [parts?.length === 1 ? parts[0] : LOCATIONS[rolls("location")[0] - 1]],
  saveDie: "1d100",
  saveOn: ({ now, max, dex, rs }, stat) => ({ stamina: now.stamina, maxStamina: max, dex, rs })[stat],
  mend: (victim, amount) => ({ stamina: amount }),
  lacking: ({ max, now }) => max - now.stamina,
  isFatal: (victim, stamina) => stamina < 0,

  /** The weapon hand is the right, or the left while the right is useless. The other holds no weapon. */
  held(victim, dropped, used) {
    const isUseless = (limb) => victim.has(`numbed ${limb}`, `incapacitated ${limb}`);
    const side = ["right", "left"].find((each) => !isUseless(`${each}-arm`) && !isUseless(`${each}-hand`));
    return dropped === `dropped ${side}-hand` ? used : undefined;
  },

  injure(victim, part, rolled, blow) {
    const changes = {};
    const damage = throughArmour(victim, rolled, blow, changes);
    if (damage === 0) return { changes, consequences: {} };
    changes.stamina = -damage;
    const { stamina } = victim.now;
    const isPlain = victim.plain || part === "body";
    const isLethal = isPlain || !NOT_LETHAL.test(part);
    const left = isLethal ? stamina - damage : Math.max(stamina - damage, Math.min(stamina, 1));
    const effects = isPlain ? {} : consequences(victim, part, damage, left, blow.options);
    if (!isLethal) return { damage, changes, floors: { stamina: 1 }, consequences: effects };
    const dead = { brings: [{ name: "dead" }], byNumbers: !effects["critical-dead"] };
    return { damage, changes, vital: "stamina", consequences: left < 0 ? { dead } : effects };
  },

  standing: ({ now }) => (now.stamina <= 0 ? ["unconscious"] : []),

  heal(victim, before) {
    if (victim.now.stamina > before.stamina && victim.now.stamina >= victim.max)
      victim.causes = victim.causes.filter(({ name }) => !/^(incapacitated|cannot-glide)/.test(name));
  },
};
