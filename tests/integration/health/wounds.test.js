import { expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const woundsOf = (tab, name) => tab.api.wounds(tab.token(name).uuid);
const point = (tab, name) =>
  tab.act(() => tab.client.canvas._hover(name && tab.client.canvas.tokens.get(tab.token(name).id)));

async function hurt(gm, name, part, damage) {
  await gm.wound(name, part, damage);
  await gm.card().applyAll();
}

test("wounds add up by part, Undo takes one off, and healing on the sheet fades them for good", async () => {
  const { gm, player } = await openTable();
  const setStamina = (value) => gm.act(() => gm.actor("Thug 1").update({ "system.stamina.value": value }));
  await hurt(gm, "Thug 1", "chest", 5);
  await hurt(gm, "Thug 1", "chest", 8);
  await hurt(gm, "Thug 1", "right-leg", 4);
  expect(woundsOf(gm, "Thug 1")).toEqual({ chest: 13, "right-leg": 4 });
  expect(woundsOf(gm, "Thug 2")).toEqual({});
  await gm.card(0).undo();
  expect(woundsOf(gm, "Thug 1")).toEqual({ chest: 8, "right-leg": 4 });
  await setStamina(39);
  expect(woundsOf(gm, "Thug 1")).toEqual({ chest: 4, "right-leg": 2 });
  await setStamina(45);
  await setStamina(20);
  expect(woundsOf(gm, "Thug 1")).toEqual({});
  expect(() => woundsOf(player, "Thug 1")).toThrow("Observer permission");
  expect(() => gm.api.wounds(7)).toThrow(TypeError);
});

test("a sheet that stops at 0 fades nothing, and Undo takes off the whole wound", async () => {
  const { table, gm } = await openTable({ dataModel: { limits: { "system.stamina.value": { min: 0 } } } });
  await hurt(gm, "Thug 1", "right-leg", 40);
  await hurt(gm, "Thug 1", "chest", 20);
  expect(table.stamina("Thug 1")).toBe(0);
  expect(woundsOf(gm, "Thug 1")).toEqual({ "right-leg": 40, chest: 20 });
  await gm.card().undo();
  expect(woundsOf(gm, "Thug 1")).toEqual({ "right-leg": 40 });
});

test("pointing at a token shows what that user may know, until it is switched off", async () => {
  const { gm, player } = await openTable();
  await hurt(gm, "Thug 1", "chest", 10);
  const glance = async (tab) => {
    await point(tab, "Thug 1");
    const texts = tab.page.texts(".hitloc-hover");
    await point(tab, undefined);
    expect(tab.page.texts(".hitloc-hover")).toEqual([]);
    return texts.join();
  };
  const set = (tab, key, value) => tab.act(() => tab.game.settings.set("hit-locations", key, value));
  expect(await glance(gm)).toMatch(/35 of 45.*Chest Serious \(10\)/);
  expect(await glance(player)).toMatch(/^\D+1? Chest Serious$/);
  await set(gm, "playersSee", "nothing");
  expect(await glance(player)).not.toContain("Serious");
  await set(gm, "playersSee", "numbers");
  expect(await glance(player)).toContain("Serious (10)");
  await set(player, "hoverBody", false);
  expect(await glance(player)).toBe("");
  expect(await glance(gm)).toEqual(expect.stringContaining("Chest"));
});

test("the Body window edits one part at a time, and gives a player only their own controls", async () => {
  const { gm, player } = await openTable({ ruleset: "equestria" });
  const body = await player.open("body", "Unicorn");
  await body.pick("torso");
  expect(body.controls.filter((label) => /^Wounds|Body plan/.test(label))).toEqual(["Wounds: Torso"]);
  expect(body.element.querySelector(":disabled")).toBeNull();
  await body.set("Wounds: Torso", 2);
  expect(woundsOf(gm, "Unicorn")).toEqual({ torso: 2 });
  expect(body.element.querySelectorAll(".hitloc-wound circle")).toHaveLength(2);
  await body.press("Cover this part");
  expect(body.offers("Expose this part")).toBe(true);
});
