import type { ActorDoc } from "../../../foundry/documents.ts";
import type { Aims, DamageReporter } from "../../adapter.ts";
import { at, listAt } from "../../reading/sheet.ts";
import { AIM_SLUG } from "./conditions.ts";
import { damageTakenIn, messageType } from "./messages.ts";
import { readDamage } from "./read-damage.ts";

/** pf2e fires no hook of its own. The client that applies damage updates the victim, and then posts a message. */
export function watchDamage({ report, withdraw }: DamageReporter): void {
  /** By the victim's uuid, the damage that this client's last update named. */
  const dealt = new Map<string, number>();
  Hooks.on("updateActor", (actor, _changed, options, userId) => {
    const { damageTaken } = options as { damageTaken?: unknown };
    if (typeof damageTaken === "number" && userId === game.user.id) dealt.set(actor.uuid, damageTaken);
  });
  Hooks.on("createChatMessage", (message, _options, userId) => {
    const taken = userId === game.user.id && damageTakenIn(message);
    if (!taken) return;
    const { uuid } = taken.appliedDamage;
    const damage = readDamage(message, taken, dealt.get(uuid));
    dealt.delete(uuid);
    if (damage) void report(damage);
  });
  Hooks.on("updateChatMessage", (message, changed, _options, userId) => {
    const isReverted = at(changed, "flags.pf2e.appliedDamage.isReverted") === true;
    if (isReverted && userId === game.user.id) void withdraw(message.id ?? "");
  });
}

/** The aim's effect puts its penalty into the roll. This only tells the module that the roll was made. */
export function watchAttacks({ rolled }: Aims): void {
  Hooks.on("createChatMessage", (message, _options, userId) => {
    if (userId !== game.user.id || messageType(message) !== "attack-roll") return;
    // A hero point's reroll is the same attack, with the same modifiers.
    if (at(message, "flags.pf2e.context.isReroll") === true || !message.speakerActor) return;
    const isAim = (modifier: unknown): boolean => at(modifier, "slug") === AIM_SLUG && at(modifier, "enabled") === true;
    void rolled(message.speakerActor, listAt(message, "flags.pf2e.modifiers").some(isAim));
  });
}

export function watchRests(rested: (actor: ActorDoc) => Promise<void>): void {
  Hooks.on("pf2e.restForTheNight" as Hooks.HookName, ((actor: ActorDoc) => void rested(actor)) as never);
}
