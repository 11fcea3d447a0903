import type { Actor, Item } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import { addressedTo, audienceOf } from "../../client/message.ts";
import { type Data, getProperty } from "../../shared/data.ts";
import { html, type Markup } from "../../shared/html.ts";
import type { RollChoices } from "../host.ts";
import { distanceTo, itemsOf, number, roll, type Rolled, text } from "../play.ts";

export const LOCATIONS = { Head: [1], Torso: [2, 4], rArm: [5], lArm: [6], lLeg: [7, 8], rLeg: [9, 10] };

const FIREARMS = ["Pistol", "SMG", "Shotgun", "Rifle", "Heavy"];
const RANGES = ["RangePointBlank", "RangeClose", "RangeMedium", "RangeLong", "RangeExtreme"];
const TITLES: Data = { SemiAuto: "Semi-auto", ThreeRoundBurst: "Three-round burst", FullAuto: "Autofire" };
// prettier-ignore
const SWITCHES = { ambush: 5, blinded: -3, dualWield: -3, fastDraw: -3, hipfire: -2, ricochet: -5, running: -3, turningToFace: -2 };

/** `dialog` is what the system's own dialog is confirmed with, by its names. */
type Choices = RollChoices & { dialog?: Data };
type Target = { name: string; id: string };

interface Weapon extends Item {
  isRanged(): boolean;
  __shootModTerms(options: Data): number[];
  __meleeModTerms(options: Data): number[];
  attackRoll(options: Data): Promise<Rolled>;
  __weaponRoll(options: Data, targets: Target[]): unknown;
}

/** The cards that a seat is posting, for which the system itself does not wait. */
const posting = new WeakMap<Client, Promise<unknown>>();

const clientOf = (document: Item | Actor): Client => (document as unknown as { client: Client }).client;
const bandOf = (options: Data): number => RANGES.indexOf(String(options.range));

/** Whether the system is at this release or a later one. */
export const isFrom = (release: "1.1" | "1.2", document: Item | Actor): boolean =>
  clientOf(document).host.system.version >= release;

export const implantDoes = (item: Item, work: string): boolean =>
  (getProperty(item.system, "CyberWorkType.Types") as string[] | undefined)?.includes(work) === true;

/** Where a weapon's numbers are, under `system`. */
const placeOf = (weapon: Item): string => (implantDoes(weapon, "Weapon") ? "CyberWorkType.Weapon." : "");
const count = (weapon: Item, key: string): number => number(weapon, placeOf(weapon) + key);
const word = (weapon: Item, key: string): string => text(weapon, placeOf(weapon) + key);
const setRounds = (weapon: Item, left: number): Promise<unknown> =>
  weapon.update({ [`system.${placeOf(weapon)}shotsLeft`]: left });

/** Only from 1.1 can the dialog ask for fewer rounds. */
function ready(weapon: Item, { fullAutoRoundsFired }: Data = {}): number {
  const asked = isFrom("1.1", weapon) ? Number(fullAutoRoundsFired ?? Infinity) : Infinity;
  return Math.min(count(weapon, "shotsLeft"), count(weapon, "rof"), asked);
}

export function isAutomatic(weapon: Item): boolean {
  return ["Auto", "Autoshotgun"].includes(word(weapon, "attackType"));
}

function isFumble(weapon: Item, { dice }: Rolled): boolean {
  const isOn = isFrom("1.1", weapon) && clientOf(weapon).settings.get("cyberpunk2020", "fumbleTableEnabled");
  return Boolean(isOn) && dice[0]?.total === 1;
}

function _getWeaponSystem(this: Weapon): unknown {
  if (!implantDoes(this, "Weapon")) return this.system;
  const isOff = this.system.EffectMode === "Activatable" && !this.system.EffectActive;
  return isOff ? {} : getProperty(this.system, "CyberWorkType.Weapon");
}

