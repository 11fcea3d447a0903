import { caughtIn, centreOf } from "../../foundry/blast.ts";
import { findToken } from "../../foundry/documents.ts";
import { hurtOf } from "../../rules/hurt.ts";
import type { Survey } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import type { Card, CardShot } from "./card.ts";

export function radiusOf({ ruleset }: Pick<Card, "ruleset">, shot: CardShot): number {
  return hurtOf(rulesetById(ruleset), shot)?.radius ?? 0;
}

/** Who is in a shot's blast, from the map as it is now. */
export function surveyBlast(card: Card, shot: CardShot): Survey & { outside: boolean } {
  const centre = shot.blast?.centre ?? centreOf(findToken(shot.target?.token));
  const caught = centre
    ? caughtIn(centre, radiusOf(card, shot), rulesetById(card.ruleset).unit).map(({ uuid }) => uuid)
    : [];
  return {
    values: {},
    bystanders: caught.flatMap((id) => (id === shot.target?.token ? [] : { id, role: "area" })),
    outside: shot.blast?.placed === true && !caught.includes(shot.target?.token ?? ""),
  };
}
