import { caughtIn, centreOf } from "../../../foundry/blast.ts";
import { findToken, oneForEachActor } from "../../../foundry/documents.ts";
import { hurtOf } from "../../../rules/damage/hurt.ts";
import type { Survey } from "../../../rules/ruleset.ts";
import { rulesetById } from "../../../rules/rulesets.ts";
import type { Card, CardShot } from "../stored/card.ts";

/** The radius of a shot's blast, in the ruleset's unit. 0 if it has none. */
export function radiusOf({ ruleset }: Pick<Card, "ruleset">, shot: CardShot): number {
  return hurtOf(rulesetById(ruleset), shot)?.radius ?? 0;
}

/** Who is in a shot's blast, from the map as it is now. `outside` says that the GM moved it off its target. */
export function surveyBlast(card: Card, shot: CardShot): Survey & { outside: boolean } {
  const target = findToken(shot.target?.token);
  const centre = shot.blast?.centre ?? centreOf(target);
  const caught = centre ? caughtIn(centre, radiusOf(card, shot), rulesetById(card.ruleset).unit) : [];
  const outside = shot.blast?.setByGM === true && !caught.some((token) => token === target);
  const victims = oneForEachActor(target && !outside ? [target, ...caught] : caught);
  return {
    values: {},
    bystanders: victims.flatMap((token) => (token === target ? [] : { id: token.uuid, role: "area" })),
    outside,
  };
}
