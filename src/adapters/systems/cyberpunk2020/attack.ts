import * as v from "valibot";
import type { ActorDoc, ItemDoc, MessageDoc } from "../../../foundry/documents.ts";
import { hasFlag, readFlag } from "../../../foundry/flags.ts";
import { given } from "../../../rules/values/field.ts";
import { ShortText, whole } from "../../../rules/values/input.ts";
import { shortened } from "../../../rules/values/limits.ts";
import { shareOf } from "../../../rules/attack/shot.ts";
import type { SystemAttack, Weapon } from "../../adapter.ts";
import { asNumber, at, numberAt, textAt } from "../../reading/sheet.ts";
import { askSystem, isFrom12, numbersOf } from "./release.ts";
import {
  ammunitionDoubts,
  canSpray,
  hitsArea,
  isMelee,
  MOST_ROUNDS,
  readWeapon,
  roundsReady,
  specialAmmunition,
} from "./weapons.ts";

const FIRE = new Map(Object.entries({ SemiAuto: "semi", ThreeRoundBurst: "burst", FullAuto: "auto" } as const));
const DIFFICULTIES = new Map(
  Object.entries({ RangePointBlank: 10, RangeClose: 15, RangeMedium: 20, RangeLong: 25, RangeExtreme: 30 }),
);
const PARTS = new Map(
  Object.entries({
    Head: "head",
    Torso: "chest",
    lArm: "left-arm",
    rArm: "right-arm",
    lLeg: "left-leg",
    rLeg: "right-leg",
  }),
);
const CYBERLIMBS = new Map(Object.entries({ CyberTerminusX2: 2, CyberTerminusX3: 3 }));

/** One attack roll as the roller's client saw it, since the system's card names no attacker, weapon or target. */
const Rolled = v.object({
  weapon: ShortText,
  item: v.nullish(ShortText),
  damage: v.optional(ShortText),
  /** The dice alone. */
  roll: whole(),
  target: v.optional(ShortText),
  aim: v.optional(ShortText),
  ammunition: v.optional(ShortText),
  values: v.object({
    ref: whole(),
    skill: whole(),
    accuracy: whole(),
    cool: v.optional(whole()),
    situation: whole(),
    melee: v.boolean(),
    fire: v.picklist(["single", ...FIRE.values()]),
    difficulty: v.optional(v.picklist([...DIFFICULTIES.values()])),
    rounds: v.optional(whole(1, MOST_ROUNDS)),
    burstRounds: v.optional(whole(1, 3)),
    piercing: v.optional(v.boolean()),
    fullAtPointBlank: v.optional(v.boolean()),
  }),
});

/** A fumble stays the system's, whose card says what went wrong. It is noted because it uses up an aim. */
const FUMBLE = "fumble";
const Note = v.union([v.literal(FUMBLE), Rolled]);
export type Note = v.InferOutput<typeof Note>;

/** What the sheet's dialog was confirmed with. */
export interface Order {
  item: ItemDoc;
  actor: ActorDoc;
  /** As it was when the dialog was confirmed. */
  weapon: Weapon<"fuzion">;
  /** The dialog's choices, as the system is to be given them. */
  options: object;
  fire: v.InferOutput<typeof Rolled>["values"]["fire"];
  aim: string | undefined;
  /** The rounds that full auto has to share. */
  rounds: number;
  /** The tokens between which full auto is shared. One that was only counted has no uuid. */
  targets: (string | undefined)[];
}

/** Gives undefined for what stays the system's, since a card could not count it. */
export function readOrder(item: ItemDoc, chosen: unknown, tokens: unknown): Order | undefined {
  const { actor } = item;
  const melee = isMelee(item);
  if (!actor || hitsArea(item) || (melee && textAt(numbersOf(item), "attackType") === "Martial")) return undefined;
  // The dialog opens on full auto even for a pistol.
  const isPistol = textAt(chosen, "fireMode") === "FullAuto" && !canSpray(item);
  const options = { ...(chosen as object), ...(isPistol && { fireMode: "SemiAuto" }) };
  const fire = melee ? "single" : FIRE.get(textAt(options, "fireMode"));
  const area = textAt(options, "targetArea");
  if (!fire || (area && !PARTS.has(area))) return undefined;
  const named = (Array.isArray(tokens) ? tokens : []).map((token) => canvas.scene?.tokens.get(textAt(token, "id")));
  const length = Math.min(named.length || numberAt(options, "targetsCount") || 1, MOST_ROUNDS);
  const targets = fire === "auto" ? Array.from({ length }, (_, place) => named[place]?.uuid) : [undefined];
  // 1.2 puts all the targets on one card, and works the ammunition into the damage.
  if (isFrom12() && (targets.length > 1 || specialAmmunition(actor, item))) return undefined;
  return {
    item,
    actor,
    weapon: readWeapon(actor, item),
    options,
    fire,
    aim: PARTS.get(area),
    rounds: roundsReady(item),
    targets,
  };
}

