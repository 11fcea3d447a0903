import type { ActorDoc } from "../../foundry/documents.ts";
import { callHook } from "../../foundry/hooks.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal } from "../../rules/text.ts";
import { actorHit, assess, type Assessed, dueSave, isWaiting, needingDice } from "../card/assess.ts";
import { DAMAGE, HURT_SAVE, isPlayersSave, leftForApplyAll } from "../card/buttons.ts";
import { type HitOnCard, hitsOf, isTouched, type Operation, rolledSave, victimOf } from "../card/card.ts";
import { type Forecasts, forecasts } from "../card/forecast.ts";
import { hitReport } from "../card/hook-reports.ts";
import { shotsTakenFrom } from "../card/host-damage.ts";
import { findHit, type OpenCard, openCard } from "../card/open.ts";
import { planOn } from "../card/parties.ts";
import { followHealing } from "../conditions/healing.ts";
import { stateOf } from "../victim/causes.ts";
import { asVictim, standingCauses } from "../victim/victim.ts";
import { Failures } from "../writer/failures.ts";
import { saveCard } from "../writer/messages.ts";
import type { RequestFor } from "../writer/request.ts";
import { rollMissingDice } from "../writer/roll-dice.ts";
import { refunding, refundOthers } from "./host-damage.ts";
import { rollDueSave } from "./hurt-save.ts";
import { blankOperation, finish, finishEarlier, isUnfinished, operate } from "./operation.ts";
import { asStored, causesFrom, causesOfWound, resolve } from "./outcomes.ts";
import { withWound } from "./track-changes.ts";
import { undoHits } from "./undo.ts";

/** Finishes all that is under way for a victim, and gives back what the game system took on other cards. */
async function prepareVictim(open: OpenCard, actor: ActorDoc): Promise<void> {
  await finishEarlier(actor, open);
  await refundOthers(actor, open);
  await followHealing(actor);
}

type Plan = (actor: ActorDoc) => Operation & { hits: string[] };

/** Adds one button of a hit, or all that are left, to the victim's operation and forecast. */
async function planHit(
  open: OpenCard,
  assessed: Assessed,
  forecastOf: Forecasts,
  planFor: Plan,
  only?: string,
): Promise<void> {
  const { card, hit, actor } = assessed;
  if (!("injury" in assessed) || !actor) return;
  const consequences =
    only === undefined
      ? leftForApplyAll(assessed, open.message.whisper)
      : assessed.open.filter(({ key }) => key === only);
  // Losing an item settles the injury, or the other items would be picked anew from what is left.
  const takesDamage = !hit.wound && ((only ?? DAMAGE) === DAMAGE || consequences.some(({ loses }) => loses));
  if (!takesDamage && consequences.length === 0) return;
  if (!callHook("hit-locations.preApply", hitReport(open.id, assessed))) return;

  const outcomes = await rollMissingDice(card, () => consequences.map((each) => resolve(assessed, actor, each)));
  const operation = planFor(actor);
  const forecast = forecastOf(actor);
  const plan = planOn(card, victimOf(assessed));
  const standing = standingCauses(rulesetById(card.ruleset), forecast.victim(plan)) ?? [];
  const { rolled, injury, gained } = assessed;
  const moves = withWound(rulesetById(card.ruleset), injury, assessed.moves, forecast);
  const moved = [...(takesDamage ? moves : []), ...outcomes.flatMap((outcome) => outcome.moves)];
  forecast.move(moved);
  const after = forecast.victim(plan);
  const silent = takesDamage ? causesOfWound(assessed, actor, standing, after) : [];
  const causes = [...silent, ...causesFrom(assessed, actor, outcomes, after)];
  forecast.suffer(causes);

  if (takesDamage) hit.wound = { rolled, injury, gained, moves, causes: silent.map(({ id }) => id) };
  hit.outcomes.push(...outcomes);
  hit.actor = actor.uuid;
  operation.hits.push(hit.id);
  operation.moves.push(...moved.map((move) => ({ ...move, hit: hit.id })));
  operation.addEffects.push(...asStored(causes));
  operation.removeItems.push(...outcomes.flatMap(({ item }) => item?._id ?? []));
}

/**
 * Applies hits in order, each against what the ones before it leave, with one operation for each victim. Gives those
 * that wait for a choice or a number.
 */
