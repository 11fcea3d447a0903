import * as v from "valibot";
import { BodyPlan } from "../rules/body/body-plan.ts";
import { fits, type Option, type Value, type Values } from "../rules/values/field.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { RULESET_FOR_ANY_GAME, RULESETS } from "../rules/rulesets.ts";
import type { RollKind } from "../rules/values/roll-words.ts";
import { text } from "../rules/values/text.ts";
import { valueAt } from "./documents.ts";
import { FORMAT, MODULE, openStored } from "./flags.ts";
import { localize } from "./language.ts";
import { carriedWithoutList } from "./migrate/format-1.ts";

/** The module's world settings. A ruleset's options follow the pattern `<ruleset>-<option>`. */
export interface Settings {
  ruleset: string;
  automation: "buttons" | "automatic";
  saves: "gm" | "player";
  gmBump: "automatic" | "ask";
  playersSee: "nothing" | "words" | "numbers";
  attackWord: string;
  damageWord: string;
  /** `up` is for a bar that shows the damage taken, such as wounds. */
  barCounts: "down" | "up";
  /** This and `hoverBody` are client settings. */
  bumpChoice: (typeof BUMP_CHOICES)[number];
  hoverBody: boolean;
  sheetAttacks: boolean;
  mapCover: boolean;
  /** Whether conditions and lasting injuries put penalties on attacks. */
  conditionsBite: boolean;
  welcomed: boolean;
  /** Hidden settings that hold stored data, which is validated when it is read. */
  writer: object;
  combats: object;
  timePassed: object;
  paths: object;
  carried: object;
  plans: object;
  armour: object;
  items: object;
  units: object;
  [option: `${string}-${string}`]: Value;
}

/** Foundry's types need every key in advance, and the rulesets' options are only known when the module runs. */
interface Registry {
  register: (namespace: string, key: keyof Settings, config: object) => void;
  get: <K extends keyof Settings>(namespace: string, key: K) => Settings[K];
  set: <K extends keyof Settings>(namespace: string, key: K, value: Settings[K]) => Promise<unknown>;
}
const settings = (): Registry => game.settings as unknown as Registry;

export const BUMP_CHOICES = ["ask", "deadliest", "disarm"] as const;

export const BAR_COUNTS = {
  id: "barCounts",
  kind: "choice",
  initial: "down",
  choices: ["down", "up"],
} satisfies Option & { id: keyof Settings };

const TABLE_OPTIONS = [
  { id: "automation", kind: "choice", initial: "buttons", choices: ["buttons", "automatic"] },
  { id: "saves", kind: "choice", initial: "gm", choices: ["gm", "player"] },
  { id: "gmBump", kind: "choice", initial: "automatic", choices: ["automatic", "ask"] },
  { id: "playersSee", kind: "choice", initial: "words", choices: ["nothing", "words", "numbers"] },
  { id: "sheetAttacks", kind: "switch", initial: true },
  { id: "mapCover", kind: "switch", initial: true },
  { id: "conditionsBite", kind: "switch", initial: true },
] satisfies (Option & { id: keyof Settings })[];

/** Whether the world has stored a value for a setting, and does not just have its default. */
export function isSaved(key: keyof Settings): boolean {
  return game.settings.storage.get("world")?.getItem(`${MODULE}.${key}`) != null;
}

export function setting<K extends keyof Settings>(key: K): Settings[K] {
  return settings().get(MODULE, key);
}

export async function saveSetting<K extends keyof Settings>(key: K, value: Settings[K]): Promise<void> {
  await settings().set(MODULE, key, value);
}

export function optionKey(ruleset: Ruleset, option: Option): `${string}-${string}` {
  return `${ruleset.id}-${option.id}`;
}

/** The ruleset's options that mean something in this game system. */
export function usableOptions({ options }: Ruleset): Option[] {
  return options.filter(({ system = game.system.id }) => system === game.system.id);
}

