import { api } from "./api.ts";
import type { Belonging, Character, Effect, Message, Pawn } from "./foundry/documents.ts";
import { hasFlag, MODULE } from "./foundry/flags.ts";
import { listen } from "./foundry/hooks.ts";
import { complain } from "./foundry/language.ts";
import { registerSettings } from "./foundry/settings.ts";
import { loadHost, usualRuleset } from "./hosts/current.ts";
import { watch } from "./referee/afflicted.ts";
import * as referee from "./referee/events.ts";
import { stampAttack } from "./referee/stamp.ts";
import { elect } from "./referee/writer.ts";
import { prepareForBump, promptForBump } from "./ui/bump-prompt.ts";
import { onRenderMessage, refreshCards } from "./ui/chat-log.ts";
import * as entrances from "./ui/entrances.ts";

function onEffect(effect: Effect): void {
  const actor = referee.bearerOf(effect);
  watch(actor);
  if (actor) refreshCards(actor.uuid, "conditions");
}

/** Every Foundry hook that the module listens to. */
const HOOKS: Record<string, (...args: never[]) => void> = {
  init() {
    Object.assign(game.modules.get(MODULE) ?? {}, { api });
    entrances.registerKeys();
    loadHost().catch(complain);
  },
  i18nInit() {
    registerSettings(usualRuleset(), () => refreshCards("settings"));
    entrances.registerMenus();
  },
  ready() {
    loadHost()
      .then(referee.startReferee)
      .then(() => refreshCards("conditions"), complain);
  },
  userConnected: elect,

  preCreateChatMessage(message: Message) {
    if (stampAttack(message)) prepareForBump();
  },
  createChatMessage(message: Message) {
    referee.onMessageCreated(message);
    promptForBump(message);
  },
  updateChatMessage(message: Message, changed: object, _options: object, userId: string) {
    referee.onMessageEdited(message, changed, userId);
    promptForBump(message);
    if (hasFlag(message, "stamp")) refreshCards(message.id);
  },
  deleteChatMessage: referee.onMessageDeleted,
  renderChatMessageHTML: onRenderMessage,

  updateActor(actor: Character, changed: object) {
    referee.onActorEdited(actor, changed);
    refreshCards(actor.uuid, actor.isToken ? undefined : actor.id);
  },
  updateItem: (item: Belonging) => refreshCards(item.parent?.uuid),
  createActor: watch,
  createActiveEffect: onEffect,
  updateActiveEffect: onEffect,
  deleteActiveEffect(effect: Effect, options: object) {
    referee.onEffectDeleted(effect, options);
    onEffect(effect);
  },
  createToken: (token: Pawn) => watch(token.actor),
  updateToken: referee.onTokenEdited,
  deleteToken(token: Pawn) {
    referee.onTokenDeleted(token);
    refreshCards(token.uuid, "conditions");
  },

  updateCombat: referee.onTurn,
  deleteCombat: referee.onFightEnded,
  updateWorldTime: referee.onTimePassed,

  getSceneControlButtons: entrances.addSceneTools,
  renderTokenHUD: entrances.addHudButtons,
  getHeaderControlsActorSheetV2: entrances.addSheetControl,
  getActorSheetHeaderButtons: entrances.addSheetButton,
  getChatMessageContextOptions: entrances.addChatEntry,
};

for (const [name, listener] of Object.entries(HOOKS)) listen([name], listener);
