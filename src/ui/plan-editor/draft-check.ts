import { selectedTokens } from "../../foundry/battlefield.ts";
import { localize } from "../../foundry/language.ts";
import { isLinkGone } from "../../foundry/links.ts";
import { adapter, statusOfCondition } from "../../adapters/current.ts";
import { formulaValue, typedNumbers } from "../../adapters/stats.ts";
import { OF_ATTACKER, sheetStat } from "../../rules/damage/effects.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { checkDraft, type Checked, effectAt } from "../../rules/own-plans/check.ts";
import type { World } from "../../rules/own-plans/effects.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import type { Draft } from "../../rules/own-plans/draft.ts";
import { text } from "../../rules/values/text.ts";
import type { Input } from "../controls/control.ts";

const FAULTS_SHOWN = 2;

export function fieldOf(root: HTMLElement, field: string, row?: number): Input | null {
  return root.querySelector<Input>(`[name="${row === undefined ? field : `${field}-${row - 1}`}"]`);
}

/** Whether any actor has a value such as `@abilities.con.mod`: in its roll data, on its sheet, or typed by the GM. */
function someActorHas(written: string): boolean {
  const isAttackers = written.startsWith(OF_ATTACKER);
  const path = written.slice(isAttackers ? OF_ATTACKER.length : 1);
  if (`@${path}` in (adapter().formulaValues?.() ?? {})) return true;
  const actors = [...game.actors, ...selectedTokens().flatMap(({ actor }) => actor ?? [])];
  return actors.some(
    (actor) =>
      formulaValue(actor, path) !== undefined ||
      (!isAttackers && ifKnown(() => sheetStat(written) in typedNumbers(actor))),
  );
}

const THIS_WORLD: World = {
  hasValue: someActorHas,
  hasSave: (id) => Object.hasOwn(adapter().saves?.names() ?? {}, id),
  hasStatus: (condition) => statusOfCondition(condition) !== undefined,
  isLinkGone,
};

export function checked(draft: Draft): Checked {
  return checkDraft(draft, rulesetById(draft.ruleset), THIS_WORLD);
}

/** Marks the fields at fault, and says what is wrong under each effect and for the whole plan. */
export function showFaults(root: HTMLElement, { faults }: Checked): void {
  for (const effect of root.querySelectorAll<HTMLElement>(".hitloc-effect")) {
    const { row, index } = effect.dataset;
    const own = faults.find((fault) => String(fault.row ?? "") === row && String(effectAt(fault)) === index);
    effect.querySelector(".hitloc-effect-fault")?.replaceChildren(own ? localize(own.text) : "");
  }
  for (const input of root.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
  for (const { field, row } of faults) if (field) fieldOf(root, field, row)?.setAttribute("aria-invalid", "true");
  const lines = faults.slice(0, FAULTS_SHOWN).map(({ text }) => text);
  if (faults.length > FAULTS_SHOWN) lines.push(text("planEditor.moreFaults", { count: faults.length - FAULTS_SHOWN }));
  const status = root.querySelector(".hitloc-faults");
  const shown = lines.map(localize).join("\n");
  // A screen reader repeats whatever is written here.
  if (status && status.textContent !== shown) status.textContent = shown;
}
