import { findPart, type Part } from "../../body/body-plan.ts";
import type { ConditionOnPart } from "../../conditions/condition.ts";
import type { Treatable, Creature } from "../../ruleset.ts";
import { woundResource } from "./own-parts.ts";
import { BLINDING_WOUNDS, cripples, isVital, maims, poolOf, derived } from "./wounds.ts";

function woundsOf({ plan, stat }: Creature, part: Part): number {
  return stat(woundResource(plan, poolOf(plan, part)));
}

/** The most wounds on any part of a kind. */
function woundsOn(victim: Creature, kind: string): number {
  const parts = victim.plan.parts.filter(({ like }) => like === kind);
  return Math.max(0, ...parts.map((part) => woundsOf(victim, part)));
}

export function diesOfWounds(victim: Creature): boolean {
  return victim.plan.parts.filter(isVital).some((part) => maims(victim, part, woundsOf(victim, part)));
}

export function healed(victim: Creature, { condition, part }: ConditionOnPart, before?: Creature): boolean {
  const mended = (kind: string): boolean => !before || woundsOn(victim, kind) < woundsOn(before, kind);
  const sees = (): boolean => mended("eye") && woundsOn(victim, "eye") < BLINDING_WOUNDS;
  switch (condition) {
    case "dead":
      return (mended("head") || mended("torso")) && !diesOfWounds(victim);
    case "blinded":
      return sees();
    // Any healing of the head is medical attention for an eye.
    case "agony":
    case "incapacitated":
      return before ? mended("eye") : sees();
    case "cardiac-arrest":
      return (
        mended("heart") &&
        !victim.plan.parts.some((each) => each.like === "heart" && cripples(victim, each, woundsOn(victim, "heart")))
      );
    // A blinded eye cripples the head with fewer wounds than it takes otherwise.
    case "crippled":
      return (
        findPart(victim.plan, part)?.like === "head" && sees() && !derived(victim).some((each) => each.part === part)
      );
    default:
      return false;
  }
}

/** Medical attention for an eye cancels the pain roll and the loss of the eye, but incapacitation still lasts its two rounds. */
export function treat<T extends Treatable>(treated: string, brought: readonly T[]): T[] {
  if (treated === "crippled") return brought.filter(({ condition }) => condition !== treated);
  // The agony counts those rounds until the first treatment.
  const clock = brought.find((each) => ["agony", "incapacitated"].includes(each.condition) && each.clock?.left)?.clock;
  return brought.flatMap((each) => {
    const attended = { ...each, sequel: undefined, asked: false };
    if (each.condition === "incapacitated") return clock ? { ...attended, clock } : [];
    if ([treated, "agony", "unconscious"].includes(each.condition)) return [];
    return each.condition === "blinded" ? { ...attended, clock: undefined } : each;
  });
}
