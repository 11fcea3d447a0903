import type { Connection } from "../shared/protocol.ts";

/** The table is not settled while a timeout this short is pending, as it is a pause in the middle of some work. */
const PAUSE_MS = 300;

/** Makes the frame's timers wait while the hub has the seat frozen. One that is cleared meanwhile never runs. */
export function makeTimersFreezable(connection: Connection): void {
  const cleared = new Set<unknown>();
  const clear = clearTimeout.bind(window);
  const freezable =
    (start: (task: () => void, ms?: number) => number) =>
    (task: (...args: unknown[]) => unknown, ms?: number, ...args: unknown[]): number => {
      const id = start(() => connection.whenAwake(() => cleared.has(id) || task(...args)), ms);
      return id;
    };
  const startTimeout = window.setTimeout.bind(window);
  const tracked = (task: () => void, ms = 0): number => {
    const id = startTimeout(task, ms);
    if (ms <= PAUSE_MS) void connection.track(new Promise((resolve) => startTimeout(resolve, ms)));
    return id;
  };
  const cancel = (id?: number): void => {
    cleared.add(id);
    clear(id);
  };
  Object.assign(window, {
    setTimeout: freezable(tracked),
    setInterval: freezable(window.setInterval.bind(window)),
    clearTimeout: cancel,
    clearInterval: cancel,
  });
}
