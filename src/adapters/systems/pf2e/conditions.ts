import type { ActorDoc } from "../../../foundry/documents.ts";
import { MODULE } from "../../../foundry/flags.ts";
import type { ConditionItems, ConditionLooks } from "../../adapter.ts";
import { at, listAt, numberAt, textAt } from "../../reading/sheet.ts";
import { damageTypes } from "./values.ts";

/** Names an aim's penalty among the modifiers of an attack roll. */
export const AIM_SLUG = `${MODULE}-aim`;

const PERSISTENT = "persistent-damage";
/** The game's flat check to recover from persistent damage. */
const RECOVERY_DC = 15;

type Ongoing = ConditionLooks["ongoing"];

interface ConditionManager {
  /** Null for a slug that is no condition. */
  getCondition: (slug: string) => { sourceId: string; toObject: () => object } | null;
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

function systemCondition(slug: string): ReturnType<ConditionManager["getCondition"]> {
  return (at(game, "pf2e.ConditionManager") as ConditionManager).getCondition(slug);
}

function persistent({ formula, type = "" }: NonNullable<Ongoing>, usualType: string): object {
  return { formula, damageType: Object.hasOwn(damageTypes(), type) ? type : usualType, dc: RECOVERY_DC };
}

/** Bleeding with dice is the system's persistent damage, and nothing besides. */
function persistentSource({ status = "", ongoing }: ConditionLooks): object | undefined {
  const isPlainBleeding = status === `${MODULE}-bleeding` && (ongoing?.type ?? "bleed") === "bleed";
  const source = isPlainBleeding || status === PERSISTENT ? systemCondition(PERSISTENT)?.toObject() : undefined;
  return source && ongoing && withSystem(source, { persistent: persistent(ongoing, "bleed") });
}

/** Makes an item grant persistent damage. Each goes with the other, so a recovery check ends both. */
function withOngoing(source: object, ongoing: Ongoing): object {
  if (!ongoing) return source;
  const grant = {
    key: "GrantItem",
    uuid: systemCondition(PERSISTENT)?.sourceId,
    alterations: [{ mode: "override", property: PERSISTENT, value: persistent(ongoing, "untyped") }],
    onDeleteActions: { grantee: "cascade" },
  };
  return withSystem(source, { rules: [...listAt(source, "system.rules"), grant] });
}

function conditionSource(actor: ActorDoc, { status = "", value }: ConditionLooks): object | undefined {
  const source = systemCondition(status)?.toObject();
  if (!source) return undefined;
  // Unconscious would take over a Prone that is there already, and Undo would then remove that too.
  const isThere = (rule: unknown): boolean =>
    at(rule, "allowDuplicate") === false &&
    actor.items.some((item) => at(item, "_stats.compendiumSource") === at(rule, "uuid"));
  const rules = listAt(source, "system.rules").filter((rule) => !isThere(rule));
  return withValue(withSystem(source, { rules }), value);
}

/** Untyped, so that it adds to other penalties. It counts only against the aim's target. */
function aimRules({ penalty, disadvantage, target }: NonNullable<ConditionLooks["aim"]>): object[] {
  const predicate = [`target:signature:${textAt(target, "signature")}`];
  const selector = "attack-roll";
  // A penalty of 0 is there too, since the roll is known to be aimed by it.
  const modifier = { key: "FlatModifier", selector, slug: AIM_SLUG, type: "untyped", value: penalty, predicate };
  const twice = { key: "RollTwice", selector, keep: "lower", removeAfterRoll: false, predicate };
  return disadvantage ? [modifier, twice] : [modifier];
}

function effectSource({ name, img, description, status, aim }: ConditionLooks): object {
  const system = {
    description: { value: description },
    duration: UNLIMITED,
    tokenIcon: { show: status !== undefined },
    rules: aim ? aimRules(aim) : [],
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
      value: numberAt(item, "system.value.value"),
    };
  },
  copy(data, value, ongoing) {
    const isEffect = at(data, "type") === "effect";
    return withOngoing(isEffect ? withSystem(data, { duration: UNLIMITED }) : withValue(data, value), ongoing);
  },
  source: (actor, looks) =>
    persistentSource(looks) ?? withOngoing(conditionSource(actor, looks) ?? effectSource(looks), looks.ongoing),
};

export function isImmune(actor: ActorDoc, status: string): boolean {
  // To the system, bleeding is a type of damage and no condition.
  if (status === "bleed")
    return listAt(actor, "system.attributes.immunities").some((each) => at(each, "type") === status);
  return (actor as ActorDoc & { isImmuneTo: (slug: string) => boolean }).isImmuneTo(status);
}
