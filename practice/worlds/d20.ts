import type { Actor } from "../client/actor.ts";
import { status } from "../client/statuses.ts";
import type { Data } from "../shared/data.ts";
import { escapeHTML, html, Markup } from "../shared/html.ts";
import { idOf } from "../shared/protocol.ts";
import { fight, item } from "./fight.ts";
import type { Host } from "./host.ts";
import { injuries, withEffect } from "./injuries.ts";
import { derive, itemsOf, number, post, postRoll, roll, signed, text } from "./play.ts";
import { FAR_SIDE, low } from "./walls.ts";

/** Each status's id, its name in English and its icon. */
const STATUSES = [
  ["stunned", "Stunned", "daze"],
  ["poisoned", "Poisoned", "poison"],
  ["prone", "Prone", "falling"],
  ["blinded", "Blinded", "blind"],
  ["unconscious", "Unconscious", "unconscious"],
  ["dead", "Dead", "skull"],
  ["frightened", "Frightened", "terror"],
] as const;

function creature(hp: number, ac: number, scores?: Record<"str" | "dex" | "con", number>): Data {
  const abilities = scores && Object.fromEntries(Object.entries(scores).map(([key, value]) => [key, { value }]));
  return {
    attributes: { hp: { value: hp, max: hp }, ac: { value: ac }, movement: { walk: 30 } },
    ...(abilities && { abilities }),
  };
}

const weapon = (name: string, bonus: number, damage: string): Data => item(name, "weapon", { bonus, damage });

const abilitiesOf = (actor: Actor): string[] => Object.keys(actor.system.abilities ?? {});

/** A mode below 0 is disadvantage, and one above it advantage. */
export function d20Plus(bonus: number, mode = 0): string {
  const die = mode === 0 ? "1d20" : `2d20${mode < 0 ? "kl" : "kh"}`;
  return bonus ? `${die}${signed(bonus)}` : die;
}

export const SLOWS = withEffect("feat", "system.attributes.movement.walk", -10);

/** An invented game system, for which the module has no adapter. Its damage rolls have a button that takes them off the selected tokens' bars. */
export const d20: Host = {
  system: { id: "d20", title: "Practice d20", version: "1.0.0", primaryTokenAttribute: "attributes.hp" },
  sheetVersion: 2,
  tip: "Press Attack, then the Damage button beside it. The GM selects the target and presses Apply damage in chat.",
  openingTarget: "Orc 1",
  world: {
    ...injuries(SLOWS, withEffect("feat", "system.attributes.attackMode", -1)),
    ...fight({
      scenes: ["Ruined Keep", "Forest Road"],
      grid: { distance: 5, units: "ft" },
      walls: [low(7, 3, 7, 4), ...FAR_SIDE],
      order: ["Orc 2", "Fighter", "Orc 1", "Orc 3", "Rogue", "Wolf", "Golem"],
      // prettier-ignore
      fighters: [
      {
        name: "Fighter", type: "character", portrait: "user-shield", player: "player", at: [[2, 3]],
        system: creature(30, 16, { str: 16, dex: 12, con: 14 }), items: [weapon("Longsword", 5, "1d8+3")],
      },
      {
        name: "Rogue", type: "character", portrait: "user-secret", player: "player2", at: [[1, 1]],
        system: creature(18, 14, { str: 10, dex: 16, con: 9 }), items: [weapon("Shortbow", 5, "1d6+3")],
      },
      {
        name: "Orc", type: "npc", portrait: "user-ninja", unlinked: true, at: [[3, 3], [5, 1], [7, 3]],
        system: creature(20, 13, { str: 15, dex: 11, con: 12 }), items: [weapon("Axe", 4, "1d12+2")],
      },
      {
        name: "Wolf", type: "npc", portrait: "paw", unlinked: true, at: [[4, 5]],
        system: creature(11, 12, { str: 12, dex: 14, con: 10 }), items: [weapon("Bite", 3, "1d6+1")],
      },
      {
        name: "Golem", type: "npc", portrait: "robot", at: [[9, 6]],
        system: creature(60, 17), items: [weapon("Fist", 6, "2d8+4")],
      },
    ],
    }),
  },
  statuses: STATUSES.map(([id, , icon]) => ({ ...status(id, `D20.Status.${id}`, icon), _id: idOf(`d20${id}`) })),
  replacesStatuses: true,
  translations: { D20: { Status: Object.fromEntries(STATUSES.map(([id, name]) => [id, name])) } },
  dataModel: { optional: [], limits: { "system.attributes.hp.*": { min: 0 } } },
  prepare(actor) {
    for (const key of abilitiesOf(actor))
      derive(actor, `abilities.${key}.mod`, Math.floor((number(actor, `abilities.${key}.value`) - 10) / 2));
  },
  sheet: (actor) => ({
    health: [{ label: "Hit points", path: "system.attributes.hp.value", max: number(actor, "attributes.hp.max") }],
    bar: number(actor, "attributes.hp.value") / number(actor, "attributes.hp.max"),
    stats: Object.fromEntries(abilitiesOf(actor).map((key) => [key, number(actor, `abilities.${key}.value`)])),
    speed: number(actor, "attributes.movement.walk"),
    weapons: itemsOf(actor, "weapon").map((item) => ({ item, detail: text(item, "damage") })),
  }),
  attack(client, actor, weapon, choices) {
    const formula = d20Plus(number(weapon, "bonus") + (choices.modifier ?? 0), number(actor, "attributes.attackMode"));
    return postRoll(client, actor, formula, `${escapeHTML(weapon.name)} - Attack Roll`, choices);
  },
  async damage(client, actor, weapon, choices) {
    const rolled = await roll(client, text(weapon, "damage"));
    const content = html`${new Markup(rolled._markup())}
      <button type="button" data-action="applyDamage" data-amount="${rolled.total}">Apply damage</button>`.text;
    return post(
      client,
      actor,
      { flavor: `${escapeHTML(weapon.name)} - Damage Roll`, content, rolls: [rolled] },
      choices,
    );
  },
  async cardButton(client, { action, amount }) {
    if (action !== "applyDamage") return;
    for (const { actor } of client.canvas.tokens.controlled)
      await actor?.modifyTokenAttribute("attributes.hp", -Number(amount), true);
  },
  check(client, actor, stat, choices) {
    const formula = d20Plus(number(actor, `abilities.${stat}.mod`) + (choices.modifier ?? 0));
    return postRoll(client, actor, formula, `${stat.toUpperCase()} - Ability Check`, choices);
  },
  initiative: (client, actor, choices) =>
    postRoll(client, actor, d20Plus(number(actor, "abilities.dex.mod")), "Initiative", choices),
};
