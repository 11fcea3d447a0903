import type { ActorDoc, MessageDoc } from "../../../foundry/documents.ts";

// What dnd5e adds to Foundry's documents. A group has no hit points, and no saves.

/** One type of damage. Without a type, no resistance is against it. */
export interface Damage {
  value: number;
  type?: string;
}

export type Actor5e = ActorDoc & {
  applyDamage: (damages: Damage[], options: object) => Promise<unknown>;
  rollSavingThrow: (config: object, dialog: object, message: object) => Promise<Roll[] | null>;
};

export type Message5e = MessageDoc & {
  getAssociatedItem: () => { name: string } | undefined;
  getAssociatedActivity: () => object | undefined;
};

/** The hooks of dnd5e and of the module midi-qol. Each fires only on the client that rolls or applies. */
interface Hooks5e {
  "dnd5e.preCalculateDamage": (actor: ActorDoc, damages: Damage[], options: object) => void;
  "dnd5e.calculateDamage": (actor: ActorDoc, damages: Damage[], options: object) => void;
  "dnd5e.preApplyDamage": (actor: ActorDoc, amount: number, updates: object, options: object) => void;
  "dnd5e.applyDamage": (actor: ActorDoc, amount: number, options: object) => void;
  "dnd5e.preRollAttack": (config: {
    subject?: { actor?: ActorDoc | null };
    rolls?: { parts?: unknown[]; options?: object }[];
  }) => void;
  "dnd5e.rollAttack": (rolls: Roll[], about: { subject?: { actor?: ActorDoc | null } | null }) => void;
  "dnd5e.restCompleted": (actor: ActorDoc, result: { longRest?: boolean }) => void;
  "midi-qol.preTargetDamageApplication": (token: unknown, about: object) => void;
}

export function on<H extends keyof Hooks5e>(hook: H, listener: Hooks5e[H]): void {
  Hooks.on(hook as Hooks.HookName, listener as never);
}
