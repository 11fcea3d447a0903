import type { Client } from "../client/client.ts";
import { ChatMessage } from "../client/message.ts";
import { html, Markup } from "../shared/html.ts";
import { attempt, build, find } from "./dom.ts";

/** Within this many pixels of the end, the log follows new messages. */
const NEAR_BOTTOM = 60;
const POP_UP_MS = 5000;

function body(message: ChatMessage): Markup {
  if (!message.isContentVisible) return html`<div class="dice-roll"><h4 class="dice-total">?</h4></div>`;
  const ownHtml = /<\w/.test(message.content);
  return new Markup(
    message.isRoll && !ownHtml ? message.rolls.map((roll) => roll._markup()).join("") : message.content,
  );
}

function render(client: Client, message: ChatMessage): HTMLElement {
  const readable = message.isContentVisible;
  const recipients = message.whisper.map((id) => client.users.get(id)?.name).join(", ");
  const element = build(
    html`<li
      class="chat-message message ${recipients && "whisper"} ${message.blind && "blind"}"
      data-message-id="${message.id}"
    >
      <header class="message-header">
        <h4 class="message-sender">${readable ? message.alias : message.author?.name}</h4>
        ${recipients && readable && html`<span class="whisper-to">To: ${recipients}</span>`}
        <span class="flavor-text">${readable ? new Markup(message.flavor) : "rolled in private"}</span>
      </header>
      <div class="message-content"></div>
    </li>`,
  );
  find(".message-content", element).innerHTML = body(message).text;
  // v14 may give no context.
  const context = client.version.renderContext ? [{ message: message.toObject() }] : [];
  client.hooks.callAll("renderChatMessageHTML", message, element, ...context);
  return element;
}

/** While the log is out of sight, a new message is drawn a second time, and shown for a few seconds. */
function showPopUps(client: Client, log: HTMLElement): HTMLElement {
  const popUps = build(html`<ol id="chat-notifications" class="chat-log themed theme-light"></ol>`);
  log.after(popUps);
  client.watchers.push((change) => {
    const message = change?.document;
    if (!(message instanceof ChatMessage)) return;
    const shown = (): Element | null => popUps.querySelector(`:scope > [data-message-id="${message.id}"]`);
    if (!client.messages.has(message.id) || !message.visible) shown()?.remove();
    else if (change?.action === "update") shown()?.replaceWith(render(client, message));
    else if (log.hidden) {
      popUps.append(render(client, message));
      client.connection.timers.setTimeout(() => shown()?.remove(), POP_UP_MS);
    }
  });
  return popUps;
}

/** As opening another tab of Foundry's sidebar, and coming back. */
export function toggleChatLog(): void {
  const log = find("#chat-log");
  log.hidden = !log.hidden;
  log.scrollTo({ top: log.scrollHeight });
}

export function showChatLog(client: Client): void {
  const log = find("#chat-log");
  const scrollBottom = (): void => log.scrollTo({ top: log.scrollHeight });
  const isAtBottom = (): boolean => log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_BOTTOM;
  const draw = (message: ChatMessage): void => {
    const prior = log.querySelector(`:scope > [data-message-id="${message.id}"]`);
    if (!client.messages.has(message.id) || !message.visible) {
      prior?.remove();
      return;
    }
    const following = isAtBottom();
    if (prior) prior.replaceWith(render(client, message));
    else log.append(render(client, message));
    if (following || (!prior && message.isAuthor)) scrollBottom();
  };
  client.messages.forEach(draw);
  client.watchers.push((change) => {
    if (change?.document instanceof ChatMessage) draw(change.document);
  });
  Object.assign(client.globals.ui.chat, {
    scrollBottom: () => Promise.resolve().then(scrollBottom),
    updateMessage: (message: ChatMessage) => Promise.resolve(message).then(draw),
  });
  Object.defineProperty(client.globals.ui.chat, "isAtBottom", { get: isAtBottom });
  for (const list of [log, showPopUps(client, log)])
    list.addEventListener("click", ({ target }) => {
      const button = (target as Element).closest("button");
      const messageId = button?.closest<HTMLElement>("[data-message-id]")?.dataset.messageId;
      if (button) attempt(client, () => client.host.cardButton?.(client, Object.assign({ messageId }, button.dataset)));
    });
}
