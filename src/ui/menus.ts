import { MODULE } from "../foundry/flags.ts";
import { LANGUAGE_PREFIX } from "../foundry/language.ts";
import { notifyError } from "../foundry/notify.ts";
import { currentRuleset } from "../foundry/settings.ts";
import { systemDefaults } from "../adapters/current.ts";
import { RULESET_FOR_ANY_GAME } from "../rules/rulesets.ts";

// The windows behind the buttons in Foundry's settings. Each loads when it is first opened.

export async function openPlanImport(): Promise<void> {
  const { PlanEditor } = await import("./plan-editor/plan-editor.ts");
  const editor = new PlanEditor();
  await editor.show();
  await editor.showImport();
}

async function openPlanEditor(): Promise<void> {
  const { PlanEditor } = await import("./plan-editor/plan-editor.ts");
  await new PlanEditor().show();
}

async function openSheetMapping(): Promise<void> {
  const { SheetMapping } = await import("./windows/sheet-mapping.ts");
  await new SheetMapping().show();
}

async function openItemKinds(): Promise<void> {
  const { ItemKinds } = await import("./windows/item-kinds.ts");
  await new ItemKinds().show();
}

async function openClearConditions(): Promise<void> {
  const { ClearConditions } = await import("./windows/clear-conditions.ts");
  await new ClearConditions().show();
}

function registerMenu(key: string, icon: string, open: () => Promise<void>): void {
  // Foundry wants an application's class, and only ever calls `render` on it.
  class Launcher extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      await open().catch(notifyError);
      return this;
    }
  }
  const menuText = (what: string): string => `${LANGUAGE_PREFIX}setting.${key}.${what}`;
  game.settings.registerMenu(MODULE, `${key}Menu`, {
    name: menuText("name"),
    label: menuText("label"),
    hint: menuText("hint"),
    icon,
    type: Launcher,
    restricted: true,
  });
}

export function registerMenus(): void {
  registerMenu("paths", "fa-solid fa-link", openSheetMapping);
  registerMenu("plans", "fa-solid fa-bug", openPlanEditor);
  // A game system that deals its own damage has no item that is told by its name.
  if (systemDefaults()?.ruleset !== RULESET_FOR_ANY_GAME.id || currentRuleset() !== RULESET_FOR_ANY_GAME)
    registerMenu("items", "fa-solid fa-tags", openItemKinds);
  registerMenu("clear", "fa-solid fa-broom", openClearConditions);
}
