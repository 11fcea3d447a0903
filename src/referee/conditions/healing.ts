import { idFor } from "../../foundry/chat.ts";
import { type ActorDoc, valueAt } from "../../foundry/documents.ts";
import { changesFlag } from "../../foundry/flags.ts";
import { notifyRefusal } from "../../foundry/notify.ts";
import { adapter } from "../../adapters/current.ts";
import { attributeOf } from "../../adapters/stats.ts";
import type { ConditionCause } from "../../rules/conditions/cause.ts";
import { afterTreating, stateFrom } from "../../rules/conditions/state.ts";
import { DEAD } from "../../rules/conditions/condition.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { cureOf, isDeath, cancelDeaths, wasRevived, withCures } from "../../rules/health/verdicts.ts";
import { noticeSubject } from "../card/stored/notice.ts";
import { historyOf, type LiveHistory } from "../health/sheet.ts";
import { activeCauses, causesOf } from "../creature/causes.ts";
import { isHealed } from "../creature/health.ts";
import { rulesetsOf } from "../creature/creature.ts";
import { restoreLog, saveLog } from "../writer/logs.ts";
import { postNotice } from "../writer/messages.ts";
import { unfinishedOn } from "../writer/unfinished.ts";
import { changeConditions } from "./change.ts";

async function postRevival(actor: ActorDoc, death: ConditionCause, healing = ""): Promise<void> {
  const subject = noticeSubject(actor, stateFrom([death]).active);
  const id = idFor("revival", actor.uuid, death.id, healing);
  await postNotice(id, { kind: "conditions", reason: "revival", subjects: [subject] });
}

/** Offers the GM a Revive button once healing has cured every cause of an actor's death. */
export async function offerRevival(history: LiveHistory): Promise<void> {
  const { actor, ruleset } = history.sheet;
  const deaths = activeCauses(actor, DEAD.id).filter(isDeath);
  const [death] = deaths.filter((each) => each.ruleset === ruleset.id);
  const cures = deaths.map((each) => cureOf(history, each, each.entry));
  if (death && !cures.includes(undefined) && isHealed(actor, death)) await postRevival(actor, death, cures.at(-1));
}

function historiesOf(actor: ActorDoc, also?: string): LiveHistory[] {
  return rulesetsOf(causesOf(actor), also).map((ruleset) => historyOf(ruleset, actor));
}

/** Logs what users have done outside the module: an edit of the sheet, or a revival. Returns the health logs. */
async function noteEdits(actor: ActorDoc, also?: string): Promise<LiveHistory[]> {
  await restoreLog(actor, actor);
  const histories = historiesOf(actor, also);
  for (const history of histories) {
    if (unfinishedOn(actor).length === 0 && wasRevived(history, causesOf(actor))) cancelDeaths(history);
    if (history.isChanged) await saveLog(history);
  }
  return histories;
}

async function followHistories(actor: ActorDoc, histories: readonly LiveHistory[]): Promise<void> {
  for (const history of histories) await offerRevival(history);
  await changeConditions(actor, (causes) => histories.reduce((left, each) => withCures(each, left, false), causes));
}

/** Logs outside edits and applies their cures. Call it before changing a number or a condition, to keep the order. */
export async function logOutsideEdits(actor: ActorDoc, also?: string): Promise<void> {
  const histories = await noteEdits(actor, also);
  if (histories.some(({ isChanged }) => isChanged)) await followHistories(actor, histories).catch(notifyRefusal);
}

/**
 * Follows the game system's undo of some damage. It looked like a healing on the sheet, so whatever it cured, such as
 * the bleeding of another wound, comes back. It is known by its size, as an undo may also find nothing to give back.
 */
export async function noteGivenBack(actor: ActorDoc, amount: number, overkill = 0): Promise<void> {
  for (const history of await noteEdits(actor)) {
    const edit = history.entries.at(-1);
    const main = history.sheet.ruleset.health.resource;
    const gain = edit?.kind === "edit" && edit.steps.find(({ resource }) => resource === main)?.by;
    if (gain !== amount && gain !== amount - overkill) continue;
    history.markGivenBack();
    const saved = await saveLog(history);
    await changeConditions(actor, (causes) => withCures(saved, causes, true));
  }
}

/**
 * Starts a health log after an edit. The earlier numbers are unknown, so whatever is healed at the new ones is cured.
 */
async function beginLog(history: LiveHistory): Promise<void> {
  const { actor, ruleset } = history.sheet;
  const brought = causesOf(actor).filter((cause) => cause.kind === "condition" && cause.ruleset === ruleset.id);
  if (brought.length === 0 && Object.keys(history.end.wounds).length === 0) return;
  const healed = brought.filter((cause) => isHealed(actor, cause));
  const death = healed.find((cause) => isDeath(cause) && !cause.disabled);
  if (death) await postRevival(actor, death);
  const cured = healed.filter(({ condition }) => condition !== DEAD.id);
  await changeConditions(actor, (causes) => afterTreating(causes, cured));
  await saveLog(history);
}

/** Brings an actor's conditions in line with its sheet. `wasEdited` is false when an edit is only possible. */
export async function followSheet(actor: ActorDoc, wasEdited = true): Promise<void> {
  const histories = (await noteEdits(actor).catch(notifyRefusal)) ?? [];
  await followHistories(actor, histories);
  for (const history of histories) if (wasEdited && history.isNew) await beginLog(history);
}

/** After a revival by hand, no hit from before it kills again. */
export async function cancelHitDeaths(actor: ActorDoc): Promise<void> {
  for (const history of ifKnown(() => historiesOf(actor)) ?? []) {
    cancelDeaths(history);
    if (history.isChanged) await saveLog(history);
  }
}

/** Whether an update from outside the module changed an actor's resources, their maximums or its wound limits. */
export function editsResources(actor: ActorDoc, changed: object): boolean {
  const has = (path: string): boolean => valueAt(changed, path) !== undefined;
  if (changesFlag(changed, "log")) return false;
  if (adapter().woundLimits && ["system", "items"].some(has)) return true;
  const stats = rulesetsOf(causesOf(actor)).flatMap(({ stats }) =>
    stats.flatMap(({ id, resource }) => (resource ? [id, resource.max ?? id] : [])),
  );
  return changesFlag(changed, "numbers") || stats.some((id) => has(attributeOf(actor, id).path));
}
