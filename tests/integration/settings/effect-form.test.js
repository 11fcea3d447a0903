import { describe, expect, test } from "vitest";
import { MODULE } from "../../support/headless-table.js";
import { openTable } from "../../support/open-table.js";
import { bodyWith } from "../../support/pf2e-table.js";

const HOBBLED = "Item.Hobbled000000000";
const INJURIES = "RollTable.LingeringInjurie";
const PRONE = { threshold: { points: 1 }, condition: "prone" };

/** The editor, open on a head that has these effects. */
async function openEditor(system, effects = []) {
  const { table, gm } = await openTable({ system, ruleset: "house", settings: bodyWith(effects) });
  const { type } = gm.game.settings.menus.get(`${MODULE}.plansMenu`);
  await gm.act(() => new type().render(true));
  const editor = gm.page.within("#hitloc-plan-editor");
  const list = editor.within(".hitloc-plan-effects");
  const stored = () => gm.game.settings.get(MODULE, "plans").plans[0];
  return {
    table,
    gm,
    editor,
    list,
    stored,
    sentences: () => list.texts(".hitloc-sentence"),
    async save() {
      await editor.press("Save plan");
      return stored();
    },
    drop(uuid, selector) {
      const event = new gm.screen.window.Event("drop", { bubbles: true, cancelable: true });
      event.dataTransfer = { files: [], getData: () => JSON.stringify({ type: uuid.split(".")[0], uuid }) };
      return gm.act(() => list.within(selector).element.dispatchEvent(event));
    },
  };
}