function isRanged(this: Weapon): boolean {
  const isBlow = isFrom("1.1", this) && ["Melee", "Mono", "Martial", "Beast"].includes(word(this, "attackType"));
  return word(this, "weaponType") !== "Melee" && !isBlow;
}

function __shootModTerms(this: Weapon, options: Data): number[] {
  const band = bandOf(options);
  const terms = [Number(options.aimRounds ?? 0), options.targetArea ? -4 : 0, Number(options.extraMod ?? 0)];
  for (const [name, amount] of Object.entries(SWITCHES)) if (options[name]) terms.push(amount);
  if (options.fireMode === "ThreeRoundBurst" && [1, 2].includes(band)) terms.push(3);
  if (options.fireMode === "FullAuto") terms.push(([0, 1][band] ?? -1) * Math.floor(ready(this, options) / 10));
  return terms;
}

function __meleeModTerms(this: Weapon, { targetArea, extraMod = 0 }: Data): number[] {
  return [targetArea && isFrom("1.1", this) ? -4 : 0, Number(extraMod)];
}

function getSkillVal(this: Actor, key: string): number {
  const skill = itemsOf(this, "skill").find(({ name }) => name === key);
  return skill ? number(skill, skill.system.isChipped ? "chipLevel" : "level") : 0;
}

function attackRoll(this: Weapon, options: Data): Promise<Rolled> {
  const actor = this.actor as Actor;
  const terms = [
    number(actor, "stats.ref.total"),
    getSkillVal.call(actor, word(this, "attackSkill")),
    ...(this.isRanged() ? this.__shootModTerms(options) : this.__meleeModTerms(options)).filter(Boolean),
    count(this, "accuracy"),
  ];
  return roll(clientOf(this), `1d10x10 + ${terms.join(" + ")}`);
}

/** Its cards have no speaker. Before 1.1 they ignore the roll mode. */
function postCard(weapon: Item, title: unknown, body: Markup, more: Data = {}): void {
  const client = clientOf(weapon);
  const content = html`<div class="cyberpunk cyberpunk-card">
    <h2>${String(title)}</h2>
    ${body}
  </div>`.text;
  const isAutomated = isFrom("1.2", weapon) && client.settings.get("cyberpunk2020", "combatAutomation");
  const flags = isAutomated ? { cyberpunk2020: { attack: { version: 17, kind: "attack" } } } : {};
  const readers = isFrom("1.1", weapon) ? addressedTo(client, audienceOf(client)) : {};
  const earlier = posting.get(client) ?? Promise.resolve();
  const post = (): Promise<unknown> =>
    client.database.classes.ChatMessage.create({ content, flags, ...readers, ...more });
  posting.set(client, earlier.then(post, post));
}

/** In 1.2 the loaded ammunition may have dice of its own. */
function bulletOf(weapon: Item): string {
  const loaded = isFrom("1.2", weapon) ? (weapon.actor as Actor).items.get(word(weapon, "ammoItemId")) : undefined;
  return (loaded ? text(loaded, "damageFormula") : "") || word(weapon, "damage");
}

async function rollHit(weapon: Item, options: Data, formula = bulletOf(weapon)): Promise<[Markup, Rolled[]]> {
  const { targetArea } = options;
  const client = clientOf(weapon);
  const maximize = isFrom("1.1", weapon) && bandOf(options) === 0 && FIREARMS.includes(word(weapon, "weaponType"));
  const damage = (await new client.Roll(formula).evaluate({ maximize })) as Rolled;
  const where = targetArea ? undefined : await roll(client, "1d10");
  const area = Object.entries(LOCATIONS).find(([name, faces]) =>
    where ? where.total <= Math.max(...faces) : name === targetArea,
  );
  const tally = html`<div class="damage-tally">
    <label>${area?.[0]}</label>
    <ul>
      <li>Damage ${damage.total}</li>
    </ul>
  </div>`;
  return [tally, where ? [damage, where] : [damage]];
}

