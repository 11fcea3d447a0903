// An applied fall puts its token on the ground, and Undo puts it back.

import { findToken, type TokenDoc } from "../../foundry/documents.ts";
import { groundUnder } from "../../foundry/places.ts";
import { type CardShot, isApplied } from "../card/stored/card.ts";
import { update } from "../writer/writes.ts";

function fallerIn({ hurt, target }: CardShot): TokenDoc | undefined {
  return hurt?.fallsFrom === undefined ? undefined : findToken(target?.token);
}

/** Records a falling token's elevation just before Apply, for Undo. It may have moved since the card was posted. */
export function noteHeight(shot: CardShot): void {
  const token = fallerIn(shot);
  if (token && !shot.hits.some(isApplied)) shot.hurt = { ...shot.hurt, fallsFrom: token._source.elevation };
}

/** Moves the token to the ground after Apply, or back up after Undo, unless somebody has changed its elevation. */
export async function moveFaller(shot: CardShot): Promise<void> {
  const token = fallerIn(shot);
  if (!token) return;
  const ground = groundUnder(token);
  const air = Math.max(ground, shot.hurt?.fallsFrom ?? ground);
  const [from, to] = shot.hits.some(isApplied) ? [air, ground] : [ground, air];
  if (from !== to && token._source.elevation === from) await update(token, { elevation: to });
}
