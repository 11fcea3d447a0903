import { damageIn, plainRoll } from "../foundry/dice.ts";
import type { ActorDoc, MessageDoc } from "../foundry/documents.ts";
import { currentRuleset, setting } from "../foundry/settings.ts";
import type { RangeBand } from "../rules/attack/shot.ts";
import { typesIn } from "../rules/damage/damage-types.ts";
import type { PlainRoll, Ruleset } from "../rules/ruleset.ts";
import type { Values } from "../rules/values/field.ts";
import { shortened } from "../rules/values/limits.ts";
import { Refusal, type Text, text } from "../rules/values/text.ts";
import type { SystemAttack, Weapon } from "./adapter.ts";
import { adapter, damageSource } from "./current.ts";
import { saysAttack, weaponNamedIn } from "./reading/flavor.ts";

// The default adapter. It reads rolls such as `/r 1d100 # attack`, in any game system.

/** Whether the message holds dice that the ruleset attacks with, whatever its flavour says. */
export function isAttackRoll(message: MessageDoc): boolean {
  const roll = plainRoll(message);
  return (
    roll !== undefined && !adapter().resolvesItself?.(message) && currentRuleset().attack.readRoll(roll) !== undefined
  );
}

/** Why a message is no attack, whatever its author has targeted. */
export function whyNoAttack(message: MessageDoc): "damageSource" | "systems" | "dice" | "word" | undefined {
  // Damage that is located when it is applied, by the module or by the game system, must not get a second location.
  const source = damageSource();
  if (source === "bars" || source === "none" || (source === "reports" && !adapter().resolvesItself))
    return "damageSource";
  if (!isAttackRoll(message)) return adapter().resolvesItself?.(message) ? "systems" : "dice";
  return saysAttack(message) ? undefined : "word";
}

/** Runs on the roller's client, as a plain roll is an attack only if they have a target. */
function isAttack(message: MessageDoc): boolean {
  return message.isRoll && game.user.targets.size > 0 && whyNoAttack(message) === undefined;
}

/** Warns of a formula such as `1d100 + 10` where the ruleset reads only the dice, so that the `+ 10` counts for nothing. */
function ignoredSums(ruleset: Ruleset, plain: PlainRoll): Text[] {
  const readingOf = (total: number): string => JSON.stringify(ruleset.attack.readRoll({ ...plain, total }));
  const withoutLabels = plain.formula.replace(/\[[^\]]*\]/g, "");
  const isIgnored = /[-+*/]/.test(withoutLabels) && readingOf(plain.total) === readingOf(plain.total + 1);
  return isIgnored ? [text("doubt.modifier", { formula: shortened(plain.formula) })] : [];
}

/** The range bands that are left to count. A chance in the formula includes the range, but no formula states a difficulty. */
function rangesLeft(ruleset: Ruleset, { ranges = [] }: Weapon, rolled: Values): RangeBand[] {
  const statesChance = ruleset.attack.fields.some(({ id, isChance }) => isChance && rolled[id] !== undefined);
  return statesChance ? ranges.filter(({ measure }) => measure === "difficulty") : ranges;
}

/** The damage types that a message's rolls name, as `2d6[fire]` does. */
export function typesRolled({ rolls }: MessageDoc): string[] {
  return typesIn(shortened(rolls.map(({ formula }) => formula).join(" ")));
}

function readAttack(message: MessageDoc, attacker: ActorDoc | undefined, targets: readonly string[]): SystemAttack {
  const ruleset = currentRuleset();
  const plain = plainRoll(message);
  const roll = plain && ruleset.attack.readRoll(plain);
  if (!plain || !roll) throw new Refusal("refusal.notAttack", { ruleset: text(`ruleset.${ruleset.id}`) });
  const weapon = weaponNamedIn(ruleset, attacker, message);
  const shot = { ...roll, counted: [] };
  const attack = {
    weapon,
    doubts: ignoredSums(ruleset, plain),
    ranges: setting("conditionsBite") ? rangesLeft(ruleset, weapon, roll.values) : undefined,
  };
  if (ruleset.trigger === "damageRoll") {
    const typed = { ...weapon, damageTypes: [...weapon.damageTypes, ...typesRolled(message)] };
    return { ...attack, weapon: typed, targets, shots: [{ ...shot, damage: String(damageIn(message)) }] };
  }
  const most = ruleset.attack.volley({ ...weapon.values, ...roll.values }).targets;
  return { ...attack, targets: targets.slice(0, most), shots: [shot] };
}

/** The members of an adapter that turn a message into an attack. A plain roll may have no attacker. */
interface AttackReader {
  isAttack: (message: MessageDoc) => boolean;
  readAttack: (
    message: MessageDoc,
    attacker: ActorDoc | undefined,
    targets: readonly string[],
    carried: readonly string[],
  ) => SystemAttack | undefined;
}

const PLAIN_ROLLS: AttackReader = { isAttack, readAttack };

const SYSTEM_CARDS: AttackReader = {
  isAttack: (message) => Boolean(adapter().isAttack?.(message)),
  readAttack(message, attacker, targets, carried) {
    if (!attacker) throw new Refusal("refusal.noAttacker");
    return adapter().readAttack?.(message, attacker, targets, carried);
  },
};

/** The game system's adapter reads the messages that it knows as attacks, and the default adapter all others. */
export function readerOf(message: MessageDoc): AttackReader {
  return SYSTEM_CARDS.isAttack(message) ? SYSTEM_CARDS : PLAIN_ROLLS;
}
