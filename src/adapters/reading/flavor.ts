import { plainRoll } from "../../foundry/dice.ts";
import type { ActorDoc, MessageDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { currentRuleset, setting, wordKey } from "../../foundry/settings.ts";
import type { Weapon } from "../adapter.ts";
import { parseHtml } from "./card.ts";
import { blankWeapon, sheetWeapons, typedWeapon } from "../weapons.ts";
import { shortened } from "../../rules/values/limits.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { text } from "../../rules/values/text.ts";
import { longestNamed, mentions, wholeWords } from "../../rules/values/words.ts";

/** A roll's flavour without its markup. A tag counts as a space. */
export function flavorOf({ flavor }: MessageDoc): string {
  const untagged = flavor.replace(/<[^<>]*>/g, " ");
  // This runs for every roll, so HTML is parsed only where there is an entity such as `&amp;`.
  const words = untagged.includes("&") ? parseHtml(untagged).body.textContent : untagged;
  return words.replace(/\s+/g, " ").trim();
}

/**
 * Whether a roll is a test that only mentions damage, such as "Save against damage". It must also be a d20 or a d100,
 * since "Sneak attack damage" has a test's word in it and is a damage roll.
 */
function isTest(message: MessageDoc): boolean {
  if (![20, 100].includes(plainRoll(message)?.dice[0]?.faces ?? 0)) return false;
  const flavor = flavorOf(message);
  const words = localize(text("setting.damageWord.unless")).split(",");
  return words.some((word) => mentions(flavor, word));
}

/** Whether a roll's flavour or formula has the word that the GM has set for attacks or for damage. */
export function saysAttack(message: MessageDoc): boolean {
  if (currentRuleset().trigger === "damageRoll" && isTest(message)) return false;
  return mentions(`${flavorOf(message)} ${message.rolls[0]?.formula ?? ""}`, setting(wordKey()));
}

/** A game system may draw its dice into a message's content, and give the message no rolls. */
export function showsDice({ isRoll, content }: MessageDoc): boolean {
  return isRoll || content.includes("dice-roll");
}

/** Whether a message is a roll to attack or for damage, also where the module leaves that roll alone. */
export function isWeaponRoll(message: MessageDoc): boolean {
  if (!showsDice(message)) return false;
  const words = `${flavorOf(message)} ${parseHtml(message.content.replaceAll("<", " <")).body.textContent}`;
  return [setting("attackWord"), setting("damageWord")].some((word) => mentions(words, word));
}

/**
 * The known weapon with the longest name that the flavour mentions. A flavour that says only "attack" means the one
 * that was typed last, and any other names a new weapon.
 */
export function weaponNamedIn(ruleset: Ruleset, actor: ActorDoc | undefined, message: MessageDoc): Weapon {
  const flavor = flavorOf(message);
  const typed = typedWeapon(ruleset, actor);
  const named = longestNamed([...(actor ? sheetWeapons(ruleset, actor) : []), typed], flavor);
  const name = shortened(flavor)
    .replace(wholeWords(setting(wordKey()), "(?: roll)?[.!]*$"), "")
    .replace(/[-–—:] ?$/, "")
    .trim();
  return named ?? (name === "" ? typed : { ...blankWeapon(ruleset, actor), name });
}
