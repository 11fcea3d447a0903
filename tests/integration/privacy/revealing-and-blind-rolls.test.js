import { describe, expect, test } from "vitest";
import { FORMAT } from "../../../src/foundry/flags.ts";
import { CONCEAL, notedPlan, pointAt } from "../../fuzz/twins.js";
import { openTable } from "../../support/open-table.js";

const WAYS = Object.entries(CONCEAL);
const DICE_MS = 5000;
const beside = (gm, name) => ({ x: gm.token(name).x, y: gm.token(name).y + 100 });
const move = (gm, name, place) => gm.act(() => gm.token(name).update(place));

describe.for(WAYS)("a token that is %s", ([, conceal]) => {
  test("has no row in a player's blast until it is revealed, and no panel", async () => {
    const { gm, player } = await openTable();
    await move(gm, "Thug 2", beside(gm, "Thug 1"));
    await conceal(gm, "Thug 2");
    await player.declare({ attacker: "Rook", targets: ["Thug 1"], weapon: "Frag Grenade", dice: { d100: 15 } });
    expect(gm.card().text).toContain("Thug 2");
    expect(player.page.text).not.toMatch(/Thug 2|Someone/);
    expect(player.game.messages.contents.at(-1).content).not.toMatch(/Thug 2|Someone/);
    expect(pointAt(player, "Thug 2")).toBeUndefined();
    await conceal(gm, "Thug 2", false);
    expect(player.card().text).toContain("Thug 2");
  });

  test.for(["token", "scene"])("after the roll stays off the card when its %s is deleted", async (what) => {
    const { table, gm, player } = await openTable();
    await gm.hurt(["Thug 1", "Thug 2"], { damage: "2" });
    await conceal(gm, "Thug 2");
    await gm.act(() => (what === "token" ? gm.token("Thug 2") : gm.game.scenes.active).delete());
    for (const tab of [player, await table.join("player")]) {
      expect(tab.page.text).toContain("Thug 1");
      expect(tab.page.text).not.toMatch(/Thug 2|Someone/);
    }
    expect(table.flagged("card")[0].message.content).not.toContain("Thug 2");
  });

  test("at the roll, then revealed and deleted, keeps its row", async () => {
    const { table, gm } = await openTable();
    await conceal(gm, "Thug 2");
    await gm.hurt(["Thug 2"], { damage: "2" });
    await conceal(gm, "Thug 2", false);
    await gm.act(() => gm.token("Thug 2").delete());
    expect((await table.join("player")).card().text).toContain("Thug 2");
  });

  test.for(["R", "N"])("attacks without the game system's card or its 3D dice being shown (%s)", async (cards) => {
    const { table, gm, player } = await openTable({ cards });
    const isBlind = (tab) => {
      const context = {};
      tab.client.hooks.callAll("diceSoNiceRollStart", tab.game.messages.contents[0].id, context);
      return context.blind === true;
    };
    await conceal(gm, "Thug 1");
    await gm.select("Thug 1");
    await gm.target("Rook");
    await gm.attack("Auto Pistol", { dice: { d100: 15 } });
    expect(player.card().text).toContain("Someone → Rook");
    expect(player.page.text).not.toMatch(/Thug|Auto Pistol/);
    expect(player.page.within(".chat-message").element.style.display).toBe("none");
    expect({ player: isBlind(player), gm: isBlind(gm) }).toEqual({ player: true, gm: false });

    await conceal(gm, "Thug 1", false);
    expect(player.messages[0]).toBe(gm.messages[0]);
    await conceal(gm, "Thug 1");
    await gm.act(() => gm.token("Thug 1").delete());
    expect((await table.join("player")).page.text).not.toMatch(/Thug|Auto Pistol/);
  });

  test("is attacked without the game system's card being shown", async () => {
    const { gm, player } = await openTable();
    await conceal(gm, "Thug 2");
    await gm.select("Thug 1");
    await gm.target("Thug 2");
    await gm.attack("Auto Pistol", { dice: { d100: 15 } });
    expect(player.page.text).not.toMatch(/Thug|Auto Pistol/);
  });

  test("brings a player no 3D dice when a blast is placed on it alone", async () => {
    const { table, gm, player } = await openTable({ dice3d: "slow" });
    await move(gm, "Thug 2", { x: 2000, y: 2000 });
    await conceal(gm, "Thug 2");
    const grenade = { attacker: "Rook", targets: ["Thug 1"], weapon: "Frag Grenade", values: { chance: 20 } };
    await player.declare({ ...grenade, dice: { d100: 90 } });
    await table.clock.run(DICE_MS);
    await gm.card().set("Goes off at", "Thug 2");
    await table.clock.run(DICE_MS);
    expect(gm.client.diceShown).toHaveLength(1);
    expect(player.client.diceShown).toEqual([]);
  });

  test("is a trap whose blast names the one character that it catches", async () => {
    const { gm, player } = await openTable();
    await move(gm, "Thug 2", beside(gm, "Rook"));
    await conceal(gm, "Thug 2");
    await gm.hurt(["Thug 2"], { name: "Trap", damage: "9", part: "body", radius: 2 });
    expect(player.card().texts("header strong")).toEqual(["Trap → Rook"]);
  });

  test("is let go of by a player's Attack window", async () => {
    const { gm, player } = await openTable();
    const window = await player.open("attack", "Rook");
    expect(window.text).toContain("Thug 1");
    await conceal(gm, "Thug 1");
    expect(window.text).not.toMatch(/Thug 1|Someone/);
  });
});

