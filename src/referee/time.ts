import { idFor } from "../foundry/chat.ts";
import type { Character, Fight } from "../foundry/documents.ts";
import { isStance } from "../rules/condition.ts";
import { conditionById } from "../rules/rulesets.ts";
import { say } from "../rules/text.ts";
import { afflicted } from "./afflicted.ts";
import { markNow } from "./clock.ts";
import { changeEffects, conditionName, effectName, removeEffects } from "./effects.ts";
import { activeMarks, type Marked, marksOf } from "./mark.ts";
import { nameOf, postNotice } from "./notice.ts";
import { stillWriter } from "./writer.ts";

async function tickActor(actor: Character, ended?: Fight): Promise<void> {
  const changed: Marked[] = [];
  const over: Marked[] = [];
  const about = { actor: actor.uuid, name: nameOf(actor) };
  for (const marked of marksOf(actor)) {
    const mark = markNow(actor, marked.mark, ended);
    if (!mark.clock) continue;
    if (mark.clock.left > 0) {
      const isNews = mark.clock.combat !== marked.mark.clock?.combat || effectName(mark) !== effectName(marked.mark);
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
  const lines = over.map(({ mark }) => say("notice.expired", { name: about.name, condition: conditionName(mark) }));
  if (activeMarks(actor, "dead").length === 0)
    await postNotice(idFor("expired", actor.uuid, first.id), { kind: "report", lines }, actor);
  await removeEffects(
    actor,
    over.map(({ id }) => id),
  );
}

/** Moves every condition's clock on. A combat that has just `ended` can no longer be looked up. */
export async function tick(ended?: Fight): Promise<void> {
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
  stillWriter();
  await game.time.advance(until - game.time.worldTime);
  await tick();
}

/** What holds an actor back in a fight. */
export function hindrances(actor: Character | undefined): Marked[] {
  return activeMarks(actor).filter(({ mark }) => !isStance(mark.condition) && !conditionById(mark.condition).quiet);
}

/** Tells the owner of whoever is up what they cannot do. */
export async function remind(fight: Fight): Promise<void> {
  const { actor, id } = fight.combatant ?? {};
  const statuses = hindrances(actor ?? undefined).map(({ mark }) => conditionById(mark.condition).status);
  if (!fight.started || !actor || statuses.length === 0 || statuses.includes("dead")) return;
  // The GM need not hear every round that an NPC is still out cold.
  if (statuses.includes("unconscious") && !actor.hasPlayerOwner) return;
  const notice = { kind: "reminder", actor: actor.uuid, name: nameOf(actor) } as const;
  await postNotice(idFor("reminder", id ?? "", fight.round), notice, actor);
}
