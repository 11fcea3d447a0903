import type { MessageDoc, TokenDoc } from "../../foundry/documents.ts";
import { listed, localize, statName } from "../../foundry/language.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { askToHurt } from "../../referee/ask.ts";
import { MOST_RADIUS, newCardIdFor, victimsOfRoll } from "../../referee/read.ts";
import { RANDOM_PART, WHOLE_BODY } from "../../rules/body/body-plan.ts";
import type { Value } from "../../rules/values/field.ts";
import { requireWhole } from "../../rules/values/limits.ts";
import { type Phrase, Refusal, type Text, text } from "../../rules/values/text.ts";
import { type Control, control, select } from "../controls/control.ts";
import { templatePath } from "../templates.ts";
import { conditionChoices, type OrderView, sharedParts } from "./order.ts";
import { handler, type OnInput, Panel } from "./panel.ts";

/** A tick box for each token of the scene, with those that the window was opened for `first`. */
function targetBoxes(ticked: Set<TokenDoc>, first: readonly TokenDoc[], onInput: OnInput, then: () => void): Control[] {
  const around = (first[0]?.parent ?? canvas.scene)?.tokens.filter(({ actorId }) => actorId !== null) ?? [];
  return [...new Set([...first, ...around])].map((token) => {
    const advanceClocks = (isOn: Value | null): void => {
      ticked[isOn ? "add" : "delete"](token);
      then();
    };
    return control(token.name, onInput(`tick-${token.id ?? ""}`, advanceClocks), {
      type: "checkbox",
      value: ticked.has(token),
    });
  });
}

const BLANK = {
  damage: "",
  name: "",
  damageKind: "",
  part: RANDOM_PART,
  radius: "",
  save: "",
  success: "half",
  condition: "",
  turns: "",
  ongoing: "",
};

/** Harm without an attack: a fall, a fire, a trap. */
export class HurtWindow extends Panel<OrderView> {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-hurt",
    tag: "form",
    classes: ["hitloc-hurt"],
    window: { title: "HITLOC.command.hurt", icon: "fa-solid fa-heart-crack" },
    position: { width: 400 },
    form: { handler: handler((app: HurtWindow) => app.#hurt()) },
  };

  static override PARTS = { main: { template: templatePath("order"), scrollable: [".hitloc-targets"] } };

  readonly #first: readonly TokenDoc[];
  readonly #targets: Set<TokenDoc>;
  readonly #typed: typeof BLANK;
  /** The roll in chat that gave the damage. */
  readonly #roll: MessageDoc | undefined;

  constructor(targets: readonly TokenDoc[], typed: Partial<typeof BLANK> = {}, roll?: MessageDoc) {
    super();
    this.#roll = roll;
    this.#first = targets;
    this.#targets = new Set(targets);
    this.#typed = { ...BLANK, ...typed };
  }

  protected view(): OrderView {
    const { damage, saves, unit } = currentRuleset();
    const typed = this.#typed;
    const field = (id: keyof typeof BLANK, label: Text): Control =>
      control(
        label,
        this.onInput(id, (value) => (typed[id] = String(value).trim())),
        { type: "text", value: typed[id] },
      );
    const choice = (id: keyof typeof BLANK, label: Text, choices: [string, Phrase][]): Control[] => {
      if (!choices.some(([value]) => value === typed[id])) typed[id] = BLANK[id];
      const choose = (value: Value | null): void => {
        typed[id] = String(value);
        this.redraw();
      };
      return choices.length > 1 ? [select(label, this.onInput(id, choose), choices, typed[id])] : [];
    };
    const none: [string, Phrase] = ["", text("hurt.none")];
    const hurt = this.#roll ? victimsOfRoll(this.#roll) : [];

    return {
      warning: hurt.length > 0 && localize(text("hurt.again", { names: listed(hurt) })),
      controls: [
        { ...field("damage", text("card.formula")), autofocus: true },
        field("name", text("attack.name")),
        ...choice("damageKind", text("field.damageKind"), [
          ["", text("choice.damageKind.sheet")],
          ...damage.kinds.map((id): [string, Phrase] => [id, text(`choice.damageKind.${id}`)]),
        ]),
        ...choice("part", text("card.part"), [
          [RANDOM_PART, text("hurt.random")],
          [WHOLE_BODY, text("hurt.wholeBody")],
          ...sharedParts([...this.#targets].map(({ actor }) => actor)),
        ]),
        field("radius", text("hurt.radius", { unit })),
        ...choice("save", text("hurt.save"), [none, ...saves.stats.map((id): [string, Phrase] => [id, statName(id)])]),
        ...(typed.save
          ? choice("success", text("hurt.success"), [
              ["half", text("hurt.halves")],
              ["none", text("hurt.avoids")],
            ])
          : []),
        ...choice("condition", text("hurt.condition"), [none, ...conditionChoices()]),
        ...(typed.condition
          ? [
              { ...field("turns", text(`hurt.${currentRuleset().turnUnit}`)), hint: localize(text("hurt.turnsHint")) },
              { ...field("ongoing", text("hurt.ongoing")), hint: localize(text("hurt.ongoingHint")) },
            ]
          : []),
      ],
      targets: targetBoxes(this.#targets, this.#first, this.onInput, () => this.redraw()),
      submit: localize(text("command.hurt")),
    };
  }

  async #hurt(): Promise<void> {
    const { damage, name, damageKind, part, radius, save, success, condition, turns, ongoing } = this.#typed;
    if (radius) requireWhole(text("field.blast"), /^\d+$/.test(radius) ? Number(radius) : radius, 0, MOST_RADIUS);
    const card = await askToHurt(
      {
        targets: [...this.#targets].map(({ uuid }) => uuid),
        damage,
        name,
        part,
        ...(damageKind && { damageKind }),
        ...(radius && { radius: Number(radius) }),
        ...(save && { save: { stat: save, success: success === "half" ? success : "none" } }),
        ...(condition && { condition: { id: condition, turns, ...(ongoing && { damage: ongoing }) } }),
      },
      this.#roll && newCardIdFor(this.#roll),
    );
    if (!card) throw new Refusal("done.cancelled");
    await this.close();
  }
}
