import { type CombatDoc, valueAt } from "../foundry/documents.ts";
import { type Checks, heard, listening, need, same } from "./check.ts";
import { copyOn, makeProp, type Props, removeFight, setRound } from "./props.ts";

export function combatChecks(props: Props): Checks {
  let made: CombatDoc | undefined;
  return {
    async "A combat tells an actor's unlinked copies apart, and marks one defeated"(): Promise<void> {
      const tokens = need(props.tokens, "the tokens");
      const sceneId = tokens[0].parent?.id;
      const fight = await makeProp<CombatDoc>(Combat, { scene: sceneId, active: false });
      for (const [initiative, { id: tokenId, actorId }] of tokens.entries())
        await makeProp(Combatant, { tokenId, sceneId, actorId, initiative, hidden: true }, fight);
      made = fight;
      const found = fight.getCombatantsByActor(copyOn(tokens[0]));
      const uuids = found.map(({ actor }) => actor?.uuid);
      same("the combatants' actors", uuids, [copyOn(tokens[0]).uuid]);
      await found[0]?.update({ defeated: true });
      same("defeated", found[0]?.defeated, true);
    },

    async "A combat starts with round 1, and reports its rounds"(): Promise<void> {
      const fight = need(made, "the combat");
      same("started in round 0", fight.started, false);
      const changed = await heard("updateCombat", fight.id, () => setRound(fight, 1));
      same("round in the changes", valueAt(changed, "round"), 1);
      same("started, turn and turns", [fight.started, fight.turn, fight.turns.length], [true, 0, 2]);
      same("the acting combatant", fight.combatant?.id, fight.turns[0]?.id);
    },

    async "A deleted combat can still be read"(): Promise<void> {
      const fight = need(made, "the combat");
      let ended: CombatDoc | undefined;
      const note = (each: CombatDoc): void => {
        if (each.id === fight.id) ended = each;
      };
      await listening("deleteCombat", note, () => removeFight(fight));
      same("in the world", game.combats.has(fight.id ?? ""), false);
      same("round, turns and combatants", [ended?.round, ended?.turns.length, ended?.combatants.size], [0, 2, 2]);
    },
  };
}
