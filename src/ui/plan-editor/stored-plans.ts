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
import { plansOf } from "../../adapters/body.ts";
import { BodyPlan, planName } from "../../rules/body/body-plan.ts";
import { type Draft, draftOf } from "../../rules/own-plans/draft.ts";
import { rulesetById, RULESETS } from "../../rules/rulesets.ts";
import { MAX_NAME } from "../../rules/tables/cells.ts";
import { type Phrase, text } from "../../rules/values/text.ts";

/** Typed work by plan id. It outlives the window, which Escape closes without asking. */
export const unsaved = new Map<string, Draft>();

/** The stored plan that a draft was made from, or last saved as. */
const origins = new WeakMap<Draft, BodyPlan>();

/** A plan as text, for comparing. Parsing puts the keys in one order. */
const wording = (plan: BodyPlan | undefined): string => (plan ? JSON.stringify(v.parse(BodyPlan, plan)) : "");

export function newId(): string {
  return `own-${foundry.utils.randomID()}`;
}

export function examplePlan(): BodyPlan {
  const { plans, body } = currentRuleset();
  const example = body.examplePlan;
  return plans.find(({ id }) => id === example) ?? plans[0];
}

/** A draft that copies a plan. It claims no race, or it would replace the original on every such actor. */
export function copyOf(plan: BodyPlan): Draft {
  const name = freeName(localize(text("planEditor.copyName", { name: planName(plan) })));
  return { ...draftOf(plan, localize), id: newId(), name, races: "" };
}

function editable(): BodyPlan[] {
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

/** The draft of the plan with this id. Failing that, the latest unsaved work, the first stored plan, or a copy of the example. */
export function draftFor(id?: string): Draft {
  const drafts = [...unsaved.values()].reverse();
  const stored = editable().find((plan) => plan.id === id);
  const plan = stored ?? editable()[0];
  const typed = drafts.find((draft) => draft.id === id) ?? (stored ? undefined : drafts[0]);
  if (typed || !plan) return typed ?? copyOf(examplePlan());
  const draft = draftOf(plan, localize);
  origins.set(draft, plan);
  return draft;
}

export function planLabel({ id, name = "", ruleset }: Draft | BodyPlan): Phrase {
  const known = name.trim() || text("planEditor.unnamed");
  const label =
    ruleset === currentRuleset().id
      ? known
      : text("planEditor.ofRuleset", { name: known, ruleset: text(`ruleset.${ruleset}`) });
  return unsaved.has(id) || !isStored(id) ? text("planEditor.unsaved", { name: label }) : label;
}

export function planChoices(open: Draft): [id: string, label: Phrase][] {
  return [...new Map([...editable(), ...unsaved.values(), open].map((plan) => [plan.id, planLabel(plan)]))];
}

/** Saves a plan. Gives false if the GM would rather keep what somebody else has saved meanwhile. */
export async function store(draft: Draft, plan: BodyPlan): Promise<boolean> {
  const now = ownPlans().find(({ id }) => id === plan.id);
  if (wording(now) !== wording(origins.get(draft))) {
    const question = text("planEditor.confirmOverwrite", { name: planName(now ?? plan) });
    if (!(await confirmDialog(text("planEditor.save"), question))) return false;
  }
  const plans = ownPlans();
  await saveOwnPlans(isStored(plan.id) ? plans.map((each) => (each.id === plan.id ? plan : each)) : [...plans, plan]);
  origins.set(draft, plan);
  return true;
}

export async function remove(id: string): Promise<void> {
  if (isStored(id)) await saveOwnPlans(ownPlans().filter((plan) => plan.id !== id));
  unsaved.delete(id);
}

/** Asks whether a new plan is to be everybody's default, in a ruleset whose built-in plans are only examples. */
export async function offerAsDefault(plan: BodyPlan): Promise<void> {
  const ruleset = rulesetById(plan.ruleset);
  const isChosen = plansOf(ruleset).some(({ id }) => id === setting(defaultPlanKey(ruleset)));
  if (ruleset.body.anatomy === "rules" || isChosen || plan.races.length > 0) return;
  const question = text("planEditor.confirmDefault", { name: planName(plan) });
  if (await confirmDialog(text("planEditor.usual"), question)) await saveSetting(defaultPlanKey(ruleset), plan.id);
}
