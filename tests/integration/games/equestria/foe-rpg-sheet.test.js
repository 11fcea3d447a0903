import { describe, expect, test } from "vitest";
import { openTable } from "../../../support/open-table.js";

// The Unicorn's target number is 80, and the pistol deals 3d10 + 4.
const open = (settings) => openTable({ system: "foe-rpg", settings });
const dice = (d100) => ({ d100, d10: [6, 5, 5], d2: 2 });
const shoot = (tab, d100, choices) => tab.attack("10mm Pistol", { dice: dice(d100), ...choices });
const buttons = (tab) => tab.page.texts('[data-action="foeDamage"]').length;
const wounds = (gm, location, name = "Raider 1") => gm.actor(name).system.locations[location].wounds;
const shots = (table) => table.flagged("card").map(({ data }) => data.shots[0]);
const locateHits = (table) => shots(table).at(-1).hits[0].location;
const chance = (table) => locateHits(table).notes.find(({ key }) => key === "equestria.roll").data.chance;

/** Posts the card of the sheet's last attack again, with changes that the practice sheet cannot make. */
function repost(tab, { attack, ...changes }, d100 = 10) {
  const { speaker, content, rolls, flags } = tab.client.messages.contents
    .findLast((message) => message.flags["foe-rpg"]?.test?.attack)
    .toObject();
  const { test: old } = flags["foe-rpg"];
  const test = { ...old, ...changes, attack: attack === null ? undefined : { ...old.attack, ...attack } };
  const { ChatMessage } = tab.client.database.classes;
  return tab.act(() => ChatMessage.create({ speaker, content, rolls, flags: { "foe-rpg": { test } } }), dice(d100));
}

describe("the sheet's attack", () => {
  test("becomes a card, and loses its damage button even once the setting is off", async () => {
    const { gm, player } = await open();
    await shoot(player, 80);
    await gm.setSetting("sheetAttacks", false);
    await gm.card().applyAll();
    expect(wounds(gm, "torso")).toBe(2);
    expect(buttons(player)).toBe(0);
  });

  test("stays the system's without the setting, and as a shot at two targets or a plain miss", async () => {
    const { gm, player } = await open({ sheetAttacks: false });
    await shoot(player, 10);
    await gm.setSetting("sheetAttacks", true);
    await shoot(player, 81);
    await player.target("Raider 1", "Raider 2");
    await shoot(player, 10);
    expect(gm.cards).toEqual([]);
    expect(buttons(player)).toBe(2);
  });

  test.for([
    ["its called shot", { called: "head" }, undefined, "head", 40],
    ["spread wings", { called: "wingsSpread" }, undefined, "right-wing", 80, "Alicorn"],
    ["a biped's foreleg", { called: "flLeg" }, undefined, "left-arm", 60, "Minotaur"],
    ["range and a modifier", { steps: 1, modifier: -7 }, undefined, "torso", 53],
    ["our aim on top of range", { steps: 1 }, "saddlebags", "saddlebags", 40],
    ["our aim and the same called shot", { called: "eye" }, "eye", "eye", 8],
    ["our aim in place of its called shot", { called: "head" }, "saddlebags", "saddlebags", 60],
    ["our aim at the end of its ladder", { called: "eye", steps: 3 }, "saddlebags", "saddlebags", 8],
  ])("counts %s once", async ([, choices, aim, part, expected, target = "Raider 1"]) => {
    const { table, gm, player } = await open();
    await table.pullDownWalls();
    await gm.act(() => gm.token("Earth Pony").delete());
    await player.target(target);
    if (aim) await player.aimAt("Unicorn", aim);
    await shoot(player, 7, choices);
    expect(locateHits(table).choices).toEqual([part]);
    expect(chance(table)).toEqual(expected);
  });

  test("counts a crippled head and torso once", async () => {
    const { table, gm, player } = await open();
    await gm.updateActor("Unicorn", { "system.locations": { head: { wounds: 3 }, torso: { wounds: 3 } } });
    await shoot(player, 20);
    expect(gm.icons("Unicorn").length > 0).toBe(true);
    expect(locateHits(table).outcome).toBe("hit");
    expect(chance(table)).toBe(20);
  });

  test("misses when our aim makes it too hard", async () => {
    const { table, player } = await open();
    await player.aimAt("Unicorn", "eye");
    await shoot(player, 9);
    expect(locateHits(table).outcome).toBe("miss");
    expect(buttons(player)).toBe(0);
  });

  test("keeps its verdict and its rolled location, and stays the system's through a barrier", async () => {
    const { table, gm, player } = await open();
    await shoot(player, 97);
    await repost(player, { result: "success", attack: { random: true, called: null, hit: { loc: "rrLeg" } } });
    expect(locateHits(table).choices).toEqual(["right-hindleg"]);
    await repost(player, { attack: { cover: { [gm.token("Raider 1").uuid]: { dt: 4 } } } });
    expect(gm.cards).toHaveLength(1);
  });

  test("keeps its button when it cannot be read", async () => {
    const { gm, player } = await open({ sheetAttacks: false });
    await shoot(player, 10);
    await gm.setSetting("sheetAttacks", true);
    await repost(player, { step: "1/3" });
    expect(gm.cards).toEqual([]);
    expect(buttons(player)).toBe(2);
    expect(gm.page.text).toContain("lacks its roll, target number, MFD or result");
  });
});

