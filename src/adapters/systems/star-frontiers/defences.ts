import type { ActorDoc, ItemDoc } from "../../../foundry/documents.ts";
import { defenceAgainst } from "../../../rules/damage/damage-types.ts";
import type { Defence } from "../../../rules/ruleset.ts";
import type { NameQuestion } from "../../../rules/values/name-question.ts";
import type { AttributePath } from "../../adapter.ts";
import { kindOf } from "../../item-kinds.ts";
import { at, itemsOf, listAt, numberAt, textAt } from "../../reading/sheet.ts";

const STOPS: Record<string, Defence["stops"]> = { half: "half", full: "all", absorbsN: "all" };

/** The points that a suit absorbs before it is spent, by the damage that it works against. */
const SUIT_POINTS: Record<string, number> = { albedo: 100, inertia: 50 };

/** These screens hide their wearer and stop nothing. */
const DISGUISES = ["chameleon", "holo"];

/** An item, or a name that is only typed into one of the sheet's two boxes. */
interface Worn {
  id: string;
  name: string;
  isScreen: boolean;
  item?: ItemDoc;
}

interface Reduction {
  against: string;
  stops: Defence["stops"] | undefined;
  amount?: number | undefined;
}

/** Items that the system's own damage code reads. Earlier ones are worn and described differently. */
function isAutomated({ item, isScreen }: Worn): boolean {
  return at(item, isScreen ? "system.reductions" : "system.maxAbsorbed") !== undefined;
}

function isWorn(actor: ActorDoc, worn: Worn, isInSlot: boolean): boolean {
  const { item, isScreen } = worn;
  const state = textAt(item, "system.carryState");
  if (isScreen && at(item, "system.active") !== true) return false;
  if (textAt(actor, "type") === "creature") return isScreen || state !== "stored";
  if (state === "ready" || isAutomated(worn)) return state === "ready";
  // Release 0.1.2 has no carry states.
  return (isScreen && !state) || (state !== "stored" && isInSlot);
}

/** A slot holds an item's id, or in release 0.1.2 whatever was typed. */
function wornOfType(actor: ActorDoc, type: "screen" | "armor"): Worn[] {
  const isScreen = type === "screen";
  const slot = textAt(actor, isScreen ? "system.defenses.screen" : "system.defenses.suit");
  const typed = slot.toLowerCase();
  const owned = itemsOf(actor, type).map((item) => ({ id: item.id ?? "", name: item.name, isScreen, item }));
  const inSlot =
    owned.find(({ id, name }) => id === slot || name.toLowerCase() === typed) ??
    owned.find(({ name }) => typed && name.toLowerCase().includes(typed));
  const worn = owned.filter((each) => isWorn(actor, each, each === inSlot));
  const namesNothing = /^([\s-]*|none|n\/a|[a-z\d]{16})$/.test(typed);
  if (inSlot || worn.length > 0 || namesNothing) return worn;
  return [{ id: `${type}-${typed.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40)}`, name: slot, isScreen }];
}

function wornBy(actor: ActorDoc): Worn[] {
  return [...wornOfType(actor, "screen"), ...wornOfType(actor, "armor")];
}

const SUITS = {
  albedo: [{ against: "albedo", stops: "all" }],
  skeinsuit: [{ against: "inertia", stops: "half" }],
  armour: [],
} satisfies Record<string, Reduction[]>;
type Suit = keyof typeof SUITS;

function suitByWords(words: string): Suit | undefined {
  if (/albedo/i.test(words)) return "albedo";
  return /skein|inertia/i.test(words) ? "skeinsuit" : undefined;
}

function suitByType({ item }: Worn): Suit | undefined {
  return suitByWords(textAt(item, "system.armorType"));
}

function suitQuestion({ name }: Worn): NameQuestion<Suit> {
  return { id: "suit", name, kinds: ["albedo", "skeinsuit", "armour"], guess: suitByWords(name) ?? "armour" };
}

export function suitQuestions(actor: ActorDoc): NameQuestion[] {
  return wornOfType(actor, "armor")
    .filter((worn) => !isAutomated(worn) && listAt(worn.item, "system.reductions").length === 0 && !suitByType(worn))
    .map(suitQuestion);
}

