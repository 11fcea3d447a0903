import { localize } from "../../foundry/language.ts";
import type { Request } from "../../referee/ask.ts";
import type { Field, Value } from "../../rules/field.ts";
import { type Phrase, text } from "../../rules/text.ts";

/** A request with everything but the `value`, which its control supplies. */
export type ControlRequest = Request extends infer R
  ? R extends Request
    ? Omit<R, "value"> & Partial<R>
    : never
  : never;

/** What a control does: it sends a request, changes a setting, or is read by its window under a name. */
export type Wiring = { wish: ControlRequest } | { setting: string } | { name: string };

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
  placeholder?: string;
  required?: boolean;
  disabled?: boolean;
  hint?: string | undefined;
}

export function request(wish: ControlRequest): string {
  return JSON.stringify(wish);
}

export function control(label: Phrase, wiring: Wiring, looks: Omit<Control, "label">): Control {
  return { label: localize(label), ...("wish" in wiring ? { request: request(wiring.wish) } : wiring), ...looks };
}

export function select(
  label: Phrase,
  wiring: Wiring,
  choices: readonly (readonly [string, Phrase])[],
  chosen: Value | undefined,
): Control {
  return control(label, wiring, {
    choices: choices.map(([value, name]) => ({ value, label: localize(name), selected: value === chosen })),
  });
}

export function fieldControl(field: Field, value: Value | undefined, wiring: Wiring = { name: field.id }): Control {
  const label = text(`field.${field.id}`);
  if (field.kind === "switch") return control(label, wiring, { type: "checkbox", value: value === true });
  if (field.kind === "number") return control(label, wiring, { type: "number", value, min: field.min, max: field.max });
  return select(
    label,
    wiring,
    field.choices.map((choice) => [choice, text(`choice.${field.id}.${choice}`)]),
    value ?? field.initial,
  );
}

export type Input = HTMLInputElement | HTMLSelectElement;

/** Null for an empty number. */
export function valueOf(input: Input): Value | null {
  if (input.type === "checkbox") return input.checked;
  if (input.type !== "number") return input.value;
  return input.value === "" ? null : Number(input.value);
}

export interface Button {
  label: string;
  request: string;
}

export function button(label: Phrase, wish: ControlRequest): Button {
  return { label: localize(label), request: request(wish) };
}
