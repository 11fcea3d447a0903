import {
  applyAll,
  button,
  card,
  cards,
  defeated,
  expectIcons,
  fromHud,
  heal,
  notice,
  offered,
  pick,
  press,
  set,
  stamina,
  takeCover,
  undo,
  warnings,
  windowOf,
  wound,
} from "./play.js";
import { expect, test } from "./table.js";

for (const generation of ["R", "M", "N"]) {
  test.describe(`on generation ${generation} cards`, () => {
    test("a hit is bumped, applied, runs out and is undone", async ({ table }) => {
      const { gm, player } = await table.open({ cards: generation });
      await player.attack("Laser Pistol", { dice: { d100: 25, d10: [6, 8] } });
      await expect.poll(() => offered(player)).toEqual(["head", "chest", "abdomen", "right-arm"]);
      await windowOf(player, "bump").locator('g[data-part="head"]').click();
      await expect(card(gm)).toContainText("14 > 4, the tens digit of Stamina 45");

      await applyAll(gm, { d100: 46 });
      expect(await stamina(gm, "Thug 1")).toBe(31);
      await expectIcons(player, "Thug 1", ["Dazed (1 turn left)"]);
      expect((await gm.actor("Thug 1")).statuses).toEqual([generation === "N" ? "sf-stunned" : "stun"]);

      await undo(gm);
      expect(await stamina(gm, "Thug 1")).toBe(45);
      await expectIcons(gm, "Thug 1", []);

      await applyAll(gm);
      await gm.combat("Next Turn");
      await expectIcons(gm, "Thug 1", ["Dazed (1 turn left)"]);
      await gm.combat("Next Turn");
      await expectIcons(gm, "Thug 1", []);
      await undo(gm);
      expect(await stamina(gm, "Thug 1")).toBe(45);
    });

    test("misses, checks, initiative, damage rolls and grenades get no card", async ({ table }) => {
      const { gm, player } = await table.open({ cards: generation });
      await player.attack("Laser Pistol", { dice: { d100: 90 } });
      await player.attack("Frag Grenade", { dice: { d100: 6 } });
      await table.force({ d100: 6 });
      for (const name of [/DEX/, /Initiative/i, /damage.*Laser Pistol|Laser Pistol.*damage/i])
        await press(player, player.sheet, name);
      await expect(player.messages).toHaveCount(5);
      await expect(cards(gm)).toHaveCount(0);
      await expect(notice(gm, "no hit card")).toHaveCount(0);
    });

    test("the sheet's damage button is gone until the card is dismissed", async ({ table }) => {
      const { gm, player } = await table.open({ cards: generation });
      const hostButton = player.locator('[data-action="rollWeaponDamage"]');
      await player.attack("Laser Pistol", { dice: { d100: 25 } });
      await expect(windowOf(player, "bump")).toBeVisible();
      await expect(hostButton).toHaveCount(0);
      await press(gm, card(gm), "Dismiss");
      await expect(hostButton).toHaveCount(1);
      await expect(windowOf(player, "bump")).toHaveCount(0);
      await press(gm, card(gm), "Bring back");
      await expect(hostButton).toHaveCount(0);
    });
  });
}

for (const generation of ["M", "N"]) {
  test(`each shot on a generation ${generation} card lands against what the last one left`, async ({ table }) => {
    const { gm, player } = await table.open({ cards: generation });
    await heal(gm, "Thug 1", 30);
    await player.attack("Laser Pistol", { shots: 2, dice: { d100: [15, 25], d10: [9, 9, 7, 7] } });
    await expect(windowOf(player, "bump")).toContainText("Shot 1 of 2");
    await pick(player, "chest");
    await expect(windowOf(player, "bump")).toContainText("Shot 2 of 2");
    await pick(player, "abdomen");
    await expect(card(gm).getByRole("img", { name: "Dead?" })).toBeVisible();
    await expect(card(gm)).toContainText("14 > the 12 Stamina left");
    await applyAll(gm);
    expect(await stamina(gm, "Thug 1")).toBe(-2);
    await expectIcons(gm, "Thug 1", ["Dead"]);
    expect(await defeated(gm)).toEqual(["Thug 1"]);
    await undo(gm);
    expect(await stamina(gm, "Thug 1")).toBe(30);
    expect(await defeated(gm)).toEqual([]);
  });
}

test("a sheet's burst is shared between its targets, each with their own bump", async ({ table }) => {
  const { gm, player } = await table.open({ cards: "N" });
  await player.target("Thug 1", "Thug 2");
  await player.attack("Auto Pistol", { burst: true, dice: { d100: 25, d10: [4, 4, 4, 4, 4, 5] } });
  await expect(windowOf(player, "bump")).toContainText("Thug 1");
  await pick(player, "chest");
  await expect(windowOf(player, "bump")).toContainText("Thug 2");
  await pick(player, "abdomen");
  await applyAll(gm);
  expect([await stamina(gm, "Thug 1"), await stamina(gm, "Thug 2")]).toEqual([32, 33]);
});

