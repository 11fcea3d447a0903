import { throughDescribed } from "../../damage/armour.ts";
import { numberOf } from "../../values/field.ts";
import type { Injury, Layer } from "../../damage/injury.ts";
import { multiply } from "../../damage/multiply.ts";
import type { DamageContext, Creature } from "../../ruleset.ts";
import { signed, type Text, text } from "../../values/text.ts";
import { armourOver } from "./body.ts";
import { behindCover } from "./to-hit.ts";
import { woundsFrom } from "./wounds.ts";

export function injure(context: DamageContext): Injury {
  const { shot, part, damage, options, victim, ignored } = context;
  let left = damage;
  const layers: Layer[] = [];
  const notes: Text[] = [];
  const isPiercing = shot.values.piercing === true && shot.values.melee !== true;
  const counted = (power: number): number => (isPiercing ? Math.floor(power / 2) : power);

  const meet = (id: string, name: Text, power: number): void => {
    if (power <= 0) return;
    const absorbed = ignored.includes(id) ? 0 : Math.min(counted(power), left);
    layers.push({ id, name, absorbed });
    left -= absorbed;
  };
  const multiplyLeft = (): void => {
    const product = multiply(left, part.multiplier, "halfUp");
    notes.push(...product.notes);
    left = product.damage;
  };

  if (behindCover(shot, part)) {
    const power = numberOf(shot.values, "coverPower", 0);
    meet("cover", text("fuzion.layer.cover", { power }), power);
  }
  if (options.armourFirst === false) multiplyLeft();
  const power = Math.min(...armourOver(part).map((id) => victim.stat(id)));
  meet("armour", text("fuzion.layer.armour", { power }), power);
  const describedArmour: Creature["describedArmour"] = (over) =>
    (victim.describedArmour?.(over) ?? []).map((worn) =>
      typeof worn.stops === "number" ? { ...worn, stops: counted(worn.stops) } : worn,
    );
  left = throughDescribed({ victim: { ...victim, describedArmour }, part, ignored }, left, layers);
  if (isPiercing) {
    notes.push(text("fuzion.piercing", { from: left, to: counted(left) }));
    left = counted(left);
  }
  if (options.armourFirst !== false) multiplyLeft();

  // Sheets write the body modifier with either sign.
  const shrugged = Math.min(Math.abs(victim.stat("bodyModifier")), left - 1);
  if (shrugged > 0 && !shot.hurt?.ongoing) {
    notes.push(text("working.modifier", { name: text("stat.bodyModifier"), amount: signed(-shrugged) }));
    left -= shrugged;
  }
  const wounds = options.wounds && left > 0 ? woundsFrom(context, left) : { notes: [], consequences: [] };
  return {
    ...wounds,
    part: part.id,
    damage: left,
    layers,
    notes: [...notes, ...wounds.notes],
    changes: [{ resource: "hits", by: 0 - left }],
  };
}
