import { type BodyPlan, type Part, WHOLE_BODY } from "../../rules/body/body-plan.ts";
import { starter } from "../../rules/body/starters.ts";
import { type PartEffect, USUAL_SAVE } from "../../rules/damage/effects.ts";

// The bodies that the d20 game systems share. Each system fills them with effects in its own terms.

/** What one kind of part is to a game: the modifier for aiming at it, if it can be aimed at, and what hits on it bring. */
interface PartRules {
  aim?: number;
  effects: PartEffect[];
}

/** A `frame` is a trunk with no organs to hurt, and a `limb` is one that neither holds nor carries, such as a wing. */
type Kind = "head" | "chest" | "abdomen" | "frame" | "arm" | "leg" | "limb";

type Row = [id: string, like: string, region: Part["region"], upTo: number, kind: Kind];

/** The parts and rolls of the d20 humanoid, so that wounds on that plan stay where they are. */
const upright = (abdomen: Kind, chest: Kind): Row[] => [
  ["left-leg", "leg", "leg", 2, "leg"],
  ["right-leg", "leg", "leg", 4, "leg"],
  ["abdomen", "abdomen", "abdomen", 8, abdomen],
  ["chest", "chest", "chest", 14, chest],
  ["left-arm", "arm", "arm", 16, "arm"],
  ["right-arm", "arm", "arm", 18, "arm"],
  ["head", "head", "head", 20, "head"],
];

const ON_ALL_FOURS: Row[] = [
  ["tail", "tail", "abdomen", 1, "limb"],
  ["left-hindleg", "leg", "leg", 3, "leg"],
  ["right-hindleg", "leg", "leg", 5, "leg"],
  ["torso", "torso", "chest", 13, "abdomen"],
  ["left-foreleg", "leg", "leg", 15, "leg"],
  ["right-foreleg", "leg", "leg", 17, "leg"],
  ["head", "head", "head", 20, "head"],
];

const WINGED: Row[] = [
  ["tail", "tail", "abdomen", 2, "limb"],
  ["left-hindleg", "leg", "leg", 3, "leg"],
  ["right-hindleg", "leg", "leg", 4, "leg"],
  ["torso", "torso", "chest", 12, "abdomen"],
  ["left-wing", "wing", "arm", 14, "leg"],
  ["right-wing", "wing", "arm", 16, "leg"],
  ["left-foreleg", "leg", "leg", 17, "leg"],
  ["right-foreleg", "leg", "leg", 18, "leg"],
  ["head", "head", "head", 20, "head"],
];

const TENTACLED: Row[] = [
  ["torso", "torso", "chest", 12, "frame"],
  ["left-tentacle", "arm", "arm", 15, "limb"],
  ["right-tentacle", "arm", "arm", 18, "limb"],
  ["head", "head", "head", 20, "head"],
];

/** The first that fits wins, so a minotaur, which is a beast and a humanoid, stands upright. So does a player's plant. */
const BODIES: { id: string; races: string[]; rows: Row[]; drawing?: string }[] = [
  { id: "humanoid", races: ["humanoid", "character"], rows: upright("abdomen", "chest") },
  { id: "dragon", races: ["dragon"], rows: WINGED, drawing: "dragon" },
  { id: "quadruped", races: ["animal", "beast", "monstrosity"], rows: ON_ALL_FOURS, drawing: "beast" },
  { id: "bloodless", races: ["construct", "undead"], rows: upright("frame", "frame") },
  { id: "tentacled", races: ["aberration", "plant", "fungus"], rows: TENTACLED },
];

const SHAPELESS: BodyPlan = {
  id: "shapeless",
  ruleset: "house",
  races: ["ooze", "elemental", "swarm", "troop", "incorporeal", "vehicle", "hazard"],
  parts: [{ id: WHOLE_BODY, like: "torso", region: "chest", rolls: [1, 20], multiplier: 1 }],
};

/** A game system's bodies. The shapeless one comes first, as a swarm of animals is no animal. */
export function creaturePlans(
  rules: Record<Kind, PartRules>,
  shared: Pick<BodyPlan, "aimsWithDisadvantage"> = {},
): BodyPlan[] {
  const plans = BODIES.map(({ id, races, rows, drawing }): BodyPlan => {
    const filled = rows.map(([part, like, region, upTo, kind]): Parameters<typeof starter>[3][number] => {
      const { aim, effects } = rules[kind];
      return [part, like, region, upTo, aim, ...effects];
    });
    return { ...starter("house", id, 1, filled, drawing), races, ...shared };
  });
  return [SHAPELESS, ...plans];
}

/** The start of an effect that any damage brings, if the hit is all of these. */
export function when(
  ...kinds: ("critical" | "aimed" | "fells")[]
): Required<Pick<PartEffect, "threshold" | "requires">> {
  return { threshold: { points: 1 }, requires: kinds.map((kind) => ({ kind })) };
}

/** The game system's own save with this id. */
export function systemSave(id: string, against: number | string): NonNullable<PartEffect["save"]> {
  return { formula: `1d20 + ${USUAL_SAVE}.${id}`, direction: "over", against };
}

export const ONE_ROUND = { formula: "1", unit: "rounds" } as const;
export const ATTACKERS_TURN = { until: "attackersTurn" } as const;
export const UNTIL_HEALED = { until: "healed" } as const;
