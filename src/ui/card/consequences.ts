import { localize, statName } from "../../foundry/language.ts";
import { isOnSheet } from "../../hosts/stats.ts";
import {
  type Assessed,
  conditionIcon,
  conditionName,
  DAMAGE,
  durationText,
  isPlayersSave,
  type Outcome,
  planOn,
  saveDice,
  takenFor,
  victimOf,
} from "../../referee/read.ts";
import { findPart } from "../../rules/body-plan.ts";
import { type Consequence, woundOf } from "../../rules/injury.ts";
import { type Phrase, signed, text, type Text } from "../../rules/text.ts";
import { type Button, button, encodeRequest } from "../controls/control.ts";

/** A hit's damage or one of its consequences. It is a button until it is applied. */
export interface Row {
  icon?: string | undefined;
  title: string;
  lines: string[];
  /** Why a row that is still open comes about. It is shown with the folded working. */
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
  overrule?: Button | false | undefined;
}

/** The id and the readers of the card's message. */
export interface CardMessage {
  id: string;
  whisper: readonly unknown[];
}

function afflictionName(
  assessed: Assessed,
  { condition, part, duration, amount, rolled, item }: Outcome["brought"][number],
): string {
  const plan = planOn(assessed.card, victimOf(assessed));
  const name = conditionName({ condition, part, item, partName: findPart(plan, part)?.name });
  let detail: Phrase | undefined;
  if (duration) detail = durationText(rolled ?? duration.formula, duration.unit);
  else if (amount) detail = text(`amount.${condition}`, { count: rolled ?? amount });
  return localize(detail ? text("effect.detailed", { name, detail }) : name);
}

function titleOf(assessed: Assessed, { brings, loses }: Consequence, brought: Outcome["brought"] = []): string {
  if (loses) return localize(text("card.loses", { item: loses.name }));
  return (brought.length > 0 ? brought : brings).map((each) => afflictionName(assessed, each)).join(", ");
}

function iconOf({ part }: Assessed, { brings: [first] }: Consequence): string {
  return conditionIcon(first?.condition ?? "dropped", part);
}

function openRow(assessed: Assessed, consequence: Consequence, { id, whisper }: CardMessage): Row {
  const { actor, hit } = assessed;
  const { save, reason, key, loses } = consequence;
  const isGone = loses && actor && !isOnSheet(actor, loses);
  const isPlayers = assessed.state === "applied" && isPlayersSave(actor, consequence, whisper);
  const rolls = isPlayers && !game.user.isGM && actor?.isOwner === true;
  const lines = [
    save &&
      text(`card.save.${saveDice(assessed.card.ruleset).direction}`, {
        stat: statName(save.stat),
        chance: save.chance,
      }),
    isPlayers && !rolls && text("card.playerRolls"),
    isGone && text("refusal.itemGone", { item: loses.name }),
  ];
  const mayPress = game.user.isGM || rolls;
  return {
    icon: iconOf(assessed, consequence),
    title: titleOf(assessed, consequence),
    lines: lines.flatMap((line) => (line ? localize(line) : [])),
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
  const { save, reason, key } = consequence;
  const verdict = text(spared ? "card.passed" : "card.failed");
  const rolled =
    save &&
    text(overruled ? "card.overruled" : "card.saveRolled", {
      stat: statName(save.stat),
      chance: save.chance,
      roll: roll ?? "",
      verdict,
    });
  const isVetoed = brought.some(({ vetoed }) => vetoed);
  const request = { action: "overrule", card: id, hit: assessed.hit.id, key, value: !spared } as const;
  return {
    icon: iconOf(assessed, consequence),
    title: titleOf(assessed, consequence, brought),
    lines: [reason, rolled, isVetoed && text("card.vetoed")].flatMap((line) => (line ? localize(line) : [])),
    done: true,
    spared,
    roll,
    stays: isVetoed || (save !== undefined && !game.user.isGM && assessed.actor?.isOwner === true),
    overrule: save && game.user.isGM && button(text(spared ? "card.makeFail" : "card.makePass"), request),
  };
}

export function consequenceRows(assessed: Assessed, message: CardMessage): Row[] {
  const done = assessed.hit.outcomes.map((outcome) => doneRow(assessed, outcome, message));
  return [...done, ...assessed.open.map((consequence) => openRow(assessed, consequence, message))];
}

/** A hit's wound as the sheet shows it. A sheet that counts damage upwards is shown as its user knows it. */
function woundShown(
  assessed: Assessed,
): { track: Text; from: number; to: number; wanted: number | undefined } | undefined {
  if (!("injury" in assessed)) return undefined;
  const move = assessed.moves.find(({ track }) => track === woundOf(assessed.injury)?.track);
  if (!move) return undefined;
  const { countsUpTo } = move.cell;
  const shown = (value: number): number => (countsUpTo === undefined ? value : countsUpTo - value);
  return {
    track:
      countsUpTo === undefined ? statName(move.track, planOn(assessed.card, victimOf(assessed))) : text("card.damage"),
    // A hit that was applied without a refund began from what the game system had left.
    from: shown(move.from + (assessed.hit.wound ? takenFor(assessed) : 0)),
    to: shown(move.to),
    wanted: move.wanted === undefined ? undefined : shown(move.wanted),
  };
}

const change = (amount: number): string => (amount === 0 ? "±0" : signed(amount));

/** What some hits take from one victim, in all. */
export function totalOf(hits: readonly Assessed[]): Text | undefined {
  const wounds = hits.flatMap((each) => woundShown(each) ?? []);
  const [first] = wounds;
  if (!first) return undefined;
  const by = change(wounds.reduce((sum, { from, to }) => sum + to - from, 0));
  // Wounds that are kept part by part are added up across the parts.
  return text("card.change", { track: first.track.data?.part ? text("card.wounds") : first.track, by });
}

/** The damage button: what it will take from the victim, or what it really took. */
export function damageRow(assessed: Assessed, { id }: CardMessage): Row | undefined {
  const { shot, hit } = assessed;
  if (!("injury" in assessed)) return undefined;
  const press =
    game.user.isGM && !hit.wound ? encodeRequest({ action: "apply", card: id, hit: hit.id, only: DAMAGE }) : undefined;
  const row = { request: press, done: hit.wound !== undefined };
  const wound = woundShown(assessed);
  if (!wound) return { ...row, title: localize(text("card.noWound")), lines: [] };

  const { track, from, to, wanted } = wound;
  const taken = hit === shot.hits[0] ? shot.taken + (shot.refunded ?? 0) : 0;
  const lines = [
    text("card.fromTo", { from, to }),
    ...(wanted === undefined ? [] : [text("card.sheetKept", { kept: to, wanted })]),
    ...(taken > 0 ? [text((hit.wound ?? shot.taken) ? "card.taken" : "card.refunded", { taken })] : []),
  ];
  return {
    ...row,
    title: localize(text("card.change", { track, by: change(to - from) })),
    stays: wanted !== undefined,
    lines: [...lines.map(localize), ...(assessed.gained ?? []).map((each) => afflictionName(assessed, each))],
  };
}
