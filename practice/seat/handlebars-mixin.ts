import type { Data } from "../shared/data.ts";
import { ApplicationV2 } from "./application.ts";

interface Part {
  template: string;
  templates?: string[];
  classes?: string[];
  /** Selectors whose scroll position survives a render; "" is the part itself. */
  scrollable?: string[];
}

function replacePart(prior: HTMLElement, next: HTMLElement, { scrollable = [] }: Part): void {
  const within = (root: HTMLElement, selector: string): Element | null =>
    selector ? root.querySelector(selector) : root;
  const scrolls = scrollable.map((selector) => ({ selector, top: within(prior, selector)?.scrollTop }));
  const focused = prior.contains(document.activeElement) ? document.activeElement : null;
  const name = focused?.getAttribute("name");
  prior.replaceWith(next);
  if (focused?.id) next.querySelector<HTMLElement>(`#${CSS.escape(focused.id)}`)?.focus();
  else if (focused && name) next.querySelector<HTMLElement>(`${focused.tagName}[name="${CSS.escape(name)}"]`)?.focus();
  for (const { selector, top } of scrolls) within(next, selector)?.scrollTo({ top });
}

export function HandlebarsApplicationMixin(Base: typeof ApplicationV2): typeof ApplicationV2 {
  return class HandlebarsApplication extends Base {
    static PARTS: Record<string, Part> = {};
    #parts: Record<string, Part> = {};

    _configureRenderParts(_options: Data): Record<string, Part> {
      return { ...(this.constructor as typeof HandlebarsApplication).PARTS };
    }

    _preparePartContext(partId: string, context: Data, _options: Data): Data | Promise<Data> {
      return Object.assign(context, { partId: `${this.id}-${partId}` });
    }

    override async _renderHTML(context: Data, options: Data): Promise<Map<string, HTMLElement>> {
      const { loadTemplates, renderTemplate } = ApplicationV2.client.templates;
      const rendered = new Map<string, HTMLElement>();
      this.#parts = this._configureRenderParts(options);
      for (const [id, part] of Object.entries(this.#parts)) {
        if (Array.isArray(options.parts) && !options.parts.includes(id)) continue;
        await loadTemplates(part.templates ?? []);
        const holder = document.createElement("div");
        holder.innerHTML = await renderTemplate(part.template, await this._preparePartContext(id, context, options));
        if (holder.children.length !== 1) throw new Error(`Template part "${id}" must render a single HTML element.`);
        const element = holder.firstElementChild as HTMLElement;
        element.dataset.applicationPart = id;
        element.classList.add(...(part.classes ?? []));
        rendered.set(id, element);
      }
      return rendered;
    }

    override _replaceHTML(rendered: Map<string, HTMLElement>, content: HTMLElement): void {
      for (const [id, element] of rendered) {
        const prior = content.querySelector<HTMLElement>(`[data-application-part="${id}"]`);
        if (prior) replacePart(prior, element, this.#parts[id] as Part);
        else content.append(element);
      }
    }
  };
}
