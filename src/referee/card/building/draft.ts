import type { Audience } from "../../../foundry/chat.ts";
import type { UserDoc } from "../../../foundry/documents.ts";
import { currentRuleset, optionsOf, setting } from "../../../foundry/settings.ts";
import type { Card } from "../stored/card.ts";
import { isHidden } from "./snapshots.ts";
import { type Attack, readDeclaration } from "../reading/read-attack.ts";
import { addShots } from "./add-shots.ts";
import type { Declaration } from "../stored/attack-flag.ts";

/** Who made an attack, and who may see it. `card` overrules what a new card would hold. */
export interface Origin {
  roller: UserDoc;
  audience: Audience;
  card: Partial<Pick<Card, "source" | "late" | "ruleset" | "options" | "chooser">>;
}

/** The id of the GM who picks the part where no player may. Null if the most dangerous part is taken unasked. */
export function gmChooser(roller?: UserDoc): string | null {
  return setting("gmBump") === "ask" ? (roller?.isGM ? roller : game.user).id : null;
}

function blankCard(id: string, kind: Card["kind"], { roller, audience, card }: Origin): Card {
  const ruleset = currentRuleset();
  return {
    id,
    kind,
    ruleset: ruleset.id,
    options: optionsOf(ruleset),
    plans: [],
    source: null,
    // A blind roller must not learn that they hit, so the bump is the GM's.
    chooser: roller.isGM || audience.blind ? gmChooser(roller) : roller.id,
    roller: roller.id,
    automatic: setting("automation") === "automatic",
    late: false,
    dismissed: false,
    dice: [],
    shots: [],
    follows: [],
    operations: [],
    settled: false,
    ...card,
  };
}

/** A card with its shots, before any die is rolled. */
export function draftCard(id: string, attacks: readonly Attack[], origin: Origin): Card {
  const card = blankCard(id, attacks.every(({ hurt }) => hurt) ? "damage" : "attack", origin);
  for (const attack of attacks) addShots(card, attack);
  if (!origin.roller.isGM && card.shots.every(({ target }) => isHidden(target))) card.chooser = gmChooser();
  return card;
}

/** An attack as it would be made now, without its dice. The Attack window shows this, so that it cannot disagree with the card. */
export function previewOf(declaration: Declaration): Card {
  const origin = { roller: game.user, audience: { whisper: [], blind: false }, card: {} };
  return draftCard("preview", [readDeclaration({ ...declaration, damage: "" }, game.user)], origin);
}
