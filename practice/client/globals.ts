import {
  asJson,
  type Data,
  expandObject,
  flattenObject,
  getProperty,
  hasProperty,
  setProperty,
} from "../shared/data.ts";
import { escapeHTML } from "../shared/html.ts";
import { LEVELS } from "../shared/ownership.ts";
import type { Client, Keybinding } from "./client.ts";
import { Collection } from "./collection.ts";
import type { Document } from "./document.ts";
import type { ChatMessage, Speaker } from "./message.ts";
import { DieTerm, type Roll } from "./roll.ts";
import { keyedById } from "./statuses.ts";
import { notModelled, strict } from "./strict.ts";
import { cleanHTML, textEditorOf } from "./text-editor.ts";
import { toursOf } from "./tour.ts";

const SLOW_DICE_MS = 1500;

export const DISPLAY_MODES = { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 };

/** Adds properties that are worked out each time they are read. */
function withGetters<T extends object>(object: T, getters: Record<string, () => unknown>): T {
  for (const [key, get] of Object.entries(getters)) Object.defineProperty(object, key, { get });
  return object;
}

function socketOf(client: Client): Data {
  return strict("game.socket", {
    on: client.socket.on.bind(client.socket),
    off: client.socket.off.bind(client.socket),
    emit(channel: string, data: unknown, ...rest: unknown[]): void {
      if (rest.length) notModelled("a third argument to game.socket.emit");
      if (!client.modules.get(channel.replace(/^module\./, ""))?.socket) {
        throw new Error(`No module.json asks for the socket "${channel}".`);
      }
      client.send({ kind: "socket", channel, data });
    },
  });
}

function dice3dOf({ options, connection, diceShown, hooks, actors }: Client): Data | undefined {
  if (!options.dice3d) return undefined;
  const tumble = (): Promise<boolean> =>
    new Promise((resolve) => {
      if (options.dice3d === "slow") connection.timers.setTimeout(() => resolve(true), SLOW_DICE_MS);
    });
  const isSkipping = options.dice3d === "skip";
  hooks.on("createChatMessage", (created) => {
    const message = created as ChatMessage;
    if (message.isRoll && !isSkipping) Object.assign(message, { _dice3danimating: true });
  });
  return strict("game.dice3d", {
    waitFor3DAnimationByMessageID: tumble,
    showForRoll({ dice }: Roll, _user: unknown, synchronize = false, ...more: unknown[]): Promise<boolean> {
      if (synchronize) notModelled("3D dice that are sent to other clients");
      const speaker = more[3] as Partial<Speaker> | undefined;
      if (isSkipping && actors.get(speaker?.actor ?? null)?.hasPlayerOwner === false) return Promise.resolve(false);
      diceShown.push(...dice.map(({ faces, results }) => ({ faces, results: results.map(({ result }) => result) })));
      return tumble();
    },
  });
}

function typesOf(documents: { type: string }[]): string[] {
  return [...new Set(["base", ...documents.map(({ type }) => type)])];
}

function keybindingsOf(client: Client): Data {
  const register = (namespace: string, action: string, binding: Keybinding): void => {
    if (client.phase !== "init") throw new Error("A keybinding can be registered only during init.");
    client.keybindings.set(`${namespace}.${action}`, binding);
  };
  const keysOf = ({ editable = [], uneditable = [] }: Keybinding): Data[] =>
    [...uneditable, ...editable].map(({ key, modifiers = [] }) => ({ key, modifiers }));
  return withGetters(strict("game.keybindings", { register }), {
    bindings: () => new Map([...client.keybindings].map(([action, binding]) => [action, keysOf(binding)])),
  });
}

/** All that a compendium's index tells of a document. */
function indexEntry({ _source, uuid, pack }: Document): Data {
  const { _id, name, img, type } = _source;
  return { _id, name, img, type, uuid, pack };
}

function packsOf({ store, database }: Client): Collection<Data> {
  const paths = Object.keys(store.data.collections).filter((path) => /^Compendium(\.[^.]+){3}$/.test(path));
  const packAt = (path: string): Data => {
    const documents = database.collection<Document>(path);
    const entryOf = (id: string): Data | undefined => documents.filter((each) => each.id === id).map(indexEntry)[0];
    const index = new Collection(() => [...documents.keys()], entryOf);
    return strict("CompendiumCollection", { documentName: path.split(".").at(-1), index });
  };
  return new Collection(() => paths, packAt);
}

