import type { ActorDoc, TokenDoc } from "../../foundry/documents.ts";
import { currentRuleset, optionsOf } from "../../foundry/settings.ts";
import { planOf } from "../../adapters/body.ts";
import { bareSituation } from "../../rules/bare.ts";
import { findPart, partName, planName } from "../../rules/body/body-plan.ts";
import type { ConditionCause } from "../../rules/conditions/cause.ts";
import { AIMING, COVER } from "../../rules/conditions/condition.ts";
import { type CoverPreset, hiddenParts } from "../../rules/attack/cover.ts";
import { exampleValues, fittingValues, type Values } from "../../rules/values/field.ts";
import { groupBy } from "../../rules/values/group-by.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { Refusal } from "../../rules/values/text.ts";
import { aimOf, aimValues, spentAims } from "../creature/aim.ts";
import { untilTurnEnds } from "../creature/clock.ts";
import { coverWith, endsWithMove, wallCoverOf, spotOf } from "../creature/cover.ts";
import { forEachSettled } from "../writer/failures.ts";
import { changeConditions, removeCauses } from "./change.ts";
import { updateFlags } from "../writer/writes.ts";

/** Refuses a part that cannot be aimed at, or that cover hides from a weapon with these `values`. */
function checkAim(ruleset: Ruleset, shooter: TokenDoc, target: TokenDoc, id: string, values: Values): void {
  const { plan } = planOf(ruleset, target.actor ?? undefined);
  const part = findPart(plan, id);
  if (part?.aim === undefined)
    throw new Refusal("refusal.aimPart", { part: part ? partName(part) : id, plan: planName(plan) });
  const cover = coverWith(wallCoverOf(shooter, target).wallCover, target, plan);
  if (!cover.includes(id)) return;
  const fields = ruleset.attack.fields.filter(({ gmOnly }) => !gmOnly);
  const shot = { cover, values: { ...exampleValues(fields), ...fittingValues(fields, values) } };
  if (ruleset.attack.odds(bareSituation(plan, shot, optionsOf(ruleset))).parts[id]?.aimed === undefined)
    throw new Refusal("refusal.aimCovered", { part: partName(part) });
}

export function dropAim(actor: ActorDoc): Promise<void> {
  return removeCauses(actor, ({ condition }) => condition === AIMING.id);
}

export async function takeAim(
  token: TokenDoc,
  target: TokenDoc,
  part: string | undefined,
  values: Values,
): Promise<void> {
  if (!token.actor) throw new Refusal("refusal.noActor", { name: token.name });
  const ruleset = currentRuleset();
  if (part !== undefined) checkAim(ruleset, token, target, part, values);
  const { plan } = planOf(ruleset, target.actor ?? undefined);
  const { name: partName, aim: penalty } = findPart(plan, part) ?? {};
  const disadvantage = part === undefined ? undefined : plan.aimsWithDisadvantage;
  const place = { ruleset: ruleset.id, token: token.uuid };
  const after = game.messages.contents.at(-1)?.timestamp ?? 0;
  const shown = Object.entries(values).filter(
    ([id]) => ruleset.attack.fields.find((field) => field.id === id)?.when?.(values) ?? true,
  );
  const aim = { part, partName, target: target.uuid, values: aimValues(ruleset, Object.fromEntries(shown)), after };
  // A miss in the game system is never seen, and so cannot use the aim up.
  const clock = ruleset.trigger === "damageRoll" ? untilTurnEnds(token.actor, place) : undefined;
  const cause: ConditionCause = {
    kind: "aim",
    id: foundry.utils.randomID(),
    condition: AIMING.id,
    ...place,
    ...aim,
    ...(ruleset.trigger === "damageRoll" && { penalty, disadvantage }),
    clock,
  };
  await changeConditions(token.actor, (causes) => [...causes.filter((old) => old.condition !== AIMING.id), cause]);
}

/** A GM may apply the damage of several attacks at the end of a turn. */
const KEPT_AIMS = 5;

/** Follows an attack roll of the game system. It uses up the aim with the id `spent`, and ends the wait of earlier ones. */
export async function noteAttackRoll(actor: ActorDoc, spent: string | undefined, after: number): Promise<void> {
  const [earlier, aim] = [spentAims(actor), aimOf(actor)];
  if (!earlier.some(({ id }) => id === spent)) {
    const ended = earlier.map((each) => ({ ...each, until: each.until ?? after }));
    const added = aim && aim.id === spent ? [{ id: aim.id, part: aim.part, target: aim.target, after }] : [];
    await updateFlags(actor, { spentAims: [...ended, ...added].slice(-KEPT_AIMS) });
  }
  if (aim && aim.id === spent) await dropAim(actor);
}

export async function leaveCover(token: TokenDoc): Promise<void> {
  if (token.actor) await removeCauses(token.actor, (cause) => endsWithMove(token, cause));
}

async function coverOne(actor: ActorDoc, token: TokenDoc, cover: CoverPreset | string[]): Promise<void> {
  const ruleset = currentRuleset();
  const hidden = hiddenParts(planOf(ruleset, actor).plan, cover);
  const place = { ruleset: ruleset.id, token: token.uuid, spot: spotOf(token) };
  const taken: ConditionCause = { kind: "cover", id: foundry.utils.randomID(), condition: COVER.id, ...place, hidden };
  await changeConditions(actor, (causes) => {
    const others = causes.filter((cause) => !endsWithMove(token, cause));
    return hidden.length > 0 ? [...others, taken] : others;
  });
}

/** Sets the cover of several tokens. Their actors are written in parallel, so one failure does not stop the rest. */
export async function takeCover(tokens: readonly TokenDoc[], cover: CoverPreset | string[]): Promise<void> {
  await forEachSettled([...groupBy(tokens, ({ actor }) => actor)], async ([actor, own]) => {
    if (!actor) throw new Refusal("refusal.noActor", { name: own[0].name });
    for (const token of own) await coverOne(actor, token, cover);
  });
}
