import type { ActorDoc, ItemDoc } from "../../../foundry/documents.ts";
import type { Defence } from "../../../rules/ruleset.ts";
import type { Cell } from "../../host.ts";
import { at, itemsOf, listAt, numberAt, textAt } from "../../reading/sheet.ts";

/** Release 0.1.2 names the damage, and a screen its make, where later weapons name the defence. */
const SYNONYMS: Record<string, string> = { laser: "albedo", gauss: "gaussAS" };
const STOPS: Record<string, Defence["stops"]> = { half: "half", full: "all", absorbsN: "all" };

interface Reduction {
  against: string;
  stops: Defence["stops"] | undefined;
}

/** Items that the system's own damage code reads. Earlier ones are worn and described differently. */
function isAutomated(item: ItemDoc): boolean {
  return at(item, isScreen(item) ? "system.reductions" : "system.maxAbsorbed") !== undefined;
}

function isScreen(item: ItemDoc): boolean {
  return textAt(item, "type") === "screen";
}

function isWorn(actor: ActorDoc, item: ItemDoc): boolean {
  const state = textAt(item, "system.carryState");
  const screen = isScreen(item);
  if (screen && at(item, "system.active") !== true) return false;
  if (textAt(actor, "type") === "creature") return screen || state !== "stored";
  if (state === "ready" || isAutomated(item)) return state === "ready";
  // Release 0.1.2 has no carry states, and its slots hold typed names.
  if (screen && !state) return true;
  const slot = textAt(actor, screen ? "system.defenses.screen" : "system.defenses.suit");
  return state !== "stored" && (slot === item.id || slot.toLowerCase() === item.name.toLowerCase());
}

function reductionsOf(item: ItemDoc): Reduction[] {
  const listed = listAt(item, "system.reductions").map((reduction) => {
    const mode = textAt(reduction, "mode");
    return {
      against: textAt(reduction, "damageType"),
      stops: mode === "flat" ? numberAt(reduction, "amount") : STOPS[mode],
    };
  });
  if (listed.length > 0 || isAutomated(item)) return listed;

  // The earlier item sheets cannot edit `reductions` or `defends`, which leaves the item's type.
  if (isScreen(item)) {
    const make = textAt(item, "system.screenType");
    const defends = listAt(item, "system.defends").map(String);
    const types = defends.length > 0 ? defends : make === "sonic" ? [make, "sonicAS"] : [make];
    return types.map((against) => ({ against, stops: STOPS[textAt(item, "system.reduction")] }));
  }
  const make = textAt(item, "system.armorType");
  if (/albedo/i.test(make)) return [{ against: "albedo", stops: "all" }];
  return /skein|inertia/i.test(make) ? [{ against: "inertia", stops: "half" }] : [];
}

/** Screens that share a power source share its track. */
function powerOf(actor: ActorDoc, screen: ItemDoc): Pick<Defence, "power"> {
  const perHit = numberAt(screen, "system.seuPerHit");
  if (!perHit) return {};
  const link = textAt(screen, "system.powerSourceRef") || textAt(screen, "system.power.capacityRef");
  const source = itemsOf(actor, "powerSource").find(({ id }) => id === link.split(".").at(-1));
  return { power: { track: `power-${(source ?? screen).id ?? ""}`, perHit } };
}

export function defences(actor: ActorDoc, damageTypes: readonly string[]): Defence[] {
  const plain = (type: string): string => SYNONYMS[type] ?? type;
  const types = damageTypes.map(plain);
  return [...itemsOf(actor, "screen"), ...itemsOf(actor, "armor")].flatMap((item) => {
    const { id, name } = item;
    const stops = reductionsOf(item).find(({ against }) => types.includes(plain(against)))?.stops;
    if (!id || !stops || !isWorn(actor, item)) return [];
    const wears = numberAt(item, "system.maxAbsorbed") !== undefined;
    return [{ id, name, stops, ...(wears && { wear: `wear-${id}` }), ...powerOf(actor, item) }];
  });
}

export function defenceCell(actor: ActorDoc, track: string): Cell | undefined {
  const [, kind, id = ""] = /^(wear|power)-(.+)$/.exec(track) ?? [];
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
