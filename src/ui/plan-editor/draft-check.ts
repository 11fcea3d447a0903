import { selectedTokens } from "../../foundry/battlefield.ts";
import { localize } from "../../foundry/language.ts";
import { isLinkGone } from "../../foundry/links.ts";
import { fitted } from "../../adapters/body.ts";
import { adapter } from "../../adapters/current.ts";
import { formulaValue, typedNumbers } from "../../adapters/stats.ts";
import { OF_ATTACKER, sheetStat } from "../../rules/damage/effects.ts";
import { exampleValues, ifKnown } from "../../rules/values/field.ts";
import { sharesOfRolls } from "../../rules/body/location-dice.ts";
import { checkDraft, type Checked, effectAt } from "../../rules/own-plans/check.ts";
import type { World } from "../../rules/own-plans/effects.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import type { Draft } from "../../rules/own-plans/draft.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { text } from "../../rules/values/text.ts";
import type { Input } from "../controls/control.ts";
import { percent } from "../diagram/body-picker.ts";
import { oddsAgainst } from "../windows/odds.ts";
import { CHOSEN, isUnknown } from "./rows.ts";

const FAULTS_SHOWN = 3;
const NAMES_SHOWN = 6;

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
  isLinkGone,
};

export function checked(draft: Draft): Checked {
  return checkDraft(draft, rulesetById(draft.ruleset), THIS_WORLD);
}

function markUnknown(root: HTMLElement, { parts }: Draft, ruleset: Ruleset): void {
  const unknown = parts.filter((part) => isUnknown(part, ruleset));
  for (const [index, part] of parts.entries())
    fieldOf(root, "region", index + 1)?.classList.toggle("is-guess", unknown.includes(part));
  const names = unknown.slice(0, NAMES_SHOWN).map(({ name }) => name);
  if (unknown.length > NAMES_SHOWN) names.push("…");
  const warning = names.length > 0 ? localize(text("planEditor.unknown", { names: names.join(", ") })) : "";
  root.querySelector(".hitloc-unknown")?.replaceChildren(warning);
}

/** Writes the odds and faults into the form in place: drawing it again would disturb whoever is typing. */
export function showOddsAndFaults(root: HTMLElement, draft: Draft, checked: Checked, ruleset: Ruleset): void {
  const { plan, rollable } = checked;
  const shares = rollable ? sharesOfRolls(plan) : undefined;
  const odds = rollable
    ? oddsAgainst(ruleset, fitted(ruleset, plan), exampleValues(ruleset.attack.fields), [])
    : undefined;
  for (const [index, row] of root.querySelectorAll<HTMLElement>(".hitloc-parts tbody tr").entries()) {
    const part = plan.parts[index];
    if (!part) continue;
    row.dataset.part = part.id;
    for (const [cell, chance] of [shares?.get(part), odds?.parts[part.id]?.aimed].entries())
      row.querySelectorAll(".hitloc-number")[cell]?.replaceChildren(chance === undefined ? "–" : percent(chance));
    for (const field of CHOSEN) {
      const select = fieldOf(row, field, index + 1);
      if (select) select.value = draft.parts[index]?.[field] ?? "";
    }
  }

  markUnknown(root, draft, ruleset);
  showFaults(root, checked);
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
