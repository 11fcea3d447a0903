import type { Actor } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import type { ChatMessage } from "../../client/message.ts";
import { html, type Markup } from "../../shared/html.ts";
import { applyDamage, calculate } from "./damage.ts";
import { damagesOf, kindOf, targetsOf } from "./messages.ts";
import type { Release } from "./release.ts";

/** Each button's multiplier, its face and its name. */
const BUTTONS = [
  [1, "Apply", "Apply to"],
  [0.5, "½", "Apply half to"],
  [2, "×2", "Apply double to"],
  [-1, "−1", "Give back to"],
] as const;

function row(name: string, target: string, amount?: number): Markup {
  const buttons = BUTTONS.map(
    ([multiplier, face, label]) =>
      html`<button
        type="button"
        data-action="applyDamage"
        data-target="${target}"
        data-multiplier="${multiplier}"
        aria-label="${label} ${name}"
      >
        ${face}
      </button>`,
  );
  return html`<li><span>${name}</span> <b>${amount}</b> ${buttons}</li>`;
}

/** Under a roll of damage or healing, each user gets a row for each target that they own, and one for their selection. */
export function addTray(client: Client, release: Release): void {
  client.hooks.on("renderChatMessageHTML", (drawn, element) => {
    const message = drawn as ChatMessage;
    if (!["damage", "healing"].includes(kindOf(message) as string) || !message.isContentVisible) return;
    const owned = targetsOf(client, message).filter(({ actor }) => actor.isOwner);
    if (!client.user.isGM && owned.length === 0) return;
    const rows = owned.map(({ name, actor }) => {
      const options = { multiplier: 1, ...(release.namesOrigin && { originatingMessage: message }) };
      const preview = calculate(client, actor, damagesOf(message.rolls), options);
      return row(name, actor.uuid, preview ? Math.abs(preview.amount) : 0);
    });
    const tray = html`<ul class="damage-tray">
      ${rows} ${row("selected", "")}
    </ul>`;
    (element as HTMLElement).querySelector(".message-content")?.insertAdjacentHTML("beforeend", tray.text);
  });
}

/** With no target it acts on the selected tokens, as the system's chat menu does. */
export async function pressTray(
  client: Client,
  release: Release,
  message: ChatMessage,
  { target, multiplier = "1" }: Record<string, string | undefined>,
): Promise<void> {
  const selected = client.canvas.tokens.controlled.flatMap(({ actor }) => actor ?? []);
  const origin = release.namesOrigin && { originatingMessage: message, ...(target && { origin: message }) };
  for (const actor of target ? [client.database.find(target) as Actor] : selected) {
    const options = { multiplier: Number(multiplier), isDelta: true, ...origin };
    await applyDamage(client, actor, damagesOf(message.rolls), options);
  }
}
