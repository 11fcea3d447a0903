import { listen } from "../../foundry/hooks.ts";
import { localize } from "../../foundry/language.ts";
import { errorText, notifyError } from "../../foundry/notify.ts";
import type { Value } from "../../rules/field.ts";
import { type Input, valueOf } from "../controls/control.ts";
import { wire } from "../controls/send-requests.ts";
import { wireBodyPicker } from "../diagram/body-picker.ts";
import { loadPartials } from "../templates.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

export const EFFECT_HOOKS = ["createActiveEffect", "updateActiveEffect", "deleteActiveEffect"] as const;

/** A window of the module's. Its templates get `view()`, or `problem` when that is refused. */
export abstract class Panel extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: object = { classes: ["hitloc", "hitloc-window"] };

  /** The hooks after which it is drawn again. */
  protected readonly follows: readonly Hooks.HookName[] = [];
  #unfollow: (() => void) | undefined;

  protected abstract view(): object;

  /** Runs for the `data-act` of a click, or "submit" for the form. A refusal is shown and leaves the window open. */
  protected act?(action: string, data: DOMStringMap): Promise<void> | void;

  /** Runs as a named control is typed in or changed. */
  protected edit?(name: string, value: Value | null): void;

  /** Whether a followed hook's first argument matters to this window. */
  protected concerns?(subject: unknown): boolean;

  /** Opens the window in place of any other with its id. */
  async show(): Promise<void> {
    await foundry.applications.instances.get(this.id)?.close({ animate: false });
    await this.render({ force: true });
  }

  protected redraw(...parts: string[]): void {
    // `rendered` is false while a render is under way, and that one may be out of date already.
    if (this.#unfollow) void this.render(parts.length > 0 ? { parts } : {});
  }

  protected override async _prepareContext(): Promise<object> {
    await loadPartials();
    try {
      return this.view();
    } catch (error) {
      return { problem: localize(errorText(error)) };
    }
  }

  async #act(element: HTMLElement, action: string): Promise<void> {
    if (this.element.ariaBusy === "true") return;
    const frame = this.element;
    frame.ariaBusy = "true";
    try {
      await this.act?.(action, element.dataset);
    } catch (error) {
      notifyError(error);
    } finally {
      frame.ariaBusy = null;
    }
  }

  protected override _onFirstRender(): Promise<void> {
    const root = this.element;
    wire(root, () => this.redraw());
    wireBodyPicker(root);
    root.addEventListener("click", ({ target, detail }) => {
      const element = (target as Element).closest<HTMLElement>("[data-act]");
      // The window may have opened in the middle of a double click on something else.
      if (element?.dataset.act && detail < 2) void this.#act(element, element.dataset.act);
    });
    root.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#act(root, "submit");
    });
    root.addEventListener("input", ({ target }) => {
      const input = target as Input;
      if (input.name) this.edit?.(input.name, valueOf(input));
    });
    this.#unfollow = listen(this.follows, (subject: unknown) => {
      if (this.concerns?.(subject) ?? true) this.redraw();
    });
    root.querySelector<HTMLElement>("[autofocus]")?.focus();
    return Promise.resolve();
  }

  protected override _onClose(): void {
    this.#unfollow?.();
    this.#unfollow = undefined;
  }
}
