import * as v from "valibot";
import { idFor } from "../../../foundry/chat.ts";
import { type ActorDoc, findToken, lookUp, type MessageDoc } from "../../../foundry/documents.ts";
import type { DamageReporter } from "../../adapter.ts";
import { at, listAt, numberAt, textAt } from "../../reading/sheet.ts";
import { on } from "./documents.ts";
import { HP, TEMP_HP } from "./hit-points.ts";
import {
  isCritical,
  isDamageRoll,
  kindOf,
  messageThatRolled,
  rolledTypes,
  sourceOf,
  targetedToken,
} from "./messages.ts";

// The hook that tells of applied damage gives only its sum. What earlier hooks know is noted on the options, which dnd5e
// passes to each. midi-qol sends those options to the GM's client, so the notes are plain data.

const NOTES = "hitLocationsDamage";

const Notes = v.object({
  /** Before resistances. */
  rolled: v.optional(v.array(v.object({ value: v.number(), type: v.optional(v.string()) }))),
  /** The types that got through. */
  types: v.optional(v.array(v.string())),
  /** The uuid of midi-qol's card. */
  card: v.optional(v.string()),
});
type Notes = v.InferOutput<typeof Notes>;

function notesOn(options: unknown): Notes {
  return v.parse(v.fallback(Notes, {}), at(options, NOTES));
}

function addNotes(options: unknown, notes: Notes): void {
  if (typeof options === "object" && options) Object.assign(options, { [NOTES]: { ...notesOn(options), ...notes } });
}

function typesTaken(damages: readonly unknown[]): string[] {
  return damages.flatMap((damage) => ((numberAt(damage, "value") ?? 0) > 0 && textAt(damage, "type")) || []);
}

/** The message whose damage is being applied. A number that was typed on a token's bar has none. */
function messageOf(options: object): MessageDoc | undefined {
  const { card, rolled } = notesOn(options);
  const named = [at(options, "originatingMessage"), at(options, "origin"), card && lookUp(card)].find(
    (each) => at(each, "documentName") === "ChatMessage",
  );
  return (named as MessageDoc | undefined) ?? (rolled && messageThatRolled(rolled));
}

/** How many hit points an update takes, temporary ones included. Negative for a gain. */
function lossIn({ before, updates }: Update): number {
  return [HP, TEMP_HP].reduce((sum, path) => {
    const old = before[path] ?? 0;
    return sum + old - (numberAt(updates, path) ?? old);
  }, 0);
}

/** An update of hit points that is under way. Other modules' listeners may still edit `updates`. */
interface Update {
  before: Record<string, number | undefined>;
  updates: object;
}

export function watchDamage(reporter: DamageReporter): void {
  /** By actor. */
  const underWay = new Map<string, Update>();
  /** By key, the hit points that this client has taken. A roll that was applied twice and given back once still stands. */
  const standing = new Map<string, number>();
  /** By key, the hit points that midi-qol's damage left, temporary ones included. */
  const leftBy = new Map<string, number>();

  /** Damage that is applied again after it was given back is a new blow. */
  const keyOf = (message: MessageDoc, actor: ActorDoc, attempt = 0): string => {
    const key = idFor(message.id ?? "", actor.uuid, attempt);
    return reporter.isWithdrawn(key) ? keyOf(message, actor, attempt + 1) : key;
  };

  function onApplied(actor: ActorDoc, amount: number, options: object): void {
    const update = underWay.get(actor.uuid);
    underWay.delete(actor.uuid);
    const message = messageOf(options);
    const kind = message && kindOf(message);
    if (!message || (kind !== "attack" && kind !== "extra") || textAt(actor, "type") === "vehicle") return;

    const key = keyOf(message, actor);
    // midi-qol's card gives a negative amount both to apply and to reverse, so the update says which it is.
    const lost = update ? lossIn(update) : amount;
    // Its buttons set the hit points to a stored number, so applying twice takes nothing more, and may even raise them.
    const isReset = at(options, "midi") !== undefined;
    const had = (update?.before[HP] ?? 0) + (update?.before[TEMP_HP] ?? 0);
    if (isReset && amount <= 0 && had - lost === (leftBy.get(key) ?? had)) return;
    if (lost < 0 || (lost === 0 && amount < 0)) {
      const left = isReset ? 0 : (standing.get(key) ?? 0) + Math.min(lost, amount);
      leftBy.delete(key);
      standing.set(key, Math.max(0, left));
      if (left <= 0) void reporter.withdraw(key, { isReset });
      return;
    }

    const dealt = Math.trunc(Math.max(amount, lost));
    if (dealt === 0) return;
    standing.set(key, (standing.get(key) ?? 0) + lost);
    if (isReset) leftBy.set(key, had - lost);
    const token = findToken(textAt(options, "midi.targetUuid"))?.uuid ?? targetedToken(message, actor);
    void reporter.report({
      ...sourceOf(message),
      key,
      kind,
      victim: token ?? actor.uuid,
      amount: dealt,
      overkill: Math.max(0, dealt - lost),
      critical: isCritical(message) || at(options, "midi.isCritical") === true,
      types: [...new Set(notesOn(options).types ?? rolledTypes(message))],
      // midi-qol's card is older than its attack roll, so it cannot say which attack came before it.
      message: isDamageRoll(message) ? (message.id ?? undefined) : undefined,
      appliedFrom: message.id ?? undefined,
    });
  }

  // The first two also fire for the preview in a damage tray, so they only take notes.
  on("dnd5e.preCalculateDamage", (_actor, damages, options) => {
    addNotes(options, { rolled: damages.map((each) => ({ value: each.value, type: textAt(each, "type") })) });
  });
  on("dnd5e.calculateDamage", (_actor, damages, options) => addNotes(options, { types: typesTaken(damages) }));
  // This comes before the GM has applied anything, and is the only place where every version of midi-qol names its card.
  on("midi-qol.preTargetDamageApplication", (_token, about) => {
    addNotes(at(about, "damageItem.calcDamageOptions"), {
      card: textAt(about, "workflow.itemCardUuid"),
      types: typesTaken(listAt(about, "damageItem.damageDetail")),
    });
  });
  on("dnd5e.preApplyDamage", (actor, _amount, updates) => {
    underWay.set(actor.uuid, { before: { [HP]: numberAt(actor, HP), [TEMP_HP]: numberAt(actor, TEMP_HP) }, updates });
  });
  on("dnd5e.applyDamage", onApplied);
}
