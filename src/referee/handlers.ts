import * as v from "valibot";
import { audienceFor } from "../foundry/chat.ts";
import { findToken, requireActor, requireToken, type UserDoc } from "../foundry/documents.ts";
import { requireGM } from "../foundry/permission.ts";
import { setting } from "../foundry/settings.ts";
import { endsWithRest } from "../rules/conditions/cause.ts";
import { activeConditionById, ownerMayEnd } from "../rules/conditions/state.ts";
import { placeOfIssue } from "../rules/values/input.ts";
import { Refusal } from "../rules/values/text.ts";
import { applyRequested } from "./apply/apply.ts";
import { rollSaveAhead } from "./apply/hurt-save.ts";
import { applyWaiting } from "./apply/apply-waiting.ts";
import { bump, correctHit, dismiss } from "./attack/corrections.ts";
import { declare } from "./attack/declared.ts";
import { handleAttack, noteSystemButton, resolveAsAttack } from "./attack/from-chat.ts";
import { followTotals } from "./attack/follow-totals.ts";
import { followUp } from "./attack/make-card.ts";
import { reviseCard } from "./attack/revise.ts";
import { actorHit, assess } from "./card/results/assess.ts";
import { isPlayersSave } from "./card/results/buttons.ts";
import { findHit, openCard } from "./card/stored/open.ts";
import { attackState } from "./card/stored/attack-flag.ts";
import { rollLastingInjuries } from "./conditions/after-combat.ts";
import { removeCauses } from "./conditions/change.ts";
import { endCondition } from "./conditions/remedies.ts";
import { noteAttackRoll, takeAim, takeCover } from "./conditions/stances.ts";
import { stateOf } from "./creature/causes.ts";
import { setAttackState } from "./writer/messages.ts";
import { Request, type RequestFor } from "./writer/request.ts";
import { type Action, type Handler, type Handlers, owns, type RareAction, requireMessage } from "./handler.ts";

/** A player rolls only their own save, once the GM has applied the damage. Asking again for a rolled one does nothing. */
function mayRollSave({ card, hit, only }: RequestFor<"apply">, player: UserDoc): boolean {
  if (hit === undefined) return false;
  const open = openCard(card);
  const assessed = assess(findHit(open.card, hit));
  if (assessed.hit.outcomes.some(({ consequence }) => consequence.key === only)) return true;
  const save = assessed.state === "applied" && assessed.open.find(({ key }) => key === only);
  return Boolean(save && isPlayersSave(assessed.actor, save, open.message.whisper) && owns(player, assessed.actor));
}

const HANDLERS: Handlers<Exclude<Action, RareAction>> = {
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
    run: async ({ damage }) => (await import("./attack/from-damage.ts")).locateDamage(damage),
  },
  barDropped: {
    may: ({ victim }, player) => owns(player, requireToken(victim).actor),
    run: async (drop) => (await import("./attack/from-drop.ts")).followDrop(drop),
  },
  locateDrop: {
    run: async ({ message }) => (await import("./attack/from-drop.ts")).locateOffered(requireMessage(message)),
  },

  bump: {
    may: ({ card }, { id }) => openCard(card).card.chooser === id,
    run: (request) => reviseCard(request.card, (open) => bump(open, request)),
  },
  correct: { run: (request) => reviseCard(request.card, (open) => correctHit(open, request)) },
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
  rollLasting: {
    may: ({ actor }, player) => actor !== undefined && owns(player, requireActor(actor)),
    run: ({ card, actor }) =>
      rollLastingInjuries(requireMessage(card), actor === undefined ? undefined : [requireActor(actor)]),
  },
};

function isRare(action: Action): action is RareAction {
  return !(action in HANDLERS);
}

/** Checks a request's shape and its sender's right to make it, then does it. */
export async function handleRequest(unchecked: unknown, sender: UserDoc): Promise<void> {
  const result = v.safeParse(Request, unchecked);
  if (!result.success) throw new Refusal("refusal.request", { cause: placeOfIssue(result.issues) });
  const request = result.output;
  const { action } = request;
  const handler = isRare(action) ? (await import("./rare-handlers.ts")).RARE_HANDLERS[action] : HANDLERS[action];
  const { may, run } = handler as Handler<Action>;
  if (!sender.isGM && !may?.(request, sender)) requireGM(sender);
  await run(request, sender);
}
