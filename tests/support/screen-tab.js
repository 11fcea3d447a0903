import { idOf } from "../../practice/shared/protocol.ts";
import { openScreen } from "./screen.js";
import { Tab } from "./tab.js";
import { leadIn, MODULE } from "./headless-table.js";
import { textOf, View } from "./view.js";

/** A d100 roll that lands on each part of a human, by its tens digit. */
const ROLLS = { head: 6, chest: 15, abdomen: 35, "right-arm": 45, "right-hand": 55, "left-arm": 65, "right-leg": 85 };

/** A tab that draws its chat log and the module's windows. Whatever its user does lets the table settle. */
export class ScreenTab extends Tab {
  async start() {
    this.screen = openScreen(this.client, this.table.clock.globalsFor(() => this.isOpen).setTimeout);
    this.loadModule(this.screen.globals);
    await this.client.start(this.screen.draw);
  }

  get api() {
    return this.game.modules.get(MODULE).api;
  }

  /** Everything on the screen. */
  get page() {
    return new View(this, "page", () => this.screen.window.document.body);
  }

  /** The text of every chat message, the oldest first. */
  get messages() {
    return this.page.texts(".chat-message");
  }

  /** The text of every hit card, the oldest first. */
  get cards() {
    return this.#drawn("→").map(textOf);
  }

  /** The newest hit card, or the one at an index. */
  card(index = -1) {
    return new View(this, "hit card", () => this.#drawn("→").at(index));
  }

  /** The newest of the module's messages that holds this text. */
  notice(text) {
    return new View(this, `message with “${text}”`, () => this.#drawn(text).at(-1));
  }

  /** An open window: "bump", "attack", "cover", "body-window" or "mapping". */
  window(name) {
    return this.page.within(`.hitloc-window.hitloc-${name}`, -1);
  }

  get bump() {
    return this.window("bump");
  }

  /** An open question with Yes and No. */
  get dialog() {
    return this.page.within(".application.dialog");
  }

  /** Every warning and error notification since the tab opened. */
  get warnings() {
    return this.client.notices.filter(({ type }) => type !== "info").map(({ message }) => message);
  }

  /** The names of the effect icons on a token. */
  icons(name) {
    return this.actor(name)._icons.map((effect) => effect.name);
  }

  /** The same, each with the seconds that it has left. */
  clocks(name) {
    const shown = this.actor(name)._icons;
    return shown.map(({ name, flags }) => [name, leadIn(flags).clock?.left].filter(Boolean).join(" "));
  }

  /** The names that the combat tracker marks as defeated. */
  get defeated() {
    return this.game.combat.turns.filter(({ defeated }) => defeated).map(({ token }) => token.name);
  }

  /** Queues the next dice, such as `{ d100: 42, d10: [3, 4] }`, does something, and lets the table settle. */
  async act(action, dice = {}) {
    this.table.hub.dice.force(dice);
    return this.table.after(action());
  }

  /** Selects exactly these tokens. */
  select(...names) {
    return this.act(() => this.client.canvas._select(this.#placed(names)));
  }

  /** Targets exactly these tokens. */
  target(...names) {
    return this.act(() => this.client.canvas._target(this.client.user, this.#placed(names)));
  }

  /** Runs the command of a keybinding, such as "applyWaiting" or "aftermath". */
  command(name) {
    return this.act(() => this.client.keybindings.get(`${MODULE}.${name}`).onDown({}));
  }

  /** Selects tokens, and opens "aim", "attack", "cover" or "body" for them. */
  async open(command, ...names) {
    await this.select(...names);
    await this.command(command);
    const aim = this.game.settings.get(MODULE, "ruleset") === "house" ? "aim" : "attack";
    return this.window({ body: "body-window", aim }[command] ?? command);
  }

  /** Attacks from the game system's sheet, as the selected token. Takes `dice` and the sheet's `RollChoices`. */
  attack(weapon, { dice, ...choices } = {}) {
    const { client } = this;
    const actor = client.canvas.tokens.controlled.at(-1)?.actor ?? client.user.character;
    const all = { audience: "public", modifier: client.host.openingModifier ?? 0, ...choices };
    return this.act(() => client.host.attack(client, actor, actor.items.getName(weapon), all), dice);
  }

  /** Attacks through the API, with token names for uuids. */
  declare({ attacker, targets, dice, ...rest }) {
    const uuidOf = (name) => this.token(name).uuid;
    return this.act(() => this.api.attack({ ...rest, attacker: uuidOf(attacker), targets: targets.map(uuidOf) }), dice);
  }

  /** Calls `api.hurt`, with token names for uuids. */
  hurt(names, hurt, dice) {
    return this.act(() => this.api.hurt({ ...hurt, targets: names.map((name) => this.token(name).uuid) }), dice);
  }

  heal(names, healing, dice) {
    return this.act(() => this.api.heal({ ...healing, targets: names.map((name) => this.token(name).uuid) }), dice);
  }

  /** Posts a waiting Star Frontiers hit of exactly this much damage on this part. */
  wound(victim, part, damage) {
    const shot = { attacker: "Thug 3", targets: [victim], values: { chance: 95, skill: 0 } };
    return this.declare({ ...shot, damage: String(damage), dice: { d100: ROLLS[part] } });
  }

  async aimAt(shooter, part) {
    const window = await this.open("aim", shooter);
    await window.pick(part);
    // The Aim window closes at the click.
    if (window.isShown) await window.press("Aim my next attack");
  }

  async takeCover(name, preset) {
    await (await this.open("cover", name)).press(new RegExp(`^${preset}`));
  }

  /** Sends a line of chat, such as "/r 1d100 # attack". */
  chat(text, dice) {
    const form = this.page.within("#chat-form").element;
    form.querySelector("input").value = text;
    return this.act(() => form.requestSubmit(), dice);
  }

  /** Opens the context menu of the newest chat message, or the one at an index. */
  menu(index = -1) {
    const event = new this.screen.window.MouseEvent("contextmenu", { bubbles: true });
    this.page.within(".chat-message", index).element.dispatchEvent(event);
    return this.page.within("#context-menu");
  }

  /** Calls "nextTurn", "nextRound", "previousRound" or "delete" on the combat. */
  async combat(method, times = 1) {
    for (let time = 0; time < times; time++) await this.act(() => this.game.combat[method]());
  }

  setSetting(key, value) {
    return this.act(() => this.game.settings.set(MODULE, key, value));
  }

  updateActor(name, changes) {
    return this.act(() => this.actor(name).update(changes));
  }

  /** Types a loss, such as -7, on a token's first bar. */
  takeOffBar(name, amount, dice) {
    const { attribute } = this.token(name).getBarAttribute("bar1");
    return this.act(() => this.actor(name).modifyTokenAttribute(attribute, -amount, true), dice);
  }

  setStamina(name, value) {
    return this.updateActor(name, { "system.stamina.value": value });
  }

  #placed(names) {
    return names.map((name) => this.client.canvas.tokens.get(idOf(name)));
  }

  #drawn(text) {
    return [...this.page.element.querySelectorAll(".hitloc-card")].filter((card) => textOf(card).includes(text));
  }
}
