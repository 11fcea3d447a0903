import type { Actor, Item } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import { type Data, getProperty } from "../../shared/data.ts";
import { html, type Markup } from "../../shared/html.ts";
import type { RollChoices } from "../host.ts";
import { clamp, number, post, roll, text } from "../play.ts";
import { LOCATIONS, SKILLS } from "./cast.ts";
import { fromFeatures } from "./features.ts";

const MFDS = ["2", "1.5", "1", "3/4", "1/2", "1/4", "1/10"];
const SHARES = [2, 1.5, 1, 0.75, 0.5, 0.25, 0.1];
const USUAL = MFDS.indexOf("1");
export const LEGS = ["flLeg", "frLeg", "rlLeg", "rrLeg"];

/** Each called shot's steps, and the location that takes its wounds if that is another. */
const CALLS: Partial<Record<string, [number, string?]>> = {
  head: [2],
  ...Object.fromEntries(LEGS.map((leg) => [leg, [1]])),
  wings: [1],
  wingsSpread: [0, "wings"],
  horn: [3],
  eye: [4, "head"],
  heart: [4, "torso"],
};

/** What the real sheet's dialog also asks: a called shot or a monster's area, and the steps for range and the like. */
type AttackChoices = RollChoices & { called?: string; steps?: number };

interface Hit {
  loc: string;
  called: string;
}
interface Test {
  label: string;
  baseTn: number;
  step: string;
  mod: number;
  rerolls?: number;
  prevId?: string;
  result?: string;
  actorUuid?: string;
  itemUuid?: string;
  attack?: Data & { called: string; targets: string[]; aoe: boolean; hit?: Hit | null };
}
interface Damage {
  pre: number;
  critMult: number;
  aoe: boolean;
  loc: string | null;
  called: string | null;
  ignoreDT: number;
  targets: string[];
  attackMsg: string | null;
}
interface Area {
  label: string;
  loc: string;
  mfd: string;
}

function button(action: string, label: string): Markup {
  return html`<button type="button" class="foe-luck" data-action="${action}">${label}</button>`;
}

function areasOf(actor: Actor | null | undefined): Area[] {
  return (getProperty(actor?.flags ?? {}, "foe-rpg.areas") as Area[] | undefined) ?? [];
}

/** Each luck reroll widens both ranges of criticals. */
export async function test(client: Client, actor: Actor, data: Test, choices: RollChoices): Promise<unknown> {
  const { rerolls = 0 } = data;
  const die = await roll(client, "1d100");
  const needed = Math.floor(data.baseTn * (SHARES[MFDS.indexOf(data.step)] ?? 1)) + data.mod;
  const range = 5 * (rerolls + 1);
  const isCritical = die.total <= range || die.total > 100 - range;
  const success = die.total <= (isCritical ? range : needed);
  const result = (isCritical ? "crit-" : "") + (success ? "success" : "fail");
  const called = data.attack?.called ?? "torso";
  const hit = success && !data.attack?.aoe ? { loc: CALLS[called]?.[1] ?? called, called } : null;
  const flag = { ...data, attack: data.attack && { ...data.attack, hit }, actorUuid: actor.uuid, rerolls, result };
  const content = html`<div class="foe-card test ${result}">
    <h3>${data.label}</h3>
    <p>Rolled ${die.total}, needs ${needed} at MFD ${data.step}: ${result}</p>
    ${success ? data.itemUuid && button("foeDamage", "Roll damage") : button("foeLuckReroll", "Reroll with luck")}
  </div>`.text;
  return post(client, actor, { content, rolls: [die], flags: { "foe-rpg": { test: flag } } }, choices);
}

function crippledSteps(actor: Actor, skill: string): number {
  const crippled = (key: string): number => number(actor, `locations.${key}.isCrippled`);
  const isPhysical = ["str", "end", "agi"].includes(SKILLS[skill as keyof typeof SKILLS]);
  const legs = skill === "bigGuns" ? LEGS.filter(crippled).length : 0;
  return crippled("head") + 2 * crippled(isPhysical ? "torso" : "head") + legs;
}

export function attack(client: Client, actor: Actor, weapon: Item, choices: AttackChoices): Promise<unknown> {
  const skill = text(weapon, "skill");
  const targets = [...client.user.targets];
  const aoe = number(weapon, "aoe.enabled") === 1;
  const area = areasOf(targets[0]?.actor).find(({ label, loc }) =>
    choices.called ? label === choices.called : loc === "torso",
  );
  const called = area?.loc ?? choices.called ?? "torso";
  const aimSteps = area ? MFDS.indexOf(area.mfd) - USUAL : (CALLS[called]?.[0] ?? 0);
  const isMelee = ["melee", "unarmed"].includes(skill);
  const kinds = ["attack", skill, isMelee ? "melee" : "ranged"];
  const excess = number(weapon, "mounted") ? 0 : number(weapon, "weight") - 2 * number(actor, "attributes.str.total");
  const easier =
    fromFeatures(actor, "mfdStep", ...kinds) + fromFeatures(actor, "basedStep", text(actor, `skills.${skill}.attr`));
  const steps =
    (aoe ? 1 : aimSteps) +
    Math.max(Math.ceil(excess / 2), 0) +
    crippledSteps(actor, skill) -
    easier +
    (choices.steps ?? 0);
  const data = {
    label: `Attack: ${weapon.name}`,
    baseTn: number(actor, `skills.${skill}.tn`),
    step: MFDS[clamp(USUAL + steps, 0, MFDS.length - 1)] ?? "1",
    mod: number(actor, `skills.${skill}.rollMod`) + fromFeatures(actor, "accuracy", ...kinds) + (choices.modifier ?? 0),
    itemUuid: weapon.uuid,
    attack: {
      sats: false,
      random: false,
      called,
      area: aoe ? null : (area?.label ?? null),
      melee: isMelee,
      aoe,
      formula: text(weapon, "damage"),
      targets: targets.map(({ document }) => document.uuid),
    },
  };
  return test(client, actor, data, choices);
}

