// All that the cards and windows may know of the referee. Nothing here writes: to change something, use `ask.ts`.

export { type Assessed, assess, assessCard, dueSave, isOnCorpse, isWaiting, takenFor } from "./card/assess.ts";
export { DAMAGE, HURT_SAVE, isPlayersSave, leftForApplyAll, sweepable } from "./card/buttons.ts";
export {
  type Card,
  type CardShot,
  hitsOf,
  isForShooter,
  isCard,
  isTouched,
  type Operation,
  operationsOf,
  type Outcome,
  type Party,
  readCard,
  rolledSave,
  type TrackChange,
  victimOf,
} from "./card/card.ts";
export {
  isAftermath,
  isNotice,
  type LastingRoll,
  type Notice,
  noticeTitle,
  readNotice,
  type Said,
} from "./card/notice.ts";
export { openIfUnsettled, unsettledCards } from "./card/open.ts";
export { attacksIn } from "./card/read-attack.ts";
export { isHidden, planOn, situationOf } from "./card/parties.ts";
export { saveDice } from "./card/saves.ts";
export { cardIdFor, type Declaration, isAttackRoll, readStamp, stampState } from "./card/stamp.ts";
export { planChange } from "./card/planned-change.ts";
export { previewOf } from "./card/draft.ts";
export { coverCauses } from "./card/shot-cover.ts";

export { radiusOf } from "./card/blast.ts";
export { flavorOf } from "./card/flavor.ts";
export { MOST_RADIUS } from "./card/read-hurt.ts";
export { afflicted, struckOn } from "./victim/afflicted.ts";
export { aimOf } from "./victim/aim.ts";
export { reasonNotToAttack } from "./victim/attacker.ts";
export { stateOf } from "./victim/causes.ts";
export { coverOf } from "./victim/cover.ts";
export { conditionHint, conditionIcon, conditionName, durationText, heldDetail, partOfMark } from "./victim/labels.ts";
export { hasBadlyHurtParts, lastingInjuries, penaltyOf } from "./victim/lasting-injury.ts";
export { isHealed } from "./victim/seen-tracks.ts";
export { harmOf, type Held, heldById, hindrances, obstacleTo, ownerMayEnd } from "./victim/state.ts";
export { asVictim, ifKnown, movementOf, sequelOf } from "./victim/victim.ts";
export { healthOf, SEVERE_SHARES, type Wound, woundsOf } from "./victim/wounds.ts";
