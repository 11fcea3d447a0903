import { roll } from "../foundry/dice.ts";
import { type Character, findActor, type Message, patch } from "../foundry/documents.ts";
import { flagPatch } from "../foundry/flags.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { RULESETS } from "../rules/rulesets.ts";
import { type Phrase, Refusal } from "../rules/text.ts";
import { afflicted } from "./afflicted.ts";
import { changeEffects, removeEffects } from "./effects.ts";
import { activeMarks, type Marked, markedPart, marksOf } from "./mark.ts";
import { type LastingRoll, nameOf, readNotice } from "./notice.ts";
import { asVictim, ifKnown } from "./victim.ts";
import { stillWriter } from "./writer.ts";

interface HurtPart {
  id: string;
  part: Phrase;
  marks: Marked[];
  ruleset: Ruleset;
  rule: NonNullable<Ruleset["lasting"]>;
}

function partsWith(actor: Character | undefined, stage: "from" | "to"): HurtPart[] {
  return RULESETS.flatMap((ruleset) => {
    const rule = ruleset.lasting;
    const marks = rule ? activeMarks(actor, rule[stage]) : [];
    return [...new Set(marks.map(({ mark }) => mark.part ?? ""))].flatMap((id) => {
      const onPart = marks.filter(({ mark }) => mark.part === id);
      return rule && onPart[0] ? [{ id, part: markedPart(onPart[0].mark) ?? id, marks: onPart, ruleset, rule }] : [];
    });
  });
}

export function hasBadlyHurtParts(actor: Character): boolean {
  return activeMarks(actor, "dead").length === 0 && partsWith(actor, "from").length > 0;
}

/** Each part's penalties, added up. */
export function lastingInjuries(
  actor: Character | undefined,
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

/** One die for each badly hurt part, however often it was hit. The dice are stored on the card before they count. */
export async function rollLastingInjuries(message: Message): Promise<void> {
  const notice = readNotice(message);
  if (notice?.kind !== "aftermath") throw new Refusal("refusal.noCard");
  const { rolls } = notice;
  for (const actor of afflicted().filter(hasBadlyHurtParts)) {
    for (const { part, marks, rule } of partsWith(actor, "from")) {
      const effects = marks.map(({ id }) => id);
      if (rolls.some((earlier) => earlier.effects.some((id) => effects.includes(id)))) continue;
      const { total } = (await roll(rule.formula)) ?? {};
      if (total === undefined) throw new Refusal("refusal.formula", { formula: rule.formula });
      rolls.push({ actor: actor.uuid, name: nameOf(actor), part, effects, roll: total, lasts: total <= rule.upTo });
    }
  }
  stillWriter();
  await patch(message, flagPatch(message, { notice }));
  for (const each of rolls) await settle(each);
}

async function settle({ actor: uuid, effects, lasts }: LastingRoll): Promise<void> {
  const actor = findActor(uuid);
  const hurt = partsWith(actor, "from").find(({ marks }) => marks.some(({ id }) => effects.includes(id)));
  const marks = marksOf(actor).filter(({ id }) => effects.includes(id));
  if (!actor || !hurt) return;
  const kept = lasts ? marks.slice(0, 1) : [];
  await changeEffects(
    actor,
    kept.map((marked) => ({
      ...marked,
      mark: { ...marked.mark, condition: hurt.rule.to, penalty: hurt.rule.penalty },
    })),
  );
  await removeEffects(
    actor,
    marks.slice(kept.length).map(({ id }) => id),
  );
}
