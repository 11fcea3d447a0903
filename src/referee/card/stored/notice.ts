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

/** An actor, and the conditions that a notice lists for it. */
const Subject = v.object({ ...about, conditions: v.array(ConditionLine) });
type Subject = v.InferOutput<typeof Subject>;

/** Any card of the module's that is not a hit card. */
const Notice = v.variant("kind", [
  v.object({ kind: v.literal("welcome") }),
  v.object({ kind: v.literal("unit"), name: v.string() }),
  /** An offer to locate what a token's bar lost. */
  v.object({ kind: v.literal("drop"), victim: v.string(), name: v.string(), amount: v.number(), located: v.boolean() }),
  v.object({ kind: v.literal("waiting"), messages: v.array(v.string()) }),
  v.object({ kind: v.literal("aftermath"), rolls: v.array(LastingRoll) }),
  v.object({ kind: v.literal("report"), lines: v.array(Text) }),
  v.object({
    kind: v.literal("conditions"),
    /**
     * - `reminder`: the actor's turn has begun.
     * - `sequel`: a condition has run out, and the GM confirms what follows, such as death after a coma.
     * - `revival`: a dead actor is healed enough to be revived.
     * - `exertion`: the actor attacked in spite of a condition, and so must make its save.
     */
    reason: v.picklist(["reminder", "sequel", "revival", "exertion"]),
    subjects: v.tupleWithRest([Subject], Subject),
    movement: v.optional(Text),
    mayAttack: v.optional(v.boolean()),
  }),
]);
export type Notice = v.InferOutput<typeof Notice>;

export function isNotice(message: MessageDoc): boolean {
  return hasFlag(message, "notice") && message.author?.isGM === true;
}

export function readNotice(message: MessageDoc): Notice | undefined {
  return isNotice(message) ? readFlag(message, "notice", Notice) : undefined;
}

export function noticeTitle(notice: Exclude<Notice, { kind: "report" }>): Text {
  if (notice.kind === "drop") return text("notice.drop.title", { name: notice.name, amount: notice.amount });
  if (notice.kind !== "conditions")
    return text(`notice.${notice.kind}.title`, "name" in notice ? { name: notice.name } : undefined);
  const [{ name }, ...others] = notice.subjects;
  return others.length > 0 ? text("notice.sequel.several") : text(`notice.${notice.reason}.title`, { name });
}

const Kind = v.object({ kind: v.string() });

export function isAftermath(message: MessageDoc): boolean {
  return peekFlag(message, "notice", Kind)?.kind === "aftermath";
}

/** An actor's conditions as they read now. The notice keeps these words after the conditions have ended. */
export function noticeSubject(actor: ActorDoc, listed: readonly ActiveCondition[]): Subject {
  const state = stateOf(actor);
  const conditions = listed.map((active) => ({
    effect: active.mainCause.id,
    condition: active.condition,
    part: active.part,
    like: partOfCause(actor, active.mainCause)?.like,
    name: conditionName(active.mainCause),
    detail: conditionDetail(active),
    obstacle: obstacleTo(state, active),
  }));
  return { actor: actor.uuid, name: nameOf(actor), conditions };
}
