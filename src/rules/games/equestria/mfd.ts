/** The MFDs (multipliers for difficulty) from 2 down to 1/10, in twentieths so that the arithmetic is exact. */
const TWENTIETHS = [40, 30, 20, 15, 10, 5, 2];
const NAMES = ["2", "1½", "1", "¾", "½", "¼", "1/10"];

/** Some MFDs, as steps harder than MFD 1. A base of 60 at `half` is a chance of 30. */
export const MFD = { double: -2, oneAndAHalf: -1, half: 2, quarter: 3, tenth: 4 };

/** Rolls up to the first always succeed, and rolls from the second always fail. */
export const CRITICAL = 5;
export const FUMBLE = 96;

const rung = (steps: number): number => Math.max(0, steps - MFD.double);

export function mfdName(steps: number): string {
  return NAMES[rung(steps)] ?? "< 1/10";
}

export function chanceAt(base: number, steps: number, flat = 0): number {
  const share = TWENTIETHS[rung(steps)];
  if (share === undefined) return CRITICAL;
  return Math.min(FUMBLE - 1, Math.max(CRITICAL, Math.floor((base * share) / 20) + flat));
}
