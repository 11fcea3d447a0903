import { valueAt } from "./documents.ts";

/** Everything that differs between Foundry v13 and v14. */
const isV14 = (): boolean => game.release.generation >= 14;

export const PRIVACIES = ["public", "gm", "blind", "self"] as const;
export type Privacy = (typeof PRIVACIES)[number];

/** The roll mode chosen under the chat log: `gmroll` in v13, `gm` in v14. */
export function chosenPrivacy(): Privacy {
  const mode = String(game.settings.get("core", (isV14() ? "messageMode" : "rollMode") as "rollMode"));
  return PRIVACIES.find((privacy) => mode.startsWith(privacy)) ?? "public";
}

/** v13 draws an effect on its token when it has a status; v14 must be told. */
export function iconOnToken(shown: boolean): object {
  return isV14() ? { showIcon: shown ? 2 : 0 } : {};
}

/** The registry is an array in v13, a proxy in v14, and a plain object in some systems. */
export function isStatus(id: string): boolean {
  return Object.values(CONFIG.statusEffects).some((status) => valueAt(status, "id") === id);
}

export function contextEntry(
  label: string,
  icon: string,
  visible: (target: HTMLElement) => boolean,
  act: (target: HTMLElement) => void,
): object {
  const tag = `<i class="${icon}"></i>`;
  return isV14()
    ? { label, icon: tag, visible, onClick: (_event: Event, target: HTMLElement) => act(target) }
    : { name: label, icon: tag, condition: visible, callback: act };
}
