import * as v from "valibot";
import { type ActorDoc, findActor, type TokenDoc, valueAt } from "../../foundry/documents.ts";
import { type Flagged, hasFlag, peekFlag } from "../../foundry/flags.ts";
import { listAt } from "../../adapters/reading/sheet.ts";
import { stateFrom } from "../../rules/conditions/state.ts";
import { DEAD } from "../../rules/conditions/condition.ts";
import { conditionById } from "../../rules/rulesets.ts";
import { dormantOn, storedCauses } from "./causes.ts";
import { conditionDocs } from "./condition-documents.ts";

const Conditions = v.array(v.object({ condition: v.string() }));

/** The conditions in an actor's source. */
function conditionsIn(source: unknown): string[] {
  const effects = [...listAt(source, "effects"), ...listAt(source, "items")].flatMap(
    (effect) => peekFlag(effect as Flagged, "causes", Conditions) ?? [],
  );
  const dormant = peekFlag(Object(source) as Flagged, "dormant", Conditions) ?? [];
  return [...effects, ...dormant].map(({ condition }) => condition);
}

/**
 * An unlinked token's actor delta. Reading `token.actor` would build the synthetic actor, which is slow for thousands.
 */
export function ownSourceOf(token: TokenDoc): Flagged {
  return Object(token.actorLink ? {} : valueAt(token._source, "delta")) as Flagged;
}

export function hasConditions(actor: ActorDoc): boolean {
  return conditionDocs(actor).some((effect) => hasFlag(effect, "causes")) || dormantOn(actor).length > 0;
}

/** The unlinked tokens' actors on a scene that have one of our effects. */
export function unlinkedWithConditions(
  scene: Scene.Implementation,
  corpses = scene.active || scene === canvas.scene,
): ActorDoc[] {
  return scene.tokens.contents.flatMap((token) => {
    const conditions = conditionsIn(ownSourceOf(token));
    return conditions.length > 0 && (corpses || !conditions.includes(DEAD.id)) ? (token.actor ?? []) : [];
  });
}

/** Every actor with one of our effects. The dead of scenes that are not in play are left out, unless `corpses`. */
export function actorsWithConditions(corpses?: true): ActorDoc[] {
  return [
    ...game.actors.filter(hasConditions),
    ...game.scenes.contents.flatMap((scene) => unlinkedWithConditions(scene, corpses)),
  ];
}

/** The actors on a scene that a hit has reached. No other token's actor is built. */
export function actorsHitOn({ tokens }: Scene.Implementation): ActorDoc[] {
  const wasHit = (token: TokenDoc): boolean => hasFlag((token.actorLink && token.actor) || ownSourceOf(token), "log");
  return tokens.filter(wasHit).flatMap(({ actor }) => actor ?? []);
}

/** The actors on a scene whose sheets may have been edited. An unlinked token without numbers of its own is not built. */
export function maybeEditedActorsOn({ tokens }: Scene.Implementation): ActorDoc[] {
  const isEdited = (token: TokenDoc): boolean =>
    Object.keys(Object(valueAt(ownSourceOf(token), "system")) as object).length > 0;
  return tokens.filter((token) => token.actorLink || isEdited(token)).flatMap(({ actor }) => actor ?? []);
}

/** The uuids of actors with a condition that time ends or that acts each turn, so that a turn need not search the whole world. */
const uuids = new Set<string>();

function isTimed(actor: ActorDoc): boolean {
  if (hasFlag(actor, "turns")) return true;
  const causes = storedCauses(actor).filter(({ kind }) => kind !== "status");
  const { isDead } = stateFrom(causes);
  return causes.some(({ clock, condition }) => clock ?? (!isDead && conditionById(condition).fleeting));
}

/** Adds an actor to that index, if it has such a condition. */
export function watchClocks(actor: ActorDoc | null | undefined): void {
  if (actor && game.user.isGM && isTimed(actor)) uuids.add(actor.uuid);
}

export function timedActors(): ActorDoc[] {
  return [...uuids].flatMap((uuid) => {
    const actor = findActor(uuid);
    if (actor && isTimed(actor)) return [actor];
    uuids.delete(uuid);
    return [];
  });
}
