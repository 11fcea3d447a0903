import * as v from "valibot";
import { audienceFor } from "../foundry/chat.ts";
import { baseActor, type Message, type Player } from "../foundry/documents.ts";
import { currentRuleset } from "../foundry/settings.ts";
import { describeIssue } from "../rules/input.ts";
import { rulesetById } from "../rules/rulesets.ts";
import { Refusal } from "../rules/text.ts";
import { takeAim } from "./aim.ts";
import { applyHit, applyHits, applyWaiting, isPlayersSave, overrule } from "./apply.ts";
import { assess, isWaiting, openConsequences } from "./assess.ts";
import { declare, followUp } from "./attack.ts";
import { hitsOf } from "./card.ts";
import { findHit, openCard } from "./card-store.ts";
import {
  clearConditions,
  confirmSequel,
  editMark,
  endCondition,
  freeze,
  needActor,
  setBody,
  setNumbers,
} from "./care.ts";
import { amendShot, bump, correctHit, dismiss, editCard, needToken } from "./corrections.ts";
import { takeCover } from "./cover.ts";
import { rollLastingInjuries } from "./lasting-injury.ts";
import { postNotice } from "./notice.ts";
import { handle, resolveAsAttack, setStampState } from "./noticed.ts";
import { requireGM, requireOwner } from "./permission.ts";
import { Request, type RequestFor } from "./request.ts";
import { stampState } from "./stamp.ts";
import { passTime } from "./time.ts";
import { undoHit } from "./undo.ts";
import { followBody, followCover } from "./waiting-shots.ts";

type Action = Request["action"];

/** These check their sender themselves. All the rest are the GM's alone. */
const OPEN_TO_PLAYERS: readonly Action[] = [
  "attack",
  "resolve",
  "bump",
  "apply",
  "amend",
  "cover",
  "aim",
  "end",
  "numbers",
];

function needMessage(id: string): Message {
  const message = game.messages.get(id);
  if (!message) throw new Refusal("refusal.noCard");
  return message;
}

async function apply({ card, hit, only }: RequestFor<"apply">, sender: Player): Promise<void> {
  const open = openCard(card);
  const placed = hit === undefined ? undefined : findHit(open.card, hit);
  if (!sender.isGM) {
    // A player may only roll their own save, once the GM has applied the damage.
    const assessed = placed && assess(placed);
    if (placed?.hit.outcomes.some(({ consequence }) => consequence.key === only)) return;
    const save = assessed?.state === "applied" ? openConsequences(assessed).find(({ key }) => key === only) : undefined;
    if (!save || !isPlayersSave(assessed?.actor, save, open.message.whisper)) requireGM(sender);
    requireOwner(sender, assessed?.actor);
  }
  const stuck = placed ? [await applyHit(open, placed, only)] : await applyHits(open, hitsOf(open.card));
  const waiting = stuck.filter((each) => isWaiting(each) && each.state !== "ready");
  const [first] = waiting;
  if (first?.state === "refused") throw new Refusal(first.refusal.key, first.refusal.data);
  if (first) throw new Refusal("refusal.stuck", { count: waiting.length });
}

const ANSWERS: { [A in Action]: (request: RequestFor<A>, sender: Player) => Promise<void> } = {
  async attack({ card, attacks, privacy }, sender) {
    if (!game.messages.has(card)) await declare(card, attacks, sender, audienceFor(privacy, sender));
    await followUp(card);
  },
  resolve({ message: id, targets }, sender) {
    const message = needMessage(id);
    // A roll that already had its card cannot be spent again by a player.
    if (message.author?.id !== sender.id || stampState(message) !== undefined) requireGM(sender);
    return resolveAsAttack(message, targets.slice(0, 50));
  },
  async resume({ messages, value }) {
    for (const message of messages.flatMap((id) => game.messages.get(id) ?? [])) {
      if (value) await handle(message, true);
      else if (stampState(message) === "waiting") await setStampState(message, "released");
    }
  },
  bump: (request, sender) => editCard(request.card, (open) => bump(open, request, sender)),
  correct: (request) => editCard(request.card, (open) => correctHit(open, request)),
  amend: (request, sender) => editCard(request.card, (open) => amendShot(open, request, sender)),
  dismiss: ({ card, value }) => editCard(card, (open) => dismiss(open, value)),
  apply,
  applyWaiting,
  overrule({ card, hit, key, value }) {
    const open = openCard(card);
    return overrule(open, findHit(open.card, hit), key, value);
  },
  async undo({ card, hit }) {
    const open = openCard(card);
    for (const placed of hit === undefined ? hitsOf(open.card).reverse() : [findHit(open.card, hit)])
      await undoHit(open, placed);
  },
  async cover({ tokens: uuids, value }, sender) {
    const tokens = uuids.map(needToken);
    for (const { actor } of tokens) requireOwner(sender, actor);
    for (const token of tokens) await takeCover(token, value);
    if (sender.isGM) await followCover(tokens);
  },
  aim({ token, target, part, values }, sender) {
    requireOwner(sender, needToken(token).actor);
    return takeAim(needToken(token), needToken(target), part, values);
  },
  end: ({ actor, effect }, sender) => endCondition(needActor(actor), effect, sender),
  confirm: ({ actor, effect }) => confirmSequel(needActor(actor), effect),
  freeze: ({ actor, effect, value }) => freeze(needActor(actor), effect, value),
  penalty: ({ actor, effect, value }) => editMark(needActor(actor), effect, () => ({ penalty: value })),
  async numbers({ actor: uuid, ruleset, card, value }, sender) {
    const actor = needActor(uuid);
    // A copy's numbers go on its base actor, which a player may not own.
    for (const each of [actor, baseActor(actor)]) requireOwner(sender, each);
    if (card !== undefined) requireGM(sender);
    await setNumbers(rulesetById(ruleset), actor, value);
    if (card !== undefined) await editCard(card);
  },
  async body({ actor, option, value }) {
    await setBody(currentRuleset(), needActor(actor), option, value);
    if (option === undefined) await followBody(needActor(actor));
  },
  passTime: ({ seconds, from = game.time.worldTime }) => passTime(seconds, from + seconds),
  aftermath: ({ card }) => postNotice(card, { kind: "aftermath", rolls: [] }),
  rollLasting: ({ card }) => rollLastingInjuries(needMessage(card)),
  clearConditions,
};

/** Checks a request's shape and its sender's right to make it, then does it. */
export async function answer(unchecked: unknown, sender: Player): Promise<void> {
  const result = v.safeParse(Request, unchecked);
  if (!result.success) throw new Refusal("refusal.request", { cause: describeIssue(result.issues) });
  const request = result.output;
  if (!OPEN_TO_PLAYERS.includes(request.action)) requireGM(sender);
  await (ANSWERS[request.action] as (checked: typeof request, from: Player) => Promise<void>)(request, sender);
}