export async function applyHits(open: OpenCard, hits: readonly HitOnCard[], only?: string): Promise<Assessed[]> {
  const { card } = open;
  const failures = new Failures();
  await failures.catching(() => finish(open));
  const failed = new Set<ActorDoc>();
  for (const actor of new Set(hits.flatMap((placed) => actorHit(placed) ?? [])))
    if (isUnfinished(open, actor) || !(await failures.catching(() => prepareVictim(open, actor)))) failed.add(actor);

  const forecastOf = forecasts(card);
  const operations = new Map<ActorDoc, ReturnType<Plan>>();
  const planFor: Plan = (actor) => {
    const operation = operations.get(actor) ?? refunding(card, actor, shotsTakenFrom(card, actor));
    operations.set(actor, operation);
    return operation;
  };
  const stuck: Assessed[] = [];
  // Shots land in order, so one that waits for its bump or its save holds up the later ones at its victim.
  const held = new Set<ActorDoc | undefined>();
  const diceBefore = card.dice.length;
  for (const placed of hits) {
    const assessHit = (): Promise<Assessed> => rollMissingDice(card, () => needingDice(assess(placed, forecastOf)));
    let assessed = await assessHit();
    const { actor, state } = assessed;
    const isPlayers = isPlayersSave(actor, { save: dueSave(assessed) }, open.message.whisper);
    if (isWaiting(assessed) && (held.has(actor) || state !== "ready" || isPlayers)) stuck.push(assessed);
    else if (actor && !failed.has(actor)) {
      await failures.catching(async () => {
        if (dueSave(assessed)) assessed = await rollDueSave(assessed).then(assessHit);
        await planHit(open, assessed, forecastOf, planFor, only);
      });
    }
    if (state === "choose" || isPlayers) held.add(actor);
  }
  // A save that is passed may leave nothing to apply, and must not be rolled again.
  const isOnlyRolled = operations.size === 0 && card.dice.length > diceBefore;
  await failures.catching(() => (isOnlyRolled ? saveCard(open) : operate(open, [...operations.values()])));
  failures.throwAny();
  return stuck;
}

/** The damage rests on a hurt's save, so what was applied is taken back and applied again. */
async function overruleHurt(open: OpenCard, placed: HitOnCard, passed: boolean): Promise<void> {
  const save = rolledSave(placed);
  if (!save) throw new Refusal("refusal.noSave");
  if (save.passed === passed) return;
  const applied = hitsOf(open.card).filter((each) => isTouched(each.hit) && rolledSave(each) === save);
  await undoHits(open, applied);
  Object.assign(save, { passed, overruled: !save.overruled });
  await (applied.length > 0 ? applyHits(open, applied) : saveCard(open));
}

/** Turns a save that was rolled into a pass or a failure. */
export async function overrule(open: OpenCard, placed: HitOnCard, key: string, spared: boolean): Promise<void> {
  if (key === HURT_SAVE) return overruleHurt(open, placed, spared);
  const { card, hit } = placed;
  const actor = actorHit(placed);
  const old = hit.outcomes.find(({ consequence }) => consequence.key === key && consequence.save);
  if (!old || !actor) throw new Refusal("refusal.noSave");
  await finish(open, actor);
  await prepareVictim(open, actor);
  if (old.spared === spared) return;
  if (!spared && stateOf(actor).isDead) throw new Refusal("refusal.dead");
  const outcome = await rollMissingDice(card, () => resolve(placed, actor, old.consequence, spared));
  hit.outcomes = hit.outcomes.map((each) => (each === old ? outcome : each));
  const victim = asVictim(rulesetById(card.ruleset), actor, planOn(card, victimOf(placed)));
  const addEffects = asStored(causesFrom(placed, actor, [outcome], victim));
  const removeEffects = old.brought.flatMap(({ effect }) => effect ?? []);
  await operate(open, [{ ...blankOperation(actor), hits: [hit.id], quiet: true, addEffects, removeEffects }]);
}

/** Applies what a button asks for, and refuses with the reason when some of it cannot be applied yet. */
export async function applyRequested({ card, hit, only }: RequestFor<"apply">): Promise<void> {
  const open = openCard(card);
  const tried = await applyHits(open, hit === undefined ? hitsOf(open.card) : [findHit(open.card, hit)], only);
  const stuck = tried.filter(({ state }) => state !== "ready");
  const [first] = stuck;
  if (first?.state === "refused") throw new Refusal(first.refusal);
  if (first) throw new Refusal("refusal.stuck", { count: stuck.length });
}
