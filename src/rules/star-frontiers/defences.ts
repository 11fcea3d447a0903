import type { Change, Layer } from "../injury.ts";
import type { Blow, Defence } from "../ruleset.ts";
import { say } from "../text.ts";

function stoppedBy({ stops }: Defence, damage: number): number {
  if (stops === "all") return damage;
  // The wearer takes the smaller half.
  return stops === "half" ? Math.ceil(damage / 2) : Math.min(stops, damage);
}

/** Sends the damage through screens and armour in turn, spending their power and wear. */
export function absorb({ shot, victim, ignored, damage }: Blow): { left: number; layers: Layer[]; changes: Change[] } {
  let left = damage;
  const layers: Layer[] = [];
  const changes: Change[] = [];
  for (const defence of victim.defences(shot.damageTypes)) {
    const { id, name, wear, power } = defence;
    const layer: Layer = { id, name, absorbed: 0 };
    layers.push(layer);
    if (ignored.includes(id) || left === 0) continue;
    if (power && victim.stat(power.track) < power.perHit) {
      layer.note = say("starFrontiers.defence.noPower");
      continue;
    }
    const capacity = wear === undefined ? Infinity : Math.max(0, victim.stat(wear));
    layer.absorbed = Math.min(stoppedBy(defence, left), capacity);
    left -= layer.absorbed;
    if (wear !== undefined) {
      changes.push({ track: wear, by: -layer.absorbed });
      layer.note = say("starFrontiers.defence.wear", { left: capacity - layer.absorbed });
    }
    if (power) {
      changes.push({ track: power.track, by: -power.perHit });
      layer.note = say("starFrontiers.defence.power", { spent: power.perHit });
    }
  }
  return { left, layers, changes: changes.filter(({ by }) => by !== 0) };
}
