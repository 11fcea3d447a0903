import { idFor } from "../../foundry/chat.ts";
import { findActor, type MessageDoc } from "../../foundry/documents.ts";
import { adapter } from "../../adapters/current.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { text } from "../../rules/values/text.ts";
import { asAttackShot, type Card, hitsOf, isApplied } from "../card/stored/card.ts";
import { openCard } from "../card/stored/open.ts";
import type { Attack } from "../card/reading/read-attack.ts";
import { cardIdFor, readAttackFlag, attackState } from "../card/stored/attack-flag.ts";
import { aimValues } from "../creature/aim.ts";
import { postNotice, setAttackState } from "../writer/messages.ts";
import { dismiss } from "./corrections.ts";
import { reviseCard } from "./revise.ts";

function cardOf(message: MessageDoc): Card | undefined {
  return game.messages.has(cardIdFor(message)) ? openCard(cardIdFor(message)).card : undefined;
}

/** Dismisses the card of an attack that no longer counts. Undoing one is left to the GM, who is told. */
export async function withdraw(id: string, card: Card): Promise<void> {
  if (!hitsOf(card).some(({ hit }) => isApplied(hit))) return reviseCard(id, (open) => dismiss(open, true));
  const key = card.kind === "damage" ? "notice.unfollowed" : "notice.withdrawn";
  const lines = [text(key, { name: card.shots[0]?.attacker.name ?? "" })];
  await postNotice(idFor("withdrawn", id), { kind: "report", lines });
}

/** A reroll takes the place of its author's miss, and has the aim that was spent on that. */
export async function replaceMiss(reroll: MessageDoc, attack: Attack): Promise<Attack> {
  const miss = game.messages.get(attack.replaces ?? "");
  if (!miss || miss.author !== reroll.author) return attack;
  const card = cardOf(miss);
  const shot = asAttackShot(card?.shots[0]);
  if (!card || !shot) {
    if (attackState(miss) === "waiting") await setAttackState(miss, "passed");
    return { ...attack, aim: readAttackFlag(miss)?.aim === attack.aim?.id ? attack.aim : undefined };
  }
  if (shot.verdict !== false) return attack;
  await withdraw(cardIdFor(miss), card);
  const target = shot.target?.token;
  if (shot.aimEffect === undefined || target === undefined) return { ...attack, aim: undefined };
  const values = aimValues(rulesetById(card.ruleset), shot.values);
  return { ...attack, aim: { id: shot.aimEffect, part: shot.aim, target, values } };
}

/** Withdraws an attack that was dodged. Only the victim's owner can dodge for it. */
export async function followDodge(dodge: MessageDoc): Promise<void> {
  const attack = game.messages.get(adapter().dodges?.(dodge) ?? "");
  const card = attack && cardOf(attack);
  const victim = findActor(card?.shots[0]?.target?.actor);
  if (attack && card && dodge.author && victim?.testUserPermission(dodge.author, "OWNER"))
    await withdraw(cardIdFor(attack), card);
}
