// All that the cards and windows may know of the referee. Nothing here writes: to change something, use `ask.ts`.

export { type Assessed, assess, assessCard, dueSave, isWaiting, systemDamageOf } from "./card/results/assess.ts";
export {
  DAMAGE,
  HURT_SAVE,
  isPlayersSave,
  leftForApplyAll,
  saveRollers,
  readyToApply,
} from "./card/results/buttons.ts";
export {
  type AnyCard,
  asAttackShot,
  type Card,
  type CardShot,
  headerOf,
  type HealingCard,
  hitsOf,
  isCard,
  isApplied,
  isTakenBack,
  type ResourceChange,
  type Outcome,
  type TokenSnapshot,
  type Patient,
  readAnyCard,
  readCard,
  rolledSave,
  victimOf,
} from "./card/stored/card.ts";
export {
  isAftermath,
  isNotice,
  type LastingRoll,
  type Notice,
  noticeTitle,
  readNotice,
  type ConditionLine,
} from "./card/stored/notice.ts";
export { openIfUnsettled, unsettledCards } from "./card/stored/open.ts";
export { attacksIn } from "./card/reading/read-attack.ts";
export { knowledgeOfSnapshot, planOn, situationOf } from "./card/building/snapshots.ts";
export { cardIdFor, type Declaration, readAttackFlag, speakerToken, attackState } from "./card/stored/attack-flag.ts";
export { Forecast } from "./card/results/forecast.ts";
export type { Operation } from "./card/stored/operation.ts";
export { BadFormula } from "./card/stored/stored-dice.ts";
export { previewOf } from "./card/building/draft.ts";
export { cautionOf } from "./card/building/caution.ts";
export { reachWarnings } from "./card/building/reach.ts";
export { type Wait, waits, waitText } from "./card/results/waits.ts";
export { coverCauses } from "./card/building/shot-cover.ts";

export { radiusOf } from "./card/building/blast.ts";
export { newCardIdFor, victimsOfRoll } from "./card/reading/hurt-roll.ts";
export { NO_WEAPON } from "./card/results/weapon-hit.ts";
export { MOST_RADIUS } from "./card/reading/read-hurt.ts";
export { actorsWithConditions, actorsHitOn } from "./creature/find-actors.ts";
export { aimOf } from "./creature/aim.ts";
export { reasonNotToAttack } from "./creature/attacker.ts";
export { stateOf } from "./creature/causes.ts";
export { differenceFrom } from "./card/results/system-health.ts";
export { coverOf, coverWith, wallCoverOf } from "./creature/cover.ts";
export { conditionHint, conditionIcon, conditionName, conditionDetail, partOfCause } from "./creature/labels.ts";
export { durationText, endingText } from "./creature/time-labels.ts";
export { hasBadlyHurtParts, lastingInjuries, penaltyOf } from "./creature/lasting-injury.ts";
export { healthOf, isHealed } from "./creature/health.ts";
export { asCreature, movementOf, sequelOf } from "./creature/creature.ts";
export { harmWithout } from "./health/harm.ts";
export { weaponsOf } from "./creature/weapons.ts";
export { woundsOf } from "./health/wounds.ts";

/** Only the plan editor tries a hit, so a seat in play does not load this. */
export const tryHit: typeof import("./card/results/try-hit.ts").tryHit = async (trial) =>
  (await import("./card/results/try-hit.ts")).tryHit(trial);
