import { type Part, partName } from "../body-plan.ts";
import type { Consequence, Injury } from "../injury.ts";
import type { Blow, Dice } from "../ruleset.ts";
import { text } from "../text.ts";
import { bring } from "./effects.ts";
import { MFD } from "./mfd.ts";
import { save } from "./saves.ts";
import { holdsWeapon, weaponIs } from "./weapons.ts";
import { maimed } from "./wounds.ts";

/** The damage that costs a container one item, or a weapon one wound. */
export const GEAR_DAMAGE = 10;

/** A card offers no more items than this, however many it says are damaged. */
const MOST_PICKS = 30;

export type Harm = Pick<Injury, "notes" | "consequences">;

export function hitContainer({ shot, victim }: Blow, container: Part, damage: number, dice: Dice): Harm {
  const part = partName(container);
  const consequences: Consequence[] = [];
  if (damage > 0 && weaponIs(shot.values, "tears")) {
    consequences.push(bring(text("equestria.reason.torn", { part }), [{ condition: "torn-open", part: container.id }]));
  }
  const gear = victim.gear();
  let left = (gear ?? []).map(({ count = 1, ...loses }) => ({ loses, count }));
  const items = Math.min(
    Math.floor(damage / GEAR_DAMAGE),
    gear ? left.reduce((sum, { count }) => sum + count, 0) : Infinity,
  );
  for (let pick = 0; pick < Math.min(items, MOST_PICKS) && left.length > 0; pick++) {
    const key = `item-${pick}`;
    // A stored die may have been rolled when the inventory was longer.
    const picked = left[(dice(key, `1d${left.length}`) - 1) % left.length];
    consequences.push({ key, reason: text("equestria.reason.item", { part }), brings: [], loses: picked?.loses });
    left = left
      .map((each) => (each === picked ? { ...each, count: each.count - 1 } : each))
      .filter(({ count }) => count > 0);
  }
  const note = gear?.length === 0 ? text("equestria.empty", { part }) : text("equestria.items", { part, items });
  return { notes: [note], consequences };
}

function disarm({ shot, victim }: Blow): Consequence {
  const disarmed = { condition: "disarmed" };
  const reason = text("equestria.reason.weapon");
  if (shot.values.levitated !== true) return bring(reason, [disarmed], save(victim, "strength", MFD.quarter));
  if (maimed(victim, "horn") > 0) return bring(reason, [disarmed]);
  return bring(reason, [disarmed], save(victim, "magic", MFD.quarter - victim.stat("mightyTelekinesis")));
}

export function hitWeapon(blow: Blow, wounds: number): Harm {
  const { shot, victim, part, options } = blow;
  // The GM's switches say that there is a weapon, whatever the sheet holds.
  const isVouchedFor = shot.values.explosive === true || shot.values.levitated === true;
  const isMounted = part.like === "saddle-weapon";
  if (!isVouchedFor && !holdsWeapon(victim, true)) return { notes: [text("equestria.unarmed")], consequences: [] };
  const consequences = !isMounted && (isVouchedFor || holdsWeapon(victim)) ? [disarm(blow)] : [];
  if (shot.values.explosive === true) {
    const steps = wounds + (["big-gun", "saddle-weapon"].includes(part.like) ? MFD.double : MFD.oneAndAHalf);
    consequences.push(
      bring(text("equestria.reason.explosive", { wounds }), [{ condition: "explosion" }], save(victim, "luck", steps)),
    );
  }
  const worn = options.weaponCondition === true && wounds > 0;
  return { notes: worn ? [text("equestria.weaponCondition", { wounds })] : [], consequences };
}
