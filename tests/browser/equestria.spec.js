import {
  applyAll,
  attack,
  button,
  card,
  cards,
  expectIcons,
  fromHud,
  notice,
  offered,
  pick,
  press,
  set,
  undo,
  windowOf,
} from "./play.js";
import { expect, test } from "./table.js";

const wounds = async (gm, name, location) => (await gm.actor(name)).system.locations[location].wounds;

async function callShot({ gm, player }, victim, part, damage, dice = {}) {
  await player.target(victim);
  await fromHud(player, "Unicorn", "Aim");
  await pick(player, part, "aim");
  await attack(player, {
    attacker: "Unicorn",
    targets: [victim],
    damage: String(damage),
    values: { base: 200 },
    dice: { d100: 6, ...dice },
  });
  return card(gm);
}

test("a head shot cripples, hampers the victim's next attack, and is healed in the Body window", async ({ table }) => {
  const { gm } = await table.open({ ruleset: "equestria" });
  await callShot(table, "Raider 1", "head", 20);
  await applyAll(gm);
  expect(await wounds(gm, "Raider 1", "head")).toBe(3);
  await expectIcons(gm, "Raider 1", ["Crippled: Head"]);

  await attack(gm, {
    attacker: "Raider 1",
    targets: ["Unicorn"],
    damage: "1",
    values: { base: 80 },
    dice: { d100: 61 },
  });
  await expect(card(gm)).toContainText(/Miss.*60/s);

  await fromHud(gm, "Raider 1", "Body");
  await set(gm, windowOf(gm, "body-window"), "Wounds: Head", 2);
  expect(await wounds(gm, "Raider 1", "head")).toBe(2);
  await expectIcons(gm, "Raider 1", []);
});

test("an eye shot speaks of no bump and no freeze field", async ({ table }) => {
  const { gm } = await table.open({ ruleset: "equestria" });
  await callShot(table, "Raider 1", "eye", 14);
  await expect(card(gm)).toContainText("Blinded");
  await expect(card(gm)).not.toContainText("Bumped");
  await applyAll(gm);
  await fromHud(gm, "Raider 1", "Body");
  await expect(windowOf(gm, "body-window")).toContainText("Blinded");
  await expect(windowOf(gm, "body-window")).not.toContainText("Freeze field");
});

test("a blinded eye's agony asks the GM, and a failed roll knocks the victim out", async ({ table }) => {
  const { gm } = await table.open({ ruleset: "equestria" });
  await callShot(table, "Raider 1", "eye", 14);
  await applyAll(gm);
  await gm.combat("Next Round", 2);
  await press(gm, notice(gm, "Time is up for Raider 1"), /^Roll Endurance/, { d100: 95 });
  expect(await gm.icons("Raider 1")).toContain("Unconscious");
  await undo(gm);
  await expectIcons(gm, "Raider 1", []);
});

for (const [what, qty] of [
  ["One of a stack", 2],
  ["An item with no quantity", null],
]) {
  test(`${what} in the saddlebags goes only on the GM's own click, and Undo brings it back`, async ({ table }) => {
    const { gm } = await table.open({ ruleset: "equestria" });
    const canteen = async () => (await gm.actor("Raider 1")).items.find(({ name }) => name === "Canteen");
    await gm.evaluate(
      (qty) =>
        game.actors
          .getName("Raider")
          .items.getName("Canteen")
          .update({ "system.qty": qty })
          .then(() => null),
      qty,
    );
    const before = await canteen();
    await callShot(table, "Raider 1", "saddlebags", 10);
    await applyAll(gm);
    expect(await canteen()).toEqual(before);
    await press(gm, card(gm), /^Remove Canteen/);
    expect((await canteen())?.system).toEqual(qty ? { qty: 1 } : undefined);
    await undo(gm);
    expect(await canteen()).toMatchObject({ _id: before._id, system: before.system });
  });
}

