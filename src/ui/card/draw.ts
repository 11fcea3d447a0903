import type { MessageDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { errorText, notifyError } from "../../foundry/notify.ts";
import { readAnyCard, readNotice } from "../../referee/read.ts";
import { CARD_COMMANDS } from "../commands.ts";
import { activateControls } from "../controls/send-requests.ts";
import { cardTemplate, noticeTemplate, type ProblemView } from "../templates.ts";
import { cardView } from "./card-view.ts";
import { healView } from "./heal-view.ts";
import { noticeView } from "./notice-view.ts";

/** What the user has unfolded and focused on each card. It is restored, as Foundry redraws a message on every update. */
const viewStates = new WeakMap<MessageDoc, { unfolded?: Map<string, boolean>; focus?: string | undefined }>();

function render(message: MessageDoc): { markup: string; watch: string[] } {
  try {
    const card = readAnyCard(message);
    if (!card) {
      const notice = readNotice(message);
      const view = notice && noticeView(message, notice);
      return { markup: noticeTemplate(view), watch: view?.watch ?? [] };
    }
    const view = card.kind === "healing" ? healView(message, card) : cardView(message, card);
    const template = card.kind === "healing" ? noticeTemplate : cardTemplate;
    return { markup: view.isSecret ? "" : template(view), watch: view.watch ?? [] };
  } catch (error) {
    return { markup: noticeTemplate({ problem: localize(errorText(error)) } satisfies ProblemView), watch: [] };
  }
}

export function redraw(message: MessageDoc, root: HTMLElement): void {
  const { markup, watch } = render(message);
  const { unfolded, focus } = viewStates.get(message) ?? {};
  root.innerHTML = markup;
  // Even an empty message would tell a player that something happened.
  const entry = root.closest<HTMLElement>(".chat-message");
  if (entry) entry.style.display = markup === "" ? "none" : "";
  root.dataset.watch = [...watch, "drawings"].join(" ");
  for (const fold of root.querySelectorAll("details")) fold.open = unfolded?.get(fold.dataset.fold ?? "") ?? fold.open;
  if (focus === undefined) return;
  // The new copy may not be in the page yet.
  requestAnimationFrame(() => {
    const { activeElement, body } = root.ownerDocument;
    const controls = [...root.querySelectorAll<HTMLElement>("[data-request]")];
    if (activeElement === body)
      controls.find(({ dataset }) => dataset.request === focus)?.focus({ preventScroll: true });
  });
}

/** Fills the content of one of the module's messages. */
export function draw(message: MessageDoc, content: Element): void {
  const root = document.createElement("div");
  root.className = "hitloc hitloc-card";
  root.dataset.card = message.id ?? "";
  const state = viewStates.get(message) ?? {};
  viewStates.set(message, state);
  root.addEventListener("click", ({ target }) => {
    const data = (target as Element).closest<HTMLElement>("[data-command]")?.dataset;
    if (data) CARD_COMMANDS[data.command ?? ""]?.(data).catch(notifyError);
    const fold = (target as Element).closest("summary")?.closest("details");
    if (fold) (state.unfolded ??= new Map()).set(fold.dataset.fold ?? "", !fold.open);
  });
  root.addEventListener("focusin", ({ target }) => (state.focus = (target as HTMLElement).dataset.request));
  // A control that is removed by a redraw also loses the focus, and is gone by the next frame.
  root.addEventListener("focusout", ({ target }) =>
    requestAnimationFrame(() => {
      if ((target as Element).isConnected && !root.matches(":focus-within")) state.focus = undefined;
    }),
  );
  activateControls(root, () => redraw(message, root));
  content.replaceChildren(root);
  redraw(message, root);
}
