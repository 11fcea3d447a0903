import { localize } from "../../foundry/language.ts";
import { adapter } from "../../adapters/current.ts";
import { BLEEDING } from "../../rules/conditions/condition.ts";
import { systemSaveIn, USUAL_SAVE } from "../../rules/damage/effects.ts";
import {
  canLast,
  damageTypesOf,
  type DraftEffect,
  type DraftSave,
  isEnding,
  OWN_CONDITION,
  SWITCHES,
} from "../../rules/own-plans/draft-effect.ts";
import type { SaveField } from "../../rules/own-plans/effects.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { type Text, text } from "../../rules/values/text.ts";
import { damageTypeName } from "../conditions.ts";
import { type Control, control, select } from "../controls/control.ts";
import { type Choice, conditionChoices, durationChoices, worldTables } from "./effect-choices.ts";
import { saveName, systemSaveOf } from "./effect-sentence.ts";

/** A control of an effect. A formula has a menu that adds an `@` value to it. */
export type Field = Control & { values?: { name: string; label: string } };

export interface FieldGroup {
  heading: string;
  fields: Field[];
  /** It has the place to drop a document. */
  takesDrops?: boolean;
  hint?: string | false;
}

/** The effect that is unfolded, and the ways in which its controls reach the draft. */
export interface Form {
  effect: DraftEffect;
  ruleset: Ruleset;
  /** Binds a control that changes only the effect's sentence. */
  onEdit: (field: string, set: (value: string) => void) => { name: string };
  /** Binds a control that changes which controls there are. The focus then goes to the field `focus`. */
  onChoice: (field: string, set: (value: string) => void, focus?: string) => { name: string };
}

type TextField = "least" | "damageTypes" | "name" | "icon" | "value" | "ongoingType" | "ongoing" | "lasts";

const SYSTEM_SAVE = "system:";
const USUAL_BLEEDING = "1d4";

function withValue(formula: string, value: string): string {
  const before = formula.trim();
  if (before === "" || before.endsWith("(")) return before + value;
  return /[-+*/,]$/.test(before) ? `${before} ${value}` : `${before} + ${value}`;
}

function textField<K extends string>(form: Form, field: string, label: Text, of: Record<K, string>, key: K): Field {
  const binding = form.onEdit(field, (value) => (of[key] = value));
  return control(label, binding, { type: "text", value: of[key] });
}

function formulaField<K extends string>(form: Form, field: string, label: Text, of: Record<K, string>, key: K): Field {
  const menu = form.onChoice(`${field}Value`, (value) => (of[key] = withValue(of[key], value)), field);
  return {
    ...textField(form, field, label, of, key),
    values: { ...menu, label: localize(text("partEffect.values.add", { field: label })) },
  };
}

const plain = (form: Form, field: TextField): Field =>
  textField(form, field, text(`partEffect.field.${field}`), form.effect, field);

const formula = (form: Form, field: TextField): Field =>
  formulaField(form, field, text(`partEffect.field.${field}`), form.effect, field);

function switchField({ effect, onEdit }: Form, field: (typeof SWITCHES)[number]): Field {
  const binding = onEdit(field, (value) => (effect[field] = value === "true"));
  return control(text(`partEffect.field.${field}`), binding, { type: "checkbox", value: effect[field] });
}

/** The game system's damage types, with any `chosen` that it lacks. Undefined where it names none. */
function typeChoices(chosen: readonly string[]): Choice[] | undefined {
  const names = adapter().damageTypes?.();
  return (
    names && [...new Set([...Object.keys(names), ...chosen])].filter(Boolean).map((id) => [id, damageTypeName(id)])
  );
}

/** A menu for each type that is asked for, and one more. */
function damageTypeFields(form: Form): Field[] {
  const chosen = damageTypesOf(form.effect);
  const choices = typeChoices(chosen);
  if (!choices) return [{ ...plain(form, "damageTypes"), placeholder: localize(text("partEffect.typesExample")) }];
  return [...chosen, ""].map((type, at) => {
    const set = (value: string): void => {
      form.effect.damageTypes = chosen.toSpliced(at, 1, value).filter(Boolean).join(", ");
    };
    const label = text(at === 0 ? "partEffect.field.damageTypes" : "partEffect.field.otherType");
    const none: Choice = ["", at === 0 ? text("partEffect.anyType") : "–"];
    const binding = form.onChoice(at === 0 ? "damageTypes" : `damageTypes${at}`, set, "damageTypes");
    return select(label, binding, [none, ...choices], type);
  });
}

function whenFields(form: Form): Field[] {
  const { effect } = form;
  const measures = (["any", "points", "from", "orCritical"] as const).map((id): Choice => [
    id,
    text(`partEffect.measure.${id}`),
  ]);
  const setMeasure = (measure: string): void => {
    Object.assign(effect, { measure, least: effect.least || (measure === "points" ? "10" : "25") });
  };
  // Offered also for "any damage", where a GM who wants hit points for a limb begins. A total needs a threshold.
  const total = form.onChoice("total", (value) => {
    effect.total = value === "true";
    if (effect.total && effect.measure === "any") setMeasure("from");
  });
  const addsUp = effect.total && effect.measure !== "any";
  const percent = textField(form, "least", text("partEffect.field.percent"), effect, "least");
  const least = effect.measure === "points" ? formula(form, "least") : percent;
  return [
    select(text("partEffect.field.measure"), form.onChoice("measure", setMeasure), measures, effect.measure),
    ...(effect.measure === "any" ? [] : [least]),
    ...damageTypeFields(form),
    ...SWITCHES.map((field) => switchField(form, field)),
    control(text("partEffect.field.total"), total, { type: "checkbox", value: addsUp }),
  ];
}

