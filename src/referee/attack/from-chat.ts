import { audienceOf, comesAfter, idFor } from "../../foundry/chat.ts";
import type { MessageDoc, UserDoc } from "../../foundry/documents.ts";
import { listen } from "../../foundry/hooks.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { adapter, knownAdapter, sheetAttacksAreOff } from "../../adapters/current.ts";
import { requireWithin } from "../../rules/values/limits.ts";
import { Refusal, text } from "../../rules/values/text.ts";
import { assess } from "../card/results/assess.ts";
import { hitsOf, isApplied } from "../card/stored/card.ts";
import { gmChooser } from "../card/building/draft.ts";
import { readMessage } from "../card/reading/read-attack.ts";
import { mergeValues } from "../card/building/shots.ts";
import {
  cardIdFor,
  type Pass,
  type SystemDamage,
  readAttackFlag,
  type AttackFlag,
  attackState,
  storedState,
} from "../card/stored/attack-flag.ts";
import { dropAim } from "../conditions/stances.ts";
import { aimOf } from "../creature/aim.ts";
import { Failures } from "../writer/failures.ts";
import { postNotice, readersOf, setAttackState } from "../writer/messages.ts";
import { runAsWriter } from "../writer/writer.ts";
import { update, updateFlags } from "../writer/writes.ts";
import { requireNoSystemDamage } from "./corrections.ts";
import { declare } from "./declared.ts";
import { followUp, makeCard } from "./make-card.ts";
import { reviseCard } from "./revise.ts";
import { replaceMiss } from "./second-chances.ts";
import { noteWeaponInHand, noteRolledWeapon } from "./take-up.ts";
import { locatedPartOf } from "./which-hits.ts";

/** An attack that is this old when a writer finds it counts as having waited for a GM. */
const LATE_MS = 120_000;
/** Well past the 5 seconds for which a new message pops up. */
const POP_UP_MS = 10_000;

/** Attacks that got a card, and whose flags do not say so yet. */
const unmarked = new WeakSet<MessageDoc>();

async function markHandled(message: MessageDoc): Promise<void> {
  const isDue = unmarked.has(message) && game.messages.has(message.id ?? "") && storedState(message) === "waiting";
  if (isDue) await setAttackState(message, "handled");
  unmarked.delete(message);
}

/**
 * An update of a new message can double or hide its pop-up. The flag's `handled` matters only once the card is gone, so it is written
 * once the pop-up has gone, or when the card is deleted.
 */
function markHandledLater(message: MessageDoc): void {
  const mark = (): void => {
    stop();
    clearTimeout(timer);
    runAsWriter(() => markHandled(message));
  };
  const timer = setTimeout(mark, POP_UP_MS);
  const stop = listen(["deleteChatMessage"], ({ id }: MessageDoc) => {
    if (id === cardIdFor(message)) mark();
  });
}

/** Reads a flagged message and posts its card. If it posts none, it gives the reasons. */
async function makeCardFor(
  message: MessageDoc,
  attackFlag: AttackFlag,
  roller: UserDoc,
  late: boolean,
  isAsked: boolean,
): Promise<Pass[] | Pass | undefined> {
  const id = cardIdFor(message);
  const audience = audienceOf(message);
  if (attackFlag.attacks) return declare(id, attackFlag.attacks, { roller, audience, card: { late } });
  if (sheetAttacksAreOff() && knownAdapter()?.isAttack?.(message)) throw new Refusal("refusal.sheetAttacksOff");
  const read = readMessage(message, attackFlag, roller);
  const located = read && !isAsked ? locatedPartOf(read) : read;
  const attack = Array.isArray(located) ? undefined : located;
  const origin = { roller, audience, card: { late, source: message.id } };
  const ruleset = currentRuleset();
  // A damage roll may be a spell's, so there only an item counts as a weapon.
  await (attack?.actor && ruleset.trigger === "attackRoll"
    ? noteWeaponInHand(ruleset, attack.actor, attack.weapon)
    : noteRolledWeapon(message));
  if (attack) return makeCard(id, [await replaceMiss(message, attack)], origin);
  // An attack with no location uses up the aim all the same.
  const actor = message.speakerActor;
  if (actor && attackFlag.aim && aimOf(actor)?.id === attackFlag.aim) await dropAim(actor);
  return Array.isArray(located) ? located : "systems";
}

/** Gives a flagged attack its card, or a notice that says why it cannot have one. */
export async function handleAttack(message: MessageDoc, late = false, isAsked = false): Promise<void> {
  const { author } = message;
  const id = cardIdFor(message);
  if (!author || !game.messages.has(message.id ?? "")) return;
  let why: Pass[] | Pass | undefined;
  try {
    const attackFlag = readAttackFlag(message);
    if (attackFlag?.state !== "waiting") return;
    if (!game.messages.has(id) && !unmarked.has(message))
      why = await makeCardFor(message, attackFlag, author, late, isAsked);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const lines = [text("notice.unread", { name: author.name }), error.text];
    await postNotice(idFor("unread", id), { kind: "report", lines }, message.blind ? [] : [author.id]);
    if (attackState(message) === undefined) return;
    why = "unread";
  }
  if (!game.messages.has(id)) {
    if (unmarked.has(message)) return markHandled(message);
    return updateFlags(message, { "stamp.state": "passed", "stamp.why": [why ?? []].flat() });
  }
  unmarked.add(message);
  markHandledLater(message);
  await followUp(id);
  if (late) await markHandled(message);
}

