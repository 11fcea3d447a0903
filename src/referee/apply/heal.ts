import * as v from "valibot";
import { checkFormula } from "../../foundry/dice.ts";
import { type ActorDoc, findToken, nameOf, requireActor } from "../../foundry/documents.ts";
import { localize, statName } from "../../foundry/language.ts";
import { requireOwner } from "../../foundry/permission.ts";
import { currentRuleset, optionsOf } from "../../foundry/settings.ts";
import { asCondition, type ConditionCause, StoredCause } from "../../rules/conditions/cause.ts";
import { afterCures } from "../../rules/conditions/state.ts";
import { ifKnown, MissingNumber } from "../../rules/values/field.ts";
import { healingSteps } from "../../rules/health/replay.ts";
import { shortened } from "../../rules/values/limits.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal, text } from "../../rules/values/text.ts";
import { causesBrought, type HealingCard, hitsOf, type Patient, readCard } from "../card/stored/card.ts";
import type { Origin } from "../card/building/draft.ts";
import { type Entries, reported, stepsByItem } from "../card/results/entries.ts";
import { forecasts } from "../card/results/forecast.ts";
import { openAnyCard } from "../card/stored/open.ts";
import { takeSnapshot } from "../card/building/snapshots.ts";
import { type HealOrder, requirePart } from "../card/reading/read-hurt.ts";
import { storedDice } from "../card/stored/stored-dice.ts";
import { postCard } from "../writer/messages.ts";
import { rollMissingDice } from "../writer/roll-dice.ts";
import { finishOperations, prepareVictim } from "./operation.ts";
import { askSystem, Plan } from "./plan.ts";
import { systemHitPoints } from "../../adapters/current.ts";

/** Parsing a cause with this drops the id of its Active Effect, which a card must not store. */
const Causes = v.array(StoredCause);

const entryOf = (card: HealingCard, { id }: Pick<Patient, "id">): string => `${card.id}/${id}`;

/** Adds one patient's healing to the plan. Returns what it changes, for the card. */
function planHealing(
  plan: Plan,
  card: HealingCard,
  actor: ActorDoc,
  part: string | undefined,
): Omit<Patient, "snapshot"> {
  const forecast = plan.forecastOf(actor);
  const id = String(card.patients.length);
  const entry = { kind: "heal", id: entryOf(card, { id }), amount: card.rolled, part } as const;
  const resourceChanges = healingSteps(forecast.main.sheet, forecast.main.end, entry).map((step) =>
    forecast.previewChange(undefined, step),
  );
  const before = afterCures(forecast.causes);
  const wounds = Object.entries(forecast.main.end.wounds);
  const operation = plan.operationOn(actor, "apply");
  operation.hits.push(id);
  const bySystem = systemHitPoints(rulesetById(card.ruleset)) && true;
  if (bySystem) askSystem(operation, { id: entry.id, by: card.rolled, was: 0 });
  plan.replace(operation, forecast, new Map(), forecast.inMainLog(entry));
  forecast.changeCauses(entry.id, []);
  const after = afterCures(forecast.causes);
  const now = (cause: ConditionCause): ConditionCause | undefined => after.find((each) => each.id === cause.id);
  const cured = before.filter((cause) => !now(cause));
  const relieved = before.filter((cause) => now(cause) && now(cause)?.clock !== cause.clock);
  const left = forecast.main.end.wounds;
  const mended = Object.fromEntries(wounds.map(([wounded, amount]) => [wounded, amount - (left[wounded] ?? 0)]));
  return {
    id,
    actor: actor.uuid,
    resourceChanges,
    mended,
    bySystem,
    cured: v.parse(Causes, cured),
    relieved: v.parse(Causes, relieved),
  };
}

function causesOfAppliedHits(): Set<string> {
  const cards = game.messages.contents.flatMap((message) => ifKnown(() => readCard(message)) ?? []);
  return new Set(cards.flatMap(hitsOf).flatMap(({ hit }) => causesBrought(hit)));
}

/**
 * Plans the Undo of one patient's healing. A health log keeps 30 entries. If the healing is older, the Undo is
 * approximate: it reverses the numbers, wounds and cures that the card recorded.
 */
export function planHealingUndo(plan: Plan, card: HealingCard, actor: ActorDoc): void {
  const patient = card.patients.find((each) => each.actor === actor.uuid);
  if (!patient) return;
  const forecast = plan.forecastOf(actor);
  const id = entryOf(card, patient);
  const steps = stepsByItem(rulesetById(card.ruleset), actor, patient.resourceChanges, reported);
  const was: Entries = new Map(forecast.inMainLog({ kind: "edit", id, steps: [] }));
  for (const [item, own] of steps) was.set(item, { kind: "edit", id, steps: own });
  const operation = plan.operationOn(actor, "undo");
  patient.undone = forecast.main.indexOf(id) < 0 ? "approximate" : "exact";
  operation.hits.push(patient.id);
  const [gain] = patient.resourceChanges;
  if (patient.bySystem) askSystem(operation, { id, by: 0, was: gain ? gain.to - gain.from : 0 });
  if (patient.undone === "approximate" && patient.cured.length + patient.relieved.length > 0) {
    const brought = causesOfAppliedHits();
    const isStillDue = (cause: ConditionCause): boolean =>
      asCondition(cause)?.group === undefined || brought.has(cause.id);
    operation.addCauses.push(...[...patient.cured, ...patient.relieved].filter(isStillDue));
    operation.removeCauses.push(...operation.addCauses.map((cause) => cause.id));
  }
  plan.replace(operation, forecast, was, new Map(), patient.mended);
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

  const card: HealingCard = {
    id,
    kind: "healing",
    ruleset: ruleset.id,
    options: optionsOf(ruleset),
    plans: [],
    roller: origin.roller.id,
    name: shortened(name) || localize(text("heal.title")),
    formula: amount,
    rolled: 0,
    dice: [],
    patients: [],
    operations: [],
    settled: false,
  };
  card.rolled = await rollMissingDice(card, () => storedDice(card, { attack: 0, index: 0 }, "0-0")("damage", amount));
  if (card.rolled < 0) throw new Refusal("heal.negative", { formula: amount });

  for (const actor of patients.keys()) await prepareVictim(actor, card);
  const plan = new Plan(forecasts(card));
  for (const [actor, token] of patients) {
    try {
      const snapshot = takeSnapshot(card, token ?? actor.token ?? undefined, actor);
      const mended = part === undefined ? undefined : requirePart(ruleset, actor, part).id;
      card.patients.push({ snapshot, ...planHealing(plan, card, actor, mended) });
    } catch (error) {
      if (!(error instanceof MissingNumber)) throw error;
      throw new Refusal("card.numbers", { name: nameOf(actor), stat: statName(error.id) });
    }
  }
  await postCard(id, { ...card, operations: plan.operations }, origin.audience, origin.roller, []);
}

/** Heals at once, on a card that can undo it. The card holds the operations from the start, so any writer can finish them. */
export async function heal(id: string, order: HealOrder, origin: Origin): Promise<void> {
  if (!game.messages.has(id)) await postHealing(id, order, origin);
  const open = openAnyCard(id);
  if (open.card.roller !== origin.roller.id) throw new Refusal("refusal.notOwner");
  await finishOperations(open);
}
