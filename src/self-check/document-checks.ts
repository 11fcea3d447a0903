import { spanBetween } from "../foundry/battlefield.ts";
import { caughtIn, centreOf } from "../foundry/blast.ts";
import {
  type ActorDoc,
  type EffectDoc,
  findActor,
  findToken,
  type ItemDoc,
  type TokenDoc,
  updateDocument,
  valueAt,
} from "../foundry/documents.ts";
import { FLAGS, MODULE } from "../foundry/flags.ts";
import { addingChanges, fixedEffectId, floorOf, iconOnToken, viewedLevel } from "../foundry/generations.ts";
import { footprintOf, levelOf } from "../foundry/places.ts";
import { draggedUuid, rollTableJson } from "../foundry/roll-table.ts";
import { unitsOf } from "../foundry/units.ts";
import { wallsBetween } from "../foundry/walls.ts";
import { systemStatus } from "../adapters/current.ts";
import { listAt, numberAt, textAt } from "../adapters/reading/sheet.ts";
import { conditionIcon } from "../referee/creature/labels.ts";
import { assertEqual, awaitHook, type Checks, orSkip, withHook } from "./check.ts";
import { actorOf, createFixture, FIXTURE_NAME, fixtureId, type Fixtures, plainItemType } from "./fixtures.ts";
import { createTestActor } from "./test-actor.ts";

const PROBE = `${FLAGS}.probe`;
const STATUS = `${MODULE}-probe`;

/** Gives the item's id. */
async function createItem(owner: ActorDoc): Promise<string> {
  return (await createFixture<ItemDoc>(Item, { name: FIXTURE_NAME, type: plainItemType() }, owner)).id ?? "";
}

/** As Apply and Undo do with armour that is destroyed. */
async function deleteAndRestore(token: TokenDoc, id: string): Promise<void> {
  assertEqual("there at first", actorOf(token).items.has(id), true);
  const data = JSON.parse(JSON.stringify(actorOf(token).items.get(id)?.toObject())) as Item.CreateData;
  await actorOf(token).deleteEmbeddedDocuments("Item", [id]);
  assertEqual("still there", actorOf(token).items.has(id), false);
  await actorOf(token).createEmbeddedDocuments("Item", [data], { keepId: true });
  assertEqual("name", actorOf(token).items.get(id)?.name, FIXTURE_NAME);
}

