import type { Setting } from "../client/settings.ts";
import type { Data } from "../shared/data.ts";
import { html, type Markup } from "../shared/html.ts";
import { ApplicationV2 } from "./application.ts";

function control(id: string, { type, choices }: Setting, value: unknown): Markup {
  const { i18n } = ApplicationV2.client;
  if (type === Boolean) return html`<input type="checkbox" id="${id}" name="${id}" ${value === true && "checked"} />`;
  if (!choices)
    return html`<input
      type="${type === Number ? "number" : "text"}"
      id="${id}"
      name="${id}"
      value="${String(value)}"
    />`;
  const options = Object.entries(choices).map(
    ([key, label]) =>
      html`<option value="${key}" ${key === String(value) && "selected"}>${i18n.localize(label)}</option>`,
  );
  return html`<select id="${id}" name="${id}" data-dtype="${type === Number && "Number"}">
    ${options}
  </select>`;
}

function group(id: string, { name = id, hint }: { name?: string; hint?: string }, field: Markup): Markup {
  const { i18n } = ApplicationV2.client;
  return html`<div class="form-group">
    <label for="${id}">${i18n.localize(name)}</label>
    <div class="form-fields">${field}</div>
    ${hint && html`<p class="hint">${i18n.localize(hint)}</p>`}
  </div>`;
}

async function save(_event: Event, _form: HTMLElement, { object }: { object: Data }): Promise<void> {
  const { settings } = ApplicationV2.client;
  for (const [id, { namespace, key }] of settings.settings) {
    if (id in object && object[id] !== settings.get(namespace, key)) await settings.set(namespace, key, object[id]);
  }
}

function openMenu(_event: Event, { dataset }: HTMLElement): void {
  const menu = ApplicationV2.client.settings.menus.get(dataset.key ?? "");
  if (menu) new menu.type().render(true);
}

export class SettingsConfig extends ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    window: { title: "Game Settings", icon: "fa-solid fa-gears", contentClasses: ["standard-form"] },
    position: { width: 560 },
    actions: { openMenu },
    form: { handler: save, closeOnSubmit: true },
  };

  override _renderHTML(): string {
    const { settings, user, i18n } = ApplicationV2.client;
    const menus = [...settings.menus]
      .filter(([, { restricted }]) => user.isGM || !restricted)
      .map(([id, menu]) =>
        group(
          id,
          menu,
          html`<button type="button" data-action="openMenu" data-key="${id}">
            <i class="${menu.icon}" inert></i> ${i18n.localize(menu.label ?? id)}
          </button>`,
        ),
      );
    const fields = [...settings.settings]
      .filter(([, { config, scope }]) => config && (user.isGM || scope !== "world"))
      .map(([id, setting]) => group(id, setting, control(id, setting, settings.get(setting.namespace, setting.key))));
    return html`${menus} ${fields}
      ${!menus.length && !fields.length && html`<p>There is nothing for this user to set.</p>`}
      <footer class="form-footer"><button type="submit">Save Changes</button></footer>`.text;
  }

  override _replaceHTML(markup: string, content: HTMLElement): void {
    content.innerHTML = markup;
  }
}
