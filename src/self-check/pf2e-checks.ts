import { type ActorDoc, type ItemDoc, type MessageDoc, type TokenDoc, updateDocument } from "../foundry/documents.ts";
import { hasFlag, MODULE, newFlags } from "../foundry/flags.ts";
import type { ConditionLooks } from "../adapters/adapter.ts";
import { at, listAt, numberAt, textAt } from "../adapters/reading/sheet.ts";
import { conditionItems, isImmune } from "../adapters/systems/pf2e/conditions.ts";
import { hitPoints } from "../adapters/systems/pf2e/hit-points.ts";
import { adapter } from "../adapters/systems/pf2e/index.ts";
import { type DamageTaken, damageTakenIn } from "../adapters/systems/pf2e/messages.ts";
import { saves } from "../adapters/systems/pf2e/saves.ts";
import { conditionIcon } from "../referee/creature/labels.ts";
import { assertEqual, type Checks, orSkip, withHook } from "./check.ts";
import { actorOf, createFixture, FIXTURE_NAME, type Fixtures } from "./fixtures.ts";
import { checkOffers } from "./formula-values.ts";

const [HP, TEMP] = ["system.attributes.hp.value", "system.attributes.hp.temp"];

const APPEARANCE = { name: FIXTURE_NAME, img: conditionIcon("dazed"), description: "" };

const pointsOf = (token: TokenDoc): unknown => ({
  hp: numberAt(actorOf(token), HP),
  temp: numberAt(actorOf(token), TEMP),
});

/** An NPC, since a character has no hit points without a class. */
async function createNPC(scene: Scene.Implementation): Promise<TokenDoc> {
  const attributes = { hp: { value: 20, max: 20, temp: 3 }, immunities: [{ type: "clumsy" }] };
  const system = { attributes, saves: { fortitude: { value: 5 } } };
  const { id } = await createFixture<ActorDoc>(Actor, { name: FIXTURE_NAME, type: "npc", system });
  return createFixture(TokenDocument, { name: FIXTURE_NAME, actorId: id, actorLink: false, hidden: true }, scene);
}

/** What the message of some damage holds. The message itself is cancelled. */
async function takeDamage(token: TokenDoc, damage: number): Promise<DamageTaken | undefined> {
  let taken: DamageTaken | undefined;
  const note = (message: MessageDoc): boolean => {
    if (message.speaker.token !== token.id) return true;
    taken = damageTakenIn(message);
    return false;
  };
  const actor = actorOf(token) as ActorDoc & { applyDamage: (application: object) => Promise<unknown> };
  await withHook("preCreateChatMessage", note, () =>
    actor.applyDamage({ damage, token, rollOptions: new Set([MODULE]) }),
  );
  return taken;
}

