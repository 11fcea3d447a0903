import { DEAD, INCAPACITATED, UNCONSCIOUS } from "../condition.ts";
import type { Values } from "../field.ts";
import { readPercentile } from "../percentile.ts";
import type { Ruleset } from "../ruleset.ts";
import { text } from "../text.ts";
import { CONTAINERS, EARTH_PONY, PARTS, PLANS, RULESET_ID, WEAPONS } from "./bodies.ts";
import { describe } from "./describe.ts";
import { CRITICAL_PERCENT, injure } from "./injure.ts";
import { odds } from "./odds.ts";
import { strike } from "./strike.ts";
import { survey } from "./survey.ts";
import { isShot, WEAPON_KINDS } from "./weapons.ts";
import { countsWounds, healed, isGear, isVital, standing } from "./wounds.ts";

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
const EVENTS = ["disarmed", "explosion", "spell-disrupted", "falling", "torn-open"];
const OFF = { kind: "switch", initial: false } as const;

export const equestriaRuleset: Ruleset = {
  id: RULESET_ID,
  options: [
    { id: "randomLocation", ...OFF, firstRun: true },
    { id: "hideGenitals", ...OFF, firstRun: true },
    { id: "weaponCondition", ...OFF },
  ],
  stats: [
    ...POOLS.map(({ id }) => ({ id: `wounds-${id}`, initial: 0, track: { min: 0 }, part: id })),
    ...["endurance", "strength", "luck", "magic"].map((id) => ({ id })),
    { id: "mightyTelekinesis", initial: 0, part: "horn" },
    { id: "damagePerWound", initial: 10 },
    ...[...POOLS.map(({ id }) => id), ...CONTAINERS].map((id) => ({ id: `dt-${id}`, initial: 0, part: id })),
  ],
  attackFields: [
    { id: "base", kind: "number", example: 50, min: 0, max: 300, on: ["attack", "odds"] },
    { id: "steps", kind: "number", initial: 0, min: -10, max: 10, on: ["attack", "odds"], oneOff: true },
    { id: "flat", kind: "number", initial: 0, min: -200, max: 200, on: ["attack"], oneOff: true },
    { id: "weaponKind", kind: "choice", initial: "gun", choices: WEAPON_KINDS, on: ["attack"] },
    {
      id: "grip",
      kind: "choice",
      initial: "mouth",
      choices: ["mouth", "telekinesis", "upright", "saddle"],
      on: ["attack"],
    },
    { id: "spray", ...OFF, on: ["attack"] },
    { id: "blast", kind: "number", initial: 0, min: 0, max: 1000, on: ["attack"] },
    { id: "criticalPercent", kind: "number", initial: CRITICAL_PERCENT, min: 100, max: 1000, on: ["attack"] },
    {
      id: "wings",
      kind: "choice",
      initial: "folded",
      choices: ["folded", "spread", "flying"],
      on: ["aim", "card"],
      oneOff: true,
    },
    { id: "bellyUp", ...OFF, on: ["aim", "card"], oneOff: true },
    {
      id: "facing",
      kind: "choice",
      initial: "front",
      choices: ["front", "side", "back", "above"],
      on: ["card"],
      gmOnly: true,
      oneOff: true,
    },
    ...["adjacent", "flanked", "levitated", "explosive", "splitBurst"].map((id) => ({
      id,
      ...OFF,
      on: ["card" as const],
      gmOnly: true as const,
      oneOff: true as const,
    })),
  ],
  conditions: [
    DEAD,
    UNCONSCIOUS,
    INCAPACITATED,
    { id: "blinded", status: "blind", remedy: "treat" },
    { id: "deaf", status: "deaf" },
    { id: "stunned", status: "stun" },
    { id: "cardiac-arrest", remedy: "treat" },
    ...["crippled", "maimed", "grounded", "hard-of-hearing", "disoriented", "agony", "lost-eye", "reeling"].map(
      (id) => ({ id }),
    ),
    ...EVENTS.map((id) => ({ id, event: true as const })),
  ],
  plans: PLANS,
  fitPlan(plan, { hideGenitals, randomLocation }) {
    const parts = plan.parts.filter(({ like }) => hideGenitals !== true || like !== "genitals");
    // Rolls that nobody makes would only mislead on the diagram.
    const isRolled = randomLocation === true || plan.name !== undefined;
    return { ...plan, parts: isRolled ? parts : parts.map((part) => ({ ...part, rolls: undefined })) };
  },

  volley: () => ({ shots: 1, targets: 1 }),
  readRoll(plain) {
    const { roll, chance } = readPercentile(plain) ?? {};
    return roll === undefined ? undefined : { roll, values: { ...(chance !== undefined && { base: chance }) } };
  },
  survey,
  odds,
  strike,
  switches({ values, cover, aim }, plan, part, options?: Values) {
    const kind = part?.like ?? "";
    const matters = {
      wings: kind === "wing",
      bellyUp: kind === "genitals",
      facing: part && aim === undefined && plan.name === undefined && options?.randomLocation === true,
      adjacent: values.adjacent === true && isShot(values),
      flanked: cover.length > 0 && isShot(values),
      levitated: WEAPONS.includes(kind) && kind !== "saddle-weapon",
      explosive: WEAPONS.includes(kind),
      splitBurst: !part && values.spray === true,
    };
    return Object.entries(matters).flatMap(([id, yes]) => (yes ? [id] : []));
  },
  threats: (part) => [
    ...(part.multiplier === 1 ? [] : [text("equestria.threat.damage", { by: part.multiplier })]),
    ...(isVital(part) ? [text("equestria.threat.lethal")] : []),
    ...(THREATS[part.like] ?? []).map((condition) => text(`condition.${condition}.name`)),
    ...(isGear(part) ? [text("equestria.threat.gear")] : []),
  ],
  // A blast or a split burst is one roll for everybody it hits.
  rollDamage: (_, formula, dice) => dice("damage", formula, "roll"),
  injure,

  standing,
  healed,
  describe,
};
