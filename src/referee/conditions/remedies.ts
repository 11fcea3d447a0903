import { idFor } from "../../foundry/chat.ts";
import { roll } from "../../foundry/dice.ts";
import { type ActorDoc, everyActor, nameOf } from "../../foundry/documents.ts";
import { statName } from "../../foundry/language.ts";
import { DEAD } from "../../rules/condition.ts";
import { conditionById } from "../../rules/rulesets.ts";
import { text } from "../../rules/text.ts";
import { rollSave, saveDice } from "../card/saves.ts";
import { readClock } from "../victim/clock.ts";
import { conditionName } from "../victim/labels.ts";
import { type Mark, markById, marksOf } from "../victim/mark.ts";
import { postNotice } from "../writer/messages.ts";
import { changeEffects, matchDefeated, removeEffects } from "./effects.ts";
import { reconcile } from "./healing.ts";

export async function endCondition(actor: ActorDoc, id: string): Promise<void> {
  const { mark } = markById(actor, id) ?? {};
  if (!mark) return;
  // Nobody stands up, or comes back to life, once for each hit that put them down.
  const isWhole = ["stand-up", "revive"].includes(conditionById(mark.condition).remedy ?? "");
  const ended = marksOf(actor).filter((each) => each.id === id || (isWhole && each.mark.condition === mark.condition));
  // First, as nothing remembers the death once its effect is gone.
  if (mark.condition === DEAD.id) await matchDefeated(actor, false);
  await removeEffects(
    actor,
    ended.map((each) => each.id),
  );
  if (mark.condition === DEAD.id) await afterRevival(actor);
}

/** However a death was taken off, the tracker and the standing conditions follow. */
export async function afterRevival(actor: ActorDoc): Promise<void> {
  await matchDefeated(actor);
  await reconcile(actor);
}

export async function editMark(actor: ActorDoc, id: string, edit: (mark: Mark) => Partial<Mark>): Promise<void> {
  const marked = markById(actor, id);
  if (marked) await changeEffects(actor, [{ ...marked, mark: { ...marked.mark, ...edit(marked.mark) } }]);
}

export function freeze(actor: ActorDoc, id: string, frozen: boolean): Promise<void> {
  return editMark(actor, id, (mark) => ({ clock: mark.clock && { ...readClock(actor, mark, mark.clock), frozen } }));
}

/** The GM confirms what follows a condition whose time is up, such as the death at the end of a coma. */
export async function confirmSequel(actor: ActorDoc, id: string): Promise<void> {
  const { mark } = markById(actor, id) ?? {};
  // A save may be called for early, as when somebody fights on through the pain.
  if (!mark?.sequel || !(mark.asked ?? mark.sequel.save)) return;
  const { condition, save } = mark.sequel;
  if (save) {
    const sequelRoll = mark.sequelRoll ?? (await roll(saveDice(mark.ruleset).formula))?.total ?? 0;
    await editMark(actor, id, () => ({ sequelRoll }));
    const data = {
      name: nameOf(actor),
      stat: statName(save.stat),
      roll: sequelRoll,
      chance: save.chance,
      condition: conditionName({ condition }),
    };
    const { passed } = rollSave(mark.ruleset, save, () => sequelRoll);
    await postNotice(
      idFor("sequel-save", id),
      { kind: "report", lines: [text(passed ? "notice.sequel.passed" : "notice.sequel.failed", data)] },
      actor,
    );
    if (passed) return removeEffects(actor, [id]);
  }
  await editMark(actor, id, () => ({ condition, clock: null, sequel: null, asked: false }));
  if (condition === DEAD.id) await afterRevival(actor);
}

/** Removes every effect that the module made, for a GM who is switching it off. */
export async function clearConditions(): Promise<void> {
  for (const actor of everyActor())
    await removeEffects(
      actor,
      marksOf(actor).map(({ id }) => id),
    );
}
