import type { BodyPlan, Part } from "./body/body-plan.ts";
import type { Condition, ConditionOnPart, StandingCondition } from "./conditions/condition.ts";
import type { AttackField, Option, Values } from "./values/field.ts";
import type { InflictedCondition, Change, Injury, Save, SaveDice, Sequel, Stack } from "./damage/injury.ts";
import type { BystanderRole, Hurt, SituationalModifier, Shot, LocationResult } from "./attack/shot.ts";
import type { HealthLeft, Wound } from "./health/health.ts";
import type { NameQuestion } from "./values/name-question.ts";
import type { Text } from "./values/text.ts";

/**
 * Asks for the total of a roll, since rules never roll by themselves. The answer is stored under `key`, so running a
 * rule again gets the same one. Each shot has its own, unless it is `shared` by all targets of one `roll`, or by the
 * whole `attack`. It throws while the dice are not rolled yet: never catch that.
 */
export type Dice = (key: string, formula: string, shared?: "roll" | "attack") => number;

/** A number that the rules read from a sheet, named `stat.<id>`. */
export interface Stat {
  id: string;
  /** Used when the sheet has none. Without it the GM is asked. */
  initial?: number;
  /** Makes it a resource: a stat that hits change. One with a `max` stat starts there, and is never healed above it. */
  resource?: { min?: number; max?: string };
  /** For a stat that no adapter knows: the number of the token's first bar that holds it. */
  bar?: "value" | "max";
  /** Few hits need it, so it is asked for only by those. */
  rare?: true;
  /** It only matters on a body with a part like this one. */
  part?: string;
}

/** Somebody as they were when the attack was rolled. */
export interface CreatureSnapshot {
  plan: BodyPlan;
  conditions: readonly ConditionOnPart[];
  /** Their token was above the ground. */
  wasAloft?: boolean | undefined;
}

/** Worn armour or a screen that works against this attack, outermost first. */
export interface Defence {
  id: string;
  name: string;
  /** How much it stops: a share, or a flat number of points. */
  stops: "half" | "all" | number;
  /** The resource of points that it can still absorb. */
  wear?: string;
  /** The points that it absorbs in all. With this, `wear` counts the points used, and not the points left. */
  capacity?: number;
  power?: { resource: string; perHit: number; capacity?: number };
  /** The one kind of damage that the GM said it works against. */
  against?: string | undefined;
}

/** The wounds that cripple and maim a part, where the sheet states them, and whether it marks the part as crippled. */
export interface WoundLimits {
  cripple: number | undefined;
  maim: number | undefined;
  isCrippled: boolean;
}

/** A speed as the sheet shows it, after any penalty that the game system has taken off. */
export interface Speed {
  walk: number;
  run?: number | undefined;
}

/** Somebody as they are now. */
export interface Creature extends CreatureSnapshot {
  /** Reads a stat. It throws `MissingNumber` where the sheet has none, so ask only for what is needed. */
  stat: (id: string) => number;
  defences: (damageTypes: readonly string[]) => Defence[];
  /** Armour over a part that the sheet does not explain, and that the GM has described. */
  describedArmour?: (part: Part) => Defence[];
  /** What they carry. Undefined where the sheet cannot tell. */
  gear: () => Stack[] | undefined;
  woundLimits?: (resource: string) => WoundLimits | undefined;
  speed?: () => Speed | undefined;
  /** The game system's own save with this id, if it has one. The empty id is its usual save. Unless the number
   * `isExact`, the game system may fit it to the victim's level. */
  systemSave?: (id: string, against: number, isExact?: boolean) => Save | undefined;
  /** The number that a formula means by `@path`, if they have one. */
  valueAt?: (path: string) => number | undefined;
  /** What a part has taken and not had healed, by the health log. */
  woundOn?: (part: string) => number;
  /** Whether the sheet keeps two stats as one number. */
  isOneNumber?: (a: string, b: string) => boolean;
}

/** One item that somebody can attack with. */
export interface Carried {
  /** The id of its item, or its name where the sheet has no item for it. */
  id: string;
  /** Empty where nobody has named it. */
  name: string;
  values: Values;
  /** The resource that counts the steps of condition that it has lost, of so many `steps`. */
  wear?: { resource: string; steps: number } | undefined;
  /** Its dice when it goes off by itself. */
  charge?: string | undefined;
  isDropped?: boolean;
  /** The GM has said that a hit is about this one. */
  isChosen?: boolean;
}

