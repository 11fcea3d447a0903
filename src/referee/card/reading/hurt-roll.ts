import { idFor } from "../../../foundry/chat.ts";
import type { MessageDoc } from "../../../foundry/documents.ts";
import { ifKnown } from "../../../rules/values/field.ts";
import { lands } from "../results/assess.ts";
import { hitsOf, readCard, victimOf } from "../stored/card.ts";
import { cardIdFor } from "../stored/attack-flag.ts";

// A GM can use one chat roll as direct damage several times. The ids of those cards begin with the same 8 characters,
// made from the roll's id, so that they can be found again.

const STEM_LENGTH = 8;

function stemOf(roll: MessageDoc): string {
  return idFor("hurt", roll.id ?? "").slice(-STEM_LENGTH);
}

export function newCardIdFor(roll: MessageDoc): string {
  return stemOf(roll) + foundry.utils.randomID().slice(STEM_LENGTH);
}

/** The names of those whom a roll has hurt, or is waiting to hurt. */
export function victimsOfRoll(roll: MessageDoc): string[] {
  const [stem, own] = [stemOf(roll), cardIdFor(roll)];
  const messages = game.messages.filter(({ id }) => id === own || id.startsWith(stem));
  const cards = messages.flatMap((message) => ifKnown(() => readCard(message)) ?? []);
  const hits = cards.filter(({ dismissed }) => !dismissed).flatMap(hitsOf);
  const standing = hits.filter(
    (hitRef) => hitRef.hit.wound ?? (lands(hitRef) && !hitRef.hit.undone && !hitRef.hit.skipped),
  );
  return [...new Set(standing.flatMap((hitRef) => victimOf(hitRef)?.name ?? []))];
}
