import type { Data } from "../shared/data.ts";
import type { Source } from "../shared/fields.ts";
import type { Actor } from "./actor.ts";
import type { Token } from "./canvas.ts";
import { Collection } from "./collection.ts";
import type { Combatant } from "./combat.ts";
import { Document } from "./document.ts";

const HEX_ROWS = [2, 3];
const HEX_COLUMNS = [4, 5];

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

  /** In pixels. A hexagon is longer from point to point than the grid's size, and neighbours overlap that way. */
  getSize({ width = this.width, height = this.height } = {}): { width: number; height: number } {
    const { type, size } = this.parent.grid;
    const pixels = (spaces: number, isPointed: boolean): number =>
      size * (isPointed ? ((0.75 * spaces + 0.25) * 2) / Math.sqrt(3) : spaces);
    return { width: pixels(width, HEX_COLUMNS.includes(type)), height: pixels(height, HEX_ROWS.includes(type)) };
  }

  override async delete(options?: Data): Promise<this | undefined> {
    const combatants = this.client.combats.contents.flatMap((combat) => combat.getCombatantsByToken(this));
    const deleted = await super.delete(options);
    if (deleted) for (const combatant of combatants) await combatant.delete();
    return deleted;
  }
}

export class WallDocument extends Document {
  declare readonly c: number[];
  declare readonly move: number;
  declare readonly sight: number;
  declare readonly door: number;
  declare readonly ds: number;
  #read?: { revision: number; source: Source };

  override get _source(): Source {
    if (!this.isSaved) return super._source;
    const revision = this.client.store.wallRevision;
    if (this.#read?.revision !== revision) this.#read = { revision, source: super._source };
    return this.#read.source;
  }
}

export class Scene extends Document {
  declare readonly active: boolean;
  declare readonly width: number;
  declare readonly height: number;
  declare readonly grid: { type: number; size: number; distance: number; units: string };
  #walls?: { revision: number; byId: Map<string, WallDocument> };

  get tokens(): Collection<TokenDocument> {
    return this.embedded("Token");
  }

  get walls(): Collection<WallDocument> {
    const { store } = this.client;
    const current = (): Map<string, WallDocument> => {
      const revision = store.wallRevision;
      if (this.#walls?.revision !== revision)
        this.#walls = { revision, byId: new Map(this.embedded<WallDocument>("Wall").map((wall) => [wall.id, wall])) };
      return this.#walls.byId;
    };
    return new Collection(
      () => [...current().keys()],
      (id) => current().get(id),
    );
  }

  view(): Promise<this> {
    this.client.canvas._view(this);
    return Promise.resolve(this);
  }
}
