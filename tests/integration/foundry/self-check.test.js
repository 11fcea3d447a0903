import { expect, test, vi } from "vitest";
import { CORES, openTable } from "../../support/open-table.js";

const SOCKET = "A request reaches the writing tab, which knows its sender";
const SHEET = "The sheet takes a point of this ruleset's damage";
const BAR = "A number typed on a token's bar is an update of its actor";
const APPLY = "A whole hit: Apply takes the damage and sets a timed condition";
const UNDO = "A whole hit: Undo takes both back";
const REMOVED = "The throw-away documents are removed";

/** These need the scene controls, a stylesheet, layout and an image. `tests/e2e/self-check.spec.js` holds that they pass. */
const BROWSER_ONLY = [
  "The token controls have the Attack tool, and the canvas can float words",
  "A window opens with the module's templates and styles",
  "The dialog on which a blast is placed lies over the whole page",
  "A condition's icon loads",
  "Each step of the tour has something to point at",
  "The manual has each window's page and heading, and opens at a page",
];

vi.stubGlobal("navigator", { userAgent: "Node" });
vi.stubGlobal("location", new URL("http://localhost:30000/"));

async function selfCheck(tab) {
  await tab.act(() => tab.track(tab.api.selfCheck()));
  const text = tab.page.within('[role="region"]', -1).element.textContent;
  const named = (mark) =>
    [...text.matchAll(new RegExp(`^${mark} +(.*)$`, "gm"))]
      .map(([, name]) => name)
      .filter((name) => !BROWSER_ONLY.includes(name));
  return { text, passed: named("ok"), failed: named("FAILED"), skipped: named("not run") };
}

/** Everything that is stored. The store keeps an emptied collection, which is no data. */
function world({ client }) {
  const { collections, settings } = structuredClone(client.store.data);
  const filled = Object.entries(collections).filter(([, documents]) => Object.keys(documents).length > 0);
  return { settings, collections: Object.fromEntries(filled), viewed: client.canvas.scene?.id };
}

const mapping = (paths) => ({ paths: { version: 1, paths } });

const WORLDS = {
  "star-frontiers": [
    {
      cards: "N",
      settings: {
        automation: "automatic",
        gmBump: "ask",
        "star-frontiers-digit": "ones",
        "star-frontiers-criticals": true,
      },
    },
    [],
  ],
  starfrontiers: [{ system: "starfrontiers" }, []],
  cyberpunk2020: [{ system: "cyberpunk2020" }, []],
  "foe-rpg": [{ system: "foe-rpg" }, []],
  d20: [{ ruleset: "house" }, []],
  pf2e: [{ system: "pf2e" }, []],
  "worldbuilding, unmapped": [{ system: "worldbuilding" }, [SHEET]],
  "worldbuilding, mapped": [
    { system: "worldbuilding", settings: mapping({ stamina: "system.health.value", maxStamina: "system.health.max" }) },
    [],
  ],
  "custom-system-builder, mapped for Fuzion": [
    {
      system: "custom-system-builder",
      ruleset: "fuzion",
      settings: mapping({ hits: "system.props.hits", maxHits: "system.props.maxHits" }),
    },
    [],
  ],
};

for (const [name, [options, skipped]] of Object.entries(WORLDS)) {
  test.for(CORES)(`passes in ${name}, unseen by the player, and leaves the world as it was (v%i)`, async (core) => {
    const { table, gm, player } = await openTable({ core, ...options });
    const before = world(gm);
    const earlier = table.hub.writes.length;
    const seen = [];
    const { Hooks } = player.client.globals;
    Hooks.on("createChatMessage", (message) => message.visible && seen.push(message.content));
    Hooks.on("canvasReady", () => seen.push("a scene"));

    const report = await selfCheck(gm);
    expect({ failed: report.failed, skipped: report.skipped }, report.text).toEqual({
      failed: [],
      skipped: [SOCKET, ...skipped],
    });
    expect(report.passed).toEqual(expect.arrayContaining([APPLY, UNDO, REMOVED]));
    expect(report.passed.includes(BAR)).toBe(name === "d20");
    expect(report.text).toContain(`Foundry ${core}.`);
    expect(world(gm)).toEqual(before);
    const touched = table.hub.writes.slice(earlier).map(({ key, parent, data }) => key ?? parent ?? data[0]._id);
    expect([...new Set(touched.filter((id) => !id.includes("hitlocCheck")))]).toEqual(["hit-locations.combats"]);
    expect(seen).toEqual([]);
    expect(player.notices).toEqual([]);
  });
}

