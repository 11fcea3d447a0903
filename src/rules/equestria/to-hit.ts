import { findPart, type Part, partName } from "../body-plan.ts";
import { numberOf } from "../field.ts";
import type { Figure } from "../ruleset.ts";
import { type BystanderRole, type Offer, offered, offerName } from "../shot.ts";
import { signed, type Text, text, type TextKey } from "../text.ts";
import type { AttackValues, Shot, Situation } from "./fields.ts";
import { chanceAt, MFD } from "./mfd.ts";
import { isFromSheet, isShot, weaponIs } from "./weapons.ts";
import { disabled, suffers } from "./wounds.ts";

const BLINDED = -25;

export function aimSteps({ aim = 0, like }: Part, { wings = "auto", bellyUp }: AttackValues, isAloft = false): number {
  const areSpread = wings === "auto" ? isAloft : wings !== "folded";
  const exposed = (like === "wing" && areSpread) || (like === "genitals" && bellyUp === true);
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
  const rankOf = (index: number): number => bystanders[index]?.rank ?? index;
  return bystanders
    .flatMap((each, index) => (isShot(shot.values) && each.role === role ? [index] : []))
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

/** What the attacker's injuries cost. A sheet's MFD holds its own penalties for crippling. */
export function injuryOffers({ values, attacker }: { values: AttackValues; attacker: Figure }): Offer[] {
  const { sheetCountsHead, sheetCountsArms, weaponKind, grip } = values;
  const isOurs = !isFromSheet(values);
  const wielded = weaponIs(values, "wielded");
  const isHurt = (kind: string): boolean => disabled(attacker, kind) > 0;
  const steps = [
    ["head", !sheetCountsHead && isHurt("head") && (weaponKind === "spell" ? 2 : 1)],
    ["torso", isOurs && weaponIs(values, "physical") && isHurt("torso") && 2],
    ["legs", isOurs && wielded && grip === "saddle" && disabled(attacker, "leg")],
    ["arms", !sheetCountsArms && wielded && disabled(attacker, "arm")],
    ["horn", isOurs && weaponKind === "spell" && isHurt("horn") && 2],
    ["disoriented", suffers(attacker, "disoriented") && 1],
  ] as const;
  const blinded = { id: "blinded", name: text("condition.blinded.name"), amount: BLINDED, on: true };
  return [
    ...steps.flatMap(([id, amount]): Offer[] =>
      amount ? [{ id, name: text(`equestria.modifier.${id}`), amount, measure: "steps", on: true }] : [],
    ),
    ...(suffers(attacker, "blinded", "lost-eye") ? [blinded] : []),
  ];
}

function placeSteps(situation: Situation): [Text, number][] {
  const { values } = situation.shot;
  return [
    [text("equestria.modifier.close"), isFromSheet(values) ? 0 : closeQuarters(values)],
    [text("equestria.modifier.allies"), endangered(situation, "line").length],
  ];
}

export function placeModifiers(situation: Situation): Text[] {
  return placeSteps(situation).flatMap(([name, count]) => (count > 0 ? text("offer.steps", { name, count }) : []));
}

export function difficulty(situation: Situation): Difficulty {
  const { shot, attacker, target, offers } = situation;
  const { values } = shot;
  const aimed = findPart(target.plan, shot.aim);
  const { sheetSteps = 0, sheetAimSteps = 0 } = values;
  // Injuries are worked out anew, as the GM may have corrected the grip. Their offers only say which are switched off.
  const counting = [...injuryOffers({ values, attacker }), ...offers.filter(({ ofTarget }) => ofTarget)].filter(
    (offer) => !offers.some(({ id, on }) => id === offer.id && !on),
  );
  const aim = aimed ? aimSteps(aimed, values, target.wasAloft) : 0;
  // A sheet stops at 1/10, where giving its called shot back could forgive steps that it never showed.
  const givenBack = sheetSteps === MFD.tenth ? Math.min(sheetAimSteps, aim) : sheetAimSteps;

  const harder: [Text, number][] = [
    [text("equestria.modifier.sheet"), sheetSteps - givenBack],
    [text("equestria.modifier.aim", aimed && { part: partName(aimed) }), aim],
    [text("field.steps"), numberOf(values, "steps", 0)],
    ...placeSteps(situation),
    ...counting.filter(({ measure }) => measure).map((offer): [Text, number] => [offerName(offer), offer.amount]),
  ];
  const flat: [Text, number][] = [
    [text("field.flat"), numberOf(values, "flat", 0)],
    ...offered(counting).map(({ name, amount }): [Text, number] => [name, amount]),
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
