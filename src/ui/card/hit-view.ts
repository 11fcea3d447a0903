import { findActor } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import {
  asAttackShot,
  type Assessed,
  BadFormula,
  type Card,
  type CardShot,
  conditionIcon,
  conditionName,
  coverCauses,
  cautionOf,
  reachWarnings,
  isApplied,
  type Outcome,
  planOn,
  victimOf,
  type Wait,
  waitText,
} from "../../referee/read.ts";
import { findPart, isWholeBody, type Part, partName } from "../../rules/body/body-plan.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { type Phrase, text, type Text, type TextKey } from "../../rules/values/text.ts";
import { type Button, button, type Control, control, modifierLabel } from "../controls/control.ts";
import { isKnown, isSeen, observes, visibleName, seesEffect, seesNote, seesNumbers } from "../secrets.ts";
import { armourForms } from "./armour-forms.ts";
import { type CardMessage, consequenceRows, damageRow, type Row, saveRow, totalOf } from "./consequences.ts";
import {
  attackFieldControl,
  descriptionControls,
  formulaControl,
  hitCorrections,
  type NumbersForm,
  numbersForm,
  shotCorrections,
  type ShotOnCard,
  switchControls,
  targetControl,
} from "./corrections.ts";
import { damageDice, type DiceView } from "./dice-view.ts";

interface ConditionBadge {
  icon: string;
  name: string;
}

/** What the GM must supply before a hit can be worked out, with the controls that supply it. */
interface QuestionView {
  question?: string | undefined;
  answers: Control[];
  numbers?: NumbersForm | undefined;
}

interface DamageView {
  damage: Control | undefined;
  layers: Control[] | undefined;
  injuryNotes: string[] | undefined;
}

/** What the `hitloc-hit` partial shows of any shot, even one that has no hit yet. */
export interface HitSummary extends QuestionView {
  id: string;
  state: Assessed["state"];
  who: string;
  headline: string;
  status: string | undefined;
  /** Its status says whom it waits for. */
  waits: boolean;
  remarks: string[];
  corrections: Control[] | false;
  /** In a volley, the hit starts unfolded. */
  needsViewer: boolean;
}

export interface HitView extends HitSummary, Partial<DamageView> {
  /** The damage, for the summary line of a folded hit. */
  brief: string | undefined;
  /** The conditions that the unpressed buttons would bring. */
  threatened: ConditionBadge[];
  /** The conditions that were applied. */
  suffered: ConditionBadge[];
  dice: DiceView | undefined;
  /** The damage that the GM typed in place of the dice. */
  typed: string | false;
  /** The line under the headline: why it did not land, or why it did though the sheet said otherwise. */
  lead: string | undefined;
  /** What the body plan says of a hit on this part. */
  partNote: string | false | undefined;
  notes: string[];
  choices: Button[] | false;
  switches: Control[];
  unreadArmour: NumbersForm[];
  describedArmour: NumbersForm[];
  /** What is still to press, or must not be missed. */
  rows: Row[];
  foldedRows: Row[];
  reasons: string[];
  apply: Button | false;
  undo: Button | false;
}

function seesAttacker(shot: CardShot): boolean {
  return observes(findActor(shot.attacker.actor));
}

/** A shot's warnings for this viewer. The attacker's player reads those about the roll and the aim, and the GM all. */
function remarks(card: Card, shot: CardShot): string[] {
  const { situationalModifiers, attacker } = shot;
  const caution = cautionOf(card, shot);
  const isShooters = (about: string): boolean => (about === "roll" || about === "aim") && seesAttacker(shot);
  const isPlayers = game.users.get(card.roller ?? "")?.isGM === false;
  const waived = situationalModifiers.filter(
    ({ on, name, counted }) => game.user.isGM && isPlayers && name && !on && !counted,
  );
  return [
    ...(caution && seesAttacker(shot)
      ? [text("attack.hindered", { name: visibleName(attacker), condition: caution })]
      : []),
    ...(seesAttacker(shot) ? reachWarnings(card, shot, visibleName(attacker)) : []),
    ...waived.map((modifier) => text("offer.waived", { offer: modifierLabel(modifier) })),
    ...shot.remarks.flatMap((remark) => (game.user.isGM || isShooters(remark.about) ? remark.text : [])),
  ].map(localize);
}

