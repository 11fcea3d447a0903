import { type ItemDoc, lookUp } from "../foundry/documents.ts";
import { adapter } from "../adapters/current.ts";
import { at, listAt, textAt } from "../adapters/reading/sheet.ts";
import { assertEqual, awaitHook, type Checks, withHook } from "./check.ts";
import { createTestActor } from "./test-actor.ts";
import { createFixture, FIXTURE_NAME, fixtureId, plainItemType } from "./fixtures.ts";

function createTable(formula: string): Promise<RollTable> {
  const results = [{ type: "text", name: "Scar", description: "<p>It itches.</p>", range: [1, 4] }];
  return createFixture(RollTable, { name: FIXTURE_NAME, formula, results });
}

/** What a body plan's links to effects, items and RollTables rely on. */
export const linkChecks: Checks = {
  async "A world's item and its effect are found by uuid, and give their data"(): Promise<void> {
    // A game system that keeps conditions as items refuses Active Effects.
    const effects = adapter().conditionItems ? [] : [{ _id: fixtureId(), name: FIXTURE_NAME }];
    const item = await createFixture<ItemDoc>(Item, { name: FIXTURE_NAME, type: plainItemType(), effects });
    assertEqual("the item's effects in its data", listAt(item.toObject(), "effects").length, effects.length);
    for (const { uuid } of [item, ...item.effects]) {
      assertEqual("found at once", textAt(lookUp(uuid), "name"), FIXTURE_NAME);
      const fetched = await fromUuid(uuid);
      assertEqual("its data", textAt(fetched?.toObject(), "name"), FIXTURE_NAME);
      assertEqual("its kind", fetched?.documentName, uuid === item.uuid ? "Item" : "ActiveEffect");
    }
    await awaitHook("deleteItem", item.id, () => item.delete());
    assertEqual("found once it is deleted", Boolean(lookUp(item.uuid)), false);
  },

  async "The world lists a RollTable, until a hook tells of its deletion"(): Promise<void> {
    const table = await createTable("1d4");
    const isListed = (): boolean => game.tables.contents.some(({ uuid }) => uuid === table.uuid);
    assertEqual("listed", isListed(), true);
    await awaitHook("deleteRollTable", table.id, () => table.delete());
    assertEqual("listed once it is deleted", isListed(), false);
  },

  async "Hooks tell of a new actor, and of a deleted one"(): Promise<void> {
    const created: unknown[] = [];
    const actor = await withHook("createActor", (made: unknown) => void created.push(made), createTestActor);
    assertEqual("the new actor", created.includes(actor), true);
    // The body plan editor tells the token of `controlToken` from an actor by this.
    assertEqual("it has a document", "document" in actor, false);
    await awaitHook("deleteActor", actor.id, () => actor.delete());
  },

  async "A roll on a RollTable, or on its clone, writes nothing and posts nothing"(): Promise<void> {
    const table = await createTable("1d4");
    const [stored, messages] = [table.toObject(), game.messages.size];
    const { results } = await table.roll();
    assertEqual(
      "the result",
      results.map(({ name }) => name),
      ["Scar"],
    );
    const { roll } = await table.clone({ formula: "1d1" }).roll();
    assertEqual("the clone's formula", roll.formula, "1d1");
    assertEqual("the table", table.toObject(), stored);
    assertEqual("new messages", game.messages.size - messages, 0);
  },

  async "A result's text gets its links, and loses its secrets and scripts"(): Promise<void> {
    const { uuid } = await createTable("1d4");
    const written = `<p>@UUID[${uuid}]{Here}</p><section class="secret"><p>Hidden</p></section>`;
    const shown = await foundry.applications.ux.TextEditor.implementation.enrichHTML(written, { secrets: false });
    assertEqual("a link", shown.includes(`data-uuid="${uuid}"`), true);
    assertEqual("the secret", shown.includes("Hidden"), false);
    const cleaned = foundry.utils.cleanHTML('<p onclick="go()">Text</p><script>go()</script>');
    assertEqual(
      "what is left",
      { text: cleaned.includes("Text"), script: cleaned.includes("onclick") || cleaned.includes("<script") },
      { text: true, script: false },
    );
  },

  async "A formula may have brackets, max, min and floor"(): Promise<void> {
    const roll = await new Roll("min(18, max(10, floor((20 + 7) / 2)))").evaluate({ allowInteractive: false });
    assertEqual("the total", roll.total, 13);
    assertEqual("it is valid", Roll.validate(roll.formula), true);
  },

  "A roll's formula keeps its flavour"(): void {
    assertEqual("the formula", new Roll("2d6[fire] + 1").formula, "2d6[fire] + 1");
  },
};

/** None in a world that has no compendium with an item. */
export function compendiumChecks(): Checks {
  const pack = game.packs.find(({ documentName, index }) => documentName === "Item" && index.size > 0);
  if (!pack) return {};
  return {
    async "A compendium's item is found at once by its index, and whole when it is fetched"(): Promise<void> {
      const uuid = textAt(pack.index.contents[0], "uuid");
      assertEqual("it has a name at once", textAt(lookUp(uuid), "name") !== "", true);
      const fetched = await fromUuid(uuid);
      assertEqual("it has system data when fetched", at(fetched?.toObject(), "system") !== undefined, true);
    },
  };
}
