import { strict } from "../client/strict.ts";
import type { Data } from "../shared/data.ts";
import { html, Markup } from "../shared/html.ts";
import { ApplicationV2 } from "./application.ts";
import { sanitise } from "./sanitise.ts";

interface Choice {
  label?: string;
  default?: boolean;
  callback?: (event: Event, button: HTMLElement, dialog: ApplicationV2) => unknown;
}

interface Question extends Data {
  content?: string;
  yes?: Choice;
  no?: Choice;
  rejectClose?: boolean;
  modal?: boolean;
}

/** Resolves true or false, and null when dismissed. */
function confirm({ content = "", yes = {}, no = {}, rejectClose, modal, ...options }: Question): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const answer = (choice: Choice, value: boolean) =>
      async function (this: ApplicationV2, event: Event, button: HTMLElement): Promise<void> {
        resolve(choice.callback ? ((await choice.callback(event, button, this)) ?? button.dataset.action) : value);
        await this.close();
      };

    class DialogV2 extends ApplicationV2 {
      static override DEFAULT_OPTIONS = {
        id: "dialog-{id}",
        tag: "dialog",
        classes: ["dialog"],
        position: { width: 400 },
        actions: { yes: answer(yes, true), no: answer(no, false) },
      };

      override _renderHTML(): string {
        const { i18n } = ApplicationV2.client;
        return html`<div class="dialog-content standard-form">${new Markup(sanitise(content))}</div>
          <footer class="form-footer">
            <button type="button" data-action="yes">${i18n.localize(yes.label ?? "Yes")}</button>
            <button type="button" data-action="no">${i18n.localize(no.label ?? "No")}</button>
          </footer>`.text;
      }

      override _replaceHTML(markup: string, element: HTMLElement): void {
        element.innerHTML = markup;
      }

      override _onRender(): void {
        if (modal) {
          const dialog = this.element as HTMLDialogElement;
          dialog.open = false;
          dialog.showModal();
        }
        this.element?.querySelector<HTMLElement>(`[data-action="${yes.default ? "yes" : "no"}"]`)?.focus();
      }

      override _onClose(): void {
        if (rejectClose) reject(new Error("The dialog was dismissed."));
        else resolve(null);
      }
    }

    new DialogV2(options).render(true).catch(reject);
  });
}

export const DialogV2 = strict("DialogV2", { confirm });
