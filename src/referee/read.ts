// All that the cards and windows may know of the referee. Nothing here writes: to change something, use `ask.ts`.

export { type Assessed, assess, assessCard, dueSave, isWaiting, takenFor } from "./card/assess.ts";
export { DAMAGE, HURT_SAVE, isPlayersSave, leftForApplyAll, saveRollers, sweepable } from "./card/buttons.ts";
export {
  type AnyCard,
  asAttackShot,
  type Card,
  type CardShot,
  headerOf,
  type HealingCard,
  hitsOf,
  isCard,
  isTouched,
  type Move,
  type Outcome,
  type Party,
  type Patient,
  readAnyCard,
  readCard,
  rolledSave,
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
export { knowledgeOfParty, planOn, situationOf } from "./card/parties.ts";
export { cardIdFor, type Declaration, isAttackRoll, readStamp, speakerToken, stampState } from "./card/stamp.ts";
export { isWeaponRoll, showsDice } from "./card/flavor.ts";
export { Forecast } from "./card/forecast.ts";
export type { Operation } from "./card/operation.ts";
export { BadFormula } from "./card/stored-dice.ts";
export { previewOf } from "./card/draft.ts";
export { reachWarnings } from "./card/reach.ts";
export { type Wait, waits, waitText } from "./card/waits.ts";
export { coverCauses } from "./card/shot-cover.ts";

export { radiusOf } from "./card/blast.ts";
export { newCardIdFor, victimsOfRoll } from "./card/hurt-roll.ts";
export { NO_WEAPON } from "./card/weapon-hit.ts";
export { flavorOf } from "./card/flavor.ts";
export { MOST_RADIUS } from "./card/read-hurt.ts";
export { afflicted, struckOn } from "./victim/afflicted.ts";
export { aimOf } from "./victim/aim.ts";
export { reasonNotToAttack } from "./victim/attacker.ts";
export { stateOf } from "./victim/causes.ts";
export { coverOf } from "./victim/cover.ts";
export { conditionHint, conditionIcon, conditionName, durationText, heldDetail, partOfCause } from "./victim/labels.ts";
export { hasBadlyHurtParts, lastingInjuries, penaltyOf } from "./victim/lasting-injury.ts";
export { healthOf, isHealed } from "./victim/health.ts";
export { asVictim, movementOf, sequelOf } from "./victim/victim.ts";
export { harmWithout } from "./health/harm.ts";
export { weaponsOf } from "./victim/weapons.ts";
export { SEVERE_SHARES, type Wound, woundsOf } from "./health/wounds.ts";
