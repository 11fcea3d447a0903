import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { filesIn, INVENTORY_FILE, takeInventory } from "../cli/inventory.ts";

interface Media {
  type: string;
  url: string;
  caption: string;
}

type ReleaseFields = Partial<
  Record<"version" | "url" | "readme" | "changelog" | "bugs" | "manifest" | "download", string> & { media: Media[] }
>;

const SCREENSHOTS = {
  "docs/images/demo.gif": "A player attacks and picks a part, and the GM applies the hit",
  "docs/images/card.png": "A hit card in the chat",
  "docs/images/plan-editor.png": "The body plan editor",
};

/** The manifest's fields for a tagged release. Without a repository there is a version, and no address. */
export function releaseFields({ tag, repository }: { tag?: string; repository?: string }): ReleaseFields {
  if (tag === undefined) {
    if (repository !== undefined) throw new Error("--repository needs --tag, which names the release to download.");
    return {};
  }
  const version = /^v?(\d+\.\d+\.\d+)$/.exec(tag)?.[1];
  if (!version) throw new Error(`--tag must look like v1.2.3, not "${tag}".`);
  if (repository === undefined) return { version };

  const url = /^(https:\/\/[^/\s]+\/[\w.-]+\/[\w.-]+?)(\.git)?\/?$/.exec(repository)?.[1];
  if (!url) throw new Error(`--repository must look like https://<host>/<owner>/<name>, not "${repository}".`);
  return {
    version,
    url,
    readme: `${url}/blob/${tag}/README.md`,
    changelog: `${url}/blob/${tag}/CHANGELOG.md`,
    bugs: `${url}/issues`,
    media: Object.entries(SCREENSHOTS).map(([path, caption]) => ({
      type: "screenshot",
      url: `${url}/raw/${tag}/${path}`,
      caption,
    })),
    // Foundry looks for updates at the manifest's address, so that one follows the latest release.
    manifest: `${url}/releases/latest/download/module.json`,
    download: `${url}/releases/download/${tag}/module.zip`,
  };
}

/** Writes the `module.json` and `module.zip` that Foundry's installer expects. */
export function writeRelease(source: string, outDir: string, fields: ReleaseFields): void {
  const staging = join(outDir, "module");
  rmSync(staging, { recursive: true, force: true });
  cpSync(source, staging, { recursive: true });

  const built = JSON.parse(readFileSync(join(source, "module.json"), "utf8")) as object;
  const manifest = `${JSON.stringify({ ...built, ...fields }, null, 2)}\n`;
  for (const folder of [staging, outDir]) writeFileSync(join(folder, "module.json"), manifest);
  writeFileSync(join(staging, INVENTORY_FILE), JSON.stringify(takeInventory(staging), null, 2));

  const files = filesIn(staging).map((path) => [path, readFileSync(join(staging, path))] as const);
  writeFileSync(join(outDir, "module.zip"), zipSync(Object.fromEntries(files), { level: 9 }));
  rmSync(staging, { recursive: true });
}
