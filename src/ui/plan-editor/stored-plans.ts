import * as v from "valibot";
import { localize } from "../../foundry/language.ts";
import { confirmDialog } from "../../foundry/notify.ts";
import {
  currentRuleset,
  defaultPlanKey,
  ownPlans,
  saveOwnPlans,
  saveSetting,
  setting,
} from "../../foundry/settings.ts";
import { planOf, plansOf } from "../../adapters/body.ts";
import { adapter } from "../../adapters/current.ts";
import { BodyPlan, isOwnPlan, planName } from "../../rules/body/body-plan.ts";
import { type Draft, draftOf } from "../../rules/own-plans/draft.ts";
import { rulesetById, RULESETS } from "../../rules/rulesets.ts";
import { MAX_NAME } from "../../rules/tables/cells.ts";
import { type Phrase, type Text, text } from "../../rules/values/text.ts";

/** Typed work by plan id. It outlives the window, which Escape closes without asking. */
export const unsaved = new Map<string, Draft>();

/** The stored plan that a draft was made from, or last saved as. */
const origins = new WeakMap<Draft, BodyPlan>();

/** The built-in plan that a draft copies. */
const originals = new WeakMap<Draft, BodyPlan>();

/** Each draft as it was opened or last saved, as text. */
const baselines = new WeakMap<Draft, string>();

/** Keeps a draft among the unsaved work for as long as it differs from what was opened or saved. */
export function noteChange(draft: Draft): void {
  if (JSON.stringify(draft) === baselines.get(draft)) unsaved.delete(draft.id);
  else unsaved.set(draft.id, draft);
}

/** A plan as text, for comparing. Parsing puts the keys in one order. */
const wording = (plan: BodyPlan | undefined): string => (plan ? JSON.stringify(v.parse(BodyPlan, plan)) : "");

/** Modal, as the editor takes no click until the answer comes, and a click on it would bury any other dialog. */
export function ask(title: Text, question: Text): Promise<boolean> {
  return confirmDialog(title, question, { modal: true });
}

export function newId(): string {
  return `own-${foundry.utils.randomID()}`;
}

/** The plan that the editor opens with when there is no unsaved work. */
function firstPlan(): BodyPlan {
  const ruleset = currentRuleset();
  const usual = planOf(ruleset, undefined).plan;
  const plans = [...editable(), ...plansOf(ruleset)];
  const wanted = isOwnPlan(usual) ? usual.id : (editable()[0]?.id ?? ruleset.body.examplePlan ?? usual.id);
  return plans.find(({ id }) => id === wanted) ?? usual;
}

/** A draft that copies a plan. It claims no race, or it would replace the original on every such actor. */
export function copyOf(plan: BodyPlan): Draft {
  const name = freeName(localize(text("planEditor.copyName", { name: planName(plan) })));
  return { ...draftOf(plan, localize), id: newId(), name, races: "" };
}

export function editable(): BodyPlan[] {
  return ownPlans().filter(({ ruleset }) => RULESETS.some(({ id }) => id === ruleset));
}

/** The name, with a number after it if another plan has it already. */
export function freeName(name: string): string {
  const taken = new Set(
    [...ownPlans(), ...unsaved.values()].flatMap((plan) => (plan.parts.length > 0 ? plan.name : [])),
  );
  let free = name;
  for (let copy = 2; taken.has(free); copy++) free = `${name.slice(0, MAX_NAME - 6)} (${copy})`;
  return free;
}

export function isStored(id: string): boolean {
  return ownPlans().some((plan) => plan.id === id);
}

/** The draft of the plan with this id, or else the latest unsaved work. A built-in plan gives a copy of itself. */
export function draftFor(id?: string): Draft {
  const wanted = [...editable(), ...plansOf(currentRuleset())].find((plan) => plan.id === id);
  const typed = unsaved.get(id ?? "") ?? (wanted ? undefined : [...unsaved.values()].at(-1));
  if (typed) return typed;
  const plan = wanted ?? firstPlan();
  const draft = isOwnPlan(plan) ? draftOf(plan, localize) : copyOf(plan);
  (isOwnPlan(plan) ? origins : originals).set(draft, plan);
  baselines.set(draft, JSON.stringify(draft));
  return draft;
}

/** The built-in plan that a draft copies, until the draft is saved. */
export function originalOf(draft: Draft): BodyPlan | undefined {
  return isStored(draft.id) ? undefined : originals.get(draft);
}

/** The id under which the list shows a draft. The copy of a built-in plan is no plan of its own until it is changed. */
export function listedId(draft: Draft): string {
  return unsaved.has(draft.id) ? draft.id : (originalOf(draft) ?? draft).id;
}

export function planLabel({ id, name = "", ruleset }: Draft | BodyPlan): Phrase {
  const known = name.trim() || text("planEditor.unnamed");
  const label =
    ruleset === currentRuleset().id
      ? known
      : text("planEditor.ofRuleset", { name: known, ruleset: text(`ruleset.${ruleset}`) });
  return unsaved.has(id) || !isStored(id) ? text("planEditor.unsaved", { name: label }) : label;
}

/** Saves a plan. Gives false if the GM would rather keep what somebody else has saved meanwhile. */
export async function store(draft: Draft, plan: BodyPlan): Promise<boolean> {
  const saved = JSON.stringify(draft);
  const now = ownPlans().find(({ id }) => id === plan.id);
  if (wording(now) !== wording(origins.get(draft))) {
    const question = text("planEditor.confirmOverwrite", { name: planName(now ?? plan) });
    if (!(await ask(text("planEditor.save"), question))) return false;
  }
  const plans = ownPlans();
  await saveOwnPlans(isStored(plan.id) ? plans.map((each) => (each.id === plan.id ? plan : each)) : [...plans, plan]);
  origins.set(draft, plan);
  baselines.set(draft, saved);
  // The GM may have typed on while the write was under way.
  noteChange(draft);
  return true;
}

export async function remove(id: string): Promise<void> {
  if (isStored(id)) await saveOwnPlans(ownPlans().filter((plan) => plan.id !== id));
  unsaved.delete(id);
}

export async function makeDefault(id: string): Promise<void> {
  await saveSetting(defaultPlanKey(currentRuleset()), id);
}

/**
 * Asks who is to have a newly saved plan, in a ruleset whose built-in plans are only examples. The copy of one may take
 * over its races, and its place as the default. Any other plan may become the default.
 */
export async function offerToActors(draft: Draft, plan: BodyPlan): Promise<void> {
  const ruleset = rulesetById(plan.ruleset);
  if (ruleset !== currentRuleset() || ruleset.body.anatomy === "rules" || plan.races.length > 0) return;
  const name = planName(plan);
  const original = originals.get(draft);
  const isUsual = original?.id === planOf(ruleset, undefined).plan.id;
  if (original && (isUsual || original.races.length > 0)) {
    const question = text("planEditor.confirmReplace", { name, original: planName(original) });
    if (!(await ask(text("planEditor.save"), question))) return;
    const { races } = original;
    draft.races = races.join(", ");
    await store(draft, { ...plan, races });
    // A default of the GM's own would also displace the game system's other bodies.
    if (isUsual && !adapter().plans?.includes(original)) await makeDefault(plan.id);
    return;
  }
  if (plansOf(ruleset).some(({ id }) => id === setting(defaultPlanKey(ruleset)))) return;
  if (await ask(text("planEditor.usual"), text("planEditor.confirmDefault", { name }))) await makeDefault(plan.id);
}
