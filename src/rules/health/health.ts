/** How far somebody is from dying. */
export interface HealthLeft {
  now: number;
  max: number;
  /** The vital part that is nearest to killing, where wounds are counted by part. */
  part?: string;
}

/** A part's wounds, and how many cripple and maim it, where those are known. A vital part that is maimed kills. */
export interface WoundCount {
  count: number;
  cripple?: number;
  maim?: number;
  isVital: boolean;
}

export interface Wound {
  amount: number;
  severity: "light" | "serious" | "grave";
  /** Present where the rules count each part's wounds. */
  counted?: WoundCount;
}

export function severityOf(amount: number, least: { serious: number; grave: number }): Wound["severity"] {
  if (amount >= least.grave) return "grave";
  return amount >= least.serious ? "serious" : "light";
}
