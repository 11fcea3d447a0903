import {
  type EffectDoc,
  findActor,
  findToken,
  type ItemDoc,
  type TokenDoc,
  updateDocument,
  valueAt,
} from "../foundry/documents.ts";
import { FLAGS, MODULE } from "../foundry/flags.ts";
import { iconOnToken } from "../foundry/generations.ts";
import { conditionIcon } from "../referee/victim/labels.ts";
import { type Checks, heard, listening, need, same } from "./check.ts";
import { makeDummy } from "./dummy.ts";
import { copyOn, makeProp, PROP_NAME, type Props } from "./props.ts";

const PROBE = `${FLAGS}.probe`;
const STATUS = `${MODULE}-probe`;

export const documentChecks = (props: Props): Checks => ({
  async "An actor keeps the id it is given, and is found by its uuid"(): Promise<void> {
    props.actor = await makeDummy();
    same("found", findActor(props.actor.uuid) === props.actor, true);
    same("owned by a player", props.actor.hasPlayerOwner, false);
    same("a uuid of nothing", findActor(`${props.actor.uuid}.Item.nothing000000000`), undefined);
  },

  async "An update of flags merges objects, replaces arrays and stores null"(): Promise<void> {
    const actor = need(props.actor, "the actor");
    await updateDocument(actor, {
      [PROBE]: { kept: 1, list: [{ a: 1 }, { a: 2 }], emptied: { a: 1 }, absent: undefined },
    });
    const update = { [PROBE]: { list: [{ a: undefined, b: "x.y" }], emptied: null } };
    const changed = await heard("updateActor", actor.id, () => updateDocument(actor, update));
    const stored = { kept: 1, list: [{ b: "x.y" }], emptied: null, absent: undefined };
    for (const [key, value] of Object.entries(stored)) same(key, valueAt(actor, `${PROBE}.${key}`), value);
    same("the hook's changes", valueAt(changed, `${PROBE}.list`), stored.list);
  },

  async "A cancelled update resolves, and changes nothing"(): Promise<void> {
    const actor = need(props.actor, "the actor");
    const isOther = (document: unknown): boolean => document !== actor;
    await listening("preUpdateActor", isOther, () => updateDocument(actor, { [`${PROBE}.cancelled`]: true }));
    same("the flag", valueAt(actor, `${PROBE}.cancelled`), undefined);
  },

  async "An unlinked token has an actor of its own, on a scene that nobody views"(): Promise<void> {
    const actor = need(props.actor, "the actor");
    // Foundry would activate the new scene, and show it to everybody.
    need(game.scenes.active, "an active scene in the world");
    const scene = await makeProp<Scene>(Scene, { name: PROP_NAME, active: false, navigation: false });
    const place = (x: number): Promise<TokenDoc> =>
      makeProp(TokenDocument, { name: PROP_NAME, actorId: actor.id, actorLink: false, hidden: true, x, y: 100 }, scene);
    const [token, twin] = (props.tokens = [await place(100), await place(300)]);
    const copy = copyOn(token);
    same("uuid", copy.uuid, `${token.uuid}.Actor.${actor.id ?? ""}`);
    same("found", [findToken(token.uuid) === token, findActor(copy.uuid) === copy], [true, true]);
    same("base actor", copy.token?.baseActor === actor, true);
    await heard("updateActor", copy.id, () => updateDocument(copy, { [`${PROBE}.own`]: 1 }));
    const owns = [copyOn(token), copyOn(twin), actor].map((each) => valueAt(each, `${PROBE}.own`) === 1);
    same("the change on the copy, its twin and the base", owns, [true, false, false]);
  },

  async "A token's update holds x only when it moves"(): Promise<void> {
    const [token] = need(props.tokens, "the tokens");
    const moved = await heard("updateToken", token.id, () => token.update({ x: 200 }));
    same("x in the changes and the source", [valueAt(moved, "x"), token._source.x], [200, 200]);
    const renamed = await heard("updateToken", token.id, () => token.update({ name: `${PROP_NAME} 1` }));
    same("x or y after renaming", "x" in renamed || "y" in renamed, false);
  },

  async "An effect on a token's actor keeps its id, an unregistered status and its icon"(): Promise<void> {
    const [token, twin] = need(props.tokens, "the tokens");
    const looks = { name: PROP_NAME, img: conditionIcon("dazed"), ...iconOnToken(true) };
    const effect = await makeProp<EffectDoc>(ActiveEffect, { ...looks, statuses: [STATUS] }, copyOn(token));
    for (const [key, value] of Object.entries(looks)) same(key, valueAt(effect, key), value);
    same("parent", effect.parent?.uuid, copyOn(token).uuid);
    const bearers = (): boolean[] => [token, twin].map((each) => copyOn(each).statuses.has(STATUS));
    same("the status on the token and its twin", bearers(), [true, false]);
    await heard("updateActiveEffect", effect.id, () => updateDocument(effect, { name: `${PROP_NAME} 1` }));
    await heard("deleteActiveEffect", effect.id, () => effect.delete());
    same("the status afterwards", bearers(), [false, false]);
  },

  async "A deleted item comes back from its data, with its id"(): Promise<void> {
    const [token] = need(props.tokens, "the tokens");
    const types: string[] = game.documentTypes.Item;
    // Adding a race or a class can open the game system's dialogs.
    const type = need(
      types.find((each) => /gear|item|equipment|weapon/i.test(each)),
      "a plain type of item",
    );
    const item = await makeProp<ItemDoc>(Item, { name: PROP_NAME, type }, copyOn(token));
    const id = item.id ?? "";
    const data = JSON.parse(JSON.stringify(item.toObject())) as Item.CreateData;
    await copyOn(token).deleteEmbeddedDocuments("Item", [id]);
    same("still there", copyOn(token).items.has(id), false);
    await copyOn(token).createEmbeddedDocuments("Item", [data], { keepId: true });
    same("name", copyOn(token).items.get(id)?.name, PROP_NAME);
  },
});
