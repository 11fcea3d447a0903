import * as v from "valibot";
import { type ActorDoc, type ItemDoc, schemaMinimum } from "../../foundry/documents.ts";
import { readFlag } from "../../foundry/flags.ts";
import type { AttributePath } from "../../adapters/adapter.ts";
import { attributeKey, attributeOf, holderOf, readStat, statOf, typedNumbers } from "../../adapters/stats.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { History } from "../../rules/health/history.ts";
import { Log, type State } from "../../rules/health/log.ts";
import type { Sheet } from "../../rules/health/replay.ts";
import type { Ruleset, Creature } from "../../rules/ruleset.ts";
import { asCreature } from "../creature/creature.ts";

/** A document with a health log: an actor, or an item such as worn armour. */
export type Holder = ActorDoc | ItemDoc;

interface Resource {
  key: string;
  attribute: AttributePath;
  /** What the sheet holds, if it can be read. */
  now: number | undefined;
  min: number;
}

/** Reads the resources of an actor, or of one of its items, for the health log. Each is read once and then cached. */
class LiveSheet implements Sheet {
  readonly ruleset: Ruleset;
  readonly actor: ActorDoc;
  readonly holder: Holder;
  readonly #resources = new Map<string, Resource>();
  readonly #keys = new Map<string, string>();
  #victim: Creature | undefined;

  constructor(ruleset: Ruleset, actor: ActorDoc, holder: Holder) {
    this.ruleset = ruleset;
    this.actor = actor;
    this.holder = holder;
  }

  get uuid(): string {
    return this.holder.uuid;
  }

  get path(): string {
    return this.resource(this.ruleset.health.resource).attribute.path;
  }

  nowOf(resource: string): number | undefined {
    return this.resource(resource).now;
  }

  initialOf(resource: string): number | undefined {
    return statOf(this.ruleset, resource).initial;
  }

  resource(id: string): Resource {
    const known = this.#resources.get(id);
    if (known) return known;
    const { ruleset, actor, holder } = this;
    const attribute = attributeOf(actor, id);
    const key = this.#keys.get(attributeKey(attribute)) ?? id;
    const schemaMin = attribute.countsUpTo === undefined ? schemaMinimum(holder, attribute.path) : undefined;
    const minima = [statOf(ruleset, id).resource?.min, attribute.min, schemaMin].map((min) => min ?? -Infinity);
    const resource = { key, attribute, now: ifKnown(() => readStat(ruleset, actor, id)), min: Math.max(...minima) };
    this.#keys.set(attributeKey(attribute), key);
    this.#resources.set(id, resource);
    return resource;
  }

  holds(resource: string): boolean {
    const { item } = this.resource(resource).attribute;
    return item === (this.holder === this.actor ? undefined : this.holder.id);
  }

  followed(others: readonly string[]): string[] {
    const ids = [...this.ruleset.stats.map(({ id }) => id), ...Object.keys(typedNumbers(this.actor)), ...others];
    const resources = ids.filter((id) => statOf(this.ruleset, id).resource && this.holds(id));
    const keys = resources.flatMap((id) => [statOf(this.ruleset, id).resource?.max ?? [], this.keyOf(id)].flat());
    return [...new Set(keys)].filter((id) => this.resource(id).now !== undefined);
  }

  keyOf(resource: string): string {
    return this.resource(resource).key;
  }

  /** A resource's number in a replayed state, which omits those at their initial value, such as 0 wounds. */
  numberIn({ numbers }: State, resource: string): number {
    return numbers[this.keyOf(resource)] ?? this.initialOf(resource) ?? NaN;
  }

  limitsIn({ numbers }: State, id: string): [min: number, max: number] {
    const { attribute, min } = this.resource(id);
    const { resource } = statOf(this.ruleset, id);
    if (!resource) return [-Infinity, Infinity];
    return [min, Math.min(numbers[resource.max ?? ""] ?? Infinity, attribute.countsUpTo ?? Infinity)];
  }

  /** A resource or its maximum in a replayed state. Undefined if this log does not record it. */
  followedIn(state: State, id: string): number | undefined {
    const { resource, initial } = statOf(this.ruleset, id);
    if (!resource) return state.numbers[id];
    const isDeclared = this.ruleset.stats.some((stat) => stat.id === id) || this.resource(id).now === initial;
    return this.holds(id) ? (state.numbers[this.keyOf(id)] ?? (isDeclared ? initial : undefined)) : undefined;
  }

  creatureIn(state: State): Creature {
    const now = (this.#victim ??= asCreature(this.ruleset, this.actor));
    return { ...now, stat: (id) => this.followedIn(state, id) ?? now.stat(id) };
  }
}

export type LiveHistory = History<LiveSheet>;

/** One log for each ruleset that the document was played under. They are in an array, which Foundry replaces whole. */
export function logsOn(holder: Holder): Log[] {
  return readFlag(holder, "log", v.array(Log)) ?? [];
}

/**
 * Opens a health log for replay. The default `holder` is the document with the ruleset's main resource, whose log also
 * has the wounds, the healing and the order of all hits.
 */
export function historyOf(ruleset: Ruleset, actor: ActorDoc, holder?: Holder, restored?: Log): LiveHistory {
  const sheet = new LiveSheet(
    ruleset,
    actor,
    holder ?? holderOf(actor, attributeOf(actor, ruleset.health.resource)) ?? actor,
  );
  const log = restored ?? logsOn(sheet.holder).find((each) => each.ruleset === ruleset.id);
  return new History(sheet, log, restored !== undefined);
}
