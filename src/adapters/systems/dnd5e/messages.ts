import { audienceOf } from "../../../foundry/chat.ts";
import { type ActorDoc, findToken, type MessageDoc } from "../../../foundry/documents.ts";
import type { DamageReport } from "../../adapter.ts";
import { at, listAt, textAt } from "../../reading/sheet.ts";
import type { Damage, Message5e } from "./documents.ts";

// Version 6 says what a message is in its `type` and `system`. Earlier ones say it in `flags.dnd5e`.

/** How far back in the chat log a roll is looked for. */
const RECENT_MESSAGES = 100;

export function isDamageRoll(message: MessageDoc): boolean {
  return (textAt(message, "flags.dnd5e.roll.type") || textAt(message, "type")) === "damage";
}

/** What the item did: `attack`, `save`, `damage`, `heal` and so on. Empty for a roll without an item, such as a fall. */
export function activityType(message: MessageDoc): string {
  return textAt(message, "system.activity.type") || textAt(message, "flags.dnd5e.activity.type");
}

export function kindOf(message: MessageDoc): DamageReport["kind"] {
  const type = activityType(message);
  if (type === "attack") return "attack";
  if (type === "save") return "area";
  if (type !== "damage") return "unknown";
  // Sneak Attack, Spike Growth and Magic Missile are all of this type. Only the first has no area and takes no action.
  const activity = (message as Message5e).getAssociatedActivity();
  if (textAt(activity, "target.template.type")) return "area";
  return textAt(activity, "activation.type") === "action" ? "unknown" : "extra";
}

/** Who dealt a message's damage, with what, and who may know of it. */
export function sourceOf(message: MessageDoc): Pick<DamageReport, "attacker" | "weapon" | "whisper"> {
  const { scene, token } = message.speaker;
  const speaker = findToken(`Scene.${scene ?? ""}.Token.${token ?? ""}`) ?? message.speakerActor;
  const { whisper, blind } = audienceOf(message);
  const author = whisper.length > 0 && !blind ? message.author?.id : undefined;
  return {
    attacker: speaker?.uuid ?? undefined,
    weapon: (message as Message5e).getAssociatedItem()?.name ?? textAt(message, "system.item.name"),
    whisper: author ? [...new Set([...whisper, author])] : whisper,
  };
}

export function isCritical({ rolls }: MessageDoc): boolean {
  return rolls.some((roll) => at(roll, "options.isCritical") === true);
}

/** Which of an actor's tokens was targeted. Only version 6 says. */
export function targetedToken(message: MessageDoc, actor: ActorDoc): string | undefined {
  const target = listAt(message, "system.targets").find((each) => textAt(each, "actor") === actor.uuid);
  return findToken(textAt(target, "token"))?.uuid;
}

/** The types in a message's rolls of damage. */
export function rolledTypes({ rolls }: MessageDoc): string[] {
  return rolls.flatMap((roll) => textAt(roll, "options.type") || []);
}

/** Before 5.3, applied damage names no message. This is the newest roll of just that much damage, of those types. */
export function messageThatRolled(damages: readonly Damage[]): MessageDoc | undefined {
  if (!/^(4|5\.[0-2])\./.test(game.system.version)) return undefined;
  const total = damages.reduce((sum, { value }) => sum + value, 0);
  const fits = (message: MessageDoc): boolean => {
    const types = rolledTypes(message);
    const rolled = message.rolls.reduce((sum, roll) => sum + Math.max(0, roll.total ?? 0), 0);
    return rolled === total && types.length > 0 && types.every((type) => damages.some((each) => each.type === type));
  };
  return game.messages.contents.slice(-RECENT_MESSAGES).findLast((each) => isDamageRoll(each) && fits(each));
}
