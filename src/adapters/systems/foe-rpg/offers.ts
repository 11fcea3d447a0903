import type { ActorDoc, ItemDoc } from "../../../foundry/documents.ts";
import type { SituationalModifier } from "../../../rules/attack/shot.ts";
import { text } from "../../../rules/values/text.ts";
import { PENALTIES_ID } from "../../penalties.ts";
import { kindOf } from "../../item-kinds.ts";
import { at, itemsOf, listAt, numberAt, textAt } from "../../reading/sheet.ts";
import { spellQuestion } from "./names.ts";
import { race } from "./body.ts";

export function isMelee(item: ItemDoc): boolean {
  return ["melee", "unarmed"].includes(textAt(item, "system.skill"));
}

export function isArea(item: ItemDoc): boolean {
  return at(item, "system.aoe.enabled") === true || ["explosive", "bigGunsAoe"].includes(textAt(item, "system.kind"));
}

/** The later versions put a caster's weapons in its telekinesis, unless that is switched off on the weapon. */
export function isLevitated(actor: ActorDoc, item: ItemDoc): boolean {
  const isKnown = itemsOf(actor, "spell").some((spell) => kindOf(spellQuestion(spell)) === "telekinesis");
  const casts = Boolean(at(actor, "system.caster")) && !at(actor, "system.burnout");
  const isNatural = textAt(item, "system.skill") === "unarmed" && !numberAt(item, "system.weight");
  return isKnown && casts && !isNatural && !at(item, "system.mounted") && at(item, "flags.foe-rpg.tk") !== false;
}

/** The pounds by which a weapon in the mouth or the hands is too heavy. */
export function overweight(actor: ActorDoc, item: ItemDoc): number {
  if (at(item, "system.mounted") === true || isLevitated(actor, item)) return 0;
  const strength = numberAt(actor, "system.attributes.str.total") ?? 0;
  return Math.max((numberAt(item, "system.weight") ?? 0) - 2 * strength, 0);
}

/** The sum of one type of effect that perks and worn armour always have on these targets. Ours are left out. */
function fromPerks(actor: ActorDoc, type: string, targets: string[]): number {
  return [
    ...itemsOf(actor, "feature").filter((item) => item.id !== PENALTIES_ID && at(item, "system.active") !== false),
    ...itemsOf(actor, "armor").filter((item) => at(item, "system.equipped")),
  ]
    .flatMap((item) => listAt(item, "system.effects"))
    .filter((effect) => at(effect, "type") === type && !at(effect, "when"))
    .filter((effect) =>
      textAt(effect, "target")
        .split(",")
        .some((key) => ["all", ...targets].includes(key.trim())),
    )
    .reduce<number>((sum, effect) => sum + (numberAt(effect, "value") ?? 0), 0);
}

export function perksWith(actor: ActorDoc, item: ItemDoc, type: "accuracy" | "mfdStep" | "damage"): number {
  return fromPerks(actor, type, ["attack", textAt(item, "system.skill"), isMelee(item) ? "melee" : "ranged"]);
}

export function isCrippled(actor: ActorDoc, location: string): boolean {
  return at(actor, `system.locations.${location}.isCrippled`) === true;
}

/** What the system's dialog counts without being told, and the rules do not. */
export function systemOffers(actor: ActorDoc, item: ItemDoc): SituationalModifier[] {
  const skill = textAt(item, "system.skill");
  const attribute = textAt(actor, `system.skills.${skill}.attr`);
  const legs = ["rlLeg", "rrLeg", ...(race(actor)?.startsWith("biped") ? [] : ["flLeg", "frLeg"])];
  // The system takes every big gun to be on a battle saddle.
  const lame = skill === "bigGuns" ? legs.filter((leg) => isCrippled(actor, leg)).length : 0;
  const steps = [
    ["area", Number(isArea(item))],
    ["heavy", Math.ceil(overweight(actor, item) / 2)],
    ["maintained", listAt(actor, "system.maintained").length * (["int", "agi"].includes(attribute) ? 2 : 1)],
    ["perks", 0 - perksWith(actor, item, "mfdStep") - fromPerks(actor, "basedStep", [attribute])],
  ] as const;
  const situationalModifiers: SituationalModifier[] = [
    ...steps.map(([id, amount]): SituationalModifier => ({
      id,
      name: text(`offer.${id}`),
      amount,
      measure: "steps",
      on: true,
    })),
    { id: "legs", name: text("equestria.modifier.legs"), amount: lame, measure: "steps", on: true },
    { id: "accuracy", name: text("offer.perks"), amount: perksWith(actor, item, "accuracy"), on: true },
  ];
  return situationalModifiers.filter(({ amount }) => amount !== 0);
}
