import { idFor } from "../../../foundry/chat.ts";
import type { ActorDoc } from "../../../foundry/documents.ts";
import type { BodyPlan, Part } from "../../../rules/body/body-plan.ts";
import { shortened } from "../../../rules/values/limits.ts";
import type { WoundLimits } from "../../../rules/ruleset.ts";
import { at, listAt, numberAt, textAt } from "../../reading/sheet.ts";

/** A biped's arms are kept as forelegs, and both wings share one pool. */
export const LOCATIONS: Record<string, string> = {
  head: "head",
  torso: "torso",
  horn: "horn",
  "right-foreleg": "frLeg",
  "left-foreleg": "flLeg",
  "right-hindleg": "rrLeg",
  "left-hindleg": "rlLeg",
  "right-arm": "frLeg",
  "left-arm": "flLeg",
  "right-leg": "rrLeg",
  "left-leg": "rlLeg",
  "right-wing": "wings",
  "left-wing": "wings",
};

/** The race is free text, in English or Polish. The first match wins. */
const RACES: [RegExp, string][] = [
  [/ali[ck]orn/i, "alicorn"],
  [/gr[iy](f|ph)/i, "griffin"],
  [/pega[sz]|bat ?pon|nietoperz/i, "pegasus"],
  [/unicorn|jednoro/i, "unicorn"],
  [/biped|dwunoż|minotaur|human|człowiek|hellhound|piekieln|diamond|sand ?dog|piaskow/i, "biped"],
  [/earth|ziemsk/i, "earth pony"],
];

/** The system's MFDs, as steps harder than 1. */
export const STEPS = new Map(["2", "1.5", "1", "3/4", "1/2", "1/4", "1/10"].map((mfd, rung) => [mfd, rung - 2]));

const MOST_AREAS = 40;

/** The kind of part that an area on a location is. The other locations are legs. */
const KINDS = new Map<string, Pick<Part, "like" | "region">>([
  ["head", { like: "head", region: "head" }],
  ["torso", { like: "torso", region: "chest" }],
  ["wings", { like: "wing", region: "chest" }],
  ["horn", { like: "horn", region: "head" }],
]);

/** The built-in parts that a location of the sheet may be, a pony's first. */
export function partsFor(location: string): string[] {
  return Object.keys(LOCATIONS).filter((id) => LOCATIONS[id] === location);
}

/** The sheet's own words stay, so that a GM's body plan can claim them. */
export function race(actor: ActorDoc): string | undefined {
  const typed = textAt(actor, "system.race");
  const english = RACES.find(([pattern]) => pattern.test(typed))?.[1];
  if (!english || typed.toLowerCase() === english) return english ?? (typed || undefined);
  return `${english}, ${typed}`;
}

/** A monster's areas. Several may share one location's wounds and DT. */
export function areasOf(actor: ActorDoc): Part[] {
  const parts: Part[] = [];
  for (const area of listAt(actor, "flags.foe-rpg.areas").slice(0, MOST_AREAS)) {
    const location = textAt(area, "loc");
    const [id] = partsFor(location);
    const name = shortened(textAt(area, "label"));
    if (!id || !name) continue;
    const sharing = parts.filter(({ countsAs }) => countsAs === id).length;
    parts.push({
      ...(KINDS.get(location) ?? { like: "leg", region: "leg" }),
      // The system files tails, stingers and feelers under the horn, but they cast no spells.
      ...(id === "horn" && !/\bhorn/i.test(name) && { like: "tail" }),
      id: sharing > 0 ? `${id}-${sharing + 1}` : id,
      name,
      countsAs: id,
      multiplier: id === "head" ? 1.5 : 1,
      aim: 0 - (STEPS.get(textAt(area, "mfd")) ?? 0),
    });
  }
  return parts;
}

export function plan(actor: ActorDoc): BodyPlan | undefined {
  const parts = areasOf(actor);
  if (parts.length === 0) return undefined;
  const name = shortened(textAt(actor, "flags.foe-rpg.bestiary") || actor.name);
  return { id: idFor("areas", name, JSON.stringify(parts)), name, ruleset: "equestria", races: [], parts };
}

/** Versions that derive no limits have only the stat block's, or Endurance. */
export function woundLimits(actor: ActorDoc, resource: string): WoundLimits | undefined {
  const key = LOCATIONS[resource.replace(/^wounds-/, "")];
  const location = key && at(actor, `system.locations.${key}`);
  if (!location) return undefined;
  const set = (data: unknown, path: string): number | undefined => [numberAt(data, path)].find(Boolean);
  return {
    cripple: set(location, "crippleAt") ?? set(actor, "system.woundLimits.cripple"),
    maim: set(location, "limit") ?? set(actor, "system.woundLimits.maim"),
    // A cybernetic limb without power is offline.
    isCrippled: at(location, "crippled") === true || at(location, "offline") === true,
  };
}
