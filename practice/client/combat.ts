import { byInitiative } from "../shared/turn-order.ts";
import type { Actor } from "./actor.ts";
import type { Collection } from "./collection.ts";
import { Document } from "./document.ts";
import type { Scene, TokenDocument } from "./scene.ts";

export class Combatant extends Document {
  declare readonly tokenId: string | null;
  declare readonly sceneId: string | null;
  declare readonly actorId: string | null;
  declare readonly initiative: number | null;
  declare readonly defeated: boolean;

  get combat(): Combat {
    return this.parent as Combat;
  }

  get token(): TokenDocument | null {
    const scene = this.client.scenes.get(this.sceneId) ?? this.combat.scene;
    return scene?.tokens.get(this.tokenId) ?? null;
  }

  get actor(): Actor | null {
    return this.token?.actor ?? this.client.actors.get(this.actorId) ?? null;
  }

  get isDefeated(): boolean {
    return this.defeated || Boolean(this.actor?.statuses.has("dead"));
  }

  protected override prepare(data: Record<string, unknown>): void {
    data.name = this.token?.name ?? this.actor?.name ?? "Unknown";
  }
}

/** No game system here sets a round time, so a combat never advances the world's clock. */
export class Combat extends Document {
  declare readonly round: number;
  declare readonly turn: number | null;

  get scene(): Scene | null {
    return this.client.scenes.get(this._source.scene) ?? null;
  }

  get combatants(): Collection<Combatant> {
    return this.embedded("Combatant");
  }

  get turns(): Combatant[] {
    return this.combatants.contents.sort((a, b) => byInitiative(a._source, b._source));
  }

  get started(): boolean {
    return this.round > 0;
  }

  get combatant(): Combatant | undefined {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  getCombatantsByToken(token: TokenDocument | string): Combatant[] {
    return this.combatants.filter(({ tokenId }) => tokenId === (typeof token === "string" ? token : token.id));
  }

  /** A base actor also matches its unlinked copies. */
  getCombatantsByActor(actor: Actor | string): Combatant[] {
    if (typeof actor !== "string" && actor.token) return this.getCombatantsByToken(actor.token);
    return this.combatants.filter(({ actorId }) => actorId === (typeof actor === "string" ? actor : actor.id));
  }

  startCombat(): Promise<this> {
    return this.#go("combatStart", 1, 0, 1);
  }

  nextTurn(): Promise<this> {
    const turn = (this.turn ?? -1) + 1;
    return this.started && turn < this.turns.length ? this.#go("combatTurn", this.round, turn, 1) : this.nextRound();
  }

  previousTurn(): Promise<this> {
    return this.turn ? this.#go("combatTurn", this.round, this.turn - 1, -1) : this.previousRound();
  }

  nextRound(): Promise<this> {
    return this.#go("combatRound", this.round + 1, 0, 1);
  }

  previousRound(): Promise<this> {
    const round = Math.max(this.round - 1, 0);
    return this.#go("combatRound", round, round ? Math.max(this.turns.length - 1, 0) : null, -1);
  }

  async #go(hook: string, round: number, turn: number | null, direction: number): Promise<this> {
    this.client.hooks.callAll(hook, this, { round, turn }, { direction });
    await this.update({ round, turn }, { direction });
    return this;
  }
}
