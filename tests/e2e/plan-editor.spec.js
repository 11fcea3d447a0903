import { readFile } from "node:fs/promises";
import axe from "axe-core";
import { GARBLED } from "../unit/rules/tables/fuzion-table.js";
import { expect, test } from "../support/browser/browser-table.js";

async function openEditor(gm) {
  await gm.evaluate(async () => {
    const { type } = game.settings.menus.get("hit-locations.plansMenu");
    await new type().render({ force: true });
  });
  const window = gm.locator("#hitloc-plan-editor");
  await expect(window).toBeVisible();
  const press = async (name) => {
    await window.getByRole("button", { name, exact: true }).click();
    await gm.table.settled();
  };
  return {
    window,
    press,
    field: (label) => window.getByLabel(label, { exact: true }),
    choose: (name) => window.getByRole("combobox", { name, exact: true }),
    odds: (row) => window.locator(`tbody tr:nth-child(${row}) .hitloc-number`),
    plans: window.locator(".hitloc-plan-list strong"),
    async open(name) {
      await window.locator(".hitloc-plan-list").getByText(name, { exact: true }).click();
      await gm.table.settled();
    },
    async paste(text, html) {
      await press("Import a table");
      await window.locator("textarea").evaluate(
        (box, [plain, markup]) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", plain);
          if (markup) clipboardData.setData("text/html", markup);
          box.select();
          box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
        },
        [text, html],
      );
      await expect(window.locator(".hitloc-plan-notes")).toBeVisible();
      await gm.table.settled();
    },
    drop: (data) =>
      window.evaluate((element, dragged) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.setData("text/plain", JSON.stringify(dragged));
        element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      }, data),
    async upload(name, content) {
      await press("Import a table");
      const chooser = gm.table.page.waitForEvent("filechooser");
      await press("Import a file");
      await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
    },
    async delete() {
      await press("Delete plan");
      await gm.getByRole("button", { name: "Yes" }).click();
      await gm.table.settled();
    },
  };
}

// Tests share a page, and one of them changes its size.
test.afterEach(({ page }, { project }) => page.setViewportSize(project.use.viewport));

const stored = (gm) => gm.evaluate(() => game.settings.get("hit-locations", "plans").plans ?? []);

