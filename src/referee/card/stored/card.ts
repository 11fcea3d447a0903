import * as v from "valibot";
import { Centre } from "../../../foundry/blast.ts";
import type { MessageDoc } from "../../../foundry/documents.ts";
import { hasFlag, peekFlag, readFlag } from "../../../foundry/flags.ts";
import { BodyPlan } from "../../../rules/body/body-plan.ts";
import { StoredCause } from "../../../rules/conditions/cause.ts";
import { ConditionOnPart } from "../../../rules/conditions/condition.ts";
import { Values } from "../../../rules/values/field.ts";
import { InflictedCondition, Consequence, Injury, Save } from "../../../rules/damage/injury.ts";
import {
  Blast,
  BYSTANDER_ROLES,
  Hurt,
  SituationalModifier,
  RangeBand,
  Shot,
  LocationResult,
} from "../../../rules/attack/shot.ts";
import { Span } from "../../../rules/attack/span.ts";
import { Text } from "../../../rules/values/text.ts";
import { WallCover } from "../../../rules/attack/walls.ts";
import { InHand } from "../../creature/weapons.ts";
import { ItemData, Operation } from "./operation.ts";

// What a chat card stores in its flags. A card has shots (one attack roll at one target), a shot has hits (one bullet
// or blow each), and an applied hit has a wound (its damage) and outcomes (its saves and conditions).

const maybeString = v.optional(v.string());
const maybeNumber = v.optional(v.number());

/** Somebody as they were at the roll, and as they appeared when their token was deleted. `token` and `actor` are uuids. */
const TokenSnapshot = v.object({
  token: maybeString,
  actor: maybeString,
  name: v.string(),
  /** Whether all players may read the name. */
  open: v.boolean(),
  /** Its token was hidden or invisible. */
  hidden: v.optional(v.boolean()),
  /** Its token was above the ground. */
  aloft: v.optional(v.boolean()),
  /** The id of its body plan. */
  plan: v.string(),
  conditions: v.array(ConditionOnPart),
  inHand: v.optional(InHand),
});
export type TokenSnapshot = v.InferOutput<typeof TokenSnapshot>;

/** A change to one number on a sheet, such as Stamina 45 to 33. `from` and `to` are the plan until it is written. */
const ResourceChange = v.object({
  resource: v.string(),
  attribute: v.object({ path: v.string(), item: maybeString, countsUpTo: maybeNumber }),
  from: v.number(),
  to: v.number(),
  /** The resource's maximum. */
  ceiling: maybeNumber,
  /** What `to` would have been without the sheet's own limit: -5, say, where the sheet stops at 0. */
  wanted: maybeNumber,
});
export type ResourceChange = v.InferOutput<typeof ResourceChange>;

/** What came of pressing one consequence of a hit, such as a save against being knocked out. */
const Outcome = v.object({
  consequence: Consequence,
  roll: maybeNumber,
  /** Whether the victim was spared, by the save or by the GM. */
  spared: v.boolean(),
  overruled: v.boolean(),
  /** The conditions that it set. `rolled` is the duration or the amount; `effect` is the id of the stored cause. */
  brought: v.array(
    v.object({
      ...InflictedCondition.entries,
      rolled: maybeNumber,
      effect: maybeString,
      /** For an explosion or a fall, the id of the card that deals its damage. */
      card: maybeString,
      /** For a RollTable, the key of the die that holds its draw. */
      die: maybeString,
      /** It did not come about. Without a `problem`, it was the game system or another module that refused it. */
      vetoed: v.optional(v.boolean()),
      problem: v.optional(Text),
    }),
  ),
  resourceChanges: v.array(ResourceChange),
  /** An item that was taken away, kept for Undo. */
  item: v.optional(ItemData),
});
export type Outcome = v.InferOutput<typeof Outcome>;

/** An Undo is `approximate` if the entry is too old to be in the health log, so that the card's numbers are used. */
const Undone = v.picklist(["exact", "approximate"]);

