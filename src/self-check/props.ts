import type { ActorDoc, CombatDoc, TokenDoc } from "../foundry/documents.ts";
import { causeOf } from "./check.ts";

/** Only a self-check makes such ids. A GM's copy of one of its documents gets another, and is safe. */
const PREFIX = "hitlocCheck";

export const PROP_NAME = "Hit Locations self-check";

/** The throw-away documents that earlier checks have made for later ones. */
export interface Props {
  actor?: ActorDoc;
  /** Two unlinked copies of the actor. */
  tokens?: [TokenDoc, TokenDoc];
}

interface Maker {
  create: (data: object, options: object) => Promise<unknown>;
}

export function propId(): string {
  return PREFIX + foundry.utils.randomID(16 - PREFIX.length);
}

const isProp = ({ id }: { id: string | null }): boolean => id?.startsWith(PREFIX) === true;

/** Makes a document that `removeProps` will find. */
export async function makeProp<T>(type: { implementation: unknown }, data: object, parent?: object): Promise<T> {
  const _id = propId();
  const made = (await (type.implementation as Maker).create({ ...data, _id }, { keepId: true, parent })) as
    { id: string; delete: () => Promise<unknown> } | undefined;
  if (!made) throw new Error("the game system or a module cancelled the creation");
  if (made.id === _id) return made as T;
  await made.delete();
  throw new Error("keepId did not keep the id");
}

/** Without turn events, so that the game system does not act on them. */
export async function setRound(fight: CombatDoc, round: number): Promise<void> {
  await fight.update({ round, turn: round > 0 ? 0 : null }, { turnEvents: false });
}

/** The end of a started combat would roll the lasting injuries of real characters. */
export async function removeFight(fight: CombatDoc): Promise<void> {
  await setRound(fight, 0);
  if (fight.started) throw new Error("the combat could not be stopped");
  await fight.delete();
}

export function copyOn(token: TokenDoc): ActorDoc {
  if (!token.actor) throw new Error("an unlinked token has no actor");
  return token.actor;
}

/** Removes this run's documents and any that an interrupted one left. One that will not go does not keep the rest. */
export async function removeProps(): Promise<void> {
  const causes: string[] = [];
  const note = (error: unknown): void => void causes.push(causeOf(error));
  for (const message of game.messages.filter(isProp)) await message.delete().catch(note);
  for (const fight of game.combats.filter(isProp)) await removeFight(fight).catch(note);
  // A scene may take its combat with it.
  if (!game.combats.some(isProp)) for (const scene of game.scenes.filter(isProp)) await scene.delete().catch(note);
  for (const actor of game.actors.filter(isProp)) await actor.delete().catch(note);

  const collections = [game.messages, game.combats, game.scenes, game.actors];
  const left = collections.flatMap(({ contents }): { id: string }[] => contents).filter(isProp).length;
  if (left > 0) throw new Error([`${left} left, which the next run removes`, ...causes].join("; "));
}