export function pf2eChecks(fixtures: Fixtures): Checks {
  let npc: TokenDoc | undefined;
  return {
    async "pf2e: applied damage is named in the update, and then in a message"(): Promise<void> {
      const token = (npc = await createNPC(orSkip(fixtures.tokens?.[0].parent, "the scene")));
      const named: unknown[] = [];
      const note = ({ uuid }: ActorDoc, _changed: object, options: { damageTaken?: unknown }): void => {
        if (uuid === actorOf(token).uuid) named.push(options.damageTaken);
      };
      const taken = await withHook("updateActor", note, () => takeDamage(token, 8));
      assertEqual("damageTaken", named, [8]);
      assertEqual("the victim", taken?.appliedDamage.uuid, actorOf(token).uuid);
      assertEqual("the options", taken?.context.options, [MODULE]);
      assertEqual("the drops", taken?.appliedDamage.updates, [
        { path: TEMP, value: 3 },
        { path: HP, value: 5 },
      ]);
    },

    async "pf2e: the system deals the module's damage, and takes it back"(): Promise<void> {
      const token = orSkip(npc, "the NPC");
      await updateDocument(actorOf(token), { [HP]: 10, [TEMP]: 1 });
      const messages = game.messages.size;
      await hitPoints.change(actorOf(token), -4);
      assertEqual("after the damage", pointsOf(token), { hp: 7, temp: 0 });
      assertEqual("new messages", game.messages.size - messages, 0);
      await hitPoints.restore(actorOf(token), [
        { path: HP, by: -3 },
        { path: TEMP, by: -1 },
      ]);
      assertEqual("after its undo", pointsOf(token), { hp: 10, temp: 1 });
    },

    async "pf2e: a condition is an item that keeps the module's flags, and immunity is known"(): Promise<void> {
      const token = orSkip(npc, "the NPC");
      const source = conditionItems.source(actorOf(token), { ...APPEARANCE, status: "unconscious" });
      const item = await createFixture<ItemDoc>(Item, { ...source, flags: newFlags({ probe: 1 }) }, actorOf(token));
      assertEqual("its slug", conditionItems.read(item)?.status, "unconscious");
      assertEqual("its flag", hasFlag(item, "probe"), true);
      const inSource = listAt(token._source, "delta.items").some((each) => textAt(each, "_id") === item.id);
      assertEqual("in the token's source", inSource, true);
      const granted = actorOf(token).items.filter((each) => conditionItems.read(each)?.grantedBy === item.id);
      const slugs = granted.map((each) => textAt(each, "system.slug"));
      assertEqual("it grants Prone", slugs.includes("prone"), true);
      await actorOf(token).deleteEmbeddedDocuments(
        "Item",
        [item, ...granted].map(({ id }) => id ?? ""),
      );
      assertEqual("items left", actorOf(token).items.size, 0);
      const immunities = { clumsy: isImmune(actorOf(token), "clumsy"), prone: isImmune(actorOf(token), "prone") };
      assertEqual("immunities", immunities, { clumsy: true, prone: false });
    },

    async "pf2e: a condition takes a value, and persistent damage its dice"(): Promise<void> {
      const actor = actorOf(orSkip(npc, "the NPC"));
      const create = (looks: Partial<ConditionLooks>): Promise<ItemDoc> =>
        createFixture(Item, conditionItems.source(actor, { ...APPEARANCE, status: undefined, ...looks }), actor);
      const enfeebled = await create({ status: "enfeebled", value: 2 });
      assertEqual("the value", conditionItems.read(enfeebled)?.value, 2);
      const bleeding = await create({ status: `${MODULE}-bleeding`, ongoing: { formula: "1d4" } });
      assertEqual("the type of bleeding", at(bleeding, "system.persistent.damageType"), "bleed");
      await actor.deleteEmbeddedDocuments("Item", [enfeebled.id ?? "", bleeding.id ?? ""]);

      const burning = await create({ ongoing: { formula: "1d6", type: "fire" } });
      const granted = actor.items.find((each) => conditionItems.read(each)?.grantedBy === burning.id);
      assertEqual("the dice that an effect grants", at(granted, "system.persistent.formula"), "1d6");
      await granted?.delete();
      assertEqual("items left after a recovery", actor.items.size, 0);
    },

    "pf2e: the roll data has the values for formulas, and damage types have names"(): void {
      const character = game.actors.find((each) => adapter.isPlayerCharacter?.(each) === true);
      checkOffers(adapter, orSkip(character, "a character"));
    },

    async "pf2e: an aim is an effect whose rule names its target"(): Promise<void> {
      const actor = actorOf(orSkip(npc, "the NPC")) as ActorDoc & { getSelfRollOptions: (prefix: string) => string[] };
      const source = conditionItems.source(actor, {
        ...APPEARANCE,
        status: MODULE,
        aim: { penalty: -5, target: actor },
      });
      const item = await createFixture<ItemDoc>(Item, source, actor);
      assertEqual(
        "its icon and penalty",
        [at(item, "system.tokenIcon.show"), at(item, "system.rules.0.value")],
        [true, -5],
      );
      const option = textAt(item, "system.rules.0.predicate.0");
      assertEqual("the target has that roll option", actor.getSelfRollOptions("target").includes(option), true);
      await item.delete();
    },

    async "pf2e: a save is rolled with no dialog and no message"(): Promise<void> {
      const actor = actorOf(orSkip(npc, "the NPC"));
      const messages = game.messages.size;
      assertEqual("against DC -10", (await saves.roll(actor, saves.usual, -10))?.passed, true);
      assertEqual("against DC 50", (await saves.roll(actor, saves.usual, 50))?.passed, false);
      assertEqual("new messages", game.messages.size - messages, 0);
      assertEqual(
        "saves without a name",
        Object.values(saves.names()).filter((name) => name.startsWith("PF2E.")),
        [],
      );
    },
  };
}
