import { describe, expect, test } from "vitest";
import { CORES, openTable } from "../../support/open-table.js";

const DAMAGE = /^Damage \(/;
const sheetDamageButtons = (tab) => tab.page.texts('[data-action="rollWeaponDamage"]');

describe.for(["R", "M", "N"])("on generation %s cards", (cards) => {
  test.for(CORES)("a hit is bumped, applied, runs out and is undone (v%i)", async (core) => {
    const { table, gm, player } = await openTable({ cards, core });
    await player.attack("Laser Pistol", { dice: { d100: 25, d10: [6, 8] } });
    expect(player.bump.parts).toEqual(["head", "chest", "abdomen", "right-arm"]);
    await player.bump.pick("head");
    expect(gm.card().text).toContain("14 > 4, the tens digit of Stamina 45");

    await gm.card().applyAll({ d100: 46 });
    expect(table.stamina("Thug 1")).toBe(31);
    expect(player.clocks("Thug 1")).toEqual(["Dazed 6"]);
    expect([...gm.actor("Thug 1").statuses]).toEqual([cards === "N" ? "sf-stunned" : "stun"]);

    await gm.card().undo();
    expect(table.stamina("Thug 1")).toBe(45);
    expect(gm.icons("Thug 1")).toEqual([]);

    await gm.card().applyAll();
    await gm.combat("nextTurn");
    expect(gm.clocks("Thug 1")).toEqual(["Dazed 6"]);
    await gm.combat("nextTurn");
    expect(gm.icons("Thug 1")).toEqual([]);
    await gm.card().undo();
    expect(table.stamina("Thug 1")).toBe(45);
  });

  test("misses, checks, initiative and damage rolls get no card", async () => {
    const { gm, player } = await openTable({ cards });
    const { client } = player;
    const rook = player.actor("Rook");
    await player.attack("Laser Pistol", { dice: { d100: 90 } });
    await player.act(() => client.host.check(client, rook, "dex", {}), { d100: 6 });
    await player.act(() => client.host.initiative(client, rook, {}));
    await player.act(() => client.host.damage(client, rook, rook.items.getName("Laser Pistol"), {}));
    expect(player.messages).toHaveLength(4);
    expect(gm.cards).toEqual([]);
    expect(gm.notice("no hit card").isShown).toBe(false);
  });

  test("the sheet's damage button is gone until the card is dismissed", async () => {
    const { gm, player } = await openTable({ cards });
    await player.attack("Laser Pistol", { dice: { d100: 25 } });
    expect(player.bump.isShown).toBe(true);
    expect(sheetDamageButtons(player)).toHaveLength(0);
    await gm.card().press("Dismiss");
    expect(sheetDamageButtons(player)).toHaveLength(1);
    expect(player.bump.isShown).toBe(false);
    await gm.card().press("Restore");
    expect(sheetDamageButtons(player)).toHaveLength(0);
  });
});

describe("several shots", () => {
  test.for(["M", "N"])("each on a generation %s card lands against what the last one left", async (cards) => {
    const { table, gm, player } = await openTable({ cards });
    await gm.setStamina("Thug 1", 30);
    await player.attack("Laser Pistol", { shots: 2, dice: { d100: [15, 25], d10: [9, 9, 7, 7] } });
    expect(player.bump.text).toContain("Shot 1 of 2");
    await player.bump.pick("chest");
    expect(player.bump.text).toContain("Shot 2 of 2");
    await player.bump.pick("abdomen");
    expect(gm.card().within('summary img[alt="Dead?"]').isShown).toBe(true);
    expect(gm.card().text).toContain("14 > the 12 Stamina left");
    await gm.card().applyAll();
    expect(table.stamina("Thug 1")).toBe(-2);
    expect(gm.icons("Thug 1")).toEqual(["Dead"]);
    expect(gm.defeated).toEqual(["Thug 1"]);
    await gm.card().undo();
    expect(table.stamina("Thug 1")).toBe(30);
    expect(gm.defeated).toEqual([]);
  });

  test("a sheet's burst is shared between its targets, each with their own bump", async () => {
    const { table, gm, player } = await openTable({ cards: "N" });
    await player.target("Thug 1", "Thug 2");
    await player.attack("Auto Pistol", { burst: true, dice: { d100: 25, d10: [4, 4, 4, 4, 4, 5] } });
    expect(player.bump.text).toContain("Thug 1");
    await player.bump.pick("chest");
    expect(player.bump.text).toContain("Thug 2");
    await player.bump.pick("abdomen");
    await gm.card().applyAll();
    expect(table.stamina("Thug 1")).toBe(32);
    expect(table.stamina("Thug 2")).toBe(33);
  });

  test("a later shot waits for an earlier one's bump, and both follow a corrected target", async () => {
    const { table, gm, player } = await openTable({ cards: "N" });
    await player.attack("Laser Pistol", { shots: 2, dice: { d100: [15, 15] } });
    await player.bump.close();
    await gm.card().within("details.hitloc-hit", -1).press("Chest");
    await gm.card().applyAll();
    expect(table.stamina("Thug 1")).toBe(45);
    await gm.card().within("details.hitloc-hit").set("Target", "Thug 2");
    expect(gm.card().within(".hitloc-header").text).toContain("Rook → Thug 2");
  });
});

test("armour and screens are taken off line by line, spent, switched off and given back", async () => {
  const { table, gm, player } = await openTable({ cards: "N" });
  const item = (name) => gm.actor("Guard").items.getName(name).system;
  const spent = () => ({
    stamina: table.stamina("Guard"),
    wear: item("Skeinsuit").accumulatedDamage,
    power: item("Power Beltpack").remaining,
  });
  const before = spent();
  await player.target("Guard");
  await player.attack("Auto Pistol", { dice: { d100: 15, d10: 9 } });
  await player.bump.pick("chest");
  expect(gm.card().text).toContain("Skeinsuit stops 5");
  await gm.card().applyAll();
  await player.attack("Laser Pistol", { dice: { d100: 15, d10: [3, 4] } });
  await player.bump.pick("chest");
  expect(gm.card().text).toContain("Albedo Screen stops 7");
  await gm.card().applyAll();
  expect(spent()).toEqual({ stamina: before.stamina - 4, wear: 5, power: before.power - 2 });

  await gm.card().undo();
  await gm.card().set(/Albedo Screen/, false);
  await gm.card().applyAll();
  expect(spent()).toEqual({ stamina: before.stamina - 11, wear: 5, power: before.power });
  await gm.card().undo();
  await gm.card(0).undo();
  expect(spent()).toEqual(before);
});

test("each button works alone, and a save can be overruled either way", async () => {
  const { table, gm } = await openTable();
  const card = gm.card();
  await gm.wound("Thug 1", "right-leg", 23);
  await card.press(/^Numbed/, { d10: 4 });
  expect(gm.clocks("Thug 1")).toEqual(["Numbed: Right leg 24"]);
  expect(table.stamina("Thug 1")).toBe(45);
  await card.press(/^Stamina −23/);
  expect(table.stamina("Thug 1")).toBe(22);
  await card.press(/^Prone/, { d100: 50 });
  expect(card.text).toContain("Rolled 50 against DEX 50: passed");
  await card.press("Overrule: failed");
  expect(gm.clocks("Thug 1")).toEqual(["Numbed: Right leg 24", "Prone"]);
  await card.press("Overrule: passed");
  expect(gm.clocks("Thug 1")).toEqual(["Numbed: Right leg 24"]);
});

test("damage, part, cover and target can be corrected", async () => {
  const { table, gm } = await openTable();
  const card = gm.card();
  await gm.wound("Thug 1", "right-leg", 3);
  await card.set("Cover", "Low wall");
  expect(card.text).toContain("Stopped by cover");
  await card.set(/^Flanked/, true);
  await card.fill({ Target: "Thug 2", Part: "Left arm" });
  await card.set(DAMAGE, 12);
  await card.applyAll();
  expect(card.headline).toBe("Left arm");
  expect(table.stamina("Thug 1")).toBe(45);
  expect(table.stamina("Thug 2")).toBe(33);
});

test("creatures, robots and vehicles take plain damage, with no dialog", async () => {
  const { table, gm, player } = await openTable({ cards: "M" });
  await table.pullDownWalls();
  const health = ({ system }) => (system.structuralPoints ?? system.abilities.sta).value;
  for (const name of ["Creature", "Robot", "Vehicle"]) {
    const before = health(gm.actor(name));
    await player.target(name);
    await player.attack("Laser Pistol", { dice: { d100: 6, d10: [5, 6] } });
    expect(player.bump.isShown).toBe(false);
    await gm.card().applyAll();
    expect(health(gm.actor(name))).toBe(before - 11);
    expect(gm.icons(name)).toEqual([]);
  }
});

describe("a GM's edit of the sheet's card", () => {
  function editShot(gm, changes) {
    const message = gm.game.messages.find(({ flags }) => flags["star-frontiers"]?.attack);
    const [shot] = message.flags["star-frontiers"].attack.shots;
    return gm.act(() => message.update({ "flags.star-frontiers.attack.shots": [{ ...shot, ...changes }] }));
  }

  test("moves the hit with the roll", async () => {
    const { gm, player } = await openTable({ cards: "N" });
    await player.attack("Laser Pistol", { dice: { d100: 90 } });
    await editShot(gm, { rollTotal: 6, hit: true });
    expect(player.bump.parts).toEqual(["head", "chest"]);
    await editShot(gm, { rollTotal: 79, hit: true });
    expect(player.bump.parts).toEqual(["right-hand", "left-arm", "left-hand", "right-leg", "left-leg"]);
    expect(gm.cards).toHaveLength(1);
  });

  test("takes our button away with the knockout", async () => {
    const { gm, player } = await openTable({ cards: "N" });
    await player.attack("Club", { dice: { d100: [20, 37], d10: 2 } });
    await player.bump.pick("chest");
    expect(gm.card().offers(/^Unconscious/)).toBe(true);
    await editShot(gm, { rollTotal: 21, knockout: null });
    expect(gm.card().text).toContain("21");
    expect(gm.card().offers(/^Unconscious/)).toBe(false);
  });
});

describe("bad input", () => {
  test("an unreadable card gets a notice, and keeps its damage button", async () => {
    const { gm, player } = await openTable();
    await player.attack("Laser Pistol", { dice: { d100: 90 } });
    const { content, speaker } = player.game.messages.contents.at(-1);
    const garbled = { content: content.replaceAll(">90<", ">ninety<"), speaker };
    await player.act(() => player.client.globals.ChatMessage.create(garbled));
    expect(gm.notice("An attack by Player gets no hit card").isShown).toBe(true);
    expect(gm.cards).toEqual([]);
    expect(sheetDamageButtons(player)).toHaveLength(2);
  });

  test("a broken damage formula is named, and the GM can type the damage", async () => {
    const { table, gm, player } = await openTable();
    const club = player.actor("Rook").items.getName("Club");
    await player.act(() => club.update({ "system.damageFormula": "1d10 plus" }));
    await player.attack("Club", { dice: { d100: 15 } });
    await player.bump.pick("chest");
    expect(gm.card().text).toContain("“1d10 plus” is not a formula");
    expect(gm.card().offers("Apply all")).toBe(false);
    await gm.card().set(DAMAGE, 7);
    await gm.card().applyAll();
    expect(table.stamina("Thug 1")).toBe(38);
  });

  test("a damaged card says what is wrong with it", async () => {
    const { gm } = await openTable();
    await gm.wound("Thug 1", "chest", 3);
    await gm.act(() => gm.game.messages.contents.at(-1).update({ "flags.hit-locations.card.shots": "none" }));
    expect(gm.notice("damaged Hit Locations data").text).toMatch(/damaged Hit Locations data.*shots/);
    expect(gm.warnings).toEqual([]);
  });
});

test.for([
  ["no condition", "chest", 5, false, { conditions: 0, dead: false }, 5],
  ["one condition", "right-leg", 5, false, { conditions: 1, dead: false }, 5],
  ["four conditions", "right-leg", 23, true, { conditions: 4, dead: false }, 5],
  ["a death", "chest", 46, false, { conditions: 1, dead: true }, 6],
])("Apply all takes few writes for %s", async ([, part, damage, isGritty, brings, most]) => {
  const settings = { "star-frontiers-criticals": isGritty, "star-frontiers-lastingInjuries": isGritty };
  const { table, gm } = await openTable({ settings });
  await gm.wound("Thug 1", part, damage);
  const before = table.hub.writes.length;
  await gm.card().applyAll({ d100: [99, 99] });
  const { effects, statuses } = gm.actor("Thug 1");
  expect(gm.card().offers("Undo")).toBe(true);
  expect({ conditions: effects.size, dead: statuses.has("dead") }).toEqual(brings);
  expect(table.hub.writes.length - before).toBeLessThanOrEqual(most);
});
