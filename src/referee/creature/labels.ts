import type { ActorDoc } from "../../foundry/documents.ts";
import { MODULE } from "../../foundry/flags.ts";
import { statuses } from "../../foundry/generations.ts";
import { linkedField, linkedUuid } from "../../foundry/links.ts";
import { knowledgeOf } from "../../foundry/secrets.ts";
import { hasTranslation, localize } from "../../foundry/language.ts";
import { planOf } from "../../adapters/body.ts";
import { findPart, type Part } from "../../rules/body/body-plan.ts";
import { type ConditionCause, type HitCause, partNameOf } from "../../rules/conditions/cause.ts";
import type { ActiveCondition } from "../../rules/conditions/state.ts";
import { outsideCondition } from "../../rules/conditions/condition.ts";
import { conditionById, rulesetById } from "../../rules/rulesets.ts";
import { type Phrase, signed, type Text, text } from "../../rules/values/text.ts";
import { plannedEffects } from "./causes.ts";
import { penaltyOf } from "./lasting-injury.ts";
import { clockDetail } from "./time-labels.ts";

interface PartKind {
  like?: string | undefined;
}

/** The part of the actor's body that a cause is on. Its condition may look and read differently from part to part. */
export function partOfCause(actor: ActorDoc, { ruleset, part }: ConditionCause): Part | undefined {
  return part === undefined ? undefined : findPart(planOf(rulesetById(ruleset), actor).plan, part);
}

export function conditionIcon(condition: string, { like = "" }: PartKind = {}): string {
  const { status, own } = outsideCondition(condition);
  if (status) return statuses().find(({ id }) => id === status)?.img || conditionIcon("badly-hurt");
  if (own) return plannedEffects(condition).find(({ icon }) => icon)?.icon || conditionIcon("badly-hurt");
  if (linkedUuid(condition)) return linkedField(condition, "img") || conditionIcon("badly-hurt");
  const kind = conditionById(condition).drawnFor?.includes(like) ? `-${like}` : "";
  return `modules/${MODULE}/icons/${condition}${kind}.svg`;
}

export function conditionHint(condition: string, { like = "" }: PartKind = {}): Text {
  const key = (like ? [like, "part"] : []).map((kind) => `condition.${condition}.on.${kind}`).find(hasTranslation);
  const { status, own } = outsideCondition(condition);
  if (status ?? own) return text(status ? "partEffect.statusHint" : "partEffect.ownHint");
  if (linkedUuid(condition)) return text("brought.linkHint");
  return key ? { key } : text(`condition.${condition}.hint`);
}

type Named = Pick<HitCause, "condition" | "name" | "value" | "part" | "partName" | "item">;

function plainName({ condition, name }: Named): Text {
  const { status, own } = outsideCondition(condition);
  const ofStatus = status && (statuses().find(({ id }) => id === status)?.name ?? status);
  const words = own ?? ofStatus ?? name ?? linkedField(condition, "name");
  if (words) return text("partEffect.asTyped", { words });
  return linkedUuid(condition) ? text("brought.unnamed") : text(`condition.${condition}.name`);
}

export function conditionName(cause: Named): Text {
  if (cause.item) return text(`condition.${cause.condition}.item`, { item: cause.item });
  const { value } = cause;
  const condition = value === undefined ? plainName(cause) : text("brought.valued", { name: plainName(cause), value });
  const part = partNameOf(cause);
  return part === undefined ? condition : text("effect.ofPart", { condition, part });
}

/** The time left, or a lasting injury's penalty. */
export function conditionDetail({
  mainCause,
  causes,
}: Pick<ActiveCondition, "mainCause" | "causes">): Phrase | undefined {
  return mainCause.kind === "injury" ? signed(penaltyOf(causes)) : clockDetail(mainCause);
}

/** An Active Effect's name. Every player can read it, so it has the time or penalty only if all observe the actor. */
export function effectName(actor: ActorDoc, active: Pick<ActiveCondition, "mainCause" | "causes">): string {
  const name = conditionName(active.mainCause);
  const isOpen = game.users.contents.every((user) => knowledgeOf({ actor }, user).observes);
  const detail = isOpen ? conditionDetail(active) : undefined;
  return localize(detail === undefined ? name : text("effect.detailed", { name, detail }));
}
