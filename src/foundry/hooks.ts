import type { HitLocationsHooks } from "../api-types.ts";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  // eslint-disable-next-line @typescript-eslint/no-namespace
  namespace Hooks {
    interface HookConfig extends HitLocationsHooks {
      // Foundry's types lack this one.
      getChatMessageContextOptions: (log: unknown, entries: object[]) => void;
      // Dice So Nice shows this user no dice if `blind` is set.
      diceSoNiceRollStart: (message: string | null, context: { blind?: boolean }) => void;
    }
  }
}

type Hook = keyof HitLocationsHooks;

/** Listens to several hooks until the returned function is called. */
export function listen(names: readonly Hooks.HookName[], listener: (...args: never[]) => unknown): () => void {
  const ids = names.map((name) => [name, Hooks.on(name, listener)] as const);
  return () => {
    for (const [name, id] of ids) Hooks.off(name, id);
  };
}

/** Whether no listener cancelled. Listeners get a copy of the report, so that none can change a card. */
export function callHook<H extends Hook>(hook: H, ...report: Parameters<HitLocationsHooks[H]>): boolean {
  const name: Hook = hook;
  return Hooks.call(name, ...structuredClone(report));
}

/** As `callHook`, for a hook that cannot be cancelled. */
export function callAllHooks<H extends Hook>(hook: H, ...report: Parameters<HitLocationsHooks[H]>): void {
  const name: Hook = hook;
  Hooks.callAll(name, ...structuredClone(report));
}
