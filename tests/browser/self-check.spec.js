import { expect, test } from "./table.js";

const SOCKET = "A request reaches the writing tab, which knows its sender";
const SHEET = "The sheet takes a point of this ruleset's damage";
const APPLY = "A whole hit: Apply takes the damage and sets a timed condition";
const UNDO = "A whole hit: Undo takes both back";
const REMOVED = "The throw-away documents are removed";

const start = (seat) => seat.evaluate(() => game.modules.get("hit-locations").api.selfCheck());

async function selfCheck(seat) {
  await start(seat);
  await seat.table.settled();
  const text = await seat.getByRole("region", { name: "Report" }).textContent();
  const named = (mark) => [...text.matchAll(new RegExp(`^${mark} +(.*)$`, "gm"))].map(([, name]) => name);
  return { text, passed: named("ok"), failed: named("FAILED"), skipped: named("not run") };
}

/** Everything that is stored. The store keeps an emptied collection, which is no data. */
function world({ gm }) {
  return gm.evaluate(() => {
    const { collections, settings } = globalThis.practice.store.data;
    const filled = Object.entries(collections).filter(([, documents]) => Object.keys(documents).length > 0);
    return { settings, collections: Object.fromEntries(filled), viewed: canvas.scene?.id };
  });
}

/** A GM's first visit stores a claim and a welcome, which are not the self-check's doing. */
async function open(table, options) {
  await table.open(options);
  await expect.poll(() => table.gm.evaluate(() => game.settings.get("hit-locations", "welcomed"))).toBe(true);
  await table.settled();
  return table;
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
  test(`passes in ${name}, unseen by the player, and leaves the world as it was`, async ({ table }) => {
    const { gm, player } = await open(table, options);
    const before = await world(table);
    const earlier = (await table.writes()).length;
    await player.evaluate(() => {
      globalThis.seen = [];
      Hooks.on("createChatMessage", (message) => message.visible && globalThis.seen.push(message.content));
      Hooks.on("canvasReady", () => globalThis.seen.push("a scene"));
    });

    const report = await selfCheck(gm);
    expect({ failed: report.failed, skipped: report.skipped }, report.text).toEqual({
      failed: [],
      skipped: [SOCKET, ...skipped],
    });
    expect(report.passed).toEqual(expect.arrayContaining([APPLY, UNDO, REMOVED]));
    expect(report.text).toContain(`Foundry ${table.core}.`);
    expect(await world(table)).toEqual(before);
    const touched = (await table.writes()).slice(earlier).map(({ parent, data }) => parent ?? data[0]._id);
    expect(touched.filter((id) => !id.includes("hitlocCheck"))).toEqual([]);
    expect([await player.evaluate(() => globalThis.seen), await player.notices()]).toEqual([[], []]);
  });
}

test("leaves alone a badly hurt character, whom the end of a combat would test", async ({ table }) => {
  const { gm } = await open(table, { settings: { "star-frontiers-lastingInjuries": true, automation: "automatic" } });
  await table.force({ d100: 44 });
  await gm.evaluate(() => {
    const [attacker, target] = ["Rook", "Thug 1"].map((name) => canvas.scene.tokens.getName(name).uuid);
    const attack = { attacker, targets: [target], damage: "30", values: { chance: 90 } };
    return game.modules.get("hit-locations").api.attack(attack);
  });
  await table.settled();
  const before = await world(table);
  expect(JSON.stringify((await gm.actor("Thug 1")).effects)).toContain("badly-hurt");
  expect((await selfCheck(gm)).failed).toEqual([]);
  expect(await world(table)).toEqual(before);
});

test("reports a Foundry that merges arrays, or that applies the roll mode unasked", async ({ table }) => {
  const { gm } = await open(table);
  await gm.evaluate(() => {
    Hooks.on("preUpdateActor", (actor, changes) => {
      const [was, next] = [actor, changes].map(({ flags }) => flags?.["hit-locations"]?.probe);
      if (was?.list && next?.list) next.list = [...next.list, ...was.list.slice(next.list.length)];
    });
    Hooks.on("preCreateChatMessage", (message) => {
      if (message.isRoll) message.updateSource({ whisper: [game.user.id] });
    });
  });
  const { failed, text } = await selfCheck(gm);
  expect(failed).toEqual([expect.stringContaining("replaces arrays"), expect.stringContaining("stays public")]);
  expect(text).toContain('list: expected [{"b":"x.y"}], found [{"b":"x.y"},{"a":2}]');
});

test("cleans up after a failed Apply, and does not count the Undo that it never tried", async ({ table }) => {
  const { gm } = await open(table);
  const before = await world(table);
  await table.fail({ type: "ActiveEffect", action: "create" }, { skip: 1 });
  table.expectError("an injected fault");
  const { failed, skipped } = await selfCheck(gm);
  expect({ failed, skipped }).toEqual({ failed: [APPLY], skipped: [SOCKET, UNDO] });
  expect(await world(table)).toEqual(before);
});

test("says what it could not remove, and the next run removes it", async ({ table }) => {
  const { gm } = await open(table);
  const before = await world(table);
  await table.fail({ type: "Actor", action: "delete" });
  expect((await selfCheck(gm)).failed).toEqual([REMOVED]);
  expect(await world(table)).not.toEqual(before);
  expect((await selfCheck(gm)).failed).toEqual([]);
  expect(await world(table)).toEqual(before);
});

test("removes what a run left that was cut off in mid-combat", async ({ table }) => {
  const { gm } = await open(table);
  const before = await world(table);
  await table.hold({ type: "Combat", action: "update" }, { skip: 1 });
  void start(gm).catch(() => undefined);
  await expect.poll(() => table.player.evaluate(() => game.combats.filter(({ started }) => started).length)).toBe(2);
  await gm.reload();
  expect((await selfCheck(gm)).failed).toEqual([]);
  const after = await world(table);
  expect(after.collections).toEqual(before.collections);
});

test("makes no scene where it would become the active one", async ({ table }) => {
  const { gm } = await open(table);
  await gm.evaluate(async () => void (await game.scenes.active.update({ active: false })));
  const before = await world(table);
  const { failed, skipped } = await selfCheck(gm);
  expect(failed).toEqual([]);
  expect(skipped).toEqual(expect.arrayContaining([APPLY, UNDO]));
  expect(await world(table)).toEqual(before);
});

test("tries the socket from a second GM's seat, and leaves the hit to the writer", async ({ table }) => {
  await open(table);
  const { passed, failed, skipped } = await selfCheck(await table.add("gm2"));
  expect([failed, passed.includes(SOCKET), skipped.includes(APPLY)]).toEqual([[], true, true]);
});

test("is refused to a player", async ({ table }) => {
  const { player } = await open(table);
  const writes = await table.writes();
  await expect(start(player)).rejects.toThrow(/GM/);
  expect(await table.writes()).toEqual(writes);
});

test("copies a report without names or addresses", async ({ table, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const { gm } = await open(table);
  await gm.evaluate(async () => {
    await game.users.find(({ isGM }) => !isGM).update({ name: "Zoë (host)" });
    Roll.validate = () => {
      throw new Error(`Zoë (host) of ${game.world.title} <b>failed</b> at ${location.href}?key=secret`);
    };
  });
  const { text } = await selfCheck(gm);
  expect(text).toContain("[name] of [name] <b>failed</b> at [address]\n");
  await gm.getByRole("button", { name: "Copy" }).click();
  await expect.poll(() => gm.evaluate(() => navigator.clipboard.readText())).toBe(text);
});
