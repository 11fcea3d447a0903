import { expect, test } from "../support/browser/browser-table.js";

/** A throw-away module that uses each part of the table's screen, and keeps what it saw in `probe`. */
function probeModule() {
  const probe = (globalThis.probe = { events: [] });
  const note = (event) => void probe.events.push(event);
  const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

  class Base extends HandlebarsApplicationMixin(ApplicationV2) {
    static DEFAULT_OPTIONS = { classes: ["base"], window: { title: "PROBE.title" }, position: { width: 300 } };
  }
  class ProbeWindow extends Base {
    static DEFAULT_OPTIONS = {
      id: "probe",
      tag: "form",
      classes: ["probe"],
      actions: {
        count() {
          this.count++;
          this.render();
        },
      },
      form: { submitOnChange: true, handler: (_event, _form, data) => (probe.form = data.object) },
    };
    static PARTS = { main: { template: "modules/hit-locations/window.hbs" } };
    count = 0;
    _prepareContext() {
      return { count: this.count, extra: this.optional?.() };
    }
  }
  const open = () => new ProbeWindow().render({ force: true });
  const control = { label: "PROBE.title", icon: "fa-solid fa-bug" };

  for (const hook of ["init", "i18nInit", "setup", "ready"])
    Hooks.once(hook, () => note(`${hook} ${game.i18n.localize("PROBE.title")}`));
  Hooks.once("init", () => {
    game.settings.register("hit-locations", "loud", {
      name: "Loud",
      hint: "A hint",
      scope: "world",
      config: true,
      type: Boolean,
      default: false,
      onChange: note,
    });
    game.settings.registerMenu("hit-locations", "menu", { label: "Open menu", type: ProbeWindow, restricted: true });
    game.keybindings.register("hit-locations", "open", {
      editable: [{ key: "KeyA", modifiers: ["Shift"] }],
      onDown: open,
    });
  });
  Hooks.on("renderChatMessageHTML", (message, html) => {
    note("render");
    html.querySelector(".message-content").append(message.flags.probe?.text ?? "");
  });
  Hooks.on("renderTokenHUD", (app, element) => element.querySelector(".col.right").append(app.object.document.name));
  Hooks.on("getSceneControlButtons", (controls) => {
    controls.tokens.tools.probe = {
      name: "probe",
      title: "PROBE.title",
      icon: control.icon,
      button: true,
      onChange: open,
    };
  });
  Hooks.on("getHeaderControlsActorSheetV2", (app, controls) => {
    controls.push({ ...control, action: "probe" });
    app.options.actions.probe = () => note(`V2 ${app.document.name}`);
  });
  Hooks.on("getActorSheetHeaderButtons", (app, buttons) =>
    buttons.push({ ...control, onclick: () => note(`V1 ${app.actor.name}`) }),
  );
  Hooks.on("getChatMessageContextOptions", (_log, entries) => {
    const flavor = (target) => note(game.messages.get(target.dataset.messageId).flavor);
    entries.push({
      name: "Probe 13",
      callback: flavor,
      label: "Probe 14",
      onClick: (_event, target) => flavor(target),
    });
  });
}

const FILES = {
  "module.json": JSON.stringify({
    id: "hit-locations",
    version: "0.0.0",
    esmodules: ["probe.js"],
    styles: ["probe.css"],
    languages: [{ lang: "en", path: "en.json" }],
  }),
  "probe.js": `(${probeModule})();`,
  "probe.css": ":where(.probe button) { height: 50px; }",
  "en.json": JSON.stringify({ "PROBE.title": "Probe", PROBE: { count: "Count {count}" } }),
  "window.hbs": `<div><button type="button" id="count" data-action="count">{{localize "PROBE.count" count=count}}</button>
    <input type="number" name="a.b" aria-label="Number"><input type="checkbox" name="on"></div>`,
};

const events = (seat) => seat.evaluate(() => globalThis.probe.events);
const selected = (seat) => seat.evaluate(() => canvas.tokens.controlled.map(({ name }) => name));

test.beforeEach(({ page }) =>
  page.route("**/modules/hit-locations/*", (route) => {
    const path = route.request().url().split("/").at(-1);
    const contentType = { js: "text/javascript", css: "text/css" }[path.split(".").at(-1)];
    return route.fulfill({ body: FILES[path], contentType });
  }),
);

test("opens ready to shoot, says what it is, and keeps the world over a reload", async ({ table, page }) => {
  const { gm, player } = await table.open();
  await expect(page.getByText("This is not Foundry.")).toBeVisible();
  await expect(player.token("Thug 1")).toHaveClass(/targeted/);
  await expect(player.token("Thug 1").locator(".bar")).toHaveCount(0);
  await expect(gm.token("Thug 1").locator(".bar")).toHaveCount(1);
  await table.force({ d100: 42 });
  await player.getByRole("button", { name: "Attack with Laser Pistol" }).click();
  await expect(gm.messages.locator(".check-roll-card__value")).toContainText(["80", "42"]);
  expect(await table.rolled()).toEqual([{ faces: 100, result: 42 }]);
  expect((await gm.locator("#chat-log").boundingBox()).width).toBe(300);
  await gm.reload();
  expect(await events(gm)).toEqual(["init PROBE.title", "i18nInit Probe", "setup Probe", "render", "ready Probe"]);
});

