// An applied fall puts its token on the ground, and Undo puts it back.

import { findToken, type TokenDoc } from "../../foundry/documents.ts";
import { groundUnder } from "../../foundry/places.ts";
import { type CardShot, isApplied } from "../card/stored/card.ts";
import { update } from "../writer/writes.ts";

function fallerIn({ hurt, target }: CardShot): TokenDoc | undefined {
  return hurt?.fallsFrom === undefined ? undefined : findToken(target?.token);
}

/** The token may have moved since its fall was posted, and Undo returns it to where Apply found it. */
export function noteHeight(shot: CardShot): void {
  const token = fallerIn(shot);
  if (token && !shot.hits.some(isApplied)) shot.hurt = { ...shot.hurt, fallsFrom: token._source.elevation };
}

/** It can be repeated, and leaves alone a token that somebody has moved up or down since. */
export async function moveFaller(shot: CardShot): Promise<void> {
  const token = fallerIn(shot);
  if (!token) return;
  const ground = groundUnder(token);
  const air = Math.max(ground, shot.hurt?.fallsFrom ?? ground);
  const [from, to] = shot.hits.some(isApplied) ? [air, ground] : [ground, air];
  if (from !== to && token._source.elevation === from) await update(token, { elevation: to });
}