export interface Situation<V = Values, O = Values> {
  shot: Shot<V>;
  options: O;
  attacker: CreatureSnapshot;
  target: CreatureSnapshot;
  /**
   * The others who may be hit. A lower `rank` is nearer to the attacker; without ranks, the nearest comes first. One
   * with no `role` is safe.
   */
  bystanders: readonly (CreatureSnapshot & {
    role: BystanderRole | undefined;
    rank?: number | undefined;
  })[];
  situationalModifiers: readonly SituationalModifier[];
}

export const HANDS = ["right", "left", "both"] as const;
export type Hand = (typeof HANDS)[number];

/** What may make an attack harder or easier, apart from its range. */
export interface Circumstances<V = Values> {
  values: V;
  attacker: CreatureSnapshot & { hand: Hand; isAtHalf: boolean };
  target: { isProne: boolean; isStunned: boolean };
}

export interface DamageContext<V = Values, O = Values> {
  shot: Shot<V>;
  location: LocationResult;
  part: Part;
  /** The damage before armour, as rolled or as the GM corrected it. */
  damage: number;
  options: O;
  victim: Creature;
  /** The victim's weapons, the one in hand first. */
  weapons?: () => Carried[];
  /** The victim's token is above the ground. */
  isAloft?: boolean;
  /** The ids of the layers that the GM switched off. */
  ignored: readonly string[];
  /** The module must not write the victim's hit points, as they are changed through the game system. */
  isHealthTheSystems?: boolean;
  attacker?: Pick<Creature, "valueAt"> | undefined;
  /** Whether a blow that the game system has dealt takes the last hit point, with this injury. */
  fells?: ((injury: Injury) => boolean) | undefined;
  /** Whether Foundry can roll a formula. */
  canRoll?: (formula: string) => boolean;
  /** Whether a condition links to something that has been deleted. */
  isLinkGone?: (condition: string) => boolean;
}

/** Why the settings give a hit no location: it is on the wrong side, is not critical, or is too light. */
export type Unlocated = "side" | "notCritical" | "light";

/** A hit that the game system has decided, as far as it matters for whether it gets a location. */
export interface SystemHit {
  damage: number;
  /** The victim's maximum health, if that is known. */
  maximum: number | undefined;
  isCritical: boolean;
  isAimed: boolean;
  /** It took the victim to 0. */
  fells: boolean;
  isOnPlayerCharacter: boolean;
  /** An effect of the victim's body plan counts all that a part has taken. */
  addsUp?: boolean;
}

/** A condition that a consequence brought, with the time that it has left and what follows then. */
export interface Treatable {
  condition: string;
  clock?: { left: number } | undefined;
  sequel?: Sequel | undefined;
  asked?: boolean | undefined;
}

/** Exact chances from 0 to 1. */
export interface Odds {
  /** That an unaimed shot hits the body. */
  hit: number;
  /** That an unaimed shot lands on, or can be bumped to, a part; and that a shot aimed at it lands there. */
  parts: Record<string, { unaimed: number; aimed?: number }>;
}

/** A token's centre and radius, in feet or metres as the scene counts them. */
export interface Spot {
  x: number;
  y: number;
  radius: number;
  elevation?: number;
  /** The floor of the scene that it is on. */
  level?: unknown;
}

export interface Battlefield {
  shooter: Spot;
  target: Spot;
  /** The other tokens. A shot passes those who are `outOfTheWay`, such as the fallen. */
  others: readonly (Spot & { id: string; ally: boolean; outOfTheWay?: boolean })[];
  /** The shooter and the target are in neighbouring spaces. */
  isAdjacent: boolean;
}

export interface Survey<V = Values> {
  values: V;
  bystanders: { id: string; role: BystanderRole }[];
}

/** A roll made in chat. */
export interface PlainRoll {
  formula: string;
  total: number;
  dice: readonly { faces: number; results: readonly number[] }[];
}

/** What the rules say of body plans and their parts. */
export interface BodyRules<O = Values> {
  /** Whether the built-in plans are the game's own races, whose kinds of part have rules, or only examples. */
  anatomy: "rules" | "examples";
  /** The id of the plan that the plan editor opens with, if not the first. */
  examplePlan?: string;
  /** The ids of the drawings that are tried on a GM's own plan before the general ones. */
  drawings: readonly string[];
  /** The plan as the options leave it. */
  fitPlan: (plan: BodyPlan, options: O) => BodyPlan;
  /** The id of the part whose resources this part uses. A GM's own part may use those of a built-in one. */
  countedAs?: (plan: BodyPlan, part: Part) => string;
  /** The stats that count for a part, besides those that name it. */
  statsFor: (plan: BodyPlan, part: Part) => string[];
  /** What a hit on the part may do, in a few words each. */
  threats: (part: Part, options: O) => Text[];
  /** The kinds of part that may cost their owner a weapon, the likeliest first. */
  disarming: readonly string[];
}

