import * as v from "valibot";
import type { ActorDoc, ItemDoc } from "../../foundry/documents.ts";
import { hasFlag, readFlagOrSkip } from "../../foundry/flags.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { planOf } from "../../hosts/body.ts";
import { cellOf, holderOf, readStat } from "../../hosts/stats.ts";
import type { BodyPlan } from "../../rules/body-plan.ts";
import { maxStatOf, type Ruleset, type WoundCount } from "../../rules/ruleset.ts";
import { RULESETS } from "../../rules/rulesets.ts";
import { asVictim, ifKnown } from "./victim.ts";

/** What a change to the main track adds to a part's wound. Undo adds a negative amount. */
export const Dealt = v.object({ part: v.string(), amount: v.number() });
export type Dealt = v.InferOutput<typeof Dealt>;

/** What each part had taken when `track` stood `at` this number. Healing since then is worked out when it is read. */
const Stored = v.object({
  track: v.string(),
  at: v.number(),
  parts: v.record(v.string(), v.number()),
  /** The game system may have yet to take the latest damage, so the parts can show more than the track lacks. */
  owed: v.optional(v.boolean()),
});
type Stored = v.InferOutput<typeof Stored>;
type Parts = Stored["parts"];

export interface Wound {
  amount: number;
  severity: "light" | "serious" | "grave";
  /** Present where the rules count each part's wounds. */
  counted?: WoundCount;
}

/** The least share of the main track's maximum that makes a wound serious, and grave. */
export const SEVERE_SHARES = { serious: 0.2, grave: 0.5 };

/** Stands in for the wounds that cripple, while a number for that is lacking. */
const USUAL_CRIPPLE = 4;

function maxOf(actor: ActorDoc, track: string): number | undefined {
  const ruleset = RULESETS.find(({ mainTrack }) => mainTrack === track);
  const max = ruleset && maxStatOf(ruleset);
  return ruleset && max ? ifKnown(() => readStat(ruleset, actor, max)) : undefined;
}

function storedOn(holder: ActorDoc | ItemDoc | undefined): Stored | undefined {
  return holder && readFlagOrSkip(holder, "wounds", Stored);
}

/** A sheet that stops at 0 has not healed what it would not take. */
function hasRisen({ at }: Stored, now: number): boolean {
  return now > at && now !== 0;
}

/** Healing fades every part alike, and together they never show more than the track lacks. */
function faded(stored: Stored, now: number, max: number): Parts {
  const parts = Object.entries(stored.parts).map(([part, amount]) => [part, Math.max(0, amount)] as const);
  const total = parts.reduce((sum, [, amount]) => sum + amount, 0);
  const lacking = Math.max(0, max - now);
  const unhealed = hasRisen(stored, now) ? lacking / Math.max(1, max - stored.at) : 1;
  const mayExceed = now === 0 || total === 0 || (stored.owed === true && now === stored.at);
  const share = Math.min(unhealed, mayExceed ? 1 : lacking / total);
  // Fractions are kept, or healing a point at a time would never fade anything.
  return Object.fromEntries(parts.map(([part, amount]) => [part, Math.round(amount * share * 100) / 100]));
}

/** The flag to write in the update that takes a track `from` one number `to` another. */
export function woundsAfter(
  actor: ActorDoc,
  holder: ActorDoc | ItemDoc,
  { track, from, to }: { track: string; from: number; to: number },
  dealt: readonly Dealt[],
): Stored | undefined {
  const stored = storedOn(holder);
  const max = dealt.length > 0 || stored?.track === track ? maxOf(actor, track) : undefined;
  if (max === undefined) return undefined;
  // Foundry merges objects, so another track's parts are set to 0 and not left out.
  const parts = new Map(Object.entries(stored ? faded(stored, stored.track === track ? from : max, max) : {}));
  for (const { part, amount } of dealt) parts.set(part, Math.max(0, (parts.get(part) ?? 0) + amount));
  const owed = from === to && (dealt.some(({ amount }) => amount > 0) || (stored?.owed === true && stored.at === to));
  const after = { track, at: to, parts: Object.fromEntries(parts), ...((owed || stored?.owed) && { owed }) };
  return { ...after, parts: faded(after, to, max) };
}

