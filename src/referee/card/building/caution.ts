// A caution is a card's warning that its attacker should not have attacked. Automatic mode leaves such a shot to the GM.

import type { Weapon } from "../../../adapters/adapter.ts";
import { type ActorDoc, findActor } from "../../../foundry/documents.ts";
import { asCondition } from "../../../rules/conditions/cause.ts";
import type { Ruleset } from "../../../rules/ruleset.ts";
import { rulesetById } from "../../../rules/rulesets.ts";
import { ifKnown } from "../../../rules/values/field.ts";
import type { Text } from "../../../rules/values/text.ts";
import { conditionAgainstAttack, reasonNotToAttack } from "../../creature/attacker.ts";
import { entryId, messageOf } from "../results/entries.ts";
import {
  asAttackShot,
  type AttackShot,
  type Card,
  type CardShot,
  hitsOf,
  isApplied,
  readCard,
} from "../stored/card.ts";

type Caution = Pick<AttackShot, "caution" | "cautionCause">;

/** What a new shot stores of the reason why its attacker should not attack. */
export function cautionFor(ruleset: Ruleset, actor: ActorDoc, weapon: Weapon): Caution {
  const active = conditionAgainstAttack(ruleset, actor, weapon);
  const entry = active && asCondition(active.mainCause)?.entry;
  return {
    caution: reasonNotToAttack(ruleset, actor, weapon),
    cautionCause: active && entry ? { condition: active.condition, entry } : undefined,
  };
}

/** Whether the GM has undone the hit that brought a condition, or overruled the save against it. */
function wasTakenBack({ condition, entry }: NonNullable<Caution["cautionCause"]>): boolean {
  const message = messageOf(entry);
  const card = message && ifKnown(() => readCard(message));
  if (!card) return false;
  const hit = hitsOf(card).find((hitRef) => entryId(hitRef) === entry)?.hit;
  if (!hit || !isApplied(hit)) return true;
  return hit.outcomes.some(
    ({ spared, consequence }) => spared && consequence.brings.some((each) => each.condition === condition),
  );
}

/** A shot's caution as it was at the roll. If its cause was taken back, the attacker is judged as they are now. */
export function cautionOf(card: Card, shot: CardShot): Text | undefined {
  const { caution, cautionCause } = asAttackShot(shot) ?? {};
  if (!cautionCause || !wasTakenBack(cautionCause)) return caution;
  const actor = findActor(shot.attacker.actor);
  return actor && reasonNotToAttack(rulesetById(card.ruleset), actor, { name: shot.weapon });
}
