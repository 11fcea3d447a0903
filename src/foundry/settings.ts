import * as v from "valibot";
import { BodyPlan } from "../rules/body-plan.ts";
import { fits, type Option, type Values } from "../rules/field.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { RULESETS } from "../rules/rulesets.ts";
import { say } from "../rules/text.ts";
import { valueAt } from "./documents.ts";
import { FORMAT, MODULE, openStored } from "./flags.ts";
import { words } from "./language.ts";

/** Foundry's own signatures, without the types' list of keys: ours come from the rulesets. */
interface Settings {
  register: (namespace: string, key: string, config: object) => void;
  get: (namespace: string, key: string) => unknown;
  set: (namespace: string, key: string, value: unknown) => Promise<unknown>;
}
const settings = (): Settings => game.settings as Settings;

const TABLE_OPTIONS: Option[] = [
  { id: "automation", kind: "choice", initial: "buttons", choices: ["buttons", "automatic"] },
  { id: "saves", kind: "choice", initial: "gm", choices: ["gm", "player"] },
  { id: "gmBump", kind: "choice", initial: "automatic", choices: ["automatic", "ask"] },
];

export function setting(key: string): unknown {
  return settings().get(MODULE, key);
}

export async function saveSetting(key: string, value: unknown): Promise<void> {
  await settings().set(MODULE, key, value);
}

export function optionKey(ruleset: Ruleset, option: Option): string {
  return `${ruleset.id}-${option.id}`;
}

export function optionHint(option: Option): string {
  return words(say(`hint.${option.id}`, option.figures?.()));
}

let onAnyChange: () => void;

function register(key: string, config: object): void {
  settings().register(MODULE, key, { scope: "world", config: true, onChange: onAnyChange, ...config });
}

function registerOption(key: string, option: Option, name: string): void {
  const choices =
    option.kind === "choice"
      ? Object.fromEntries(option.choices.map((choice) => [choice, words(say(`choice.${option.id}.${choice}`))]))
      : undefined;
  const type = { switch: Boolean, choice: String, number: Number }[option.kind];
  const range = option.kind === "number" && { range: { min: option.min, max: option.max, step: 1 } };
  register(key, {
    name,
    hint: optionHint(option),
    type,
    default: option.initial,
    ...(choices && { choices }),
    ...range,
  });
}

/** Runs once translations are there, as hints hold figures worked out from the rules. */
export function registerSettings(usualRuleset: string | undefined, onChange: () => void): void {
  onAnyChange = onChange;
  register("ruleset", {
    name: words(say("setting.ruleset.name")),
    hint: words(say("setting.ruleset.hint")),
    type: String,
    default: usualRuleset ?? RULESETS[0].id,
    choices: Object.fromEntries(RULESETS.map(({ id }) => [id, words(say(`ruleset.${id}`))])),
  });
  for (const option of TABLE_OPTIONS) registerOption(option.id, option, words(say(`field.${option.id}`)));
  register("attackWord", {
    name: words(say("setting.attackWord.name")),
    hint: words(say("setting.attackWord.hint")),
    type: String,
    default: words(say("setting.attackWord.initial")),
  });
  for (const ruleset of RULESETS) {
    for (const option of ruleset.options) {
      const name = say("setting.option", { ruleset: say(`ruleset.${ruleset.id}`), option: say(`field.${option.id}`) });
      registerOption(optionKey(ruleset, option), option, words(name));
    }
  }
  for (const key of ["writer", "paths", "plans"]) register(key, { config: false, type: Object, default: {} });
  register("welcomed", { config: false, type: Boolean, default: false });
}

export function currentRuleset(): Ruleset {
  return RULESETS.find(({ id }) => id === setting("ruleset")) ?? RULESETS[0];
}

export function optionsOf(ruleset: Ruleset): Values {
  return Object.fromEntries(
    ruleset.options.map((option) => {
      const value = setting(optionKey(ruleset, option));
      return [option.id, fits(option, value) ? value : (option.initial ?? 0)];
    }),
  );
}

function readStored<T>(key: "paths" | "plans", schema: v.GenericSchema<unknown, T>): T {
  const stored = Object(setting(key)) as object;
  return openStored(say(`setting.${key}.name`), valueAt(stored, "version"), schema, valueAt(stored, key));
}

/** The GM's mapping from stats to paths on an actor. */
export function mappedPaths(): Record<string, string> {
  return readStored("paths", v.optional(v.record(v.string(), v.string()), {}));
}

export function ownPlans(): BodyPlan[] {
  return readStored("plans", v.optional(v.array(BodyPlan), []));
}

// Both read first, so that what a newer release stored is never overwritten.
export async function saveMappedPaths(paths: Record<string, string>): Promise<void> {
  mappedPaths();
  await saveSetting("paths", { version: FORMAT, paths });
}

export async function saveOwnPlans(plans: readonly BodyPlan[]): Promise<void> {
  ownPlans();
  await saveSetting("plans", { version: FORMAT, plans });
}
