import type { Item } from "../../client/actor.ts";
import { type Data, merged } from "../../shared/data.ts";
import { d20, SLOWS } from "../d20.ts";
import { item } from "../fight.ts";
import type { Host } from "../host.ts";
import { injuries, withEffect } from "../injuries.ts";

/** What an item does. The real system lets an item have several. */
export interface Activity {
  type: "attack" | "save" | "damage" | "heal";
  /** What it costs. Extra damage on a hit costs nothing, or a bonus action. */
  activation: { type: "action" | "bonus" | "" };
  target: { template: { type: string } };
  parts: { formula: string; type: string }[];
}

export const ACTIVITY_ID = "activity00000000";

export function activityOf({ system }: Item): Activity {
  return system.activity as Activity;
}

function activity(type: Activity["type"], parts: Record<string, string>, more: Partial<Activity> = {}): Activity {
  return {
    type,
    activation: { type: "action" },
    target: { template: { type: "" } },
    parts: Object.entries(parts).map(([type, formula]) => ({ formula, type })),
    ...more,
  };
}

const DAMAGE_TYPES: Record<string, string> = {
  Longsword: "slashing",
  Shortbow: "piercing",
  Axe: "slashing",
  Bite: "piercing",
  Fist: "bludgeoning",
};

const SPHERE = { target: { template: { type: "sphere" } } };

const MORE_ITEMS: Record<string, Data[]> = {
  Fighter: [
    item("Flame Tongue", "weapon", { bonus: 5, activity: activity("attack", { slashing: "1d8+3", fire: "2d6" }) }),
    item("Fireball", "spell", { activity: activity("save", { fire: "8d6" }, SPHERE) }),
    item("Cure Wounds", "spell", { activity: activity("heal", { healing: "2d8+3" }) }),
  ],
  Rogue: [
    item("Sneak Attack", "feat", { activity: activity("damage", { piercing: "2d6" }, { activation: { type: "" } }) }),
    item("Fire Bolt", "spell", { bonus: 5, activity: activity("attack", { fire: "2d10" }) }),
    item("Magic Missile", "spell", { activity: activity("damage", { force: "1d4+1" }) }),
  ],
};

const COMMON = {
  attributes: { hp: { temp: 0, tempmax: 0 }, prof: 2 },
  details: { type: { value: "humanoid" } },
  traits: { dr: { value: [] }, di: { value: [] }, dv: { value: [] }, ci: { value: [] } },
};

const OWN: Record<string, Data> = {
  Fighter: { abilities: { str: { proficient: 1 }, con: { proficient: 1 } } },
  Wolf: { details: { type: { value: "beast" } } },
  Golem: {
    abilities: { str: { value: 10 }, dex: { value: 10 }, con: { value: 10 } },
    details: { type: { value: "construct" } },
    traits: { dr: { value: ["piercing"] }, di: { value: ["fire"] }, ci: { value: ["poisoned", "stunned"] } },
  },
};

function converted(actor: Data): Data {
  const name = actor.name as string;
  const weapons = (actor.items as { name: string; system: { damage: string } }[]).map((weapon) => {
    const parts = { [DAMAGE_TYPES[weapon.name] ?? ""]: weapon.system.damage };
    return { ...weapon, system: { ...weapon.system, activity: activity("attack", parts) } };
  });
  return {
    ...actor,
    system: merged(merged(actor.system as Data, COMMON), OWN[name] ?? {}),
    items: [...weapons, ...(MORE_ITEMS[name] ?? [])],
  };
}

/** The fight of the `d20` world, with what this system's sheets have besides. */
export const world: Host["world"] = {
  ...d20.world,
  ...injuries(SLOWS, withEffect("feat", "system.abilities.con.save.roll.mode", -1)),
  Actor: d20.world.Actor?.map(converted),
};
