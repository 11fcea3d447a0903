import { isNamedOpenly } from "../foundry/battlefield.ts";
import { type ActorDoc, findActor, findToken, type TokenDoc } from "../foundry/documents.ts";
import { isHidden, type Party } from "../referee/read.ts";
import { type Phrase, text } from "../rules/text.ts";

/** Whether this viewer may see an actor's numbers. */
export function observes(actor: ActorDoc | null | undefined): boolean {
  return game.user.isGM || actor?.testUserPermission(game.user, "OBSERVER") === true;
}

/** Whether this viewer may know that somebody is there at all. */
export function isSeen(party: Party | undefined): boolean {
  return !isHidden(party) || observes(findActor(party?.actor));
}

export function tokenName(token: TokenDoc): Phrase {
  return (isNamedOpenly(token) && !token.hidden) || observes(token.actor) ? token.name : text("someone");
}

export function partyName(party: Party | undefined): Phrase {
  if (!party) return text("nobody");
  const token = findToken(party.token);
  if (token) return tokenName(token);
  return party.name && ((party.open && !party.hidden) || observes(findActor(party.actor)))
    ? party.name
    : text("someone");
}

/** Whether this viewer may know the name of this attacker or victim. */
export function isKnown(party: Party): boolean {
  return typeof partyName(party) === "string";
}
