import type { ActorDoc } from "../foundry/documents.ts";
import { RULESETS } from "../rules/rulesets.ts";
import { adapter, knownAdapter } from "./current.ts";
import type { AttributePath } from "./adapter.ts";
import { attributeAt, numberAt } from "./reading/sheet.ts";

const BAR_STATS = RULESETS.flatMap(({ stats }) => stats.filter(({ bar }) => bar));

/** The path under `system` of what the first bar of the actor's token shows. */
function ownBar(actor: ActorDoc): string | undefined {
  const linked = actor.token ? [actor.token] : actor.getDependentTokens({ linked: true });
  const token = linked.find(({ parent }) => parent?.active) ?? linked[0];
  // Only the path is taken, as a system may add temporary hit points to the numbers.
  return token?.getBarAttribute("bar1")?.attribute;
}

/** Where the token's bar keeps a stat that is read from it. A bar that is a single number has no maximum. */
export function barAttribute(actor: ActorDoc, stat: string): AttributePath | undefined {
  const bar = BAR_STATS.find(({ id }) => id === stat)?.bar;
  if (!bar) return undefined;
  const usual = game.system.primaryTokenAttribute;
  const attribute = ownBar(actor) ?? usual;
  const native = RULESETS.find(({ id }) => id === knownAdapter()?.ruleset);
  // A game system's usual bar may show its maximum or its action points, so its adapter knows better.
  if (native && attribute === usual) {
    const max = native.health.maxStat;
    return max ? adapter().cell?.(actor, bar === "value" ? native.health.resource : max) : undefined;
  }
  if (!attribute) return undefined;
  const path = `system.${attribute}`;
  if (numberAt(actor, path) !== undefined) return bar === "value" ? { path } : undefined;
  return attributeAt(actor, `${path}.${bar}`);
}
