import { type Part, partName } from "../../body/body-plan.ts";
import type { Consequence, Injury } from "../../damage/injury.ts";
import { shortened } from "../../values/limits.ts";
import type { NameQuestion } from "../../values/name-question.ts";
import type { Carried, Dice } from "../../ruleset.ts";
import { text } from "../../values/text.ts";
import { bring } from "./effects.ts";
import type { DamageContext } from "./fields.ts";
import { MFD } from "./mfd.ts";
import { save } from "./saves.ts";
import { isBlast, isHeld, isLevitated, SOME_WEAPON, weaponInHand, weaponIs, weaponsOf } from "./weapons.ts";
import { maimed } from "./wounds.ts";

/** The damage that costs a container one item, or a weapon one wound. */
export const GEAR_DAMAGE = 10;

/** A card offers no more items than this, however many it says are damaged. */
const MOST_PICKS = 30;

/** The most spilled items that a condition's name lists. */
const MOST_SPILLED = 6;

const SIZES = ["pistol", "rifle", "big-gun"] as const;

/** The words in a gun's name that give its size, which a sheet does not state. */
const SIZE_WORDS = {
  pistol: /pistol|revolver|smg|sub-?machine/i,
  rifle: /rifle|shotgun|carbine/i,
  "big-gun": /minigun|gatling|launcher|flame|incinerator|cannon|machine ?gun/i,
};

export type Harm = Pick<Injury, "notes" | "consequences"> & Partial<Pick<Injury, "changes" | "weapon">>;

export function hitContainer({ shot, victim }: DamageContext, container: Part, damage: number, dice: Dice): Harm {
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

function isExplosive({ values }: Carried): boolean {
  return values.weaponKind === "explosive" || isBlast(values);
}

/** A gun's size is the kind of part that it is aimed at as. */
export function sizeQuestion({ name, values }: Pick<Carried, "name" | "values">): NameQuestion | undefined {
  if (values.weaponKind === "explosive" || weaponIs(values, "melee")) return undefined;
  const guess = SIZES.find((size) => SIZE_WORDS[size].test(name)) ?? (isBlast(values) ? "big-gun" : "pistol");
  return { id: "size", name, kinds: SIZES, guess };
}

/** The GM's choice, or else the weapon that fits the part and the switches. Of several, the one in hand. */
function weaponHit(context: DamageContext): Carried | undefined {
  const { shot, part } = context;
  const all = weaponsOf(context).filter(({ values }) => weaponIs(values, "wielded"));
  const chosen = all.find(({ isChosen }) => isChosen);
  if (chosen) return chosen;

  const isMounted = part.like === "saddle-weapon";
  const there = all.filter(({ values, isDropped }) => !isDropped && isHeld(values) !== isMounted);
  const explosives = shot.values.explosive === true ? there.filter(isExplosive) : [];
  const fits = (weapon: Carried): boolean => (weapon.values.size ?? sizeQuestion(weapon)?.guess) === part.like;
  if (explosives.length > 0) return explosives.find(fits) ?? explosives[0];
  const found = isMounted ? there[0] : (there.find(fits) ?? weaponInHand(context));
  // The GM's switches say that there is a weapon whatever the sheet holds, and few sheets say what is on a saddle.
  const isVouchedFor = shot.values.explosive === true || shot.values.levitated === true;
  return found ?? (isVouchedFor || (isMounted && all.length > 0) ? SOME_WEAPON : undefined);
}

function disarm({ victim }: DamageContext, levitated: boolean): Consequence {
  const disarmed = { condition: "disarmed" };
  const reason = text("equestria.reason.weapon");
  if (!levitated) return bring(reason, [disarmed], save(victim, "strength", MFD.quarter));
  if (maimed(victim, "horn") > 0) return bring(reason, [disarmed]);
  return bring(reason, [disarmed], save(victim, "magic", MFD.quarter - victim.stat("mightyTelekinesis")));
}

function explode({ victim, part }: DamageContext, weapon: Carried, wounds: number): Consequence {
  const steps = wounds + (["big-gun", "saddle-weapon"].includes(part.like) ? MFD.double : MFD.oneAndAHalf);
  const explosion = { condition: "explosion", weapon: weapon.id };
  const consequence = bring(text("equestria.reason.explosive", { wounds }), [explosion], save(victim, "luck", steps));
  // A grenade is gear, and is used up. A launcher is not.
  const stack = victim.gear()?.find(({ id, name }) => [id, name].includes(weapon.id));
  return stack
    ? { ...consequence, destroys: { id: stack.id, name: stack.name, resource: stack.resource } }
    : consequence;
}

function wearDown(
  { victim }: DamageContext,
  { name, wear }: Carried,
  wounds: number,
): Pick<Injury, "notes" | "changes"> {
  if (!wear) return { notes: [text("equestria.weaponCondition", { wounds })], changes: [] };
  const left = Math.max(0, wear.steps - victim.stat(wear.resource));
  const by = Math.min(wounds, left);
  return {
    notes: [text(by === left ? "equestria.weaponBroken" : "equestria.weaponWorn", { name, wounds: by })],
    changes: [{ resource: wear.resource, by, gear: true }],
  };
}

export function hitWeapon(context: DamageContext, wounds: number): Harm {
  const { shot, part, options } = context;
  const weapon = weaponHit(context);
  if (!weapon) return { notes: [text("equestria.unarmed")], consequences: [], weapon: { switches: {} } };
  const { levitated = isLevitated(weapon.values), explosive = isExplosive(weapon) } = shot.values;
  const canFall = part.like !== "saddle-weapon" && isHeld(weapon.values);
  return {
    notes: [],
    consequences: [
      ...(canFall ? [disarm(context, levitated)] : []),
      ...(explosive ? [explode(context, weapon, wounds)] : []),
    ],
    weapon: { id: weapon.id, switches: { levitated, explosive } },
    ...(options.weaponCondition === true && wounds > 0 && wearDown(context, weapon, wounds)),
  };
}
