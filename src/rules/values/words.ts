/** A pattern for a word's edge. Only letters that have a case join a word, as other scripts put no spaces. */
export const EDGE = "(?!(?<=\\p{LC})\\p{LC})";

export function escaped(words: string): string {
  return words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** Whether a flavour has these whole words, or their plural. */
function mentions(flavor: string, words: string): boolean {
  return words.trim() !== "" && new RegExp(`${EDGE}${escaped(words.trim())}s?${EDGE}`, "iu").test(flavor);
}

/** The thing with the longest name that these words mention. */
export function longestNamed<T extends { name: string }>(things: readonly T[], words: string): T | undefined {
  return things.filter(({ name }) => mentions(words, name)).sort((a, b) => b.name.length - a.name.length)[0];
}
