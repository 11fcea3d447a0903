import type { ActorDoc } from "../../foundry/documents.ts";
import { localize, statName } from "../../foundry/language.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import type { Wound } from "../../rules/health/health.ts";
import { type BodyPlan, findPart, partName } from "../../rules/body/body-plan.ts";
import { text } from "../../rules/values/text.ts";
import { knownHarm } from "../secrets.ts";

/** A wound as this viewer may know it. Its marks can be counted, so that no colour is needed to read it. */
export interface WoundView {
  severity: Wound["severity"];
  /** 1 for light, to 3 for grave. */
  rank: number;
  words: string;
  /** One for each wound that the part can take, and true for those that it has. */
  pips: boolean[] | undefined;
  /** The tab on the diagram, centred on 0: slashes for the severity, or else a pip for each wound. */
  tab: { x: number; width: number; slashes: number[]; pips: number[] };
}

const RANKS = { light: 1, serious: 2, grave: 3 };
const MOST_PIPS = { inList: 12, onDiagram: 6 };
const MARK_WIDTH = 6;

function woundView({ severity, amount, counted }: Wound, withNumbers: boolean): WoundView {
  const rank = RANKS[severity];
  const name = text(`wound.severity.${severity}`);
  const hasPips = withNumbers && counted !== undefined;
  const marks = hasPips ? Math.min(Math.ceil(amount), MOST_PIPS.onDiagram) : rank;
  const places = Array.from({ length: marks }, (_, index) => (index - (marks - 1) / 2) * MARK_WIDTH);
  const width = (marks + 1) * MARK_WIDTH;
  const length = Math.min(Math.max(amount, counted?.maim ?? 0), MOST_PIPS.inList);
  return {
    severity,
    rank,
    words: localize(withNumbers ? text("wound.amount", { severity: name, amount }) : name),
    pips: hasPips ? Array.from({ length }, (_, index) => index < amount) : undefined,
    tab: { x: -width / 2, width, slashes: hasPips ? [] : places, pips: hasPips ? places : [] },
  };
}

export function woundViews(actor: ActorDoc | null | undefined, plan: BodyPlan): Map<string, WoundView> {
  const { wounds = [], shown } = (actor && knownHarm(actor, plan)) ?? {};
  return new Map([...wounds].map(([part, wound]) => [part, woundView(wound, shown === "numbers")]));
}

/** For the `hitloc-health` partial. */
export interface HealthView {
  label: string;
  numbers: string;
  percent: number;
  isLow: boolean;
}

const LOW_PERCENT = 34;

export function healthView(actor: ActorDoc, plan: BodyPlan): HealthView | undefined {
  const { health, shown } = knownHarm(actor, plan) ?? {};
  if (shown !== "numbers" || !health || health.max <= 0) return undefined;
  const { now, max } = health;
  const part = findPart(plan, health.part);
  const percent = Math.round(100 * Math.min(1, Math.max(0, now / max)));
  return {
    label: localize(part ? text("wound.vital", { part: partName(part) }) : statName(currentRuleset().health.resource)),
    numbers: localize(text("wound.outOf", { now: part ? Math.max(0, now) : now, max })),
    percent,
    isLow: percent < LOW_PERCENT,
  };
}
