import { localizeHtml } from "../../foundry/language.ts";
import { partName } from "../../rules/body-plan.ts";
import { text } from "../../rules/text.ts";
import { partOf } from "./assess.ts";
import { type Card, hitsOf, isTouched, victimOf } from "./card.ts";

/** What the chat log shows when the module is off: no numbers, and no hidden name. */
export function summary(card: Card): string {
  const lines = hitsOf(card).map((placed) => {
    const victim = victimOf(placed);
    const part = partOf(placed);
    const line = text(isTouched(placed.hit) ? "summary.applied" : "summary.line", {
      victim: victim?.open ? victim.name : text("someone"),
      result: part ? partName(part) : text(`outcome.${placed.hit.strike.outcome}`),
    });
    return `<p>${localizeHtml(line)}</p>`;
  });
  return lines.join("") || `<p>${localizeHtml(text("outcome.unknown"))}</p>`;
}
