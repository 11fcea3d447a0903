import * as v from "valibot";

/** A sentence in no language yet, so that each viewer reads a stored card in their own. */
export interface Text {
  key: string;
  /** An array is shown as a list in the viewer's language: "A, B, and C". */
  data?: Record<string, Phrase | Phrase[]> | undefined;
}

/** A plain string is somebody's own words, such as a name, and is shown as typed. */
export type Phrase = Text | string | number;

export const Phrase: v.GenericSchema<Phrase> = v.lazy(() => v.union([v.string(), v.number(), Text]));
export const Text: v.GenericSchema<Text> = v.object({
  key: v.string(),
  data: v.optional(v.record(v.string(), v.union([v.array(Phrase), Phrase]))),
});

/** `foundry/language.ts` adds the keys of `lang/en.json`. The rules are also a library, which has no language file. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Language {}

export type TextKey = Language extends { keys: infer Keys extends string } ? Keys : string;

/** Accepts a key of the language file, or a pattern such as `part.${string}` that matches some. */
type Known<K extends string> = K extends unknown
  ? string extends TextKey
    ? K
    : string extends K
      ? never
      : [Extract<TextKey, K>] extends [never]
        ? never
        : K
  : never;

/**
 * The number that picks a plural form: `count`, or else the first number that the form `other` shows. So a language can
 * give plural forms to a sentence that needs none in English. What is no number, such as "1d10", takes `other`.
 */
export function countIn(other: string, data: NonNullable<Text["data"]>): number {
  const shown = [...other.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => data[name]);
  const isNumber = (value: unknown): boolean =>
    typeof value === "number" || (typeof value === "string" && /^\d+$/.test(value));
  return Number(data.count ?? shown.find(isNumber));
}

export function text<K extends string>(key: Known<K>, data?: Text["data"]): Text {
  return data ? { key, data } : { key };
}

/** `Intl`'s name for a language of Foundry's, which calls Simplified Chinese `cn`. */
export function localeOf(lang: string): string {
  return lang === "cn" ? "zh-Hans" : lang;
}

export function signed(amount: number): string {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

/** Something that a user asked for cannot be done; `text` tells them why. */
export class Refusal extends Error {
  readonly text: Text;

  constructor(reason: TextKey | Text, data?: Record<string, Phrase>) {
    const why = typeof reason === "string" ? { key: reason, ...(data && { data }) } : reason;
    super(why.data ? `${why.key} ${JSON.stringify(why.data)}` : why.key);
    this.text = why;
  }
}