export const documentChecks = (fixtures: Fixtures): Checks => ({
  async "An actor keeps the id it is given, and is found by its uuid"(): Promise<void> {
    fixtures.actor = await createTestActor();
    assertEqual("found", findActor(fixtures.actor.uuid) === fixtures.actor, true);
    assertEqual("owned by a player", fixtures.actor.hasPlayerOwner, false);
    assertEqual("a uuid of nothing", findActor(`${fixtures.actor.uuid}.Item.nothing000000000`), undefined);
  },

  async "An update of flags merges objects, replaces arrays and stores null"(): Promise<void> {
    const actor = orSkip(fixtures.actor, "the actor");
    await updateDocument(actor, {
      [PROBE]: { kept: 1, list: [{ a: 1 }, { a: 2 }], emptied: { a: 1 }, absent: undefined },
    });
    const update = { [PROBE]: { list: [{ a: undefined, b: "x.y" }], emptied: null } };
    const changed = await awaitHook("updateActor", actor.id, () => updateDocument(actor, update));
    const stored = { kept: 1, list: [{ b: "x.y" }], emptied: null, absent: undefined };
    for (const [key, value] of Object.entries(stored)) assertEqual(key, valueAt(actor, `${PROBE}.${key}`), value);
    assertEqual("the hook's changes", valueAt(changed, `${PROBE}.list`), stored.list);
  },

  async "An update's options reach its hook"(): Promise<void> {
    const actor = orSkip(fixtures.actor, "the actor");
    const heard: boolean[] = [];
    const note = (document: unknown, _changed: object, options: object): void => {
      if (document === actor) heard.push(MODULE in options);
    };
    await withHook("updateActor", note, () => updateDocument(actor, { [`${PROBE}.options`]: 1 }, { [MODULE]: true }));
    assertEqual("the option", heard, [true]);
  },

  async "A cancelled update resolves, and changes nothing"(): Promise<void> {
    const actor = orSkip(fixtures.actor, "the actor");
    const isOther = (document: unknown): boolean => document !== actor;
    await withHook("preUpdateActor", isOther, () => updateDocument(actor, { [`${PROBE}.cancelled`]: true }));
    assertEqual("the flag", valueAt(actor, `${PROBE}.cancelled`), undefined);
  },

  async "An unlinked token has an actor of its own, on a scene that nobody views"(): Promise<void> {
    const actor = orSkip(fixtures.actor, "the actor");
    // Foundry would activate the new scene, and show it to everybody.
    orSkip(game.scenes.active, "an active scene in the world");
    const scene = await createFixture<Scene>(Scene, { name: FIXTURE_NAME, active: false, navigation: false });
    const place = (x: number): Promise<TokenDoc> =>
      createFixture(
        TokenDocument,
        { name: FIXTURE_NAME, actorId: actor.id, actorLink: false, hidden: true, x, y: 100 },
        scene,
      );
    const [token, twin] = (fixtures.tokens = [await place(100), await place(300)]);
    const copy = actorOf(token);
    assertEqual("uuid", copy.uuid, `${token.uuid}.Actor.${actor.id ?? ""}`);
    assertEqual("found", [findToken(token.uuid) === token, findActor(copy.uuid) === copy], [true, true]);
    assertEqual("base actor", copy.token?.baseActor === actor, true);
    await awaitHook("updateActor", copy.id, () => updateDocument(copy, { [`${PROBE}.own`]: 1 }));
    const owns = [actorOf(token), actorOf(twin), actor].map((each) => valueAt(each, `${PROBE}.own`) === 1);
    assertEqual("the change on the copy, its twin and the base", owns, [true, false, false]);
    assertEqual("the change in the token's source", valueAt(token._source, `delta.${PROBE}.own`), 1);
  },

  async "A token's actor is unchanged in preUpdateActor, and an option added there reaches updateActor"(): Promise<void> {
    const actor = actorOf(orSkip(fixtures.tokens, "the tokens")[0]);
    const [path, option] = [`${PROBE}.own`, `${MODULE}-probe`];
    const heard: unknown[] = [];
    const add = (document: ActorDoc, _changed: object, options: object): void => {
      if (document.uuid === actor.uuid) Object.assign(options, { [option]: [valueAt(document, path)] });
    };
    const note = (document: ActorDoc, _changed: object, options: object): void => {
      if (document.uuid === actor.uuid) heard.push(valueAt(options, option), valueAt(document, path));
    };
    const update = (): Promise<void> => withHook("updateActor", note, () => updateDocument(actor, { [path]: 2 }));
    await withHook("preUpdateActor", add, update);
    assertEqual("the number before and after", heard, [[1], 2]);
  },

  async "A flag that a hook adds to a token's actor's update is stored with it"(): Promise<void> {
    const [token] = orSkip(fixtures.tokens, "the tokens");
    const { uuid } = actorOf(token);
    const addFlag = (document: unknown, changed: object): void => {
      if (valueAt(document as object, "uuid") === uuid) foundry.utils.setProperty(changed, `${PROBE}.added`, 1);
    };
    await withHook("preUpdateActor", addFlag, () => updateDocument(actorOf(token), { [`${PROBE}.own`]: 2 }));
    assertEqual("the flag", valueAt(actorOf(token), `${PROBE}.added`), 1);
  },

  "A token names its first bar, and its base actor lists it"(): void {
    const [token] = orSkip(fixtures.tokens, "the tokens");
    const actor = orSkip(fixtures.actor, "the actor");
    assertEqual(
      "listed",
      [actor.getDependentTokens().includes(token), actor.getDependentTokens({ linked: true })],
      [true, []],
    );
    const bar = token.getBarAttribute("bar1");
    assertEqual("the bar's path", bar?.attribute, bar ? token.bar1.attribute : undefined);
  },

  async "A token stores its elevation, and can be secret"(): Promise<void> {
    const [, twin] = orSkip(fixtures.tokens, "the tokens");
    const { SECRET } = CONST.TOKEN_DISPOSITIONS;
    await twin.update({ elevation: 10, disposition: SECRET });
    assertEqual("the elevation and the disposition", [twin._source.elevation, twin.disposition], [10, SECRET]);
  },

  async "A token's update holds x only when it moves"(): Promise<void> {
    const [token] = orSkip(fixtures.tokens, "the tokens");
    const moved = await awaitHook("updateToken", token.id, () => token.update({ x: 200 }));
    assertEqual("x in the changes and the source", [valueAt(moved, "x"), token._source.x], [200, 200]);
    const renamed = await awaitHook("updateToken", token.id, () => token.update({ name: `${FIXTURE_NAME} 1` }));
    assertEqual("x or y after renaming", "x" in renamed || "y" in renamed, false);
  },

  async "A wall, a token and a blast's reach are read on a scene that nobody views"(): Promise<void> {
    const [token, twin] = orSkip(fixtures.tokens, "the tokens");
    const scene = orSkip(token.parent, "the scene");
    const [from, to] = [footprintOf(token), footprintOf(twin)];
    assertEqual("a token's width, to the nearest grid space", Math.round(from.width / scene.grid.size), 1);
    const x = Math.round((from.x + to.x) / 2);
    const wall = await createFixture<WallDocument>(WallDocument, { c: [x, 0, x, 500], door: 1 }, scene);
    const read = (): unknown => wallsBetween(scene, from, to).walls.map(({ cover }) => cover);
    const caught = (): number => caughtIn(orSkip(centreOf(token), "the token's place"), 1000, "m").length;
    assertEqual("a closed door", read(), ["solid"]);
    assertEqual("tokens in a blast at a closed door", caught(), 1);
    await wall.update({ ds: CONST.WALL_DOOR_STATES.OPEN });
    assertEqual("an open door", read(), ["none"]);
    assertEqual("tokens in a blast at an open door", caught(), 2);
  },

  async "A scene that nobody views measures between tokens, with their elevation"(): Promise<void> {
    const [token, twin] = orSkip(fixtures.tokens, "the tokens");
    const scene = orSkip(token.parent, "the scene");
    const { x, y, elevation } = token._source;
    await twin.update({ x, y, elevation: elevation + 10 * scene.grid.distance });
    const due = Math.round(10 * scene.grid.distance * unitsOf(scene, "ft"));
    assertEqual("the feet to a token ten spaces above", spanBetween(token, twin, "ft")?.distance, due);
  },

  "A token's level has a floor, and the canvas names the level in view"(): void {
    const [token] = orSkip(fixtures.tokens, "the tokens");
    const hasLevels = game.release.generation >= 14;
    assertEqual(
      "a new scene's floor",
      floorOf(orSkip(token.parent, "the scene"), levelOf(token)),
      hasLevels ? 0 : undefined,
    );
    orSkip(canvas.scene, "a scene in view");
    assertEqual("a level in view", viewedLevel() !== undefined, hasLevels);
  },

  async "A dragged RollTable is found, and gives its formula and results"(): Promise<void> {
    const results = [{ type: "text", name: "Head", description: "<p>Stunned</p>", range: [1, 4] }];
    const table = await createFixture<RollTable>(RollTable, { name: FIXTURE_NAME, formula: "1d4", results });
    const uuid = draggedUuid(JSON.stringify(table.toDragData()));
    assertEqual("the drag's uuid", uuid, table.uuid);
    const data = JSON.parse(await rollTableJson(table.uuid)) as object;
    const read = ["formula", "results.0.range", "results.0.name"].map((path) => valueAt(data, path));
    assertEqual("the formula, a range and a name", read, ["1d4", [1, 4], "Head"]);
    assertEqual("a description", textAt(data, "results.0.description").includes("Stunned"), true);
  },

  async "The server answers a request for its time"(): Promise<void> {
    const before = game.time.serverTime;
    await game.time.sync();
    assertEqual("the server's time, within a minute", Math.abs(game.time.serverTime - before) < 60_000, true);
  },

  async "A deleted item comes back from its data, with its id"(): Promise<void> {
    const [token] = orSkip(fixtures.tokens, "the tokens");
    await deleteAndRestore(token, await createItem(actorOf(token)));
  },

  async "An item that a token inherited comes back too, and its twin keeps its own"(): Promise<void> {
    const [token, twin] = orSkip(fixtures.tokens, "the tokens");
    const id = await createItem(orSkip(fixtures.actor, "the actor"));
    await deleteAndRestore(token, id);
    const entries = listAt(token._source, "delta.items").filter((each) => textAt(each, "_id") === id);
    const tombstones = entries.filter((each) => valueAt(Object(each) as object, "_tombstone") === true);
    assertEqual("its tombstones in the token's source", tombstones.length, 0);
    assertEqual("on the twin", actorOf(twin).items.has(id), true);
  },
});

