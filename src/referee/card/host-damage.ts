import { type ActorDoc, findToken, type MessageDoc } from "../../foundry/documents.ts";
import { FLAGS } from "../../foundry/flags.ts";
import { host } from "../../hosts/current.ts";
import { listAt, numberAt, textAt } from "../../hosts/reading/sheet.ts";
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

/** The uuids of the tokens from which the game system took damage for a message's card. */
export function tokensTakenFrom(message: MessageDoc): string[] {
  const shots = listAt(message, `${FLAGS}.card.shots`);
  return shots.flatMap((shot) => (numberAt(shot, "taken") ? textAt(shot, "target.token") : []));
}

export function cardsTakenByHost(): OpenCard[] {
  return host().takesDamage ? unsettledCards((message) => tokensTakenFrom(message).length > 0) : [];
}
