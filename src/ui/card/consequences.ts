import { listed, localize, statName } from "../../foundry/language.ts";
import { adapter } from "../../adapters/current.ts";
import { isOnSheet } from "../../adapters/stats.ts";
import {
  type Assessed,
  conditionIcon,
  conditionName,
  DAMAGE,
  differenceFrom,
  dueSave,
  durationText,
  endingText,
  HURT_SAVE,
  isPlayersSave,
  type ResourceChange,
  type Outcome,
  planOn,
  rolledSave,
  systemDamageOf,
  victimOf,
} from "../../referee/read.ts";
import { type BodyPlan, findPart } from "../../rules/body/body-plan.ts";
import { outsideCondition } from "../../rules/conditions/condition.ts";
import { hurtOf } from "../../rules/damage/hurt.ts";
import { type Consequence, type Save, woundOf } from "../../rules/damage/injury.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { saveDice } from "../../rules/dice/saves.ts";
import { type Phrase, signed, text, type Text } from "../../rules/values/text.ts";
import { type Button, button, encodeRequest } from "../controls/control.ts";

/** A hit's damage or one of its consequences. It is a button until it is applied. */
export interface Row {
  icon?: string | undefined;
  title: string;
  lines: string[];
  /** Why a row that is still open comes about. It is shown once the hit is unfolded. */
  reason?: string;
  request?: string | undefined;
  /** Pressing it rolls the viewer's own save. */
  rolls?: boolean;
  /** The die of its save. */
  roll?: number | undefined;
  /** It is done, and stays in sight all the same. */
  stays?: boolean;
  done?: boolean;
  spared?: boolean;
  /** It was pressed, and did not come about. */
  refused?: boolean;
  overrule?: Button | false | undefined;
}

/** The id and the readers of the card's message. */
export interface CardMessage {
  id: string;
  whisper: readonly unknown[];
}

const planHit = (assessed: Assessed): BodyPlan => planOn(assessed.card, victimOf(assessed));

function inflictedName(plan: BodyPlan, inflicted: Outcome["brought"][number]): string {
  const { condition, part, duration, amount, rolled } = inflicted;
  if (outsideCondition(condition).table)
    return localize(text("brought.rollOn", { table: conditionName({ condition, name: inflicted.name }) }));
  const name = conditionName({ ...inflicted, partName: findPart(plan, part)?.name });
  let detail: Phrase | undefined;
  if (duration && "until" in duration) detail = endingText(duration);
  else if (duration) detail = durationText(rolled ?? duration.formula, duration.unit);
  else if (amount) detail = text(`amount.${condition}`, { count: rolled ?? amount });
  return localize(detail ? text("effect.detailed", { name, detail }) : name);
}

function titleOf(plan: BodyPlan, { brings, loses }: Consequence, brought: Outcome["brought"] = []): string {
  if (loses) return localize(text("card.loses", { item: loses.name }));
  return listed((brought.length > 0 ? brought : brings).map((each) => inflictedName(plan, each)));
}

function iconOf({ part }: Assessed, { brings: [first] }: Consequence): string {
  return conditionIcon(first?.condition ?? "dropped", part);
}

function saveName({ stat, system }: Save): Phrase {
  return system === undefined ? stat && statName(stat) : (adapter().saves?.names()[system] ?? system);
}

function saveText(ruleset: string, save: Save): Text {
  const { dice, chance } = save;
  const stat = saveName(save);
  if (save.system !== undefined) return text("card.save.system", { stat, chance });
  const { direction, formula } = saveDice(ruleset, save);
  return text(`card.save.${direction}`, {
    // A save against a plain number has no stat to name.
    stat: dice && stat ? text("card.saveDice", { formula, stat }) : stat || formula,
    chance,
  });
}

/** What some conditions deal each turn, and the saves that end them. */
function ongoingLines(ruleset: string, brings: Consequence["brings"]): Text[] {
  return brings.flatMap(({ ongoing }) => {
    if (!ongoing) return [];
    const { formula, type, save } = ongoing;
    const damage = type
      ? text("brought.ongoingTyped", { formula, type: adapter().damageTypes?.()[type] ?? type })
      : text("brought.ongoing", { formula });
    // A game system that deals the damage ends it by its own rules.
    return save && !adapter().dealsOngoingDamage
      ? [damage, text("brought.endedBy", { save: saveText(ruleset, save) })]
      : damage;
  });
}

function rolledText(save: Save, roll: number | undefined, passed: boolean, overruled: boolean): Text {
  const verdict = text(passed ? "card.passed" : "card.failed");
  return text(overruled ? "card.overruled" : "card.saveRolled", {
    stat: saveName(save),
    chance: save.chance,
    roll: roll ?? "",
    verdict,
  });
}

/** What a consequence threatens, before it is rolled. */
export function consequenceWords(
  ruleset: string,
  plan: BodyPlan,
  consequence: Consequence,
): Pick<Row, "title" | "lines"> {
  const { save, brings, immune } = consequence;
  const lines = [save && saveText(ruleset, save), ...ongoingLines(ruleset, brings), immune && text("card.immune")];
  return { title: titleOf(plan, consequence), lines: lines.flatMap((line) => (line ? localize(line) : [])) };
}

