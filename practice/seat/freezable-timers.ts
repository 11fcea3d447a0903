import type { Connection } from "../shared/protocol.ts";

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
  const cancel = (id?: number): void => {
    cleared.add(id);
    clear(id);
  };
  Object.assign(window, {
    setTimeout: freezable(window.setTimeout.bind(window)),
    setInterval: freezable(window.setInterval.bind(window)),
    clearTimeout: cancel,
    clearInterval: cancel,
  });
}