function conditionBadge(
  { condition, name, value, item }: Outcome["brought"][number],
  part: Part | undefined,
): ConditionBadge {
  return { icon: conditionIcon(condition, part), name: localize(conditionName({ condition, name, value, item })) };
}

function headline(assessed: Assessed): Phrase {
  const { card, hit, part } = assessed;
  const injured = "injury" in assessed ? assessed.injury.part : undefined;
  const struck = findPart(planOn(card, victimOf(assessed)), injured) ?? part;
  if (assessed.shot.blast?.outside && hit.location.outcome === "miss" && !hit.part) return text("blast.unhurt");
  if (assessed.state === "target" || (hit.location.outcome !== "hit" && !hit.part))
    return text(`outcome.${hit.location.outcome}`);
  if (struck && isWholeBody(struck)) return text("hurt.wholeBody");
  return struck ? partName(struck) : text("outcome.hit");
}

/** What a hit that waits for nobody says of itself. */
function status({ state, shot, hit, actor }: Assessed): Text | undefined {
  // A dealt blow applies itself, and a save that this viewer may not know of can still be due.
  if (state === "applied" && shot.dealt && !observes(actor)) return undefined;
  if (state === "harmless") return hit.location.outcome === "hit" ? text("status.noDamage") : undefined;
  if (state === "applied" || state === "skipped") return text(`status.${state}`);
  return hit.undone && text(`status.undone.${hit.undone}`);
}

/**
 * The wait that this viewer is told of. One on an applied hit would give away the victim's numbers, so only their
 * observers see it. Those who will be told a dealt blow's effect learn only that it is not over. An undone hit waits for nobody.
 */
function waitToTell(assessed: Assessed, wait: Wait | undefined): Wait | undefined {
  if (assessed.state === "applied") {
    if (observes(assessed.actor)) return wait;
    return wait?.act === "rollSave" && seesEffect(assessed) ? wait : undefined;
  }
  // The player's name would say who the victim is.
  const victim = victimOf(assessed);
  if (wait?.act === "save" && victim && !isKnown(victim)) return undefined;
  return assessed.hit.undone && assessed.state === "ready" ? undefined : wait;
}

function question(shown: ShotOnCard, assessed: Assessed): QuestionView {
  if (assessed.state === "target")
    return { question: localize(text("card.askTarget")), answers: [targetControl(shown)] };
  if (assessed.state === "formula")
    return { question: localize(text("card.askFormula")), answers: [formulaControl(shown)] };
  if (assessed.state === "refused") {
    return {
      question: localize(assessed.refusal.text),
      answers: assessed.refusal instanceof BadFormula ? [formulaControl(shown)] : [],
    };
  }
  if (assessed.state === "ready" && assessed.injury.asks) return askField(shown, assessed.injury.asks, "card.askDoubt");
  if (assessed.state !== "missing") return { answers: [] };
  const { of, id } = assessed.missing;
  return of === "victim" ? { answers: [], numbers: numbersForm(shown.id, assessed, id) } : askField(shown, id);
}

function askField(shown: ShotOnCard, id: string, words: TextKey = "card.askField"): QuestionView {
  const fields = rulesetById(shown.card.ruleset).attack.fields.filter((field) => field.id === id);
  return {
    question: localize(text(words)),
    answers: fields.map((field) => attackFieldControl(shown, field)),
  };
}

/** A share of a roll reads as "25% of 5d10". */
function formulaText(formula: string): Phrase {
  const [, dice, share] = /^floor\(\((.+)\) \* (0\.\d+)\)$/.exec(formula) ?? [];
  return dice ? text("card.shareOfRoll", { dice, percent: Math.round(100 * Number(share)) }) : formula;
}

