import { type BodyPlan, type Part, RANDOM_PART, type SharedEffect, WHOLE_BODY } from "../body/body-plan.ts";
import type { PartEffect } from "../damage/effects.ts";
import { readDice } from "../dice/notation.ts";
import { LIMITS, shortened } from "../values/limits.ts";
import { diceFormula, diceSpan, locationDice } from "../body/location-dice.ts";
import type { Ruleset } from "../ruleset.ts";
import { MAX_NAME, nameProblem, readAim, readMultiplier, readRolls, unreadable } from "../tables/cells.ts";
import { coverageProblems, MAX_PARTS } from "../tables/coverage.ts";
import { nameInEnglish } from "../tables/part-name.ts";
import { inRow } from "../tables/table-error.ts";
import { text, type Text } from "../values/text.ts";
import { kindsOf } from "./anatomy.ts";
import type { Draft } from "./draft.ts";
import { ANY_WORLD, readEffect, type World } from "./effects.ts";
import { partId } from "./part-id.ts";

const MAX_DICE = 10;
export const MAX_EFFECTS = 10;
export const MAX_SHARED_EFFECTS = 60;

/** Something wrong with a draft. `row` counts the parts from 1, and is absent for a fault of the whole plan. */
export interface Fault {
  row?: number;
  /** The name of the field at fault. `effectField` gives those of an effect. */
  field?: string;
  text: Text;
}

export interface Checked {
  /** What could be read. Only a plan without faults may be stored. */
  plan: BodyPlan;
  faults: Fault[];
  /** Whether every roll of its dice hits a part, so that it has odds. */
  rollable: boolean;
}

function fault(row: number, field: NonNullable<Fault["field"]>, problem: Text): Fault {
  return { row, field, text: inRow(row, problem) };
}

/** The name of an effect's field in the editor. `index` is its place among its part's effects, or the plan's shared ones. */
export function effectField(index: number, field: string): string {
  return `effect${index}-${field}`;
}

/** The place of the effect that a fault is in, if it is in one. */
export function effectAt({ field = "" }: Fault): number | undefined {
  const [, index] = /^effect(\d+)-/.exec(field) ?? [];
  return index === undefined ? undefined : Number(index);
}

interface Checking {
  ruleset: Ruleset;
  world: World;
  faults: Fault[];
}

function readPartEffects(
  { name, effects = [] }: Draft["parts"][number],
  row: number,
  checking: Checking,
): PartEffect[] {
  const { faults } = checking;
  const where = text("partEffect.partRow", { row, name: shortened(name.trim()) });
  if (effects.length > MAX_EFFECTS)
    faults.push(fault(row, "name", text("partEffect.fault.tooMany", { max: MAX_EFFECTS })));
  return effects.slice(0, MAX_EFFECTS).map((typed, index) =>
    readEffect({
      ...checking,
      typed,
      complain: (field, problem) =>
        faults.push({
          row,
          field: effectField(index, field),
          text: text("partEffect.fault.shared", { where, number: index + 1, problem }),
        }),
    }),
  );
}

function readSharedEffects({ effects = [] }: Draft, checking: Checking): SharedEffect[] {
  const { faults } = checking;
  if (effects.length > MAX_SHARED_EFFECTS)
    faults.push({ text: text("partEffect.fault.tooManyShared", { max: MAX_SHARED_EFFECTS }) });
  return effects.slice(0, MAX_SHARED_EFFECTS).map((typed, index) => {
    const { on } = typed;
    const number = effects.filter((each) => each.on === on).indexOf(typed) + 1;
    const complain = (field: string, problem: Text): void => {
      const where = text(`partEffect.on.${on}`);
      faults.push({
        field: effectField(index, field),
        text: text("partEffect.fault.shared", { where, number, problem }),
      });
    };
    return { ...readEffect({ ...checking, typed, complain }), on };
  });
}

