import { spanBetween } from "../../../foundry/battlefield.ts";
import { centreOf } from "../../../foundry/blast.ts";
import { findActor, findToken, type TokenDoc } from "../../../foundry/documents.ts";
import { setting } from "../../../foundry/settings.ts";
import { metresIn, unitName } from "../../../foundry/units.ts";
import { planOf } from "../../../adapters/body.ts";
import { findPart } from "../../../rules/body/body-plan.ts";
import { initialValues, type Values } from "../../../rules/values/field.ts";
import { requireBounded } from "../../../rules/dice/formula.ts";
import { requireWithin, shortened } from "../../../rules/values/limits.ts";
import type { Survey } from "../../../rules/ruleset.ts";
import { rulesetById } from "../../../rules/rulesets.ts";
import type { SituationalModifier } from "../../../rules/attack/shot.ts";
import { type Text, text } from "../../../rules/values/text.ts";
import { aimValues } from "../../creature/aim.ts";
import { lastingModifiers, reasonNotToAttack, shotModifiers } from "../../creature/attacker.ts";
import { coverWith, wallCoverOf } from "../../creature/cover.ts";
import { radiusOf, surveyBlast } from "./blast.ts";
import type { AttackShot, Card, CardShot, Remark } from "../stored/card.ts";
import { takeSnapshot, planOn } from "./snapshots.ts";
import type { Attack } from "../reading/read-attack.ts";
import { surveyOf } from "./survey.ts";

/** Takes values from the game system or the map. The GM's corrections stay on top. */
export function mergeValues(shot: CardShot, values: Values = {}): void {
  for (const value of Object.values(values)) if (typeof value === "number") requireWithin("number", value);
  const { corrections } = shot;
  Object.assign(corrections?.under ?? shot.values, values);
  if (corrections) shot.values = { ...corrections.under, ...corrections.values };
}

/** Replaces a shot's remark on one subject. With no `note`, removes it. */
function setRemark(shot: CardShot, about: Remark["about"], note: Text | undefined): void {
  shot.remarks = shot.remarks.filter((remark) => remark.about !== about);
  if (note) shot.remarks.push({ about, text: note });
}

/** Notes a shot's target and its body plan. An aim or a correction at a part that this body lacks is dropped. */
export function fitToBody(card: Card, shot: CardShot, token: TokenDoc | undefined): void {
  shot.target = token && takeSnapshot(card, token);
  const plan = planOn(card, shot.target);
  for (const hit of shot.hits) {
    const isOnTarget = hit.location.bystander === undefined;
    if (isOnTarget && !findPart(plan, hit.part)) hit.part = undefined;
  }
  setRemark(shot, "target", planOf(rulesetById(card.ruleset), token?.actor ?? undefined).doubt);
  if (shot.kind === "attack" && shot.aim !== undefined && findPart(plan, shot.aim)?.aim === undefined) {
    shot.aim = undefined;
    setRemark(shot, "aim", text("doubt.aimPart"));
  }
}

type Surveyed = Survey & { outside?: boolean };

function survey(card: Card, shot: CardShot): Surveyed | undefined {
  const { attacker, target, values } = shot;
  if (radiusOf(card, shot) > 0) return surveyBlast(card, shot);
  return surveyOf(rulesetById(card.ruleset), findToken(attacker.token), findToken(target?.token), values);
}

/** Gives the bystanders the roles that a survey found, apart from those whom the GM placed. */
function takeSurvey(
  card: Card,
  shot: CardShot,
  { values, bystanders, outside }: Surveyed = { values: {}, bystanders: [] },
): void {
  requireWithin("hits", bystanders.length);
  if (outside !== undefined) shot.blast = { setByGM: false, ...shot.blast, outside };
  mergeValues(shot, values);
  for (const each of shot.bystanders) if (!each.setByGM || each.token === shot.target?.token) each.role = undefined;
  for (const [rank, { id, role }] of bystanders.entries()) {
    const known = shot.bystanders.find(({ token }) => token === id);
    if (known) Object.assign(known, { rank }, !known.setByGM && { role });
    else shot.bystanders.push({ ...takeSnapshot(card, findToken(id)), role, rank });
  }
}

/** The range band of a shot. A target beyond the last counts as in it. */
function rangeModifier({ gains, span }: AttackShot): SituationalModifier[] {
  const band = span && (gains?.ranges.find(({ upTo }) => span.distance <= upTo) ?? gains?.ranges.at(-1));
  return band?.amount
    ? [{ id: "range", name: band.name, amount: band.amount, measure: band.measure, on: true, ofTarget: true }]
    : [];
}

