import { idFor, playersOnline } from "../../foundry/chat.ts";
import { roll } from "../../foundry/dice.ts";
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

/** All the hits that a die was rolled for share its lasting injury, so that undoing one leaves it. */
function settle(actor: ActorDoc, { effects, lasts }: LastingRoll): Promise<void> {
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

/** The board may be far up the chat log by now, so the players get a whisper too. */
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
      const { total } = (await roll(rule.formula)) ?? {};
      if (total === undefined) throw new Refusal("refusal.formula", { formula: rule.formula });
      rolls.push({ actor: actor.uuid, name: nameOf(actor), part, effects, roll: total, lasts: total <= rule.upTo });
    }
  }
  if (rolls.length > earlier) await updateFlags(message, { notice });
  await forEachSettled([...groupBy(rolls, ({ actor }) => findActor(actor))], async ([actor, own]) => {
    if (!actor) return;
    const hurt = partsWith(stateOf(actor), "from").flatMap(({ causes }) => causes.map(({ id }) => id));
    const unsettled = own.filter(({ effects }) => effects.some((id) => hurt.includes(id)));
    await whisperInjuries(message.id ?? "", actor, unsettled);
    for (const each of own) await settle(actor, each);
  });
}

/** Everybody reads the board after a fight, and each sees on it only those whom they may. */
export function postBoard(id: string): Promise<void> {
  return postNotice(id, { kind: "aftermath", rolls: [] }, "everybody");
}

/** Posts the board, and rolls the lasting injuries of those who are in no other fight and have no player here to roll. */
async function endCombat(combat: string): Promise<void> {
  const id = idFor("aftermath", combat);
  await postBoard(id);
  const done = actorsWithConditions().filter((actor) => !isFighting(actor));
  const message = game.messages.get(id);
  if (message)
    await rollLastingInjuries(
      message,
      done.filter((actor) => playersOnline(actor).length === 0),
    );
  const endsNow = ({ condition }: ConditionCause): boolean =>
    condition === AIMING.id || conditionById(condition).drops === true;
  await forEachSettled(
    done.filter((actor) => causesOf(actor).some(endsNow)),
    (actor) => removeCauses(actor, endsNow),
  );
}

/**
 * The setting `combats` lists the started combats, so that any writer can tell that one has ended. A combat that was
 * deleted `unstarted` had no fight.
 */
export async function followCombats(unstarted?: string | null): Promise<void> {
  const known = listAt(writtenSetting("combats"), "ids").map(String);
  const ids = game.combats.filter(({ started }) => started).map(({ id }) => id);
  const ended = known.filter((id) => !game.combats.has(id) && id !== unstarted);
  for (const id of ended) await endCombat(id).catch(notifyRefusal);
  if (ids.join() !== known.join()) await writeSetting("combats", { ids });
}
