import type { ActorDoc, MessageDoc, TokenDoc } from "../foundry/documents.ts";
import { currentRuleset } from "../foundry/settings.ts";
import { cellOf, isTyped, readStat } from "../hosts/stats.ts";
import { ask } from "../referee/ask.ts";
import { makeCard } from "../referee/attack/make-card.ts";
import type { Attack } from "../referee/attack/shots.ts";
import { assessCard } from "../referee/card/assess.ts";
import { openCard } from "../referee/card/open.ts";
import { marksOf } from "../referee/victim/mark.ts";
import { enqueue, isWriter } from "../referee/writer/writer.ts";
import { initialValues } from "../rules/field.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { starFrontiersRuleset as RULES } from "../rules/star-frontiers/ruleset.ts";
import { causeOf, type Checks, comesTrue, listening, need, same, Skipped } from "./check.ts";
import { makeFit, writeStat } from "./dummy.ts";
import { copyOn, PROP_NAME, propId, type Props } from "./props.ts";

/** The right arm, which more than half of the victim's Stamina numbs with no save. */
const ROLL = 44;
const LEAST_STAMINA = 3;

function statOnDummy(ruleset: Ruleset, actor: ActorDoc, id: string): number {
  try {
    return need(readStat(ruleset, actor, id), id);
  } catch (error) {
    throw new Skipped(`a throw-away actor cannot hold the numbers: ${causeOf(error)}`);
  }
}

/** Under Star Frontiers' usual options whatever the world plays, so that the outcome is certain. */
async function shoot(id: string, shooter: TokenDoc, victim: TokenDoc, damage: number): Promise<void> {
  const card = { ruleset: RULES.id, options: initialValues(RULES.options), chooser: null, late: true };
  const attack: Attack = {
    actor: copyOn(shooter),
    token: shooter,
    weapon: { name: PROP_NAME, damage: String(damage), damageTypes: [], values: { chance: 90 } },
    rolls: [{ roll: ROLL, targets: [victim.uuid] }],
    aim: undefined,
  };
  await makeCard(id, [attack], { roller: game.user, audience: { whisper: [game.user.id], blind: false }, card });
  if (!game.messages.has(id)) throw new Skipped("another module cancelled the attack");
}

/** The Stamina, and the conditions that hits have brought. */
function stateOf(victim: TokenDoc): [number | undefined, string[]] {
  const marks = marksOf(copyOn(victim)).filter(({ mark }) => !mark.standing);
  return [readStat(RULES, copyOn(victim), "stamina"), marks.map(({ mark }) => mark.condition)];
}

export function hitChecks(props: Props): Checks {
  let hit: { card: string; victim: TokenDoc; stamina: number; damage: number; drawn: HTMLElement[] } | undefined;
  let applied: typeof hit;
  return {
    async "The sheet takes a point of this ruleset's damage"(): Promise<void> {
      const [token] = need(props.tokens, "the tokens");
      const ruleset = currentRuleset();
      const { id, track } = need(ruleset.stats[0], "a track");
      if (isTyped(cellOf(copyOn(token), id))) throw new Skipped(`the module keeps ${id} itself in this world`);
      await makeFit(ruleset, copyOn(token));
      const hurt = statOnDummy(ruleset, copyOn(token), id) + (track?.max ? -1 : 1);
      await writeStat(copyOn(token), id, hurt);
      same(cellOf(copyOn(token), id).path, readStat(ruleset, copyOn(token), id), hurt);
    },

    async "A whole hit: the attack gets its card"(): Promise<void> {
      const [shooter, victim] = need(props.tokens, "the tokens");
      if (!game.user.isActiveGM || !(await comesTrue(isWriter))) throw new Skipped("needs the active GM's writing tab");
      for (const ruleset of new Set([currentRuleset(), RULES])) await makeFit(ruleset, copyOn(victim));
      const [stamina = 0, max = 0] = ["stamina", "maxStamina"].map((id) => statOnDummy(RULES, copyOn(victim), id));
      if (stamina !== max || max < LEAST_STAMINA) throw new Skipped(`the sheet holds Stamina ${stamina} of ${max}`);

      const card = propId();
      const damage = Math.floor(max / 2) + 1;
      const drawn: HTMLElement[] = [];
      const note = ({ id }: MessageDoc, element: HTMLElement): void => {
        if (id === card) drawn.push(element);
      };
      await listening("renderChatMessageHTML", note, async () => {
        await enqueue(() => shoot(card, shooter, victim, damage));
        await comesTrue(() => drawn.length > 0);
      });
      const hits = assessCard(openCard(card).card).map(({ state, part }) => `${state} ${part?.id ?? ""}`);
      same("hits", hits, ["ready right-arm"]);
      hit = { card, victim, stamina, damage, drawn };
    },

    async "A whole hit: the chat log draws the card's buttons"(): Promise<void> {
      const { drawn } = need(hit, "the card");
      same("renderChatMessageHTML fired", drawn.length > 0, true);
      const hasButtons = (): boolean => drawn.some((each) => each.querySelector(".hitloc-card button[data-request]"));
      same("buttons", await comesTrue(hasButtons), true);
    },

    async "A whole hit: Apply takes the damage and sets a timed condition"(): Promise<void> {
      const { card, victim, stamina, damage } = need(hit, "the card");
      await ask({ action: "apply", card });
      same("Stamina and conditions", stateOf(victim), [stamina - damage, ["numbed"]]);
      const isTimed = marksOf(copyOn(victim)).some(({ mark }) => (mark.clock?.left ?? 0) > 0);
      same("timed", isTimed, true);
      applied = hit;
    },

    async "A whole hit: Undo takes both back"(): Promise<void> {
      const { card, victim, stamina } = need(applied, "the applied hit");
      await ask({ action: "undo", card });
      same("Stamina and conditions", stateOf(victim), [stamina, []]);
    },
  };
}
