import type { ActorDoc } from "../../foundry/documents.ts";
import { callAllHooks, callHook } from "../../foundry/hooks.ts";
import { findPart } from "../../rules/body-plan.ts";
import type { Consequence } from "../../rules/injury.ts";
import { conditionById, rulesetById } from "../../rules/rulesets.ts";
import { Refusal } from "../../rules/text.ts";
import {
  assess,
  type Assessed,
  isWaiting,
  mainTrack,
  needingDice,
  openConsequences,
  takenFor,
} from "../card/assess.ts";
import { DAMAGE, leftForApplyAll } from "../card/buttons.ts";
import { type HitOnCard, hitsOf, type Operation, type Outcome, victimOf } from "../card/card.ts";
import { hitReport } from "../card/hook-reports.ts";
import { findHit, openCard, type OpenCard } from "../card/open.ts";
import { planOn } from "../card/parties.ts";
import { planChange } from "../card/planned-change.ts";
import { rollSave } from "../card/saves.ts";
import { storedDice } from "../card/stored-dice.ts";
import { startClock } from "../victim/clock.ts";
import type { RequestFor } from "../writer/request.ts";
import { rollMissingDice } from "../writer/roll-dice.ts";
import { finish, finishEarlier, operate } from "./operation.ts";

/** Rolls a consequence's save and durations. `spared` is the GM's word in place of the save. */
function resolve({ card, shot, hit }: HitOnCard, actor: ActorDoc, consequence: Consequence, spared?: boolean): Outcome {
  const { key, save, fumble, loses } = consequence;
  const dice = storedDice(card, shot, hit.id);
  const { roll, passed = false } = save ? rollSave(card.ruleset, save, (formula) => dice(`${key}-save`, formula)) : {};
  const isSpared = spared ?? passed;
  const brings = fumble && roll !== undefined && roll >= fumble.from ? fumble.brings : consequence.brings;
  const brought = (isSpared ? [] : brings).map((affliction) => {
    const formula = affliction.duration?.formula ?? affliction.amount;
    const effect = conditionById(affliction.condition).event ? undefined : foundry.utils.randomID();
    return { ...affliction, effect, rolled: formula === undefined ? undefined : dice(`${key}-length`, formula) };
  });
  const moves = loses?.track ? [planChange(rulesetById(card.ruleset), actor, { track: loses.track, by: -1 })] : [];
  const source = loses && !loses.track && actor.items.get(loses.id)?.toObject();
  const item = source ? { ...source, _id: loses.id } : undefined;
  return { consequence, roll, spared: isSpared, overruled: isSpared !== passed, brought, moves, item };
}

function effectsOf(placed: HitOnCard, actor: ActorDoc, outcomes: readonly Outcome[]): Operation["addEffects"] {
  const victim = victimOf(placed);
  const plan = planOn(placed.card, victim);
  return outcomes
    .flatMap(({ brought }) => brought)
    .flatMap(({ effect, condition, part, duration, rolled = 0, sequel }) => {
      const clock =
        duration && startClock(actor, { token: victim?.token, ruleset: placed.card.ruleset }, rolled, duration.unit);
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

/** The hit against its victim as they are once every earlier write is done. */
async function assessNow(open: OpenCard, placed: HitOnCard): Promise<Assessed> {
  await finish(open);
  const { actor } = assess(placed);
  if (actor) await finishEarlier(actor, open);
  return rollMissingDice(open.card, () => needingDice(assess(placed)));
}

/** Applies one button of a hit, or all that are left. Says what it found, which may be that the hit is not ready. */
export async function applyHit(open: OpenCard, placed: HitOnCard, only?: string): Promise<Assessed> {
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
  if (!callHook("hit-locations.preApply", hitReport(open.id, assessed))) return assessed;

  const outcomes = await rollMissingDice(card, () => consequences.map((each) => resolve(placed, actor, each)));
  const { rolled, injury } = assessed;
  const moves = (takesDamage ? injury.changes : []).map((change) => {
    const by = change.by + (change.track === mainTrack(card) ? takenFor(placed) : 0);
    return planChange(rulesetById(card.ruleset), actor, { ...change, by });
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
  callAllHooks("hit-locations.apply", hitReport(open.id, applied));
  return applied;
}

/** Turns a save that was rolled into a pass or a failure. */
export async function overrule(open: OpenCard, placed: HitOnCard, key: string, spared: boolean): Promise<void> {
  const { hit, actor } = await assessNow(open, placed);
  const old = hit.outcomes.find(({ consequence }) => consequence.key === key && consequence.save);
  if (!old || !actor) throw new Refusal("refusal.noSave");
  if (old.spared === spared) return;
  const outcome = await rollMissingDice(open.card, () => resolve(placed, actor, old.consequence, spared));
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
export async function applyHits(open: OpenCard, hits: readonly HitOnCard[]): Promise<Assessed[]> {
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

/** Applies what a button asks for, and refuses with the reason when some of it cannot be applied yet. */
export async function applyRequested({ card, hit, only }: RequestFor<"apply">): Promise<void> {
  const open = openCard(card);
  const tried =
    hit === undefined
      ? await applyHits(open, hitsOf(open.card))
      : [await applyHit(open, findHit(open.card, hit), only)];
  const stuck = tried.filter((each) => isWaiting(each) && each.state !== "ready");
  const [first] = stuck;
  if (first?.state === "refused") throw new Refusal(first.refusal);
  if (first) throw new Refusal("refusal.stuck", { count: stuck.length });
}
