import { comesAfter } from "../../../foundry/chat.ts";
import { type ActorDoc, findActor, findToken, requireActor, type TokenDoc } from "../../../foundry/documents.ts";
import { currentRuleset } from "../../../foundry/settings.ts";
import type { DamageReport } from "../../../adapters/adapter.ts";
import { adapter } from "../../../adapters/current.ts";
import { tokenOf } from "../../../adapters/token-bar.ts";
import { blankWeapon } from "../../../adapters/weapons.ts";
import { ifKnown } from "../../../rules/values/field.ts";
import { aimOf, type SpentAim, spentAims } from "../../creature/aim.ts";
import { healthOf } from "../../creature/health.ts";
import { asAttackShot, type Dealt, headerOf, type HitOnCard, hitsOf, readCard } from "../stored/card.ts";
import type { Attack } from "./read-attack.ts";

/** How far back in the chat log a blow is looked for. */
const RECENT_MESSAGES = 100;

/** The blows that have cards near the end of the chat log, the newest first. */
export function recentBlows(): HitOnCard[] {
  const messages = game.messages.contents.slice(-RECENT_MESSAGES).toReversed();
  const attacks = messages.filter((message) => headerOf(message)?.kind === "attack");
  const cards = attacks.flatMap((message) => ifKnown(() => readCard(message)) ?? []);
  return cards.flatMap(hitsOf).filter(({ shot }) => shot.dealt);
}

/** The aim that goes with some damage. */
function aimFor(actor: ActorDoc, victim: TokenDoc, report: DamageReport): Attack["aim"] {
  const roll = game.messages.get(report.message ?? "");
  // Damage may be applied long after its roll, so an aim that came later, or is at somebody else, is for the next attack.
  if (!adapter().watchAttacks)
    return [aimOf(actor)].find((aim) => aim?.target === victim.uuid && (!roll || comesAfter(roll, aim.after)));
  const isOfAttack = ({ after, until }: SpentAim): boolean =>
    roll ? comesAfter(roll, after) && (until === undefined || !comesAfter(roll, until)) : until === undefined;
  const aim = spentAims(actor).findLast((each) => each.target === victim.uuid && isOfAttack(each));
  const isUsed =
    aim && recentBlows().some(({ card, shot }) => !card.dismissed && asAttackShot(shot)?.aimEffect === aim.id);
  return isUsed ? undefined : aim;
}

function currentTurn(): string {
  const combat = game.combats.find(({ active, started }) => active && started);
  return combat ? [combat.id, combat.round, combat.turn].join() : "";
}

/** One blow that the game system has dealt. */
export type DealtAttack = Attack & { dealt: Dealt; victim: TokenDoc };

/** Reported damage as an attack that has hit. Gives undefined if its victim has no token. */
export function readDamage(report: DamageReport): DealtAttack | undefined {
  const victim = findToken(report.victim) ?? tokenOf(requireActor(report.victim));
  if (!victim?.actor) return undefined;

  // An attacker who has left the scene since the roll does not make the wound go away.
  const named = findToken(report.attacker);
  const actor = named?.actor ?? findActor(report.attacker);
  const { key, amount, overkill, critical } = report;
  const left = healthOf(victim.actor)?.now;
  return {
    actor,
    token: named ?? (actor && tokenOf(actor)),
    victim,
    weapon: { ...blankWeapon(currentRuleset(), actor), name: report.weapon ?? "", damageTypes: report.types },
    rolls: [{ roll: amount, damage: String(amount), targets: [victim.uuid] }],
    aim: actor && aimFor(actor, victim, report),
    dealt: { critical, reports: [{ key, amount, overkill }], left, turn: currentTurn(), at: game.time.serverTime },
  };
}
