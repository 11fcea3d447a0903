import { valueAt } from "../foundry/documents.ts";
import { refreshCards } from "../ui/card/chat-log.ts";
import { loadWelcome } from "../ui/help/load-welcome.ts";
import { fetchManual, openManual } from "../ui/help/manual.ts";
import { manualPageId, WINDOW_HELP } from "../ui/help/pages.ts";
import { TOOLS, TOUR_KEY } from "../ui/help/tour.ts";
import { assertEqual, type Checks, orSkip, waitUntil } from "./check.ts";

export const helpChecks: Checks = {
  async "The tour is registered"() {
    if (await loadWelcome()) refreshCards("welcome");
    assertEqual("the settings tab", valueAt(ui, "settings.tabName"), "settings");
    assertEqual("its key", game.tours.get(TOUR_KEY)?.key, TOUR_KEY);
  },

  async "Each step of the tour has something to point at"() {
    orSkip(document.querySelector(`${TOOLS} [data-tool="target"]`), "the token controls in view");
    const { steps } = orSkip(game.tours.get(TOUR_KEY), "the tour");
    await ui.controls.activate({ control: "tokens" });
    const lost = steps.filter(({ selector }) => !document.querySelector(selector ?? "")).map(({ id }) => id);
    assertEqual("steps without", lost, []);
    assertEqual("the chat tab can be shown", typeof ui.chat.activate, "function");
  },

  async "The manual has each window's page and heading, and opens at a page"() {
    const { pages, sheet } = await fetchManual();
    const topics = Object.values(WINDOW_HELP).flatMap(({ topic, player }) => (player ? [topic, player] : [topic]));
    const missing = topics.filter((topic) => {
      const [name = "", anchor] = topic.split("#");
      const page = pages.get(manualPageId(name));
      return !page || (anchor !== undefined && !(anchor in page.toc));
    });
    assertEqual("missing", missing, []);
    try {
      await openManual("player-guide");
      const shown = `article[data-page-id="${manualPageId("player-guide")}"]`;
      assertEqual("the page is shown", await waitUntil(() => sheet.element.querySelector(shown) !== null), true);
    } finally {
      await sheet.close();
    }
  },
};