function openRow(assessed: Assessed, consequence: Consequence, { id, whisper }: CardMessage): Row {
  const { actor, hit } = assessed;
  const { reason, key, loses } = consequence;
  const isGone = loses && actor && !isOnSheet(actor, loses);
  const isPlayers = assessed.state === "applied" && isPlayersSave(actor, consequence, whisper);
  const rolls = isPlayers && !game.user.isGM && actor?.isOwner === true;
  const words = consequenceWords(assessed.card.ruleset, planHit(assessed), consequence);
  const lines = [
    isPlayers && !rolls && text("card.playerRolls"),
    isGone && text("refusal.itemGone", { item: loses.name }),
  ];
  const mayPress = (game.user.isGM || rolls) && !dueSave(assessed);
  return {
    icon: iconOf(assessed, consequence),
    title: words.title,
    lines: [...words.lines, ...lines.flatMap((line) => (line ? localize(line) : []))],
    reason: localize(reason),
    rolls,
    request: mayPress && !isGone ? encodeRequest({ action: "apply", card: id, hit: hit.id, only: key }) : undefined,
  };
}

function doneRow(
  assessed: Assessed,
  { consequence, roll, spared, overruled, brought }: Outcome,
  { id }: CardMessage,
): Row {
  const { save, reason, key, immune } = consequence;
  const rolled = save && rolledText(save, roll, spared, overruled);
  const problems = brought.flatMap(({ vetoed, problem }) => (vetoed ? (problem ?? text("card.vetoed")) : []));
  const refused = problems.length > 0;
  const ongoing = ongoingLines(
    assessed.card.ruleset,
    brought.filter(({ vetoed }) => !vetoed),
  );
  const request = { action: "overrule", card: id, hit: assessed.hit.id, key, value: !spared } as const;
  return {
    icon: iconOf(assessed, consequence),
    title: titleOf(planHit(assessed), consequence, brought),
    lines: [reason, rolled, ...ongoing, immune && text("card.immune"), ...problems.slice(0, 1)].flatMap((line) =>
      line ? localize(line) : [],
    ),
    done: true,
    spared,
    refused,
    roll,
    stays: refused || immune === true || (save !== undefined && !game.user.isGM && assessed.actor?.isOwner === true),
    overrule: save && game.user.isGM && button(text(spared ? "card.makeFail" : "card.makePass"), request),
  };
}

/** The row for a save against the damage itself, as against a grenade. It comes before the damage. */
export function saveRow(assessed: Assessed, { id, whisper }: CardMessage): Row | undefined {
  const { card, shot, hit, actor } = assessed;
  const { success, stat } = hurtOf(rulesetById(card.ruleset), shot)?.save ?? {};
  const [due, rolled] = [dueSave(assessed), rolledSave(assessed)];
  // A victim who is hit on several parts saves once.
  const isFirst = shot.hits.find(({ location }) => location.bystander === hit.location.bystander) === hit;
  if (!stat || !isFirst) return undefined;
  const title = localize(text(success === "half" ? "hurt.saveHalves" : "hurt.saveAvoids"));
  const on = { card: id, hit: hit.id };
  if (due) {
    const isPlayers = isPlayersSave(actor, { save: due }, whisper);
    const rolls = game.user.isGM || (isPlayers && actor?.isOwner === true);
    const lines = [saveText(card.ruleset, due), ...(isPlayers && game.user.isGM ? [text("card.playerRolls")] : [])];
    return {
      icon: conditionIcon("cover"),
      title,
      lines: lines.map(localize),
      rolls,
      stays: isPlayers,
      request: rolls ? encodeRequest({ action: "save", ...on }) : undefined,
    };
  }
  if (!rolled) return undefined;
  const { passed, roll, overruled } = rolled;
  const request = { action: "overrule", ...on, key: HURT_SAVE, value: !passed } as const;
  return {
    icon: conditionIcon("cover"),
    title,
    lines: [localize(rolledText(rolled, roll, passed, overruled))],
    done: true,
    roll,
    stays: !game.user.isGM && actor?.isOwner === true,
    overrule: game.user.isGM && button(text(passed ? "card.makeFail" : "card.makePass"), request),
  };
}

export function consequenceRows(assessed: Assessed, message: CardMessage): Row[] {
  const done = assessed.hit.outcomes.map((outcome) => doneRow(assessed, outcome, message));
  return [...done, ...assessed.open.map((consequence) => openRow(assessed, consequence, message))];
}

interface ShownChange {
  resource: Text;
  from: number;
  to: number;
  by: number;
  wanted: number | undefined;
}