function readParts({ parts }: Draft, checking: Checking): Part[] {
  const { ruleset, faults } = checking;
  const kinds = kindsOf(ruleset).map(({ like }) => like);
  const taken = new Set<string>();
  const claim = (name: string): string => {
    const id = partId(name, taken);
    taken.add(id);
    return id;
  };
  // Parts that have an id keep it; new ones take what is left.
  const kept = parts.map(({ id }) => (id === undefined ? undefined : claim(id)));
  taken.add(WHOLE_BODY).add(RANDOM_PART);

  return parts.map((typed, index): Part => {
    const { like, region, side, drawnAs } = typed;
    const name = typed.name.trim();
    const [rolls, aim, multiplier] = [readRolls(typed.rolls), readAim(typed.aim), readMultiplier(typed.multiplier)];
    const row = index + 1;
    const misnamed = nameProblem(name);
    if (misnamed) faults.push(fault(row, "name", misnamed));
    if (!rolls && typed.rolls.trim()) faults.push(fault(row, "rolls", unreadable("table.roll", typed.rolls)));
    if (aim === undefined && typed.aim.trim()) faults.push(fault(row, "aim", unreadable("table.aim", typed.aim)));
    if (multiplier === undefined)
      faults.push(fault(row, "multiplier", unreadable("table.multiplier", typed.multiplier)));
    if (!kinds.includes(like)) faults.push(fault(row, "like", text("ownPlan.unknownKind", { like })));
    const note = typed.note?.trim() ?? "";
    if (note.length > LIMITS.characters)
      faults.push(fault(row, "note", text("limit.characters", { most: LIMITS.characters })));
    const effects = readPartEffects(typed, row, checking);
    const english = nameInEnglish(name.slice(0, MAX_NAME));
    return {
      id: kept[index] ?? claim(name),
      name,
      ...(!misnamed && english !== name && { english }),
      like,
      region,
      multiplier: multiplier ?? 1,
      ...(side && { side }),
      ...(rolls && { rolls }),
      ...(aim !== undefined && { aim }),
      ...(drawnAs && { drawnAs }),
      ...(effects.length > 0 && { effects }),
      ...(note && { note }),
    };
  });
}

function rollFaults(plan: BodyPlan): Fault[] {
  const entries = plan.parts.flatMap(({ name = "", rolls, side }, index) =>
    rolls ? [{ row: index + 1, name, rolls, side }] : [],
  );
  const last = entries.toSorted((a, b) => a.rolls[1] - b.rolls[1]).at(-1);
  if (!last) return [{ text: text("ownPlan.noRolls") }];
  const dice = locationDice(plan);
  const { count, faces } = dice;
  const span = diceSpan(dice);
  const faults = coverageProblems(entries, plan.dice && span).map(({ row, problem }) => fault(row, "rolls", problem));
  const outside = plan.dice && entries.find(({ rolls }) => rolls[0] < span[0] || rolls[1] > span[1]);
  if (outside)
    faults.push(
      fault(outside.row, "rolls", text("ownPlan.outsideDice", { dice: diceFormula(dice), from: span[0], to: span[1] })),
    );
  else if (!Number.isInteger(faces) || count > MAX_DICE || (count > 1 && faces === 1))
    faults.push(fault(last.row, "rolls", text("ownPlan.noDice", { from: span[0], to: last.rolls[1] })));
  return faults;
}

export function checkDraft(draft: Draft, ruleset: Ruleset, world = ANY_WORLD): Checked {
  const { id, drawing } = draft;
  const name = draft.name.trim();
  const races = draft.races.split(/[,，、]/).flatMap((race) => (/[\p{L}\p{N}]/u.test(race) ? [race.trim()] : []));
  const plan: BodyPlan = { id, name, ruleset: ruleset.id, ...(drawing && { drawing }), races, parts: [] };
  const faults: Fault[] = [];
  if (!name || name.length > MAX_NAME) faults.push({ field: "name", text: text("ownPlan.name", { max: MAX_NAME }) });
  if (draft.parts.length > MAX_PARTS) {
    faults.push({ text: text("table.tooMany", { count: draft.parts.length, max: MAX_PARTS }) });
    return { plan, faults, rollable: false };
  }

  const checking = { ruleset, world, faults };
  plan.parts = readParts(draft, checking);
  const effects = readSharedEffects(draft, checking);
  if (effects.length > 0) plan.effects = effects;
  if (draft.aimsWithDisadvantage) plan.aimsWithDisadvantage = true;
  const typedDice = draft.dice ?? "";
  const dice = readDice(typedDice);
  if (dice) plan.dice = dice;
  else if (typedDice.trim())
    faults.push({ field: "dice", text: text("ownPlan.dice", { cell: typedDice.slice(0, 40) }) });
  // A roll that cannot be read leaves a gap, which would only repeat the fault.
  const unread = faults.some(({ field }) => field === "rolls" || field === "dice");
  const uncovered = unread ? [] : rollFaults(plan);
  return { plan, faults: [...faults, ...uncovered], rollable: !unread && uncovered.length === 0 };
}
