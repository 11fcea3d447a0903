import { idFor } from "../foundry/chat.ts";
import { roll } from "../foundry/dice.ts";
import { baseActor, type Character, everyActor, findActor, patch, type Player } from "../foundry/documents.ts";
import { flagPatch } from "../foundry/flags.ts";
import { statName } from "../foundry/language.ts";
import { plansOf } from "../hosts/body.ts";
import { cellOf, cellPatch, holderOf, isTyped, readCell, statOf } from "../hosts/cells.ts";
import { isStance } from "../rules/condition.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { conditionById } from "../rules/rulesets.ts";
import { Refusal, say } from "../rules/text.ts";
import { readClock } from "./clock.ts";
import { changeEffects, conditionName, matchDefeated, removeEffects } from "./effects.ts";
import { type Mark, type Marked, marksOf } from "./mark.ts";
import { nameOf, postNotice } from "./notice.ts";
import { requireGM, requireOwner } from "./permission.ts";
import { reconcile } from "./standing.ts";
import { stillWriter } from "./writer.ts";

export function needActor(uuid: string): Character {
  const actor = findActor(uuid);
  if (!actor) throw new Refusal("refusal.gone");
  return actor;
}

export function markById(actor: Character | undefined, id: string): Marked | undefined {
  return marksOf(actor).find((marked) => marked.id === id);
}

export function ownerMayEnd({ condition }: Mark): boolean {
  return isStance(condition) || conditionById(condition).remedy === "stand-up";
}

export async function endCondition(actor: Character, id: string, sender: Player): Promise<void> {
  requireOwner(sender, actor);
  const { mark } = markById(actor, id) ?? {};
  if (!mark) return;
  if (!ownerMayEnd(mark)) requireGM(sender);
  // Nobody stands up, or comes back to life, once for each hit that put them down.
  const isWhole = ["stand-up", "revive"].includes(conditionById(mark.condition).remedy ?? "");
  const ended = marksOf(actor).filter((each) => each.id === id || (isWhole && each.mark.condition === mark.condition));
  // First, as nothing remembers the death once its effect is gone.
  if (mark.condition === "dead") await matchDefeated(actor, false);
  await removeEffects(
    actor,
    ended.map((each) => each.id),
  );
  if (mark.condition === "dead") await afterRevival(actor);
}

/** However a death was taken off, the tracker and the standing conditions follow. */
export async function afterRevival(actor: Character): Promise<void> {
  await matchDefeated(actor);
  await reconcile(actor);
}

export async function editMark(actor: Character, id: string, edit: (mark: Mark) => Partial<Mark>): Promise<void> {
  const marked = markById(actor, id);
  if (marked) await changeEffects(actor, [{ ...marked, mark: { ...marked.mark, ...edit(marked.mark) } }]);
}

export function freeze(actor: Character, id: string, frozen: boolean): Promise<void> {
  return editMark(actor, id, (mark) => ({ clock: mark.clock && { ...readClock(actor, mark, mark.clock), frozen } }));
}

/** The GM confirms what follows a condition whose time is up, such as the death at the end of a coma. */
export async function confirmSequel(actor: Character, id: string): Promise<void> {
  const { mark } = markById(actor, id) ?? {};
  // A save may be called for early, as when somebody fights on through the pain.
  if (!mark?.sequel || !(mark.asked ?? mark.sequel.save)) return;
  const { condition, save } = mark.sequel;
  if (save) {
    const sequelRoll = mark.sequelRoll ?? (await roll("1d100"))?.total ?? 0;
    await editMark(actor, id, () => ({ sequelRoll }));
    const data = {
      name: nameOf(actor),
      stat: statName(save.stat),
      roll: sequelRoll,
      chance: save.chance,
      condition: conditionName({ condition }),
    };
    const passed = sequelRoll <= save.chance;
    await postNotice(
      idFor("sequel-save", id),
      { kind: "report", lines: [say(passed ? "notice.sequel.passed" : "notice.sequel.failed", data)] },
      actor,
    );
    if (passed) return removeEffects(actor, [id]);
  }
  await editMark(actor, id, () => ({ condition, clock: null, sequel: null, asked: false }));
  if (condition === "dead") await afterRevival(actor);
}

/** A number of our own goes on the base actor, so that copies share it. Wounds are each copy's own. */
export async function setNumbers(ruleset: Ruleset, actor: Character, numbers: Record<string, number>): Promise<void> {
  const updates = new Map<Parameters<typeof patch>[0], Record<string, unknown>>();
  for (const [id, value] of Object.entries(numbers)) {
    const cell = cellOf(actor, id);
    const { track } = statOf(ruleset, id);
    readCell(actor, cell);
    const holder = isTyped(cell) && !track ? baseActor(actor) : holderOf(actor, cell);
    if (!holder || !(isTyped(cell) || track)) throw new Refusal("refusal.onSheet", { stat: statName(id) });
    if (value < (track?.min ?? (track ? -Infinity : 0))) throw new Refusal("refusal.negative", { stat: statName(id) });
    updates.set(holder, { ...updates.get(holder), ...flagPatch(holder, {}), ...cellPatch(actor, cell, value) });
  }
  for (const [holder, values] of updates) {
    stillWriter();
    await patch(holder, values);
  }
}

export async function setBody(
  ruleset: Ruleset,
  actor: Character,
  option: string | undefined,
  value: string,
): Promise<void> {
  const allowed = option === undefined ? plansOf(ruleset).map(({ id }) => id) : ["on", "off"];
  const isOption = option === undefined || ruleset.options.some(({ id, perActor }) => perActor && id === option);
  if (!isOption || (value !== "" && !allowed.includes(value)))
    throw new Refusal("refusal.value", { field: option ?? say("body.plan"), value });
  const base = baseActor(actor);
  stillWriter();
  await patch(
    base,
    flagPatch(base, { [option === undefined ? `body.plans.${ruleset.id}` : `body.options.${option}`]: value }),
  );
}

/** For a GM who is switching the module off. */
export async function clearConditions(): Promise<void> {
  for (const actor of everyActor())
    await removeEffects(
      actor,
      marksOf(actor).map(({ id }) => id),
    );
}
