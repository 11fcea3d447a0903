import { throughDescribed } from "../armour.ts";
import { findPart, type Part, partName } from "../body-plan.ts";
import { numberOf } from "../field.ts";
import type { Change, Injury } from "../injury.ts";
import { multiply } from "../multiply.ts";
import type { Dice } from "../ruleset.ts";
import { shareOf } from "../shot.ts";
import { Refusal, type Text, text } from "../text.ts";
import { CONTAINERS, partLike, WEAPONS } from "./bodies.ts";
import { bring, EFFECTS } from "./effects.ts";
import type { Blow } from "./fields.ts";
import { GEAR_DAMAGE, type Harm, hitContainer, hitWeapon } from "./gear.ts";
import { dtStat, woundTrack } from "./own-parts.ts";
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
export function assess({ shot, strike, part, damage: whole, victim, ignored }: Blow): Assessment {
  const struck = strike.values ?? {};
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

function hitBody(blow: Blow, { pool, wounds }: Assessment): Harm {
  const { victim, part } = blow;
  const effects = (EFFECTS[part.like]?.(blow, wounds) ?? []).filter((effect) => effect !== false);
  if (wounds === 0) return { notes: [], consequences: effects };

  const total = victim.stat(woundTrack(victim.plan, pool)) + wounds;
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
      (other) => other.id !== pool.id && countsWounds(plan, other) && raises(victim, pool, woundTrack(plan, other)),
    )
    .map((other) => text("equestria.sharedCount", { part: partName(pool), other: partName(other) }));
  return { notes: [text("equestria.tally", tally), ...shared, ...states], consequences: effects };
}

/** Half of all hits on the torso strike the saddlebags as well. */
function graze(blow: Blow, dice: Dice): Harm | undefined {
  const bags = blow.part.like === "torso" && partLike(blow.victim.plan, "saddlebags");
  if (!bags) return undefined;
  const { damage } = assess({ ...blow, part: bags });
  const matters = damage >= (weaponIs(blow.shot.values, "tears") ? 1 : GEAR_DAMAGE);
  return matters && dice("saddlebags", "1d2") === 1 ? hitContainer(blow, bags, damage, dice) : undefined;
}

function woundOn({ victim }: Blow, { pool, wounds }: Assessment): Change[] {
  const wound = { track: woundTrack(victim.plan, pool), by: wounds };
  if (isVital(pool)) return [{ ...wound, fatal: woundsToMaim(victim, pool) }];
  return [wound, ...deafening(victim, pool, victim.stat(wound.track) + wounds)];
}

export function injure(blow: Blow, dice: Dice): Injury {
  const { part } = blow;
  const assessment = assess(blow);
  const { damage, layers, notes, wounds } = assessment;
  const harms = CONTAINERS.includes(part.like)
    ? [hitContainer(blow, part, damage, dice)]
    : WEAPONS.includes(part.like)
      ? [hitWeapon(blow, wounds)]
      : [hitBody(blow, assessment), graze(blow, dice)];
  return {
    part: part.id,
    damage,
    layers,
    notes: [...notes, ...harms.flatMap((harm) => harm?.notes ?? [])],
    changes: wounds > 0 && !isGear(part) ? woundOn(blow, assessment) : harms.flatMap((harm) => harm?.changes ?? []),
    consequences: harms.flatMap((harm) => harm?.consequences ?? []),
    weapon: harms[0]?.weapon,
  };
}