test("opens on the Sathar, and follows the typing without taking the focus", async ({ table, page }) => {
  const { gm } = await table.open({ seats: "gm" });
  const editor = await openEditor(gm);
  await expect(editor.field("Plan name")).toHaveValue("Sathar (copy)");
  await editor.press("All parts");
  await expect(editor.odds(1)).toHaveText(["10%", "35%"]);

  await editor.field("Rolls, row 1").fill("0-1");
  await expect(editor.window.getByRole("status")).toContainText("Row 2: Upper body overlaps Head on 1.");
  await expect(editor.field("Rolls, row 2")).toHaveAttribute("aria-invalid", "true");
  await editor.press("Save plan");
  expect(await stored(gm)).toEqual([]);
  await expect(editor.field("Rolls, row 2")).toBeFocused();

  await editor.field("Rolls, row 2").fill("2");
  await editor.field("Aim, row 1").fill("");
  await page.keyboard.type("-30");
  await expect(editor.odds(1)).toHaveText(["20%", "20%"]);
  await expect(editor.window.locator("svg text").filter({ hasText: "0–1" })).toBeVisible();
  await expect(editor.field("Aim, row 1")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect.poll(() => stored(gm)).toMatchObject([{ name: "Sathar (copy)" }]);
  expect((await stored(gm))[0].parts[0]).toMatchObject({ id: "head", rolls: [0, 1], aim: -30 });
});

test("at 1366 by 700 a new effect, its warning and the buttons are in sight, and so is the sidebar", async ({
  table,
  page,
}) => {
  const { gm } = await table.open({ seats: "gm", system: "dnd5e", ruleset: "house" });
  await page.setViewportSize({ width: 1366, height: 700 });
  await expect.poll(() => gm.evaluate(() => innerHeight)).toBeLessThanOrEqual(700);
  const { window, press } = await openEditor(gm);
  await window.locator("svg .hitloc-badge[data-part=left-leg]").click();
  await press(/^Add an effect.*Left leg/);
  await expect(window.locator(".is-unfolded .hitloc-sentence")).toBeInViewport({ ratio: 0.99 });
  const areas = await window
    .locator("[data-application-part]:visible")
    .evaluateAll((parts) =>
      parts.map((part) => ({ id: part.dataset.applicationPart, ...part.getBoundingClientRect().toJSON() })),
    );
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  expect(areas.map(({ id }) => id)).toContain("cautions");
  expect(areas.filter((a) => areas.some((b) => a !== b && overlap(a, b))).map(({ id }) => id)).toEqual([]);
  await expect(window.getByRole("button", { name: "Save plan" })).toBeInViewport({ ratio: 1 });
  expect(Math.max(...areas.map(({ right }) => right))).toBeLessThan(1020);
});

test("faults leave the buttons in sight, and a question stays above the editor", async ({ table, page }) => {
  await page.setViewportSize({ width: 1366, height: 700 });
  const { gm } = await table.open({ system: "dnd5e", seats: ["gm"] });
  const { window, press, field } = await openEditor(gm);
  await press("Add an effect: Any part");
  for (const label of ["Value", "How many", "Damage each turn"]) await field(label).fill("@attacker.luck");
  await expect(window.getByRole("status")).toContainText("And 1 more");
  await expect(window.getByRole("button", { name: "Save plan" })).toBeInViewport({ ratio: 1 });
  await press("Delete plan");
  await page.mouse.click(900, 200);
  await gm.getByRole("button", { name: "Yes" }).click();
  await expect(window.getByRole("status")).toBeEmpty();
});

test("no part's name or rolls are cut off on a screen 800 pixels wide", async ({ table }) => {
  const { gm } = await table.open();
  const { window, press } = await openEditor(gm);
  await press("All parts");
  const fields = window.locator("tbody td:is(:nth-child(2), :nth-child(3)) input");
  await expect(fields).toHaveCount(16);
  const cutOff = await fields.evaluateAll((inputs) =>
    inputs.filter((input) => input.scrollWidth > input.clientWidth).map(({ value }) => value),
  );
  expect(cutOff).toEqual([]);
});

test("a new part is guessed from its name, and typed work outlives other plans and the window", async ({
  table,
  page,
}) => {
  const { gm } = await table.open({ seats: "gm" });
  const editor = await openEditor(gm);
  await editor.press("Add a part");
  await page.keyboard.type("Left claw");
  await expect(editor.choose("Side")).toHaveValue("left");
  await editor.press("All parts");
  await expect(editor.field("Counts as, row 9")).toHaveValue("hand");
  await expect(editor.field("Side, row 9")).toHaveValue("left");
  await editor.press("Remove row 1");
  await expect(editor.field("Remove row 1")).toBeFocused();

  await editor.open("Human");
  await expect(editor.field("Plan name")).toHaveValue("Human (copy)");
  await editor.open("Sathar (copy) – not saved");
  await expect(editor.field("Part, row 8")).toHaveValue("Left claw");
  await editor.press("Close Window");
  await openEditor(gm);
  await editor.press("All parts");
  await expect(editor.field("Part, row 8")).toHaveValue("Left claw");
});

test("a pasted table is saved, exported and imported again, and a faulty one changes nothing", async ({
  table,
  page,
}) => {
  const { gm } = await table.open({ seats: "gm", ruleset: "fuzion" });
  const editor = await openEditor(gm);
  await editor.paste(GARBLED);
  await editor.press("Use this table");
  await expect(editor.window).toContainText("Rolled on 3d6");
  await expect(editor.odds(5).first()).toHaveText("25%");
  await editor.press("Save plan");
  const [plan] = await stored(gm);
  expect(plan.parts[1]).toMatchObject({ name: "Hand", like: "hand", multiplier: 0.5, aim: -6 });

  const download = page.waitForEvent("download");
  await editor.press("Export");
  const file = await readFile(await (await download).path(), "utf8");
  const alert = editor.window.locator("footer").getByRole("alert");
  const dated = GARBLED.replace("7-8", "08-Jul");
  await editor.paste(dated);
  await expect(editor.window.getByRole("alert").first()).toContainText("Row 4: “08-Jul” looks like a date");
  await expect(editor.field("Pasted table")).toHaveValue(dated);
  await editor.press("Use this table");
  await expect(editor.field("Pasted table")).toHaveValue(dated);
  await editor.upload("newer.json", file.replace('"version": 1', '"version": 99'));
  await expect(alert).toContainText("newer Hit Locations");
  await editor.upload("huge.csv", "x".repeat(2 ** 20 + 1));
  await expect(alert).toContainText("over 1 MB");
  expect(await stored(gm)).toEqual([plan]);

  await editor.upload("again.json", file);
  await expect(editor.plans.filter({ hasText: "Pasted table" })).toHaveCount(2);
  await editor.press("Save plan");
  expect(await stored(gm)).toEqual([
    plan,
    { ...plan, name: "Pasted table (2)", id: expect.not.stringMatching(plan.id) },
  ]);
});

test("a web page's table is shown as a grid, whose columns the GM can change without losing work", async ({
  table,
  page,
}) => {
  const { gm } = await table.open({ seats: "gm", system: "d20", ruleset: "house" });
  const editor = await openEditor(gm);
  const rows = [
    ["1d10+2", "Location", "Weight", "Effect"],
    ["3-5", "Legs", "0.5", "Speed is halved"],
    ["6-7", "Gizzard", "1", ""],
    ["8-9", "Torso", "1", ""],
    ["10-11", "Torso", "1", ""],
    ["12", "Head", "2", "&lt;b&gt;Stunned"],
  ];
  await editor.paste("", `<table>${rows.map((cells) => `<tr><td>${cells.join("<td>")}`).join("")}</table>`);
  const notes = editor.window.getByRole("group", { name: "Notes on the table" }).getByRole("listitem");
  await expect(notes).toHaveText([
    "Column “Weight” is left out.",
    "The rows of Torso that follow each other are one part.",
  ]);
  await expect(editor.field("Pasted table")).toBeFocused();
  await editor.press("Use this table");
  await expect(editor.window).toContainText("count as the chest: Gizzard.");
  await expect(editor.field("Plan name")).toBeFocused();
  await page.keyboard.type("Troll");
  await editor.field("Region, row 2").selectOption("abdomen");
  await expect(editor.window).not.toContainText("count as the chest");
  await editor.window.locator("button[data-part=head]").click();
  await editor.press("Add an effect: 4. Head");

  await editor.press("Back to the import");
  await editor.field("What column 3 is").selectOption("multiplier");
  const text = await editor.field("Pasted table").inputValue();
  await editor.field("Pasted table").fill(text.replace("6-7", "7"));
  await expect(editor.window.getByRole("alert").first()).toHaveText("Row 3: No part is hit on 6.");
  await editor.press("Use this table");

  await editor.field("Pasted table").fill(text);
  await editor.press("Use this table");
  await expect(editor.field("Damage, row 4")).toHaveValue("2");
  await editor.press("Save plan");
  await expect(gm.getByText("Give Troll to everybody")).toBeVisible();
  await gm.getByRole("button", { name: "No", exact: true }).click();
  await expect(editor.window.getByRole("button", { name: "Back to the import" })).toBeHidden();
  expect(await stored(gm)).toMatchObject([
    {
      name: "Troll",
      dice: { count: 1, faces: 10, offset: 2 },
      parts: [
        { name: "Legs", multiplier: 0.5, note: "Speed is halved" },
        { name: "Gizzard", region: "abdomen" },
        { name: "Torso", rolls: [8, 11] },
        { name: "Head", multiplier: 2, note: "<b>Stunned", effects: [{ condition: "stunned" }] },
      ],
    },
  ]);
});

test("a short file keeps its accents, in UTF-8 and in Windows-1252", async ({ table }) => {
  const { gm } = await table.open({ seats: "gm" });
  const editor = await openEditor(gm);
  for (const encoding of ["utf8", "latin1"]) {
    await editor.upload(`${encoding}.csv`, Buffer.from("d6;Zone\n1-2;Cabeça\n3-6;Perna\n", encoding));
    await expect(editor.field("Pasted table")).toHaveValue(/Cabeça/);
    await editor.press("Use this table");
    await expect(editor.field("Plan name")).toHaveValue(encoding);
    await expect(editor.field("Part, row 1")).toHaveValue("Cabeça");
  }
});

test("a dropped RollTable opens under its name, and another document is refused", async ({ table }) => {
  const { gm } = await table.open({ seats: "gm" });
  const editor = await openEditor(gm);
  await editor.drop({ type: "Actor", uuid: await gm.evaluate(() => game.actors.contents[0].uuid) });
  await expect(editor.window.getByRole("alert")).toContainText("Only a Rollable Table");
  const results = [
    { name: "Head", description: "<p>Sees stars</p>", range: [1, 1] },
    { name: "Body", description: "", range: [2, 6] },
  ];
  const data = { name: "Where it lands", formula: "1d6", results };
  await editor.drop(await gm.evaluate(async (made) => (await RollTable.create(made)).toDragData(), data));
  await editor.press("Use this table");
  await expect(editor.field("Plan name")).toHaveValue("Where it lands");
  await expect(editor.field("Note, row 1")).toHaveValue("Sees stars");
});

test("a failed save keeps the work, and discarding brings the stored plan back", async ({ table }) => {
  const { gm } = await table.open({ seats: "gm" });
  const editor = await openEditor(gm);
  await editor.press("Save plan");
  await editor.field("Plan name").fill("Worm");
  table.expectError("an injected fault");
  await table.fail({ type: "Setting", touches: "hit-locations.plans" });
  await editor.press("Save plan");
  await expect(editor.plans.first()).toHaveText("Worm – not saved");
  await editor.press("Discard changes");
  await expect(editor.field("Plan name")).toHaveValue("Sathar (copy)");
});

test("a hit lands on an own plan, and its card outlives editing and deleting the plan", async ({ table }) => {
  const name = '<b>Zik</b> & "Co"';
  const { gm, player } = await table.open();
  const editor = await openEditor(gm);
  await editor.paste(`d10\tLocation\tDamage\n0-9\t${name}\t2x`);
  await editor.press("Use this table");
  await editor.field("Plan name").fill(name);
  await editor.press("Save plan");
  await editor.press("Close Window");
  await (await gm.openHud("Thug 1")).getByRole("button", { name: /Body/ }).click();
  await gm.getByRole("combobox", { name: "Body plan" }).selectOption({ label: name });
  await table.settled();
  await gm.getByRole("button", { name: "Close Window" }).click();

  await player.attack("Laser Pistol", { dice: { d100: 42, d10: [3, 4, 3, 4] } });
  const card = gm.locator(".hitloc-card").last();
  await expect(card.locator(".hitloc-headline")).toContainText(name);
  await expect(card).toContainText("7 × 2 = 14");

  await openEditor(gm);
  await editor.field("Part").fill("Shell");
  await editor.field("Damage ×").fill("5");
  await editor.press("Save plan");
  await editor.delete();
  expect(await stored(gm)).toEqual([]);
  await gm.reload();

  const stamina = async () => (await gm.actor("Thug 1")).system.stamina.value;
  await expect(card.locator(".hitloc-headline")).toContainText(name);
  await card.getByRole("button", { name: "Apply all" }).click();
  await expect.poll(stamina).toBe(31);
  await card.getByRole("button", { name: "Undo" }).click();
  await expect.poll(stamina).toBe(45);
});

for (const [theme, ruleset] of [
  ["dark", "star-frontiers"],
  ["light", "equestria"],
]) {
  test(`axe finds nothing in the ${theme} theme, and every label is worded`, async ({ table }) => {
    const { gm } = await table.open({ seats: "gm", theme, ruleset });
    const editor = await openEditor(gm);
    await gm.evaluate(axe.source);
    const expectNoViolation = async () => {
      await expect(editor.window).not.toContainText("HITLOC");
      const { violations } = await gm.evaluate(() => globalThis.axe.run("#hitloc-plan-editor .window-content"));
      expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
    };
    await expectNoViolation();
    await editor.paste("d6,Part,Weight,Zielen\n1,Head,2,-6\nany,Toe,1,0\n2-6,Gizzard,1,0");
    await expectNoViolation();
    await editor.press("Use this table");
    await expect(editor.window.getByRole("button", { name: "Save plan" })).toBeInViewport({ ratio: 1 });
    await editor.field("Aim, row 2").fill("hard");
    await table.settled();
    await expectNoViolation();
  });
}
