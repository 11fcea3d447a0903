import type { Actor, Item } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import { audienceOf } from "../../client/message.ts";
import type { Data } from "../../shared/data.ts";
import { html, type Markup } from "../../shared/html.ts";
import type { RollChoices } from "../host.ts";
import { distanceTo, itemsOf, number, roll, type Rolled, text } from "../play.ts";

export const LOCATIONS = { Head: [1], Torso: [2, 4], rArm: [5], lArm: [6], lLeg: [7, 8], rLeg: [9, 10] };

const RANGES = ["RangePointBlank", "RangeClose", "RangeMedium", "RangeLong", "RangeExtreme"];
const TITLES: Data = { SemiAuto: "Semi-auto", ThreeRoundBurst: "Three-round burst", FullAuto: "Autofire" };
// prettier-ignore
const SWITCHES = { ambush: 5, blinded: -3, dualWield: -3, fastDraw: -3, hipfire: -2, ricochet: -5, running: -3, turningToFace: -2 };

/** `dialog` is what the system's own dialog is confirmed with, by its names. */
type Choices = RollChoices & { dialog?: Data };
type Target = { name: string; id: string };

interface Weapon extends Item {
  attackRoll(options: Data): Promise<Rolled>;
  __weaponRoll(options: Data, targets: Target[]): unknown;
}

/** The cards that a seat is posting, for which the system itself does not wait. */
const posting = new WeakMap<Client, Promise<unknown>>();

const clientOf = (weapon: Item): Client => (weapon as unknown as { client: Client }).client;
const isMelee = (weapon: Item): boolean => weapon.system.weaponType === "Melee";
const bandOf = (options: Data): number => RANGES.indexOf(String(options.range));
const ready = (weapon: Item): number => Math.min(number(weapon, "shotsLeft"), number(weapon, "rof"));

export function isAutomatic(weapon: Item): boolean {
  return ["Auto", "Autoshotgun"].includes(text(weapon, "attackType"));
}

function rangedModifier(weapon: Item, options: Data): number {
  const band = bandOf(options);
  let sum = Number(options.aimRounds ?? 0) - (options.targetArea ? 4 : 0);
  for (const [name, amount] of Object.entries(SWITCHES)) if (options[name]) sum += amount;
  if (options.fireMode === "ThreeRoundBurst" && [1, 2].includes(band)) sum += 3;
  if (options.fireMode === "FullAuto") sum += ([0, 1][band] ?? -1) * Math.floor(ready(weapon) / 10);
  return sum;
}

function attackRoll(this: Weapon, options: Data): Promise<Rolled> {
  const actor = this.actor as Actor;
  const skill = itemsOf(actor, "skill").find(({ name }) => name === this.system.attackSkill);
  const terms = [
    number(actor, "stats.ref.total"),
    skill ? number(skill, skill.system.isChipped ? "chipLevel" : "level") : 0,
    isMelee(this) ? 0 : rangedModifier(this, options),
    Number(options.extraMod ?? 0),
    number(this, "accuracy"),
  ];
  return roll(clientOf(this), `1d10x10 + ${terms.join(" + ")}`);
}

/** Its cards have no speaker, and ignore the roll mode. */
function postCard(weapon: Item, title: unknown, body: Markup, more: Data = {}): void {
  const client = clientOf(weapon);
  const content = html`<div class="cyberpunk cyberpunk-card">
    <h2>${String(title)}</h2>
    ${body}
  </div>`.text;
  const isAutomated = client.host.settings && client.settings.get("cyberpunk2020", "combatAutomation");
  const flags = isAutomated ? { cyberpunk2020: { attack: { version: 17, kind: "attack" } } } : {};
  const earlier = posting.get(client) ?? Promise.resolve();
  const post = (): Promise<unknown> => client.database.classes.ChatMessage.create({ content, flags, ...more });
  posting.set(client, earlier.then(post, post));
}

async function rollHit(
  weapon: Item,
  { targetArea }: Data,
  formula = text(weapon, "damage"),
): Promise<[Markup, Rolled[]]> {
  const damage = await roll(clientOf(weapon), formula);
  const where = targetArea ? undefined : await roll(clientOf(weapon), "1d10");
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
  const strength = body > 14 ? 8 : body > 12 ? 5 : body > 10 ? 4 : number(actor, "stats.bt.modifier") - 2;
  const times = /X(\d)$/.exec(String(options.cyberTerminus))?.[1] ?? "1";
  // A martial artist's roll does not come from the weapon's method.
  const rolled = await (weapon.system.attackType === "Martial"
    ? attackRoll.call(weapon, options)
    : weapon.attackRoll(options));
  const [tally, rolls] = await rollHit(weapon, options, `(${text(weapon, "damage")} + ${strength}) * ${times}`);
  postCard(
    weapon,
    weapon.name,
    html`<p>Attack ${rolled.total}</p>
      ${tally}`,
    { rolls: [rolled, ...rolls] },
  );
}

