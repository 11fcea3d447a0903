import { stoppedBy } from "../../damage/armour.ts";
import { defenceAgainst } from "../../damage/damage-types.ts";
import type { Change, Layer } from "../../damage/injury.ts";
import type { Defence } from "../../ruleset.ts";
import { text } from "../../values/text.ts";
import { type DamageContext, DAMAGE_KINDS, type Shot } from "./fields.ts";

function kindsOf({ values, damageTypes }: Shot): readonly string[] {
  const chosen = DAMAGE_KINDS.filter((kind) => kind === values.damageKind);
  const kinds = chosen.length > 0 ? chosen : damageTypes;
  // A stunner is electric unless it is sonic, whatever kind of damage its sheet was left with.
  if (values.special === "stunner") return kinds.some((kind) => kind.startsWith("sonic")) ? kinds : ["gaussAS"];
  return kinds.length === 0 && values.special === "fragmentation" ? ["inertia"] : kinds;
}

function defencesOf({ victim, part }: DamageContext, kinds: readonly string[]): Defence[] {
  const works = ({ against }: Defence): boolean => !against || kinds.map(defenceAgainst).includes(against);
  return [...victim.defences(kinds), ...(victim.describedArmour?.(part) ?? []).filter(works)];
}

/** Whether the victim wears something that might have counted, had anybody said what kind of damage this is. */
export function isArmourInDoubt(context: DamageContext): boolean {
  return (
    context.damage > 0 &&
    kindsOf(context.shot).length === 0 &&
    defencesOf(context, DAMAGE_KINDS).length > defencesOf(context, []).length
  );
}

/** Sends the damage through screens and armour in turn, spending their power and wear. */
export function absorb(context: DamageContext): { left: number; layers: Layer[]; changes: Change[] } {
  const { shot, victim, ignored } = context;
  let left = context.damage;
  let stuns = shot.values.special === "stunner";
  const layers: Layer[] = [];
  // Two screens may draw on one pack.
  const moved = new Map<string, number>();
  const leftOn = (resource: string, capacity?: number): number => {
    const now = victim.stat(resource) + (moved.get(resource) ?? 0);
    return capacity === undefined ? now : capacity - now;
  };
  const spend = (resource: string, amount: number, capacity?: number): unknown =>
    moved.set(resource, (moved.get(resource) ?? 0) + (capacity === undefined ? -amount : amount));
  for (const defence of defencesOf(context, kindsOf(shot))) {
    const { id, name, wear, capacity, power } = defence;
    const layer: Layer = { id, name, absorbed: 0 };
    layers.push(layer);
    // A stun has no half, so any powered screen against its kind stops all of it.
    const blocks = stuns && (defence.stops === "all" || power !== undefined);
    if (ignored.includes(id) || (left === 0 && !blocks)) continue;
    if (power && leftOn(power.resource, power.capacity) < power.perHit) {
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
      spend(power.resource, power.perHit, power.capacity);
      layer.note = text("starFrontiers.defence.power", { spent: power.perHit });
    }
  }
  return { left, layers, changes: [...moved].flatMap(([resource, by]) => (by === 0 ? [] : [{ resource, by }])) };
}
