import { idFor } from "../../foundry/chat.ts";
import { roll } from "../../foundry/dice.ts";
import { type ActorDoc, nameOf } from "../../foundry/documents.ts";
import { statName } from "../../foundry/language.ts";
import { asCondition, type ConditionCause, type HitCause } from "../../rules/conditions/cause.ts";
import { activeConditionById } from "../../rules/conditions/state.ts";
import { ifKnown } from "../../rules/values/field.ts";
import type { Save } from "../../rules/damage/injury.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { rollSave, saveDice } from "../../rules/dice/saves.ts";
import { text } from "../../rules/values/text.ts";
import { historyOf } from "../health/sheet.ts";
import { stateOf } from "../creature/causes.ts";
import { conditionName } from "../creature/labels.ts";
import { sequelOf } from "../creature/creature.ts";
import { postNotice } from "../writer/messages.ts";
import { sequelId } from "./change.ts";
import { editCondition } from "./edit.ts";

// A sequel is what follows when a condition runs out, such as death at the end of a coma.

/** Whether the victim makes a sequel's save. The die is stored before it counts, and the owner is told. */
async function saveAgainst(actor: ActorDoc, mainCause: HitCause, condition: string, save: Save): Promise<boolean> {
  const sequelRoll = mainCause.sequelRoll ?? (await roll(saveDice(mainCause.ruleset, save).formula))?.total ?? 0;
  await editCondition(actor, mainCause.id, (cause) =>
    cause.kind === "condition" && cause.id === mainCause.id ? { ...cause, sequelRoll } : cause,
  );
  const { passed } = rollSave(mainCause.ruleset, save, () => sequelRoll);
  const data = { name: nameOf(actor), stat: statName(save.stat), roll: sequelRoll, chance: save.chance };
  const line = text(passed ? "notice.sequel.passed" : "notice.sequel.failed", {
    ...data,
    condition: conditionName({ condition }),
  });
  await postNotice(idFor("sequel-save", actor.uuid, mainCause.id), { kind: "report", lines: [line] }, actor);
  return passed;
}

/** The GM confirms what follows a condition whose time is up, such as the death at the end of a coma. */
export async function confirmSequel(actor: ActorDoc, id: string): Promise<void> {
  const state = stateOf(actor);
  const mainCause = asCondition(activeConditionById(state, id)?.mainCause);
  const sequel = mainCause && sequelOf(actor, mainCause);
  // A save may be called for early, as when somebody fights on through the pain.
  if (!sequel || state.isDead || !(mainCause.asked === true || sequel.save)) return;
  const { condition, save } = sequel;
  const entry = ifKnown(() => historyOf(rulesetById(mainCause.ruleset), actor))?.entries.at(-1)?.id;
  const isSpared = save && (await saveAgainst(actor, mainCause, condition, save));
  await editCondition(actor, mainCause.id, (cause) => {
    if (cause.kind !== "condition" || (cause.id !== mainCause.id && !cause.asked)) return cause;
    const { kind, ruleset, group, token } = cause;
    const follows = { kind, id: sequelId(cause.id), condition, ruleset, group, token, entry };
    const result: ConditionCause[] = [];
    // An early save does not shorten the condition itself.
    if (save && cause.clock) result.push({ ...cause, sequel: undefined });
    if (!isSpared) result.push(follows);
    return result;
  });
}
