// What a victim's turn starts with: the damage of its conditions, and the saves that they call for. Every message has
// an id made from its turn, and the turn is marked as done last, so an interrupted turn can be started again.

import { audienceOf, idFor, ownerIds } from "../foundry/chat.ts";
import { rollTotal } from "../foundry/dice.ts";
import { type ActorDoc, combatantsOf, findToken, nameOf, type TokenDoc } from "../foundry/documents.ts";
import { localize, statName } from "../foundry/language.ts";
import { notifyRefusal } from "../foundry/notify.ts";
import { knowledgeOf } from "../foundry/secrets.ts";
import { statOf } from "../adapters/stats.ts";
import { orderFor, WHOLE_BODY } from "../rules/body/body-plan.ts";
import type { HitCause } from "../rules/conditions/cause.ts";
import { conditionKey } from "../rules/conditions/state.ts";
import { nextTurn, turnsStarted } from "../rules/conditions/turns.ts";
import type { OngoingDamage, Save } from "../rules/damage/injury.ts";
import { rollSave, saveDice } from "../rules/dice/saves.ts";
import type { Creature, Ruleset } from "../rules/ruleset.ts";
import { rulesetById } from "../rules/rulesets.ts";
import { ifKnown } from "../rules/values/field.ts";
import { groupBy } from "../rules/values/group-by.ts";
import { text } from "../rules/values/text.ts";
import { followUp, makeCard } from "./attack/make-card.ts";
import type { Attack } from "./card/reading/read-attack.ts";
import { asAttack } from "./card/reading/read-hurt.ts";
import { messageOf } from "./card/results/entries.ts";
import { stateOf } from "./creature/causes.ts";
import { placeIn, readClock } from "./creature/clock.ts";
import { asCreature } from "./creature/creature.ts";
import { type Due, dueEachTurn, type TurnCount, turnCountFrom, turnCountOf } from "./creature/each-turn.ts";
import { conditionName } from "./creature/labels.ts";
import { postNotice } from "./writer/messages.ts";
import { rollSystemSave } from "./writer/roll-dice.ts";
import { updateFlags } from "./writer/writes.ts";
import { removeCauses } from "./conditions/change.ts";

/** One thing that one turn brings. `id` is the same whenever that turn is started. */
interface Turn {
  id: string;
  actor: ActorDoc;
  token: TokenDoc;
  ruleset: Ruleset;
  cause: HitCause;
  /** Every cause of the same condition that was due, with `cause` among them. */
  causes: HitCause[];
}

/** Posts a card that is as private as the hit behind its condition. Only its owners hear of an unseen victim. */
async function post({ id, actor, token, ruleset, cause, causes }: Turn, attack: Attack): Promise<void> {
  const hurt = { ...attack.hurt, causes: causes.map((each) => each.id) };
  const origin = messageOf(cause.entry);
  const { isSeen } = knowledgeOf({ token }, "everybody");
  const usual = { whisper: isSeen ? [] : ownerIds(actor), blind: false };
  const audience = origin?.whisper.length ? audienceOf(origin) : usual;
  if (!game.messages.has(id))
    await makeCard(id, [{ ...attack, hurt }], { roller: game.user, audience, card: { ruleset: ruleset.id } });
  await followUp(id);
}

/** The whole body, or the trunk where each part counts its own wounds. */
function partToHurt({ health }: Ruleset, { plan }: Creature): string {
  const trunk = health.woundsIn === "resources" && plan.parts.find(({ region }) => region === "chest");
  return trunk ? orderFor(trunk) : WHOLE_BODY;
}

async function dealDamage(turn: Turn, { formula, type }: OngoingDamage): Promise<void> {
  const { actor, token, ruleset, cause } = turn;
  const victim = asCreature(ruleset, actor);
  const { resource, woundsIn } = ruleset.health;
  // Where health stops at 0, what becomes of the fallen is the game system's rule.
  const least = woundsIn === "log" ? statOf(ruleset, resource).resource?.min : undefined;
  if (least !== undefined && ifKnown(() => victim.stat(resource) <= least)) return;
  const hurt = { part: partToHurt(ruleset, victim), ongoing: true } as const;
  const attack = asAttack(localize(conditionName(cause)), formula, hurt, [token.uuid]);
  await post(turn, { ...attack, weapon: { ...attack.weapon, damageTypes: type ? [type] : [] } });
}

async function rollFor({ actor, ruleset }: Turn, save: Save): Promise<{ roll: number; passed: boolean }> {
  if (save.system === undefined) {
    const total = await rollTotal(saveDice(ruleset.id, save).formula);
    return rollSave(ruleset.id, save, () => total);
  }
  const { total, passed } = await rollSystemSave({ actor, id: save.system, difficulty: save.chance });
  return { roll: total, passed };
}

