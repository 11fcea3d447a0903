import { expect, onTestFinished, vi } from "vitest";
import { RequestTable } from "./request-table.js";
import { closeScreens } from "./screen.js";
import { runModule } from "./screen-bundle.js";
import { ScreenTab } from "./screen-tab.js";

/** The versions of Foundry, for a test of something in which they differ. */
export const CORES = [13, 14];

class ScreenTable extends RequestTable {
  static Tab = ScreenTab;

  /** Every die result so far. */
  get rolled() {
    return this.hub.dice.rolled.map(({ result }) => result);
  }

  /** A message by its id, as the GM sees it. */
  cardView(id) {
    const view = this.gm.page.within(`.chat-message[data-message-id="${id}"]`);
    return Object.assign(view, { id, delete: () => this.after(this.gm.game.messages.get(id).delete()) });
  }

  /** For a test that shoots across the map and is not about cover. */
  pullDownWalls() {
    const scene = this.gm.game.scenes.active;
    const ids = scene.walls.map(({ id }) => id);
    return this.after(scene.deleteEmbeddedDocuments("Wall", ids));
  }

  /** Opens one more tab. */
  join(user, options) {
    return this.after(this.open(user, options));
  }

  leave(tab) {
    return this.after(this.close(tab));
  }

  /** Gives the tab that takes this one's place. */
  async reload(tab) {
    this.close(tab);
    return this.join(tab.user);
  }
}

/**
 * Seats a GM and a player who see cards and windows. Takes the practice table's options, with `settings` as the
 * module's own keys, and any `stored` world to go on from. `lang` is the language of all, and `tabs: { gm: { lang } }`
 * that of one. The test fails if anything logs an error.
 */
export async function openTable(options, stored) {
  onTestFinished(closeScreens);
  const logged = vi.spyOn(console, "error");
  const table = await ScreenTable.start(runModule, { cards: "R", ...options }, stored);
  onTestFinished(() => {
    const errors = [...table.errors, ...logged.mock.calls];
    logged.mockRestore();
    expect(errors, "logged errors").toEqual([]);
  });
  return { table, gm: table.gm, player: table.player };
}
