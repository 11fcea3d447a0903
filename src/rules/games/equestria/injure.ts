import { throughDescribed } from "../../damage/armour.ts";
import { findPart, type Part, partName } from "../../body/body-plan.ts";
import { numberOf } from "../../values/field.ts";
import type { Change, Injury } from "../../damage/injury.ts";
import { multiply } from "../../damage/multiply.ts";
import type { Dice } from "../../ruleset.ts";
import { shareOf } from "../../attack/shot.ts";
import { Refusal, type Text, text } from "../../values/text.ts";
import { CONTAINERS, partLike, WEAPONS } from "./bodies.ts";
import { bring, EFFECTS } from "./effects.ts";
import type { DamageContext } from "./fields.ts";
import { GEAR_DAMAGE, type Harm, hitContainer, hitWeapon } from "./gear.ts";
import { dtStat, woundResource } from "./own-parts.ts";
import { criticalPercent, weaponIs } from "./weapons.ts";
import {
  countsWounds,
  deafening,
  gained,
  isGear,
  isVital,
  maims,
  poolOf,
  raises,
  suffers,
  woundsToMaim,
} from "./wounds.ts";

export interface Assessment extends Pick<Injury, "damage" | "layers" | "notes"> {
  pool: Part;
  wounds: number;
}

/** From the damage rolled to wounds: the share of a split burst, both multipliers, then DT. */
export function assess({ shot, location, part, damage: whole, victim, ignored }: DamageContext): Assessment {
  const struck = location.values ?? {};
  const notes: Text[] = [];
  const shares = numberOf(struck, "shares", 1);
  const rolled = shareOf(whole, { place: numberOf(struck, "place", 0), shares });
  if (shares > 1) notes.push(text("equestria.split", { whole, shares, rolled }));

  const bladed = part.like === "genitals" && shot.values.weaponKind === "blade";
  const percent = bladed || struck.critical === true ? criticalPercent(shot.values) : 100;
  if (bladed && percent !== 100) notes.push(text("equestria.bladed"));
  const { damage: multiplied, notes: working } = multiply(rolled, (percent * part.multiplier) / 100, "down");
  notes.push(...working);

  const pool = poolOf(victim.plan, part);
  const id = `dt-${pool.id}`;
  // Nothing that is worn softens a fall.
  const isFall = shot.hurt?.fallsFrom !== undefined;
  const dt = Math.max(0, victim.stat(dtStat(victim.plan, pool, isFall ? "naturalDt" : "dt")));
  const pierced = Math.min(dt, numberOf(shot.values, "ignoreDT", 0));
  if (pierced > 0) notes.push(text("equestria.pierced", { pierced }));
  const absorbed = ignored.includes(id) ? 0 : Math.min(dt - pierced, multiplied);
  const layers = dt > 0 ? [{ id, name: text("stat.dt", { part: partName(pool) }), absorbed }] : [];
  const left = multiplied - absorbed;
  const damage = isFall ? left : throughDescribed({ victim, part, ignored }, left, layers);
  if (CONTAINERS.includes(part.like)) return { damage, layers, notes, pool, wounds: 0 };

  const each = isGear(part) ? GEAR_DAMAGE : victim.stat("damagePerWound");
  if (each < 1) throw new Refusal("equestria.refusal.perWound", { each });
  const wounds = Math.floor(damage / each);
  notes.push(text("equestria.wounds", { damage, each, wounds }));
  return { damage, layers, notes, pool, wounds };
}

function hitBody(context: DamageContext, { pool, wounds }: Assessment): Harm {
  const { victim, part } = context;
  const effects = (EFFECTS[part.like]?.(context, wounds) ?? []).filter((effect) => effect !== false);
  if (wounds === 0) return { notes: [], consequences: effects };

  const total = victim.stat(woundResource(victim.plan, pool)) + wounds;
  const tally = { part: partName(pool), total, endurance: woundsToMaim(victim, pool) };
  if (isVital(pool) && maims(victim, pool, total)) {
    const death = { ...bring(text("equestria.reason.dead", tally), [{ condition: "dead" }]), byWounds: true };
    // A maiming still matters to somebody whom the GM spares or revives.
    return { notes: [], consequences: [death, ...effects.filter(({ key }) => key === "maimed")] };
  }
  const states = (suffers(victim, "dead") ? [] : gained(victim, pool, wounds)).map(({ condition, part: id }) => {
    const name = text(`condition.${condition}.name`);
    const hurt = findPart(victim.plan, id);
    return hurt ? text("equestria.partNow", { part: partName(hurt), name }) : text("equestria.now", { name });
  });
  const { plan } = victim;
  const shared = plan.parts
    .filter(
      (other) => other.id !== pool.id && countsWounds(plan, other) && raises(victim, pool, woundResource(plan, other)),
    )
    .map((other) => text("equestria.sharedCount", { part: partName(pool), other: partName(other) }));
  return { notes: [text("equestria.tally", tally), ...shared, ...states], consequences: effects };
}

/** Half of all hits on the torso strike the saddlebags as well. */
function graze(context: DamageContext, dice: Dice): Harm | undefined {
  const bags = context.part.like === "torso" && partLike(context.victim.plan, "saddlebags");
  if (!bags) return undefined;
  const { damage } = assess({ ...context, part: bags });
  const matters = damage >= (weaponIs(context.shot.values, "tears") ? 1 : GEAR_DAMAGE);
  return matters && dice("saddlebags", "1d2") === 1 ? hitContainer(context, bags, damage, dice) : undefined;
}

function woundOn({ victim }: DamageContext, { pool, wounds }: Assessment): Change[] {
  const wound = { resource: woundResource(victim.plan, pool), by: wounds };
  if (isVital(pool)) return [{ ...wound, fatal: woundsToMaim(victim, pool) }];
  return [wound, ...deafening(victim, pool, victim.stat(wound.resource) + wounds)];
}

export function injure(context: DamageContext, dice: Dice): Injury {
  const { part } = context;
  const assessment = assess(context);
  const { damage, layers, notes, wounds } = assessment;
  const harms = CONTAINERS.includes(part.like)
    ? [hitContainer(context, part, damage, dice)]
    : WEAPONS.includes(part.like)
      ? [hitWeapon(context, wounds)]
      : [hitBody(context, assessment), graze(context, dice)];
  return {
    part: part.id,
    damage,
    layers,
    notes: [...notes, ...harms.flatMap((harm) => harm?.notes ?? [])],
    changes: wounds > 0 && !isGear(part) ? woundOn(context, assessment) : harms.flatMap((harm) => harm?.changes ?? []),
    consequences: harms.flatMap((harm) => harm?.consequences ?? []),
    weapon: harms[0]?.weapon,
  };
}