function chooseSave(save: DraftSave, choice: string, { saves }: Ruleset): void {
  const isSystems = choice.startsWith(SYSTEM_SAVE);
  const typed = systemSaveIn(save.dice) === undefined && save.dice;
  Object.assign(save, {
    direction: isSystems ? "over" : choice,
    dice: isSystems
      ? `1d20 + ${USUAL_SAVE}.${choice.slice(SYSTEM_SAVE.length)}`
      : typed || (saves.dice?.formula ?? "1d20"),
    against: save.against || ((choice === saves.dice?.direction ? saves.stats[0] : undefined) ?? "12"),
  });
}

function saveFields(form: Form, field: SaveField): Field[] {
  const save = form.effect[field];
  const system = systemSaveOf(save);
  const ids = new Set([...Object.keys(adapter().saves?.names() ?? {}), ...(system === undefined ? [] : [system])]);
  const choices: Choice[] = [
    ["", text("partEffect.noSave")],
    ...[...ids].map((id): Choice => [SYSTEM_SAVE + id, saveName(id)]),
    ...(["over", "under"] as const).map((id): Choice => [id, text(`partEffect.direction.${id}`)]),
  ];
  const menu = select(
    text(`partEffect.field.${field}`),
    form.onChoice(field, (choice) => chooseSave(save, choice, form.ruleset)),
    choices,
    system === undefined ? save.direction : SYSTEM_SAVE + system,
  );
  if (!save.direction) return [menu];
  const dice = formulaField(form, `${field}Dice`, text("partEffect.field.dice"), save, "dice");
  const label = text(save.direction === "over" ? "partEffect.field.difficulty" : "partEffect.field.against");
  const against = { ...formulaField(form, `${field}Against`, label, save, "against"), list: "hitloc-against" };
  return system === undefined ? [menu, dice, against] : [menu, against];
}

function chooseCondition(effect: DraftEffect, condition: string, { turnUnit }: Ruleset): void {
  const name = worldTables().find((table) => table.condition === condition)?.name ?? "";
  if (effect.condition === BLEEDING.id && effect.ongoing === USUAL_BLEEDING) effect.ongoing = "";
  // Bleeding that ended with a new effect's one round would hardly bleed.
  if (condition === BLEEDING.id && !effect.ongoing)
    Object.assign(
      effect,
      { ongoing: USUAL_BLEEDING },
      effect.unit === turnUnit && effect.lasts === "1" && { unit: "" },
    );
  Object.assign(effect, { condition, name });
}

function resultFields(form: Form): Field[] {
  const { effect, ruleset, onChoice } = form;
  const { condition, unit } = effect;
  const brings = onChoice("condition", (chosen) => chooseCondition(effect, chosen, ruleset));
  const named = [
    select(text("partEffect.field.condition"), brings, conditionChoices(ruleset, effect), condition),
    ...(condition === OWN_CONDITION ? [plain(form, "name"), { ...plain(form, "icon"), list: "hitloc-icon" }] : []),
  ];
  if (!canLast(condition)) return named;
  const lasts = onChoice("unit", (chosen) => Object.assign(effect, { unit: chosen, lasts: effect.lasts || "1" }));
  return [
    ...named,
    { ...formula(form, "value"), placeholder: localize(text("partEffect.valueExample")) },
    select(text("partEffect.field.unit"), lasts, durationChoices(ruleset, unit), unit),
    ...(unit && !isEnding(unit) ? [formula(form, "lasts")] : []),
  ];
}

function ongoingFields(form: Form): Field[] {
  const { effect } = form;
  const choices = typeChoices([effect.ongoingType]);
  const type = choices
    ? select(
        text("partEffect.field.ongoingType"),
        form.onEdit("ongoingType", (value) => (effect.ongoingType = value)),
        [["", "–"], ...choices],
        effect.ongoingType,
      )
    : plain(form, "ongoingType");
  return [
    { ...formula(form, "ongoing"), placeholder: localize(text("partEffect.ongoingExample")) },
    type,
    // Such a game system has its own check to end the damage.
    ...(adapter().dealsOngoingDamage && !effect.ongoingSave.direction ? [] : saveFields(form, "ongoingSave")),
  ];
}

/** The labelled fields of an effect, in the order of its sentence. `where` is the control that moves it. */
export function fieldGroups(form: Form, where: Control): FieldGroup[] {
  const heading = (id: "when" | "save" | "result" | "ongoing"): string => localize(text(`partEffect.group.${id}`));
  const isScaled = adapter().saves?.difficulty !== undefined && systemSaveOf(form.effect.save) !== undefined;
  return [
    { heading: heading("when"), fields: [where, ...whenFields(form)] },
    {
      heading: heading("save"),
      fields: saveFields(form, "save"),
      hint: isScaled && localize(text("partEffect.scaled")),
    },
    { heading: heading("result"), fields: resultFields(form), takesDrops: true },
    ...(canLast(form.effect.condition) ? [{ heading: heading("ongoing"), fields: ongoingFields(form) }] : []),
  ];
}
