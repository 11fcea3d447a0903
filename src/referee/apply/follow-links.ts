import { drawFrom } from "../../foundry/table-draw.ts";
import { fetchLinked } from "../../foundry/links.ts";
import { knownAdapter } from "../../adapters/current.ts";
import { outsideCondition } from "../../rules/conditions/condition.ts";
import { type Text, text } from "../../rules/values/text.ts";
import type { Card, HitOnCard, Outcome } from "../card/stored/card.ts";

type Brought = Outcome["brought"][number];

function skipped(brought: Brought, problem: Text): Brought {
  return { ...brought, effect: undefined, vetoed: true, problem };
}

/** Checks that a linked effect or item can be copied to an actor. The store makes the copy. */
async function checked(brought: Brought, uuid: string): Promise<Brought> {
  const { kind } = await fetchLinked(uuid);
  if (kind === "Item") return brought;
  if (kind !== "ActiveEffect") return skipped(brought, text("brought.gone"));
  return knownAdapter()?.conditionItems ? skipped(brought, text("brought.needsItem")) : brought;
}

/** Adds a table's draw to the card's dice, unless it is there from before an Undo. */
async function drawn({ dice }: Card, key: string, brought: Brought, uuid: string): Promise<Brought> {
  const formula = brought.condition;
  if (!dice.some((die) => die.key === key && die.formula === formula)) {
    const table = await fromUuid(uuid);
    if (table?.documentName !== "RollTable") return skipped(brought, text("brought.gone"));
    const { total, ...draw } = await drawFrom(table as RollTable.Implementation);
    if (draw.results.length === 0) return skipped(brought, text("brought.noResult"));
    dice.push({ key, formula, total, draw });
  }
  return { ...brought, die: key };
}

/** An outcome after its links have been followed. One that fails is noted on it, and the rest of the hit applies. */
export async function followLinks({ card, hit }: HitOnCard, outcome: Outcome): Promise<Outcome> {
  const key = `${hit.id}/${outcome.consequence.key}-draw`;
  const follow = async (each: Brought): Promise<Brought> => {
    const { link, table } = outsideCondition(each.condition);
    try {
      if (table) return await drawn(card, key, each, table);
      return link ? await checked(each, link) : each;
    } catch (error) {
      return skipped(each, text("brought.failed", { cause: error instanceof Error ? error.message : String(error) }));
    }
  };
  const brought: Brought[] = [];
  for (const each of outcome.brought) brought.push(await follow(each));
  return { ...outcome, brought };
}