/** "Resolve as attack", for a roll that was not noticed. */
export async function resolveAsAttack(message: MessageDoc, targets: string[], sender: UserDoc): Promise<void> {
  if (game.messages.has(cardIdFor(message))) throw new Refusal("refusal.resolved");
  requireNoSystemDamage(message);
  const earlier = readAttackFlag(message);
  // An aim counts only if it was taken before the dice were seen.
  const aimed = aimOf(message.speakerActor ?? undefined);
  const aim = aimed && comesAfter(message, aimed.after) ? aimed.id : undefined;
  const attackFlag = {
    state: "waiting",
    ...(aim && { aim }),
    targets: earlier?.targets.length ? earlier.targets : targets,
    at: game.time.serverTime,
    unattended: false,
  };
  await updateFlags(message, { stamp: attackFlag });
  unmarked.delete(message);
  const card = cardIdFor(message);
  const wasExplained = game.messages.has(idFor("unread", card));
  await handleAttack(message, false, true);
  // Whoever rolled blind must not learn that they missed.
  const mayKnow = sender.isGM || !message.blind;
  if (game.messages.has(card) || !mayKnow) return;
  if (wasExplained) throw new Refusal("refusal.stillUnread");
  if (!game.messages.has(idFor("unread", card))) throw new Refusal("refusal.needsNoCard");
}

/** Follows a GM's edit of the rolls on the game system's card, for the shots that have not been applied. */
export async function followSystemEdit(message: MessageDoc): Promise<void> {
  const attackFlag = readAttackFlag(message);
  const id = cardIdFor(message);
  if (!attackFlag || !message.author || !adapter().isAttack?.(message)) return;
  if (attackFlag.state === "passed") await setAttackState(message, "waiting");
  if (!game.messages.has(id)) return handleAttack(message);

  const { rolls = [] } = readMessage(message, attackFlag, message.author) ?? {};
  await reviseCard(id, ({ card }) =>
    card.shots.filter((shot) => {
      const { roll, verdict, values } = rolls[shot.index] ?? {};
      if (roll === undefined || shot.kind === "damage" || shot.hits.some(isApplied)) return false;
      Object.assign(shot, { roll, verdict });
      mergeValues(shot, values);
      return true;
    }),
  );
}

/** Makes a card as private as its attack has just become. */
export async function followPrivacy(message: MessageDoc): Promise<void> {
  const id = cardIdFor(message);
  const posted = game.messages.get(id);
  const { author } = message;
  if (!posted || !author) return;
  await update(posted, { whisper: readersOf(audienceOf(message), author) });
  if (author.isGM) return;
  await reviseCard(id, ({ card }) => {
    const isChoosing = hitsOf(card).some((hitRef) => assess(hitRef).state === "choose");
    if (isChoosing) card.chooser = message.blind ? gmChooser() : author.id;
    return [];
  });
}

/** Notes what the game system's own button took, so that a card that is brought back or made later counts it. */
export async function noteSystemButton(message: MessageDoc, damage: SystemDamage): Promise<void> {
  const attackFlag = readAttackFlag(message);
  const taken = attackFlag?.taken ?? [];
  if (!attackFlag?.targets.includes(damage.token) || taken.some(({ press }) => press === damage.press)) return;
  requireWithin("list", taken.length + 1);
  await updateFlags(message, { "stamp.taken": [...taken, damage] });
  if (!game.messages.has(cardIdFor(message))) return;
  await reviseCard(cardIdFor(message), ({ card }) => {
    const shot = card.shots.find(({ target, hits }) => target?.token === damage.token && !hits.some(isApplied));
    if (shot) shot.taken += damage.amount;
    return [];
  });
}

function isLate(message: MessageDoc): boolean {
  const at = readAttackFlag(message)?.at;
  return at === undefined || Math.abs(game.time.serverTime - at) > LATE_MS;
}

/** Attacks that a GM missed by a moment get their cards; those made with no GM online are only listed. */
export async function catchUpOnAttacks(): Promise<void> {
  const waiting = game.messages.filter((message) => storedState(message) === "waiting");
  const messages: string[] = [];
  const failures = new Failures();
  for (const message of waiting) {
    if (readAttackFlag(message)?.unattended && !game.messages.has(cardIdFor(message))) messages.push(message.id);
    else await failures.catching(() => handleAttack(message, isLate(message)));
  }
  if (messages.length > 0) await postNotice(idFor("waiting", messages.at(-1) ?? ""), { kind: "waiting", messages });
  failures.throwAny();
}
