import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { chardet } from "jschardet";
import { MAX_BYTES } from "./coverage.ts";
import { TableError } from "./table-error.ts";

// The detector is large, so nothing that a paste needs may import this file.

/** With more code pages to choose from, the detector mistakes short Western tables for them. */
const includeEncodings = ["utf-8", "utf-8-sig", "utf-16", "windows-1252", "gb18030"];

export function textOfBytes(source: ArrayBuffer | ArrayBufferView): string {
  if (source.byteLength > MAX_BYTES) throw new TableError({ key: "table.tooBig" });
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  const { encoding } = chardet.detect(bytes, { includeEncodings, maxBytes: MAX_BYTES });
  if (encoding === null) throw new TableError({ key: "table.binary" });
  return legacyHookDecode(bytes, encoding);
}
