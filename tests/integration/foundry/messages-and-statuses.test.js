import { describe, expect, test } from "vitest";
import { idOf } from "../../../practice/shared/protocol.ts";
import { CORES, openTable } from "../../support/open-table.js";

// Where Foundry, or a game system's set-up of it, is less kind than it might be.

const MODULE = "hit-locations";
const SHOT = { dice: { d100: 15, d10: [2, 2] } };
const stamps = (table) => table.flagged("stamp").map(({ data }) => data.state);
const writesTo = (table, id) => table.hub.writes.filter(({ data }) => data?.[0]._id === id).map(({ action }) => action);

/** A table whose steps take 400 ms each, so that several fit into the time of a pop-up. */
async function openBriskTable(options) {
  const seats = await openTable(options);
  seats.table.settle = () => seats.table.clock.run(400);
  return seats;
}

async function appliedHit() {
  const seats = await openBriskTable();
  const roll = await seats.player.attack("Laser Pistol", SHOT);
  await seats.player.bump.pick("chest");
  await seats.gm.card().applyAll();
  return { ...seats, roll, card: seats.table.flagged("card")[0].id };
}

describe("an attack's message", () => {
  test("is left alone while it may be popping up", async () => {
    const { table, roll } = await appliedHit();
    expect(writesTo(table, roll.id)).toEqual(["create"]);
    await table.clock.run(11_000);
    expect(stamps(table)).toEqual(["handled"]);
  });

  test.for(["at once", "by a tab that then dies"])("gets no new card when its card is deleted %s", async (when) => {
    const { table, gm, card } = await appliedHit();
    if (when !== "at once") {
      await table.clock.run(11_000);
      table.hub.hold({ type: "ChatMessage", action: "update" });
    }
    await gm.act(() => gm.game.messages.get(card).delete());
    const next = await table.reload(gm);
    await table.clock.run(11_000);
    expect(stamps(table)).toEqual(["handled"]);
    expect(next.cards).toEqual([]);
    expect(table.stamina("Thug 1")).toBe(41);
  });

  test("is not written to once the chat is cleared", async () => {
    const { table, gm, roll, card } = await appliedHit();
    await gm.act(() => gm.client.globals.ChatMessage.deleteDocuments([card, roll.id]));
    await table.clock.run(11_000);
    expect(writesTo(table, roll.id)).toEqual(["create"]);
    expect(gm.messages).toEqual([]);
    expect(gm.warnings).toEqual([]);
  });

  test("gets its card once, though the next writer finds its attack flag waiting", async () => {
    const { table, gm, card } = await appliedHit();
    expect(stamps(table)).toEqual(["waiting"]);
    await table.reload(gm);
    await table.clock.run(15_000);
    expect(writesTo(table, card).filter((action) => action === "create")).toHaveLength(1);
    expect(stamps(table)).toEqual(["handled"]);
    expect(table.stamina("Thug 1")).toBe(41);
  });

  test("stays released when its card was dismissed at once", async () => {
    const { table, gm, player } = await openBriskTable();
    await player.attack("Laser Pistol", SHOT);
    await gm.card().press("Dismiss");
    await table.clock.run(11_000);
    expect(stamps(table)).toEqual(["released"]);
  });

  test("is read once when it gets no card", async () => {
    const { table, gm, player } = await openTable();
    gm.client.hooks.on(`${MODULE}.preLocate`, () => false);
    await player.attack("Laser Pistol", SHOT);
    expect((await table.reload(gm)).cards).toEqual([]);
    expect(stamps(table)).toEqual(["passed"]);
  });
});

test.for(CORES)("a card works in a pop-up, and the bump is asked once (v%i)", async (core) => {
  const { table, gm, player } = await openBriskTable({ core });
  for (const tab of [gm, player]) tab.page.within("#chat-log").element.hidden = true;
  let dialogs = 0;
  player.client.hooks.on("renderBumpDialog", () => void dialogs++);
  await player.attack("Laser Pistol", SHOT);
  expect(player.cards.length).toBe(2);
  expect(dialogs).toBe(1);
  await player.bump.pick("chest");
  await gm.page.within("#chat-notifications .hitloc-card").applyAll();
  expect(table.stamina("Thug 1")).toBe(41);
  expect(gm.cards).toEqual([expect.stringContaining("Undo"), gm.cards[0]]);
  await table.clock.run(5000);
  expect(gm.cards.length).toBe(1);
  expect(dialogs).toBe(1);
});