test("the bump works by keyboard, and stays on the card when its dialog is closed", async ({ table, page }) => {
  const { gm, player } = await table.open();
  await player.getByLabel("Chat message").focus();
  await player.attack("Laser Pistol", { dice: { d100: 52 } });
  await expect(windowOf(player, "bump").locator('button[data-part="right-hand"]')).toBeFocused();
  for (const key of ["Tab", "ArrowUp", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await expect(card(gm).locator(".hitloc-headline")).toHaveText("Right arm");

  await player.attack("Laser Pistol", { dice: { d100: 52 } });
  await expect(windowOf(player, "bump")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(card(player), "Left hand")).toBeVisible();
  await press(gm, card(gm), "Left arm");
  await expect(card(player).locator(".hitloc-headline")).toHaveText("Left arm");
  await expect(windowOf(player, "bump")).toHaveCount(0);
});

test("armour and screens are taken off line by line, spent, switched off and given back", async ({ table }) => {
  const { gm, player } = await table.open({ cards: "N" });
  const spent = async () => {
    const { items, system } = await gm.actor("Guard");
    const item = (name) => items.find((each) => each.name === name).system;
    return {
      stamina: system.stamina.value,
      wear: item("Skeinsuit").accumulatedDamage,
      power: item("Power Beltpack").remaining,
    };
  };
  const before = await spent();
  await player.target("Guard");
  await player.attack("Auto Pistol", { dice: { d100: 15, d10: 9 } });
  await pick(player, "chest");
  await expect(card(gm)).toContainText("Skeinsuit stops 5");
  await applyAll(gm);
  await player.attack("Laser Pistol", { dice: { d100: 15, d10: [3, 4] } });
  await pick(player, "chest");
  await expect(card(gm)).toContainText("Albedo Screen stops 7");
  await applyAll(gm);
  expect(await spent()).toEqual({ stamina: before.stamina - 4, wear: 5, power: before.power - 2 });

  await undo(gm);
  await set(gm, card(gm), /Albedo Screen/, false);
  await applyAll(gm);
  expect(await spent()).toEqual({ stamina: before.stamina - 11, wear: 5, power: before.power });
  await undo(gm);
  await undo(gm, cards(gm).first());
  expect(await spent()).toEqual(before);
});

test("each button works alone, and a save can be overruled either way", async ({ table }) => {
  const { gm } = await table.open();
  await wound(gm, "Thug 1", "right-leg", 23);
  await press(gm, card(gm), /^Numbed/, { d10: 4 });
  await expectIcons(gm, "Thug 1", ["Numbed: Right leg (4 turns left)"]);
  expect(await stamina(gm, "Thug 1")).toBe(45);
  await press(gm, card(gm), /^Stamina −23/);
  expect(await stamina(gm, "Thug 1")).toBe(22);
  await press(gm, card(gm), /^Prone/, { d100: 50 });
  await expect(card(gm)).toContainText("Rolled 50 against DEX 50: passed");
  await press(gm, card(gm), "Overrule: failed");
  await expectIcons(gm, "Thug 1", ["Numbed: Right leg (4 turns left)", "Prone"]);
  await press(gm, card(gm), "Overrule: passed");
  await expectIcons(gm, "Thug 1", ["Numbed: Right leg (4 turns left)"]);
});

test("damage, part, cover and target can be corrected, and typing then pressing Apply all loses neither", async ({
  table,
}) => {
  const { gm } = await table.open();
  await wound(gm, "Thug 1", "right-leg", 3);
  await set(gm, card(gm), "Cover", "Low wall");
  await expect(card(gm)).toContainText("Stopped by cover");
  await set(gm, card(gm), /^Flanked/, true);
  await set(gm, card(gm), "Target", "Thug 2");
  await set(gm, card(gm), "Part", "Left arm");
  await card(gm).getByLabel("Damage (").fill("12");
  await button(card(gm), "Apply all").click({ delay: 300 });
  await expect.poll(() => stamina(gm, "Thug 2")).toBe(33);
  await expect(card(gm).locator(".hitloc-headline")).toHaveText("Left arm");
  expect(await stamina(gm, "Thug 1")).toBe(45);
});

test("creatures, robots and vehicles take plain damage, with no dialog", async ({ table }) => {
  const { gm, player } = await table.open({ cards: "M" });
  const health = async (name) =>
    (({ system }) => (system.structuralPoints ?? system.abilities.sta).value)(await gm.actor(name));
  for (const name of ["Creature", "Robot", "Vehicle"]) {
    const before = await health(name);
    await player.target(name);
    await player.attack("Laser Pistol", { dice: { d100: 6, d10: [5, 6] } });
    await applyAll(gm);
    expect(await health(name)).toBe(before - 11);
    await expectIcons(gm, name, []);
  }
  await expect(windowOf(player, "bump")).toHaveCount(0);
});

test("a stunner gets only the cover check", async ({ table }) => {
  const { gm, player } = await table.open({ cards: "M" });
  await player.attack("Electrostunner", { dice: { d100: 15 } });
  await expect(card(gm)).toContainText("It deals no damage");
  await expect(button(card(gm), "Apply all")).toHaveCount(0);
  await takeCover(gm, "Thug 1", "Full cover");
  await player.attack("Electrostunner", { dice: { d100: 15 } });
  await expect(card(gm)).toContainText("Stopped by cover");
});

test("cover is set for all selected tokens, by preset or by part, and ends when one moves", async ({ table }) => {
  const { gm, player } = await table.open();
  await gm.select("Thug 1", "Thug 2");
  await fromHud(gm, "Thug 1", "Cover");
  await expect(button(windowOf(gm, "cover"), /^Low wall/)).toContainText("stops 20% of hits");
  await press(gm, windowOf(gm, "cover"), /^Low wall/);
  await expectIcons(player, "Thug 1", ["In cover"]);
  await expectIcons(player, "Thug 2", ["In cover"]);
  await gm.evaluate(() =>
    canvas.tokens.controlled
      .find(({ document }) => document.name === "Thug 2")
      .document.update({ x: 0 })
      .then(() => null),
  );
  await expectIcons(player, "Thug 2", []);
  await expectIcons(player, "Thug 1", ["In cover"]);

  await fromHud(player, "Rook", "Cover");
  await pick(player, "head", "cover");
  await press(player, windowOf(player, "cover"), "Set cover");
  await wound(gm, "Rook", "head", 5);
  await expect(card(player)).toContainText("Stopped by cover");
});

test("the sheet's hard cover counts as a low wall, and its penalty is given back", async ({ table }) => {
  const { gm, player } = await table.open({ cards: "N" });
  await gm.select("Thug 1");
  await gm.evaluate(() => canvas.tokens.controlled[0].actor.toggleStatusEffect("sf-hard-cover").then(() => null));
  await player.attack("Laser Pistol", { dice: { d100: 75 } });
  await expect(card(player)).toContainText("turns the sheet's miss into a hit");
  await expect.poll(() => offered(player)).toEqual(["right-hand", "left-arm", "left-hand"]);
});

test("a GM's edit of the sheet's roll moves the hit", async ({ table }) => {
  const { gm, player } = await table.open({ cards: "N" });
  const edit = (rollTotal) =>
    gm.evaluate(async (rollTotal) => {
      const message = game.messages.find(({ flags }) => flags["star-frontiers"]?.attack);
      const shots = message.flags["star-frontiers"].attack.shots.map((shot) => ({ ...shot, rollTotal, hit: true }));
      await message.update({ "flags.star-frontiers.attack.shots": shots });
    }, rollTotal);
  await player.attack("Laser Pistol", { dice: { d100: 90 } });
  await edit(6);
  await expect.poll(() => offered(player)).toEqual(["head", "chest"]);
  await edit(79);
  await expect.poll(() => offered(player)).toEqual(["right-hand", "left-arm", "left-hand", "right-leg", "left-leg"]);
  await expect(cards(gm)).toHaveCount(1);
});

test("a GM's edit that takes the sheet's knockout away takes our button away", async ({ table }) => {
  const { gm, player } = await table.open({ cards: "N" });
  await player.attack("Club", { dice: { d100: [20, 37], d10: 2 } });
  await pick(player, "chest");
  await expect(button(card(gm), /^Unconscious/)).toBeVisible();
  await gm.evaluate(async () => {
    const message = game.messages.find(({ flags }) => flags["star-frontiers"]?.attack);
    const [shot] = message.flags["star-frontiers"].attack.shots;
    await message.update({ "flags.star-frontiers.attack.shots": [{ ...shot, rollTotal: 21, knockout: null }] });
  });
  await expect(card(gm)).toContainText("21");
  await expect(button(card(gm), /^Unconscious/)).toHaveCount(0);
});

test("a waiting card follows its victim in a chat log that has a browser window of its own", async ({ table }) => {
  const { gm } = await table.open();
  await wound(gm, "Thug 1", "chest", 5);
  await gm.evaluate(() => {
    const element = document.querySelector("#chat-log");
    const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { id: "detached" }));
    frame.contentDocument.body.append(element);
    foundry.applications.instances.set("detached", { rendered: true, element });
  });
  await heal(gm, "Thug 1", 30);
  await expect(gm.frame.frameLocator("#detached").locator(".hitloc-card").last()).toContainText("30 → 25");
});

