import { listed, localize } from "../../foundry/language.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { planOf, plansOf } from "../../adapters/body.ts";
import { hasAnatomy, isOwnPlan, planName } from "../../rules/body/body-plan.ts";
import type { Draft } from "../../rules/own-plans/draft.ts";
import { text } from "../../rules/values/text.ts";
import { editable, listedId, planLabel, unsaved } from "./stored-plans.ts";

const NAMES_SHOWN = 3;

/** By the id of a plan, the names of those who have it. */
export type Holders = Map<string, Set<string>>;

/** Looks at the world's actors, and at the unlinked tokens of the viewed scene, which may have plans of their own. */
export function findHolders(): Holders {
  const ruleset = currentRuleset();
  const holders: Holders = new Map();
  const hold = (id: string, name: string): void => void holders.set(id, (holders.get(id) ?? new Set()).add(name));
  const planIds = new Map(game.actors.map((actor) => [actor.id, planOf(ruleset, actor).plan.id]));
  for (const { actor, actorLink, actorId, name } of canvas.scene?.tokens ?? []) {
    if (!actor || actorLink) continue;
    const { id } = planOf(ruleset, actor).plan;
    if (id !== planIds.get(actorId ?? "")) hold(id, name);
  }
  for (const { id, name } of game.actors) hold(planIds.get(id) ?? "", name);
  return holders;
}

function holdersText(holders = new Set<string>()): string {
  if (holders.size === 0) return localize(text("planEditor.holders.none"));
  const names = listed([...holders].slice(0, NAMES_SHOWN));
  const count = holders.size - NAMES_SHOWN;
  return count > 0 ? localize(text("planEditor.holders.more", { names, count })) : names;
}

export interface PlanRow {
  id: string;
  name: string;
  holders: string;
  isOpen: boolean;
  isDefault: boolean;
  /** Only a saved plan of the world's ruleset can be its default. */
  canBeDefault: boolean;
}

/** The GM's own plans, saved or not, and then the built-in ones. */
export function planRows(open: Draft, holders: Holders): PlanRow[] {
  const ruleset = currentRuleset();
  const usable = plansOf(ruleset);
  const usual = planOf(ruleset, undefined).plan.id;
  const openId = listedId(open);
  const own = [...editable(), ...unsaved.values(), ...(openId === open.id ? [open] : [])];
  const builtIn = usable
    .filter((plan) => !isOwnPlan(plan))
    .sort((a, b) => Number(hasAnatomy(b)) - Number(hasAnatomy(a)));
  const names = new Map([
    ...own.map((plan) => [plan.id, planLabel(plan)] as const),
    ...builtIn.map((plan) => [plan.id, planName(plan)] as const),
  ]);
  return [...names].map(([id, name]) => ({
    id,
    name: localize(name),
    holders: holdersText(holders.get(id)),
    isOpen: id === openId,
    isDefault: id === usual,
    canBeDefault: id !== usual && usable.some((plan) => plan.id === id),
  }));
}
