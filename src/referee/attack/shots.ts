import { findToken, type TokenDoc } from "../../foundry/documents.ts";
import { planOf } from "../../hosts/body.ts";
import { findPart } from "../../rules/body-plan.ts";
import { initialValues, type Values } from "../../rules/field.ts";
import { requireBounded } from "../../rules/formula.ts";
import { requireWithin, shortened } from "../../rules/limits.ts";
import type { Survey } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { AIM_REMARKS, type Card, type CardShot, isAboutRoll } from "../card/card.ts";
import { addParty, planOn } from "../card/parties.ts";
import type { Attack } from "../card/read-attack.ts";
import { surveyOf } from "../card/survey.ts";
import { aimValues } from "../victim/aim.ts";
import { coverOf } from "../victim/cover.ts";
import { lastingInjuries } from "../victim/lasting-injury.ts";

/** Takes values from the game system or the map. The GM's corrections stay on top. */
export function layValues(shot: CardShot, values: Values = {}): void {
  for (const value of Object.values(values)) if (typeof value === "number") requireWithin("number", value);
  const { corrections } = shot;
  Object.assign(corrections?.under ?? shot.values, values);
  if (corrections) shot.values = { ...corrections.under, ...corrections.values };
}

/** Gives a shot its target's body. An aim or a correction at a part that this body lacks is set aside. */
export function fitToBody(card: Card, shot: CardShot, token: TokenDoc | undefined): void {
  shot.target = token && addParty(card, token);
  const plan = planOn(card, shot.target);
  const { doubt } = planOf(rulesetById(card.ruleset), token?.actor ?? undefined);
  for (const hit of [...shot.hits, ...(shot.shelved ?? [])]) {
    const part = hit.part ?? hit.lackedPart;
    const fits = hit.strike.bystander !== undefined || findPart(plan, part) !== undefined;
    [hit.part, hit.lackedPart] = fits ? [part, undefined] : [undefined, part];
  }
  const aim = shot.aim ?? shot.lackedAim;
  [shot.aim, shot.lackedAim] = findPart(plan, aim)?.aim === undefined ? [undefined, aim] : [aim, undefined];
  shot.remarks = [
    ...shot.remarks.filter((remark) => isAboutRoll(remark) || remark.key.startsWith("host.")),
    ...(doubt ? [doubt] : []),
    ...(shot.lackedAim === undefined ? [] : [AIM_REMARKS.noPart]),
  ];
}

function survey(card: Card, { attacker, target, values }: CardShot): Survey | undefined {
  return surveyOf(rulesetById(card.ruleset), findToken(attacker.token), findToken(target?.token), values);
}

/** Gives the bystanders the roles that a survey found, apart from those whom the GM placed. */
function takeSurvey(card: Card, shot: CardShot, { values, bystanders }: Survey = { values: {}, bystanders: [] }): void {
  requireWithin("hits", bystanders.length);
  layValues(shot, values);
  for (const each of shot.bystanders) if (!each.placed || each.token === shot.target?.token) each.role = undefined;
  for (const [rank, { id, role }] of bystanders.entries()) {
    const known = shot.bystanders.find(({ token }) => token === id);
    if (known) Object.assign(known, { rank }, !known.placed && { role });
    else shot.bystanders.push({ ...addParty(card, findToken(id)), role, rank });
  }
}

/** Points a shot at a token: its body, its cover, and who stands around it. */
export function pointAt(card: Card, shot: CardShot, token: TokenDoc | undefined, inCover = false): void {
  fitToBody(card, shot, token);
  shot.cover = coverOf(token, planOn(card, shot.target), inCover);
  takeSurvey(card, shot, survey(card, shot));
}

/** Changes a shot's values. Tokens may have moved since the roll, so it is surveyed again only if the change matters. */
export function changeValues(card: Card, shot: CardShot, change: () => void): void {
  const before = JSON.stringify(survey(card, shot));
  change();
  layValues(shot);
  const after = survey(card, shot);
  if (JSON.stringify(after) !== before) takeSurvey(card, shot, after);
}

/** How many hits a card could come to, whatever the dice say. */
export function mostHits({ ruleset, shots }: Card): number {
  const onTarget = (shot: CardShot): number => Math.max(rulesetById(ruleset).mostHits?.(shot) ?? 1, 1);
  return shots.reduce((sum, shot) => sum + onTarget(shot) + shot.bystanders.filter(({ role }) => role).length, 0);
}

function calledPart(card: Card, token: TokenDoc | undefined, called: readonly string[] = []): string | undefined {
  if (called.length < 2) return called[0];
  const { plan } = planOf(rulesetById(card.ruleset), token?.actor ?? undefined);
  return called.find((id) => findPart(plan, id)) ?? called[0];
}

/** Every attack comes through here, so this is where what a player can send or store is bounded. */
export function addShots(card: Card, { actor, token, weapon, rolls, aim, injuries = [], remarks = [] }: Attack): void {
  requireWithin(
    "hits",
    rolls.reduce((sum, { targets }) => sum + (targets.length || 1), card.shots.length),
  );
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

  for (const [index, { roll, verdict, values, inCover, called, landed, taken = 0, ...rest }] of rolls.entries()) {
    const damage = rest.damage ?? weapon.damage;
    requireBounded(damage ?? "");
    for (const number of [roll ?? 0, taken]) requireWithin("number", number);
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
        weapon: shortened(weapon.name),
        weaponLabel: weapon.label,
        damage,
        damageTypes: weapon.damageTypes,
        attacker,
        roll,
        verdict,
        taken,
        offers: structuredClone(offers),
        values: initialValues(ruleset.attackFields.filter(({ id }) => !rest.asks?.includes(id))),
        aim: (isAimed ? aim?.part : undefined) ?? calledPart(card, findToken(target), called),
        landed,
        aimEffect: aim?.id,
        cover: [],
        bystanders: [],
        remarks: [...remarks, ...(weapon.doubts ?? [])],
        hits: [],
      };
      layValues(shot, { ...weapon.values, ...values, ...(isAimed && aimValues(ruleset, aimed.values)) });
      pointAt(card, shot, findToken(target), inCover);
      if (aimed && !targets.includes(aimed.target)) shot.remarks.push(AIM_REMARKS.otherTarget);
      card.shots.push(shot);
    }
  }
  requireWithin("hits", mostHits(card));
}
