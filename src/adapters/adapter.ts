import type { BodyPlan, Part } from "../rules/body/body-plan.ts";
import type { Values } from "../rules/values/field.ts";
import type { NameQuestion } from "../rules/values/name-question.ts";
import type { Stack } from "../rules/damage/injury.ts";
import type { Carried, Defence, CreatureSnapshot, Hand, Speed, WoundLimits } from "../rules/ruleset.ts";
import type { AttackValuesOf } from "../rules/rulesets.ts";
import type { SituationalModifier, RangeBand } from "../rules/attack/shot.ts";
import type { Text } from "../rules/values/text.ts";

// `hit-locations/api` publishes these types, so this file must compile without Foundry's.

/** The types of the `actor`, the `item` and the `message` that an adapter is given. They are unknown until a project declares them. */
export interface FoundryDocuments {
  [name: string]: unknown;
}
type ActorDoc = FoundryDocuments["actor"];
type ItemDoc = FoundryDocuments["item"];
type MessageDoc = FoundryDocuments["message"];
type RollDoc = FoundryDocuments["roll"];

export type RulesetId = keyof AttackValuesOf;

/** An adapter that names its ruleset can fill only that ruleset's fields. */
type ValuesFor<R extends RulesetId> = [R] extends [never] ? Values : AttackValuesOf[R];

/** Where a sheet keeps a number. */
export interface AttributePath {
  /** From the root of the actor, or of `item`: `system.stamina.value`. */
  path: string;
  /** The id of the actor's item that holds the number. */
  item?: string;
  /** For a sheet that stores damage taken: the most that it holds. With 40, a stored 12 is read as 28 left. */
  countsUpTo?: number;
  /** The number itself, where the game system fixes it. `path` is then empty. */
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
  /** Its dice when it explodes by itself. Needed only where `damage` includes its wielder's skill. */
  charge?: string | undefined;
  /** The nearest first, in the ruleset's unit. */
  ranges?: RangeBand[];
  /** By attack field, the only choices that this weapon has, or the highest number that it takes. */
  allows?: Record<string, string[] | number>;
  /** A dice formula; empty for a weapon that deals none, absent when the sheet does not say. */
  damage?: string | undefined;
  damageTypes: string[];
  /** What the sheet leaves unclear, for the GM to read on the card. Their keys start with `host.`. */
  doubts?: Text[];
  /** The modifiers that the game system adds to this weapon's attacks, beyond those of the ruleset. */
  situationalModifiers?: (target?: ActorDoc) => SituationalModifier[];
  /** The ruleset's attack fields that the sheet can fill, such as `chance` and `skill`. */
  values: ValuesFor<R>;
}

/** One roll at one target. */
export interface SystemShot<R extends RulesetId = never> {
  roll: number;
  /** Whether it hit, if the game system says so. */
  verdict?: boolean;
  /** Attack fields that replace the weapon's for this shot. */
  values: ValuesFor<R>;
  /** Its dice, where they are not the weapon's. */
  damage?: string | undefined;
  /** The token's uuid, when the card names one for this shot. */
  target?: string | undefined;
  /** The fields that the game system leaves open, which the card asks the GM for. */
  asks?: (keyof ValuesFor<R> & string)[];
  /** The sheet's called shot: the first of these parts that the target has. The module's own aim comes before it. */
  called?: string[] | undefined;
  /** The location that the sheet rolled: the first of these parts that the target has. */
  landed?: string[] | undefined;
  /** The sheet's attack counted the target as being in hard cover. */
  inCover?: boolean;
  /** The ids of the situational modifiers that the roll already includes. The default is `Penalties.counted`. */
  counted?: string[];
  /** It does no harm, as another shot has the blast. It is listed so that what was `taken` can be given back. */
  spare?: boolean;
  /** What the game system has already taken from the target for this shot. */
  taken?: number;
}

export interface SystemAttack<R extends RulesetId = never> {
  weapon: Weapon<R>;
  shots: SystemShot<R>[];
  /** The shots that name no target are at everybody whom the roller targeted, and not only at the first. */
  burst?: boolean;
  /** The uuids of the tokens that those shots are at, where it is neither the first nor all. */
  targets?: readonly string[];
  /** What is unclear about the roll, for the roller and the GM to read on the card. */
  doubts?: Text[];
  /** The weapon's range bands, where the sheet does not measure the range. */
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
  /** The data that the document is created from. */
  data: object;
  /** The ids of the situational modifiers that it carries. */
  counted: string[];
  /** What it adds to the chance that the sheet shows. */
  amount?: number;
}

