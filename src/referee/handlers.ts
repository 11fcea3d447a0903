import * as v from "valibot";
import { audienceFor } from "../foundry/chat.ts";
import {
  type ActorDoc,
  baseActor,
  findActor,
  findToken,
  type MessageDoc,
  requireActor,
  requireToken,
  type UserDoc,
} from "../foundry/documents.ts";
import { requireGM, requireOwner } from "../foundry/permission.ts";
import { currentRuleset, setting } from "../foundry/settings.ts";
import { asCondition, endsWithRest } from "../rules/conditions/cause.ts";
import { activeConditionById, ownerMayEnd } from "../rules/conditions/state.ts";
import { placeOfIssue } from "../rules/values/input.ts";
import { rulesetById } from "../rules/rulesets.ts";
import { Refusal } from "../rules/values/text.ts";
import { applyRequested } from "./apply/apply.ts";
import { heal } from "./apply/heal.ts";
import { rollSaveAhead } from "./apply/hurt-save.ts";
import { overrule } from "./apply/overrule.ts";
import { applyWaiting } from "./apply/apply-waiting.ts";
import { undo } from "./apply/undo.ts";
import { amendShot } from "./attack/amend-shot.ts";
import { bump, correctHit, dismiss } from "./attack/corrections.ts";
import { declare } from "./attack/declared.ts";
import { handleAttack, noteSystemButton, resolveAsAttack } from "./attack/from-chat.ts";
import { locateDamage, victimsOfDamage, withdrawDamage } from "./attack/from-damage.ts";
import { followDrop, locateOffered } from "./attack/from-drop.ts";
import { followTotals } from "./attack/judge-effects.ts";
import { followUp, makeCard } from "./attack/make-card.ts";
import { followBody, followMapping, followUnit, reviseCard } from "./attack/revise.ts";
import { setUnit } from "./attack/units.ts";
import { actorHit, assess } from "./card/results/assess.ts";
import { isPlayersSave } from "./card/results/buttons.ts";
import { findHit, findShot, openAnyCard, openCard } from "./card/stored/open.ts";
import { readHurt } from "./card/reading/read-hurt.ts";
import { attackState } from "./card/stored/attack-flag.ts";
import { postBoard, rollLastingInjuries } from "./conditions/after-combat.ts";
import { describeArmour } from "./conditions/armour.ts";
import { removeCauses } from "./conditions/change.ts";
import { passTime } from "./conditions/expiry.ts";
import { afflict, clearConditions, endCondition, freeze, setPenalty } from "./conditions/remedies.ts";
import { confirmSequel } from "./conditions/sequel.ts";
import { setBody, setHand, setNumbers } from "./conditions/sheet.ts";
import { noteAttackRoll, takeAim, takeCover } from "./conditions/stances.ts";
import { stateOf } from "./creature/causes.ts";
import { setAttackState } from "./writer/messages.ts";
import { Request, type RequestFor } from "./writer/request.ts";

type Action = Request["action"];

interface Handler<A extends Action> {
  /** Whether a player may ask for this. A GM may ask for anything. Throws a refusal where it has a better reason. */
  may?: (request: RequestFor<A>, player: UserDoc) => boolean;
  run: (request: RequestFor<A>, sender: UserDoc) => Promise<void>;
}

function requireMessage(id: string): MessageDoc {
  const message = game.messages.get(id);
  if (!message) throw new Refusal("refusal.noCard");
  return message;
}

/** Refuses a player who does not own all of these. */
function owns(player: UserDoc, ...actors: (ActorDoc | null | undefined)[]): boolean {
  for (const actor of actors) requireOwner(player, actor);
  return true;
}

/** A player rolls only their own save, once the GM has applied the damage. Asking again for a rolled one does nothing. */
function mayRollSave({ card, hit, only }: RequestFor<"apply">, player: UserDoc): boolean {
  if (hit === undefined) return false;
  const open = openCard(card);
  const assessed = assess(findHit(open.card, hit));
  if (assessed.hit.outcomes.some(({ consequence }) => consequence.key === only)) return true;
  const save = assessed.state === "applied" && assessed.open.find(({ key }) => key === only);
  return Boolean(save && isPlayersSave(assessed.actor, save, open.message.whisper) && owns(player, assessed.actor));
}