async function strike(weapon: Weapon, options: Data): Promise<void> {
  const actor = weapon.actor as Actor;
  const body = number(actor, "stats.bt.total");
  const mighty = isFrom("1.1", weapon) ? 6 : 5;
  const strength = body > 14 ? 8 : body > 12 ? mighty : body > 10 ? 4 : number(actor, "stats.bt.modifier") - 2;
  const times = /X(\d)$/.exec(String(options.cyberTerminus))?.[1] ?? "1";
  // A martial artist's roll does not come from the weapon's method.
  const rolled = await (word(weapon, "attackType") === "Martial"
    ? attackRoll.call(weapon, options)
    : weapon.attackRoll(options));
  const [tally, rolls] = await rollHit(weapon, options, `(${word(weapon, "damage")} + ${strength}) * ${times}`);
  postCard(
    weapon,
    weapon.name,
    html`<p>Attack ${rolled.total}</p>
      ${tally} ${isFumble(weapon, rolled) && html`<p>Fumble</p>`}`,
    { rolls: [rolled, ...rolls] },
  );
}

/** One attack roll, with up to `rounds` out of the `left` in the weapon. Gives the rounds fired, and the card's text. */
async function shoot(
  weapon: Weapon,
  options: Data,
  { rounds, left, target }: { rounds: number; left: number; target?: Target },
): Promise<{ fired: number; body: Markup }> {
  const { fireMode } = options;
  const needed = 10 + 5 * bandOf(options);
  const rolled = await weapon.attackRoll(options);
  const { total } = rolled;
  const fumbled = isFumble(weapon, rolled);
  const fired = Math.min(left, fumbled ? 1 : rounds);
  await setRounds(weapon, left - fired);

  let hits = Number(total >= needed && !fumbled);
  if (fireMode === "FullAuto" && hits) hits = Math.min(fired, total - needed);
  if (fireMode === "ThreeRoundBurst" && hits) hits = (await roll(clientOf(weapon), "1d3")).total;
  // A single shot rolls its damage and location even when it misses.
  const tallies: Markup[] = [];
  while (tallies.length < (fireMode === "SemiAuto" ? 1 : hits)) tallies.push((await rollHit(weapon, options))[0]);
  const body = html`${target && html`<p>Target: ${target.name}</p>`}
    <p>Attack ${total} against ${needed}: ${hits} of ${fired} hit</p>
    ${hits > 0 ? tallies : "No hits"} ${fumbled && html`<p>Fumble</p>`}`;
  return { fired, body };
}

async function shootOnce(weapon: Weapon, options: Data): Promise<void> {
  const rounds = options.fireMode === "SemiAuto" ? 1 : Math.min(count(weapon, "rof"), 3);
  const { body } = await shoot(weapon, options, { rounds, left: count(weapon, "shotsLeft") });
  postCard(weapon, TITLES[String(options.fireMode)], body);
}

/** 1.0.3 takes each target's share from the rounds that it began with, and so spends only one share. */
async function sprayFromFull(weapon: Weapon, options: Data, targets: (Target | undefined)[]): Promise<void> {
  const [left, rounds] = [count(weapon, "shotsLeft"), count(weapon, "rof") / targets.length];
  for (const target of targets)
    postCard(weapon, TITLES.FullAuto, (await shoot(weapon, options, { rounds, left, target })).body);
}

/** 1.1 shares out every round and posts a card for each target. 1.2 keeps the odd rounds, and posts one card. */
async function spray(weapon: Weapon, options: Data, targets: (Target | undefined)[]): Promise<void> {
  const isJoint = isFrom("1.2", weapon);
  const bodies: Markup[] = [];
  let unfired = ready(weapon, options);
  const even = Math.floor(unfired / targets.length);
  for (const [place, target] of targets.entries()) {
    const rounds = isJoint ? even : Math.ceil(unfired / (targets.length - place));
    if (rounds === 0) break;
    const left = count(weapon, "shotsLeft");
    const { fired, body } = await shoot(weapon, { ...options, fullAutoRoundsFired: rounds }, { rounds, left, target });
    unfired -= fired;
    if (isJoint) bodies.push(body);
    else postCard(weapon, TITLES.FullAuto, body);
  }
  if (bodies.length > 0) postCard(weapon, TITLES.FullAuto, html`${bodies}`);
}

