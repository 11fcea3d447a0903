import { plainRoll } from "../../foundry/dice.ts";
import type { ActorDoc, MessageDoc } from "../../foundry/documents.ts";
import { rollKind, setting, wordKey } from "../../foundry/settings.ts";
import type { Weapon } from "../adapter.ts";
import { parseHtml } from "./card.ts";
import { blankWeapon, sheetWeapons, typedWeapon } from "../weapons.ts";
import { shortened } from "../../rules/values/limits.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { hasRollWord, onlyMentionsDamage, withoutRollWord } from "../../rules/values/roll-words.ts";
import { longestNamed } from "../../rules/values/words.ts";

/** A roll's flavour without its markup. A tag counts as a space. */
export function flavorOf({ flavor }: MessageDoc): string {
  const untagged = flavor.replace(/<[^<>]*>/g, " ");
  // This runs for every roll, so HTML is parsed only where there is an entity such as `&amp;`.
  const words = untagged.includes("&") ? parseHtml(untagged).body.textContent : untagged;
  return words.replace(/\s+/g, " ").trim();
}

/** Whether a roll only mentions damage. One d20 or d100 is a test in any language, and the words tell of healing or a save. */
function isOtherRoll(message: MessageDoc, words: string): boolean {
  const [die] = plainRoll(message)?.dice ?? [];
  if (die?.results.length === 1 && [20, 100].includes(die.faces)) return true;
  return onlyMentionsDamage(setting("damageWord"), words);
}

/** Whether a roll's flavour or formula has the word that the GM has set for attacks or for damage. */
export function saysAttack(message: MessageDoc): boolean {
  const words = `${flavorOf(message)} ${message.rolls[0]?.formula ?? ""}`;
  const kind = rollKind();
  if (kind === "damage" && isOtherRoll(message, words)) return false;
  return hasRollWord(kind, setting(`${kind}Word`), words);
}

/** A game system may draw its dice into a message's content, and give the message no rolls. */
export function showsDice({ isRoll, content }: MessageDoc): boolean {
  return isRoll || content.includes("dice-roll");
}

/** Whether a message is a roll to attack or for damage, also where the module leaves that roll alone. */
export function isWeaponRoll(message: MessageDoc): boolean {
  if (!showsDice(message)) return false;
  const words = `${flavorOf(message)} ${parseHtml(message.content.replaceAll("<", " <")).body.textContent}`;
  return (["attack", "damage"] as const).some((kind) => hasRollWord(kind, setting(`${kind}Word`), words));
}

/**
 * The known weapon with the longest name that the flavour mentions. A flavour that says only "attack" means the one
 * that was typed last, and any other names a new weapon.
 */
export function weaponNamedIn(ruleset: Ruleset, actor: ActorDoc | undefined, message: MessageDoc): Weapon {
  const flavor = flavorOf(message);
  const typed = typedWeapon(ruleset, actor);
  const named = longestNamed([...(actor ? sheetWeapons(ruleset, actor) : []), typed], flavor);
  const name = withoutRollWord(rollKind(), setting(wordKey()), shortened(flavor))
    .replace(/[-–—:：] ?$/, "")
    .trim();
  return named ?? (name === "" ? typed : { ...blankWeapon(ruleset, actor), name });
}
