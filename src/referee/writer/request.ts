import * as v from "valibot";
import { PRIVACIES } from "../../foundry/generations.ts";
import { COVER_PRESETS } from "../../rules/cover.ts";
import { Value, Values } from "../../rules/field.ts";
import { whole } from "../../rules/input.ts";
import { BYSTANDER_ROLES } from "../../rules/shot.ts";
import { Declarations } from "../card/stamp.ts";

const id = v.string();
const maybe = v.optional(id);
const yes = v.boolean();
const uuids = v.pipe(v.array(id), v.maxLength(500));
const Cover = v.union([v.picklist(COVER_PRESETS), v.array(id)]);
const DocumentId = v.pipe(id, v.regex(/^[A-Za-z0-9]{16}$/));
const StatId = v.pipe(id, v.regex(/^[^.]+$/));

function action<const A extends string, E extends v.ObjectEntries>(
  name: A,
  entries: E,
): v.ObjectSchema<{ action: v.LiteralSchema<A, undefined> } & E, undefined> {
  return v.object({ action: v.literal(name), ...entries });
}

const onHit = { card: id, hit: id };
const onShot = { card: id, shot: id };
const onEffect = { actor: id, effect: id };

/** All that anybody can ask of the writer. A form control sends what it holds as `value`. */
export const Request = v.variant("action", [
  action("attack", {
    card: DocumentId,
    attacks: Declarations,
    privacy: v.picklist(PRIVACIES),
  }),
  action("resolve", { message: id, targets: uuids }),
  action("resume", { messages: uuids, value: yes }),
  action("bump", { ...onHit, part: id }),
  action("apply", { card: id, hit: maybe, only: maybe }),
  action("applyWaiting", {}),
  action("overrule", { ...onHit, key: id, value: yes }),
  action("undo", { card: id, hit: maybe }),
  action("dismiss", { card: id, value: yes }),
  v.variant("what", [
    action("correct", { ...onHit, what: v.literal("damage"), value: v.nullable(whole(0, 100_000)) }),
    action("correct", { ...onHit, what: v.literal("part"), value: id }),
    action("correct", { ...onHit, what: v.literal("layer"), id, value: yes }),
    action("correct", { ...onHit, what: v.literal("skipped"), value: yes }),
    action("amend", { ...onShot, what: v.literal("target"), value: id }),
    action("amend", { ...onShot, what: v.literal("cover"), value: Cover }),
    action("amend", { ...onShot, what: v.literal("formula"), value: v.pipe(id, v.trim(), v.maxLength(200)) }),
    action("amend", { ...onShot, what: v.literal("field"), id, value: Value }),
    action("amend", { ...onShot, what: v.literal("offer"), id, value: yes }),
    action("amend", { ...onShot, what: v.literal("bystander"), id, value: v.picklist(["", ...BYSTANDER_ROLES]) }),
    action("amend", { ...onShot, what: v.literal("addBystander"), value: id }),
  ]),
  action("cover", { tokens: uuids, value: Cover }),
  action("aim", { token: id, target: id, part: maybe, values: Values }),
  action("end", onEffect),
  action("confirm", onEffect),
  action("freeze", { ...onEffect, value: yes }),
  action("penalty", { ...onEffect, value: whole(-1000, 0) }),
  action("numbers", { actor: id, ruleset: id, card: maybe, value: v.record(StatId, whole(-100_000, 100_000)) }),
  action("body", { actor: id, option: maybe, value: id }),
  action("passTime", { seconds: whole(1), stretch: maybe }),
  action("aftermath", { card: DocumentId }),
  action("rollLasting", { card: id }),
  action("clearConditions", {}),
]);
export type Request = v.InferInput<typeof Request>;
export type CheckedRequest = v.InferOutput<typeof Request>;
export type RequestFor<A extends Request["action"]> = Extract<CheckedRequest, { action: A }>;
