import { isNamedOpenly } from "../foundry/battlefield.ts";
import { type ActorDoc, findActor, findToken, type TokenDoc } from "../foundry/documents.ts";
import { setting } from "../foundry/settings.ts";
import { type Assessed, isHidden, type Party } from "../referee/read.ts";
import { type Phrase, text } from "../rules/text.ts";

/** Whether this viewer may see an actor's numbers. */
export function observes(actor: ActorDoc | null | undefined): boolean {
  return game.user.isGM || actor?.testUserPermission(game.user, "OBSERVER") === true;
}

/** Whether this viewer may see a hit's numbers. What the GM shows everybody waits until the hit is applied. */
export function seesNumbers({ actor, state }: Pick<Assessed, "actor" | "state">): boolean {
  return observes(actor) || (state === "applied" && setting("playersSee") === "numbers");
}

/** Whether this viewer may be told what a hit did. */
export function seesEffect({ actor }: Pick<Assessed, "actor">): boolean {
  return observes(actor) || setting("playersSee") !== "nothing";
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
