import { type ActorDoc, nameOf } from "../../../foundry/documents.ts";
import { attributeKey, attributeOf, holderOf, whereNow } from "../../../adapters/stats.ts";
import { DEAD } from "../../../rules/conditions/condition.ts";
import { groupBy } from "../../../rules/values/group-by.ts";
import type { Entry } from "../../../rules/health/log.ts";
import type { Step } from "../../../rules/damage/injury.ts";
import type { Ruleset } from "../../../rules/ruleset.ts";
import { rulesetById } from "../../../rules/rulesets.ts";
import { Refusal } from "../../../rules/values/text.ts";
import { type Card, type CardShot, type Hit, type HitOnCard, isApplied, type ResourceChange } from "../stored/card.ts";

// The entries of the health log that a card stands for.

/** By the id of the item whose log holds it, or `undefined` for the actor's own. */
export type Entries = Map<string | undefined, Entry>;

/** A shot's first hit has the id of the shot, and so takes the place of what the game system took for that. */
export function entryId({ card, shot, hit }: Omit<HitOnCard, "hit"> & { hit: Hit | undefined }): string {
  return `${card.id}/${hit && hit !== shot.hits[0] ? hit.id : shot.id}${hit?.displaced ? `#${hit.displaced}` : ""}`;
}

/** When the card of an entry was posted. NaN if there is no such card. */
export function postedAt(entry: string | undefined): number {
  return game.messages.get(entry?.split("/")[0] ?? "")?.timestamp ?? NaN;
}

/** What the game system took for a shot. It stands until the shot's hit is applied or skipped. */
export function systemEntry(card: Card, shot: CardShot): (Entry & { kind: "system" }) | undefined {
  const [hit] = shot.hits;
  if (shot.taken <= 0 || hit?.wound || hit?.skipped) return undefined;
  const steps = [{ resource: rulesetById(card.ruleset).health.resource, by: -shot.taken }];
  return { kind: "system", id: entryId({ card, shot, hit }), steps };
}

/** What a move really changed. */
export const reported = ({ resource, from, to }: ResourceChange): Step => ({ resource, by: to - from });

/** The steps of a hit's damage, before any limit. It cannot kill while the GM leaves its death unpressed. */
function judged({ wound, outcomes }: Hit, move: ResourceChange): Step {
  const change =
    wound?.resourceChanges.includes(move) && wound.injury.changes.find(({ resource }) => resource === move.resource);
  if (!wound || !change) return reported(move);
  const isLeft = wound.injury.consequences.some(
    ({ key, save, brings }) =>
      !save && brings[0]?.condition === DEAD.id && !outcomes.some(({ consequence }) => consequence.key === key),
  );
  const { resource, by, floor, fatal } = change;
  return { resource, by, floor, fatal: isLeft ? undefined : fatal };
}

/** The steps of some moves, by where the sheet keeps their numbers now. A move of an item that is gone has none. */
export function stepsByItem(
  ruleset: Ruleset,
  actor: ActorDoc,
  resourceChanges: readonly ResourceChange[],
  stepOf: (move: ResourceChange) => Step,
): Map<string | undefined, Step[]> {
  const hitRef = resourceChanges.flatMap((move) => {
    const step = stepOf(move);
    if (step.by === 0 || !holderOf(actor, move.attribute)) return [];
    const { resource, attribute } = whereNow(ruleset, actor, move);
    if (attributeKey(attribute) !== attributeKey(attributeOf(actor, resource)))
      throw new Refusal("refusal.remapped", { name: nameOf(actor), path: attribute.path });
    return { item: attribute.item, step: { ...step, resource } };
  });
  const groups = [...groupBy(hitRef, ({ item }) => item)];
  return new Map(groups.map(([item, own]) => [item, own.map(({ step }) => step)]));
}

/** The entries that a hit stands for now: as the rules `judged` it, or as its card `reported` it. */
export function entriesOf(hitRef: HitOnCard, actor: ActorDoc, how: "judged" | "reported"): Entries {
  const { card, shot, hit } = hitRef;
  const ruleset = rulesetById(card.ruleset);
  const id = entryId(hitRef);
  const main = attributeOf(actor, ruleset.health.resource).item;
  const resourceChanges = [
    ...(hit.wound?.resourceChanges ?? []),
    ...hit.outcomes.flatMap((outcome) => outcome.resourceChanges),
  ];
  const steps = stepsByItem(ruleset, actor, resourceChanges, (move) =>
    how === "judged" ? judged(hit, move) : reported(move),
  );
  const entries: Entries = new Map([...steps].map(([item, own]) => [item, { kind: "hit", id, steps: own }]));

  const { part = "", damage = 0, leftToSystem } = hit.wound?.injury ?? {};
  const system = hit === shot.hits[0] && systemEntry(card, shot);
  const whispered = game.messages.get(card.id)?.whisper.length ? ({ whispered: true } as const) : {};
  if (system) entries.set(main, system);
  else if (leftToSystem) entries.set(main, { kind: "mark", id, part, amount: damage, ...whispered });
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
