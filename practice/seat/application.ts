import type { Client } from "../client/client.ts";
import { notModelled, strict } from "../client/strict.ts";
import { type Data, isData } from "../shared/data.ts";
import { html } from "../shared/html.ts";
import { build, drag, find, formObject } from "./dom.ts";

interface Position {
  left?: number;
  top?: number;
  width?: number | "auto";
  height?: number | "auto";
}

type Action = (this: ApplicationV2, event: Event, target: HTMLElement) => unknown;

interface Options extends Data {
  id: string;
  uniqueId: string;
  classes: string[];
  tag: string;
  window: {
    title: string;
    icon: string;
    resizable: boolean;
    contentClasses: string[];
    contentTag: string;
    frame: boolean;
  };
  position: Position;
  actions: Record<string, Action | { handler: Action } | undefined>;
  form: {
    handler?: (this: ApplicationV2, event: Event, form: HTMLElement, data: { object: Data }) => unknown;
    submitOnChange: boolean;
    closeOnSubmit: boolean;
  };
}

/** A new window is centred on the room beside the chat log. */
const CHAT_WIDTH = 300;

export const instances = new Map<string, ApplicationV2>();
let lastId = 0;
let topLayer = 100;

/** Unlike a document's data, arrays of options add up. */
function mergeOptions(base: Data, more: Data): Data {
  const result = { ...base };
  for (const [key, value] of Object.entries(more)) {
    const present = result[key];
    if (Array.isArray(value)) result[key] = [present ?? [], value].flat();
    else result[key] = isData(value) ? mergeOptions(isData(present) ? present : {}, value) : value;
  }
  return result;
}

