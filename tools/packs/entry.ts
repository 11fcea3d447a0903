import { createHash } from "node:crypto";
import { MODULE_ID } from "../paths.ts";

/** The packs of module.json: the kind of document in each, and the field and kind of those inside one. */
export const PACKS = {
  rules: { type: "JournalEntry", collection: "journal", inner: ["pages", "JournalEntryPage"] },
  tables: { type: "RollTable", collection: "tables", inner: ["results", "TableResult"] },
  macros: { type: "Macro", collection: "macros", inner: undefined },
} as const;
export type PackName = keyof typeof PACKS;

export interface Entry {
  _id: string;
  name: string;
  img?: string;
  pages?: Entry[];
  results?: Entry[];
  [field: string]: unknown;
}
export type Packs = Record<PackName, Entry[]>;

/** The same in every build, so that a GM's links outlast an update. */
export function idFor(...names: string[]): string {
  return createHash("sha256").update(names.join("/")).digest("hex").slice(0, 16);
}

export function innerEntries(pack: PackName, entry: Entry): Entry[] {
  const { inner } = PACKS[pack];
  return (inner && entry[inner[0]]) ?? [];
}

export function uuidOf(pack: PackName, id: string, innerId?: string): string {
  const { type, inner } = PACKS[pack];
  return ["Compendium", MODULE_ID, pack, type, id, ...(inner && innerId ? [inner[1], innerId] : [])].join(".");
}

export function link(uuid: string, label: string): string {
  return `@UUID[${uuid}]{${label}}`;
}
