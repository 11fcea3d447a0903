import type { Actor, Item } from "../client/actor.ts";
import type { Data } from "../shared/data.ts";
import { escapeHTML, html, type Markup } from "../shared/html.ts";
import { fight, item } from "./fight.ts";
import type { Host } from "./host.ts";
import { clamp, derive, distanceTo, itemsOf, number, post, postRoll, roll, signed, text } from "./play.ts";
import { FAR_SIDE, low } from "./walls.ts";

const ABILITIES = ["str", "dex", "int", "per", "ldr", "log"];

/** Here `stamina.value` is the maximum, and `stamina.current` what is left. */
function person(stamina: number, str: number, dex: number, rs: number, kind: Data): Data {
  const scores: Record<string, number> = { str, dex };
  const abilities = Object.fromEntries(ABILITIES.map((key) => [key, { value: scores[key] ?? 45 }]));
  return { ...abilities, rs, ...kind, stamina: { value: stamina, current: stamina } };
}

const gun = (name: string, damage: string, skill: string): Data =>
  item(name, "weapon", { weaponType: "ranged", damage, skill, skillLevel: 0, range: 10, ammo: 0, ammoMax: 0 });

const autoPistol = gun("Auto Pistol", "1d10", "Projectile Weapons");

/** Only a damage of 0 makes a weapon harmless. */
const diceOf = (weapon: Item): string => text(weapon, "damage") || "1d10";

function applyDamage(actor: Actor, amount: number): Promise<unknown> {
  return actor.update({ "system.stamina.current": Math.max(number(actor, "stamina.current") - Math.round(amount), 0) });
}

/** Each bracket's name, its reach in multiples of the weapon's range, and its modifier. */
const BRACKETS = [
  ["Point Blank", 0.25, 10],
  ["Short", 1, 0],
  ["Medium", 2, -10],
  ["Long", 3, -20],
  ["Extreme", 4, -40],
] as const;

/** A target that is out of range has no modifier. */
function rangeOf(weapon: Item, distance: number): { modifier: number | undefined; label?: Markup } {
  const range = number(weapon, "range");
  if (weapon.system.weaponType !== "ranged" || !range) return { modifier: 0 };
  const [name, , modifier] = BRACKETS.find(([, reach]) => distance <= reach * range) ?? [];
  const words = modifier === undefined ? "Out of range" : `${name} ${signed(modifier)}`;
  return { modifier, label: html`<span class="sf-range">${words} (${distance} m)</span>` };
}

const badge = (hit: boolean): Markup =>
  html`<span class="sf-badge ${hit ? "sf-hit" : "sf-miss"}">${hit ? "HIT" : "MISS"}</span>`;

