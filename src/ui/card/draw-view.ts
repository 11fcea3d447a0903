import { localize } from "../../foundry/language.ts";
import { type Assessed, conditionName } from "../../referee/read.ts";
import { seesEffect } from "../secrets.ts";

/** What a hit drew from a RollTable. */
export interface DrawView {
  table: string;
  roll: string | false;
  results: { name: string; html: string }[];
}

export function drawViews(assessed: Assessed): DrawView[] {
  return (seesEffect(assessed) ? assessed.hit.outcomes : []).flatMap(({ brought }) =>
    brought
      .filter(({ die }) => die)
      .flatMap(({ condition, name, die }) => {
        const { draw, total } =
          assessed.card.dice.find(({ key, formula }) => key === die && formula === condition) ?? {};
        if (!draw) return [];
        return {
          table: localize(conditionName({ condition, name })),
          roll: draw.showsRoll && String(total),
          // The server cleans a message's content, and not its flags.
          results: draw.results.map((result) => ({ ...result, html: foundry.utils.cleanHTML(result.html) })),
        };
      }),
  );
}
