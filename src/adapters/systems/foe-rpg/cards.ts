import { plainRoll } from "../../../foundry/dice.ts";
import { type ActorDoc, findToken, type ItemDoc, type MessageDoc } from "../../../foundry/documents.ts";
import { given } from "../../../rules/values/field.ts";
import { Refusal, text } from "../../../rules/values/text.ts";
import type { SystemAttack, SystemShot } from "../../adapter.ts";
import { at, listAt, numberAt, settingOf, textAt } from "../../reading/sheet.ts";
import { areasOf, partsFor, STEPS } from "./body.ts";
import { isMelee } from "./offers.ts";
import { countedWith } from "./penalties.ts";
import { readWeapon, remarksOn, uncounted, within } from "./weapons.ts";

const TEST = "flags.foe-rpg.test";

const RESULTS = new Map<string, "critical" | "success" | "failure" | "fumble">([
  ["crit-success", "critical"],
  ["success", "success"],
  ["fail", "failure"],
  ["crit-fail", "fumble"],
]);

/** The steps that the system takes for each called shot. */
const CALLED = new Map(
  Object.entries({
    head: 2,
    flLeg: 1,
    frLeg: 1,
    rlLeg: 1,
    rrLeg: 1,
    wings: 1,
    wingsSpread: 0,
    horn: 3,
    eye: 4,
    heart: 4,
  }),
);

const succeeded = (message: MessageDoc): boolean => textAt(message, `${TEST}.result`).endsWith("success");

export function isAttack(message: MessageDoc): boolean {
  return Boolean(at(message, `${TEST}.attack`));
}

/** The torso is the dialog's default, so it is no aim unless it cost steps. */
function calledShot(attack: unknown, victim: ActorDoc | undefined): { called?: string[]; steps: number } {
  const location = textAt(attack, "called");
  const label = textAt(attack, "area");
  const areas = victim && label ? areasOf(victim) : [];
  const area = areas.find(({ name, countsAs }) => name === label && countsAs === partsFor(location)[0]);
  if (area)
    return area.id === "torso" && area.aim === 0 ? { steps: 0 } : { called: [area.id], steps: 0 - (area.aim ?? 0) };
  const steps = CALLED.get(location);
  if (steps === undefined) return { steps: 0 };
  const parts = partsFor(location.replace("Spread", ""));
  return { called: parts.length > 0 ? parts : [location], steps };
}

/** A vehicle's gun is the vehicle's item, though its gunner speaks. */
function weaponOf(test: unknown, attacker: ActorDoc): ItemDoc | undefined {
  const uuid = textAt(test, "itemUuid");
  if (!textAt(at(test, "attack"), "vehicle")) return attacker.items.get(uuid.split(".").at(-1) ?? "");
  return (fromUuidSync(uuid as never, { strict: false }) as ItemDoc | null) ?? undefined;
}

/** Whether one of the system's optional rules bears on a hit. */
function isUnderOptionalRule(item: ItemDoc, victim: ActorDoc | undefined): boolean {
  const matters = {
    armorDegradation: victim?.items.some(
      (each) => at(each, "type") === "armor" && at(each, "system.equipped") === true,
    ),
    weaponDegradation: numberAt(item, "system.wear"),
    specialAmmo: textAt(item, "system.ammoType"),
  };
  return Object.entries(matters).some(([rule, yes]) => Boolean(yes) && settingOf("foe-rpg", rule) === true);
}

/** An attack that follows rules which only the system has stays its own. */
export function readAttack(
  message: MessageDoc,
  attacker: ActorDoc,
  targeted: readonly string[],
  carried: readonly string[],
): SystemAttack<"equestria"> | undefined {
  const test = at(message, TEST);
  const attack = at(test, "attack");
  // A reroll keeps the first roll's targets, whoever is targeted by now.
  const targets = listAt(attack, "targets").filter((uuid) => typeof uuid === "string");
  const target = targets[0] ?? targeted[0];
  const victim = findToken(target)?.actor ?? undefined;
  const cover = at(attack, "cover");
  // It is keyed by uuid, whose dots may have been expanded when it was stored.
  const barrier: unknown =
    Object.entries(cover ?? {}).find(([uuid]) => uuid === target)?.[1] ?? at(cover, target ?? "");
  const item = weaponOf(test, attacker);
  const isDodged = Boolean(message.id) && at(victim, "flags.foe-rpg.luckDodge") === message.id;
  const isSpell = at(test, "magic") === true || (item !== undefined && (item.type as string) !== "weapon");
  const isBlast = at(attack, "aoe") === true;
  const isTheirs = [
    isSpell || isDodged,
    at(attack, "tkThrow"),
    at(victim, "system.isVehicle"),
    at(barrier, "blocked"),
    !isBlast && (numberAt(barrier, "dt") ?? 0) > 0,
    !isBlast && targets.length > 1,
    item && isUnderOptionalRule(item, victim),
    item && uncounted(attacker, item, textAt(test, "result") === "crit-success").length > 0,
  ];
  if (isTheirs.some(Boolean)) return undefined;

  const roll = plainRoll(message)?.total;
  const base = numberAt(test, "baseTn");
  const sheetSteps = STEPS.get(textAt(test, "step"));
  const sheetResult = RESULTS.get(textAt(test, "result"));
  if (!item) throw new Refusal("equestria.refusal.weaponGone");
  if (roll === undefined || base === undefined || sheetSteps === undefined || !sheetResult)
    throw new Refusal("equestria.refusal.unreadable");

  const weapon = readWeapon(attacker, item, textAt(attack, "formula"));
  const { called, steps } = calledShot(attack, victim);
  const { criticalPercent = 100 } = weapon.values;
  const shot: SystemShot<"equestria"> = {
    roll,
    verdict: succeeded(message),
    target,
    called,
    counted: countedWith(attacker, textAt(item, "system.skill"), carried),
    landed: at(attack, "random") === true ? partsFor(textAt(attack, "hit.loc")) : undefined,
    values: given({
      base,
      flat: numberAt(test, "mod") ?? 0,
      sheetSteps,
      sheetAimSteps: steps,
      sheetResult,
      sats: at(attack, "sats") === true,
      wings: textAt(attack, "called") === "wingsSpread" ? ("spread" as const) : undefined,
      criticalPercent: at(attack, "sats") === true && isMelee(item) ? within(2 * criticalPercent, 1, 1000) : undefined,
    }),
  };
  const doubts = [...remarksOn(item), ...(targets.length > 1 ? [text("host.foe.targets")] : [])];
  const replaces = textAt(test, "prevId") || undefined;
  return { weapon: { ...weapon, doubts }, shots: [shot], ranges: weapon.ranges ?? [], replaces };
}

export function dodges(message: MessageDoc): string | undefined {
  return (succeeded(message) && textAt(message, `${TEST}.luckDodge.of`)) || undefined;
}

/** Older damage cards do not name their attack, and count for the weapon's latest before them. */
export function hasRolledDamage(attack: MessageDoc): boolean {
  const weapon = textAt(attack, `${TEST}.itemUuid`);
  const log = game.messages.contents.toSorted((a, b) => a.timestamp - b.timestamp);
  let isLatest = true;
  return log.slice(log.findIndex(({ id }) => id === attack.id) + 1).some((message) => {
    if (weapon === textAt(message, `${TEST}.itemUuid`)) isLatest = false;
    const card = at(message, "flags.foe-rpg.damage") ?? at(message, "flags.foe-rpg.wounds");
    const named = at(card, "attackMsg");
    return named === undefined ? isLatest && weapon !== "" && textAt(card, "itemUuid") === weapon : named === attack.id;
  });
}