/** Damage that the game system has taken from one victim. */
export interface DamageReport {
  /** Names this damage to this victim, the same on every client. A second report with the same key does nothing. */
  key: string;
  /** The uuid of a token or an actor, which the reporting user must own. An actor without a token gets no card. */
  victim: string;
  /** The whole points that were taken, after resistances. */
  amount: number;
  /** The uuid of a token or an actor. */
  attacker?: string | undefined;
  /** The weapon's name. */
  weapon?: string | undefined;
  /**
   * Only the damage of an `attack` gets a location. `extra` is more damage of a blow, such as Sneak Attack. It joins
   * that attacker's last blow on that victim in this turn.
   */
  kind: "attack" | "extra" | "area" | "ongoing" | "unknown";
  /** The part of `amount` that went past 0 hit points, if that is known. */
  overkill?: number | undefined;
  /** The id of the chat message with the damage roll, if that is known. It tells which attack the damage belongs to. */
  message?: string | undefined;
  /** The id of the chat message from which it was applied. A GM can ask there, or on `message`, why it has no card. */
  appliedFrom?: string | undefined;
  critical: boolean;
  /** The game system's damage types, such as `slashing`. */
  types: string[];
  /** The ids of the only users who may see it, besides the GMs. Without any it is public. */
  whisper?: string[] | undefined;
}

/** How an adapter tells the module of damage. No function rejects: the user is told if it fails. */
export interface DamageReporter {
  report: (damage: DamageReport) => Promise<void>;
  /**
   * For damage that the game system has taken back: its card is undone, and dismissed for good. `isReset` says that the
   * hit points were set to their number before the damage, which has reversed a multiplier's difference too.
   */
  withdraw: (key: string, how?: { isReset?: boolean }) => Promise<void>;
  /** Whether the card of this key was withdrawn. Damage that is then applied again needs a new key. */
  isWithdrawn: (key: string) => boolean;
}

/** A number that the game system changed at the module's request. `by` is the new number minus the old. */
export interface SheetChange {
  /** From the root of the actor: `system.attributes.hp.temp`. */
  path: string;
  by: number;
}

/**
 * Changes hit points through the game system, in the writer's tab. Each function makes one update of the actor, to which
 * the module adds a flag so that it is never repeated. The adapter must not report that update as damage.
 */
export interface HitPoints {
  /** Deals damage if `by` is negative, and else heals. No resistance counts. */
  change: (actor: ActorDoc, by: number) => Promise<void>;
  /** Reverses what `change` did. */
  restore: (actor: ActorDoc, changes: readonly SheetChange[]) => Promise<void>;
}

/** The game system's own saving throws. A body plan asks for them with the dice `1d20 + @save` or `1d20 + @save.<id>`. */
export interface SystemSaves {
  /** The id of the save that `@save` stands for. */
  usual: string;
  /** By id, the name of each save in this client's language. */
  names: () => Record<string, string>;
  /** For a game whose saves grow with level: what this victim must meet in place of the number `written` in the plan. */
  difficulty?: (actor: ActorDoc, written: number) => number;
  /** Rolls in the writer's tab, with no dialog and no message. Gives undefined if the game system rolled nothing. */
  roll: (actor: ActorDoc, save: string, difficulty: number) => Promise<{ roll: RollDoc; passed: boolean } | undefined>;
}

/** How an adapter puts an aim into the game system's attack roll, on the roller's client. */
export interface Aims {
  /** The aim for the attack that this user is about to roll. There is none while they target only somebody else. */
  of: (attacker: ActorDoc) => { penalty: number; disadvantage?: boolean | undefined; label: string } | undefined;
  /**
   * Call it after every attack roll, aimed or not. If the roll held the penalty, the aim ends, and locates the damage
   * that is rolled before the attacker's next attack. It never rejects.
   */
  rolled: (attacker: ActorDoc, wasAimed: boolean) => Promise<void>;
}

