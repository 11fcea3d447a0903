import { type ActorDoc, type MessageDoc, nameOf } from "../../../foundry/documents.ts";
import { adapter } from "../../../adapters/current.ts";
import { attributeKey, attributeOf, holderOf, whereNow } from "../../../adapters/stats.ts";
import { DEAD } from "../../../rules/conditions/condition.ts";
import { groupBy } from "../../../rules/values/group-by.ts";
import type { Entry } from "../../../rules/health/log.ts";
import type { Step } from "../../../rules/damage/injury.ts";
import type { Ruleset } from "../../../rules/ruleset.ts";
import { rulesetById } from "../../../rules/rulesets.ts";
import { Refusal } from "../../../rules/values/text.ts";
import { type Card, type CardShot, type Hit, type HitOnCard, isApplied, type ResourceChange } from "../stored/card.ts";

// Turns a card's hits into entries of the health log. A step is an entry's change to one resource, such as Stamina -12.

/** By the id of the item whose log holds it, or `undefined` for the actor's own. */
export type Entries = Map<string | undefined, Entry>;

/**
 * The id of a hit's entry: `card/hit`, with `#1` after one approximate Undo. A shot's first hit uses the shot's id, so
 * that its entry replaces the one for the damage that the game system dealt.
 */
export function entryId({ card, shot, hit }: Omit<HitOnCard, "hit"> & { hit: Hit | undefined }): string {
  const own = hit && hit !== shot.hits[0] ? hit.id : shot.id;
  const suffix = hit?.displaced ? `#${hit.displaced}` : "";
  return `${card.id}/${own}${suffix}`;
}

/** The chat message of the card that an entry came from. */
export function messageOf(entry: string | undefined): MessageDoc | undefined {
  return game.messages.get(entry?.split("/")[0] ?? "");
}

/** When the card of an entry was posted. NaN if there is no such card. */
export function postedAt(entry: string | undefined): number {
  return messageOf(entry)?.timestamp ?? NaN;
}

/** What the game system took for a shot. It stands until the shot's hit is applied or skipped. */
export function systemEntry(card: Card, shot: CardShot): (Entry & { kind: "system" }) | undefined {
  const [hit] = shot.hits;
  if (shot.taken <= 0 || hit?.wound || hit?.skipped) return undefined;
  const steps = [{ resource: rulesetById(card.ruleset).health.resource, by: -shot.taken }];
  return { kind: "system", id: entryId({ card, shot, hit }), steps };
}

/** The step that the sheet really took: 12 damage to Stamina 5, on a sheet that stops at 0, is -5. */
export const reported = ({ resource, from, to }: ResourceChange): Step => ({ resource, by: to - from });

/** The step that the rules gave, before any limit: -12 in that case. It cannot kill while its death is unpressed. */
function judged({ wound, outcomes }: Hit, change: ResourceChange): Step {
  const ruled =
    wound?.resourceChanges.includes(change) &&
    wound.injury.changes.find(({ resource }) => resource === change.resource);
  if (!wound || !ruled) return reported(change);
  const isDeathUnpressed = wound.injury.consequences.some(
    ({ key, save, brings }) =>
      !save && brings[0]?.condition === DEAD.id && !outcomes.some(({ consequence }) => consequence.key === key),
  );
  const { resource, by, floor, fatal } = ruled;
  return { resource, by, floor, fatal: isDeathUnpressed ? undefined : fatal };
}

/** Groups changes as steps, by the item that now holds their number. A change to a deleted item is left out. */
export function stepsByItem(
  ruleset: Ruleset,
  actor: ActorDoc,
  resourceChanges: readonly ResourceChange[],
  stepOf: (change: ResourceChange) => Step,
): Map<string | undefined, Step[]> {
  const steps = resourceChanges.flatMap((change) => {
    const step = stepOf(change);
    if (step.by === 0 || !holderOf(actor, change.attribute)) return [];
    const { resource, attribute } = whereNow(ruleset, actor, change);
    if (attributeKey(attribute) !== attributeKey(attributeOf(actor, resource)))
      throw new Refusal("refusal.remapped", { name: nameOf(actor), path: attribute.path });
    return { item: attribute.item, step: { ...step, resource } };
  });
  const groups = [...groupBy(steps, ({ item }) => item)];
  return new Map(groups.map(([item, own]) => [item, own.map(({ step }) => step)]));
}

/** Temporary hit points may have taken a blow. Its wound is no more than the victim lacks, or no healing would end it. */
function mostWound({ shot, hit }: HitOnCard): number {
  const { to, ceiling = Infinity } = hit.wound?.resourceChanges[0] ?? { to: 0 };
  // A bar's drop holds none of them.
  return shot.dealt && adapter().watchDamage && to > 0 ? Math.max(0, ceiling - to) : Infinity;
}

/** A hit's entries, one for each log that it changes: as the rules `judged` it, or as its card `reported` it. */
export function entriesOf(hitRef: HitOnCard, actor: ActorDoc, how: "judged" | "reported"): Entries {
  const { card, shot, hit } = hitRef;
  const ruleset = rulesetById(card.ruleset);
  const id = entryId(hitRef);
  const main = attributeOf(actor, ruleset.health.resource).item;
  const resourceChanges = [
    ...(hit.wound?.resourceChanges ?? []),
    ...hit.outcomes.flatMap((outcome) => outcome.resourceChanges),
  ];
  const steps = stepsByItem(ruleset, actor, resourceChanges, (change) =>
    how === "judged" ? judged(hit, change) : reported(change),
  );
  const entries: Entries = new Map([...steps].map(([item, own]) => [item, { kind: "hit", id, steps: own }]));

  const { part = "", damage = 0, leftToSystem } = hit.wound?.injury ?? {};
  const system = hit === shot.hits[0] && systemEntry(card, shot);
  const whispered = game.messages.get(card.id)?.whisper.length ? ({ whispered: true } as const) : {};
  if (system) entries.set(main, system);
  else if (leftToSystem)
    entries.set(main, { kind: "mark", id, part, amount: Math.min(damage, mostWound(hitRef)), ...whispered });
  // Even a hit without steps has its place, which says what healing came after it.
  else if (isApplied(hit))
    entries.set(main, {
      kind: "hit",
      id,
      steps: steps.get(main) ?? [],
      ...whispered,
      ...(part && ruleset.health.woundsIn === "log" && { part }),
    });
  return entries;
}
