import * as v from "valibot";
import { idFor, ownerIds } from "../../foundry/chat.ts";
import { type ActorDoc, nameOf, valueAt } from "../../foundry/documents.ts";
import { maySaveSettings } from "../../foundry/permission.ts";
import { setting } from "../../foundry/settings.ts";
import { asCondition, type ConditionCause } from "../../rules/conditions/cause.ts";
import { afterCures, conditionKey, stateFrom } from "../../rules/conditions/state.ts";
import { isStance } from "../../rules/conditions/condition.ts";
import { groupBy } from "../../rules/values/group-by.ts";
import { Refusal, text, type Text } from "../../rules/values/text.ts";
import { noticeSubject } from "../card/stored/notice.ts";
import { timedActors } from "../creature/find-actors.ts";
import { causesOf } from "../creature/causes.ts";
import { isLeftBehind } from "../creature/cover.ts";
import { conditionName } from "../creature/labels.ts";
import { Failures, forEachSettled } from "../writer/failures.ts";
import { postNotice } from "../writer/messages.ts";
import { advanceTime, writeSetting } from "../writer/writes.ts";
import { changeConditions } from "./change.ts";

const REMEMBERED_REQUESTS = 20;

/**
 * An actor's causes without those that have run out. One with a sequel (a coma that ends in death) stays, marked
 * `asked`, until the GM confirms it. The GM is not asked while a cure has removed the sequel.
 */
function afterTime(actor: ActorDoc, causes: readonly ConditionCause[]): ConditionCause[] {
  const withSequel = afterCures(causes).flatMap((cause) => (asCondition(cause)?.sequel ? cause.id : []));
  return causes.flatMap((cause) => {
    if (isLeftBehind(actor, cause)) return [];
    if (!cause.clock || cause.clock.left > 0 || cause.disabled) return cause;
    if (cause.kind !== "condition" || !cause.sequel) return [];
    return withSequel.includes(cause.id) ? { ...cause, clock: undefined, asked: true } : cause;
  });
}

interface ConditionChange {
  actor: ActorDoc;
  mainCause: ConditionCause;
}

/** An actor's timed conditions that have just ended, and those whose sequel is now due. None for the dead. */
function changesOf(actor: ActorDoc): { ended: ConditionChange[]; due: ConditionChange[] } {
  const causes = causesOf(actor);
  const [before, after] = [stateFrom(causes), stateFrom(afterTime(actor, causes))];
  const changes = (before.isDead ? [] : before.active).map(({ mainCause }) => {
    const next = after.active.find((active) => conditionKey(active.mainCause) === conditionKey(mainCause));
    return { actor, mainCause, next };
  });
  return {
    ended: changes.filter(({ mainCause, next }) => mainCause.clock && !next && !isStance(mainCause.condition)),
    due: changes.filter(({ mainCause, next }) => !asCondition(mainCause)?.asked && asCondition(next?.mainCause)?.asked),
  };
}

/** One line for all the conditions that end for one actor. */
function endedLine(ended: readonly [ConditionChange, ...ConditionChange[]]): Text {
  const name = nameOf(ended[0].actor);
  if (ended.length === 1) return text("notice.expired", { name, condition: conditionName(ended[0].mainCause) });
  return text("notice.expiredTogether", { name, conditions: ended.map(({ mainCause }) => conditionName(mainCause)) });
}

/** Asks the GM, in one whisper, to confirm what follows the conditions that have run out. */
async function askAboutSequels(due: readonly ConditionChange[]): Promise<void> {
  const [first, ...others] = due.map(({ actor, mainCause }) =>
    noticeSubject(actor, stateFrom([{ ...mainCause, clock: undefined }]).active),
  );
  if (!first) return;
  const id = idFor("sequel", first.actor, due[0]?.mainCause.id ?? "");
  await postNotice(id, { kind: "conditions", reason: "sequel", subjects: [first, ...others] });
}

/** Whispers which conditions have ended. Actors with the same owners share one message. */
async function reportEnded(all: readonly ConditionChange[]): Promise<void> {
  for (const ended of groupBy(all, ({ actor }) => ownerIds(actor).join()).values()) {
    const [{ actor, mainCause }] = ended;
    const lines = [...groupBy(ended, (each) => each.actor).values()].map(endedLine);
    await postNotice(idFor("expired", actor.uuid, mainCause.id), { kind: "report", lines }, actor);
  }
}

/** Updates the time left of every condition, and ends those that have run out. */
export async function advanceClocks(actors = timedActors()): Promise<void> {
  const changes = actors.map(changesOf);
  await askAboutSequels(changes.flatMap(({ due }) => due));
  await reportEnded(changes.flatMap(({ ended }) => ended));
  await forEachSettled(actors, (actor) => changeConditions(actor, (causes) => afterTime(actor, causes)));
}

/** For a condition that an Undo has brought back, and whose time ran out while it was cured. */
export async function advanceClocksIfDue(actor: ActorDoc): Promise<void> {
  if (afterCures(causesOf(actor)).some(({ clock, disabled }) => clock?.left === 0 && !disabled))
    await advanceClocks([actor]);
}

const Stretches = v.fallback(v.array(v.object({ id: v.string(), until: v.number() })), []);

/**
 * Advances world time, and the conditions' clocks in a combat, which do not follow world time. The target time is first
 * stored under the request's `id`, so that a repeated request does not advance it again.
 */
export async function passTime(id: string, seconds: number): Promise<void> {
  // World time is a setting too.
  if (!maySaveSettings()) throw new Refusal("noGM.time");
  const stretches = v.parse(Stretches, valueAt(setting("timePassed"), "stretches"));
  const known = stretches.find((each) => each.id === id);
  const { until } = known ?? { until: game.time.worldTime + seconds };
  if (!known)
    await writeSetting("timePassed", { stretches: [...stretches, { id, until }].slice(-REMEMBERED_REQUESTS) });
  if (game.time.worldTime >= until) return;
  const pass = (cause: ConditionCause): ConditionCause => {
    const { clock } = cause;
    if (!clock?.combat || clock.frozen || clock.paused || clock.passedTo === until) return cause;
    const left = Math.max(0, clock.left - seconds);
    return { ...cause, clock: { ...clock, left, deadline: clock.deadline - clock.left + left, passedTo: until } };
  };
  const failures = new Failures();
  await failures.catching(() =>
    forEachSettled(timedActors(), (actor) => changeConditions(actor, (causes) => causes.map(pass))),
  );
  await advanceTime(until - game.time.worldTime);
  await failures.catching(advanceClocks);
  failures.throwAny();
}
