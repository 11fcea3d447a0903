import * as v from "valibot";
import type { Ruleset } from "../rules/ruleset.ts";
import { currentRuleset, setting } from "./settings.ts";

export const METRES = { m: 1, ft: 0.3048 };

/** In metres, by the names that `Intl` has for them. */
const LENGTHS = { meter: 1, foot: METRES.ft, yard: 0.9144, inch: 0.0254, kilometer: 1000, mile: 1609.344 };
const LANGUAGES = "en en-GB es fr de pt it ru uk pl cs hu nl sv da nb fi ca tr ja ko zh zh-Hant th".split(" ");
/** Enough for each plural form. */
const COUNTS = [1, 2, 5];

/** Metres by unit name: a few that `Intl` lacks, and a cache of the rest, as searching the languages is slow. */
const known = new Map<string, number | undefined>([
  ["'", METRES.ft],
  ["′", METRES.ft],
  ["fuss", METRES.ft],
  ["mt", 1],
  ["mts", 1],
]);

function plain(name: string): string {
  return name.toLowerCase().replaceAll(".", "").trim();
}

function namesOf(unit: string, language: string): string[] {
  return (["short", "long"] as const).flatMap((unitDisplay) => {
    const format = new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay });
    const parts = COUNTS.flatMap((count) => format.formatToParts(count));
    return parts.filter(({ type }) => type === "unit").map(({ value }) => plain(value));
  });
}

function lookUp(name: string): number | undefined {
  for (const language of LANGUAGES)
    for (const [unit, metres] of Object.entries(LENGTHS)) if (namesOf(unit, language).includes(name)) return metres;
  return undefined;
}

const Answers = v.object({ units: v.array(v.object({ name: v.string(), metres: v.pipe(v.number(), v.gtValue(0)) })) });

/** What the GM has said of units that no language explains. */
export function unitAnswers(): v.InferOutput<typeof Answers>["units"] {
  return v.parse(v.fallback(Answers, { units: [] }), setting("units")).units;
}

export function unitName({ grid }: Scene.Implementation): string {
  return plain(grid.units);
}

/** How many metres a unit is. Undefined until the GM has said, where its name does not. */
export function metresIn(name: string): number | undefined {
  if (!known.has(name)) known.set(name, lookUp(name));
  return known.get(name) ?? unitAnswers().find((answer) => answer.name === name)?.metres;
}

/** One of a scene's units in feet or metres: a yard is 3 ft. An unknown unit counts as the ruleset's own. */
export function unitsOf(scene: Scene.Implementation, unit: Ruleset["unit"]): number {
  return (metresIn(unitName(scene)) ?? METRES[currentRuleset().unit]) / METRES[unit];
}

/** How many pixels of a scene make one foot or metre. */
export function pixelsIn(scene: Scene.Implementation, unit: Ruleset["unit"]): number {
  return scene.grid.size / scene.grid.distance / unitsOf(scene, unit);
}
