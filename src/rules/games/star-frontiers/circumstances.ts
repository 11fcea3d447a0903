import { findPart, isMachine, type Part } from "../../body/body-plan.ts";
import type { Circumstances, CreatureSnapshot, Hand, Creature } from "../../ruleset.ts";
import type { SituationalModifier } from "../../attack/shot.ts";
import { text, type Text } from "../../values/text.ts";
import type { AttackValues } from "./fields.ts";

const DISABLING = ["numbed", "incapacitated", "maimed"];

/** The limbs that are out of use. A wing lies behind its arm, but holds nothing. */
function useless({ plan, conditions }: CreatureSnapshot): Part[] {
  return conditions
    .flatMap(({ condition, part }) => (DISABLING.includes(condition) ? (findPart(plan, part) ?? []) : []))
    .filter(({ like }) => like !== "wing");
}

export function handInUse(creature: CreatureSnapshot, hand: Hand): Part["side"] {
  const sides = hand === "left" ? (["left", "right"] as const) : (["right", "left"] as const);
  return sides.find((side) => !useless(creature).some((part) => part.region === "arm" && part.side === side));
}

export function situationalModifiers({ values, attacker, target }: Circumstances<AttackValues>): SituationalModifier[] {
  const { hand, isAtHalf, plan } = attacker;
  const isMelee = values.melee === true;
  // prettier-ignore
  const all = [
    { id: "halfStamina", amount: -10, on: isAtHalf && !isMachine(plan) },
    { id: "wrongHand", amount: -10, on: hand !== "both" && handInUse(attacker, hand) !== hand },
    { id: "prone", amount: -5, on: target.isProne && !isMelee, ofTarget: true },
    { id: "stunned", amount: 20, on: target.isStunned && isMelee, ofTarget: true },
  ] as const;
  return all.filter(({ on }) => on).map((modifier) => ({ ...modifier, name: text(`offer.${modifier.id}`) }));
}

export function movement(victim: Creature): Text | undefined {
  const speed = useless(victim).some(({ region }) => region === "leg") ? victim.speed?.() : undefined;
  if (speed?.run === undefined) return undefined;
  const { walk, run } = speed;
  return text("starFrontiers.movement", { walk: walk / 2, run: run / 2, usualWalk: walk, usualRun: run });
}
