import { paragraphs } from "../../../foundry/chat.ts";
import { partName } from "../../../rules/body/body-plan.ts";
import { type Phrase, type Text, text } from "../../../rules/values/text.ts";
import { partOf } from "./assess.ts";
import { type AnyCard, hitsOf, isApplied, type TokenSnapshot, victimOf } from "../stored/card.ts";
import { isHidden, knowledgeOfSnapshot } from "../building/snapshots.ts";

const nameOf = (snapshot: TokenSnapshot | undefined): Phrase =>
  knowledgeOfSnapshot(snapshot, "everybody").name ?? text("someone");

function linesOf(card: AnyCard): Text[] {
  if (card.kind === "healing")
    return card.patients.flatMap(({ snapshot }) =>
      isHidden(snapshot) ? [] : text("summary.healed", { victim: nameOf(snapshot) }),
    );
  const seen = hitsOf(card).filter((hitRef) => !isHidden(victimOf(hitRef) ?? hitRef.shot.attacker));
  return seen.map((hitRef) => {
    const part = partOf(hitRef);
    return text(isApplied(hitRef.hit) ? "summary.applied" : "summary.line", {
      victim: nameOf(victimOf(hitRef)),
      result: part ? partName(part) : text(`outcome.${hitRef.hit.location.outcome}`),
    });
  });
}

/** What the chat log shows when the module is off: no numbers, no hidden name, and nothing of a hidden token. */
export function summary(card: AnyCard): string {
  const lines = linesOf(card);
  return paragraphs(lines.length > 0 ? lines : [text("outcome.unknown")]);
}
