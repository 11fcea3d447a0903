import { type BodyPlan, findPart, isMachine, type Part } from "../../body/body-plan.ts";
import { consequencesOf, isCertainDeath } from "../../damage/effects.ts";
import { type Consequence, type Injury, isBlocked, stepFrom } from "../../damage/injury.ts";
import { multiply } from "../../damage/multiply.ts";
import type { Dice } from "../../ruleset.ts";
import { shareOf, PER_TARGET_DICE } from "../../attack/shot.ts";
import { type Text, text } from "../../values/text.ts";
import { absorb, isArmourInDoubt } from "./defences.ts";
import { effectsOn, NOT_LETHAL, type TableEffect } from "./effects.ts";
import type { DamageContext, Shot } from "./fields.ts";

export function wingBehind(plan: BodyPlan, arm: Part): Part | undefined {
  return arm.like === "arm" ? plan.parts.find(({ like, side }) => like === "wing" && side === arm.side) : undefined;
}

export function hasEightLegs(plan: BodyPlan, part: Part): boolean {
  return part.like === "leg" && part.rolls !== undefined && findPart(plan, "leg-8") !== undefined;
}

function partStruck({ shot, part, victim: { plan } }: DamageContext, dice: Dice): Part {
  if (shot.values.wing === true) return wingBehind(plan, part) ?? part;
  if (shot.values.fromBehind === true && hasEightLegs(plan, part))
    return findPart(plan, `leg-${dice("leg", "1d8")}`) ?? part;
  return part;
}

/**
 * One target's damage. A burst is rolled once, gains 1d10 for each further target, and is shared: 23 among 3 is 8, 8
 * and 7.
 */
export function rollDamage({ shares, place, values }: Shot, formula: string, dice: Dice): number {
  if (values.burst !== true || shares === 1) return dice("damage", formula);
  const total = dice("damage", formula, "roll") + dice(PER_TARGET_DICE, `${shares - 1}d10`, "roll");
  return shareOf(total, { place, shares });
}

function reasonFor(threshold: TableEffect["threshold"], damage: number, max: number): Text {
  if (threshold === "tens") return text("starFrontiers.reason.tens", { damage, max, tens: Math.floor(max / 10) });
  if (threshold === "half") return text("starFrontiers.reason.half", { damage, max });
  return "over" in threshold
    ? text("starFrontiers.reason.over", { damage, max, percent: threshold.over })
    : text("starFrontiers.reason.from", { damage, max, percent: threshold.from });
}

/** The Stamina at or below which a hit on this part kills. */
function fatalStamina(plan: BodyPlan, { like }: Part): number | undefined {
  if (NOT_LETHAL.includes(like)) return undefined;
  return isMachine(plan) ? 0 : -1;
}

function effectsOf({ victim, options }: DamageContext, part: Part, damage: number, left: number): Consequence[] {
  const max = victim.stat("maxStamina");
  const stat = (id: string): number => (id === "stamina" ? left : victim.stat(id));
  const reached = (effects: readonly TableEffect[]): Consequence[] =>
    consequencesOf(
      effects,
      { part: part.id, damage, maximum: () => max, stat },
      ({ option, condition, threshold }) => ({
        key: option === "criticals" ? `critical-${condition}` : condition,
        reason: reasonFor(threshold, damage, max),
      }),
    );
  const effects = effectsOn(part, options);
  if (left > (fatalStamina(victim.plan, part) ?? -Infinity)) return reached(effects);

  const reason = text(left < 0 ? "starFrontiers.reason.lethal" : "starFrontiers.reason.wrecked", {
    damage,
    stamina: left + damage,
  });
  const byWounds = reached(effects.filter(isCertainDeath)).length === 0;
  return [{ key: "dead", reason, brings: [{ condition: "dead" }], byWounds }];
}

/** A knockout by the game system's rule, with its turns if its card rolled them. */
function knockout({ shot: { values }, location }: DamageContext): Consequence[] {
  if (values.knockout !== true && location.values?.knockout !== true) return [];
  const duration = { formula: String(values.knockoutTurns ?? "1d100"), unit: "turns" } as const;
  return [
    {
      key: "knockout",
      reason: text("starFrontiers.reason.knockout"),
      brings: [{ condition: "unconscious", duration }],
    },
  ];
}

export function injure(context: DamageContext, dice: Dice): Injury {
  const part = partStruck(context, dice);
  const { left: through, layers, changes } = absorb(context);
  const { damage, notes } = multiply(through, part.multiplier, "halfUp");

  const isInDoubt = isArmourInDoubt(context);
  if (isInDoubt) notes.push(text("starFrontiers.defence.unknownKind"));

  const stamina = context.victim.stat("stamina");
  const fatal = fatalStamina(context.victim.plan, part);
  const wound = { resource: "stamina", by: 0 - damage, ...(fatal === undefined ? { floor: 1 } : { fatal }) };
  const left = stepFrom(stamina, wound);
  if (left > stamina - damage) notes.push(text("starFrontiers.limbFloor"));
  const isAlive = !context.victim.conditions.some(({ condition }) => condition === "dead");
  if (left === 0 && damage > 0 && isAlive && !isMachine(context.victim.plan))
    notes.push(text("starFrontiers.downAtZero"));

  const consequences = damage > 0 ? effectsOf(context, part, damage, left) : [];
  const killed = consequences.some(({ brings }) => brings[0]?.condition === "dead");
  return {
    part: part.id,
    damage,
    layers,
    notes,
    // A hurt of no kind, such as a fall, is meant to pass armour by.
    ...(isInDoubt && context.shot.kind === "attack" && { asks: "damageKind" }),
    changes: [wound, ...changes],
    consequences: killed || isBlocked({ layers }) ? consequences : [...consequences, ...knockout(context)],
  };
}
