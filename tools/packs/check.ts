import { existsSync } from "node:fs";
import { join } from "node:path";
import { MODULE_ID } from "../paths.ts";
import { innerEntries, type PackName, type Packs, uuidOf } from "./entry.ts";

const ID = /^[A-Za-z0-9]{16}$/;
const OWN_FILE = `modules/${MODULE_ID}/`;

/** Throws with every bad id, duplicate id, dead link and missing image. Images are looked for below `root`. */
export function checkPacks(packs: Packs, root: string): void {
  const all = (Object.keys(packs) as PackName[]).flatMap((pack) =>
    packs[pack].flatMap((entry) => [
      {
        entry: { ...entry, pages: undefined, results: undefined },
        where: `${pack}: ${entry.name}`,
        uuid: uuidOf(pack, entry._id),
      },
      ...innerEntries(pack, entry).map((inner) => ({
        entry: inner,
        where: `${pack}: ${entry.name}: ${inner.name}`,
        uuid: uuidOf(pack, entry._id, inner._id),
      })),
    ]),
  );
  const faults = all.flatMap(({ entry, where, uuid }, index) => {
    const { _id, img } = entry;
    const twin = all.slice(0, index).find((other) => other.uuid === uuid);
    const links = [...JSON.stringify(entry).matchAll(/@UUID\[(.*?)(?:#[^\]]*)?\](?:\{(.*?)\})?/g)];
    return [
      !ID.test(_id) && `has the id "${_id}", which is not 16 letters and digits`,
      twin && `has the same id as ${twin.where}`,
      img !== undefined &&
        !(img.startsWith(OWN_FILE) && existsSync(join(root, img.slice(OWN_FILE.length)))) &&
        `has the image ${img}, which the module lacks`,
      ...links.map(([text, target]) => !all.some((other) => other.uuid === target) && `has the dead link ${text}`),
    ].flatMap((fault) => (fault ? `${where} ${fault}.` : []));
  });
  if (faults.length > 0) throw new Error(["The compendium packs were not built.", ...faults].join("\n"));
}
