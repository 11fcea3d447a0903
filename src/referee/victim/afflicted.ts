import { type ActorDoc, findActor, type TokenDoc, valueAt } from "../../foundry/documents.ts";
import { FLAGS, hasFlag } from "../../foundry/flags.ts";
import { at, listAt } from "../../hosts/reading/sheet.ts";
import { DEAD } from "../../rules/condition.ts";
import { conditionById } from "../../rules/rulesets.ts";
import { causesOn } from "./causes.ts";
import { stateFrom } from "./state.ts";

/** The conditions in a token's own source. Reading its `actor` instead would build that, which is slow for thousands. */
function conditionsIn(token: TokenDoc): unknown[] {
  const effects = token.actorLink ? [] : listAt(token._source, "delta.effects");
  return effects.flatMap((effect) => at(effect, `${FLAGS}.mark.condition`) ?? []);
}

function isAfflicted(actor: ActorDoc): boolean {
  return actor.effects.some((effect) => hasFlag(effect, "mark"));
}

/** The unlinked tokens' actors on a scene that have one of our effects. */
export function afflictedOn(scene: Scene.Implementation, corpses = scene.active || scene === canvas.scene): ActorDoc[] {
  return scene.tokens.contents.flatMap((token) => {
    const conditions = conditionsIn(token);
    return conditions.length > 0 && (corpses || !conditions.includes(DEAD.id)) ? (token.actor ?? []) : [];
  });
}

/** Every actor with one of our effects. The dead of scenes that are not in play are left out, unless `corpses`. */
export function afflicted(corpses?: true): ActorDoc[] {
  return [...game.actors.filter(isAfflicted), ...game.scenes.contents.flatMap((scene) => afflictedOn(scene, corpses))];
}

/** The actors on a scene that a hit has reached. No other token's actor is built. */
export function struckOn({ tokens }: Scene.Implementation): ActorDoc[] {
  const wasHit = (token: TokenDoc): boolean =>
    at(token.actorLink ? token.actor : valueAt(token._source, "delta"), `${FLAGS}.operations`) != null;
  return tokens.filter(wasHit).flatMap(({ actor }) => actor ?? []);
}

/** The uuids of actors with something that time ends, so that a turn costs the same in a world of any size. */
const uuids = new Set<string>();

function isTimed(actor: ActorDoc): boolean {
  const causes = actor.effects.contents.flatMap(causesOn).filter(({ foreign }) => !foreign);
  const { isDead } = stateFrom(causes);
  return causes.some(({ clock, condition }) => clock ?? (!isDead && conditionById(condition).fleeting));
}

export function watch(actor: ActorDoc | null | undefined): void {
  if (actor && game.user.isGM && isTimed(actor)) uuids.add(actor.uuid);
}

export function timed(): ActorDoc[] {
  return [...uuids].flatMap((uuid) => {
    const actor = findActor(uuid);
    if (actor && isTimed(actor)) return [actor];
    uuids.delete(uuid);
    return [];
  });
}
