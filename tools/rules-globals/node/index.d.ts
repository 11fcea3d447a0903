// All that the rules may assume beyond the language: globals that browsers and Node share.
// The folder is called "node" because Papa Parse's types ask for that name, and would bring in the whole of Node.

declare function structuredClone<T>(value: T): T;

// eslint-disable-next-line no-var -- The types of @exodus/bytes look for it on `globalThis`.
declare var TextDecoder: new (encoding: string) => { decode(bytes: ArrayBufferView): string };

declare class TextEncoder {
  encode(text?: string): Uint8Array<ArrayBuffer>;
}
