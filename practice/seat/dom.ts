import type { Client } from "../client/client.ts";
import type { Data } from "../shared/data.ts";
import { escapeHTML, html, type Markup } from "../shared/html.ts";

export function find(selector: string, root: ParentNode = document): HTMLElement {
  const element = root.querySelector<HTMLElement>(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return element;
}

export function build(markup: Markup): HTMLElement {
  const template = document.createElement("template");
  template.innerHTML = markup.text;
  return document.adoptNode(template.content.firstElementChild as HTMLElement);
}

const painted = new WeakMap<Element, string>();

/** Redraws only on a change, and keeps the focus, so that a click or typing in progress survives. */
export function paint(element: Element, markup: Markup): void {
  if (painted.get(element) === markup.text) return;
  painted.set(element, markup.text);
  const focus = element.querySelector(":focus")?.getAttribute("aria-label");
  element.innerHTML = markup.text;
  if (focus) element.querySelector<HTMLElement>(`[aria-label="${CSS.escape(focus)}"]`)?.focus();
}

/** Draws now, and once after each run of changes. */
export function redrawOnChange(client: Client, draw: () => void): void {
  let due = false;
  client.watchers.push(() => {
    if (due) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      draw();
    });
  });
  draw();
}

export function iconButton(label: string, icon: string, action: string, classes = ""): Markup {
  return html`<button type="button" class="icon ${classes}" data-do="${action}" aria-label="${label}" title="${label}">
    <i class="${icon}" inert></i>
  </button>`;
}

/** The table's own work: a failure becomes a notification. */
export function attempt(client: Client, work: () => unknown): void {
  const run = async (): Promise<void> => {
    try {
      await work();
    } catch (error) {
      client.notify({ type: "error", message: escapeHTML((error as Error).message) });
    }
  };
  void run();
}

/** Runs `actions[name]` on a click inside an element with `data-do="name"`. */
export function onClick(
  client: Client,
  root: HTMLElement,
  actions: Record<string, (target: HTMLElement, event: MouseEvent) => unknown>,
): void {
  root.addEventListener("click", (event) => {
    const target = (event.target as Element).closest<HTMLElement>("[data-do]");
    if (target) attempt(client, () => actions[target.dataset.do ?? ""]?.(target, event));
  });
}

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function valueOf(control: Control, namesakes: Control[]): unknown {
  const checked = (namesakes as HTMLInputElement[]).filter((input) => input.checked);
  if (control.type === "radio") return checked[0]?.value ?? null;
  if (control.type === "checkbox") {
    const ticked = (control as HTMLInputElement).checked;
    return control.hasAttribute("value") ? (ticked ? control.value : null) : ticked;
  }
  if (control instanceof HTMLSelectElement && control.multiple)
    return [...control.selectedOptions].map(({ value }) => value);
  if (["number", "range"].includes(control.type) || control.dataset.dtype === "Number") {
    return control.value === "" ? null : Number(control.value);
  }
  return control.value.trim();
}

/** Foundry's `formData.object`: flat names, typed values, and an array where a name repeats. */
export function formObject(form: HTMLElement): Data {
  const controls = [...form.querySelectorAll<Control>(":is(input, select, textarea)[name]:not(:disabled, [readonly])")];
  return Object.fromEntries(
    controls.map((control) => {
      const namesakes = controls.filter(({ name }) => name === control.name);
      const many = namesakes.length > 1 && control.type !== "radio";
      return [control.name, many ? namesakes.map((each) => valueOf(each, namesakes)) : valueOf(control, namesakes)];
    }),
  );
}

/** Follows the pointer until it is released, giving the distance from where it went down. */
export function drag(
  start: PointerEvent,
  move: (x: number, y: number) => void,
  drop?: (x: number, y: number) => void,
): void {
  const stop = new AbortController();
  const offset = (event: PointerEvent): [number, number] => [
    event.clientX - start.clientX,
    event.clientY - start.clientY,
  ];
  addEventListener("pointermove", (event) => move(...offset(event)), stop);
  addEventListener(
    "pointerup",
    (event) => {
      stop.abort();
      drop?.(...offset(event));
    },
    stop,
  );
}
