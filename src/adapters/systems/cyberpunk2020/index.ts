import type { ActorDoc } from "../../../foundry/documents.ts";
import type { AttributePath, SystemAdapter } from "../../adapter.ts";
import { at, attributeAt, itemsOf, namedApart } from "../../reading/sheet.ts";
import { nameQuestions, unreadArmour } from "./armour.ts";
import { isNoted, readAttack, showsOwnHits } from "./attack.ts";
import { takeover } from "./takeover.ts";
import { hitsArea, isWeapon, readWeapon } from "./weapons.ts";

/** Ten wound states of four boxes. */
const DAMAGE_BOXES = 40;

const PATHS: Record<string, string> = {
  bodyModifier: "system.stats.bt.modifier",
  body: "system.stats.bt.total",
  ref: "system.stats.ref.total",
  cool: "system.stats.cool.total",
  "armour-head": "system.hitLocations.Head.stoppingPower",
  "armour-torso": "system.hitLocations.Torso.stoppingPower",
  "armour-right-arm": "system.hitLocations.rArm.stoppingPower",
  "armour-left-arm": "system.hitLocations.lArm.stoppingPower",
  "armour-right-leg": "system.hitLocations.rLeg.stoppingPower",
  "armour-left-leg": "system.hitLocations.lLeg.stoppingPower",
};

function attribute(actor: ActorDoc, stat: string): AttributePath | undefined {
  if (stat === "maxHits") return attribute(actor, "hits") && { path: "", constant: DAMAGE_BOXES };
  if (stat === "hits") return attributeAt(actor, "system.damage", { countsUpTo: DAMAGE_BOXES, min: 0 });
  const path = PATHS[stat];
  // The card asks about each piece of armour that the system could not add up.
  if (path && stat.startsWith("armour-") && Number.isNaN(at(actor, path))) return { path: "", constant: 0 };
  return attributeAt(actor, path);
}

export const adapter: SystemAdapter<"fuzion"> = {
  id: "cyberpunk2020",
  ruleset: "fuzion",
  resolvesItself: (message) =>
    at(message, "flags.cyberpunk2020") !== undefined || message.content.includes("cyberpunk-card"),
  showsOwnHits,
  attacksOptional: true,
  takeover,
  isAttack: isNoted,
  readAttack,
  cell: attribute,
  unreadArmour,
  nameQuestions,
  weapons: (actor) =>
    namedApart(
      itemsOf(actor, "weapon", "cyberware")
        .filter((item) => isWeapon(item) && !hitsArea(item))
        .map((item) => readWeapon(actor, item)),
    ),
};
