import { listed } from "../../../foundry/language.ts";
import type { ActorDoc } from "../../../foundry/documents.ts";
import { unreadArmour } from "../../../adapters/armour.ts";
import { groupBy } from "../../../rules/values/group-by.ts";
import { type Phrase, Refusal, text, type Text } from "../../../rules/values/text.ts";
import { actorHit, type Assessed, dueSave, partOf } from "./assess.ts";
import { leftForApplyAll, saveRollers } from "./buttons.ts";
import { type HitOnCard, victimOf } from "../stored/card.ts";
import { isHidden } from "../building/snapshots.ts";
import { cautionOf } from "../building/caution.ts";
import { reachWarnings } from "../building/reach.ts";

/**
 * Why automatic mode leaves a hit to the GM, who can apply it all the same: the scene's unit is unknown, armour could
 * not be read, the attack should not have been made, it is a fall, or it was rolled with no GM online.
 */
const LEFT_TO_GM = ["unit", "armour", "caution", "fall", "late"] as const;

/** Whom a hit waits for, and what they are to do. */
export interface Wait {
  /** The ids of the players. With none, it waits for a GM. */
  players: string[];
  /** The key of its words, under `wait.act` in the language file. */
  act:
    | (typeof LEFT_TO_GM)[number]
    | "apply"
    | "rest"
    | "rollSave"
    | "part"
    | "absentPart"
    | "save"
    | "lasting"
    | "target"
    | "formula"
    | "missing"
    | "refused"
    | "cancelled";
  /** Why the rules refuse the hit as it is. */
  refusal?: Text;
}

export function leftToGM(hitRef: HitOnCard): (typeof LEFT_TO_GM)[number] | undefined {
  if (hitRef.shot.dealt) return undefined;
  // Its range and its victims may change once the GM has said how long the scene's unit is.
  if (hitRef.shot.remarks.some(({ about }) => about === "unit")) return "unit";
  const [actor, part] = [actorHit(hitRef), partOf(hitRef)];
  if (actor && part && unreadArmour(actor, part).some(({ answer }) => !answer)) return "armour";
  if (cautionOf(hitRef.card, hitRef.shot) || reachWarnings(hitRef.card, hitRef.shot, "").length > 0) return "caution";
  if (hitRef.shot.hurt?.fallsFrom !== undefined) return "fall";
  return hitRef.card.late ? "late" : undefined;
}

/** Whether Apply all can go ahead. */
export function waitsForApply({ act }: Wait): boolean {
  return ["apply", "rest", "rollSave", ...LEFT_TO_GM].includes(act);
}

/** Who is to pick a hit's part. It falls to the GM if the player has left, or cannot see the hit. */
function waitForPart(assessed: Assessed, readers: readonly unknown[]): Wait {
  const chooser = game.users.get(assessed.card.chooser ?? "");
  if (!chooser || chooser.isGM) return { players: [], act: "part" };
  if (!chooser.active) return { players: [], act: "absentPart" };
  const seesHit = !isHidden(victimOf(assessed)) && (readers.length === 0 || readers.includes(chooser.id));
  return { players: seesHit ? [chooser.id] : [], act: "part" };
}

/** What a hit waits for, leaving aside the hits before it. `readers` is the card's whisper list, empty if public. */
function ownWait(assessed: Assessed, readers: readonly unknown[]): Wait | undefined {
  const { state, actor, open } = assessed;
  if (state === "harmless" || state === "skipped") return undefined;
  if (state === "choose") return waitForPart(assessed, readers);
  if (state === "applied") {
    const left = leftForApplyAll(assessed, readers);
    const isOnlySaves = assessed.shot.dealt && left.every(({ save }) => save);
    if (left.length > 0) return { players: [], act: isOnlySaves ? "rollSave" : "rest" };
    const players = open.some(({ save }) => save) ? saveRollers(actor, readers) : [];
    return players.length > 0 ? { players, act: "save" } : undefined;
  }
  if (assessed.state === "refused") return { players: [], act: "refused", refusal: assessed.refusal.text };
  if (state !== "ready" && state !== "unrolled") return { players: [], act: state };
  const players = dueSave(assessed) ? saveRollers(actor, readers) : [];
  return { players, act: players.length > 0 ? "save" : (leftToGM(assessed) ?? "apply") };
}

/**
 * Gives the function that says what each hit of a card waits for. Ask it about the hits in order: shots land in order,
 * so one that waits for its part or its save holds up the later ones at its victim.
 */
export function waits(readers: readonly unknown[]): (assessed: Assessed) => Wait | undefined {
  const holdUps = new Map<ActorDoc | undefined, Wait>();
  return (assessed) => {
    const { actor, state } = assessed;
    const own = ownWait(assessed, readers);
    if (!own || state === "applied") return own;
    if (state === "choose" || own.act === "save") holdUps.set(actor, holdUps.get(actor) ?? own);
    return waitsForApply(own) ? (holdUps.get(actor) ?? own) : own;
  };
}

function isUsersTurn({ players }: Wait): boolean {
  return players.length === 0 ? game.user.isGM : players.includes(game.user.id);
}

/** The blanks of a sentence about a wait, for this user. */
function waitWords(wait: Wait): { who: Phrase; act: Text } {
  const names = listed(wait.players.map((id) => game.users.get(id)?.name ?? ""));
  return { who: isUsersTurn(wait) ? text("wait.you") : names, act: text(`wait.act.${wait.act}`) };
}

/** A wait as this user is told it. What the GM has to do may be about a sheet, so players are not told that. */
export function waitText(wait: Wait): Text {
  return wait.players.length === 0 && !game.user.isGM ? text("status.waiting") : text("wait.status", waitWords(wait));
}

/** Answers a press that left hits waiting, with whom they wait for. */
export function refuseStuck(stuck: readonly Wait[]): void {
  const sentences = [...groupBy(stuck, (wait) => JSON.stringify(wait)).values()].map(
    (alike) => alike[0].refusal ?? text("refusal.stuck", { count: alike.length, ...waitWords(alike[0]) }),
  );
  if (sentences.length > 0) throw new Refusal(sentences.reduce((first, next) => text("wait.both", { first, next })));
}
