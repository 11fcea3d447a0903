import type { ActiveEffect, Item } from "../client/actor.ts";
import type { Token } from "../client/canvas.ts";
import type { Client } from "../client/client.ts";
import { DISPLAY_MODES } from "../client/globals.ts";
import { getProperty } from "../shared/data.ts";
import { html, type Markup } from "../shared/html.ts";
import type { Tools } from "./tools.ts";
import { attempt, build, drag, find, paint, redrawOnChange } from "./dom.ts";
import type { TokenHUD } from "./hud.ts";

/** A press that moves less than this, in pixels, is a click. */
const SLIP = 5;

function nameShown({ document: { displayName }, isOwner }: Token): boolean {
  if (displayName === DISPLAY_MODES.ALWAYS || displayName === DISPLAY_MODES.HOVER) return true;
  return isOwner && displayName !== DISPLAY_MODES.NONE;
}

function face(client: Client, token: Token): Markup {
  const { actor } = token;
  const effects = actor?._icons ?? [];
  const icon = (effect: ActiveEffect | Item): Markup =>
    html`<img
      class="effect ${Boolean(getProperty(effect.flags, "core.overlay")) && "overlay"}"
      src="${effect.img}"
      alt="${effect.name}"
      title="${effect.name}"
      draggable="false"
    />`;
  const health = actor?.testUserPermission(client.user, "OBSERVER") ? client.host.sheet(actor).bar : NaN;
  const watchers = client.users.filter((user) => !user.isSelf && user.targets.has(token));
  return html`<img class="portrait" src="${token.document.texture.src}" alt="" draggable="false" />
    <span class="effects">${effects.map(icon)}</span>
    <span class="pips"
      >${watchers.map((user) => html`<i style="background: ${user.color}" title="${user.name}"></i>`)}</span
    >
    ${Number.isFinite(health) && html`<span class="bar" style="--left: ${Math.max(health, 0)}"></span>`}
    ${nameShown(token) && html`<span class="name">${token.name}</span>`}`;
}

/** The scene as plain elements, where Foundry has a canvas. */
export class SceneMap {
  readonly #element = find("#map");
  readonly #buttons = new Map<Token, HTMLElement>();

  constructor(
    private readonly client: Client,
    private readonly tools: Tools,
    hud: TokenHUD,
  ) {
    const map = this.#element;
    redrawOnChange(client, () => this.#draw());
    client.canvas._viewport = (): ReturnType<typeof client.canvas._viewport> => {
      const { x, y, width } = map.getBoundingClientRect();
      return { x, y, scale: width / (client.canvas.scene?.width ?? width) };
    };
    map.addEventListener("pointerover", ({ target }) => client.canvas._hover(this.#tokenAt(target)));
    map.addEventListener("pointerleave", () => client.canvas._hover(undefined));
    map.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      hud.close();
      const token = this.#tokenAt(event.target);
      if (token) this.#dragToken(token, event);
      else this.#dragBox(event);
    });
    map.addEventListener("click", (event) => {
      const token = this.#tokenAt(event.target);
      // Only the keyboard's clicks: the pointer's are settled when it is released.
      if (token && event.detail === 0) this.#pick(token, event.shiftKey);
    });
    map.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      const token = this.#tokenAt(event.target);
      if (!token?.isOwner) return;
      if (!token.controlled) token.control({ releaseOthers: !event.shiftKey });
      hud.open(token, this.#buttons.get(token) as HTMLElement);
    });
  }

  /** Targets the token under the pointer, or the focused one. */
  targetPointed(keepOthers: boolean): void {
    const token = this.#tokenAt(this.#element.querySelector(".token:hover") ?? document.activeElement);
    token?.setTarget(!token.isTargeted, { releaseOthers: !keepOthers });
  }

  #tokenAt(target: EventTarget | null): Token | undefined {
    return [...this.#buttons].find(([, button]) => button.contains(target as Node))?.[0];
  }

  #pick(token: Token, keepOthers: boolean): void {
    if (this.tools.active === "target" || !token.isOwner)
      token.setTarget(!keepOthers || !token.isTargeted, { releaseOthers: !keepOthers });
    else if (keepOthers && token.controlled) token.release();
    else token.control({ releaseOthers: !keepOthers });
  }

  #dragToken(token: Token, start: PointerEvent): void {
    const { style } = this.#buttons.get(token) as HTMLElement;
    const { document } = token;
    const { grid, width, height } = document.parent;
    const snap = (from: number, pixels: number, limit: number): number => {
      const to = Math.round((from + (pixels * width) / this.#element.clientWidth) / grid.size) * grid.size;
      return Math.min(Math.max(to, 0), limit - grid.size);
    };
    drag(
      start,
      (x, y) => (style.translate = token.isOwner ? `${x}px ${y}px` : ""),
      (x, y) => {
        style.translate = "";
        if (Math.hypot(x, y) < SLIP) this.#pick(token, start.shiftKey);
        else if (token.isOwner)
          attempt(this.client, () =>
            document.update({ x: snap(document.x, x, width), y: snap(document.y, y, height) }),
          );
      },
    );
  }

  #dragBox(start: PointerEvent): void {
    const { canvas, user } = this.client;
    const box = document.body.appendChild(build(html`<div class="selection-box"></div>`));
    const stretch = (x: number, y: number): void => {
      const [left, top] = [start.clientX + Math.min(x, 0), start.clientY + Math.min(y, 0)];
      box.style.cssText = `left: ${left}px; top: ${top}px; width: ${Math.abs(x)}px; height: ${Math.abs(y)}px`;
    };
    drag(start, stretch, () => {
      const { left, right, top, bottom } = box.getBoundingClientRect();
      box.remove();
      const boxed = [...this.#buttons].flatMap(([token, button]) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return x + width / 2 > left && x + width / 2 < right && y + height / 2 > top && y + height / 2 < bottom
          ? [token]
          : [];
      });
      if (this.tools.active === "target") canvas._target(user, [...(start.shiftKey ? user.targets : []), ...boxed]);
      else canvas._select([...(start.shiftKey ? canvas.tokens.controlled : []), ...boxed]);
    });
  }

  #draw(): void {
    const { canvas, combat } = this.client;
    const tokens = canvas.tokens.placeables.filter((token) => token.visible);
    for (const [token, button] of this.#buttons) {
      if (tokens.includes(token)) continue;
      button.remove();
      this.#buttons.delete(token);
    }
    if (!canvas.scene) return;
    const { width, height, grid } = canvas.scene;
    const acting = combat?.combatant?.token;
    this.#element.style.cssText = `--columns: ${width / grid.size}; --rows: ${height / grid.size}`;
    for (const token of tokens) {
      const button =
        this.#buttons.get(token) ??
        this.#element.appendChild(
          build(html`<button type="button" class="token" data-token-id="${token.id}"></button>`),
        );
      this.#buttons.set(token, button);
      const { x, y, hidden, disposition } = token.document;
      const states = {
        controlled: token.controlled,
        targeted: token.isTargeted,
        hidden,
        friendly: disposition > 0,
        acting: token.document === acting,
      };
      for (const [state, on] of Object.entries(states)) button.classList.toggle(state, on);
      for (const [name, value] of Object.entries({ x: x / grid.size, y: y / grid.size, size: token.document.width })) {
        button.style.setProperty(`--${name}`, String(value));
      }
      button.ariaLabel = nameShown(token) ? token.name : "Token";
      paint(button, face(this.client, token));
    }
  }
}