export function optionHint(option: Option): string {
  return localize(text(`hint.${option.id}`, option.figures?.()));
}

let onAnyChange: (key: keyof Settings) => void;

/** The defaults that the game system's adapter gives options. */
let systemOptions: Values = {};

/** The GM's body plans are read often, so they are cached until their setting changes. */
let parsedPlans: readonly BodyPlan[] | undefined;

function register(key: keyof Settings, config: object): void {
  settings().register(MODULE, key, { scope: "world", config: true, onChange: () => onAnyChange(key), ...config });
}

function registerOption(key: keyof Settings, option: Option, name: string, config = true): void {
  const choices =
    option.kind === "choice"
      ? Object.fromEntries(option.choices.map((choice) => [choice, localize(text(`choice.${option.id}.${choice}`))]))
      : undefined;
  const type = { switch: Boolean, choice: String, number: Number }[option.kind];
  const range = option.kind === "number" && { range: { min: option.min, max: option.max, step: 1 } };
  register(key, {
    name,
    config,
    hint: optionHint(option),
    type,
    default: systemOptions[option.id] ?? option.initial,
    ...(choices && { choices }),
    ...range,
  });
}

/** Runs once translations are there, as hints hold figures worked out from the rules. */
export function registerSettings(
  system: { ruleset?: string; attacksOptional?: true; options?: Values } | undefined,
  onChange: typeof onAnyChange,
): void {
  onAnyChange = onChange;
  systemOptions = system?.options ?? {};
  for (const key of ["writer", "combats", "timePassed", "paths", "carried", "armour", "items", "units"] as const)
    register(key, { config: false, type: Object, default: {} });
  register("plans", {
    config: false,
    type: Object,
    default: {},
    onChange() {
      parsedPlans = undefined;
      onAnyChange("plans");
    },
  });
  register("welcomed", { config: false, type: Boolean, default: false });
  register("ruleset", {
    name: localize(text("setting.ruleset.name")),
    hint: localize(text("setting.ruleset.hint")),
    type: String,
    default: system?.ruleset ?? RULESET_FOR_ANY_GAME.id,
    choices: Object.fromEntries(RULESETS.map(({ id }) => [id, localize(text(`ruleset.${id}`))])),
    onChange() {
      registerRulesetOptions();
      onAnyChange("ruleset");
    },
  });
  for (const option of TABLE_OPTIONS) {
    const isListed = option.id !== "sheetAttacks" || system?.attacksOptional === true;
    registerOption(option.id, option, localize(text(`field.${option.id}`)), isListed);
  }
  register("bumpChoice", {
    name: localize(text("field.bumpChoice")),
    hint: localize(text("hint.bumpChoice")),
    scope: "client",
    type: String,
    default: "ask",
    choices: Object.fromEntries(BUMP_CHOICES.map((id) => [id, localize(text(`choice.bumpChoice.${id}`))])),
  });
  register("hoverBody", {
    scope: "client",
    name: localize(text("setting.hoverBody.name")),
    hint: localize(text("setting.hoverBody.hint")),
    type: Boolean,
    default: true,
  });
  registerRulesetOptions();
}

/** All are registered, and those of the ruleset in play are listed. Registering again keeps a setting's value. */
function registerRulesetOptions(): void {
  for (const kind of ["attack", "damage"] as const) {
    const key = `${kind}Word` as const;
    register(key, {
      name: localize(text(`setting.${key}.name`)),
      hint: localize(text(`setting.${key}.hint`)),
      type: String,
      // Not translated, as each client would then listen for another word.
      default: kind,
      config: key === wordKey(),
    });
  }
  const readsBar = currentRuleset().stats.some(({ bar }) => bar);
  registerOption(BAR_COUNTS.id, BAR_COUNTS, localize(text("field.barCounts")), readsBar);
  for (const ruleset of RULESETS) {
    register(defaultPlanKey(ruleset), { config: false, type: String, default: "" });
    for (const option of ruleset.options) {
      const name = text("setting.option", {
        ruleset: text(`ruleset.${ruleset.id}`),
        option: text(`field.${option.id}`),
      });
      const isListed = usableOptions(currentRuleset()).includes(option);
      registerOption(optionKey(ruleset, option), option, localize(name), isListed);
    }
  }
}

