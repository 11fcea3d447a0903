import { TextDecoder } from "@exodus/bytes/encoding-browser.js";
import { analyse } from "chardet";
import { MAX_BYTES } from "./coverage.ts";
import type { Note } from "./notes.ts";
import { TableError } from "./table-error.ts";

export type Source = string | ArrayBuffer | ArrayBufferView;

export interface Decoded {
  text: string;
  notes: Note[];
}

function fromBytes(source: Exclude<Source, string>): Decoded {
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  const matches = analyse(bytes);
  const encoding = matches[0]?.name ?? "UTF-8";
  try {
    const text = new TextDecoder(encoding).decode(bytes);
    // A short table gives the library little to go by. Its first choice stands, and any doubt is told.
    const hasRival = matches.slice(1).some(({ name, confidence }) => name === "UTF-8" && confidence > 50);
    const doubtful = (hasRival || !/^UTF|^ISO-8859-1$|1252/.test(encoding)) && /\P{ASCII}/u.test(text);
    return { text, notes: doubtful ? [{ key: "table.encoding", data: { encoding } }] : [] };
  } catch {
    throw new TableError({ key: "table.binary" });
  }
}

function sizeOf(source: unknown): number {
  if (typeof source === "string")
    return source.length > MAX_BYTES ? source.length : new TextEncoder().encode(source).length;
  if (typeof source === "object" && source && "byteLength" in source) return Number(source.byteLength);
  throw new TableError({ key: "table.input" });
}

/** The text of a file or a paste, with Unix line ends and no invisible marks. */
export function decode(source: Source): Decoded {
  if (sizeOf(source) > MAX_BYTES) throw new TableError({ key: "table.tooBig" });
  const { text, notes } = typeof source === "string" ? { text: source, notes: [] } : fromBytes(source);
  if (text.includes("\0")) throw new TableError({ key: "table.binary" });
  return { text: text.replace(/[\ufeff\u200b]/g, "").replace(/\r\n?/g, "\n"), notes };
}
