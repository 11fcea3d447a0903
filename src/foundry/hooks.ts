import { MODULE } from "./flags.ts";

/** Foundry's own signatures, without the types' list of hook names. */
interface AnyHooks {
  on: (hook: string, listener: (...args: never[]) => unknown) => number;
  off: (hook: string, id: number) => void;
  call: (hook: string, data: object) => boolean;
  callAll: (hook: string, data: object) => boolean;
}
const hooks = (): AnyHooks => Hooks;

/** Listens to several hooks until the returned function is called. */
export function listen(names: readonly string[], listener: (...args: never[]) => unknown): () => void {
  const ids = names.map((name) => [name, hooks().on(name, listener)] as const);
  return () => {
    for (const [name, id] of ids) hooks().off(name, id);
  };
}

// Listeners get a copy, so that none can change a card behind the referee's back.
export function mayProceed(hook: "preLocate" | "preApply", data: object): boolean {
  return hooks().call(`${MODULE}.${hook}`, structuredClone(data));
}

export function announce(hook: "locate" | "apply", data: object): void {
  hooks().callAll(`${MODULE}.${hook}`, structuredClone(data));
}
