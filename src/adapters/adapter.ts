import type { ActorDoc, MessageDoc } from "../foundry/documents.ts";
import type { BodyPlan, Part } from "../rules/body/body-plan.ts";
import type { Values } from "../rules/values/field.ts";
import type { Stack } from "../rules/damage/injury.ts";
import type { Carried, Defence, CreatureSnapshot, Hand, Speed, WoundLimits } from "../rules/ruleset.ts";
import type { AttackValuesOf } from "../rules/rulesets.ts";
import type { SituationalModifier, RangeBand } from "../rules/attack/shot.ts";
import type { Text } from "../rules/values/text.ts";

export type RulesetId = keyof AttackValuesOf;

/** An adapter that names its ruleset can fill only that ruleset's fields. */
type ValuesFor<R extends RulesetId> = [R] extends [never] ? Values : AttackValuesOf[R];

/** Where a sheet keeps a number. */
export interface AttributePath {
  /** From the root of the actor, or of `item`: `system.stamina.value`. */
  path: string;
  item?: string;
  /** The sheet stores what is lost, and the number is what is left of this many. */
  countsUpTo?: number;
  /** The game system fixes the number, and `path` is empty. */
  constant?: number;
  /** The sheet cannot hold a lower number. */
  min?: number;
  /** A second path that the game system keeps at the same number. */
  mirror?: string;
}

export interface Weapon<R extends RulesetId = never> {
  /** The same in every language, since an attack names its weapon across clients. */
  name: string;
  /** Shown in place of the name. */
  label?: Text;
  /** The id of its item, which may be fired in several ways. The first of those has the item's name. */
  item?: string | null;
  /** No hand can hold it: it is a part of the body, or used up. */
  unheld?: boolean;
  wear?: Carried["wear"];
  /** Its dice when it goes off by itself, where `damage` has its wielder's skill in it. */
  charge?: string | undefined;
  /** The nearest first, in the ruleset's unit. */
  ranges?: RangeBand[];
  /** By field, the only choices that this weapon has, or the highest number. */
  allows?: Record<string, string[] | number>;
  /** A dice formula; empty for a weapon that deals none, absent when the sheet does not say. */
  damage?: string | undefined;
  damageTypes: string[];
  /** What the sheet leaves unclear, for the GM to read on the card. Their keys start with `host.`. */
  doubts?: Text[];
  /** What the game system's own attack would count with it, and the ruleset does not know of. */
  situationalModifiers?: (target: ActorDoc | undefined) => SituationalModifier[];
  /** The ruleset's attack fields that the sheet can fill, such as `chance` and `skill`. */
  values: ValuesFor<R>;
}

/** One roll at one target. */
export interface SystemShot<R extends RulesetId = never> {
  roll: number;
  verdict?: boolean;
  /** Added to the weapon's. */
  values: ValuesFor<R>;
  /** Its dice, where they are not the weapon's. */
  damage?: string | undefined;
  /** The token's uuid, when the card names one for this shot. */
  target?: string | undefined;
  /** The fields that the game system leaves open, which the card asks the GM for. */
  asks?: (keyof ValuesFor<R> & string)[];
  /** The sheet's called shot: the first of these parts that the target has. The module's own aim comes before it. */
  called?: string[] | undefined;
  /** Likewise, the location that the sheet rolled. */
  landed?: string[] | undefined;
  /** The sheet's attack counted the target as being in hard cover. */
  inCover?: boolean;
  /** The ids of the offers that this roll holds. Without it, those that the attacker's `Penalties` carried. */
  counted?: string[];
  /** Its blast is another shot's, so it is there only to give back what was `taken`. */
  spare?: boolean;
  /** What the game system has already taken from the target for this shot. */
  taken?: number;
}

export interface SystemAttack<R extends RulesetId = never> {
  weapon: Weapon<R>;
  shots: SystemShot<R>[];
  /** A shot that names no target is one roll at everybody whom the roller targeted. Otherwise it is at the first. */
  burst?: boolean;
  /** The weapon's bands, where the sheet does not measure the range. */
  ranges?: RangeBand[];
  /** The id of the message with the miss that this attack rolls again. */
  replaces?: string | undefined;
}

