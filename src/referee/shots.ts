import { surveyOf } from "../foundry/battlefield.ts";
import { type Character, findToken, type Pawn, type Player } from "../foundry/documents.ts";
import { currentRuleset, optionsOf, setting } from "../foundry/settings.ts";
import { planOf } from "../hosts/body.ts";
import type { HostShot, Weapon } from "../hosts/host.ts";
import { findPart } from "../rules/body-plan.ts";
import { initialValues } from "../rules/field.ts";
import { rulesetById } from "../rules/rulesets.ts";
import { say } from "../rules/text.ts";
import { aimValues } from "./aim.ts";
import type { Card, CardShot } from "./card.ts";
import { coverOf } from "./cover.ts";
import { lastingInjuries } from "./lasting-injury.ts";
import type { Marked } from "./mark.ts";
import { enlist, planOn } from "./parties.ts";

/** An attack, wherever it came from. Each roll is made at each of its own targets. */
export interface Attack {
  actor: Character | undefined;
  token: Pawn | undefined;
  weapon: Weapon;
  rolls: (Partial<HostShot> & { targets: readonly string[] })[];
  aim: Marked | undefined;
  injuries?: readonly string[];
}

export function blankCard(roller: Player, blind: boolean, source: string | null, late: boolean): Card {
  const ruleset = currentRuleset();
  // A blind roller must not learn that they hit, so the bump is the GM's.
  const gm = roller.isGM ? roller.id : game.user.id;
  const gmChooser = setting("gmBump") === "ask" ? gm : null;
  const chooser = roller.isGM || blind ? gmChooser : roller.id;
  const options = optionsOf(ruleset);
  return {
    ruleset: ruleset.id,
    options,
    plans: [],
    source,
    chooser,
    late,
    dismissed: false,
    dice: [],
    shots: [],
    operation: null,
  };
}

/** Gives a shot its target's body, dropping an aim or a correction at a part that this body lacks. */
export function fitToBody(card: Card, shot: CardShot, token: Pawn | undefined): void {
  shot.target = token && enlist(card, token);
  const plan = planOn(card, shot.target);
  const { doubt } = planOf(rulesetById(card.ruleset), token?.actor ?? undefined);
  shot.remarks = doubt ? [doubt] : [];
  for (const hit of shot.hits) hit.part = findPart(plan, hit.part)?.id;
  if (shot.aim !== undefined && findPart(plan, shot.aim)?.aim === undefined) {
    shot.aim = undefined;
    shot.remarks.push(say("doubt.aimPart"));
  }
}

/** Points a shot at a token: its body, its cover, and who stands around it. */
export function pointAt(card: Card, shot: CardShot, token: Pawn | undefined, inCover = false): void {
  fitToBody(card, shot, token);
  shot.cover = coverOf(token, planOn(card, shot.target), inCover);
  const survey = surveyOf(rulesetById(card.ruleset), findToken(shot.attacker.token), token, shot.values);
  Object.assign(shot.values, survey?.values);
  shot.bystanders = (survey?.bystanders ?? []).map(({ id, role }) => ({ ...enlist(card, findToken(id)), role }));
}

export function addShots(card: Card, { actor, token, weapon, rolls, aim, injuries = [] }: Attack): void {
  const ruleset = rulesetById(card.ruleset);
  const attack = (card.shots.at(-1)?.attack ?? -1) + 1;
  const attacker = enlist(card, token, actor);
  const aimed = aim?.mark.aim;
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
        ...{ attack, index, count: rolls.length, place, shares: targets.length },
        ...{ weapon: weapon.name, damage: weapon.damage, damageTypes: weapon.damageTypes },
        ...{ attacker, roll, verdict, taken, offers: structuredClone(offers) },
        values: {
          ...initialValues(ruleset.attackFields),
          ...weapon.values,
          ...values,
          ...(isAimed && aimValues(ruleset, aimed.values)),
        },
        aim: isAimed ? aim?.mark.part : undefined,
        aimEffect: aim?.id,
        ...{ cover: [], bystanders: [], remarks: [], hits: [] },
      };
      pointAt(card, shot, findToken(target), inCover);
      if (aimed && !targets.includes(aimed.target)) shot.remarks.push(say("doubt.aimTarget"));
      card.shots.push(shot);
    }
  }
}
