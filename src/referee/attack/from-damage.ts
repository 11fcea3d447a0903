import { gmIds, playersOnline } from "../../foundry/chat.ts";
import { type ActorDoc, findActor, type MessageDoc, type UserDoc } from "../../foundry/documents.ts";
import type { DamageReport } from "../../adapters/adapter.ts";
import { followsDamage } from "../../adapters/current.ts";
import { judgeAgain } from "../apply/judge-again.ts";
import { finishOperations } from "../apply/operation.ts";
import { voidReceipt } from "../apply/system-changes.ts";
import { type DealtAttack, readDamage, recentBlows } from "../card/reading/read-damage.ts";
import { actorHit } from "../card/results/assess.ts";
import { entryId } from "../card/results/entries.ts";
import type { Pass } from "../card/stored/attack-flag.ts";
import { amountDealt, type Card, type Dealt, fells, hitsOf, isTakenBack } from "../card/stored/card.ts";
import { openCard } from "../card/stored/open.ts";
import { noteGivenBack } from "../conditions/healing.ts";
import { healthOf } from "../creature/health.ts";
import { dismiss } from "./corrections.ts";
import { cardIdOf } from "./damage-key.ts";
import { followTotals } from "./follow-totals.ts";
import { assessAnew } from "./judge-effects.ts";
import { rollForWaitingHits } from "./locate-shot.ts";
import { followUp, makeCard } from "./make-card.ts";
import { reviseCard } from "./revise.ts";
import { whyNoLocation } from "./which-hits.ts";

/** The attacker's player if they may see the card, or else the GM. The sender is often the victim, who must not pick the part. */
function rollerFor(attacker: ActorDoc | undefined, whisper: readonly string[]): UserDoc {
  const players = attacker ? playersOnline(attacker) : [];
  const player = players.find((id) => whisper.length === 0 || whisper.includes(id));
  return game.users.get(player ?? "") ?? game.user;
}

/** Outside a combat, extra damage joins a blow for this long. */
const JOINS_FOR_MS = 300_000;

/** By victim and attacker, the last blow if it got no location. Extra damage may yet make it heavy enough. */
const passedOver = new Map<string, { attack: DealtAttack; whisper: readonly string[] }>();

/** Why reported damage got no card. */
type DamagePass = Pass | Exclude<DamageReport["kind"], "attack"> | "noDamage" | "noToken" | "failed";

interface Verdict {
  report: DamageReport;
  why: DamagePass | undefined;
}

/** What became of the damage that was applied from a message, by the report's key. Storing it would cost every hit a write. */
const verdicts = new WeakMap<MessageDoc, Map<string, Verdict>>();

export function verdictsOn(message: MessageDoc): Verdict[] {
  return [...(verdicts.get(message)?.values() ?? [])];
}

function pairOf({ victim, actor }: DealtAttack): string {
  return `${victim.uuid} ${actor?.uuid ?? ""}`;
}

function holds(dealt: Dealt | undefined, key: string): boolean {
  return dealt?.reports.some((report) => report.key === key) === true;
}

async function postBlow(attack: DealtAttack, whisper: readonly string[]): Promise<DamagePass | undefined> {
  const { dealt, victim } = attack;
  const damage = amountDealt(dealt);
  const hit = { damage, fells: fells(dealt), isCritical: dealt.critical, isAimed: attack.aim?.part !== undefined };
  const why = victim.actor ? whyNoLocation(victim.actor, hit) : "noToken";
  if (why) {
    passedOver.set(pairOf(attack), { attack, whisper });
    return why;
  }

  passedOver.delete(pairOf(attack));
  const id = cardIdOf(dealt.reports[0]?.key ?? "");
  const rolls = [{ roll: damage, damage: String(damage), targets: [victim.uuid] }];
  const audience = { whisper: whisper.length > 0 ? [...whisper, ...gmIds()] : [], blind: false };
  const origin = { roller: rollerFor(attack.actor, whisper), audience, card: {} };
  const pass = await makeCard(id, [{ ...attack, rolls }], origin);
  await followUp(id);
  return pass;
}

/** Changes the reports that make up the blow on a card, and works its hit out again. */
async function changeBlow(id: string, change: (dealt: Dealt) => Dealt): Promise<void> {
  const open = openCard(id);
  await finishOperations(open);
  const [hitRef] = hitsOf(open.card);
  if (!hitRef?.shot.dealt) return;
  const dealt = change(hitRef.shot.dealt);
  const actor = actorHit(hitRef);
  const now = actor && healthOf(actor)?.now;
  // What a multiplier has taken is no part of what the game system dealt.
  const left = now && now + (hitRef.hit.wound?.injury.owed ?? 0);
  Object.assign(hitRef.shot, { dealt: { ...dealt, left }, damage: String(amountDealt(dealt)) });
  // With more damage, a formula may give other numbers, which have to be rolled first.
  if (hitRef.hit.wound) await assessAnew(hitRef);
  else await rollForWaitingHits(open.card);
  await judgeAgain(open, hitRef);
  await followUp(id);
  await followTotals(id);
}