/** For a game system whose cards say too little: it watches the attack being made, on the roller's client. */
export interface Takeover {
  /** Why the attacks must stay the game system's own. */
  obstacle: () => Text | undefined;
  /** Called once, when Foundry is ready. */
  start: (table: { isOn: () => boolean; aimsAt: (actor: ActorDoc, token: string | undefined) => boolean }) => void;
  /** Adds what `readAttack` needs to a message that is about to be created, if it is the card of such an attack. */
  claim: (message: MessageDoc) => void;
}

/** One document on an actor, through which the game system's own rolls count its injuries. */
export interface Penalties {
  data: object;
  /** The ids of the offers that it carries. */
  counted: string[];
  /** What it adds to the chance that the sheet shows. */
  amount?: number;
}

/** An adapter for one game system. It changes no actor; every part but `id` is optional. */
export interface SystemAdapter<R extends RulesetId = never> {
  /** The game system's id. */
  id: string;
  /** The ruleset that its attack cards and weapons are for. Under another they are not read. */
  ruleset?: [R] extends [never] ? string : R;

  /** Whether a message, perhaps not yet created, is an attack for the module to resolve. It must be cheap. */
  isAttack?: (message: MessageDoc) => boolean;
  /** The system resolves its own hits, so that none of its cards is a plain roll. */
  resolvesItself?: (message: MessageDoc) => boolean;
  /** Reads an attack at `targets` (token uuids), made while these offers were `carried`. Leaves out what stays the system's; throws a `Refusal` when unreadable. */
  readAttack?: (
    message: MessageDoc,
    attacker: ActorDoc,
    targets: readonly string[],
    carried: readonly string[],
  ) => SystemAttack<R> | undefined;
  /** The system takes damage by itself, which `HostShot.taken` reports. */
  takesDamage?: true;
  /** The system posts its attack cards publicly in every roll mode. */
  ignoresRollMode?: true;
  takeover?: Takeover;
  /** The system's attack card shows locations and damage of its own, so it is covered while ours stands. */
  showsOwnHits?: (message: MessageDoc) => boolean;
  /** Selects the damage and avoidance buttons on the system's attack card. */
  damageButtons?: string;
  /** Whether the system has gone on to this attack's damage, in a way that a card could not give back. */
  hasRolledDamage?: (attack: MessageDoc) => boolean;
  /** The id of the attack's message, if with this one its victim gets out of the way. */
  dodges?: (message: MessageDoc) => string | undefined;

  /** `isAttack`, `readAttack` and `takeover` count only while the setting `sheetAttacks` is on. */
  attacksOptional?: true;

  /** Where this actor's sheet keeps a ruleset's stat, or a track named by a defence or gear. */
  cell?: (actor: ActorDoc, stat: string) => AttributePath | undefined;
  /** Paths that the sheet mapping offers as a preset, by stat. */
  preset?: Record<string, string>;
  /** Words for the actor's race or kind, which pick its body plan. */
  race?: (actor: ActorDoc) => string | undefined;
  /** Free words, such as a job, that may pick a plan where there is no race. They raise no doubt when they pick none. */
  kind?: (actor: ActorDoc) => string;
  hand?: (actor: ActorDoc) => Hand | undefined;
  speed?: (actor: ActorDoc) => Speed | undefined;
  /** `offers` are those that the attacker's injuries bring. */
  penalties?: {
    type: "ActiveEffect" | "Item";
    of: (
      actor: ActorDoc,
      creature: CreatureSnapshot,
      situationalModifiers: readonly SituationalModifier[],
    ) => Penalties | undefined;
  };
  /** A body that the sheet itself describes. */
  plan?: (actor: ActorDoc) => BodyPlan | undefined;
  /** What the sheet says of a track of wounds. Any edit of the actor or its items may change it. */
  woundLimits?: (actor: ActorDoc, resource: string) => WoundLimits | undefined;
  weapons?: (actor: ActorDoc) => Weapon<R>[];
  defences?: (actor: ActorDoc, damageTypes: readonly string[]) => Defence[];
  /** Worn armour, perhaps over this part, whose worth the sheet does not tell. The card asks the GM what it stops. */
  unreadArmour?: (actor: ActorDoc, part: Part) => Pick<Defence, "id" | "name">[];
  gear?: (actor: ActorDoc) => Stack[];
  /** The system's own status for one of Foundry's, or for `hard-cover`. Used only where it is registered. */
  statuses?: Record<string, string>;
}
