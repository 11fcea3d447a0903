import { notifyError } from "../../foundry/notify.ts";
import { saveSetting, type Settings } from "../../foundry/settings.ts";
import { ask, press, type Request } from "../../referee/ask.ts";
import type { Value } from "../../rules/values/field.ts";
import { type Input, valueOf } from "./control.ts";

/** Sends a control's request or setting. A button is marked busy until the writer has answered. */
async function send(element: HTMLElement, value: unknown, reset: () => void): Promise<void> {
  if (element.ariaBusy === "true") return;
  const { request = "{}", setting, as } = element.dataset;
  const isButton = element.tagName === "BUTTON";
  if (isButton) element.ariaBusy = "true";
  try {
    if (setting) await saveSetting(setting as keyof Settings, value as Value);
    else
      await (isButton ? press : ask)({
        value: as ? { [as]: value } : value,
        ...(JSON.parse(request) as object),
      } as Request);
  } catch (error) {
    notifyError(error);
    reset();
  } finally {
    element.ariaBusy = null;
  }
}

/** The filled inputs of the fieldset that a button is in. */
function fieldsetValues(button: HTMLElement): Record<string, unknown> | undefined {
  const inputs = button.closest("fieldset")?.querySelectorAll<Input>("input[name], select[name]");
  return (
    inputs &&
    Object.fromEntries([...inputs].filter(({ value }) => value !== "").map((input) => [input.name, valueOf(input)]))
  );
}

/** Makes the controls under `root` send their requests. `reset` redraws them after a refusal. */
export function activateControls(root: HTMLElement, reset: () => void): void {
  let isPressed = false;
  root.addEventListener("pointerdown", () => {
    isPressed = true;
    root.ownerDocument.addEventListener("pointerup", () => (isPressed = false), { once: true });
  });
  // Outside a form, Foundry would take Tab to cycle tokens and Space to pause the game.
  root.addEventListener("keydown", (event) => {
    if (event.code === "Tab" || event.code === "Space") event.stopPropagation();
  });
  root.addEventListener("click", (event) => {
    const button = (event.target as Element).closest<HTMLElement>("button[data-request]");
    // The second half of a double click may land on whatever has replaced the button.
    if (button && event.detail < 2) void send(button, fieldsetValues(button), reset);
  });
  root.addEventListener("change", (event) => {
    const input = event.target as Input;
    if (!input.matches("[data-request], [data-setting]")) return;
    const value = valueOf(input);
    const sendValue = (): void => void send(input, value, reset);
    // Pressing a button ends the typing. A redraw before the button is let go would swallow that click.
    if (isPressed && input.matches("[type=number], [type=text]"))
      root.ownerDocument.addEventListener("pointerup", sendValue, { once: true });
    else sendValue();
  });
}
