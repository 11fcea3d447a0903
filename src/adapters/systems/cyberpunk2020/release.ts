// What differs between the system's releases. Wherever it can be, the system itself is asked.

import type { ItemDoc } from "../../../foundry/documents.ts";
import { at } from "../../reading/sheet.ts";

/** Calls one of the system's methods. Gives undefined in a release that lacks it. */
export function askSystem(document: object, method: string, ...args: unknown[]): unknown {
  const found: unknown = method in document && Reflect.get(document, method);
  return typeof found === "function" ? found.apply(document, args) : undefined;
}

/** Undefined in a release that lacks it. */
export function systemSetting(key: string): unknown {
  const isThere = game.settings.settings.has(`cyberpunk2020.${key}` as never);
  return isThere ? game.settings.get("cyberpunk2020" as never, key as never) : undefined;
}

/** 1.1 brought cyberweapons, along with fumbles and full damage at point blank. */
export function isFrom11(item: ItemDoc): boolean {
  return "_getWeaponSystem" in item;
}

/** 1.2 brought the automation, whether or not it is switched on. */
export function isFrom12(): boolean {
  return systemSetting("combatAutomation") !== undefined;
}

/** A weapon's numbers. A cyberweapon keeps them apart from the implant's, and has none while it is switched off. */
export function numbersOf(item: ItemDoc): object {
  return askSystem(item, "_getWeaponSystem") ?? at(item, "system") ?? {};
}
