import type { HitReport } from "../api-types.ts";
import { diceTumbling } from "../foundry/dice.ts";
import type { Character } from "../foundry/documents.ts";
import { announce, mayProceed } from "../foundry/hooks.ts";
import { setting } from "../foundry/settings.ts";
import { findPart } from "../rules/body-plan.ts";
import type { Consequence } from "../rules/injury.ts";
import { conditionById, rulesetById } from "../rules/rulesets.ts";
import { Refusal } from "../rules/text.ts";
import { assess, type Assessed, isWaiting, mainTrack, needingDice, openConsequences, takenFor } from "./assess.ts";
import { type Card, hitsOf, type Operation, type Outcome, type Placed, victimOf } from "./card.ts";
import { unsettledCards, type OpenCard, openCard } from "./card-store.ts";
import { startClock } from "./clock.ts";
import { planMove } from "./moves.ts";
import { finish, finishEarlier, operate } from "./operation.ts";
import { planOn } from "./parties.ts";
import { rolling, storedDice } from "./replay.ts";
import { attend } from "./writer.ts";

/** The key of the damage button, beside those of the consequences. */
export const DAMAGE = "damage";

export function report(id: string, assessed: Assessed): HitReport {
  const { card, shot, hit, part } = assessed;
  const injury = "injury" in assessed ? assessed.injury : undefined;
  return {
    card: id,
    hit: hit.id,
    ruleset: card.ruleset,
    attacker: shot.attacker.token ?? shot.attacker.actor,
    victim: victimOf(assessed)?.token,
    outcome: hit.strike.outcome,
    rolled: hit.strike.rolled,
    choices: hit.strike.choices,
    part: injury?.part ?? part?.id,
    damage: injury?.damage,
    conditions: hit.outcomes.flatMap(({ brought }) => brought.map(({ condition }) => condition)),
  };
}

/** Rolls a consequence's save and durations. `spared` is the GM's word in place of the save. */
function resolve({ card, shot, hit }: Placed, actor: Character, consequence: Consequence, spared?: boolean): Outcome {
  const { key, save, fumble, loses } = consequence;
  const dice = storedDice(card, shot, hit.id);
  const roll = save && dice(`${key}-save`, "1d100");
  const passed = save !== undefined && roll !== undefined && roll <= save.chance;
  const isSpared = spared ?? passed;
  const brings = fumble && roll !== undefined && roll >= fumble.from ? fumble.brings : consequence.brings;
  const brought = (isSpared ? [] : brings).map((affliction) => {
    const formula = affliction.duration?.formula ?? affliction.amount;
    const effect = conditionById(affliction.condition).event ? undefined : foundry.utils.randomID();
    return { ...affliction, effect, rolled: formula === undefined ? undefined : dice(`${key}-length`, formula) };
  });
  const moves = loses?.track ? [planMove(rulesetById(card.ruleset), actor, { track: loses.track, by: -1 })] : [];
  const source = loses && !loses.track && actor.items.get(loses.id)?.toObject();
  const item = source ? { ...source, _id: loses.id } : undefined;
  return { consequence, roll, spared: isSpared, overruled: isSpared !== passed, brought, moves, item };
}

function effectsOf(placed: Placed, actor: Character, outcomes: readonly Outcome[]): Operation["addEffects"] {
  const victim = victimOf(placed);
  const plan = planOn(placed.card, victim);
  return outcomes
    .flatMap(({ brought }) => brought)
    .flatMap(({ effect, condition, part, duration, rolled = 0, sequel }) => {
      const clock = duration && startClock(actor, victim?.token, rolled, duration.unit);
      const mark = {
        condition,
        part,
        partName: findPart(plan, part)?.name,
        ruleset: placed.card.ruleset,
        token: victim?.token,
        clock,
        sequel,
      };
      return effect === undefined ? [] : [{ id: effect, mark }];
    });
}

/** Whether a save is left for the victim's player to press. */
export function isPlayersSave(
  actor: Character | undefined,
  { save }: Consequence,
  readers: readonly unknown[],
): boolean {
  if (!save || !actor || setting("saves") !== "player") return false;
  return game.users.some(
    (user) =>
      user.active &&
      !user.isGM &&
      actor.testUserPermission(user, "OWNER") &&
      (readers.length === 0 || readers.includes(user.id)),
  );
}

export function leftForApplyAll(assessed: Assessed, readers: readonly unknown[]): Consequence[] {
  return openConsequences(assessed).filter((each) => !each.loses && !isPlayersSave(assessed.actor, each, readers));
}

