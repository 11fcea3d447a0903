import type { Actor, Item } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import type { ChatMessage } from "../../client/message.ts";
import { asJson, type Data, getProperty } from "../../shared/data.ts";
import { escapeHTML, html } from "../../shared/html.ts";
import type { RollChoices } from "../host.ts";
import { number, post } from "../play.ts";
import { activityOf } from "./cast.ts";
import { calculate, type DamageOptions, updatesFor, write } from "./damage.ts";
import { damagesOf, describe } from "./messages.ts";
import type { Release } from "./release.ts";
import { isNatural20, rollParts, rollSave, rollToHit } from "./rolls.ts";

// The module midi-qol plays a whole attack on one card. It calculates the damage on the roller's client. The GM's client
// then writes the hit points without `applyDamage`, and fires that method's last two hooks itself.

const CHANNEL = "module.midi-qol";
const SAVE_DC = 13;
const HP = "system.attributes.hp.value";
const TEMP = "system.attributes.hp.temp";

interface DamageItem {
  actorUuid: string;
  amount: number;
  calcDamageOptions: DamageOptions;
}

interface Undoable extends DamageItem {
  before: Record<string, number>;
  after: Record<string, number>;
}

/** Its later versions name the card. That is not enumerable, so no copy of the options has it. */
function withOrigin(client: Client, options: DamageOptions): DamageOptions {
  const uuid = getProperty(options, "midi.itemCardUuid");
  const origin = { value: typeof uuid === "string" ? client.database.find(uuid) : undefined, configurable: true };
  return Object.defineProperties(options, { origin, originatingMessage: origin });
}

async function applyAsGM(client: Client, damage: DamageItem): Promise<void> {
  const actor = client.database.find(damage.actorUuid) as Actor;
  const before = { [HP]: number(actor, "attributes.hp.value"), [TEMP]: number(actor, "attributes.hp.temp") };
  const after = updatesFor(actor, damage.amount);
  await write(client, actor, damage.amount, { ...after }, withOrigin(client, damage.calcDamageOptions));
  const content = html`<p>${actor.token?.name ?? actor.name}: ${before[HP]} to ${after[HP]} hit points</p>
    <button type="button" data-action="reverse">Reverse</button>
    <button type="button" data-action="reapply">Apply again</button>`.text;
  const flags = { "midi-qol": { undoDamage: { ...damage, before, after } } };
  await post(client, null, { content, flags }, { audience: "gm" });
}

export function addMidi(client: Client): void {
  client.socket.on(CHANNEL, (damage) => {
    if (client.activeGM === client.user) void applyAsGM(client, damage as DamageItem);
  });
}

/** Both buttons of the GM's card give the hooks the same amount, which is negative for damage. */
export function pressMidi(client: Client, message: ChatMessage, action: "reverse" | "reapply"): Promise<void> {
  const stored = getProperty(message, "flags.midi-qol.undoDamage") as Undoable;
  const { actorUuid, before, after, calcDamageOptions } = asJson(stored);
  const actor = client.database.find(actorUuid) as Actor;
  // Storing the flag has expanded its dotted keys.
  const amount = Number(getProperty(after, HP)) - Number(getProperty(before, HP));
  return write(client, actor, amount, action === "reverse" ? before : after, withOrigin(client, calcDamageOptions));
}

export async function playWorkflow(client: Client, release: Release, item: Item, choices: RollChoices): Promise<Data> {
  const attacker = item.actor as Actor;
  const { type } = activityOf(item);
  const usage = { flavor: escapeHTML(item.name), ...describe(client, release, "usage", item) };
  const card = (await post(client, attacker, usage, choices)) as ChatMessage;
  const show = (rolls: unknown[]): Promise<unknown> =>
    card.update({ rolls: rolls.map((each) => JSON.stringify(each)) });
  const attack = type === "attack" ? await rollToHit(client, item, choices, (rolled) => show([rolled])) : undefined;
  const isCritical = isNatural20(attack);
  const rolls = await rollParts(client, item, isCritical);
  await show(attack ? [attack, ...rolls] : rolls);

  const workflow = { itemCardUuid: card.uuid, item, actor: attacker, isCritical };
  for (const token of client.user.targets) {
    const { actor } = token;
    if (!actor || (attack && !isCritical && attack.total < number(actor, "attributes.ac.value"))) continue;
    const saved = type === "save" && (await rollSave(client, actor, "dex")).total >= SAVE_DC;
    const midi = { isCritical, isHit: true, saved, sourceActorUuid: attacker.uuid, targetUuid: token.document.uuid };
    const named = release.hasTypedMessages && { itemCardUuid: card.uuid };
    const calcDamageOptions = { multiplier: saved ? 0.5 : 1, midi: { ...midi, ...named } };
    const damageDetail = calculate(client, actor, damagesOf(rolls), asJson(calcDamageOptions));
    if (!damageDetail) continue;
    const damageItem = { actorUuid: actor.uuid, amount: damageDetail.amount, damageDetail, calcDamageOptions };
    client.hooks.callAll("midi-qol.preTargetDamageApplication", token, { item, workflow, damageItem });
    if (client.activeGM === client.user) await applyAsGM(client, asJson(damageItem));
    else client.send({ kind: "socket", channel: CHANNEL, data: damageItem });
  }
  return workflow;
}
