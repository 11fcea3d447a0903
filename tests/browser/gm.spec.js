import {
  applyAll,
  attack,
  button,
  card,
  cards,
  expectIcons,
  fromHud,
  notice,
  pick,
  press,
  set,
  stamina,
  undo,
  warnings,
  windowOf,
  wound,
} from "./play.js";
import { expect, test } from "./table.js";

const THUGS = [1, 2, 3, 4, 5, 6, 7, 8].map((number) => `Thug ${number}`);
const attackWindow = (seat) => windowOf(seat, "attack");

test("eight thugs attack with one press, on one card that one press applies", async ({ table }) => {
  const { gm, player } = await table.open();
  await gm.select(...THUGS);
  await press(gm, gm.locator("[data-tool]").locator(".."), "Attack");
  await expect(attackWindow(gm)).toContainText("Thug × 8");
  await set(gm, attackWindow(gm), "Rook", true);
  await press(gm, attackWindow(gm), "All 8 attack", {
    d100: [15, 99, 15, 99, 15, 99, 15, 99],
    d10: [1, 2, 3, 4],
    d2: 1,
  });
  await expect(cards(gm)).toHaveCount(1);
  await expect(card(gm).locator("details.hitloc-hit")).toHaveCount(8);
  await expect(windowOf(gm, "bump")).toHaveCount(0);
  await applyAll(gm);
  expect(await stamina(player, "Rook")).toBe(45);
  await undo(gm);
  expect(await stamina(player, "Rook")).toBe(55);
});

test("the GM's attackers bump to the most dangerous part, or ask when the setting says so", async ({ table }) => {
  const { gm } = await table.open();
  const shot = {
    attacker: "Thug 1",
    targets: ["Rook"],
    damage: "1",
    values: { chance: 90, skill: 2 },
    dice: { d100: 25 },
  };
  await attack(gm, shot);
  await expect(card(gm).locator(".hitloc-headline")).toHaveText("Head");
  await gm.setSetting("gmBump", "ask");
  await attack(gm, shot);
  await pick(gm, "right-arm");
  await expect(card(gm).locator(".hitloc-headline")).toHaveText("Right arm");
});

test("one command applies every waiting hit in order, and says what it had to leave", async ({ table }) => {
  const { gm, player } = await table.open();
  await wound(gm, "Thug 1", "chest", 20);
  await wound(gm, "Thug 1", "left-arm", 30);
  await wound(gm, "Thug 2", "chest", 5);
  await press(gm, card(gm), "Dismiss");
  await player.attack("Laser Pistol", { dice: { d100: 52 } });
  await press(gm, gm, "Apply every waiting hit");
  expect([await stamina(gm, "Thug 1"), await stamina(gm, "Thug 2")]).toEqual([1, 45]);
  expect(await warnings(gm)).toEqual([expect.stringContaining("a part, a target or a number: 1")]);
});

test("the Attack window fills itself from the sheet, and a burst takes several targets", async ({ table }) => {
  const { gm, player } = await table.open({ cards: "M" });
  await player.target("Thug 1", "Thug 2");
  await fromHud(player, "Rook", "Attack");
  await expect(attackWindow(player).getByLabel("Chance to hit")).toHaveValue("60");
  await expect(attackWindow(player).getByLabel("Damage dice")).toHaveValue("2d10");
  await press(player, attackWindow(player), "Attack");
  expect(await warnings(player)).toEqual(["This attack has 2 targets, but may have at most 1."]);

  await set(player, attackWindow(player), "Weapon", "Auto Pistol (burst)");
  await press(player, attackWindow(player), "Attack", { d100: 70, d10: [2, 2, 2, 2, 2, 2] });
  await pick(player, "left-arm");
  await pick(player, "left-arm");
  await applyAll(gm);
  expect([await stamina(gm, "Thug 1"), await stamina(gm, "Thug 2")]).toEqual([39, 39]);
});