describe("luck", () => {
  const reroll = (tab, d100) =>
    tab.act(() => [...tab.page.element.querySelectorAll('[data-action="foeLuckReroll"]')].at(-1).click(), dice(d100));

  test("a reroll replaces its miss, and keeps its aim and target", async () => {
    const { table, player } = await open();
    await player.aimAt("Unicorn", "saddlebags");
    await shoot(player, 85);
    await player.target("Griffin");
    await reroll(player, 84);
    await reroll(player, 12);
    expect(table.flagged("card").map(({ data }) => data.dismissed)).toEqual([true, true, false]);
    expect(shots(table).at(-1).target.name).toBe("Raider 1");
    expect(locateHits(table)).toMatchObject({ choices: ["saddlebags"], values: { critical: true } });
  });

  test("a dodge dismisses the card, or asks for Undo, but only by the victim's owner", async () => {
    const { table, gm, player } = await open();
    const dodge = (tab) => {
      const { source } = table.flagged("card").at(-1).data;
      return repost(tab, { attack: null, result: "success", luckDodge: { of: source } });
    };
    await shoot(player, 10);
    await dodge(player);
    expect(table.flagged("card")[0].data.dismissed).toBe(false);
    await dodge(gm);
    expect(table.flagged("card")[0].data.dismissed).toBe(true);
    await shoot(player, 10);
    await gm.card().applyAll();
    await dodge(gm);
    expect(gm.page.text).toContain("Press Undo");
  });
});

test("Dismiss gives the attack back, and the card stays away once the system has rolled its damage", async () => {
  const { table, gm, player } = await open();
  await shoot(player, 10);
  await gm.card().press("Dismiss");
  await gm.card().press("Restore");
  expect(buttons(player)).toBe(0);
  await gm.card().press("Dismiss");
  table.hub.dice.force({ d10: [6, 5, 5] });
  await player.page.press("Roll damage");
  await gm.card().press("Restore");
  expect(gm.warnings.join()).toContain("count twice");
  await gm.page.press("Apply damage");
  await gm.act(() => gm.client.messages.find((message) => message.flags["foe-rpg"]?.damage).delete());
  await gm.card().press("Restore");
  expect(wounds(gm, "torso")).toBe(2);
  expect(table.flagged("card")[0].data.dismissed).toBe(true);
});

describe("the sheet", () => {
  test("gives the Attack window its roll modifier, ignored DT and weak critical", async () => {
    const { table, gm } = await open();
    await gm.updateActor("Unicorn", { "system.skills.smallGuns.mod": -10 });
    await gm.updateActor("Raider 1", { "system.locations.torso.dt": 7 });
    const pistol = gm.actor("Unicorn").items.getName("10mm Pistol");
    await gm.act(() => pistol.update({ system: { ignoreDT: 5, crit: "x0.5", damage: "60" } }));
    await gm.declare({ attacker: "Unicorn", targets: ["Raider 1"], weapon: "10mm Pistol", dice: dice(3) });
    await gm.card().applyAll();
    expect(chance(table)).toBe(70);
    expect(wounds(gm, "torso")).toBe(3);
  });

  test.for([
    [{ "system.locations.flLeg.crippled": true }, "crippled"],
    [{ "system.woundLimits.cripple": 2 }, "crippled"],
    [{ "system.attributes.end.mod": -4 }, "crippled"],
    [{ "system.woundLimits.maim": 2 }, "maimed"],
  ])("decides by %j that a leg with two wounds is %s", async ([change, condition]) => {
    const { table, gm } = await open();
    await gm.updateActor("Earth Pony", { "system.locations.flLeg.wounds": 2 });
    expect(table.conditions("Earth Pony")).toEqual([]);
    await gm.updateActor("Earth Pony", change);
    expect(table.marks("Earth Pony")).toMatchObject([{ condition, part: "left-foreleg" }]);
  });

  test("of a monster gives it its own areas, DT and limits", async () => {
    const { table, gm, player } = await open();
    await table.pullDownWalls();
    await player.target("Cave Crab");
    await player.attack("10mm Pistol", { called: "Claw, L", dice: { d100: 60, d10: [10, 10, 8] } });
    expect(chance(table)).toBe(60);
    expect(shots(table)[0].remarks).toEqual([]);
    expect(table.flagged("card")[0].data.plans[0].parts.map(({ name }) => name)).toEqual([
      "Body",
      "Claw, L",
      "Claw, R",
      "Antennae",
    ]);
    await gm.card().applyAll();
    expect(gm.card().text).toContain("Claw, L: 2 of 4 wounds");
    expect(wounds(gm, "flLeg", "Cave Crab")).toBe(2);
    expect(table.conditions("Cave Crab")).toEqual(["crippled left-foreleg"]);
    await gm.card().undo();
    await player.aimAt("Unicorn", "horn");
    await shoot(player, 20);
    expect(locateHits(table).choices).toEqual(["horn"]);
    expect(chance(table)).toBe(20);
  });
});