/** Rolls the save that ends these causes, and returns them if it does. Its whisper's id holds the verdict, so that it is never rolled again. */
async function recover(turn: Turn, save: Save, causes: HitCause[]): Promise<HitCause[]> {
  const { id, actor, cause } = turn;
  const noticeId = (passed: boolean): string => idFor("recovery", id, String(passed));
  let passed = [true, false].find((verdict) => game.messages.has(noticeId(verdict)));
  if (passed === undefined) {
    const rolled = await rollFor(turn, save);
    passed = rolled.passed;
    const data = { name: nameOf(actor), roll: rolled.roll, chance: save.chance, condition: conditionName(cause) };
    const line = text(passed ? "notice.recovery.passed" : "notice.recovery.failed", data);
    await postNotice(noticeId(passed), { kind: "report", lines: [line] }, actor);
  }
  if (!passed) return [];
  await removeCauses(actor, (each) => causes.some((ended) => ended.id === each.id));
  return causes;
}

/** Roughly how much a formula deals, to compare two. */
function weightOf(due: Due): number {
  const terms = "ongoing" in due ? [...due.ongoing.formula.matchAll(/(-?)\s*(?:(\d*)d(\d+)|(\d+))/gi)] : [];
  return terms.reduce((sum, [, minus, count, faces, flat]) => {
    const mean = flat ? Number(flat) : (Number(count || 1) * (Number(faces) + 1)) / 2;
    return minus ? sum - mean : sum + mean;
  }, 0);
}

/** Brings what one condition does on one turn. Of several wounds that bleed, only the worst counts. Returns the causes that a save ended. */
async function bring(
  id: string,
  actor: ActorDoc,
  token: TokenDoc,
  alike: readonly [Due, ...Due[]],
): Promise<HitCause[]> {
  const due = alike.reduce((worst, each) => (weightOf(each) > weightOf(worst) ? each : worst));
  const ruleset = rulesetById(due.cause.ruleset);
  const causes = alike.map(({ cause }) => cause);
  const turn = { id, actor, token, ruleset, cause: due.cause, causes };
  if ("ongoing" in due) {
    await dealDamage(turn, due.ongoing);
    const saved = causes.filter(({ ongoing }) => ongoing?.save);
    const save = due.ongoing.save ?? saved[0]?.ongoing?.save;
    if (save && !stateOf(actor).isDead) return recover(turn, save, saved);
  } else if (due.brings === undefined) {
    const save = ifKnown(() => ruleset.saves.on(asCreature(ruleset, actor), due.stat));
    if (save) return recover(turn, save, causes);
  } else {
    const hurt = {
      part: WHOLE_BODY,
      save: { stat: due.stat, success: "none" },
      condition: { id: due.brings },
    } as const;
    await post(turn, asAttack(localize(text("hurt.turnSave", { stat: statName(due.stat) })), "", hurt, [token.uuid]));
  }
  return [];
}

/** Whether a cause had not run out by the victim's turn in a round. Its clock is as it was last saved. */
function lastsInto(actor: ActorDoc, cause: HitCause, round: number): boolean {
  const { clock } = cause;
  if (!clock || readClock(actor, cause, clock).left > 0) return true;
  if (!clock.turns || clock.whose !== undefined || clock.byRounds) return false;
  const first = Math.max(nextTurn(clock.turns.at), (clock.turns.free ?? 0) + 1);
  return round < first + clock.left / rulesetById(cause.ruleset).turnSeconds;
}

function keyOf(due: Due): string {
  return [conditionKey(due.cause), ...("ongoing" in due ? ["damage", due.ongoing.type] : ["save"])].join("/");
}

async function bringAll(actor: ActorDoc, token: TokenDoc, combat: string, rounds: readonly number[]): Promise<void> {
  // The first hit may remove a cause that has run out by now, though it lasted into some more of these turns.
  const due = dueEachTurn(actor);
  const turns = rounds.map((round) => ({ round, lasting: due.filter(({ cause }) => lastsInto(actor, cause, round)) }));
  const ended = new Set<string>();
  for (const { round, lasting } of turns) {
    const left = lasting.filter(({ cause }) => !ended.has(cause.id));
    for (const [key, alike] of groupBy(left, keyOf)) {
      if (stateOf(actor).isDead) return;
      const saved = await bring(idFor("turn", combat, round, actor.uuid, key), actor, token, alike).catch(
        notifyRefusal,
      );
      for (const { id } of saved ?? []) ended.add(id);
    }
  }
}

/** Brings what is due for each turn of an actor that has started since it was last seen. It can be repeated. */
export async function startTurns(actor: ActorDoc): Promise<void> {
  const stored = turnCountOf(actor);
  let count: TurnCount = turnCountFrom(actor);
  const combat = game.combats.get(count.combat ?? "");
  if (stored && combat && count.turns) {
    const now = placeIn(combat, actor);
    // In a combat that is new to the count, a turn that is under way has only just started.
    const seen = stored.combat === combat.id ? stored.turns : null;
    const done = seen ? stored.done : nextTurn(now) - 1;
    const { rounds, turns } = turnsStarted(seen ?? count.turns, done, now);
    const token = combatantsOf(combat, actor)[0]?.token ?? actor.token ?? findToken(dueEachTurn(actor)[0]?.cause.token);
    if (token) await bringAll(actor, token, combat.id, rounds);
    count = { combat: combat.id, turns, done: Math.max(done, ...rounds) };
  }
  // A death or a passed save has ended the count.
  const latest = turnCountOf(actor);
  if (latest && JSON.stringify(latest) !== JSON.stringify(count)) await updateFlags(actor, { turns: count });
}
