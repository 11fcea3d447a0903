// What this viewer may know, in the terms of cards and windows. `knowledgeOf` decides.

import type { ActorDoc, MessageDoc, TokenDoc } from "../foundry/documents.ts";
import { appearanceOf, type Knowledge, knowledgeOf } from "../foundry/secrets.ts";
import { isWeaponRoll } from "../adapters/reading/flavor.ts";
import {
  type Assessed,
  harmWithout,
  healthOf,
  knowledgeOfSnapshot,
  type TokenSnapshot,
  readAttackFlag,
  speakerToken,
  stateOf,
  woundsOf,
} from "../referee/read.ts";
import type { BodyPlan } from "../rules/body/body-plan.ts";
import { ifKnown } from "../rules/values/field.ts";
import type { Entry } from "../rules/health/log.ts";
import { type Phrase, text } from "../rules/values/text.ts";

/** Whether this viewer may see an actor's numbers. */
export function observes(actor: ActorDoc | null | undefined): boolean {
  return knowledgeOf({ actor }).observes;
}

/** Whether this viewer may see a hit's numbers. What the GM shows everybody waits until the hit is applied. */
export function seesNumbers({ actor, state }: Pick<Assessed, "actor" | "state">): boolean {
  const known = knowledgeOf({ actor });
  return known.observes || (state === "applied" && known.harm === "numbers");
}

/** Whether this viewer may be told what a hit did. */
export function seesEffect({ actor }: Pick<Assessed, "actor">): boolean {
  return knowledgeOf({ actor }).harm !== "nothing";
}

/** Whether this viewer may read a plan's note on a part. A player does only on the card of an applied hit. */
export function seesNote(hit?: Pick<Assessed, "actor" | "state">): boolean {
  return game.user.isGM || (hit?.state === "applied" && seesEffect(hit));
}

/** Whether this viewer may know that somebody is there at all. */
export function isSeen(snapshot: Partial<TokenSnapshot> | undefined): boolean {
  return knowledgeOfSnapshot(snapshot).isSeen;
}

export function tokenName(token: TokenDoc): Phrase {
  return knowledgeOf({ token }).name ?? text("someone");
}

export function visibleName(snapshot: TokenSnapshot | undefined): Phrase {
  if (!snapshot) return text("nobody");
  const { name = "" } = knowledgeOfSnapshot(snapshot);
  return name || text("someone");
}

/** Whether this viewer may know the name of this attacker or victim. */
export function isKnown(snapshot: TokenSnapshot): boolean {
  return typeof visibleName(snapshot) === "string";
}

/** Whether an attack's or a damage roll's own message would tell this viewer of a token that they may not see. */
export function isWithheld(message: MessageDoc): boolean {
  if (game.user.isGM || message.isAuthor) return false;
  const attackFlag = ifKnown(() => readAttackFlag(message));
  const [token, actor] = [speakerToken(message), message.speakerActor];
  const attacker = { token, actor: actor?.uuid, ...(!token && appearanceOf(undefined, actor)) };
  if (!attackFlag) return !isSeen(attacker) && isWeaponRoll(message);
  return (
    attackFlag.unseen === true || ![attacker, ...attackFlag.targets.map((uuid) => ({ token: uuid }))].every(isSeen)
  );
}

/** An entry's id begins with that of its card. */
function isUnread(entry: Entry): boolean {
  const message = game.messages.get(entry.id.split("/")[0] ?? "");
  return message ? !message.isContentVisible : "whispered" in entry;
}

type KnownHarm = NonNullable<ReturnType<typeof harmWithout>> & { shown: Knowledge["harm"] };

/** An actor's harm as this viewer knows it. Without its sheet, they know only of the cards that they may read. */
export function knownHarm(actor: ActorDoc, plan: BodyPlan): KnownHarm | undefined {
  const known = knowledgeOf({ actor });
  if (known.harm === "nothing") return undefined;
  const inPart = known.observes ? undefined : harmWithout(actor, plan, isUnread);
  const harm = inPart ?? { wounds: woundsOf(actor, plan), health: healthOf(actor, plan), state: stateOf(actor) };
  return { ...harm, shown: known.harm };
}
