import type { Part } from "../body/body-plan.ts";
import { type Rolls, writeRolls } from "./cells.ts";
import type { Problem } from "./table-error.ts";

export const MAX_PARTS = 200;
export const MAX_BYTES = 1024 * 1024;

export interface Entry {
  row: number;
  name: string;
  rolls: Rolls;
  side: Part["side"];
}

/** Each gap and overlap, with the row that it is next to. `span` is what the dice give, where that is known. */
export function coverageProblems(entries: Entry[], span?: Rolls): { row: number; problem: Problem }[] {
  const found: { row: number; problem: Problem }[] = [];
  const gap = (row: number, from: number, to: number): void => {
    if (from <= to) found.push({ row, problem: { key: "table.gap", data: { rolls: writeRolls([from, to]) } } });
  };
  let furthest: Entry | undefined;
  let paired = false;
  for (const entry of entries.toSorted((a, b) => a.rolls[0] - b.rolls[0])) {
    const { row, name, rolls, side } = entry;
    const [from, to] = rolls;
    gap(row, furthest ? furthest.rolls[1] + 1 : (span?.[0] ?? from), from - 1);
    if (furthest && from <= furthest.rolls[1]) {
      const pair = !paired && side && furthest.side && side !== furthest.side && rolls.join() === furthest.rolls.join();
      const data = { name, other: furthest.name, rolls: writeRolls([from, Math.min(to, furthest.rolls[1])]) };
      if (pair) paired = true;
      else found.push({ row, problem: { key: "table.overlap", data } });
    }
    if (!furthest || to > furthest.rolls[1]) [furthest, paired] = [entry, false];
  }
  if (furthest && span) gap(furthest.row, furthest.rolls[1] + 1, span[1]);
  return found;
}
