import * as v from "valibot";
import type { ActorDoc, ItemDoc, MessageDoc } from "../../../foundry/documents.ts";
import { hasFlag, readFlag } from "../../../foundry/flags.ts";
import { given } from "../../../rules/field.ts";
import { ShortText, whole } from "../../../rules/input.ts";
import { shortened } from "../../../rules/limits.ts";
import { shareOf } from "../../../rules/shot.ts";
import type { HostAttack } from "../../host.ts";
import { at, numberAt, textAt } from "../../reading/sheet.ts";
import { hitsArea, MOST_ROUNDS, readWeapon } from "./weapons.ts";

const FIRE = new Map(Object.entries({ SemiAuto: "single", ThreeRoundBurst: "burst", FullAuto: "auto" } as const));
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

/** What the system adds to a ranged attack at a chosen area. */
const CALLED = -4;

/** One attack roll as the roller's client saw it, since the system's card names no attacker, weapon or target. */
const Note = v.object({
  weapon: ShortText,
  damage: v.optional(ShortText),
  /** The dice alone. */
  roll: whole(),
  target: v.optional(ShortText),
  aim: v.optional(ShortText),
  values: v.object({
    ref: whole(),
    skill: whole(),
    accuracy: whole(),
    cool: v.optional(whole()),
    situation: whole(),
    melee: v.boolean(),
    fire: v.picklist([...FIRE.values()]),
    difficulty: v.optional(v.picklist([...DIFFICULTIES.values()])),
    rounds: v.optional(whole(1, MOST_ROUNDS)),
    burstRounds: v.optional(whole(1, 3)),
    burstBonus: v.optional(whole()),
    autoBonus: v.optional(whole()),
  }),
});
export type Note = v.InferOutput<typeof Note>;

/** What the sheet's dialog was confirmed with. */
export interface Order {
  item: ItemDoc;
  actor: ActorDoc;
  fire: Note["values"]["fire"];
  /** Melee has none. */
  difficulty: number | undefined;
  aim: string | undefined;
  multiplier: number | undefined;
  /** The tokens between which full auto is shared. One that was only counted has no uuid. */
  targets: (string | undefined)[];
}

/** Gives undefined for what stays the system's: suppressive fire, martial arts, area weapons, and unknown choices. */
export function readOrder(item: ItemDoc, options: unknown, tokens: unknown): Order | undefined {
  const { actor } = item;
  if (!actor || hitsArea(item) || textAt(item, "system.attackType") === "Martial") return undefined;
  const { melee } = readWeapon(actor, item).values;
  const fire = melee ? "single" : FIRE.get(textAt(options, "fireMode"));
  const difficulty = melee ? undefined : DIFFICULTIES.get(textAt(options, "range"));
  const area = textAt(options, "targetArea");
  if (!fire || (!melee && !difficulty) || (area && !PARTS.has(area))) return undefined;
  const named = (Array.isArray(tokens) ? tokens : []).map((token) => canvas.scene?.tokens.get(textAt(token, "id")));
  const length = Math.min(named.length || numberAt(options, "targetsCount") || 1, MOST_ROUNDS);
  return {
    item,
    actor,
    fire,
    difficulty,
    aim: PARTS.get(area),
    multiplier: melee ? CYBERLIMBS.get(textAt(options, "cyberTerminus")) : undefined,
    targets: fire === "auto" ? Array.from({ length }, (_, place) => named[place]?.uuid) : [undefined],
  };
}

/** The rounds of a burst or of full auto, and what the system added to the roll for them. */
function fireValues({ item, fire, difficulty = 0, targets }: Order, place: number): Partial<Note["values"]> {
  const rate = numberAt(item, "system.rof") ?? 1;
  const ready = Math.min(numberAt(item, "system.shotsLeft") ?? rate, rate);
  const upTo = (most: number): number => Math.max(1, Math.min(Math.ceil(ready), most));
  if (fire === "burst") return { burstRounds: upTo(3), burstBonus: [15, 20].includes(difficulty) ? 3 : 0 };
  if (fire === "single") return {};
  const steps = Math.floor(ready / 10);
  return {
    rounds: upTo(Math.min(shareOf(rate, { place, shares: targets.length }), MOST_ROUNDS)),
    autoBonus: difficulty === 10 ? 0 : difficulty === 15 ? steps : 0 - steps,
  };
}

/**
 * Takes the system's total apart, so that the ruleset can put its own called shot in place of the system's.
 * Call it before the rounds are spent. A roll that was made with no rounds left gives undefined.
 */
export function noteRoll(order: Order, place: number, rolled: unknown): Note | undefined {
  const { item, actor, fire, difficulty, aim, multiplier } = order;
  const [total, roll] = [numberAt(rolled, "total"), numberAt(rolled, "dice.0.total")];
  const isEmpty = fire === "auto" && (numberAt(item, "system.shotsLeft") ?? 1) <= 0;
  if (total === undefined || roll === undefined || isEmpty) return undefined;

  const { name, damage, values } = readWeapon(actor, item);
  const { skill = 0, accuracy = 0, melee = false } = values;
  const [ref = 0, cool] = ["ref", "cool"].map((stat) => numberAt(at(actor, "system.stats"), `${stat}.total`));
  const fired = fireValues(order, place);
  const counted = (fired.burstBonus ?? fired.autoBonus ?? 0) + (aim && !melee ? CALLED : 0);
  const situation = total - roll - ref - skill - accuracy - counted;
  const note = v.safeParse(Note, {
    weapon: shortened(name),
    damage: damage && multiplier ? `(${damage}) * ${multiplier}` : damage,
    roll,
    target: order.targets[place],
    aim,
    values: { ref, skill, accuracy, cool, situation, melee, fire, difficulty, ...fired },
  });
  return note.success ? note.output : undefined;
}

export function isNoted(message: MessageDoc): boolean {
  return hasFlag(message, "sheetAttack");
}

export function readAttack(message: MessageDoc): HostAttack<"fuzion"> | undefined {
  const note = readFlag(message, "sheetAttack", Note);
  if (!note) return undefined;
  const { weapon, damage, roll, target, aim, values } = note;
  const asks = values.difficulty === undefined ? ["difficulty" as const] : [];
  return {
    weapon: { name: weapon, damage, damageTypes: [], values: {} },
    shots: [{ roll, target, called: aim ? [aim] : [], asks, values: given(values) }],
  };
}
