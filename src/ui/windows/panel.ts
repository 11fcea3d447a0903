import { listen } from "../../foundry/hooks.ts";
import { localize } from "../../foundry/language.ts";
import { errorText, notifyError } from "../../foundry/notify.ts";
import type { Value } from "../../rules/values/field.ts";
import { text } from "../../rules/values/text.ts";
import { type Input, valueOf } from "../controls/control.ts";
import { activateControls } from "../controls/send-requests.ts";
import { activateBodyPicker } from "../diagram/body-picker.ts";
import type { ProblemView } from "../templates.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** Conditions are Active Effects, or items in some game systems. */
export const EFFECT_HOOKS = [
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
  "createItem",
  "updateItem",
  "deleteItem",
] as const;

/** Gives the binding of a named control whose value goes to `listener` as it is typed or changed. */
export type OnInput = (name: string, listener: (value: Value | null) => void) => { name: string };

/**
 * Makes an entry of `actions`, or a `form.handler`. `run` gets the window and the clicked element's data attributes.
 * A window runs one at a time, and an error is shown to the user and leaves the window open.
 */
export function handler<App extends { element: HTMLElement }>(
  run: (app: App, data: DOMStringMap) => Promise<void> | void,
): (this: App, event: Event, target: HTMLElement) => Promise<void> {
  return async function (event, target) {
    const { element } = this;
    // The window may have opened in the middle of a double click on something else.
    if (element.ariaBusy === "true" || (event as UIEvent).detail > 1) return;
    element.ariaBusy = "true";
    try {
      await run(this, target.dataset);
    } catch (error) {
      notifyError(error);
    } finally {
      element.ariaBusy = null;
    }
  };
}

/** For a window's title bar. It opens that window's page of the manual. */
function helpButton(app: object): HTMLElement {
  const name = localize(text("help.open"));
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "header-control icon fa-solid fa-circle-question",
    onclick: () => void import("../help/manual.ts").then(({ openHelpFor }) => openHelpFor(app)).catch(notifyError),
  });
  button.setAttribute("aria-label", name);
  button.dataset.tooltip = name;
  return button;
}

export type RenderOptions = foundry.applications.api.HandlebarsApplicationMixin.RenderOptions;
export type RenderContext = foundry.applications.api.ApplicationV2.RenderContext;

/** The base of the module's windows. Their templates get `view()`, or a `problem` when that throws. */
export abstract class Panel<View extends object> extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: object = { classes: ["hitloc", "hitloc-window"] };

  /** The hooks after which the window is drawn again. */
  protected readonly redrawHooks: readonly Hooks.HookName[] = [];
  #stopListening: (() => void) | undefined;
  readonly #inputListeners = new Map<string, (value: Value | null) => void>();

  protected abstract view(): View;

  /** Runs for each of the `redrawHooks`, with its first argument. Returning false skips the redraw. */
  protected onHook?(subject: unknown): boolean;

  protected readonly onInput: OnInput = (name, listener) => {
    this.#inputListeners.set(name, listener);
    return { name };
  };

  async show(): Promise<void> {
    await this.render({ force: true });
  }

  /** Draws these parts again, or all of them, if the window is open. */
  protected redraw(...parts: string[]): void {
    // Not `rendered`, which is false during a render that may be out of date already.
    if (this.#stopListening) void this.render(parts.length > 0 ? { parts } : {});
  }

  protected override _prepareContext(): Promise<RenderContext & (View | ProblemView)> {
    try {
      return Promise.resolve(this.view());
    } catch (error) {
      return Promise.resolve({ problem: localize(errorText(error)) } satisfies ProblemView);
    }
  }

  /** Closes any other window with this id. */
  protected override async _preFirstRender(context: RenderContext, options: RenderOptions): Promise<void> {
    await super._preFirstRender(context, options);
    const other = foundry.applications.instances.get(this.id);
    if (other !== this) await other?.close({ animate: false });
  }

  protected override async _onFirstRender(context: RenderContext, options: RenderOptions): Promise<void> {
    await super._onFirstRender(context, options);
    const root = this.element;
    activateControls(root, () => this.redraw());
    activateBodyPicker(root);
    this.window.close?.before(helpButton(this));
    // Foundry's own form handling hears only "change", which comes when the typing is over.
    root.addEventListener("input", ({ target }) => {
      const input = target as Input;
      this.#inputListeners.get(input.name)?.(valueOf(input));
    });
    // A focused button in a form would switch off all of Foundry's keys, such as T to target and Escape.
    root.addEventListener("focusin", ({ target }) => {
      const control = target as HTMLElement;
      if (control.matches("button")) control.dataset.keyboardFocus = "false";
    });
    this.#stopListening = listen(this.redrawHooks, (subject: unknown) => {
      if (this.onHook?.(subject) ?? true) this.redraw();
    });
    root.querySelector<HTMLElement>("[autofocus]")?.focus();
  }

  protected override _onClose(options: RenderOptions): void {
    super._onClose(options);
    this.#stopListening?.();
    this.#stopListening = undefined;
  }
}
