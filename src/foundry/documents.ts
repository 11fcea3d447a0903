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

/** Foundry throws for a malformed uuid, and for the actor of a token that has since been linked. */
export function lookUp(uuid: string): object | null {
  try {
    return fromUuidSync(uuid, { strict: false });
  } catch {
    return null;
  }
}

function byUuid(uuid: string | undefined, documentName: string): unknown {
  const found = uuid ? lookUp(uuid) : null;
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

/** Foundry matches by id, which an actor shares with its unlinked copies, and a token with its twin on a copied scene. */
export function combatantsOf(fight: Fight, actor: Character): Combatant.Implementation[] {
  return fight.getCombatantsByActor(actor).filter((combatant) => combatant.actor?.uuid === actor.uuid);
}