/** What the system adds for the called shot and the fire mode, both of which the ruleset counts itself. */
function countedBySystem(item: ItemDoc, options: object): number {
  const sumFor = (choices: object): number => {
    const terms = askSystem(item, isMelee(item) ? "__meleeModTerms" : "__shootModTerms", choices);
    return (terms as unknown[]).reduce<number>((sum, term) => sum + (asNumber(term) ?? 0), 0);
  };
  return sumFor(options) - sumFor({ ...options, targetArea: "", fireMode: "SemiAuto" });
}

/**
 * Takes the system's total apart. `options` are those of this one roll, in which a later release has put the target's
 * share of the rounds and the measured range. Call it before the rounds are spent.
 */
export function noteRoll(order: Order, place: number, options: object, rolled: unknown): Note | undefined {
  const { item, actor, aim, targets } = order;
  const [total, roll] = [numberAt(rolled, "total"), numberAt(rolled, "dice.0.total")];
  const { name, damage, values } = order.weapon;
  const { skill = 0, accuracy = 0, melee = false, burstRounds, piercing, fullAtPointBlank } = values;
  const difficulty = melee ? undefined : DIFFICULTIES.get(textAt(options, "range"));
  if (total === undefined || roll === undefined || (!melee && !difficulty)) return undefined;
  if (roll === 1 && values.fumbles) return FUMBLE;

  const [ref = 0, cool] = ["ref", "cool"].map((stat) => numberAt(at(actor, "system.stats"), `${stat}.total`));
  const situation = total - roll - ref - skill - accuracy - countedBySystem(item, options);
  const multiplier = melee ? CYBERLIMBS.get(textAt(options, "cyberTerminus")) : undefined;
  const fire = values.fire ?? order.fire;
  const share = numberAt(options, "fullAutoRoundsFired") ?? shareOf(order.rounds, { place, shares: targets.length });
  // A target for whom no round is left fails the check, and stays the system's.
  const rounds = fire === "auto" ? Math.min(share, order.rounds) : undefined;
  const loaded = specialAmmunition(actor, item);
  const note = v.safeParse(Rolled, {
    weapon: shortened(name),
    item: item.id,
    damage: damage && multiplier ? `(${damage}) * ${multiplier}` : damage,
    roll,
    target: targets[place],
    aim,
    ammunition: loaded && shortened(loaded.name),
    values: {
      ref,
      skill,
      accuracy,
      cool,
      situation,
      melee,
      fire,
      difficulty,
      rounds,
      burstRounds,
      piercing,
      fullAtPointBlank,
    },
  });
  return note.success ? note.output : undefined;
}

export function isNoted(message: MessageDoc): boolean {
  return hasFlag(message, "sheetAttack");
}

export function showsOwnHits(message: MessageDoc): boolean {
  return isNoted(message) && at(message, "flags.hit-locations.sheetAttack") !== FUMBLE;
}

export function readAttack(message: MessageDoc): SystemAttack<"fuzion"> | undefined {
  const note = readFlag(message, "sheetAttack", Note);
  if (!note || note === FUMBLE) return undefined;
  const { weapon, damage, roll, target, aim, ammunition, values } = note;
  const asks = values.difficulty === undefined ? ["difficulty" as const] : [];
  return {
    weapon: {
      name: weapon,
      item: note.item ?? null,
      damage,
      damageTypes: [],
      ...ammunitionDoubts(ammunition),
      values: { as2020: true },
    },
    shots: [{ roll, target, called: aim ? [aim] : [], asks, values: given({ ...values, shots: 1 }) }],
  };
}
