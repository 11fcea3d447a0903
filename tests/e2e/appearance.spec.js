import axe from "axe-core";
import {
  applyAll,
  attack,
  card,
  fromHud,
  notice,
  pick,
  press,
  set,
  takeCover,
  windowOf,
  wound,
} from "../support/browser/actions.js";
import { expect, test } from "../support/browser/browser-table.js";

// Every window and card, in both themes. `npm run screenshots` runs the same scenes for the manual's pictures.

/** Runs in the seat. Only colours differ between the themes, so the light one is checked for those alone. */
async function findFaults(element) {
  const faults = [];
  for (const [theme, runOnly] of [["light", ["color-contrast", "link-in-text-block"]], ["dark"]]) {
    document.body.classList.remove("theme-light", "theme-dark");
    document.body.classList.add(`theme-${theme}`);
    for (const animation of document.getAnimations()) if (animation.transitionProperty) animation.finish();
    const { violations } = await window.axe.run(element, { iframes: false, resultTypes: ["violations"], runOnly });
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const right = element.getBoundingClientRect().right;
    const sticksOut = [...element.querySelectorAll("button, input, select, strong, small, p")].filter(
      (each) => each.checkVisibility() && each.getBoundingClientRect().right > right + 1,
    );
    faults.push(
      ...serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${theme}: ${id}: ${html}`)),
      ...sticksOut.map(({ outerHTML }) => `${theme}: sticks out: ${outerHTML}`),
    );
  }
  return [...faults, ...(element.textContent.match(/HITLOC\.\S+|\{\w+\}|undefined|NaN/g) ?? [])];
}

/** Whole pixels only: a window may stand between two, and a strip of what is behind it would show. */
async function photograph(page, scope, name) {
  await scope.scrollIntoViewIfNeeded();
  const box = await scope.boundingBox();
  const [x, y] = [Math.ceil(box.x), Math.ceil(box.y)];
  const clip = { x, y, width: Math.floor(box.x + box.width) - x, height: Math.floor(box.y + box.height) - y };
  await page.screenshot({ clip, path: `${process.env.SCREENSHOTS}/${name}.png` });
}

async function check(seat, scope, name) {
  await expect(scope).toBeVisible();
  await seat.table.settled();
  if (await seat.evaluate(() => !window.axe)) await seat.evaluate(`${axe.source}; null`);
  const faults = await scope.evaluate(findFaults);
  if (process.env.SCREENSHOTS) await photograph(seat.table.page, scope, name);
  expect.soft(faults, name).toEqual([]);
}

const close = (seat) => press(seat, seat, "Close Window");

test.slow();

// The longest windows scroll on a usual screen, and a picture must show them whole.
if (process.env.SCREENSHOTS) test.beforeEach(({ page }) => page.setViewportSize({ width: 1600, height: 1200 }));

test("the windows and cards of one hit are drawn without faults", async ({ table }) => {
  const { gm, player } = await table.open({ cards: "N", settings: { welcomed: false } });
  await check(gm, notice(gm, "is ready"), "first-run");
  await gm.select("Guard");
  await fromHud(gm, "Guard", "Cover");
  for (const part of ["left-leg", "right-leg", "abdomen"]) await pick(gm, part, "cover");
  await check(gm, windowOf(gm, "cover"), "cover");
  await press(gm, windowOf(gm, "cover"), /^Low wall/);

  await takeCover(gm, "Thug 1", "Low wall");
  await player.target("Thug 1");
  await player.attack("Laser Pistol", { dice: { d100: 25 } });
  await check(player, windowOf(player, "bump"), "bump");
  await check(player, card(player), "card-choice");
  await table.force({ d10: [6, 8] });
  await pick(player, "head");

  await player.target("Thug 2");
  await player.attack("Laser Pistol", { dice: { d100: 45 } });
  await table.force({ d10: [7, 5] });
  await pick(player, "right-hand");
  await check(gm, card(gm), "card");
  await applyAll(gm, { d100: 80 });
  await table.page.mouse.move(0, 0);
  await check(gm, card(gm), "card-applied");

  await player.target("Guard");
  await player.attack("Auto Pistol", { dice: { d100: 45 } });
  await pick(player, "right-hand");
  await set(gm, card(gm), /^Damage \(/, 56);
  await check(gm, card(gm), "card-corrections");
  await card(gm).getByText("Edit", { exact: true }).click();
  await applyAll(gm, { d100: 80, d10: 4 });
  await check(gm, card(gm), "card-corrected");
});

test("the GM's volley and the end of a fight are drawn without faults", async ({ table }) => {
  const settings = { "star-frontiers-criticals": true, "star-frontiers-lastingInjuries": true };
  const { gm, player } = await table.open({ settings });
  await gm.select("Thug 1", "Thug 2", "Thug 3", "Thug 4");
  await gm.target("Rook", "Yazirian");
  await fromHud(gm, "Thug 1", "Attack");
  await check(gm, windowOf(gm, "attack"), "attack");
  await press(gm, windowOf(gm, "attack"), "All 4 attack", { d100: [15, 80, 33, 6], d10: [4, 5, 6] });
  await check(gm, card(gm), "volley");

  await wound(gm, "Rook", "right-leg", 28);
  await applyAll(gm, { d100: 99, d10: 5 });
  await gm.combat("Next Turn", 6);
  await check(player, notice(player, "Rook's turn"), "reminder");
  await gm.combat("End Combat");
  await check(gm, notice(gm, "After the fight"), "aftermath");
  await check(player, notice(player, "After the fight"), "aftermath-player");
  await press(player, notice(player, "After the fight"), "Roll for lasting injuries");
  await fromHud(gm, "Rook", "Body");
  await check(gm, windowOf(gm, "body-window"), "body");
  await player.token("Rook").hover();
  await check(player, player.locator(".hitloc-hover"), "hover");
});

test("direct damage, a blast and healing are drawn without faults", async ({ table }) => {
  const { gm, player } = await table.open();
  await gm.select("Thug 1");
  await fromHud(gm, "Thug 1", "Deal damage");
  await set(gm, windowOf(gm, "hurt"), "Damage dice", "3d10");
  await set(gm, windowOf(gm, "hurt"), "Name", "Fall");
  await set(gm, windowOf(gm, "hurt"), "Saving throw", "RS");
  await check(gm, windowOf(gm, "hurt"), "hurt");
  await close(gm);

  await gm.evaluate(async () => void (await canvas.scene.tokens.getName("Thug 2").update({ x: 400, y: 200 })));
  await player.attack("Frag Grenade", { dice: { d100: 20, d10: [1, 5, 2, 7, 3, 4, 2, 6] } });
  await check(gm, card(gm), "blast");
  await applyAll(gm, { d100: [80, 15] });

  await fromHud(gm, "Thug 1", "Body");
  await press(gm, windowOf(gm, "body-window"), "Heal");
  await check(gm, windowOf(gm, "heal"), "heal");
  await press(gm, windowOf(gm, "heal"), /^Biocort/);
  await close(gm);
  await check(gm, notice(gm, "Biocort"), "heal-card");
});

test("a world with no known sheet is drawn without faults", async ({ table }) => {
  const { gm } = await table.open({ system: "worldbuilding" });
  await wound(gm, "Thug 1", "head", 9);
  await check(gm, card(gm), "card-question");
  await gm.getByRole("button", { name: /settings/i }).click();
  await press(gm, gm, /Map the sheet/);
  await press(gm, windowOf(gm, "mapping"), /^Use the preset/);
  await check(gm, windowOf(gm, "mapping"), "sheet-mapping");
});

test("the self-check's report is drawn without faults", async ({ table }) => {
  const { gm } = await table.open({ seats: "gm" });
  await gm.evaluate(() => game.modules.get("hit-locations").api.selfCheck());
  await check(gm, gm.locator("#hitloc-self-check"), "self-check");
});

test("rules of your own in a d20 game are drawn without faults", async ({ table }) => {
  const { gm } = await table.open({ system: "d20", seats: "gm", settings: { welcomed: false } });
  await check(gm, notice(gm, "is ready"), "first-run-any-game");
  await press(gm, gm, "Paste your own hit table");
  const editor = gm.locator("#hitloc-plan-editor");
  await editor
    .locator("textarea")
    .fill(
      "d20,Location,Armour,Effect\n1-6,Legs,1,Speed is halved\n7-14,Torso,3,\n15-18,Arms,1,\n19-20,Head,2,The helmet flies off",
    );
  await press(gm, editor, "Use this table");
  await expect(editor.getByLabel("Part, row 4")).toHaveValue("Head");
  await editor.locator("button[data-part=head]").click();
  await press(gm, editor, "Add an effect: 4. Head");
  await editor.getByRole("combobox", { name: "Save to avoid it" }).selectOption({ index: 1 });
  await table.settled();
  await check(gm, editor, "plan-editor");
  await press(gm, editor, "Save plan");
  await press(gm, gm, "Yes");
  await close(gm);

  await table.force({ d8: 5, d20: 20 });
  await gm.select("Fighter");
  await press(gm, gm, /^Damage/);
  await gm.select("Orc 1");
  await press(gm, gm, "Apply damage");
  await check(gm, card(gm), "house-card");
  await applyAll(gm, { d20: 4 });
  await expect(card(gm)).toContainText("Stunned");
});

test("Fuzion and Fallout: Equestria are drawn without faults", async ({ table }) => {
  const { gm, player } = await table.open({ ruleset: "fuzion" });
  await fromHud(player, "Solo", "Attack");
  await check(player, windowOf(player, "attack"), "fuzion-attack");

  await table.open({ ruleset: "equestria" });
  await player.target("Alicorn");
  await fromHud(player, "Unicorn", "Attack");
  await pick(player, "eye", "attack");
  await check(player, windowOf(player, "attack"), "equestria-attack");
  await press(player, windowOf(player, "attack"), "Aim my next attack");
  await attack(player, {
    attacker: "Unicorn",
    targets: ["Alicorn"],
    weapon: "10mm Pistol",
    damage: "20",
    dice: { d100: 6 },
  });
  await check(gm, card(gm), "equestria-card");
  await applyAll(gm);
  await fromHud(gm, "Alicorn", "Body");
  await check(gm, windowOf(gm, "body-window"), "equestria-body");
});
