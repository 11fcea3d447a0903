import * as v from "valibot";
import { Centre } from "../../foundry/blast.ts";
import type { MessageDoc } from "../../foundry/documents.ts";
import { hasFlag, readFlag } from "../../foundry/flags.ts";
import { BodyPlan } from "../../rules/body-plan.ts";
import { HeldCondition } from "../../rules/condition.ts";
import { Values } from "../../rules/field.ts";
import { Affliction, Consequence, Injury, Save } from "../../rules/injury.ts";
import { BYSTANDER_ROLES, Offer, RangeBand, Shot, Strike } from "../../rules/shot.ts";
import { Text, text } from "../../rules/text.ts";
import { WallShelter } from "../../rules/walls.ts";
import { Mark, StoredCause } from "../victim/mark.ts";
import { Dealt } from "../victim/wounds.ts";

const maybeString = v.optional(v.string());
const maybeNumber = v.optional(v.number());

/** Somebody as they were at the roll. `token` and `actor` are uuids. */
const Party = v.object({
  token: maybeString,
  actor: maybeString,
  name: v.string(),
  /** Whether all players may read the name. */
  open: v.boolean(),
  /** Its token was hidden. */
  hidden: v.optional(v.boolean()),
  plan: v.string(),
  conditions: v.array(HeldCondition),
});
export type Party = v.InferOutput<typeof Party>;

/** A change to one number on a sheet. `from` and `to` are planned at first, and what really happened once done. */
const TrackChange = v.object({
  track: v.string(),
  cell: v.object({
    path: v.string(),
    item: maybeString,
    countsUpTo: maybeNumber,
    min: maybeNumber,
    mirror: maybeString,
  }),
  from: v.number(),
  to: v.number(),
  floor: maybeNumber,
  ceiling: maybeNumber,
  /** What was written, where the sheet then held another number. */
  wanted: maybeNumber,
  dealt: v.optional(Dealt),
  /** What healing takes off the wounds of several parts. */
  mends: v.optional(v.array(Dealt)),
});
export type TrackChange = v.InferOutput<typeof TrackChange>;

const ItemData = v.looseObject({ _id: v.string() });

/** What came of one consequence. */
const Outcome = v.object({
  consequence: Consequence,
  roll: maybeNumber,
  /** Whether the victim was spared, by the save or by the GM. */
  spared: v.boolean(),
  overruled: v.boolean(),
  /** `rolled` is the duration or the amount; `effect` is the id of the condition's cause. */
  brought: v.array(
    v.object({
      ...Affliction.entries,
      rolled: maybeNumber,
      effect: maybeString,
      /** The id of the card on which an event goes on to hurt. */
      card: maybeString,
      vetoed: v.optional(v.boolean()),
    }),
  ),
  moves: v.array(TrackChange),
  /** An item that was taken away, kept for Undo. */
  item: v.optional(ItemData),
});
export type Outcome = v.InferOutput<typeof Outcome>;

const Hit = v.object({
  id: v.string(),
  strike: Strike,
  /** The attacker's bump. */
  pick: maybeString,
  /** The GM's corrections. */
  part: maybeString,
  /** A corrected part that the present target lacks, kept in case the target changes again. */
  lackedPart: maybeString,
  damage: maybeNumber,
  ignored: v.array(v.string()),
  skipped: v.optional(v.boolean()),
  /** Undone once, so never applied again without a click on it. */
  undone: v.optional(v.boolean()),
  /** The actor that it was applied to. */
  actor: maybeString,
  /** The damage, as it was really taken. `causes` are the ids of those that it brought without a button. */
  wound: v.optional(
    v.object({
      rolled: v.number(),
      injury: Injury,
      moves: v.array(TrackChange),
      causes: v.optional(v.array(v.string())),
      /** The causes that healing ended or relieved, as they were. */
      cured: v.optional(v.array(StoredCause)),
      /** What followed from the new count of wounds. */
      gained: v.optional(v.array(HeldCondition)),
    }),
  ),
  outcomes: v.array(Outcome),
});
export type Hit = v.InferOutput<typeof Hit>;