/** Gives a shot its offers. One that has been pointed before keeps those of its attacker, as they were at the roll. */
function takeModifiers(card: Card, shot: AttackShot, switched?: Attack["switched"]): void {
  const ruleset = rulesetById(card.ruleset);
  const { gains } = shot;
  const actor = findActor(shot.attacker.actor);
  if (!actor) return;
  const fresh = [
    ...rangeModifier(shot),
    ...(gains ? shotModifiers(ruleset, actor, shot, findActor(shot.target?.actor)) : []),
    ...lastingModifiers(ruleset, actor, gains !== undefined),
  ].map((modifier): SituationalModifier =>
    gains?.counted.includes(modifier.id)
      ? { ...modifier, on: false, counted: true }
      : { ...modifier, on: switched?.get(modifier.id) ?? modifier.on },
  );
  shot.situationalModifiers = switched
    ? fresh
    : [...fresh.filter(({ ofTarget }) => ofTarget), ...shot.situationalModifiers.filter(({ ofTarget }) => !ofTarget)];
  for (const modifier of shot.situationalModifiers)
    if (modifier.on && modifier.measure === "difficulty") mergeValues(shot, { difficulty: modifier.amount });
}

/** The unit of a shot's scene, if it is not known and something of this shot depends on it. */
export function unknownUnit(card: Card, shot: CardShot): string | undefined {
  const tokens = [shot.target, shot.attacker].flatMap((snapshot) => findToken(snapshot?.token) ?? []);
  const scene = game.scenes.get(shot.blast?.centre?.scene ?? "") ?? tokens[0]?.parent;
  const isBlow = rulesetById(card.ruleset).attack.isMelee(shot.values);
  const hasReach = shot.kind === "attack" && shot.span && (isBlow ? !shot.span.isAdjacent : shot.gains?.ranges.length);
  const matters =
    Boolean(hasReach) || radiusOf(card, shot) > 0 || tokens.some(({ _source }) => _source.elevation !== 0);
  return scene && matters && metresIn(unitName(scene)) === undefined ? unitName(scene) : undefined;
}

/** Takes from the map all that depends on lengths: the range, and who stands around. */
export function measure(card: Card, shot: CardShot, switched?: Attack["switched"]): void {
  const { unit } = rulesetById(card.ruleset);
  if (shot.kind === "attack") {
    shot.span = spanBetween(findToken(shot.attacker.token), findToken(shot.target?.token), unit);
    takeModifiers(card, shot, switched);
  }
  takeSurvey(card, shot, survey(card, shot));
  const name = unknownUnit(card, shot);
  setRemark(shot, "unit", name === undefined ? undefined : text(`doubt.unit.${unit}`, { name }));
}

/** Points a shot at a token: its body, cover and range, and who stands around it. Only a new shot is given `switched`. */
export function pointAt(
  card: Card,
  shot: CardShot,
  token: TokenDoc | undefined,
  inCover = false,
  switched?: Attack["switched"],
): void {
  fitToBody(card, shot, token);
  if (radiusOf(card, shot) > 0) shot.blast = { centre: centreOf(token), setByGM: false, outside: false };
  if (shot.kind === "attack") {
    const { wallCover, doubt } = wallCoverOf(findToken(shot.attacker.token), token);
    shot.wallCover = wallCover;
    shot.cover = coverWith(wallCover, token, planOn(card, shot.target), inCover);
    setRemark(shot, "walls", doubt);
  }
  measure(card, shot, switched);
}

/** Changes a shot's values. Tokens may have moved since the roll, so it is surveyed again only if the change matters. */
export function changeValues(card: Card, shot: CardShot, change: () => void): void {
  const before = JSON.stringify(survey(card, shot));
  change();
  mergeValues(shot);
  const after = survey(card, shot);
  if (JSON.stringify(after) !== before) takeSurvey(card, shot, after);
}

/** How many hits a card could come to, whatever the dice say. */
export function mostHits({ ruleset, shots }: Card): number {
  const onTarget = (shot: CardShot): number => Math.max(rulesetById(ruleset).attack.mostHits(shot), 1);
  return shots.reduce((sum, shot) => sum + onTarget(shot) + shot.bystanders.filter(({ role }) => role).length, 0);
}

function calledPart(card: Card, token: TokenDoc | undefined, called: readonly string[] = []): string | undefined {
  if (called.length < 2) return called[0];
  const { plan } = planOf(rulesetById(card.ruleset), token?.actor ?? undefined);
  return called.find((id) => findPart(plan, id)) ?? called[0];
}

/** Every attack comes through here, so this is where what a player can send or store is bounded. */
export function addShots(
  card: Card,
  { actor, token, weapon, rolls, aim, gains, switched = new Map(), remarks = [], hurt }: Attack,
): void {
  requireWithin(
    "hits",
    rolls.reduce((sum, { targets }) => sum + (targets.length || 1), card.shots.length),
  );
  const ruleset = rulesetById(card.ruleset);
  const attack = (card.shots.at(-1)?.attack ?? -1) + 1;
  const attacker = { ...takeSnapshot(card, token, actor), ...(hurt && { name: weapon.name, open: true }) };
  const caution = actor && setting("conditionsBite") ? reasonNotToAttack(ruleset, actor, weapon) : undefined;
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
      let shot: CardShot = { ...common, ...rolled, kind: "attack", gains, caution, wallCover: [] };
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
