import type { ActorDoc, ItemDoc, MessageDoc } from "../foundry/documents.ts";
import { isStatus, specialStatus } from "../foundry/generations.ts";
import { currentRuleset, optionsOf, setting } from "../foundry/settings.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { Refusal } from "../rules/values/text.ts";
import type { HitPoints, SystemAdapter } from "./adapter.ts";
import { type BuiltInSystem, SYSTEMS } from "./systems/index.ts";
import { conditionById } from "../rules/rulesets.ts";

declare module "./adapter.ts" {
  interface FoundryDocuments {
    actor: ActorDoc;
    item: ItemDoc;
    message: MessageDoc;
    roll: Roll;
  }
}

let builtIn: SystemAdapter | undefined;
let registered: SystemAdapter | undefined;
let isLoaded = false;
const waiting: (() => void)[] = [];
const changeListeners: (() => void)[] = [];

function builtInSystem(): BuiltInSystem | undefined {
  return SYSTEMS.find(({ id }) => id === game.system.id);
}

/** Fetches the built-in adapter of this world's game system, if it has one. Foundry goes on starting meanwhile. */
export async function loadAdapter(): Promise<void> {
  const system = builtInSystem();
  if (system) builtIn = await system.load();
  isLoaded = true;
  if (builtIn && !registered) for (const listener of changeListeners) listener();
  // One job that fails must not hold back the others.
  for (const job of waiting.splice(0)) queueMicrotask(job);
}

export function isAdapterLoaded(): boolean {
  return isLoaded;
}

/** Runs a job once the adapter has loaded, which is at once if it has. */
export function whenAdapterLoaded(job: () => void): void {
  if (isLoaded) job();
  else waiting.push(job);
}

/** Calls the listener whenever another adapter takes over, by being loaded or registered. */
export function onAdapterChanged(listener: () => void): void {
  changeListeners.push(listener);
}

/** An adapter for another game system than this world's is ignored, so that a module may register several. */
export function registerHost(adapter: SystemAdapter): void {
  if (adapter.id !== game.system.id || adapter === registered) return;
  registered = adapter;
  for (const listener of changeListeners) listener();
}

/** What the settings need to know of the game system. It can be asked before the adapter has loaded. */
export function systemDefaults(): Pick<SystemAdapter, "ruleset" | "attacksOptional" | "options"> | undefined {
  return registered ?? builtIn ?? builtInSystem();
}

/** The game system's whole adapter, whatever the settings say. Refuses while it loads, so that no sheet is misread. */
export function knownAdapter(): SystemAdapter | undefined {
  if (!isLoaded) throw new Refusal("refusal.loading");
  return registered ?? builtIn;
}

/** Whether the GM has left the attacks from this game system's sheets to the system. */
export function sheetAttacksAreOff(): boolean {
  return knownAdapter()?.attacksOptional === true && !setting("sheetAttacks");
}

function withoutAttacks(whole: SystemAdapter): SystemAdapter {
  return { ...whole, isAttack: undefined, readAttack: undefined, takeover: undefined };
}

/** Under a ruleset that is not its own, an adapter reads the sheets and leaves the game system's attacks alone. */
function fitToRuleset(whole: SystemAdapter, ruleset: Ruleset): SystemAdapter {
  if (whole.ruleset === undefined || whole.ruleset === ruleset.id) return whole;
  // A ruleset that locates damage rolls needs the game system's own, so those stay plain rolls.
  const locatesAttackRolls = ruleset.trigger === "attackRoll";
  return {
    ...withoutAttacks(whole),
    ruleset: undefined,
    weapons: undefined,
    watchDamage: undefined,
    watchAttacks: undefined,
    hitPoints: undefined,
    resolvesItself(message): boolean {
      if (whole.isAttack?.(message)) return true;
      return locatesAttackRolls && whole.resolvesItself?.(message) === true;
    },
  };
}

/** The last result of `adapter()`, with all that it depends on. */
let cache:
  { known: SystemAdapter | undefined; ruleset: Ruleset; attacksOff: boolean; fitted: SystemAdapter } | undefined;

/** The adapter for this world, without the members that the settings switch off. */
export function adapter(): SystemAdapter {
  const known = knownAdapter();
  const ruleset = currentRuleset();
  const attacksOff = sheetAttacksAreOff();
  if (cache?.ruleset !== ruleset || cache.known !== known || cache.attacksOff !== attacksOff) {
    const whole = known ?? { id: game.system.id };
    cache = { known, ruleset, attacksOff, fitted: fitToRuleset(attacksOff ? withoutAttacks(whole) : whole, ruleset) };
  }
  return cache.fitted;
}

/**
 * What starts a hit under a ruleset that leaves hitting to the game system: its adapter's `reports`, a drop of a token's
 * `bars`, or damage `rolls` where the module takes the damage. With `none`, the system has locations of its own.
 * Undefined under the other rulesets, which need the attack roll.
 */
export function damageSource(): "reports" | "bars" | "rolls" | "none" | undefined {
  const ruleset = currentRuleset();
  if (ruleset.trigger !== "damageRoll") return undefined;
  if (adapter().hasOwnLocations) return "none";
  if (adapter().watchDamage) return "reports";
  return ruleset.damage.isLeftToSystem(optionsOf(ruleset)) ? "bars" : "rolls";
}

/** Whether this world locates damage once the game system has applied it. */
export function followsDamage(): boolean {
  return damageSource() === "reports" || damageSource() === "bars";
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

/** The registered status that one of our conditions sets, if any. */
export function statusOfCondition(condition: string): string | undefined {
  const { id, status, resembles } = conditionById(condition);
  if (!status) return adapter().statuses?.[id] === undefined ? undefined : systemStatus(id);
  // A game system that rolls its own attacks has its own rules for a status, which a mere likeness must not set off.
  return resembles && currentRuleset().trigger === "damageRoll" ? undefined : systemStatus(status);
}

/** How hit points are changed through the game system. Rulesets with attack rolls keep health by their own rules. */
export function systemHitPoints({ trigger }: Ruleset): HitPoints | undefined {
  return trigger === "damageRoll" ? adapter().hitPoints : undefined;
}

export function isImmune(actor: ActorDoc, condition: string): boolean {
  const status = adapter().isImmune && (statusOfCondition(condition) ?? adapter().statuses?.[condition]);
  return status !== undefined && adapter().isImmune?.(actor, status) === true;
}
