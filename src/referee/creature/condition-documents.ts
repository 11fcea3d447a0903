import * as v from "valibot";
import type { ActorDoc, EffectDoc, ItemDoc } from "../../foundry/documents.ts";
import { peekFlag } from "../../foundry/flags.ts";
import { knownAdapter } from "../../adapters/current.ts";

// Conditions, cover and aims are kept on Active Effects, or on items in a game system that refuses those.

export type ConditionDoc = EffectDoc | ItemDoc;

/** What a document says by itself, without the module's causes. */
export interface DocumentState {
  statuses: ReadonlySet<string>;
  disabled: boolean;
  /** It belongs to a spell or an item, and may end with that. */
  hasOrigin: boolean;
  /** The id of the actor's other document that brought it. */
  grantedBy?: string | undefined;
  /** Somebody has raised its value since it was created, as from Stunned 1 to Stunned 3. */
  isRaised?: boolean;
}

export function isConditionItem({ type }: ItemDoc): boolean {
  return knownAdapter()?.conditionItems?.types.includes(type) === true;
}

export function conditionDocs(actor: ActorDoc): ConditionDoc[] {
  const effects = actor.effects.contents;
  return knownAdapter()?.conditionItems ? [...effects, ...actor.items.filter(isConditionItem)] : effects;
}

export function findConditionDoc(actor: ActorDoc, id: string): ConditionDoc | undefined {
  return actor.effects.get(id) ?? actor.items.get(id);
}

export function documentState(document: ConditionDoc): DocumentState {
  if (document.documentName === "ActiveEffect") {
    const { statuses, disabled, origin } = document;
    const grantedBy = peekFlag(document, "grantedBy", v.string());
    return { statuses, disabled, hasOrigin: Boolean(origin) || grantedBy !== undefined, grantedBy };
  }
  const { status, grantedBy, isRaised = false } = knownAdapter()?.conditionItems?.read(document) ?? {};
  const statuses = new Set(status === undefined ? [] : [status]);
  return { statuses, disabled: false, hasOrigin: grantedBy !== undefined, grantedBy, isRaised };
}

/** Whether an actor has one of the game system's statuses, whoever set it. */
export function bearsStatus(actor: ActorDoc, status: string): boolean {
  if (actor.statuses.has(status)) return true;
  const items = knownAdapter()?.conditionItems ? actor.items.filter(isConditionItem) : [];
  return items.some((item) => documentState(item).statuses.has(status));
}
