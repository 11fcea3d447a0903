import { createMessage } from "../../foundry/chat.ts";
import {
  type ActorDoc,
  type ItemDoc,
  type MessageDoc,
  type Updatable,
  updateDocument,
} from "../../foundry/documents.ts";
import { flagPatch, MODULE } from "../../foundry/flags.ts";
import { maySaveSettings } from "../../foundry/permission.ts";
import { saveSetting, setting, type Settings } from "../../foundry/settings.ts";
import { readyForUpdate } from "./pop-up.ts";
import { guardedWrite } from "./writer.ts";
import { listen } from "../../foundry/hooks.ts";

// The referee's only way to change the world; the linter bans the others. Each write first checks that this tab is
// still the writer.

type Embedded = "ActiveEffect" | "Item";

/** Foundry hands the options to its hooks, which can thus tell the referee's writes from a user's. */
const byReferee = (): object => ({ [MODULE]: true });

export function isByReferee(options: object): boolean {
  return MODULE in options;
}

export async function update(document: Updatable, values: Record<string, unknown>): Promise<void> {
  if (await readyForUpdate(document)) await guardedWrite(() => updateDocument(document, values, byReferee()));
}

export async function updateFlags(
  document: MessageDoc | ActorDoc | ItemDoc,
  flags: Record<string, unknown>,
): Promise<void> {
  await update(document, flagPatch(document, flags));
}

/**
 * Lets the game system update an actor's sheet, and adds our flags to that same update, so that both are stored or
 * neither is. `flagsFor` is given the update. Returns whether the game system made one.
 */
export async function updateThroughSystem(
  actor: ActorDoc,
  askSystem: () => Promise<void>,
  flagsFor: (changed: object) => Record<string, unknown>,
): Promise<boolean> {
  let hasUpdated = false;
  const addFlags = ({ uuid }: ActorDoc, changed: object, options: object): void => {
    if (hasUpdated || uuid !== actor.uuid || !("system" in changed)) return;
    hasUpdated = true;
    Object.assign(options, byReferee());
    for (const [path, value] of Object.entries(flagPatch(actor, flagsFor(changed))))
      foundry.utils.setProperty(changed, path, value);
  };
  await guardedWrite(async () => {
    const stop = listen(["preUpdateActor"], addFlags);
    try {
      await askSystem();
    } finally {
      stop();
    }
  });
  return hasUpdated;
}

/** Creates documents with the ids given, so that a second try can tell that they exist. */
export async function createEmbedded(
  actor: ActorDoc,
  type: Embedded,
  data: readonly object[],
  options: { animate?: false } = {},
): Promise<void> {
  if (data.length === 0) return;
  await guardedWrite(() => actor.createEmbeddedDocuments(type, data as never[], { keepId: true, ...options }));
}

export async function updateEmbedded(actor: ActorDoc, type: Embedded, updates: readonly object[]): Promise<void> {
  if (updates.length === 0) return;
  await guardedWrite(() => actor.updateEmbeddedDocuments(type, updates as never[]));
}

export async function deleteEmbedded(
  actor: ActorDoc,
  type: Embedded,
  ids: readonly string[],
  more: { animate?: false } = {},
): Promise<void> {
  if (ids.length === 0) return;
  await guardedWrite(() => actor.deleteEmbeddedDocuments(type, [...ids], { ...byReferee(), ...more }));
}

/** Creates a chat message unless its id is taken. Foundry would overwrite the old one. */
export async function post(message: Parameters<typeof createMessage>[0] & { _id: string }): Promise<void> {
  await guardedWrite(async () => (game.messages.has(message._id) ? undefined : createMessage(message)));
}

export async function advanceTime(seconds: number): Promise<void> {
  await guardedWrite(() => game.time.advance(seconds));
}

const unsaved: Partial<Settings> = {};

/** What `writeSetting` was last given, even if it could not save it. */
export function writtenSetting<K extends keyof Settings>(key: K): Settings[K] {
  return (maySaveSettings() ? undefined : unsaved[key]) ?? setting(key);
}

/** Saves one of the module's hidden settings. A GM who may not save settings keeps it in memory instead. */
export async function writeSetting<K extends keyof Settings>(key: K, value: Settings[K]): Promise<void> {
  if (maySaveSettings()) await guardedWrite(() => saveSetting(key, value));
  else unsaved[key] = value;
}
