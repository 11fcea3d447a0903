import { html, Markup } from "../shared/html.ts";
import type { Client } from "./client.ts";
import { notModelled, strict } from "./strict.ts";

interface Step {
  title: string;
  content: string;
  selector?: string;
  tooltipDirection?: string;
}

interface Config {
  namespace: string;
  id: string;
  steps: Step[];
}

const GAP = 12;

/** Foundry's `Tour` and `game.tours`, as far as a person sees them. Progress is not saved. */
export function toursOf({ i18n }: Client): { Tour: unknown; tours: object } {
  class Tour {
    #shown: HTMLElement | undefined;

    constructor(readonly config: Config) {}

    get key(): string {
      return `${this.config.namespace}.${this.config.id}`;
    }

    get steps(): Step[] {
      return this.config.steps;
    }

    start(): Promise<void> {
      return this.progress(0);
    }

    exit(): void {
      this.#shown?.remove();
    }

    async progress(index: number): Promise<void> {
      this.exit();
      const step = this.steps[index];
      if (!step) return;
      await this._preStep();
      const target = this._getTargetElement(step.selector ?? notModelled("a tour step without a selector"));
      if (!target) throw new Error(`The tour ${this.key} found no ${String(step.selector)}.`);
      this.#draw(step, index, target.getBoundingClientRect());
    }

    _preStep(): Promise<void> {
      return Promise.resolve();
    }

    _getTargetElement(selector: string): Element | null {
      return document.querySelector(selector);
    }

    #draw(
      { title, content, tooltipDirection }: Step,
      index: number,
      { left, right, top, width, height }: DOMRect,
    ): void {
      const { length } = this.steps;
      const side = tooltipDirection === "LEFT" ? `right: ${innerWidth - left + GAP}px` : `left: ${right + GAP}px`;
      const paragraphs = i18n.localize(content).split("\n");
      const shown = (this.#shown = Object.assign(document.createElement("div"), { className: "tour-overlay" }));
      shown.innerHTML = html`<div
          class="tour-fadeout"
          style="left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px"
        ></div>
        <aside class="tour" role="dialog" aria-label="Tour" style="${side}; top: ${Math.max(top, GAP)}px">
          <h3>${i18n.localize(title)}</h3>
          ${paragraphs.map((paragraph) => html`<p>${new Markup(paragraph)}</p>`)}
          <footer>
            <span>Step ${index + 1} of ${length}</span>
            <button type="button" value="${length}">Exit</button>
            ${index > 0 && html`<button type="button" value="${index - 1}">Previous</button>`}
            <button type="button" value="${index + 1}">${index + 1 < length ? "Next" : "Done"}</button>
          </footer>
        </aside>`.text;
      const buttons = [...shown.querySelectorAll("button")];
      for (const button of buttons) button.addEventListener("click", () => void this.progress(Number(button.value)));
      document.body.append(shown);
      buttons.at(-1)?.focus();
    }
  }

  const registered = new Map<string, Tour>();
  const register = (namespace: string, id: string, tour: Tour): void => {
    if (tour.key !== `${namespace}.${id}`) notModelled("a tour that is registered under another key than its own");
    if (registered.has(tour.key)) throw new Error(`The tour ${tour.key} is registered already.`);
    registered.set(tour.key, tour);
  };
  return { Tour, tours: strict("game.tours", { register, get: (key: string) => registered.get(key) }) };
}
