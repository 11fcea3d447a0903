// The Foundry types describe a document by its game system's schema, which a module for any system cannot know.

export type Character = Actor.Implementation;
export type Belonging = Item.Implementation;
export type Effect = ActiveEffect.Implementation;
export type Message = ChatMessage.Implementation;
export type Pawn = TokenDocument.Implementation;
export type Fight = Combat.Implementation;
export type Player = User.Implementation;

/** Whatever a document, or any other data, holds at a dotted path. */
export function valueAt(data: object, path: string): unknown {
  return foundry.utils.getProperty(data, path);
}

/** Writes values to dotted paths. */
export async function patch(
  document: Character | Belonging | Effect | Message,
  values: Record<string, unknown>,
): Promise<void> {
  await (document as { update: (data: object) => Promise<unknown> }).update(values);
}

function byUuid(uuid: string | undefined, documentName: string): unknown {
  const found: unknown = uuid ? fromUuidSync(uuid, { strict: false }) : null;
  return found && valueAt(found, "documentName") === documentName ? found : undefined;
}

export function findActor(uuid: string | undefined): Character | undefined {
  return byUuid(uuid, "Actor") as Character | undefined;
}

export function findToken(uuid: string | undefined): Pawn | undefined {
  return byUuid(uuid, "Token") as Pawn | undefined;
}

/** The sidebar actor that an unlinked token copies, or the actor itself. */
export function baseActor(actor: Character): Character {
  return actor.token?.baseActor ?? actor;
}

/** Every actor in the world, unlinked tokens included. It reads them all, so keep it out of anything frequent. */
export function everyActor(): Character[] {
  const unlinked = game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => !token.actorLink));
  return [...game.actors.contents, ...unlinked.flatMap((token) => token.actor ?? [])];
}
