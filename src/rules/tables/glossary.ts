/** By English word, the words for it in one language, with commas between them. */
export type WordList = Record<string, string>;

/** A word as it may be typed without its accents. A short one would become another word, as "dés" becomes "des". */
function spellings(word: string): string[] {
  const bare = (text: string): string =>
    text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ł", "l").replaceAll("ß", "ss").replaceAll("œ", "oe");
  return word.length > 3 ? [word, bare(word), bare(word.replace(/[äöü]/g, "$&e"))] : [word];
}

export interface Glossary {
  /** The English for a word in lower case. */
  english: ReadonlyMap<string, string>;
  /** The text with each listed word or phrase in English. The longest wins, so Chinese needs no spaces. */
  translate: (text: string) => string;
}

export function glossary(lists: readonly WordList[]): Glossary {
  const english = new Map(
    lists
      .flatMap((list) => Object.entries(list))
      .flatMap(([meaning, words]) =>
        words.split(", ").flatMap((word) => spellings(word).map((each) => [each, meaning] as const)),
      ),
  );
  const words = [...english.keys()].sort((a, b) => b.length - a.length);
  const spaced = words.filter((word) => /\p{LC}/u.test(word)).join("|");
  const unspaced = words.filter((word) => !/\p{LC}/u.test(word)).map((word) => `|${word}`);
  const pattern = new RegExp(`(?<!\\p{LC})(?:${spaced})(?!\\p{LC})${unspaced.join("")}`, "giu");
  const translate = (text: string): string => {
    const composed = text.normalize();
    const said = composed.replace(pattern, (word) => {
      const meaning = english.get(word.toLowerCase()) ?? word;
      return /\p{LC}/u.test(word) ? meaning : ` ${meaning} `;
    });
    return said === composed ? text : said.replace(/ +/g, " ").trim();
  };
  return { english, translate };
}
