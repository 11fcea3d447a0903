import { MODULE } from "../../foundry/flags.ts";
import { Refusal } from "../../rules/values/text.ts";
import { FIRST_PAGE, MANUAL_ID, manualPageId, WINDOW_HELP } from "./pages.ts";

/** As much of a JournalEntry as is used. The types lack its sheet's own render options. */
interface Manual {
  pages: { get(id: string): { toc: object } | undefined };
  sheet: {
    render(options: { force: true; pageId: string; anchor: string | undefined }): Promise<unknown>;
    close(): Promise<unknown>;
    element: HTMLElement;
  };
}

export async function fetchManual(): Promise<Manual> {
  const manual: unknown = await fromUuid(`Compendium.${MODULE}.rules.JournalEntry.${MANUAL_ID}`);
  if (!manual) throw new Refusal("help.missing");
  return manual as Manual;
}

/** Opens a page, such as "cover", or a heading on one, such as "gm-guide#healing". */
export async function openManual(topic = FIRST_PAGE): Promise<void> {
  const [page = "", anchor] = topic.split("#");
  const { sheet } = await fetchManual();
  await sheet.render({ force: true, pageId: manualPageId(page), anchor });
}

export async function openHelpFor(app: object): Promise<void> {
  const { topic, player = topic } = WINDOW_HELP[app.constructor.name] ?? {};
  await openManual(game.user.isGM ? topic : player);
}
