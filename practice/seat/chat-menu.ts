import type { Client } from "../client/client.ts";
import type { Data } from "../shared/data.ts";
import { html, Markup } from "../shared/html.ts";
import { build, find } from "./dom.ts";

export function closeChatMenu(): boolean {
  const menu = document.getElementById("context-menu");
  menu?.remove();
  return menu !== null;
}

/** A message's context menu. Only the keys of this version's entries are read. */
export function offerChatMenu(client: Client): void {
  const keys = client.version.menuEntry;
  const messageOf = (args: unknown[]): ReturnType<typeof client.messages.get> =>
    client.messages.get((args.at(-1) as HTMLElement).dataset.messageId);
  const entries: Data[] = [
    {
      [keys.label]: "Delete",
      icon: '<i class="fa-solid fa-trash"></i>',
      [keys.visible]: (...args: unknown[]) => messageOf(args)?.isOwner,
      [keys.click]: (...args: unknown[]) => messageOf(args)?.delete(),
    },
  ];
  client.hooks.callAll("getChatMessageContextOptions", client.globals.ui.chat, entries);
  const call = (value: unknown, ...args: unknown[]): unknown => (value as (...args: unknown[]) => unknown)(...args);

  addEventListener("click", closeChatMenu);
  find("#chat-log").addEventListener("contextmenu", (event) => {
    const target = (event.target as Element).closest<HTMLElement>(".chat-message");
    if (!target) return;
    event.preventDefault();
    closeChatMenu();
    const menu = build(html`<nav id="context-menu" role="menu"></nav>`);
    for (const entry of entries) {
      const visible = entry[keys.visible] ?? true;
      if (!(typeof visible === "function" ? call(visible, target) : visible)) continue;
      const icon = (entry.icon ?? "") as string;
      const item = build(
        html`<button type="button" class="context-item" role="menuitem">
          ${icon.includes("<") ? new Markup(icon) : html`<i class="${icon}"></i>`}
          ${client.i18n.localize(String(entry[keys.label]))}
        </button>`,
      );
      item.addEventListener("click", (click) =>
        call(entry[keys.click], ...(keys.click === "onClick" ? [click] : []), target),
      );
      menu.append(item);
    }
    if (!menu.children.length) return;
    document.body.append(menu);
    menu.style.left = `${Math.min(event.clientX, innerWidth - menu.offsetWidth)}px`;
    menu.style.top = `${Math.min(event.clientY, innerHeight - menu.offsetHeight)}px`;
  });
}