/** Only those that say both what they work against and how well. */
function reductionsOf(worn: Worn): Reduction[] {
  const { item, isScreen } = worn;
  const complete = (all: Reduction[]): Reduction[] =>
    all.filter(({ against, stops }) => against && stops !== undefined);
  const listed = listAt(item, "system.reductions").map((reduction) => {
    const [mode, amount] = [textAt(reduction, "mode"), numberAt(reduction, "amount")];
    return { against: textAt(reduction, "damageType"), stops: mode === "flat" ? amount : STOPS[mode], amount };
  });
  if (listed.length > 0 || isAutomated(worn)) return complete(listed);

  // The earlier item sheets cannot edit `reductions` or `defends`, which leaves the item's type and name.
  if (!isScreen) return SUITS[suitByType(worn) ?? kindOf(suitQuestion(worn))];
  const make = textAt(item, "system.screenType");
  const defends = listAt(item, "system.defends").map(String);
  const types = defends.length > 0 ? defends : make === "sonic" ? [make, "sonicAS"] : [make];
  return complete(types.map((against) => ({ against, stops: STOPS[textAt(item, "system.reduction")] })));
}

/** Where the sheet has no field for wear, the module counts it in a resource of its own. */
function wearOf(worn: Worn, { against, stops, amount }: Reduction): Pick<Defence, "wear" | "capacity"> {
  const { id, item, isScreen } = worn;
  if (isAutomated(worn)) return numberAt(item, "system.maxAbsorbed") === undefined ? {} : { wear: `wear-${id}` };
  if (typeof stops === "number" || (isScreen && textAt(item, "system.reduction") !== "absorbsN")) return {};
  const capacity = isScreen ? numberAt(item, "system.capacity") : (amount ?? SUIT_POINTS[defenceAgainst(against)]);
  return capacity ? { wear: `absorbed-${id}`, capacity } : {};
}

/** Screens that share a power source share its resource. One with no source and no charge runs on its own capacity. */
function powerOf(actor: ActorDoc, worn: Worn): Pick<Defence, "power"> {
  const { id, item } = worn;
  const perHit = numberAt(item, "system.seuPerHit");
  if (!perHit) return {};
  const link = textAt(item, "system.powerSourceRef") || textAt(item, "system.power.capacityRef");
  const source = itemsOf(actor, "powerSource").find((each) => each.id === link.split(".").at(-1));
  const capacity = numberAt(item, "system.capacity");
  const isOwn = !source && !isAutomated(worn) && at(item, "system.power.seuRemaining") === undefined;
  if (isOwn && capacity) return { power: { resource: `drained-${id}`, perHit, capacity } };
  return { power: { resource: `power-${source?.id ?? id}`, perHit } };
}

export function defences(actor: ActorDoc, damageTypes: readonly string[]): Defence[] {
  const types = damageTypes.map(defenceAgainst);
  return wornBy(actor).flatMap((worn) => {
    const reduction = reductionsOf(worn).find(({ against }) => types.includes(defenceAgainst(against)));
    if (!reduction?.stops) return [];
    return [
      { id: worn.id, name: worn.name, stops: reduction.stops, ...wearOf(worn, reduction), ...powerOf(actor, worn) },
    ];
  });
}

export function unreadArmour(actor: ActorDoc): Pick<Defence, "id" | "name">[] {
  return wornBy(actor)
    .filter((worn) => reductionsOf(worn).length === 0 && !DISGUISES.includes(textAt(worn.item, "system.screenType")))
    .map(({ id, name }) => ({ id, name }));
}

export function defenceAttribute(actor: ActorDoc, resource: string): AttributePath | undefined {
  const [, kind, id = ""] = /^(wear|power)-(.+)$/.exec(resource) ?? [];
  const item = actor.items.get(id);
  if (!item) return undefined;
  if (kind === "wear") {
    const countsUpTo = numberAt(item, "system.maxAbsorbed");
    return countsUpTo === undefined ? undefined : { item: id, path: "system.accumulatedDamage", countsUpTo };
  }
  const path = ["system.remaining", "system.power.seuRemaining"].find((each) => at(item, each) !== undefined);
  // A screen that is linked to nothing has no power.
  return path ? { item: id, path, min: 0 } : { path: "", constant: 0 };
}
