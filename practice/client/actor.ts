import { type Data, getProperty, setProperty } from "../shared/data.ts";
import type { Token } from "./canvas.ts";
import type { Client } from "./client.ts";
import type { Collection } from "./collection.ts";
import { addDerived, addSchema } from "./data-model.ts";
import { Document } from "./document.ts";
import type { TokenDocument } from "./scene.ts";
import { notModelled } from "./strict.ts";

/** By v13's mode and by v14's type. */
const CHANGES: Record<string, (old: number, value: number) => number> = {
  multiply: (old, value) => old * value,
  add: (old, value) => old + value,
  override: (_old, value) => value,
};
const MODES: Record<number, string> = { 1: "multiply", 2: "add", 5: "override" };

interface EffectChange {
  key: string;
  /** v13 has a mode, and v14 a type. */
  mode?: number;
  type?: string;
  value: string | number;
}

/** A token or prototype token that names no first bar has the game system's. */
export function addBar({ host }: Client, token: Data): void {
  token.bar1 ??= { attribute: host.system.primaryTokenAttribute ?? null };
}

export class Item extends Document {
  declare readonly type: string;
  declare readonly img: string;
  declare readonly system: Data;

  get actor(): Document | null {
    return this.parent;
  }

  get effects(): Collection<ActiveEffect> {
    return this.embedded("ActiveEffect");
  }
}

export class ActiveEffect extends Document {
  declare readonly img: string | null;
  declare readonly disabled: boolean;
  declare readonly transfer: boolean;
  declare readonly statuses: Set<string>;
  declare readonly duration: Data;

  get active(): boolean {
    return !this.disabled;
  }

  get _changes(): EffectChange[] {
    const { changes = [], system } = this._source as {
      changes?: EffectChange[];
      system?: { changes?: EffectChange[] };
    };
    return (this.client.version.changesInSystem ? system?.changes : undefined) ?? changes;
  }

  get _showsIcon(): boolean {
    const timed = ["rounds", "turns", "seconds", "value"].some((key) => this.duration[key]);
    const showIcon = Number(this._source.showIcon);
    return this.active && this.client.version.showsIcon({ showIcon, hasStatus: this.statuses.size > 0, timed });
  }
}

export class Actor extends Document {
  declare readonly type: string;
  declare readonly img: string;
  declare readonly system: Data;
  #flagChanges?: { revision: number; exist: boolean };

  get items(): Collection<Item> {
    return this.embedded("Item");
  }

  get effects(): Collection<ActiveEffect> {
    return this.embedded("ActiveEffect");
  }

  /** Its own active effects, and those that its items pass to it. */
  get appliedEffects(): ActiveEffect[] {
    const passed = this.items.contents.flatMap(({ effects }) => effects.filter(({ transfer }) => transfer));
    return [...this.effects, ...passed].filter(({ active }) => active);
  }

  get statuses(): Set<string> {
    return new Set(this.appliedEffects.flatMap((effect) => [...effect.statuses]));
  }

  /** The live data, and no copy. */
  getRollData(): Data {
    return this.system;
  }

  /** What its token draws. Of items with one image, only the first is drawn. */
  get _icons(): (ActiveEffect | Item)[] {
    const items = this.client.host.effectItems?.(this).flatMap(({ item, showsIcon }) => (showsIcon ? item : [])) ?? [];
    return [
      ...this.appliedEffects.filter((effect) => effect._showsIcon && effect.img),
      ...items.filter((item) => items.find(({ img }) => img === item.img) === item),
    ];
  }

  /** The values that its effects have changed. */
  get overrides(): Data {
    return (this._prepared.overrides ?? {}) as Data;
  }

  get isToken(): boolean {
    return this.parent !== null;
  }

  get token(): TokenDocument | null {
    return this.parent as TokenDocument | null;
  }

  /** Only on the viewed scene. */
  getActiveTokens(linked = false, document = false): (Token | TokenDocument)[] {
    const mine = (token: TokenDocument): boolean =>
      this.token ? token === this.token : token.actorId === this.id && (!linked || token.actorLink);
    const tokens = this.client.canvas.tokens.placeables.filter((token) => mine(token.document));
    return document ? tokens.map((token) => token.document) : tokens;
  }

  /** On every scene. The actor of an unlinked token has that token alone. */
  getDependentTokens({ linked = false, ...others }: { linked?: boolean } = {}): TokenDocument[] {
    if ("scenes" in others) notModelled("the option scenes of Actor#getDependentTokens");
    if (this.token) return [this.token];
    return this.client.scenes.contents.flatMap(({ tokens }) =>
      tokens.filter((token) => token.actorId === this.id && (!linked || token.actorLink)),
    );
  }

  /** What typing on a token's bar does. A bar stays between 0 and its maximum. */
  async modifyTokenAttribute(attribute: string, value: number, isDelta = false, isBar = true): Promise<unknown> {
    const path = `system.${attribute}`;
    const read = (end: string): number => Number(getProperty(this, path + end));
    const end = isBar ? ".value" : "";
    const wanted = isDelta ? read(end) + value : value;
    return this.update({ [path + end]: isBar ? Math.min(Math.max(wanted, 0), read(".max")) : wanted });
  }

  async toggleStatusEffect(
    id: string,
    { active, overlay = false }: { active?: boolean; overlay?: boolean } = {},
  ): Promise<Document | boolean | undefined> {
    const status = this.client.statusEffects.find((entry) => entry.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}" provided to Actor#toggleStatusEffect.`);
    const { _id } = status;
    const isIt = (effect: ActiveEffect): boolean =>
      _id ? effect.id === _id : effect.statuses.size === 1 && effect.statuses.has(id);
    const present = this.effects.filter(isIt).map(({ id }) => id);
    if (present.length) {
      if (!active) await this.deleteEmbeddedDocuments("ActiveEffect", present);
      return Boolean(active);
    }
    if (active === false) return undefined;
    const name = this.client.i18n.localize(status.name);
    const statuses = [id, ...(status.statuses ?? [])];
    const effect = { _id, name, img: status.img, statuses, showIcon: 2, flags: { core: { overlay } } };
    return (await this.createEmbeddedDocuments("ActiveEffect", [effect], { keepId: true }))[0];
  }

  override _field(field: string): unknown {
    if (field !== "flags") return super._field(field);
    const { revision } = this.client.store;
    if (this.#flagChanges?.revision !== revision) {
      const exist = this.appliedEffects.some(({ _changes }) => _changes.some(({ key }) => key.startsWith("flags.")));
      this.#flagChanges = { revision, exist };
    }
    return this.#flagChanges.exist ? this._prepared.flags : super._field(field);
  }

  protected override prepare(data: Data): void {
    addBar(this.client, data.prototypeToken as Data);
    data.overrides = this.#applyEffects(data);
    // An actor made with no system data, as a self-check would, has nothing to derive from.
    if (Object.keys(data.system as Data).length) this.client.host.prepare?.(this);
    addDerived(this.client.dataModel, data);
    addSchema(this.client.dataModel, data);
  }

  #applyEffects(data: Data): Data {
    const overrides = {};
    for (const effect of this.appliedEffects) {
      for (const { key, mode, type, value } of effect._changes) {
        const change =
          CHANGES[type ?? MODES[mode ?? 0] ?? ""] ?? notModelled(`the effect change mode ${String(mode ?? type)}`);
        const changed = change(Number(getProperty(data, key) ?? 0), Number(value));
        setProperty(data, key, changed);
        setProperty(overrides, key, changed);
      }
    }
    return overrides;
  }
}
