import { test as base, expect } from "@playwright/test";

export { expect };

const MODULE_ID = "hit-locations";
/** What a `Table` listens to. */
const PAGE_EVENTS = ["pageerror", "console", "request", "requestfinished", "requestfailed", "framedetached"];

/** One user's frame. Its locators survive a reload. */
class Seat {
  constructor(table, name) {
    this.table = table;
    this.name = name;
    this.frame = table.page.frameLocator(`iframe[name="${name}"]`);
    this.messages = this.locator("#chat-log > .chat-message");
    this.windows = this.locator(".application");
    this.notifications = this.locator("#notifications .notification");
    this.sheet = this.locator("#sheet");
    this.hud = this.locator("#token-hud");
    this.tracker = this.locator("#combat");
  }

  locator(...args) {
    return this.frame.locator(...args);
  }

  getByRole(...args) {
    return this.frame.getByRole(...args);
  }

  getByText(...args) {
    return this.frame.getByText(...args);
  }

  getByLabel(...args) {
    return this.frame.getByLabel(...args);
  }

  /** Runs in the seat, among Foundry's globals. */
  async evaluate(script, argument) {
    const element = await this.table.page.locator(`iframe[name="${this.name}"]`).elementHandle();
    return (await element.contentFrame()).evaluate(script, argument);
  }

  /** By the name that the token had when the table opened, or the name that this seat sees. */
  token(name) {
    const id = name
      .replace(/[^a-z\d]/gi, "")
      .padEnd(16, "0")
      .slice(0, 16);
    return this.locator(`.token[data-token-id="${id}"]`).or(
      this.locator("#map").getByRole("button", { name, exact: true }),
    );
  }

  /** The names of the effect icons on a token. */
  icons(name) {
    return this.token(name)
      .locator(".effect")
      .evaluateAll((icons) => icons.map((icon) => icon.title));
  }

