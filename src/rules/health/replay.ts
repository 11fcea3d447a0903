import { type Step, stepFrom } from "../damage/injury.ts";
import { type Ruleset, type Creature } from "../ruleset.ts";
import { type Entry, type State, stepsOf } from "./log.ts";

// What one entry of the health log does. It never runs a hit's rules again, so it needs no dice.

/** What a replay needs to know of a sheet. */
export interface Sheet {
  ruleset: Ruleset;
  /** The uuid of the document that holds the numbers. */
  uuid: string;
  /** Where it keeps the main resource. */
  path: string;
  /**
   * The key under which a state holds a resource. Two resources may be one number, as where a sheet has one count for
   * both wings.
   */
  keyOf: (resource: string) => string;
  /** What the sheet holds of a resource or a maximum, if it can be read. */
  nowOf: (resource: string) => number | undefined;
  /** The resources that are kept on this sheet, with `others`. Each comes once, and after its maximum. */
  followed: (others: readonly string[]) => string[];
  initialOf: (resource: string) => number | undefined;
  numberIn: (state: State, resource: string) => number;
  limitsIn: (state: State, resource: string) => [min: number, max: number];
  creatureIn: (state: State) => Creature;
}

type Wounds = State["wounds"];

export function afterSteps(sheet: Sheet, state: State, steps: readonly Step[], isLimited = true): State {
  const next = { ...state, numbers: { ...state.numbers } };
  for (const step of steps) {
    const limits = isLimited ? sheet.limitsIn(next, step.resource) : [];
    next.numbers[sheet.keyOf(step.resource)] = stepFrom(sheet.numberIn(next, step.resource), step, ...limits);
  }
  return next;
}

export function withWound(wounds: Wounds, part: string, amount: number): Wounds {
  const all = Object.entries({ ...wounds, [part]: (wounds[part] ?? 0) + amount });
  return Object.fromEntries(all.filter(([, left]) => left > 0));
}

const sumOf = (wounds: Wounds): number => Object.values(wounds).reduce((sum, amount) => sum + amount, 0);

/**
 * Healing goes to its `chosen` part, then to damage without a part, then to all wounds alike. With 30 lacking and
 * wounds of 15 and 5, a healing of 20 takes the 10 that have no part, and then half of each wound.
 */
function healed(before: Wounds, amount: number, lacking: number, chosen: string | undefined): Wounds {
  if (amount >= lacking) return {};
  const ofChosen = Math.min(amount, before[chosen ?? ""] ?? 0);
  const wounds = withWound(before, chosen ?? "", -ofChosen);
  const withoutPart = Math.max(0, lacking - ofChosen - sumOf(wounds));
  const rest = amount - ofChosen - withoutPart;
  if (rest <= 0) return wounds;
  const kept = (lacking - amount) / (lacking - ofChosen - withoutPart);
  // Fractions are kept, or healing a point at a time would never fade anything.
  return Object.fromEntries(Object.entries(wounds).map(([part, taken]) => [part, taken * kept]));
}

/**
 * The state after a healing or an edit, with the wounds healed by as much as the main resource rose. At the maximum
 * they all end.
 */
function afterHealing(sheet: Sheet, state: State, next: State, entry: Entry & { kind: "heal" | "edit" }): State {
  const { resource, maxStat } = sheet.ruleset.health;
  const from = sheet.numberIn(state, resource);
  const risen = sheet.numberIn(next, resource) - from;
  const isHealing = entry.kind === "heal" ? risen >= 0 : risen > 0;
  if (!maxStat || !isHealing) return next;
  const lacking = (next.numbers[maxStat] ?? from + sumOf(state.wounds)) - from;
  return { ...next, wounds: healed(state.wounds, risen, lacking, entry.kind === "heal" ? entry.part : undefined) };
}

export function healingSteps(sheet: Sheet, state: State, { amount, part }: Entry & { kind: "heal" }): Step[] {
  return sheet.ruleset.health.heal(sheet.creatureIn(state), amount, part);
}

/** The part that an entry wounds, and by how much. A hit of 12 is a wound of 12, even if a floor let it take only 5. */
export function woundBy({ ruleset }: Sheet, entry: Entry): [part: string, amount: number] | undefined {
  if (entry.kind === "mark") return [entry.part, entry.amount];
  const step = stepsOf(entry).find(({ resource }) => resource === ruleset.health.resource);
  return entry.kind === "hit" && entry.part !== undefined && step ? [entry.part, -step.by] : undefined;
}

export function afterEntry(sheet: Sheet, state: State, entry: Entry): State {
  if (entry.kind === "edit") {
    const edited = afterSteps(sheet, state, entry.steps, !entry.over);
    return afterHealing(sheet, state, edited, entry);
  }
  if (entry.kind === "heal") {
    const raised = afterSteps(sheet, state, healingSteps(sheet, state, entry));
    return afterHealing(sheet, state, raised, entry);
  }
  const next = afterSteps(sheet, state, stepsOf(entry));
  const wound = woundBy(sheet, entry);
  return wound ? { ...next, wounds: withWound(next.wounds, ...wound) } : next;
}

/**
 * Whether an entry kills somebody in this state. Limits are ignored: 8 damage at 3 reaches -5, even on a sheet that
 * stops at 0.
 */
export function kills(sheet: Sheet, state: State, entry: Entry): boolean {
  return stepsOf(entry).some(({ resource, by, fatal }) => {
    if (fatal === undefined || by === 0) return false;
    const reached = sheet.numberIn(state, resource) + by;
    return by < 0 ? reached <= fatal : reached >= fatal;
  });
}
