import type { Step } from "../damage/injury.ts";
import { type Entry, type Log, type LogWrite, type State, stepsOf } from "./log.ts";
import { afterEntry, afterSteps, type Sheet, withWound, woundBy } from "./replay.ts";

/** How many entries a log keeps. Older ones are folded into its base, and their Undo is worked out from their card. */
const KEPT_ENTRIES = 30;

/** The decimal places to which a wound is stored. */
const PLACES = 2;

/** A health log that is being read or changed in memory. It begins by noting what others have done to the sheet. */
export class History<S extends Sheet = Sheet> {
  readonly sheet: S;
  /** Whether the log starts now, because there was none or the main resource has moved to another path. */
  readonly isNew: boolean;
  entries: Entry[] = [];
  #base: State;
  /** The state after each entry, as far as it has been asked for. */
  #states: State[] = [];
  #rev: number;
  readonly #opening: string;
  /** The ids of the entries that were added in memory, and are not on the sheet yet. */
  readonly #added = new Set<string>();

  /**
   * Notes any difference between the log and the sheet as an edit, unless the log is being `restored` over the sheet.
   */
  constructor(sheet: S, log: Log | undefined, restored = false) {
    this.sheet = sheet;
    const resources = sheet.followed([
      ...Object.keys(log?.base.numbers ?? {}),
      ...(log?.entries ?? []).flatMap(resourcesOf),
    ]);
    this.isNew = !log || (log.path !== null && log.path !== this.sheet.path);
    this.#rev = log?.rev ?? 0;
    this.#base = log?.base ?? { numbers: {}, wounds: {} };
    this.entries = log?.entries ?? [];
    for (const resource of resources) if (Number.isNaN(sheet.numberIn(this.#base, resource))) this.#follow(resource);
    // A stored base leaves out initial numbers. Such a resource must still be written once its last entry is struck out.
    const numbers = Object.fromEntries(resources.map((resource) => [resource, sheet.numberIn(this.#base, resource)]));
    this.#rebase({ ...this.#base, numbers: { ...this.#base.numbers, ...numbers } });
    if (this.isNew) this.restart();
    else if (log?.of !== sheet.uuid) this.#fold(this.entries.length);
    this.#opening = JSON.stringify(this.entries);
    if (!restored) this.#noteEdit();
  }

  get isChanged(): boolean {
    return JSON.stringify(this.entries) !== this.#opening;
  }

  get end(): State {
    return this.before(this.entries.length);
  }

  /** The resources and maxima that the log follows. */
  get resources(): string[] {
    return this.sheet.followed([...Object.keys(this.#base.numbers), ...this.entries.flatMap(resourcesOf)]);
  }

  /** An entry's index, or -1 if it is folded or was never there. */
  indexOf(id: string | undefined): number {
    return this.entries.findLastIndex((entry) => entry.id === id);
  }

  /** The state before the entry at an index. */
  before(index: number): State {
    for (const entry of this.entries.slice(this.#states.length, index))
      this.#states.push(afterEntry(this.sheet, this.#states.at(-1) ?? this.#base, entry));
    return this.#states[index - 1] ?? this.#base;
  }

  /** Starts to follow a resource that no entry has changed yet, such as the wear of a suit. */
  include(resource: string): void {
    if (!this.resources.includes(this.sheet.keyOf(resource))) this.#follow(resource);
  }

  /** Puts an entry under its id, which keeps its place. Putting it again changes nothing. */
  put({ entry, was, mended = {}, before }: LogWrite): void {
    for (const resource of [...resourcesOf(entry), ...resourcesOf(was)])
      if (!this.#isKnown(resource)) this.include(resource);
    if (was && this.indexOf(was.id) < 0) this.#unfold(was, mended);
    const index = this.indexOf(entry.id);
    if (entry.kind === "struck" && (index < 0 || this.#added.has(entry.id))) {
      if (index >= 0) this.#splice(index, 1);
    } else if (index >= 0) this.#splice(index, 1, entry);
    else {
      const next = this.indexOf(before);
      this.#splice(next < 0 ? this.entries.length : next, 0, entry);
      this.#added.add(entry.id);
    }
  }

  /** Puts entries for a change that the sheet holds already. The numbers stay: what the entries do not explain is an edit. */
  explain(writes: readonly LogWrite[]): void {
    if (this.isChanged) this.#splice(this.entries.length - 1, 1);
    const returned = this.entries.findIndex(
      ({ kind, id }) => kind === "struck" && writes.some(({ entry }) => entry.id === id && entry.kind === "mark"),
    );
    for (const write of writes) this.put(write);
    if (returned >= 0) this.#cancelRefunds(returned);
    const count = this.entries.length;
    this.#noteEdit(`${this.#rev.toString(36)}/requested`);
    if (this.entries.length > count) this.markGivenBack();
  }

  /** Notes that the last entry, if it is an edit, gave health back for an undo. */
  markGivenBack(): void {
    const edit = this.entries.at(-1);
    if (edit?.kind === "edit") this.#splice(this.entries.length - 1, 1, { ...edit, givenBack: true });
  }

  /**
   * Sees that an edit holds a loss that the sheet has just had. A log that starts after the loss, or noted it together
   * with a gain, would otherwise take it for old damage, which can never have begun above the maximum.
   */
  noteLoss(loss: Step): void {
    if (this.entries.some((entry) => holds(entry, loss))) return;
    if (this.entries.at(-1)?.kind === "edit") this.#splice(this.entries.length - 1, 1);
    const earlier = (resource: string): number =>
      (this.sheet.nowOf(resource) ?? NaN) - (resource === loss.resource ? loss.by : 0);
    this.#splice(this.entries.length, 0, ...this.#editTo(`${this.#rev.toString(36)}/earlier`, this.end, earlier));
    this.#noteEdit();
  }

  /** Gives the game system's damage, which the sheet holds already, an entry of its own. Call it before any `put`. */
  claim(entry: Entry & { kind: "system" }): void {
    const index = this.indexOf(entry.id);
    const old = this.entries[index];
    const [step] = entry.steps;
    if (!old) this.put({ entry, was: entry });
    else if (step && old.kind !== "hit") {
      const more = { ...step, by: step.by - (stepsOf(old)[0]?.by ?? 0) };
      if (more.by >= 0) return;
      this.#splice(index, 1, entry);
      if (this.#takeFromEdit(more) === undefined) this.#noteEdit(`${entry.id}/healed`);
    }
  }

  /** Changes every step, such as to make none fatal. */
  mapSteps(change: (step: Step, index: number) => Step): void {
    const changed = this.entries.map((entry, index) =>
      "steps" in entry ? { ...entry, steps: entry.steps.map((step) => change(step, index)) } : entry,
    );
    this.#splice(0, changed.length, ...changed);
  }

  /**
   * Learns a sheet's own minimum after a write. If -5 was written and the sheet holds 0, the steps that went below 0
   * get a floor of 0.
   */
  stopAtSheet(isFloor: (number: number) => boolean = (): boolean => true): void {
    const { sheet } = this;
    const edit = this.entries.at(-1);
    if (!this.isChanged || !edit) return;
    this.#splice(this.entries.length - 1, 1);
    for (const { resource } of stepsOf(edit).filter(({ by }) => by > 0)) {
      const floor = sheet.nowOf(resource) ?? 0;
      if (!isFloor(floor)) continue;
      const first = this.entries.findLastIndex((_, index) => sheet.numberIn(this.before(index), resource) >= floor);
      const isStopped = (step: Step, index: number): boolean =>
        first >= 0 && index >= first && step.by < 0 && sheet.keyOf(step.resource) === resource;
      this.mapSteps((step, index) => (isStopped(step, index) ? { ...step, floor } : step));
    }
    this.#noteEdit();
  }

  /** Starts the log again from the sheet's numbers. The wounds stay, unless the main resource is at its maximum. */
  restart(): void {
    const { resources, sheet } = this;
    const { wounds } = this.end;
    this.#base = { numbers: {}, wounds };
    this.#splice(0, this.entries.length);
    for (const resource of resources) this.#follow(resource);
    const main = sheet.ruleset.health.resource;
    if (sheet.numberIn(this.#base, main) >= sheet.limitsIn(this.#base, main)[1]) this.#base.wounds = {};
  }

  /** The log to store. Old entries are folded, up to the first that is `needed`. */
  toLog(needed: ReadonlySet<string>, time: number): Log {
    const firstNeeded = this.entries.findIndex(({ id }) => needed.has(id));
    const surplus = Math.max(0, this.entries.length - KEPT_ENTRIES);
    this.#fold(firstNeeded < 0 ? surplus : Math.min(surplus, firstNeeded));
    this.#rev = Math.max(this.#rev + 1, Math.round(time));
    const { ruleset, uuid } = this.sheet;
    const numbers = Object.entries(this.#base.numbers).filter(([id, number]) => number !== this.sheet.initialOf(id));
    const wounds = Object.entries(this.#base.wounds).map(([part, amount]) => [part, +amount.toFixed(PLACES)] as const);
    const base = { numbers: Object.fromEntries(numbers), wounds: Object.fromEntries(wounds) };
    return { ruleset: ruleset.id, of: uuid, path: this.sheet.path, rev: this.#rev, base, entries: this.entries };
  }

  #isKnown(resource: string): boolean {
    return this.sheet.keyOf(resource) in this.#base.numbers;
  }

  #follow(resource: string): void {
    const [key, now] = [this.sheet.keyOf(resource), this.sheet.nowOf(resource)];
    if (now !== undefined) this.#rebase({ ...this.#base, numbers: { ...this.#base.numbers, [key]: now } });
  }

  #rebase(base: State): void {
    this.#base = base;
    this.#states = [];
  }

  #splice(index: number, count: number, ...entries: Entry[]): void {
    this.entries = this.entries.toSpliced(index, count, ...entries);
    this.#states.splice(index);
  }

  #fold(count: number): void {
    this.#rebase(this.before(count));
    this.entries = this.entries.slice(count);
  }

  /** The steps from a state to the numbers that `numberOf` gives, as an edit. There is none if they are the same. */
  #editTo(id: string, state: State, numberOf: (resource: string) => number): Entry[] {
    const steps = this.resources
      .map((resource) => ({ resource, by: numberOf(resource) - this.sheet.numberIn(state, resource) }))
      .filter(({ by }) => Math.abs(by) > 1e-9);
    const [limited, free] = [true, false].map((isLimited) => afterSteps(this.sheet, state, steps, isLimited));
    const over = JSON.stringify(limited) !== JSON.stringify(free);
    return steps.length > 0 ? [{ kind: "edit", id, steps, ...(over && { over }) }] : [];
  }

  #noteEdit(id = this.#rev.toString(36)): void {
    const edit = this.#editTo(id, this.end, (resource) => this.sheet.nowOf(resource) ?? NaN);
    this.#splice(this.entries.length, 0, ...edit);
  }

  /**
   * An undone wound is back at this index, and the sheet has lost its points again. That loss is taken out of what the
   * Undo gave back, which a replay would otherwise take for healing of the wound.
   */
  #cancelRefunds(index: number): void {
    const { resource } = this.sheet.ruleset.health;
    let loss = this.sheet.numberIn(this.end, resource) - (this.sheet.nowOf(resource) ?? NaN);
    this.mapSteps((step, at) => {
      const entry = this.entries[at];
      const isRefund = at > index && entry?.kind === "edit" && entry.givenBack && step.resource === resource;
      const taken = isRefund && loss > 0 && step.by > 0 ? Math.min(loss, step.by) : 0;
      loss -= taken;
      return { ...step, by: step.by - taken };
    });
  }

  /**
   * Takes a loss out of the latest edit that is large enough: -7 out of an edit of -10 leaves -3. Gives the index
   * after that edit.
   */
  #takeFromEdit(loss: Step): number | undefined {
    const index = this.entries.findLastIndex((entry) => holds(entry, loss));
    const edit = this.entries[index];
    if (edit?.kind !== "edit") return undefined;
    const steps = edit.steps
      .map((step) => (step.resource === loss.resource ? { ...step, by: step.by - loss.by } : step))
      .filter((step) => step.by);
    const left = steps.length > 0 ? [{ ...edit, steps }] : [];
    this.#splice(index, 1, ...left);
    return index + left.length;
  }

  /**
   * Brings back an entry that the sheet holds and the log does not, and leaves the numbers as they are. The game
   * system's damage comes out of the edit that it explains. Any other comes out of the base, as the first entry.
   */
  #unfold(was: Entry, mended: State["wounds"]): void {
    const { sheet } = this;
    const steps = stepsOf(was);
    const explained = was.kind === "system" && steps[0] ? this.#takeFromEdit(steps[0]) : undefined;
    let index = explained ?? 0;
    while (was.kind === "system" && this.entries[index]?.kind === "system") index++;
    if (explained !== undefined) {
      this.#splice(index, 0, was);
      return;
    }

    const expected = this.before(index);
    const [part = "", amount = 0] = woundBy(sheet, was) ?? [];
    const backwards = steps.map(({ resource, by }) => ({ resource, by: -by }));
    let wounds = withWound(this.#base.wounds, part, -amount);
    for (const reopened of Object.entries(mended)) wounds = withWound(wounds, ...reopened);
    this.#rebase({ ...afterSteps(sheet, this.#base, backwards), wounds });
    this.#splice(index, 0, was);
    // A limit may have kept the base from giving all of it back, as when the damage has been healed since.
    const rest = this.#editTo(`${was.id}/rest`, this.before(index + 1), (resource) =>
      sheet.numberIn(expected, resource),
    );
    this.#splice(index + 1, 0, ...rest);
  }
}

/** Whether an entry is an edit that is large enough to hold a loss. */
function holds(entry: Entry, { resource, by }: Step): boolean {
  return entry.kind === "edit" && entry.steps.some((step) => step.resource === resource && step.by <= by);
}

function resourcesOf(entry: Entry | undefined): string[] {
  return stepsOf(entry).map(({ resource }) => resource);
}
