import { Refusal, text, type Text } from "../rules/values/text.ts";
import { localize, localizeHtml } from "./language.ts";

export function notify(text: Text, level: "info" | "warn" | "error" = "info", options = { permanent: false }): void {
  ui.notifications[level](localizeHtml(text), options);
}

export async function confirmDialog(title: Text, question: Text, { modal = false } = {}): Promise<boolean> {
  const dialog = { window: { title: localize(title) }, content: `<p>${localizeHtml(question)}</p>`, modal };
  return Boolean(await foundry.applications.api.DialogV2.confirm(dialog));
}

/** What to tell a user about an error. Anything but a refusal is also logged, for a bug report. */
export function errorText(error: unknown): Text {
  if (error instanceof Refusal) return error.text;
  console.error(error);
  return text("refusal.failed", { cause: error instanceof Error ? error.message : String(error) });
}

export function notifyError(error: unknown): void {
  notify(errorText(error), "warn");
}

/** Shows a refusal and carries on. Any other error is thrown again, so that a failed write is retried. */
export function notifyRefusal(error: unknown): void {
  if (!(error instanceof Refusal)) throw error;
  notifyError(error);
}
