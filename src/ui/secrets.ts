import { isNamedOpenly } from "../foundry/battlefield.ts";
import { type Character, findActor, findToken, type Pawn } from "../foundry/documents.ts";
import type { Party } from "../referee/card.ts";
import { type Phrase, say } from "../rules/text.ts";

/** Whether this viewer may see an actor's numbers. */
export function observes(actor: Character | null | undefined): boolean {
  return game.user.isGM || actor?.testUserPermission(game.user, "OBSERVER") === true;
}

export function tokenName(token: Pawn): Phrase {
  return isNamedOpenly(token) || observes(token.actor) ? token.name : say("someone");
}

export function partyName(party: Party | undefined): Phrase {
  if (!party) return say("nobody");
  const token = findToken(party.token);
  if (token) return tokenName(token);
  return party.name && (party.open || observes(findActor(party.actor))) ? party.name : say("someone");
}

/** Whether this viewer may know who it is. */
export function isKnown(party: Party): boolean {
  return typeof partyName(party) === "string";
}
