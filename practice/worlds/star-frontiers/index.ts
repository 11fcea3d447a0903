import type { Actor, Item } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import { status } from "../../client/statuses.ts";
import type { Audience } from "../../client/versions.ts";
import { getProperty, hasProperty } from "../../shared/data.ts";
import type { Host, RollChoices, Sheet } from "../host.ts";
import { clamp, derive, number, post, roll, signed, text } from "../play.ts";
import { attack, reference } from "./attack.ts";
import { card, cardButton, type Row, twoDigits } from "./cards.ts";
import { cast, type Generation } from "./cast.ts";
import { activeMode, damageFormula, hasDial, isMelee } from "./weapon.ts";

const LATER_STATUSES = [
  status("sf-soft-cover", "Soft Cover", "shield"),
  status("sf-hard-cover", "Hard Cover", "castle"),
  status("sf-prone", "Prone", "falling"),
  status("sf-defending", "Defending", "combat"),
  status("sf-stunned", "Stunned", "daze"),
  status("sf-unconscious", "Unconscious", "unconscious"),
  status("sf-dying", "Dying", "degen"),
  status("sf-dead", "Dead", "skull"),
  status("sf-wrong-hand", "Wrong Hand", "downgrade"),
  status("sf-unstable-slow", "Unstable (Slow)", "down"),
  status("sf-unstable-fast", "Unstable (Fast)", "hazard"),
  status("sf-flying", "Flying", "wing"),
  status("sf-hovering", "Hovering", "up"),
];

const LATER_SETTINGS = {
  autoHitUnconscious: true,
  expandedTargetSizeModTiny: -10,
  expandedTargetSizeModSmall: -5,
  expandedTargetSizeModMedium: 0,
  expandedTargetSizeModLarge: 5,
  expandedTargetSizeModGiant: 10,
  expandedTargetSizeModHuge: 20,
};

/** Metres a turn, walking and running. */
const PACES: Partial<Record<string, [number, number]>> = { dralasite: [5, 20], vrusk: [15, 35] };

function healthPath({ type }: Actor): string {
  if (type === "creature") return "abilities.sta";
  return type === "robot" || type === "vehicle" ? "structuralPoints" : "stamina";
}

function prepare(generation: Generation, actor: Actor): void {
  const path = healthPath(actor);
  if (path === "stamina") {
    const max = number(actor, "abilities.sta.value") + number(actor, "stamina.temp");
    const value = Math.min(Math.round(number(actor, "stamina.value")), max);
    derive(actor, "stamina", { value, max });
    derive(actor, "unconscious", value <= 0);
    const race = text(actor, "race");
    const [walking, running] = PACES[(actor.items.get(race)?.name ?? race).toLowerCase()] ?? [10, 30];
    derive(actor, "derived", {
      walking,
      running,
      isWounded: value <= max / 2,
      initiativeMod: Math.ceil(number(actor, "abilities.rs.value") / 10),
    });
  } else if (actor.type === "creature" && generation === "N") {
    derive(actor, `${path}.value`, clamp(number(actor, `${path}.value`), 0, number(actor, `${path}.max`)));
  } else if (actor.type === "vehicle" && !number(actor, `${path}.max`)) {
    const max = number(actor, "template.structuralPointsMax");
    derive(actor, path, { value: max, max });
  }
}

function sheet(generation: Generation, actor: Actor): Sheet {
  const path = healthPath(actor);
  const max = number(actor, `${path}.max`);
  const stats = ["str", "dex", "rs"].filter((key) => hasProperty(actor.system, `abilities.${key}`));
  const attacks = actor.type === "character" || (actor.type === "creature" && generation === "N");
  const weapons = actor.items.filter(({ type }) => attacks && (type === "weapon" || type === "creatureAttack"));
  return {
    health: [{ label: path === "structuralPoints" ? "Structure" : "Stamina", path: `system.${path}.value`, max }],
    bar: number(actor, `${path}.value`) / max,
    stats: Object.fromEntries(stats.map((key) => [key, number(actor, `abilities.${key}.value`)])),
    weapons: weapons.map((item) => ({
      item,
      detail: damageFormula(generation, item) || "stun",
      shots: generation === "R" ? 1 : number(item, "mechanics.rateOfFire"),
      burst: generation === "N" && getProperty(item.system, "mechanics.burst.available") === true,
      careful: generation === "N" && !isMelee(item),
      dial: (generation === "R" ? text(item, "ammo.uses") === "seu" : hasDial(item))
        ? { label: "SEU", path: "system.ammo.variableSetting.current" }
        : undefined,
    })),
  };
}

