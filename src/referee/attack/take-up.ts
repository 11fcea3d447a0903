import type { ActorDoc, MessageDoc } from "../../foundry/documents.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { knownAdapter } from "../../adapters/current.ts";
import type { Weapon } from "../../adapters/adapter.ts";
import { stickingValues, weaponItems } from "../../adapters/weapons.ts";
import { shortened } from "../../rules/values/limits.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { longestNamed } from "../../rules/values/words.ts";
import { flavorOf } from "../../adapters/reading/flavor.ts";
import { canBeHeld, inHandOf, weaponOnSheet, weaponId, weaponsOf } from "../creature/weapons.ts";
import { updateFlags } from "../writer/writes.ts";

// Whoever attacks with a weapon has it in hand from then on, whether or not the attack gets a card.

type Used = Pick<Weapon, "item" | "name" | "values">;

/** Notes the weapon of an attack on its attacker, where that is news. A spell or a kick leaves the hand as it was. */
export async function noteWeaponInHand(ruleset: Ruleset, actor: ActorDoc, used: Used): Promise<void> {
  const listed = weaponOnSheet(ruleset, actor, used);
  const { item = null, name, unheld } = listed ?? { ...used, unheld: false };
  const noted = { item, name: shortened(name), values: stickingValues(ruleset, used.values) };
  const [now] = weaponsOf(ruleset, actor, inHandOf(actor));
  if (now?.id === weaponId(noted)) {
    if (Object.entries(noted.values).every(([id, value]) => now.values[id] === value)) return;
  } else if (unheld || name === "" || !canBeHeld(ruleset, used)) return;
  await updateFlags(actor, { inHand: noted });
}

/** Follows a correction of how the weapon in hand is held. */
export async function changeGrip(ruleset: Ruleset, actor: ActorDoc, used: Used): Promise<void> {
  const inHand = inHandOf(actor);
  if (inHand && weaponId(inHand) === weaponId(weaponOnSheet(ruleset, actor, used) ?? used))
    await noteWeaponInHand(ruleset, actor, used);
}

/** The speaker's own weapon that is named by a roll which the module does not resolve. */
export function weaponRolled(message: MessageDoc): Weapon | undefined {
  const { author, speakerActor: actor } = message;
  const isSheets = knownAdapter()?.isAttack?.(message) === true;
  if (!(message.isRoll || isSheets) || !author || !actor?.testUserPermission(author, "OWNER")) return undefined;
  return longestNamed(weaponItems(currentRuleset(), actor), `${flavorOf(message)} ${isSheets ? message.content : ""}`);
}

export async function noteRolledWeapon(message: MessageDoc): Promise<void> {
  const weapon = weaponRolled(message);
  if (weapon && message.speakerActor) await noteWeaponInHand(currentRuleset(), message.speakerActor, weapon);
}
