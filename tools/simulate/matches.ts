import type { BodyPlan } from "../../src/rules/body/body-plan.ts";
import { DND5E_PLANS } from "../../src/adapters/systems/dnd5e/plans.ts";
import { PF2E_PLANS } from "../../src/adapters/systems/pf2e/plans.ts";

export interface Sheet {
  hp: number;
  ac: number;
  toHit: number;
  damage: string;
  /** The bonus of every save. */
  save: number;
  /** By attack of a turn, its penalty. */
  attacks: number[];
}

/** Four characters against the foes of one ordinary fight. */
export interface Match {
  level: number;
  character: Sheet;
  foe: Sheet;
  foes: number;
}

/** As much of a game system as decides a hit. */
export interface Game {
  id: string;
  plans: BodyPlan[];
  matches: Match[];
  outcome: (die: number, margin: number) => "miss" | "hit" | "critical";
  criticalDamage: (formula: string) => string;
  /** What the adapter makes of a plan's DC. */
  difficulty: (written: number, level: number) => number;
  /** The sheet's values for formulas. */
  values: (level: number) => Record<string, number>;
}

const sheet = (hp: number, ac: number, toHit: number, damage: string, save: number, attacks: number[]): Sheet => ({
  hp,
  ac,
  toHit,
  damage,
  save,
  attacks,
});

// The sheets are round figures for fighting characters and monsters of each level, and no published creatures.
// prettier-ignore
export const GAMES: Game[] = [
  {
    id: "dnd5e",
    plans: DND5E_PLANS,
    matches: [
      { level: 1, character: sheet(11, 15, 5, "1d8+3", 2, [0]), foe: sheet(10, 13, 4, "1d6+2", 1, [0]), foes: 3 },
      { level: 5, character: sheet(42, 17, 7, "1d10+4", 3, [0, 0]), foe: sheet(50, 14, 5, "2d6+3", 2, [0, 0]), foes: 3 },
      { level: 11, character: sheet(90, 18, 10, "2d8+6", 5, [0, 0]), foe: sheet(140, 16, 9, "3d8+5", 4, [0, 0]), foes: 2 },
    ],
    outcome: (die, margin) => (die === 20 ? "critical" : die > 1 && margin >= 0 ? "hit" : "miss"),
    criticalDamage: (formula) => formula.replace(/\d+(?=d)/g, (count) => String(2 * Number(count))),
    difficulty: (written) => written,
    values: (level) => ({
      prof: 1 + Math.ceil(level / 4),
      "abilities.str.mod": Math.min(5, 3 + Math.floor(level / 4)),
      "abilities.dex.mod": 1,
    }),
  },
  {
    id: "pf2e",
    plans: PF2E_PLANS,
    matches: [
      { level: 1, character: sheet(19, 18, 7, "1d8+4", 6, [0, -5]), foe: sheet(20, 16, 8, "1d6+3", 7, [0, -5]), foes: 2 },
      { level: 5, character: sheet(68, 23, 14, "2d8+5", 12, [0, -5]), foe: sheet(75, 21, 14, "2d8+6", 12, [0, -5]), foes: 2 },
      { level: 11, character: sheet(155, 31, 22, "2d8+2d6+7", 20, [0, -5]), foe: sheet(195, 30, 23, "2d12+13", 21, [0, -5]), foes: 2 },
    ],
    outcome(die, margin): ReturnType<Game["outcome"]> {
      const degree = [-9, 0, 10].filter((least) => margin >= least).length + Number(die === 20) - Number(die === 1);
      return degree >= 3 ? "critical" : degree === 2 ? "hit" : "miss";
    },
    criticalDamage: (formula) => `2 * (${formula})`,
    difficulty: (written, level) => 14 + level + Math.floor(level / 3) + written - 11,
    values: () => ({}),
  },
];
