import type { Client } from "../client/client.ts";
import { instances } from "./application.ts";
import { closeChatMenu } from "./chat-menu.ts";
import type { TokenHUD } from "./hud.ts";
import type { SceneMap } from "./map.ts";

function runBinding({ keybindings, user }: Client, event: KeyboardEvent): boolean {
  const held = { Alt: event.altKey, Control: event.ctrlKey || event.metaKey, Shift: event.shiftKey };
  const pressed = ({ key, modifiers = [] }: { key: string; modifiers?: string[] }): boolean =>
    key === event.code && Object.entries(held).every(([name, down]) => modifiers.includes(name) === down);
  const context = { event, key: event.code, isAlt: held.Alt, isControl: held.Control, isShift: held.Shift, up: false };
  return [...keybindings.values()].some(
    ({ editable = [], uneditable = [], restricted, onDown }) =>
      (user.isGM || !restricted) && [...editable, ...uneditable].some(pressed) && onDown?.(context),
  );
}

/** Foundry leaves every key alone for these, even Escape. */
function hasFocus(element: HTMLElement): boolean {
  const { keyboardFocus } = element.dataset;
  if (keyboardFocus !== undefined) return keyboardFocus !== "false";
  return element.isContentEditable || element.matches("input, select, textarea, form button");
}

export function listenToKeys(client: Client, map: SceneMap, hud: TokenHUD): void {
  addEventListener("keydown", (event) => {
    if (hasFocus(event.target as HTMLElement)) return;
    if (event.code === "Escape") {
      if (closeChatMenu()) return;
      hud.close();
      // As in Foundry, one Escape closes every window.
      for (const application of instances.values()) void application.close();
    } else if (!event.repeat) {
      // Foundry cycles tokens with Tab and pauses with Space. The table's own controls keep both keys.
      const isTaken =
        ["Tab", "Space"].includes(event.code) && (event.target as Element).closest(".application, .chat-message");
      if (isTaken || runBinding(client, event)) event.preventDefault();
      else if (event.code === "KeyT") map.targetPointed(event.shiftKey);
    }
  });
}
