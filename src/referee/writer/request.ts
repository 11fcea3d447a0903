import * as v from "valibot";
import { Centre } from "../../foundry/blast.ts";
import { PRIVACIES } from "../../foundry/generations.ts";
import { statName } from "../../foundry/language.ts";
import { isStatId } from "../../adapters/stats.ts";
import { COVER_PRESETS } from "../../rules/attack/cover.ts";
import { Value, Values } from "../../rules/values/field.ts";
import { listOf, refusing, ShortText } from "../../rules/values/input.ts";
import { LIMITS, requireWhole, requireWithin } from "../../rules/values/limits.ts";
import { HANDS } from "../../rules/ruleset.ts";
import { BYSTANDER_ROLES } from "../../rules/attack/shot.ts";
import { Refusal, type Text, text } from "../../rules/values/text.ts";
import { GivenCondition, HealOrder, HurtOrder, MOST_RADIUS } from "../card/reading/read-hurt.ts";
import { DamageKey, ReportedDamage } from "../card/reading/damage-report.ts";
import { Declarations } from "../card/stored/attack-flag.ts";

const DAY_SECONDS = 24 * 60 * 60;

const id = ShortText;
const optionalId = v.optional(id);
const onOff = v.boolean();
const uuids = listOf(id);
const Cover = v.union([v.picklist(COVER_PRESETS), listOf(id)]);
const DocumentId = v.pipe(id, v.regex(/^[A-Za-z0-9]{16}$/));
const Unchecked = v.custom<number>(() => true);

/** A number that a user typed into `field`. */
function wholeNumber(field: Text, min: number, max = LIMITS.number): v.GenericSchema<number> {
  return v.pipe(
    Unchecked,
    refusing((value) => requireWhole(field, value, min, max)),
  );
}

const Metres = v.pipe(
  Unchecked,
  refusing((metres) => {
    if (!Number.isFinite(metres) || metres <= 0) throw new Refusal("notice.unit.refused");
  }),
);

const Stats = v.pipe(
  v.record(v.pipe(id, v.check(isStatId)), Unchecked),
  refusing((stats) => {
    requireWithin("list", Object.keys(stats).length);
    for (const [stat, value] of Object.entries(stats))
      requireWhole(statName(stat), value, -LIMITS.number, LIMITS.number);
  }),
);

const Seconds = v.pipe(
  Unchecked,
  refusing((seconds) => {
    if (typeof seconds === "number" && seconds > 0) requireWithin("days", seconds / DAY_SECONDS);
    requireWhole(text("limit.seconds"), seconds, 1, LIMITS.days * DAY_SECONDS);
  }),
);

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
  action("hurt", { ...HurtOrder.entries, card: DocumentId, privacy: v.picklist(PRIVACIES) }),
  action("heal", { ...HealOrder.entries, card: DocumentId, privacy: v.picklist(PRIVACIES) }),
  action("resolve", { message: id, targets: listOf(id, "targets") }),
  action("explain", { message: id, card: DocumentId }),
  action("resume", { messages: uuids, value: onOff }),
  action("hostDamage", { message: id, press: id, token: id, amount: wholeNumber(text("card.damage"), 1) }),
  action("reportDamage", { damage: ReportedDamage }),
  action("withdrawDamage", { key: DamageKey, isReset: v.optional(v.boolean()) }),
  action("barDropped", { key: DamageKey, victim: id, amount: wholeNumber(text("card.damage"), 1) }),
  action("locateDrop", { message: id }),
  action("bump", { ...onHit, part: id }),
  action("apply", { card: id, hit: optionalId, only: optionalId }),
  action("save", onHit),
  action("applyWaiting", {}),
  action("overrule", { ...onHit, key: id, value: onOff }),
  action("undo", { card: id, hit: optionalId }),
  action("dismiss", { card: id, value: onOff }),
  v.variant("what", [
    action("correct", { ...onHit, what: v.literal("damage"), value: v.nullable(wholeNumber(text("card.damage"), 0)) }),
    action("correct", { ...onHit, what: v.literal("part"), value: id }),
    action("correct", { ...onHit, what: v.literal("weapon"), value: id }),
    action("correct", { ...onHit, what: v.literal("layer"), id, value: onOff }),
    action("correct", { ...onHit, what: v.literal("skipped"), value: onOff }),
    action("amend", { ...onShot, what: v.literal("target"), value: id }),
    action("amend", { ...onShot, what: v.literal("cover"), value: Cover }),
    action("amend", { ...onShot, what: v.literal("formula"), value: v.pipe(id, v.trim()) }),
    action("amend", { ...onShot, what: v.literal("field"), id, value: v.nullable(Value) }),
    action("amend", { ...onShot, what: v.literal("offer"), id, value: onOff }),
    action("amend", {
      ...onShot,
      what: v.literal("described"),
      id: v.picklist(["critical", "damageType"]),
      value: v.union([onOff, id]),
    }),
    action("amend", { ...onShot, what: v.literal("bystander"), id, value: v.picklist(["", ...BYSTANDER_ROLES]) }),
    action("amend", { ...onShot, what: v.literal("addBystander"), value: id }),
    action("amend", {
      ...onShot,
      what: v.literal("centre"),
      value: v.union([id, v.omit(Centre, ["elevation"])]),
    }),
    action("amend", { ...onShot, what: v.literal("radius"), value: wholeNumber(text("field.blast"), 1, MOST_RADIUS) }),
    action("amend", { ...onShot, what: v.literal("turns"), value: v.pipe(id, v.trim()) }),
  ]),
  action("cover", { tokens: uuids, value: Cover }),
  action("aim", { token: id, target: id, part: optionalId, values: Values }),
  action("attackRolled", { actor: id, aim: optionalId, after: v.pipe(v.number(), v.finite()) }),
  action("afflict", {
    actor: id,
    id: DocumentId,
    part: optionalId,
    value: v.object({ ...GivenCondition.entries, id: v.optional(id, "") }),
  }),
  action("rested", { actor: id }),
  action("end", onEffect),
  action("confirm", onEffect),
  action("freeze", { ...onEffect, value: onOff }),
  action("penalty", { ...onEffect, value: wholeNumber(text("limit.penalty"), -1000, 0) }),
  action("numbers", { actor: id, ruleset: id, card: optionalId, value: Stats }),
  action("armour", {
    name: id,
    value: v.object({
      share: v.picklist(["points", "half", "all", "none"]),
      points: v.optional(wholeNumber(text("armour.points"), 0)),
      against: optionalId,
    }),
  }),
  action("unit", { name: id, value: Metres }),
  action("body", { actor: id, option: optionalId, value: id }),
  action("hand", { actor: id, value: v.picklist(["", ...HANDS]) }),
  action("passTime", { seconds: Seconds, stretch: optionalId }),
  action("aftermath", { card: DocumentId }),
  action("rollLasting", { card: id, actor: optionalId }),
  action("clearConditions", {}),
]);
export type Request = v.InferInput<typeof Request>;
export type RequestFor<A extends Request["action"]> = Extract<v.InferOutput<typeof Request>, { action: A }>;
