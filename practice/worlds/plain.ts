import { TokenDocument } from "../client/scene.ts";
import { escapeHTML, html, Markup } from "../shared/html.ts";
import type { Data } from "../shared/data.ts";
import { fight, item } from "./fight.ts";
import type { Host } from "./host.ts";
import { clamp, derive, itemsOf, number, post, postRoll, roll, text } from "./play.ts";
import { door, low, solid } from "./walls.ts";

const STATS = ["str", "dex", "rs"];

/** The same fight for both systems that have no rules of their own. */
function brawl(
  sheet: (stamina: number, stats: Record<string, number>) => Data,
  weapon: (name: string, chance: number, damage: string) => Data,
  bar?: string,
): Host["world"] {
  return fight({
    bar,
    scenes: ["Warehouse", "Back Street"],
    walls: [low(7, 3, 7, 4), solid(7, 0, 7, 1.8), door(7, 4.8, 7, 6), solid(7, 6, 7, 7), solid(7, 4.8, 10, 4.8)],
    order: ["Thug 2", "Rook", "Thug 1", "Thug 3", "Medic"],
    // prettier-ignore
    fighters: [
      {
        name: "Rook", type: "character", portrait: "user-astronaut", player: "player", at: [[2, 3]],
        system: sheet(55, { str: 50, dex: 80, rs: 60 }), items: [weapon("Laser Pistol", 80, "2d10")],
      },
      {
        name: "Medic", type: "character", portrait: "user-doctor", player: "player2", at: [[1, 1]],
        system: sheet(40, { str: 40, dex: 55, rs: 55 }), items: [weapon("Auto Pistol", 55, "1d10")],
      },
      {
        name: "Thug", type: "character", portrait: "user-ninja", unlinked: true,
        at: [[4, 3], [5, 1], [5, 5], [6, 2], [6, 4], [7, 1], [7, 3], [7, 5]],
        system: sheet(45, { str: 45, dex: 50, rs: 40 }), items: [weapon("Auto Pistol", 35, "1d10")],
      },
    ],
  });
}

function attributes(values: Record<string, number | string>): Data {
  const entries = Object.entries(values).map(([key, value]): [string, Data] => [
    key,
    { value, label: key, dtype: typeof value === "number" ? "Number" : "Formula" },
  ]);
  return { attributes: Object.fromEntries(entries), groups: {} };
}

export const worldbuilding: Host = {
  system: { id: "worldbuilding", title: "Simple Worldbuilding", version: "0.8.2", primaryTokenAttribute: "health" },
  sheetVersion: 1,
  ruleset: "star-frontiers",
  tip: "Press Attack. The GM’s card asks once for what it cannot read; Sheet mapping is in the GM’s settings.",
  openingTarget: "Thug 1",
  world: brawl(
    (stamina, stats) => ({
      health: { value: stamina, min: 0, max: stamina },
      power: { value: 5, min: 0, max: 5 },
      ...attributes(stats),
    }),
    (name, chance, damage) => item(name, "item", { quantity: 1, ...attributes({ chance, damage }) }),
  ),
  prepare(actor) {
    for (const [key, { dtype, value, min, max }] of Object.entries(
      (actor.system.attributes ?? {}) as Record<string, Data>,
    )) {
      if (dtype === "Resource")
        derive(actor, `attributes.${key}.value`, clamp(Number(value), Number(min), Number(max)));
    }
  },
  sheet: (actor) => ({
    health: [{ label: "Health", path: "system.health.value", max: number(actor, "health.max") }],
    bar: number(actor, "health.value") / number(actor, "health.max"),
    stats: Object.fromEntries(STATS.map((key) => [key, number(actor, `attributes.${key}.value`)])),
    weapons: itemsOf(actor, "item").map((weapon) => ({
      item: weapon,
      detail: text(weapon, "attributes.damage.value"),
    })),
  }),
  attack(client, actor, weapon, choices) {
    const chance = number(weapon, "attributes.chance.value") + (choices.modifier ?? 0);
    return postRoll(client, actor, `1d100cs<=${Math.max(chance, 0)}`, `${escapeHTML(weapon.name)} attack`, choices);
  },
  damage: (client, actor, weapon, choices) =>
    postRoll(client, actor, text(weapon, "attributes.damage.value"), `${escapeHTML(weapon.name)} damage`, choices),
  check: (client, actor, stat, choices) =>
    postRoll(client, actor, `1d100cs<=${number(actor, `attributes.${stat}.value`)}`, `${stat} check`, choices),
  initiative: (client, actor, choices) => postRoll(client, actor, "1d10", "Initiative", choices),
};

/** The sheet author's own HTML, with nothing to say what kind of roll it is. */
const authoredRoll = async (
  ...[client, actor, formula, label, choices]: Parameters<typeof postRoll>
): Promise<unknown> => {
  const rolled = await roll(client, formula);
  const content = html`<div class="custom-system-roll">
    <p>${label}</p>
    ${new Markup(rolled._markup())}
  </div>`.text;
  return post(client, actor, { content, rolls: [rolled] }, choices);
};

const asText = (values: Record<string, number | string>): Data =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, String(value)]));

export const customSystemBuilder: Host = {
  system: { id: "custom-system-builder", title: "Custom System Builder", version: "5.0.0" },
  sheetVersion: 2,
  ruleset: "star-frontiers",
  tip: "Press Attack. The GM’s card asks once for what it cannot read; Sheet mapping is in the GM’s settings.",
  openingTarget: "Thug 1",
  world: brawl(
    (stamina, stats) => ({ props: asText({ stamina, sta: stamina, ...stats }) }),
    (name, chance, damage) => item(name, "equippableItem", { props: asText({ chance, damage }) }),
    "attributeBar.stamina",
  ),
  init({ database }) {
    // The system calls its derived bars editable, since its own modifyTokenAttribute writes to the bar's `key`.
    database.classes.Token.prototype.getBarAttribute = function (
      ...args
    ): ReturnType<TokenDocument["getBarAttribute"]> {
      const bar = TokenDocument.prototype.getBarAttribute.apply(this, args);
      return bar && { ...bar, editable: true };
    };
  },
  prepare(actor) {
    // maxStamina is a formula field: whatever is written to it is lost.
    derive(actor, "props.maxStamina", String(number(actor, "props.sta")));
    derive(actor, "attributeBar.stamina", {
      key: "stamina",
      value: number(actor, "props.stamina"),
      max: number(actor, "props.sta"),
    });
  },
  sheet: (actor) => ({
    health: [{ label: "Stamina", path: "system.props.stamina", max: number(actor, "props.maxStamina") }],
    bar: number(actor, "props.stamina") / number(actor, "props.maxStamina"),
    stats: Object.fromEntries(STATS.map((key) => [key, number(actor, `props.${key}`)])),
    weapons: itemsOf(actor, "equippableItem").map((weapon) => ({ item: weapon, detail: text(weapon, "props.damage") })),
  }),
  attack(client, actor, weapon, choices) {
    const chance = number(weapon, "props.chance") + (choices.modifier ?? 0);
    return authoredRoll(client, actor, "1d100", `${weapon.name}: needs ${chance} or less`, choices);
  },
  damage: (client, actor, weapon, choices) =>
    authoredRoll(client, actor, text(weapon, "props.damage"), `${weapon.name} damage`, choices),
  check: (client, actor, stat, choices) => authoredRoll(client, actor, "1d100", `${stat} check`, choices),
  initiative: (client, actor, choices) => authoredRoll(client, actor, "1d10", "Initiative", choices),
};
