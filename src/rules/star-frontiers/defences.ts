import type { Change, Layer } from "../injury.ts";
import type { Defence } from "../ruleset.ts";
import { text } from "../text.ts";
import { type Blow, DAMAGE_KINDS, type Shot } from "./fields.ts";

function kindsOf({ values, damageTypes }: Shot): readonly string[] {
  const chosen = DAMAGE_KINDS.filter((kind) => kind === values.damageKind);
  return chosen.length > 0 ? chosen : damageTypes;
}

/** Whether the victim wears something that might have counted, had anybody said what kind of damage this is. */
export function isArmourInDoubt({ shot, victim }: Blow): boolean {
  return kindsOf(shot).length === 0 && victim.defences(DAMAGE_KINDS).length > victim.defences([]).length;
}

function stoppedBy({ stops }: Defence, damage: number): number {
  if (stops === "all") return damage;
  // The wearer takes the smaller half.
  return stops === "half" ? Math.ceil(damage / 2) : Math.min(stops, damage);
}

/** Sends the damage through screens and armour in turn, spending their power and wear. */
export function absorb({ shot, victim, ignored, damage }: Blow): { left: number; layers: Layer[]; changes: Change[] } {
  let left = damage;
  const layers: Layer[] = [];
  // Two screens may draw on one pack.
  const spent = new Map<string, number>();
  const leftOn = (track: string): number => victim.stat(track) - (spent.get(track) ?? 0);
  const spend = (track: string, amount: number): unknown => spent.set(track, (spent.get(track) ?? 0) + amount);
  for (const defence of victim.defences(kindsOf(shot))) {
    const { id, name, wear, power } = defence;
    const layer: Layer = { id, name, absorbed: 0 };
    layers.push(layer);
    if (ignored.includes(id) || left === 0) continue;
    if (power && leftOn(power.track) < power.perHit) {
      layer.note = text("starFrontiers.defence.noPower");
      continue;
    }
    const capacity = wear === undefined ? Infinity : Math.max(0, leftOn(wear));
    layer.absorbed = Math.min(stoppedBy(defence, left), capacity);
    left -= layer.absorbed;
    if (wear !== undefined) {
      spend(wear, layer.absorbed);
      layer.note = text("starFrontiers.defence.wear", { left: capacity - layer.absorbed });
    }
    if (power) {
      spend(power.track, power.perHit);
      layer.note = text("starFrontiers.defence.power", { spent: power.perHit });
    }
  }
  return {
    left,
    layers,
    changes: [...spent].flatMap(([track, amount]) => (amount === 0 ? [] : [{ track, by: -amount }])),
  };
}
