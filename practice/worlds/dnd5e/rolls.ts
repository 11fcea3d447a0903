import type { Actor, Item } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import type { Roll } from "../../client/roll.ts";
import type { Data } from "../../shared/data.ts";
import { escapeHTML } from "../../shared/html.ts";
import { d20Plus } from "../d20.ts";
import type { RollChoices } from "../host.ts";
import { number, post, roll, type Rolled } from "../play.ts";
import { activityOf } from "./cast.ts";
import { describe, itemOf, kindOf } from "./messages.ts";
import type { Release } from "./release.ts";

export function isNatural20(attack: Roll | undefined): boolean {
  return attack?.dice[0]?.results.find(({ active }) => active)?.result === 20;
}

/** Rolls to hit, between the system's hooks. `show` puts the roll in the chat. Undefined when a listener cancels. */
export async function rollToHit(
  client: Client,
  item: Item,
  { modifier }: RollChoices,
  show: (rolled: Rolled) => Promise<unknown>,
): Promise<Rolled | undefined> {
  const subject = { ...activityOf(item), item, actor: item.actor };
  // The roll has no parts yet. The system adds its own after those of the listeners.
  const first: { parts?: (string | number)[]; options: Data } = { options: {} };
  const config: Data = { subject, rolls: [first] };
  for (const hook of ["dnd5e.preRollAttack", "dnd5e.preRollAttackV2"])
    if (!client.hooks.call(hook, config, { configure: false }, { create: true })) return undefined;
  const has = (key: string): number => Number(Boolean(first.options[key] ?? config[key]));
  first.options.advantageMode = has("advantage") - has("disadvantage");
  const parts = [
    d20Plus(0, has("advantage") - has("disadvantage")),
    ...(first.parts ?? []),
    number(item, "bonus"),
    ...(modifier ? [modifier] : []),
  ];
  const formula = parts.join(" + ").replaceAll("+ -", "- ");
  const rolled = (await new client.Roll(formula, {}, first.options).evaluate()) as Rolled;
  await show(rolled);
  for (const hook of ["dnd5e.rollAttack", "dnd5e.rollAttackV2"]) client.hooks.callAll(hook, [rolled], { subject });
  return rolled;
}

/** One roll for each type of damage. A critical doubles the dice. */
export async function rollParts(client: Client, item: Item, isCritical: boolean): Promise<Roll[]> {
  const rolls: Roll[] = [];
  for (const { formula, type } of activityOf(item).parts) {
    const dice = isCritical ? formula.replace(/^\d+/, (count) => String(2 * Number(count))) : formula;
    rolls.push(await new client.Roll(dice, {}, { type, types: [type], properties: [], isCritical }).evaluate());
  }
  return rolls;
}

function postRolls(
  client: Client,
  release: Release,
  kind: keyof Release["words"],
  item: Item,
  rolls: Roll[],
  choices: RollChoices,
): Promise<unknown> {
  const flavor = `${escapeHTML(item.name)} - ${release.words[kind]}`;
  return post(client, item.actor as Actor, { flavor, rolls, ...describe(client, release, kind, item) }, choices);
}

export async function postAttack(client: Client, release: Release, item: Item, choices: RollChoices): Promise<unknown> {
  let message: unknown;
  await rollToHit(client, item, choices, async (rolled) => {
    message = await postRolls(client, release, "attack", item, [rolled], choices);
  });
  return message;
}

/** It is a critical when the item's last attack was a natural 20. */
export async function postDamage(client: Client, release: Release, item: Item, choices: RollChoices): Promise<unknown> {
  const attack = client.messages.contents.findLast((each) => kindOf(each) === "attack" && itemOf(each) === item);
  const rolls = await rollParts(client, item, isNatural20(attack?.rolls[0]));
  return postRolls(client, release, activityOf(item).type === "heal" ? "healing" : "damage", item, rolls, choices);
}

export function rollSave(client: Client, actor: Actor, ability: string): Promise<Rolled> {
  const save = `abilities.${ability}.save`;
  return roll(client, d20Plus(number(actor, `${save}.value`), number(actor, `${save}.roll.mode`)));
}
