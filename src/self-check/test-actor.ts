import { type ActorDoc, updateDocument, valueAt } from "../foundry/documents.ts";
import { MODULE, newFlags } from "../foundry/flags.ts";
import { currentRuleset } from "../foundry/settings.ts";
import { attributeOf, attributePatch, isTyped, readStat } from "../adapters/stats.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { HUMAN } from "../rules/games/star-frontiers/bodies.ts";
import { orSkip } from "./check.ts";
import { createFixture, FIXTURE_NAME } from "./fixtures.ts";

const USUAL_NUMBER = 40;

function tryStat(ruleset: Ruleset, actor: ActorDoc, id: string): number | undefined {
  try {
    return readStat(ruleset, actor, id);
  } catch {
    return undefined;
  }
}

function isOnSheet(ruleset: Ruleset, actor: ActorDoc, id: string): boolean {
  return tryStat(ruleset, actor, id) !== undefined && !isTyped(attributeOf(actor, id));
}

/** An actor that no player can see. It copies a real sheet, as a blank one may lack the numbers that the GM mapped. */
export function createTestActor(): Promise<ActorDoc> {
  const ruleset = currentRuleset();
  const health = ruleset.health.resource;
  const model = game.actors.find((actor) => isOnSheet(ruleset, actor, health)) ?? game.actors.contents[0];
  const types: string[] = game.documentTypes.Actor;
  return createFixture(Actor, {
    name: FIXTURE_NAME,
    type: orSkip(model?.type ?? types.find((type) => type !== "base"), "a type of actor"),
    system: model ? valueAt(model.toObject(), "system") : {},
    ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE },
    flags: newFlags({ body: { plans: { [HUMAN.ruleset]: HUMAN.id } } }),
  });
}

export async function writeStat(actor: ActorDoc, id: string, value: number): Promise<void> {
  const attribute = attributeOf(actor, id);
  // The option keeps a lower number from being taken for damage.
  if (attribute.constant === undefined)
    await updateDocument(actor, attributePatch(actor, attribute, value), { [MODULE]: true });
}

/** Gives the test actor each number that it lacks, and heals it. */
export async function fillStats(ruleset: Ruleset, actor: ActorDoc): Promise<void> {
  for (const { id, initial, resource } of ruleset.stats) {
    const value = tryStat(ruleset, actor, id);
    const isLacking = value === undefined || (value === 0 && initial === undefined);
    if (isLacking && !resource?.max) await writeStat(actor, id, initial ?? USUAL_NUMBER);
  }
  for (const { id, initial, resource } of ruleset.stats) {
    const whole = resource && (resource.max ? tryStat(ruleset, actor, resource.max) : initial);
    if (whole !== undefined && whole !== tryStat(ruleset, actor, id)) await writeStat(actor, id, whole);
  }
}
