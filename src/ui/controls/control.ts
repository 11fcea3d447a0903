import { localize } from "../../foundry/language.ts";
import type { Request } from "../../referee/ask.ts";
import type { BodyPlan } from "../../rules/body/body-plan.ts";
import { COVER_PRESETS, presetOf } from "../../rules/attack/cover.ts";
import type { Field, Value } from "../../rules/values/field.ts";
import type { SituationalModifier } from "../../rules/attack/shot.ts";
import { type Phrase, signed, text, type Text } from "../../rules/values/text.ts";

/** A request with everything but the `value`, which its control supplies. */
export type ControlRequest = Request extends infer R
  ? R extends Request
    ? Omit<R, "value"> & Partial<R>
    : never
  : never;

/** What a control does: it sends a request, changes a setting, or is read by its window under a name. */
export type Binding = { request: ControlRequest } | { setting: string } | { name: string };

/** A labelled form control, for the `hitloc-control` partial. */
export interface Control {
  label: string;
  name?: string;
  request?: string;
  setting?: string;
  /** Its value is sent as `{ [as]: value }`. */
  as?: string;
  value?: Value | undefined;
  type?: "checkbox" | "number" | "text";
  choices?: { value: string; label: string; selected: boolean }[];
  min?: number;
  max?: number;
  step?: "any";
  placeholder?: string;
  /** The id of a datalist. */
  list?: string;
  required?: boolean;
  autofocus?: boolean;
  disabled?: boolean;
  hint?: string | undefined;
}

export function encodeRequest(request: ControlRequest): string {
  return JSON.stringify(request);
}

export function control(label: Phrase, binding: Binding, attributes: Omit<Control, "label">): Control {
  return {
    label: localize(label),
    ...("request" in binding ? { request: encodeRequest(binding.request) } : binding),
    ...attributes,
  };
}

export function select(
  label: Phrase,
  binding: Binding,
  choices: readonly (readonly [string, Phrase])[],
  chosen: Value | undefined,
): Control {
  return control(label, binding, {
    choices: choices.map(([value, name]) => ({ value, label: localize(name), selected: value === chosen })),
  });
}

export function fieldControl(field: Field, value: Value | undefined, binding: Binding): Control {
  const label = text(`field.${field.id}`);
  if (field.kind === "switch") return control(label, binding, { type: "checkbox", value: value === true });
  if (field.kind === "number")
    return control(label, binding, { type: "number", value, min: field.min, max: field.max });
  return select(
    label,
    binding,
    field.choices.map((choice) => [choice, text(`choice.${field.id}.${choice}`)]),
    value ?? field.initial,
  );
}

export function modifierLabel({ name, part = "", amount, measure }: SituationalModifier): Text {
  if (!name) return text("card.offer", { part, amount: signed(amount) });
  if (measure === "steps" && amount < 0) return text("offer.easier", { name, count: -amount });
  return measure
    ? text(`offer.${measure}`, { name, count: amount })
    : text("working.modifier", { name, amount: signed(amount) });
}

/** Offers the presets of cover, and "own" when the hidden parts match none of them. */
export function coverSelect(plan: BodyPlan, hidden: string[], binding: Binding): Control {
  const preset = presetOf(plan, hidden);
  const choices = [
    ...(preset ? [] : [["", text("cover.own")] as const]),
    ...COVER_PRESETS.map((id) => [id, text(`cover.preset.${id}`)] as const),
  ];
  return select(text("card.cover"), binding, choices, preset ?? "");
}

export type Input = HTMLInputElement | HTMLSelectElement;

/** An input's value in its own type. An empty number gives null. */
export function valueOf(input: Input): Value | null {
  if (input.type === "checkbox") return input.checked;
  if (input.type !== "number") return input.value;
  return input.value === "" ? null : Number(input.value);
}

export interface Button {
  label: string;
  request: string;
  primary?: boolean;
}

export function button(label: Phrase, request: ControlRequest): Button {
  return { label: localize(label), request: encodeRequest(request) };
}
