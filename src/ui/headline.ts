import { findActor } from "../foundry/documents.ts";
import { hasTranslation } from "../foundry/language.ts";
import { type Assessed, conditionName, type Patient, rolledSave, victimOf } from "../referee/read.ts";
import { SEVERE_SHARES } from "../rules/health/pool.ts";
import { DEAD, outsideCondition, UNCONSCIOUS } from "../rules/conditions/condition.ts";
import { type InflictedCondition, type Layer, woundOf } from "../rules/damage/injury.ts";
import { conditionById } from "../rules/rulesets.ts";
import { type Text, text } from "../rules/values/text.ts";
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

const FELLED: Headline = { words: text("headline.down"), severity: "grave" };

function ofCondition({ condition: id, name, part }: InflictedCondition): Headline {
  const { status, remedy } = conditionById(id);
  const isGrave = status === UNCONSCIOUS.status || remedy === "treat";
  const key = [...(part ? [`headline.onPart.${id}`] : []), `headline.condition.${id}`].find(hasTranslation);
  return {
    words: key ? { key } : conditionName({ condition: id, name }),
    severity: status === DEAD.status ? "fatal" : isGrave ? "grave" : "serious",
  };
}

/** A ruleset words a kind of armour under `headline.holds`, by the key of its note or its name. */
function holds({ name, note }: Layer): Text {
  const keys = [note, name].flatMap((phrase) => (typeof phrase === "object" ? `headline.holds.${phrase.key}` : []));
  const key = keys.find(hasTranslation);
  return key ? { key } : text("headline.armour");
}

type Applied = Extract<Assessed, { injury: unknown }>;

/** What some hits on one victim took together. */
function ofDamage(hits: readonly Applied[]): Headline {
  const damage = hits.reduce((sum, { injury }) => sum + injury.damage, 0);
  if (damage === 0) {
    if (hits.every((each) => rolledSave(each)?.passed)) return { words: text("headline.saved"), severity: "none" };
    const layer = hits
      .flatMap(({ injury }) => injury.layers)
      .findLast(({ absorbed, blocks }) => blocks ?? absorbed > 0);
    return { words: layer ? holds(layer) : text("headline.none"), severity: "none" };
  }
  const resourceChanges = hits.flatMap(
    ({ injury, resourceChanges }) =>
      resourceChanges.find(({ resource }) => injury.leftToSystem ?? resource === woundOf(injury)?.resource) ?? [],
  );
  const [first] = resourceChanges;
  if (!first && hits[0]?.injury.leftToSystem) return { words: text("headline.serious"), severity: "serious" };
  if (!first) return { words: text("headline.noWound"), severity: "none" };
  if (resourceChanges.some(({ from, to }) => from > 0 && to <= 0)) return FELLED;
  const counted = hits.reduce((sum, { injury }) => sum + (woundOf(injury)?.by ?? 0), 0);
  const [size, least] =
    counted > 0 ? [counted, COUNTS] : [damage / Math.max(1, first.ceiling ?? first.from), SEVERE_SHARES];
  const isSerious = size >= least.serious || hits.some(({ shot }) => shot.dealt?.critical);
  const severity = size >= least.grave ? "grave" : isSerious ? "serious" : "light";
  // A turn of bleeding is no blow, so it is never called a graze or a hit.
  const isOngoing = hits.every(({ shot }) => shot.hurt?.ongoing);
  return { words: text(isOngoing ? "headline.ongoing" : `headline.${severity}`), severity };
}

/** In the rules' order, whichever button was pressed first. */
function conditionsOf({ hit, injury, gained }: Applied): InflictedCondition[] {
  const outcomes = injury.consequences.flatMap(({ key }) =>
    hit.outcomes.filter(({ consequence }) => consequence.key === key),
  );
  return [...outcomes.flatMap(({ brought }) => brought.filter(({ vetoed }) => !vetoed)), ...gained];
}

/** The gravest, and of equals the first. */
function gravest(headlines: readonly Headline[]): Headline | undefined {
  return headlines.toSorted((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity))[0];
}

/**
 * What this viewer may be told of one victim's hits. There is nothing to tell before they are applied, as the GM may still
 * correct them. Only the card is read, so the words never change. The caller checks that the card's message is for this viewer.
 */
export function headlineOf(all: readonly Assessed[]): Headline | undefined {
  const told = all.flatMap((each) =>
    each.state === "applied" && each.injury.part !== "" && isSeen(victimOf(each)) && seesEffect(each) ? [each] : [],
  );
  if (told.length === 0) return undefined;

  const hits = told.filter(({ corpse }) => !corpse);
  if (hits.length === 0) return { words: text("headline.corpse"), severity: "none" };
  const damage = ofDamage(hits);
  const brought = hits
    .flatMap(conditionsOf)
    .filter(({ condition }) => !conditionById(condition).quiet && !outsideCondition(condition).table)
    .map(ofCondition);
  const worst = gravest(brought);
  const overall = gravest([...brought, damage]) ?? damage;
  // A condition says more than the size of the wound, unless the wound itself felled the victim.
  return worst && overall !== FELLED ? { ...worst, severity: overall.severity } : overall;
}

export function headlineOfHealing({ snapshot, actor }: Patient): Headline | undefined {
  const isTold = isSeen(snapshot) && seesEffect({ actor: findActor(actor) });
  return isTold ? { words: text("heal.title"), severity: "none" } : undefined;
}
