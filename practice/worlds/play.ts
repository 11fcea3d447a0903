import type { Actor, Item } from "../client/actor.ts";
import type { Token } from "../client/canvas.ts";
import type { Client } from "../client/client.ts";
import { addressedTo, audienceOf } from "../client/message.ts";
import type { Roll } from "../client/roll.ts";
import { type Data, getProperty, setProperty } from "../shared/data.ts";
import type { RollChoices } from "./host.ts";

export type Rolled = Roll & { total: number };

export function number(document: Actor | Item, path: string): number {
  return Number(getProperty(document.system, path) ?? 0);
}

export function text(document: Actor | Item, path: string): string {
  const value = getProperty(document.system, path);
  return typeof value === "string" ? value : "";
}

export function derive(actor: Actor, path: string, value: unknown): void {
  setProperty(actor.system, path, value);
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

export function signed(value: number): string {
  return value < 0 ? String(value) : `+${value}`;
}

export function itemsOf(actor: Actor, type: string): Item[] {
  return actor.items.filter((item) => item.type === type);
}

export async function roll(client: Client, formula: string): Promise<Rolled> {
  return (await new client.Roll(formula).evaluate()) as Rolled;
}

/** In the scene's units; 0 when either token is missing. */
export function distanceTo(actor: Actor, target: Token | undefined): number {
  const from = (actor.getActiveTokens()[0] as Token | undefined)?.center;
  if (!from || !target) return 0;
  return Math.round(target.document.parent.grid.measurePath([from, target.center]).distance);
}

/** With no actor the message has no speaker. */
export function post(client: Client, actor: Actor | null, message: Data, { audience }: RollChoices): Promise<unknown> {
  const { ChatMessage } = client.database.classes;
  const speaker = actor ? ChatMessage.getSpeaker({ actor }) : {};
  return ChatMessage.create({ speaker, ...addressedTo(client, audience ?? audienceOf(client)), ...message });
}

/** An ordinary roll message. The flavour is HTML. */
export async function postRoll(
  client: Client,
  actor: Actor,
  formula: string,
  flavor: string,
  choices: RollChoices,
): Promise<unknown> {
  const rolled = await roll(client, formula);
  return post(client, actor, { flavor, content: String(rolled.total), rolls: [rolled] }, choices);
}
