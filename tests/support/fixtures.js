import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FORMAT } from "../../src/foundry/flags.ts";
import { MODULE } from "./headless-table.js";

const folderOf = (format) => join(import.meta.dirname, `../fixtures/format-${format}`);

export const FORMATS = Array.from({ length: FORMAT }, (_, index) => index + 1);

export const readFixture = (format, file) => readFileSync(join(folderOf(format), file), "utf8");

export const worldsOf = (format) =>
  readdirSync(join(folderOf(format), "worlds")).map((file) => file.replace(".json", ""));

/** Gives the options of its `table`, the `ids` that its play returned, and what was `stored`. */
export const loadWorld = (format, name) => JSON.parse(readFixture(format, `worlds/${name}.json`));

/** Every document that holds flags of the module's. Those of an unlinked token's actor are in the token. */
export function flaggedIn({ collections }) {
  return Object.entries(collections).flatMap(([path, documents]) =>
    Object.entries(documents).flatMap(([id, source]) => {
      const flags = (source?.delta ?? source)?.flags?.[MODULE];
      const uuid = source?.delta ? `${path}.${id}.Actor.${source.actorId}` : `${path}.${id}`;
      return flags ? [{ uuid, flags }] : [];
    }),
  );
}