/** A hit's wound as the sheet shows it. */
function woundShown(assessed: Assessed): ShownChange | undefined {
  const changed =
    "injury" in assessed &&
    assessed.resourceChanges.find(({ resource }) => resource === woundOf(assessed.injury)?.resource);
  if (!changed || (assessed.shot.damage === "" && changed.from === changed.to)) return undefined;
  const shown = shownChange(planHit(assessed), changed);
  // The game system's own rules for dying may need all of the damage, though its hit points stop at 0.
  const showsAll = rulesetById(assessed.card.ruleset).trigger === "damageRoll" && "injury" in assessed;
  return showsAll && changed.attribute.countsUpTo === undefined ? { ...shown, by: 0 - assessed.injury.damage } : shown;
}

/** A change as the sheet shows it. On a sheet that counts damage up to 40, a change from 40 to 28 reads 0 to 12. */
export function shownChange(plan: BodyPlan, changed: ResourceChange): ShownChange {
  const { countsUpTo } = changed.attribute;
  const shown = (value: number): number => (countsUpTo === undefined ? value : countsUpTo - value);
  return {
    resource: countsUpTo === undefined ? statName(changed.resource, plan) : text("card.damage"),
    from: shown(changed.from),
    to: shown(changed.to),
    by: shown(changed.to) - shown(changed.from),
    wanted: changed.wanted === undefined ? undefined : shown(changed.wanted),
  };
}

export const signedChange = (amount: number): string => (amount === 0 ? "±0" : signed(amount));

/** Whether a hit has damage that is the game system's to take. A hurt that only gives a condition has none. */
function hasSystemDamage({ shot, injury }: Extract<Assessed, { injury: unknown }>): boolean {
  return injury.leftToSystem === true && (injury.damage > 0 || shot.dealt !== undefined);
}

/** What some hits take from one victim, in all. */
export function totalOf(hits: readonly Assessed[]): Text | undefined {
  const left = hits.flatMap((each) => ("injury" in each && hasSystemDamage(each) ? each.injury.damage : []));
  const isDealt = hits.every((each) => each.shot.dealt ?? ("injury" in each && each.injury.owed));
  if (left.length > 0)
    return text(isDealt ? "card.dealtTotal" : "damageRoll.total", {
      damage: left.reduce((sum, damage) => sum + damage),
    });
  const wounds = hits.flatMap((each) => woundShown(each) ?? []);
  const [first] = wounds;
  if (!first) return undefined;
  const by = signedChange(wounds.reduce((sum, wound) => sum + wound.by, 0));
  // Wounds that are kept part by part are added up across the parts.
  return text("card.change", { track: first.resource.data?.part ? text("card.wounds") : first.resource, by });
}

/** The damage of a hit whose hit points the game system keeps. A difference from what it dealt stays in sight. */
function systemDamageRow({ shot, hit, injury, corpse }: Extract<Assessed, { injury: unknown }>): Row {
  const { damage, notes, owed } = injury;
  const difference = shot.dealt ? differenceFrom(shot.dealt, injury) : 0;
  let title = text("damageRoll.damage", { damage });
  let state = text(shot.dealt ? "card.dealt" : "damageRoll.leftToSystem");
  if (difference !== 0) {
    title = text(difference > 0 ? "damageRoll.more" : "damageRoll.less", { damage: Math.abs(difference) });
    state = text("damageRoll.byHand");
  }
  if (owed !== undefined) state = text(hit.wound ? "damageRoll.changed" : "damageRoll.willChange");
  const lines = [...notes, ...(corpse ? [text("card.corpse")] : []), state];
  return { title: localize(title), lines: lines.map(localize), stays: difference !== 0 };
}

/** The damage button: what it will take from the victim, or what it really took. */
export function damageRow(assessed: Assessed, { id }: CardMessage): Row | undefined {
  const { hit } = assessed;
  if (!("injury" in assessed)) return undefined;
  const press =
    game.user.isGM && !hit.wound ? encodeRequest({ action: "apply", card: id, hit: hit.id, only: DAMAGE }) : undefined;
  const row = { request: press, done: hit.wound !== undefined };
  if (hasSystemDamage(assessed)) return { ...row, ...systemDamageRow(assessed) };
  const wound = woundShown(assessed);
  // The last note says what wore out, or why a turn's damage was too little for a wound.
  const explains = assessed.shot.hurt?.ongoing ?? assessed.injury.changes.some(({ gear }) => gear);
  if (!wound)
    return {
      ...row,
      title: localize(text("card.noWound")),
      lines: explains ? assessed.injury.notes.slice(-1).map(localize) : [],
      stays: explains,
    };

  const { resource, from, to, wanted } = wound;
  const taken = systemDamageOf(assessed);
  const lines = [
    text("card.fromTo", { from, to }),
    ...(wanted === undefined ? [] : [text("card.sheetKept", { kept: to, wanted })]),
    ...(taken > 0 ? [text("card.taken", { taken })] : []),
  ];
  return {
    ...row,
    title: localize(text("card.change", { track: resource, by: signedChange(wound.by) })),
    stays: wanted !== undefined,
    lines: [...lines.map(localize), ...assessed.gained.map((each) => inflictedName(planHit(assessed), each))],
  };
}