async function damage(
  generation: Generation,
  client: Client,
  actor: Actor,
  weapon: Item,
  choices: RollChoices,
  band = "",
): Promise<unknown> {
  const formula = damageFormula(generation, weapon, band);
  if (!formula) throw new Error(`${weapon.name} has no damage formula.`);
  const rolls = [await roll(client, formula)];
  const title = `${weapon.name} Damage`;
  const damageTypes = activeMode(weapon)?.defenseTypes ?? [text(weapon, "damageType")];
  const rows: Row[] = [
    ["Defence", damageTypes.join(", ")],
    ["Formula", formula],
  ];
  if (generation !== "N")
    return post(client, actor, { content: card({ title, subtitle: actor.name, rows, rolls }) }, choices);
  const [token] = client.user.targets;
  const target = token?.actor ? { ...reference(token.actor), tokenUuid: token.document.uuid } : null;
  const flag = {
    attacker: reference(actor),
    target,
    weapon: reference(weapon),
    damageTypes,
    damageFormula: formula,
    bandKey: band,
    damageTotal: rolls[0]?.total,
  };
  const content = card({
    kind: "weapon-damage-card",
    title,
    body: [cardButton("Apply damage", { action: "applyDamage" })],
    rolls,
  });
  return post(client, actor, { content, rolls, flags: { "star-frontiers": { damage: flag } } }, choices);
}

async function check(client: Client, actor: Actor, stat: string, choices: RollChoices): Promise<unknown> {
  const chance = number(actor, `abilities.${stat}.value`);
  const die = await roll(client, "1d100");
  const rows: Row[] = [
    ["Target", chance],
    ["Rolled", twoDigits(die.total)],
  ];
  const title = `${actor.name}: ${stat.toUpperCase()} check`;
  return post(
    client,
    actor,
    { content: card({ title, rows, outcome: { success: die.total <= chance }, rolls: [die] }) },
    choices,
  );
}

async function initiative(client: Client, actor: Actor, choices: RollChoices): Promise<unknown> {
  const modifier = number(actor, "derived.initiativeMod");
  const die = await roll(client, "1d10");
  const rows: Row[] = [
    ["Rolled", die.total],
    ["Modifier", signed(modifier)],
    ["Total", die.total + modifier],
  ];
  return post(client, actor, { content: card({ title: `${actor.name}: initiative`, rows, rolls: [die] }) }, choices);
}

export function starFrontiers(generation: Generation): Host {
  return {
    system: { id: "star-frontiers", title: "Star Frontiers", version: "0.1.2", primaryTokenAttribute: "stamina" },
    sheetVersion: 2,
    world: cast(generation),
    tip: "Press Attack, pick a part, then press Apply all in the GM’s chat. Turn the SEU dial up for heavier wounds.",
    openingTarget: "Thug 1",
    openingModifier: 20,
    statuses: generation === "N" ? LATER_STATUSES : [],
    settings: { rulesEdition: "basic", staminaCheckSource: "current", ...(generation === "N" && LATER_SETTINGS) },
    chosenSettings: { rulesEdition: "expanded" },
    dataModel: {
      optional: ["system.abilities", "system.rangeBands", "system.ammo", "system.mechanics", "system.power"],
      limits: {
        "system.stamina.*": {},
        "system.abilities.dex.value": { min: 1, max: 100 },
        "system.remaining": { min: 0 },
        "system.accumulatedDamage": { min: 0 },
      },
    },
    prepare: (actor) => prepare(generation, actor),
    sheet: (actor) => sheet(generation, actor),
    attack: (...args) => attack(generation, ...args),
    damage: (...args) => damage(generation, ...args),
    check,
    initiative,
    async cardButton(client, { action, itemUuid = "", targetActorUuid = "", rollMode, bandKey }): Promise<void> {
      const weapon = client.database.find(itemUuid) as Item | undefined;
      const victim = client.database.find(targetActorUuid) as Actor | undefined;
      const choices = { audience: rollMode as Audience };
      if (action === "rollWeaponDamage" && weapon)
        await damage(generation, client, weapon.parent as Actor, weapon, choices, bandKey);
      else if (action === "rollAvoidance" && victim) await check(client, victim, "sta", choices);
      else if (action === "applyKnockout") await victim?.toggleStatusEffect("sf-unconscious", { active: true });
      else if (action === "applyDamage")
        throw new Error("The practice table does not model the system's own damage application.");
    },
  };
}
