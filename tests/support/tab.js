import { GlobalWindow } from "happy-dom";
import { idOf } from "../../practice/shared/protocol.ts";
import { ENGLISH, languageOf } from "./files.js";

const { DOMParser } = new GlobalWindow();

/** One browser tab, with its own copy of the module and no screen. */
export class Tab {
  /** Any other option overrides the table's for this tab alone, such as `dice3d` or `lang`. `language` is a made-up one. */
  constructor(table, user, name, { language, isModuleOn = true, ...own } = {}) {
    const client = table.practice.seat(user, name, isModuleOn ? own : { ...own, manifest: undefined });
    Object.assign(this, { table, user, name, client, isModuleOn, game: client.globals.game });
    const { lang, strings } = language ?? languageOf(client.i18n.lang);
    Object.assign(client.i18n, { lang, translations: strings, _fallback: ENGLISH.strings });
  }

  start() {
    this.client.globals.foundry.applications.api = {
      ApplicationV2: class {},
      HandlebarsApplicationMixin: (Base) => Base,
    };
    this.loadModule({ document: { querySelectorAll: () => [] }, DOMParser });
    return this.client.start();
  }

  /** Runs the module's script among Foundry's globals and those of the `page`. */
  loadModule(page) {
    if (!this.isModuleOn) return;
    const { table } = this;
    const { globals } = this.client;
    this.module = table.runModule({
      ...page,
      ...globals,
      ...table.clock.globalsFor(() => this.isOpen, this.client.connection.whenAwake),
      console: { ...console, error: (error) => table.errors.push(error) },
      Roll: class extends globals.Roll {
        evaluate(options) {
          table.rolls++;
          return super.evaluate(options);
        }
      },
    });
  }

  get isOpen() {
    return this.table.hub.seats.includes(this.name);
  }

  /** Every notification since the tab opened. */
  get notices() {
    return this.client.notices.map(({ message }) => message);
  }

  token(name) {
    return this.game.scenes.active.tokens.get(idOf(name));
  }

  actor(name) {
    return this.token(name).actor;
  }

  /** Gives the refusal in the user's words, or nothing when the request was done. */
  ask(request) {
    return this.track(
      this.module.ask(request).catch((error) => {
        if (!error.text) throw error;
        return this.module.words(error.text);
      }),
    );
  }

  /** The table is not settled until this is, or the tab closes. */
  track(promise) {
    const work = { tab: this };
    this.table.work.add(work);
    return promise.finally(() => this.table.work.delete(work));
  }

  /** Presses Attack on the game system's own sheet. */
  attackFromSheet(attacker, weapon, targets, choices = {}) {
    const { client } = this;
    targets.forEach((name, index) => client.canvas.tokens.get(idOf(name)).setTarget(true, { releaseOthers: !index }));
    const actor = this.actor(attacker);
    return this.track(client.host.attack(client, actor, actor.items.getName(weapon), choices));
  }
}
