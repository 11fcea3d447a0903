import type { Actor, Item } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import { addressedTo, type ChatMessage } from "../../client/message.ts";
import type { TokenDocument } from "../../client/scene.ts";
import { type Data, getProperty, merged } from "../../shared/data.ts";
import { html } from "../../shared/html.ts";
import { clamp, number } from "../play.ts";
import { originOf } from "./checks.ts";
import { conditionSource, isImmune, listOf } from "./conditions.ts";
import { type DamageRoll, type Instance, multiplied } from "./damage-roll.ts";

const [HP, TEMP] = ["system.attributes.hp.value", "system.attributes.hp.temp"];

interface Application {
  /** A number has no type, so nothing resists it. Healing is negative. */
  damage: number | DamageRoll;
  token: TokenDocument;
  item?: Item | undefined;
  rollOptions?: Set<string>;
  shieldBlockRequest?: boolean;
  /** Only temporary hit points count. */
  final?: boolean;
}

interface AppliedDamage {
  uuid: string;
  isHealing: boolean;
  shield: null;
  persistent: string[];
  updates: { path: string; value: number }[];
}

function afterDefences(actor: Actor, { type, total }: Instance): number {
  const valueIn = (list: string): number =>
    Number(listOf(actor.system, `attributes.${list}`).find((each) => each.type === type)?.value ?? 0);
  if (total === 0 || isImmune(actor, type)) return 0;
  return Math.max(total + valueIn("weaknesses") - valueIn("resistances"), 0);
}

function amountOf(actor: Actor, { damage, final, shieldBlockRequest }: Application): number {
  if (final) return typeof damage === "number" ? Math.trunc(damage) : damage.total;
  const amount =
    typeof damage === "number"
      ? Math.trunc(damage)
      : damage.instances.reduce((sum, instance) => sum + afterDefences(actor, instance), 0);
  const isBlocked = amount > 0 && shieldBlockRequest && getProperty(actor.system, "attributes.shield.raised");
  return isBlocked ? Math.max(amount - number(actor, "attributes.shield.hardness"), 0) : amount;
}

/** Temporary hit points go first. Gives the real drops, in which overkill is lost. */
async function changeHitPoints(actor: Actor, amount: number): Promise<AppliedDamage["updates"]> {
  const [value, max, temp] = ["value", "max", "temp"].map((key) => number(actor, `attributes.hp.${key}`)) as [
    number,
    number,
    number,
  ];
  const fromTemp = clamp(amount, 0, temp);
  const left = clamp(value - amount + fromTemp, 0, max);
  if (amount !== 0) await actor.update({ [HP]: left, [TEMP]: temp - fromTemp }, { damageTaken: amount });
  return [
    { path: TEMP, value: fromTemp },
    { path: HP, value: value - left },
  ].filter((update) => update.value !== 0);
}

/** As the system does by default, for an NPC in a combat. */
async function markDefeated(client: Client, actor: Actor): Promise<void> {
  const combatant = client.combat?.combatants.find((each) => each.actor === actor);
  const isDown = number(actor, "attributes.hp.value") === 0;
  if (actor.type !== "npc" || !combatant || !isDown || combatant.isDefeated) return;
  if (client.user.isGM) await combatant.update({ defeated: true });
  await actor.toggleStatusEffect("dead", { active: true, overlay: true });
}

async function addPersistent(actor: Actor, { damage, final }: Application): Promise<string[]> {
  const instances = typeof damage === "number" || final ? [] : damage.instances;
  const sources = instances
    .filter(({ persistent, total, type }) => persistent && total === 0 && !isImmune(actor, type))
    .map(({ expression, type }) =>
      merged(conditionSource("persistent-damage") ?? {}, {
        system: { persistent: { formula: expression, damageType: type, dc: 15 } },
      }),
    );
  return (await actor.createEmbeddedDocuments("Item", sources)).map(({ id }) => id);
}

