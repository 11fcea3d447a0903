import { type BodyPlan, findPart, Part, partName, partsAt } from "../../body/body-plan.ts";
import { mostDangerousFirst, partsNear } from "../../attack/bump.ts";
import { COMMON_CONDITIONS, DAZED, DROPPED, PRONE, STUNNED, UNCONSCIOUS, WINDED } from "../../conditions/condition.ts";
import type { AttackField, Option, ValuesOf } from "../../values/field.ts";
import { type InflictedCondition, type Injury, asDuration } from "../../damage/injury.ts";
import { atRandom, diceFormula, locationDice, spread } from "../../body/location-dice.ts";
import { multiply } from "../../damage/multiply.ts";
import {
  DEFAULT_AFTERMATH,
  DEFAULT_AREA,
  DEFAULT_ATTACK,
  DEFAULT_BODY,
  DEFAULT_DAMAGE,
  DEFAULT_SAVES,
} from "../../defaults.ts";
import { pool } from "../../health/pool.ts";
import type { DamageContext, Dice, Odds, Ruleset, Situation, SystemHit, Unlocated } from "../../ruleset.ts";
import { Shot, LocationResult } from "../../attack/shot.ts";
import { signed, type Text, text } from "../../values/text.ts";
import { PLANS, RULESET_ID } from "./bodies.ts";

const OPTIONS = [
  { id: "health", kind: "choice", initial: "system", choices: ["system", "module"], firstRun: "module" },
  { id: "locate", kind: "choice", initial: "all", choices: ["all", "critical", "major"], firstRun: "system" },
  { id: "victims", kind: "choice", initial: "both", choices: ["both", "characters", "npcs"], firstRun: "system" },
  { id: "bump", kind: "number", initial: 0, min: 0, max: 5 },
] as const satisfies readonly Option[];

const ATTACK_FIELDS = [
  { id: "flanked", kind: "switch", initial: false, on: ["card"], gmOnly: true, oneOff: true },
] as const satisfies readonly AttackField[];

type AttackValues = ValuesOf<typeof ATTACK_FIELDS>;
type Options = ValuesOf<typeof OPTIONS>;

function coverAgainst({ values, cover }: Shot<AttackValues>): string[] {
  return values.flanked === true ? [] : cover;
}

function aimNote({ aimsWithDisadvantage }: BodyPlan, part: Part): Text {
  const words = { part: partName(part), amount: signed(part.aim ?? 0) };
  if (!aimsWithDisadvantage) return text("house.aimed", words);
  return text(part.aim ? "house.aimedWithBoth" : "house.aimedWithDisadvantage", words);
}

function locateHits(
  { shot, target: { plan }, options: { bump = 0 } }: Situation<AttackValues, Options>,
  dice: Dice,
): LocationResult[] {
  const land = (rolled: Part, parts: Part[], note: Text): LocationResult[] => {
    const choices = mostDangerousFirst(parts).flatMap(({ id }) => (coverAgainst(shot).includes(id) ? [] : id));
    return [
      {
        key: "shot",
        outcome: choices.length > 0 ? "hit" : "covered",
        rolled: rolled.id,
        choices,
        notes: [note],
        reach: note,
      },
    ];
  };
  const aimed = findPart(plan, shot.aim);
  if (aimed) return land(aimed, [aimed], aimNote(plan, aimed));
  const { part, roll } = atRandom(plan, "shot", dice);
  const note = text("house.location", { dice: diceFormula(locationDice(plan)), roll, part: partName(part) });
  return land(part, bump > 0 ? partsNear(plan, roll, bump) : [part], note);
}

