import type { Part } from "../body/body-plan.ts";
import { meaningOf, sideOf, wordsOf } from "../body/part-words.ts";
import { glossary } from "./glossary.ts";
import { PART_LANGUAGES } from "./part-languages.ts";

const ALL = glossary(PART_LANGUAGES.map(({ words }) => words));
const LANGUAGES = PART_LANGUAGES.map(({ nounFirst, sides, words }) => ({
  nounFirst,
  sides: glossary([sides]).english,
  words: glossary([words]).english,
}));

const isPlace = (word: string): boolean => /^(left|right|front|rear|upper|lower)$/.test(word);
/** Listed words that an English name may have too, as "Main gun" does. They count alone, or beside a word of their language. */
const ENGLISH_TOO =
  /^(main|pies?|links|li|re|bark|rad|sensory|gorge|queue|cola|ala|ali|dos|bas|anterior|posterior|superior|inferior|haupt)$/;
const JOINING = /^(de|du|des|del|della|da|do|la|le|el|et)$/;
/** The start of a German compound, such as "Vorderbein". */
const PREFIX = /^(vorder|hinter|ober|unter)(?=\p{L}{3})/u;

function split(name: string): string[] {
  const spaced = name
    .normalize()
    .replace(/(?<!\p{L})[ld]['’]/giu, "")
    .replace(/(?<=\p{L})(?=\p{Lu}\p{Ll})/gu, " ");
  const words = spaced.toLowerCase().match(/\p{L}+(?:-\p{L}+)?/gu) ?? [];
  return words.flatMap((word) => (ALL.english.has(word) ? word : word.replace(PREFIX, "$1-").split("-")));
}

/**
 * A part's name in the English words and order that `part-words.ts` reads: "Patte avant gauche" is "front left leg".
 * A name with no word of another language stays as it is.
 */
export function nameInEnglish(name: string): string {
  const words = split(name);
  const isForeign = (word: string, at: number): boolean => {
    if (meaningOf(word) || ALL.translate(word) === word) return false;
    if (!ENGLISH_TOO.test(word) || words.length === 1) return true;
    const beside = [words[at - 1], words[at + 1]].filter((each) => each !== undefined);
    return LANGUAGES.some(
      ({ words: known, sides }) =>
        known.has(word) && beside.some((each) => known.has(each) || sides.has(each) || JOINING.test(each)),
    );
  };
  const foreign = words.filter(isForeign);
  if (foreign.length === 0) return name;

  const spoken = LANGUAGES.filter((language) => foreign.some((word) => language.words.has(word)));
  const english = words.flatMap((word, at) => {
    const isOuter = at === 0 || at === words.length - 1;
    const side = isOuter ? spoken.map(({ sides }) => sides.get(word)).find(Boolean) : undefined;
    return side ?? (isForeign(word, at) ? ALL.translate(word).split(" ") : word);
  });
  const nouns = english.filter((word) => !isPlace(word));
  const isList = /[/&,]| (?:et|ou|y|e|i|o) /i.test(name);
  if (!isList && spoken.some(({ nounFirst }) => nounFirst)) nouns.reverse();
  return [...english.filter(isPlace), ...nouns].join(" ");
}

/** The side that a name or a heading speaks of, in any language. */
export function sideNamed(name: string): Part["side"] {
  return sideOf(nameInEnglish(name));
}

/** Whether some words name a part, in any language. */
export function namesPart(words: string): boolean {
  return wordsOf(nameInEnglish(words)).some(meaningOf);
}

/** Whether a word says where a part is, as "left" and "arrière" do. */
export function namesPlace(word: string): boolean {
  const english = nameInEnglish(word);
  return sideOf(english) !== undefined || (english !== word && english.split(" ").every(isPlace));
}
