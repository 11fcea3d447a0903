import type { Data } from "../shared/data.ts";
import { RELEASES } from "./cyberpunk2020/index.ts";
import { d20 } from "./d20.ts";
import { dnd5e } from "./dnd5e/index.ts";
import { RELEASES as DND5E } from "./dnd5e/release.ts";
import { equestria } from "./foe-rpg/index.ts";
import type { Host } from "./host.ts";
import { pf2e } from "./pf2e/index.ts";
import { customSystemBuilder, worldbuilding } from "./plain.ts";
import type { Generation } from "./star-frontiers/cast.ts";
import { starFrontiers } from "./star-frontiers/index.ts";
import { secondStarFrontiers } from "./starfrontiers.ts";

export const MODULE_ID = "hit-locations";

export const SYSTEMS: Record<string, (cards: Generation, release?: string) => Host> = {
  "star-frontiers": starFrontiers,
  starfrontiers: () => secondStarFrontiers,
  worldbuilding: () => worldbuilding,
  "custom-system-builder": () => customSystemBuilder,
  cyberpunk2020: (_cards, release = "1.1") => RELEASES[oneOf("release", release, ["1.1", "1.0.3", "1.2"])],
  "foe-rpg": () => equestria,
  dnd5e: (_cards, release = "5.3") =>
    dnd5e(DND5E[oneOf("release", release, Object.keys(DND5E) as (keyof typeof DND5E)[])]),
  d20: () => d20,
  pf2e: () => pf2e,
};

/** Each ruleset, and the system that opens for it when none is named. */
export const RULESETS: Record<string, string> = {
  "star-frontiers": "star-frontiers",
  fuzion: "cyberpunk2020",
  equestria: "foe-rpg",
  house: "d20",
};

export interface WorldChoice {
  system?: string;
  cards?: string;
  ruleset?: string;
  /** The version of `cyberpunk2020` or `dnd5e`. */
  release?: string;
}

export function oneOf<T extends string>(name: string, value: string, allowed: readonly T[]): T {
  const found = allowed.find((option) => option === value);
  if (!found) throw new Error(`${name}=${value} is not one of ${allowed.join(", ")}.`);
  return found;
}

export function chooseWorld({ system, cards = "R", ruleset, release }: WorldChoice): { host: Host; settings: Data } {
  const usual = RULESETS[oneOf("ruleset", ruleset ?? "star-frontiers", Object.keys(RULESETS))] as string;
  const build = SYSTEMS[oneOf("system", system ?? usual, Object.keys(SYSTEMS))] as (typeof SYSTEMS)[string];
  const host = build(oneOf("cards", cards, ["R", "M", "N"]), release);
  const chosen = Object.entries(host.chosenSettings ?? {}).map(
    ([key, value]) => [`${host.system.id}.${key}`, value] as const,
  );
  const saved = ruleset ?? host.ruleset;
  return { host, settings: { ...Object.fromEntries(chosen), ...(saved && { [`${MODULE_ID}.ruleset`]: saved }) } };
}
