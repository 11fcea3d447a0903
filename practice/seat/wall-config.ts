import type { WallDocument } from "../client/scene.ts";
import type { Data } from "../shared/data.ts";
import { html, type Markup } from "../shared/html.ts";
import { ApplicationV2 } from "./application.ts";

const CHOICES = {
  move: ["Movement", { 0: "Passes", 20: "Is stopped" }],
  sight: ["Sight", { 0: "Passes", 10: "Limited", 20: "Is stopped", 30: "Proximity", 40: "Distance" }],
  door: ["Door", { 0: "None", 1: "Door", 2: "Secret door" }],
  ds: ["Door state", { 0: "Closed", 1: "Open", 2: "Locked" }],
} as const;

function save(this: WallConfig, _event: Event, _form: HTMLElement, { object }: { object: Data }): Promise<unknown> {
  return this.document.update(object);
}

/** The class's name gives the hook `renderWallConfig`. */
export class WallConfig extends ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    id: "wall-config",
    tag: "form",
    window: { title: "Wall", contentClasses: ["standard-form"] },
    position: { width: 400 },
    form: { handler: save, closeOnSubmit: true },
  };

  constructor(readonly document: WallDocument) {
    super();
  }

  override _renderHTML(): string {
    return html`<fieldset>${this.#field("move")} ${this.#field("sight")}</fieldset>
      <fieldset>${this.#field("door")} ${this.#field("ds")}</fieldset>
      <footer class="form-footer"><button type="submit">Save</button></footer>`.text;
  }

  override _replaceHTML(markup: string, content: HTMLElement): void {
    content.innerHTML = markup;
  }

  #field(name: keyof typeof CHOICES): Markup {
    const [label, choices] = CHOICES[name];
    const options = Object.entries<string>(choices).map(
      ([value, text]) =>
        html`<option value="${value}" ${Number(value) === this.document[name] && "selected"}>${text}</option>`,
    );
    return html`<div class="form-group">
      <label for="wall-${name}">${label}</label>
      <div class="form-fields">
        <select id="wall-${name}" name="${name}" data-dtype="Number">
          ${options}
        </select>
      </div>
    </div>`;
  }
}
