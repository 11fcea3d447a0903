import { type BodyPlan, type Part, partName, planName } from "../../src/rules/body/body-plan.ts";
import { diceFormula, locationDice } from "../../src/rules/body/location-dice.ts";
import { MODULE_ID } from "../paths.ts";
import { english } from "../../src/rules/values/english.ts";
import { type Entry, idFor, link } from "./entry.ts";

export interface Band {
  rolls: [number, number];
  /** A left and a right part may share their rolls. */
  parts: [Part, ...Part[]];
  name: string;
}

export function bandsOf(plan: BodyPlan): Band[] {
  const bands = plan.parts.flatMap((part): Band[] => {
    const [first, ...others] = plan.parts.filter(({ rolls }) => rolls?.[0] === part.rolls?.[0]);
    if (!part.rolls || part !== first) return [];
    const names = [english(partName(first)), ...others.map((other) => english(partName(other)).toLowerCase())];
    return [{ rolls: part.rolls, parts: [first, ...others], name: names.join(" or ") }];
  });
  return bands.sort((a, b) => a.rolls[0] - b.rolls[0]);
}

export function formulaOf(plan: BodyPlan): string {
  return diceFormula(locationDice(plan));
}

export const tableId = ({ ruleset, id }: BodyPlan): string => idFor("table", ruleset, id);

/** A body of one part has nothing to roll for. */
export const hasTable = (plan: BodyPlan): boolean => bandsOf(plan).length > 1;

export function rollTable(plan: BodyPlan, journalUuid: string): Entry {
  const ruleset = english({ key: `ruleset.${plan.ruleset}` });
  const img = `modules/${MODULE_ID}/icons/aiming.svg`;
  return {
    _id: tableId(plan),
    name: `${ruleset}: ${english(planName(plan))}`,
    img,
    description: `<p>Where an unaimed hit from the front lands. See ${link(journalUuid, ruleset)} for the rules.</p>`,
    formula: formulaOf(plan),
    replacement: true,
    displayRoll: true,
    results: bandsOf(plan).map(({ rolls: [from, to], parts: [{ id, multiplier }], name }) => ({
      _id: idFor(id),
      type: "text",
      name,
      img,
      description: multiplier === 1 ? "" : `<p>Damage ×${multiplier}</p>`,
      range: [from, to],
      weight: to - from + 1,
      drawn: false,
    })),
  };
}
