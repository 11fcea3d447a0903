import { describe, expect, test, vi } from "vitest";
import { checkDraft } from "../../../src/rules/own-plans/check.ts";
import { exportPlan } from "../../../src/rules/own-plans/plan-file.ts";
import { houseRuleset } from "../../../src/rules/games/house/ruleset.ts";
import { MODULE } from "../../support/headless-table.js";
import { openTable } from "../../support/open-table.js";

const part = (name, region, rolls, more) => {
  return { id: name.toLowerCase(), name, like: region, region, rolls, aim: -2, multiplier: 1, ...more };
};
const planOf = (parts, ruleset = "house") => ({ id: "own-mine", name: "Mine", ruleset, races: [], parts });
const withEffect = (effect) =>
  planOf([
    part("Head", "head", [1, 1], { effects: [{ threshold: { points: 1 }, condition: "prone", ...effect }] }),
    part("Torso", "chest", [2, 6]),
  ]);

function openWith(plan) {
  const { ruleset } = plan;
  const settings = { plans: { version: 1, plans: [plan] }, [`${ruleset}-plan`]: plan.id, "house-health": "module" };
  return openTable({ ruleset, settings });
}

async function openEditor(tab) {
  const { type } = tab.game.settings.menus.get(`${MODULE}.plansMenu`);
  await tab.act(() => new type().render(true));
  return tab.page.within("#hitloc-plan-editor");
}

/** Types into the import step's box, and opens that step first if need be. */
async function paste(tab, text) {
  const editor = tab.page.within("#hitloc-plan-editor");
  if (!editor.within("textarea").isShown) await editor.press("Import a table");
  const box = tab.page.within("#hitloc-plan-editor textarea").element;
  box.value = text;
  return tab.act(() => box.dispatchEvent(new tab.screen.window.Event("input", { bubbles: true })));
}

const storedPlans = (tab) => tab.game.settings.get(MODULE, "plans").plans ?? [];
const woundsOf = (gm, name = "Orc 1") => gm.api.wounds(gm.token(name).uuid);

describe("a stored part named Body or Random", () => {
  const twice = { multiplier: 2, effects: [{ threshold: { points: 1 }, condition: "prone" }] };
  const PLAN = planOf([
    part("Head", "head", [1, 1]),
    part("Body", "chest", [2, 4], twice),
    part("Random", "leg", [5, 6], twice),
  ]);

  test("has no share in damage to the whole body", async () => {
    const { table, gm } = await openWith(PLAN);
    await gm.hurt(["Orc 1"], { damage: 5, part: "body" });
    expect(gm.card().headline).toContain("Whole body");
    await gm.card().applyAll();
    expect(woundsOf(gm)).toEqual({ whole_body: 5 });
    expect(table.conditions("Orc 1")).toEqual([]);
    expect((await gm.open("body", "Orc 1")).text).toContain("Whole body");
  });

  test("is not taken for the choice of a random part", async () => {
    const { gm } = await openWith(PLAN);
    await gm.hurt(["Orc 1"], { damage: 5, part: "random" }, { d6: 1 });
    await gm.card().applyAll();
    expect(woundsOf(gm)).toEqual({ head: 5 });
  });

  test.for(["Body", "Random"])("%s is hurt from the window, and healed first", async (name) => {
    const { table, gm } = await openWith(PLAN);
    const id = name.toLowerCase();
    await gm.target("Orc 1");
    await gm.open("hurt", "Orc 1");
    const window = gm.window("hurt");
    await window.fill({ "Damage dice": "3", Part: name });
    await window.press("Deal damage");
    await gm.card().applyAll();
    expect(woundsOf(gm)).toEqual({ [id]: 6 });
    expect(table.conditions("Orc 1")).toEqual(["prone"]);
    await gm.hurt(["Orc 1"], { damage: 4, part: "head" });
    await gm.card().applyAll();
    await gm.heal(["Orc 1"], { amount: "5", part: `part:${id}` });
    expect(woundsOf(gm)).toEqual({ [id]: 1, head: 4 });
  });

  test("keeps its id, which a new part never gets", () => {
    const typed = (name, id) => ({ id, name, rolls: "", aim: "", multiplier: "1", like: "chest", region: "chest" });
    const draft = { ...planOf([typed("Body"), typed("Random", "random")]), races: "" };
    expect(checkDraft(draft, houseRuleset).plan.parts.map(({ id }) => id)).toEqual(["body-2", "random"]);
  });
});

describe("at exactly 0 Stamina", () => {
  const arm = part("Arm", "arm", [0, 4], { like: "structure" });
  const chest = part("Chest", "chest", [5, 9]);
  const outcome = async (parts, struck) => {
    const { table, gm } = await openWith({ ...planOf(parts, "star-frontiers"), races: ["human"] });
    await gm.setStamina("Thug 1", 2);
    await gm.hurt(["Thug 1"], { damage: 2, part: struck });
    await gm.card().applyAll();
    return table.conditions("Thug 1");
  };

  test.for(["arm", "chest", "body"])("somebody with a steel arm is unconscious after a hit on the %s", async (id) => {
    expect(await outcome([arm, chest], id)).toEqual(["unconscious"]);
    expect(await outcome([chest, arm], id)).toEqual(["unconscious"]);
  });

  test("a body that is all machinery is wrecked", async () => {
    expect(await outcome([arm, { ...chest, like: "structure" }], "arm")).toEqual(["dead"]);
  });
});

