import { Client, type ClientOptions } from "./client/client.ts";
import { VERSIONS } from "./client/versions.ts";
import { Hub, type HubOptions } from "./hub/hub.ts";
import { chooseWorld, type WorldChoice } from "./worlds/index.ts";

export type TableOptions = WorldChoice &
  Omit<HubOptions, "world" | "discarded"> &
  Omit<ClientOptions, "connection" | "host">;

export interface HeadlessTable {
  hub: Hub;
  /** Connects a seat. Run the module's script against its `globals`, then call its `start()`. `own` overrides the table's options. */
  seat(user: string, name?: string, own?: Partial<ClientOptions>): Client;
}

/** The table without a browser. */
export function openTable(options: TableOptions = {}): HeadlessTable {
  const { host, settings } = chooseWorld(options);
  const { discarded } = VERSIONS[options.core ?? 14];
  const hub = new Hub({ ...options, discarded, world: host.world, settings: { ...settings, ...options.settings } });
  return {
    hub,
    seat: (user, name, own) => new Client({ ...options, ...own, host, connection: hub.connect(user, name) }),
  };
}
