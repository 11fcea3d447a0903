import { idFor } from "../../foundry/chat.ts";
import { type ActorDoc, valueAt } from "../../foundry/documents.ts";
import { FLAGS } from "../../foundry/flags.ts";
import { notifyRefusal } from "../../foundry/notify.ts";
import { host } from "../../hosts/current.ts";
import { cellOf } from "../../hosts/stats.ts";
import { DEAD, isStance } from "../../rules/condition.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { telling } from "../card/notice.ts";
import { activeCauses, causesOf } from "../victim/causes.ts";
import type { Cause } from "../victim/mark.ts";
import { hasNewTracks, isHealed, seenTracks, tracksNow } from "../victim/seen-tracks.ts";
import { stateFrom } from "../victim/state.ts";
import { asVictim, ifKnown, rulesetsOf } from "../victim/victim.ts";
import { healedWounds } from "../victim/wounds.ts";
import { postNotice } from "../writer/messages.ts";
import { updateFlags } from "../writer/writes.ts";
import { changeConditions } from "./change.ts";

/** What is left once these causes get medical attention, which may also relieve what came with them. */
export function afterTreating(causes: readonly Cause[], treated: readonly Cause[]): Cause[] {
  return treated.reduce(
    (left, { id, group, condition, ruleset: rules }) => {
      const { treat } = rulesetById(rules);
      if (!left.some((cause) => cause.id === id)) return left;
      if (!treat) return left.filter((cause) => cause.id !== id);
      const isAlong = (cause: Cause): boolean =>
        cause.group === group &&
        cause.ruleset === rules &&
        !cause.standing &&
        !cause.foreign &&
        cause.condition !== DEAD.id;
      return [...left.filter((cause) => !isAlong(cause)), ...treat(condition, left.filter(isAlong))];
    },
    [...causes],
  );
}

/** Whether healing has a say in this cause. */
export function isTreatable({ standing, foreign, condition }: Cause): boolean {
  return !standing && !foreign && !isStance(condition);
}

/** The dead only come back by the GM's hand. */
async function offerRevival(actor: ActorDoc, death: Cause): Promise<void> {
  const notice = { kind: "revival", ...telling(actor, stateFrom([death]).held), effect: death.id } as const;
  await postNotice(idFor("revival", actor.uuid, death.id), notice);
}

/** Stores the tracks as they are now, so that only a later improvement counts as healing. */
export async function noteTracks(actor: ActorDoc, also?: string): Promise<void> {
  if (hasNewTracks(actor, also)) await updateFlags(actor, { seen: tracksNow(actor, also) });
}

/** Brings an actor's conditions in line with its sheet, which somebody may have healed or hurt. */
export async function followSheet(actor: ActorDoc): Promise<void> {
  const seen = seenTracks(actor);
  const brought = causesOf(actor).filter(isTreatable);
  const healed = brought.filter((cause) => isHealed(actor, cause, seen));
  const death = healed.find(({ condition, disabled }) => condition === DEAD.id && !disabled);
  if (death) await offerRevival(actor, death);
  await changeConditions(actor, (causes) =>
    afterTreating(
      causes,
      healed.filter(({ condition }) => condition !== DEAD.id),
    ),
  );
  if (brought.length > 0) await noteTracks(actor);
  const faded = healedWounds(actor);
  if (faded) await updateFlags(faded.holder, { wounds: faded.wounds });
}

/** Runs before the module changes a track itself, which would hide any healing that has not been followed yet. */
export async function followHealing(actor: ActorDoc): Promise<void> {
  if (seenTracks(actor) && hasNewTracks(actor)) await followSheet(actor).catch(notifyRefusal);
}

/** A hit on a corpse keeps it dead only while the wounds that are left would kill. */
export function withoutIdleDeaths(actor: ActorDoc, causes: readonly Cause[]): Cause[] {
  const deaths = causes.filter(({ condition }) => condition === DEAD.id);
  const kills = ({ onCorpse, ruleset: id }: Cause): boolean =>
    !onCorpse || ifKnown(() => rulesetById(id).diesOfWounds?.(asVictim(rulesetById(id), actor))) === true;
  return causes.filter((cause) => !deaths.includes(cause) || deaths.some(kills));
}

/** After healing. Undo is none, but it may give back so much that another hit's death no longer fits the sheet. */
export async function offerRevivalIfDoubtful(actor: ActorDoc, wasHealed = false): Promise<void> {
  const deaths = activeCauses(actor, DEAD.id);
  const isDoubtful = (death: Cause): boolean =>
    (wasHealed || !death.outright) && !death.foreign && isHealed(actor, death);
  if (deaths[0] && deaths.every(isDoubtful)) await offerRevival(actor, deaths[0]);
}

/** Whether somebody else's update of an actor changed one of its tracks, or what the sheet makes of them. */
export function editsTracks(actor: ActorDoc, changed: object): boolean {
  const has = (path: string): boolean => valueAt(changed, path) !== undefined;
  if (has(`${FLAGS}.operations`)) return false;
  if (host().woundLimits && ["system", "items"].some(has)) return true;
  const stats = rulesetsOf(causesOf(actor)).flatMap(({ stats }) =>
    stats.flatMap(({ id, track }) => (track ? [id, track.max ?? id] : [])),
  );
  return has(`${FLAGS}.numbers`) || stats.some((id) => has(cellOf(actor, id).path));
}
