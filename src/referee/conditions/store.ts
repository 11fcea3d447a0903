import * as v from "valibot";
import { paragraphs } from "../../foundry/chat.ts";
import { type ActorDoc, findToken, nameOf } from "../../foundry/documents.ts";
import { flagPatch, hasFlag, MODULE, newFlags, peekFlag } from "../../foundry/flags.ts";
import { fixedEffectId, iconOnToken } from "../../foundry/generations.ts";
import type { ConditionLooks } from "../../adapters/adapter.ts";
import { adapter, knownAdapter, statusOfCondition } from "../../adapters/current.ts";
import { asCondition, type ConditionCause, StoredCause } from "../../rules/conditions/cause.ts";
import { afterCures, conditionKey, mainCauseOf, valueOf } from "../../rules/conditions/state.ts";
import { DEAD, isStance, outsideCondition } from "../../rules/conditions/condition.ts";
import { groupBy } from "../../rules/values/group-by.ts";
import { conditionById } from "../../rules/rulesets.ts";
import { Refusal } from "../../rules/values/text.ts";
import { causesOn, dormantOn } from "../creature/causes.ts";
import { type ConditionDoc, conditionDocs, documentState, findConditionDoc } from "../creature/condition-documents.ts";
import { conditionHint, conditionIcon, effectName, partOfCause } from "../creature/labels.ts";
import { clockDetail } from "../creature/time-labels.ts";
import { createEmbedded, deleteEmbedded, updateEmbedded, updateFlags } from "../writer/writes.ts";

// Saves conditions, cover and aims. Each active condition on a part is one effect that lists its causes, so a user
// can end it by deleting the effect. An effect is an Active Effect, or an item where the game system refuses those.
// A link's effect is a copy of the linked effect or item. Cured causes are kept in the actor's `dormant` flag, for Undo.

/** The causes of one condition on one part. */
type Group = readonly [ConditionCause, ...ConditionCause[]];

/** The game system or another module cancelled a change to an actor's effects. */
export class Vetoed extends Refusal {}

/** Gives a cause as it is to be saved, without the changes that a cure makes to how it is shown. */
type Stored = (cause: ConditionCause) => ConditionCause;

/** Text for telling whether causes need saving. World time may move every second, so a clock counts as it is shown. */
function fingerprint(causes: readonly ConditionCause[]): string {
  const shown = (cause: ConditionCause): object =>
    cause.clock?.combat === null ? { ...cause, clock: { ...cause.clock, left: clockDetail(cause) } } : cause;
  return JSON.stringify(causes.map((cause) => shown(v.parse(StoredCause, cause))));
}

const isStatus = ({ kind }: ConditionCause): boolean => kind === "status";

function statusesOf({ condition }: ConditionCause): string[] {
  const { id, quiet } = conditionById(condition);
  if (quiet) return [];
  const status = statusOfCondition(condition);
  return status ? [status, ...(adapter().impliedStatuses?.(status) ?? [])] : [`${MODULE}-${id}`];
}

const linkOf = ({ condition }: ConditionCause): string | undefined => outsideCondition(condition).link;

/** A cause's damage each turn, if it is the game system that deals it. */
function systemOngoing(cause: ConditionCause | undefined): ConditionLooks["ongoing"] {
  const { ongoing } = asCondition(cause) ?? {};
  return ongoing && adapter().dealsOngoingDamage && { formula: ongoing.formula, type: ongoing.type };
}

/** The numbers that an item gets as it is created. It is replaced when they change. */
function itemNumbers(causes: readonly ConditionCause[]): Pick<ConditionLooks, "value" | "ongoing"> {
  return { value: valueOf(causes), ongoing: systemOngoing(causes.find(asCondition)) };
}

const hasSameNumbers = (a: readonly ConditionCause[], b: readonly ConditionCause[]): boolean =>
  JSON.stringify(itemNumbers(a)) === JSON.stringify(itemNumbers(b));

const fixedIdOf = (cause: ConditionCause): string | undefined => statusesOf(cause).map(fixedEffectId)[0];

/** The fields of a condition's Active Effect that users see. */
function effectAppearance(
  actor: ActorDoc,
  cause: ConditionCause,
): Pick<ConditionLooks, "img" | "description"> & { statuses: string[] } {
  const part = partOfCause(actor, cause);
  const { id, quiet } = conditionById(cause.condition);
  return {
    img: conditionIcon(id, part),
    description: paragraphs([conditionHint(id, part)]),
    statuses: statusesOf(cause),
    ...iconOnToken(!quiet),
  };
}