test("a name that was hidden after the roll stays hidden when its token is deleted", async () => {
  const { table, gm } = await openTable();
  await gm.hurt(["Thug 2"], { name: "Trap", damage: "2" });
  await gm.act(() => gm.token("Thug 2").update({ displayName: 0 }));
  await gm.act(() => gm.token("Thug 2").delete());
  expect((await table.join("player")).card().texts("header strong")).toEqual(["Trap → Someone"]);
});

test("deleting a token that appears as it did rewrites no card", async () => {
  const { table, gm } = await openTable();
  await gm.hurt(["Thug 2"], { damage: "2" });
  const earlier = table.hub.writes.length;
  await gm.act(() => gm.token("Thug 2").delete());
  expect(table.hub.writes.slice(earlier).filter(({ type }) => type === "ChatMessage")).toEqual([]);
});

test("a player reads a plan's note only once the hit is applied", async () => {
  const plan = notedPlan("star-frontiers", "Weak spot");
  const settings = { plans: { version: FORMAT, plans: [plan] }, "star-frontiers-plan": plan.id };
  const { gm, player } = await openTable({ settings });
  await player.attack("Laser Pistol", { dice: { d100: 15, d6: 1 } });
  expect(player.bump.parts).toContain("head");
  expect(player.page.text).not.toContain("Weak spot");
  await player.bump.pick("head");
  await gm.card().applyAll();
  expect(player.card().text).toContain("Weak spot");
});

describe("a blind hit that is applied", () => {
  async function hitBlind(options, weapon, dice) {
    const seats = await openTable(options);
    const victim = [...seats.player.game.user.targets][0].name;
    const before = pointAt(seats.player, victim);
    await seats.player.attack(weapon, { audience: "blind", dice });
    await seats.gm.card().applyAll({ d100: 99 });
    return { ...seats, victim, before };
  }

  test.for([
    ["words", {}, "Laser Pistol", { d100: 6, d10: [9, 9] }],
    ["numbers", {}, "Laser Pistol", { d100: 6, d10: [9, 9] }],
    ["numbers", { system: "foe-rpg" }, "Hunting Rifle", { d100: 20 }],
  ])(
    "is not on its roller's panel with %s (%o), even after its card is deleted",
    async ([playersSee, world, ...shot]) => {
      const { gm, player, victim, before } = await hitBlind({ ...world, settings: { playersSee } }, ...shot);
      expect(gm.api.wounds(gm.token(victim).uuid)).not.toEqual({});
      expect(pointAt(player, victim)).toBe(before);
      await gm.act(() => gm.game.messages.contents.findLast(({ flags }) => flags["hit-locations"]?.card).delete());
      expect(pointAt(player, victim)).toBe(before);
    },
  );

  test("is on the panel once its attack is revealed, beside the public hits", async () => {
    const { gm, player } = await hitBlind({}, "Laser Pistol", { d100: 6, d10: [9, 9] });
    await gm.wound("Thug 1", "right-arm", 1);
    await gm.card().applyAll();
    expect(pointAt(player, "Thug 1")).toMatch(/Right arm Light$/);
    expect(pointAt(player, "Thug 1")).not.toMatch(/Serious|Dazed/);
    await gm.act(() => gm.game.messages.contents[0].update({ whisper: [], blind: false }));
    expect(pointAt(player, "Thug 1")).toMatch(/Head Serious.*Right arm Light.*Dazed/);
  });
});

test("a blind attack in starfrontiers is blind, though the system posts it publicly", async () => {
  const { gm, player } = await openTable({ system: "starfrontiers", core: 14 });
  await player.act(() => player.game.settings.set("core", "messageMode", "blind"));
  await player.attack("Laser Pistol", { dice: { d100: 15 } });
  expect(gm.cards).toHaveLength(1);
  expect(player.page.text).not.toMatch(/Thug|15/);
});

test("a name that looks like a roll or a link is text in every stored message", async () => {
  const name = "[[1d20]] @UUID[Actor.x]{y} https://example.com";
  const { table, gm } = await openTable();
  await gm.act(() => gm.token("Rook").update({ name }));
  await gm.updateActor("Rook", { name });
  await gm.hurt(["Rook"], { damage: "200", part: "body" });
  await gm.card().applyAll();
  const stored = [...table.flagged("card"), ...table.flagged("notice")].map(({ message }) => message.content);
  expect(stored).toHaveLength(2);
  for (const content of stored) {
    expect(content).not.toMatch(/\[\[|@UUID\[|https:\/\//);
    expect(content.replace(/<\/?\w+>/g, "")).toContain(name);
  }
});

describe("where Dice So Nice skips dice", () => {
  test("the card does not wait for them", async () => {
    const { table, player } = await openTable({ cards: "N", dice3d: "skip" });
    table.hub.dice.force({ d100: 52 });
    void player.attackFromSheet("Rook", "Laser Pistol", ["Thug 1"]);
    await table.clock.run(500);
    expect(player.cards).toHaveLength(1);
  });

  test("those of an NPC's damage are skipped too, and a character's save is shown", async () => {
    const { table, gm } = await openTable({ dice3d: "skip" });
    const shot = { attacker: "Thug 3", targets: ["Rook"], damage: "2d10", values: { chance: 95, skill: 0 } };
    await gm.declare({ ...shot, dice: { d100: 85, d10: [4, 5] } });
    await gm.card().applyAll({ d100: 98 });
    await table.clock.run(DICE_MS);
    expect(gm.client.diceShown).toEqual([{ faces: 100, results: [98] }]);
  });
});
