import { idFor, playersOnline } from "../../foundry/chat.ts";
import { rollTotal } from "../../foundry/dice.ts";
import { type ActorDoc, combatantsOf, findActor, type MessageDoc, nameOf } from "../../foundry/documents.ts";
import { notifyRefusal } from "../../foundry/notify.ts";
import { listAt } from "../../adapters/reading/sheet.ts";
import type { ConditionCause } from "../../rules/conditions/cause.ts";
import { AIMING } from "../../rules/conditions/condition.ts";
import { groupBy } from "../../rules/values/group-by.ts";
import { conditionById, rulesetById } from "../../rules/rulesets.ts";
import { Refusal, text } from "../../rules/values/text.ts";
import { type LastingRoll, readNotice } from "../card/stored/notice.ts";
import { actorsWithConditions } from "../creature/find-actors.ts";
import { causesOf, stateOf } from "../creature/causes.ts";
import { hasBadlyHurtParts, partsWith } from "../creature/lasting-injury.ts";
import { forEachSettled } from "../writer/failures.ts";
import { postNotice } from "../writer/messages.ts";
import { updateFlags, writeSetting, writtenSetting } from "../writer/writes.ts";
import { changeConditions, removeCauses } from "./change.ts";

function isFighting(actor: ActorDoc): boolean {
  return game.combats.some((combat) => combat.started && combatantsOf(combat, actor).length > 0);
}

/**
 * Turns a badly hurt part into a lasting injury, or heals it. Each hit on the part keeps a share in the injury, so
 * undoing one of them leaves it.
 */
function applyLastingRoll(actor: ActorDoc, { effects, lasts }: LastingRoll): Promise<void> {
  return changeConditions(actor, (causes) =>
    causes.flatMap((cause): ConditionCause | [] => {
      const rule = rulesetById(cause.ruleset).aftermath.lasting;
      if (!effects.includes(cause.id) || rule?.from !== cause.condition) return cause;
      return lasts
        ? { ...cause, kind: "injury", condition: rule.to, penalty: rule.penalty, group: effects[0] ?? "" }
        : [];
    }),
  );
}

/** Whispers the rolls to the actor's players, as the after-combat card may be far up the chat log by now. */
async function whisperInjuries(card: string, actor: ActorDoc, rolls: readonly LastingRoll[]): Promise<void> {
  const lines = rolls.map(({ name, part, lasts }) => text(lasts ? "notice.lasting" : "notice.mended", { name, part }));
  if (!actor.hasPlayerOwner || lines.length === 0) return;
  const id = idFor("lasting", card, actor.uuid, ...rolls.flatMap(({ effects }) => effects));
  await postNotice(id, { kind: "report", lines }, actor);
}

/** One die for each badly hurt part, however often it was hit. The dice are stored on the card before they count. */
export async function rollLastingInjuries(message: MessageDoc, actors = actorsWithConditions()): Promise<void> {
  const notice = readNotice(message);
  if (notice?.kind !== "aftermath") throw new Refusal("refusal.noCard");
  const { rolls } = notice;
  const earlier = rolls.length;
  for (const actor of actors.filter(hasBadlyHurtParts)) {
    for (const { part, causes, rule } of partsWith(stateOf(actor), "from")) {
      const effects = causes.map(({ id }) => id);
      if (rolls.some((each) => each.actor === actor.uuid && each.effects.some((id) => effects.includes(id)))) continue;
      const total = await rollTotal(rule.formula);
      rolls.push({ actor: actor.uuid, name: nameOf(actor), part, effects, roll: total, lasts: total <= rule.upTo });
    }
  }
  if (rolls.length > earlier) await updateFlags(message, { notice });
  await forEachSettled([...groupBy(rolls, ({ actor }) => findActor(actor))], async ([actor, own]) => {
    if (!actor) return;
    const hurt = partsWith(stateOf(actor), "from").flatMap(({ causes }) => causes.map(({ id }) => id));
    const unsettled = own.filter(({ effects }) => effects.some((id) => hurt.includes(id)));
    await whisperInjuries(message.id ?? "", actor, unsettled);
    for (const each of own) await applyLastingRoll(actor, each);
  });
}

/** Posts the after-combat card. It is public, and shows each user only the actors that they may see. */
export function postBoard(id: string): Promise<void> {
  return postNotice(id, { kind: "aftermath", rolls: [] }, "everybody");
}

/**
 * Posts the after-combat card. For actors in no other combat, it ends aims, picks up dropped weapons, and rolls lasting
 * injuries unless a player is online to roll them.
 */
async function endCombat(combat: string): Promise<void> {
  const id = idFor("aftermath", combat);
  await postBoard(id);
  const done = actorsWithConditions().filter((actor) => !isFighting(actor));
  const message = game.messages.get(id);
  const unattended = done.filter((actor) => playersOnline(actor).length === 0);
  if (message) await rollLastingInjuries(message, unattended);
  const endsNow = ({ condition }: ConditionCause): boolean =>
    condition === AIMING.id || conditionById(condition).drops === true;
  await forEachSettled(
    done.filter((actor) => causesOf(actor).some(endsNow)),
    (actor) => removeCauses(actor, endsNow),
  );
}

/**
 * Notices the combats that have ended, by comparing with the list of started ones in the setting `combats`. `unstarted`
 * is the id of a combat that was deleted before it began.
 */
export async function followCombats(unstarted?: string | null): Promise<void> {
  const known = listAt(writtenSetting("combats"), "ids").map(String);
  const ids = game.combats.filter(({ started }) => started).map(({ id }) => id);
  const ended = known.filter((id) => !game.combats.has(id) && id !== unstarted);
  for (const id of ended) await endCombat(id).catch(notifyRefusal);
  if (ids.join() !== known.join()) await writeSetting("combats", { ids });
}
