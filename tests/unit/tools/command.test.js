import { expect, onTestFinished, test } from "vitest";
import { readCommand } from "../../../tools/cli/command.ts";
import { serve } from "../../../tools/cli/serve.ts";
import { folderWith } from "./folders.js";

test.each([
  [[], { name: "serve" }],
  [["--port", "8080"], { name: "serve", port: 8080 }],
  [["--port=65535"], { name: "serve", port: 65535 }],
  [["install"], { name: "install" }],
  [["install", "My Data"], { name: "install", folder: "My Data" }],
  [["install", "--help"], { name: "help" }],
])("reads the arguments %j", (args, command) => {
  expect(readCommand(args)).toEqual(command);
});

test.each(["65536", "-1", "80.5", "0x50", "http", ""])('refuses the port "%s"', (port) => {
  expect(() => readCommand([`--port=${port}`])).toThrow(`not "${port}"`);
});

test.each([
  [["instal"], 'no command "instal"'],
  [["--prot", "80"], "--prot"],
  [["--port"], "argument missing"],
  [["install", "My", "Data"], "Put quotes around"],
  [["install", "--port", "80"], "takes no --port"],
])("refuses %j, and shows the usage", (args, cause) => {
  expect(() => readCommand(args)).toThrow(new RegExp(`${cause}.*Usage:`, "s"));
});

async function serveTable(port) {
  const served = await serve(folderWith({ "index.html": "table" }), port);
  onTestFinished(() => served.server.close().closeAllConnections());
  return served;
}

test("serves on loopback alone", async () => {
  const { server, url } = await serveTable(0);
  expect(server.address().address).toBe("127.0.0.1");
  expect(await (await fetch(`${url}?core=14`)).text()).toBe("table");
  expect((await fetch(`${url}missing.js`)).status).toBe(404);
});

test("refuses a port in use when it was asked for, and finds another when it was not", async () => {
  const first = await serveTable();
  const { port } = first.server.address();
  await expect(serveTable(port)).rejects.toThrow(`Port ${port} is in use`);
  expect((await serveTable()).url).not.toBe(first.url);
});

test("says when the table has not been built", async () => {
  await expect(serve(folderWith(), 0)).rejects.toThrow("npm run build:table");
});
