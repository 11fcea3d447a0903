import { idFor } from "../../foundry/chat.ts";
import { roll } from "../../foundry/dice.ts";
import { type CombatDoc, findActor, type MessageDoc, nameOf } from "../../foundry/documents.ts";
import { Refusal } from "../../rules/text.ts";
import { type LastingRoll, readNotice } from "../card/notice.ts";
import { afflicted } from "../victim/afflicted.ts";
import { hasBadlyHurtParts, partsWith } from "../victim/lasting-injury.ts";
import { marksOf } from "../victim/mark.ts";
import { postNotice } from "../writer/messages.ts";
import { updateFlags } from "../writer/writes.ts";
import { changeEffects, removeEffects } from "./effects.ts";
import { tick } from "./expiry.ts";
import { dropAim } from "./stances.ts";

/** One die for each badly hurt part, however often it was hit. The dice are stored on the card before they count. */
export async function rollLastingInjuries(message: MessageDoc): Promise<void> {
  const notice = readNotice(message);
  if (notice?.kind !== "aftermath") throw new Refusal("refusal.noCard");
  const { rolls } = notice;
  for (const actor of afflicted().filter(hasBadlyHurtParts)) {
    for (const { part, marks, rule } of partsWith(actor, "from")) {
      const effects = marks.map(({ id }) => id);
      if (rolls.some((earlier) => earlier.effects.some((id) => effects.includes(id)))) continue;
      const { total } = (await roll(rule.formula)) ?? {};
      if (total === undefined) throw new Refusal("refusal.formula", { formula: rule.formula });
      rolls.push({ actor: actor.uuid, name: nameOf(actor), part, effects, roll: total, lasts: total <= rule.upTo });
    }
  }
  await updateFlags(message, { notice });
  for (const each of rolls) await settle(each);
}

async function settle({ actor: uuid, effects, lasts }: LastingRoll): Promise<void> {
  const actor = findActor(uuid);
  const hurt = partsWith(actor, "from").find(({ marks }) => marks.some(({ id }) => effects.includes(id)));
  const marks = marksOf(actor).filter(({ id }) => effects.includes(id));
  if (!actor || !hurt) return;
  const kept = lasts ? marks.slice(0, 1) : [];
  await changeEffects(
    actor,
    kept.map((marked) => ({
      ...marked,
      mark: { ...marked.mark, condition: hurt.rule.to, penalty: hurt.rule.penalty },
    })),
  );
  await removeEffects(
    actor,
    marks.slice(kept.length).map(({ id }) => id),
  );
}

/** Moves the clocks off a combat that has ended, posts the card after the fight, and rolls for lasting injuries. */
export async function endCombat(combat: CombatDoc): Promise<void> {
  await tick(combat);
  if (!combat.started) return;
  for (const { actor } of combat.combatants) if (actor) await dropAim(actor);
  const id = idFor("aftermath", combat.id ?? "");
  await postNotice(id, { kind: "aftermath", rolls: [] });
  const message = game.messages.get(id);
  if (message && afflicted().some(hasBadlyHurtParts)) await rollLastingInjuries(message);
}