/** It fires no hook. The update comes first, and then a message in which the victim speaks. */
async function applyDamage(client: Client, actor: Actor, application: Application): Promise<Actor> {
  const { token, item, rollOptions = [] } = application;
  const amount = amountOf(actor, application);
  const updates = await changeHitPoints(actor, amount);
  if (amount > 0) await markDefeated(client, actor);
  const persistent = await addPersistent(actor, application);
  const canUndo = amount !== 0 || persistent.length > 0;
  const appliedDamage = canUndo ? { uuid: actor.uuid, isHealing: amount < 0, shield: null, persistent, updates } : null;
  const domains = [amount < 0 ? "healing-received" : "damage-received"];
  const context = { type: "damage-taken", domains, options: [...rollOptions] };
  const isSecret = client.settings.get("pf2e", "metagame_secretDamage") === true && !actor.hasPlayerOwner;
  const { ChatMessage } = client.database.classes;
  await ChatMessage.create({
    speaker: ChatMessage.getSpeaker({ token }),
    content: html`<section class="damage-taken pf2e-card">
      <span class="statements">${token.name}: ${amount < 0 ? `${-amount} healing` : `${amount} damage`}</span>
      ${canUndo && html`<button type="button" data-action="revertDamage">Revert</button>`}
    </section>`.text,
    whisper: addressedTo(client, isSecret ? "gm" : "public").whisper,
    flags: { pf2e: { appliedDamage, context, origin: item && originOf(item) } },
  });
  return actor;
}

/** It names no message, and does not wait for its own update. */
async function undoDamage(actor: Actor, { updates, persistent }: AppliedDamage): Promise<void> {
  await actor.deleteEmbeddedDocuments(
    "Item",
    persistent.filter((id) => actor.items.has(id)),
  );
  const restored = updates.map(({ path, value }): [string, number] => {
    const limit = path === HP ? number(actor, "attributes.hp.max") : Infinity;
    return [path, clamp(Number(getProperty(actor, path)) + value, 0, limit)];
  });
  const damageTaken = -(updates.find(({ path }) => path === HP)?.value ?? 0);
  if (restored.length > 0) void actor.update(Object.fromEntries(restored), { damageTaken, damageUndo: true });
}

/** A damage message's buttons act on the selected tokens, or else on the user's character. */
export async function applyFromMessage(client: Client, message: ChatMessage, button: Data): Promise<void> {
  const selected = client.canvas.tokens.controlled.map(({ document }) => document);
  const own = (client.user.character?.getActiveTokens(true, true) ?? []) as TokenDocument[];
  const tokens = selected.length > 0 ? selected : own;
  if (tokens.length === 0) client.notify({ type: "error", message: "Select a token first." });
  const roll = message.rolls[Number(button.rollIndex ?? 0)] as DamageRoll;
  const multiplier = Number(button.multiplier ?? 1);
  const rollOptions = ((message.getFlag("pf2e", "context.options") ?? []) as string[])
    .filter((option) => !option.startsWith("target:"))
    .map((option) => option.replace(/^self:/, "origin:"));
  for (const token of tokens) {
    if (!token.actor) continue;
    await applyDamage(client, token.actor, {
      damage: multiplier < 0 ? multiplier * roll.total : multiplied(roll, multiplier),
      token,
      item: itemOf(client, message),
      rollOptions: new Set(rollOptions),
      shieldBlockRequest: "block" in button,
    });
  }
}

export function itemOf(client: Client, message: ChatMessage): Item | undefined {
  const uuid = message.getFlag("pf2e", "origin.uuid");
  return typeof uuid === "string" ? (client.database.find(uuid) as Item | undefined) : undefined;
}

export async function revert(client: Client, message: ChatMessage): Promise<void> {
  const applied = message.getFlag("pf2e", "appliedDamage") as AppliedDamage & { isReverted?: true };
  const actor = client.database.find(applied.uuid) as Actor | undefined;
  if (!actor?.isOwner || applied.isReverted) return;
  await undoDamage(actor, applied);
  const content = message.content.replace(/<button.*<\/button>/s, "").replace("statements", "statements reverted");
  await message.update({ "flags.pf2e.appliedDamage.isReverted": true, content });
}

export function registerDamage(client: Client): void {
  Object.assign(client.database.classes.Actor.prototype, {
    applyDamage(this: Actor, application: Application): Promise<Actor> {
      return applyDamage(client, this, application);
    },
    undoDamage(this: Actor, applied: AppliedDamage): Promise<void> {
      return undoDamage(this, applied);
    },
  });
}
