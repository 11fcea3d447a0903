import type { ActorDoc } from "../../../foundry/documents.ts";
import type { SituationalModifier } from "../../../rules/attack/shot.ts";
import { text } from "../../../rules/values/text.ts";
import { asNumber, at, itemsOf, settingOf, textAt } from "../../reading/sheet.ts";

/** The highest roll that hits a helpless target. */
export const HELPLESS = 95;

export function systemSetting(key: string): unknown {
  return settingOf("star-frontiers", key);
}

export interface Armed {
  kind: "melee" | "thrown" | "ranged";
  isExpanded: boolean;
  /** A heavy weapon, without its skill. */
  isUnwieldy: boolean;
}

function sizeModifier(target: ActorDoc | undefined): number | undefined {
  const size = textAt(target, "system.size") || textAt(target && itemsOf(target, "race")[0], "system.size");
  return asNumber(systemSetting(`expandedTargetSizeMod${size.charAt(0).toUpperCase()}${size.slice(1)}`));
}

/** What the versions after 0.1.2 count without being told. */
export function systemOffers(
  actor: ActorDoc,
  { kind, isExpanded, isUnwieldy }: Armed,
  target?: ActorDoc,
): SituationalModifier[] {
  const [isMelee, isRanged] = [kind === "melee", kind === "ranged"];
  const has = (who: ActorDoc | undefined, status: string): boolean => who?.statuses.has(`sf-${status}`) === true;
  const isLaden = (who?: ActorDoc): boolean => isExpanded && at(who, "system.derived.encumbered") === true;
  const ofAttacker = [
    ["wrongHand", kind !== "thrown" && has(actor, "wrong-hand") && -10],
    ["unstable", isRanged && -10 * Number(has(actor, "unstable-slow")) - 20 * Number(has(actor, "unstable-fast"))],
    ["flying", isRanged && has(actor, "flying") && -10],
    ["heavy", !isMelee && isUnwieldy && -10],
    ["encumbered", isLaden(actor) && (isMelee || systemSetting("encumbranceAffectsPhysical") === true) && -10],
  ] as const;
  const ofTarget = [
    ["size", isRanged && isExpanded && sizeModifier(target)],
    ["softCover", !isMelee && has(target, "soft-cover") && -10],
    ["defending", isMelee && has(target, "defending") && -15],
    ["stunned", has(target, "stunned") && 20],
    ["encumberedTarget", isLaden(target) && 10],
  ] as const;
  const situationalModifiers = (rows: typeof ofAttacker | typeof ofTarget): SituationalModifier[] =>
    rows.flatMap(([id, amount]) => (amount ? { id, name: text(`offer.${id}`), amount, on: true } : []));
  const helpless: SituationalModifier = {
    id: "helpless",
    name: text("offer.helpless"),
    amount: HELPLESS,
    measure: "least",
    on: true,
  };
  const isHelpless = has(target, "unconscious") && systemSetting("autoHitUnconscious") === true;
  return [
    ...situationalModifiers(ofAttacker),
    ...[...situationalModifiers(ofTarget), ...(isHelpless ? [helpless] : [])].map((modifier) => ({
      ...modifier,
      ofTarget: true,
    })),
  ];
}
