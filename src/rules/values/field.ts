import * as v from "valibot";
import { requireWhole, shortened } from "./limits.ts";
import { Refusal, type Text, text } from "./text.ts";

export const Value = v.union([v.pipe(v.number(), v.finite()), v.string(), v.boolean()]);
export type Value = v.InferOutput<typeof Value>;
export const Values = v.record(v.string(), Value);
export type Values = v.InferOutput<typeof Values>;

/** Something a ruleset lets users set. It is labelled `field.<id>`, and its choices `choice.<id>.<choice>`. */
export type Field = { id: string } & (
  | { kind: "switch"; initial?: boolean }
  | { kind: "choice"; initial: string; choices: readonly string[] }
  // Without `initial` a number is asked for; `example` stands in for it in odds.
  | { kind: "number"; initial?: number; example?: number; min: number; max: number }
);

type ValueOf<F> = F extends { kind: "switch" } ? boolean : F extends { choices: readonly (infer C)[] } ? C : number;

/** The values of fields that are declared `as const`, so that a misspelt id or choice does not compile. */
export type ValuesOf<Fields extends readonly Field[]> = { [F in Fields[number] as F["id"]]?: ValueOf<F> };

/** A world setting. Its hint is `hint.<id>`. */
export type Option = Field & {
  /** The numbers that fill the blanks of its hint. */
  figures?: () => Text["data"];
  /** The welcome card shows it: always, or only where hit points are changed by the `system` or by the `module`. */
  firstRun?: true | "system" | "module";
  /** The id of the one game system in which it is offered. */
  system?: string;
  /** The GM may overrule it for one victim. */
  perActor?: true;
};

/** A fact about an attack. The GM can correct any of them on the card. */
export type AttackField = Field & {
  /**
   * The Attack window, the switches of an aim, the odds in the Cover window, or the face of the card. A field that is
   * on none of them comes only from a game system's card. One that is `kept` goes with an aim, as no sheet can say it.
   */
  on: readonly ("attack" | "aim" | "kept" | "odds" | "card")[];
  /** What it means to shared code: the difficulty that a range band sets, a blast's radius, or the kind of damage. */
  role?: "difficulty" | "radius" | "damageKind";
  /** Whether forms show the field, given the other values. */
  when?: (values: Values) => boolean;
  /** A weapon on the sheet settles it, so the Attack window asks only for a typed one. */
  typedOnly?: true;
  /** Filled from this stat of the attacker, where the sheet has it. */
  stat?: string;
  /** A switch that is aimed at in place of a part. */
  insteadOfPart?: true;
  /** Never taken from a player. */
  gmOnly?: true;
  /** True of one attack only, so not remembered for the next. */
  oneOff?: true;
  /** A sheet's weapon keeps it from one attack to the next, where the sheet cannot say it. */
  sticks?: true;
  /** The attacker's own chance or skill. A macro that gives it has already counted every modifier. */
  isChance?: true;
  /** It cannot be corrected once the attack is rolled. */
  fixed?: true;
  /** The game system's verdict rests on it, so the rules judge the roll again once it is corrected. */
  decisive?: true;
};

/** A rule needs a number that nobody has given yet. */
export class MissingNumber extends Error {
  readonly of: "attack" | "victim";
  readonly id: string;

  constructor(of: "attack" | "victim", id: string) {
    super(`The ${of}'s ${id} is missing`);
    this.of = of;
    this.id = id;
  }
}

/** Asks the rules a question, and gives undefined when it needs a number that the actor lacks or that cannot be read. */
export function ifKnown<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch (error) {
    if (error instanceof MissingNumber || error instanceof Refusal) return undefined;
    throw error;
  }
}

export function numberOf<V extends Values>(values: V, id: keyof V & string, fallback?: number): number {
  const value = values[id] ?? fallback;
  if (typeof value !== "number") throw new MissingNumber("attack", id);
  return value;
}

export function initialValues(fields: readonly Field[]): Values {
  return Object.fromEntries(fields.flatMap(({ id, initial }) => (initial === undefined ? [] : [[id, initial]])));
}

/** An ordinary attack, for odds where no numbers are known. */
export function exampleValues(fields: readonly Field[]): Values {
  const examples = fields.flatMap((field) =>
    field.kind === "number" && field.example !== undefined ? [[field.id, field.example] as const] : [],
  );
  return { ...initialValues(fields), ...Object.fromEntries(examples) };
}

/** Keeps the values that fit their fields, and drops the rest. */
export function fittingValues(fields: readonly Field[], values: Record<string, unknown>): Values {
  return Object.fromEntries(
    fields.flatMap((field) => {
      const value = values[field.id];
      return fits(field, value) ? [[field.id, value]] : [];
    }),
  );
}

export function fits(field: Field, value: unknown): value is Value {
  if (field.kind === "switch") return typeof value === "boolean";
  if (field.kind === "choice") return field.choices.some((choice) => choice === value);
  return typeof value === "number" && Number.isInteger(value) && value >= field.min && value <= field.max;
}

/** Keeps the values that the fields declare, and refuses one that does not fit. */
export function checkValues(fields: readonly Field[], values: Values): Values {
  const checked: Values = {};
  for (const field of fields) {
    const value = values[field.id];
    if (value === undefined) continue;
    const name = text(`field.${field.id}`);
    if (field.kind === "number") requireWhole(name, value, field.min, field.max);
    else if (!fits(field, value)) throw new Refusal("refusal.value", { field: name, value: shortened(String(value)) });
    checked[field.id] = value;
  }
  return checked;
}

/** Leaves out the values that are undefined. Unlike a conditional spread, it has each id checked by the compiler. */
export function given<V extends Values>(values: NoInfer<{ [K in keyof V]?: V[K] | undefined }>): V {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as V;
}

type Role = NonNullable<AttackField["role"]>;

/** The value of the field that has this role, if there is such a field. */
export function valueByRole(fields: readonly AttackField[], role: Role, values: Values): Value | undefined {
  const field = fields.find((each) => each.role === role);
  return field && values[field.id];
}

/** The values that set the field with this role. They are empty if there is no such field. */
export function valuesForRole(fields: readonly AttackField[], role: Role, value: Value): Values {
  const field = fields.find((each) => each.role === role);
  return field ? { [field.id]: value } : {};
}