test("what is typed for one copy is there for the next, and a broken formula rolls nothing", async ({ table }) => {
  const { gm } = await table.open({ system: "worldbuilding" });
  await gm.select("Thug 1");
  await fromHud(gm, "Thug 1", "Attack");
  for (const [label, value] of [
    ["Name", "Pipe"],
    ["Damage dice", "2dd"],
    ["Chance to hit", 44],
    ["Rook", true],
  ])
    await set(gm, attackWindow(gm), label, value);
  await press(gm, attackWindow(gm), "Attack");
  expect(await warnings(gm)).toEqual(["“2dd” is not a formula that can be rolled."]);
  expect(await table.rolled()).toEqual([]);
  await set(gm, attackWindow(gm), "Damage dice", "2d10");
  await press(gm, attackWindow(gm), "Attack");

  await gm.select("Thug 2");
  await fromHud(gm, "Thug 2", "Attack");
  await expect(attackWindow(gm).getByLabel("Name")).toHaveValue("Pipe");
  await expect(attackWindow(gm).getByLabel("Chance to hit")).toHaveValue("44");
});

test("a player's own attack waits in chat while no GM is online", async ({ table }) => {
  const { gm, player } = await table.open();
  await gm.close();
  await fromHud(player, "Rook", "Attack");
  await press(player, attackWindow(player), "Attack");
  expect(await table.rolled()).toEqual([]);
  const joined = await table.add("gm2");
  await press(joined, notice(joined, "without a GM"), "Resolve", { d100: 15 });
  await expect(windowOf(player, "bump")).toContainText("You hit Thug 1");
});

test.describe("plain rolls", () => {
  test("one that says attack is noticed when its roller has a target, and its damage is asked for once", async ({
    table,
  }) => {
    const { gm, player } = await table.open({ system: "worldbuilding" });
    await player.chat("/r 1d100cs<=55 # Climbing", { dice: { d100: 15 } });
    await player.chat("/r 2d10 # attack damage");
    await expect(cards(gm)).toHaveCount(0);
    await player.chat("/r 1d100cs<=55 # Laser ATTACK", { dice: { d100: 15 } });
    await expect(card(gm)).toContainText(/Chest.*Rolled 15 against 55/s);
    await set(gm, card(gm), "Damage dice", "2d10");

    await gm.setSetting("attackWord", "Angriff");
    await player.chat("/r 1d100cs<=55 # attack", { dice: { d100: 15 } });
    await player.chat("/r 1d100cs<=55 # angriff", { dice: { d100: 55 } });
    await expect(card(gm)).toContainText("Right hand");
    await expect(card(gm)).not.toContainText("What damage");
    await player.target();
    await player.chat("/r 1d100cs<=55 # angriff", { dice: { d100: 15 } });
    await expect(cards(gm)).toHaveCount(2);
  });

  test("any d100 can be resolved as an attack, once", async ({ table }) => {
    const { gm, player } = await table.open({ system: "worldbuilding" });
    await player.chat("/r 1d100", { dice: { d100: 35 } });
    const roll = player.messages.first();
    await roll.click({ button: "right" });
    await player.getByText("Resolve as attack").click();
    await set(gm, card(gm), "Chance to hit", 35);
    await expect(card(player)).toContainText(/Rook → Thug 1.*Abdomen/s);
    await roll.click({ button: "right" });
    await expect(player.getByText("Resolve as attack")).toHaveCount(0);
  });
});

