import { type Data, getProperty, hasProperty } from "../shared/data.ts";
import type { Source } from "../shared/fields.ts";
import { type Actor, addBar } from "./actor.ts";
import type { Token } from "./canvas.ts";
import { Collection } from "./collection.ts";
import type { Combatant } from "./combat.ts";
import { Document } from "./document.ts";
import { Grid, type GridData } from "./grid.ts";
import { notModelled, strict } from "./strict.ts";

type Bar = { attribute: string; value: number; editable: boolean } & ({ type: "value" } | { type: "bar"; max: number });

function isNumeric(value: unknown): boolean {
  return typeof value === "number" || (typeof value === "string" && value.trim() !== "" && !isNaN(Number(value)));
}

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
  declare readonly bar1: { attribute: string | null };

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

  hasStatusEffect(id: string): boolean {
    return this.actor?.statuses.has(id) === true;
  }

  /** Null unless this seat is viewing the token's scene. */
  get object(): Token | null {
    return this.parent === this.client.canvas.scene ? (this.client.canvas.tokens.get(this.id) ?? null) : null;
  }

  get combatant(): Combatant | null {
    return this.client.combat?.getCombatantsByToken(this)[0] ?? null;
  }

  /** Null when the token has no bar or no actor, or the actor has nothing to show at the bar's path. */
  getBarAttribute(barName: string, { alternative }: { alternative?: string } = {}): Bar | null {
    if (barName !== "bar1") notModelled(`the token bar "${barName}"`);
    const { actor } = this;
    const attribute = alternative ?? this.bar1.attribute;
    if (!actor || !attribute) return null;
    const shown = getProperty(actor.system, attribute);
    const isStored = (path: string): boolean => hasProperty(actor._source, `system.${path}`);
    if (isNumeric(shown)) return { type: "value", attribute, value: Number(shown), editable: isStored(attribute) };
    if (!shown || typeof shown !== "object" || !("value" in shown && "max" in shown)) return null;
    const [value, max] = [Number(shown.value), Number(shown.max)];
    return { type: "bar", attribute, value, max, editable: isStored(`${attribute}.value`) };
  }

  /** In pixels. */
  getSize({ width = this.width, height = this.height } = {}): { width: number; height: number } {
    return this.parent.grid._sizeOf(width, height);
  }

  override async delete(options?: Data): Promise<this | undefined> {
    const combatants = this.client.combats.contents.flatMap((combat) => combat.getCombatantsByToken(this));
    const deleted = await super.delete(options);
    if (deleted) for (const combatant of combatants) await combatant.delete();
    return deleted;
  }

  protected override prepare(data: Data): void {
    addBar(this.client, data);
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

/** One floor of a v14 scene. A null is unbounded. */
export interface Level {
  id: string;
  elevation: { bottom: number | null; top: number | null };
}

export class Scene extends Document {
  declare readonly active: boolean;
  declare readonly width: number;
  declare readonly height: number;
  #walls?: { revision: number; byId: Map<string, WallDocument> };

  get grid(): Grid {
    return new Grid(this._source.grid as GridData, this.client.settings.get("core", "gridDiagonals") as number);
  }

  /** They are changed through the scene's own update, and are no documents here. */
  get levels(): Collection<Level> {
    if (this.client.version.discarded.includes("levels")) notModelled("Scene.levels in v13");
    const stored = (this._source.levels ?? []) as (Source & Pick<Level, "elevation">)[];
    const byId = new Map(stored.map(({ _id: id, elevation }) => [id, strict("Level", { id, elevation })]));
    return new Collection(
      () => [...byId.keys()],
      (id) => byId.get(id),
    );
  }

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
