import type { ActorDoc } from "../../../foundry/documents.ts";
import { MODULE } from "../../../foundry/flags.ts";
import type { ConditionItems, ConditionLooks } from "../../adapter.ts";
import { at, listAt, numberAt, textAt } from "../../reading/sheet.ts";

/** Names an aim's penalty among the modifiers of an attack roll. */
export const AIM_SLUG = `${MODULE}-aim`;

interface ConditionManager {
  /** Null for a slug that is no condition. */
  getCondition: (slug: string) => { toObject: () => object } | null;
}

/** The module's clock ends an effect, so the system is given no duration. */
const UNLIMITED = { value: -1, unit: "unlimited", expiry: null, sustained: false };

function withSystem(source: object, changes: object): object {
  return { ...source, system: { ...(at(source, "system") as object), ...changes } };
}

function withValue(source: object, value: number | undefined): object {
  const takesIt = value !== undefined && at(source, "system.value.isValued") === true;
  return takesIt ? withSystem(source, { value: { isValued: true, value } }) : source;
}

function systemCondition(slug: string): object | undefined {
  return (at(game, "pf2e.ConditionManager") as ConditionManager).getCondition(slug)?.toObject();
}

function conditionSource(actor: ActorDoc, { status = "", value }: ConditionLooks): object | undefined {
  const source = systemCondition(status);
  if (!source) return undefined;
  // Unconscious would take over a Prone that is there already, and Undo would then remove that too.
  const isThere = (rule: unknown): boolean =>
    at(rule, "allowDuplicate") === false &&
    actor.items.some((item) => at(item, "_stats.compendiumSource") === at(rule, "uuid"));
  const rules = listAt(source, "system.rules").filter((rule) => !isThere(rule));
  return withValue(withSystem(source, { rules }), value);
}

/** Untyped, so that it adds to other penalties. It counts only against the aim's target. */
function aimRule({ penalty, target }: NonNullable<ConditionLooks["aim"]>): object {
  const predicate = [`target:signature:${textAt(target, "signature")}`];
  return { key: "FlatModifier", selector: "attack-roll", slug: AIM_SLUG, type: "untyped", value: penalty, predicate };
}

function effectSource({ name, img, description, status, aim }: ConditionLooks): object {
  const system = {
    description: { value: description },
    duration: UNLIMITED,
    tokenIcon: { show: status !== undefined },
    rules: aim ? [aimRule(aim)] : [],
  };
  return { type: "effect", name, img, system };
}

export const conditionItems: ConditionItems = {
  types: ["condition", "effect"],
  read(item) {
    if (at(item, "type") !== "condition") return undefined;
    return {
      status: textAt(item, "system.slug"),
      grantedBy: textAt(item, "flags.pf2e.grantedBy.id") || undefined,
      isRaised: (numberAt(item, "system.value.value") ?? 0) > 1,
      value: numberAt(item, "system.value.value"),
    };
  },
  copy(data, value) {
    if (at(data, "type") === "effect") return withSystem(data, { duration: UNLIMITED });
    return withValue(data, value);
  },
  source: (actor, looks) => conditionSource(actor, looks) ?? effectSource(looks),
};

export function isImmune(actor: ActorDoc, status: string): boolean {
  return (actor as ActorDoc & { isImmuneTo: (slug: string) => boolean }).isImmuneTo(status);
}
