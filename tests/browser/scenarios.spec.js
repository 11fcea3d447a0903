import {
  applyAll,
  button,
  card,
  cards,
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

// Faults that users of other combat tools have met at real tables.

const secondsLeft = async (gm, name) =>
  (await gm.actor(name)).effects.map(({ flags }) => flags["hit-locations"].mark.clock.left);

test("1. only the copy that was shot changes, whatever the GM views and selects", async ({ table }) => {
  const { gm, player } = await table.open();
  await player.target("Thug 3");
  await player.attack("Laser Pistol", { dice: { d100: 15, d10: [2, 2] } });
  await pick(player, "chest");
  await gm.select("Rook");
  await gm.viewScene(await gm.evaluate(() => game.scenes.contents[1].name));
  await applyAll(gm);
  const all = await Promise.all(["Thug 1", "Thug 2", "Thug 3", "Thug", "Rook"].map((name) => stamina(gm, name)));
  expect(all).toEqual([45, 45, 41, 45, 55]);
});

for (const [who, user] of [
  ["two GMs", "gm2"],
  ["one GM in two tabs", "gm"],
]) {
  test(`2. ${who} pressing Apply together make one wound, one set of dice and one expiry`, async ({ table }) => {
    const { gm, player } = await table.open();
    const other = await table.add(user);
    await player.attack("Laser Pistol", { dice: { d100: 6, d10: [3, 3] } });
    await pick(player, "head");
    await table.latency(100);
    await table.force({ d100: 99 });
    await Promise.all([gm, other].map((seat) => button(card(seat), "Apply all").dispatchEvent("click")));
    await expectIcons(gm, "Thug 1", ["Dazed (1 turn left)"]);
    await table.settled();
    await table.latency(0);
    await gm.combat("Next Turn", 2);
    await expect(cards(other)).toHaveCount(1);
    expect(await stamina(other, "Thug 1")).toBe(39);
    expect((await table.rolled()).map(({ result }) => result)).toEqual([6, 3, 3, 99]);
    await expect(notice(other, "Dazed has ended for Thug 1")).toHaveCount(1);
  });
}

test("3. five clicks on a slow Apply are answered at once and applied once", async ({ table }) => {
  test.slow();
  const { gm } = await table.open();
  await wound(gm, "Thug 1", "chest", 10);
  await table.latency(2000);
  const busy = await button(card(gm), "Apply all").evaluate((element) =>
    [1, 2, 3, 4, 5].map(() => (element.click(), element.ariaBusy)),
  );
  expect(busy).toEqual(Array(5).fill("true"));
  await table.settled();
  expect(await stamina(gm, "Thug 1")).toBe(35);
});

test("3. a click that comes after the card is redrawn does not land on Undo", async ({ table, page }) => {
  const { gm } = await table.open();
  await wound(gm, "Thug 1", "chest", 10);
  await applyAll(gm);
  await page.mouse.down();
  await page.mouse.up();
  await table.settled();
  expect(await stamina(gm, "Thug 1")).toBe(35);
});

test("4. a player's hit on an NPC needs no permission, and waits for a GM", async ({ table }) => {
  const { gm, player } = await table.open({ settings: { automation: "automatic" } });
  await player.attack("Laser Pistol", { dice: { d100: 15, d10: [2, 2] } });
  await expect(windowOf(player, "bump")).toBeVisible();
  await gm.close();
  await pick(player, "chest");
  await player.attack("Laser Pistol", { dice: { d100: 15 } });
  expect(await warnings(player)).toEqual([
    "No GM is online. Your choice will be sent when one joins.",
    "No GM is online. The attack will wait for one.",
  ]);

  const joined = await table.add("gm2");
  await expect.poll(() => stamina(joined, "Thug 1")).toBe(41);
  await expect(cards(joined)).toHaveCount(1);
  await press(joined, notice(joined, "Attacks made without a GM"), "Resolve", { d10: [3, 3] });
  await pick(player, "chest");
  expect(await stamina(joined, "Thug 1")).toBe(41);
  await applyAll(joined);
  expect(await stamina(joined, "Thug 1")).toBe(35);
});

test("5. undoing the first of two hits takes its damage, conditions, wear and lasting injury, and leaves the second", async ({
  table,
}) => {
  const { gm, player } = await table.open({ cards: "N", settings: { "star-frontiers-lastingInjuries": true } });
  const full = await stamina(gm, "Guard");
  await player.target("Guard");
  for (const [roll, part, damage] of [
    [45, "right-arm", 70],
    [6, "head", 14],
  ]) {
    await player.attack("Auto Pistol", { dice: { d100: roll } });
    await pick(player, part);
    await set(gm, card(gm), /^Damage \(/, damage);
    await applyAll(gm, part === "head" ? { d100: 99 } : { d10: 9 });
  }
  await table.force({ d10: 1 });
  await gm.combat("End Combat");
  expect((await gm.actor("Guard")).effects).toHaveLength(3);

  await undo(gm, cards(gm).first());
  const { system, effects, items } = await gm.actor("Guard");
  expect(system.stamina.value).toBe(full - 7);
  expect(effects.map(({ name }) => name)).toEqual(["Dazed (1 turn left)"]);
  expect(items.find(({ name }) => name === "Skeinsuit").system.accumulatedDamage).toBe(7);
});

test("6. the roll, the bump and a correction survive a reload of every client", async ({ table }) => {
  const { gm, player } = await table.open();
  await player.attack("Laser Pistol", { dice: { d100: 52 } });
  await pick(player, "left-arm");
  await set(gm, card(gm), /^Damage \(/, 17);
  const dice = await table.rolled();
  await player.reload();
  await gm.reload();
  for (const seat of [gm, player]) await expect(card(seat)).toContainText(/Left arm.*Rolled 52 against 80/s);
  await applyAll(gm);
  await expect.poll(() => stamina(gm, "Thug 1")).toBe(28);
  expect(await table.rolled()).toEqual(dice);
});

test("7. a leg behind a low wall is bumped into the open or stopped, never left with nothing to pick", async ({
  table,
}) => {
  const { gm, player } = await table.open();
  await takeCover(gm, "Thug 1", "Low wall");
  await player.attack("Laser Pistol", { modifier: 40, dice: { d100: 85 } });
  await expect.poll(() => offered(player)).toEqual(["left-arm", "left-hand"]);
  await pick(player, "left-hand");
  await player.attack("Laser Pistol", { dice: { d100: 95 } });
  await expect(card(player).locator(".hitloc-headline")).toHaveText("Left hand");
  await takeCover(gm, "Thug 1", "Full cover");
  await player.attack("Laser Pistol", { dice: { d100: 85 } });
  await expect(cards(player)).toHaveCount(3);
  await expect(card(player)).toContainText("Stopped by cover");
  await expect(windowOf(player, "bump")).toHaveCount(0);
});

test("8. cover added after the roll asks again when it hides the choice", async ({ table }) => {
  const { gm, player } = await table.open();
  await player.attack("Laser Pistol", { dice: { d100: 52 } });
  await pick(player, "abdomen");
  await takeCover(gm, "Thug 1", "Low wall");
  await expect.poll(() => offered(player)).toEqual(["right-arm", "right-hand", "left-arm", "left-hand"]);
  await pick(player, "right-arm");
  await expect(card(gm).locator(".hitloc-headline")).toHaveText("Right arm");
});

test("9. the parts offered are the target's", async ({ table }) => {
  const { player } = await table.open();
  const outline = () => windowOf(player, "aim").locator('path[data-part="right-leg"]').getAttribute("d");
  await player.target("Vrusk");
  await fromHud(player, "Rook", "Aim");
  await expect.poll(() => offered(player, "aim")).toHaveLength(9);
  const vrusk = await outline();
  await player.target("Yazirian");
  await expect.poll(() => offered(player, "aim")).toEqual(expect.arrayContaining(["right-wing", "left-wing"]));
  expect(await outline()).not.toBe(vrusk);
});

test("10. a blind attack shows the player nothing, and a hit on an unobserved NPC no numbers", async ({ table }) => {
  const { gm, player } = await table.open({ cards: "N" });
  await player.attack("Laser Pistol", { audience: "blind", dice: { d100: 15, d10: [2, 2] } });
  await applyAll(gm);
  expect(await stamina(gm, "Thug 1")).toBe(41);
  await expect(player.locator(".hitloc")).toHaveCount(0);
  await expect(player.messages).toHaveCount(1);

  await player.attack("Laser Pistol", { audience: "public", dice: { d100: 6, d10: [9, 8] } });
  await pick(player, "head");
  await applyAll(gm, { d100: 99 });
  await expect(card(player)).toContainText(/Head.*Applied/s);
  const secrets = /\b(17|41|24|45|99)\b/;
  await expect(card(player)).not.toContainText(secrets);
  await expect(card(player).locator("input")).toHaveCount(0);
  expect(await player.evaluate(() => game.messages.contents.at(-1).content)).toBe("<p>Thug 1: Head (applied)</p>");

  await gm.select("Thug 2");
  await gm.evaluate(() => canvas.tokens.controlled[0].document.update({ hidden: true }).then(() => null));
  await wound(gm, "Thug 2", "chest", 1);
  await expect(card(player)).toContainText("→ Someone");
  expect(await player.evaluate(() => game.messages.contents.at(-1).content)).toBe("<p>Someone: Chest</p>");
});

for (const dice3d of ["slow", "hang"]) {
  test(`11. the dialog waits for 3D dice that are ${dice3d === "slow" ? "slow" : "never heard of again"}`, async ({
    table,
  }) => {
    const { player } = await table.open({ cards: "N", dice3d });
    await table.force({ d100: 52 });
    const shownEarly = await player.evaluate(async () => {
      document.querySelector('[aria-label="Attack with Laser Pistol"]').click();
      await new Promise((resolve) => setTimeout(resolve, 1000));
      return document.querySelectorAll(".hitloc").length;
    });
    expect(shownEarly).toBe(0);
    await expect(windowOf(player, "bump")).toBeVisible({ timeout: 15_000 });
  });
}

test("12. one turn of daze costs exactly one turn, before or after the shooter", async ({ table }) => {
  const { gm } = await table.open();
  for (const victim of ["Thug 2", "Thug 1", "Rook"]) {
    await wound(gm, victim, "head", 6);
    await applyAll(gm, { d100: 99 });
  }
  const lost = [];
  for (let turn = 0; turn < 12; turn++) {
    await gm.combat("Next Turn");
    const name = await gm.evaluate(() => game.combats.contents[0].combatant.token.name);
    if ((await gm.icons(name)).length > 0) lost.push(name);
  }
  expect(lost).toEqual(["Thug 1", "Thug 2", "Rook"]);
});

test("13. the time left stays right as a combat starts, steps back and ends", async ({ table }) => {
  const { gm } = await table.open();
  const pass = (seconds) => gm.evaluate((seconds) => game.time.advance(seconds), seconds).then(() => table.settled());
  await gm.combat("End Combat");
  await wound(gm, "Thug 1", "left-arm", 23);
  await applyAll(gm, { d10: 6 });
  await pass(6);
  expect(await secondsLeft(gm, "Thug 1")).toEqual([30]);

  await gm.select("Thug 1", "Rook");
  await gm.evaluate(async () => {
    const combatants = canvas.tokens.controlled.map(({ document }, index) => ({
      tokenId: document.id,
      sceneId: canvas.scene.id,
      actorId: document.actorId,
      initiative: 9 - index,
    }));
    await (await Combat.create({ scene: canvas.scene.id, active: true, combatants })).startCombat();
  });
  await table.settled();
  expect(await secondsLeft(gm, "Thug 1")).toEqual([30]);
  await gm.combat("Next Round", 2);
  expect(await secondsLeft(gm, "Thug 1")).toEqual([18]);
  await gm.combat("Previous Round");
  await gm.evaluate(() => game.combats.contents[0].update({ turn: 0 }).then(() => null));
  await expectIcons(gm, "Thug 1", ["Numbed: Left arm (4 turns left)"]);
  await gm.combat("End Combat");
  await pass(18);
  await expectIcons(gm, "Thug 1", ["Numbed: Left arm (1 turn left)"]);
  await pass(6);
  await expectIcons(gm, "Thug 1", []);
});

test("14. with no target, or a deleted one, the GM picks one and nothing is lost", async ({ table }) => {
  const { gm, player } = await table.open();
  await player.target();
  await player.attack("Laser Pistol", { dice: { d100: 52, d10: [2, 1] } });
  await set(gm, card(gm), "Target", "Thug 4");
  await pick(player, "left-arm");
  await gm.select("Thug 4");
  await gm.evaluate(() => canvas.tokens.controlled[0].document.delete().then(() => null));
  await expect(card(gm)).toContainText("its token is gone");
  await set(gm, card(gm), "Target", "Thug 5");
  await applyAll(gm);
  await expect(card(gm).locator(".hitloc-headline")).toHaveText("Left arm");
  expect(await stamina(gm, "Thug 5")).toBe(42);
});

test("15. each waiting card is applied against the Stamina of that moment", async ({ table }) => {
  const { gm } = await table.open();
  await heal(gm, "Thug 1", 25);
  await wound(gm, "Thug 1", "chest", 20);
  await wound(gm, "Thug 1", "chest", 20);
  await applyAll(gm, undefined, cards(gm).first());
  await expect(card(gm)).toContainText("Dead");
  await heal(gm, "Thug 1", 40);
  await applyAll(gm);
  await expect(cards(gm)).toContainText(["25 → 5", "40 → 20"]);
  await expectIcons(gm, "Thug 1", []);
});

test("16. an old chat log gets no cards", async ({ table }) => {
  const { gm, player } = await table.open({ module: "off" });
  for (let attack = 0; attack < 10; attack++) await player.attack("Laser Pistol", { dice: { d100: 15 } });
  await table.switchModule(true);
  await gm.reload();
  await player.reload();
  await player.attack("Laser Pistol", { dice: { d100: 52 } });
  await expect(cards(gm)).toContainText(["Rolled 52"]);
  await expect(notice(gm, "without a GM")).toHaveCount(0);
  await expect(player.locator('[data-action="rollWeaponDamage"]')).toHaveCount(10);
});

for (const writes of [1, 2, 3, 4]) {
  test(`17. an Apply cut off after write ${writes} is finished by the next GM, with the same dice`, async ({
    table,
  }) => {
    const { gm, player } = await table.open();
    await wound(gm, "Thug 1", "right-leg", 23);
    await table.closeAfter(gm, writes);
    await table.force({ d100: 99, d10: 7 });
    await button(card(gm), "Apply all").dispatchEvent("click");
    await expect.poll(() => player.evaluate(() => game.users.activeGM === null)).toBe(true);
    if (writes < 4) await expect(card(player)).toContainText("Unfinished");
    const dice = await table.rolled();

    const next = await table.add("gm2");
    await expectIcons(next, "Thug 1", ["Prone", "Numbed: Right leg (7 turns left)"]);
    await expect(card(player)).not.toContainText("Unfinished");
    await expect.poll(async () => (await next.actor("Thug 1")).flags["hit-locations"].operations).toEqual([]);
    expect(await stamina(next, "Thug 1")).toBe(22);
    expect(await table.rolled()).toEqual(dice);
  });
}

test("18. markup in a name is shown as typed, everywhere", async ({ table }) => {
  const NAME = '<b>Zik</b> & "Co" {victim} $&';
  const { gm, player } = await table.open();
  await gm.select("Thug 1");
  await gm.evaluate(async (name) => {
    await canvas.tokens.controlled[0].document.update({ name });
    await game.actors.getName("Rook").items.getName("Laser Pistol").update({ name });
  }, NAME);
  await table.settled();
  const shows = async (locator) => {
    await expect(locator).toContainText(NAME);
    await expect(locator.locator("b")).toHaveCount(0);
  };
  await player.attack(NAME, { dice: { d100: 6, d10: [3, 3] } });
  await shows(windowOf(player, "bump"));
  await pick(player, "head");
  await applyAll(gm, { d100: 99 });
  await shows(card(player));
  await expect(card(gm).locator(".hitloc-header")).toHaveText(`Rook → ${NAME} ${NAME}`);
  for (const [seat, token, command, window] of [
    [player, "Rook", "Aim", "aim"],
    [player, "Rook", "Attack", "attack"],
    [gm, "Thug 1", "Cover", "cover"],
    [gm, "Thug 1", "Body", "body-window"],
  ]) {
    await fromHud(seat, token, command);
    await shows(windowOf(seat, window));
  }
  await gm.combat("Next Turn", 2);
  await shows(notice(gm, "is up"));
  await shows(notice(gm, "has ended"));

  await table.switchModule(false);
  await gm.reload();
  await shows(gm.messages.filter({ hasText: "(applied)" }));
});
