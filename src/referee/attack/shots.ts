import { surveyOf } from "../../foundry/battlefield.ts";
import { type ActorDoc, findToken, type TokenDoc } from "../../foundry/documents.ts";
import { planOf } from "../../hosts/body.ts";
import type { HostShot, Weapon } from "../../hosts/host.ts";
import { findPart } from "../../rules/body-plan.ts";
import { initialValues, type Values } from "../../rules/field.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal } from "../../rules/text.ts";
import { AIM_REMARKS, type Card, type CardShot } from "../card/card.ts";
import { addParty, planOn } from "../card/parties.ts";
import { aimValues } from "../victim/aim.ts";
import { coverOf } from "../victim/cover.ts";
import { lastingInjuries } from "../victim/lasting-injury.ts";
import type { Cause } from "../victim/mark.ts";

/** An attack, wherever it came from. Each roll is made at each of its own targets. */
export interface Attack {
  actor: ActorDoc | undefined;
  token: TokenDoc | undefined;
  weapon: Weapon;
  rolls: (Partial<HostShot> & { targets: readonly string[] })[];
  aim: Cause | undefined;
  injuries?: readonly string[];
}

/** Gives a shot its target's body, dropping an aim or a correction at a part that this body lacks. */
export function fitToBody(card: Card, shot: CardShot, token: TokenDoc | undefined): void {
  shot.target = token && addParty(card, token);
  const plan = planOn(card, shot.target);
  const { doubt } = planOf(rulesetById(card.ruleset), token?.actor ?? undefined);
  shot.remarks = doubt ? [doubt] : [];
  for (const hit of shot.hits) hit.part = findPart(plan, hit.part)?.id;
  if (shot.aim !== undefined && findPart(plan, shot.aim)?.aim === undefined) {
    shot.aim = undefined;
    shot.remarks.push(AIM_REMARKS.noPart);
  }
}

/** Points a shot at a token: its body, its cover, and who stands around it. */
export function pointAt(card: Card, shot: CardShot, token: TokenDoc | undefined, inCover = false): void {
  fitToBody(card, shot, token);
  shot.cover = coverOf(token, planOn(card, shot.target), inCover);
  const survey = surveyOf(rulesetById(card.ruleset), findToken(shot.attacker.token), token, shot.values);
  Object.assign(shot.values, survey?.values);
  shot.bystanders = (survey?.bystanders ?? []).map(({ id, role }) => ({ ...addParty(card, findToken(id)), role }));
}

export function addShots(card: Card, { actor, token, weapon, rolls, aim, injuries = [] }: Attack): void {
  const ruleset = rulesetById(card.ruleset);
  const attack = (card.shots.at(-1)?.attack ?? -1) + 1;
  const attacker = addParty(card, token, actor);
  const aimed = aim?.aim;
  const offers = lastingInjuries(actor).map(({ id, part, amount }) => ({
    id,
    part,
    amount,
    on: injuries.includes(id),
  }));

  for (const [index, { roll, verdict, values, inCover, taken = 0, ...rest }] of rolls.entries()) {
    const targets = rest.targets.length > 0 ? rest.targets : [aimed?.target];
    for (const [place, target] of targets.entries()) {
      const isAimed = aimed !== undefined && aimed.target === target;
      const shot: CardShot = {
        id: `${attack}-${index}-${place}`,
        attack,
        index,
        count: rolls.length,
        place,
        shares: targets.length,
        weapon: weapon.name,
        weaponLabel: weapon.label,
        damage: weapon.damage,
        damageTypes: weapon.damageTypes,
        attacker,
        roll,
        verdict,
        taken,
        offers: structuredClone(offers),
        values: {
          ...initialValues(ruleset.attackFields),
          ...weapon.values,
          ...values,
          ...(isAimed && aimValues(ruleset, aimed.values)),
        },
        aim: isAimed ? aim?.part : undefined,
        aimEffect: aim?.id,
        cover: [],
        bystanders: [],
        remarks: [],
        hits: [],
      };
      pointAt(card, shot, findToken(target), inCover);
      if (aimed && !targets.includes(aimed.target)) shot.remarks.push(AIM_REMARKS.otherTarget);
      card.shots.push(shot);
    }
  }
}

export function checkTargets(ruleset: Ruleset, values: Values, uuids: readonly string[]): string[] {
  const targets = [...new Set(uuids)];
  const most = ruleset.volley(values).targets;
  if (targets.length > most) throw new Refusal("refusal.targets", { count: targets.length, most });
  return targets;
}
