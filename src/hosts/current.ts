import { isStatus } from "../foundry/generations.ts";
import type { Host } from "./host.ts";
import { SYSTEMS } from "./systems/index.ts";

let builtIn: Host | undefined;
let registered: Host | undefined;
let loading: Promise<void> | undefined;

/** Only this world's adapter is ever fetched. */
export function loadHost(): Promise<void> {
  loading ??= (async (): Promise<void> => {
    builtIn = await SYSTEMS[game.system.id]?.load();
  })();
  return loading;
}

/** An adapter for another game system than this world's is ignored, so that a module may register several. */
export function registerHost(adapter: Host): void {
  if (adapter.id === game.system.id) registered = adapter;
}

export function usualRuleset(): string | undefined {
  return SYSTEMS[game.system.id]?.ruleset;
}

export function knownHost(): Host | undefined {
  return registered ?? builtIn;
}

export function host(): Host {
  return knownHost() ?? { id: game.system.id };
}

export function hostStatus(status: string): string | undefined {
  return [host().statuses?.[status], status].find((id) => id !== undefined && isStatus(id));
}
