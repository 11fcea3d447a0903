import { idFor } from "../../../foundry/chat.ts";
import type { MessageDoc } from "../../../foundry/documents.ts";
import { ifKnown } from "../../../rules/values/field.ts";
import { lands } from "../results/assess.ts";
import { hitsOf, readCard, victimOf } from "../stored/card.ts";
import { cardIdFor } from "../stored/attack-flag.ts";

// One roll in chat may hurt on several cards. Their ids begin alike, which is how the roll finds them again.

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
  const derived = hits.filter(
    (hitRef) => hitRef.hit.wound ?? (lands(hitRef) && !hitRef.hit.undone && !hitRef.hit.skipped),
  );
  return [...new Set(derived.flatMap((hitRef) => victimOf(hitRef)?.name ?? []))];
}