function aimPenalty(cause: ConditionCause): ConditionLooks["aim"] {
  if (cause.kind !== "aim" || cause.penalty === undefined) return undefined;
  const target = findToken(cause.target)?.actor;
  return target ? { penalty: cause.penalty, disadvantage: cause.disadvantage, target } : undefined;
}

interface NewEffect {
  documentName: ConditionDoc["documentName"];
  data: { _id: string; [field: string]: unknown };
}

/** A new effect. Its id is added to `taken`. */
async function newEffect(actor: ActorDoc, group: Group, taken: Set<string | null>, stored: Stored): Promise<NewEffect> {
  const [first] = group;
  const mainCause = mainCauseOf(group);
  // With its first cause's id, the same effect is made by whoever repeats the job.
  const id = [fixedIdOf(mainCause), first.id].find((each) => each && !taken.has(each)) ?? foundry.utils.randomID();
  taken.add(id);
  const label = effectName(actor, { mainCause, causes: group });
  const ours = newFlags({ causes: group.map(stored), label });
  const isDeath = mainCause.condition === DEAD.id;
  const appearance = effectAppearance(actor, mainCause);
  const link = linkOf(mainCause);
  const looks = {
    name: label,
    disabled: first.disabled === true,
    statuses: appearance.statuses,
    ...itemNumbers(group),
  };
  // A link that is gone by the time its cause comes back from a cure leaves an effect with only its name.
  const copy = link && (await (await import("../creature/linked-copy.ts")).copyOf(link, looks));
  if (copy) return { ...copy, data: { ...copy.data, _id: id, flags: { ...copy.data.flags, ...ours } } };
  const items = knownAdapter()?.conditionItems;
  if (items && !isDeath) {
    const { img, description, statuses } = appearance;
    const item: { flags?: object } = items.source(actor, {
      name: label,
      img,
      description,
      status: statuses[0],
      aim: aimPenalty(mainCause),
      ...itemNumbers(group),
    });
    return { documentName: "Item", data: { ...item, _id: id, flags: { ...item.flags, ...ours } } };
  }
  const flags = { ...ours, ...(isDeath && { core: { overlay: true } }) };
  const data = { _id: id, name: label, disabled: first.disabled === true, ...appearance, flags };
  return { documentName: "ActiveEffect", data };
}

/** The update for an existing effect, or undefined if it needs none. A name or icon that a user gave it stays. */
function effectUpdate(actor: ActorDoc, effect: ConditionDoc, group: Group, stored: Stored): object | undefined {
  const before = causesOn(effect);
  if (group.every(isStatus))
    return hasFlag(effect, "causes") ? { _id: effect.id, ...flagPatch(effect, { causes: null }) } : undefined;
  const mainCause = mainCauseOf(group);
  const label = effectName(actor, { mainCause, causes: group });
  const oldLabel = peekFlag(effect, "label", v.string());
  const causes = group.map(stored);
  if (fingerprint(before) === fingerprint(causes) && (oldLabel ?? label) === label) return undefined;
  const isOurs = !group.some((cause) => isStatus(cause) && cause.effect === effect.id);
  // A game system may add a condition's value to the name that it shows, so only the stored name is compared.
  const isRenamed = oldLabel !== undefined && oldLabel !== effect._source.name;
  const isOther = before[0]?.condition !== mainCause.condition;
  return {
    _id: effect.id,
    ...(isOurs && (isOther || !isRenamed) && { name: label }),
    ...(isOther && effectAppearance(actor, mainCause)),
    ...flagPatch(effect, { causes, label }),
  };
}

/** Matches each condition's causes with the id of their existing effect. Those that need a new one are `unassigned`. */
function assignEffects(
  actor: ActorDoc,
  causes: readonly ConditionCause[],
): { assigned: Map<string, Group>; unassigned: Group[] } {
  const assigned = new Map<string, Group>();
  const unassigned: Group[] = [];
  const groups = groupBy(causes, (cause) =>
    JSON.stringify([conditionKey(cause), cause.disabled === true, systemOngoing(cause)]),
  );
  for (const group of groups.values()) {
    const statuses = group.filter(isStatus);
    // An effect with an origin belongs to a spell or an item, and would take our causes with it when it ends.
    const shared = statuses.find(({ effect = "" }) => {
      const document = findConditionDoc(actor, effect);
      // An item that was set by hand keeps its own value. The game system counts the higher of the two.
      if (document?.documentName === "Item" && !hasSameNumbers(causesOn(document), group)) return false;
      return !document || !documentState(document).hasOrigin;
    });
    for (const status of statuses) if (status !== shared) assigned.set(status.effect ?? "", [status]);
    const [mainCause, ...others] = [...(shared ? [shared] : []), ...group.filter((cause) => !isStatus(cause))];
    if (!mainCause) continue;
    const canHold = (id = ""): boolean => {
      const effect = assigned.has(id) ? undefined : findConditionDoc(actor, id);
      if (effect?.documentName === "Item" && !hasSameNumbers(causesOn(effect), group)) return false;
      return effect !== undefined && causesOn(effect).some((old) => conditionKey(old) === conditionKey(mainCause));
    };
    const effectId = [mainCause, ...others].find(({ effect }) => canHold(effect))?.effect;
    if (effectId === undefined) unassigned.push([mainCause, ...others]);
    else assigned.set(effectId, [mainCause, ...others]);
  }
  return { assigned, unassigned };
}

