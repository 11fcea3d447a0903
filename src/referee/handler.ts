import type { ActorDoc, MessageDoc, UserDoc } from "../foundry/documents.ts";
import { requireOwner } from "../foundry/permission.ts";
import { Refusal } from "../rules/values/text.ts";
import type { Request, RequestFor } from "./writer/request.ts";

export type Action = Request["action"];

/** The requests that a fight can do without. The writer loads their handlers when the first is made. */
export type RareAction =
  | "hurt"
  | "heal"
  | "explain"
  | "amend"
  | "overrule"
  | "undo"
  | "withdrawDamage"
  | "afflict"
  | "confirm"
  | "freeze"
  | "penalty"
  | "numbers"
  | "armour"
  | "unit"
  | "body"
  | "hand"
  | "passTime"
  | "aftermath"
  | "clearConditions";

export interface Handler<A extends Action> {
  /** Whether a player may ask for this. A GM may ask for anything. Throws a refusal where it has a better reason. */
  may?: (request: RequestFor<A>, player: UserDoc) => boolean;
  run: (request: RequestFor<A>, sender: UserDoc) => Promise<void>;
}

export type Handlers<Actions extends Action> = { [A in Actions]: Handler<A> };

export function requireMessage(id: string): MessageDoc {
  const message = game.messages.get(id);
  if (!message) throw new Refusal("refusal.noCard");
  return message;
}

/** Refuses a player who does not own all of these. */
export function owns(player: UserDoc, ...actors: (ActorDoc | null | undefined)[]): boolean {
  for (const actor of actors) requireOwner(player, actor);
  return true;
}
