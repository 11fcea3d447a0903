// All that the cards and windows may know of the referee. Nothing here writes: to change something, use `ask.ts`.

export { type Assessed, assess, assessCard, isWaiting, mainTrack, openConsequences, takenFor } from "./card/assess.ts";
export { DAMAGE, isPlayersSave, leftForApplyAll, sweepable } from "./card/buttons.ts";
export {
  type Card,
  type CardShot,
  isAboutAim,
  isCard,
  isTouched,
  type Outcome,
  type Party,
  readCard,
  victimOf,
} from "./card/card.ts";
export { isNotice, type LastingRoll, type Notice, noticeTitle, readNotice } from "./card/notice.ts";
export { unsettledCards } from "./card/open.ts";
export { planOn } from "./card/parties.ts";
export { planChange } from "./card/planned-change.ts";
export { cardIdFor, type Declaration, isAttackRoll, stampState } from "./card/stamp.ts";

export { afflicted } from "./victim/afflicted.ts";
export { aimOf } from "./victim/aim.ts";
export { markNow } from "./victim/clock.ts";
export { coverOf } from "./victim/cover.ts";
export { conditionIcon, conditionName, durationText, markDetail } from "./victim/labels.ts";
export { hasBadlyHurtParts, lastingInjuries } from "./victim/lasting-injury.ts";
export { activeMarks, heldConditions, hindrances, markById, type Marked, ownerMayEnd } from "./victim/mark.ts";
export { asVictim, ifKnown } from "./victim/victim.ts";
