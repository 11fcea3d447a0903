import { findActor } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import {
  type Assessed,
  type CardShot,
  conditionIcon,
  conditionName,
  isTouched,
  openConsequences,
  planOn,
  victimOf,
} from "../../referee/read.ts";
import { findPart, partName } from "../../rules/body-plan.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { type Phrase, text, type Text } from "../../rules/text.ts";
import { button, control, type Control } from "../controls/control.ts";
import { bodyPicker } from "../diagram/body-picker.ts";
import { observes, partyName } from "../secrets.ts";
import { consequenceRows, damageRow, type Viewing } from "./consequences.ts";
import {
  attackFieldControl,
  formulaControl,
  hitCorrections,
  numbersForm,
  shotCorrections,
  type Shown,
  switchControls,
  targetControl,
} from "./corrections.ts";

function seesAttacker(shot: CardShot): boolean {
  return observes(findActor(shot.attacker.actor));
}

/** What became of an aim is the shooter's business; doubts about the target's sheet are the GM's. */
function remarks(shot: CardShot): string[] {
  return shot.remarks
    .filter(({ key }) => game.user.isGM || (key.startsWith("doubt.aim") && seesAttacker(shot)))
    .map(localize);
}

function glimpse({ condition }: { condition: string }): { icon: string; name: string } {
  return { icon: conditionIcon(condition), name: localize(conditionName({ condition })) };
}

function headline(assessed: Assessed): Phrase {
  const { card, hit, part } = assessed;
  const struck = ("injury" in assessed && findPart(planOn(card, victimOf(assessed)), assessed.injury.part)) || part;
  if (assessed.state === "target" || (hit.strike.outcome !== "hit" && !hit.part))
    return text(`outcome.${hit.strike.outcome}`);
  return struck ? partName(struck) : text("outcome.hit");
}

function status(assessed: Assessed): Text | undefined {
  const { state, hit, card } = assessed;
  if (state === "harmless") return hit.strike.outcome === "hit" ? text("status.noDamage") : undefined;
  if (state === "applied" || state === "skipped" || state === "target") return text(`status.${state}`);
  if (state === "choose") return text("status.choose", { user: game.users.get(card.chooser ?? "")?.name ?? "" });
  return text(hit.undone ? "status.undone" : "status.waiting");
}

/** What the GM must supply before the hit can be worked out. */
function question(
  shown: Shown,
  assessed: Assessed,
): { problem?: string; asks: Control[]; numbers?: object | undefined } {
  if (assessed.state === "target") return { problem: localize(text("card.askTarget")), asks: [targetControl(shown)] };
  if (assessed.state === "formula")
    return { problem: localize(text("card.askFormula")), asks: [formulaControl(shown)] };
  if (assessed.state === "refused") {
    return {
      problem: localize(assessed.refusal),
      asks: assessed.refusal.key === "refusal.formula" ? [formulaControl(shown)] : [],
    };
  }
  if (assessed.state !== "missing") return { asks: [] };
  const { of, id } = assessed.missing;
  return of === "victim" ? { asks: [], numbers: numbersForm(shown.id, assessed, id) } : askField(shown, id);
}

function askField(shown: Shown, id: string): { problem: string; asks: Control[] } {
  const fields = rulesetById(shown.card.ruleset).attackFields.filter((field) => field.id === id);
  return { problem: localize(text("card.askField")), asks: fields.map((field) => attackFieldControl(shown, field)) };
}

/** The damage, and the armour that the GM can switch off line by line. */
function working(id: string, assessed: Assessed): object {
  const { hit, shot } = assessed;
  const on = { action: "correct", card: id, hit: hit.id } as const;
  const disabled = !game.user.isGM || isTouched(hit);
  const injury = "injury" in assessed ? assessed.injury : undefined;
  const isAsked = game.user.isGM && ["formula", "refused"].includes(assessed.state);
  const label =
    hit.damage === undefined && shot.damage && seesAttacker(shot)
      ? text("card.rolledDamage", { formula: shot.damage })
      : text("card.damage");
  const value = "rolled" in assessed ? assessed.rolled : hit.damage;
  return {
    damage:
      (injury?.part ?? isAsked) &&
      control(label, { wish: { ...on, what: "damage" } }, { type: "number", value, min: 0, disabled }),
    layers: injury?.layers.map(({ id: layer, name, absorbed, note }) =>
      control(
        text("card.layer", { name, absorbed }),
        { wish: { ...on, what: "layer", id: layer } },
        { type: "checkbox", value: !hit.ignored.includes(layer), disabled, hint: note && localize(note) },
      ),
    ),
    injuryNotes: injury?.notes.map(localize),
  };
}

