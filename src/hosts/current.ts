import type { MessageDoc } from "../foundry/documents.ts";
import { isStatus, specialStatus } from "../foundry/generations.ts";
import { type Behaviour, BEHAVIOURS, currentRuleset, setting } from "../foundry/settings.ts";
import type { Host } from "./host.ts";
import { SYSTEMS } from "./systems/index.ts";

let registered: Host | undefined;

/** An adapter for another game system than this world's is ignored, so that a module may register several. */
export function registerHost(adapter: Host): void {
  if (adapter.id === game.system.id) registered = adapter;
}

export function knownHost(): Host | undefined {
  return registered ?? SYSTEMS.find(({ id }) => id === game.system.id);
}

/** The automatic behaviours that mean something in this game system. */
export function usableBehaviours(): Behaviour[] {
  return BEHAVIOURS.map(({ id }) => id).filter((id) => (id !== "sheetAttacks" && id !== "blasts") || knownHost()?.[id]);
}

/** The adapter for this world. Under a ruleset that is not its own, its sheets are read and its attacks left alone. */
export function host(): Host {
  const adapter = knownHost() ?? { id: game.system.id };
  const known = adapter.sheetAttacks && setting("sheetAttacks") ? { ...adapter, ...adapter.sheetAttacks } : adapter;
  const {
    ruleset,
    isAttack,
    resolvesItself,
    readAttack: _attack,
    weapons: _weapons,
    takeover: _takeover,
    ...sheets
  } = known;
  if (ruleset === undefined || ruleset === currentRuleset().id) return known;
  // Rules that locate damage rolls want the game system's own.
  const isLeftAlone = (message: MessageDoc): boolean =>
    !currentRuleset().leavesHitting && Boolean(resolvesItself?.(message));
  return { ...sheets, resolvesItself: (message) => Boolean(isAttack?.(message)) || isLeftAlone(message) };
}

/** What d20 systems call Foundry's statuses. */
const D20_STATUSES = new Map([
  ["blind", "blinded"],
  ["stun", "stunned"],
  ["restrain", "restrained"],
]);

/** The registered status that shows one of Foundry's. An adapter's own choice comes first. */
export function hostStatus(status: string): string | undefined {
  return [host().statuses?.[status], specialStatus(status), status, D20_STATUSES.get(status)].find(
    (id) => id !== undefined && isStatus(id),
  );
}
