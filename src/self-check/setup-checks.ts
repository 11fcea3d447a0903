import { valueAt } from "../foundry/documents.ts";
import { MODULE } from "../foundry/flags.ts";
import { chosenPrivacy, isStatus, statuses } from "../foundry/generations.ts";
import { hasTranslation, localize, localizeHtml } from "../foundry/language.ts";
import { currentRuleset, isSaved, mappedPaths, ownPlans, setting } from "../foundry/settings.ts";
import { adapter } from "../adapters/current.ts";
import { ask } from "../referee/ask.ts";
import { isWriter, writerClaim } from "../referee/writer/election.ts";
import { assertEqual, type Checks, Skipped, waitUntil } from "./check.ts";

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
    assertEqual(
      "a key and a missing one",
      [hasTranslation("title"), hasTranslation("title-of-nothing")],
      [true, false],
    );
    assertEqual("escaped", localizeHtml("<b>&"), "&lt;b&gt;&amp;");
  },

  "Settings and their menus are registered, and can be read"() {
    assertEqual("ruleset", currentRuleset().id, setting("ruleset"));
    assertEqual("menu", game.settings.menus.has(`${MODULE}.pathsMenu`), true);
    // Each throws when what is stored cannot be read.
    mappedPaths();
    ownPlans();
    chosenPrivacy();
  },

  "A setting that was saved can be told from one at its default"() {
    assertEqual("a key that is never saved", isSaved("never-saved"), false);
    if (setting("welcomed")) assertEqual("a key that is not at its default", isSaved("welcomed"), true);
  },

  async "A tab of the active GM has stored its claim to write"() {
    const isClaimed = (): boolean => game.users.some((user) => user.isActiveGM && writerClaim(user).user === user.id);
    assertEqual("claimed", await waitUntil(isClaimed), true);
  },

  async "A request reaches the writing tab, which knows its sender"() {
    assertEqual("socket in the manifest", game.modules.get(MODULE)?.socket, true);
    if (isWriter()) throw new Skipped("this is the writing tab; run it again in a second tab, or as a second GM");
    // Only a GM may ask this, and it does nothing.
    await ask({ action: "resume", messages: [], value: false });
  },

  "The game system's sheet attacks can be taken over, where that needs its methods"() {
    assertEqual("our hook among the listeners", Boolean(Hooks.events.preCreateChatMessage?.length), true);
    assertEqual("our setting among the registered", game.settings.settings.has(`${MODULE}.ruleset` as never), true);
    const obstacle = adapter().takeover?.obstacle();
    if (obstacle?.key === "host.standingBack.damage") throw new Skipped("the game system applies damage itself");
    assertEqual("what is in the way", obstacle ? localize(obstacle) : "", "");
  },

  "The registered statuses can be listed"() {
    const ids = Object.values(CONFIG.statusEffects).map((status) => valueAt(status, "id"));
    assertEqual("the kinds of their ids", [...new Set(ids.map((id) => typeof id))], ["string"]);
    assertEqual(
      "those without an image",
      statuses().filter(({ img }) => !img),
      [],
    );
    assertEqual("an unknown one", isStatus(`${MODULE}-nothing`), false);
    assertEqual("the defeated status", typeof CONFIG.specialStatusEffects.DEFEATED, "string");
    assertEqual("the invisible status", typeof CONFIG.specialStatusEffects.INVISIBLE, "string");
  },

  "The chat log says whether it is scrolled to its end"() {
    assertEqual("isAtBottom", typeof valueAt(ui, "chat.isAtBottom"), "boolean");
  },

  "The keys are registered, and no other package uses them"() {
    assertEqual("registered", game.keybindings.bindings?.has(`${MODULE}.attack`), true);
    assertEqual("shared keys", keyClashes(), []);
  },

  "The token controls have the Attack tool, and the canvas can float words"() {
    if (!canvas.ready) throw new Skipped("needs a scene on the canvas");
    assertEqual("button", valueAt(ui, `controls.controls.tokens.tools.${MODULE}-attack.button`), true);
    assertEqual("scrolling text", typeof canvas.interface?.createScrollingText, "function");
  },
};
