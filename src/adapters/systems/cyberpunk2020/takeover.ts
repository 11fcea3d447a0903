import { audienceFor } from "../../../foundry/chat.ts";
import { findToken, type ItemDoc, type MessageDoc } from "../../../foundry/documents.ts";
import { newFlags } from "../../../foundry/flags.ts";
import { chosenPrivacy } from "../../../foundry/generations.ts";
import { knowledgeOf } from "../../../foundry/secrets.ts";
import { listen } from "../../../foundry/hooks.ts";
import { notify } from "../../../foundry/notify.ts";
import { text, type Text } from "../../../rules/values/text.ts";
import type { Takeover } from "../../adapter.ts";
import { at, numberAt, textAt } from "../../reading/sheet.ts";
import { type Note, noteRoll, type Order, readOrder } from "./attack.ts";
import { isFrom12, numbersOf, systemSetting } from "./release.ts";
import { formulaOf } from "./weapons.ts";

type Method = (this: ItemDoc, ...args: unknown[]) => unknown;

/** The sheet's dialog calls the first, which calls the second for each attack roll. No hook fires. */
const METHODS = ["__weaponRoll", "attackRoll"] as const;
/** These tell what the system has counted in a roll. */
const ASKED = ["isRanged", "__shootModTerms", "__meleeModTerms"];

/** The system does not wait for its card, which is posted once its template is drawn. */
const POSTING_MS = 10_000;

/** An attack that the system is making on this client. */
interface Firing extends Order {
  rollsMade: number;
  /** The rolls whose cards are still to come, in order. One without a note stays the system's. */
  unposted: { total: string; note: Note | undefined; target: string | undefined }[];
  endedAt?: number;
}

let firings: Firing[] = [];

function itemMethods(): Record<string, Method | undefined> {
  return CONFIG.Item.documentClass.prototype as unknown as Record<string, Method | undefined>;
}

function hasMethods(): boolean {
  return [...METHODS, ...ASKED].every((name) => name in itemMethods() && typeof itemMethods()[name] === "function");
}

/** Later versions have these settings. A fork and its add-on apply damage from a hook of their own. */
function appliesDamage(): boolean {
  if (Hooks.events["cyberpunk2020.weaponFired"]?.length) return true;
  return isFrom12() ? systemSetting("combatAutomation") !== false : systemSetting("damageApplyMode") !== undefined;
}

function obstacle(): Text | undefined {
  if (appliesDamage()) return text("host.standingBack.damage");
  return hasMethods() ? undefined : text("host.standingBack.changed");
}

function wrap(
  name: (typeof METHODS)[number],
  around: (item: ItemDoc, args: unknown[], next: (...args: unknown[]) => unknown) => unknown,
): void {
  const original = itemMethods()[name];
  itemMethods()[name] = function (...args): unknown {
    return around(this, args, (...passed) => original?.apply(this, passed));
  };
}

/** Lends the weapon a formula that the system can roll. Nothing is stored, so spending rounds takes it away again. */
function lendFormula(item: ItemDoc): () => void {
  const [damage, formula] = [textAt(numbersOf(item), "damage"), formulaOf(item)];
  if (damage.toLowerCase() === formula.toLowerCase()) return () => undefined;
  const lend = (): void => void Object.assign(numbersOf(item), { damage: formula });
  const stop = listen(["updateItem", "updateActor"], lend);
  lend();
  return () => {
    stop();
    Object.assign(numbersOf(item), { damage });
  };
}

async function fire(order: Order, next: () => unknown): Promise<unknown> {
  const firing: Firing = { ...order, rollsMade: 0, unposted: [] };
  firings.push(firing);
  const restore = lendFormula(order.item);
  try {
    return await next();
  } catch (error) {
    firing.unposted = [];
    throw error;
  } finally {
    firing.endedAt = Date.now();
    restore();
  }
}

/** The system makes the whole attack as always, so it spends its own rounds and its card is there after a Dismiss. */
const start: Takeover["start"] = ({ isOn, aimsAt }) => {
  if (!hasMethods()) return;
  wrap("__weaponRoll", (item, [options, targets, ...rest], next) => {
    const order = isOn() && !obstacle() ? readOrder(item, options, targets) : undefined;
    if (!order) return next(options, targets, ...rest);
    const isCalled = order.aim !== undefined || order.targets.some((token) => aimsAt(order.actor, token));
    if (order.fire !== "auto" || !isCalled) return fire(order, () => next(order.options, targets, ...rest));
    notify(text("fuzion.refusal.calledAuto"), "warn");
    // The dialog stays open, and no round is spent.
    return false;
  });
  wrap("attackRoll", (item, args, next) => {
    const firing = firings.find(
      (each) => each.item.uuid === item.uuid && each.endedAt === undefined && each.rollsMade < each.targets.length,
    );
    if (!firing) return next(...args);
    const place = firing.rollsMade++;
    return Promise.resolve(next(...args)).then((roll) => {
      firing.unposted.push({
        total: String(numberAt(roll, "total")),
        note: noteRoll(firing, place, args[0] as object, roll),
        target: firing.targets[place],
      });
      return roll;
    });
  });
};

function claim(message: MessageDoc): void {
  firings = firings.filter(({ endedAt, unposted }) => !endedAt || (unposted[0] && Date.now() - endedAt < POSTING_MS));
  if (!message.content.includes("cyberpunk-card") || at(message, "flags.cyberpunk2020") !== undefined) return;
  const firing = firings.find(({ unposted: [first] }) => first && message.content.includes(first.total));
  const { note, target } = firing?.unposted.shift() ?? {};
  if (!firing) return;
  // The system's card names its target, so that of a hidden one is whispered.
  const { isSeen } = knowledgeOf({ token: findToken(target) }, "everybody");
  const privacy = chosenPrivacy() === "public" && !isSeen ? "gm" : chosenPrivacy();
  message.updateSource({
    // The system's card bears its roller's name, and a hidden attacker's must not appear.
    speaker: { ...ChatMessage.implementation.getSpeaker({ actor: firing.actor }), alias: game.user.name },
    ...(note && { flags: newFlags({ sheetAttack: note }) }),
    // 1.0.3 does not read the roll mode.
    ...(message.whisper.length === 0 && audienceFor(privacy, game.user)),
  });
}

export const takeover: Takeover = { obstacle, start, claim };
