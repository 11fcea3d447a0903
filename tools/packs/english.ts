import language from "../../lang/en.json" with { type: "json" };
import { type Phrase } from "../../src/rules/values/text.ts";

export function english(phrase: Phrase): string {
  if (typeof phrase !== "object") return String(phrase);
  const { key, data = {} } = phrase;
  const entry = key.split(".").reduce<unknown>((tree, step) => Reflect.get(Object(tree), step), language.HITLOC);
  const form = new Intl.PluralRules("en").select(Number(data.count));
  const text: unknown = typeof entry === "object" ? Reflect.get(Object(entry), form) : entry;
  if (typeof text !== "string") throw new Error(`lang/en.json has no "${key}".`);
  return text.replace(/\{(\w+)\}/g, (blank, name: string) => english(data[name] ?? blank));
}

export function worded(key: string): string {
  return english({ key });
}