const HANDLERS: { [A in Action]: Handler<A> } = {
  attack: {
    // Each attacker's owner is checked as its declaration is read.
    may: () => true,
    async run({ card, attacks, privacy }, roller) {
      if (!game.messages.has(card))
        await declare(card, attacks, { roller, audience: audienceFor(privacy, roller), card: {} });
      // A repeated request finds its own card. The id of anybody else's message is refused.
      else if (openCard(card).card.roller !== roller.id) throw new Refusal("refusal.notOwner");
      await followUp(card);
    },
  },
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
  resolve: {
    // A roll that already had its card cannot be spent again by a player.
    may: ({ message }, { id }) =>
      requireMessage(message).author?.id === id && attackState(requireMessage(message)) === undefined,
    run: ({ message, targets }, sender) => resolveAsAttack(requireMessage(message), targets, sender),
  },
  resume: {
    async run({ messages, value }) {
      for (const message of messages.flatMap((id) => game.messages.get(id) ?? [])) {
        if (value) await handleAttack(message, true);
        else if (attackState(message) === "waiting") await setAttackState(message, "released");
      }
    },
  },
  hostDamage: {
    may: ({ token }, player) => owns(player, requireToken(token).actor),
    run: ({ message, press, token, amount }) => noteSystemButton(requireMessage(message), { press, token, amount }),
  },
  // Only an owner can have changed the victim's hit points.
  reportDamage: {
    may: ({ damage: { victim } }, player) => owns(player, findToken(victim)?.actor ?? requireActor(victim)),
    run: ({ damage }) => locateDamage(damage),
  },
  withdrawDamage: {
    may: ({ key }, player) => owns(player, ...victimsOfDamage(key)),
    run: ({ key, isReset }) => withdrawDamage(key, isReset),
  },
  barDropped: { may: ({ victim }, player) => owns(player, requireToken(victim).actor), run: followDrop },
  locateDrop: { run: ({ message }) => locateOffered(requireMessage(message)) },

  bump: {
    may: ({ card }, { id }) => openCard(card).card.chooser === id,
    run: (request) => reviseCard(request.card, (open) => bump(open, request)),
  },
  correct: { run: (request) => reviseCard(request.card, (open) => correctHit(open, request)) },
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
  dismiss: { run: ({ card, value }) => reviseCard(card, (open) => dismiss(open, value)) },

  apply: {
    may: mayRollSave,
    async run(request) {
      await applyRequested(request);
      await followTotals(request.card);
    },
  },
  save: {
    may: ({ card, hit }, player) =>
      setting("saves") === "player" && owns(player, actorHit(findHit(openCard(card).card, hit))),
    run: ({ card, hit }) =>
      reviseCard(card, async (open) => {
        await rollSaveAhead(findHit(open.card, hit));
        return [];
      }),
  },
  applyWaiting: { run: applyWaiting },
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

  cover: {
    may: ({ tokens }, player) => owns(player, ...tokens.map((uuid) => requireToken(uuid).actor)),
    run: ({ tokens, value }) => takeCover(tokens.map(requireToken), value),
  },
  aim: {
    may: ({ token }, player) => owns(player, requireToken(token).actor),
    run: ({ token, target, part, values }) => takeAim(requireToken(token), requireToken(target), part, values),
  },
  attackRolled: {
    may: ({ actor }, player) => owns(player, requireActor(actor)),
    run: ({ actor, aim, after }) => noteAttackRoll(requireActor(actor), aim, after),
  },

  end: {
    may({ actor, effect }, player) {
      const active = activeConditionById(stateOf(requireActor(actor)), effect);
      return owns(player, requireActor(actor)) && (!active || ownerMayEnd(active));
    },
    run: ({ actor, effect }) => endCondition(requireActor(actor), effect),
  },
  rested: {
    may: ({ actor }, player) => owns(player, requireActor(actor)),
    run: ({ actor }) => removeCauses(requireActor(actor), endsWithRest),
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
  rollLasting: {
    may: ({ actor }, player) => actor !== undefined && owns(player, requireActor(actor)),
    run: ({ card, actor }) =>
      rollLastingInjuries(requireMessage(card), actor === undefined ? undefined : [requireActor(actor)]),
  },
  clearConditions: { run: clearConditions },
};

/** Checks a request's shape and its sender's right to make it, then does it. */
export async function handleRequest(unchecked: unknown, sender: UserDoc): Promise<void> {
  const result = v.safeParse(Request, unchecked);
  if (!result.success) throw new Refusal("refusal.request", { cause: placeOfIssue(result.issues) });
  const request = result.output;
  const { may, run } = HANDLERS[request.action] as Handler<Action>;
  if (!sender.isGM && !may?.(request, sender)) requireGM(sender);
  await run(request, sender);
}