/** Whether an attack hits, and where. */
export interface AttackRules<V = Values, O = Values> {
  fields: readonly AttackField[];
  /** Reads a chat roll as the roll that starts a hit. Undefined for the wrong kind of dice. */
  readRoll: (roll: PlainRoll) => { roll: number; values: V } | undefined;
  /** Where a shot lands. There is at least one result, even if only a miss. */
  locateHits: (situation: Situation<V, O>, dice: Dice) => LocationResult[];
  /** For rules that start at the damage: why a hit gets no location at all. Undefined if it gets one. */
  whyNoLocation?: (hit: SystemHit, options: O) => Unlocated | undefined;
  odds: (situation: Situation<V, O>) => Odds;
  /** The parts that cover hides from this shot. */
  coverAgainst: (shot: Shot<V>) => string[];
  /** The ids of the fields on the card's face that matter for this hit. */
  switches: (shot: Shot<V>, plan: BodyPlan, part: Part | undefined, options: O) => string[];
  /** How many shots an attack from the Attack window makes, and how many targets it may have. */
  volley: (values: V) => { shots: number; targets: number };
  /** The most hits that one shot can make on its target. */
  mostHits: (shot: Shot<V>) => number;
  /** The keys of the notes that give an attack's roll, and what it had to meet. */
  rollNotes: readonly string[];
  /** The modifiers that an attack gains from its circumstances. Each can be switched off. */
  situationalModifiers: (circumstances: Circumstances<V>) => SituationalModifier[];
  /** The names of the modifiers that follow from where the tokens stand. Nobody can switch these off. */
  placeModifiers: (situation: Situation<V, O>) => Text[];
  /** Why somebody cannot make this attack at all. */
  forbids: (attacker: CreatureSnapshot, values: V) => Text | undefined;
  /** Whether the weapon is in a hand, and so can be dropped. */
  isHeld: (values: V) => boolean;
  isMelee: (values: V) => boolean;
  /** For rules in which a shot can hit a bystander: who is at risk, from where the tokens stand. */
  survey?: (field: Battlefield, values: V) => Survey<V>;
  /** For rules with a weapon hand: the side that somebody fights with now, if either works. */
  handInUse?: (creature: CreatureSnapshot, hand: Hand) => Part["side"];
}

/** What a hit does. */
export interface DamageRules<V = Values, O = Values> {
  /** The kinds of damage that armour tells apart, named `choice.damageKind.<id>`. */
  kinds: readonly string[];
  /** The damage of one hit, from its weapon's formula. */
  roll: (shot: Shot<V>, formula: string, dice: Dice) => number;
  /** Whether a hit by a weapon that deals no damage still needs `injure`. */
  afflictsAnyway: (shot: Shot<V>) => boolean;
  /** Whether the game system takes the damage under these options, so that a hit only marks its wound. */
  isLeftToSystem: (options: O) => boolean;
  /** For rules that judge the attack roll and have criticals: whether this hit is one. */
  isCritical?: (location: LocationResult) => boolean;
  injure: (context: DamageContext<V, O>, dice: Dice) => Injury;
}

/** Harm that no attack roll locates: blasts, falls and the GM's direct damage. */
export interface AreaRules<V = Values, O = Values> {
  /** What a weapon such as a grenade does. `damage` stands in where it has no dice of its own. */
  hurtOf: (values: V) => (Hurt & { damage?: string }) | undefined;
  /** Where a hurt lands that names none of the creature's parts. */
  partsHurt: (
    hurt: { part: string | undefined; creature: CreatureSnapshot; values: V; options: O },
    dice: Dice,
    key: string,
  ) => Part[];
  /** A fall from this height. It has no `damage` where the rules give none, and no `part` where that is random. */
  fall: (height: number) => { damage: string | undefined; part: string | undefined };
}

export interface SaveRules {
  /** Undefined where every save names its own dice. */
  dice: SaveDice | undefined;
  /** The stats on which a hurt or a GM's own effect can call for a save. */
  stats: readonly string[];
  on: (victim: Creature, stat: string) => Save;
}

