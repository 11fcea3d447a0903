import { getProperty } from "../../practice/shared/data.ts";
import { openTable } from "./open-table.js";

const mapped = (paths) => ({ paths: { version: 1, paths } });
const WORLDBUILDING_STATS = Object.fromEntries(["str", "dex", "rs"].map((id) => [id, `system.attributes.${id}.value`]));

/** Each has the table's options, an unlinked victim, and the path of the number that hits change. */
export const GAMES = {
  "star-frontiers": { options: {}, victim: "Thug 1", path: "system.stamina.value" },
  starfrontiers: { options: { system: "starfrontiers" }, victim: "Thug 1", path: "system.stamina.current" },
  worldbuilding: {
    options: {
      system: "worldbuilding",
      settings: mapped({ stamina: "system.health.value", maxStamina: "system.health.max", ...WORLDBUILDING_STATS }),
    },
    victim: "Thug 1",
    path: "system.health.value",
  },
  cyberpunk2020: { options: { system: "cyberpunk2020" }, victim: "Booster 1", path: "system.damage" },
  "foe-rpg": { options: { system: "foe-rpg" }, victim: "Raider 1", path: "system.locations.head.wounds" },
  "house, with our hit points": {
    options: { ruleset: "house", settings: { "house-health": "module" } },
    victim: "Orc 1",
    path: "system.attributes.hp.value",
  },
  "house, with the system’s hit points": {
    options: { ruleset: "house" },
    victim: "Orc 1",
    path: "system.attributes.hp.value",
  },
};

/** Somebody whom the GM hurts and heals. Each of those gives its card, as the GM sees it. */
export class Patient {
  constructor(table, name, path) {
    Object.assign(this, { table, name, path });
  }

  get health() {
    return getProperty(this.table.sheet(this.name), this.path);
  }

  get wounds() {
    const { gm } = this.table;
    return gm.api.wounds(gm.token(this.name).uuid);
  }

  get conditions() {
    return this.table.conditions(this.name);
  }

  get state() {
    return { health: this.health, wounds: this.wounds, conditions: this.conditions };
  }

  /** Posts a hurt and leaves it waiting. */
  async threaten(damage, part = "body", order = {}) {
    return this.table.cardView(await this.table.gm.hurt([this.name], { damage, part, ...order }));
  }

  /** Every save on a d100 or a d20 is passed, unless `dice` say otherwise. */
  async hurt(damage, part, { dice = { d100: [1, 1, 1], d20: [20, 20] }, ...order } = {}) {
    const card = await this.threaten(damage, part, order);
    await card.applyAll(dice);
    this.table.hub.dice.clear();
    return card;
  }

  async heal(amount, part) {
    return this.table.cardView(await this.table.gm.heal([this.name], { amount, ...(part && { part }) }));
  }

  /** Types a number on the sheet. */
  type(value, path = this.path) {
    return this.table.gm.updateActor(this.name, { [path]: value });
  }

  /** Deletes the effect of this name, as on the sheet. */
  end(name) {
    const { gm } = this.table;
    return gm.act(() => gm.actor(this.name).effects.getName(name).delete());
  }
}

/** Opens one of `GAMES`. Takes another `victim`, and more options for the table. */
export async function openPatient(game = "star-frontiers", { victim, settings, ...more } = {}) {
  const { options, victim: usual, path } = GAMES[game];
  const seats = await openTable({ ...options, ...more, settings: { ...options.settings, ...settings } });
  return { ...seats, patient: new Patient(seats.table, victim ?? usual, path) };
}
