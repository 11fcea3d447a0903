import type { Connection } from "../shared/protocol.ts";

/** Makes the frame's timers wait while the hub has the seat frozen. */
export function makeTimersFreezable(connection: Connection): void {
  const freezable =
    (start: (task: () => void, ms?: number) => unknown) =>
    (task: (...args: unknown[]) => void, ms?: number, ...args: unknown[]): unknown =>
      start(() => connection.whenAwake(() => task(...args)), ms);
  Object.assign(window, {
    setTimeout: freezable(setTimeout.bind(window)),
    setInterval: freezable(setInterval.bind(window)),
  });
}
