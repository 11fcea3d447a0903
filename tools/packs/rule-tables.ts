import { type BodyPlan, type Part, partName } from "../../src/rules/body/body-plan.ts";
import { COVER_PRESETS, hiddenParts } from "../../src/rules/attack/cover.ts";
import type { PartEffect, Threshold } from "../../src/rules/damage/effects.ts";
import { asDuration } from "../../src/rules/damage/injury.ts";
import { PLANS as PONIES } from "../../src/rules/games/equestria/bodies.ts";
import { locate } from "../../src/rules/games/equestria/location.ts";
import { armourOver, BODY } from "../../src/rules/games/fuzion/body.ts";
import { ALL_ROLLS } from "../../src/rules/dice/percentile.ts";
import type { Ruleset } from "../../src/rules/ruleset.ts";
import { HUMAN } from "../../src/rules/games/star-frontiers/bodies.ts";
import { EFFECTS, type TableEffect } from "../../src/rules/games/star-frontiers/effects.ts";
import { text } from "../../src/rules/values/text.ts";
import { english } from "../../src/rules/values/english.ts";
import { bandsOf, formulaOf } from "./roll-tables.ts";

/** The first row is the headings. */
export type Rows = string[][];

const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const range = ([from, to]: readonly [number, number]): string => (from === to ? `${from}` : `${from}–${to}`);
const aim = (part: Part): string => String(part.aim ?? "").replace("-", "−");
const times = ({ multiplier }: Part): string => `×${String(multiplier).replace(/0?\.5$/, "½")}`;
const names = (parts: Part[]): string => parts.map((part) => english(partName(part))).join(", ");

function effectsText({ effects = [] }: Part): string {
  const lines = effects.map(
    (effect) => `${thresholdText(effect.threshold)}: ${effect.save ? "save or " : ""}${effectText(effect)}`,
  );
  return lines.join("; ");
}

export function partRows(plan: BodyPlan): Rows {
  const hasEffects = plan.parts.some(({ effects }) => effects);
  const row = (rolls: string, name: string, part: Part): string[] => [
    rolls,
    name,
    aim(part),
    hasEffects ? effectsText(part) : times(part),
  ];
  return [
    [formulaOf(plan), "Part", "Aim", hasEffects ? "Effects" : "Damage"],
    ...bandsOf(plan).map(({ rolls, name, parts: [part] }) => row(range(rolls), name, part)),
    ...plan.parts.filter((part) => !part.rolls && part.aim !== undefined).map((part) => row("", names([part]), part)),
  ];
}

export function conditionRows({ conditions }: Ruleset): Rows {
  const rows = conditions.map(({ id }) => [
    english({ key: `condition.${id}.name` }),
    english({ key: `condition.${id}.hint` }),
  ]);
  return [["Condition", "What it means"], ...rows.sort()];
}

function coverRows(plan: BodyPlan): Rows {
  const rows = COVER_PRESETS.filter((preset) => preset !== "none").map((preset) => {
    const hidden = plan.parts.filter(({ id }) => hiddenParts(plan, preset).includes(id));
    const exposed = plan.parts.filter((part) => !hidden.includes(part));
    const most = exposed.length > 0 ? `Everything but: ${names(exposed)}` : "Everything";
    return [english({ key: `cover.preset.${preset}` }), hidden.length > exposed.length ? most : names(hidden)];
  });
  return [["Cover", "Hidden"], ...rows];
}

function thresholdText(threshold: Threshold | PartEffect["threshold"]): string {
  if (typeof threshold === "string") return { tens: "Over the tens digit", half: "Over half" }[threshold];
  if ("points" in threshold) return `${threshold.points} points or more`;
  return "over" in threshold ? `Over ${threshold.over}%` : `${threshold.from}% or more`;
}

function effectText(effect: Pick<TableEffect, "condition" | "duration" | "amount" | "sequel">): string {
  const { condition, amount, sequel } = effect;
  const duration = asDuration(effect.duration);
  const span =
    duration?.formula === "damage"
      ? `as many ${duration.unit} as damage`
      : duration && english(text(`time.${duration.unit}`, { count: duration.formula }));
  return [
    english({ key: `condition.${condition}.name` }),
    amount && ` ${amount} m`,
    span && ` for ${span}`,
    sequel && `, then ${english({ key: `condition.${sequel}.name` }).toLowerCase()}`,
  ].join("");
}

function effectRows(option: TableEffect["option"]): Rows {
  const rows = EFFECTS.filter((effect) => effect.option === option).map((effect) => [
    capital(effect.parts.join(", ")),
    thresholdText(effect.threshold),
    effect.save === "stamina"
      ? "Stamina left"
      : typeof effect.save === "string"
        ? english({ key: `stat.${effect.save}` })
        : "None",
    effectText(effect),
  ]);
  return [["Part", "Damage", "Save", "Effect"], ...rows];
}

function fuzionRows(): Rows {
  const zone = (part: Part): string => capital(armourOver(part)[0]?.split("-").at(-1) ?? "");
  return [
    [formulaOf(BODY), "Part", "Damage", "Called shot", "Armour"],
    ...bandsOf(BODY).map(({ rolls, parts: [part] }) => [
      range(rolls),
      capital(part.like),
      times(part),
      aim(part),
      zone(part),
    ]),
  ];
}

/** Found by rolling every face against the one body that has all the parts. */
function facingRows(): Rows {
  const figure = { plan: PONIES.find(({ id }) => id === "alicorn") ?? PONIES[0], conditions: [] };
  const facings = { front: "Front", side: "Side", back: "Behind", above: "Above" };
  const labels = {
    hindleg: "Hind legs (a biped's legs)",
    foreleg: "Forelegs (a biped's arms)",
    torso: "Torso",
    wing: "Wings, or else the torso",
    head: "Head",
    horn: "Horn, or else the head",
  };
  const rollsFor = (part: string, facing: keyof typeof facings): string => {
    const rolls = ALL_ROLLS.filter((roll) =>
      locate(figure, { facing }, { randomLocation: true }, () => roll, "")?.id.endsWith(part),
    );
    const ends = rolls.filter((roll) => !rolls.includes(roll + 1));
    return rolls
      .filter((roll) => !rolls.includes(roll - 1))
      .map((start, index) => range([start, ends[index] ?? start]))
      .join(", ");
  };
  return [
    ["Part", ...Object.values(facings)],
    ...Object.entries(labels).map(([part, label]) => [
      label,
      ...(Object.keys(facings) as (keyof typeof facings)[]).map((facing) => rollsFor(part, facing)),
    ]),
  ];
}

/** By ruleset and heading: what stands in a journal in place of the table under that heading of its source. */
export const RULE_TABLES: Partial<Record<string, Record<string, () => Rows>>> = {
  "star-frontiers": {
    "Hit locations": () => [
      ["Area", "Part", "Aim"],
      ...partRows(HUMAN)
        .slice(1)
        .map((row) => row.slice(0, 3)),
    ],
    Cover: () => coverRows(HUMAN),
    "Damage and effects": () => effectRows(undefined),
    "Critical hits": () => effectRows("criticals"),
  },
  fuzion: { "The table": fuzionRows },
  equestria: { "The d100 table": facingRows },
};
