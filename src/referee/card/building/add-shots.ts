import { findToken, type TokenDoc } from "../../../foundry/documents.ts";
import { setting } from "../../../foundry/settings.ts";
import { planOf } from "../../../adapters/body.ts";
import { findPart } from "../../../rules/body/body-plan.ts";
import { initialValues } from "../../../rules/values/field.ts";
import { requireBounded } from "../../../rules/dice/formula.ts";
import { requireWithin, shortened } from "../../../rules/values/limits.ts";
import { rulesetById } from "../../../rules/rulesets.ts";
import { text } from "../../../rules/values/text.ts";
import { aimValues } from "../../creature/aim.ts";
import type { Card, CardShot, Remark } from "../stored/card.ts";
import { takeSnapshot } from "./snapshots.ts";
import type { Attack } from "../reading/read-attack.ts";
import { cautionFor } from "./caution.ts";
import { mergeValues, pointAt } from "./shots.ts";

/** How many hits a card could come to, whatever the dice say. */
export function mostHits({ ruleset, shots }: Card): number {
  const onTarget = (shot: CardShot): number => Math.max(rulesetById(ruleset).attack.mostHits(shot), 1);
  return shots.reduce((sum, shot) => sum + onTarget(shot) + shot.bystanders.filter(({ role }) => role).length, 0);
}

/**
 * The part of a called shot. A game system's word may fit several parts, and the first that the target has is taken.
 */
function calledPart(card: Card, token: TokenDoc | undefined, called: readonly string[] = []): string | undefined {
  if (called.length < 2) return called[0];
  const { plan } = planOf(rulesetById(card.ruleset), token?.actor ?? undefined);
  return called.find((id) => findPart(plan, id)) ?? called[0];
}

/**
 * Adds one shot for each roll and target of an attack. Every attack comes through here, so this is where the limits on
 * what a player can send or store are checked.
 */
export function addShots(
  card: Card,
  { actor, token, weapon, rolls, aim, gains, switched = new Map(), remarks = [], hurt, dealt }: Attack,
): void {
  const newShots = rolls.reduce((sum, { targets }) => sum + (targets.length || 1), 0);
  requireWithin("hits", card.shots.length + newShots);
  const ruleset = rulesetById(card.ruleset);
  const attack = (card.shots.at(-1)?.attack ?? -1) + 1;
  // Direct damage has no attacker, so its name stands in for one.
  const attacker = { ...takeSnapshot(card, token, actor), ...(hurt && { name: weapon.name, open: true }) };
  const caution = actor && setting("conditionsBite") ? cautionFor(ruleset, actor, weapon) : undefined;
  for (const [index, { roll, verdict, values, inCover, called, landed, taken = 0, ...rest }] of rolls.entries()) {
    const damage = rest.damage ?? weapon.damage ?? ruleset.area.hurtOf(weapon.values)?.damage;
    requireBounded(damage ?? "");
    for (const number of [roll ?? 0, taken]) requireWithin("number", number);
    const targets = rest.targets.length > 0 ? rest.targets : [aim?.target];
    for (const [place, target] of targets.entries()) {
      const isAimed = aim?.target !== undefined && aim.target === target;
      const common = {
        id: `${attack}-${index}-${place}`,
        attack,
        index,
        count: rolls.length,
        place,
        shares: targets.length,
        weapon: shortened(weapon.name),
        damage,
        damageTypes: weapon.damageTypes,
        dealt,
        attacker,
        taken,
        situationalModifiers: [],
        values: initialValues(ruleset.attack.fields.filter(({ id }) => !rest.asks?.includes(id))),
        cover: [],
        bystanders: [],
        saves: [],
        remarks: [...remarks, ...(weapon.doubts ?? []).map((doubt): Remark => ({ about: "weapon", text: doubt }))],
        hits: [],
      };
      const part = (isAimed ? aim.part : undefined) ?? calledPart(card, findToken(target), called);
      const rolled = { roll, verdict, landed, aim: part, aimEffect: aim?.id, weaponLabel: weapon.label };
      let shot: CardShot = { ...common, ...rolled, kind: "attack", gains, ...caution, wallCover: [] };
      if (hurt) shot = { ...common, kind: "damage", hurt };
      if (rest.spare) shot = { ...common, kind: "damage", hurt: {}, blast: { setByGM: false, outside: true } };
      mergeValues(shot, { ...weapon.values, ...values, ...(isAimed && aimValues(ruleset, aim.values ?? {})) });
      pointAt(card, shot, findToken(target), inCover, switched);
      if (aim?.target !== undefined && !targets.includes(aim.target))
        shot.remarks.push({ about: "aim", text: text("doubt.aimTarget") });
      card.shots.push(shot);
    }
  }
  requireWithin("hits", mostHits(card));
}
