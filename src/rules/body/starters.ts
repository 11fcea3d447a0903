import { BodyPlan, Part, STRUCTURE } from "./body-plan.ts";
import { PartEffect } from "../damage/effects.ts";
import { Duration } from "../damage/injury.ts";

// Bodies for games that bring none. Each row is a part's id, kind, region, last roll and aim, and then its effects.
type Row = [id: string, like: string, region: Part["region"], upTo: number, aim: Part["aim"], ...effects: PartEffect[]];

export function starter(ruleset: string, id: string, first: number, rows: Row[], drawing?: string): BodyPlan {
  const parts = rows.map(([id, like, region, upTo, aim, ...effects], index): Part => {
    const side = (["right", "left"] as const).find((each) => id.startsWith(each));
    const from = (rows[index - 1]?.[3] ?? first - 1) + 1;
    return {
      id,
      like,
      region,
      rolls: [from, upTo],
      ...(aim !== undefined && { aim }),
      multiplier: 1,
      ...(side && { side }),
      ...(effects.length > 0 && { effects }),
    };
  });
  return { id, ruleset, races: [], parts, ...(drawing && { drawing }) };
}

/** A machine makes no saves, so a heavy hit is enough. `upTo` are the last rolls, and `step` is one step of aiming. */
export function robot(
  ruleset: string,
  first: number,
  upTo: readonly number[],
  step: number,
  unit: Duration["unit"],
): BodyPlan {
  const brings = (condition: string, from: number, formula?: string): PartEffect => ({
    threshold: { from },
    condition,
    ...(formula && { duration: { formula, unit } }),
  });
  const parts: [string, Part["region"], number, ...PartEffect[]][] = [
    ["sensors", "head", 3, brings("dazed", 20, "1d4")],
    ["hull", "chest", 0],
    ["core", "abdomen", 3, brings("stunned", 25, "1d4"), brings("incapacitated", 50)],
    ["right-arm", "arm", 1, brings("numbed", 25, "1d10")],
    ["left-arm", "arm", 1, brings("numbed", 25, "1d10")],
    ["right-leg", "leg", 1, brings("prone", 25)],
    ["left-leg", "leg", 1, brings("prone", 25)],
  ];
  const rows = parts.map(([id, region, steps, ...effects], index): Row => [
    id,
    STRUCTURE,
    region,
    upTo[index] ?? 0,
    0 - steps * step,
    ...effects,
  ]);
  return starter(ruleset, "robot", first, rows, "robot");
}
