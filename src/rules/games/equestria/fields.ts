import type { AttackField, Option, ValuesOf } from "../../values/field.ts";
import type { Shot as SharedShot } from "../../attack/shot.ts";
import type * as shared from "../../ruleset.ts";

export const CRITICAL_PERCENT = 200;

const OFF = { kind: "switch", initial: false } as const;
const GM_SWITCH = { ...OFF, on: ["card"], gmOnly: true, oneOff: true } as const;
/** A switch whose value follows the weapon that is hit, until the GM sets it. */
const WEAPON_SWITCH = { kind: "switch", on: ["card"], gmOnly: true, oneOff: true } as const;
const FROM_SYSTEM = { on: [], gmOnly: true, oneOff: true } as const;

export const WEAPON_KINDS = ["gun", "energy", "explosive", "spell", "blade", "blunt", "natural"] as const;

export const OPTIONS = [
  { id: "randomLocation", ...OFF, firstRun: true },
  { id: "hideGenitals", ...OFF, firstRun: true },
  { id: "weaponCondition", ...OFF },
] as const satisfies readonly Option[];

export const ATTACK_FIELDS = [
  { id: "base", kind: "number", example: 50, min: 0, max: 300, on: ["attack", "odds"], decisive: true, isChance: true },
  { id: "steps", kind: "number", initial: 0, min: -10, max: 10, on: ["attack", "odds"], oneOff: true },
  { id: "flat", kind: "number", initial: 0, min: -200, max: 200, on: ["attack"], oneOff: true, decisive: true },
  { id: "weaponKind", kind: "choice", initial: "gun", choices: WEAPON_KINDS, on: ["attack"], sticks: true },
  {
    id: "grip",
    kind: "choice",
    initial: "mouth",
    choices: ["mouth", "telekinesis", "upright", "saddle"],
    on: ["attack"],
    sticks: true,
  },
  { id: "spray", ...OFF, on: ["attack"] },
  { id: "blast", role: "radius", kind: "number", initial: 0, min: 0, max: 1000, on: ["attack"] },
  { id: "criticalPercent", kind: "number", initial: CRITICAL_PERCENT, min: 1, max: 1000, on: ["attack"] },
  { id: "ignoreDT", kind: "number", initial: 0, min: 0, max: 1000, on: ["attack"] },
  {
    id: "wings",
    kind: "choice",
    initial: "auto",
    choices: ["auto", "folded", "spread", "flying"],
    on: ["aim", "card"],
    oneOff: true,
  },
  { id: "bellyUp", ...OFF, on: ["aim", "card"], oneOff: true },
  {
    id: "facing",
    kind: "choice",
    initial: "front",
    choices: ["front", "side", "back", "above"],
    on: ["card"],
    gmOnly: true,
    oneOff: true,
  },
  { id: "adjacent", ...GM_SWITCH },
  { id: "flanked", ...GM_SWITCH },
  { id: "levitated", ...WEAPON_SWITCH },
  { id: "explosive", ...WEAPON_SWITCH },
  { id: "splitBurst", ...GM_SWITCH },
  // The MFD that a sheet rolled against, and the steps of that which were for its called shot.
  { id: "sheetSteps", kind: "number", initial: 0, min: -2, max: 4, ...FROM_SYSTEM },
  { id: "sheetAimSteps", kind: "number", initial: 0, min: -2, max: 4, ...FROM_SYSTEM },
  { id: "sats", ...OFF, ...FROM_SYSTEM },
  {
    id: "sheetResult",
    kind: "choice",
    initial: "none",
    choices: ["none", "critical", "success", "failure", "fumble"],
    ...FROM_SYSTEM,
  },
] as const satisfies readonly AttackField[];

export type AttackValues = ValuesOf<typeof ATTACK_FIELDS>;
export type Options = ValuesOf<typeof OPTIONS>;
export type Shot = SharedShot<AttackValues>;
export type Situation = shared.Situation<AttackValues, Options>;
export type DamageContext = shared.DamageContext<AttackValues, Options>;
