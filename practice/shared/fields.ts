import { type Data, expandObject, merged } from "./data.ts";

const named = { name: "", type: "base", system: {} };

/** What a document of the sidebar has besides. */
const filed = { folder: undefined, sort: undefined, ownership: undefined };

const FIRST_LEVEL = "defaultLevel0000";

export const DOOR = { plain: 1, secret: 2 };
export const DOOR_STATE = { closed: 0, open: 1, locked: 2 };

/** The stored fields that the table models, with their defaults. */
// prettier-ignore
export const FIELDS = {
  User: { name: "", role: 1, character: null, color: "#888888" },
  Actor: { ...named, img: "icons/svg/mystery-man.svg", ownership: { default: 0 }, prototypeToken: {} },
  Item: { ...named, img: "icons/svg/item-bag.svg", _stats: { compendiumSource: null }, ...filed },
  ActiveEffect: {
    ...named, img: null, description: "", statuses: [], disabled: false, origin: null, duration: {}, showIcon: 1,
    changes: [], transfer: true, _stats: undefined,
  },
  Scene: {
    name: "", active: false, navigation: true, width: 1000, height: 700,
    grid: { type: 1, size: 100, distance: 2, units: "m" },
    levels: [{ _id: FIRST_LEVEL, elevation: { bottom: 0, top: 20 } }],
  },
  Token: {
    name: "", actorId: null, actorLink: false, delta: {}, x: 0, y: 0, elevation: 0, width: 1, height: 1,
    hidden: false, displayName: 0, disposition: -1, texture: { src: "icons/svg/mystery-man.svg" }, level: FIRST_LEVEL,
    depth: 1, bar1: undefined,
  },
  Wall: {
    c: [], move: 20, sight: 20, light: 20, sound: 20, door: 0, ds: 0, dir: 0, levels: [],
    threshold: { light: null, sight: null, sound: null, attenuation: false },
  },
  Combat: { scene: null, active: false, round: 0, turn: null },
  Combatant: { tokenId: null, sceneId: null, actorId: null, initiative: null, defeated: false, hidden: false },
  RollTable: { name: "", img: "icons/svg/dice-target.svg", formula: "", results: [], replacement: true, displayRoll: true, ...filed },
  ChatMessage: {
    type: "base", system: {}, style: 0, author: null, timestamp: 0, content: "", flavor: "", sound: null, rolls: [],
    whisper: [], blind: false, speaker: { scene: null, actor: null, token: null },
  },
} satisfies Record<string, Data>;

export type DocumentName = keyof typeof FIELDS;

export interface Source extends Data {
  _id: string;
}

const EMBEDDED: Partial<Record<DocumentName, Record<string, DocumentName>>> = {
  Actor: { items: "Item", effects: "ActiveEffect" },
  Item: { effects: "ActiveEffect" },
  Scene: { tokens: "Token", walls: "Wall" },
  Combat: { combatants: "Combatant" },
};

export function embeddedIn(type: DocumentName): [field: string, type: DocumentName][] {
  return Object.entries(EMBEDDED[type] ?? {});
}

/** New data made whole. Embedded documents keep their ids, or get one. `discarded` are the fields that this version lacks. */
export function withDefaults(type: DocumentName, data: Data, newId: () => string, discarded: string[]): Source {
  const source = merged<Data>({ _id: null, flags: {}, ...FIELDS[type] }, expandObject(data)) as Source;
  for (const field of discarded) Reflect.deleteProperty(source, field);
  for (const [field, child] of embeddedIn(type)) {
    const children = (source[field] ?? []) as Data[];
    source[field] = children.map((entry) =>
      withDefaults(child, { ...entry, _id: entry._id ?? newId() }, newId, discarded),
    );
  }
  return source;
}

export function validate(type: DocumentName, data: Data): void {
  const refuse = (problem: string): never => {
    throw new Error(`${type} validation failed: ${problem}`);
  };
  const known = ["_id", "flags", ...Object.keys(FIELDS[type]), ...Object.keys(EMBEDDED[type] ?? {})];
  const unknown = Object.keys(data).find((key) => !known.includes(key));
  if (unknown) refuse(`the practice table does not model the field "${unknown}".`);
  const { _id, name, img } = data;
  if (typeof _id === "string" && !/^[a-z\d]{16}$/i.test(_id)) refuse(`the id "${_id}" is not 16 letters and digits.`);
  if (typeof name === "string" && !name.trim() && type !== "Token") refuse("the name is blank.");
  if (typeof img === "string" && !/\.(svg|png|webp|jpe?g|gif|avif)$|^data:image/.test(img)) {
    refuse(`"${img}" is not an image path.`);
  }
}
