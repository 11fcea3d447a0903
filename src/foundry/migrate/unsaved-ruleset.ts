import * as v from "valibot";
import { ifKnown } from "../../rules/values/field.ts";
import { RULESET_FOR_ANY_GAME } from "../../rules/rulesets.ts";
import { isFixture } from "../documents.ts";
import { type Flagged, peekFlag } from "../flags.ts";
import { isSaved, mappedPaths, ownPlans, setting } from "../settings.ts";

// Up to format 1, a game system without a ruleset of its own started on Star Frontiers, so its GM never had to save
// that choice. Every client reads it from what was played, until the writer has saved it.

const FORMER_DEFAULT = "star-frontiers";

const Played = v.object({ ruleset: v.literal(FORMER_DEFAULT) });
const WithStamina = v.object({ maxStamina: v.number() });

let found: string | undefined;

function hasPlayed(document: Flagged): boolean {
  if (peekFlag(document, "card", Played) ?? peekFlag(document, "numbers", WithStamina)) return true;
  return peekFlag(document, "log", v.array(v.unknown()))?.some((log) => v.is(Played, log)) === true;
}

function isSetUp(): boolean {
  return "stamina" in mappedPaths() || ownPlans().some(({ ruleset }) => ruleset === FORMER_DEFAULT);
}

/** Looks for a ruleset that this world has played without saving the choice. Call it once the documents are there. */
export function findUnsavedRuleset(): string | undefined {
  if (isSaved("ruleset") || setting("ruleset") !== RULESET_FOR_ANY_GAME.id) return undefined;
  // The self-check plays Star Frontiers in every world.
  const documents = [...game.actors.contents, ...game.messages.contents].filter((each) => !isFixture(each));
  if (ifKnown(isSetUp) === true || documents.some(hasPlayed)) found = FORMER_DEFAULT;
  return found;
}

/** What `findUnsavedRuleset` found, for as long as no ruleset is saved. */
export function unsavedRuleset(): string | undefined {
  return found && !isSaved("ruleset") ? found : undefined;
}