test.for([
  [true, 1],
  [false, 0],
])("a card that waited for 3D dice scrolls a log only from its end (%s)", async ([isAtBottom, scrolls]) => {
  const { table, gm, player } = await openTable({ dice3d: "slow" });
  let count = 0;
  Object.defineProperty(player.client.globals.ui.chat, "isAtBottom", { value: isAtBottom });
  player.client.globals.ui.chat.scrollBottom = () => void count++;
  await gm.wound("Rook", "chest", 5);
  await table.clock.run(3000);
  expect(player.cards.length).toBe(1);
  expect(count).toEqual(scrolls);
});

describe("a game system's statuses", () => {
  const FIXED = "systemdead000000";

  test.for(CORES)("with fixed ids let the HUD clear a death, and Undo too (v%i)", async (core) => {
    const { gm } = await openTable({ core });
    gm.client.statusEffects.find(({ id }) => id === "dead")._id = FIXED;
    for (const clear of [() => gm.card().undo(), () => gm.act(() => gm.actor("Thug 1").toggleStatusEffect("dead"))]) {
      await gm.wound("Thug 1", "chest", 200);
      await gm.card().applyAll();
      expect(gm.actor("Thug 1").effects.get(FIXED)?.name).toBe("Dead");
      expect(gm.defeated).toEqual(["Thug 1"]);
      await clear();
      expect(gm.actor("Thug 1").statuses.has("dead")).toBe(false);
      expect(gm.defeated).toEqual([]);
    }
  });

  test("may rename those that Foundry acts on", async () => {
    const { gm } = await openTable({ system: "foe-rpg" });
    gm.client.statusEffects.find(({ id }) => id === "blind").id = "sightless";
    gm.client.globals.CONFIG.specialStatusEffects.BLIND = "sightless";
    await gm.act(() => gm.actor("Raider 1").toggleStatusEffect("sightless"));
    expect((await gm.open("body", "Raider 1")).element.textContent).toContain("Blinded");
  });

  test("may rename death", async () => {
    const { gm } = await openTable();
    gm.client.statusEffects.find(({ id }) => id === "dead").id = "slain";
    gm.client.globals.CONFIG.specialStatusEffects.DEFEATED = "slain";
    await gm.wound("Thug 1", "chest", 200);
    await gm.card().applyAll();
    expect([...gm.actor("Thug 1").statuses]).toContain("slain");
  });
});

test("an assistant who may not save settings referees from one of two tabs, without a warning", async () => {
  const { table, gm, player } = await openTable({ settings: { welcomed: false } });
  gm.game.settings.register("core", "permissions", { scope: "world" });
  await gm.act(() => gm.game.settings.set("core", "permissions", { SETTINGS_MODIFY: [4] }));
  await gm.act(() => gm.game.users.get(idOf("gm2")).update({ role: 3 }));
  await table.leave(gm);
  const tabs = [await table.join("gm2"), await table.join("gm2")];
  await player.attack("Laser Pistol", SHOT);
  await player.bump.pick("chest");
  await tabs[1].card().applyAll();
  await tabs[0].combat("nextRound");
  await tabs[0].combat("delete");
  await table.clock.run(20_000);
  expect(tabs[0].cards.length).toBe(1);
  expect(table.stamina("Thug 1")).toBe(41);
  expect(tabs.flatMap(({ warnings }) => warnings)).toEqual([]);
  await tabs[0].notice("After the fight").press("A day");
  expect(tabs[0].warnings).toEqual([expect.stringContaining("Passing time needs a GM who may")]);
});

test.for([
  ["ic", 1],
  ["public-to-party", 0],
])("in the message mode %s, another player sees %i cards", async ([mode, seen]) => {
  const { gm, player } = await openTable({ core: 14 });
  await gm.game.settings.set("core", "messageMode", mode);
  await gm.wound("Rook", "chest", 5);
  expect(gm.cards.length).toBe(1);
  expect(player.cards.length).toEqual(seen);
});

test.for([
  [13, undefined],
  [14, "upstairs00000000"],
])("a token of v%i stores the level %s", async ([core, level]) => {
  const { gm, player } = await openTable({ core });
  await gm.act(() => gm.token("Rook").update({ level: "upstairs00000000" }));
  expect(player.token("Rook")._source.level).toBe(level);
});
