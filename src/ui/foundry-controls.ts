import { targetedTokens } from "../foundry/battlefield.ts";
import type { ActorDoc, MessageDoc, TokenDoc } from "../foundry/documents.ts";
import { hasFlag, MODULE } from "../foundry/flags.ts";
import { contextEntry } from "../foundry/generations.ts";
import { LANGUAGE_PREFIX, localize } from "../foundry/language.ts";
import { notifyError } from "../foundry/notify.ts";
import { currentRuleset } from "../foundry/settings.ts";
import { adapter, knownAdapter } from "../adapters/current.ts";
import { ask } from "../referee/ask.ts";
import { showsDice } from "../adapters/reading/flavor.ts";
import { isAttackRoll } from "../adapters/plain-rolls.ts";
import { cardIdFor, isCard, attackState } from "../referee/read.ts";
import { text } from "../rules/values/text.ts";
import { GM_COMMANDS, hurtWith, openBody, WINDOWS } from "./commands.ts";
import { observes } from "./secrets.ts";

// Foundry's own controls through which users reach the module.

const COMMANDS = { ...WINDOWS, ...GM_COMMANDS };
type Command = keyof typeof COMMANDS;

const LOOKS: Record<Command, { icon: string; key?: string }> = {
  attack: { icon: "fa-solid fa-burst", key: "KeyK" },
  aim: { icon: "fa-solid fa-crosshairs", key: "KeyI" },
  cover: { icon: "fa-solid fa-shield-halved", key: "KeyO" },
  body: { icon: "fa-solid fa-person", key: "KeyB" },
  hurt: { icon: "fa-solid fa-heart-crack", key: "KeyH" },
  heal: { icon: "fa-solid fa-heart-circle-plus", key: "KeyU" },
  // These act at once, so they have no key that another module may also bind.
  applyWaiting: { icon: "fa-solid fa-check-double" },
  aftermath: { icon: "fa-solid fa-kit-medical" },
};

const SHIFT = "Shift" as foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS;

const label = (command: string): string => `${LANGUAGE_PREFIX}command.${command}`;
const run = (command: Command, token?: TokenDoc): void => void COMMANDS[command](token).catch(notifyError);

export function registerKeys(): void {
  for (const command of Object.keys(LOOKS) as Command[]) {
    // dnd5e has Shift+B for itself.
    const key = command === "body" && game.system.id === "dnd5e" ? "KeyJ" : LOOKS[command].key;
    game.keybindings.register(MODULE, command, {
      name: label(command),
      editable: key ? [{ key, modifiers: [SHIFT] }] : [],
      restricted: command in GM_COMMANDS || command === "hurt",
      onDown() {
        run(command);
        return true;
      },
    });
  }
}

export function addSceneTools(controls: { tokens?: { tools: Record<string, object> } }): void {
  const { tools = {} } = controls.tokens ?? {};
  for (const command of ["attack", "applyWaiting", "aftermath"] as const) {
    const name = `${MODULE}-${command}`;
    const visible = game.user.isGM || !(command in GM_COMMANDS);
    const order = Object.keys(tools).length;
    tools[name] = {
      name,
      title: label(command),
      icon: LOOKS[command].icon,
      order,
      button: true,
      visible,
      onChange: (): void => run(command),
    };
  }
}

/** Where the game system rolls to hit, an aim has its own button. Where it also takes the aim's penalty, that is the only one. */
function attackCommands(): Command[] {
  if (currentRuleset().trigger === "attackRoll") return ["attack"];
  return adapter().watchAttacks ? ["aim"] : ["attack", "aim"];
}

export function addHudButtons({ document: token }: { document: TokenDoc }, element: HTMLElement): void {
  if (!token.actor?.isOwner) return;
  for (const command of [
    ...attackCommands(),
    "cover",
    "body",
    ...(game.user.isGM ? (["hurt"] as const) : []),
  ] as const) {
    const button = document.createElement("button");
    const icon = document.createElement("i");
    const name = localize(text(`command.${command}`));
    Object.assign(button, {
      type: "button",
      className: "control-icon",
      ariaLabel: name,
      onclick: () => run(command, token),
    });
    button.dataset.tooltip = name;
    icon.className = LOOKS[command].icon;
    button.append(icon);
    element.querySelector(command === "cover" || command === "body" ? ".col.right" : ".col.left")?.append(button);
  }
}

