import { type ActorDoc, baseActor, nameOf, type TokenDoc, valueAt } from "../../foundry/documents.ts";
import { listed, localize, statName } from "../../foundry/language.ts";
import { errorText, notifyError } from "../../foundry/notify.ts";
import { currentRuleset, optionsOf } from "../../foundry/settings.ts";
import { bodyOf, planOf, plansOf } from "../../adapters/body.ts";
import { adapter } from "../../adapters/current.ts";
import { attributeOf, isTyped, readStat, statOf, typedNumbers } from "../../adapters/stats.ts";
import { ask } from "../../referee/ask.ts";
import { asCreature, conditionName, coverOf, movementOf, Forecast, stateOf } from "../../referee/read.ts";
import { type BodyPlan, findPart, type Part, partName, planName } from "../../rules/body/body-plan.ts";
import { harmOf } from "../../rules/conditions/state.ts";
import { DEAD } from "../../rules/conditions/condition.ts";
import { sheetPath } from "../../rules/damage/effects.ts";
import { ifKnown, Values } from "../../rules/values/field.ts";
import { HANDS, type Ruleset, type Stat } from "../../rules/ruleset.ts";
import { text } from "../../rules/values/text.ts";
import type { NumbersForm } from "../card/corrections.ts";
import { type ConditionRow, conditionRows, lastingLines, threatsOf } from "../conditions.ts";
import {
  type Binding,
  type Button,
  button,
  type Control,
  control,
  coverSelect,
  encodeRequest,
  type Input,
  select,
} from "../controls/control.ts";
import { bodyPicker, type BodyPickerView } from "../diagram/body-picker.ts";
import { type HealthView, healthView, woundViews } from "../diagram/wound-marks.ts";
import { observes } from "../secrets.ts";
import { templatePath } from "../templates.ts";
import { conditionChoices } from "./order.ts";
import { EFFECT_HOOKS, handler, type OnInput, Panel, type RenderOptions } from "./panel.ts";

const RESOURCE_PREFIX = "track:";

/** As on a token's bar: "+10" and "-5" change a resource within its limits, and "=-5" sets it. Anything else is left to be refused. */
function typedValue(ruleset: Ruleset, actor: ActorDoc, resource: string, typed: string): number | string {
  const [, sign, digits] = /^(=?[+-]?)(\d+)$/.exec(typed.replace(/\s/g, "").replace("−", "-")) ?? [];
  if (sign === undefined) return typed;
  const amount = sign.endsWith("-") ? -Number(digits) : Number(digits);
  return sign === "+" || sign === "-"
    ? new Forecast(ruleset, actor).previewChange(undefined, { resource, by: amount }).to
    : amount;
}

/** The stats that count for one part. */
function statsOn(ruleset: Ruleset, plan: BodyPlan, part: Part): Stat[] {
  const kinds = [part.like, ruleset.body.countedAs?.(plan, part) ?? part.id];
  const named = ruleset.stats.filter((stat) => stat.part !== undefined && kinds.includes(stat.part));
  const ids = new Set([...ruleset.body.statsFor(plan, part), ...named.map(({ id }) => id)]);
  return [...ids].map((id) => statOf(ruleset, id));
}

/** Resources can always be changed here. Other numbers only when the sheet does not keep them. */
function numberControl(ruleset: Ruleset, actor: ActorDoc, plan: BodyPlan, { id, resource }: Stat): Control {
  const binding = { request: { action: "numbers", actor: actor.uuid, ruleset: ruleset.id } } as const;
  try {
    const disabled = !actor.isOwner || !(resource ?? isTyped(attributeOf(actor, id)));
    const value = readStat(ruleset, actor, id);
    // A number field would drop the plus sign.
    if (resource) return control(statName(id, plan), { name: RESOURCE_PREFIX + id }, { type: "text", value, disabled });
    return control(statName(id, plan), binding, { type: "number", as: id, value, disabled });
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
      ...(!token?.actorLink && { hint: localize(shared) }),
    },
    ...ruleset.options
      .filter(({ perActor }) => perActor)
      .map(({ id }) => select(text(`field.${id}`), { request: { ...on, option: id } }, overrides, body.options[id])),
  ];
}

