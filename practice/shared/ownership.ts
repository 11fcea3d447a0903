import { parseUuid, type Store } from "./store.ts";

export const LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };

export function isGM(store: Store, userId: string): boolean {
  return Number(store.read(`User.${userId}`)?.role) >= 3;
}

/** Assistants may, unless the world's `core.permissions` leaves their role out. */
export function maySaveSettings(store: Store, userId: string): boolean {
  const { SETTINGS_MODIFY = [3] } = (store.data.settings["core.permissions"] ?? {}) as Record<string, number[]>;
  return [4, ...SETTINGS_MODIFY].includes(Number(store.read(`User.${userId}`)?.role));
}

export function levelOf(store: Store, userId: string, uuid: string): number {
  if (isGM(store, userId)) return LEVELS.OWNER;
  const { parent, type, id } = parseUuid(uuid);
  const source = store.read(uuid);
  switch (type) {
    case "Actor": {
      const ownership = source?.ownership as Record<string, number> | undefined;
      return ownership?.[userId] ?? ownership?.default ?? LEVELS.NONE;
    }
    case "Item":
    case "ActiveEffect":
      return levelOf(store, userId, parent ?? "");
    case "Token":
    case "Combatant":
      return levelOf(store, userId, `Actor.${String(source?.actorId)}`);
    case "ChatMessage":
      return source?.author === userId ? LEVELS.OWNER : LEVELS.NONE;
    case "User":
      return id === userId ? LEVELS.OWNER : LEVELS.NONE;
    default:
      return LEVELS.NONE;
  }
}
