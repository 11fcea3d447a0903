import { describe, expect, test } from "vitest";
import { MODULE } from "../../support/headless-table.js";
import { openTable } from "../../support/open-table.js";

const part = (name, region, rolls, more) => {
  return { id: name.toLowerCase(), name, like: region, region, rolls, aim: -2, multiplier: 1, ...more };
};
const planWith = (effect, head) => ({
  id: "own-mine",
  name: "Mine",
  ruleset: "house",
  races: [],
  parts: [
    part("Head", "head", [1, 1], { effects: [{ threshold: { points: 5 }, condition: "prone", ...effect }], ...head }),
    part("Torso", "chest", [2, 6]),
  ],
});

async function openEditor(options) {
  const { table, gm } = await openTable({ ruleset: "house", ...options });
  const { type } = gm.game.settings.menus.get(`${MODULE}.plansMenu`);
  await gm.act(() => new type().render(true));
  const editor = gm.page.within("#hitloc-plan-editor");
  const setting = (key) => gm.game.settings.get(MODULE, key);
  return { table, gm, editor, setting, outcome: editor.within(".hitloc-plan-outcome") };
}

const openWith = (plan, more) =>
  openEditor({
    settings: { plans: { version: 1, plans: [plan] }, "house-plan": plan.id, "house-health": "module", ...more },
  });

describe("the body", () => {
  test("shows the rolls and effects of the part that is clicked", async () => {
    const { editor } = await openWith(planWith());
    expect(editor.control("Hit on rolls").value).toBe("1");
    expect(editor.texts(".hitloc-sentence")).toHaveLength(1);
    await editor.pick("torso");
    expect(editor.control("Hit on rolls").value).toBe("2-6");
    expect(editor.texts(".hitloc-sentence")).toEqual([]);
  });

  test("goes back to a part at fault when the plan is saved", async () => {
    const { editor, setting } = await openWith(planWith());
    await editor.set("Aim modifier", "hard");
    await editor.pick("torso");
    await editor.press("Save plan");
    expect(editor.control("Aim modifier").value).toBe("hard");
    expect(setting("plans").plans).toEqual([planWith()]);
  });

  test("saves the switch for disadvantage", async () => {
    const { editor, setting } = await openWith(planWith());
    await editor.set("Aimed attacks have disadvantage", true);
    await editor.press("Save plan");
    expect(setting("plans").plans[0].aimsWithDisadvantage).toBe(true);
  });
});

describe("the list of plans", () => {
  test("says who has a plan, and follows a change of the default", async () => {
    const { editor, setting } = await openWith(planWith(), { "house-plan": "" });
    const mine = editor.within("[data-plan=own-mine]");
    expect(mine.text).toContain("Nobody has it");
    await editor.press("Make it the default");
    expect(setting("house-plan")).toBe("own-mine");
    expect(mine.text).toMatch(/Fighter.*Default plan/);
  });

  test("gains a copy when a built-in plan is changed, and none when it is only read", async () => {
    const { gm, editor } = await openEditor();
    const unsaved = () => editor.texts(".hitloc-plan-list strong").filter((name) => name.includes("not saved"));
    await gm.act(() => editor.within(".hitloc-effect-fold").element.click());
    expect(unsaved()).toEqual([]);
    await editor.set("Aim modifier", "-9");
    expect(unsaved()).toEqual([expect.stringContaining("(copy)")]);
  });

  test("lets the copy of a game system's plan take its creatures, and leaves the other bodies theirs", async () => {
    const { gm, editor, setting } = await openEditor({ system: "dnd5e" });
    const holders = () => editor.texts(".hitloc-plan-list small").filter((names) => names !== "Nobody has it");
    const before = holders();
    await editor.set("Plan name", "Folk");
    await editor.press("Save plan");
    await gm.dialog.press("Yes");
    expect(setting("house-plan")).toBe("");
    expect(editor.within(".hitloc-plan-list li").text).not.toContain("Nobody has it");
    expect(holders().toSorted()).toEqual(before.toSorted());
  });

  test("is as it was after an import that is cancelled", async () => {
    const { gm, editor } = await openWith(planWith());
    const before = editor.texts(".hitloc-plan-list strong");
    await editor.press("Import a table");
    await editor.press("Use this table");
    expect(gm.warnings).toEqual(["Paste a table first, or import a file."]);
    await editor.press("Cancel");
    expect(editor.texts(".hitloc-plan-list strong")).toEqual(before);
    expect(editor.control("Plan name").value).toBe("Mine");
  });
});

describe("Try it", () => {
  test("plays the unsaved plan on the selected token, and writes nothing", async () => {
    const save = { formula: "1d20", direction: "over", against: "5 + @damage" };
    const { gm, editor, outcome } = await openWith(planWith({ save }));
    const before = { actor: gm.actor("Orc 1").toObject(), messages: gm.messages };
    await gm.select("Orc 1");
    await editor.set("Damage rolled", 4);
    expect(outcome.text).toContain("It causes nothing more.");
    await editor.set("Damage ×", "2");
    expect(outcome.text).toMatch(/Head: 8 damage.*Prone.*13.*Orc 1 would have 12 left/);
    expect({ actor: gm.actor("Orc 1").toObject(), messages: gm.messages }).toEqual(before);
  });

  test("asks for a critical and a damage type as the effect does", async () => {
    const requires = [{ kind: "critical" }, { kind: "damageType", anyOf: ["fire"] }];
    const { editor, outcome } = await openWith(planWith({ requires }));
    await editor.fill({ "Damage rolled": 5, Critical: true });
    expect(outcome.text).not.toContain("Prone");
    await editor.set("Damage type", "fire");
    expect(outcome.text).toContain("Prone");
  });

  test.for(["", "-1", "2.5"])("refuses the damage “%s”, which keeps nobody from saving", async (damage) => {
    const { editor, outcome, setting } = await openWith(planWith());
    await editor.fill({ "Damage rolled": damage, "Plan name": "Kept" });
    expect(outcome.text).toContain("whole number");
    await editor.press("Save plan");
    expect(setting("plans").plans[0].name).toBe("Kept");
  });
});

describe("an effect that a hit may not bring", () => {
  test.for([
    ["critical", {}, true],
    ["critical", { requires: [{ kind: "aimed" }] }, false],
    ["major", { threshold: { from: 24 } }, true],
    ["major", { threshold: { from: 25 } }, false],
    ["major", { threshold: { points: 5, total: true } }, false],
    ["all", {}, false],
  ])("where %s hits are located, %j is warned of: %s", async ([locate, effect, isWarned]) => {
    const { editor } = await openWith(planWith(effect), { "house-locate": locate });
    expect(editor.text.includes("some hits get no location")).toBe(isWarned);
  });

  test("has the setting beside its warning", async () => {
    const { editor, outcome } = await openWith(planWith(), { "house-locate": "critical" });
    expect(outcome.text).toContain("this hit gets no location");
    await editor.set("Roll a location for", "Every hit");
    expect(editor.text).not.toContain("no location");
  });

  test("is named when it needs an aim at a part that cannot be aimed at", async () => {
    const { editor } = await openWith(planWith({ requires: [{ kind: "aimed" }] }));
    await editor.set("Aim modifier", "");
    expect(editor.text).toContain("these never happen: Prone.");
  });
});
