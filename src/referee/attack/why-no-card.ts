import { idFor } from "../../foundry/chat.ts";
import { findActor, findToken, type MessageDoc } from "../../foundry/documents.ts";
import { currentRuleset, setting, shownWord, wordKey } from "../../foundry/settings.ts";
import { adapter, damageSource, knownAdapter, sheetAttacksAreOff } from "../../adapters/current.ts";
import { isAttackRoll, whyNoAttack } from "../../adapters/plain-rolls.ts";
import { tokenOf } from "../../adapters/token-bar.ts";
import { type Text, text, type TextKey } from "../../rules/values/text.ts";
import { type AttackFlag, cardIdFor, type Pass, readAttackFlag } from "../card/stored/attack-flag.ts";
import { readNotice } from "../card/stored/notice.ts";
import { postNotice } from "../writer/messages.ts";
import { cardWith, verdictsOn } from "./from-damage.ts";
import { recentMessages, witnessed } from "./recent.ts";

// Tells the GM why a message has no card. Nothing is decided here: each reason was noted by the code that decided it,
// or is asked of that code now.

type ReasonIn<Key> = Key extends `why.${infer Name}` ? Name : never;
type Reason = ReasonIn<TextKey>;

/** A reason may name any of these labels, so that it always has the words that are on the screen. */
function say(reason: Reason): Text {
  return text(`why.${reason}`, {
    ruleset: text(`ruleset.${currentRuleset().id}`),
    word: shownWord(),
    wordSetting: text(`setting.${wordKey()}.name`),
    locateSetting: text("field.locate"),
    sideSetting: text("field.victims"),
    sheetSetting: text("field.sheetAttacks"),
    resolve: text(currentRuleset().trigger === "damageRoll" ? "command.locate" : "command.resolve"),
    hurt: text("command.hurt"),
  });
}

/** The menu's own way to a card, where it offers one. */
function wayToCard(message: MessageDoc, reason: "menu" | "menuWithTarget"): Text[] {
  return adapter().isAttack?.(message) || isAttackRoll(message) ? [say(reason)] : [];
}

function ofPass(message: MessageDoc, pass: Pass): Text[] {
  const notice = pass === "unread" ? game.messages.get(idFor("unread", cardIdFor(message))) : undefined;
  const refusal = notice && readNotice(notice);
  return refusal?.kind === "report" ? refusal.lines : [say(pass)];
}

/** For an attack that was noticed as it was rolled. */
function ofAttack(message: MessageDoc, { state, why = [], unattended }: AttackFlag): Text[] {
  if (game.messages.has(cardIdFor(message))) return [say("hasCard")];
  if (state === "waiting") return [say(unattended ? "noGM" : "waiting"), ...wayToCard(message, "menu")];
  if (state !== "passed") return [say(unattended ? "skipped" : "deleted"), ...wayToCard(message, "menu")];
  if (why.length === 0) return [say("unrecorded"), ...wayToCard(message, "menu")];
  // A GM who asks for a location overrides the settings.
  const isBySetting = why.some((pass) => pass === "side" || pass === "notCritical" || pass === "light");
  return [...why.flatMap((pass) => ofPass(message, pass)), ...(isBySetting ? wayToCard(message, "menu") : [])];
}

/** One line for each target whose damage was applied from this message. */
function ofAppliedDamage(message: MessageDoc): Text[] {
  return verdictsOn(message).map(({ report: { key, victim, amount }, why }) => {
    // Extra damage may have brought the card since.
    const reason = cardWith(key) ? "hasCard" : (why ?? "gone");
    const actor = findActor(victim);
    const name = (findToken(victim) ?? (actor && tokenOf(actor)) ?? actor)?.name ?? text("why.deletedTarget");
    return text("why.damage", { name, amount, reason: say(reason) });
  });
}

/** Where a card follows applied damage, and the writer knows of none from this message. */
function ofUnappliedDamage(message: MessageDoc): Text[] {
  const source = damageSource();
  if (source === "none") return [say("ownLocations")];
  const kind = adapter().damageKind?.(message) ?? "attack";
  if (kind !== "attack" && kind !== "extra") return [say(kind)];
  const way = wayToCard(message, "menuWithTarget");
  if (source === "bars" && recentMessages().includes(message)) return [say("barWaiting"), ...way];
  if (!witnessed.messages.has(message)) return [say("oldDamage"), ...way];
  return source === "bars" ? [say("noDrop"), ...way] : [say("notApplied"), say("neverLocated")];
}

/** For a message that was not taken for an attack. */
function ofOtherMessage(message: MessageDoc): Text[] {
  const known = knownAdapter();
  if (adapter().isAttack?.(message)) return [say("old"), say("menuWithTarget")];
  const why = whyNoAttack(message);
  const isSystems = why === "systems" || known?.isAttack?.(message) === true;
  const ruleset = currentRuleset();
  if (isSystems && known?.ruleset !== undefined && known.ruleset !== ruleset.id) return [say("otherRuleset")];
  if (isSystems && sheetAttacksAreOff()) return [say("sheetAttacksOff")];
  if (why === "damageSource" || (isSystems && damageSource() === "reports")) return ofUnappliedDamage(message);

  if (why === "systems") {
    const obstacle = adapter().takeover?.obstacle();
    return obstacle ? [obstacle, text("host.standingBack.instead")] : [say("notRead")];
  }
  if (why === "dice") return [say("dice")];
  const way = say("menuWithTarget");
  if (why === "word" && setting(wordKey()).trim() === "") return [say("wordOff"), way];
  if (why === "word") return [say(ruleset.trigger === "damageRoll" ? "damageWord" : "attackWord"), way];
  // All that is left is the roller's targets, which only their own tab knew.
  return [say(witnessed.messages.has(message) ? "noTarget" : "oldOrNoTarget"), way];
}

function reasonsFor(message: MessageDoc): Text[] {
  const attackFlag = readAttackFlag(message);
  if (attackFlag) return ofAttack(message, attackFlag);
  const applied = ofAppliedDamage(message);
  return applied.length > 0 ? applied : ofOtherMessage(message);
}

/** Whispers the answer to the GMs, as a notice with this id. */
export async function explain(message: MessageDoc, id: string): Promise<void> {
  await postNotice(id, { kind: "report", lines: [text("command.why"), ...reasonsFor(message)] });
}