async function suppress(weapon: Weapon): Promise<void> {
  const rounds = ready(weapon);
  await setRounds(weapon, count(weapon, "shotsLeft") - rounds);
  postCard(weapon, weapon.name, html`<p>Suppressive fire: ${rounds} rounds</p>`, {
    speaker: clientOf(weapon).database.classes.ChatMessage.getSpeaker({ actor: weapon.actor as Actor }),
    flags: { cyberpunk2020: { fireMode: "suppressive" } },
  });
}

/** With no target the dialog stays on close range. */
function rangeOnMap(weapon: Item): string | undefined {
  const [target] = clientOf(weapon).user.targets;
  if (!target) return "RangeClose";
  const reach = count(weapon, "range");
  const distance = distanceTo(weapon.actor as Actor, target);
  return RANGES[[1, reach / 4, reach / 2, reach, Infinity].findIndex((limit) => distance <= limit)];
}

function __weaponRoll(this: Weapon, chosen: Data, targets: Target[]): unknown {
  if (count(this, "shotsLeft") <= 0 && (this.isRanged() || !isFrom("1.1", this))) {
    clientOf(this).notify({ type: "warning", message: "The weapon is empty." });
    return false;
  }
  if (!this.isRanged()) return strike(this, chosen);
  // The dialog of 1.2 also offers to measure the range.
  const options = isFrom("1.2", this) && bandOf(chosen) < 0 ? { ...chosen, range: rangeOnMap(this) } : chosen;
  if (options.fireMode === "Suppressive") return suppress(this);
  if (options.fireMode !== "FullAuto") return shootOnce(this, options);
  const shares = Array.from({ length: targets.length || Number(options.targetsCount ?? 1) }, (_, at) => targets[at]);
  return (isFrom("1.1", this) ? spray : sprayFromFull)(this, options, shares);
}

export function addMethods(client: Client): void {
  const later = client.host.system.version >= "1.1" && { _getWeaponSystem };
  const methods = { isRanged, __shootModTerms, __meleeModTerms, attackRoll, __weaponRoll, ...later };
  const { Item, Actor } = client.database.classes;
  Object.defineProperties(Item.prototype, Object.getOwnPropertyDescriptors(methods));
  Object.defineProperties(Actor.prototype, Object.getOwnPropertyDescriptors({ getSkillVal }));
}

/**
 * Stands for a user who picks a roll mode, then confirms the sheet's dialog with the range that the map shows.
 * The dialog opens on full auto for every automatic weapon, and the system's pistols are automatic.
 */
export async function attack(client: Client, actor: Actor, item: Item, choices: Choices): Promise<unknown> {
  const { user, settings, version } = client;
  const { audience = audienceOf(client), modifier = 0, burst, dialog } = choices;
  const weapon = item as Weapon;
  const ranged = {
    fireMode: burst ? "ThreeRoundBurst" : isAutomatic(weapon) ? "FullAuto" : "SemiAuto",
    range: rangeOnMap(weapon),
    ...(isFrom("1.1", actor) && isAutomatic(weapon) && { fullAutoRoundsFired: ready(weapon) }),
  };
  const options = { ...(weapon.isRanged() && ranged), targetArea: "", extraMod: modifier, ...dialog };

  const usual = settings.get("core", version.modeKey);
  const mode = Object.keys(version.modes).find((each) => version.modes[each] === audience);
  await settings.set("core", version.modeKey, mode);
  try {
    const named = [...user.targets].map(({ name, id }) => ({ name, id }));
    return (await weapon.__weaponRoll(options, named)) === false ? undefined : await posting.get(client);
  } finally {
    await settings.set("core", version.modeKey, usual);
  }
}