const CardShot = v.object({
  ...Shot.entries,
  id: v.string(),
  /** Counts the attacks of a volley. */
  attack: v.number(),
  weapon: v.string(),
  weaponLabel: v.optional(Text),
  attacker: Party,
  target: v.optional(Party),
  /** Hits and dice go by a bystander's index, so one who is spared stays in the list, without a role. */
  bystanders: v.array(
    v.object({
      ...Party.entries,
      role: v.optional(v.picklist(BYSTANDER_ROLES)),
      /** The lower, the nearer to the attacker. */
      rank: maybeNumber,
      /** The GM decided the role, so no survey changes it. */
      placed: v.optional(v.boolean()),
    }),
  ),
  /** The attack fields that the GM corrected, and the values under them. The shot's `values` are the two together. */
  corrections: v.optional(v.object({ values: Values, under: Values })),
  /** A part aimed at that the present target lacks. */
  lackedAim: maybeString,
  /** The moment at which cover that the GM set afterwards stopped it. It follows the cover while that moment lasts. */
  stoppedAt: maybeString,
  /** Corrected hits that a revision took off the card, kept in case another brings them back. */
  shelved: v.optional(v.array(Hit)),
  offers: v.array(Offer),
  /** Of its blast. */
  centre: v.optional(Centre),
  /** By victim's token, the saves against its hurt that have been rolled. */
  saves: v.optional(
    v.array(
      v.object({
        ...Save.entries,
        token: v.string(),
        roll: v.number(),
        passed: v.boolean(),
        overruled: v.optional(v.boolean()),
      }),
    ),
  ),
  /** Present where the shot gains modifiers from its circumstances: the weapon's ranges, and what its sheet counts itself. */
  gains: v.optional(v.object({ ranges: v.array(RangeBand), counted: v.array(v.string()) })),
  /** What the walls hid of the target at the roll. */
  shelter: v.optional(v.array(WallShelter)),
  /** Why the attacker should not have attacked. Automatic mode leaves the shot to the GM. */
  caution: v.optional(Text),
  /** The id of the aim that the attack used up. */
  aimEffect: maybeString,
  /** What the game system has already taken from the target. */
  taken: v.number(),
  /** What the game system took, and the module has given back so as to work the hit out itself. */
  refunded: maybeNumber,
  /** What could not be given back, since it had been healed. The hit does not take it again. */
  healed: maybeNumber,
  /** Doubts for the GM. The shooter also reads those that `isForShooter`. */
  remarks: v.array(Text),
  /** Why it has no hits yet: an attack field that nobody gave, or a refusal. */
  missing: maybeString,
  refusal: v.optional(Text),
  hits: v.array(Hit),
});
export type CardShot = v.InferOutput<typeof CardShot>;

/** One victim's share of an Apply or an Undo, stored before its first write so that any writer can finish it. */
const Operation = v.object({
  id: v.string(),
  hits: v.optional(v.array(v.string())),
  /** In place of `hits`, on the card's single `operation`. */
  hit: maybeString,
  actor: v.string(),
  undo: v.boolean(),
  /** Its hits were applied before, so the `apply` hook does not fire. */
  quiet: v.optional(v.boolean()),
  /** It brings or ends a death, so the combat tracker must follow. */
  concernsDeath: v.boolean(),
  /** Where it brings a death, the standing causes from before. Any that follow from its wounds do not outlast it. */
  standing: v.optional(v.array(v.string())),
  /** In order. One without a `hit` settles what the game system took. */
  moves: v.array(v.object({ ...TrackChange.entries, hit: maybeString })),
  /** The causes to add and to remove. */
  addEffects: v.array(v.object({ id: v.string(), mark: Mark })),
  removeEffects: v.array(v.string()),
  addItems: v.array(ItemData),
  removeItems: v.array(v.string()),
});
export type Operation = v.InferOutput<typeof Operation>;

/** The causes of undone hits, and the damage that healing had given back first. Undoing that healing brings back neither. */
export const Overtaken = v.object({
  actor: v.string(),
  /** The timestamp of the last card at the time, which no player's clock has set. */
  after: v.number(),
  /** By track. Undone healing uses it up, and then has the opposite sign. */
  amounts: v.record(v.string(), v.number()),
  causes: v.array(v.string()),
});
export type Overtaken = v.InferOutput<typeof Overtaken>;

