import { checkFormula } from "../../foundry/dice.ts";
import { type ActorDoc, findToken, nameOf, requireActor } from "../../foundry/documents.ts";
import { localize, statName } from "../../foundry/language.ts";
import { requireOwner } from "../../foundry/permission.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { WHOLE_BODY } from "../../rules/body-plan.ts";
import { DEAD } from "../../rules/condition.ts";
import { MissingNumber } from "../../rules/field.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal, text } from "../../rules/text.ts";
import type { Card, CardShot, Operation } from "../card/card.ts";
import { draftCard, type Origin } from "../card/draft.ts";
import { openCard } from "../card/open.ts";
import { addParty } from "../card/parties.ts";
import { planChange } from "../card/planned-change.ts";
import { asAttack, type HealOrder, requirePart } from "../card/read-hurt.ts";
import { storedDice } from "../card/stored-dice.ts";
import { afterTreating, followHealing, isTreatable } from "../conditions/healing.ts";
import { causesOf, stateOf } from "../victim/causes.ts";
import type { Cause } from "../victim/mark.ts";
import { asSeen } from "../victim/seen-tracks.ts";
import { asVictim, ifKnown } from "../victim/victim.ts";
import { mendsFor } from "../victim/wounds.ts";
import { postCard } from "../writer/messages.ts";
import { rollMissingDice } from "../writer/roll-dice.ts";
import { blankOperation, finish, finishEarlier } from "./operation.ts";
import { asStored } from "./outcomes.ts";

/** Puts one patient's healing on the card as an applied hit, and gives the operation that carries it out. */
function planHealing(card: Card, shot: CardShot, actor: ActorDoc, amount: number, part: string | undefined): Operation {
  const ruleset = rulesetById(card.ruleset);
  const before = asVictim(ruleset, actor);
  const changes = ruleset.mend?.(before, amount, part) ?? [{ track: ruleset.mainTrack, by: amount }];
  const moves = changes
    .map((change) => planChange(ruleset, actor, change))
    .map((move) => (ruleset.mend ? move : { ...move, mends: mendsFor(actor, move.to - move.from, part) }));

  const after = asSeen(before, Object.fromEntries(moves.map(({ track, to }) => [track, to])));
  const causes = causesOf(actor);
  const isCured = (cause: Cause): boolean =>
    isTreatable(cause) &&
    cause.ruleset === ruleset.id &&
    cause.condition !== DEAD.id &&
    ifKnown(() => ruleset.healed(after, cause, before)) === true;
  const left = afterTreating(causes, causes.filter(isCured));
  const [cured, relieved] = [
    causes.filter((cause) => !left.includes(cause)),
    left.filter((cause) => !causes.includes(cause)),
  ];

  const id = `${shot.id}/heal`;
  const notes = stateOf(actor).isDead ? [text("card.corpse")] : [];
  const injury = { part: part ?? WHOLE_BODY, damage: 0, layers: [], notes, changes, consequences: [] };
  shot.hits.push({
    id,
    // Once it is undone, there is nothing to apply.
    strike: { key: "heal", outcome: "reported", choices: [], notes: [] },
    ignored: [],
    outcomes: [],
    actor: actor.uuid,
    wound: { rolled: amount, injury, moves, cured, causes: relieved.map((cause) => cause.id) },
  });
  return {
    ...blankOperation(actor),
    hits: [id],
    quiet: true,
    moves: moves.map((move) => ({ ...move, hit: id })),
    addEffects: asStored(relieved),
    removeEffects: cured.map((cause) => cause.id),
  };
}

async function postHealing(id: string, { targets, amount, part, name }: HealOrder, origin: Origin): Promise<void> {
  const ruleset = currentRuleset();
  const patients = new Map(targets.map((uuid) => [findToken(uuid)?.actor ?? requireActor(uuid), findToken(uuid)]));
  if (patients.size === 0) throw new Refusal("hurt.nobody");
  if (!amount) throw new Refusal("heal.noAmount");
  checkFormula(amount);
  for (const actor of patients.keys()) {
    requireOwner(origin.roller, actor);
    if (part !== undefined) requirePart(ruleset, actor, part);
  }

  const card = draftCard(
    [...patients].map(() => asAttack(name || localize(text("heal.title")), amount, {}, [])),
    origin,
  );
  const [first] = card.shots as [CardShot];
  const rolled = await rollMissingDice(card, () => storedDice(card, first, first.id)("damage", amount, "roll"));
  if (rolled < 0) throw new Refusal("heal.negative", { formula: amount });

  const operations: Operation[] = [];
  for (const [index, [actor, token]] of [...patients].entries()) {
    await finishEarlier(actor, { id });
    await followHealing(actor);
    const shot = Object.assign(card.shots[index] as CardShot, {
      target: addParty(card, token ?? actor.token ?? undefined, actor),
    });
    try {
      operations.push(planHealing(card, shot, actor, rolled, part));
    } catch (error) {
      if (!(error instanceof MissingNumber)) throw error;
      throw new Refusal("card.numbers", { name: nameOf(actor), stat: statName(error.id) });
    }
  }
  await postCard(id, { ...card, heals: true, operations }, origin.audience, origin.roller, []);
}

/** Heals at once, on a card that can undo it. The card holds the operations from the start, so any writer can finish them. */
export async function heal(id: string, order: HealOrder, origin: Origin): Promise<void> {
  if (!game.messages.has(id)) await postHealing(id, order, origin);
  if (openCard(id).card.roller !== origin.roller.id) throw new Refusal("refusal.notOwner");
  await finish(openCard(id));
}