function handControl(actor: ActorDoc): Control {
  const usual = text("body.fromSheetIs", { plan: text(`body.hands.${adapter().hand?.(actor) ?? "right"}`) });
  const choices = [["", usual] as const, ...HANDS.map((id) => [id, text(`body.hands.${id}`)] as const)];
  return select(
    text("body.hand"),
    { request: { action: "hand", actor: actor.uuid } },
    choices,
    bodyOf(actor).hand ?? "",
  );
}

interface Numbers {
  controls: Control[];
  /** Those that this user cannot change here, which are shown as text. */
  facts: Control[];
}

function numbersOf(ruleset: Ruleset, actor: ActorDoc, plan: BodyPlan, stats: readonly Stat[]): Numbers {
  const all = observes(actor) ? stats.map((stat) => numberControl(ruleset, actor, plan, stat)) : [];
  return {
    controls: all.filter(({ disabled }) => !disabled),
    facts: all.filter(({ disabled, value, hint }) => disabled && (value ?? hint) !== undefined),
  };
}

/** The GM's form that gives a condition by hand. One that afflicts a part goes on the chosen one. */
function conditionForm({ uuid }: ActorDoc, part: Part | undefined, typed: Values, onInput: OnInput): NumbersForm {
  const kept = (name: string): Binding => onInput(name, (value) => (typed[name] = String(value)));
  return {
    legend: localize(text("body.add")),
    controls: [
      select(text("hurt.condition"), kept("id"), [["", text("card.pickOne")], ...conditionChoices()], typed.id ?? ""),
      control(text(`hurt.${currentRuleset().turnUnit}`), kept("turns"), { type: "text", value: typed.turns }),
    ],
    request: encodeRequest({ action: "afflict", actor: uuid, id: foundry.utils.randomID(), part: part?.id }),
  };
}

function coverButton(token: TokenDoc, hidden: readonly string[], { id }: Part): Button {
  const isHidden = hidden.includes(id);
  const value = isHidden ? hidden.filter((each) => each !== id) : [...hidden, id];
  return button(text(isHidden ? "body.expose" : "body.hide"), { action: "cover", tokens: [token.uuid], value });
}

interface BodyView {
  doubt: string | undefined;
  health: HealthView | undefined;
  body: BodyPickerView;
  part: { name: string; notes: string; cover: Button | undefined; numbers: Numbers } | undefined;
  conditions: ConditionRow[];
  adding: NumbersForm | false;
  mayHeal: boolean;
  lines: string[];
  controls: Control[];
  numbers: Numbers;
}

