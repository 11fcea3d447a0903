import { afterEach, beforeEach, vi } from "vitest";
import { Refusal } from "../../../src/rules/values/text.ts";

/** What the few Foundry calls of the adapters answer. It is emptied before each test. */
export const world = { documents: new Map(), settings: {}, words: {} };

beforeEach(() => {
  Object.assign(world, { documents: new Map(), settings: { "star-frontiers.rulesEdition": "basic" }, words: {} });
  const getProperty = (data, path) => path.split(".").reduce((value, key) => value?.[key], data);
  vi.stubGlobal("foundry", { utils: { getProperty } });
  vi.stubGlobal("fromUuidSync", (uuid) => world.documents.get(uuid) ?? null);
  vi.stubGlobal("CONFIG", { statusEffects: [] });
  vi.stubGlobal("game", {
    settings: {
      get: (namespace, key) => world.settings[`${namespace}.${key}`],
      settings: { has: (key) => key in world.settings },
    },
    i18n: { localize: (key) => world.words[key] ?? key, format: (key, data) => `${key} ${Object.values(data)}` },
  });
});
afterEach(() => vi.unstubAllGlobals());

export function item(id, type, system = {}, name = id) {
  return { id, type, name, system, uuid: `Actor.hero.Item.${id}` };
}

export function actor(system = {}, items = [], type = "character") {
  const get = (id) => items.find((each) => each.id === id);
  return {
    id: "hero",
    name: "Hero",
    type,
    system,
    _source: { system },
    effects: new Map(),
    statuses: new Set(),
    items: Object.assign([...items], { get }),
  };
}

/** Puts a token on the scene and returns its uuid. */
export function token(id, name = id, statuses = []) {
  const uuid = `Scene.s.Token.${id}`;
  world.documents.set(uuid, { documentName: "Token", id, name, actor: { statuses: new Set(statuses) } });
  return uuid;
}

export function message(content, flags = {}) {
  return { content, flags };
}

/** The text of the refusal that `read` throws, or undefined when it throws none. */
export function refusalOf(read) {
  try {
    read();
  } catch (error) {
    if (error instanceof Refusal) return error.text;
    throw error;
  }
}
