import type { AttackField, Option, ValuesOf } from "../../values/field.ts";
import type { Shot as SharedShot } from "../../attack/shot.ts";
import type * as shared from "../../ruleset.ts";

/** The kinds of damage, each named after the defence that works against it. */
export const DAMAGE_KINDS = ["inertia", "albedo", "gaussAS", "sonic"] as const;

const FROM_SYSTEM = { on: [], gmOnly: true, oneOff: true } as const;

export const OPTIONS = [
  {
    id: "digit",
    kind: "choice",
    initial: "tens",
    choices: ["tens", "ones"],
    firstRun: true,
  },
  { id: "wrap", kind: "switch", initial: false },
  { id: "criticals", kind: "switch", initial: false, firstRun: true, perActor: true },
  { id: "lastingInjuries", kind: "switch", initial: false, firstRun: true },
  { id: "usualItemPenalty", kind: "number", initial: -20, min: -100, max: 0 },
] as const satisfies readonly Option[];

export const ATTACK_FIELDS = [
  {
    id: "chance",
    kind: "number",
    example: 50,
    min: -200,
    max: 300,
    on: ["attack", "odds"],
    decisive: true,
    isChance: true,
  },
  { id: "skill", kind: "number", initial: 0, min: 0, max: 10, on: ["attack", "odds"] },
  { id: "modifier", kind: "number", initial: 0, min: -200, max: 200, on: ["attack"], oneOff: true },
  { id: "shots", kind: "number", initial: 1, min: 1, max: 10, on: ["attack"], fixed: true },
  {
    id: "damageKind",
    role: "damageKind",
    kind: "choice",
    initial: "sheet",
    choices: ["sheet", ...DAMAGE_KINDS],
    on: ["attack"],
    typedOnly: true,
  },
  {
    id: "special",
    kind: "choice",
    initial: "none",
    choices: ["none", "fragmentation", "doze", "tangler", "grenade", "stunner"],
    on: ["attack"],
    typedOnly: true,
  },
  { id: "burst", kind: "switch", initial: false, on: ["attack"], typedOnly: true },
  { id: "melee", kind: "switch", initial: false, on: ["attack"] },
  { id: "steady", kind: "switch", initial: false, on: ["aim"], oneOff: true },
  { id: "atItem", kind: "switch", initial: false, on: ["aim"], insteadOfPart: true, oneOff: true },
  { id: "itemPenalty", kind: "number", min: -100, max: 0, on: ["card"], gmOnly: true, oneOff: true },
  { id: "flanked", kind: "switch", initial: false, on: ["card"], gmOnly: true, oneOff: true },
  { id: "wing", kind: "switch", initial: false, on: ["card"], gmOnly: true, oneOff: true },
  { id: "fromBehind", kind: "switch", initial: false, on: ["card"], gmOnly: true, oneOff: true },
  { id: "steadyCounted", kind: "switch", ...FROM_SYSTEM },
  { id: "uncapped", kind: "number", min: -200, max: 300, ...FROM_SYSTEM },
  { id: "coverPenalty", kind: "number", min: -1000, max: 0, ...FROM_SYSTEM },
  // A roll in chat that states no chance, so that no bonus is in it yet.
  { id: "isBare", kind: "switch", ...FROM_SYSTEM },
  // A game system's own rules: what each further shot costs, and a knockout on 01-02, or on any ten if blunt.
  { id: "furtherShot", kind: "number", min: -100, max: 0, ...FROM_SYSTEM },
  { id: "knocksOut", kind: "switch", ...FROM_SYSTEM },
  { id: "isBlunt", kind: "switch", ...FROM_SYSTEM },
  { id: "knockout", kind: "switch", ...FROM_SYSTEM },
  { id: "knockoutTurns", kind: "number", min: 1, max: 100, ...FROM_SYSTEM },
] as const satisfies readonly AttackField[];

export type AttackValues = ValuesOf<typeof ATTACK_FIELDS>;
export type Options = ValuesOf<typeof OPTIONS> & { criticalsForActor?: boolean };
export type Shot = SharedShot<AttackValues>;
export type Situation = shared.Situation<AttackValues, Options>;
export type DamageContext = shared.DamageContext<AttackValues, Options>;
