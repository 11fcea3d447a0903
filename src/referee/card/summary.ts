import { paragraphs } from "../../foundry/chat.ts";
import { partName } from "../../rules/body-plan.ts";
import { type Phrase, type Text, text } from "../../rules/text.ts";
import { partOf } from "./assess.ts";
import { type AnyCard, hitsOf, isTouched, type Party, victimOf } from "./card.ts";
import { isHidden, knowledgeOfParty } from "./parties.ts";

const nameOf = (party: Party | undefined): Phrase => knowledgeOfParty(party, "everybody").name ?? text("someone");

function linesOf(card: AnyCard): Text[] {
  if (card.kind === "healing")
    return card.patients.flatMap(({ party }) =>
      isHidden(party) ? [] : text("summary.healed", { victim: nameOf(party) }),
    );
  const seen = hitsOf(card).filter((placed) => !isHidden(victimOf(placed) ?? placed.shot.attacker));
  return seen.map((placed) => {
    const part = partOf(placed);
    return text(isTouched(placed.hit) ? "summary.applied" : "summary.line", {
      victim: nameOf(victimOf(placed)),
      result: part ? partName(part) : text(`outcome.${placed.hit.strike.outcome}`),
    });
  });
}

/** What the chat log shows when the module is off: no numbers, no hidden name, and nothing of a hidden token. */
export function summary(card: AnyCard): string {
  const lines = linesOf(card);
  return paragraphs(lines.length > 0 ? lines : [text("outcome.unknown")]);
}