describe("the editor", () => {
  test.for([
    ["Yes", true],
    ["No", false],
  ])("asks once whether a first plan is for everybody, and takes %s", async ([answer, isDefault]) => {
    const { gm } = await openTable({ ruleset: "house" });
    const editor = await openEditor(gm);
    await paste(gm, "d6,Part\n1,Head\n2-4,Body\n5-6,Legs");
    await editor.press("Use this table");
    await editor.set("Plan name", "Wolf");
    await editor.press("Save plan");
    expect(gm.dialog.text).toContain("Give Wolf to everybody");
    await gm.dialog.press(answer);
    expect(gm.game.settings.get(MODULE, "house-plan")).toBe(isDefault ? storedPlans(gm)[0].id : "");
    await editor.press("Save plan");
    expect(gm.dialog.isShown).toBe(false);
  });

  test("gives a deleted plan back to its actors on import, and never overwrites one", async () => {
    const { gm } = await openWith(withEffect());
    await gm.setSetting("house-plan", "");
    await (await gm.open("body", "Orc 1")).set("Body plan", "Mine");
    const file = exportPlan(storedPlans(gm)[0]);
    const editor = await openEditor(gm);
    await editor.press("Delete plan");
    await gm.dialog.press("Yes");
    for (let copy = 0; copy < 2; copy++) {
      await paste(gm, file);
      await editor.press("Save plan");
      await gm.dialog.press("No");
    }
    expect(storedPlans(gm).map(({ name }) => name)).toEqual(["Mine", "Mine (2)"]);
    await gm.hurt(["Orc 1"], { damage: 1 }, { d6: 3 });
    expect(gm.card().headline).toContain("Torso");
  });

  test("keeps a part's effects while its name is mended in the paste box, and tells when they go", async () => {
    const { gm } = await openTable();
    const editor = await openEditor(gm);
    await paste(gm, "d6,Part\n1,Haed\n2-5,Torso\n6,Leg");
    await editor.press("Use this table");
    await editor.pick("haed");
    await editor.press("Add an effect: 1. Haed");
    await editor.press("Back to the import");
    await paste(gm, "d6,Part\n1-5,Torso\n6,Leg");
    expect(editor.text).toContain("Haed is no longer in the table");
    for (const name of ["H", "He", "Head"]) await paste(gm, `d6,Part\n1,${name}\n2-5,Torso\n6,Leg`);
    await editor.press("Use this table");
    await editor.press("Save plan");
    expect(storedPlans(gm)[0].parts[0]).toMatchObject({ name: "Head", region: "head", effects: [{}] });
  });

  test.for([
    ["No", "First"],
    ["Yes", "Second"],
  ])("warns the second GM who saves one plan, and %s leaves the %s", async ([answer, kept]) => {
    const { table, gm } = await openWith(withEffect());
    const other = await table.join(gm.user);
    const [first, second] = [await openEditor(gm), await openEditor(other)];
    await second.set("Plan name", "Second");
    await first.set("Plan name", "First");
    await first.press("Save plan");
    await second.press("Save plan");
    expect(other.dialog.text).toContain("Somebody else has changed or deleted First");
    await other.dialog.press(answer);
    expect(storedPlans(gm).map(({ name }) => name)).toEqual([kept]);
    expect(second.control("Plan name").value).toBe("Second");
  });

  test.for([
    ["Neck", "Head", "head"],
    ["Skull", "Head", "head"],
    ["Back", "Torso", "chest"],
  ])("draws neither %s nor its rolls in the place of %s", async ([lesser, main, region]) => {
    const others = ["Arms", "Legs", "Hands", "Abdomen", "Thigh", region === "head" ? "Chest" : "Head"];
    const parts = [lesser, main, ...others].map((name, at) => part(name, region, [at + 1, at + 1]));
    const { gm } = await openWith(planOf(parts));
    const badges = (await openEditor(gm)).texts("svg text");
    expect(badges).toContain("2");
    expect(badges).not.toContain("1");
  });
});

test("a save against @damage follows each hit", async () => {
  const { table, gm } = await openWith(
    withEffect({ save: { formula: "1d20", direction: "over", against: "@damage" } }),
  );
  await gm.hurt(["Orc 1"], { damage: 3, part: "head" });
  await gm.card().applyAll({ d20: 5 });
  expect(table.conditions("Orc 1")).toEqual([]);
  await gm.hurt(["Orc 1"], { damage: 6, part: "head" });
  await gm.card().applyAll({ d20: 5 });
  expect(table.conditions("Orc 1")).toEqual(["prone"]);
});

test("stored plans are read once for each change", async () => {
  const { gm } = await openWith(withEffect());
  const get = vi.spyOn(Object.getPrototypeOf(gm.client.settings), "get");
  const reads = () => get.mock.calls.filter(([, key]) => key === "plans").length;
  await gm.hurt(["Orc 1"], { damage: 3, part: "head" });
  await gm.card().applyAll();
  expect(reads()).toBe(0);
  await gm.setSetting("plans", { version: 1, plans: [planOf([part("Shell", "chest", [1, 6])])] });
  await gm.hurt(["Orc 1"], { damage: 3 });
  expect(gm.card().headline).toContain("Shell");
  expect(reads()).toBeGreaterThan(0);
  get.mockRestore();
});

test("a hit of a deleted plan is undone without a warning, and leaves a status that was set by hand", async () => {
  const { table, gm } = await openWith(withEffect({ condition: "status:poisoned" }));
  await table.after(gm.actor("Orc 1").toggleStatusEffect("poisoned"));
  await gm.hurt(["Orc 1"], { damage: 6, part: "head" });
  await gm.card().applyAll();
  await gm.setSetting("plans", { version: 1, plans: [] });
  await gm.card().undo();
  expect(gm.warnings).toEqual([]);
  expect([...gm.actor("Orc 1").statuses]).toEqual(["poisoned"]);
  expect(gm.actor("Orc 1").effects.size).toBe(1);
});
