import type { ActorDoc } from "../../foundry/documents.ts";
import { DEAD } from "../../rules/condition.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { RULESETS } from "../../rules/rulesets.ts";
import type { Phrase } from "../../rules/text.ts";
import { activeMarks, type Marked, markedPart } from "./mark.ts";
import { asVictim, ifKnown } from "./victim.ts";

interface HurtPart {
  id: string;
  part: Phrase;
  marks: Marked[];
  ruleset: Ruleset;
  rule: NonNullable<Ruleset["lasting"]>;
}

export function partsWith(actor: ActorDoc | undefined, stage: "from" | "to"): HurtPart[] {
  return RULESETS.flatMap((ruleset) => {
    const rule = ruleset.lasting;
    const marks = rule ? activeMarks(actor, rule[stage]) : [];
    return [...new Set(marks.map(({ mark }) => mark.part ?? ""))].flatMap((id) => {
      const onPart = marks.filter(({ mark }) => mark.part === id);
      return rule && onPart[0] ? [{ id, part: markedPart(onPart[0].mark) ?? id, marks: onPart, ruleset, rule }] : [];
    });
  });
}

export function hasBadlyHurtParts(actor: ActorDoc): boolean {
  return activeMarks(actor, DEAD.id).length === 0 && partsWith(actor, "from").length > 0;
}

/** Each part's penalties, added up. */
export function lastingInjuries(
  actor: ActorDoc | undefined,
): { id: string; part: Phrase; amount: number; amputates: boolean }[] {
  return partsWith(actor, "to").map(({ id, part, marks, ruleset, rule }) => {
    const amount = marks.reduce((sum, { mark }) => sum + Math.min(0, mark.penalty ?? 0), 0);
    return {
      id,
      part,
      amount,
      amputates: (actor && ifKnown(() => rule.amputates(asVictim(ruleset, actor), amount))) === true,
    };
  });
}
