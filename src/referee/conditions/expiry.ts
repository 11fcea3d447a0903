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
 * What time has left of an actor's causes. One with a sequel stays and waits for the GM, on a corpse in case it is
 * revived. The GM is not asked while a cure has taken the sequel away.
 */
function afterTime(actor: ActorDoc, causes: readonly ConditionCause[]): ConditionCause[] {
  const looming = afterCures(causes).flatMap((cause) => (asCondition(cause)?.sequel ? cause.id : []));
  return causes.flatMap((cause) => {
    if (isLeftBehind(actor, cause)) return [];
    if (!cause.clock || cause.clock.left > 0 || cause.disabled) return cause;
    if (cause.kind !== "condition" || !cause.sequel) return [];
    return looming.includes(cause.id) ? { ...cause, clock: undefined, asked: true } : cause;
  });
}

interface News {
  actor: ActorDoc;
  mainCause: ConditionCause;
}

/** The timed conditions that end altogether, and those whose sequel is newly due. The dead have no news. */
function newsOf(actor: ActorDoc): { ended: News[]; due: News[] } {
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
function endedLine(ended: readonly [News, ...News[]]): Text {
  const name = nameOf(ended[0].actor);
  if (ended.length === 1) return text("notice.expired", { name, condition: conditionName(ended[0].mainCause) });
  return text("notice.expiredTogether", { name, conditions: ended.map(({ mainCause }) => conditionName(mainCause)) });
}

/** Asks the GM, in one whisper, to confirm what follows the conditions that have run out. */
async function askAboutSequels(due: readonly News[]): Promise<void> {
  const [first, ...others] = due.map(({ actor, mainCause }) =>
    noticeSubject(actor, stateFrom([{ ...mainCause, clock: undefined }]).active),
  );
  if (!first) return;
  const id = idFor("sequel", first.actor, due[0]?.mainCause.id ?? "");
  await postNotice(id, { kind: "conditions", reason: "sequel", subjects: [first, ...others] });
}

/** Whispers which conditions have ended. Actors with the same owners share one message. */
async function reportEnded(all: readonly News[]): Promise<void> {
  for (const ended of groupBy(all, ({ actor }) => ownerIds(actor).join()).values()) {
    const [{ actor, mainCause }] = ended;
    const lines = [...groupBy(ended, (each) => each.actor).values()].map(endedLine);
    await postNotice(idFor("expired", actor.uuid, mainCause.id), { kind: "report", lines }, actor);
  }
}

/** Moves every condition's clock on, and ends what has run out. */
export async function advanceClocks(actors = timedActors()): Promise<void> {
  const news = actors.map(newsOf);
  await askAboutSequels(news.flatMap(({ due }) => due));
  await reportEnded(news.flatMap(({ ended }) => ended));
  await forEachSettled(actors, (actor) => changeConditions(actor, (causes) => afterTime(actor, causes)));
}

/** For a condition that an Undo has brought back, and whose time ran out while it was cured. */
export async function advanceClocksIfDue(actor: ActorDoc): Promise<void> {
  if (afterCures(causesOf(actor)).some(({ clock, disabled }) => clock?.left === 0 && !disabled))
    await advanceClocks([actor]);
}

const Stretches = v.fallback(v.array(v.object({ id: v.string(), until: v.number() })), []);

/**
 * Moves the world's clock on, and the clocks of a combat, which do not follow it. The stretch is stored by its `id`
 * first, so that a writer who is asked again passes it once.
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
