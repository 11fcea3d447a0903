import { causeFrom, type OldCause } from "./cause.ts";
import { type OldMove, type OldOperation, operationFrom } from "./operation.ts";
import { overtakenSince } from "./overtaken.ts";

interface Words {
  key: string;
}

interface OldHit {
  id: string;
  strike: { key: string };
  skipped?: boolean;
  undone?: boolean;
  actor?: string;
  wound?: {
    injury: { notes: Words[] };
    moves: OldMove[];
    causes?: string[];
    cured?: OldCause[];
  };
  outcomes: { consequence: { key: string }; spared: boolean; overruled: boolean }[];
}

interface OldShot {
  id: string;
  weapon: string;
  damage?: string;
  target?: { actor?: string };
  corrections?: { under: object };
  sure?: boolean;
  hurt?: object;
  centre?: object;
  placed?: boolean;
  outside?: boolean;
  saves?: object[];
  values: { sheetResult?: string; sheetCountsHead?: boolean; sheetCountsArms?: boolean };
  offers?: object[];
  taken: number;
  refunded?: number;
  healed?: number;
  remarks: Words[];
  hits: OldHit[];
}

export interface OldCard {
  heals?: boolean;
  dice: { total: number | null }[];
  shots: OldShot[];
  operations?: OldOperation[];
  /** The first cards had one at a time, for one `hit`. */
  operation: (OldOperation & { hit: string }) | null;
}

function remarkFrom(text: Words): object {
  const { key } = text;
  if (key === "doubt.modifier") return { about: "roll", text };
  if (key.startsWith("doubt.aim")) return { about: "aim", text };
  return { about: key === "doubt.fall" || key.startsWith("host.") ? "weapon" : "target", text };
}

/** `taken` is what the game system had taken before the hit's first move, where that was not given back. */
function hitFrom({ undone, wound, ...hit }: OldHit, taken = 0): object {
  const overruled = hit.outcomes.filter((outcome) => outcome.overruled);
  const notes = wound?.injury.notes.filter(({ key }) => key !== "card.corpse");
  return {
    ...hit,
    strike: { ...hit.strike, ...(/^(shot|bystander-\d+)-\d+$/.test(hit.strike.key) && { further: true }) },
    rulings: Object.fromEntries(overruled.map(({ consequence, spared }) => [consequence.key, spared])),
    undone: undone ? "exact" : undefined,
    wound: wound && {
      causes: [],
      gained: [],
      ...wound,
      injury: { ...wound.injury, notes },
      moves: wound.moves.map((move, index) => (index === 0 ? { ...move, from: move.from + taken } : move)),
      corpse: notes?.length !== wound.injury.notes.length,
    },
  };
}

/** A shot from a Cyberpunk sheet held the system's bonus for its fire mode. Now it says whose rules give that. */
function valuesFrom(values: object): object {
  return "burstBonus" in values || "autoBonus" in values ? { ...values, as2020: true } : values;
}

/** The injuries that a sheet's roll held were told by its values, and are now offers that it counted. */
function offersFrom({ values, offers = [] }: Pick<OldShot, "values" | "offers">): object[] {
  const { sheetResult = "none", sheetCountsHead, sheetCountsArms } = values;
  if (sheetResult === "none") return offers;
  const held = ["torso", "horn", ...(sheetCountsHead ? ["head"] : []), ...(sheetCountsArms ? ["arms", "legs"] : [])];
  return [...offers, ...held.map((id) => ({ id, amount: 0, on: false, counted: true }))];
}

function shotFrom({
  sure,
  centre,
  placed = false,
  outside = false,
  refunded = 0,
  healed = 0,
  ...shot
}: OldShot): object {
  const [first] = shot.hits;
  // A waiting hit's damage may have been given back, all but the part of it that was healed first.
  const taken = shot.taken + (first?.wound || first?.skipped ? refunded : healed);
  return {
    shelter: [],
    ...shot,
    values: valuesFrom(shot.values),
    ...(shot.corrections && { corrections: { ...shot.corrections, under: valuesFrom(shot.corrections.under) } }),
    // Applying a fall notes the token's elevation.
    ...(shot.remarks.some(({ key }) => key === "doubt.fall") && { hurt: { ...shot.hurt, fallsFrom: 0 } }),
    kind: sure ? "damage" : "attack",
    blast: centre || placed || outside ? { centre, placed, outside } : undefined,
    saves: (shot.saves ?? []).map((save) => ({ overruled: false, ...save })),
    taken,
    offers: offersFrom(shot),
    remarks: shot.remarks.map(remarkFrom),
    hits: shot.hits.map((hit) => hitFrom(hit, hit === first ? shot.taken : 0)),
  };
}

/** The share of a healing's move that is still to undo, once `overtaken` points of it healed hits that are undone. */
function shareLeft({ from, to }: OldMove, overtaken: number): number {
  return from === to ? 1 : Math.min(1, Math.max(0, 1 - overtaken / (to - from)));
}

/** A healing was a shot for each patient, with one applied hit. */
function patientFrom({ id, target, hits: [hit] }: OldShot, timestamp: number): object {
  const actor = hit?.actor ?? target?.actor;
  const overtaken = overtakenSince(timestamp, actor);
  const { moves: whole = [], cured = [], causes = [] } = hit?.wound ?? {};
  const moves = whole.map((move) => {
    const share = shareLeft(
      move,
      overtaken.reduce((sum, { amounts }) => sum + (amounts[move.track] ?? 0), 0),
    );
    const mended = (move.mends ?? []).map(({ part, amount }) => [part, share * Math.abs(amount)] as const);
    return { move: { ...move, from: move.to - Math.round(share * (move.to - move.from)) }, mended };
  });
  const isRelieved = (cause: OldCause): boolean => causes.includes(cause.id);
  return {
    id,
    party: target,
    actor,
    moves: moves.map(({ move }) => move),
    mended: Object.fromEntries(moves.flatMap(({ mended }) => mended)),
    cured: cured.filter((cause) => !isRelieved(cause)).map(causeFrom),
    relieved: cured.filter(isRelieved).map(causeFrom),
    undone: hit?.wound ? undefined : "exact",
  };
}

/** The keys that format 2 lacks are null, as Foundry merges the new card into the old. Other cards need `overtaken`. */
export function cardFrom(old: OldCard, { id, timestamp }: { id: string; timestamp: number }): object {
  const { heals, shots, operations = [], operation } = old;
  const single = operation && {
    ...operation,
    hits: [operation.hit],
    moves: operation.moves.map((move) => ({ ...move, hit: operation.hit })),
  };
  const hits = shots.flatMap((shot) =>
    shot.hits.map((hit, index) => {
      const entry = `${id}/${index === 0 ? shot.id : hit.id}`;
      return [hit.id, { id: heals ? shot.id : hit.id, entry, isHealing: heals === true }] as const;
    }),
  );
  const card = {
    roller: null,
    settled: false,
    ...old,
    id,
    operations: [...operations, ...(single ? [single] : [])].map((each) => operationFrom(each, new Map(hits))),
    operation: null,
    heals: null,
  };
  if (!heals) {
    const kind = shots.every(({ sure }) => sure) ? "damage" : "attack";
    return { automatic: false, follows: [], ...card, kind, shots: shots.map(shotFrom) };
  }
  const { weapon: name, damage: formula } = shots[0] ?? {};
  const rolled = old.dice[0]?.total ?? Number(formula);
  const patients = shots.map((shot) => patientFrom(shot, timestamp));
  return { ...card, kind: "healing", name, formula, rolled, patients, shots: null };
}
