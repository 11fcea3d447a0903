import * as v from "valibot";
import { type ActorDoc, type MessageDoc, nameOf } from "../../../foundry/documents.ts";
import { hasFlag, peekFlag, readFlag } from "../../../foundry/flags.ts";
import { type ActiveCondition, obstacleTo } from "../../../rules/conditions/state.ts";
import { Phrase, Text, text } from "../../../rules/values/text.ts";
import { stateOf } from "../../creature/causes.ts";
import { conditionName, conditionDetail, partOfCause } from "../../creature/labels.ts";

const about = { actor: v.string(), name: v.string() };

/** The die for one badly hurt part, and the effects that it settles. */
const LastingRoll = v.object({
  ...about,
  part: Phrase,
  effects: v.array(v.string()),
  roll: v.number(),
  lasts: v.boolean(),
});
export type LastingRoll = v.InferOutput<typeof LastingRoll>;

/** A condition as a notice told of it. `effect` is the id of its cause. */
const ConditionLine = v.object({
  effect: v.string(),
  condition: v.string(),
  part: v.optional(v.string()),
  /** The kind of that part, where the condition looks different from part to part. */
  like: v.optional(v.string()),
  name: Text,
  detail: v.optional(Phrase),
  obstacle: v.optional(Text),
});

export type ConditionLine = v.InferOutput<typeof ConditionLine>;

const said = v.array(ConditionLine);
const onEffect = { ...about, effect: v.string(), said };

/** Any card of the module's that is not a hit card. */
const Notice = v.variant("kind", [
  v.object({ kind: v.literal("welcome") }),
  v.object({ kind: v.literal("unit"), name: v.string() }),
  v.object({ kind: v.literal("waiting"), messages: v.array(v.string()) }),
  v.object({ kind: v.literal("aftermath"), rolls: v.array(LastingRoll) }),
  v.object({ kind: v.literal("report"), lines: v.array(Text) }),
  v.object({
    kind: v.literal("reminder"),
    ...about,
    said,
    movement: v.optional(Text),
    mayAttack: v.optional(v.boolean()),
  }),
  v.object({ kind: v.literal("sequel"), ...onEffect, others: v.array(v.object(onEffect)) }),
  v.object({ kind: v.picklist(["revival", "exertion"]), ...onEffect }),
]);
export type Notice = v.InferOutput<typeof Notice>;

export function isNotice(message: MessageDoc): boolean {
  return hasFlag(message, "notice") && message.author?.isGM === true;
}

export function readNotice(message: MessageDoc): Notice | undefined {
  return isNotice(message) ? readFlag(message, "notice", Notice) : undefined;
}

export function noticeTitle(notice: Exclude<Notice, { kind: "report" }>): Text {
  if (notice.kind === "sequel" && notice.others.length > 0) return text("notice.sequel.several");
  return text(`notice.${notice.kind}.title`, "name" in notice ? { name: notice.name } : undefined);
}

const Kind = v.object({ kind: v.string() });

export function isAftermath(message: MessageDoc): boolean {
  return peekFlag(message, "notice", Kind)?.kind === "aftermath";
}

/** Whom a notice is about, and its words on these conditions, which it keeps whatever becomes of them. */
export function noticeData(
  actor: ActorDoc,
  conditions: readonly ActiveCondition[],
): { actor: string; name: string; said: ConditionLine[] } {
  const state = stateOf(actor);
  const said = conditions.map((held) => ({
    effect: held.mainCause.id,
    condition: held.condition,
    part: held.part,
    like: partOfCause(actor, held.mainCause)?.like,
    name: conditionName(held.mainCause),
    detail: conditionDetail(held),
    obstacle: obstacleTo(state, held),
  }));
  return { actor: actor.uuid, name: nameOf(actor), said };
}
