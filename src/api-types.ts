import type { RulesetId, SystemAdapter } from "./adapters/adapter.ts";
import type * as rules from "./rules/index.ts";

export type * from "./adapters/adapter.ts";

/** An attack for `api.attack`. */
export interface AttackInput {
  /** The uuid of a token, or of an actor. The user must own it. */
  attacker: string;
  /** Token uuids. The default is the user's targets. */
  targets?: string[];
  /** A weapon of this name on the sheet fills in what is left out; otherwise the last typed attack, or the first weapon, does. */
  weapon?: string;
  /** A dice formula; empty for a weapon that deals none. */
  damage?: string;
  /** The ruleset's attack fields, such as `chance` and `skill`. */
  values?: Record<string, number | string | boolean>;
}

/** Harm without an attack, for `api.hurt`. It needs `damage`, a `condition` or both. */
export interface HurtInput {
  /** Token uuids. */
  targets: string[];
  /** A dice formula, rolled once for all targets. */
  damage?: string | number;
  name?: string;
  /** One of the ruleset's, for armour that tells them apart. */
  damageKind?: string;
  /** A part's id, `"random"` (the default) or `"body"`. */
  part?: string;
  /** Makes it a blast around its one target, in the ruleset's feet or metres. */
  radius?: number;
  /** A success leaves half of the damage or none, and never the condition. */
  save?: { stat: string; success: "half" | "none" };
  /**
   * `turns` is a number or a formula. Without it the condition lasts until it is ended. `damage` is dealt at the
   * start of each of the victim's turns, until any healing.
   */
  condition?: { id: string; turns?: string | number; damage?: string | number };
}

export interface HealInput {
  /** The uuids of tokens or actors that the user owns. */
  targets: string[];
  /** A dice formula, rolled once for all targets. */
  amount: string | number;
  /** The id of the part to heal first. */
  part?: string;
  name?: string;
}

/** What `hit-locations.preLocate` is told. Tokens and actors are uuids. */
export interface AttackReport {
  /** The id that the card's chat message will have. */
  card: string;
  ruleset: string;
  shots: {
    attacker?: string | undefined;
    target?: string | undefined;
    weapon: string;
    roll?: number | undefined;
    aim?: string | undefined;
  }[];
}

/** What `hit-locations.locate`, `.preApply` and `.apply` are told. */
export interface HitReport {
  card: string;
  hit: string;
  ruleset: string;
  attacker: string | undefined;
  victim: string | undefined;
  outcome: "hit" | "miss" | "covered" | "reported";
  rolled: string | undefined;
  choices: string[];
  /** Absent until the attacker has bumped. */
  part: string | undefined;
  /** After armour; absent while unknown. */
  damage: number | undefined;
  /** What the hit has brought so far. */
  conditions: string[];
}

/** The hooks, which fire in the tab of the GM that writes. Returning `false` from a `pre` hook cancels. */
export interface HitLocationsHooks {
  "hit-locations.preLocate": (attack: AttackReport) => unknown;
  "hit-locations.locate": (hit: HitReport) => unknown;
  "hit-locations.preApply": (hit: HitReport) => unknown;
  "hit-locations.apply": (hit: HitReport) => unknown;
}

/** `game.modules.get("hit-locations").api` */
export interface HitLocationsApi {
  rules: typeof rules;
  /** Rolls attacks onto one card and gives its message id: none when cancelled, or while no GM is online. */
  attack: (attacks: AttackInput | AttackInput[]) => Promise<string | undefined>;
  /** GM only. Posts a waiting card and gives its message id: none when cancelled. */
  hurt: (hurt: HurtInput) => Promise<string | undefined>;
  /** Heals at once, never above the maximum, and gives the id of the card that can undo it. */
  heal: (healing: HealInput) => Promise<string | undefined>;
  /** Opens a window for the selected tokens, or for the user's character. */
  open: (window: "attack" | "aim" | "cover" | "body" | "hurt" | "heal") => Promise<void>;
  /** What each hurt part has taken, for the uuid of a token or an actor. Throws unless the user may observe it. */
  wounds: (uuid: string) => Record<string, number>;
  /** GM only, like the three after it. Applies every waiting hit, the oldest first. */
  applyWaiting: () => Promise<void>;
  aftermath: () => Promise<void>;
  passTime: (seconds: number) => Promise<void>;
  /** Asks first, then removes every effect that the module made. */
  clearConditions: () => Promise<void>;
  /** GM only. Tries what the module relies on in this Foundry, on throw-away documents, and shows a report. */
  selfCheck: () => Promise<void>;
  /** @experimental The adapter's shape may change in any release. */
  registerHost: <R extends RulesetId = never>(adapter: SystemAdapter<R>) => void;
  /** @experimental The error for an adapter's `readAttack` to throw at a card that it cannot read. The roller and the GM are told the reason. */
  refusal: (reason: string) => Error;
}
