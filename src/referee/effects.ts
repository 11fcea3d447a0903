import { type Character, combatantsOf } from "../foundry/documents.ts";
import { flagPatch, MODULE, newFlags } from "../foundry/flags.ts";
import { iconOnToken, isStatus } from "../foundry/generations.ts";
import { html, words } from "../foundry/language.ts";
import { host } from "../hosts/current.ts";
import { SECONDS } from "../rules/injury.ts";
import { conditionById } from "../rules/rulesets.ts";
import { type Phrase, say, signed, type Text } from "../rules/text.ts";
import { activeMarks, type Clock, type Mark, type Marked, markedPart } from "./mark.ts";
import { stillWriter } from "./writer.ts";

/** Foundry hands an operation's options to its hooks, which can thus tell our removals from a user's. */
const BY_REFEREE: object = { [MODULE]: true };

export function conditionIcon(condition: string): string {
  return `modules/${MODULE}/icons/${condition}.svg`;
}

export function span(count: number, unit: Clock["unit"]): Text {
  return say(`time.${unit}.${count === 1 ? "one" : "many"}`, { count });
}

/** Counts in the unit that was rolled, and in smaller ones near the end. */
export function timeLeftText({ left, unit }: Clock): Text {
  const units = ["hours", "minutes", "turns"] as const;
  const fitting = units.slice(units.indexOf(unit)).find((each) => left >= SECONDS[each]) ?? "turns";
  return span(Math.ceil(left / SECONDS[fitting]), fitting);
}

export function conditionName(mark: Pick<Mark, "condition" | "part" | "partName">): Text {
  const condition = say(`condition.${mark.condition}.name`);
  const part = markedPart(mark);
  return part === undefined ? condition : say("effect.ofPart", { condition, part });
}

export function markDetail({ clock, penalty }: Mark): Phrase | undefined {
  if (clock) return say(clock.frozen ? "effect.frozen" : "effect.left", { time: timeLeftText(clock) });
  return penalty === undefined ? undefined : signed(penalty);
}

export function effectName(mark: Mark): string {
  const detail = markDetail(mark);
  return words(
    detail === undefined ? conditionName(mark) : say("effect.detailed", { name: conditionName(mark), detail }),
  );
}

export function hostStatus(status: string): string | undefined {
  return [host().statuses?.[status], status].find((id) => id !== undefined && isStatus(id));
}

function looks(mark: Mark): object {
  const { id, status, quiet } = conditionById(mark.condition);
  return {
    name: effectName(mark),
    img: conditionIcon(id),
    description: `<p>${html(say(`condition.${id}.hint`))}</p>`,
    statuses: quiet ? [] : [(status && hostStatus(status)) ?? `${MODULE}-${id}`],
    ...iconOnToken(!quiet),
  };
}

/** One write. Effects that are already there are left alone, so that it can be repeated. */
export async function addEffects(actor: Character, effects: readonly { id?: string; mark: Mark }[]): Promise<void> {
  const data = effects
    .filter(({ id }) => id === undefined || !actor.effects.has(id))
    .map(({ id = foundry.utils.randomID(), mark }) => ({
      _id: id,
      ...looks(mark),
      flags: { ...newFlags({ mark }), ...(mark.condition === "dead" && { core: { overlay: true } }) },
    }));
  if (data.length === 0) return;
  stillWriter();
  await actor.createEmbeddedDocuments("ActiveEffect", data as ActiveEffect.CreateData[], { keepId: true });
}

export async function removeEffects(actor: Character, ids: readonly string[]): Promise<void> {
  const present = [...new Set(ids)].filter((id) => actor.effects.has(id));
  if (present.length === 0) return;
  stillWriter();
  await actor.deleteEmbeddedDocuments("ActiveEffect", present, BY_REFEREE);
}

/** An effect keeps its id through every change, so that Undo still finds what its hit brought. */
export async function changeEffects(actor: Character, changed: readonly Marked[]): Promise<void> {
  if (changed.length === 0) return;
  const updates = changed.map(({ id, effect, mark }) => ({ _id: id, ...looks(mark), ...flagPatch(effect, { mark }) }));
  stillWriter();
  await actor.updateEmbeddedDocuments("ActiveEffect", updates);
}

/** By our effect, or by the GM's own status. */
function isDead(actor: Character): boolean {
  const statuses = [CONFIG.specialStatusEffects.DEFEATED, hostStatus("dead")];
  return activeMarks(actor, "dead").length > 0 || statuses.some((id) => id && actor.statuses.has(id));
}

/** Call when a death is added or taken away. */
export async function matchDefeated(actor: Character, defeated = isDead(actor)): Promise<void> {
  for (const combatant of game.combats.contents.flatMap((combat) => combatantsOf(combat, actor))) {
    if (combatant.defeated === defeated) continue;
    stillWriter();
    await combatant.update({ defeated });
  }
}
