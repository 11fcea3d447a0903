import type { ActorDoc } from "../foundry/documents.ts";
import { notifyError } from "../foundry/notify.ts";
import { dropOf } from "../adapters/bar-drops.ts";
import { damageSource, followsDamage, isAdapterLoaded, knownAdapter } from "../adapters/current.ts";
import { ask, type Request } from "./ask.ts";
import { aimOf, spentAims } from "./creature/aim.ts";
import { storedCauses } from "./creature/causes.ts";
import { targetedTokens } from "../foundry/battlefield.ts";
import { localize } from "../foundry/language.ts";
import type { Aims } from "../adapters/adapter.ts";
import { type CauseOf, endsWithRest, partNameOf } from "../rules/conditions/cause.ts";
import { text } from "../rules/values/text.ts";
import { isWithdrawn } from "./attack/damage-key.ts";

/** Gives the adapter this user's aims. */
function aimsFor(send: (request: Request) => Promise<void>): Aims {
  // A second attack may be rolled before the writer has ended the aim, or with no GM online.
  const spent = new Set<string>();
  const waiting = new Set<string>();
  const unspentAim = (attacker: ActorDoc): CauseOf<"aim"> | undefined => {
    const aim = followsDamage() ? aimOf(attacker) : undefined;
    return aim && !spent.has(aim.id) ? aim : undefined;
  };
  return {
    of(attacker): ReturnType<Aims["of"]> {
      const aim = unspentAim(attacker);
      const targets = targetedTokens().map(({ uuid }) => uuid);
      if (aim?.penalty === undefined || (targets.length > 0 && !targets.includes(aim.target))) return undefined;
      return {
        penalty: aim.penalty,
        disadvantage: aim.disadvantage,
        label: localize(text("aim.at", { part: partNameOf(aim) ?? "" })),
      };
    },
    async rolled(attacker, wasAimed): Promise<void> {
      const { uuid: actor } = attacker;
      const aim = wasAimed ? unspentAim(attacker)?.id : undefined;
      const endsEarlier = waiting.delete(actor) || spentAims(attacker).some(({ until }) => until === undefined);
      if (aim === undefined && !endsEarlier) return;
      if (aim !== undefined) {
        spent.add(aim);
        waiting.add(actor);
      }
      await send({ action: "attackRolled", actor, aim, after: game.messages.contents.at(-1)?.timestamp ?? 0 });
    },
  };
}

/** Any GM may become the writer, and the first hit should not wait for a fetch. */
export function preloadDamageSource(): void {
  const source = game.user.isGM && isAdapterLoaded() && damageSource();
  if (source === "reports") import("./attack/from-damage.ts").catch(notifyError);
  if (source === "bars") import("./attack/from-drop.ts").catch(notifyError);
}

/** Has the adapter listen for damage and rests on this client, whatever the ruleset, since that can change without a reload. */
export function watchDamage(): void {
  preloadDamageSource();
  const watcher = knownAdapter();
  const send = async (request: Request): Promise<void> => {
    // An adapter that another has replaced is still listening.
    if (knownAdapter() === watcher) await ask(request).catch(notifyError);
  };
  watcher?.watchAttacks?.(aimsFor(send));
  watcher?.watchRests?.(async (actor) => {
    if (storedCauses(actor).some(endsWithRest)) await send({ action: "rested", actor: actor.uuid });
  });
  watcher?.watchDamage?.({
    async report(damage) {
      if (followsDamage()) await send({ action: "reportDamage", damage });
    },
    withdraw: (key, { isReset } = {}) => send({ action: "withdrawDamage", key, isReset }),
    isWithdrawn,
  });
}

/** Tells the writer of a bar's drop that this tab has made. With no GM online it is just an edit, and nobody is warned. */
export function followBar(actor: ActorDoc, changed: object, options: object): void {
  const drop = dropOf(actor, changed, options);
  if (drop && game.users.activeGM) ask({ action: "barDropped", ...drop }).catch(notifyError);
}
