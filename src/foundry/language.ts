import type English from "../../lang/en.json";
import { type BodyPlan, findPart } from "../rules/body/body-plan.ts";
import { sheetPath } from "../rules/damage/effects.ts";
import { countIn, localeOf, type Phrase, text, type Text } from "../rules/values/text.ts";

/** The dotted paths of a language file. A group of plural forms is one key. */
type Keys<Group> = {
  [K in keyof Group & string]: Group[K] extends string | { one: string; other: string } ? K : `${K}.${Keys<Group[K]>}`;
}[keyof Group & string];

declare module "../rules/values/text.ts" {
  interface Language {
    keys: Keys<(typeof English)["HITLOC"]>;
  }
}

export const LANGUAGE_PREFIX = "HITLOC.";

/** The viewer's language, for `Intl`. */
export const locale = (): string => localeOf(game.i18n.lang);

function pluralKey(key: string, data: NonNullable<Text["data"]>): string {
  if (!hasTranslation(`${key}.other`)) return key;
  const count = countIn(game.i18n.localize(`${LANGUAGE_PREFIX}${key}.other`), data);
  const form = `${key}.${new Intl.PluralRules(locale()).select(count)}`;
  return hasTranslation(form) ? form : `${key}.other`;
}

/** Plain text in the viewer's language. It is not HTML: escape it before it goes into any. */
export function localize(phrase: Phrase): string {
  if (typeof phrase !== "object") return String(phrase);
  const { key, data = {} } = phrase;
  // One pass of our own, so that braces or dollar signs in a name stay as typed.
  return game.i18n.localize(LANGUAGE_PREFIX + pluralKey(key, data)).replace(/\{(\w+)\}/g, (blank, name: string) => {
    const value = data[name];
    if (Array.isArray(value)) return new Intl.ListFormat(locale()).format(value.map(localize));
    return value === undefined ? blank : localize(value);
  });
}

/** Names side by side with no "and", as in a heading: "A, B, C". */
export function listed(phrases: Phrase[]): string {
  return phrases.map(localize).join(localize(text("list.separator")));
}

export function hasTranslation(key: string): boolean {
  return game.i18n.has(LANGUAGE_PREFIX + key);
}

/** A stat of one part, such as `wounds-head`, is worded from its two halves. A GM's own part is named by its `plan`. */
export function statName(id: string, plan?: BodyPlan): Text {
  const path = sheetPath(id);
  if (path) return text("partEffect.asTyped", { words: path });
  const [, family, part] = /^(\w+)-(.+)$/.exec(id) ?? [];
  if (hasTranslation(`stat.${id}`) || !family || !part) return text(`stat.${id}`);
  const own = plan && findPart(plan, part)?.name;
  return text(`stat.${family}`, { part: own ?? (hasTranslation(`part.${part}`) ? text(`part.${part}`) : part) });
}

export function localizeHtml(phrase: Phrase): string {
  return foundry.utils.escapeHTML(localize(phrase));
}
