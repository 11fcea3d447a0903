import type { TokenDoc } from "../../foundry/documents.ts";
import { listed, localize } from "../../foundry/language.ts";
import { currentRuleset, setting } from "../../foundry/settings.ts";
import { planOf } from "../../adapters/body.ts";
import { ask } from "../../referee/ask.ts";
import { coverOf } from "../../referee/read.ts";
import type { BodyPlan } from "../../rules/body/body-plan.ts";
import { COVER_PRESETS, hiddenParts, presetOf } from "../../rules/attack/cover.ts";
import { exampleValues, type Value } from "../../rules/values/field.ts";
import { text } from "../../rules/values/text.ts";
import { type Control, fieldControl } from "../controls/control.ts";
import { bodyPicker, type BodyPickerView, percent } from "../diagram/body-picker.ts";
import { templatePath } from "../templates.ts";
import { shareStopped, withEdit } from "./odds.ts";
import { handler, Panel } from "./panel.ts";

interface CoverView {
  heading: string;
  presets: { id: string; label: string; stops: string; pressed: boolean; figure: BodyPickerView }[];
  summary: string;
  body: BodyPickerView;
  /** The attack for which the odds are worked out. */
  example: Control[];
}

/** Puts tokens behind cover. The diagram shows the first token's body. */
export class CoverWindow extends Panel<CoverView> {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-cover",
    classes: ["hitloc-cover"],
    window: { title: "HITLOC.cover.title", icon: "fa-solid fa-shield-halved" },
    position: { width: 520 },
    actions: {
      part: handler((app: CoverWindow, { part = "" }) => app.#toggle(part)),
      save: handler((app: CoverWindow, { preset }) => app.#save(preset)),
    },
  };
  static override PARTS = {
    main: { template: templatePath("cover") },
    example: { template: templatePath("cover-example") },
  };

  readonly #ruleset = currentRuleset();
  readonly #tokens: readonly TokenDoc[];
  readonly #plan: BodyPlan;
  #hidden: string[];
  #example = exampleValues(this.#ruleset.attack.fields);

  constructor(tokens: readonly [TokenDoc, ...TokenDoc[]]) {
    super();
    this.#tokens = tokens;
    this.#plan = planOf(this.#ruleset, tokens[0].actor ?? undefined).plan;
    this.#hidden = coverOf(tokens[0], this.#plan);
  }

  protected view(): CoverView {
    const stops = (hidden: string[]): string => percent(shareStopped(this.#ruleset, this.#plan, this.#example, hidden));
    const chosen = presetOf(this.#plan, this.#hidden);
    return {
      heading: listed(this.#tokens.map(({ name }) => name)),
      presets: COVER_PRESETS.map((id) => ({
        id,
        label: localize(text(`cover.preset.${id}`)),
        stops: localize(text("cover.stops", { share: stops(hiddenParts(this.#plan, id)) })),
        pressed: id === chosen,
        figure: {
          ...bodyPicker(this.#plan, (part) => ({
            tone: hiddenParts(this.#plan, id).includes(part.id) ? "covered" : "open",
          })),
          badges: [],
        },
      })),
      summary: [
        ...(this.#hidden.length > 0 || !setting("mapCover")
          ? [text("cover.summary", { share: stops(this.#hidden) })]
          : []),
        ...(setting("mapCover") ? [text("cover.byWalls")] : []),
      ]
        .map(localize)
        .join(" "),
      body: bodyPicker(
        this.#plan,
        ({ id }) => {
          const pressed = this.#hidden.includes(id);
          return {
            enabled: true,
            pressed,
            tone: pressed ? "covered" : "open",
            numbers: [localize(text(pressed ? "picker.covered" : "picker.exposed"))],
          };
        },
        this.#tokens[0]?.actor,
      ),
      example: this.#ruleset.attack.fields
        .filter(({ on }) => on.includes("odds"))
        .map((field) =>
          fieldControl(
            field,
            this.#example[field.id],
            this.onInput(field.id, (value) => this.#editExample(field.id, value)),
          ),
        ),
    };
  }

  #editExample(id: string, value: Value | null): void {
    this.#example = withEdit(this.#ruleset, this.#example, id, value);
    this.redraw("main");
  }

  #toggle(part: string): void {
    const toggled = this.#hidden.includes(part) ? this.#hidden.filter((id) => id !== part) : [...this.#hidden, part];
    this.#hidden = hiddenParts(this.#plan, toggled);
    this.redraw("main");
  }

  /** Saves a preset, or else the parts that are toggled. */
  async #save(preset: string | undefined): Promise<void> {
    const value = COVER_PRESETS.find((id) => id === preset) ?? this.#hidden;
    await ask({ action: "cover", tokens: this.#tokens.map(({ uuid }) => uuid), value });
    await this.close();
  }
}
