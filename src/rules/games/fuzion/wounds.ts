// Cyberpunk 2020's wound levels, and the saves that go with them.

import { type Condition, DEAD, STUNNED } from "../../conditions/condition.ts";
import type { Injury, Save } from "../../damage/injury.ts";
import type { AftermathRules, Creature } from "../../ruleset.ts";
import { type Text, text } from "../../values/text.ts";
import { isLimb } from "./body.ts";
import type { DamageContext, Options } from "./fields.ts";

const BOXES_A_LEVEL = 4;
const LEVELS = ["light", "serious", "critical"] as const;
const LAST_LEVEL = 10;
/** More than this in one hit destroys a limb, or kills through the head. */
const DESTROYS_OVER = 8;
/** A death save is this much easier than a stun save. */
const DEATH_BONUS = 3;

/** A Mortal wound that nobody has stabilised. */
export const DYING: Condition = { id: "dying", remedy: "treat" };

/** The wound level after `more` damage: 0 for none, 1 for 1 to 4 damage, 2 for 5 to 8, and so on up to 10. */
function levelOf({ stat }: Creature, more = 0): number {
  return Math.min(LAST_LEVEL, Math.ceil(Math.max(0, stat("maxHits") - stat("hits") + more) / BOXES_A_LEVEL));
}

function levelText(level: number): Text {
  const name = LEVELS[level - 1];
  return name ? text(`fuzion.level.${name}`) : text("fuzion.level.mortal", { level: level - LEVELS.length - 1 });
}

export function saveOn(victim: Creature, stat: string, level = levelOf(victim)): Save {
  const stun = victim.stat("body") - Math.max(level, 1) + 1;
  return { stat, chance: { stun, death: stun + DEATH_BONUS }[stat] ?? victim.stat("body") };
}

export function woundsFrom({ victim, part }: DamageContext, damage: number): Pick<Injury, "notes" | "consequences"> {
  const level = levelOf(victim, damage);
  const reason = levelText(level);
  const destroyed = damage > DESTROYS_OVER && text("fuzion.destroyed", { damage, most: DESTROYS_OVER });
  if (destroyed && part.region === "head")
    return { notes: [reason], consequences: [{ key: "dead", reason: destroyed, brings: [{ condition: "dead" }] }] };

  const consequences = [
    destroyed && isLimb(part) && { key: "maimed", reason: destroyed, brings: [{ condition: "maimed", part: part.id }] },
    { key: "stunned", reason, save: saveOn(victim, "stun", level), brings: [{ condition: "stunned" }] },
    level > LEVELS.length && {
      key: "death",
      reason,
      save: saveOn(victim, "death", level),
      brings: [{ condition: "dead" }],
    },
    level > LEVELS.length && { key: DYING.id, reason, brings: [{ condition: DYING.id }] },
  ];
  return { notes: [reason], consequences: consequences.filter((each) => each !== false) };
}

/** Whether healing has left the victim without a Mortal wound. */
export function isStabilised(victim: Creature, before: Creature | undefined): boolean {
  return levelOf(victim) <= LEVELS.length && (!before || victim.stat("hits") > before.stat("hits"));
}

export const turnSave: NonNullable<AftermathRules<Options>["turnSave"]> = (condition, { wounds }) => {
  if (!wounds) return undefined;
  if (condition === DYING.id) return { stat: "death", brings: DEAD.id };
  return condition === STUNNED.id ? { stat: "stun" } : undefined;
};

export function describeWounds(victim: Creature, { wounds }: Options): Text[] {
  const level = wounds ? levelOf(victim) : 0;
  if (level === 0) return [];
  const data = { level: levelText(level), stun: saveOn(victim, "stun").chance, death: saveOn(victim, "death").chance };
  return [text(level > LEVELS.length ? "fuzion.dying" : "fuzion.wounded", data)];
}
