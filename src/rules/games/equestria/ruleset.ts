import { isOwnPlan, WHOLE_BODY } from "../../body/body-plan.ts";
import { BLEEDING, DEAD, DROPS, INCAPACITATED, MAIMED, STUNNED, UNCONSCIOUS } from "../../conditions/condition.ts";
import { given, numberOf } from "../../values/field.ts";
import { PERCENTILE_SAVES, readPercentile } from "../../dice/percentile.ts";
import { DEFAULT_AFTERMATH, DEFAULT_ATTACK, DEFAULT_BODY, DEFAULT_DAMAGE } from "../../defaults.ts";
import { countsByPart } from "../../health/by-part.ts";
import type { Ruleset } from "../../ruleset.ts";
import { text } from "../../values/text.ts";
import { CONTAINERS, EARTH_PONY, PARTS, PLANS, RULESET_ID, WEAPONS } from "./bodies.ts";
import { describe, movement } from "./describe.ts";
import { ATTACK_FIELDS, type AttackValues, type Options, OPTIONS } from "./fields.ts";
import { sizeQuestion } from "./gear.ts";
import { diesOfWounds, healed, treat } from "./healing.ts";
import { fall, mend, partsHurt } from "./hurts.ts";
import { injure } from "./injure.ts";
import { MFD } from "./mfd.ts";
import { odds } from "./odds.ts";
import { countedAs } from "./own-parts.ts";
import { save, SAVE_STATS } from "./saves.ts";
import { locateHits } from "./locate-hits.ts";
import { survey } from "./survey.ts";
import { coverAgainst, injuryModifiers, placeModifiers } from "./to-hit.ts";
import { forbids, isBlast, isHeld, isShot, weaponIs } from "./weapons.ts";
import { countsWounds, isGear, isVital, derived, poolOf, statsFor, woundCount, woundsToMaim } from "./wounds.ts";

const THREATS: Partial<Record<string, string[]>> = {
  head: ["crippled"],
  torso: ["crippled"],
  leg: ["crippled"],
  arm: ["disarmed", "crippled"],
  wing: ["grounded"],
  horn: ["spell-disrupted", "crippled"],
  eye: ["blinded", "incapacitated"],
  ear: ["hard-of-hearing", "disoriented"],
  heart: ["cardiac-arrest"],
  genitals: ["stunned"],
  mane: ["maimed"],
  tail: ["maimed"],
  pistol: ["disarmed"],
  rifle: ["disarmed"],
  "big-gun": ["disarmed"],
};

const POOLS = PARTS.filter((part) => countsWounds(EARTH_PONY, part));
const EARS = PARTS.filter(({ like }) => like === "ear");

