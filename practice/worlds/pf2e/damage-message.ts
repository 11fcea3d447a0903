import type { Actor, Item } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import { type Data, getProperty } from "../../shared/data.ts";
import { html, Markup } from "../../shared/html.ts";
import type { RollChoices } from "../host.ts";
import { itemsOf, number, post, roll, text } from "../play.ts";
import { OUTCOMES, originOf, rollOptions, targetOf } from "./checks.ts";
import { type DamageRoll, rollDamage } from "./damage-roll.ts";

function content([roll, splash]: [DamageRoll, DamageRoll?]): string {
  const button = (label: string, multiplier: number, rollIndex = 0, block = false): Markup =>
    html`<button
      type="button"
      data-action="applyDamage"
      data-multiplier="${multiplier}"
      data-roll-index="${rollIndex}"
      ${block && "data-block"}
    >
      ${label}
    </button>`;
  const buttons = roll.kinds.has("healing")
    ? [button("Healing", -1)]
    : [button("Damage", 1), button("Half", 0.5), button("Double", 2), button("Block", 1, 0, true)];
  return html`<div class="pf2e-card">${new Markup(roll._markup())} ${buttons} ${splash && button("Splash", 1, 1)}</div>`
    .text;
}

function formulaOf(item: Item, isCritical: boolean): string {
  const [type, splash, persistent] = [text(item, "damageType"), number(item, "splash"), text(item, "persistent")];
  const doubled = (dice: string): string => (isCritical ? `2 * (${dice})` : dice);
  const first = `(${doubled(text(item, "damage"))}${splash ? ` + ${splash}[splash]` : ""})[${type}]`;
  return `{${first}${persistent && `,(${doubled(persistent)})[persistent,${type}]`}}`;
}

/** The outcome of the newest attack roll with an item. */
export function lastOutcome(client: Client, item: Item): unknown {
  const attack = client.messages.contents.findLast(
    ({ flags }) =>
      getProperty(flags, "pf2e.context.type") === "attack-roll" && getProperty(flags, "pf2e.origin.uuid") === item.uuid,
  );
  return attack?.getFlag("pf2e", "context.outcome");
}

/** Posts an item's damage. A spell's is never critical: the GM presses Double. */
export async function postDamage(client: Client, item: Item, pressed: unknown, choices: RollChoices): Promise<void> {
  const actor = item.parent as Actor;
  const [isSpell, isAttack] = [item.type === "spell", !text(item, "save")];
  const isCritical = !isSpell && pressed === "criticalSuccess";
  const outcome = isCritical ? "criticalSuccess" : "success";
  const target = isAttack ? targetOf(client) : undefined;
  const options = rollOptions(actor, item, target?.actor);
  if (!isSpell) options.push(`check:outcome:${isCritical ? "critical-success" : "success"}`);
  const degree = isSpell ? {} : { degreeOfSuccess: OUTCOMES.indexOf(outcome) };
  const rolls: [DamageRoll, DamageRoll?] = [await rollDamage(client, formulaOf(item, isCritical), degree)];
  const splash = `{(${number(item, "splash")}[splash])[${text(item, "damageType")}]}`;
  if (number(item, "splash")) rolls.push(await rollDamage(client, splash, { splashOnly: true }));
  const context = {
    type: "damage-roll",
    sourceType: isAttack ? "attack" : "save",
    outcome: isAttack ? outcome : null,
    target: target?.flag ?? null,
    options,
  };
  const title = isSpell ? item.name : `${client.i18n.localize("PF2E.DamageRoll")}: ${item.name}`;
  const flavor = html`<strong>${title}</strong> ${isAttack && (isCritical ? "(Critical Hit)" : "(Hit)")}`.text;
  const flags = { pf2e: { context, origin: originOf(item) } };
  await post(client, actor, { flavor, content: content(rolls), rolls, flags }, choices);
}

/** The victim speaks, and the message has no context. */
async function postPersistentDamage(client: Client, actor: Actor): Promise<void> {
  for (const condition of itemsOf(actor, "condition").filter(({ system }) => system.persistent)) {
    const { formula, damageType } = condition.system.persistent as { formula: string; damageType: string };
    const roll = await rollDamage(client, `{(${formula})[persistent,${damageType}]}`, { evaluatePersistent: true });
    const flags: Data = { pf2e: { origin: { uuid: condition.uuid } } };
    const flavor = html`<strong>${condition.name}</strong>`.text;
    const recovery = html`<button type="button" data-action="recover">Roll Recovery</button>`.text;
    await post(client, actor, { flavor, content: content([roll]) + recovery, rolls: [roll], flags }, {});
  }
}

/** The flat check that ends persistent damage. */
export async function rollRecovery(client: Client, condition: Item): Promise<void> {
  const rolled = await roll(client, "1d20");
  const flags = { pf2e: { context: { type: "flat-check" } } };
  await post(
    client,
    condition.parent as Actor,
    { flavor: "Recovery", content: String(rolled.total), rolls: [rolled], flags },
    {},
  );
  if (rolled.total >= number(condition, "persistent.dc")) await condition.delete();
}

/** The active GM rolls persistent damage as its victim's turn ends. */
export function registerTurnEnds(client: Client): void {
  let acting: Actor | null | undefined;
  const follow = (): void => {
    const [before, now] = [acting, client.combat?.combatant?.actor];
    acting = now;
    if (before && before !== now && client.activeGM === client.user) void postPersistentDamage(client, before);
  };
  client.hooks.on("ready", follow);
  client.hooks.on("updateCombat", follow);
}
