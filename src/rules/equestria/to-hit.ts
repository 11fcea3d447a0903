import { findPart, type Part, partName } from "../body-plan.ts";
import { numberOf } from "../field.ts";
import type { BystanderRole } from "../shot.ts";
import { signed, text, type Text, type TextKey } from "../text.ts";
import type { AttackValues, Shot, Situation } from "./fields.ts";
import { chanceAt, MFD } from "./mfd.ts";
import { isBlast, isFromSheet, isShot, weaponIs } from "./weapons.ts";
import { disabled, suffers } from "./wounds.ts";

const BLINDED = -25;

export function aimSteps({ aim = 0, like }: Part, { wings = "folded", bellyUp }: AttackValues): number {
  const exposed = (like === "wing" && wings !== "folded") || (like === "genitals" && bellyUp === true);
  return 0 - aim - Number(exposed);
}

function closeQuarters(values: AttackValues): number {
  const { adjacent, grip, spray } = values;
  if (adjacent !== true || weaponIs(values, "melee") || !weaponIs(values, "wielded")) return 0;
  if (grip === "telekinesis" || grip === "upright") return 0;
  return Number(grip === "saddle") + Number(spray !== true);
}

/** The indexes of the bystanders in a role that this attack endangers. */
export function endangered({ bystanders, shot }: Situation, role: BystanderRole): number[] {
  const applies = role === "area" ? isBlast(shot.values) : isShot(shot.values);
  const rankOf = (index: number): number => bystanders[index]?.rank ?? index;
  return bystanders
    .flatMap((each, index) => (applies && each.role === role ? [index] : []))
    .sort((a, b) => rankOf(a) - rankOf(b));
}

export function coverAgainst({ values, cover }: Shot): string[] {
  return isShot(values) && values.flanked !== true ? cover : [];
}

export interface Difficulty {
  steps: number;
  /** Nothing was added to what a sheet rolled against. */
  isAsRolled: boolean;
  /** The chance of a hit, had the shot been `easier` steps easier. */
  chance: (easier?: number) => number;
  notes: Text[];
}

export function difficulty(situation: Situation): Difficulty {
  const { shot, attacker, target } = situation;
  const { values } = shot;
  const aimed = findPart(target.plan, shot.aim);
  const wielded = weaponIs(values, "wielded");
  const hampered = (kind: string, steps: number): number => (disabled(attacker, kind) > 0 ? steps : 0);
  // A sheet's MFD holds its own penalties for crippling and for a point-blank shot.
  const unlessCounted = (steps: number, isCounted = isFromSheet(values)): number => (isCounted ? 0 : steps);
  const { sheetSteps = 0, sheetAimSteps = 0, sheetCountsHead = false, sheetCountsArms = false } = values;
  const aim = aimed ? aimSteps(aimed, values) : 0;
  // A sheet stops at 1/10, where giving its called shot back could forgive steps that it never showed.
  const givenBack = sheetSteps === MFD.tenth ? Math.min(sheetAimSteps, aim) : sheetAimSteps;

  const harder: [Text, number][] = [
    [text("equestria.modifier.sheet"), sheetSteps - givenBack],
    [text("equestria.modifier.aim", aimed && { part: partName(aimed) }), aim],
    [text("field.steps"), numberOf(values, "steps", 0)],
    [text("equestria.modifier.close"), unlessCounted(closeQuarters(values))],
    [text("equestria.modifier.allies"), endangered(situation, "line").length],
    [
      text("equestria.modifier.head"),
      unlessCounted(hampered("head", values.weaponKind === "spell" ? 2 : 1), sheetCountsHead),
    ],
    [text("equestria.modifier.torso"), unlessCounted(weaponIs(values, "physical") ? hampered("torso", 2) : 0)],
    [
      text("equestria.modifier.legs"),
      unlessCounted(wielded && values.grip === "saddle" ? disabled(attacker, "leg") : 0),
    ],
    [text("equestria.modifier.arms"), unlessCounted(wielded ? disabled(attacker, "arm") : 0, sheetCountsArms)],
    [text("equestria.modifier.horn"), unlessCounted(values.weaponKind === "spell" ? hampered("horn", 2) : 0)],
    [text("condition.disoriented.name"), Number(suffers(attacker, "disoriented"))],
  ];
  const flat: [Text, number][] = [
    [text("field.flat"), numberOf(values, "flat", 0)],
    [text("condition.blinded.name"), suffers(attacker, "blinded", "lost-eye") ? BLINDED : 0],
  ];

  const sum = (lines: [Text, number][]): number => lines.reduce((total, [, amount]) => total + amount, 0);
  const working = (key: TextKey, lines: [Text, number][]): Text[] =>
    lines.flatMap(([name, amount]) => (amount === 0 ? [] : [text(key, { name, amount: signed(amount) })]));
  const steps = sum(harder);
  return {
    steps,
    isAsRolled: steps === sheetSteps && sum(flat) === numberOf(values, "flat", 0),
    chance: (easier = 0) => chanceAt(numberOf(values, "base"), steps - easier, sum(flat)),
    notes: [...working("equestria.steps", harder), ...working("working.modifier", flat)],
  };
}
