import { hasTranslation } from "../foundry/language.ts";
import { type Assessed, SEVERE_SHARES, victimOf } from "../referee/read.ts";
import { DEAD, UNCONSCIOUS } from "../rules/condition.ts";
import { type Layer, woundOf } from "../rules/injury.ts";
import { conditionById } from "../rules/rulesets.ts";
import { text, type Text } from "../rules/text.ts";
import { isSeen, seesEffect } from "./secrets.ts";

const SEVERITIES = ["none", "light", "serious", "grave", "fatal"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What anybody at the scene would say of a hit. It holds no number and no name from the victim's sheet. */
export interface Headline {
  words: Text;
  severity: Severity;
}

/** The least that is serious and grave, where wounds are counted up. */
const COUNTS = { serious: 2, grave: 4 };

function ofCondition(id: string): Headline {
  const { status, remedy } = conditionById(id);
  const isGrave = status === UNCONSCIOUS.status || remedy === "treat";
  const key = `headline.condition.${id}`;
  return {
    words: hasTranslation(key) ? { key } : text(`condition.${id}.name`),
    severity: status === DEAD.status ? "fatal" : isGrave ? "grave" : "serious",
  };
}

/** A ruleset words a kind of armour under `headline.holds`, by the key of its note or its name. */
function holds({ name, note }: Layer): Text {
  const keys = [note, name].flatMap((phrase) => (typeof phrase === "object" ? `headline.holds.${phrase.key}` : []));
  const key = keys.find(hasTranslation);
  return key ? { key } : text("headline.armour");
}

function ofDamage({ injury, moves }: Extract<Assessed, { injury: unknown }>): Headline {
  const wound = woundOf(injury);
  const move = moves.find(({ track }) => track === wound?.track);
  if (injury.damage === 0) {
    const layer = injury.layers.findLast(({ absorbed }) => absorbed > 0);
    return { words: layer ? holds(layer) : text("headline.none"), severity: "none" };
  }
  if (!wound || !move) return { words: text("headline.noWound"), severity: "none" };
  if (move.from > 0 && move.to <= 0) return { words: text("headline.down"), severity: "grave" };
  const [size, least] =
    wound.by > 0 ? [wound.by, COUNTS] : [injury.damage / Math.max(1, move.ceiling ?? move.from), SEVERE_SHARES];
  const severity = size >= least.grave ? "grave" : size >= least.serious ? "serious" : "light";
  return { words: text(`headline.${severity}`), severity };
}

/** The gravest, and of equals the first. */
export function gravest(headlines: readonly Headline[]): Headline | undefined {
  return headlines.toSorted((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity))[0];
}

/**
 * What this viewer may be told of a hit. There is nothing to tell before it is applied, as the GM may still correct
 * it. Only the card is read, so the words never change. The caller checks that the card's message is for this viewer.
 */
export function headlineOf(assessed: Assessed): Headline | undefined {
  if (assessed.state !== "applied" || assessed.injury.part === "" || !isSeen(victimOf(assessed))) return undefined;
  if (!seesEffect(assessed)) return undefined;
  const damage = ofDamage(assessed);
  const brought = assessed.hit.outcomes
    .flatMap((outcome) => outcome.brought)
    .filter(({ vetoed, condition }) => !vetoed && !conditionById(condition).quiet)
    .map(({ condition }) => ofCondition(condition));
  const worst = gravest(brought);
  const overall = gravest([...brought, damage]) ?? damage;
  // A condition says more than the size of the wound, unless the wound itself felled the victim.
  return worst && overall.words.key !== "headline.down" ? { ...worst, severity: overall.severity } : overall;
}
