import { type CombatDoc, valueAt } from "../foundry/documents.ts";
import { assertEqual, awaitHook, type Checks, orSkip, withHook } from "./check.ts";
import { actorOf, createFixture, type Fixtures, removeCombat, setRound } from "./fixtures.ts";

export function combatChecks(fixtures: Fixtures): Checks {
  let made: CombatDoc | undefined;
  return {
    async "A combat tells an actor's unlinked copies apart, and marks one defeated"(): Promise<void> {
      const tokens = orSkip(fixtures.tokens, "the tokens");
      const sceneId = tokens[0].parent?.id;
      const combat = await createFixture<CombatDoc>(Combat, { scene: sceneId, active: false });
      for (const [initiative, { id: tokenId, actorId }] of tokens.entries())
        await createFixture(Combatant, { tokenId, sceneId, actorId, initiative, hidden: true }, combat);
      made = combat;
      const found = combat.getCombatantsByActor(actorOf(tokens[0]));
      const uuids = found.map(({ actor }) => actor?.uuid);
      assertEqual("the combatants' actors", uuids, [actorOf(tokens[0]).uuid]);
      await found[0]?.update({ defeated: true });
      assertEqual("defeated", found[0]?.defeated, true);
    },

    async "A combat starts with round 1, and reports its rounds"(): Promise<void> {
      const combat = orSkip(made, "the combat");
      assertEqual("started in round 0", combat.started, false);
      const changed = await awaitHook("updateCombat", combat.id, () => setRound(combat, 1));
      assertEqual("round in the changes", valueAt(changed, "round"), 1);
      assertEqual("started, turn and turns", [combat.started, combat.turn, combat.turns.length], [true, 0, 2]);
      assertEqual("the acting combatant", combat.combatant?.id, combat.turns[0]?.id);
    },

    async "A new order keeps the turn with its combatant"(): Promise<void> {
      const combat = orSkip(made, "the combat");
      const acting = orSkip(combat.combatant ?? undefined, "the acting combatant");
      await awaitHook("updateCombatant", acting.id, () => acting.update({ initiative: -1 }));
      assertEqual("the turn and its combatant", [combat.turn, combat.combatant?.id], [1, acting.id]);
    },

    async "A deleted combat is gone by the time of its hook"(): Promise<void> {
      const combat = orSkip(made, "the combat");
      let isThere: boolean | undefined;
      const note = ({ id }: CombatDoc): void => {
        if (id === combat.id) isThere = game.combats.has(id ?? "");
      };
      await withHook("deleteCombat", note, () => removeCombat(combat));
      assertEqual("in the world", isThere, false);
    },
  };
}
