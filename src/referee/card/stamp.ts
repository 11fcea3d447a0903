import * as v from "valibot";
import { idFor } from "../../foundry/chat.ts";
import { plainRoll } from "../../foundry/dice.ts";
import type { MessageDoc } from "../../foundry/documents.ts";
import { readFlag, readFlagOrSkip } from "../../foundry/flags.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { host } from "../../hosts/current.ts";
import { Values } from "../../rules/field.ts";

const Uuids = v.pipe(v.array(v.string()), v.maxLength(50));

/** An attack from the Attack window or a macro, not yet rolled. */
export const Declaration = v.object({
  /** The uuid of a token, or of an actor that has none. */
  attacker: v.string(),
  targets: Uuids,
  weapon: v.optional(v.pipe(v.string(), v.maxLength(200)), ""),
  damage: v.optional(v.pipe(v.string(), v.trim(), v.maxLength(200))),
  values: v.optional(Values, {}),
  /** The parts whose lasting injuries count against it. */
  injuries: v.optional(v.array(v.string()), []),
  /** It was typed into the Attack window, and should be there next time. */
  remember: v.optional(v.boolean()),
});
export type Declaration = v.InferOutput<typeof Declaration>;

export const Declarations = v.pipe(v.array(Declaration), v.minLength(1), v.maxLength(100));

/** Marks a message as a fresh attack. Its author can edit it, so nothing in it is trusted further than they are. */
const Stamp = v.object({
  /** `handled` has a card; `passed` needs none; `released` had its card dismissed. */
  state: v.picklist(["waiting", "handled", "passed", "released"]),
  targets: Uuids,
  /** The id of the attacker's aim at the time of the roll. */
  aim: v.optional(v.string()),
  /** No GM was online. */
  unattended: v.boolean(),
  attacks: v.optional(Declarations),
});
export type Stamp = v.InferOutput<typeof Stamp>;

export function cardIdFor(message: MessageDoc): string {
  return idFor("card", message.id ?? "");
}

export function readStamp(message: MessageDoc): Stamp | undefined {
  return readFlag(message, "stamp", Stamp);
}

export function stampState(message: MessageDoc | undefined): Stamp["state"] | undefined {
  return message && readFlagOrSkip(message, "stamp", Stamp)?.state;
}

/** Whether the message holds dice that the ruleset attacks with. */
export function isAttackRoll(message: MessageDoc): boolean {
  const roll = plainRoll(message);
  return roll !== undefined && !host().resolvesItself?.(message) && currentRuleset().readRoll(roll) !== undefined;
}
