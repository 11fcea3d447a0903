import * as v from "valibot";
import { bareShot, bareSituation, bareCreature } from "../../bare.ts";
import { type Part, partsAt } from "../../body/body-plan.ts";
import { checkInput, whole } from "../../values/input.ts";
import { armourOver, BODY } from "./body.ts";
import { EDITIONS, FIRE_MODES } from "./fields.ts";
import { injure } from "./injure.ts";
import { bonusOf } from "./to-hit.ts";

/** A part is named as in the table (`arm`) or with its side (`left-arm`). */
export interface FuzionRules {
  /** The row of the table for a 3d6 roll. It has no side: that takes another die. */
  locate(shot: { roll: number }): { rolled: string };
  /** What the die of a called shot is added to. `base` is REF + skill + accuracy; `auto` is refused. */
  aim(
    shot: { part: string; base: number; fire: "single" | "semi" | "burst" | "auto" },
    options?: { edition?: "table" | "2020" | "2013" },
  ): { total: number };
  /** What is left of the damage after armour, the part's multiplier and the body modifier. */
  injure(
    hit: { part: string; damage: number; armour: number; bodyModifier?: number },
    options?: { armourFirst?: boolean },
  ): { damage: number };
}

const PARTS = Object.fromEntries(BODY.parts.flatMap((part) => [part.like, part.id].map((id) => [id, part] as const)));
const NamedPart = v.pipe(
  v.picklist(Object.keys(PARTS)),
  v.transform((id) => PARTS[id] as Part),
);
const Called = v.object({
  part: NamedPart,
  base: whole(),
  fire: v.pipe(
    v.picklist(FIRE_MODES),
    v.check((fire) => fire !== "auto", "Full auto cannot make a called shot"),
  ),
});
const Hit = v.object({ part: NamedPart, damage: whole(0), armour: whole(0), bodyModifier: v.optional(whole(), 0) });

export const fuzion: FuzionRules = {
  locate(input) {
    const { roll } = checkInput("fuzion.locate", v.object({ roll: whole(3, 18) }), input);
    return { rolled: partsAt(BODY, roll)[0]?.like ?? "" };
  },

  aim(input, settings = {}) {
    const { part, base, fire } = checkInput("fuzion.aim", Called, input);
    const options = checkInput(
      "fuzion.aim",
      v.object({ edition: v.optional(v.picklist(EDITIONS), "table") }),
      settings,
    );
    return { total: bonusOf(bareSituation(BODY, { values: { ref: base, fire, shots: 2 } }, options), part) };
  },

  injure(input, settings = {}) {
    const { part, damage, armour, bodyModifier } = checkInput("fuzion.injure", Hit, input);
    const options = checkInput("fuzion.injure", v.object({ armourFirst: v.optional(v.boolean(), true) }), settings);
    const worn = Object.fromEntries(armourOver(part).map((id) => [id, armour]));
    const victim = bareCreature(BODY, { ...worn, bodyModifier });
    const location = { key: "bullet-1", outcome: "hit" as const, choices: [part.id], notes: [] };
    return { damage: injure({ shot: bareShot(), location, part, damage, options, victim, ignored: [] }).damage };
  },
};
