import { api } from "./api.ts";
import { type ItemDoc, type MessageDoc, valueAt } from "./foundry/documents.ts";
import { FLAGS, hasFlag, MODULE } from "./foundry/flags.ts";
import { currentRuleset, registerSettings } from "./foundry/settings.ts";
import { findUnsavedRuleset, unsavedRuleset } from "./foundry/migrate/unsaved-ruleset.ts";
import { notify, notifyError } from "./foundry/notify.ts";
import {
  isAdapterLoaded,
  loadAdapter,
  onAdapterChanged,
  systemDefaults,
  whenAdapterLoaded,
} from "./adapters/current.ts";
import { noteBar } from "./adapters/bar-drops.ts";
import { text } from "./rules/values/text.ts";
import { flagIfLoaded, resolveOnceLoaded } from "./referee/early-attacks.ts";
import { noteRecent } from "./referee/attack/recent.ts";
import { followBar } from "./referee/watch-damage.ts";
import { showsDice } from "./adapters/reading/flavor.ts";
import { headerOf } from "./referee/card/stored/card.ts";
import { isAftermath } from "./referee/card/stored/notice.ts";
import { type ConditionDoc, documentState, isConditionItem } from "./referee/creature/condition-documents.ts";
import { unlinkedWithConditions, watchClocks } from "./referee/creature/find-actors.ts";
import { promptForBump } from "./ui/bump-prompt.ts";
import { noteOldCard, showCardNews } from "./ui/card-news.ts";
import { visibilityOf } from "./ui/card/card-view.ts";
import { keepingEnd, onRenderMessage, refreshCards, refreshSecrets } from "./ui/card/chat-log.ts";
import { loadDrawings } from "./ui/diagram/drawings/index.ts";
import { loadWelcome } from "./ui/help/load-welcome.ts";
import { onHoverToken } from "./ui/hover.ts";
import { registerMenus } from "./ui/menus.ts";
import { isWithheld } from "./ui/secrets.ts";
import { registerPartials } from "./ui/templates.ts";
import { addTrackerButton, countWaitingOn, recountWaiting } from "./ui/waiting-count.ts";
import { addWallCover } from "./ui/wall-config.ts";
import * as referee from "./referee/events.ts";
import * as controls from "./ui/foundry-controls.ts";

function onEffect(effect: ConditionDoc): void {
  const actor = referee.actorWithEffect(effect);
  watchClocks(actor);
  if (actor) refreshCards(actor.uuid, "conditions");
  if (documentState(effect).statuses.has(CONFIG.specialStatusEffects.INVISIBLE)) refreshSecrets("playersSee");
}

/** Follows a new or edited message, which may also change what other cards show. */
function onMessage(message: MessageDoc): void {
  showCardNews(message);
  countWaitingOn(message);
  promptForBump(message);
  if (isAftermath(message)) refreshCards("conditions");
  if (hasFlag(message, "stamp")) refreshCards(message.id);
}

function onItemChanged(item: ItemDoc): void {
  const { parent } = item;
  if (isConditionItem(item)) onEffect(item);
  refreshCards(parent?.uuid);
  if (parent) referee.onItemsEdited(parent);
}

/** Fetches a ruleset's drawings, and redraws the cards that were drawn without them. */
function fetchDrawings(ruleset: string): void {
  loadDrawings(ruleset).then((wereMissing) => wereMissing && refreshCards("drawings"), notifyError);
}

function fetchWelcome(): void {
  whenAdapterLoaded(() => void loadWelcome().then((wasMissing) => wasMissing && refreshCards("welcome"), notifyError));
}

function registerAllSettings(): void {
  const system = systemDefaults();
  registerSettings({ ...system, ruleset: unsavedRuleset() ?? system?.ruleset }, (key) => {
    referee.onSettingChanged(key);
    refreshCards("settings", key);
    if (key === "ruleset") fetchDrawings(currentRuleset().id);
  });
  fetchDrawings(currentRuleset().id);
}

/** A message that is drawn before the adapter has loaded stays hidden until then, as it may hold a secret. */
function onRender(message: MessageDoc, element: HTMLElement): void {
  const ruleset = headerOf(message)?.ruleset;
  if (ruleset) fetchDrawings(ruleset);
  if (valueAt(message, `${FLAGS}.notice.kind`) === "welcome") fetchWelcome();
  if (isAdapterLoaded()) return onRenderMessage(message, element);
  const { display } = element.style;
  if (MODULE in message.flags || showsDice(message)) element.style.display = "none";
  whenAdapterLoaded(() =>
    keepingEnd(() => {
      element.style.display = display;
      onRenderMessage(message, element);
    }),
  );
}

function reportLoadFailure(error: unknown): void {
  console.error(error);
  const report = (): void => notify(text("refusal.notLoaded"), "error", { permanent: true });
  // The types take the game to be ready always.
  if (game.ready as boolean) report();
  else Hooks.once("ready", report);
}

/** Runs when Foundry is ready and the adapter has loaded. What happened before is read from the stored documents. */
function start(): void {
  if (findUnsavedRuleset()) registerAllSettings();
  listenToWorld();
  for (const message of game.messages) {
    noteOldCard(message);
    noteRecent(message, message.timestamp);
    countWaitingOn(message);
  }
  referee.startReferee();
  refreshCards("conditions");
}

