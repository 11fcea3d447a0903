import { battlefieldOf } from "../../../foundry/battlefield.ts";
import { findToken, type TokenDoc } from "../../../foundry/documents.ts";
import { isUnseen } from "../../../foundry/secrets.ts";
import { systemStatus } from "../../../adapters/current.ts";
import type { Values } from "../../../rules/values/field.ts";
import type { Ruleset, Survey } from "../../../rules/ruleset.ts";
import { isWalledOff } from "../../../rules/attack/walls.ts";
import { stateOf } from "../../creature/causes.ts";
import { bearsStatus } from "../../creature/condition-documents.ts";
import { wallCoverOf } from "../../creature/cover.ts";

/**
 * Whether a token cannot be hit by accident. Prone is read from the status, as not every ruleset has that condition.
 */
function isOutOfTheWay(token: TokenDoc): boolean {
  const { actor } = token;
  return (
    isUnseen(token) || stateOf(actor).isDown || (actor != null && bearsStatus(actor, systemStatus("prone") ?? "prone"))
  );
}

/**
 * Reads the map for a shot: the bystanders whom it may hit, and the attack fields that depend on positions. Undefined
 * when the ruleset ignores positions, or the two tokens share no scene.
 */
export function surveyOf(
  ruleset: Ruleset,
  shooter: TokenDoc | undefined,
  target: TokenDoc | undefined,
  values: Values,
): Survey | undefined {
  const field = ruleset.attack.survey && shooter && target && battlefieldOf(shooter, target, isOutOfTheWay);
  const survey = field && ruleset.attack.survey?.(field, values);
  const isExposed = ({ id }: { id: string }): boolean => !isWalledOff(wallCoverOf(shooter, findToken(id)).wallCover);
  return survey && { ...survey, bystanders: survey.bystanders.filter(isExposed) };
}
