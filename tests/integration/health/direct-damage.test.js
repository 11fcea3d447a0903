import { describe, expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

describe("direct damage", () => {
  test("is a waiting card with no attacker, which ignores cover, fires the hooks and can be undone", async () => {
    const { table, gm, player } = await openTable();
    const heard = [];
    for (const hook of ["preLocate", "locate", "preApply", "apply"])
      gm.client.globals.Hooks.on(
        `hit-locations.${hook}`,
        (report) => void heard.push([hook, (report.shots?.[0] ?? report).attacker]),
      );
    await gm.takeCover("Rook", "Full cover");
    const id = await gm.hurt(["Rook"], { name: "Fall", damage: "2d10" }, { d10: [2, 2, 9] });
    expect(table.card(id).shots.length).toBe(1);
    expect(table.stamina("Rook")).toBe(55);
    expect(player.card().text).toMatch(/Fall → Rook/);

    await gm.card().applyAll();
    expect(heard).toEqual(["preLocate", "locate", "preApply", "apply"].map((hook) => [hook, undefined]));
    expect(gm.api.wounds(gm.token("Rook").uuid)).toEqual({ chest: 11 });
    await gm.card().undo();
    expect(table.stamina("Rook")).toBe(55);
  });

  test("to the whole body meets armour, has no part's effects, and kills", async () => {
    const { table, gm } = await openTable({ cards: "N" });
    await gm.hurt(["Guard", "Thug 1"], { damage: 46, damageKind: "inertia", part: "body" });
    await gm.card().applyAll();
    expect(table.conditions("Guard")).toEqual([]);
    expect(table.conditions("Thug 1")).toEqual(["dead"]);
    expect(gm.api.wounds(gm.token("Guard").uuid)).toEqual({ body: 23 });
  });

  test("is saved against by each victim, and a save can be overruled afterwards", async () => {
    const { table, gm } = await openTable();
    const hurt = {
      damage: 11,
      part: "body",
      save: { stat: "rs", success: "half" },
      condition: { id: "dazed", turns: 2 },
    };
    await gm.hurt(["Thug 1", "Thug 2"], hurt);
    await gm.card().applyAll({ d100: [40, 41] });
    const state = (name) => ({ stamina: table.stamina(name), clocks: gm.clocks(name) });
    expect(state("Thug 1")).toEqual({ stamina: 40, clocks: [] });
    expect(state("Thug 2")).toEqual({ stamina: 34, clocks: ["Dazed 12"] });
    await gm.card().press("Overrule: passed");
    expect(state("Thug 2")).toEqual({ stamina: 40, clocks: [] });
  });

  test("waits for a player's own save, in automatic mode too", async () => {
    const { table, gm, player } = await openTable({ settings: { saves: "player", automation: "automatic" } });
    await gm.hurt(
      ["Rook", "Thug 1"],
      { damage: 10, part: "body", save: { stat: "rs", success: "none" } },
      { d100: 99 },
    );
    expect(table.stamina("Rook")).toBe(55);
    expect(table.stamina("Thug 1")).toBe(35);
    await player.card().press(/^Save to avoid/, { d100: 61 });
    expect(table.stamina("Rook")).toBe(45);
  });

  test.for([
    [{ damage: "2dd" }, "“2dd” is not a formula"],
    [{ damage: 1, part: "tail" }, "Rook has no part “tail”"],
    [{ damage: 1, save: { stat: "luck", success: "half" } }, "no save on “luck”"],
    [{ condition: { id: "sad" } }, "no condition “sad”"],
    [{ condition: { id: "dazed", turns: 0 } }, "Turns must be a whole number"],
    [{ damage: 1, damageKind: "acid" }, "“acid” is not a choice"],
    [{ damage: "-5" }, "“-5” is below 0"],
    [{}, "Enter damage dice"],
  ])("%j is refused by name, and nothing is written", async ([hurt, cause]) => {
    const { table, gm, player } = await openTable();
    const writes = table.hub.writes.length;
    await expect(gm.hurt(["Rook"], hurt)).rejects.toThrow(cause);
    await expect(player.hurt(["Rook"], { damage: 1 })).rejects.toThrow("Only a GM");
    expect(table.hub.writes).toHaveLength(writes);
  });

  test("takes a roll from chat", async () => {
    const { table, gm, player } = await openTable();
    await player.chat("/r 2d10 # Acid", { d10: [1, 2] });
    await gm.select("Thug 2");
    await gm.menu().press("Deal this roll as damage");
    await gm.window("hurt").set("Part", "Whole body");
    await gm.window("hurt").press("Deal damage");
    await gm.card().applyAll();
    expect(gm.card().text).toEqual(expect.stringContaining("Acid → Thug 2"));
    expect(table.stamina("Thug 2")).toBe(42);
  });

  test("keeps a private roll's label to itself", async () => {
    const { gm, player } = await openTable();
    await gm.chat("/br 2d10 # Secret trap");
    await gm.select("Thug 2");
    await gm.menu().press("Deal this roll as damage");
    await gm.window("hurt").press("Deal damage");
    expect(player.card().text).toContain("Hazard → Thug 2");
  });

  test("that cripples the wing of a token in the air offers its fall", async () => {
    const { gm } = await openTable({ system: "foe-rpg" });
    await gm.act(() => gm.token("Pegasus").update({ elevation: 40 }));
    await gm.hurt(["Pegasus"], { damage: 45, part: "right-wing" });
    await gm.card().applyAll();
    expect(gm.card().text).toMatch(/Falling → Pegasus.*4d20/);
  });

  test("to a pony's whole body is on every location, with one condition", async () => {
    const { gm } = await openTable({ system: "foe-rpg" });
    await gm.hurt(["Pegasus"], { damage: 19, part: "body", condition: { id: "stunned", turns: 1 } });
    expect(gm.card().text.match(/Stunned \(1 turn\)It|Stunned \(1 turn\):/g)).toHaveLength(1);
    expect(gm.card().texts("details.hitloc-hit > summary strong")).toHaveLength(7);
  });
});

test("the Body window gives a condition by hand, on the chosen part", async () => {
  const { gm, player } = await openTable();
  const body = await gm.open("body", "Thug 1");
  await body.fill({ Condition: "Numbed", Turns: "1d10" });
  await body.pick("left-leg");
  expect(body.texts("[name=id] [selected]")).toEqual(["Numbed"]);
  // happy-dom does not take a select's value from its markup.
  await body.fill({ Condition: "Numbed" });
  await body.press("Add", { d10: 3 });
  expect(gm.clocks("Thug 1")).toEqual(["Numbed: Left leg 18"]);
  expect((await player.open("body", "Rook")).offers("Add")).toBe(false);
});

describe("Cyberpunk 2020's wounds", () => {
  const open = () => openTable({ system: "cyberpunk2020", settings: { "fuzion-wounds": true } });

  test.for([
    ["head", 26, ["dead"]],
    ["right-shoulder", 11, ["maimed right-shoulder"]],
    ["right-shoulder", 10, []],
  ])("a hit on the %s for %i, less 2 for the body, brings %j", async ([part, damage, conditions]) => {
    const { table, gm } = await open();
    await gm.hurt(["Fixer"], { part, damage });
    await gm.card().applyAll({ d10: 1 });
    expect(table.conditions("Fixer")).toEqual(conditions);
  });

  test("the saves get harder with each level, and a mortal wound has a death save", async () => {
    const { table, gm } = await open();
    const body = gm.actor("Fixer").system.stats.bt.total;
    await gm.updateActor("Fixer", { "system.damage": 12 });
    await gm.hurt(["Fixer"], { part: "body", damage: 3 });
    expect(gm.card().text).toMatch(new RegExp(`Mortal 0.*${body - 3} or less \\(Stun.*${body} or less \\(Death`));
    await gm.card().applyAll({ d10: [body - 2, body] });
    expect(table.conditions("Fixer")).toEqual(["dying", "stunned"]);
  });
});

test("a save that avoids direct damage avoids the part's effects too", async () => {
  const { table, gm } = await openTable({ system: "foe-rpg" });
  await gm.hurt(["Pegasus"], { damage: 30, part: "left-ear", save: { stat: "endurance", success: "none" } });
  await gm.card().applyAll({ d100: [1, 99] });
  expect(table.conditions("Pegasus")).toEqual([]);
});
