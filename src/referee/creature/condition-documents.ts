import * as v from "valibot";
import type { ActorDoc, EffectDoc, ItemDoc } from "../../foundry/documents.ts";
import { hasFlag, MODULE, peekFlag } from "../../foundry/flags.ts";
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
  /** The 3 of Stunned 3, where the game system keeps that. */
  value?: number | undefined;
}

/** Whether an item is of a type for conditions, or is the copy of a linked item, which can be of any type. */
export function isConditionItem(item: ItemDoc): boolean {
  if (MODULE in item.flags && hasFlag(item, "causes")) return true;
  return knownAdapter()?.conditionItems?.types.includes(item.type) === true;
}

export function conditionDocs(actor: ActorDoc): ConditionDoc[] {
  return [...actor.effects.contents, ...actor.items.filter(isConditionItem)];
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
  const { status, grantedBy, value } = knownAdapter()?.conditionItems?.read(document) ?? {};
  const statuses = new Set(status === undefined ? [] : [status]);
  return { statuses, disabled: false, hasOrigin: grantedBy !== undefined, grantedBy, value };
}

/** Whether an actor has one of the game system's statuses, whoever set it. */
export function bearsStatus(actor: ActorDoc, status: string): boolean {
  if (actor.statuses.has(status)) return true;
  const items = knownAdapter()?.conditionItems ? actor.items.filter(isConditionItem) : [];
  return items.some((item) => documentState(item).statuses.has(status));
}