/** One bullet or blow: where it landed, what was corrected, and what was applied. A miss is stored as one too. */
const Hit = v.object({
  id: v.string(),
  location: LocationResult,
  /** The part that the attacker picked from `location.choices`: their bump. */
  pick: maybeString,
  /** The GM's corrections of the part and of the damage rolled. */
  part: maybeString,
  damage: maybeNumber,
  /** The GM's choice of the victim's weapon that is hit or dropped, by id. */
  weapon: maybeString,
  /** The ids of the layers of armour that the GM switched off. */
  ignored: v.array(v.string()),
  skipped: v.optional(v.boolean()),
  /** Undone once, so never applied again without a click on it. */
  undone: v.optional(Undone),
  /** The number of approximate Undos. Each gives the hit's next entry in the health log a new id. */
  displaced: maybeNumber,
  /** By consequence, whether the GM has ruled that the victim is spared. It outlasts an Undo, like any correction. */
  rulings: v.record(v.string(), v.boolean()),
  /** The actor that it was applied to. */
  actor: maybeString,
  /** The damage, as it was judged when it was applied. */
  wound: v.optional(
    v.object({
      rolled: v.number(),
      injury: Injury,
      resourceChanges: v.array(ResourceChange),
      /** The victim was dead already, so the injury has none of the consequences that it would have had. */
      corpse: v.boolean(),
      /** The ids of the causes that it brought without a button. */
      causes: v.array(v.string()),
      /** The conditions that followed from the new count of wounds, such as a crippled leg. */
      gained: v.array(ConditionOnPart),
    }),
  ),
  outcomes: v.array(Outcome),
});
export type Hit = v.InferOutput<typeof Hit>;

/** A warning on a card, such as that a wall could not be read. The attacker sees `roll` and `aim`, the GM all. */
const Remark = v.object({ about: v.picklist(["roll", "aim", "weapon", "target", "walls", "unit"]), text: Text });
export type Remark = v.InferOutput<typeof Remark>;

/** Damage that the game system has taken. */
const Dealt = v.object({
  critical: v.boolean(),
  /** The reports that make up the blow: the attack's, and then any extra damage. */
  reports: v.array(v.object({ key: v.string(), amount: v.number(), overkill: maybeNumber })),
  /** The victim's health after them, if it could be read. */
  left: maybeNumber,
  /** The turn of the combat, which is empty outside one, and the server time. They say what may join the blow. */
  turn: v.string(),
  at: v.number(),
});
export type Dealt = v.InferOutput<typeof Dealt>;

const anyShot = {
  ...v.omit(Shot, ["kind", "roll", "verdict", "aim", "landed"]).entries,
  dealt: v.optional(Dealt),
  id: v.string(),
  /** Which of the card's attacks it belongs to, from 0. */
  attack: v.number(),
  weapon: v.string(),
  attacker: TokenSnapshot,
  target: v.optional(TokenSnapshot),
  /**
   * Others whom the shot may hit. Hits and dice refer to them by index, so one who is out of the way stays in the
   * list, without a role.
   */
  bystanders: v.array(
    v.object({
      ...TokenSnapshot.entries,
      role: v.optional(v.picklist(BYSTANDER_ROLES)),
      /** The lower, the nearer to the attacker. */
      rank: maybeNumber,
      /** The GM decided the role, so reading the map again does not change it. */
      setByGM: v.optional(v.boolean()),
    }),
  ),
  /** The GM's `values` for attack fields, and the original ones `under` them. The shot's `values` merge the two. */
  corrections: v.optional(v.object({ values: Values, under: Values })),
  situationalModifiers: v.array(SituationalModifier),
  /** Without a `centre` it goes off at its target. */
  blast: v.optional(v.object({ ...Blast.entries, centre: v.optional(Centre) })),
  /** By victim's token, the saves that were rolled against the damage itself, as against a grenade. */
  saves: v.array(
    v.object({ ...Save.entries, token: v.string(), roll: v.number(), passed: v.boolean(), overruled: v.boolean() }),
  ),
  /** The damage that the game system dealt to the target before the module saw the shot. */
  taken: v.number(),
  /** The key of the bar's drop by which somebody took this shot's damage by hand. */
  drop: maybeString,
  remarks: v.array(Remark),
  /** Why it has no hits yet: an attack field that nobody gave, or a refusal. */
  missing: maybeString,
  refusal: v.optional(Text),
  hits: v.array(Hit),
};