export function currentRuleset(): Ruleset {
  return RULESETS.find(({ id }) => id === setting("ruleset")) ?? RULESETS[0];
}

export function rollKind(): RollKind {
  return currentRuleset().trigger === "damageRoll" ? "damage" : "attack";
}

/** The setting with the word that marks a roll for the ruleset in play. */
export function wordKey(): "attackWord" | "damageWord" {
  return `${rollKind()}Word`;
}

/** What to tell this user to put in a roll's flavour: the default word in their language, or the GM's own. */
export function shownWord(): string {
  const listed = setting(wordKey());
  return listed === rollKind() ? localize(text(`setting.${wordKey()}.initial`)) : listed;
}

/** The setting with the id of the plan for anybody who has no other. Empty leaves it to the game system, or else means the ruleset's first. */
export function defaultPlanKey({ id }: Ruleset): `${string}-plan` {
  return `${id}-plan`;
}

export function optionsOf(ruleset: Ruleset): Values {
  return Object.fromEntries(
    ruleset.options.map((option) => {
      const value = setting(optionKey(ruleset, option));
      return [option.id, fits(option, value) ? value : (option.initial ?? 0)];
    }),
  );
}

function readStored<T>(key: "paths" | "plans" | "armour" | "items", schema: v.GenericSchema<unknown, T>): T {
  const stored = Object(setting(key)) as object;
  return openStored(text(`setting.${key}.name`), valueAt(stored, "version"), schema, valueAt(stored, key));
}

/** The GM's mapping from stats to paths on an actor. */
export function mappedPaths(): Record<string, string> {
  return readStored("paths", v.optional(v.record(v.string(), v.string()), {}));
}

/** The mapped stats whose damage has been moved from our flags onto the sheets. */
export function carriedStats(): string[] {
  const listed = v.safeParse(v.object({ ids: v.array(v.string()) }), setting("carried"));
  return listed.success ? listed.output.ids : carriedWithoutList(Object(setting("paths")) as object);
}

export function ownPlans(): readonly BodyPlan[] {
  parsedPlans ??= readStored("plans", v.optional(v.array(BodyPlan), []));
  return parsedPlans;
}

const ArmourAnswer = v.object({
  name: v.string(),
  stops: v.union([v.picklist(["half", "all"]), v.number()]),
  against: v.optional(v.string()),
});
export type ArmourAnswer = v.InferOutput<typeof ArmourAnswer>;

/** What the GM has said of armour that its sheet does not explain. */
export function armourAnswers(): ArmourAnswer[] {
  return readStored("armour", v.optional(v.array(ArmourAnswer), []));
}

const ItemAnswer = v.object({ id: v.string(), name: v.string(), kind: v.string() });
export type ItemAnswer = v.InferOutput<typeof ItemAnswer>;

/** What the GM has said of items that a sheet tells apart only by name. */
export function itemAnswers(): ItemAnswer[] {
  return readStored("items", v.optional(v.array(ItemAnswer), []));
}

// These read first, so that what a newer release stored is never overwritten.
export async function saveMappedPaths(paths: Record<string, string>): Promise<void> {
  mappedPaths();
  await saveSetting("carried", { ids: carriedStats() });
  await saveSetting("paths", { version: FORMAT, paths });
}

export async function saveItemAnswers(items: readonly ItemAnswer[]): Promise<void> {
  itemAnswers();
  await saveSetting("items", { version: FORMAT, items });
}

export async function saveOwnPlans(plans: readonly BodyPlan[]): Promise<void> {
  ownPlans();
  await saveSetting("plans", { version: FORMAT, plans });
}
