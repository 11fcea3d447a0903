import * as v from "valibot";
import type { MessageDoc } from "../../../foundry/documents.ts";
import { at } from "../../reading/sheet.ts";

// What pf2e stores under `flags.pf2e` of its messages. None of it depends on a language.

/** How far back a roll is looked for. */
const RECENT = 200;

const Options = v.optional(v.array(v.string()), []);
const Origin = v.nullish(v.object({ uuid: v.string(), type: v.optional(v.string()), actor: v.nullish(v.string()) }));

const DamageTaken = v.object({
  context: v.object({ options: Options }),
  origin: Origin,
  appliedDamage: v.object({
    uuid: v.string(),
    isHealing: v.boolean(),
    isReverted: v.optional(v.boolean(), false),
    /** Each value is what a number dropped by. */
    updates: v.array(v.object({ path: v.string(), value: v.pipe(v.number(), v.integer()) })),
  }),
});
export type DamageTaken = v.InferOutput<typeof DamageTaken>;

const RollFlags = v.object({
  context: v.object({
    options: Options,
    sourceType: v.optional(v.string()),
    outcome: v.nullish(v.string()),
    target: v.nullish(v.object({ actor: v.string() })),
  }),
});
export type SystemRoll = v.InferOutput<typeof RollFlags>["context"] & { message: MessageDoc };

export function messageType(message: MessageDoc): unknown {
  return at(message, "flags.pf2e.context.type");
}

/** Undefined for any other message, for damage that changed nothing, and for flags of an unknown shape. */
export function damageTakenIn(message: MessageDoc): DamageTaken | undefined {
  if (messageType(message) !== "damage-taken") return undefined;
  const parsed = v.safeParse(DamageTaken, at(message, "flags.pf2e"));
  return parsed.success ? parsed.output : undefined;
}

/** The rolls of one item that came before a message, the newest first. */
export function rollsBefore(later: MessageDoc, type: "attack-roll" | "damage-roll", item: string): SystemRoll[] {
  const recent = game.messages.contents.slice(-RECENT);
  const earlier = recent.slice(
    0,
    Math.max(
      recent.findIndex(({ id }) => id === later.id),
      0,
    ),
  );
  return earlier.reverse().flatMap((message) => {
    if (messageType(message) !== type || at(message, "flags.pf2e.origin.uuid") !== item) return [];
    const parsed = v.safeParse(RollFlags, at(message, "flags.pf2e"));
    return parsed.success ? { ...parsed.output.context, message } : [];
  });
}