/** How a game keeps health: in one pool (`health/pool.ts`), or as a count of wounds on each part (`health/by-part.ts`). */
export interface Health {
  /** The main resource: the one that most hits change, and that a game system may have taken damage from already. */
  resource: string;
  /** The stat that holds the main resource's maximum, if it has one. */
  maxStat: string | undefined;
  /** What remembers each part's wounds: our health log, or resources of the part's own. */
  woundsIn: "log" | "resources";
  /** Undefined while a number is lacking. */
  left: (creature: Creature) => HealthLeft | undefined;
  /** The hurt parts by id. `logged` gives what each has taken of the main resource, by the health log. */
  wounds: (creature: Creature, logged: () => Record<string, number>) => Map<string, Wound>;
  /** The damage of which an effect's threshold is a share. */
  maximum: (victim: Creature, part: Part) => number;
  /** All that a part has taken and not had healed, in the measure of `maximum`. */
  taken: (victim: Creature, part: Part) => number;
  /** What a healing changes. `part` is a part's id, or one of the `spreads`. */
  heal: (patient: Creature, amount: number, part: string | undefined) => Change[];
  /** The ways to spread a healing over the body. The one with the empty id is used when no part is named. */
  spreads: readonly [id: string, label: Text][];
  canHeal: (plan: BodyPlan, part: Part) => boolean;
}

/** After a fight, each part with the `from` condition rolls `formula`. On `upTo` or less it gains `to`, with the penalty. */
export interface LastingInjuryRule {
  from: string;
  to: string;
  formula: string;
  upTo: number;
  penalty: number;
  amputates: (victim: Creature, penalty: number) => boolean;
}

/** How a victim fares after a hit, and recovers. */
export interface AftermathRules<O = Values> {
  /** The conditions that follow from the victim's resources alone. */
  derived: (victim: Creature) => StandingCondition[];
  /** Whether the resources as they are now account for a death. If not, Undo lifts one that is too old for the log. */
  diesOfWounds: (victim: Creature) => boolean;
  /** Whether healing since `before`, where that is known, treats a condition. For `dead`, whether to offer revival. */
  healed: (victim: Creature, held: ConditionOnPart, before?: Creature) => boolean;
  /** The usual ways to heal, named `cure.<id>`. */
  cures: readonly { id: string; amount: string; part?: string }[];
  /** What is left of one consequence's conditions when one of them is treated. Without it, the others stay as they are. */
  treat?: <T extends Treatable>(treated: string, brought: readonly T[]) => T[];
  /** A sequel's save as the victim would make it now. Undefined keeps the one from the time of the hit. */
  sequelSave: (victim: Creature) => Save | undefined;
  /** How far somebody can still move, if that is less than usual. */
  movement: (victim: Creature) => Text | undefined;
  /** Lines for the Body window, such as the rolls that are harder. */
  describe: (victim: Creature, options: O) => Text[];
  /** The save that a condition calls for as each of its victim's turns starts. Failing it `brings` a condition; without one, passing it ends the condition. */
  turnSave?: (condition: string, options: O) => { stat: string; brings?: string } | undefined;
  lasting?: LastingInjuryRule;
  /** Whether a condition, or the save against it if it has one, is pointless once the victim has no health left. */
  isMootAtZero?: (inflicted: Pick<InflictedCondition, "condition" | "duration">, hasSave: boolean) => boolean;
}

/**
 * One game's rules, named `ruleset.<id>`. Everything here is pure, and may throw a `Refusal`. `V` and `O` are the
 * values of its attack fields and of its options. Each group starts from its defaults in `defaults.ts`.
 */
export interface Ruleset<V = Values, O = Values, Id extends string = string> {
  id: Id;
  /** The roll that starts a hit. With `damageRoll`, the game system has already decided that the attack hits. */
  trigger: "attackRoll" | "damageRoll";
  /** What the game calls the time in which everybody acts once. */
  turnUnit: "turns" | "rounds";
  turnSeconds: number;
  /** What its distances are in. */
  unit: "m" | "ft";
  /** What the rules tell of a weapon only by its name. The GM's answer joins the values of a `Carried`, under the question's id. */
  weaponQuestion?: (weapon: Pick<Carried, "name" | "values">) => NameQuestion | undefined;
  options: readonly Option[];
  stats: readonly Stat[];
  conditions: readonly Condition[];
  /** The built-in body plans. The first is for anybody whose race is unknown. */
  plans: readonly [BodyPlan, ...BodyPlan[]];

  body: BodyRules<O>;
  attack: AttackRules<V, O>;
  damage: DamageRules<V, O>;
  area: AreaRules<V, O>;
  saves: SaveRules;
  health: Health;
  aftermath: AftermathRules<O>;
}
