import type { Actor } from "./actor.ts";
import type { Client } from "./client.ts";
import type { Level, Scene, TokenDocument } from "./scene.ts";
import { notModelled, strict } from "./strict.ts";
import type { User } from "./user.ts";

/** A token as placed on the viewed scene. */
export class Token {
  readonly #client: Client;

  constructor(
    client: Client,
    readonly document: TokenDocument,
  ) {
    this.#client = client;
  }

  get id(): string {
    return this.document.id;
  }

  get name(): string {
    return this.document.name;
  }

  get actor(): Actor | null {
    return this.document.actor;
  }

  get isOwner(): boolean {
    return this.document.isOwner;
  }

  get visible(): boolean {
    // Nobody here sees through invisibility.
    const isInvisible = this.document.hasStatusEffect("invisible") && !this.isOwner;
    return !(this.document.hidden || isInvisible) || this.#client.user.isGM;
  }

  get center(): { x: number; y: number } {
    const { x, y, width, height, parent } = this.document;
    return { x: x + (width * parent.grid.size) / 2, y: y + (height * parent.grid.size) / 2 };
  }

  get controlled(): boolean {
    return this.#client.canvas.tokens.controlled.includes(this);
  }

  get isTargeted(): boolean {
    return this.#client.user.targets.has(this);
  }

  control({ releaseOthers = true } = {}): boolean {
    const { canvas } = this.#client;
    canvas._select([...(releaseOthers ? [] : canvas.tokens.controlled), this]);
    return this.controlled;
  }

  release(): void {
    const { canvas } = this.#client;
    canvas._select(canvas.tokens.controlled.filter((token) => token !== this));
  }

  setTarget(targeted = true, { releaseOthers = true } = {}): void {
    const { canvas, user } = this.#client;
    const others = releaseOthers ? [] : [...user.targets].filter((token) => token !== this);
    canvas._target(user, targeted ? [...others, this] : others);
  }
}
strict("Token", Token.prototype);

interface TokenLayer {
  readonly controlled: Token[];
  readonly placeables: Token[];
  get(id: string): Token | undefined;
}

interface ScrollingText {
  x: number;
  y: number;
  text: string;
  fill: string;
  duration: number;
}

/** What one seat views, selects and targets. Names with an underscore are the table's own. */
export class Canvas {
  scene: Scene | null = null;
  readonly tokens: TokenLayer;
  readonly _scrolled: ScrollingText[] = [];
  _onScrollingText?: (text: ScrollingText) => void;
  readonly interface = strict("canvas.interface", {
    createScrollingText: (
      { x, y }: Token["center"],
      text: string,
      { fill = "#fff", duration = 2000 } = {},
    ): Promise<void> => {
      const scrolling = { x, y, text, fill, duration };
      this._scrolled.push(scrolling);
      this._onScrollingText?.(scrolling);
      return Promise.resolve();
    },
  });
  readonly #client: Client;
  #placed = new WeakMap<TokenDocument, Token>();
  #controlled: Token[] = [];
  #hovered: Token | undefined;

  constructor(client: Client) {
    this.#client = client;
    const controlled = (): Token[] => [...this.#controlled];
    const placeables = (): Token[] => this.scene?.tokens.map((document) => this.#place(document)) ?? [];
    this.tokens = strict("canvas.tokens", {
      get controlled() {
        return controlled();
      },
      get placeables() {
        return placeables();
      },
      get: (id: string) => {
        const document = this.scene?.tokens.get(id);
        return document && this.#place(document);
      },
    });
  }

  get ready(): boolean {
    return this.scene !== null;
  }

  /** The id of the level that this seat has chosen to view. */
  _level?: string;

  get level(): Level | null {
    if (this.#client.version.discarded.includes("level")) notModelled("canvas.level in v13");
    return this.scene?.levels.get(this._level) ?? this.scene?.levels.contents[0] ?? null;
  }

  /** Where the scene lies in the page, and how many of the page's pixels one of its own takes. */
  _viewport = (): { x: number; y: number; scale: number } => ({ x: 0, y: 0, scale: 1 });

  clientCoordinatesFromCanvas(point: { x: number; y: number }): { x: number; y: number } {
    const { x, y, scale } = this._viewport();
    return { x: x + point.x * scale, y: y + point.y * scale };
  }

  canvasCoordinatesFromClient(point: { x: number; y: number }): { x: number; y: number } {
    const { x, y, scale } = this._viewport();
    return { x: (point.x - x) / scale, y: (point.y - y) / scale };
  }

  /** Moves the pointer onto a token, or off all of them. */
  _hover(token: Token | undefined): void {
    const before = this.#hovered;
    if (token === before) return;
    this.#hovered = token;
    if (before) this.#client.hooks.callAll("hoverToken", before, false);
    if (token) this.#client.hooks.callAll("hoverToken", token, true);
  }

  _view(scene: Scene | null): void {
    if (this.scene) this.#client.hooks.callAll("canvasTearDown", this);
    this._select([]);
    for (const user of this.#client.users) this._target(user, []);
    this.#placed = new WeakMap();
    this.scene = scene;
    if (scene) this.#client.hooks.callAll("canvasReady", this);
    this.#client.changed();
  }

  _select(tokens: Token[]): void {
    const before = this.#controlled;
    this.#controlled = [...new Set(tokens)].filter((token) => token.isOwner);
    for (const token of new Set([...before, ...this.#controlled])) {
      if (before.includes(token) !== token.controlled)
        this.#client.hooks.callAll("controlToken", token, token.controlled);
    }
    this.#client.changed();
  }

  _target(user: User, tokens: Token[], { share = user.isSelf } = {}): void {
    const changed = [...new Set([...user.targets, ...tokens])].filter(
      (t) => user.targets.has(t) !== tokens.includes(t),
    );
    for (const token of changed) {
      if (!user.targets.delete(token)) user.targets.add(token);
      this.#client.hooks.callAll("targetToken", user, token, user.targets.has(token));
    }
    if (share && changed.length) this.#client.send({ kind: "targets", tokens: tokens.map(({ id }) => id) });
    this.#client.changed();
  }

  _forgetDeleted(): void {
    if (this.scene && !this.#client.scenes.has(this.scene.id)) this._view(null);
    const standing = (token: Token): boolean => this.tokens.get(token.id) === token;
    this._select(this.#controlled.filter(standing));
    for (const user of this.#client.users) this._target(user, [...user.targets].filter(standing), { share: false });
  }

  #place(document: TokenDocument): Token {
    const token = this.#placed.get(document) ?? new Token(this.#client, document);
    this.#placed.set(document, token);
    return token;
  }
}
strict("canvas", Canvas.prototype);
