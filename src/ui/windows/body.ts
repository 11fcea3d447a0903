import { type Character, type Pawn, valueAt } from "../../foundry/documents.ts";
import { explain, statName, words } from "../../foundry/language.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { bodyOf, planOf, plansOf } from "../../hosts/body.ts";
import { cellOf, isTyped, readStat, statOf, typedNumbers } from "../../hosts/cells.ts";
import { coverOf } from "../../referee/cover.ts";
import { activeMarks } from "../../referee/mark.ts";
import { nameOf } from "../../referee/notice.ts";
import { asVictim, ifKnown } from "../../referee/victim.ts";
import { type BodyPlan, planName } from "../../rules/body-plan.ts";
import { AIMING } from "../../rules/condition.ts";
import { COVER_PRESETS, presetOf } from "../../rules/cover.ts";
import type { Ruleset, Stat } from "../../rules/ruleset.ts";
import { say } from "../../rules/text.ts";
import { bodyPicker } from "../body-picker.ts";
import { conditionRows, lastingLines } from "../conditions.ts";
import { type Control, control, select } from "../control.ts";
import { EFFECT_HOOKS, Panel } from "../panel.ts";
import { templatePath } from "../templates.ts";

/** The ruleset's stats that this body has, and the tracks of parts that only its own plan has. */
function statsOf(ruleset: Ruleset, actor: Character, { parts }: BodyPlan): Stat[] {
  const listed = ruleset.stats.filter(
    ({ part }) => !part || parts.some(({ id, like }) => part === id || part === like),
  );
  const own = Object.keys(typedNumbers(actor)).filter((id) =>
    parts.some((part) => part.name && id.endsWith(`-${part.id}`)),
  );
  return [...listed, ...own.filter((id) => !listed.some((stat) => stat.id === id)).map((id) => statOf(ruleset, id))];
}

/** Tracks can always be changed here. Other numbers only when the sheet does not keep them. */
function numberControl(ruleset: Ruleset, actor: Character, { id, track }: Stat): Control {
  const wiring = { wish: { action: "numbers", actor: actor.uuid, ruleset: ruleset.id } } as const;
  try {
    const disabled = !actor.isOwner || !(track ?? isTyped(cellOf(actor, id)));
    return control(statName(id), wiring, { type: "number", as: id, value: readStat(ruleset, actor, id), disabled });
  } catch (error) {
    return control(statName(id), wiring, { type: "number", disabled: true, hint: words(explain(error)) });
  }
}

function anatomyControls(ruleset: Ruleset, actor: Character): Control[] {
  const body = bodyOf(actor);
  const on = { action: "body", actor: actor.uuid } as const;
  const chosen = body.plans[ruleset.id] ?? "";
  const usual = chosen
    ? say("body.fromSheet")
    : say("body.fromSheetIs", { plan: planName(planOf(ruleset, actor).plan) });
  const overrulings = [
    ["", say("body.asWorld")],
    ["on", say("body.on")],
    ["off", say("body.off")],
  ] as const;
  return [
    select(
      say("body.plan"),
      { wish: on },
      [["", usual], ...plansOf(ruleset).map((plan) => [plan.id, planName(plan)] as const)],
      chosen,
    ),
    ...ruleset.options
      .filter(({ perActor }) => perActor)
      .map(({ id }) => select(say(`field.${id}`), { wish: { ...on, option: id } }, overrulings, body.options[id])),
  ].map((each) => ({ ...each, disabled: !game.user.isGM }));
}

function coverControl(token: Pawn, plan: BodyPlan, hidden: string[]): Control {
  const preset = presetOf(plan, hidden);
  const choices = [
    ...(preset ? [] : [["", say("cover.own")] as const]),
    ...COVER_PRESETS.map((id) => [id, say(`cover.preset.${id}`)] as const),
  ];
  return {
    ...select(say("card.cover"), { wish: { action: "cover", tokens: [token.uuid] } }, choices, preset ?? ""),
    disabled: !token.isOwner,
  };
}

/** One actor's conditions, lasting injuries, cover, body plan and numbers. */
export class BodyWindow extends Panel {
  static override DEFAULT_OPTIONS = {
    classes: ["hitloc-body-window"],
    window: { icon: "fa-solid fa-person" },
    position: { width: 560 },
  };
  static override PARTS = {
    main: { template: templatePath("body") },
    numbers: { template: templatePath("body-numbers") },
  };

  protected override readonly follows = ["updateActor", "updateCombat", "updateWorldTime", ...EFFECT_HOOKS];
  readonly #actor: Character;
  readonly #token: Pawn | undefined;

  constructor(actor: Character, token: Pawn | undefined) {
    super({ id: `hitloc-body-${actor.uuid.replaceAll(".", "-")}` });
    this.#actor = actor;
    this.#token = token;
  }

  override get title(): string {
    return words(say("body.title", { name: nameOf(this.#actor) }));
  }

  protected override concerns(subject: object | number): boolean {
    const isEffect = typeof subject === "object" && valueAt(subject, "documentName") === "ActiveEffect";
    return !isEffect || valueAt(subject, "parent.uuid") === this.#actor.uuid;
  }

  /** Somebody who is typing numbers one after another must not have the next field redrawn under them. */
  protected override redraw(): void {
    const isTyping = this.rendered && this.element.querySelector("fieldset input:focus") !== null;
    super.redraw(...(isTyping ? ["main"] : []));
  }

  protected view(): object {
    const ruleset = currentRuleset();
    const actor = this.#actor;
    const { plan, doubt } = planOf(ruleset, actor);
    const marks = activeMarks(actor);
    const hurt = marks.flatMap(({ mark }) => (mark.condition === AIMING.id ? [] : (mark.part ?? [])));
    const hidden = coverOf(this.#token, plan);
    return {
      doubt: doubt && words(doubt),
      body: bodyPicker(plan, ({ id }) => ({
        tone: hurt.includes(id) ? "hurt" : hidden.includes(id) ? "covered" : "open",
      })),
      conditions: conditionRows(actor, marks),
      lines: [
        ...lastingLines(actor),
        ...(ifKnown(() => ruleset.describe?.(asVictim(ruleset, actor, plan))) ?? []).map(words),
      ],
      // Foundry gives the focus back to a control that has a name.
      controls: [
        ...(this.#token ? [coverControl(this.#token, plan, hidden)] : []),
        ...anatomyControls(ruleset, actor),
      ].map((each, index) => ({ ...each, name: `choice-${index}` })),
      numbers: statsOf(ruleset, actor, plan).map((stat) => numberControl(ruleset, actor, stat)),
    };
  }
}