function mainTrackOf(ruleset: Ruleset, actor: ActorDoc): { now: number; max: number } | undefined {
  const max = maxOf(actor, ruleset.mainTrack);
  const now = max === undefined ? undefined : ifKnown(() => readStat(ruleset, actor, ruleset.mainTrack));
  return max === undefined || now === undefined ? undefined : { now, max };
}

function keptWounds(
  actor: ActorDoc,
): { holder: ActorDoc | ItemDoc; stored: Stored; now: number; max: number } | undefined {
  const ruleset = currentRuleset();
  const holder = ifKnown(() => holderOf(actor, cellOf(actor, ruleset.mainTrack)));
  if (!holder || !hasFlag(holder, "wounds")) return undefined;
  const stored = storedOn(holder);
  const numbers = mainTrackOf(ruleset, actor);
  return numbers && stored?.track === ruleset.mainTrack ? { holder, stored, ...numbers } : undefined;
}

/** The flag to store after a change on the sheet, so that later damage there does not open old wounds again. */
export function healedWounds(actor: ActorDoc): { holder: ActorDoc | ItemDoc; wounds: Stored } | undefined {
  const kept = keptWounds(actor);
  if (!kept) return undefined;
  const { holder, stored, now, max } = kept;
  if (stored.owed && now < stored.at) return { holder, wounds: { ...stored, at: now, owed: false } };
  if (!hasRisen(stored, now) || !Object.values(stored.parts).some((amount) => amount > 0)) return undefined;
  return {
    holder,
    wounds: { ...stored, at: now, parts: faded(stored, now, max), ...(stored.owed && { owed: false }) },
  };
}

function countedWounds(ruleset: Ruleset, actor: ActorDoc, plan: BodyPlan): [string, WoundCount][] {
  const victim = asVictim(ruleset, actor, plan);
  return plan.parts.flatMap((part): [string, WoundCount][] => {
    const counted = ifKnown(() => ruleset.woundCount?.(victim, part));
    return counted ? [[part.id, counted]] : [];
  });
}

/** The hurt parts by id. Where the rules count wounds by part, those tracks are the truth. */
export function woundsOf(actor: ActorDoc, plan?: BodyPlan): Map<string, Wound> {
  const ruleset = currentRuleset();
  const wounds = new Map<string, Wound>();
  const note = (part: string, amount: number, serious: number, grave: number, counted?: WoundCount): void => {
    const severity = amount >= grave ? "grave" : amount >= serious ? "serious" : "light";
    if (amount > 0) wounds.set(part, { amount, severity, ...(counted && { counted }) });
  };
  if (ruleset.woundCount) {
    for (const [part, counted] of countedWounds(ruleset, actor, plan ?? planOf(ruleset, actor).plan)) {
      const { count, cripple = USUAL_CRIPPLE } = counted;
      note(part, count, Math.max(2, cripple / 2), cripple, counted);
    }
    return wounds;
  }
  const kept = keptWounds(actor);
  if (!kept) return wounds;
  const { stored, now, max } = kept;
  for (const [part, amount] of Object.entries(faded(stored, now, max)))
    note(part, Math.round(amount), max * SEVERE_SHARES.serious, max * SEVERE_SHARES.grave);
  return wounds;
}

export interface Health {
  now: number;
  max: number;
  /** The vital part that is nearest to killing, where wounds are counted by part. */
  part?: string;
}

/** How far an actor is from dying. Undefined while a number is lacking. */
export function healthOf(actor: ActorDoc, plan: BodyPlan): Health | undefined {
  const ruleset = currentRuleset();
  if (!ruleset.woundCount) return mainTrackOf(ruleset, actor);
  return countedWounds(ruleset, actor, plan)
    .flatMap(([part, { count, maim, isVital }]) => (isVital && maim ? [{ part, now: maim - count, max: maim }] : []))
    .sort((a, b) => a.now / a.max - b.now / b.max)[0];
}

/** What so much healing of the main track takes off each wound: off one `first`, and then off all alike. */
export function mendsFor(actor: ActorDoc, healed: number, first: string | undefined): Dealt[] {
  const kept = keptWounds(actor);
  if (!kept) return [];
  const parts = faded(kept.stored, kept.now, kept.max);
  const own = Math.min(healed, parts[first ?? ""] ?? 0);
  const share = Math.min(1, (healed - own) / Math.max(1, kept.max - kept.now - own));
  return Object.entries(parts).map(([part, amount]) => ({ part, amount: part === first ? -own : -amount * share }));
}