/** One attack roll at one target. */
const AttackShot = v.object({
  ...anyShot,
  ...v.pick(Shot, ["roll", "verdict", "aim", "landed"]).entries,
  kind: v.literal("attack"),
  weaponLabel: v.optional(Text),
  /** The distance to the target at the roll, if the two shared a scene. */
  span: v.optional(Span),
  /**
   * Present if the module adds situational modifiers to this shot. `ranges` are the weapon's range bands, and
   * `counted` the ids of the modifiers that the roll includes already.
   */
  gains: v.optional(v.object({ ranges: v.array(RangeBand), counted: v.array(v.string()) })),
  /** What the walls hid of the target at the roll. */
  wallCover: v.array(WallCover),
  /** Why the attacker should not have attacked, such as a dropped weapon. Read it with `cautionOf`. */
  caution: v.optional(Text),
  /** The condition behind `caution`, and the health log's entry of the hit that brought it. */
  cautionCause: v.optional(v.object({ condition: v.string(), entry: v.string() })),
  /** The id of the aim that the attack used up. */
  aimEffect: maybeString,
});
export type AttackShot = v.InferOutput<typeof AttackShot>;

/** Harm without an attack roll, such as a fall. Its attacker is only a name. */
const DamageShot = v.object({ ...anyShot, kind: v.literal("damage"), hurt: Hurt });

const CardShot = v.variant("kind", [AttackShot, DamageShot]);
export type CardShot = v.InferOutput<typeof CardShot>;

/** A RollTable's results. A `name` is plain text, and `html` has Foundry's links and none of its secret blocks. */
const Draw = v.object({
  showsRoll: v.boolean(),
  results: v.array(v.object({ name: v.string(), html: v.string() })),
});

const anyCard = {
  /** The id of its message, with which the ids of its entries in the health log begin. */
  id: v.string(),
  ruleset: v.string(),
  /** A copy of each plan of the GM's own that the card needs. */
  plans: v.array(BodyPlan),
  /** The ruleset's options as they were when the card was made. */
  options: Values,
  /** The id of the user who rolled. */
  roller: v.nullable(v.string()),
  /** Every die ever asked for. A formula that could not be rolled has no total. */
  dice: v.array(
    v.object({
      key: v.string(),
      formula: v.string(),
      total: v.nullable(v.number()),
      /** For a save that the game system rolled, its verdict. */
      passed: v.optional(v.boolean()),
      /** The dice that count, as they fell. Very large rolls have none. */
      results: v.optional(v.array(v.object({ faces: v.number(), result: v.number() }))),
      /** For a roll on a RollTable, what it drew. */
      draw: v.optional(Draw),
    }),
  ),
  /** The writes to victims that are planned and not yet finished. */
  operations: v.array(Operation),
  /** Whether nothing is left to do. It is stored, so that a search of a long chat log can skip the card. */
  settled: v.boolean(),
};

/** A card of attacks, or of direct damage. */
const Card = v.object({
  ...anyCard,
  kind: v.picklist(["attack", "damage"]),
  /** The message that holds the attack roll. */
  source: v.nullable(v.string()),
  /** The id of the user who picks the part. Null when the most dangerous part is taken. */
  chooser: v.nullable(v.string()),
  /** It was made in automatic mode, so a new writer applies what the last one did not. */
  automatic: v.boolean(),
  /** It waited for a GM, so it is never applied automatically. */
  late: v.boolean(),
  dismissed: v.boolean(),
  /** The ids of the cards that were posted for the explosions and falls that this one caused. */
  follows: v.array(v.string()),
  shots: v.array(CardShot),
});
export type Card = v.InferOutput<typeof Card>;

/** One target of a healing. */
const Patient = v.object({
  id: v.string(),
  snapshot: TokenSnapshot,
  actor: v.string(),
  resourceChanges: v.array(ResourceChange),
  /** By part, what the healing took off its wound. */
  mended: v.record(v.string(), v.number()),
  /** The causes that the healing ended, and those that it only eased, as they were. */
  cured: v.array(StoredCause),
  relieved: v.array(StoredCause),
  /** The game system made the change to the hit points. */
  bySystem: v.optional(v.boolean()),
  undone: v.optional(Undone),
});
export type Patient = v.InferOutput<typeof Patient>;

