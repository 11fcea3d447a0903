import { notify } from "../../foundry/notify.ts";
import { text } from "../../rules/values/text.ts";

// Tells whether this tab's copy of the world can be trusted. It cannot if the browser suspended the tab, or if the
// server has not answered a write.

const HEARTBEAT_MS = 500;
/** A gap this long between heartbeats means that the tab was suspended. Another tab takes over after 1200 ms. */
const ASLEEP_MS = 1100;
/** A call with no answer from the server after this long counts as lost. */
const LOST_MS = 20_000;

let lastHeartbeat = Infinity;
let hasSlept = false;
let waking: Promise<unknown> | undefined;
let lostCalls = 0;
let pendingCalls = 0;

/** Thrown when this tab is no longer the writer. The next writer carries on from what is stored. */
export class Replaced extends Error {}

function heartbeat(): void {
  hasSlept ||= Date.now() - lastHeartbeat > ASLEEP_MS;
  lastHeartbeat = Date.now();
}

export function watchForSleep(): void {
  heartbeat();
  setInterval(heartbeat, HEARTBEAT_MS);
}

/**
 * After the tab was suspended, waits for one round trip to the server. The answer arrives after every update that the
 * tab missed, such as another tab's claim to be the writer.
 */
export async function awake(): Promise<void> {
  heartbeat();
  if (hasSlept) waking = withServerTimeout(game.time.sync()).finally(() => (waking = undefined));
  hasSlept = false;
  await waking;
}

/** Whether a call to the server is lost. Foundry updates its local documents only when the server answers. */
export function isOutOfDate(): boolean {
  return lostCalls > 0;
}

export function isWriting(): boolean {
  return pendingCalls > 0;
}

/** Waits for the server. When no answer comes, the GM is told, and this tab is out of date until one does. */
export function withServerTimeout<T>(call: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    let isLate = false;
    pendingCalls++;
    const timer = setTimeout(() => {
      isLate = true;
      if (lostCalls++ === 0) notify(text("noGM.lost"), "error", { permanent: true });
      reject(new Replaced());
    }, LOST_MS);
    void call.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      pendingCalls--;
      if (isLate) lostCalls--;
    });
  });
}