/** The odds of each part, given that the game system has let the attack hit. */
function odds({ shot, target: { plan }, options: { bump = 0 } }: Situation<AttackValues, Options>): Odds {
  const isOpen = ({ id }: Part): boolean => !coverAgainst(shot).includes(id);
  const landings = [...spread(locationDice(plan))].flatMap(([roll, chance]) => {
    if (bump > 0) return { chance, open: partsNear(plan, roll, bump).filter(isOpen) };
    // Parts on the same roll, such as two arms, share its chance.
    const sharing = partsAt(plan, roll);
    return sharing.map((part) => ({ chance: chance / sharing.length, open: isOpen(part) ? [part] : [] }));
  });
  const chanceOf = (isWanted: (open: Part[]) => boolean): number => {
    const total = landings.filter(({ open }) => isWanted(open)).reduce((sum, { chance }) => sum + chance, 0);
    return Math.min(1, total);
  };
  const parts = plan.parts.map((part) => {
    const canAim = part.aim !== undefined && isOpen(part);
    return [part.id, { unaimed: chanceOf((open) => open.includes(part)), ...(canAim && { aimed: 1 }) }] as const;
  });
  return { hit: chanceOf(({ length }) => length > 0), parts: Object.fromEntries(parts) };
}

/** The least share of the maximum that makes a hit heavy. */
const HEAVY = 0.25;

function whyNoLocation(hit: SystemHit, { locate, victims }: Options): Unlocated | undefined {
  if (victims === (hit.isOnPlayerCharacter ? "npcs" : "characters")) return "side";
  if (locate === "all" || hit.isCritical || hit.isAimed) return undefined;
  if (locate !== "major") return "notCritical";
  // A part's total would be wrong without the small hits.
  const counts = hit.addsUp === true || hit.fells || hit.damage >= HEAVY * (hit.maximum ?? Infinity);
  return counts ? undefined : "light";
}

function injure(context: DamageContext<AttackValues, Options>): Injury {
  const { shot, part, options, isHealthTheSystems } = context;
  // Rounded down, as most games do.
  const { damage, notes } = multiply(context.damage, part.multiplier, "down");
  const taken =
    options.health === "module" && !shot.dealt && !isHealthTheSystems
      ? { changes: [{ resource: "hp", by: 0 - damage }] }
      : { changes: [], leftToSystem: true };
  return { part: part.id, damage, layers: [], notes, consequences: [], ...taken };
}

/** Somebody at 0 is down already, so nothing brief matters, and only what outlasts the fight is worth a save. */
function isMootAtZero(
  { condition, duration }: Pick<InflictedCondition, "condition" | "duration">,
  hasSave: boolean,
): boolean {
  const { unit } = asDuration(duration) ?? {};
  const endsWithAttacker = duration && "until" in duration && duration.until === "attackersTurn";
  const isBrief = unit === "rounds" || unit === "turns" || endsWithAttacker === true;
  return (
    isBrief || (hasSave && [UNCONSCIOUS, STUNNED, DAZED, WINDED, PRONE, DROPPED].some(({ id }) => id === condition))
  );
}

/** Locations for any game. All that a hit brings is in the body plan. */
export const houseRuleset: Ruleset<AttackValues, Options, typeof RULESET_ID> = {
  id: RULESET_ID,
  trigger: "damageRoll",
  turnUnit: "rounds",
  turnSeconds: 6,
  unit: "ft",
  options: OPTIONS,
  // Hit points stop at 0, as when a number is typed on a token's bar.
  stats: [
    { id: "hp", bar: "value", resource: { min: 0, max: "maxHp" } },
    { id: "maxHp", bar: "max" },
  ],
  conditions: COMMON_CONDITIONS,
  plans: PLANS,

  body: { ...DEFAULT_BODY, anatomy: "examples", disarming: ["hand", "arm"] },
  attack: {
    ...DEFAULT_ATTACK,
    fields: ATTACK_FIELDS,
    readRoll: ({ total }) => ({ roll: total, values: {} }),
    coverAgainst,
    odds,
    locateHits,
    whyNoLocation,
    switches: ({ cover }) => (cover.length > 0 ? ["flanked"] : []),
  },
  damage: { ...DEFAULT_DAMAGE, injure, isLeftToSystem: ({ health }) => health !== "module" },
  area: DEFAULT_AREA,
  saves: DEFAULT_SAVES,
  health: pool("hp", "maxHp"),
  aftermath: {
    ...DEFAULT_AFTERMATH,
    isMootAtZero,
    healed({ stat }, { condition }, before) {
      if (before && stat("hp") <= before.stat("hp")) return false;
      return condition === "dead" ? stat("hp") > 0 : condition === "incapacitated" && stat("hp") >= stat("maxHp");
    },
  },
};