/** Healing is applied as its card is posted. */
const HealingCard = v.object({
  ...anyCard,
  kind: v.literal("healing"),
  name: v.string(),
  formula: v.string(),
  rolled: v.number(),
  patients: v.array(Patient),
});
export type HealingCard = v.InferOutput<typeof HealingCard>;

const AnyCard = v.variant("kind", [Card, HealingCard]);
export type AnyCard = Card | HealingCard;

/** What a search of the chat log may need of a card. It is read without the shots, which is quick. */
const Header = v.object({
  kind: v.string(),
  settled: v.boolean(),
  source: v.nullish(v.string()),
  chooser: v.nullish(v.string()),
  dismissed: v.optional(v.boolean()),
  ruleset: v.string(),
  dice: v.object({ length: v.number() }),
  operations: v.array(v.object({ id: v.string() })),
});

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

export function readAnyCard(message: MessageDoc): AnyCard | undefined {
  return isCard(message) ? readFlag(message, "card", AnyCard) : undefined;
}

export function readCard(message: MessageDoc): Card | undefined {
  const card = readAnyCard(message);
  return card?.kind === "healing" ? undefined : card;
}

/** The few fields that a search needs. Undefined for a broken card, which shows its error where it is drawn. */
export function headerOf(message: MessageDoc): v.InferOutput<typeof Header> | undefined {
  return isCard(message) ? peekFlag(message, "card", Header) : undefined;
}

export function asAttackShot(shot: CardShot | undefined): AttackShot | undefined {
  return shot?.kind === "attack" ? shot : undefined;
}

export function hitsOf(card: Card): HitOnCard[] {
  return card.shots.flatMap((shot) => shot.hits.map((hit) => ({ card, shot, hit })));
}

export function isApplied(hit: Hit): boolean {
  return hit.wound !== undefined || hit.outcomes.length > 0;
}

export function victimOf({ shot, hit }: HitOnCard): TokenSnapshot | undefined {
  return hit.location.bystander === undefined ? shot.target : shot.bystanders[hit.location.bystander];
}

/** The save that a hit's victim has rolled against the damage itself. */
export function rolledSave(hitRef: HitOnCard): CardShot["saves"][number] | undefined {
  return hitRef.shot.saves.find(({ token }) => token === victimOf(hitRef)?.token);
}

/** An explosion or a fall that a hit caused. `next` is the id of the card that deals its damage. */
export interface FollowOn extends Pick<InflictedCondition, "condition" | "weapon"> {
  next: string;
}

export function eventsOn(card: Card): (FollowOn & { hitRef: HitOnCard })[] {
  return hitsOf(card).flatMap((hitRef) =>
    hitRef.hit.outcomes.flatMap(({ brought }) =>
      brought.flatMap(({ card: next, condition, weapon }) => (next ? { hitRef, next, condition, weapon } : [])),
    ),
  );
}

/** Whether each explosion and fall on this card has its own card, and no undone one still has. */
export function isFollowed(card: Card): boolean {
  const due = eventsOn(card).map(({ next }) => next);
  return due.join() === card.follows.join();
}

/** The ids of the causes that a hit has brought. */
export function causesBrought({ wound, outcomes }: Hit): string[] {
  return [
    ...(wound?.causes ?? []),
    ...outcomes.flatMap(({ brought }) => brought.flatMap(({ effect }) => effect ?? [])),
  ];
}

/** All that the game system has taken for a blow. */
export function amountDealt({ reports }: Pick<Dealt, "reports">): number {
  return reports.reduce((sum, { amount }) => sum + amount, 0);
}

/** Whether the game system has taken back the damage that a card is about. No report then stands, and it stays dismissed. */
export function isTakenBack({ shots }: Card): boolean {
  return shots.some(({ dealt }) => dealt?.reports.length === 0);
}

/** Whether a blow took its victim's last hit points. */
export function fells({ reports, left }: Dealt): boolean {
  const wasUp = reports.some(({ amount, overkill = 0 }) => amount > overkill);
  return wasUp && left !== undefined && left <= 0;
}
