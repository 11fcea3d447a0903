import * as v from "valibot";
import { type ActorDoc, type ItemDoc, valueAt } from "../foundry/documents.ts";
import { FLAGS, readFlag } from "../foundry/flags.ts";
import { currentRuleset, mappedPaths, setting } from "../foundry/settings.ts";
import type { BodyPlan } from "../rules/body/body-plan.ts";
import { sheetPath } from "../rules/damage/effects.ts";
import type { Gear } from "../rules/damage/injury.ts";
import { ifKnown } from "../rules/values/field.ts";
import { LIMITS } from "../rules/values/limits.ts";
import type { Ruleset, Stat } from "../rules/ruleset.ts";
import { Refusal } from "../rules/values/text.ts";
import { planOf } from "./body.ts";
import { adapter } from "./current.ts";
import type { AttributePath } from "./adapter.ts";
import { asNumber, numberAt } from "./reading/sheet.ts";
import { barAttribute, barMaximum, nativeRuleset } from "./token-bar.ts";

const NUMBERS = `${FLAGS}.numbers`;

/** Stats are looked up in plain objects, where a name such as `toString` would find a function. */
export function isStatId(id: string): boolean {
  return /^[^.]+$/.test(id) && id.length <= LIMITS.characters && !(id in Object.prototype);
}

/** The numbers that the sheet lacks and the module keeps. One that has been carried onto the sheet is null. */
export function typedNumbers(actor: ActorDoc): Record<string, number> {
  const stored = Object.entries(readFlag(actor, "numbers", v.record(v.string(), v.nullable(v.number()))) ?? {});
  // Its owner can edit the flag.
  return Object.fromEntries(
    stored.flatMap(([id, value]) =>
      value !== null && isStatId(id) && Math.abs(value) <= LIMITS.stat ? [[id, value]] : [],
    ),
  );
}

/** Whether the module keeps this number in its own flags, as the sheet has no place for it. */
export function isTyped(attribute: AttributePath): boolean {
  return attribute.path.startsWith(NUMBERS);
}

/** Identifies a number on the sheet. Two resources may share one, as both wings are in `foe-rpg`. */
export function attributeKey({ item = "", path }: AttributePath): string {
  return `${item}/${path}`;
}

export function holderOf(actor: ActorDoc, attribute: AttributePath): ActorDoc | ItemDoc | undefined {
  return attribute.item === undefined ? actor : actor.items.get(attribute.item);
}

function storedIn(actor: ActorDoc, attribute: AttributePath): unknown {
  return attribute.constant ?? valueAt(holderOf(actor, attribute) ?? {}, attribute.path);
}

/** Where the game system keeps a stat, as far as the module can tell by itself. */
export function sheetAttribute(actor: ActorDoc, stat: string): AttributePath | undefined {
  const path = sheetPath(stat);
  if (path) return numberAt(actor.system, path) === undefined ? undefined : { path: `system.${path}` };
  return adapter().cell?.(actor, stat) ?? barAttribute(actor, stat);
}

/** The GM's mapping comes first, then the game system's sheet, then our own flags. */
function placeOf(actor: ActorDoc, stat: string): AttributePath {
  const path = mappedPaths()[stat];
  if (path) return { path };
  const attribute = sheetAttribute(actor, stat);
  return attribute && storedIn(actor, attribute) != null ? attribute : { path: `${NUMBERS}.${stat}` };
}

/** Where a stat is kept. A bar that counts upwards is read as what is left of its maximum, so it needs one. */
export function attributeOf(actor: ActorDoc, stat: string): AttributePath {
  const attribute = placeOf(actor, stat);
  const max = barMaximum(stat);
  if (max === undefined || isTyped(attribute) || setting("barCounts") === "down") return attribute;
  const countsUpTo = ifKnown(() => readAttribute(actor, placeOf(actor, max)));
  return countsUpTo === undefined ? { path: `${NUMBERS}.${stat}` } : { countsUpTo, ...attribute };
}

/** Gives undefined for a number in our flags that was never typed. Refuses a sheet's path that holds no number. */
export function readAttribute(actor: ActorDoc, attribute: AttributePath): number | undefined {
  if (isTyped(attribute)) return typedNumbers(actor)[attribute.path.slice(NUMBERS.length + 1)];
  const stored = storedIn(actor, attribute);
  const value = asNumber(stored);
  if (Math.abs(value ?? 0) > LIMITS.stat) throw new Refusal("limit.stat", { most: LIMITS.stat });
  if (value !== undefined) return attribute.countsUpTo === undefined ? value : attribute.countsUpTo - value;
  const where = { actor: actor.name, path: attribute.path };
  if (stored == null) throw new Refusal("refusal.noPath", where);
  throw new Refusal("refusal.notNumber", { ...where, value: JSON.stringify(stored).slice(0, 40) });
}

