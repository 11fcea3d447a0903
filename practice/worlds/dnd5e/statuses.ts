import type { ActiveEffect } from "../../client/actor.ts";
import { Actor } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import { type Status, status } from "../../client/statuses.ts";
import { idOf } from "../../shared/protocol.ts";
import { traitOf } from "./damage.ts";

const HELPLESS = { statuses: ["incapacitated"] };

/** Each status's id, its name in English, its icon, and what it brings with it. */
const ROWS: [id: string, name: string, icon: string, brings?: { statuses: string[]; riders?: string[] }][] = [
  ["dead", "Dead", "skull"],
  ["bleeding", "Bleeding", "blood"],
  ["blinded", "Blinded", "blind"],
  ["deafened", "Deafened", "deaf"],
  ["frightened", "Frightened", "terror"],
  ["incapacitated", "Incapacitated", "sleep"],
  ["paralyzed", "Paralyzed", "paralysis", HELPLESS],
  ["poisoned", "Poisoned", "poison"],
  ["prone", "Prone", "falling"],
  ["restrained", "Restrained", "net"],
  ["stunned", "Stunned", "daze", HELPLESS],
  ["unconscious", "Unconscious", "unconscious", { ...HELPLESS, riders: ["prone"] }],
];

export const STATUSES: (Status & { riders?: string[] })[] = ROWS.map(([id, , icon, brings]) => ({
  ...status(id, `DND5E.Status.${id}`, icon),
  _id: idOf(`dnd5e${id}`),
  ...brings,
}));

export const STATUS_NAMES = Object.fromEntries(ROWS.map(([id, name]) => [id, name]));

export function addStatusRules(client: Client): void {
  // An immune actor keeps the effect, and lacks its status.
  Object.defineProperty(client.database.classes.Actor.prototype, "statuses", {
    get(this: Actor): Set<string> {
      const all: Set<string> = Reflect.get(Actor.prototype, "statuses", this);
      return new Set([...all].filter((id) => !traitOf(this, "ci").has(id)));
    },
  });
  // A rider is an effect of its own, which whoever made the first effect adds. It outlasts that effect.
  client.hooks.on("createActiveEffect", (created, _options, userId) => {
    const { parent, statuses, active } = created as ActiveEffect;
    if (userId !== client.user.id || !active || !(parent instanceof Actor)) return;
    const riders = STATUSES.flatMap(({ id, riders = [] }) => (statuses.has(id) ? riders : []));
    for (const rider of riders) void parent.toggleStatusEffect(rider, { active: true });
  });
}
