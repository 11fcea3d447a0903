import { stoppedBy } from "../armour.ts";
import { defenceAgainst } from "../damage-types.ts";
import type { Change, Layer } from "../injury.ts";
import type { Defence } from "../ruleset.ts";
import { text } from "../text.ts";
import { type Blow, DAMAGE_KINDS, type Shot } from "./fields.ts";

function kindsOf({ values, damageTypes }: Shot): readonly string[] {
  const chosen = DAMAGE_KINDS.filter((kind) => kind === values.damageKind);
  const kinds = chosen.length > 0 ? chosen : damageTypes;
  // A stunner is electric unless it is sonic, whatever kind of damage its sheet was left with.
  if (values.special === "stunner") return kinds.some((kind) => kind.startsWith("sonic")) ? kinds : ["gaussAS"];
  return kinds.length === 0 && values.special === "fragmentation" ? ["inertia"] : kinds;
}

function defencesOf({ victim, part }: Blow, kinds: readonly string[]): Defence[] {
  const works = ({ against }: Defence): boolean => !against || kinds.map(defenceAgainst).includes(against);
  return [...victim.defences(kinds), ...(victim.describedArmour?.(part) ?? []).filter(works)];
}

/** Whether the victim wears something that might have counted, had anybody said what kind of damage this is. */
export function isArmourInDoubt(blow: Blow): boolean {
  return (
    blow.damage > 0 &&
    kindsOf(blow.shot).length === 0 &&
    defencesOf(blow, DAMAGE_KINDS).length > defencesOf(blow, []).length
  );
}

/** Sends the damage through screens and armour in turn, spending their power and wear. */
export function absorb(blow: Blow): { left: number; layers: Layer[]; changes: Change[] } {
  const { shot, victim, ignored } = blow;
  let left = blow.damage;
  let stuns = shot.values.special === "stunner";
  const layers: Layer[] = [];
  // Two screens may draw on one pack.
  const moved = new Map<string, number>();
  const leftOn = (track: string, capacity?: number): number => {
    const now = victim.stat(track) + (moved.get(track) ?? 0);
    return capacity === undefined ? now : capacity - now;
  };
  const spend = (track: string, amount: number, capacity?: number): unknown =>
    moved.set(track, (moved.get(track) ?? 0) + (capacity === undefined ? -amount : amount));
  for (const defence of defencesOf(blow, kindsOf(shot))) {
    const { id, name, wear, capacity, power } = defence;
    const layer: Layer = { id, name, absorbed: 0 };
    layers.push(layer);
    // A stun has no half, so any powered screen against its kind stops all of it.
    const blocks = stuns && (defence.stops === "all" || power !== undefined);
    if (ignored.includes(id) || (left === 0 && !blocks)) continue;
    if (power && leftOn(power.track, power.capacity) < power.perHit) {
      layer.note = text("starFrontiers.defence.noPower");
      continue;
    }
    const room = wear === undefined ? Infinity : Math.max(0, leftOn(wear, capacity));
    layer.absorbed = Math.min(stoppedBy(defence, left), room);
    left -= layer.absorbed;
    if (blocks && room > 0) {
      layer.blocks = true;
      stuns = false;
    }
    if (wear !== undefined) {
      spend(wear, layer.absorbed, capacity);
      layer.note = text("starFrontiers.defence.wear", { left: room - layer.absorbed });
    }
    if (power) {
      spend(power.track, power.perHit, power.capacity);
      layer.note = text("starFrontiers.defence.power", { spent: power.perHit });
    }
  }
  return { left, layers, changes: [...moved].flatMap(([track, by]) => (by === 0 ? [] : [{ track, by }])) };
}
