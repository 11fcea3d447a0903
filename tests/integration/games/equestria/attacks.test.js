import { expect, test } from "vitest";
import { openTable } from "../../../support/open-table.js";

const EQUESTRIA = { ruleset: "equestria" };
const wounds = (gm, name, location) => gm.actor(name).system.locations[location].wounds;

const shoot = (player, victim, damage, values, d100) =>
  player.declare({ attacker: "Unicorn", targets: [victim], damage: String(damage), values, dice: { d100 } });

async function callShot(player, part, damage) {
  await player.target("Raider 1");
  await player.aimAt("Unicorn", part);
  await shoot(player, "Raider 1", damage, { base: 200 }, 6);
}

test("a head shot cripples, hampers the victim's next attack, and is healed in the Body window", async () => {
  const { gm, player } = await openTable(EQUESTRIA);
  await callShot(player, "head", 20);
  await gm.card().applyAll();
  expect(wounds(gm, "Raider 1", "head")).toBe(3);
  expect(gm.icons("Raider 1")).toEqual(["Crippled: Head"]);

  const dice = { d100: 61 };
  await gm.declare({ attacker: "Raider 1", targets: ["Unicorn"], damage: "1", values: { base: 80 }, dice });
  expect(gm.card().text).toMatch(/Miss.*60/);

  await (await gm.open("body", "Raider 1")).set("Wounds: Head", 2);
  expect(wounds(gm, "Raider 1", "head")).toBe(2);
  expect(gm.icons("Raider 1")).toEqual([]);
});

test("an eye shot speaks of no bump and no freeze field", async () => {
  const { gm, player } = await openTable(EQUESTRIA);
  await callShot(player, "eye", 14);
  expect(gm.card().text).toContain("Blinded");
  expect(gm.card().text).not.toContain("Moved from");
  await gm.card().applyAll();
  const body = await gm.open("body", "Raider 1");
  expect(body.text).toContain("Blinded");
  expect(body.text).not.toContain("Freeze field");
});

test("a blinded eye's agony asks the GM, and a failed roll knocks the victim out", async () => {
  const { gm, player } = await openTable(EQUESTRIA);
  await callShot(player, "eye", 14);
  await gm.card().applyAll();
  await gm.combat("nextRound", 2);
  await gm.notice("Time is up for Raider 1").press(/^Roll Endurance/, { d100: 95 });
  expect(gm.icons("Raider 1")).toContain("Unconscious");
  await gm.card().undo();
  expect(gm.icons("Raider 1")).toEqual([]);
});

test.for([
  ["one of a stack", 2],
  ["an item with no quantity", null],
])("%s in the saddlebags goes only on the GM's own click, and Undo brings it back", async ([, qty]) => {
  const { gm, player } = await openTable(EQUESTRIA);
  const canteen = () => gm.actor("Raider 1").items.getName("Canteen")?.toObject();
  await gm.act(() => gm.game.actors.getName("Raider").items.getName("Canteen").update({ "system.qty": qty }));
  const before = canteen();
  await callShot(player, "saddlebags", 10);
  await gm.card().applyAll();
  expect(canteen()).toEqual(before);
  await gm.card().press(/^Remove Canteen/);
  expect(canteen()?.system).toEqual(qty ? { category: "misc", qty: 1 } : undefined);
  await gm.card().undo();
  expect(canteen()).toMatchObject({ _id: before._id, system: before.system });
});

test("each body offers its own parts, and a setting hides one", async () => {
  const { table, gm, player } = await openTable(EQUESTRIA);
  await table.pullDownWalls();
  const aim = await player.open("aim", "Unicorn");
  async function partsOf(name) {
    await player.target(name);
    return aim.parts.filter((id) => /horn|left-wing|left-arm|genitals/.test(id)).sort();
  }
  expect(await partsOf("Raider 1")).toEqual(["genitals"]);
  await gm.setSetting("equestria-hideGenitals", true);
  expect(await partsOf("Alicorn")).toEqual(["horn", "left-wing"]);
  expect(await partsOf("Griffin")).toEqual(["left-wing"]);
  expect(await partsOf("Minotaur")).toEqual(["left-arm"]);
});

test("the shooter is warned of friends, a near miss hits the one in the line, and the GM can correct the list", async () => {
  const { gm, player } = await openTable(EQUESTRIA);
  await player.target("Raider 2");
  const attack = await player.open("attack", "Unicorn");
  expect(attack.texts("[role=status]")).toEqual([
    expect.stringContaining("Earth Pony is in the line"),
    expect.stringContaining("Pegasus is beyond"),
  ]);
  await attack.set("Skill", 80);
  await attack.press("Attack", { d100: [70, 99], d10: [9, 9, 9] });
  expect(gm.card().text).toMatch(/Unicorn → Earth Pony\s*Torso/);
  await gm.card().applyAll();
  expect(wounds(gm, "Earth Pony", "torso")).toBe(2);

  await gm.card().undo();
  await gm.card().within("details").set("Earth Pony", "Out of the way");
  expect(gm.card().headline).toBe("Torso");
  await gm.card().applyAll();
  expect(wounds(gm, "Raider 2", "torso")).toBe(3);
});

test("a miss may hit a friend beyond, and a blast hits everybody in it", async () => {
  const { gm, player } = await openTable(EQUESTRIA);
  await shoot(player, "Raider 2", 10, { base: 80 }, [90, 90]);
  await gm.card().applyAll();
  expect(wounds(gm, "Pegasus", "torso")).toBe(1);

  await shoot(player, "Raider 2", 10, { base: 200, blast: 10 }, 6);
  await gm.card().applyAll();
  expect(["Raider 2", "Pegasus", "Unicorn"].map((name) => wounds(gm, name, "torso"))).toEqual([1, 2, 0]);
});

test("with sheet attacks off the system's own cards are left alone", async () => {
  const { gm, player } = await openTable({ ...EQUESTRIA, settings: { sheetAttacks: false } });
  await player.attack("10mm Pistol", { dice: { d100: 20 } });
  expect(player.messages).toHaveLength(1);
  expect(gm.cards).toEqual([]);
});

test("in another system the wounds live in our flags", async () => {
  const { gm } = await openTable({ ...EQUESTRIA, system: "worldbuilding" });
  const numbers = (name) => gm.actor(name).flags["hit-locations"].numbers;
  const dice = { d100: [6, 99] };
  await gm.declare({ attacker: "Rook", targets: ["Thug 1"], damage: "50", values: { base: 80 }, dice });
  await gm.card().set("Endurance", 5);
  await gm.card().press("Remember");
  expect(gm.card().offers(/^Dead/)).toBe(true);
  await gm.card().applyAll();
  expect(numbers("Thug 1")).toEqual({ endurance: 5, "wounds-torso": 5 });
  expect(numbers("Thug 2")).toEqual({ endurance: 5 });
});
