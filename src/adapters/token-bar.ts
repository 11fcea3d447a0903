import type { ActorDoc, TokenDoc } from "../foundry/documents.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { RULESETS } from "../rules/rulesets.ts";
import { adapter, knownAdapter } from "./current.ts";
import type { AttributePath } from "./adapter.ts";
import { attributeAt, numberAt } from "./reading/sheet.ts";

const BAR_STATS = RULESETS.flatMap(({ stats }) => stats.filter(({ bar }) => bar));

/** The id of the maximum of a resource that is read from the token's bar. Undefined for any other stat. */
export function barMaximum(stat: string): string | undefined {
  return BAR_STATS.find(({ id }) => id === stat)?.resource?.max;
}

/** An unlinked actor's own token, or one of a linked actor's, from the active scene if possible. */
export function tokenOf(actor: ActorDoc): TokenDoc | undefined {
  const tokens = actor.token ? [actor.token] : actor.getDependentTokens({ linked: true });
  return tokens.find(({ parent }) => parent?.active) ?? tokens[0];
}

/** The path under `system` of what the first bar of the actor's token shows. */
function ownBar(actor: ActorDoc): string | undefined {
  // Only the path is taken, as a system may add temporary hit points to the numbers.
  return tokenOf(actor)?.getBarAttribute("bar1")?.attribute;
}

/** The ruleset of the game system's adapter, unless that ruleset takes its health from the token's bar. */
export function nativeRuleset(): Ruleset | undefined {
  const ruleset = RULESETS.find(({ id }) => id === knownAdapter()?.ruleset);
  return ruleset?.stats.some(({ bar }) => bar) ? undefined : ruleset;
}

/** Where the token's bar keeps a stat that is read from it. A bar that is a single number has no maximum. */
export function barAttribute(actor: ActorDoc, stat: string): AttributePath | undefined {
  const bar = BAR_STATS.find(({ id }) => id === stat)?.bar;
  if (!bar) return undefined;
  const usual = game.system.primaryTokenAttribute;
  const attribute = ownBar(actor) ?? usual;
  const native = nativeRuleset();
  // The usual bar of a game system that has a ruleset of its own may show a maximum or action points, so its adapter is asked.
  if (native && attribute === usual) {
    const max = native.health.maxStat;
    return max ? adapter().cell?.(actor, bar === "value" ? native.health.resource : max) : undefined;
  }
  if (!attribute) return undefined;
  const path = `system.${attribute}`;
  if (numberAt(actor, path) !== undefined) return bar === "value" ? { path } : undefined;
  return attributeAt(actor, `${path}.${bar}`);
}
