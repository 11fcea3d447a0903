import type { ActorDoc } from "../../../foundry/documents.ts";
import { MODULE } from "../../../foundry/flags.ts";
import type { ConditionItems, ConditionLooks } from "../../adapter.ts";
import { at, listAt, numberAt, textAt } from "../../reading/sheet.ts";

/** Names an aim's penalty among the modifiers of an attack roll. */
export const AIM_SLUG = `${MODULE}-aim`;

interface ConditionManager {
  /** Null for a slug that is no condition. */
  getCondition: (slug: string) => { toObject: () => { system: object } } | null;
}

function conditionSource(actor: ActorDoc, slug: string): object | undefined {
  const source = (at(game, "pf2e.ConditionManager") as ConditionManager).getCondition(slug)?.toObject();
  if (!source) return undefined;
  // Unconscious would take over a Prone that is there already, and Undo would then remove that too.
  const isThere = (rule: unknown): boolean =>
    at(rule, "allowDuplicate") === false &&
    actor.items.some((item) => at(item, "_stats.compendiumSource") === at(rule, "uuid"));
  const rules = listAt(source, "system.rules").filter((rule) => !isThere(rule));
  return { ...source, system: { ...source.system, rules } };
}

/** Untyped, so that it adds to other penalties. It counts only against the aim's target. */
function aimRule({ penalty, target }: NonNullable<ConditionLooks["aim"]>): object {
  const predicate = [`target:signature:${textAt(target, "signature")}`];
  return { key: "FlatModifier", selector: "attack-roll", slug: AIM_SLUG, type: "untyped", value: penalty, predicate };
}

/** The module's clock ends it, so the system is given no duration. */
function effectSource({ name, img, description, status, aim }: ConditionLooks): object {
  const system = {
    description: { value: description },
    duration: { value: -1, unit: "unlimited" },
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
    };
  },
  source: (actor, looks) => conditionSource(actor, looks.status ?? "") ?? effectSource(looks),
};

export function isImmune(actor: ActorDoc, status: string): boolean {
  return (actor as ActorDoc & { isImmuneTo: (slug: string) => boolean }).isImmuneTo(status);
}