/** One actor's health, wounds, conditions, cover, body plan and numbers. It shows one part's numbers at a time. */
export class BodyWindow extends Panel<BodyView> {
  static override DEFAULT_OPTIONS = {
    classes: ["hitloc-body-window"],
    window: { icon: "fa-solid fa-person" },
    position: { width: 600 },
    actions: {
      part: handler((app: BodyWindow, { part }) => app.#choose(part)),
      heal: handler(async (app: BodyWindow) => {
        const { HealWindow } = await import("./heal.ts");
        await new HealWindow([{ actor: app.#actor, token: app.#token }]).show();
      }),
    },
  };
  static override PARTS = {
    main: { template: templatePath("body") },
    part: { template: templatePath("body-part") },
    conditions: { template: templatePath("body-conditions") },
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
  #part: string | undefined;
  readonly #adding: Values = {};

  constructor(actor: ActorDoc, token: TokenDoc | undefined) {
    super({ id: `hitloc-body-${actor.uuid.replaceAll(".", "-")}` });
    this.#actor = actor;
    this.#token = token;
  }

  override get title(): string {
    return localize(text("body.title", { name: nameOf(this.#actor) }));
  }

  protected override onHook(subject: object | number): boolean {
    const isEffect =
      typeof subject === "object" && ["ActiveEffect", "Item"].includes(String(valueAt(subject, "documentName")));
    return !isEffect || valueAt(subject, "parent.uuid") === this.#actor.uuid;
  }

  /** Somebody who is typing numbers one after another must not have the next field redrawn under them. */
  protected override redraw(): void {
    const isTyping = this.rendered && this.element.querySelector("fieldset input:focus") !== null;
    super.redraw(...(isTyping ? ["main", "conditions"] : []));
  }

  protected override async _onFirstRender(
    context: foundry.applications.api.ApplicationV2.RenderContext,
    options: RenderOptions,
  ): Promise<void> {
    await super._onFirstRender(context, options);
    this.element.addEventListener("change", ({ target }) => {
      const input = target as Input;
      if (input.name.startsWith(RESOURCE_PREFIX))
        void this.#setResource(input.name.slice(RESOURCE_PREFIX.length), input);
    });
  }

  async #setResource(resource: string, input: Input): Promise<void> {
    const [ruleset, actor] = [currentRuleset(), this.#actor];
    try {
      const value = typedValue(ruleset, actor, resource, input.value) as number;
      await ask({ action: "numbers", actor: actor.uuid, ruleset: ruleset.id, value: { [resource]: value } });
    } catch (error) {
      notifyError(error);
    }
    // The field may still have the focus, and is then not drawn again.
    input.value = String(ifKnown(() => readStat(ruleset, actor, resource)) ?? "");
  }

  #choose(part: string | undefined): void {
    this.#part = part;
    super.redraw("main", "part");
  }

  protected view(): BodyView {
    const ruleset = currentRuleset();
    const actor = this.#actor;
    const { plan, doubt } = planOf(ruleset, actor);
    const state = stateOf(actor);
    const token = this.#token?.isOwner ? this.#token : undefined;
    const hidden = coverOf(this.#token, plan);
    const wounds = woundViews(actor, plan);
    // It opens on the worst wound, and stays there when another part is hit.
    const [worst] = [...wounds].sort(([, a], [, b]) => b.rank - a.rank);
    const part = findPart(plan, this.#part ?? worst?.[0]) ?? plan.parts[0];
    this.#part = part?.id;
    const conditionsOn = (id: string): string[] =>
      harmOf(state).flatMap((active) =>
        active.part === id
          ? localize(conditionName({ ...active.mainCause, part: undefined, partName: undefined }))
          : [],
      );
    const body = bodyPicker(
      plan,
      ({ id }) => ({
        tone: hidden.includes(id) ? "covered" : "open",
        enabled: true,
        pressed: id === part?.id,
        chosen: id === part?.id,
        detail: listed(conditionsOn(id)),
        listed: true,
      }),
      actor,
    );
    return {
      doubt: doubt && localize(doubt),
      health: healthView(actor, plan),
      adding: game.user.isGM && conditionForm(actor, part, this.#adding, this.onInput),
      mayHeal: actor.isOwner,
      body,
      part: part && {
        name: localize(partName(part)),
        notes: threatsOf(ruleset, plan, part, optionsOf(ruleset)).join(" · "),
        cover: token && coverButton(token, hidden, part),
        numbers: numbersOf(ruleset, actor, plan, statsOn(ruleset, plan, part)),
      },
      conditions: conditionRows(
        actor,
        state.isDead ? state.active.filter(({ condition }) => condition === DEAD.id) : state.active,
      ),
      lines: [
        ...lastingLines(actor),
        ...[movementOf(actor) ?? []].flat().map(localize),
        ...(ifKnown(() => ruleset.aftermath.describe(asCreature(ruleset, actor, plan), optionsOf(ruleset))) ?? []).map(
          localize,
        ),
      ],
      // Foundry gives the focus back to a control that has a name.
      controls: [
        ...(token ? [coverSelect(plan, hidden, { request: { action: "cover", tokens: [token.uuid] } })] : []),
        ...(actor.isOwner && ruleset.attack.handInUse && plan.parts.some(({ region }) => region === "arm")
          ? [handControl(actor)]
          : []),
        ...(game.user.isGM ? anatomyControls(ruleset, actor, this.#token) : []),
      ].map((each, index) => ({ ...each, name: `choice-${index}` })),
      numbers: numbersOf(
        ruleset,
        actor,
        plan,
        [
          ...ruleset.stats,
          ...Object.keys(typedNumbers(actor))
            .filter(sheetPath)
            .map((id) => statOf(ruleset, id)),
        ].filter(
          ({ id, part, rare }) =>
            part === undefined && (!rare || ifKnown(() => readStat(ruleset, actor, id)) !== undefined),
        ),
      ),
    };
  }
}