  async #mark(names, state) {
    await this.evaluate((state) => {
      const { canvas, user } = globalThis.practice;
      if (state === "select") canvas._select([]);
      else canvas._target(user, []);
    }, state);
    await this.locator(`[data-tool="${state}"]`).dispatchEvent("click");
    // Sent straight to the token, which a window may be covering.
    for (const name of names) await this.token(name).dispatchEvent("click", { shiftKey: true });
    await this.locator('[data-tool="select"]').dispatchEvent("click");
  }

  /** Selects exactly these tokens; the sheet shows the last. */
  select(...names) {
    return this.#mark(names, "select");
  }

  /** Targets exactly these tokens. */
  target(...names) {
    return this.#mark(names, "target");
  }

  async openHud(name) {
    await this.token(name).dispatchEvent("contextmenu");
    await expect(this.hud).toBeAttached();
    return this.hud;
  }

  /** Attacks from the sheet. `dice` is as for `table.force`; `audience` is public, gm, blind or self. */
  async attack(weapon, { dice, shots, burst, careful, modifier, audience, settle = true } = {}) {
    const name = `Attack with ${weapon}`;
    const row = this.sheet.locator(".weapon").filter({ has: this.getByRole("button", { name, exact: true }) });
    if (dice) await this.table.force(dice);
    if (audience) await this.getByLabel("Who sees rolls").selectOption(audience);
    if (modifier !== undefined) await this.sheet.getByLabel("Attack modifier").fill(String(modifier));
    if (shots) await row.locator("[name=shots]").selectOption(String(shots));
    if (burst !== undefined) await row.locator("[name=burst]").evaluate((box, on) => (box.checked = on), burst);
    if (careful !== undefined) await row.locator("[name=careful]").evaluate((box, on) => (box.checked = on), careful);
    await row.getByRole("button", { name }).dispatchEvent("click");
    if (settle) await this.table.settled();
  }

  async chat(text, { dice } = {}) {
    if (dice) await this.table.force(dice);
    await this.getByLabel("Chat message").fill(text);
    await this.getByLabel("Chat message").press("Enter");
    await this.table.settled();
  }

  /** Presses a tracker button: "Next Turn", "Next Round", "Previous Round", "End Combat" or "Begin Combat". */
  async combat(button, times = 1) {
    for (let press = 0; press < times; press++) {
      await this.tracker.getByRole("button", { name: button }).dispatchEvent("click");
      await this.table.settled();
    }
  }

  async viewScene(label) {
    await this.locator("#seat-bar select").selectOption({ label });
  }

  async setSetting(key, value, namespace = MODULE_ID) {
    await this.evaluate((setting) => game.settings.set(...setting), [namespace, key, value]);
    await this.table.settled();
  }

  /** The actor of the token with this name, in any scene, or else the base actor. */
  #actorUuid(name) {
    return this.evaluate((name) => {
      const token = game.scenes.contents.flatMap((scene) => scene.tokens.contents).find((token) => token.name === name);
      const actor = token?.actor ?? game.actors.getName(name);
      if (!actor) throw new Error(`No token or actor is named "${name}".`);
      return actor.uuid;
    }, name);
  }

  /** An actor as this seat knows it, with derived values. */
  async actor(name) {
    return this.evaluate(
      (uuid) => {
        const actor = fromUuidSync(uuid);
        const { items, effects } = actor.toObject();
        return {
          uuid,
          name: actor.name,
          system: actor.system,
          flags: actor.flags,
          statuses: [...actor.statuses],
          items,
          effects,
        };
      },
      await this.#actorUuid(name),
    );
  }

  async updateActor(name, changes) {
    await this.evaluate(
      async ([uuid, changes]) => void (await fromUuidSync(uuid).update(changes)),
      [await this.#actorUuid(name), changes],
    );
    await this.table.settled();
  }

  /** Every notification since the seat loaded, as `{ type, message }`. */
  notices() {
    return this.evaluate(() => globalThis.practice.notices.map(({ type, message }) => ({ type, message })));
  }

  async reload() {
    await this.table.call("reload", this.name);
    await this.table.settled();
  }

  /** The seat hears nothing, and its timers wait, until `wake`. */
  freeze() {
    return this.table.call("freeze", this.name);
  }

  async wake() {
    await this.table.call("wake", this.name);
    await this.table.settled();
  }

  async close() {
    await this.table.call("close", this.name);
    await this.table.settled();
  }
}

/** The top page's `window.table`, for tests. */
export class Table {
  errors = [];
  #expected = [];
  #requests = new Set();

