import { WHOLE_BODY, wholeBody } from "./body/body-plan.ts";
import { atRandom } from "./body/location-dice.ts";
import type { AftermathRules, AreaRules, AttackRules, BodyRules, DamageRules, SaveRules } from "./ruleset.ts";
import { text } from "./values/text.ts";

// What a game does where its rules say nothing. A ruleset spreads these into its groups, and writes only what differs.

export const DEFAULT_BODY: BodyRules<unknown> = {
  anatomy: "rules",
  drawings: [],
  fitPlan: (plan) => plan,
  statsFor: () => [],
  threats: ({ multiplier }) => (multiplier === 1 ? [] : [text("bump.multiplier", { multiplier })]),
  disarming: [],
};

export const DEFAULT_ATTACK: Omit<
  AttackRules<unknown, unknown>,
  "fields" | "readRoll" | "locateHits" | "odds" | "coverAgainst" | "survey"
> = {
  switches: () => [],
  volley: () => ({ shots: 1, targets: 1 }),
  mostHits: () => 1,
  rollNotes: [],
  situationalModifiers: () => [],
  placeModifiers: () => [],
  forbids: () => undefined,
  isHeld: () => true,
  isMelee: () => false,
};

export const DEFAULT_DAMAGE: Omit<DamageRules<unknown, unknown>, "injure"> = {
  kinds: [],
  roll: (_shot, formula, dice) => dice("damage", formula),
  afflictsAnyway: () => false,
  isLeftToSystem: () => false,
};

export const DEFAULT_AREA: AreaRules<unknown, unknown> = {
  hurtOf: () => undefined,
  partsHurt({ part, creature: { plan } }, dice, key) {
    const isOnWholeBody = part === undefined || part === WHOLE_BODY;
    return [isOnWholeBody ? wholeBody(plan) : atRandom(plan, key, dice).part];
  },
  fall: () => ({ damage: undefined, part: undefined }),
};

export const DEFAULT_SAVES: SaveRules = {
  dice: undefined,
  stats: [],
  on: (victim, stat) => ({ stat, chance: victim.stat(stat) }),
};

export const DEFAULT_AFTERMATH: AftermathRules<unknown> = {
  derived: () => [],
  diesOfWounds: () => true,
  healed: () => false,
  cures: [],
  sequelSave: () => undefined,
  movement: () => undefined,
  describe: () => [],
};