function bodyOpener(actor: ActorDoc): (() => void) | undefined {
  return observes(actor) ? (): void => void openBody(actor).catch(notifyError) : undefined;
}

export function addSheetControl(
  sheet: { document: ActorDoc; options: { actions: Record<string, unknown> } },
  controls: object[],
): void {
  const open = bodyOpener(sheet.document);
  if (!open) return;
  const action = "hitLocationsBody";
  sheet.options.actions[action] = open;
  controls.push({ icon: LOOKS.body.icon, label: label("body"), action });
}

/** For sheets that are not ApplicationV2 yet. */
export function addSheetButton({ actor }: { actor: ActorDoc }, buttons: object[]): void {
  const onclick = bodyOpener(actor);
  if (onclick) buttons.unshift({ label: label("body"), class: "hitloc-open-body", icon: LOOKS.body.icon, onclick });
}

function canResolve(message: MessageDoc | undefined): boolean {
  if (!message?.isContentVisible || isCard(message) || game.messages.has(cardIdFor(message))) return false;
  const mayAsk = game.user.isGM || (message.author === game.user && attackState(message) === undefined);
  return mayAsk && (adapter().isAttack?.(message) === true || isAttackRoll(message));
}

/** Whether a GM may wonder why this has no card: it is a roll, an attack or one of the game system's messages. */
function mayLackCard(message: MessageDoc | undefined): boolean {
  if (!game.user.isGM || !message?.isContentVisible || game.messages.has(cardIdFor(message))) return false;
  if (isCard(message) || hasFlag(message, "notice")) return false;
  const known = knownAdapter();
  const isSystems = [
    game.system.id in message.flags,
    known?.isAttack?.(message),
    known?.resolvesItself?.(message),
  ].some(Boolean);
  return isSystems || showsDice(message) || hasFlag(message, "stamp");
}

export function addChatEntry(_log: unknown, entries: object[]): void {
  const resolve = ({ dataset }: HTMLElement): void => {
    const targets = targetedTokens().map(({ uuid }) => uuid);
    ask({ action: "resolve", message: dataset.messageId ?? "", targets }).catch(notifyError);
  };
  const isOffered = ({ dataset }: HTMLElement): boolean => canResolve(game.messages.get(dataset.messageId ?? ""));
  // The entries are made once, and the ruleset may change afterwards.
  const isDamage = (): boolean => currentRuleset().trigger === "damageRoll";
  entries.push(
    contextEntry(label("resolve"), LOOKS.aim.icon, (target) => !isDamage() && isOffered(target), resolve),
    contextEntry(label("locate"), LOOKS.aim.icon, (target) => isDamage() && isOffered(target), resolve),
  );

  const rollOf = ({ dataset }: HTMLElement): MessageDoc | undefined =>
    [game.messages.get(dataset.messageId ?? "")].find(
      (message) => game.user.isGM && message?.isRoll && message.isContentVisible && !isCard(message),
    );
  const hurt = (target: HTMLElement): void => {
    const message = rollOf(target);
    if (message) hurtWith(message).catch(notifyError);
  };
  entries.push(contextEntry(label("hurtWith"), LOOKS.hurt.icon, (target) => rollOf(target) !== undefined, hurt));

  const explain = ({ dataset }: HTMLElement): void => {
    ask({ action: "explain", message: dataset.messageId ?? "", card: foundry.utils.randomID() }).catch(notifyError);
  };
  const isPuzzling = ({ dataset }: HTMLElement): boolean => mayLackCard(game.messages.get(dataset.messageId ?? ""));
  entries.push(contextEntry(label("why"), "fa-solid fa-circle-question", isPuzzling, explain));
}
