import * as v from "valibot";
import { type ActorDoc, findToken, type MessageDoc } from "../../../foundry/documents.ts";
import { given } from "../../../rules/values/field.ts";
import { whole } from "../../../rules/values/input.ts";
import { Refusal } from "../../../rules/values/text.ts";
import type { SystemAttack, SystemShot, Weapon } from "../../adapter.ts";
import { checkCard, uncapped } from "../../reading/card.ts";
import { at } from "../../reading/sheet.ts";
import { HELPLESS } from "./offers.ts";
import { burstDice, ownWeapon, readWeapon } from "./weapons.ts";

export const ATTACK_FLAG = "flags.star-frontiers.attack";

/** For each of our situational modifiers, the words in the id of the system's modifier for the same thing. */
const SAME_AS = { halfStamina: "wounded", wrongHand: "wrong-hand", prone: "prone", stunned: "stunned" };

const Shot = v.object({
  rollTotal: whole(1, 100),
  targetNumber: whole(0, 100),
  hit: v.boolean(),
  modifiers: v.nullish(v.array(v.object({ id: v.string(), value: v.number(), enabled: v.nullish(v.boolean()) })), []),
  knockout: v.nullish(v.object({ triggered: v.boolean() })),
});
type Shot = v.InferOutput<typeof Shot>;

const Attack = v.object({
  weapon: v.object({ name: v.string(), uuid: v.string(), modeKey: v.nullish(v.string(), "") }),
  target: v.nullish(v.object({ tokenUuid: v.nullish(v.string(), ""), unconscious: v.nullish(v.boolean()) })),
  shots: v.array(Shot),
  attackType: v.nullish(v.string()),
  baseChance: v.nullish(v.number()),
  targetNumberOverride: v.nullish(v.number()),
  autoHitUnconscious: v.nullish(v.boolean()),
  damageFormula: v.nullish(v.string()),
  rangeBand: v.nullish(v.object({ key: v.string() })),
  knockoutDuration: v.nullish(whole(1, 100)),
});
type Attack = v.InferOutput<typeof Attack>;

function applied({ modifiers }: Shot): Shot["modifiers"] {
  return modifiers.filter(({ enabled }) => enabled !== false);
}

function modifier(shot: Shot, wanted: string): number | undefined {
  return applied(shot).find(({ id }) => id === wanted)?.value;
}

/** The basic rules have one modifier for both kinds of cover, so there the target's status tells them apart. */
function hardCover({ target }: Attack, shot: Shot): number | undefined {
  const basic = modifier(shot, "basic-cover");
  const hard = basic !== undefined && findToken(target?.tokenUuid)?.actor?.statuses.has("sf-hard-cover");
  return hard ? basic : modifier(shot, "hard-cover");
}

function readShot(
  attack: Attack,
  shot: Shot,
  burst: boolean,
  carried: readonly string[],
): SystemShot<"star-frontiers"> {
  const { target, attackType, knockoutDuration } = attack;
  const overridden = typeof attack.targetNumberOverride === "number";
  const chance = shot.targetNumber;
  const sum = applied(shot).reduce((total, { value }) => total + value, attack.baseChance ?? NaN);
  const helpless = attack.autoHitUnconscious === true && target?.unconscious === true && chance < HELPLESS;
  const cover = hardCover(attack, shot);
  // A modifier that was switched off on the system's card stays off.
  const counted = Object.entries(SAME_AS).flatMap(([modifierId, word]) =>
    helpless || shot.modifiers.some(({ id }) => id.includes(word)) ? modifierId : [],
  );
  const knockout = shot.knockout?.triggered === true;
  return {
    roll: shot.rollTotal,
    verdict: shot.hit,
    counted: [...carried, ...counted],
    values: given({
      chance: helpless ? HELPLESS : chance,
      uncapped: overridden || helpless ? undefined : uncapped(chance, sum),
      melee: attackType ? attackType === "melee" : undefined,
      burst: burst || undefined,
      // Stated even when absent, as a GM's edit of the card can take them away.
      steadyCounted: modifier(shot, "careful-aim") !== undefined,
      coverPenalty: overridden || helpless ? 0 : Math.min(cover ?? 0, 0),
      knockout,
      knockoutTurns: knockout ? (knockoutDuration ?? undefined) : undefined,
    }),
    ...(!burst && target?.tokenUuid && { target: target.tokenUuid }),
    ...(cover !== undefined && { inCover: true }),
  };
}

/** Reads the cards that keep their attack in a flag. */
export function readFlaggedAttack(
  message: MessageDoc,
  attacker: ActorDoc,
  carried: readonly string[],
): SystemAttack<"star-frontiers"> | undefined {
  const attack = checkCard(Attack, at(message, ATTACK_FLAG));
  const { name, uuid, modeKey: mode } = attack.weapon;
  if (attack.shots.length === 0) throw new Refusal("host.noRolls");
  const item = ownWeapon(attacker, uuid);

  const canBurst = !item || burstDice(item, mode) !== undefined;
  const isBurst = (shot: Shot): boolean => canBurst && modifier(shot, "firing-burst") !== undefined;
  const weapon = (burst: boolean): Weapon<"star-frontiers"> =>
    item
      ? readWeapon(attacker, item, { band: attack.rangeBand?.key, mode, burst })
      : { name, damage: burst ? undefined : (attack.damageFormula ?? undefined), damageTypes: [], values: {} };
  const burst = attack.shots.some(isBurst);
  return {
    weapon: weapon(burst),
    shots: attack.shots.map((shot) => ({
      ...readShot(attack, shot, isBurst(shot), carried),
      ...(burst && !isBurst(shot) && { damage: weapon(false).damage }),
    })),
    ...(burst && { burst }),
  };
}