/** The damage, and the armour that the GM can switch off line by line. */
function damageView(id: string, assessed: Assessed): DamageView {
  const { hit, shot } = assessed;
  const on = { action: "correct", card: id, hit: hit.id } as const;
  const disabled = !game.user.isGM || isApplied(hit);
  const injury = "injury" in assessed ? assessed.injury : undefined;
  const isOnCorpse = "corpse" in assessed && assessed.corpse;
  const isAsked = game.user.isGM && ["formula", "refused"].includes(assessed.state);
  const label =
    hit.damage === undefined && shot.damage && seesAttacker(shot)
      ? text("card.rolledDamage", { formula: formulaText(shot.damage) })
      : text("card.damage");
  const value = "rolled" in assessed ? assessed.rolled : hit.damage;
  return {
    damage:
      (injury?.part ?? isAsked)
        ? control(label, { request: { ...on, what: "damage" } }, { type: "number", value, min: 0, disabled })
        : undefined,
    layers: injury?.layers.map(({ id: layer, name, absorbed, blocks, note }) =>
      control(
        blocks ? text("card.blocked", { name }) : text("card.layer", { name, absorbed }),
        { request: { ...on, what: "layer", id: layer } },
        { type: "checkbox", value: !hit.ignored.includes(layer), disabled, hint: note && localize(note) },
      ),
    ),
    injuryNotes: injury && [...injury.notes, ...(isOnCorpse ? [text("card.corpse")] : [])].map(localize),
  };
}

/** A note about a bystander names them as this viewer knows them now, and is left out while they are unseen. */
function noteForViewer({ bystanders }: CardShot, note: Text): Text[] {
  const index = note.data?.bystander;
  if (typeof index !== "number") return [note];
  const snapshot = bystanders[index];
  return isSeen(snapshot) ? [{ ...note, data: { ...note.data, name: visibleName(snapshot) } }] : [];
}

/** The notes that show without unfolding the hit: what stopped a shot, and a roll that the reader must see. */
function frontNotes({ card, shot, hit }: Assessed, notes: readonly Text[], walls: readonly Text[]): Text[] {
  if (shot.described?.critical ?? shot.dealt?.critical) return [text("card.critical")];
  if (hit.part) return [];
  const { outcome } = hit.location;
  const { rollNotes } = rulesetById(card.ruleset).attack;
  const roll = notes.filter(({ key }) => rollNotes.includes(key));
  const overturned = asAttackShot(shot)?.verdict === false ? roll : [];
  if (outcome === "covered") return [...walls.slice(0, 1), ...overturned];
  if (outcome !== "miss") return overturned;
  return [...notes.filter(({ key }) => key.startsWith("blast.")), ...roll];
}

