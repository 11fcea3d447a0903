import { type Data, getProperty, merged } from "../../shared/data.ts";
import { d20 } from "../d20.ts";
import { item } from "../fight.ts";
import type { Host } from "../host.ts";
import { injuries } from "../injuries.ts";

/** What training adds to a save at level 1. */
const TRAINED = 3;

const SAVES = { fortitude: "con", reflex: "dex", will: "wis" };

const PHYSICAL_TYPES: Record<string, string> = { Shortbow: "piercing", Bite: "piercing", Fist: "bludgeoning" };

const TRAITS: Record<string, string> = { Wolf: "animal", Golem: "construct" };

const ROGUES_OWN = [
  item("Alchemist's Fire", "weapon", { bonus: 5, damage: "2d8", damageType: "fire", splash: 2, persistent: "2" }),
  item("Ignition", "spell", { bonus: 5, damage: "2d4", damageType: "fire" }),
  item("Fireball", "spell", { save: "reflex", area: 20, damage: "6d6", damageType: "fire" }),
  item("Heal", "spell", { save: "fortitude", damage: "1d8+8", damageType: "healing,vitality" }),
];

const GOLEMS_OWN = {
  immunities: [{ type: "bleed" }, { type: "unconscious" }],
  resistances: [{ type: "fire", value: 5 }],
};

function savesOf(actor: Data): Data {
  const modifier = (ability: string): number =>
    Math.floor((Number(getProperty(actor, `system.abilities.${ability}.value`) ?? 10) - 10) / 2);
  return Object.fromEntries(
    Object.entries(SAVES).map(([save, ability]) => [save, { value: modifier(ability) + TRAINED }]),
  );
}

function converted(actor: Data): Data {
  // Every attack of an NPC is a `melee` item.
  const type = actor.type === "npc" ? "melee" : "weapon";
  const strikes = (actor.items as Data[]).map((weapon) =>
    merged(weapon, { type, system: { damageType: PHYSICAL_TYPES[String(weapon.name)] ?? "slashing" } }),
  );
  const traits = { value: [TRAITS[String(actor.name)] ?? "humanoid"] };
  const attributes = {
    hp: { temp: 0 },
    shield: { raised: false, hardness: 0 },
    immunities: [],
    weaknesses: [],
    resistances: [],
    ...(actor.name === "Golem" && GOLEMS_OWN),
  };
  return {
    ...merged(actor, { system: { attributes, details: { level: { value: 1 } }, saves: savesOf(actor), traits } }),
    items: [...strikes, ...(actor.name === "Rogue" ? ROGUES_OWN : [])],
  };
}

const effectWith = (rule: Data) => (): Data => ({
  type: "effect",
  system: { slug: null, duration: { value: -1, unit: "unlimited" }, tokenIcon: { show: true }, rules: [rule] },
});

const SLOWS = effectWith({ key: "FlatModifier", selector: "land-speed", type: "status", value: -10 });
const HINDERS = effectWith({ key: "RollTwice", selector: "attack-roll", keep: "lower", removeAfterRoll: false });

/** The fight of the `d20` world, with what this system's sheets have besides. */
export const world: Host["world"] = {
  ...d20.world,
  ...injuries(SLOWS, HINDERS),
  Actor: d20.world.Actor?.map(converted),
};