test("each body offers its own parts, and a setting hides one", async ({ table }) => {
  const { gm, player } = await table.open({ ruleset: "equestria" });
  const parts = async (name) => {
    await player.target(name);
    await table.settled();
    return (await offered(player, "aim")).filter((id) => /horn|left-wing|left-arm|genitals/.test(id)).sort();
  };
  await fromHud(player, "Unicorn", "Aim");
  expect(await parts("Raider 1")).toEqual(["genitals"]);
  await gm.setSetting("equestria-hideGenitals", true);
  expect(await parts("Alicorn")).toEqual(["horn", "left-wing"]);
  expect(await parts("Griffin")).toEqual(["left-wing"]);
  expect(await parts("Minotaur")).toEqual(["left-arm"]);
});

test("the shooter is warned of friends, a near miss hits the one in the line, and the GM can correct the list", async ({
  table,
}) => {
  const { gm, player } = await table.open({ ruleset: "equestria" });
  await player.target("Raider 2");
  await fromHud(player, "Unicorn", "Attack");
  const window = windowOf(player, "attack");
  await expect(window.getByRole("status")).toHaveText([/Earth Pony is in the line/, /Pegasus is beyond/]);
  await set(player, window, "Skill", 80);
  await press(player, window, "Attack", { d100: [70, 99], d10: [9, 9, 9] });
  await expect(card(gm)).toContainText(/Unicorn → Earth Pony\s*Torso/);
  await applyAll(gm);
  expect(await wounds(gm, "Earth Pony", "torso")).toBe(2);

  await undo(gm);
  await card(gm).locator("summary").first().click();
  await set(gm, card(gm), "Earth Pony", "Out of the way");
  await expect(card(gm).locator(".hitloc-headline")).toHaveText("Torso");
  await applyAll(gm);
  expect(await wounds(gm, "Raider 2", "torso")).toBe(3);
});

test("a miss may hit a friend beyond, and a blast hits everybody in it", async ({ table }) => {
  const { gm, player } = await table.open({ ruleset: "equestria" });
  await attack(player, {
    attacker: "Unicorn",
    targets: ["Raider 2"],
    damage: "10",
    values: { base: 80 },
    dice: { d100: [90, 90] },
  });
  await applyAll(gm);
  expect(await wounds(gm, "Pegasus", "torso")).toBe(1);

  await attack(player, {
    attacker: "Unicorn",
    targets: ["Raider 2"],
    damage: "10",
    values: { base: 200, blast: 10 },
    dice: { d100: 6 },
  });
  await applyAll(gm);
  expect([
    await wounds(gm, "Raider 2", "torso"),
    await wounds(gm, "Pegasus", "torso"),
    await wounds(gm, "Unicorn", "torso"),
  ]).toEqual([1, 2, 0]);
});

test("the system's own cards are left alone", async ({ table }) => {
  const { gm, player } = await table.open({ ruleset: "equestria" });
  await player.attack("10mm Pistol", { dice: { d100: 20 } });
  await expect(player.messages).toHaveCount(1);
  await expect(cards(gm)).toHaveCount(0);
});

test("in another system the wounds live in our flags", async ({ table }) => {
  const { gm } = await table.open({ ruleset: "equestria", system: "worldbuilding" });
  await attack(gm, {
    attacker: "Rook",
    targets: ["Thug 1"],
    damage: "50",
    values: { base: 80 },
    dice: { d100: [6, 99] },
  });
  await card(gm).getByLabel("Endurance").fill("5");
  await press(gm, card(gm), "Remember");
  await expect(button(card(gm), /^Dead/)).toBeVisible();
  await applyAll(gm);
  expect((await gm.actor("Thug 1")).flags["hit-locations"].numbers).toEqual({ endurance: 5, "wounds-torso": 5 });
  expect((await gm.actor("Thug 2")).flags["hit-locations"].numbers).toEqual({ endurance: 5 });
});
