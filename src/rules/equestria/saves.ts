import type { Save } from "../injury.ts";
import type { Victim } from "../ruleset.ts";
import { chanceAt } from "./mfd.ts";
import { disabled } from "./wounds.ts";

/** The part that makes each roll two steps harder while it is crippled. */
const HAMPERED_BY = { endurance: "torso", strength: "torso", magic: "horn", luck: "" };

/** Magic is a skill, whose score is its base; an attribute's base is ten times its score. */
export function save(victim: Victim, stat: keyof typeof HAMPERED_BY, steps: number): Save {
  const base = victim.stat(stat) * (stat === "magic" ? 1 : 10);
  return { stat, chance: chanceAt(base, steps + (disabled(victim, HAMPERED_BY[stat]) > 0 ? 2 : 0)) };
}