const Card = v.object({
  /** The rules as they were at the roll, with a copy of any plan of the GM's own. */
  ruleset: v.string(),
  options: Values,
  plans: v.array(BodyPlan),
  /** The message that holds the attack roll. */
  source: v.nullable(v.string()),
  /** The user who bumps; nobody when the most dangerous part is taken. */
  chooser: v.nullable(v.string()),
  roller: maybeString,
  /** It was made in automatic mode, so a new writer applies what the last one did not. */
  automatic: v.optional(v.boolean()),
  /** It waited for a GM, so it is never applied automatically. */
  late: v.boolean(),
  dismissed: v.boolean(),
  /** Its hits give back, and were applied as it was posted. */
  heals: v.optional(v.boolean()),
  overtaken: v.optional(v.array(Overtaken)),
  /** The ids of the cards that were posted for the events on this one. */
  follows: v.optional(v.array(v.string())),
  /** Every die ever asked for. A formula that could not be rolled has no total. */
  dice: v.array(
    v.object({
      key: v.string(),
      formula: v.string(),
      total: v.nullable(v.number()),
      /** The dice that count, as they fell. Older cards and very large rolls have none. */
      results: v.optional(v.array(v.object({ faces: v.number(), result: v.number() }))),
    }),
  ),
  shots: v.array(CardShot),
  operations: v.optional(v.array(Operation)),
  /** How an unfinished operation was stored while each hit had its own. `openCard` moves it to `operations`. */
  operation: v.nullable(Operation),
  /** Set on every write, so that a search of a long chat log need not open the cards that are done with. */
  settled: v.optional(v.boolean()),
});
export type Card = v.InferOutput<typeof Card>;

/** A hit with all that it belongs to. */
export interface HitOnCard {
  card: Card;
  shot: CardShot;
  hit: Hit;
}

/** A player can write any flag on their own message, so only a GM's counts. */
export function isCard(message: MessageDoc): boolean {
  return hasFlag(message, "card") && message.author?.isGM === true;
}

export function readCard(message: MessageDoc): Card | undefined {
  return isCard(message) ? readFlag(message, "card", Card) : undefined;
}

export function hitsOf(card: Card): HitOnCard[] {
  return card.shots.flatMap((shot) => shot.hits.map((hit) => ({ card, shot, hit })));
}

export function isTouched(hit: Hit): boolean {
  return hit.wound !== undefined || hit.outcomes.length > 0;
}

export function victimOf({ shot, hit }: HitOnCard): Party | undefined {
  return hit.strike.bystander === undefined ? shot.target : shot.bystanders[hit.strike.bystander];
}

/** The save that a hit's victim has rolled against its hurt. */
export function rolledSave(placed: HitOnCard): NonNullable<CardShot["saves"]>[number] | undefined {
  return placed.shot.saves?.find(({ token }) => token === victimOf(placed)?.token);
}

export const AIM_REMARKS = { noPart: text("doubt.aimPart"), otherTarget: text("doubt.aimTarget") };

/** Whether a remark is about the roll itself, and so holds for any target. */
export function isAboutRoll({ key }: Text): boolean {
  return key === "doubt.modifier" || key === "doubt.fall";
}

export function isForShooter(remark: Text): boolean {
  return remark.key === "doubt.modifier" || Object.values(AIM_REMARKS).some(({ key }) => key === remark.key);
}

/** The unfinished operations. */
export function operationsOf({ operations = [], operation }: Card): Operation[] {
  if (!operation) return operations;
  const { hit = "", moves, ...rest } = operation;
  return [...operations, { ...rest, hits: [hit], moves: moves.map((move) => ({ ...move, hit })) }];
}

/** The ids of the causes that a hit has brought. */
export function causesBrought({ wound, outcomes }: Hit): string[] {
  return [
    ...(wound?.causes ?? []),
    ...outcomes.flatMap(({ brought }) => brought.flatMap(({ effect }) => effect ?? [])),
  ];
}