test.describe("bad input", () => {
  test("an unreadable card gets a notice, and keeps its damage button", async ({ table }) => {
    const { gm, player } = await table.open();
    await player.attack("Laser Pistol", { dice: { d100: 90 } });
    await player.evaluate(async () => {
      const { content, speaker } = game.messages.contents.at(-1);
      await ChatMessage.create({ content: content.replaceAll(">90<", ">ninety<"), speaker });
    });
    await expect(notice(gm, "An attack by Player gets no hit card")).toBeVisible();
    await expect(cards(gm)).toHaveCount(0);
    await expect(player.locator('[data-action="rollWeaponDamage"]')).toHaveCount(2);
  });

  test("a broken damage formula is named, and the GM can type the damage", async ({ table }) => {
    const { gm, player } = await table.open();
    await player.evaluate(() =>
      game.user.character.items
        .getName("Club")
        .update({ "system.damageFormula": "1d10 plus" })
        .then(() => null),
    );
    await player.attack("Club", { dice: { d100: 15 } });
    await pick(player, "chest");
    await expect(card(gm)).toContainText("“1d10 plus” is not a formula");
    await expect(button(card(gm), "Apply all")).toHaveCount(0);
    await set(gm, card(gm), /^Damage \(/, 7);
    await applyAll(gm);
    expect(await stamina(gm, "Thug 1")).toBe(38);
  });

  test("a damaged card says what is wrong with it", async ({ table }) => {
    const { gm } = await table.open();
    await wound(gm, "Thug 1", "chest", 3);
    await gm.evaluate(() =>
      game.messages.contents
        .at(-1)
        .update({ "flags.hit-locations.card.shots": "none" })
        .then(() => null),
    );
    await expect(notice(gm, /damaged Hit Locations data.*shots/)).toBeVisible();
    expect(await warnings(gm)).toEqual([]);
  });

  test("a missing number is asked for once, and remembered for every copy", async ({ table }) => {
    const { gm } = await table.open({ system: "worldbuilding" });
    await wound(gm, "Thug 1", "right-hand", 6);
    await card(gm).getByLabel("Maximum Stamina").fill("45");
    await card(gm).getByLabel("DEX").fill("50");
    await press(gm, card(gm), "Remember");
    await applyAll(gm);
    await wound(gm, "Thug 2", "right-hand", 7);
    await expect(card(gm)).toContainText("45 → 38");
    await expect(card(gm)).toContainText("DEX 50");
    expect((await gm.actor("Thug")).flags["hit-locations"].numbers).toEqual({ maxStamina: 45, dex: 50 });
    expect((await gm.actor("Thug 1")).flags["hit-locations"].numbers.stamina).toBe(39);
  });
});

test("a later shot waits for an earlier one's bump, and both follow a corrected target", async ({ table, page }) => {
  const { gm, player } = await table.open({ cards: "N" });
  await player.attack("Laser Pistol", { shots: 2, dice: { d100: [15, 15] } });
  await expect(windowOf(player, "bump")).toBeVisible();
  await page.keyboard.press("Escape");
  await press(gm, card(gm).locator("details.hitloc-hit").last(), "Chest");
  await applyAll(gm);
  expect(await stamina(gm, "Thug 1")).toBe(45);
  await set(gm, card(gm), "Target", "Thug 2");
  await expect(card(gm).locator(".hitloc-header")).toContainText("Rook → Thug 2");
});

test("an encounter that was never ended does not hold the clock", async ({ table }) => {
  const { gm } = await table.open();
  await wound(gm, "Rook", "left-arm", 28);
  await applyAll(gm, { d10: 3 });
  await gm.select("Rook");
  await gm.evaluate(async () => {
    const { id, actorId } = canvas.tokens.controlled[0].document;
    const combatants = [{ tokenId: id, sceneId: canvas.scene.id, actorId }];
    window.newer = await Combat.create({ scene: canvas.scene.id, active: true, combatants });
    await window.newer.startCombat();
  });
  await table.settled();
  await gm.evaluate(() => window.newer.nextRound().then(() => null));
  await expectIcons(gm, "Rook", ["Numbed: Left arm (2 turns left)"]);
});

test("a character's cover goes with its token", async ({ table }) => {
  const { gm } = await table.open();
  await takeCover(gm, "Rook", "Low wall");
  await gm.evaluate(() => canvas.tokens.controlled[0].document.delete().then(() => null));
  await table.settled();
  expect((await gm.actor("Rook")).effects).toEqual([]);
});