/** How attacks are read from the game system's chat cards. */
export interface AttackMembers<R extends RulesetId = never> {
  /** Whether a message, perhaps not yet created, is an attack for the module to resolve. It must be cheap. */
  isAttack?: (message: MessageDoc) => boolean;
  /**
   * Reads an attack. `targets` are the uuids of the roller's targeted tokens, and `carried` is `Penalties.counted` at the roll.
   * Gives undefined for an attack that stays the game system's. For an unreadable card, it throws `api.refusal(reason)`,
   * or a `Refusal` if it is built in.
   */
  readAttack?: (
    message: MessageDoc,
    attacker: ActorDoc,
    targets: readonly string[],
    carried: readonly string[],
  ) => SystemAttack<R> | undefined;
  /** Whether a roll is the game system's to resolve, and must not be read as a plain roll. With `watchDamage`, the default is that all are. */
  resolvesItself?: (message: MessageDoc) => boolean;
  /** For a message in which a victim dodges, the id of the attack's message. */
  dodges?: (message: MessageDoc) => string | undefined;
  takeover?: Takeover;
  /** `isAttack`, `readAttack` and `takeover` count only while the setting `sheetAttacks` is on. */
  attacksOptional?: true;
  /** The game system posts its attack cards publicly in every roll mode. */
  ignoresRollMode?: true;
  /** Whether the game system's attack card shows locations and damage of its own. It is then covered while the hit card stands. */
  showsOwnHits?: (message: MessageDoc) => boolean;
}

/** What the game system does about damage by itself. */
export interface DamageMembers {
  /**
   * Starts listening for the damage that the game system applies. It is called once on every client, when Foundry is ready.
   * Reports count under a ruleset that leaves hitting to the game system, such as `house`.
   */
  watchDamage?: (reporter: DamageReporter) => void;
  /** The kind of a message's damage, where `watchDamage` reports only some kinds. It answers a GM who asks why there is no card. */
  damageKind?: (message: MessageDoc) => DamageReport["kind"];
  /** Starts listening for attack rolls. It is called like `watchDamage`. Without it, an aim goes with the next damage. */
  watchAttacks?: (aims: Aims) => void;
  /** With it, Hurt, Heal and a part's multiplier go through the game system, and the module never writes hit points. */
  hitPoints?: HitPoints;
  saves?: SystemSaves;
  /** By id, the name of each damage type in this client's language. */
  damageTypes?: () => Record<string, string>;
  /** The game system deals and ends the damage of a condition each turn, as `ConditionLooks.ongoing` asks it to. */
  dealsOngoingDamage?: true;
  /** Starts listening for long rests. It is called like `watchDamage`, and `rested` on the one client that saw the rest. */
  watchRests?: (rested: (actor: ActorDoc) => Promise<void>) => void;
  /** The default is whether a player owns the actor. */
  isPlayerCharacter?: (actor: ActorDoc) => boolean;
  /** The game system has hit locations of its own, so the module gives its damage none. */
  hasOwnLocations?: true;
  /** The game system takes an attack's damage before the module has located it. `SystemShot.taken` says how much. */
  takesDamage?: true;
  /** A CSS selector for the damage and avoidance buttons on the game system's attack card. */
  damageButtons?: string;
  /** Whether the game system has gone on to this attack's damage, in a way that a card could not give back. */
  hasRolledDamage?: (attack: MessageDoc) => boolean;
}

/** Where a sheet keeps its numbers. */
export interface NumberMembers {
  /** Where this actor's sheet keeps a ruleset's stat, or the resource that a defence or a piece of gear names. */
  cell?: (actor: ActorDoc, stat: string) => AttributePath | undefined;
  /** Values that the body plan editor offers for formulas, such as `@prof`, each with its name in this client's language. */
  formulaValues?: () => Record<string, string>;
  /** By stat, the paths that the sheet mapping offers as a preset. */
  preset?: Record<string, string>;
  /** The sheet's limits for one count of wounds. Any edit of the actor or its items may change them. */
  woundLimits?: (actor: ActorDoc, resource: string) => WoundLimits | undefined;
}