export async function damage(
  client: Client,
  actor: Actor,
  weapon: Item,
  choices: RollChoices,
  from?: Test & { id: string },
): Promise<unknown> {
  const skill = text(weapon, "skill");
  const rank = number(actor, `skills.${skill}.rank`);
  const aoe = number(weapon, "aoe.enabled") === 1;
  const isGun = ["smallGuns", "bigGuns", "energy"].includes(skill) && !aoe && !number(weapon, "flat");
  const dice = await roll(client, text(weapon, "damage") + (isGun ? ` + ${Math.floor(rank / 10)}` : ""));
  const flag: Damage = {
    pre: aoe ? Math.floor((dice.total * Math.ceil(rank / 25)) / 4) : dice.total,
    critMult: from?.result === "crit-success" && !aoe ? Number(text(weapon, "crit").slice(1)) : 1,
    aoe,
    loc: from?.attack?.hit?.loc ?? null,
    called: from?.attack?.hit?.called ?? null,
    ignoreDT: number(weapon, "ignoreDT"),
    targets: from?.attack?.targets ?? [...client.user.targets].map(({ document }) => document.uuid),
    attackMsg: from?.id ?? null,
  };
  const content = html`<div class="foe-card damage">
    <h3>${weapon.name}</h3>
    <p>${flag.pre} damage before multipliers</p>
    ${button("foeApply", "Apply damage")}
  </div>`.text;
  const flags = { "foe-rpg": { damage: { ...flag, actorUuid: actor.uuid, itemUuid: weapon.uuid } } };
  return post(client, actor, { content, rolls: [dice], flags }, choices);
}

/** The system adds its multipliers together, and keeps no mark of a card that was applied. */
async function apply(client: Client, hit: Damage): Promise<unknown> {
  const location = hit.called === "heart" ? 2 : hit.loc === "head" ? 1.5 : 1;
  const by = [hit.critMult, location].filter((each) => each !== 1).reduce((sum, each) => sum + each, 0) || 1;
  const fx = [];
  for (const token of hit.targets) {
    const victim = (client.database.find(token) as { actor?: Actor } | undefined)?.actor;
    if (!victim?.isOwner) continue;
    const race = text(victim, "race");
    const lacks = { horn: !/unicorn|alicorn/i.test(race), wings: !/pegasus|griffin|alicorn/i.test(race) };
    const areas = areasOf(victim).map(({ loc }) => loc);
    const body = areas.length > 0 ? areas : Object.keys(LOCATIONS).filter((key) => !getProperty(lacks, key));
    const locs = (hit.aoe ? body : [hit.loc ?? "torso"]).flatMap((loc) => {
      const dt = Math.max(0, number(victim, `locations.${loc}.dtTotal`) - hit.ignoreDT);
      const n = Math.floor((Math.floor(hit.pre * by) - dt) / number(victim, "dmgPerWound"));
      return n > 0 ? [{ loc, n }] : [];
    });
    for (const { loc, n } of locs)
      await victim.update({ [`system.locations.${loc}.wounds`]: number(victim, `locations.${loc}.wounds`) + n });
    fx.push({ token, wounds: locs.reduce((sum, { n }) => sum + n, 0), locs });
  }
  if (fx.length === 0) throw new Error("Only the target's owner can apply the system's damage.");
  const content = html`<div class="foe-card wounds">Wounds: ${fx.map(({ wounds }) => wounds).join(", ")}</div>`.text;
  return post(client, null, { content, flags: { "foe-rpg": { wounds: { fx, attackMsg: hit.attackMsg } } } }, {});
}

export async function cardButton(
  client: Client,
  { action, messageId = "" }: Partial<Record<string, string>>,
): Promise<unknown> {
  const flags = getProperty(client.messages.get(messageId)?.flags ?? {}, "foe-rpg");
  const { test: rolled, damage: hit } = (flags ?? {}) as { test?: Test; damage?: Damage };
  if (action === "foeApply" && hit) return apply(client, hit);
  const actor = rolled && (client.database.find(rolled.actorUuid ?? "") as Actor | undefined);
  if (!actor?.isOwner || !rolled) return undefined;
  if (action === "foeDamage")
    return damage(client, actor, client.database.find(rolled.itemUuid ?? "") as Item, {}, { ...rolled, id: messageId });
  if (action !== "foeLuckReroll") return undefined;
  const luck = number(actor, "resources.luck.value");
  if (luck < 1) throw new Error(`${actor.name} has no luck cards left.`);
  await actor.update({ "system.resources.luck.value": luck - 1 });
  return test(client, actor, { ...rolled, rerolls: (rolled.rerolls ?? 0) + 1, prevId: messageId }, {});
}
