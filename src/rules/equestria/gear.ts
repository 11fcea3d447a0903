import { type Part, partName } from "../body-plan.ts";
import type { Consequence, Injury } from "../injury.ts";
import { shortened } from "../limits.ts";
import type { Blow, Dice } from "../ruleset.ts";
import { text } from "../text.ts";
import { bring } from "./effects.ts";
import { MFD } from "./mfd.ts";
import { save } from "./saves.ts";
import { holdsWeapon, isHeld, weaponIs } from "./weapons.ts";
import { maimed } from "./wounds.ts";

/** The damage that costs a container one item, or a weapon one wound. */
export const GEAR_DAMAGE = 10;

/** A card offers no more items than this, however many it says are damaged. */
const MOST_PICKS = 30;

/** A condition's name has room for no more. */
const MOST_SPILLED = 6;

const NAMED: Partial<Record<string, RegExp>> = { pistol: /pistol|revolver|smg/i, rifle: /rifle|shotgun|carbine/i };

export type Harm = Pick<Injury, "notes" | "consequences"> & Partial<Pick<Injury, "changes">>;

export function hitContainer({ shot, victim }: Blow, container: Part, damage: number, dice: Dice): Harm {
  const part = partName(container);
  const consequences: Consequence[] = [];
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
  if (damage > 0 && weaponIs(shot.values, "tears")) {
    const names = left.map(({ loses }) => loses.name);
    const item = shortened([...names.slice(0, MOST_SPILLED), ...(names.length > MOST_SPILLED ? ["…"] : [])].join(", "));
    consequences.unshift(
      bring(text("equestria.reason.torn", { part }), [{ condition: "torn-open", part: container.id, item }]),
    );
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

/** A sheet does not say which weapon is in hand, so it is the first that the part could be, by its mount and its name. */
function wearDown({ victim, part }: Blow, wounds: number): Pick<Injury, "notes" | "changes"> {
  const fitting = (victim.wearing?.() ?? []).filter(({ values }) =>
    part.like === "saddle-weapon" ? values.grip === "saddle" : isHeld(values),
  );
  const weapon = fitting.find(({ name }) => NAMED[part.like]?.test(name)) ?? fitting[0];
  if (!weapon) return { notes: [text("equestria.weaponCondition", { wounds })], changes: [] };
  const { name, track, left } = weapon;
  const by = Math.min(wounds, left);
  return {
    notes: [text(by === left ? "equestria.weaponBroken" : "equestria.weaponWorn", { name, wounds: by })],
    changes: [{ track, by, gear: true }],
  };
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
  return { notes: [], consequences, ...(options.weaponCondition === true && wounds > 0 && wearDown(blow, wounds)) };
}
