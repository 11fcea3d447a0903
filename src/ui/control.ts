import { words } from "../foundry/language.ts";
import type { Request } from "../referee/request.ts";
import type { Field, Value } from "../rules/field.ts";
import { type Phrase, say } from "../rules/text.ts";

/** A request with everything but the `value`, which its control supplies. */
export type Wish = Request extends infer R ? (R extends Request ? Omit<R, "value"> & Partial<R> : never) : never;

/** What a control does: it sends a request, changes a setting, or is read by its window under a name. */
export type Wiring = { wish: Wish } | { setting: string } | { name: string };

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

export function request(wish: Wish): string {
  return JSON.stringify(wish);
}

export function control(label: Phrase, wiring: Wiring, looks: Omit<Control, "label">): Control {
  return { label: words(label), ...("wish" in wiring ? { request: request(wiring.wish) } : wiring), ...looks };
}

export function select(
  label: Phrase,
  wiring: Wiring,
  choices: readonly (readonly [string, Phrase])[],
  chosen: Value | undefined,
): Control {
  return control(label, wiring, {
    choices: choices.map(([value, name]) => ({ value, label: words(name), selected: value === chosen })),
  });
}

export function fieldControl(field: Field, value: Value | undefined, wiring: Wiring = { name: field.id }): Control {
  const label = say(`field.${field.id}`);
  if (field.kind === "switch") return control(label, wiring, { type: "checkbox", value: value === true });
  if (field.kind === "number") return control(label, wiring, { type: "number", value, min: field.min, max: field.max });
  return select(
    label,
    wiring,
    field.choices.map((choice) => [choice, say(`choice.${field.id}.${choice}`)]),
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
