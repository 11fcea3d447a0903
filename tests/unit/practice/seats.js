import { openTable } from "../../../practice/headless.ts";

const manifest = { id: "probe", version: "1.0.0", socket: true };

/** A table in Node with a GM and a player seated. Each seat is its Foundry globals, plus `client`. */
export async function seated(options = {}) {
  const table = openTable({ seed: 1, manifest, ...options });
  const sit = async (user, name) => {
    const client = table.seat(user, name);
    await client.start();
    await table.hub.settled();
    const actor = (token) => client.canvas.scene.tokens.getName(token).actor;
    return { ...client.globals, client, actor };
  };
  return { hub: table.hub, table, sit, gm: await sit("gm"), player: await sit("player") };
}

export function heard(seat, hook) {
  const calls = [];
  seat.Hooks.on(hook, (...args) => void calls.push(args));
  return calls;
}
