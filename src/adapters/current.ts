import type { MessageDoc } from "../foundry/documents.ts";
import { isStatus, specialStatus } from "../foundry/generations.ts";
import { currentRuleset, setting } from "../foundry/settings.ts";
import type { SystemAdapter } from "./adapter.ts";
import { SYSTEMS } from "./systems/index.ts";

let registered: SystemAdapter | undefined;

/** An adapter for another game system than this world's is ignored, so that a module may register several. */
export function registerHost(adapter: SystemAdapter): void {
  if (adapter.id === game.system.id) registered = adapter;
}

export function knownAdapter(): SystemAdapter | undefined {
  return registered ?? SYSTEMS.find(({ id }) => id === game.system.id);
}

/** Whether the GM has left the attacks from this game system's sheets to the system. */
export function sheetAttacksAreOff(): boolean {
  return knownAdapter()?.attacksOptional === true && !setting("sheetAttacks");
}

/** The adapter for this world. Under a ruleset that is not its own, its sheets are read and its attacks left alone. */
export function adapter(): SystemAdapter {
  const whole: SystemAdapter = knownAdapter() ?? { id: game.system.id };
  const { isAttack: _isAttack, readAttack: _attack, takeover: _takeover, ...withoutAttacks } = whole;
  const known: SystemAdapter = sheetAttacksAreOff() ? withoutAttacks : whole;
  const { ruleset, resolvesItself, weapons: _weapons, ...sheets } = withoutAttacks;
  if (ruleset === undefined || ruleset === currentRuleset().id) return known;
  // Rules that locate damage rolls want the game system's own.
  const isLeftAlone = (message: MessageDoc): boolean =>
    currentRuleset().trigger === "attackRoll" && Boolean(resolvesItself?.(message));
  return { ...sheets, resolvesItself: (message) => Boolean(known.isAttack?.(message)) || isLeftAlone(message) };
}

/** What d20 systems call Foundry's statuses. */
const D20_STATUSES = new Map([
  ["blind", "blinded"],
  ["stun", "stunned"],
  ["restrain", "restrained"],
]);

/** The registered status that shows one of Foundry's. An adapter's own choice comes first. */
export function systemStatus(status: string): string | undefined {
  return [adapter().statuses?.[status], specialStatus(status), status, D20_STATUSES.get(status)].find(
    (id) => id !== undefined && isStatus(id),
  );
}
