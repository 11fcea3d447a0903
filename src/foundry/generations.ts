import { valueAt } from "./documents.ts";

/** Everything that differs between Foundry v13 and v14. */
const isV14 = (): boolean => game.release.generation >= 14;

export const PRIVACIES = ["public", "gm", "blind", "self"] as const;
export type Privacy = (typeof PRIVACIES)[number];

/** The roll mode chosen under the chat log: `gmroll` in v13, `gm` in v14. One that a package added may be a secret. */
export function chosenPrivacy(): Privacy {
  const mode = String(game.settings.get("core", (isV14() ? "messageMode" : "rollMode") as "rollMode"));
  if (mode === "ic") return "public";
  return PRIVACIES.find((privacy) => mode === privacy || mode === `${privacy}roll`) ?? "gm";
}

/** v13 draws an effect on its token when it has a status; v14 must be told. */
export function iconOnToken(shown: boolean): object {
  return isV14() ? { showIcon: shown ? 2 : 0 } : {};
}

/** An effect's changes that add to numbers. */
export function addingChanges(amounts: Record<string, number>): object {
  const entries = Object.entries(amounts);
  return isV14()
    ? { system: { changes: entries.map(([key, value]) => ({ key, type: "add", value })) } }
    : { changes: entries.map(([key, value]) => ({ key, mode: 2, value: String(value) })) };
}

/** The registry is an array in v13, a proxy in v14, and a plain object in some systems. */
function findStatus(id: string): object | undefined {
  return Object.values(CONFIG.statusEffects).find((status) => valueAt(status, "id") === id);
}

/** Every status that a token can have here, named in this user's language. */
export function statuses(): { id: string; name: string; img: string }[] {
  // The proxy of v14 lists a status by its index and by its id.
  return [...new Set(Object.values(CONFIG.statusEffects))].map((status) => {
    const [id = "", name = "", img = ""] = ["id", "name", "img"].map((key) =>
      [valueAt(status, key)].find((value) => typeof value === "string"),
    );
    return { id, name: game.i18n.localize(name || id), img };
  });
}

export function isStatus(id: string): boolean {
  return findStatus(id) !== undefined;
}

/** Some game systems fix the id of a status's effect. The token HUD and the tracker then know it by that id alone. */
export function fixedEffectId(status: string): string | undefined {
  const id = valueAt(findStatus(status) ?? {}, "_id");
  return typeof id === "string" ? id : undefined;
}

/** The game system's name for a status that Foundry itself acts on. */
export function specialStatus(status: string): string | undefined {
  const { BLIND, DEFEATED } = CONFIG.specialStatusEffects;
  return { blind: BLIND, dead: DEFEATED }[status];
}

/** The ways in which a wall stops sight. v14 warns of their old name. */
export function senseTypes(): typeof CONST.WALL_SENSE_TYPES {
  return CONST[(isV14() ? "EDGE_SENSE_TYPES" : "WALL_SENSE_TYPES") as "WALL_SENSE_TYPES"];
}

/** The elevation of a level's floor. v13 has no levels, and one of v14 may be bottomless. */
export function floorOf(scene: Scene.Implementation, level: string | undefined): number | undefined {
  if (!isV14() || level === undefined) return undefined;
  const { levels } = scene as unknown as { levels: Collection<{ elevation: { bottom: number | null } }> };
  const bottom = levels.get(level)?.elevation.bottom ?? -Infinity;
  return Number.isFinite(bottom) ? bottom : undefined;
}

/** The id of the level that this user is looking at. */
export function viewedLevel(): string | undefined {
  return isV14() ? (canvas as unknown as { level?: { id: string } | null }).level?.id : undefined;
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
