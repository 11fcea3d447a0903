import { TableError } from "./table-error.ts";

export const MAX_BYTES = 1024 * 1024;

export type Source = string | ArrayBuffer | ArrayBufferView;

/** Bytes 0x80 to 0x9F of Windows-1252, which some versions of Node decode as control codes. */
const WINDOWS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
/** UTF-8 that was read as Windows-1252, such as "Â½". */
const MISREAD = new RegExp(`[ÂÃ][${WINDOWS}\xa0-\xbf]|[âï][${WINDOWS}\xa0-\xbf]{2}`, "g");

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? "utf-16be" : "utf-8";
}

function fromBytes(source: Exclude<Source, string>): string {
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

function reread(garbled: string): string {
  const byteOf = (char: string): number => (WINDOWS.includes(char) ? 0x80 + WINDOWS.indexOf(char) : char.charCodeAt(0));
  return new TextDecoder().decode(Uint8Array.from(garbled, byteOf));
}

function sizeOf(source: unknown): number {
  if (typeof source === "string")
    return source.length > MAX_BYTES ? source.length : new TextEncoder().encode(source).length;
  if (typeof source === "object" && source && "byteLength" in source) return Number(source.byteLength);
  throw new TableError({ key: "table.input" });
}

/** The text of a file or a paste in any common encoding, with Unix line ends and no byte-order mark. */
export function decode(source: Source): string {
  if (sizeOf(source) > MAX_BYTES) throw new TableError({ key: "table.tooBig" });
  const text = typeof source === "string" ? source : fromBytes(source);
  if (text.includes("\0")) throw new TableError({ key: "table.binary" });
  return text
    .replace(/[\x80-\x9f]/g, (char) => WINDOWS.charAt(char.charCodeAt(0) - 0x80))
    .replace(MISREAD, reread)
    .replace(/[\ufeff\u200b]/g, "")
    .replace(/\r\n?/g, "\n");
}