test("the map selects, targets and moves tokens, and shows their effects", { tag: "@v13" }, async ({ table, page }) => {
  const { gm, player } = await table.open();
  await gm.token("Thug 1").click();
  await gm.token("Guard").click({ modifiers: ["Shift"] });
  expect(await selected(gm)).toEqual(["Thug 1", "Guard"]);
  const [from, to] = [await gm.token("Thug 6").boundingBox(), await gm.token("Thug 8").boundingBox()];
  await page.mouse.move(from.x - 4, from.y - 4);
  await page.mouse.down();
  await page.mouse.move(to.x + to.width, to.y + to.height);
  await page.mouse.up();
  expect(await selected(gm)).toEqual(["Thug 6", "Thug 7", "Thug 8"]);

  await gm.token("Robot").dragTo(gm.locator("#map"), { targetPosition: { x: 20, y: 20 } });
  await expect.poll(() => player.evaluate(() => canvas.scene.tokens.getName("Robot").x)).toBe(0);
  await player.target("Vrusk", "Guard");
  await table.settled();
  expect(await gm.evaluate(() => [...game.users.getName("Player").targets].map(({ name }) => name))).toEqual([
    "Vrusk",
    "Guard",
  ]);

  await gm.token("Thug 3").click({ button: "right" });
  await expect(gm.hud.locator(".col.right")).toContainText("Thug 3");
  await gm.hud.getByRole("button", { name: "Status Effects" }).click();
  await gm.hud.getByRole("button", { name: "Dead" }).click();
  await expect(player.tracker.locator(".defeated")).toHaveText("Thug 3");
  expect(await player.icons("Thug 3")).toEqual(["Dead"]);
  expect(await player.icons("Thug 2")).toEqual([]);
  await gm.viewScene("Landing Field");
  await expect(gm.locator(".token")).toHaveCount(0);
});

test("the sheet edits health, the tracker runs a combat, and both kinds of sheet take header controls", async ({
  table,
}) => {
  const { gm, player } = await table.open();
  await player.sheet.getByRole("button", { name: "Probe" }).click();
  expect(await events(player)).toContain("V2 Rook");
  await gm.combat("Next Turn");
  await expect(player.tracker.locator(".active")).toHaveText("Thug 1");
  await gm.combat("End Combat");
  await expect(player.tracker).toContainText("No combat");
  await gm.select("Guard", "Rook");
  await gm.combat("Begin Combat");
  await expect(player.tracker.locator(".combatant")).toHaveText(["Guard", "Rook"]);

  await table.open({ system: "worldbuilding" });
  await player.sheet.getByRole("button", { name: "Probe" }).click();
  expect(await events(player)).toContain("V1 Rook");
  await player.sheet.getByLabel("Health").fill("12");
  await player.sheet.getByLabel("Health").press("Enter");
  await table.settled();
  expect((await gm.actor("Rook")).system.health.value).toBe(12);
});

test(
  "chat hides a blind roll, strips SVG, redraws on update and has this version's menu",
  { tag: "@v13" },
  async ({ table }) => {
    const { gm, player } = await table.open();
    await player.chat("/br 1d100cs<=55 # attack", { dice: { d100: 37 } });
    await expect(gm.messages).toContainText("37");
    await expect(player.messages.locator(".message-content")).toHaveText("?");
    await gm.messages.click({ button: "right" });
    await gm.getByRole("menuitem", { name: `Probe ${table.core}` }).click();
    expect(await events(gm)).toContain("attack");
    const stored = await gm.evaluate(async () => {
      const message = await ChatMessage.create({ content: '<p onclick="x()" data-a="1">Hi<svg></svg></p>' });
      await message.update({ "flags.probe.text": "again" });
      return message.content;
    });
    expect(stored).toBe('<p data-a="1">Hi</p>');
    await expect(player.messages.last()).toContainText("Hiagain");
  },
);