async function shoot(weapon: Weapon, options: Data, shares = 1, target?: Target): Promise<void> {
  const { fireMode } = options;
  const needed = 10 + 5 * bandOf(options);
  const { total } = await weapon.attackRoll(options);
  const left = number(weapon, "shotsLeft");
  const most =
    fireMode === "SemiAuto" ? 1 : Math.min(number(weapon, "rof") / shares, fireMode === "FullAuto" ? Infinity : 3);
  const fired = Math.min(left, most);
  await weapon.update({ "system.shotsLeft": left - fired });

  let hits = Number(total >= needed);
  if (fireMode === "FullAuto") hits = Math.max(0, Math.min(fired, total - needed));
  if (fireMode === "ThreeRoundBurst" && hits) hits = (await roll(clientOf(weapon), "1d3")).total;
  // A single shot rolls its damage and location even when it misses.
  const tallies: Markup[] = [];
  while (tallies.length < (fireMode === "SemiAuto" ? 1 : hits)) tallies.push((await rollHit(weapon, options))[0]);
  const body = html`${target && html`<p>Target: ${target.name}</p>`}
    <p>Attack ${total} against ${needed}: ${hits} of ${fired} hit</p>
    ${hits > 0 ? tallies : "No hits"}`;
  postCard(weapon, TITLES[String(fireMode)], body);
}

async function spray(weapon: Weapon, options: Data, targets: Target[]): Promise<void> {
  const shares = targets.length || Number(options.targetsCount ?? 1);
  for (let place = 0; place < shares; place++) await shoot(weapon, options, shares, targets[place]);
}

async function suppress(weapon: Weapon): Promise<void> {
  const rounds = ready(weapon);
  await weapon.update({ "system.shotsLeft": number(weapon, "shotsLeft") - rounds });
  postCard(weapon, weapon.name, html`<p>Suppressive fire: ${rounds} rounds</p>`, {
    speaker: clientOf(weapon).database.classes.ChatMessage.getSpeaker({ actor: weapon.actor as Actor }),
    flags: { cyberpunk2020: { fireMode: "suppressive" } },
  });
}

function __weaponRoll(this: Weapon, options: Data, targets: Target[]): unknown {
  if (number(this, "shotsLeft") <= 0) {
    clientOf(this).notify({ type: "warning", message: "The weapon is empty." });
    return false;
  }
  if (isMelee(this)) return strike(this, options);
  if (options.fireMode === "Suppressive") return suppress(this);
  return options.fireMode === "FullAuto" ? spray(this, options, targets) : shoot(this, options);
}

export function addItemMethods(client: Client): void {
  for (const [name, value] of Object.entries({ attackRoll, __weaponRoll }))
    Object.defineProperty(client.database.classes.Item.prototype, name, { value, writable: true, configurable: true });
}

/** Stands for a user who picks a roll mode, then confirms the sheet's dialog with the range that the map shows. */
export async function attack(client: Client, actor: Actor, weapon: Item, choices: Choices): Promise<unknown> {
  const { user, settings, version } = client;
  const { audience = audienceOf(client), modifier = 0, burst, dialog } = choices;
  const targets = [...user.targets];
  const reach = number(weapon, "range");
  const band = [1, reach / 4, reach / 2, reach].filter((limit) => distanceTo(actor, targets[0]) > limit).length;
  const ranged = { fireMode: burst ? "ThreeRoundBurst" : "SemiAuto", range: RANGES[band] };
  const options = { ...(!isMelee(weapon) && ranged), targetArea: "", extraMod: modifier, ...dialog };

  const usual = settings.get("core", version.modeKey);
  const mode = Object.keys(version.modes).find((each) => version.modes[each] === audience);
  await settings.set("core", version.modeKey, mode);
  try {
    const named = targets.map(({ name, id }) => ({ name, id }));
    return (await (weapon as Weapon).__weaponRoll(options, named)) === false ? undefined : await posting.get(client);
  } finally {
    await settings.set("core", version.modeKey, usual);
  }
}
