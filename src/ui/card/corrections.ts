import { findToken, type TokenDoc } from "../../foundry/documents.ts";
import { localize, statName } from "../../foundry/language.ts";
import { adapter } from "../../adapters/current.ts";
import { readStat } from "../../adapters/stats.ts";
import {
  type Assessed,
  type Card,
  type CardShot,
  NO_WEAPON,
  planOn,
  radiusOf,
  victimOf,
  weaponsOf,
} from "../../referee/read.ts";
import { effectsOf, partName } from "../../rules/body/body-plan.ts";
import { isOfType } from "../../rules/damage/damage-types.ts";
import { damageTypesOf } from "../../rules/damage/part-effects.ts";
import type { AttackField, Values } from "../../rules/values/field.ts";
import { hurtOf, isSweeping } from "../../rules/damage/hurt.ts";
import type { Injury } from "../../rules/damage/injury.ts";
import { conditionById, rulesetById } from "../../rules/rulesets.ts";
import { BYSTANDER_ROLES, type SituationalModifier } from "../../rules/attack/shot.ts";
import { type Phrase, Refusal, text } from "../../rules/values/text.ts";
import { damageTypeName } from "../conditions.ts";
import {
  type Control,
  control,
  coverSelect,
  encodeRequest,
  fieldControl,
  modifierLabel,
  select,
} from "../controls/control.ts";

type Choice = [value: string, label: Phrase];

/** A shot on a card, by the id of the card's message. */
export interface ShotOnCard {
  id: string;
  card: Card;
  shot: CardShot;
}

const amend = ({ id, shot }: ShotOnCard): { action: "amend"; card: string; shot: string } => ({
  action: "amend",
  card: id,
  shot: shot.id,
});

/** The tokens on the shot's scene, which need not be the scene that the GM is viewing. */
function tokensAround({ attacker, target }: CardShot): TokenDoc[] {
  const scene = findToken(target?.token)?.parent ?? findToken(attacker.token)?.parent ?? canvas.scene;
  return scene?.tokens.filter(({ actorId }) => actorId !== null) ?? [];
}

function tokenChoices(shot: CardShot, blank: Phrase | undefined): Choice[] {
  return [
    ...(blank ? [["", blank] satisfies Choice] : []),
    ...tokensAround(shot).map(({ uuid, name }): Choice => [uuid, name]),
  ];
}

export function targetControl(shown: ShotOnCard): Control {
  const target = findToken(shown.shot.target?.token);
  const choices = tokenChoices(shown.shot, target ? undefined : text("card.pickOne"));
  return select(text("card.target"), { request: { ...amend(shown), what: "target" } }, choices, target?.uuid);
}

export function formulaControl(shown: ShotOnCard): Control {
  return control(
    text("card.formula"),
    { request: { ...amend(shown), what: "formula" } },
    { type: "text", value: shown.shot.damage },
  );
}

export function attackFieldControl(shown: ShotOnCard, field: AttackField, implied: Values = {}): Control {
  return fieldControl(field, shown.shot.values[field.id] ?? implied[field.id], {
    request: { ...amend(shown), what: "field", id: field.id },
  });
}

function modifierControls(shown: ShotOnCard, isWanted: (modifier: SituationalModifier) => boolean): Control[] {
  return shown.shot.situationalModifiers
    .filter((modifier) => !modifier.counted && isWanted(modifier))
    .map((modifier) =>
      control(
        modifierLabel(modifier),
        { request: { ...amend(shown), what: "offer", id: modifier.id } },
        { type: "checkbox", value: modifier.on, disabled: modifier.on && !game.user.isGM },
      ),
    );
}

function weaponStruck(assessed: Assessed): Injury["weapon"] {
  return "injury" in assessed ? assessed.injury.weapon : undefined;
}

