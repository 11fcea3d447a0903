import { Client, type Manifest, type Notice } from "../client/client.ts";
import { notModelled, strict } from "../client/strict.ts";
import { readQuery } from "../page/query.ts";
import type { Table } from "../page/table.ts";
import { html, Markup } from "../shared/html.ts";
import { chooseWorld, MODULE_ID } from "../worlds/index.ts";
import { ApplicationV2, instances } from "./application.ts";
import { showChatInput } from "./chat-input.ts";
import { showChatLog, toggleChatLog } from "./chat-log.ts";
import { offerChatMenu } from "./chat-menu.ts";
import { DialogV2 } from "./dialog.ts";
import { showDirectory } from "./directory.ts";
import { build, find, iconButton, onClick, paint, redrawOnChange } from "./dom.ts";
import { makeTimersFreezable } from "./freezable-timers.ts";
import { HandlebarsApplicationMixin } from "./handlebars-mixin.ts";
import { TokenHUD } from "./hud.ts";
import { listenToKeys } from "./keyboard.ts";
import { loadModule, readFile } from "./load-module.ts";
import { SceneMap } from "./map.ts";
import { sanitise } from "./sanitise.ts";
import { showScrollingText } from "./scrolling-text.ts";
import { SettingsConfig } from "./settings-window.ts";
import { showSheet } from "./sheet.ts";
import { Tools } from "./tools.ts";
import { showTracker } from "./tracker.ts";
import { showWalls } from "./walls.ts";

const NOTICE_MS = 6000;

/** Game systems register helpers with names like these, which a bare `{{max}}` in any package's template then calls. */
const FOREIGN_HELPERS = ["min", "max", "path"];

function showNotice({ type, message, permanent }: Notice): void {
  const notice = build(html`<li class="notification ${type}">${new Markup(sanitise(message))}</li>`);
  find("#notifications").append(notice);
  notice.classList.toggle("permanent", Boolean(permanent));
  notice.addEventListener("click", () => notice.remove());
  if (!permanent) setTimeout(() => notice.remove(), NOTICE_MS);
}

/** Foundry's `data-tooltip`, as the browser's own tooltip. */
function showTooltip({ i18n }: Client, { target }: Event): void {
  const element = (target as Element).closest<HTMLElement>("[data-tooltip], [data-tooltip-text]");
  if (!element) return;
  const { tooltip = "", tooltipText } = element.dataset;
  element.title = tooltipText ?? (i18n.localize(tooltip) || (element.ariaLabel ?? ""));
}

function saveDataToFile(data: BlobPart, type: string, download: string): void {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download }).click();
}

function showSeatBar(client: Client, table: Table, seat: string): void {
  const { user, scenes, canvas } = client;
  const bar = find("#seat-bar");
  const settings = new SettingsConfig();
  document.body.style.setProperty("--user-color", user.color);
  redrawOnChange(client, () => {
    const options = scenes.map(
      (scene) => html`<option value="${scene.id}" ${scene === canvas.scene && "selected"}>${scene.name}</option>`,
    );
    paint(
      bar,
      html`<h2><i class="fa-solid ${user.isGM ? "fa-crown" : "fa-user"}" inert></i> ${user.name}</h2>
        ${
          user.isGM
            ? html`<select aria-label="Scene">
                ${options}
              </select>`
            : html`<span>${canvas.scene?.name}</span>`
        }
        ${iconButton("Hide or Show Log", "fa-solid fa-comments", "log")}
        ${iconButton("Game Settings", "fa-solid fa-gears", "settings")}
        ${iconButton("Reload Seat", "fa-solid fa-rotate-right", "reload")}
        ${iconButton("Close Seat", "fa-solid fa-power-off", "close")}`,
    );
  });
  bar.addEventListener("change", ({ target }) => void scenes.get((target as HTMLSelectElement).value)?.view());
  onClick(client, bar, {
    log: toggleChatLog,
    settings: () => settings.render(true),
    reload: () => table.reload(seat),
    close: () => table.close(seat),
  });
}

async function takeSeat(table: Table, seat: string): Promise<void> {
  const query = readQuery(parent.location.search);
  document.body.classList.add(`theme-${query.theme}`);
  const connection = table.join(seat);
  const manifest = table.moduleOn
    ? (JSON.parse(await readFile(`modules/${MODULE_ID}/module.json`)) as Manifest)
    : undefined;
  const lang = query.langs[query.seats.indexOf(seat)] ?? query.langs.at(-1) ?? "en";
  document.documentElement.lang = lang;
  const client = new Client({ ...query, lang, connection, host: chooseWorld(query).host, manifest, readFile });
  const { foundry } = client.globals;
  client.onNotice = showNotice;
  makeTimersFreezable(connection);
  addEventListener("pointerover", (event) => showTooltip(client, event));
  ApplicationV2.client = client;
  const api = strict("foundry.applications.api", { ApplicationV2, HandlebarsApplicationMixin, DialogV2 });
  Object.assign(foundry.applications, { instances, api });
  Object.assign(foundry.utils, { saveDataToFile, cleanHTML: sanitise });
  for (const name of FOREIGN_HELPERS)
    client.templates.engine.registerHelper(name, () => notModelled(`a helper "${name}"`));
  const copyPlainText = (text: string): Promise<void> => navigator.clipboard.writeText(text);
  client.globals.game.clipboard = strict("game.clipboard", { copyPlainText });
  Object.assign(globalThis, client.globals, { practice: client });
  if (manifest) await loadModule(manifest);
  await client.start(() => {
    const hud = new TokenHUD(client);
    listenToKeys(client, new SceneMap(client, new Tools(client), hud), hud);
    showWalls(client);
    showSeatBar(client, table, seat);
    showScrollingText(client);
    showTracker(client);
    showSheet(client);
    offerChatMenu(client);
    showChatLog(client);
    showChatInput(client);
    showDirectory(client);
  });
}

const { table } = parent as Window & { table?: Table };
if (table) {
  const seated = takeSeat(table, window.name);
  table.seated(window.name, seated);
  seated.catch((error: unknown) => {
    showNotice({ type: "error", message: html`${String(error)}`.text, permanent: true });
    console.error(error);
  });
} else location.replace("./");
