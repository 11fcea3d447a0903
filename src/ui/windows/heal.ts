import { nameOf } from "../../foundry/documents.ts";
import { listed, localize } from "../../foundry/language.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { askToHeal } from "../../referee/ask.ts";
import { type Phrase, text } from "../../rules/values/text.ts";
import type { Attacker } from "../attack/squad.ts";
import { control, select } from "../controls/control.ts";
import { templatePath } from "../templates.ts";
import { type OrderView, sharedParts } from "./order.ts";
import { handler, Panel } from "./panel.ts";

/** Heals some actors by one of the ruleset's cures, or by any amount. */
export class HealWindow extends Panel<OrderView> {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-heal",
    tag: "form",
    classes: ["hitloc-heal"],
    window: { icon: "fa-solid fa-heart-circle-plus" },
    position: { width: 400 },
    actions: { preset: handler((app: HealWindow, { index }) => app.#cure(Number(index))) },
    form: { handler: handler((app: HealWindow) => app.#heal({ amount: app.#amount })) },
  };

  static override PARTS = { main: { template: templatePath("order") } };

  readonly #patients: readonly Attacker[];
  #amount = "";
  #part = "";

  constructor(patients: readonly Attacker[]) {
    super();
    this.#patients = patients;
  }

  override get title(): string {
    return localize(text("heal.window", { names: listed(this.#patients.map(({ actor }) => nameOf(actor))) }));
  }

  protected view(): OrderView {
    const { aftermath, health } = currentRuleset();
    const parts: [string, Phrase][] = [
      ...health.spreads,
      ...sharedParts(
        this.#patients.map(({ actor }) => actor),
        health.canHeal,
      ),
    ];
    return {
      presets: aftermath.cures.map(({ id, amount }, index) => ({
        index,
        label: localize(text("heal.preset", { name: text(`cure.${id}`), amount })),
      })),
      controls: [
        control(
          text("heal.amount"),
          this.onInput("amount", (value) => (this.#amount = String(value))),
          { type: "text", value: this.#amount, autofocus: true },
        ),
        select(
          text("card.part"),
          this.onInput("part", (value) => (this.#part = String(value))),
          parts,
          this.#part,
        ),
      ],
      targets: [],
      submit: localize(text("command.heal")),
    };
  }

  async #cure(index: number): Promise<void> {
    const cure = currentRuleset().aftermath.cures[index];
    if (cure) await this.#heal({ ...cure, name: localize(text(`cure.${cure.id}`)) });
  }

  async #heal({
    amount,
    name = "",
    part = this.#part,
  }: {
    amount: string;
    name?: string;
    part?: string;
  }): Promise<void> {
    const targets = this.#patients.map(({ actor, token }) => (token ?? actor).uuid);
    await askToHeal({ targets, amount, name, ...(part && { part }) });
    await this.close();
  }
}