/** Adds extra damage to its attacker's last blow on its victim, if that was in this turn. */
async function joinBlow(extra: DealtAttack, whisper: readonly string[]): Promise<DamagePass | undefined> {
  const { reports, turn, at, left } = extra.dealt;
  const mayJoin = (dealt: Dealt): boolean =>
    dealt.turn === turn && (turn !== "" || at - dealt.at < JOINS_FOR_MS) && !holds(dealt, reports[0]?.key ?? "");
  const joined = (dealt: Dealt): Dealt => ({ ...dealt, left, reports: [...dealt.reports, ...reports] });
  // A card must not tell of damage that was whispered to fewer than read it.
  const mayRead = (readers: readonly (string | null)[]): boolean =>
    whisper.length === 0 || (readers.length > 0 && readers.every((id) => [...whisper, ...gmIds()].includes(id ?? "")));

  const earlier = passedOver.get(pairOf(extra));
  if (earlier) {
    const readers = mayRead(earlier.whisper) ? earlier.whisper : gmIds();
    const { attack } = earlier;
    return mayJoin(attack.dealt) ? postBlow({ ...attack, dealt: joined(attack.dealt) }, readers) : "extra";
  }
  const { card, shot } =
    recentBlows().find(
      ({ shot }) => shot.target?.token === extra.victim.uuid && shot.attacker.actor === extra.actor?.uuid,
    ) ?? {};
  if (!card || card.dismissed || !shot?.dealt || !mayJoin(shot.dealt)) return "extra";
  if (!mayRead(openCard(card.id).message.whisper)) return "extra";
  await changeBlow(card.id, joined);
  return undefined;
}

async function dealBlow(report: DamageReport): Promise<DamagePass | undefined> {
  const { kind, amount, whisper = [] } = report;
  if (amount === 0) return "noDamage";
  if (kind !== "attack" && kind !== "extra") return kind;
  const attack = readDamage(report);
  if (!attack) return "noToken";
  return kind === "extra" ? joinBlow(attack, whisper) : postBlow(attack, whisper);
}

/** Posts the card for damage that the game system has applied, if it gets a location. */
export async function locateDamage(report: DamageReport): Promise<void> {
  const { key } = report;
  if (!followsDamage()) return;
  if (game.messages.has(cardIdOf(key))) return followUp(cardIdOf(key));
  if ([...passedOver.values()].some(({ attack }) => holds(attack.dealt, key))) return;
  // It stays failed if an error is thrown.
  const verdict: Verdict = { report, why: "failed" };
  for (const message of [report.message, report.appliedFrom].flatMap((id) => game.messages.get(id ?? "") ?? []))
    verdicts.set(message, (verdicts.get(message) ?? new Map<string, Verdict>()).set(key, verdict));
  verdict.why = await dealBlow(report);
}

/** The card with the damage of this key: its own, or that of the blow which it joined. */
export function cardWith(key: string): Card | undefined {
  if (game.messages.has(cardIdOf(key))) return openCard(cardIdOf(key)).card;
  return recentBlows().find(({ shot }) => holds(shot.dealt, key))?.card;
}

/** The victims on the card of this key. There are none if the damage got no card. */
export function victimsOfDamage(key: string): (ActorDoc | undefined)[] {
  return cardWith(key)?.shots.map(({ target }) => findActor(target?.actor)) ?? [];
}

/** Follows the game system's own undo. Whatever the damage brought is taken back, and it can never be applied again. */
export async function withdrawDamage(key: string, isReset = false): Promise<void> {
  const card = cardWith(key);
  const blows = [
    ...[...passedOver.values()].map(({ attack }) => ({ actor: attack.victim.actor, dealt: attack.dealt })),
    ...(card?.shots ?? []).map(({ target, dealt }) => ({ actor: findActor(target?.actor), dealt })),
  ];
  for (const { actor, dealt } of blows) {
    const report = dealt?.reports.find((each) => each.key === key);
    if (actor && report) await noteGivenBack(actor, report.amount, report.overkill);
  }
  for (const [pair, { attack }] of passedOver) if (holds(attack.dealt, key)) passedOver.delete(pair);
  if (!card || isTakenBack(card)) return;
  if (card.id !== cardIdOf(key))
    return changeBlow(card.id, (dealt) => ({ ...dealt, reports: dealt.reports.filter((each) => each.key !== key) }));
  for (const hitRef of isReset ? hitsOf(card) : []) {
    const actor = actorHit(hitRef);
    if (actor) await voidReceipt(actor, entryId(hitRef));
  }
  const { undo } = await import("../apply/undo.ts");
  await undo(openCard(card.id), undefined);
  await followTotals(card.id);
  await reviseCard(card.id, (open) => {
    for (const { dealt } of open.card.shots) if (dealt) dealt.reports = [];
    return dismiss(open, true);
  });
}