/** Makes an actor's effects hold exactly these causes, and reads back that they do. */
async function saveEffects(
  actor: ActorDoc,
  causes: readonly ConditionCause[],
  stored: Stored,
  silently: boolean,
): Promise<void> {
  const { assigned, unassigned } = assignEffects(actor, causes);
  const spare = new Map(
    conditionDocs(actor).flatMap((effect) => causesOn(effect).map((cause) => [effect.id ?? "", cause] as const)),
  );
  for (const id of assigned.keys()) spare.delete(id);
  const taken = new Set(conditionDocs(actor).map(({ id }) => id));
  const needed = unassigned.filter((group) => {
    const fixed = fixedIdOf(group[0]);
    // A part that goes from crippled to maimed keeps its effect, which saves a write. A fixed id stays with its status.
    const fits = (id: string, old: ConditionCause): boolean =>
      fixed ? id === fixed : id !== fixedIdOf(old) && old.part !== undefined && old.part === group[0].part;
    // An item or a link's copy cannot turn into another condition, as its rules come with its creation.
    const isReusable = (id: string, old: ConditionCause): boolean =>
      actor.effects.has(id) && !old.disabled && !isStatus(old) && ![old, group[0]].some(linkOf);
    const [id] = [...spare].find(([each, old]) => isReusable(each, old) && fits(each, old)) ?? [];
    if (id === undefined || isStance(group[0].condition)) return true;
    spare.delete(id);
    assigned.set(id, group);
    return false;
  });
  const created = await Promise.all(needed.map((group) => newEffect(actor, group, taken, stored)));
  const findEffect = (id: string, documentName?: string): ConditionDoc | undefined =>
    [findConditionDoc(actor, id)].find((each) => documentName === undefined || each?.documentName === documentName);
  const updates = (documentName?: string): object[] =>
    [...assigned].flatMap(([id, group]) => {
      const effect = findEffect(id, documentName);
      return (effect && effectUpdate(actor, effect, group, stored)) ?? [];
    });
  const gone = (documentName?: string): string[] => [...spare.keys()].filter((id) => findEffect(id, documentName));
  const options = silently ? ({ animate: false } as const) : {};
  for (const name of ["ActiveEffect", "Item"] as const) {
    const sources = created.flatMap(({ documentName, data }) => (documentName === name ? data : []));
    await createEmbedded(actor, name, sources, options);
    await updateEmbedded(actor, name, updates(name));
    await deleteEmbedded(actor, name, gone(name), options);
  }

  if (created.some(({ data }) => !findEffect(data._id)) || updates().length > 0 || gone().length > 0)
    throw new Vetoed("refusal.vetoed", { name: nameOf(actor) });
}

/** Makes the store hold exactly these causes. It can be repeated. `silently` floats no names over the token. */
export async function saveCauses(actor: ActorDoc, causes: readonly ConditionCause[], silently = false): Promise<void> {
  const stored: Stored = (cause) => v.parse(StoredCause, causes.find(({ id }) => id === cause.id) ?? cause);
  const shown = afterCures(causes);
  const dormant = causes.filter(({ id }) => !shown.some((cause) => cause.id === id)).map(stored);
  const saveDormant = async (list: readonly ConditionCause[]): Promise<void> => {
    if (fingerprint(list) !== fingerprint(dormantOn(actor))) await updateFlags(actor, { dormant: list });
  };
  // A cause that moves is written to its new place first, so that no interruption loses it.
  const uncured = dormantOn(actor).filter(({ id }) => shown.some((cause) => cause.id === id));
  const isAnyNewlyCured = dormant.some(({ id }) => !dormantOn(actor).some((cause) => cause.id === id));
  if (uncured.length === 0 || isAnyNewlyCured) await saveDormant([...dormant, ...uncured]);
  await saveEffects(actor, shown, stored, silently);
  await saveDormant(dormant);
}
