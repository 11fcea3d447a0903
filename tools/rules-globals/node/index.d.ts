// All that the rules may assume beyond the language: globals that browsers and Node share.
// The folder is called "node" because Papa Parse's types ask for that name, and would bring in the whole of Node.

declare function structuredClone<T>(value: T): T;

declare class TextDecoder {
  constructor(encoding?: string, options?: { fatal?: boolean; ignoreBOM?: boolean });
  decode(bytes?: ArrayBufferLike | ArrayBufferView): string;
}

declare class TextEncoder {
  encode(text?: string): Uint8Array<ArrayBuffer>;
}