/** The other Star Frontiers system, which takes the damage itself when the roller owns the target. */
export const secondStarFrontiers: Host = {
  system: {
    id: "starfrontiers",
    title: "Star Frontiers (starfrontiers)",
    version: "1.0.24",
    primaryTokenAttribute: "stamina",
  },
  sheetVersion: 1,
  lacksModifier: true,
  tip: "Press Attack, pick a part, then press Apply all in the GM’s chat.",
  openingTarget: "Thug 1",
  world: fight({
    scenes: ["Cargo Bay", "Landing Field"],
    grid: { distance: 1.5 },
    walls: [low(7, 5, 7, 6), ...FAR_SIDE],
    order: ["Thug 2", "Rook", "Thug 1", "Thug 3", "Guard"],
    // prettier-ignore
    fighters: [
      {
        name: "Rook", type: "character", portrait: "user-astronaut", player: "player", at: [[2, 3]],
        system: person(55, 50, 60, 60, { race: "Human" }),
        items: [gun("Laser Pistol", "2d10", "beam weapons"), item("Beam Weapons", "skill", { level: 2, ability: "dex" })],
      },
      {
        name: "Thug", type: "npc", portrait: "user-ninja", unlinked: true, at: [[4, 3], [5, 1], [5, 5]],
        system: person(45, 45, 50, 40, { type: "Pirate" }), items: [autoPistol],
      },
      {
        name: "Guard", type: "npc", portrait: "user-shield", unlinked: true, at: [[7, 3]],
        system: person(50, 50, 50, 50, { type: "Human" }), items: [autoPistol, item("Skeinsuit", "armor", { defense: 3, equipped: true })],
      },
    ],
  }),
  dataModel: {
    optional: ["system.*.modifier", "system.stamina.max"],
    limits: { "system.stamina.*": { min: 0, max: 100 }, "system.defense": { min: 0 } },
  },
  prepare(actor) {
    for (const key of ABILITIES) derive(actor, `${key}.total`, number(actor, `${key}.value`));
    derive(actor, "stamina.max", Math.floor((number(actor, "str.total") + number(actor, "dex.total")) / 2));
    derive(actor, "stamina.current", clamp(number(actor, "stamina.current"), 0, number(actor, "stamina.value")));
  },
  sheet: (actor) => ({
    health: [{ label: "Stamina", path: "system.stamina.current", max: number(actor, "stamina.value") }],
    bar: number(actor, "stamina.current") / number(actor, "stamina.value"),
    stats: { str: number(actor, "str.total"), dex: number(actor, "dex.total") },
    weapons: itemsOf(actor, "weapon").map((weapon) => ({ item: weapon, detail: text(weapon, "damage") })),
  }),
  async attack(client, actor, weapon) {
    const skill = itemsOf(actor, "skill").find(
      ({ name }) => name.toLowerCase() === text(weapon, "skill").toLowerCase(),
    );
    const level = skill ? number(skill, "level") : number(weapon, "skillLevel");
    const ability = number(actor, weapon.system.weaponType === "ranged" ? "dex.total" : "str.total");
    const chance = clamp(ability + 10 * level, 1, 100);
    const die = await roll(client, "1d100");
    const damage = await roll(client, diceOf(weapon));
    const rows = [];
    for (const target of client.user.targets) {
      const { id, name, actor: victim } = target;
      if (!victim) continue;
      const range = rangeOf(weapon, distanceTo(actor, target));
      const hit = range.modifier !== undefined && die.total <= clamp(chance + range.modifier, 1, 100);
      const worn = itemsOf(victim, "armor").filter(({ system }) => system.equipped);
      const defence = worn.reduce((sum, armour) => sum + number(armour, "defense"), 0);
      const net = Math.max(damage.total - defence, 0);
      const lost = Math.min(Math.round(net), number(victim, "stamina.current"));
      if (hit && victim.isOwner) await applyDamage(victim, net);
      const result = victim.isOwner
        ? html`<span class="sf-applied">-${lost} STA</span>`
        : html`<button type="button" class="sf-apply-damage" data-token-id="${id}" data-net="${net}">
            Apply ${net}
          </button>`;
      rows.push(
        html`<div class="sf-target-row">
          <span class="sf-target-name">${name}</span> ${range.label} <span class="sf-target-def">DEF ${defence}</span>
          <span class="sf-target-net">${net} dmg</span> ${badge(hit)} ${hit && result}
        </div>`,
      );
    }
    const content = html`<div class="sf-attack-card">
      <div class="sf-attack-header">
        <span class="sf-weapon-name">${weapon.name}</span> ${!rows.length && badge(die.total <= chance)}
      </div>
      <div class="sf-attack-line">To-hit: <b>${die.total}</b> vs ${chance}</div>
      <div class="sf-attack-line">
        Damage: <b>${damage.total}</b> <span class="sf-formula">(${damage.formula})</span>
      </div>
      ${rows}
    </div>`.text;
    // The system puts the roll mode in the message's data, where Foundry probably ignores it.
    return post(client, actor, { content, rolls: [die, damage] }, { audience: "public" });
  },
  damage: (client, actor, weapon, choices) =>
    postRoll(client, actor, diceOf(weapon), `${escapeHTML(weapon.name)} damage`, choices),
  check: (client, actor, stat, choices) => postRoll(client, actor, "1d100", `${stat} check`, choices),
  initiative: (client, actor, choices) => postRoll(client, actor, "1d10", "Initiative", choices),
  async cardButton(client, { tokenId = "", net }) {
    const victim = client.canvas.tokens.get(tokenId)?.actor;
    if (victim && net) await applyDamage(victim, Number(net));
  },
};