export const equestriaRuleset: Ruleset<AttackValues, Options, typeof RULESET_ID> = {
  id: RULESET_ID,
  trigger: "attackRoll",
  turnUnit: "turns",
  turnSeconds: 6,
  unit: "ft",
  weaponQuestion: sizeQuestion,
  options: OPTIONS,
  stats: [
    ...POOLS.map(({ id }) => ({ id: `wounds-${id}`, initial: 0, resource: { min: 0 }, part: id })),
    ...EARS.map(({ id }) => ({ id: `deafened-${id}`, initial: 0, resource: { min: 0 }, part: id })),
    ...["endurance", "strength", "luck", "magic"].map((id) => ({ id })),
    { id: "mightyTelekinesis", initial: 0, part: "horn" },
    { id: "damagePerWound", initial: 10 },
    ...[...POOLS.map(({ id }) => id), ...CONTAINERS].map((id) => ({ id: `dt-${id}`, initial: 0, part: id })),
  ],
  conditions: [
    DEAD,
    UNCONSCIOUS,
    INCAPACITATED,
    { id: "blinded", status: "blind", remedy: "treat" },
    { id: "deaf", status: "deaf" },
    STUNNED,
    { id: "agony", stops: true },
    { id: "reeling", stops: true },
    { id: "disarmed", ...DROPS },
    { id: "cardiac-arrest", remedy: "treat", forbids: ["wake"] },
    { id: "crippled", local: true },
    MAIMED,
    { id: "grounded", grounds: true },
    ...["hard-of-hearing", "disoriented", "lost-eye"].map((id) => ({ id })),
    { id: "torn-open", ...DROPS },
    // Nothing says whether there was a spell, so it makes no headline.
    { id: "spell-disrupted", event: true, quiet: true },
    { id: "explosion", event: true, hurts: "blast" },
    { id: "falling", event: true, hurts: "fall" },
    BLEEDING,
  ],
  plans: PLANS,

  body: {
    ...DEFAULT_BODY,
    drawings: ["earth-pony", "unicorn", "pegasus", "alicorn"],
    fitPlan(plan, { hideGenitals, randomLocation }) {
      const parts = plan.parts.filter(({ like }) => hideGenitals !== true || like !== "genitals");
      // Rolls that nobody makes would only mislead on the diagram.
      const isRolled = randomLocation === true || isOwnPlan(plan);
      return { ...plan, parts: isRolled ? parts : parts.map((part) => ({ ...part, rolls: undefined })) };
    },
    countedAs,
    statsFor,
    threats: (part) => [
      ...(part.multiplier === 1 ? [] : [text("equestria.threat.damage", { by: part.multiplier })]),
      ...(isVital(part) ? [text("equestria.threat.lethal")] : []),
      ...(THREATS[part.like] ?? []).map((condition) => text(`condition.${condition}.name`)),
      ...(isGear(part) ? [text("equestria.threat.gear")] : []),
    ],
  },
  attack: {
    ...DEFAULT_ATTACK,
    fields: ATTACK_FIELDS,
    readRoll(plain) {
      const { roll, chance } = readPercentile(plain) ?? {};
      return roll === undefined ? undefined : { roll, values: given({ base: chance }) };
    },
    survey,
    situationalModifiers: injuryModifiers,
    placeModifiers,
    isHeld,
    isMelee: (values) => weaponIs(values, "melee"),
    forbids,
    coverAgainst,
    odds,
    locateHits,
    rollNotes: ["equestria.roll"],
    switches({ values, cover, aim }, plan, part, options?: Options) {
      const kind = part?.like ?? "";
      const matters = {
        wings: kind === "wing",
        bellyUp: kind === "genitals",
        facing: part && aim === undefined && !isOwnPlan(plan) && options?.randomLocation === true,
        adjacent: values.adjacent === true && isShot(values),
        flanked: cover.length > 0 && isShot(values),
        levitated: WEAPONS.includes(kind) && kind !== "saddle-weapon",
        explosive: WEAPONS.includes(kind),
        splitBurst: !part && values.spray === true,
      };
      return Object.entries(matters).flatMap(([id, yes]) => (yes ? [id] : []));
    },
  },
  damage: {
    ...DEFAULT_DAMAGE,
    isCritical: ({ values }) => values?.critical === true,
    // A split burst is one roll for everybody it hits.
    roll: (_, formula, dice) => dice("damage", formula, "roll"),
    injure,
  },
  area: {
    hurtOf: (values) => (isBlast(values) ? { radius: numberOf(values, "blast") } : undefined),
    partsHurt,
    fall,
  },
  saves: {
    dice: PERCENTILE_SAVES,
    stats: SAVE_STATS,
    on: (victim, stat) => save(victim, SAVE_STATS.find((each) => each === stat) ?? "endurance", 0),
  },
  health: countsByPart({
    resource: "wounds-torso",
    count: woundCount,
    maximum: (victim, part) => woundsToMaim(victim, part) * victim.stat("damagePerWound"),
    taken: (victim, part) =>
      (woundCount(victim, poolOf(victim.plan, part))?.count ?? 0) * victim.stat("damagePerWound"),
    heal: mend,
    canHeal: (_plan, part) => !isGear(part),
  }),
  aftermath: {
    ...DEFAULT_AFTERMATH,
    derived,
    diesOfWounds,
    healed,
    cures: [{ id: "sleep", amount: "1", part: WHOLE_BODY }],
    treat,
    sequelSave: (victim) => save(victim, "endurance", MFD.half),
    movement,
    describe,
  },
};
