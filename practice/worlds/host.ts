import type { Actor, Item } from "../client/actor.ts";
import type { Client } from "../client/client.ts";
import type { DataModel } from "../client/data-model.ts";
import type { Status } from "../client/statuses.ts";
import type { Audience } from "../client/versions.ts";
import type { HubOptions } from "../hub/hub.ts";
import type { Data } from "../shared/data.ts";

/** What the sheet's controls say when a button is pressed. */
export interface RollChoices {
  audience?: Audience;
  modifier?: number;
  shots?: number;
  burst?: boolean;
  careful?: boolean;
}

/** An editable number: `path` is on the actor, or on the weapon that lists it. */
export interface Field {
  label: string;
  path: string;
  max?: number;
}

export interface Sheet {
  health: Field[];
  /** What is left, from 0 to 1. */
  bar: number;
  stats: Record<string, number>;
  /** In feet, after effects. */
  speed?: number;
  weapons: { item: Item; detail: string; shots?: number; burst?: boolean; careful?: boolean; dial?: Field }[];
}

/** A game system as the table plays it: a world, derived values, and the cards that its sheet posts. */
export interface Host {
  /** From its system.json. */
  system: { id: string; title: string; version: string; primaryTokenAttribute?: string | null };
  sheetVersion: 1 | 2;
  world: HubOptions["world"];
  /** Shown under the weapons, for a newcomer. */
  tip: string;
  openingTarget: string;
  openingModifier?: number;
  /** Its sheet has no box for a modifier. */
  lacksModifier?: true;
  statuses?: Status[];
  /** Its statuses take the place of core's. */
  replacesStatuses?: true;
  /** Its language file. */
  translations?: Data;
  /** The system's own world settings, with their defaults. */
  settings?: Data;
  /** Those that this world's GM has changed. */
  chosenSettings?: Data;
  /** The module's ruleset, where this world's GM has chosen another than its default. */
  ruleset?: string;
  dataModel?: DataModel;
  /** Gives a seat's document classes the system's own methods. */
  init?(client: Client): void;
  /** Works out derived values, in `actor.system`. */
  prepare?(actor: Actor): void;
  /** The items that it lists and draws as Foundry does Active Effects. */
  effectItems?(actor: Actor): { item: Item; showsIcon: boolean }[];
  sheet(actor: Actor): Sheet;
  attack(client: Client, actor: Actor, weapon: Item, choices: RollChoices): Promise<unknown>;
  damage(client: Client, actor: Actor, weapon: Item, choices: RollChoices): Promise<unknown>;
  check(client: Client, actor: Actor, stat: string, choices: RollChoices): Promise<unknown>;
  initiative(client: Client, actor: Actor, choices: RollChoices): Promise<unknown>;
  /** Takes a long rest, where the system has one. */
  rest?(client: Client, actor: Actor): Promise<unknown>;
  /** A button was pressed on a chat card, perhaps one of this system's. */
  cardButton?(client: Client, data: Record<string, string | undefined>): Promise<unknown>;
}
