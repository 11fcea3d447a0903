import { execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { freePort } from "../../../tools/cli/serve.ts";
import { DIST, ROOT } from "../../../tools/paths.ts";
import { folderWith, read, write } from "../../unit/tools/folders.js";

const project = mkdtempSync(join(tmpdir(), "hit locations "));
const cli = join(project, "node_modules/hit-locations/build/lib/cli.js");
const options = { cwd: project, encoding: "utf8", stdio: "pipe" };
const node = (...args) => spawnSync(process.execPath, args, options);

beforeAll(() => {
  write(project, { "package.json": '{ "private": true, "type": "module" }' });
  execSync(`npm pack --ignore-scripts --pack-destination "${project}"`, { ...options, cwd: ROOT });
  const tarball = readdirSync(project).find((name) => name.endsWith(".tgz"));
  execSync(`npm install --prefer-offline --no-audit ./${tarball}`, options);
});

afterAll(() => rmSync(project, { recursive: true, force: true }));

test("the command serves the practice table and the module on the port asked for", async () => {
  const port = await freePort();
  const server = spawn(process.execPath, [cli, "--port", String(port)], options);
  const closed = once(server, "close");
  onTestFinished(() => server.kill() && closed);
  const [said] = await Promise.race([once(server.stdout, "data"), once(server.stderr, "data")]);

  const url = `http://127.0.0.1:${port}/`;
  expect(String(said)).toContain(url);
  expect(await (await fetch(url)).text()).toMatch(/<!doctype html>/i);
  const { esmodules } = await (await fetch(`${url}modules/hit-locations/module.json`)).json();
  const script = await fetch(`${url}modules/hit-locations/${esmodules[0]}`);
  expect(script.headers.get("content-type")).toContain("text/javascript");
  expect(node(cli, "--port", String(port))).toMatchObject({ status: 1, stderr: expect.stringContaining("is in use") });
});

test("npx hit-locations install copies the whole module", () => {
  const userData = folderWith({ "Data/": "" });
  execSync(`npx --no hit-locations install "${userData}"`, options);
  const installed = read(join(userData, "Data/modules/hit-locations"));
  expect(installed).toEqual({ ...read(DIST), "files.json": expect.any(String) });
});

test("a wrong folder gets one line and no files", () => {
  const folder = folderWith();
  const { status, stderr } = node(cli, "install", folder);
  expect(status).toBe(1);
  expect(stderr).toMatch(/^.* holds no Data folder.*\n$/);
  expect(readdirSync(folder)).toEqual([]);
});

test("while Foundry runs, its packs are left alone and the command says so", () => {
  const pack = { "packs/retired/000005.ldb": "open" };
  const userData = folderWith({ "Config/options.json.lock/": "" });
  const record = { "files.json": '{ "packs/retired": "an earlier edition" }' };
  const folder = write(join(userData, "Data/modules/hit-locations"), { ...pack, ...record });
  expect(node(cli, "install", userData)).toMatchObject({ status: 1, stderr: expect.stringContaining("Close Foundry") });
  expect(read(folder)).toMatchObject(pack);
});

test("the rules and the table reader work in plain Node", () => {
  write(project, {
    "use.js": `
      import { starFrontiers } from "hit-locations/rules";
      import { readTable } from "hit-locations/tables";
      const { rolled } = starFrontiers.locate({ roll: 15, skill: 0 });
      const { parts } = readTable("name,from,to\\nHead,1,2\\nBody,3,6");
      console.log(JSON.stringify({ rolled, parts }));`,
  });
  const { stdout, stderr } = node("use.js");
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toMatchObject({
    rolled: "chest",
    parts: [
      { name: "Head", from: 1, to: 2 },
      { name: "Body", from: 3, to: 6 },
    ],
  });
});

test("the types stand alone, and catch a wrong call", () => {
  write(project, {
    "use.ts": `
      import type * as api from "hit-locations/api";
      import { starFrontiers } from "hit-locations/rules";
      import { readTable } from "hit-locations/tables";
      export type Api = typeof api;
      declare module "hit-locations/api" {
        interface FoundryDocuments { actor: { name: string } }
      }
      declare const module: api.HitLocationsApi;
      const adapter: api.SystemAdapter<"house"> = { id: "mine", ruleset: "house", race: (actor) => actor.name };
      module.registerHost(adapter);
      // @ts-expect-error A cell is a function.
      module.registerHost({ id: "mine", cell: "system.hp" });
      export const part: string = starFrontiers.locate({ roll: 15, skill: 0 }).rolled;
      // @ts-expect-error A roll is a number.
      starFrontiers.locate({ roll: "15", skill: 0 });
      // @ts-expect-error Parts are a list.
      export const parts: number = readTable("").parts;`,
  });
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const checked = node(tsc, "use.ts", "--noEmit", "--strict", "--module", "nodenext", "--skipDefaultLibCheck");
  expect(checked).toMatchObject({ stdout: "", status: 0 });
});
