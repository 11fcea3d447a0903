/** Matches whole words, or their plural. Only letters that have a case join a word, as other scripts put no spaces. */
export function wholeWords(words: string, then = ""): RegExp {
  const escaped = words.trim().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return new RegExp(`(?<!\\p{LC})${escaped}s?(?!\\p{LC})${then}`, "iu");
}

export function mentions(flavor: string, words: string): boolean {
  return words.trim() !== "" && wholeWords(words).test(flavor);
}

/** The thing with the longest name that these words mention. */
export function longestNamed<T extends { name: string }>(things: readonly T[], words: string): T | undefined {
  return things.filter(({ name }) => mentions(words, name)).sort((a, b) => b.name.length - a.name.length)[0];
}