export class ApplicationV2 {
  declare static client: Client;
  static DEFAULT_OPTIONS: Data = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: { title: "", icon: "", resizable: false, contentClasses: [], contentTag: "section", frame: true },
    position: { width: "auto", height: "auto" },
    actions: {},
    form: { submitOnChange: false, closeOnSubmit: false },
  };

  readonly options: Options;
  readonly position: Position;
  #element: HTMLElement | null = null;
  #rendered = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(options: Data = {}) {
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
    if (!this.options.window.frame) notModelled("an application without a frame");
  }

  get id(): string {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }

  get title(): string {
    return ApplicationV2.client.i18n.localize(this.options.window.title);
  }

  get element(): HTMLElement | null {
    return this.#element;
  }

  get window(): Data {
    return strict("ApplicationV2.window", { close: this.#element?.querySelector('[data-action="close"]') });
  }

  get form(): HTMLElement | null {
    return this.#element?.matches("form")
      ? this.#element
      : (this.#element?.querySelector("form.window-content") ?? null);
  }

  /** False while a render is under way, as in Foundry. */
  get rendered(): boolean {
    return this.#rendered;
  }

  render(options: Data | boolean = {}): Promise<this> {
    return this.#inTurn(() => this.#render(typeof options === "boolean" ? { force: options } : { ...options }));
  }

  close(options: Data = {}): Promise<this> {
    return this.#inTurn(async () => {
      if (!this.#element) return;
      await this._preClose(options);
      this.#element.remove();
      this.#element = null;
      this.#rendered = false;
      instances.delete(this.id);
      this._onClose(options);
      this.#callHooks("close");
    });
  }

  bringToFront(): void {
    if (!this.#element) throw new Error(`${this.constructor.name} cannot come to the front before it is rendered.`);
    this.#element.style.zIndex = String(++topLayer);
  }

  setPosition(position: Position = {}): Position {
    const element = this.#element;
    const { width, height, left, top } = Object.assign(this.position, position);
    if (!element) return this.position;
    const pixels = (size: Position["width"]): string => (typeof size === "number" ? `${size}px` : "");
    const within = (wanted: number | undefined, room: number): number =>
      Math.max(Math.min(wanted ?? room / 2, room), 0);
    Object.assign(element.style, { width: pixels(width), height: pixels(height) });
    this.position.left = within(
      left ?? (innerWidth - CHAT_WIDTH - element.offsetWidth) / 2,
      innerWidth - element.offsetWidth,
    );
    this.position.top = within(top, innerHeight - element.offsetHeight);
    Object.assign(element.style, { left: pixels(this.position.left), top: pixels(this.position.top) });
    return this.position;
  }

  async submit(): Promise<void> {
    await this.#submit(new Event("submit"));
  }

  _initializeApplicationOptions(options: Data): Options {
    const defaults = this.#lineage().flatMap((type) =>
      Object.hasOwn(type, "DEFAULT_OPTIONS") ? [type.DEFAULT_OPTIONS] : [],
    );
    return [...defaults.reverse(), { uniqueId: String(++lastId) }, options].reduce(mergeOptions, {}) as Options;
  }

  _prepareContext(_options: Data): Data | Promise<Data> {
    return {};
  }

  _renderHTML(_context: Data, _options: Data): unknown {
    throw new Error(`${this.constructor.name} must implement _renderHTML and _replaceHTML, or use a mixin.`);
  }

  _replaceHTML(_result: unknown, _content: HTMLElement, _options: Data): void {}
  _preFirstRender(_context: Data, _options: Data): Promise<void> | void {}
  _preRender(_context: Data, _options: Data): Promise<void> | void {}
  _onFirstRender(_context: Data, _options: Data): Promise<void> | void {}
  _onRender(_context: Data, _options: Data): Promise<void> | void {}
  _preClose(_options: Data): Promise<void> | void {}
  _onClose(_options: Data): void {}

  _onChangeForm(form: Options["form"], event: Event): void {
    if (form.submitOnChange) void this.#submit(event);
  }

  #inTurn(work: () => Promise<void>): Promise<this> {
    const done = ApplicationV2.client.connection.track(this.#queue.then(work));
    this.#queue = done.catch(() => undefined);
    return done.then(() => this);
  }

  async #render(options: Data): Promise<void> {
    const first = (options.isFirstRender = !this.#element);
    if (first && !options.force) return;
    this.#rendered = false;
    let context, result;
    try {
      context = await this._prepareContext(options);
      if (first) await this._preFirstRender(context, options);
      await this._preRender(context, options);
      result = await this._renderHTML(context, options);
    } finally {
      this.#rendered = !first;
    }
    const element = (this.#element ??= this.#frame());
    this._replaceHTML(result, find(".window-content", element), options);
    // The title is read once, unless a later render is given one.
    const title = first ? this.title : (options.window as { title?: string } | undefined)?.title;
    if (title !== undefined) find(".window-title", element).textContent = title;
    if (first) {
      document.getElementById(this.id)?.remove();
      document.body.append(element);
      instances.set(this.id, this);
    }
    this.#rendered = true;
    this.setPosition(options.position as Position | undefined);
    if (options.force) this.bringToFront();
    if (first) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#callHooks("render", element, context, options);
  }

  #frame(): HTMLElement {
    const { tag, classes, window, actions, form } = this.options;
    const element = Object.assign(document.createElement(tag), { id: this.id });
    element.classList.add("application", ...classes);
    element.toggleAttribute("open", tag === "dialog");
    const header = build(
      html`<header class="window-header">
        ${window.icon && html`<i class="window-icon fa-fw ${window.icon}" inert></i>`}
        <h1 class="window-title"></h1>
        <button
          type="button"
          class="header-control icon fa-solid fa-xmark"
          data-action="close"
          aria-label="Close Window"
        ></button>
      </header>`,
    );
    const content = document.createElement(window.contentTag);
    content.classList.add("window-content", ...window.contentClasses);
    element.append(header, content);
    header.addEventListener("pointerdown", (event) => {
      const { left = 0, top = 0 } = this.position;
      if (!(event.target as Element).closest("button"))
        drag(event, (x, y) => this.setPosition({ left: left + x, top: top + y }));
    });
    if (window.resizable) {
      element
        .appendChild(build(html`<div class="window-resize-handle"></div>`))
        .addEventListener("pointerdown", (event) => {
          const { offsetWidth, offsetHeight } = element;
          drag(event, (x, y) => this.setPosition({ width: offsetWidth + x, height: offsetHeight + y }));
        });
    }
    element.addEventListener("pointerdown", () => this.bringToFront());
    element.addEventListener("click", (event) => {
      const target = (event.target as Element).closest<HTMLElement>("[data-action]");
      if (!target) return;
      const action = actions[target.dataset.action ?? ""];
      if (target.dataset.action === "close") void this.close();
      else (typeof action === "object" ? action.handler : action)?.call(this, event, target);
    });
    element.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#submit(event);
    });
    element.addEventListener("change", (event) => {
      if (this.form) this._onChangeForm(form, event);
    });
    return element;
  }

  async #submit(event: Event): Promise<void> {
    const { form } = this;
    if (!form) throw new Error(`${this.constructor.name} needs tag: "form" to handle a form.`);
    await this.options.form.handler?.call(this, event, form, strict("FormDataExtended", { object: formObject(form) }));
    if (this.options.form.closeOnSubmit) await this.close({ submitted: true });
  }

  /** This class and its ancestors. */
  #lineage(): (typeof ApplicationV2)[] {
    const types = [this.constructor as typeof ApplicationV2];
    while (types.at(-1) !== ApplicationV2) types.push(Object.getPrototypeOf(types.at(-1)) as typeof ApplicationV2);
    return types;
  }

  #callHooks(prefix: string, ...args: unknown[]): void {
    for (const { name } of this.#lineage()) ApplicationV2.client.hooks.callAll(prefix + name, this, ...args);
  }
}

// Subclasses may ask themselves for optional members, so only Foundry's own names are guarded.
for (const member of "state classList tabGroups changeTab minimize maximize minimized hasFrame".split(" ")) {
  Object.defineProperty(ApplicationV2.prototype, member, { get: () => notModelled(`ApplicationV2.${member}`) });
}
