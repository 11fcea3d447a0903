import * as v from "valibot";
import { type ActorDoc, type ItemDoc, schemaMinimum } from "../../foundry/documents.ts";
import { readFlag } from "../../foundry/flags.ts";
import type { Cell } from "../../hosts/host.ts";
import { cellKey, cellOf, holderOf, readStat, statOf, typedNumbers } from "../../hosts/stats.ts";
import { ifKnown } from "../../rules/field.ts";
import { History } from "../../rules/health/history.ts";
import { Log, type State } from "../../rules/health/log.ts";
import type { Sheet } from "../../rules/health/replay.ts";
import type { Ruleset, Victim } from "../../rules/ruleset.ts";
import { asVictim } from "../victim/victim.ts";

export type Holder = ActorDoc | ItemDoc;

interface Track {
  key: string;
  cell: Cell;
  /** What the sheet holds, if it can be read. */
  now: number | undefined;
  min: number;
}

/** The numbers of an actor, or of one of its items, as they were when this was made. */
class LiveSheet implements Sheet {
  readonly ruleset: Ruleset;
  readonly actor: ActorDoc;
  readonly holder: Holder;
  readonly #tracks = new Map<string, Track>();
  readonly #keys = new Map<string, string>();
  #victim: Victim | undefined;

  constructor(ruleset: Ruleset, actor: ActorDoc, holder: Holder) {
    this.ruleset = ruleset;
    this.actor = actor;
    this.holder = holder;
  }

  get uuid(): string {
    return this.holder.uuid;
  }

  get path(): string {
    return this.track(this.ruleset.mainTrack).cell.path;
  }

  nowOf(track: string): number | undefined {
    return this.track(track).now;
  }

  initialOf(track: string): number | undefined {
    return statOf(this.ruleset, track).initial;
  }

  track(id: string): Track {
    const known = this.#tracks.get(id);
    if (known) return known;
    const { ruleset, actor, holder } = this;
    const cell = cellOf(actor, id);
    const key = this.#keys.get(cellKey(cell)) ?? id;
    const stop = cell.countsUpTo === undefined ? schemaMinimum(holder, cell.path) : undefined;
    const minima = [statOf(ruleset, id).track?.min, cell.min, stop].map((min) => min ?? -Infinity);
    const track = { key, cell, now: ifKnown(() => readStat(ruleset, actor, id)), min: Math.max(...minima) };
    this.#keys.set(cellKey(cell), key);
    this.#tracks.set(id, track);
    return track;
  }

  holds(track: string): boolean {
    const { item } = this.track(track).cell;
    return item === (this.holder === this.actor ? undefined : this.holder.id);
  }

  followed(others: readonly string[]): string[] {
    const ids = [...this.ruleset.stats.map(({ id }) => id), ...Object.keys(typedNumbers(this.actor)), ...others];
    const tracks = ids.filter((id) => statOf(this.ruleset, id).track && this.holds(id));
    const keys = tracks.flatMap((id) => [statOf(this.ruleset, id).track?.max ?? [], this.keyOf(id)].flat());
    return [...new Set(keys)].filter((id) => this.track(id).now !== undefined);
  }

  keyOf(track: string): string {
    return this.track(track).key;
  }

  /** A state leaves out the tracks that are at their initial number, such as a part without wounds. */
  numberIn({ numbers }: State, track: string): number {
    return numbers[this.keyOf(track)] ?? this.initialOf(track) ?? NaN;
  }

  limitsIn({ numbers }: State, id: string): [min: number, max: number] {
    const { cell, min } = this.track(id);
    const { track } = statOf(this.ruleset, id);
    if (!track) return [-Infinity, Infinity];
    return [min, Math.min(numbers[track.max ?? ""] ?? Infinity, cell.countsUpTo ?? Infinity)];
  }

  /** The number of a track or a maximum in a state, if the log follows it. */
  followedIn(state: State, id: string): number | undefined {
    const { track, initial } = statOf(this.ruleset, id);
    if (!track) return state.numbers[id];
    const isDeclared = this.ruleset.stats.some((stat) => stat.id === id) || this.track(id).now === initial;
    return this.holds(id) ? (state.numbers[this.keyOf(id)] ?? (isDeclared ? initial : undefined)) : undefined;
  }

  victimIn(state: State): Victim {
    const now = (this.#victim ??= asVictim(this.ruleset, this.actor));
    return { ...now, stat: (id) => this.followedIn(state, id) ?? now.stat(id) };
  }
}

export type LiveHistory = History<LiveSheet>;

/** One log for each ruleset that the document was played under. They are in an array, which Foundry replaces whole. */
export function logsOn(holder: Holder): Log[] {
  return readFlag(holder, "log", v.array(Log)) ?? [];
}

/** By default that of whatever holds the main track, which has the wounds, the healing and the place of every hit. */
export function historyOf(ruleset: Ruleset, actor: ActorDoc, holder?: Holder, restored?: Log): LiveHistory {
  const sheet = new LiveSheet(ruleset, actor, holder ?? holderOf(actor, cellOf(actor, ruleset.mainTrack)) ?? actor);
  const log = restored ?? logsOn(sheet.holder).find((each) => each.ruleset === ruleset.id);
  return new History(sheet, log, restored !== undefined);
}
