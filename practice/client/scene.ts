import type { Data } from "../shared/data.ts";
import type { Source } from "../shared/fields.ts";
import type { Actor } from "./actor.ts";
import type { Token } from "./canvas.ts";
import type { Collection } from "./collection.ts";
import type { Combatant } from "./combat.ts";
import { Document } from "./document.ts";

export class TokenDocument extends Document {
  declare readonly parent: Scene;
  declare readonly actorId: string | null;
  declare readonly actorLink: boolean;
  declare readonly x: number;
  declare readonly y: number;
  declare readonly width: number;
  declare readonly height: number;
  declare readonly hidden: boolean;
  declare readonly displayName: number;
  declare readonly disposition: number;
  declare readonly texture: { src: string };

  override get _source(): Source {
    const source = super._source;
    return this.isSaved ? (this.client.store.withDelta(this.uuid) ?? source) : source;
  }

  get baseActor(): Actor | null {
    return this.client.actors.get(this.actorId) ?? null;
  }

  get isSecret(): boolean {
    return this.disposition === -2 && !this.actor?.testUserPermission(this.client.user, "OBSERVER");
  }

  get actor(): Actor | null {
    if (this.actorLink) return this.baseActor;
    return (this.client.database.find(`${this.uuid}.Actor.${String(this.actorId)}`) as Actor | undefined) ?? null;
  }

  /** Null unless this seat is viewing the token's scene. */
  get object(): Token | null {
    return this.parent === this.client.canvas.scene ? (this.client.canvas.tokens.get(this.id) ?? null) : null;
  }

  get combatant(): Combatant | null {
    return this.client.combat?.getCombatantsByToken(this)[0] ?? null;
  }

  override async delete(options?: Data): Promise<this | undefined> {
    const combatants = this.client.combats.contents.flatMap((combat) => combat.getCombatantsByToken(this));
    const deleted = await super.delete(options);
    if (deleted) for (const combatant of combatants) await combatant.delete();
    return deleted;
  }
}

export class Scene extends Document {
  declare readonly active: boolean;
  declare readonly width: number;
  declare readonly height: number;
  declare readonly grid: { size: number; distance: number; units: string };

  get tokens(): Collection<TokenDocument> {
    return this.embedded("Token");
  }

  view(): Promise<this> {
    this.client.canvas._view(this);
    return Promise.resolve(this);
  }
}
