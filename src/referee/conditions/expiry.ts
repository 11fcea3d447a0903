import { idFor } from "../../foundry/chat.ts";
import { type ActorDoc, type CombatDoc, nameOf } from "../../foundry/documents.ts";
import { DEAD } from "../../rules/condition.ts";
import { text } from "../../rules/text.ts";
import { afflicted } from "../victim/afflicted.ts";
import { markNow } from "../victim/clock.ts";
import { conditionName, markDetail } from "../victim/labels.ts";
import { activeMarks, type Marked, marksOf } from "../victim/mark.ts";
import { postNotice } from "../writer/messages.ts";
import { advanceTime } from "../writer/writes.ts";
import { changeEffects, removeEffects } from "./effects.ts";

async function tickActor(actor: ActorDoc, ended?: CombatDoc): Promise<void> {
  const changed: Marked[] = [];
  const over: Marked[] = [];
  const about = { actor: actor.uuid, name: nameOf(actor) };
  for (const marked of marksOf(actor)) {
    const mark = markNow(actor, marked.mark, ended);
    if (!mark.clock) continue;
    if (mark.clock.left > 0) {
      const isNews =
        mark.clock.combat !== marked.mark.clock?.combat ||
        JSON.stringify(markDetail(mark)) !== JSON.stringify(markDetail(marked.mark));
      if (isNews) changed.push({ ...marked, mark });
    } else if (mark.sequel) {
      await postNotice(idFor("sequel", actor.uuid, marked.id), { kind: "sequel", ...about, effect: marked.id });
      changed.push({ ...marked, mark: { ...mark, clock: null, asked: true } });
    } else over.push(marked);
  }
  await changeEffects(actor, changed);

  const [first] = over;
  if (!first) return;
  // The notice goes first: its id shows a second try that it was given.
  const lines = over.map(({ mark }) => text("notice.expired", { name: about.name, condition: conditionName(mark) }));
  if (activeMarks(actor, DEAD.id).length === 0)
    await postNotice(idFor("expired", actor.uuid, first.id), { kind: "report", lines }, actor);
  await removeEffects(
    actor,
    over.map(({ id }) => id),
  );
}

/** Moves every condition's clock on. A combat that has just `ended` can no longer be looked up. */
export async function tick(ended?: CombatDoc): Promise<void> {
  for (const actor of afflicted()) await tickActor(actor, ended);
}

/** Moves the world's clock to `until`, and the clocks of a combat, which do not follow it, by `seconds`. */
export async function passTime(seconds: number, until: number): Promise<void> {
  if (game.time.worldTime >= until) return;
  for (const actor of afflicted()) {
    const fighting = marksOf(actor).flatMap(({ mark: { clock, ...mark }, ...marked }) => {
      if (!clock?.combat || clock.frozen || clock.passedTo === until) return [];
      return [
        { ...marked, mark: { ...mark, clock: { ...clock, deadline: clock.deadline - seconds, passedTo: until } } },
      ];
    });
    await changeEffects(actor, fighting);
  }
  await advanceTime(until - game.time.worldTime);
  await tick();
}