/** What a sheet says of an actor's body. */
export interface BodyMembers {
  /** The actor's race or species, which picks its body plan. */
  race?: (actor: ActorDoc) => string | undefined;
  /** Free words, such as a job, that may pick a plan where there is no race. The GM is not warned when they pick none. */
  kind?: (actor: ActorDoc) => string;
  /**
   * Bodies in the game system's own terms. A creature gets the first that has one of its `creatureTypes` among its
   * `races`, or else the first that has more than one part.
   */
  plans?: readonly BodyPlan[];
  /** What the sheet says that the actor is, as lower-case ids such as `npc` and `ooze`. */
  creatureTypes?: (actor: ActorDoc) => string[];
  /** A body that the sheet itself describes. */
  plan?: (actor: ActorDoc) => BodyPlan | undefined;
  hand?: (actor: ActorDoc) => Hand | undefined;
  speed?: (actor: ActorDoc) => Speed | undefined;
}

/** What an actor carries and wears. */
export interface EquipmentMembers<R extends RulesetId = never> {
  weapons?: (actor: ActorDoc) => Weapon<R>[];
  defences?: (actor: ActorDoc, damageTypes: readonly string[]) => Defence[];
  /** Worn armour that may cover this part, and whose worth the sheet does not tell. The card asks the GM what it stops. */
  unreadArmour?: (actor: ActorDoc, part: Part) => Pick<Defence, "id" | "name">[];
  /** What a built-in adapter tells of this actor's items only by their names, for the GM to put right. */
  nameQuestions?: (actor: ActorDoc) => NameQuestion[];
  gear?: (actor: ActorDoc) => Stack[];
}

/** How a condition, cover or an aim is to be shown. */
export interface ConditionLooks {
  name: string;
  img: string;
  /** HTML. */
  description: string;
  /** The game system's status, or one of the module's own. Without any it stays off the token. */
  status: string | undefined;
  /** As in "enfeebled 2". */
  value?: number | undefined;
  /** Its damage each turn, for a game system that `dealsOngoingDamage`. */
  ongoing?: { formula: string; type?: string | undefined } | undefined;
  /** For an aim, what it adds to an attack roll at its target, and whether that rolls twice and keeps the worse. */
  aim?: { penalty: number; disadvantage?: boolean | undefined; target: ActorDoc } | undefined;
}

/** For a game system that keeps conditions as items. Death is still an Active Effect, since Foundry itself reads that. */
export interface ConditionItems {
  /** The types of item that are conditions or effects. */
  types: readonly string[];
  /**
   * Reads one of the game system's own conditions, and gives undefined for any other item. `grantedBy` is the id of the
   * item that brought it.
   */
  read: (item: ItemDoc) => { status: string; grantedBy: string | undefined; value: number | undefined } | undefined;
  /** Fits the data of an item that a GM has linked to the module's clock, and gives it the condition's value and damage. */
  copy: (data: object, value: number | undefined, ongoing?: ConditionLooks["ongoing"]) => object;
  /** The data of a new item for this actor. The module adds its id and its own flags. */
  source: (actor: ActorDoc, looks: ConditionLooks) => object;
}

/** How conditions reach the game system. */
export interface ConditionMembers {
  /** Without it, conditions, cover and aims are Active Effects. */
  conditionItems?: ConditionItems;
  /**
   * The game system's own status for one of Foundry's, for `hard-cover`, or for a condition of ours that has no status,
   * such as `incapacitated`. Used only where it is registered.
   */
  statuses?: Record<string, string>;
  /** The statuses that come with one of the game system's, as incapacitated comes with stunned. */
  impliedStatuses?: (status: string) => string[];
  /** Whether an actor cannot have one of the game system's statuses, or one that `statuses` names. */
  isImmune?: (actor: ActorDoc, status: string) => boolean;
  /** Builds the effect or item through which the game system's own rolls count the modifiers of an actor's injuries. */
  penalties?: {
    type: "ActiveEffect" | "Item";
    of: (
      actor: ActorDoc,
      creature: CreatureSnapshot,
      situationalModifiers: readonly SituationalModifier[],
    ) => Penalties | undefined;
  };
}

/** An adapter for one game system. It changes no actor, and every member but `id` is optional. */
export interface SystemAdapter<R extends RulesetId = never>
  extends AttackMembers<R>, DamageMembers, NumberMembers, BodyMembers, EquipmentMembers<R>, ConditionMembers {
  /** The game system's id. */
  id: string;
  /** The ruleset that its attacks, damage and weapons are for, and the world's default. Under another only its sheets are read. */
  ruleset?: [R] extends [never] ? string : R;
  /** Other defaults for the ruleset's options, such as `{ locate: "major" }`. */
  options?: Values;
}