test("a window merges its options, acts, submits, keeps the focus, stays in its seat and closes", async ({
  table,
  page,
}) => {
  const { gm } = await table.open({ seats: ["gm"] });
  await gm.token("Rook").press("Shift+KeyA");
  await expect(gm.windows).toHaveClass("application base probe");
  await expect(gm.windows.locator(".window-title")).toHaveText("Probe");
  await gm.getByRole("button", { name: "Count 0" }).click();
  await expect(gm.getByRole("button", { name: "Count 1" })).toBeFocused();
  await expect(gm.locator("#count")).toHaveCSS("height", "50px");
  await gm.getByLabel("Number").fill("4");
  await gm.getByLabel("Number").blur();
  expect(await gm.evaluate(() => globalThis.probe.form)).toEqual({ "a.b": 4, on: false });
  await gm.windows.locator(".window-title").hover();
  await page.mouse.down();
  await page.mouse.move(5, 400);
  await page.mouse.up();
  expect((await gm.windows.boundingBox()).x).toBe(0);
  await page.keyboard.press("Escape");
  await expect(gm.windows).toHaveCount(0);
  await gm.locator('[data-tool="probe"]').click();
  await expect(gm.windows).toHaveCount(1);

  const ask = () => gm.evaluate(() => foundry.applications.api.DialogV2.confirm({ content: "Sure?" }));
  expect((await Promise.all([ask(), gm.getByRole("button", { name: "Yes" }).click()]))[0]).toBe(true);
  expect(
    (await Promise.all([ask(), gm.getByRole("button", { name: "No", exact: true }).press("Escape")]))[0],
  ).toBeNull();
});

test("the settings window saves for every seat and opens menus", async ({ table }) => {
  const { gm, player } = await table.open();
  await gm.getByRole("button", { name: "Game Settings" }).click();
  await expect(gm.windows.locator(".hint")).toHaveText("A hint");
  await gm.getByLabel("Loud").check();
  await gm.getByRole("button", { name: "Save Changes" }).click();
  await expect.poll(() => events(player)).toContain(true);
  await gm.getByRole("button", { name: "Game Settings" }).click();
  await gm.getByRole("button", { name: "Open menu" }).click();
  await expect(gm.locator("#probe")).toBeVisible();
});

test("a test can add seats, close one mid-write, switch the module on, and must expect each error", async ({
  table,
}) => {
  const { gm } = await table.open({ seats: ["gm"], module: "off", settings: { loud: true } });
  await table.switchModule(true);
  const tab = await table.add("gm");
  expect(await tab.evaluate(() => game.settings.get("hit-locations", "loud"))).toBe(true);
  expect(await gm.evaluate(() => game.modules.size)).toBe(0);
  await table.latency(50);
  await table.closeAfter(gm, 1);
  await gm.evaluate(
    () => void ChatMessage.create({ content: "one" }).then(() => ChatMessage.create({ content: "two" })),
  );
  await table.settled();
  expect((await table.writes()).map(({ seat, data }) => ({ seat, content: data[0].content }))).toEqual([
    { seat: "gm", content: "one" },
  ]);
  await expect(table.page.locator("iframe")).toHaveAttribute("name", "gm-tab2");

  await tab.evaluate(() => void setTimeout(() => game.playlists));
  await expect.poll(() => table.errors).toHaveLength(1);
  expect(() => table.checkErrors()).toThrow("did not expect");
  table.expectError("does not model game.playlists");
});

test("the pickers open another world, and a bad address names its fault", async ({ table, page }) => {
  await table.open({ seats: ["player"] });
  await page.getByLabel("Rules").selectOption("fuzion");
  await expect(table.player.sheet).toContainText("Heavy Pistol");
  await expect(table.open({ system: "chess" })).rejects.toThrow("system=chess is not one of");
});

test("a frozen seat's messages and timers wait until it wakes", async ({ table }) => {
  const { gm, player } = await table.open({ module: "off" });
  await player.freeze();
  await player.evaluate(() => void setTimeout(() => (globalThis.rang = true)));
  await gm.chat("Wake up");
  const seen = () => player.evaluate(() => ({ messages: game.messages.size, timerRang: globalThis.rang === true }));
  expect(await seen()).toEqual({ messages: 0, timerRang: false });
  await player.wake();
  expect(await seen()).toEqual({ messages: 1, timerRang: true });
});

test("a click opens a door, and the GM's wall sheet saves what a module adds to it", async ({ table }) => {
  const { gm, player } = await table.open();
  await player.getByRole("button", { name: "Door" }).click();
  await expect(gm.getByRole("button", { name: "Door" })).toHaveAttribute("aria-expanded", "true");
  await gm.evaluate(() => {
    Hooks.on("renderWallConfig", (_app, element) =>
      element.querySelector("footer").insertAdjacentHTML("beforebegin", '<input name="flags.world.note" value="oak">'),
    );
  });
  await gm.locator(".wall.door").click({ button: "right" });
  await gm.locator('[name="door"]').selectOption("Secret door");
  await gm.getByRole("button", { name: "Save", exact: true }).click();
  await expect(player.locator(".wall.door")).toHaveCount(0);
  const flags = await player.evaluate(() => canvas.scene.walls.find(({ door }) => door === 2).flags);
  expect(flags).toEqual({ world: { note: "oak" } });
});