describe("a GM writes", () => {
  test("a called shot with the game system's save, against a DC of the attacker's", async () => {
    const { list, sentences, save } = await openEditor("dnd5e");
    await list.press("Add an effect: 1. Head");
    await list.fill({ "Only an aimed hit": true, "Save to avoid it": "Constitution", DC: "8" });
    await list.set("Add a value to DC", /^Attacker: Proficiency/);
    expect(sentences()).toEqual([
      "When a hit is aimed: Stunned for 1 round, unless the target saves with Constitution against DC 8 + attacker's Proficiency bonus.",
    ]);
    expect((await save()).parts[0].effects).toEqual([
      {
        threshold: { points: 1 },
        requires: [{ kind: "aimed" }],
        save: { formula: "1d20 + @save.con", direction: "over", against: "8 + @attacker.prof" },
        condition: "stunned",
        duration: { formula: "1", unit: "rounds" },
      },
    ]);
  });

  test("a condition with a value, and a copy that is worse on a critical", async () => {
    const { list, save } = await openEditor("pf2e");
    await list.press("Add an effect: Any part");
    await list.fill({ "Applies to": "Any leg", Causes: /^Enfeebled/, Value: "1", Lasts: /attacker's next turn/ });
    await list.press("Copy this effect");
    await list.fill({ "Only a critical hit": true, Value: "2" });
    const both = { on: "leg", condition: "status:enfeebled", duration: { until: "attackersTurn" } };
    const [plain, worse] = (await save()).effects;
    expect(plain).toEqual({ ...both, threshold: { points: 1 }, value: 1 });
    expect(worse).toEqual({ ...plain, value: 2, requires: [{ kind: "critical" }] });
  });

  test("lingering injuries: a dropped table at 0, and bleeding by damage type", async () => {
    const { gm, list, sentences, save, drop } = await openEditor("dnd5e");
    await drop(INJURIES, "[data-place=any]");
    await list.set("Only on a drop to 0 hit points", true);
    await list.press("Add an effect: Any part");
    await list.fill({ "Damage type": "Slashing", "Other type": "Piercing", Causes: "Bleeding" });
    await list.fill({ "Damage each turn": "1d8", Lasts: "Until a long rest" });
    const { name } = await gm.client.globals.fromUuid(INJURIES);
    expect(sentences()).toEqual([
      `When a hit drops the target to 0: a roll on the table ${name}.`,
      "When a hit deals Slashing or Piercing damage: Bleeding until a long rest, with 1d8 damage each turn.",
    ]);
    expect((await save()).effects).toMatchObject([
      { on: "any", requires: [{ kind: "fells" }], condition: `table:${INJURIES}`, name },
      { requires: [{ anyOf: ["slashing", "piercing"] }], ongoing: { formula: "1d8" }, duration: { until: "longRest" } },
    ]);
  });

  test("hit points for a limb, with a dropped item", async () => {
    const { list, sentences, save, drop } = await openEditor("d20");
    await list.press("Add an effect: 1. Head");
    await list.set(/^Add up all hits/, true);
    await list.fill({ Percent: "50", Lasts: "Until the part is healed" });
    await drop(HOBBLED, ".hitloc-effect-drop");
    expect(sentences()).toEqual([
      "When a hit brings the part's damage to 50% of the maximum: Hobbled until the part is healed.",
    ]);
    expect((await save()).parts[0].effects).toEqual([
      {
        threshold: { from: 50, total: true },
        condition: `link:${HOBBLED}`,
        name: "Hobbled",
        duration: { until: "healed" },
      },
    ]);
  });
});

test("a formula that cannot be played is refused, with its cause and its field marked", async () => {
  const effect = { ...PRONE, save: { formula: "1d20", direction: "over", against: 10 } };
  const { gm, editor, list, save } = await openEditor("d20", [
    { ...effect, duration: { formula: "1", unit: "rounds" } },
  ]);
  await list.press(/^On every hit/);
  for (const [field, typed, reason] of [
    ["How many", "1000*1000", /100,?000/],
    ["How many", "200d1000", /100,?000/],
    ["How many", "2d6kh0", /not a duration/],
    ["Dice", "1d20*99999", /100,?000/],
    ["DC", "@dmg", /No actor has a number at @dmg/],
    ["DC", "8 + @attacker.luck", /No actor has a number at @attacker.luck/],
    ["DC", "<b>hard", /“<b>hard” is not a number or a formula/],
  ]) {
    const right = list.control(field).value;
    await list.set(field, typed);
    expect(editor.within(".hitloc-faults").text).toMatch(reason);
    expect(list.control(field).getAttribute("aria-invalid")).toBe("true");
    expect((await save()).parts[0].effects).toMatchObject([{ ...effect, duration: { formula: "1" } }]);
    expect(gm.warnings.at(-1)).toMatch(/1\. Head, effect 1/);
    await list.set(field, right);
    expect(editor.within(".hitloc-faults").text).toBe("");
  }
});

test("a link that is gone is refused by its row, and saving unfolds it from any other part", async () => {
  const { gm, editor, list, save } = await openEditor("d20", [
    PRONE,
    { ...PRONE, condition: "link:Item.gone", name: "<i>Lame" },
  ]);
  expect(list.texts(".hitloc-effect-fault")).toEqual(["", expect.stringContaining("is no longer")]);
  await editor.pick("legs");
  await save();
  expect(gm.warnings.at(-1)).toMatch(/1\. Head, effect 2: “(<|&lt;)i(>|&gt;)Lame” is no longer/);
  expect(list.control("Causes").getAttribute("aria-invalid")).toBe("true");
  expect(list.within(".is-unfolded .hitloc-sentence").text).toBe("On every hit: <i>Lame.");
});

test("bleeding comes with dice and lasts, and another condition does not keep those dice", async () => {
  const { list, sentences } = await openEditor("d20");
  await list.press("Add an effect: 1. Head");
  await list.set("Causes", "Bleeding");
  expect(sentences()).toEqual(["On every hit: Bleeding, with 1d4 damage each turn."]);
  await list.set("Causes", "Dazed");
  expect(sentences()).toEqual(["On every hit: Dazed."]);
});

test("a dropped actor, and an eleventh effect, are refused and change nothing", async () => {
  const { gm, list, sentences, drop } = await openEditor("d20", Array(10).fill(PRONE));
  await drop(gm.game.actors.contents[0].uuid, "[data-place=any]");
  expect(gm.warnings.at(-1)).toContain("an item or a Rollable Table");
  await list.press("Add an effect: Any part");
  await list.set("Applies to", "1. Head");
  expect(gm.warnings.at(-1)).toContain("at most 10 effects");
  expect(list.control("Applies to").querySelector("[selected]").value).toBe("any");
  expect(sentences()).toHaveLength(11);
});

test("a link is marked as gone as soon as its item or table is deleted", async () => {
  const { gm, list } = await openEditor("d20", [
    { ...PRONE, condition: `link:${HOBBLED}` },
    { ...PRONE, condition: `table:${INJURIES}` },
  ]);
  const gone = expect.stringContaining("is no longer");
  await gm.act(() => gm.client.database.find(HOBBLED).delete());
  expect(list.texts(".hitloc-effect-fault")).toEqual([gone, ""]);
  await gm.act(() => gm.client.database.find(INJURIES).delete());
  expect(list.texts(".hitloc-effect-fault")).toEqual([gone, gone]);
});

test("the menu of conditions lists Incapacitated once where the game system has it too", async () => {
  const { list } = await openEditor("dnd5e", [PRONE]);
  await list.press(/^On every hit/);
  const names = [...list.control("Causes").options].map(({ textContent }) => textContent.trim());
  expect(names.filter((name) => name.startsWith("Incapacitated"))).toEqual(["Incapacitated"]);
});
