import { MODULE } from "../foundry/flags.ts";
import { LANGUAGE_PREFIX } from "../foundry/language.ts";
import { notifyError } from "../foundry/notify.ts";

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
  registerMenu("clear", "fa-solid fa-broom", openClearConditions);
}
