import type { AttackField, Option, ValuesOf } from "../../values/field.ts";
import type { Shot as SharedShot } from "../../attack/shot.ts";
import type * as shared from "../../ruleset.ts";

export const FIRE_MODES = ["single", "semi", "burst", "auto"] as const;
export const EDITIONS = ["table", "2020", "2013"] as const;

const firing =
  (mode: (typeof FIRE_MODES)[number]): NonNullable<AttackField["when"]> =>
  ({ fire }) =>
    fire === mode;

const isShot: NonNullable<AttackField["when"]> = ({ melee }) => melee !== true;

const TO_HIT = { on: ["attack", "odds"], decisive: true } as const;

export const OPTIONS = [
  { id: "edition", kind: "choice", initial: "table", choices: EDITIONS, firstRun: true },
  { id: "attackDice", kind: "choice", initial: "1d10", choices: ["1d10", "3d6"], firstRun: true },
  { id: "armourFirst", kind: "switch", initial: true },
  { id: "coolRoll", kind: "switch", initial: true },
  { id: "wounds", kind: "switch", initial: false, firstRun: true, system: "cyberpunk2020" },
] as const satisfies readonly Option[];

export const ATTACK_FIELDS = [
  { id: "ref", kind: "number", stat: "ref", example: 7, min: -20, max: 60, ...TO_HIT, isChance: true },
  { id: "skill", kind: "number", initial: 0, example: 5, min: 0, max: 30, ...TO_HIT },
  { id: "accuracy", kind: "number", initial: 0, min: -20, max: 20, ...TO_HIT },
  { id: "cool", kind: "number", stat: "cool", example: 7, min: 0, max: 30, on: ["attack", "odds"] },
  { id: "difficulty", role: "difficulty", kind: "number", initial: 15, min: 0, max: 60, ...TO_HIT, oneOff: true },
  { id: "modifier", kind: "number", initial: 0, min: -99, max: 99, on: ["attack"], oneOff: true },
  { id: "fire", kind: "choice", initial: "single", choices: FIRE_MODES, on: ["attack", "odds"] },
  {
    id: "shots",
    kind: "number",
    initial: 2,
    min: 1,
    max: 10,
    on: ["attack", "kept"],
    when: firing("semi"),
    fixed: true,
  },
  {
    id: "rounds",
    kind: "number",
    initial: 10,
    min: 1,
    max: 100,
    on: ["attack"],
    when: firing("auto"),
  },
  // What a game system counted in its own roll, apart from the called shot and the fire mode.
  { id: "situation", kind: "number", min: -99, max: 99, on: [], oneOff: true },
  // The rules of a weapon on a Cyberpunk sheet. With `as2020` its d10 explodes, and a burst's bonus goes by range.
  { id: "as2020", kind: "switch", on: [], oneOff: true },
  { id: "fumbles", kind: "switch", on: [], oneOff: true },
  { id: "fullAtPointBlank", kind: "switch", on: [], oneOff: true },
  { id: "burstRounds", kind: "number", min: 1, max: 3, on: [], oneOff: true },
  { id: "melee", kind: "switch", initial: false, on: ["attack"] },
  { id: "piercing", kind: "switch", on: ["attack"], when: isShot, typedOnly: true },
  { id: "coverPower", kind: "number", min: 0, max: 999, on: ["card"], gmOnly: true, oneOff: true },
] as const satisfies readonly AttackField[];

export type AttackValues = ValuesOf<typeof ATTACK_FIELDS>;
export type Options = ValuesOf<typeof OPTIONS>;
export type Shot = SharedShot<AttackValues>;
export type Situation = shared.Situation<AttackValues, Options>;
export type DamageContext = shared.DamageContext<AttackValues, Options>;
