import { audienceOf, idFor } from "../foundry/chat.ts";
import { plainRoll } from "../foundry/dice.ts";
import { findToken, type Message, patch, type Player } from "../foundry/documents.ts";
import { flagPatch } from "../foundry/flags.ts";
import { currentRuleset } from "../foundry/settings.ts";
import { sheetWeapons, typedWeapon } from "../hosts/arsenal.ts";
import { host } from "../hosts/current.ts";
import { Refusal, say } from "../rules/text.ts";
import { aimOf, dropAim } from "./aim.ts";
import { checkTargets, declare, followUp, locate, publish } from "./attack.ts";
import { type CardShot, isTouched } from "./card.ts";
import { openCard, restrike, rollAhead, saveCard } from "./card-store.ts";
import { postNotice } from "./notice.ts";
import { requireOwner } from "./permission.ts";
import { type Attack, blankCard } from "./shots.ts";
import { cardIdFor, readStamp, type Stamp, stampState } from "./stamp.ts";
import { stillWriter } from "./writer.ts";

export async function setStampState(message: Message | undefined, state: Stamp["state"]): Promise<void> {
  if (!message || stampState(message) === state) return;
  stillWriter();
  await patch(message, flagPatch(message, { "stamp.state": state }));
}

/** Nothing, for an attack that has no location, such as a grenade. */
function readMessage(message: Message, stamp: Stamp, author: Player): Attack | undefined {
  const { scene, token: tokenId } = message.speaker;
  const token = findToken(scene && tokenId ? `Scene.${scene}.Token.${tokenId}` : undefined);
  const actor = token?.actor ?? message.speakerActor ?? undefined;
  if (actor) requireOwner(author, actor);
  const aim = [aimOf(actor)].find((each) => each?.id === stamp.aim);
  const ruleset = currentRuleset();
  const first = stamp.targets.slice(0, 1);

  if (host().isAttack?.(message)) {
    if (!actor) throw new Refusal("refusal.noAttacker");
    const attack = host().readAttack?.(message, actor, stamp.targets);
    const rolls = attack?.shots.map((shot) => ({
      ...shot,
      targets: attack.burst
        ? checkTargets(ruleset, { burst: true }, stamp.targets)
        : shot.target
          ? [shot.target]
          : first,
    }));
    return attack && rolls && { actor, token, aim, weapon: attack.weapon, rolls };
  }

  const plain = plainRoll(message);
  const roll = plain && ruleset.readRoll(plain);
  if (!roll) throw new Refusal("refusal.notAttack", { ruleset: say(`ruleset.${ruleset.id}`) });
  const flavor = message.flavor.toLowerCase();
  const named = actor && sheetWeapons(ruleset, actor).find(({ name }) => flavor.includes(name.toLowerCase()));
  return { actor, token, aim, weapon: named ?? typedWeapon(ruleset, actor), rolls: [{ ...roll, targets: first }] };
}

/** A miss needs no card, unless the module had a say in it or somebody may still have one. */
function isPlainMiss(shot: CardShot): boolean {
  return shot.verdict === false && shot.hits.length > 0 && shot.hits.every(({ strike }) => strike.outcome === "miss");
}

async function makeCard(message: Message, stamp: Stamp, author: Player, late: boolean): Promise<void> {
  const id = cardIdFor(message);
  if (stamp.attacks) return declare(id, stamp.attacks, author, audienceOf(message), late);
  const attack = readMessage(message, stamp, author);
  const actor = message.speakerActor;
  // An attack with no location uses up the aim all the same.
  if (!attack && actor && stamp.aim && aimOf(actor)?.id === stamp.aim) await dropAim(actor);
  if (!attack) return;
  const card = blankCard(author, message.blind, message.id, late);
  const rolls = await locate(id, card, [attack]);
  if (rolls && (attack.aim || !card.shots.every(isPlainMiss)))
    await publish(id, card, audienceOf(message), author, rolls);
}

/** Gives a stamped attack its card, or a notice that says why it cannot have one. */
export async function handle(message: Message, late = false): Promise<void> {
  const { author } = message;
  const id = cardIdFor(message);
  if (!author || !game.messages.has(message.id ?? "")) return;
  try {
    const stamp = readStamp(message);
    if (stamp?.state !== "waiting") return;
    if (!game.messages.has(id)) await makeCard(message, stamp, author, late);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const lines = [say("notice.unread", { name: author.name }), error.text];
    await postNotice(idFor("unread", id), { kind: "report", lines }, message.blind ? [] : [author.id]);
    if (stampState(message) === undefined) return;
  }
  await followUp(id);
  await setStampState(message, game.messages.has(id) ? "handled" : "passed");
}

/** "Resolve as attack", for a roll that was not noticed. */
export async function resolveAsAttack(message: Message, targets: string[]): Promise<void> {
  if (game.messages.has(cardIdFor(message))) throw new Refusal("refusal.resolved");
  const earlier = readStamp(message);
  // An aim counts only if it was taken before the dice were seen.
  const aimed = aimOf(message.speakerActor ?? undefined);
  const aim = aimed && (aimed.mark.aim?.after ?? 0) < message.timestamp ? aimed.id : undefined;
  const stamp = {
    state: "waiting",
    ...(aim && { aim }),
    targets: earlier?.targets.length ? earlier.targets : targets,
    unattended: false,
  };
  stillWriter();
  await patch(message, flagPatch(message, { stamp }));
  await handle(message);
}

/** Follows a GM's edit of the rolls on the game system's card, for the shots that have not been applied. */
export async function reread(message: Message): Promise<void> {
  const stamp = readStamp(message);
  const id = cardIdFor(message);
  if (!stamp || !message.author || !host().isAttack?.(message)) return;
  if (stamp.state === "passed") await setStampState(message, "waiting");
  if (!game.messages.has(id)) return handle(message);

  const open = openCard(id);
  const { rolls = [] } = readMessage(message, stamp, message.author) ?? {};
  for (const shot of open.card.shots) {
    const { roll, verdict, values } = rolls[shot.index] ?? {};
    if (roll === undefined || open.card.operation || shot.hits.some(isTouched)) continue;
    if (
      roll === shot.roll &&
      verdict === shot.verdict &&
      Object.entries(values ?? {}).every(([key, value]) => shot.values[key] === value)
    )
      continue;
    Object.assign(shot, { roll, verdict, values: { ...shot.values, ...values } });
    await restrike(open.card, shot);
  }
  await rollAhead(open.card);
  await saveCard(open);
}

/** Attacks that a GM missed by a moment get their cards; those made with no GM online are only listed. */
export async function catchUpOnAttacks(): Promise<void> {
  const waiting = game.messages.filter((message) => stampState(message) === "waiting");
  const messages: string[] = [];
  for (const message of waiting) {
    if (readStamp(message)?.unattended && !game.messages.has(cardIdFor(message))) messages.push(message.id);
    else await handle(message, true);
  }
  if (messages.length > 0) await postNotice(idFor("waiting", messages.at(-1) ?? ""), { kind: "waiting", messages });
}
