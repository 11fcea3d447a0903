import type { Actor } from "../client/actor.ts";
import type { Token } from "../client/canvas.ts";
import type { Client } from "../client/client.ts";
import type { TokenDocument } from "../client/scene.ts";
import { strict } from "../client/strict.ts";
import { html } from "../shared/html.ts";
import { build, iconButton, onClick } from "./dom.ts";

const COLUMN_WIDTH = 40;

export class TokenHUD {
  object: Token | undefined = undefined;
  element: HTMLElement | null = null;
  readonly #client: Client;
  #anchor?: HTMLElement;
  #palette = false;

  constructor(client: Client) {
    this.#client = client;
    client.watchers.push((change) => {
      if (!this.object?.controlled) this.close();
      else if (change && change.document.documentName !== "ChatMessage") this.render();
    });
  }

  get document(): TokenDocument | undefined {
    return this.object?.document;
  }

  get actor(): Actor | undefined {
    return this.object?.actor ?? undefined;
  }

  open(token: Token, anchor: HTMLElement): void {
    this.object = token;
    this.#anchor = anchor;
    this.#palette = false;
    this.render();
  }

  close(): void {
    this.element?.remove();
    this.element = null;
    this.object = undefined;
  }

  render(): void {
    const client = this.#client;
    const { object: token, actor } = this;
    if (!token || !this.#anchor) return;
    const { left, top, width, height } = this.#anchor.getBoundingClientRect();
    const statuses = client.statusEffects.map(({ id, name, img }) => {
      const label = client.i18n.localize(name);
      return html`<button
        type="button"
        data-do="status"
        data-status-id="${id}"
        title="${label}"
        aria-pressed="${String(token.document.hasStatusEffect(id))}"
      >
        <img src="${img}" alt="${label}" />
      </button>`;
    });
    const element = build(
      html`<form id="token-hud" class="placeable-hud">
        <div class="col left">
          ${client.user.isGM && [iconButton("Hide Token", "fa-solid fa-user-secret", "hide", "control-icon"), iconButton("Delete Token", "fa-solid fa-trash", "remove", "control-icon")]}
        </div>
        <div class="col right">
          ${iconButton("Status Effects", "fa-solid fa-person-rays", "palette", "control-icon")}
          ${iconButton("Target", "fa-solid fa-bullseye", "target", "control-icon")}
        </div>
        ${this.#palette && html`<div class="status-effects">${statuses}</div>`}
      </form>`,
    );
    element.style.cssText = `left: ${Math.max(left, COLUMN_WIDTH)}px; top: ${top}px; width: ${width}px; height: ${height}px`;
    element.addEventListener("submit", (event) => event.preventDefault());
    onClick(client, element, {
      hide: () => token.document.update({ hidden: !token.document.hidden }),
      remove: () => token.document.delete(),
      target: () => token.setTarget(!token.isTargeted, { releaseOthers: false }),
      status: ({ dataset }) => actor?.toggleStatusEffect(dataset.statusId ?? ""),
      palette: () => {
        this.#palette = !this.#palette;
        this.render();
      },
    });
    this.element?.remove();
    this.element = document.body.appendChild(element);
    client.hooks.callAll("renderTokenHUD", this, element, token.document.toObject(), {});
  }
}
strict("TokenHUD", TokenHUD.prototype);
