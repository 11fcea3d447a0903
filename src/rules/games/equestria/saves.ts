import type { Save } from "../../damage/injury.ts";
import type { Creature } from "../../ruleset.ts";
import { chanceAt } from "./mfd.ts";
import { disabled } from "./wounds.ts";

/** The parts that each make a roll two steps harder while crippled. Magic is based on Intelligence. */
const HAMPERED_BY = { endurance: ["torso"], strength: ["torso"], magic: ["horn", "head"], luck: [] };

export const SAVE_STATS = Object.keys(HAMPERED_BY) as (keyof typeof HAMPERED_BY)[];

/**
 * A save so many steps harder. Its base is ten times an attribute (Endurance 6 gives 60), or the Magic skill as it is.
 */
export function save(victim: Creature, stat: keyof typeof HAMPERED_BY, steps: number): Save {
  const base = victim.stat(stat) * (stat === "magic" ? 1 : 10);
  const crippled = HAMPERED_BY[stat].filter((kind) => disabled(victim, kind) > 0);
  return { stat, chance: chanceAt(base, steps + 2 * crippled.length) };
}