test.describe("any sheet", () => {
  async function openMapping(gm) {
    await gm.getByRole("button", { name: /settings/i }).click();
    await press(gm, gm, /Map the sheet/);
    return windowOf(gm, "mapping");
  }

  for (const [system, health, after] of [
    ["worldbuilding", ({ health }) => health.value, 39],
    ["custom-system-builder", ({ props }) => props.stamina, "39"],
  ]) {
    test(`the preset for ${system} is previewed, saved and written through`, async ({ table, page }) => {
      const { gm } = await table.open({ system });
      await gm.select("Thug 1");
      const mapping = await openMapping(gm);
      await press(gm, mapping, /^Use the preset/);
      await expect(mapping.locator("output")).toHaveText(["45", "45", "45", "50", "40"]);
      await press(gm, mapping, "Save");
      await page.keyboard.press("Escape");
      await wound(gm, "Thug 1", "right-hand", 6);
      await expect(card(gm)).toContainText("DEX 50");
      await applyAll(gm);
      expect(health((await gm.actor("Thug 1")).system)).toBe(after);
    });
  }

  test("a wrong path names the actor and the path, and is not saved", async ({ table }) => {
    const { gm } = await table.open({ system: "worldbuilding" });
    await gm.select("Rook");
    const mapping = await openMapping(gm);
    await expect(mapping.locator('datalist option[value="system.health.max"]')).toBeAttached();
    await set(gm, mapping, "Stamina", "system.hp");
    await press(gm, mapping, "Save");
    expect(await warnings(gm)).toEqual([expect.stringContaining("Rook has nothing at system.hp")]);
    expect((await table.writes()).filter(({ key }) => key === "hit-locations.paths")).toEqual([]);
  });

  test("a value that is not a number names the actor and the path, and nothing is written", async ({ table }) => {
    const paths = { version: 1, paths: { stamina: "system.props.stamina", maxStamina: "system.props.maxStamina" } };
    const { gm } = await table.open({ system: "custom-system-builder", settings: { paths } });
    await wound(gm, "Rook", "chest", 6);
    await gm.updateActor("Rook", { "system.props.stamina": "plenty" });
    await expect(card(gm)).toContainText('Rook has "plenty" at system.props.stamina');
    await press(gm, gm, "Apply every waiting hit");
    expect((await gm.actor("Rook")).system.props.stamina).toBe("plenty");
  });

  test("with no mapping the numbers are typed once in the Body window", async ({ table }) => {
    const { gm } = await table.open({ system: "worldbuilding" });
    await fromHud(gm, "Thug 1", "Body");
    const body = windowOf(gm, "body-window");
    await body.getByLabel("Maximum Stamina").fill("30");
    await table.page.keyboard.press("Tab");
    await table.page.keyboard.type("41", { delay: 100 });
    await table.page.keyboard.press("Tab");
    await table.settled();
    await table.page.keyboard.press("Escape");
    await wound(gm, "Thug 2", "chest", 16);
    await expect(card(gm)).toContainText(/30 → 14.*STR 41/s);
  });
});

test.describe("the starfrontiers system", () => {
  const current = async (gm, name) => (await gm.actor(name)).system.stamina;

  test("damage that it left to a button is taken once, from the current Stamina", async ({ table }) => {
    const { gm, player } = await table.open({ system: "starfrontiers" });
    await player.target("Guard");
    const before = await current(gm, "Guard");
    await player.attack("Laser Pistol", { dice: { d100: 15, d10: [5, 5] } });
    await pick(player, "chest");
    await expect(gm.locator(".sf-apply-damage")).toHaveCount(0);
    await applyAll(gm);
    expect(await current(gm, "Guard")).toMatchObject({ value: before.value, current: before.current - 7 });
  });

  test("damage that it took itself is not taken again, and a limb's last point is given back", async ({ table }) => {
    const { gm } = await table.open({ system: "starfrontiers" });
    await gm.updateActor("Thug 1", { "system.stamina.current": 8 });
    await gm.select("Rook");
    await gm.target("Thug 1");
    await gm.attack("Laser Pistol", { dice: { d100: 15, d10: [5, 5] } });
    expect((await current(gm, "Thug 1")).current).toBe(0);
    await set(gm, card(gm), "Part", "Left arm");
    await expect(card(gm)).toContainText(/8 → 1.*had already taken 8/s);
    await applyAll(gm);
    expect((await current(gm, "Thug 1")).current).toBe(1);
    await expectIcons(gm, "Thug 1", []);
    await undo(gm);
    expect((await current(gm, "Thug 1")).current).toBe(8);
  });
});

