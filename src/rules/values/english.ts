import language from "../../../lang/en.json" with { type: "json" };
import { countIn, type Phrase } from "./text.ts";

// For Node, which has no Foundry to word things. The module must not import this, or it would carry the whole file.

/** A phrase or a list of them in English. */
export function english(phrase: Phrase | Phrase[]): string {
  if (Array.isArray(phrase)) return new Intl.ListFormat("en").format(phrase.map(english));
  if (typeof phrase !== "object") return String(phrase);
  const { key, data = {} } = phrase;
  const entry = key.split(".").reduce<unknown>((tree, step) => Reflect.get(Object(tree), step), language.HITLOC);
  const form = new Intl.PluralRules("en").select(countIn(String(Reflect.get(Object(entry), "other")), data));
  const text: unknown = typeof entry === "object" ? Reflect.get(Object(entry), form) : entry;
  if (typeof text !== "string") throw new Error(`lang/en.json has no "${key}".`);
  return text.replace(/\{(\w+)\}/g, (blank, name: string) => english(data[name] ?? blank));
}
