import { type ActorDoc, valueAt } from "../foundry/documents.ts";
import { MODULE } from "../foundry/flags.ts";
import { currentRuleset } from "../foundry/settings.ts";
import { ifKnown } from "../rules/values/field.ts";
import { LIMITS } from "../rules/values/limits.ts";
import type { AttributePath } from "./adapter.ts";
import { damageSource } from "./current.ts";
import { attributeOf, isTyped, readAttribute } from "./stats.ts";
import { tokenOf } from "./token-bar.ts";

// The default adapter's damage: what a token's bar loses, in a game system that reports nothing.

/** Points that a token's bar has lost, by an update that the module did not make. */
export interface BarDrop {
  key: string;
  /** The token's uuid. */
  victim: string;
  amount: number;
}

/** A bar just before an update. */
interface Reading {
  actor: string;
  attribute: AttributePath;
  left: number;
  /** The tab that made the update. Its user may have several open, and only one must tell of it. */
  tab: string;
}

/** The option that carries the readings to `updateActor`. One update may be of several actors, which share its options. */
const READINGS = `${MODULE}-bars`;
type Options = Partial<Record<typeof READINGS, Reading[]>>;

let tab: string | undefined;

export function watchesBars(): boolean {
  return damageSource() === "bars" || damageSource() === "rolls";
}

/** Call in `preUpdateActor`. A bar may be derived from any field, so the changes cannot tell whether it will move. */
export function noteBar(actor: ActorDoc, options: object): void {
  if (MODULE in options || !watchesBars()) return;
  ifKnown(() => {
    const attribute = attributeOf(actor, currentRuleset().health.resource);
    const left = isTyped(attribute) ? undefined : readAttribute(actor, attribute);
    if (left === undefined) return;
    tab ??= foundry.utils.randomID();
    ((options as Options)[READINGS] ??= []).push({ actor: actor.uuid, attribute, left, tab });
  });
}

/** A lower maximum pulls the number down with it, as when a level is lost, and that is no damage. */
function changesMaximum(actor: ActorDoc, changed: object): boolean {
  const { maxStat } = currentRuleset().health;
  return maxStat !== undefined && valueAt(changed, attributeOf(actor, maxStat).path) !== undefined;
}

/** Call in `updateActor`. Gives the drop on the tab that made the update, and nothing on any other. */
export function dropOf(actor: ActorDoc, changed: object, options: object): BarDrop | undefined {
  const before = (options as Options)[READINGS]?.findLast((each) => each.tab === tab && each.actor === actor.uuid);
  if (!before || MODULE in options) return undefined;
  const amount = Math.round(before.left - (ifKnown(() => readAttribute(actor, before.attribute)) ?? before.left));
  if (amount <= 0) return undefined;
  const token = tokenOf(actor);
  if (!token || amount > LIMITS.number || changesMaximum(actor, changed)) return undefined;
  return { key: foundry.utils.randomID(), victim: token.uuid, amount };
}

/** Whether the bars of this world's actors seem to count upwards: more of them stand at 0 than at their maximum. */
export function seemsToCountUp(): boolean {
  const bars = game.actors.contents.flatMap((actor) => {
    const { resource, maxStat = resource } = currentRuleset().health;
    const [now, max = 0] = [resource, maxStat].map((id) => ifKnown(() => readAttribute(actor, attributeOf(actor, id))));
    return max > 0 ? { isEmpty: now === 0, isFull: now === max } : [];
  });
  return bars.filter(({ isEmpty }) => isEmpty).length > bars.filter(({ isFull }) => isFull).length;
}
