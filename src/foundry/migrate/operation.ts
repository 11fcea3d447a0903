import { groupBy } from "../../rules/values/group-by.ts";
import { lookUp, valueAt } from "../documents.ts";
import { causeFrom, type OldCause } from "./cause.ts";

export interface OldMove {
  track: string;
  cell: { item?: string };
  from: number;
  to: number;
  floor?: number;
  /** What it added to a part's wound. */
  dealt?: { part: string; amount: number };
  /** What a healing took off each part's wound. */
  mends?: { part: string; amount: number }[];
}

export interface OldOperation {
  id: string;
  actor: string;
  undo: boolean;
  quiet?: boolean;
  hits?: string[];
  /** One without a `hit` gave back what the game system had taken, or took it again. */
  moves: (OldMove & { hit?: string })[];
  addEffects: { id: string; mark: Omit<OldCause, "id"> }[];
  removeEffects: string[];
  addItems: object[];
  removeItems: string[];
}

/** A hit's new id, the id of its entry, and whether it heals. */
interface Hit {
  id: string;
  entry: string;
  isHealing: boolean;
}

/** In format 1 a receipt was written with the numbers, so a holder that has it needs no entry. */
function hasReceipt({ id, actor }: OldOperation, item: string | undefined): boolean {
  const holder = lookUp(item === undefined ? actor : `${actor}.Item.${item}`);
  const receipts = valueAt(holder ?? {}, "flags.hit-locations.operations") as { id: string }[] | undefined;
  return receipts?.some((receipt) => receipt.id === id) === true;
}

function putFrom(operation: OldOperation, hit: Hit | undefined, moves: readonly [OldMove, ...OldMove[]]): object {
  const [{ cell, dealt }] = moves;
  const { item } = cell;
  const id = hit?.entry ?? operation.id;
  const isStruck = operation.undo || !hit;
  const steps = moves.map(({ track, from, to, floor }) =>
    isStruck ? { track, by: from - to } : { track, by: to - from, floor },
  );
  const isMark = dealt && steps.every(({ by }) => by === 0);
  const entry = isMark
    ? { kind: "mark", id, part: dealt.part, amount: Math.abs(dealt.amount) }
    : { kind: hit?.isHealing ? "edit" : "hit", id, steps, part: dealt?.part };
  return isStruck ? { item, entry: { kind: "struck", id }, was: entry } : { item, entry };
}

export function operationFrom(operation: OldOperation, hits: ReadonlyMap<string, Hit>): object {
  const { id, actor, undo, quiet, addItems, removeItems } = operation;
  const due = operation.moves.filter(({ cell }) => !hasReceipt(operation, cell.item));
  const groups = [...groupBy(due, ({ hit, cell }) => `${hit ?? ""} ${cell.item ?? ""}`).values()];
  // A healing that has yet to reach the sheet becomes an entry, and the log then works out what it cures.
  const isLoggedHealing = !undo && due.some(({ hit = "" }) => hits.get(hit)?.isHealing);
  const { addEffects, removeEffects } = isLoggedHealing ? { addEffects: [], removeEffects: [] } : operation;
  return {
    id,
    actor,
    verb: undo ? "undo" : quiet ? "amend" : "apply",
    hits: (operation.hits ?? []).map((hit) => hits.get(hit)?.id ?? hit),
    puts: groups.map((moves) => putFrom(operation, hits.get(moves[0].hit ?? ""), moves)),
    addCauses: addEffects.map((effect) => causeFrom({ ...effect.mark, id: effect.id })),
    removeCauses: removeEffects,
    addItems,
    removeItems,
  };
}
