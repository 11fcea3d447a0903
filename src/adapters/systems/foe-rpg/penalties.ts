import type { ActorDoc } from "../../../foundry/documents.ts";
import type { SystemAdapter } from "../../adapter.ts";
import { at } from "../../reading/sheet.ts";
import { LOCATIONS } from "./body.ts";
import { isCrippled } from "./offers.ts";

type Effect = [type: string, target: string, value: number];

/** What the system would derive itself, had its own sheet called the part crippled. */
const CRIPPLED: Partial<Record<string, Effect[]>> = {
  head: [
    ["basedStep", "int,per,cha", -2],
    ["mfdStep", "attack", -1],
  ],
  torso: [["basedStep", "end,str,agi", -2]],
  leg: [
    ["mfdStep", "sneak,bigGuns", -1],
    ["speed", "all", -5],
  ],
  arm: [["mfdStep", "bigGuns", -1]],
  horn: [["mfdStep", "magic", -2]],
};
/** The system keeps arms as forelegs, which hamper only big guns. An effect on `melee` would hamper claws too. */
const ARMED = ["smallGuns", "energy", "explosives"];
const ARM: Effect = ["mfdStep", ["repair", "science", "lockpick", ...ARMED].join(), -1];
const BLINDED: Effect[] = [
  ["attrRoll", "per", -50],
  ["accuracy", "attack", -25],
];
const DISORIENTED: Effect = ["mfdStep", "all", -1];

/** The modifiers that an attack with this skill includes: the sheet's own for crippled parts, and those `carried` by our item. */
export function countedWith(actor: ActorDoc, skill: string, carried: readonly string[]): string[] {
  return [
    ...["head", "torso", "horn"].filter((location) => isCrippled(actor, location)),
    ...(skill === "bigGuns" ? ["legs", "arms"] : []),
    ...carried.filter((id) => id !== "arms" || ARMED.includes(skill)),
  ];
}

/** A `feature` item, whose effects the system lists by name in its dialogs. */
export const penalties: NonNullable<SystemAdapter["penalties"]> = {
  type: "Item",
  of(actor, { plan, conditions }) {
    const has = (...ids: string[]): boolean => conditions.some(({ condition }) => ids.includes(condition));
    const hurt = plan.parts.filter(({ id }) =>
      conditions.some(({ condition, part }) => part === id && ["crippled", "maimed"].includes(condition)),
    );
    const unknown = hurt.filter(
      ({ id, countsAs = id }) => at(actor, `system.locations.${LOCATIONS[countsAs] ?? ""}.isCrippled`) === false,
    );
    const byModifier: [id: string, effects: Effect[]][] = [
      ...unknown.map(({ like }): [string, Effect[]] => [like, CRIPPLED[like] ?? []]),
      ["arms", hurt.filter(({ like }) => like === "arm").map(() => ARM)],
      ["blinded", has("blinded", "lost-eye") ? BLINDED : []],
      ["disoriented", has("disoriented") ? [DISORIENTED] : []],
    ];
    const due = byModifier.filter(([, effects]) => effects.length > 0);
    const effects = due.flatMap(([, each]) => each).map(([type, target, value]) => ({ type, target, value, when: "" }));
    return due.length > 0
      ? { data: { type: "feature", system: { kind: "other", effects } }, counted: due.map(([id]) => id) }
      : undefined;
  },
};
