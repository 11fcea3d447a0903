import type { Text } from "../../rules/values/text.ts";
import { lookUp, valueAt } from "../documents.ts";
import { cardFrom } from "./card.ts";
import { causeFrom, type OldCause } from "./cause.ts";
import { withNewNames } from "./renamed-keys.ts";

// Converts the flags of format 1 to those of format 2. Nothing outside this folder knows an older form.

type Flags = Record<string, unknown>;

interface Conversion {
  /** The older flags that it takes the place of. */
  replaces: string[];
  /** Gives nothing for flags that need no converting. */
  convert: (flags: Flags, document: object) => unknown;
}

/** The rulesets of format 1, by their main track. Every other track is Equestria's. */
const RULESETS: Record<string, string> = { stamina: "star-frontiers", hits: "fuzion", hp: "house" };

interface OldHealth {
  /** The tracks as they were last seen. */
  seen?: Record<string, number> | null;
  wounds?: { track: string; at: number; parts: Record<string, number> } | null;
}

/** Goes by the flags and not the version, as an unlinked token may have old ones of its own over a converted actor. */
function logsFrom({ seen, wounds }: OldHealth): object[] | undefined {
  if (!seen && !wounds) return undefined;
  const numbers = {
    ...seen,
    ...(wounds && { [wounds.track]: Math.max(wounds.at, seen?.[wounds.track] ?? -Infinity) }),
  };
  const rulesetOf = (track: string): string => RULESETS[track] ?? "equestria";
  return [...new Set(Object.keys(numbers).map(rulesetOf))].map((ruleset) => {
    const base = {
      numbers: Object.fromEntries(Object.entries(numbers).filter(([track]) => rulesetOf(track) === ruleset)),
      wounds: wounds && rulesetOf(wounds.track) === ruleset ? wounds.parts : {},
    };
    return { ruleset, of: "", path: null, rev: 0, base, entries: [] };
  });
}

/** An effect without `causes` had one: its `mark`, under the effect's own id. */
function causesFrom({ mark, causes }: Flags, effect: object): unknown[] | undefined {
  if (mark == null) return undefined;
  return ((causes ?? [{ ...mark, id: valueAt(effect, "_id") }]) as OldCause[]).map(causeFrom);
}

interface OldNotice {
  lines?: Text[];
  movement?: unknown;
  mayAttack?: unknown;
  kind: string;
  actor?: string;
  name?: string;
  effect?: string;
  said?: unknown;
  others?: OldNotice[];
}

/** The first notices did not keep their words, so those are taken from the effect, if it is still there. */
function withWords(notice: OldNotice): OldNotice {
  const { actor = "", effect = "", said } = notice;
  if (said) return notice;
  const document = lookUp(`${actor}.ActiveEffect.${effect}`) ?? {};
  const ours = (path: string): unknown => valueAt(document, `flags.hit-locations.${path}`);
  const condition = ours("mark.condition") ?? ours("causes.0.condition");
  const words =
    typeof condition === "string" ? [{ effect, condition, name: { key: `condition.${condition}.name` } }] : [];
  return { ...notice, said: words };
}

/** Several conditions that ended were stored as nested pairs, `{list, next}`, and a `last`. They are now one array. */
function withList(line: Text): Text {
  if (line.key !== "notice.expiredTogether") return line;
  const { name, conditions, last } = line.data as { name: string; conditions: Text; last: Text };
  const unnested = (each: Text): Text[] =>
    each.key === "notice.list" ? [...unnested(each.data?.list as Text), each.data?.next as Text] : [each];
  return { key: line.key, data: { name, conditions: [...unnested(conditions), last] } };
}

function noticeFrom(notice: OldNotice): object {
  const { kind, name = "", said, others = [], lines = [], movement, mayAttack } = notice;
  if (kind === "offer") return { kind: "report", lines: [{ key: "notice.offerEnded" }] };
  if (kind === "reminder" && !said)
    return { kind: "report", lines: [{ key: "notice.reminder.title", data: { name } }] };
  if (kind === "report") return { kind, lines: lines.map(withList) };
  if (!["reminder", "sequel", "revival", "exertion"].includes(kind)) return notice;
  const subjects = [notice, ...others]
    .map(withWords)
    .map((each) => ({ actor: each.actor, name: each.name, conditions: each.said }));
  return { kind: "conditions", reason: kind, subjects, movement, mayAttack };
}

function stampFrom(stamp: { attacks?: { injuries?: string[]; switched?: unknown[] }[] }): object {
  const attacks = stamp.attacks?.map(({ injuries = [], ...attack }) =>
    injuries.length > 0
      ? { ...attack, switched: [...injuries.map((id) => [id, true]), ...(attack.switched ?? [])] }
      : attack,
  );
  return { ...stamp, ...(attacks && { attacks }) };
}

/** A search of the chat log reads every old message, and more than once. */
const done = new WeakMap<object, unknown>();

function onMessage(key: string, convert: (old: never, message: never) => unknown): Conversion {
  return {
    replaces: [],
    convert({ version, [key]: old }, message): unknown {
      if (version !== 1 || typeof old !== "object" || old === null) return undefined;
      if (!done.has(old)) done.set(old, convert(old as never, message as never));
      return done.get(old);
    },
  };
}

const CONVERSIONS: Partial<Record<string, Conversion>> = {
  // The flag `operations` stays. It holds the receipts that an unfinished operation of format 1 is converted by.
  log: { replaces: ["seen", "wounds"], convert: logsFrom },
  causes: { replaces: ["mark"], convert: causesFrom },
  card: onMessage("card", (old, message) => withNewNames(cardFrom(old, message))),
  notice: onMessage("notice", noticeFrom),
  stamp: onMessage("stamp", stampFrom),
};

/** One flag in today's form, if it is stored in an older. Damaged data gives a value that no schema accepts. */
export function converted(flags: Flags, document: object, key: string): unknown {
  try {
    return Number(flags.version) > 2 ? undefined : CONVERSIONS[key]?.convert(flags, document);
  } catch {
    return false;
  }
}

/** The update that converts all of a document's older flags. Damaged ones are left as they are. */
export function conversionOf(flags: Flags, document: object): Flags {
  const patch: Flags = {};
  for (const [key, conversion] of Object.entries(CONVERSIONS)) {
    const value = converted(flags, document, key);
    if (!value) continue;
    patch[key] = value;
    for (const old of conversion?.replaces ?? []) if (flags[old] != null) patch[old] = null;
  }
  return patch;
}

/** A mapping from before the list of carried stats had all of them carried: what our flags hold is long out of date. */
export function carriedWithoutList(mapping: object): string[] {
  return valueAt(mapping, "version") === 1 ? Object.keys(valueAt(mapping, "paths") ?? {}) : [];
}