/** A number that the game system works out is not stored, so a write to it would change nothing. */
export function requireStored(actor: ActorDoc, path: string): void {
  if (valueAt(actor._source, path) === undefined) throw new Refusal("refusal.derived", { actor: actor.name, path });
}

export function requireWritable(actor: ActorDoc, attribute: AttributePath): void {
  const bar = nativeRuleset() ? undefined : barAttribute(actor, currentRuleset().health.resource);
  const isBar = bar?.path === attribute.path;
  if (isBar || Object.values(mappedPaths()).includes(attribute.path)) requireStored(actor, attribute.path);
}

/** The update that makes an attribute read as `value`. An effect's bonus is left out: with +5, a `value` of 30 is stored as 25. */
export function attributePatch(actor: ActorDoc, attribute: AttributePath, value: number): Record<string, unknown> {
  const shown = storedIn(actor, attribute);
  const isBoosted = attribute.item === undefined && valueAt(actor.overrides, attribute.path) !== undefined;
  const bonus = isBoosted ? (asNumber(shown) ?? 0) - (numberAt(actor._source, attribute.path) ?? 0) : 0;
  const stored = (attribute.countsUpTo === undefined ? value : attribute.countsUpTo - value) - bonus;
  return {
    [attribute.path]: typeof shown === "string" ? String(stored) : stored,
    ...(attribute.mirror && { [attribute.mirror]: Math.max(stored, 0) }),
  };
}

/** A stat's definition. A ruleset cannot list the resources of gear or of a GM's own parts, which start at 0. */
export function statOf(ruleset: Ruleset, id: string): Stat {
  if (sheetPath(id)) return { id };
  return ruleset.stats.find((stat) => stat.id === id) ?? { id, initial: 0, resource: { min: 0 } };
}

export function readStat(ruleset: Ruleset, actor: ActorDoc, id: string): number | undefined {
  const { initial, resource } = statOf(ruleset, id);
  return (
    readAttribute(actor, attributeOf(actor, id)) ?? (resource?.max ? readStat(ruleset, actor, resource.max) : initial)
  );
}

/** The number that a formula means by `@path`: from the actor's roll data, or else from its sheet. */
export function formulaValue(actor: ActorDoc, path: string): number | undefined {
  const data = actor.getRollData();
  // Some game systems keep all of it under `actor`, which `@attacker.level` should not have to say.
  const rolled = valueAt(data, path) ?? valueAt(data, `actor.${path}`);
  // Foundry puts an object into a formula as its text, on which dnd5e's `@prof` relies.
  const written =
    rolled instanceof Object && !Array.isArray(rolled) ? (rolled as { toString(): string }).toString() : rolled;
  return asNumber(written) ?? numberAt(actor.system, path);
}

/** Whether hits under this ruleset reach the sheets of this world. */
export function writesSheets(ruleset: Ruleset): boolean {
  const mainResource = ruleset.health.resource;
  if (mainResource in mappedPaths() || (adapter().cell && adapter().ruleset === ruleset.id)) return true;
  return game.actors.some((actor) => !isTyped(attributeOf(actor, mainResource)));
}

/** The resource to use on this body. One that is named after a GM's own part gives that of the built-in part that it counts as. */
export function resourceOn(ruleset: Ruleset, plan: BodyPlan, resource: string): string {
  const family = resource.slice(0, resource.indexOf("-") + 1);
  const part = plan.parts.find(({ id }) => family + id === resource);
  return family && part && ruleset.body.countedAs ? family + ruleset.body.countedAs(plan, part) : resource;
}

/** Where the number that a hit changed is now. A new sheet mapping may have moved it from our flags onto the sheet. */
export function whereNow(
  ruleset: Ruleset,
  actor: ActorDoc,
  was: { resource: string; attribute: AttributePath },
): typeof was {
  if (!isTyped(was.attribute) || readAttribute(actor, was.attribute) !== undefined) return was;
  const resource = resourceOn(ruleset, planOf(ruleset, actor).plan, was.resource);
  return { resource, attribute: attributeOf(actor, resource) };
}

export function isOnSheet(actor: ActorDoc, item: Gear): boolean {
  return (adapter().gear?.(actor) ?? []).some(({ id }) => id === item.id);
}