/** The hit against its victim as they are once every earlier write is done. */
async function assessNow(open: OpenCard, placed: Placed): Promise<Assessed> {
  await finish(open);
  const { actor } = assess(placed);
  if (actor) await finishEarlier(actor, open);
  return rolling(open.card, () => needingDice(assess(placed)));
}

/** Applies one button of a hit, or all that are left. Says what it found, which may be that the hit is not ready. */
export async function applyHit(open: OpenCard, placed: Placed, only?: string): Promise<Assessed> {
  const assessed = await assessNow(open, placed);
  const { card, hit, actor } = assessed;
  if (!("injury" in assessed) || !actor) return assessed;

  // Losing an item settles the injury, or the other items would be picked anew from what is left.
  const losesItem = openConsequences(assessed).some(({ key, loses }) => loses && key === only);
  const takesDamage = !hit.wound && ((only ?? DAMAGE) === DAMAGE || losesItem);
  const consequences =
    only === undefined
      ? leftForApplyAll(assessed, open.message.whisper)
      : openConsequences(assessed).filter(({ key }) => key === only);
  if (!takesDamage && consequences.length === 0) return assessed;
  if (!mayProceed("preApply", report(open.id, assessed))) return assessed;

  const outcomes = await rolling(card, () => consequences.map((each) => resolve(placed, actor, each)));
  const { rolled, injury } = assessed;
  const moves = (takesDamage ? injury.changes : []).map((change) => {
    const by = change.by + (change.track === mainTrack(card) ? takenFor(placed) : 0);
    return planMove(rulesetById(card.ruleset), actor, { ...change, by });
  });
  if (takesDamage) hit.wound = { rolled, injury, moves };
  hit.outcomes.push(...outcomes);
  hit.actor = actor.uuid;
  await operate(open, {
    hit: hit.id,
    actor: actor.uuid,
    moves: structuredClone([...moves, ...outcomes.flatMap((outcome) => outcome.moves)]),
    addEffects: effectsOf(placed, actor, outcomes),
    removeItems: outcomes.flatMap(({ item }) => item?._id ?? []),
  });
  const applied = assess(placed);
  announce("apply", report(open.id, applied));
  return applied;
}

/** Turns a save that was rolled into a pass or a failure. */
export async function overrule(open: OpenCard, placed: Placed, key: string, spared: boolean): Promise<void> {
  const { hit, actor } = await assessNow(open, placed);
  const old = hit.outcomes.find(({ consequence }) => consequence.key === key && consequence.save);
  if (!old || !actor) throw new Refusal("refusal.noSave");
  if (old.spared === spared) return;
  const outcome = await rolling(open.card, () => resolve(placed, actor, old.consequence, spared));
  hit.outcomes = hit.outcomes.map((each) => (each === old ? outcome : each));
  const removeEffects = old.brought.flatMap(({ effect }) => effect ?? []);
  await operate(open, {
    hit: hit.id,
    actor: actor.uuid,
    addEffects: effectsOf(placed, actor, [outcome]),
    removeEffects,
  });
}

/** Applies the hits in order, and counts those that still wait for a choice or a number. */
export async function applyHits(open: OpenCard, hits: readonly Placed[]): Promise<Assessed[]> {
  await finish(open);
  const stuck: Assessed[] = [];
  for (const placed of hits) {
    // Shots land in order, so one that waits for its bump holds up the later ones at its victim.
    const isHeld = stuck.some((each) => each.state === "choose" && victimOf(each)?.token === victimOf(placed)?.token);
    const assessed = isHeld ? assess(placed) : await applyHit(open, placed);
    if (isWaiting(assessed) && (isHeld || assessed.state !== "ready")) stuck.push(assessed);
  }
  return stuck;
}

/** The hits that a sweep may apply: what the GM took back stays taken back. */
export function sweepable(card: Card): Placed[] {
  return (card.dismissed ? [] : hitsOf(card)).filter(({ hit }) => !hit.undone && !hit.wound);
}

export async function applyIfAutomatic(id: string): Promise<void> {
  if (setting("automation") !== "automatic" || !game.messages.has(id)) return;
  const open = openCard(id);
  if (open.card.late) return;
  const tumbling = diceTumbling(open.message);
  if (tumbling) return void tumbling.then(() => attend(() => applyIfAutomatic(id)));
  await applyHits(open, sweepable(open.card));
}

export async function applyWaiting(): Promise<void> {
  let stuck = 0;
  for (const { id } of unsettledCards().filter(({ card }) => sweepable(card).length > 0)) {
    if (!game.messages.has(id)) continue;
    const open = openCard(id);
    stuck += (await applyHits(open, sweepable(open.card))).length;
  }
  if (stuck > 0) throw new Refusal("refusal.stuck", { count: stuck });
}
