import { type ActorDoc, baseActor, nameOf, type TokenDoc, valueAt } from "../../foundry/documents.ts";
import { localize, statName } from "../../foundry/language.ts";
import { errorText } from "../../foundry/notify.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { bodyOf, planOf, plansOf } from "../../hosts/body.ts";
import { cellOf, isTyped, readStat, statOf, typedNumbers } from "../../hosts/stats.ts";
import { asVictim, coverOf, ifKnown, stateOf } from "../../referee/read.ts";
import { type BodyPlan, planName } from "../../rules/body-plan.ts";
import { DEAD, isStance } from "../../rules/condition.ts";
import type { Ruleset, Stat } from "../../rules/ruleset.ts";
import { text } from "../../rules/text.ts";
import { type ConditionRow, conditionRows, lastingLines } from "../conditions.ts";
import { control, type Control, coverSelect, select } from "../controls/control.ts";
import { bodyPicker, type BodyPickerView } from "../diagram/body-picker.ts";
import { templatePath } from "../templates.ts";
import { EFFECT_HOOKS, Panel } from "./panel.ts";

/** The ruleset's stats that this body has, and the tracks of parts that only its own plan has. */
function statsOf(ruleset: Ruleset, actor: ActorDoc, plan: BodyPlan): Stat[] {
  const kinds = plan.parts.flatMap((part) => [part.like, ruleset.countedAs?.(plan, part) ?? part.id]);
  const listed = ruleset.stats.filter(({ part }) => !part || kinds.includes(part));
  const own = Object.keys(typedNumbers(actor)).filter((id) =>
    plan.parts.some((part) => part.name && id.endsWith(`-${part.id}`)),
  );
  return [...listed, ...own.filter((id) => !listed.some((stat) => stat.id === id)).map((id) => statOf(ruleset, id))];
}

/** Tracks can always be changed here. Other numbers only when the sheet does not keep them. */
function numberControl(ruleset: Ruleset, actor: ActorDoc, plan: BodyPlan, { id, track }: Stat): Control {
  const binding = { request: { action: "numbers", actor: actor.uuid, ruleset: ruleset.id } } as const;
  try {
    const disabled = !actor.isOwner || !(track ?? isTyped(cellOf(actor, id)));
    return control(statName(id, plan), binding, {
      type: "number",
      as: id,
      value: readStat(ruleset, actor, id),
      disabled,
    });
  } catch (error) {
    return control(statName(id, plan), binding, { type: "number", disabled: true, hint: localize(errorText(error)) });
  }
}

function anatomyControls(ruleset: Ruleset, actor: ActorDoc, token: TokenDoc | undefined): Control[] {
  const body = bodyOf(actor);
  const on = { action: "body", actor: actor.uuid } as const;
  const chosen = body.plans[ruleset.id] ?? "";
  const usual = chosen
    ? text("body.fromSheet")
    : text("body.fromSheetIs", { plan: planName(planOf(ruleset, actor).plan) });
  const overrides = [
    ["", text("body.asWorld")],
    ["on", text("body.on")],
    ["off", text("body.off")],
  ] as const;
  const plans = plansOf(ruleset).map((plan) => [plan.id, planName(plan)] as const);
  const shared = text("body.shared", { name: baseActor(actor).name });
  return [
    {
      ...select(text("body.plan"), { request: on }, [["", usual], ...plans], chosen),
      ...(game.user.isGM && !token?.actorLink && { hint: localize(shared) }),
    },
    ...ruleset.options
      .filter(({ perActor }) => perActor)
      .map(({ id }) => select(text(`field.${id}`), { request: { ...on, option: id } }, overrides, body.options[id])),
  ].map((each) => ({ ...each, disabled: !game.user.isGM }));
}

function coverControl(token: TokenDoc, plan: BodyPlan, hidden: string[]): Control {
  return {
    ...coverSelect(plan, hidden, { request: { action: "cover", tokens: [token.uuid] } }),
    disabled: !token.isOwner,
  };
}

interface BodyView {
  doubt: string | undefined;
  body: BodyPickerView;
  conditions: ConditionRow[];
  lines: string[];
  controls: Control[];
  numbers: Control[];
}

/** One actor's conditions, lasting injuries, cover, body plan and numbers. */
export class BodyWindow extends Panel<BodyView> {
  static override DEFAULT_OPTIONS = {
    classes: ["hitloc-body-window"],
    window: { icon: "fa-solid fa-person" },
    position: { width: 560 },
  };
  static override PARTS = {
    main: { template: templatePath("body") },
    numbers: { template: templatePath("body-numbers") },
  };

  protected override readonly redrawHooks = [
    "updateActor",
    "updateCombat",
    "updateWorldTime",
    ...EFFECT_HOOKS,
  ] as const;
  readonly #actor: ActorDoc;
  readonly #token: TokenDoc | undefined;

  constructor(actor: ActorDoc, token: TokenDoc | undefined) {
    super({ id: `hitloc-body-${actor.uuid.replaceAll(".", "-")}` });
    this.#actor = actor;
    this.#token = token;
  }

  override get title(): string {
    return localize(text("body.title", { name: nameOf(this.#actor) }));
  }

  protected override onHook(subject: object | number): boolean {
    const isEffect = typeof subject === "object" && valueAt(subject, "documentName") === "ActiveEffect";
    return !isEffect || valueAt(subject, "parent.uuid") === this.#actor.uuid;
  }

  /** Somebody who is typing numbers one after another must not have the next field redrawn under them. */
  protected override redraw(): void {
    const isTyping = this.rendered && this.element.querySelector("fieldset input:focus") !== null;
    super.redraw(...(isTyping ? ["main"] : []));
  }

  protected view(): BodyView {
    const ruleset = currentRuleset();
    const actor = this.#actor;
    const { plan, doubt } = planOf(ruleset, actor);
    const state = stateOf(actor);
    const hurt = state.held.flatMap(({ condition, part }) => (isStance(condition) ? [] : (part ?? [])));
    const hidden = coverOf(this.#token, plan);
    return {
      doubt: doubt && localize(doubt),
      body: bodyPicker(plan, ({ id }) => ({
        tone: hurt.includes(id) ? "hurt" : hidden.includes(id) ? "covered" : "open",
      })),
      conditions: conditionRows(
        actor,
        state.isDead ? state.held.filter(({ condition }) => condition === DEAD.id) : state.held,
      ),
      lines: [
        ...lastingLines(actor),
        ...(ifKnown(() => ruleset.describe?.(asVictim(ruleset, actor, plan))) ?? []).map(localize),
      ],
      // Foundry gives the focus back to a control that has a name.
      controls: [
        ...(this.#token ? [coverControl(this.#token, plan, hidden)] : []),
        ...anatomyControls(ruleset, actor, this.#token),
      ].map((each, index) => ({ ...each, name: `choice-${index}` })),
      numbers: statsOf(ruleset, actor, plan).map((stat) => numberControl(ruleset, actor, plan, stat)),
    };
  }
}
