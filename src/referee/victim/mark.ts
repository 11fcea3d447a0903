import * as v from "valibot";
import type { ActorDoc, EffectDoc } from "../../foundry/documents.ts";
import { readFlagOrSkip } from "../../foundry/flags.ts";
import { type HeldCondition, isStance } from "../../rules/condition.ts";
import { Values } from "../../rules/field.ts";
import { Duration, Sequel } from "../../rules/injury.ts";
import { conditionById, RULESETS } from "../../rules/rulesets.ts";
import { type Phrase, text } from "../../rules/text.ts";

/** All in seconds. `deadline` is on the clock of `combat`, or of the world when that is null. */
const Clock = v.object({
  total: v.number(),
  /** As last seen, for when the clock is frozen or its combat has vanished. */
  left: v.number(),
  deadline: v.number(),
  combat: v.nullable(v.string()),
  unit: Duration.entries.unit,
  frozen: v.boolean(),
  /** The world time of the last stretch that the GM passed, so that it is not taken off twice. */
  passedTo: v.optional(v.number()),
});
export type Clock = v.InferOutput<typeof Clock>;

/** What the module keeps on one of its Active Effects. */
export const Mark = v.object({
  condition: v.string(),
  ruleset: v.pipe(v.string(), v.values(RULESETS.map(({ id }) => id))),
  part: v.optional(v.string()),
  /** The name of a part in a GM's own plan, which may be deleted later. */
  partName: v.optional(v.string()),
  /** The uuid of the token that was hit, took cover or is aiming. */
  token: v.optional(v.string()),
  /** It follows from the victim's tracks, and belongs to no hit. */
  standing: v.optional(v.boolean()),
  clock: v.nullish(Clock),
  sequel: v.nullish(Sequel),
  /** The GM has been asked about its sequel, or about revival. */
  asked: v.optional(v.boolean()),
  /** The die of the sequel's save, stored before it has any effect. */
  sequelRoll: v.optional(v.number()),
  penalty: v.optional(v.number()),
  hidden: v.optional(v.array(v.string())),
  /** `after` is the timestamp of the last chat message before the aim was taken. */
  aim: v.optional(v.object({ target: v.string(), values: Values, after: v.optional(v.number()) })),
});
export type Mark = v.InferOutput<typeof Mark>;

export interface Marked {
  id: string;
  effect: EffectDoc;
  mark: Mark;
}

export function marksOf(actor: ActorDoc | undefined): Marked[] {
  return (actor?.effects.contents ?? []).flatMap((effect) => {
    const mark = readFlagOrSkip(effect, "mark", Mark);
    return mark && effect.id ? [{ id: effect.id, effect, mark }] : [];
  });
}

/** The marks of the effects that are not disabled on the sheet. */
export function activeMarks(actor: ActorDoc | undefined, condition?: string): Marked[] {
  return marksOf(actor).filter(
    ({ effect, mark }) => !effect.disabled && (condition ?? mark.condition) === mark.condition,
  );
}

export function heldCondition({ condition, part }: Mark): HeldCondition {
  return part === undefined ? { condition } : { condition, part };
}

export function heldConditions(actor: ActorDoc | undefined): HeldCondition[] {
  return activeMarks(actor).map(({ mark }) => heldCondition(mark));
}

export function markedPart({ part, partName }: Pick<Mark, "part" | "partName">): Phrase | undefined {
  return partName ?? (part === undefined ? undefined : text(`part.${part}`));
}

export function markById(actor: ActorDoc | undefined, id: string): Marked | undefined {
  return marksOf(actor).find((marked) => marked.id === id);
}

export function ownerMayEnd({ condition }: Mark): boolean {
  return isStance(condition) || conditionById(condition).remedy === "stand-up";
}

/** What holds an actor back in a fight. */
export function hindrances(actor: ActorDoc | undefined): Marked[] {
  return activeMarks(actor).filter(({ mark }) => !isStance(mark.condition) && !conditionById(mark.condition).quiet);
}
