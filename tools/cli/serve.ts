import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

const LOOPBACK = "127.0.0.1";

async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, LOOPBACK), "listening");
  return (server.address() as AddressInfo).port;
}

export async function freePort(): Promise<number> {
  const server = createServer();
  const port = await listen(server, 0);
  await once(server.close(), "close");
  return port;
}

/** Serves a folder on loopback. Port 0 takes any free one. */
export async function serve(folder: string, port: number): Promise<{ server: Server; url: string }> {
  const server = createServer(sirv(folder, { dev: true, etag: true }));
  return { server, url: `http://${LOOPBACK}:${await listen(server, port)}/` };
}
