import { requireWithin } from "../values/limits.ts";

/** A bound on a bracket's total, which is the product of its numbers: 2 × 6 × 3 = 36 for "(2d6+3)". */
function mostOf(bracket: string): number {
  if (/[^\dd+\-*/(),]/.test(bracket.replace(/floor|ceil|round|abs|min|max/g, ""))) return Infinity;
  return (bracket.match(/\d+/g) ?? []).reduce((most, each) => most * Math.max(Number(each), 2), 1);
}

/** How many dice a `d` stands for, by the text before it. */
function countOf(before: string): number {
  if (before.endsWith("}")) return Infinity;
  if (!before.endsWith(")")) return Number(/[\d.]+$/.exec(before)?.[0] ?? 1);
  let start = before.length - 1;
  let depth = 1;
  while (depth > 0 && start > 0) {
    start--;
    if (before[start] === ")") depth++;
    if (before[start] === "(") depth--;
  }
  // A function's name, as in "max(1,2)d6", belongs to its bracket.
  return mostOf(before.slice(before.slice(0, start).search(/[a-z\d]*$/)));
}

/** How often an exploding or rerolled die is thrown on average: 6 / (6 − 1) = 1.2 times for "d6x". */
function throwsOf(faces: number, modifiers: string): number {
  let throws = 1;
  for (const [, sign = "", digits] of modifiers.matchAll(/(?:(?<!ma)x(?!o)|rr)(?:\d*([<>]=?|=))?(\d*)/g)) {
    const [target, equal] = [Number(digits), Number(sign.endsWith("="))];
    const again = { "<": target - 1 + equal, ">": faces - target + equal }[sign.charAt(0)] ?? 1;
    throws *= again < faces ? faces / (faces - Math.max(again, 0)) : Infinity;
  }
  return throws;
}

/** Refuses a formula that is past the limits. It goes by the text alone, since even validating a formula may roll it. */
export function requireBounded(formula: string): void {
  requireWithin("characters", formula.length);
  const bare = formula
    .toLowerCase()
    .replace(/@\{[^}]*\}|@[\w.-]+/g, "0")
    .replace(/\[[^\]]*\]|\s/g, "");
  for (const number of bare.match(/(?<![\d.])\d+/g) ?? []) requireWithin("number", Number(number));
  let dice = 0;
  for (const { index, 1: faces = "" } of bare.matchAll(/(?<![a-z])d(\d+|[a-z%(])/g)) {
    const after = bare.slice(index + 1 + faces.length);
    // The faces of `d(...)` are unknown, so any modifier that follows counts at its worst.
    const throws =
      faces === "(" ? throwsOf(1, after) : throwsOf(Number(faces) || 2, /^[\w<>=]*/.exec(after)?.[0] ?? "");
    dice += countOf(bare.slice(0, index)) * throws;
  }
  requireWithin("dice", dice);
}