function gameOf(client: Client, tours: object): Data {
  const { version, settings, modules, i18n } = client;
  const worldTime = (): number => settings.get("core", "time") as number;
  // Foundry has no user or documents yet during init.
  const afterInit = (value: unknown) => (): unknown => (["setup", "ready"].includes(client.phase) ? value : undefined);
  const game = {
    i18n,
    settings,
    tours,
    userId: client.user.id,
    version: version.version,
    release: strict("game.release", { generation: version.generation, version: version.version }),
    system: strict("game.system", {
      primaryTokenAttribute: undefined,
      ...client.host.system,
      documentTypes: { Actor: Object.fromEntries(client.actors.map(({ type }) => [type, {}])) },
    }),
    documentTypes: strict("game.documentTypes", {
      Actor: typesOf(client.actors.contents),
      Item: typesOf(client.actors.contents.flatMap(({ items }) => items.contents)),
    }),
    world: strict("game.world", { id: "practice", title: "Practice table" }),
    modules: new Collection(
      () => [...modules.keys()],
      (id) => modules.get(id),
    ),
    socket: socketOf(client),
    dice3d: dice3dOf(client),
    time: withGetters(
      strict("game.time", {
        advance: (seconds: number, options?: Data) => settings.set("core", "time", worldTime() + seconds, options),
        sync: () => client.sync(),
      }),
      { worldTime, serverTime: () => client.connection.timers.now() },
    ),
    keybindings: keybindingsOf(client),
  };
  return withGetters(strict("game", game), {
    ready: () => client.phase === "ready",
    combat: () => client.combat,
    user: afterInit(client.user),
    users: afterInit(withGetters(client.users, { activeGM: () => client.activeGM })),
    actors: afterInit(client.actors),
    messages: afterInit(client.messages),
    combats: afterInit(client.combats),
    packs: afterInit(packsOf(client)),
    items: afterInit(client.database.collection("Item")),
    tables: afterInit(client.database.collection("RollTable")),
    scenes: afterInit(
      withGetters(client.scenes, {
        active: () => client.scenes.find(({ active }) => active),
        viewed: () => client.canvas.scene ?? undefined,
      }),
    ),
  });
}

function notificationsOf(client: Client): Data {
  const notify =
    (type: string) =>
    (text: string, options: { localize?: boolean; permanent?: boolean } = {}): void => {
      if ("format" in options) notModelled("the notification option format");
      client.notify({
        type,
        message: options.localize ? client.i18n.localize(text) : text,
        permanent: options.permanent,
      });
    };
  return strict("ui.notifications", { info: notify("info"), warn: notify("warning"), error: notify("error") });
}

interface Globals extends Data {
  game: Data;
  ui: { chat: Data };
  foundry: { utils: Data; applications: Data };
}

export function globalsOf(client: Client): Globals {
  const { database, templates, version, statusEffects } = client;
  const { Token: TokenDocument, Wall: WallDocument, ...classes } = database.classes;
  const { getTemplate, loadTemplates, renderTemplate } = templates;
  const { Tour, tours } = toursOf(client);
  const find = (uuid: unknown): Document | null => {
    if (typeof uuid !== "string") return null;
    const [, token = ""] = /^(Scene\.\w+\.Token\.\w+)\.Actor\./.exec(uuid) ?? [];
    if (token && database.find(token)?._source.actorLink)
      throw new Error("Actor is not a valid embedded Document within the Token Document");
    return database.find(uuid) ?? null;
  };
  // Of a compendium only the index is at hand, which lists no embedded document.
  const fromUuidSync = (uuid: unknown, { strict = true } = {}): unknown => {
    const found = find(uuid);
    if (!found?.pack) return found;
    if (!found.parent) return indexEntry(found);
    if (strict) throw new Error(`${found.uuid} is embedded in a compendium's document, and cannot be had at once.`);
    return null;
  };
  return {
    ...classes,
    TokenDocument,
    WallDocument,
    Roll: client.Roll,
    Hooks: client.hooks,
    Handlebars: templates.engine,
    game: gameOf(client, tours),
    canvas: client.canvas,
    fromUuidSync,
    fromUuid: (uuid: unknown) => Promise.resolve(uuid).then(find),
    ui: strict("ui", {
      notifications: notificationsOf(client),
      settings: strict("ui.settings", { tabName: "settings" }),
      chat: strict("ui.chat", { isAtBottom: true, scrollBottom: () => Promise.resolve(), activate: () => undefined }),
    }),
    CONFIG: strict("CONFIG", {
      statusEffects: version.statusesById ? keyedById(statusEffects) : statusEffects,
      Item: strict("CONFIG.Item", { documentClass: classes.Item }),
      specialStatusEffects: { DEFEATED: "dead", BLIND: "blind", INVISIBLE: "invisible" },
      time: { roundTime: 0, turnTime: 0 },
    }),
    CONST: strict("CONST", {
      TOKEN_DISPLAY_MODES: DISPLAY_MODES,
      TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
      [version.senseTypes]: { NONE: 0, LIMITED: 10, NORMAL: 20, PROXIMITY: 30, DISTANCE: 40 },
      WALL_MOVEMENT_TYPES: { NONE: 0, NORMAL: 20 },
      WALL_DOOR_TYPES: { NONE: 0, DOOR: 1, SECRET: 2 },
      WALL_DOOR_STATES: { CLOSED: 0, OPEN: 1, LOCKED: 2 },
      TEXT_ANCHOR_POINTS: { CENTER: 0, BOTTOM: 1, TOP: 2, LEFT: 3, RIGHT: 4 },
      DOCUMENT_OWNERSHIP_LEVELS: LEVELS,
    }),
    foundry: strict("foundry", {
      documents: strict("foundry.documents", { ...classes, TokenDocument, WallDocument }),
      nue: strict("foundry.nue", { Tour }),
      dice: strict("foundry.dice", { Roll: client.Roll, terms: strict("foundry.dice.terms", { Die: DieTerm }) }),
      utils: strict("foundry.utils", {
        randomID: (length?: number) => client.connection.randomID(length),
        deepClone: asJson,
        getProperty,
        hasProperty,
        setProperty,
        expandObject,
        flattenObject,
        escapeHTML,
        cleanHTML,
      }),
      applications: strict("foundry.applications", {
        instances: new Map(),
        ux: strict("foundry.applications.ux", { TextEditor: textEditorOf(client) }),
        handlebars: strict("foundry.applications.handlebars", { getTemplate, loadTemplates, renderTemplate }),
      }),
    }),
  };
}
