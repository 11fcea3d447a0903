import { readFileSync } from "node:fs";
import { join } from "node:path";
import { localeOf } from "../../src/rules/values/text.ts";
import { ROOT } from "../paths.ts";

export interface Strings {
  [key: string]: string | Strings;
}

/** A string, or its plural forms. */
type Entry = string | Record<string, string>;

const FORMS = ["zero", "one", "two", "few", "many", "other"];

const readJson = (path: string): unknown => JSON.parse(readFileSync(join(ROOT, path), "utf8"));

/** The language files that module.json lists. */
export const LANGUAGE_FILES = (readJson("module.json") as { languages: { lang: string; path: string }[] }).languages;

const stringsOf = (lang: string): Strings => readJson(`lang/${lang}.json`) as Strings;

function isPlural(group: Strings): boolean {
  const keys = Object.keys(group);
  return keys.length > 0 && keys.every((key) => FORMS.includes(key));
}

function entriesOf(strings: Strings, path = ""): [string, Entry][] {
  return Object.entries(strings).flatMap(([key, value]): [string, Entry][] =>
    typeof value === "string" || isPlural(value) ? [[path + key, value as Entry]] : entriesOf(value, `${path}${key}.`),
  );
}

/** The forms that counts at a table can take: French has `many` only for millions. */
function formsOf(lang: string): string[] {
  const rules = new Intl.PluralRules(localeOf(lang));
  return [...new Set([...Array.from({ length: 200 }, (_, count) => rules.select(count)), "other"])];
}

const placeholdersIn = (words: string): string => [...new Set(words.match(/\{[^{}]*\}|[{}]/g))].sort().join(" ");

function faultsIn(entry: Entry, english: Entry, forms: string[]): string[] {
  const wanted = placeholdersIn(typeof english === "string" ? english : (english.other ?? ""));
  const check = (words: string): string[] => {
    if (!words) return ["is empty"];
    const found = placeholdersIn(words);
    return found === wanted ? [] : [`has the placeholders [${found}], not [${wanted}]`];
  };
  if (typeof entry === "string")
    return typeof english === "string" ? check(entry) : [`needs the plural forms ${forms.join(", ")}`];
  if (typeof english === "string" && !wanted) return ["has plural forms, but no number"];
  return [
    ...forms.filter((form) => !(form in entry)).map((form) => `lacks the plural form "${form}"`),
    ...Object.entries(entry).flatMap(([form, words]) => check(words).map((fault) => `in "${form}" ${fault}`)),
  ];
}

/** One line for each way in which a language differs from English in keys, placeholders or plural forms. */
export function languageFaults(lang: string, strings = stringsOf(lang), englishStrings = stringsOf("en")): string[] {
  const own = new Map(entriesOf(strings));
  const english = new Map(entriesOf(englishStrings));
  const forms = formsOf(lang);
  return [
    ...[...english].flatMap(([key, original]) => {
      const entry = own.get(key);
      if (entry === undefined) return `${key} is missing: ${JSON.stringify(original)}`;
      return faultsIn(entry, original, forms).map((fault) => `${key} ${fault}`);
    }),
    ...[...own.keys()].filter((key) => !english.has(key)).map((key) => `${key} is not a key in English`),
  ];
}
