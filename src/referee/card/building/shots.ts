import { spanBetween } from "../../../foundry/battlefield.ts";
import { centreOf } from "../../../foundry/blast.ts";
import { findActor, findToken, type TokenDoc } from "../../../foundry/documents.ts";
import { metresIn, unitName } from "../../../foundry/units.ts";
import { planOf } from "../../../adapters/body.ts";
import { findPart } from "../../../rules/body/body-plan.ts";
import { type Values, valuesForRole } from "../../../rules/values/field.ts";
import { requireWithin } from "../../../rules/values/limits.ts";
import type { Survey } from "../../../rules/ruleset.ts";
import { rulesetById } from "../../../rules/rulesets.ts";
import type { SituationalModifier } from "../../../rules/attack/shot.ts";
import { type Text, text } from "../../../rules/values/text.ts";
import { lastingModifiers, shotModifiers } from "../../creature/attacker.ts";
import { coverWith, wallCoverOf } from "../../creature/cover.ts";
import { radiusOf, surveyBlast } from "./blast.ts";
import { asAttackShot, type AttackShot, type Card, type CardShot, type Remark } from "../stored/card.ts";
import { takeSnapshot, planOn } from "./snapshots.ts";
import type { Attack } from "../reading/read-attack.ts";
import { surveyOf } from "./survey.ts";

/** Sets attack fields from the game system or the map. The GM's corrections stay on top. */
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

/** What the map says of a shot: its bystanders, its attack fields, and whether the target is `outside` its blast. */
type Surveyed = Survey & { outside?: boolean };

function readMap(card: Card, shot: CardShot): Surveyed | undefined {
  const { attacker, target, values } = shot;
  if (radiusOf(card, shot) > 0) return surveyBlast(card, shot);
  return surveyOf(rulesetById(card.ruleset), findToken(attacker.token), findToken(target?.token), values);
}

/** Stores what the map says on the shot. A bystander whose role the GM set keeps it. */
function storeSurvey(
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
    if (!known) shot.bystanders.push({ ...takeSnapshot(card, findToken(id)), role, rank });
    else if (known.setByGM) known.rank = rank;
    else Object.assign(known, { role, rank });
  }
}

/** The modifier of a shot's range band. A target beyond the last band counts as in it. */
function rangeModifier({ gains, span }: AttackShot): SituationalModifier[] {
  const band = span && (gains?.ranges.find(({ upTo }) => span.distance <= upTo) ?? gains?.ranges.at(-1));
  return band?.amount
    ? [{ id: "range", name: band.name, amount: band.amount, measure: band.measure, on: true, ofTarget: true }]
    : [];
}

/**
 * Sets a shot's situational modifiers. Only a new shot has `switched`. An older one gets new modifiers for its target,
 * and keeps its attacker's as they were at the roll.
 */
function setModifiers(card: Card, shot: AttackShot, switched?: Attack["switched"]): void {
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
    if (modifier.on && modifier.measure === "difficulty")
      mergeValues(shot, valuesForRole(ruleset.attack.fields, "difficulty", modifier.amount));
}

/** The unit of a shot's scene, if it is not known and something of this shot depends on it. */
export function unknownUnit(card: Card, shot: CardShot): string | undefined {
  const tokens = [shot.target, shot.attacker].flatMap((snapshot) => findToken(snapshot?.token) ?? []);
  const scene = game.scenes.get(shot.blast?.centre?.scene ?? "") ?? tokens[0]?.parent;
  const isMelee = rulesetById(card.ruleset).attack.isMelee(shot.values);
  const { span, gains } = asAttackShot(shot) ?? {};
  const usesDistance = span !== undefined && (isMelee ? !span.isAdjacent : Boolean(gains?.ranges.length));
  const usesHeight = tokens.some(({ _source }) => _source.elevation !== 0);
  const usesUnit = !shot.dealt && (usesDistance || usesHeight || radiusOf(card, shot) > 0);
  return scene && usesUnit && metresIn(unitName(scene)) === undefined ? unitName(scene) : undefined;
}

/** Takes from the map all that depends on lengths: the range, and who stands around. */
export function measure(card: Card, shot: CardShot, switched?: Attack["switched"]): void {
  const { unit } = rulesetById(card.ruleset);
  if (shot.kind === "attack") {
    shot.span = spanBetween(findToken(shot.attacker.token), findToken(shot.target?.token), unit);
    setModifiers(card, shot, switched);
  }
  storeSurvey(card, shot, readMap(card, shot));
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
  // The game system has counted cover in the damage that it dealt.
  if (shot.kind === "attack" && !shot.dealt) {
    const { wallCover, doubt } = wallCoverOf(findToken(shot.attacker.token), token);
    shot.wallCover = wallCover;
    shot.cover = coverWith(wallCover, token, planOn(card, shot.target), inCover);
    setRemark(shot, "walls", doubt);
  }
  measure(card, shot, switched);
}

/** Changes a shot's values. Tokens may have moved since the roll, so the map is read again only if the change matters. */
export function changeValues(card: Card, shot: CardShot, change: () => void): void {
  const before = JSON.stringify(readMap(card, shot));
  change();
  mergeValues(shot);
  const after = readMap(card, shot);
  if (JSON.stringify(after) !== before) storeSurvey(card, shot, after);
}
