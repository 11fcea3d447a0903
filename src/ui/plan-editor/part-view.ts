import { listed, localize } from "../../foundry/language.ts";
import { notifyError } from "../../foundry/notify.ts";
import { optionKey, optionsOf, saveSetting } from "../../foundry/settings.ts";
import { type BodyPlan, effectsOf, type Part } from "../../rules/body/body-plan.ts";
import type { PartEffect, Requirement } from "../../rules/damage/effects.ts";
import { hasTotals } from "../../rules/damage/part-effects.ts";
import type { Checked } from "../../rules/own-plans/check.ts";
import { draftOfEffect } from "../../rules/own-plans/draft-effect.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Values } from "../../rules/values/field.ts";
import { text } from "../../rules/values/text.ts";
import { type Control, fieldControl } from "../controls/control.ts";
import { bodyPicker, type BodyPickerView } from "../diagram/body-picker.ts";
import type { OnInput } from "../windows/panel.ts";
import { broughtName } from "./effect-sentence.ts";

/** The diagram and the list beside it, in which a click chooses a part. */
export function bodyView({ plan, faults }: Checked, chosen: Part | undefined): BodyPickerView & { toggles: true } {
  const picker = bodyPicker(plan, (part) => {
    const isFaulty = faults.some(({ row }) => row !== undefined && plan.parts[row - 1] === part);
    const count = effectsOf(plan, part).length;
    return {
      tone: "open",
      enabled: true,
      listed: true,
      chosen: part === chosen,
      pressed: part === chosen,
      detail: isFaulty ? localize(text("planEditor.faulty")) : undefined,
      numbers: count > 0 ? [localize(text("planEditor.effects", { count }))] : [],
    };
  });
  return { ...picker, toggles: true };
}

function asks({ requires = [] }: PartEffect, wanted: Requirement["kind"]): boolean {
  return requires.some(({ kind }) => kind === wanted);
}

/** Whether the least hit that meets an effect gets a location under these options. */
function isAlwaysLocated(effect: PartEffect, plan: BodyPlan, ruleset: Ruleset, options: Values): boolean {
  const { threshold } = effect;
  const maximum = 100;
  const share = "from" in threshold ? threshold.from : 1;
  const hit = {
    damage: share,
    addsUp: hasTotals(plan),
    maximum,
    isCritical: asks(effect, "critical"),
    isAimed: asks(effect, "aimed"),
    fells: asks(effect, "fells"),
  };
  return [true, false].some(
    (isOnPlayerCharacter) => !ruleset.attack.whyNoLocation?.({ ...hit, isOnPlayerCharacter }, options),
  );
}

const namesOf = (effects: PartEffect[]): string =>
  listed([...new Set(effects.map((effect) => localize(broughtName(draftOfEffect(effect)))))]);

export interface CautionsView {
  /** What the ruleset itself does to this kind of part. */
  byRules: string | undefined;
  unaimable: string | undefined;
  /** With the setting that keeps the effects away. */
  unlocated: { warning: string; setting: Control } | undefined;
}

/** What a part's list of effects does not show: the ruleset's own, and those that a hit cannot bring. */
export function cautionsView(
  plan: BodyPlan,
  part: Part,
  ruleset: Ruleset,
  onInput: OnInput,
  onSaved: () => void,
): CautionsView {
  const options = optionsOf(ruleset);
  const threats = ruleset.body.threats(part, options).map(localize);
  const unaimable = part.aim === undefined ? (part.effects ?? []).filter((effect) => asks(effect, "aimed")) : [];
  const unlocated = effectsOf(plan, part).filter((effect) => !isAlwaysLocated(effect, plan, ruleset, options));
  const helps = (id: string, choice: string): boolean =>
    unlocated.some((effect) => isAlwaysLocated(effect, plan, ruleset, { ...options, [id]: choice }));
  const option = ruleset.options.find(
    (each) => each.kind === "choice" && each.choices.some((choice) => helps(each.id, choice)),
  );
  return {
    byRules: threats.length > 0 ? localize(text("planEditor.byRules", { threats: threats.join(" · ") })) : undefined,
    unaimable: unaimable.length > 0 ? localize(text("planEditor.unaimable", { names: namesOf(unaimable) })) : undefined,
    unlocated: option && {
      warning: localize(text("planEditor.unlocated", { names: namesOf(unlocated) })),
      setting: fieldControl(
        option,
        options[option.id],
        onInput(option.id, (value) => {
          saveSetting(optionKey(ruleset, option), String(value)).catch(notifyError).finally(onSaved);
        }),
      ),
    },
  };
}
