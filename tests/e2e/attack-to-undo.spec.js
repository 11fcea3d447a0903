import {
  applyAll,
  attack,
  button,
  card,
  expectIcons,
  fromHud,
  heal,
  notice,
  offered,
  pick,
  press,
  set,
  stamina,
  undo,
  windowOf,
  wound,
} from "../support/browser/actions.js";
import { expect, test } from "../support/browser/browser-table.js";

// What a person sees and presses during a hit. The referee's logic is tested in tests/integration.

test("a whole hit is bumped on the diagram, applied, runs out and is undone", { tag: "@v13" }, async ({ table }) => {
  const { gm, player } = await table.open({ cards: "N" });
  await player.attack("Laser Pistol", { dice: { d100: 25, d10: [6, 8] } });
  await expect.poll(() => offered(player)).toEqual(["head", "chest", "abdomen", "right-arm"]);
  await windowOf(player, "bump").locator('g[data-part="head"]').click();
  await expect(card(gm)).toContainText("14 > 4, the tens digit of Stamina 45");
  await applyAll(gm, { d100: 46 });
  expect(await stamina(gm, "Thug 1")).toBe(31);
  await expectIcons(player, "Thug 1", ["Dazed"]);
  expect((await gm.actor("Thug 1")).statuses).toEqual(["sf-stunned"]);
  await gm.combat("Next Turn", 2);
  await expectIcons(player, "Thug 1", []);
  await undo(gm);
  expect(await stamina(gm, "Thug 1")).toBe(45);
});

test("a waiting hit, an applied one and a miss are short in the GM's chat", async ({ table }) => {
  const { gm } = await table.open({ seats: ["gm"] });
  const size = () => gm.messages.last().boundingBox();
  await wound(gm, "Thug 1", "right-leg", 23);
  await expect(card(gm).locator("button.hitloc-row strong")).toHaveText([
    /^Stamina/,
    /^(Numbed|Prone)/,
    /^(Numbed|Prone)/,
  ]);
  const waiting = await size();
  await applyAll(gm, { d100: 99, d10: 4 });
  await expect(button(card(gm), "Undo")).toBeVisible();
  const applied = await size();
  await attack(gm, { attacker: "Thug 3", targets: ["Thug 2"], values: { chance: 40 }, dice: { d100: 80 } });
  await expect(card(gm).locator(".hitloc-headline")).toHaveText("Miss");
  const miss = await size();
  expect(waiting.width).toBeLessThanOrEqual(300);
  expect.soft(waiting.height).toBeLessThanOrEqual(360);
  expect.soft(applied.height).toBeLessThanOrEqual(130);
  expect.soft(miss.height).toBeLessThanOrEqual(90);
});

test(
  "a fall takes three clicks and the dice, and a blast is moved with the pointer",
  { tag: "@v13" },
  async ({ table, page }) => {
    const { gm, player } = await table.open();
    await table.force({ d6: [3, 4] });
    await gm.token("Thug 2").click({ button: "right" });
    await button(gm.hud, "Deal damage").click();
    await expect(windowOf(gm, "hurt").getByLabel("Damage dice")).toBeFocused();
    await page.keyboard.type("2d6\n");
    await applyAll(gm);
    expect(await stamina(gm, "Thug 2")).toBe(38);

    await player.attack("Frag Grenade", { dice: { d100: 99 } });
    const veil = gm.getByRole("dialog", { name: "Click where it goes off" });
    await press(gm, card(gm), "Place on the map");
    await expect(veil).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(veil).toHaveCount(0);
    await expect(card(gm)).toContainText("The GM decides where it goes off");

    await press(gm, card(gm), "Place on the map");
    const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    const spot = centre(await gm.token("Thug 3").boundingBox());
    await page.mouse.move(...spot);
    const circle = centre(await veil.locator("div").boundingBox());
    expect(circle).toEqual(spot.map((each) => expect.closeTo(each, -0.5)));
    await page.mouse.click(...spot);
    await expect(card(gm)).toContainText("Caught in the blast");
    await applyAll(gm, { d100: Array(8).fill(99) });
    const [thug1, thug3] = [await stamina(gm, "Thug 1"), await stamina(gm, "Thug 3")];
    expect(thug1).toBe(45);
    expect(thug3 < 45).toBe(true);
  },
);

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

test("the Attack window opens by the Aim key, and a kept aim shows on the token", async ({ table, page }) => {
  const { gm, player } = await table.open();
  await player.token("Rook").click();
  await page.keyboard.press("Shift+KeyI");
  await pick(player, "left-hand", "attack");
  await press(player, windowOf(player, "attack"), "Aim my next attack");
  await expectIcons(gm, "Rook", ["Aiming: Left hand"]);
});

test("typing a correction and then pressing Apply all loses neither", async ({ table }) => {
  const { gm } = await table.open();
  await wound(gm, "Thug 1", "right-leg", 3);
  await set(gm, card(gm), "Part", "Left arm");
  await card(gm).getByLabel("Damage (").fill("12");
  await button(card(gm), "Apply all").click({ delay: 300 });
  await expect.poll(() => stamina(gm, "Thug 1")).toBe(33);
  await expect(card(gm).locator(".hitloc-headline")).toHaveText("Left arm");
});

test("a click that comes after the card is redrawn does not land on Undo", async ({ table, page }) => {
  const { gm } = await table.open();
  await wound(gm, "Thug 1", "chest", 10);
  await applyAll(gm);
  await page.mouse.down();
  await page.mouse.up();
  await table.settled();
  expect(await stamina(gm, "Thug 1")).toBe(35);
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

test("the card and the bump appear only when the 3D dice have landed", async ({ table }) => {
  const { player } = await table.open({ cards: "N", dice3d: "slow" });
  await player.evaluate(() => {
    const count = () => document.querySelectorAll(".hitloc").length;
    const { dice3d } = game;
    const landing = dice3d.waitFor3DAnimationByMessageID;
    window.shownOnLanding = new Promise((resolve) => {
      dice3d.waitFor3DAnimationByMessageID = (id) => landing(id).finally(() => resolve(count()));
    });
  });
  await player.attack("Laser Pistol", { dice: { d100: 52 } });
  expect(await player.evaluate(() => window.shownOnLanding)).toBe(0);
  await expect(windowOf(player, "bump")).toBeVisible();
  await expect(card(player)).toBeVisible();
});

test("markup in a name is shown as typed, everywhere", async ({ table }) => {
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
    [player, "Rook", "Attack", "attack"],
    [gm, "Thug 1", "Cover", "cover"],
    [gm, "Thug 1", "Body", "body-window"],
  ]) {
    await fromHud(seat, token, command);
    await shows(windowOf(seat, window));
  }
  await gm.combat("Next Turn", 2);
  await shows(notice(gm, "'s turn"));
  await shows(notice(gm, "has ended"));

  await table.switchModule(false);
  await gm.reload();
  await shows(gm.messages.filter({ hasText: "(applied)" }));
});
