import { currentRuleset } from "../../foundry/settings.ts";
import { requireWithin } from "../../rules/values/limits.ts";
import { draftCard, type Origin } from "../card/building/draft.ts";
import { readDeclaration } from "../card/reading/read-attack.ts";
import type { Declaration, Pass } from "../card/stored/attack-flag.ts";
import { makeCard } from "./make-card.ts";
import { rememberWeapon, rememberWeaponUse } from "./remember-weapon.ts";
import { noteWeaponInHand } from "./take-up.ts";

/** Refuses now what a GM would refuse later, for attacks that must wait for one. */
export function checkDeclarations(declarations: readonly Declaration[], origin: Origin): void {
  requireWithin("attacks", declarations.length);
  const attacks = declarations.map((declaration) => readDeclaration(declaration, origin.roller));
  draftCard("preview", attacks, origin);
}

/** Rolls attacks from the Attack window or a macro onto one card. If it posts none, it says why. */
export async function declare(
  id: string,
  declarations: readonly Declaration[],
  origin: Origin,
): Promise<Pass | undefined> {
  const attacks = declarations.map((declaration) => readDeclaration(declaration, origin.roller));
  const why = await makeCard(id, attacks, origin);
  if (!game.messages.has(id)) return why;
  const lastWeapons = new Map(attacks.map(({ actor, weapon }) => [actor, weapon]));
  await Promise.all([...lastWeapons].map(([actor, weapon]) => noteWeaponInHand(currentRuleset(), actor, weapon)));
  for (const [index, { actor, weapon, isTyped }] of attacks.entries()) {
    if (!declarations[index]?.remember) continue;
    await (isTyped
      ? rememberWeapon(currentRuleset(), actor, weapon)
      : rememberWeaponUse(currentRuleset(), actor, weapon));
  }
  return undefined;
}
