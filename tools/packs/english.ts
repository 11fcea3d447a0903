import language from "../../lang/en.json" with { type: "json" };
import { type Phrase, say } from "../../src/rules/text.ts";

export function english(phrase: Phrase): string {
  if (typeof phrase !== "object") return String(phrase);
  const { key, data = {} } = phrase;
  const text = key.split(".").reduce<unknown>((tree, step) => Reflect.get(Object(tree), step), language.HITLOC);
  if (typeof text !== "string") throw new Error(`lang/en.json has no "${key}".`);
  return text.replace(/\{(\w+)\}/g, (blank, name: string) => english(data[name] ?? blank));
}

export function worded(key: string): string {
  return english(say(key));
}
