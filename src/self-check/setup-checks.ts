import { valueAt } from "../foundry/documents.ts";
import { MODULE } from "../foundry/flags.ts";
import { chosenPrivacy, isStatus } from "../foundry/generations.ts";
import { hasTranslation, localizeHtml } from "../foundry/language.ts";
import { currentRuleset, mappedPaths, ownPlans, setting } from "../foundry/settings.ts";
import { ask } from "../referee/ask.ts";
import { isWriter } from "../referee/writer/writer.ts";
import { type Checks, comesTrue, same, Skipped } from "./check.ts";

function keyClashes(): string[] {
  const keys = [...(game.keybindings.bindings ?? [])].flatMap(([action, bindings]) =>
    bindings.map(({ key, modifiers }) => ({ action, press: [...modifiers.toSorted(), key].join("+") })),
  );
  const isOurs = ({ action }: { action: string }): boolean => action.startsWith(`${MODULE}.`);
  const ours = keys.filter(isOurs).map(({ press }) => press);
  return keys.filter((key) => !isOurs(key) && ours.includes(key.press)).map((key) => `${key.press} ${key.action}`);
}

export const setupChecks: Checks = {
  "Translations are loaded, and text is escaped"() {
    same("a key and a missing one", [hasTranslation("title"), hasTranslation("title-of-nothing")], [true, false]);
    same("escaped", localizeHtml("<b>&"), "&lt;b&gt;&amp;");
  },

  "Settings and their menus are registered, and can be read"() {
    same("ruleset", currentRuleset().id, setting("ruleset"));
    same("menu", game.settings.menus.has(`${MODULE}.pathsMenu`), true);
    // Each throws when what is stored cannot be read.
    mappedPaths();
    ownPlans();
    chosenPrivacy();
  },

  async "A tab of the active GM has stored its claim to write"() {
    const isClaimed = (): boolean => valueAt(Object(setting("writer")) as object, "user") === game.users.activeGM?.id;
    same("claimed", await comesTrue(isClaimed), true);
  },

  async "A request reaches the writing tab, which knows its sender"() {
    same("socket in the manifest", game.modules.get(MODULE)?.socket, true);
    if (isWriter()) throw new Skipped("this is the writing tab; run it again in a second tab, or as a second GM");
    // Only a GM may ask this, and it does nothing.
    await ask({ action: "resume", messages: [], value: false });
  },

  "The registered statuses can be listed"() {
    const ids = Object.values(CONFIG.statusEffects).map((status) => valueAt(status, "id"));
    same("the kinds of their ids", [...new Set(ids.map((id) => typeof id))], ["string"]);
    same("an unknown one", isStatus(`${MODULE}-nothing`), false);
    same("the defeated status", typeof CONFIG.specialStatusEffects.DEFEATED, "string");
  },

  "The keys are registered, and no other package uses them"() {
    same("registered", game.keybindings.bindings?.has(`${MODULE}.attack`), true);
    same("shared keys", keyClashes(), []);
  },

  "The token controls have the Attack tool"() {
    if (!canvas.ready) throw new Skipped("needs a scene on the canvas");
    same("button", valueAt(ui, `controls.controls.tokens.tools.${MODULE}-attack.button`), true);
  },
};
