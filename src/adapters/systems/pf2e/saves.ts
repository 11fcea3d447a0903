import type { SystemSaves } from "../../adapter.ts";
import { at, numberAt, settingOf } from "../../reading/sheet.ts";

const SAVES = { fortitude: "PF2E.SavesFortitude", reflex: "PF2E.SavesReflex", will: "PF2E.SavesWill" };

/** The number of the shipped body plans, which stands for an ordinary DC. */
const ORDINARY = 11;
const SUCCESS = 2;

interface Statistic {
  roll: (options: { dc: number; skipDialog: true; createMessage: false }) => Promise<Roll.Evaluated<Roll> | null>;
}

/** The game's DC for a level: 15 at level 1, 27 at 10 and 40 at 20. */
function levelDC(level: number): number {
  const countsLevel = settingOf("pf2e", "proficiencyVariant") !== true;
  return 14 + Math.floor(level / 3) + (countsLevel ? level : 0);
}

export const saves: SystemSaves = {
  usual: "fortitude",
  names: () => Object.fromEntries(Object.entries(SAVES).map(([id, key]) => [id, game.i18n.localize(key)])),
  difficulty(actor, written) {
    const level = Math.max(numberAt(actor, "system.details.level.value") ?? 0, 0);
    return levelDC(level) + written - ORDINARY;
  },
  async roll(actor, save, dc) {
    const statistic = at(actor, `saves.${save}`) as Statistic | undefined;
    const roll = await statistic?.roll({ dc, skipDialog: true, createMessage: false });
    const degree = numberAt(roll, "degreeOfSuccess");
    return roll && degree !== undefined ? { roll, passed: degree >= SUCCESS } : undefined;
  },
};
