import { Client, type ClientOptions } from "./client/client.ts";
import { Hub, type HubOptions } from "./hub/hub.ts";
import { chooseWorld, type WorldChoice } from "./worlds/index.ts";

export type TableOptions = WorldChoice & Omit<HubOptions, "world"> & Omit<ClientOptions, "connection" | "host">;

export interface HeadlessTable {
  hub: Hub;
  /** Connects a seat. Run the module's script against its `globals`, then call its `start()`. */
  seat(user: string, name?: string): Client;
}

/** The table without a browser. */
export function openTable(options: TableOptions = {}): HeadlessTable {
  const { host, settings } = chooseWorld(options);
  const hub = new Hub({ ...options, world: host.world, settings: { ...settings, ...options.settings } });
  return { hub, seat: (user, name) => new Client({ ...options, host, connection: hub.connect(user, name) }) };
}
