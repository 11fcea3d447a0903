import type { Client } from "../client/client.ts";
import { notModelled, strict } from "../client/strict.ts";
import { html } from "../shared/html.ts";
import { find, paint } from "./dom.ts";

interface Tool {
  name: string;
  title: string;
  icon: string;
  order?: number;
  button?: boolean;
  toggle?: boolean;
  active?: boolean;
  visible?: boolean;
  onChange?: (event: Event, active: boolean) => unknown;
}

/** The token layer's scene controls. */
export class Tools {
  active = "select";

  constructor(client: Client) {
    const tools: Record<string, Tool> = {
      select: { name: "select", title: "Select Tokens", icon: "fa-solid fa-expand", order: 1 },
      target: { name: "target", title: "Select Targets", icon: "fa-solid fa-bullseye", order: 2 },
    };
    const controls = { tokens: { name: "tokens", tools } };
    client.hooks.callAll("getSceneControlButtons", controls);
    const activate = ({ control }: { control: string }): Promise<void> =>
      control === "tokens" ? Promise.resolve() : notModelled(`the scene control "${control}"`);
    Object.assign(client.globals.ui, { controls: strict("ui.controls", { controls, activate }) });
    const shown = Object.values(tools)
      .filter(({ visible }) => visible !== false)
      .sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
    const menu = find("#scene-controls");
    const draw = (): void => {
      const buttons = shown.map(({ name, title, icon, active }) => {
        const label = client.i18n.localize(title);
        const pressed = String(active ?? name === this.active);
        return html`<button
          type="button"
          class="icon tool ${icon}"
          data-tool="${name}"
          aria-label="${label}"
          title="${label}"
          aria-pressed="${pressed}"
        ></button>`;
      });
      paint(menu, html`${buttons}`);
    };
    menu.addEventListener("click", (event) => {
      const tool = shown.find(({ name }) => name === (event.target as HTMLElement).dataset.tool);
      if (!tool) return;
      if (tool.toggle) tool.active = !tool.active;
      else if (!tool.button) this.active = tool.name;
      draw();
      tool.onChange?.(event, tool.active ?? true);
    });
    draw();
  }
}