test("leaves alone a badly hurt character, whom the end of a combat would test", async () => {
  const { gm } = await openTable({ settings: { "star-frontiers-lastingInjuries": true, automation: "automatic" } });
  await gm.declare({ attacker: "Rook", targets: ["Thug 1"], damage: "30", values: { chance: 90 }, dice: { d100: 44 } });
  const before = world(gm);
  expect(JSON.stringify(gm.actor("Thug 1").toObject().effects)).toContain("badly-hurt");
  expect((await selfCheck(gm)).failed).toEqual([]);
  expect(world(gm)).toEqual(before);
});

test("reports a Foundry that merges arrays, or that applies the roll mode unasked", async () => {
  const { gm } = await openTable();
  const { Hooks } = gm.client.globals;
  Hooks.on("preUpdateActor", (actor, changes) => {
    const [was, next] = [actor, changes].map(({ flags }) => flags?.["hit-locations"]?.probe);
    if (was?.list && next?.list) next.list = [...next.list, ...was.list.slice(next.list.length)];
  });
  Hooks.on("preCreateChatMessage", (message) => {
    if (message.isRoll) message.updateSource({ whisper: [gm.game.user.id] });
  });
  const { failed, text } = await selfCheck(gm);
  expect(failed).toEqual([expect.stringContaining("replaces arrays"), expect.stringContaining("stays public")]);
  expect(text).toContain('list: expected [{"b":"x.y"}], found [{"b":"x.y"},{"a":2}]');
});

test("cleans up after a failed Apply, and does not count the Undo that it never tried", async () => {
  const { table, gm } = await openTable();
  const before = world(gm);
  table.hub.fail({ type: "ActiveEffect", action: "create" }, { skip: 3 });
  const { failed, skipped } = await selfCheck(gm);
  expect({ failed, skipped }).toEqual({ failed: [APPLY], skipped: [SOCKET, UNDO] });
  expect(world(gm)).toEqual(before);
  expect(table.errors.splice(0).map(String)).toEqual([expect.stringContaining("an injected fault")]);
});

test("says what it could not remove, and the next run removes it", async () => {
  const { table, gm } = await openTable();
  const before = world(gm);
  // The first actor to be deleted is that of the check of hooks.
  table.hub.fail({ type: "Actor", action: "delete" }, { skip: 1 });
  expect((await selfCheck(gm)).failed).toEqual([REMOVED]);
  expect(world(gm)).not.toEqual(before);
  expect((await selfCheck(gm)).failed).toEqual([]);
  expect(world(gm)).toEqual(before);
});

test("removes what a run left that was cut off in mid-combat", async () => {
  const { table, gm, player } = await openTable();
  const before = world(gm);
  table.hub.hold({ type: "Combat", action: "update" }, { skip: 1 });
  void gm.api.selfCheck();
  await table.settle();
  expect(player.game.combats.filter(({ started }) => started)).toHaveLength(2);
  const reloaded = await table.reload(gm);
  expect((await selfCheck(reloaded)).failed).toEqual([]);
  expect(world(reloaded).collections).toEqual(before.collections);
});

test("makes no scene where it would become the active one", async () => {
  const { gm } = await openTable();
  await gm.act(() => gm.game.scenes.active.update({ active: false }));
  const before = world(gm);
  const { failed, skipped } = await selfCheck(gm);
  expect(failed).toEqual([]);
  expect(skipped).toEqual(expect.arrayContaining([APPLY, UNDO]));
  expect(world(gm)).toEqual(before);
});

test("tries the socket from a second GM's seat, and leaves the hit to the writer", async () => {
  const { table } = await openTable();
  const { passed, failed, skipped } = await selfCheck(await table.join("gm2"));
  expect(failed).toEqual([]);
  expect(passed.includes(SOCKET)).toBe(true);
  expect(skipped.includes(APPLY)).toBe(true);
});

test("is refused to a player", async () => {
  const { table, player } = await openTable();
  const writes = [...table.hub.writes];
  await table.after(expect(player.api.selfCheck()).rejects.toThrow(/GM/));
  expect(table.hub.writes).toEqual(writes);
});