/** The switches that matter for this hit, and the attacker's lasting injuries. */
export function switchControls(shown: ShotOnCard, assessed: Assessed): Control[] {
  const { card, shot } = shown;
  const { part } = assessed;
  const ruleset = rulesetById(card.ruleset);
  const matter =
    game.user.isGM && shot.kind === "attack"
      ? ruleset.attack.switches(shot, planOn(card, shot.target), part, card.options)
      : [];
  // A switch that the GM turned off may no longer matter, and must stay so that it can be turned on again.
  const isCorrected = ({ id, on }: AttackField): boolean =>
    game.user.isGM && on.includes("card") && shot.corrections?.values[id] !== undefined;
  const situationalModifiers =
    game.user.isGM || game.user.id === card.chooser ? modifierControls(shown, ({ part }) => part !== undefined) : [];
  return [
    ...ruleset.attack.fields
      .filter((field) => matter.includes(field.id) || isCorrected(field))
      .map((field) => attackFieldControl(shown, field, weaponStruck(assessed)?.switches)),
    ...situationalModifiers,
  ];
}

/** Asks whether a hit is a critical and what type its damage is, if its part's effects ask and nothing else tells. */
export function descriptionControls(shown: ShotOnCard, assessed: Assessed): Control[] {
  const { card, shot, part, state } = assessed;
  const isTold = (shot.dealt && adapter().watchDamage) ?? shot.hurt?.ongoing;
  if (!game.user.isGM || !part || isTold || (state !== "ready" && state !== "applied")) return [];
  const ruleset = rulesetById(card.ruleset);
  const effects = effectsOf(planOn(card, victimOf(assessed)), part);
  const requirements = effects.flatMap(({ requires = [] }) => requires);
  const asksCritical =
    requirements.some(({ kind }) => kind === "critical") || effects.some(({ threshold }) => "orCritical" in threshold);
  const types = [...new Set(requirements.flatMap((each) => (each.kind === "damageType" ? each.anyOf : [])))];
  const on = { ...amend(shown), what: "described" } as const;
  const critical = control(
    text("card.isCritical"),
    { request: { ...on, id: "critical" } },
    { type: "checkbox", value: shot.described?.critical === true },
  );
  const type = select(
    text("card.damageType"),
    { request: { ...on, id: "damageType" } },
    [["", text("card.otherDamageType")], ...types.map((id): Choice => [id, damageTypeName(id)])],
    types.find((wanted) => damageTypesOf(ruleset, shot).some((each) => isOfType(each, wanted))) ?? "",
  );
  return [
    ...(asksCritical && shot.kind === "attack" && !ruleset.damage.isCritical ? [critical] : []),
    ...(types.length > 0 ? [type] : []),
  ];
}

function bystanderControls(shown: ShotOnCard): Control[] {
  const possible = BYSTANDER_ROLES.filter((role) => (role === "area") === radiusOf(shown.card, shown.shot) > 0);
  const roles = [
    ...possible.map((role): Choice => [role, text(`role.${role}`)]),
    ["", text("role.none")] satisfies Choice,
  ];
  return [
    ...shown.shot.bystanders
      .filter(({ role }) => role)
      .map(({ name, token = "", role }) =>
        select(name, { request: { ...amend(shown), what: "bystander", id: token } }, roles, role),
      ),
    select(
      text("card.addBystander"),
      { request: { ...amend(shown), what: "addBystander" } },
      tokenChoices(shown.shot, text("card.pickOne")),
      "",
    ),
  ];
}

function hurtControls(shown: ShotOnCard): Control[] {
  const ruleset = rulesetById(shown.card.ruleset);
  const { radius, condition } = hurtOf(ruleset, shown.shot) ?? {};
  const on = amend(shown);
  const blast = [
    select(
      text("blast.centre"),
      { request: { ...on, what: "centre" } },
      tokenChoices(shown.shot, text("card.pickOne")),
      "",
    ),
    control(text("field.blast"), { request: { ...on, what: "radius" } }, { type: "number", value: radius, min: 1 }),
  ];
  const turns = control(
    text(`hurt.${ruleset.turnUnit}`),
    { request: { ...on, what: "turns" } },
    { type: "text", value: condition?.turns },
  );
  return [...(radius ? blast : []), ...(condition ? [turns] : [])];
}