/** For a game system that allows Active Effects. They run after `documentChecks`. */
export const effectChecks = (fixtures: Fixtures): Checks => ({
  async "An effect on a token's actor keeps its id, an unregistered status and its icon"(): Promise<void> {
    const [token, twin] = orSkip(fixtures.tokens, "the tokens");
    const looks = { name: FIXTURE_NAME, img: conditionIcon("dazed"), ...iconOnToken(true) };
    const effect = await createFixture<EffectDoc>(ActiveEffect, { ...looks, statuses: [STATUS] }, actorOf(token));
    for (const [key, value] of Object.entries(looks)) assertEqual(key, valueAt(effect, key), value);
    assertEqual("parent", effect.parent?.uuid, actorOf(token).uuid);
    const bearers = (): boolean[] => [token, twin].map((each) => actorOf(each).statuses.has(STATUS));
    assertEqual("the status on the token and its twin", bearers(), [true, false]);
    assertEqual("hasStatusEffect", token.hasStatusEffect(STATUS), true);
    const inSource = listAt(token._source, "delta.effects").map((each) => textAt(each, "_id"));
    assertEqual("the effects in the token's source", inSource, [effect.id]);
    await awaitHook("updateActiveEffect", effect.id, () => updateDocument(effect, { name: `${FIXTURE_NAME} 1` }));
    await awaitHook("deleteActiveEffect", effect.id, () => effect.delete());
    assertEqual("the status afterwards", bearers(), [false, false]);
  },

  async "An effect's change adds to a number"(): Promise<void> {
    const actor = orSkip(fixtures.actor, "the actor");
    const path = `${PROBE}.kept`;
    const effect = await createFixture<EffectDoc>(
      ActiveEffect,
      { name: FIXTURE_NAME, ...addingChanges({ [path]: -10 }) },
      actor,
    );
    assertEqual("the number", valueAt(actor, path), -9);
    await effect.delete();
  },

  async "The token HUD's toggle clears a status that the module set"(): Promise<void> {
    const [token] = orSkip(fixtures.tokens, "the tokens");
    const status = orSkip(systemStatus("blind"), "a status for blindness");
    const effect = { _id: fixedEffectId(status) ?? fixtureId(), name: FIXTURE_NAME, statuses: [status] };
    await actorOf(token).createEmbeddedDocuments("ActiveEffect", [effect], { keepId: true });
    assertEqual("the status", actorOf(token).statuses.has(status), true);
    await actorOf(token).toggleStatusEffect(status);
    assertEqual("the status afterwards", actorOf(token).statuses.has(status), false);
  },
});

/** For a world whose bars the module follows. */
export const barChecks = (fixtures: Fixtures): Checks => ({
  async "A number typed on a token's bar is an update of its actor"(): Promise<void> {
    const [token] = orSkip(fixtures.tokens, "the tokens");
    const actor = actorOf(token);
    const path = token.getBarAttribute("bar1")?.attribute ?? "";
    const stored = (): number | undefined => numberAt(actor._source, `system.${path}.value`);
    const before = orSkip(stored(), "a bar whose number is stored");
    // Marked as the module's own, so that the point is not taken for damage.
    const mark = (document: ActorDoc, _changed: object, options: object): void => {
      if (document.uuid === actor.uuid) Object.assign(options, { [MODULE]: true });
    };
    const type = (): Promise<unknown> => actor.modifyTokenAttribute(path, before > 0 ? -1 : 1, true, true);
    await withHook("preUpdateActor", mark, () => awaitHook("updateActor", actor.id, type));
    assertEqual("the bar has moved", stored() !== before, true);
  },
});