// The hooks that Foundry may call before the adapter has loaded.

Hooks.on("init", () => {
  loadAdapter().catch(reportLoadFailure);
  Object.assign(game.modules.get(MODULE) ?? {}, { api });
  registerPartials();
  controls.registerKeys();
});
Hooks.on("i18nInit", () => {
  registerAllSettings();
  // An adapter decides the default ruleset and which settings are listed. Registering again keeps the saved values.
  onAdapterChanged(registerAllSettings);
  registerMenus();
});
Hooks.on("ready", () => whenAdapterLoaded(start));

Hooks.on("preCreateChatMessage", flagIfLoaded);
Hooks.on("createChatMessage", (message, _options, userId) => resolveOnceLoaded(message, userId));
Hooks.on("renderChatMessageHTML", onRender);
Hooks.on("getSceneControlButtons", controls.addSceneTools);
Hooks.on("renderCombatTracker", addTrackerButton);
Hooks.on("renderWallConfig", addWallCover);
// The types give this hook one entry where Foundry passes the list.
Hooks.on("getHeaderControlsActorSheetV2", controls.addSheetControl as never);
Hooks.on("getActorSheetHeaderButtons", controls.addSheetButton);
Hooks.on("getChatMessageContextOptions", controls.addChatEntry);

/** Every other hook that the module listens to. */
function listenToWorld(): void {
  Hooks.on("userConnected", (user, isConnected) => {
    referee.onUserConnected(user, isConnected);
    refreshCards("users");
  });

  Hooks.on("createChatMessage", (message) => {
    referee.onMessageCreated(message);
    onMessage(message);
  });
  Hooks.on("updateChatMessage", (message, changed, _options, userId) => {
    referee.onMessageEdited(message, changed, userId);
    onMessage(message);
  });
  Hooks.on("deleteChatMessage", (message) => {
    referee.onMessageDeleted(message);
    countWaitingOn(message);
  });
  Hooks.on("diceSoNiceRollStart", (id, context) => {
    const message = game.messages.get(id ?? "");
    if (message && isWithheld(message)) context.blind = true;
  });

  Hooks.on("createActor", (actor) => referee.onActorsArrived([actor]));
  Hooks.on("createScene", (scene) => referee.onActorsArrived(unlinkedWithConditions(scene)));
  Hooks.on("preUpdateActor", (actor, _changed, options) => noteBar(actor, options));
  Hooks.on("updateActor", (actor, changed, options) => {
    referee.onHolderEdited(actor, actor, options);
    referee.onActorEdited(actor, changed);
    followBar(actor, changed, options);
    if ("ownership" in changed) refreshSecrets("playersSee");
    refreshCards(actor.uuid, actor.isToken ? undefined : actor.id);
  });
  Hooks.on("createItem", onItemChanged);
  Hooks.on("updateItem", (item, _changed, options) => {
    if (item.parent) referee.onHolderEdited(item.parent, item, options);
    onItemChanged(item);
  });
  Hooks.on("deleteItem", (item, options) => {
    if (isConditionItem(item)) referee.onEffectDeleted(item, options);
    onItemChanged(item);
  });
  Hooks.on("createActiveEffect", onEffect);
  Hooks.on("updateActiveEffect", (effect, changed) => {
    referee.onEffectEdited(effect, changed);
    onEffect(effect);
  });
  Hooks.on("deleteActiveEffect", (effect, options) => {
    referee.onEffectDeleted(effect, options);
    onEffect(effect);
  });
  Hooks.on("createToken", (token) => {
    referee.onActorsArrived([token.actor]);
    recountWaiting();
  });
  Hooks.on("updateToken", (token, changed) => {
    referee.onTokenEdited(token, changed);
    if (["hidden", "disposition", "displayName"].some((field) => field in changed))
      refreshSecrets(visibilityOf(token.uuid));
  });
  Hooks.on("deleteToken", (token) => {
    referee.onTokenDeleted(token);
    recountWaiting();
    refreshCards(token.uuid, "conditions");
  });

  Hooks.on("createCombat", referee.onCombatCreatedOrDeleted);
  Hooks.on("updateCombat", referee.onCombatEdited);
  Hooks.on("deleteCombat", referee.onCombatCreatedOrDeleted);
  Hooks.on("createCombatant", referee.onCombatantCreated);
  Hooks.on("updateCombatant", referee.onClocksChanged);
  Hooks.on("deleteCombatant", referee.onClocksChanged);
  Hooks.on("updateWorldTime", referee.onClocksChanged);

  Hooks.on("deleteScene", (scene) => {
    referee.onTokensGone(scene.tokens.contents);
    recountWaiting();
  });
  // Foundry's Tour Management is opened from this tab.
  Hooks.on("changeSidebarTab", ({ tabName }) => {
    if (tabName === "settings") fetchWelcome();
  });
  Hooks.on("hoverToken", onHoverToken);
  Hooks.on("renderTokenHUD", controls.addHudButtons);
}