function figure(assessed: Assessed): object {
  const { card, shot, hit, part } = assessed;
  const struck = "injury" in assessed ? assessed.injury.part : part?.id;
  const body = bodyPicker(planOn(card, victimOf(assessed)), ({ id }) => {
    if (id === struck) return { tone: "hurt" };
    if (assessed.state === "choose" && hit.strike.choices.includes(id)) return { tone: "open" };
    return { tone: hit.strike.bystander === undefined && shot.cover.includes(id) ? "covered" : undefined };
  });
  return { ...body, badges: [] };
}

export function hitView(viewing: Viewing, assessed: Assessed): object {
  const { id } = viewing;
  const { card, shot, hit, actor, part, state } = assessed;
  const { isGM } = game.user;
  const shown = { id, card, shot };
  const victim = victimOf(assessed);
  const plan = planOn(card, victim);
  const seesVictim = observes(actor);
  const isEditable = !card.dismissed && !shot.hits.some(isTouched) && hit === shot.hits[0];
  const asked = isGM ? question(shown, assessed) : { asks: [] };
  const switches = isEditable ? switchControls(shown, part) : [];
  const damage = seesVictim ? damageRow(assessed, viewing) : undefined;
  const rows = seesVictim ? [...(damage ? [damage] : []), ...consequenceRows(assessed, viewing)] : [];
  const mayBump = state === "choose" && (isGM || game.user.id === card.chooser);
  const rolled = findPart(plan, hit.strike.rolled);
  const isBumped = rolled && part && rolled.id !== part.id && state !== "target";
  const notes = [
    ...(seesAttacker(shot) ? hit.strike.notes : []),
    ...(isBumped ? [text(hit.part ? "card.corrected" : "card.bumped", { part: partName(rolled) })] : []),
  ];
  const said = status(assessed);

  return {
    id: hit.id,
    state,
    who: localize(text("card.who", { attacker: partyName(shot.attacker), victim: partyName(victim) })),
    headline: localize(headline(assessed)),
    status: said && localize(said),
    brief: damage?.title,
    // A folded hit must still warn of a death before Apply all.
    threatened: (seesVictim ? openConsequences(assessed) : []).flatMap(({ brings }) => brings).map(glimpse),
    suffered: hit.outcomes.flatMap(({ brought }) => brought).map(glimpse),
    figure: hit.strike.outcome !== "miss" && state !== "target" && figure(assessed),
    notes: notes.map(localize),
    remarks: hit === shot.hits[0] ? remarks(shot) : [],
    choices:
      mayBump &&
      plan.parts
        .filter((each) => hit.strike.choices.includes(each.id))
        .map((each) => button(partName(each), { action: "bump", card: id, hit: hit.id, part: each.id })),
    switches,
    ...asked,
    ...(seesVictim && working(id, assessed)),
    rows,
    corrections: isGM &&
      !card.dismissed &&
      !isTouched(hit) && [
        ...hitCorrections(id, assessed),
        ...(isEditable ? shotCorrections(shown, [...switches, ...asked.asks]) : []),
      ],
    apply: isGM && state === "ready" && button(text("card.applyOne"), { action: "apply", card: id, hit: hit.id }),
    undo: isGM && isTouched(hit) && button(text("card.undoOne"), { action: "undo", card: id, hit: hit.id }),
    needsMe:
      mayBump ||
      "problem" in asked ||
      "numbers" in asked ||
      (state === "applied" && openConsequences(assessed).length > 0 && rows.some(({ request }) => request)),
  };
}

/** A shot that could not be struck yet. */
export function stuckView(shown: Shown): object {
  const { shot } = shown;
  const asked =
    shot.missing === undefined
      ? { problem: shot.refusal && localize(shot.refusal), asks: [] }
      : askField(shown, shot.missing);
  const isGM = game.user.isGM && !shown.card.dismissed;
  return {
    id: shot.id,
    state: "missing",
    who: localize(text("card.who", { attacker: partyName(shot.attacker), victim: partyName(shot.target) })),
    headline: localize(text("outcome.unknown")),
    status: localize(text("status.waiting")),
    ...(isGM && { ...asked, corrections: shotCorrections(shown, asked.asks), needsMe: true }),
  };
}
