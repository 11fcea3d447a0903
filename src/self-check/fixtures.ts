import { type ActorDoc, type CombatDoc, FIXTURE_PREFIX, isFixture, type TokenDoc } from "../foundry/documents.ts";
import { causeOf, orSkip } from "./check.ts";

export const FIXTURE_NAME = "Hit Locations self-check";

/** The throw-away documents that earlier checks have made for later ones. */
export interface Fixtures {
  actor?: ActorDoc;
  /** Two unlinked copies of the actor. */
  tokens?: [TokenDoc, TokenDoc];
}

interface DocumentClass {
  create: (data: object, options: object) => Promise<unknown>;
}

export function fixtureId(): string {
  return FIXTURE_PREFIX + foundry.utils.randomID(16 - FIXTURE_PREFIX.length);
}

/** Makes a document that `removeFixtures` will find. */
export async function createFixture<T>(type: { implementation: unknown }, data: object, parent?: object): Promise<T> {
  const _id = fixtureId();
  const made = (await (type.implementation as DocumentClass).create({ ...data, _id }, { keepId: true, parent })) as
    { id: string; delete: () => Promise<unknown> } | undefined;
  if (!made) throw new Error("the game system or a module cancelled the creation");
  if (made.id === _id) return made as T;
  await made.delete();
  throw new Error("keepId did not keep the id");
}

/** Adding a race or a class can open the game system's dialogs. */
export function plainItemType(): string {
  const types: string[] = game.documentTypes.Item;
  return orSkip(
    types.find((each) => /gear|item|equipment|weapon/i.test(each)),
    "a plain type of item",
  );
}

/** Sets the round without turn events, so that the game system does not act on them. */
export async function setRound(combat: CombatDoc, round: number): Promise<void> {
  await combat.update({ round, turn: round > 0 ? 0 : null }, { turnEvents: false });
}

/** Stops the combat first: deleting a started one would roll the lasting injuries of real characters. */
export async function removeCombat(combat: CombatDoc): Promise<void> {
  await setRound(combat, 0);
  if (combat.started) throw new Error("the combat could not be stopped");
  await combat.delete();
}

export function actorOf(token: TokenDoc): ActorDoc {
  if (!token.actor) throw new Error("an unlinked token has no actor");
  return token.actor;
}

/** Removes this run's documents and any that an interrupted one left. It carries on past a failure. */
export async function removeFixtures(): Promise<void> {
  const causes: string[] = [];
  const note = (error: unknown): void => void causes.push(causeOf(error));
  for (const message of game.messages.filter(isFixture)) await message.delete().catch(note);
  for (const combat of game.combats.filter(isFixture)) await removeCombat(combat).catch(note);
  // A scene may take its combat with it.
  if (!game.combats.some(isFixture))
    for (const scene of game.scenes.filter(isFixture)) await scene.delete().catch(note);
  for (const actor of game.actors.filter(isFixture)) await actor.delete().catch(note);
  for (const item of game.items.filter(isFixture)) await item.delete().catch(note);
  for (const table of game.tables.filter(isFixture)) await table.delete().catch(note);

  const collections = [game.messages, game.combats, game.scenes, game.actors, game.items, game.tables];
  const left = collections.flatMap(({ contents }): { id: string }[] => contents).filter(isFixture).length;
  if (left > 0) throw new Error([`${left} left, which the next run removes`, ...causes].join("; "));
}
