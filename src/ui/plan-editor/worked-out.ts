import { listed, localize } from "../../foundry/language.ts";
import { fitted } from "../../adapters/body.ts";
import { sharesOfRolls } from "../../rules/body/location-dice.ts";
import type { Checked } from "../../rules/own-plans/check.ts";
import type { Draft } from "../../rules/own-plans/draft.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { exampleValues } from "../../rules/values/field.ts";
import { text } from "../../rules/values/text.ts";
import { percent } from "../diagram/body-picker.ts";
import { oddsAgainst } from "../windows/odds.ts";
import { fieldOf } from "./draft-check.ts";
import { CHOSEN, isUnknown } from "./rows.ts";

// What follows from the typing is written into the form in place: drawing it again would disturb whoever is typing.

const NAMES_SHOWN = 6;

/** Shows the kind, region and side that each name suggests, and marks the names that suggest none. */
export function showGuesses(root: HTMLElement, { parts }: Draft, ruleset: Ruleset): void {
  const unknown = parts.filter((part) => isUnknown(part, ruleset));
  for (const [index, part] of parts.entries()) {
    for (const field of CHOSEN) {
      const select = fieldOf(root, field, index + 1);
      if (select) select.value = part[field] ?? "";
    }
    fieldOf(root, "region", index + 1)?.classList.toggle("is-guess", unknown.includes(part));
  }
  const names = unknown.slice(0, NAMES_SHOWN).map(({ name }) => name);
  if (unknown.length > NAMES_SHOWN) names.push("…");
  const warning = names.length > 0 ? localize(text("planEditor.unknown", { names: listed(names) })) : "";
  root.querySelector(".hitloc-unknown")?.replaceChildren(warning);
}

/** Fills the odds of each part that the form shows. */
export function showOdds(root: HTMLElement, { plan, rollable }: Checked, ruleset: Ruleset): void {
  const shares = rollable ? sharesOfRolls(plan) : undefined;
  const odds = rollable
    ? oddsAgainst(ruleset, fitted(ruleset, plan), exampleValues(ruleset.attack.fields), [])
    : undefined;
  for (const row of root.querySelectorAll<HTMLElement>("[data-odds-of]")) {
    const part = plan.parts[Number(row.dataset.oddsOf)];
    if (!part) continue;
    row.dataset.part = part.id;
    for (const [cell, chance] of [shares?.get(part), odds?.parts[part.id]?.aimed].entries())
      row.querySelectorAll(".hitloc-number")[cell]?.replaceChildren(chance === undefined ? "–" : percent(chance));
  }
}
