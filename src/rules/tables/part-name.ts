import type { Part } from "../body-plan.ts";

const SHORT = new Map([
  ["l", ["left"]],
  ["r", ["right"]],
  ["la", ["left", "arm"]],
  ["ra", ["right", "arm"]],
  ["ll", ["left", "leg"]],
  ["rl", ["right", "leg"]],
]);

/** The lower-case words of a part's name, with "RightArm" split and "LA" or "R." written out. */
export function wordsOf(name: string): string[] {
  const words = name.replace(/(?<=\p{L})(?=\p{Lu}\p{Ll})/gu, " ").match(/\p{L}+(?:['’]\p{L}+)*/gu) ?? [];
  // In "la tête" it is an article.
  const isShort = (word: string): boolean => word.length === 1 || words.length === 1 || word === word.toUpperCase();
  return words.flatMap((word) => (isShort(word) ? SHORT.get(word.toLowerCase()) : undefined) ?? word.toLowerCase());
}

/** "Hand (left or right)" has no side. */
export function sideOf(name: string): Part["side"] {
  const words = wordsOf(name);
  const sides = (["right", "left"] as const).filter((side) => words.includes(side));
  return sides.length === 1 ? sides[0] : undefined;
}
