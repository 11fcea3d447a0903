import { localizeHtml } from "../../foundry/language.ts";
import { partName } from "../../rules/body-plan.ts";
import { text } from "../../rules/text.ts";
import { partOf } from "./assess.ts";
import { type Card, hitsOf, isTouched, victimOf } from "./card.ts";
import { isHidden } from "./parties.ts";

/** What the chat log shows when the module is off: no numbers, no hidden name, and nothing of a hidden token. */
export function summary(card: Card): string {
  const lines = hitsOf(card)
    .filter((placed) => !isHidden(victimOf(placed)))
    .map((placed) => {
      const victim = victimOf(placed);
      const part = partOf(placed);
      const line = text(card.heals ? "summary.healed" : isTouched(placed.hit) ? "summary.applied" : "summary.line", {
        victim: victim?.open ? victim.name : text("someone"),
        result: part ? partName(part) : text(`outcome.${placed.hit.strike.outcome}`),
      });
      return `<p>${localizeHtml(line)}</p>`;
    });
  return lines.join("") || `<p>${localizeHtml(text("outcome.unknown"))}</p>`;
}
