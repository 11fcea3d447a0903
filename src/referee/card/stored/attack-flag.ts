import * as v from "valibot";
import { idFor } from "../../../foundry/chat.ts";
import type { MessageDoc } from "../../../foundry/documents.ts";
import { readFlag, readFlagOrSkip } from "../../../foundry/flags.ts";
import { Values } from "../../../rules/values/field.ts";
import { listOf, ShortText, whole } from "../../../rules/values/input.ts";
import { LIMITS } from "../../../rules/values/limits.ts";

const Uuids = listOf(ShortText, "targets");

/** An attack from the Attack window or a macro, not yet rolled. */
export const Declaration = v.object({
  /** The uuid of a token, or of an actor that has none. */
  attacker: ShortText,
  targets: Uuids,
  weapon: v.optional(ShortText, ""),
  damage: v.optional(v.pipe(ShortText, v.trim())),
  values: v.optional(Values, {}),
  /** By id, the situational modifiers that were switched on or off. An attack that has this list gains modifiers. */
  switched: v.optional(listOf(v.tuple([ShortText, v.boolean()]))),
  /** The part aimed at, in place of the attacker's own aim. Empty for none. */
  aim: v.optional(ShortText),
  /** It was typed into the Attack window, and should be there next time. */
  remember: v.optional(v.boolean()),
});
export type Declaration = v.InferOutput<typeof Declaration>;

export const Declarations = v.pipe(listOf(Declaration, "attacks"), v.minLength(1));

/** What one press of the game system's own damage button took from a token. */
const SystemDamage = v.object({ press: v.string(), token: v.string(), amount: whole(1, LIMITS.number) });
export type SystemDamage = v.InferOutput<typeof SystemDamage>;

/** Why an attack that was noticed got no card. */
const Pass = v.picklist(["miss", "cancelled", "systems", "unread", "noAnatomy", "side", "notCritical", "light"]);
export type Pass = v.InferOutput<typeof Pass>;

/**
 * Our flag on the chat message of an attack roll, stored under the key `stamp`. The message's author can edit it, so
 * nothing in it is trusted further than they are.
 */
const AttackFlag = v.object({
  /** `handled` had a card; `passed` needs none; `released` had its card dismissed. Read it with `attackState`. */
  state: v.picklist(["waiting", "handled", "passed", "released"]),
  /** Why it is `passed`. Its targets may have different reasons. */
  why: v.optional(listOf(Pass)),
  targets: Uuids,
  /** The id of the attacker's aim at the time of the roll. */
  aim: v.optional(v.string()),
  /** The ids of the situational modifiers that the attacker's sheet already counted at the time of the roll. */
  counted: v.optional(listOf(ShortText)),
  /** The server's time at the roll. A message's timestamp may be on its author's clock. */
  at: v.optional(v.number()),
  /** No GM was online. */
  unattended: v.boolean(),
  /** Attacks from the Attack window or a macro that wait for a GM to roll them. */
  attacks: v.optional(Declarations),
  taken: v.optional(listOf(SystemDamage)),
  /** One of its tokens was deleted while hidden or invisible. */
  unseen: v.optional(v.boolean()),
});
export type AttackFlag = v.InferOutput<typeof AttackFlag>;

export function cardIdFor(message: MessageDoc): string {
  return idFor("card", message.id ?? "");
}

/** The uuid of the token that a message is from, if it is from one. */
export function speakerToken({ speaker: { scene, token } }: MessageDoc): string | undefined {
  return scene && token ? `Scene.${scene}.Token.${token}` : undefined;
}

export function readAttackFlag(message: MessageDoc): AttackFlag | undefined {
  return readFlag(message, "stamp", AttackFlag);
}

export function storedState(message: MessageDoc | undefined): AttackFlag["state"] | undefined {
  return message && readFlagOrSkip(message, "stamp", AttackFlag)?.state;
}

/** An attack is handled as soon as its card exists, which is some seconds before its flag says so. */
export function attackState(message: MessageDoc | undefined): AttackFlag["state"] | undefined {
  const state = storedState(message);
  return message && state === "waiting" && game.messages.has(cardIdFor(message)) ? "handled" : state;
}
