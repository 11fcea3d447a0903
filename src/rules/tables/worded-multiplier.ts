import { readMultiplier } from "./cells.ts";
import { effectInEnglish } from "./table-words.ts";

const NUMBER = String.raw`(?:\d{1,3} )?\d{1,3}/\d{1,3}|\d?[¼-¾⅐-⅞]|\d{1,3}(?:[.,]\d{1,3})?|[.,]\d{1,3}`;
const WORD = String.raw`(?:doubl|tripl|trebl|quadrupl|halv)e[ds]?|half|quarter(?:ed)?|twice|thrice`;
const DAMAGE = String.raw`(?:damage|dmg)`;
const TIMES = String.raw`(?:[x×]|(?<!\*)\*) ?(?:${NUMBER})|(?:${NUMBER}) ?[x×]`;
const AMOUNT = String.raw`${TIMES}|${WORD}|normal|full|[¼-¾⅐-⅞]|\d/\d|\d{2,3} ?%`;

/** Words that stand by themselves, and are not a piece of a longer word or number. */
const alone = (pattern: string): string => String.raw`(?<![\p{L}\p{N}+-])(?:${pattern})(?![\p{L}\p{N}])`;

/** "Double damage", "damage is halved" or "x2", with nothing that limits it. */
const STATEMENT = new RegExp(
  String.raw`^(?:(?:takes?|deals?|does) )?(?:(${AMOUNT}) (?:the )?${DAMAGE}|${DAMAGE}:?(?: is)? ?(${AMOUNT})|(${AMOUNT}))[*†‡]*$`,
  "iu",
);
const FACTOR = String.raw`${WORD}|times|multipl\p{L}+|[¼-¾⅐-⅞]|\d/\d|\+?\d{1,3} ?%`;
const MENTIONS = [
  String.raw`(?:${FACTOR}|normal|full|no) (?:\p{L}+ ){0,2}${DAMAGE}`,
  String.raw`${DAMAGE}:? (?:\p{L}+ ){0,3}(?:${FACTOR}|${TIMES})`,
  TIMES,
  // Without the word "damage", "half movement" and "upper half" mean something else.
  String.raw`(?<=^|[(\[,;] ?)(?:${WORD})(?= ?[)\],;.]|$)|(?<=[(\[])(?:${FACTOR})(?=[)\]])`,
  String.raw`(?<!(?:upper|lower|top|bottom|front|rear|back|left|right) )(?:double|triple|half)$`,
];
const MENTION = new RegExp(alone(MENTIONS.join("|")), "iu");

const STEMS = Object.entries({ doub: 2, twic: 2, trip: 3, treb: 3, thri: 3, quad: 4, halv: 0.5, quar: 0.25, full: 1 });

function valueOf(amount: string): number | undefined {
  return STEMS.find(([stem]) => amount.toLowerCase().startsWith(stem))?.[1] ?? readMultiplier(amount);
}

/** Where some words begin to speak of a damage multiplier, or -1. */
export function mentionOfMultiplier(words: string): number {
  const english = effectInEnglish(words);
  const at = english.search(MENTION);
  if (at <= 0 || english === words) return at;
  // The same place in the table's own words: the longest end of them that has nothing before the mention.
  const rest = english.slice(at);
  const starts = [...words.matchAll(/\p{LC}+|\S/gu)].map(({ index }) => index);
  return starts.find((start) => effectInEnglish(words.slice(start)) === rest) ?? 0;
}

/** The multiplier that some words give outright. "Double damage from axes" gives none, and nor do two that differ. */
export function multiplierInWords(words: string): number | undefined {
  const clauses = effectInEnglish(words)
    .split(/[;()[\]·]|[,.](?!\d)|(?<!damage|dmg):| (?:and|\p{Pd}) /iu)
    .map((each) => each.trim());
  const stated = clauses.flatMap((clause) => {
    const [, before, after, bare] = STATEMENT.exec(clause) ?? [];
    const amount = before ?? after ?? bare;
    if (amount) return [valueOf(amount)];
    const isCondition = /^(if|unless|when|only|on a|against|except)\b/i.test(clause);
    return isCondition || mentionOfMultiplier(clause) >= 0 ? [undefined] : [];
  });
  return new Set(stated).size === 1 ? stated[0] : undefined;
}