/** Everything about a shot that the GM can correct, apart from the controls that the card already shows. */
export function shotCorrections(shown: ShotOnCard, alreadyShown: readonly Control[]): Control[] {
  const { card, shot } = shown;
  const ruleset = rulesetById(card.ruleset);
  const isCorrectable = ({ role }: AttackField): boolean => {
    if (shot.kind === "damage") return role === "damageKind";
    // A blast has a control of its own for its radius.
    return role !== "radius" || radiusOf(card, shot) === 0;
  };
  const controls = [
    targetControl(shown),
    ...(isSweeping(ruleset, shot)
      ? []
      : [coverSelect(planOn(card, shot.target), shot.cover, { request: { ...amend(shown), what: "cover" } })]),
    formulaControl(shown),
    ...hurtControls(shown),
    ...ruleset.attack.fields
      .filter(isCorrectable)
      .filter(({ fixed, on, when }) => !fixed && (when?.(shot.values) ?? true) && on.some((place) => place !== "card"))
      .map((field) => attackFieldControl(shown, field)),
    // A difficulty is corrected in its own field.
    ...modifierControls(shown, ({ measure }) => measure !== "difficulty"),
    ...(radiusOf(card, shot) > 0 || (ruleset.attack.survey && shot.kind === "attack") ? bystanderControls(shown) : []),
  ];
  return controls.filter((each) => !alreadyShown.some((other) => other.request === each.request));
}

/** Which of the victim's weapons a hit is about, where it strikes one or can make one fall. */
function weaponControls(id: string, assessed: Assessed): Control[] {
  const { card, hit, actor, open } = assessed;
  const struck = weaponStruck(assessed);
  const drop = open
    .flatMap(({ brings }) => brings)
    .find(
      ({ condition, item, weapon }) => conditionById(condition).drops && (weapon !== undefined || item === undefined),
    );
  if (!actor || !(struck ?? drop ?? hit.weapon)) return [];
  const weapons = weaponsOf(rulesetById(card.ruleset), actor, victimOf(assessed)?.inHand);
  const choices: Choice[] = [
    [NO_WEAPON, text("card.noWeapon")],
    ...weapons.map((weapon): Choice => [weapon.id, weapon.name || text("card.someWeapon")]),
  ];
  const request = { action: "correct", card: id, hit: hit.id, what: "weapon" } as const;
  return [select(text("card.weaponHeld"), { request }, choices, struck?.id ?? drop?.weapon ?? NO_WEAPON)];
}

export function hitCorrections(id: string, assessed: Assessed): Control[] {
  const { card, hit } = assessed;
  const on = { action: "correct", card: id, hit: hit.id } as const;
  const parts = planOn(card, victimOf(assessed)).parts.map((part): Choice => [part.id, partName(part)]);
  return [
    select(
      text("card.part"),
      { request: { ...on, what: "part" } },
      [["", text("card.asRolled")], ...parts],
      hit.part ?? "",
    ),
    ...weaponControls(id, assessed),
    control(
      text("card.skip"),
      { request: { ...on, what: "skipped" } },
      { type: "checkbox", value: hit.skipped === true },
    ),
  ];
}

export interface NumbersForm {
  legend: string;
  controls: Control[];
  request: string;
}

/** A form for every stat that the victim lacks. Only the `needed` one, which this hit waits for, is required. */
export function numbersForm(id: string, { card, actor }: Assessed, needed: string): NumbersForm | undefined {
  if (!actor) return undefined;
  const ruleset = rulesetById(card.ruleset);
  const isLacking = (stat: string): boolean => {
    try {
      return readStat(ruleset, actor, stat) === undefined;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  };
  const lacking = ruleset.stats.filter(
    ({ id: stat, resource, rare }) => !resource?.max && (!rare || stat === needed) && isLacking(stat),
  );
  return {
    legend: localize(text("card.numbers", { name: actor.name, stat: statName(needed) })),
    controls: lacking.map(({ id: name }) =>
      control(statName(name), { name }, { type: "number", min: 0, required: name === needed }),
    ),
    request: encodeRequest({ action: "numbers", actor: actor.uuid, ruleset: ruleset.id, card: id }),
  };
}
