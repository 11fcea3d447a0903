import { type ActorDoc, findToken, type MessageDoc } from "../../foundry/documents.ts";
import { FLAGS } from "../../foundry/flags.ts";
import { host } from "../../hosts/current.ts";
import { listAt, numberAt } from "../../hosts/reading/sheet.ts";
import type { Card, CardShot } from "./card.ts";
import { type OpenCard, unsettledCards } from "./open.ts";

// Some game systems take a hit's damage as it is rolled. That is given back before any hit is applied to the victim,
// so that a waiting hit counts for nothing, whatever the order in which the GM applies them.

/** The shots of a card for which the game system's damage is still on this actor's sheet. */
export function shotsTakenFrom(card: Card, actor: ActorDoc): CardShot[] {
  return (card.dismissed ? [] : card.shots).filter(
    ({ taken, hits, target }) => taken > 0 && !hits[0]?.wound && findToken(target?.token)?.actor === actor,
  );
}

export function cardsTakenByHost(): OpenCard[] {
  const hasTaken = (message: MessageDoc): boolean =>
    listAt(message, `${FLAGS}.card.shots`).some((shot) => (numberAt(shot, "taken") ?? 0) > 0);
  return host().takesDamage ? unsettledCards(hasTaken) : [];
}
