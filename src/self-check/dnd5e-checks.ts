import { type ActorDoc, type TokenDoc, updateDocument } from "../foundry/documents.ts";
import { listen } from "../foundry/hooks.ts";
import { at, numberAt } from "../adapters/reading/sheet.ts";
import type { Actor5e } from "../adapters/systems/dnd5e/documents.ts";
import { hitPoints, HP, TEMP_HP } from "../adapters/systems/dnd5e/hit-points.ts";
import { adapter } from "../adapters/systems/dnd5e/index.ts";
import { activityType, isDamageRoll, rolledTypes, sourceOf } from "../adapters/systems/dnd5e/messages.ts";
import { assertEqual, type Checks, orSkip } from "./check.ts";
import { actorOf, createFixture, FIXTURE_NAME, type Fixtures } from "./fixtures.ts";
import { checkOffers } from "./formula-values.ts";

const DAMAGE_HOOKS = ["preCalculateDamage", "calculateDamage", "preApplyDamage", "applyDamage"];

const pointsOf = (token: TokenDoc): unknown => ({
  hp: numberAt(actorOf(token), HP),
  temp: numberAt(actorOf(token), TEMP_HP),
});

/** An NPC, since a character has no hit points without a class. */
async function createNPC(scene: Scene.Implementation): Promise<TokenDoc> {
  const traits = { dr: { value: ["fire"] }, ci: { value: ["poisoned"] } };
  const system = { attributes: { hp: { value: 20, max: 20, temp: 3 } }, traits };
  const { id } = await createFixture<ActorDoc>(Actor, { name: FIXTURE_NAME, type: "npc", system });
  return createFixture(TokenDocument, { name: FIXTURE_NAME, actorId: id, actorLink: false, hidden: true }, scene);
}

export function dnd5eChecks(fixtures: Fixtures): Checks {
  let npc: TokenDoc | undefined;
  return {
    async "dnd5e: applied damage fires four hooks, with one set of options"(): Promise<void> {
      const token = (npc = await createNPC(orSkip(fixtures.tokens?.[0].parent, "the scene")));
      const options = {};
      const heard = new Map<string, unknown[]>();
      const stops = DAMAGE_HOOKS.map((hook) =>
        listen([`dnd5e.${hook}` as Hooks.HookName], (...given: unknown[]) => {
          if (given.at(-1) === options) heard.set(hook, given);
        }),
      );
      try {
        await (actorOf(token) as Actor5e).applyDamage([{ value: 16, type: "fire" }], options);
      } finally {
        for (const stop of stops) stop();
      }
      assertEqual("the hooks", [...heard.keys()], DAMAGE_HOOKS);
      assertEqual("hit points in the update", numberAt(heard.get("preApplyDamage")?.[2], HP), 15);
      assertEqual("the amount, after resistance", heard.get("applyDamage")?.[1], 8);
      assertEqual("the sheet", pointsOf(token), { hp: 15, temp: 0 });
    },

    async "dnd5e: the system deals the module's damage and healing, and takes them back"(): Promise<void> {
      const token = orSkip(npc, "the NPC");
      await updateDocument(actorOf(token), { [HP]: 10, [TEMP_HP]: 1 });
      await hitPoints.change(actorOf(token), -4);
      assertEqual("after the damage", pointsOf(token), { hp: 7, temp: 0 });
      await hitPoints.restore(actorOf(token), [
        { path: HP, by: -3 },
        { path: TEMP_HP, by: -1 },
      ]);
      assertEqual("after its undo", pointsOf(token), { hp: 10, temp: 1 });
      await hitPoints.change(actorOf(token), 5);
      assertEqual("after the healing", pointsOf(token), { hp: 15, temp: 1 });
      await hitPoints.restore(actorOf(token), [{ path: HP, by: 5 }]);
      assertEqual("after its undo", pointsOf(token), { hp: 10, temp: 1 });
    },

    "dnd5e: stunned implies incapacitated, and immunity is known"(): void {
      const actor = actorOf(orSkip(npc, "the NPC"));
      assertEqual("implied by stunned", adapter.impliedStatuses?.("stunned"), ["incapacitated"]);
      const immune = ["poisoned", "prone"].filter((status) => adapter.isImmune?.(actor, status));
      assertEqual("immunities", immune, ["poisoned"]);
    },

    async "dnd5e: a save is rolled with no dialog and no message"(): Promise<void> {
      const actor = actorOf(orSkip(npc, "the NPC"));
      const messages = game.messages.size;
      assertEqual("against DC -10", (await adapter.saves?.roll(actor, "con", -10))?.passed, true);
      assertEqual("against DC 50", (await adapter.saves?.roll(actor, "con", 50))?.passed, false);
      assertEqual("new messages", game.messages.size - messages, 0);
      assertEqual("the save has a name", Boolean(adapter.saves?.names().con), true);
    },

    "dnd5e: the roll data has the values for formulas, and damage types have names"(): void {
      const character = game.actors.find((each) => adapter.isPlayerCharacter?.(each) === true);
      checkOffers(adapter, orSkip(character, "a character"));
    },

    "dnd5e: the last attack's damage in the chat names its attacker and types"(): void {
      const found = game.messages.contents.findLast((each) => isDamageRoll(each) && activityType(each) === "attack");
      const message = orSkip(found, "a weapon's damage roll in the chat");
      assertEqual("it has damage types", rolledTypes(message).length > 0, true);
      assertEqual("it has an attacker", sourceOf(message).attacker !== undefined, true);
      assertEqual("getAssociatedActivity", typeof at(message, "getAssociatedActivity"), "function");
    },
  };
}
