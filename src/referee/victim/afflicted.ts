import { type ActorDoc, everyActor, findActor } from "../../foundry/documents.ts";
import { hasFlag } from "../../foundry/flags.ts";

/** The uuids of actors with one of our effects, so that a turn costs the same in a world of any size. */
const uuids = new Set<string>();

const isAfflicted = (actor: ActorDoc): boolean => actor.effects.some((effect) => hasFlag(effect, "mark"));

export function watch(actor: ActorDoc | null | undefined): void {
  if (actor && game.user.isGM && isAfflicted(actor)) uuids.add(actor.uuid);
}

export function watchEverybody(): void {
  everyActor().forEach(watch);
}

export function afflicted(): ActorDoc[] {
  return [...uuids].flatMap((uuid) => {
    const actor = findActor(uuid);
    if (actor && isAfflicted(actor)) return [actor];
    uuids.delete(uuid);
    return [];
  });
}
