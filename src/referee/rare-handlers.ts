import { audienceFor } from "../foundry/chat.ts";
import { baseActor, findActor, requireActor } from "../foundry/documents.ts";
import { currentRuleset, setting } from "../foundry/settings.ts";
import { asCondition } from "../rules/conditions/cause.ts";
import { activeConditionById } from "../rules/conditions/state.ts";
import { rulesetById } from "../rules/rulesets.ts";
import { Refusal } from "../rules/values/text.ts";
import { heal } from "./apply/heal.ts";
import { overrule } from "./apply/overrule.ts";
import { undo } from "./apply/undo.ts";
import { amendShot } from "./attack/amend-shot.ts";
import { victimsOfDamage, withdrawDamage } from "./attack/from-damage.ts";
import { followTotals } from "./attack/follow-totals.ts";
import { followUp, makeCard } from "./attack/make-card.ts";
import { followBody, followMapping, followUnit, reviseCard } from "./attack/revise.ts";
import { setUnit } from "./attack/units.ts";
import { findHit, findShot, openAnyCard, openCard } from "./card/stored/open.ts";
import { readHurt } from "./card/reading/read-hurt.ts";
import { postBoard } from "./conditions/after-combat.ts";
import { describeArmour } from "./conditions/armour.ts";
import { passTime } from "./conditions/expiry.ts";
import { afflict, clearConditions, freeze, setPenalty } from "./conditions/edit.ts";
import { confirmSequel } from "./conditions/sequel.ts";
import { setBody, setHand, setNumbers } from "./conditions/sheet.ts";
import { stateOf } from "./creature/causes.ts";
import { type Handlers, owns, type RareAction, requireMessage } from "./handler.ts";

export const RARE_HANDLERS: Handlers<RareAction> = {
  hurt: {
    async run({ card, privacy, ...order }, roller) {
      if (!game.messages.has(card))
        await makeCard(card, [readHurt(order)], { roller, audience: audienceFor(privacy, roller), card: {} });
      await followUp(card);
    },
  },
  heal: {
    // Each patient's owner is checked as the order is read.
    may: () => true,
    run: ({ card, privacy, ...order }, roller) =>
      heal(card, order, { roller, audience: audienceFor(privacy, roller), card: {} }),
  },
  explain: {
    run: async ({ message, card }) => (await import("./attack/why-no-card.ts")).explain(requireMessage(message), card),
  },
  amend: {
    // A player may switch on the penalty for their attacker's lasting injury, as that can only make the shot worse.
    may(request, player) {
      const { card } = openCard(request.card);
      const attacker = findActor(findShot(card, request.shot).attacker.actor);
      const isInjury =
        request.what === "offer" &&
        request.value &&
        findShot(card, request.shot).situationalModifiers.some(({ id, part }) => id === request.id && part);
      return isInjury && player.id === card.chooser && owns(player, attacker);
    },
    run: (request) => reviseCard(request.card, (open) => amendShot(open, request)),
  },
  overrule: {
    run({ card, hit, key, value }) {
      const open = openCard(card);
      return overrule(open, findHit(open.card, hit), key, value);
    },
  },
  undo: {
    async run({ card, hit }) {
      await undo(openAnyCard(card), hit);
      await followTotals(card);
    },
  },
  withdrawDamage: {
    may: ({ key }, player) => owns(player, ...victimsOfDamage(key)),
    run: ({ key, isReset }) => withdrawDamage(key, isReset),
  },

  afflict: { run: afflict },
  confirm: {
    may({ actor, effect }, player) {
      const sequel = asCondition(activeConditionById(stateOf(requireActor(actor)), effect)?.mainCause)?.sequel;
      const isSaveOrOver = !sequel || sequel.save !== undefined;
      return setting("saves") === "player" && owns(player, requireActor(actor)) && isSaveOrOver;
    },
    run: ({ actor, effect }) => confirmSequel(requireActor(actor), effect),
  },
  freeze: { run: ({ actor, effect, value }) => freeze(requireActor(actor), effect, value) },
  penalty: { run: ({ actor, effect, value }) => setPenalty(requireActor(actor), effect, value) },
  numbers: {
    // An unlinked token's numbers go on its base actor, which the player may not own.
    may: ({ actor, card }, player) =>
      owns(player, requireActor(actor), baseActor(requireActor(actor))) && card === undefined,
    async run({ actor, ruleset, card, value }) {
      if (Object.keys(value).length === 0) throw new Refusal("refusal.noNumber");
      await setNumbers(rulesetById(ruleset), requireActor(actor), value, card !== undefined);
      if (card !== undefined) await reviseCard(card);
    },
  },
  armour: {
    async run(request) {
      await describeArmour(request);
      await followMapping();
    },
  },
  unit: {
    async run({ name, value }) {
      await setUnit(name, value);
      await followUnit();
    },
  },
  body: {
    async run({ actor, option, value }) {
      await setBody(currentRuleset(), requireActor(actor), option, value);
      if (option === undefined) await followBody(requireActor(actor));
    },
  },
  hand: {
    may: ({ actor }, player) => owns(player, requireActor(actor)),
    run: ({ actor, value }) => setHand(requireActor(actor), value),
  },
  passTime: { run: ({ seconds, stretch = foundry.utils.randomID() }) => passTime(stretch, seconds) },
  aftermath: { run: ({ card }) => postBoard(card) },
  clearConditions: { run: clearConditions },
};
