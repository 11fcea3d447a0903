import { findActor, findToken, lookUp, type MessageDoc, type UserDoc } from "../../../foundry/documents.ts";
import type { DamageReport } from "../../adapter.ts";
import { at, listAt, numberAt, textAt } from "../../reading/sheet.ts";
import { type DamageTaken, rollsBefore, type SystemRoll } from "./messages.ts";

/** Every attack of an NPC is a `melee` item, also one at range. */
const STRIKES = ["weapon", "melee"];
const ONGOING = ["condition", "affliction", "effect"];
/** Hazards, vehicles, swarms and troops have no one body. */
const CREATURES = ["character", "npc", "familiar"];
const CROWDS = ["swarm", "troop"];
/** Rolls that are further apart than this belong to different actions. */
const TOGETHER_MS = 60_000;

/** One application of damage, with the roll that it came from if that is still in the chat log. */
interface Blow {
  victim: string;
  amount: number;
  options: readonly string[];
  itemType: string | undefined;
  roll: SystemRoll | undefined;
  attack: SystemRoll | undefined;
}

function valuesOf(options: readonly string[], prefix: string): string[] {
  return options.flatMap((option) => (option.startsWith(prefix) ? option.slice(prefix.length) : []));
}

/** The message names no roll. It repeats the roll's options, except those about the roller and the target. */
function damageRollOf(message: MessageDoc, { origin, context, appliedDamage }: DamageTaken): SystemRoll | undefined {
  const isRepeated = (option: string): boolean => /^(self|target)\b/.test(option) || context.options.includes(option);
  const rolls = origin ? rollsBefore(message, "damage-roll", origin.uuid) : [];
  const fitting = rolls.filter(({ options }) => options.every(isRepeated));
  const [newest] = fitting;
  // Several targets' damage may be rolled before any is applied. A splash reaches others than its target by design.
  if (!newest || splashOf(newest) !== undefined) return newest;
  const together = fitting.filter((roll) => newest.message.timestamp - roll.message.timestamp < TOGETHER_MS);
  return together.find(({ target }) => !target || target.actor === appliedDamage.uuid) ?? newest;
}

/** A bomb's message has a second roll, which repeats its splash for those who stand near. */
function splashOf({ message }: SystemRoll): number | undefined {
  return message.rolls.find((roll) => at(roll, "options.splashOnly") === true)?.total;
}

function kindOf({ victim, amount, options, itemType = "", roll, attack }: Blow): DamageReport["kind"] {
  if (ONGOING.includes(itemType)) return "ongoing";
  if (options.includes("area-damage") || roll?.sourceType === "save") return "area";
  if (!roll) {
    const isAttack = STRIKES.includes(itemType) || (itemType === "spell" && options.includes("item:trait:attack"));
    return isAttack && !options.includes("item:trait:splash") ? "attack" : "unknown";
  }
  const splash = splashOf(roll);
  if (splash !== undefined) {
    if (!roll.target) return "unknown";
    if (roll.target.actor !== victim || attack?.outcome === "failure" || amount <= splash) return "area";
  }
  return roll.sourceType === "attack" && roll.outcome ? "attack" : "unknown";
}

function isCritical({ amount, options, itemType, roll, attack }: Blow): boolean {
  if (options.includes("check:outcome:critical-success") || roll?.outcome === "criticalSuccess") return true;
  // A spell's damage is never marked critical, and the Double button leaves no mark either.
  const isDoubled = amount > (roll?.message.rolls[0]?.total ?? Infinity);
  return attack?.outcome === "criticalSuccess" && (itemType === "spell" || isDoubled);
}

function typesOf({ options, roll }: Blow): string[] {
  const instances = listAt(roll?.message.rolls[0], "instances").filter((each) => at(each, "persistent") !== true);
  const types =
    instances.length > 0 ? instances.map((each) => textAt(each, "type")) : valuesOf(options, "item:damage:type:");
  return [...new Set(types)];
}

/** Those who can read both messages, since a card tells of the roll too. Undefined when that is everybody. */
function readersOf(messages: readonly MessageDoc[]): string[] | undefined {
  const secret = messages.filter(({ whisper }) => whisper.length > 0);
  const reads = (user: UserDoc, { whisper, author, blind }: MessageDoc): boolean =>
    whisper.includes(user.id) || (author === user && !blind);
  const readers = game.users.filter((user) => user.isGM || secret.every((message) => reads(user, message)));
  return secret.length > 0 ? readers.map(({ id }) => id) : undefined;
}

function hasOneBody(victim: string): boolean {
  const actor = findActor(victim);
  const traits = listAt(actor, "system.traits.value");
  return CREATURES.includes(actor?.type ?? "") && !CROWDS.some((trait) => traits.includes(trait));
}

/** `dealt` is the whole damage that the actor's update named, which includes what went past 0 hit points. */
export function readDamage(message: MessageDoc, taken: DamageTaken, dealt = 0): DamageReport | undefined {
  const { appliedDamage, origin, context } = taken;
  const victim = appliedDamage.uuid;
  const lost = appliedDamage.updates.reduce((sum, { value }) => sum + value, 0);
  if (appliedDamage.isHealing || lost <= 0 || !hasOneBody(victim)) return undefined;

  const isDown = numberAt(findActor(victim), "system.attributes.hp.value") === 0;
  const amount = isDown ? Math.max(dealt, lost) : lost;
  const roll = damageRollOf(message, taken);
  const attacks = roll && origin ? rollsBefore(roll.message, "attack-roll", origin.uuid) : [];
  const attack = attacks.find(({ target }) => !target || target.actor === victim);
  const { options } = context;
  const blow = { victim, amount, options, itemType: origin?.type ?? valuesOf(options, "item:type:")[0], roll, attack };
  const item = origin && lookUp(origin.uuid);
  return {
    key: message.id ?? "",
    victim: tokenSpeaking(message, victim) ?? victim,
    amount,
    overkill: amount - lost,
    attacker: (roll && tokenSpeaking(roll.message)) ?? origin?.actor ?? undefined,
    weapon: textAt(item, "name"),
    kind: kindOf(blow),
    critical: isCritical(blow),
    types: typesOf(blow),
    message: roll?.message.id ?? undefined,
    appliedFrom: message.id ?? undefined,
    whisper: readersOf(roll ? [message, roll.message] : [message]),
  };
}

/** The uuid of the token that speaks in a message, unless it is of another `actor` than the one given. */
function tokenSpeaking({ speaker }: MessageDoc, actor?: string): string | undefined {
  const token = findToken(`Scene.${speaker.scene ?? ""}.Token.${speaker.token ?? ""}`);
  return actor === undefined || token?.actor?.uuid === actor ? token?.uuid : undefined;
}
