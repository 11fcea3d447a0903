import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";

const LOOPBACK = "127.0.0.1";
const USUAL_PORT = 3013;
const ANY_PORT = 0;

const PORT_TROUBLE: Partial<Record<string, string>> = {
  EADDRINUSE: "is in use",
  EACCES: "is not open to this user",
};

export function readPort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) {
    throw new Error(`The port must be a whole number from 1 to 65535, or 0 for any free one, not "${text}".`);
  }
  return Number(text);
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (cause) {
    const trouble = PORT_TROUBLE[(cause as NodeJS.ErrnoException).code ?? ""];
    throw trouble ? new Error(`Port ${port} ${trouble}. Pick another with --port.`, { cause }) : cause;
  }
  return (server.address() as AddressInfo).port;
}

export async function freePort(): Promise<number> {
  const server = createServer();
  const port = await listen(server, ANY_PORT);
  await once(server.close(), "close");
  return port;
}

/** Serves the built practice table on loopback. With no port given, a free one stands in if the usual one is taken. */
export async function serve(folder: string, port?: number): Promise<{ server: Server; url: string }> {
  if (!existsSync(join(folder, "index.html"))) {
    throw new Error(`There is no practice table in ${folder}. Build it with "npm run build:table".`);
  }
  const server = createServer(sirv(folder, { dev: true, etag: true }));
  const listening =
    port === undefined ? listen(server, USUAL_PORT).catch(() => listen(server, ANY_PORT)) : listen(server, port);
  return { server, url: `http://${LOOPBACK}:${await listening}/` };
}
