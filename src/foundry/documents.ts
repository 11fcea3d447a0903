import { Refusal } from "../rules/values/text.ts";

// Short names for Foundry's document types.
export type ActorDoc = Actor.Implementation;
export type ItemDoc = Item.Implementation;
export type EffectDoc = ActiveEffect.Implementation;
export type MessageDoc = ChatMessage.Implementation;
export type TokenDoc = TokenDocument.Implementation;
export type CombatDoc = Combat.Implementation;
export type UserDoc = User.Implementation;

/** Whatever a document, or any other data, holds at a dotted path. */
export function valueAt(data: object, path: string): unknown {
  return foundry.utils.getProperty(data, path);
}

/** Begins the id of each throw-away document of the self-check. A GM's copy of one gets a new id. */
export const FIXTURE_PREFIX = "hitlocCheck";

export function isFixture({ id }: { id: string | null }): boolean {
  return id?.startsWith(FIXTURE_PREFIX) === true;
}

export type Updatable = ActorDoc | ItemDoc | EffectDoc | MessageDoc | TokenDoc | UserDoc | Combatant.Implementation;

/** Writes values to dotted paths. The Foundry types would need the game system's schema for that. */
export async function updateDocument(
  document: Updatable,
  values: Record<string, unknown>,
  options = {},
): Promise<void> {
  await (document as { update: (data: object, options: object) => Promise<unknown> }).update(values, options);
}

/** The least number that the game system's data model lets a path under `system` hold, if it says. */
export function schemaMinimum({ system }: ActorDoc | ItemDoc, path: string): number | undefined {
  const { schema } = system as { schema?: Partial<Pick<foundry.data.fields.SchemaField.Any, "getField">> };
  const field = path.startsWith("system.") ? schema?.getField?.(path.slice("system.".length)) : undefined;
  const min = field && valueAt(field, "min");
  return typeof min === "number" ? min : undefined;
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

export function findActor(uuid: string | undefined): ActorDoc | undefined {
  return byUuid(uuid, "Actor") as ActorDoc | undefined;
}

export function findToken(uuid: string | undefined): TokenDoc | undefined {
  return byUuid(uuid, "Token") as TokenDoc | undefined;
}

/** The sidebar actor that an unlinked token copies, or the actor itself. */
export function baseActor(actor: ActorDoc): ActorDoc {
  return actor.token?.baseActor ?? actor;
}

/** The first token of each actor, as a linked actor may have several. */
export function oneForEachActor(tokens: readonly TokenDoc[]): TokenDoc[] {
  const actors = tokens.map(({ actor, uuid }) => actor?.uuid ?? uuid);
  return tokens.filter(({ actor, uuid }, index) => actors.indexOf(actor?.uuid ?? uuid) === index);
}

/** Foundry matches by id, which an actor shares with its unlinked copies, and a token with its twin on a copied scene. */
export function combatantsOf(combat: CombatDoc, actor: ActorDoc): Combatant.Implementation[] {
  return combat.getCombatantsByActor(actor).filter((combatant) => combatant.actor?.uuid === actor.uuid);
}

export function requireActor(uuid: string): ActorDoc {
  const actor = findActor(uuid);
  if (!actor) throw new Refusal("refusal.gone");
  return actor;
}

export function requireToken(uuid: string): TokenDoc {
  const token = findToken(uuid);
  if (!token) throw new Refusal("refusal.noToken");
  return token;
}

export function nameOf(actor: ActorDoc): string {
  return actor.token?.name ?? actor.name;
}
