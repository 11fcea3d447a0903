// Where the manual is in the module's compendium. The build reads this too, so it uses nothing of Foundry.

export const MANUAL_ID = "hitlocManual0000";
export const FIRST_PAGE = "getting-started";

/** The id of the journal page that is made of `docs/<name>.md`. */
export function manualPageId(name: string): string {
  return name.replaceAll("-", "").padEnd(16, "0").slice(0, 16);
}

/** By a window's class, its page of the manual and perhaps a heading there. `player` replaces that for a player. */
export const WINDOW_HELP: Record<string, { topic: string; player?: string }> = {
  AimWindow: { topic: "player-guide#aiming" },
  AttackWindow: { topic: "gm-guide#npc-attacks", player: "player-guide#attacking" },
  BodyWindow: { topic: "conditions#the-body-window" },
  BumpDialog: { topic: "player-guide#moving-a-hit" },
  ClearConditions: { topic: "troubleshooting#switching-it-off" },
  CoverWindow: { topic: "cover" },
  HealWindow: { topic: "gm-guide#healing", player: "player-guide#healing" },
  HurtWindow: { topic: "gm-guide#damage-without-an-attack" },
  ItemKinds: { topic: "game-systems#items-that-are-known-by-name" },
  PlanEditor: { topic: "body-plans" },
  ReportWindow: { topic: "troubleshooting#the-self-check" },
  SheetMapping: { topic: "settings#sheet-mapping" },
};
