import { type ActorDoc, type MessageDoc, schemaMinimum, type TokenDoc } from "../foundry/documents.ts";
import { currentRuleset } from "../foundry/settings.ts";
import { attributeOf, isTyped, readStat, statOf } from "../adapters/stats.ts";
import { ask } from "../referee/ask.ts";
import { makeCard } from "../referee/attack/make-card.ts";
import { assessCard } from "../referee/card/results/assess.ts";
import { openCard } from "../referee/card/stored/open.ts";
import type { Attack } from "../referee/card/reading/read-attack.ts";
import { causesOf } from "../referee/creature/causes.ts";
import { isWriter } from "../referee/writer/election.ts";
import { enqueue } from "../referee/writer/writer.ts";
import { initialValues } from "../rules/values/field.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { starFrontiersRuleset as RULES } from "../rules/games/star-frontiers/ruleset.ts";
import { assertEqual, causeOf, type Checks, orSkip, Skipped, waitUntil, withHook } from "./check.ts";
import { actorOf, FIXTURE_NAME, fixtureId, type Fixtures } from "./fixtures.ts";
import { fillStats, writeStat } from "./test-actor.ts";

/** Hits the right arm. Damage of more than half the victim's Stamina numbs it, with no save. */
const ROLL = 44;
const LEAST_STAMINA = 3;

function requireStat(ruleset: Ruleset, actor: ActorDoc, id: string): number {
  try {
    return orSkip(readStat(ruleset, actor, id), id);
  } catch (error) {
    throw new Skipped(`a throw-away actor cannot hold the numbers: ${causeOf(error)}`);
  }
}

/** Makes a card under Star Frontiers' usual options, whatever the world plays, so that the outcome is certain. */
async function shoot(id: string, shooter: TokenDoc, victim: TokenDoc, damage: number): Promise<void> {
  const card = { ruleset: RULES.id, options: initialValues(RULES.options), chooser: null, late: true };
  const attack: Attack = {
    actor: actorOf(shooter),
    token: shooter,
    weapon: { name: FIXTURE_NAME, damage: String(damage), damageTypes: [], values: { chance: 90 } },
    rolls: [{ roll: ROLL, targets: [victim.uuid] }],
    aim: undefined,
  };
  await makeCard(id, [attack], { roller: game.user, audience: { whisper: [game.user.id], blind: false }, card });
  if (!game.messages.has(id)) throw new Skipped("another module cancelled the attack");
}

/** The Stamina, and the conditions that hits have brought. */
function harmTo(victim: TokenDoc): [number | undefined, string[]] {
  const marks = causesOf(actorOf(victim)).filter(({ kind }) => kind !== "sheet");
  return [readStat(RULES, actorOf(victim), "stamina"), marks.map(({ condition }) => condition)];
}

export function hitChecks(fixtures: Fixtures): Checks {
  let hit: { card: string; victim: TokenDoc; stamina: number; damage: number; drawn: HTMLElement[] } | undefined;
  let applied: typeof hit;
  return {
    async "The sheet takes a point of this ruleset's damage"(): Promise<void> {
      const [token] = orSkip(fixtures.tokens, "the tokens");
      const ruleset = currentRuleset();
      const { id, resource } = statOf(ruleset, ruleset.health.resource);
      if (isTyped(attributeOf(actorOf(token), id))) throw new Skipped(`the module keeps ${id} itself in this world`);
      await fillStats(ruleset, actorOf(token));
      const hurt = requireStat(ruleset, actorOf(token), id) + (resource?.max ? -1 : 1);
      await writeStat(actorOf(token), id, hurt);
      assertEqual(attributeOf(actorOf(token), id).path, readStat(ruleset, actorOf(token), id), hurt);

      const { path, countsUpTo } = attributeOf(actorOf(token), id);
      const least = countsUpTo === undefined ? schemaMinimum(actorOf(token), path) : undefined;
      if (least === undefined) return;
      await writeStat(actorOf(token), id, least - 1);
      const kept = requireStat(ruleset, actorOf(token), id);
      assertEqual("the data model's minimum holds", kept >= least, true);
    },

    async "A whole hit: the attack gets its card"(): Promise<void> {
      const [shooter, victim] = orSkip(fixtures.tokens, "the tokens");
      if (!game.user.isActiveGM || !(await waitUntil(isWriter))) throw new Skipped("needs the active GM's writing tab");
      for (const ruleset of new Set([currentRuleset(), RULES])) await fillStats(ruleset, actorOf(victim));
      const [stamina = 0, max = 0] = ["stamina", "maxStamina"].map((id) => requireStat(RULES, actorOf(victim), id));
      if (stamina !== max || max < LEAST_STAMINA) throw new Skipped(`the sheet holds Stamina ${stamina} of ${max}`);

      const card = fixtureId();
      const damage = Math.floor(max / 2) + 1;
      const drawn: HTMLElement[] = [];
      const note = ({ id }: MessageDoc, element: HTMLElement): void => {
        if (id === card) drawn.push(element);
      };
      await withHook("renderChatMessageHTML", note, async () => {
        await enqueue(() => shoot(card, shooter, victim, damage));
        await waitUntil(() => drawn.length > 0);
      });
      const hits = assessCard(openCard(card).card).map(({ state, part }) => `${state} ${part?.id ?? ""}`);
      assertEqual("hits", hits, ["ready right-arm"]);
      hit = { card, victim, stamina, damage, drawn };
    },

    async "A whole hit: the chat log draws the card's buttons"(): Promise<void> {
      const { drawn } = orSkip(hit, "the card");
      assertEqual("renderChatMessageHTML fired", drawn.length > 0, true);
      const hasButtons = (): boolean => drawn.some((each) => each.querySelector(".hitloc-card button[data-request]"));
      assertEqual("buttons", await waitUntil(hasButtons), true);
    },

    async "A whole hit: Apply takes the damage and sets a timed condition"(): Promise<void> {
      const { card, victim, stamina, damage } = orSkip(hit, "the card");
      await ask({ action: "apply", card });
      assertEqual("Stamina and conditions", harmTo(victim), [stamina - damage, ["numbed"]]);
      const isTimed = causesOf(actorOf(victim)).some(({ clock }) => (clock?.left ?? 0) > 0);
      assertEqual("timed", isTimed, true);
      applied = hit;
    },

    async "A whole hit: Undo takes both back"(): Promise<void> {
      const { card, victim, stamina } = orSkip(applied, "the applied hit");
      await ask({ action: "undo", card });
      assertEqual("Stamina and conditions", harmTo(victim), [stamina, []]);
    },
  };
}
