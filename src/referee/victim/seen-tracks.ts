import * as v from "valibot";
import type { ActorDoc } from "../../foundry/documents.ts";
import { readFlagOrSkip } from "../../foundry/flags.ts";
import { readStat, statOf, typedNumbers } from "../../hosts/stats.ts";
import type { Victim } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { causesOf } from "./causes.ts";
import type { Cause } from "./mark.ts";
import { asVictim, ifKnown, rulesetsOf } from "./victim.ts";

// Foundry's hooks do not say what a number was, and none fires while no GM is online. So an actor keeps its tracks as
// the referee last saw them, and healing is whatever has improved since.

const Tracks = v.record(v.string(), v.number());
type Tracks = v.InferOutput<typeof Tracks>;

export function seenTracks(actor: ActorDoc): Tracks | undefined {
  return readFlagOrSkip(actor, "seen", Tracks);
}

export function tracksNow(actor: ActorDoc, also?: string): Tracks {
  const entries = rulesetsOf(causesOf(actor), also).flatMap((ruleset) =>
    [...ruleset.stats.map(({ id }) => id), ...Object.keys(ifKnown(() => typedNumbers(actor)) ?? {})].flatMap((id) => {
      const value = statOf(ruleset, id).track && ifKnown(() => readStat(ruleset, actor, id));
      return value === undefined ? [] : [[id, value] as const];
    }),
  );
  return Object.fromEntries(entries);
}

export function asSeen(victim: Victim, tracks: Tracks): Victim {
  return { ...victim, stat: (id) => tracks[id] ?? victim.stat(id) };
}

export function hasNewTracks(actor: ActorDoc, also?: string): boolean {
  const seen = seenTracks(actor);
  return Object.entries(tracksNow(actor, also)).some(([id, now]) => now !== seen?.[id]);
}

/** Whether the sheet says that a cause is healed: since `before`, where that is given. */
export function isHealed(actor: ActorDoc, cause: Cause, before?: Tracks): boolean {
  const ruleset = rulesetById(cause.ruleset);
  const victim = asVictim(ruleset, actor);
  return ifKnown(() => ruleset.healed(victim, cause, before && asSeen(victim, before))) === true;
}