export function hitView(message: CardMessage, assessed: Assessed, wait: Wait | undefined): HitView {
  const { id } = message;
  const { card, shot, hit, part, state } = assessed;
  const { isGM } = game.user;
  const shown = { id, card, shot };
  const victim = victimOf(assessed);
  const plan = planOn(card, victim);
  const seesVictim = seesNumbers(assessed);
  const isEditable = !card.dismissed && !shot.hits.some(isApplied) && hit === shot.hits[0];
  const asked: QuestionView = isGM ? question(shown, assessed) : { answers: [] };
  const switches = [...(isEditable ? switchControls(shown, assessed) : []), ...descriptionControls(shown, assessed)];
  const damage = seesVictim ? damageRow(assessed, message) : undefined;
  const rows = seesVictim
    ? [saveRow(assessed, message) ?? [], damage ?? [], consequenceRows(assessed, message)].flat()
    : [];
  const mayBump = state === "choose" && (isGM || game.user.id === card.chooser);
  const rolled = findPart(plan, hit.location.rolled);
  const isBumped = rolled && part && rolled.id !== part.id && state !== "target";
  const notes = [
    ...(seesAttacker(shot) ? hit.location.notes.flatMap((note) => noteForViewer(shot, note)) : []),
    ...(isBumped ? [text(hit.part ? "card.corrected" : "card.bumped", { part: partName(rolled) })] : []),
  ];
  const walls = hit.location.bystander === undefined && hit.location.outcome !== "miss" ? coverCauses(card, shot) : [];
  const front = frontNotes(assessed, notes, walls);
  const isFolded = ({ done, stays }: Row): boolean => done === true && !stays;
  const dice = damageDice(assessed);
  const armour = armourForms(assessed);
  const skipped = isGM && "injury" in assessed ? (assessed.injury.skipped ?? []) : [];
  const toldWait = waitToTell(assessed, wait);
  const statusText = toldWait ? waitText(toldWait) : status(assessed);

  return {
    id: hit.id,
    state,
    who: localize(text("card.who", { attacker: visibleName(shot.attacker), victim: visibleName(victim) })),
    headline: localize(headline(assessed)),
    status: statusText && localize(statusText),
    waits: toldWait !== undefined,
    brief: damage && localize(totalOf([assessed]) ?? damage.title),
    // A folded hit must still warn of a death before Apply all.
    threatened: (seesVictim ? assessed.open : [])
      .flatMap(({ brings, immune }) => (immune ? [] : brings))
      .map((each) => conditionBadge(each, part)),
    suffered: (seesEffect(assessed) ? hit.outcomes : [])
      .flatMap(({ brought }) => brought.filter(({ vetoed }) => !vetoed))
      .map((each) => conditionBadge(each, part)),
    dice,
    typed:
      seesVictim &&
      dice !== undefined &&
      hit.damage !== undefined &&
      localize(text("card.typed", { damage: hit.damage })),
    lead: front.map(localize).join(" · ") || undefined,
    partNote: seesNote(assessed) && part?.note,
    notes: [...notes, ...walls].filter((note) => !front.includes(note)).map(localize),
    remarks: [...(hit === shot.hits[0] ? remarks(card, shot) : []), ...skipped.map(localize)],
    choices:
      mayBump &&
      plan.parts
        .filter((each) => hit.location.choices.includes(each.id))
        .map((each) => button(partName(each), { action: "bump", card: id, hit: hit.id, part: each.id })),
    switches,
    ...asked,
    ...armour,
    ...(seesVictim && damageView(id, assessed)),
    rows: rows.filter((row) => !isFolded(row)),
    foldedRows: rows.filter(isFolded),
    reasons: rows.flatMap(({ title, reason }) => (reason ? localize(text("card.reason", { title, reason })) : [])),
    corrections: isGM &&
      !card.dismissed &&
      !isApplied(hit) && [
        ...hitCorrections(id, assessed),
        ...(isEditable ? shotCorrections(shown, [...switches, ...asked.answers]) : []),
      ],
    apply: isGM && state === "ready" && button(text("card.applyOne"), { action: "apply", card: id, hit: hit.id }),
    undo: isGM && isApplied(hit) && button(text("card.undoOne"), { action: "undo", card: id, hit: hit.id }),
    needsViewer:
      mayBump ||
      (isGM && state === "ready" && cautionOf(assessed.card, shot) !== undefined) ||
      skipped.length > 0 ||
      "question" in asked ||
      "numbers" in asked ||
      armour.unreadArmour.length > 0 ||
      (state === "applied" && assessed.open.length > 0 && rows.some(({ request }) => request)) ||
      rows.some(({ stays }) => stays),
  };
}

/** A shot that has no hits yet, because the ruleset lacks a value or refused it. */
export function unresolvedShotView(shown: ShotOnCard): HitSummary {
  const { shot } = shown;
  const asked: QuestionView =
    shot.missing === undefined
      ? { question: shot.refusal && localize(shot.refusal), answers: [] }
      : askField(shown, shot.missing);
  const mayCorrect = game.user.isGM && !shown.card.dismissed;
  return {
    id: shot.id,
    state: "missing",
    who: localize(text("card.who", { attacker: visibleName(shot.attacker), victim: visibleName(shot.target) })),
    headline: localize(text("outcome.unknown")),
    status: localize(waitText({ players: [], act: shot.missing === undefined ? "refused" : "missing" })),
    waits: true,
    remarks: remarks(shown.card, shot),
    ...(mayCorrect ? asked : { answers: [] }),
    corrections: mayCorrect && shotCorrections(shown, asked.answers),
    needsViewer: mayCorrect,
  };
}
