import type { Actor } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import { type Data, getProperty } from "../../shared/data.ts";
import { clamp, number } from "../play.ts";

export interface Damage {
  value: number;
  type?: string;
}

/** Each damage as this actor takes it, and their sum. Healing is negative. `temp` is the temporary hit points granted. */
export type Calculated = Damage[] & { amount: number; temp: number };

export interface DamageOptions extends Data {
  multiplier?: number;
  /** Leaves out resistances, immunities and vulnerabilities. */
  ignore?: boolean;
}

export function traitOf(actor: Actor, trait: "dr" | "di" | "dv" | "ci"): Set<string> {
  return new Set(getProperty(actor.system, `traits.${trait}.value`) as Iterable<string> | undefined);
}

function taken(actor: Actor, { value, type = "" }: Damage, { multiplier = 1, ignore }: DamageOptions): number {
  const has = (trait: "dr" | "di" | "dv"): boolean => !ignore && traitOf(actor, trait).has(type);
  if (has("di")) return 0;
  const resisted = has("dr") ? Math.trunc((value * multiplier) / 2) : value * multiplier;
  return resisted * (has("dv") ? 2 : 1) * (type === "healing" ? -1 : 1);
}

/** Changes nothing. A tray's preview calls it too. Gives `false` when a listener cancels. */
export function calculate(
  { hooks }: Client,
  actor: Actor,
  given: Damage[],
  options: DamageOptions,
): Calculated | false {
  const damages = Object.assign(structuredClone(given), { amount: 0, temp: 0 });
  if (!hooks.call("dnd5e.preCalculateDamage", actor, damages, options)) return false;
  for (const damage of damages) {
    damage.value = taken(actor, damage, options);
    damages[damage.type === "temphp" ? "temp" : "amount"] += damage.value;
  }
  damages.amount = Math.trunc(damages.amount);
  return hooks.call("dnd5e.calculateDamage", actor, damages, options) && damages;
}

/** The update for an amount. Temporary hit points go first, and those `granted` count only if they are more than is left. */
export function updatesFor(actor: Actor, amount: number, granted = 0): Record<string, number> {
  const temp = number(actor, "attributes.hp.temp");
  const absorbed = clamp(amount, 0, temp);
  const left = number(actor, "attributes.hp.value") - (amount - absorbed);
  return {
    "system.attributes.hp.temp": Math.max(temp - absorbed, granted),
    "system.attributes.hp.value": clamp(left, 0, number(actor, "attributes.hp.effectiveMax")),
  };
}

/** The two hooks fire on this client alone. */
export async function write(
  { hooks }: Client,
  actor: Actor,
  amount: number,
  updates: Data,
  options: DamageOptions,
): Promise<void> {
  if (!hooks.call("dnd5e.preApplyDamage", actor, amount, updates, options)) return;
  await actor.update(updates);
  hooks.callAll("dnd5e.applyDamage", actor, amount, options);
}

/** `Actor#applyDamage`. A bare number is past every resistance. */
export async function applyDamage(
  client: Client,
  actor: Actor,
  given: Damage[] | number,
  options: DamageOptions = {},
): Promise<Actor> {
  if (typeof given === "number") options.ignore ??= true;
  const damages = calculate(client, actor, typeof given === "number" ? [{ value: given }] : given, options);
  if (damages) await write(client, actor, damages.amount, updatesFor(actor, damages.amount, damages.temp), options);
  return actor;
}
