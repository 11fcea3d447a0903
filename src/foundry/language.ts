import { type Phrase, Refusal, say, type Text } from "../rules/text.ts";

export const LANGUAGE_PREFIX = "HITLOC.";

/** Plain text in the viewer's language. It is not HTML: escape it before it goes into any. */
export function words(phrase: Phrase): string {
  if (typeof phrase !== "object") return String(phrase);
  const { key, data = {} } = phrase;
  // One pass of our own, so that braces or dollar signs in a name stay as typed.
  return game.i18n.localize(LANGUAGE_PREFIX + key).replace(/\{(\w+)\}/g, (blank, name: string) => {
    const value = data[name];
    return value === undefined ? blank : words(value);
  });
}

export function isWorded(key: string): boolean {
  return game.i18n.has(LANGUAGE_PREFIX + key);
}

/** A stat of one part, such as `wounds-head`, is worded from its two halves. */
export function statName(id: string): Text {
  const [, family, part] = /^(\w+)-(.+)$/.exec(id) ?? [];
  if (isWorded(`stat.${id}`) || !family || !part) return say(`stat.${id}`);
  return say(`stat.${family}`, { part: isWorded(`part.${part}`) ? say(`part.${part}`) : part });
}

export function html(phrase: Phrase): string {
  return foundry.utils.escapeHTML(words(phrase));
}

export function tell(text: Text, level: "info" | "warn" | "error" = "info"): void {
  ui.notifications[level](html(text));
}

export async function isSure(title: Text, question: Text): Promise<boolean> {
  const dialog = { window: { title: words(title) }, content: `<p>${html(question)}</p>` };
  return Boolean(await foundry.applications.api.DialogV2.confirm(dialog));
}

/** What to tell a user about an error. Anything but a refusal is also logged, for a bug report. */
export function explain(error: unknown): Text {
  if (error instanceof Refusal) return error.text;
  console.error(error);
  return say("refusal.failed", { cause: error instanceof Error ? error.message : String(error) });
}

export function complain(error: unknown): void {
  tell(explain(error), "warn");
}

/** For a sweep that one refusal must not stop. A failed write still does, so that it is tried again. */
export function complainOfRefusal(error: unknown): void {
  if (!(error instanceof Refusal)) throw error;
  complain(error);
}
