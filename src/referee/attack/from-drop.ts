import { gmIds, idFor } from "../../foundry/chat.ts";
import { damageIn } from "../../foundry/dice.ts";
import { type ActorDoc, findToken, type MessageDoc, requireToken } from "../../foundry/documents.ts";
import { hasFlag } from "../../foundry/flags.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import type { DamageReport } from "../../adapters/adapter.ts";
import type { BarDrop } from "../../adapters/bar-drops.ts";
import { damageSource } from "../../adapters/current.ts";
import { typesRolled } from "../../adapters/plain-rolls.ts";
import { flavorOf, weaponNamedIn } from "../../adapters/reading/flavor.ts";
import { Refusal } from "../../rules/values/text.ts";
import { speakerToken } from "../card/stored/attack-flag.ts";
import type { HitOnCard } from "../card/stored/card.ts";
import { readNotice } from "../card/stored/notice.ts";
import { healthOf } from "../creature/health.ts";
import { postNotice } from "../writer/messages.ts";
import { updateFlags } from "../writer/writes.ts";
import { countOnce, hitsOn, isDamageOf, isOneOf, isOwed } from "./by-hand.ts";
import { cardIdOf } from "./damage-key.ts";
import { locateDamage } from "./from-damage.ts";
import { recentMessages } from "./recent.ts";
import { whyNoLocation } from "./which-hits.ts";

// A falling bar cannot tell a sword from poison or a corrected slip. Only a roll just before it makes it a hit.

/** By roll, the actors whose drop it has explained. One roll may hit several, and each of them once. */
const victimsOf = new WeakMap<MessageDoc, WeakSet<ActorDoc>>();

/** The actor that rolled. An author can name any speaker, so it counts only if they own it. */
function rollerOf({ author, speakerActor }: MessageDoc): ActorDoc | undefined {
  return author && speakerActor?.testUserPermission(author, "OWNER") ? speakerActor : undefined;
}

/** A roll with no speaker is the victim's own if their player made it. */
function isSomebodyElses(roll: MessageDoc, victim: ActorDoc): boolean {
  const { author, speakerActor } = roll;
  if (speakerActor) return speakerActor.uuid !== victim.uuid;
  return author !== null && (author.isGM || !victim.testUserPermission(author, "OWNER"));
}

/** What a drop may follow from: a roll, or a hit that has its card already. */
type Cause = MessageDoc | HitOnCard;

function isRoll(cause: Cause): cause is MessageDoc {
  return !("card" in cause);
}

/** Whether a drop is all of a roll or half of it, as after a save or a resistance. */
function isAllOrHalf(roll: MessageDoc, victim: ActorDoc, drop: BarDrop): boolean {
  const total = damageIn(roll);
  return isOneOf([total, Math.floor(total / 2), Math.ceil(total / 2)], drop, currentRuleset(), victim);
}

/** The recent rolls by others, and those of these hits that are on recent cards. The newest is first. */
function recentCauses(victim: ActorDoc, hits: HitOnCard[]): Cause[] {
  if (damageSource() !== "bars") return [];
  return recentMessages().flatMap((message): Cause[] => {
    if (hasFlag(message, "card")) return hits.filter(({ card }) => card.id === message.id);
    return isSomebodyElses(message, victim) ? [message] : [];
  });
}

function causeOf(drop: BarDrop, victim: ActorDoc): Cause | undefined {
  const hits = hitsOn(victim);
  const exactHits = hits.filter((hitRef) => isDamageOf(hitRef, victim, drop));
  const recent = recentCauses(victim, [...exactHits, ...hits.filter(isOwed)]);
  const latest = recent.find((cause) => isRoll(cause) || exactHits.includes(cause));
  const isSpent = (roll: MessageDoc): boolean =>
    victimsOf.get(roll)?.has(victim) === true || hits.some(({ card }) => card.source === roll.id);

  const likeliestFirst = [
    // A request may be repeated.
    ...hits.filter(({ shot }) => shot.drop === drop.key),
    ...recent.filter((cause) => isRoll(cause) && damageIn(cause) === drop.amount),
    // A card's points that the GM has left untaken must not swallow the next roll's damage.
    latest && isRoll(latest) && isAllOrHalf(latest, victim, drop) ? latest : undefined,
    ...exactHits.filter(({ hit }) => !hit.wound),
    ...exactHits,
    // Armour or a bonus may have made any number of it.
    recent[0],
  ];
  return likeliestFirst.find((cause) => cause && !(isRoll(cause) && isSpent(cause)));
}

function reportOf({ key, victim, amount }: BarDrop): DamageReport {
  return { key, victim, amount, kind: "attack", critical: false, types: [] };
}

/** What a roll adds to a report. Its card is as private as the roll. */
function contextOf(roll: MessageDoc): Partial<DamageReport> {
  const roller = rollerOf(roll);
  const readers = roll.whisper.length > 0 ? [...roll.whisper, roll.author?.id].flatMap((id) => id ?? []) : [];
  return {
    message: roll.id ?? undefined,
    attacker: roller && (findToken(speakerToken(roll)) ?? roller).uuid,
    weapon: flavorOf(roll) ? weaponNamedIn(currentRuleset(), roller, roll).name : undefined,
    types: typesRolled(roll),
    whisper: roll.blind ? gmIds() : readers,
  };
}

/** Whether the settings would give this drop a location, if it were a hit. */
function isWorthOffering({ amount }: BarDrop, victim: ActorDoc): boolean {
  const fells = (healthOf(victim)?.now ?? Infinity) <= 0;
  return !whyNoLocation(victim, { damage: amount, fells, isCritical: false, isAimed: false });
}

/** Makes of a bar's drop a hit, the damage of a hit that has its card, or an offer to the GM. */
export async function followDrop(drop: BarDrop): Promise<void> {
  const { actor: victim, name } = requireToken(drop.victim);
  const offer = idFor("drop", drop.key);
  if (!victim || game.messages.has(offer)) return;
  if (game.messages.has(cardIdOf(drop.key))) return locateDamage(reportOf(drop));

  const cause = causeOf(drop, victim);
  if (cause && !isRoll(cause)) await countOnce(cause, victim, drop);
  else if (cause) {
    await locateDamage({ ...reportOf(drop), ...contextOf(cause) });
    victimsOf.set(cause, (victimsOf.get(cause) ?? new WeakSet()).add(victim));
  } else if (damageSource() === "bars" && isWorthOffering(drop, victim))
    await postNotice(offer, { kind: "drop", victim: drop.victim, name, amount: drop.amount, located: false });
}

/** The GM takes up an offer. */
export async function locateOffered(message: MessageDoc): Promise<void> {
  const notice = readNotice(message);
  if (notice?.kind !== "drop") throw new Refusal("refusal.noCard");
  if (notice.located) return;
  requireToken(notice.victim);
  await locateDamage(reportOf({ ...notice, key: message.id ?? "" }));
  if (game.messages.has(cardIdOf(message.id ?? "")))
    await updateFlags(message, { notice: { ...notice, located: true } });
}