test("when automatic, a hit is applied as soon as it is bumped, and stays undone", async ({ table }) => {
  const { gm, player } = await table.open({ settings: { automation: "automatic" } });
  await player.attack("Laser Pistol", { dice: { d100: [6, 99], d10: [4, 4] } });
  await pick(player, "head");
  expect(await stamina(gm, "Thug 1")).toBe(37);
  await expectIcons(gm, "Thug 1", ["Dazed (1 turn left)"]);
  await undo(gm);
  await set(gm, card(gm), /^Damage \(/, 2);
  expect(await stamina(gm, "Thug 1")).toBe(45);
});

test("saves can be left to the victim's player, but not an NPC's", async ({ table }) => {
  const { gm, player } = await table.open({ settings: { saves: "player" } });
  await wound(gm, "Rook", "right-leg", 6);
  await expect(button(card(player), /^Prone/)).toHaveCount(0);
  await applyAll(gm);
  await expect(card(gm)).toContainText("Its player rolls this save");
  await expect(button(card(gm), "Apply all")).toHaveCount(0);
  await press(player, card(player), /^Prone/, { d100: 99 });
  await expectIcons(gm, "Rook", ["Prone"]);

  await wound(gm, "Thug 1", "right-leg", 6);
  await applyAll(gm, { d100: 99 });
  await expectIcons(gm, "Thug 1", ["Prone"]);
});

test("the first run gives the GM one card, whose choices are the settings", async ({ table }) => {
  const { gm, player } = await table.open();
  const welcome = notice(gm, "Hit Locations is ready");
  await expect(welcome).toContainText("Recognised Star Frontiers");
  await expect(welcome).toContainText("100% with tens, 43% with ones");
  await expect(player.messages).toHaveCount(0);
  await set(gm, welcome, "Location digit", "Ones digit");
  await player.attack("Laser Pistol", { dice: { d100: 58 } });
  await expect(card(gm)).toContainText("Ones digit 8: Right leg");
  await set(gm, welcome, "Ruleset", "Fallout: Equestria");
  await expect(welcome).toContainText("Hide the genitals location");
  await gm.reload();
  await expect(welcome).toHaveCount(1);
});

test("a typed attack says that it passed armour by, until its kind of damage is known, and opens again as it was", async ({
  table,
}) => {
  const { gm } = await table.open({ cards: "N" });
  await gm.select("Thug 1");
  await gm.target("Guard");
  await fromHud(gm, "Thug 1", "Attack");
  await expect(attackWindow(gm).getByLabel("Burst", { exact: true })).toHaveCount(0);
  for (const [label, value] of [
    ["Weapon", "Other…"],
    ["Name", "Pipe"],
    ["Damage dice", "10"],
    ["Chance to hit", 50],
  ])
    await set(gm, attackWindow(gm), label, value);
  await press(gm, attackWindow(gm), "Attack", { d100: 15 });
  await expect(card(gm)).toContainText("Armour is not counted");
  await set(gm, card(gm), "Kind of damage", "Bullets and blows");
  await expect(card(gm)).toContainText("Skeinsuit stops 5");
  await expect(card(gm)).not.toContainText("not counted");

  await wound(gm, "Rook", "chest", 1);
  await fromHud(gm, "Thug 1", "Attack");
  await expect(attackWindow(gm).getByLabel("Damage dice")).toHaveValue("10");
});

test("the dead are left out of a gang's attack", async ({ table }) => {
  const { gm } = await table.open();
  await wound(gm, "Thug 1", "chest", 99);
  await applyAll(gm);
  await gm.select("Thug 1", "Thug 2", "Thug 4");
  await fromHud(gm, "Thug 2", "Attack");
  await expect(attackWindow(gm)).toContainText("Thug 1 is left out: Dead");
  await expect(button(attackWindow(gm), "All 2 attack")).toBeVisible();
});

test("the sweep asks before it applies a hit from an earlier fight", async ({ table }) => {
  const { gm } = await table.open();
  await wound(gm, "Rook", "chest", 5);
  await gm.combat("End Combat");
  await press(gm, gm, "Apply every waiting hit");
  await press(gm, gm, "No");
  expect(await stamina(gm, "Rook")).toBe(55);
  await press(gm, gm, "Apply every waiting hit");
  await press(gm, gm, "Yes");
  await expect(gm.notifications).toContainText(["Hits applied: 1"]);
  expect(await stamina(gm, "Rook")).toBe(50);
});

test("a skill corrected on a plain roll's card is there for the next roll", async ({ table }) => {
  const { gm, player } = await table.open({ system: "worldbuilding" });
  await player.chat("/r 1d100cs<=55 # attack", { dice: { d100: 15 } });
  await set(gm, card(gm), "Skill level", 1);
  await pick(player, "head");
  await player.chat("/r 1d100cs<=55 # attack", { dice: { d100: 35 } });
  await expect(windowOf(player, "bump")).toContainText("Right arm");
});

test("a hidden attacker's weapon and dice stay hidden from its victim", async ({ table }) => {
  const { gm, player } = await table.open();
  await gm.select("Thug 1");
  await gm.evaluate(() => canvas.tokens.controlled[0].document.update({ hidden: true }).then(() => null));
  await attack(gm, { attacker: "Thug 1", targets: ["Rook"], weapon: "Auto Pistol", dice: { d100: 15 } });
  await expect(card(player)).toContainText(/Someone → Rook.*Stamina/s);
  await expect(card(player)).not.toContainText(/Auto Pistol|1d10|Rolled/);
});