  constructor(page, core) {
    this.page = page;
    this.core = core;
    this.gm = this.seat("gm");
    this.player = this.seat("player");
    page.on("pageerror", (error) => this.errors.push(error.stack || error.message));
    page.on("console", (message) => {
      if (message.type() === "error") this.errors.push(`${message.text()} (${message.location().url})`);
    });
    page.on("request", (request) => this.#requests.add(request));
    page.on("requestfinished", (request) => this.#requests.delete(request));
    page.on("requestfailed", (request) => this.#requests.delete(request));
    page.on("framedetached", (frame) => {
      for (const request of this.#requests) if (request.frame() === frame) this.#requests.delete(request);
    });
  }

  /**
   * Takes the page's query options, with `seats` as an array and `settings` as the module's own keys. The chat log is
   * empty, unless `settings: { welcomed: false }` asks for the first-run card.
   */
  async open({ settings = {}, ...options } = {}) {
    const stored = Object.entries({ welcomed: true, ...settings }).map(([key, value]) => [
      key.includes(".") ? key : `${MODULE_ID}.${key}`,
      value,
    ]);
    const query = Object.entries({
      seed: 1,
      core: this.core,
      ...options,
      settings: JSON.stringify(Object.fromEntries(stored)),
    });
    this.#requests.clear();
    await this.page.goto(`./?${new URLSearchParams(query.filter(([, value]) => value !== undefined))}`);
    await this.page.evaluate(
      () => window.table?.ready ?? Promise.reject(new Error(document.querySelector("main").innerText)),
    );
    await this.settled();
    await this.page.evaluate(() => {
      // Only the writer answers a request, and only once it has caught up. This one finds nothing to do in a new world.
      const seats = [...document.querySelectorAll("iframe")].map(({ contentWindow }) => contentWindow.game);
      const gm = seats.find((game) => game.user.isActiveGM);
      return gm?.modules.get("hit-locations")?.api?.applyWaiting();
    });
    await this.settled();
    return this;
  }

  seat(name) {
    return new Seat(this, name);
  }

  async add(user) {
    const seat = this.seat(await this.call("add", user));
    await this.settled();
    return seat;
  }

  call(method, ...args) {
    return this.page.evaluate(([method, args]) => window.table[method](...args), [method, args]);
  }

  /** Waits until no message, render or download is under way. It does not wait for the module's own timers. */
  async settled() {
    for (let quiet = 0; quiet < 2; quiet = this.#requests.size ? 0 : quiet + 1) await this.call("settled");
  }

  /** Queues the next results by die size: `{ d100: 42, d10: [3, 4] }`. */
  force(dice) {
    return this.page.evaluate((dice) => window.table.dice.force(dice), dice);
  }

  /** Every die rolled so far, as `{ faces, result }`. */
  rolled() {
    return this.page.evaluate(() => window.table.dice.rolled);
  }

  /** Every write stored so far. */
  writes() {
    return this.page.evaluate(() => window.table.writes);
  }

  latency(ms) {
    return this.page.evaluate((ms) => void (window.table.latency = ms), ms);
  }

  fail(pattern, options) {
    return this.call("fail", pattern, options);
  }

  hold(pattern, options) {
    return this.call("hold", pattern, options);
  }

  loseAnswer(pattern, options) {
    return this.call("loseAnswer", pattern, options);
  }

  async release() {
    await this.call("release");
    await this.settled();
  }

  closeAfter(seat, writes) {
    return this.call("closeAfter", seat.name ?? seat, writes);
  }

  /** Takes effect in each seat as it next loads. */
  switchModule(on) {
    return this.page.evaluate((on) => void (window.table.moduleOn = on), on);
  }

  /** The test now fails unless an error that matches is thrown or logged. */
  expectError(pattern) {
    this.#expected.push(pattern);
  }

  checkErrors() {
    const matches = (error, pattern) => (typeof pattern === "string" ? error.includes(pattern) : pattern.test(error));
    const unexpected = this.errors.filter((error) => !this.#expected.some((pattern) => matches(error, pattern)));
    const missing = this.#expected.filter((pattern) => !this.errors.some((error) => matches(error, pattern)));
    expect(unexpected, "errors that the test did not expect").toEqual([]);
    expect(missing, "expected errors that never came").toEqual([]);
  }
}

export const test = base.extend({
  // A new page is a new process, which compiles every script again. The table keeps nothing outside its document, so
  // a worker's tests share one page, and each loads the table afresh.
  workerPage: [
    async ({ browser }, use, { project }) => {
      const { baseURL, viewport } = project.use;
      const context = await browser.newContext({ baseURL, viewport });
      await use(await context.newPage());
      await context.close();
    },
    { scope: "worker" },
  ],
  context: async ({ workerPage }, use) => {
    await use(workerPage.context());
    await workerPage.context().clearPermissions();
  },
  page: async ({ workerPage: page }, use) => {
    await use(page);
    // This closes the seats, so that none is heard from in the next test.
    await page.evaluate(() => document.body?.replaceChildren());
    await page.mouse.move(0, 0);
    await page.unrouteAll();
    for (const event of PAGE_EVENTS) page.removeAllListeners(event);
  },
  table: async ({ page }, use, { project }) => {
    const table = new Table(page, project.metadata.core);
    await use(table);
    table.checkErrors();
  },
});
