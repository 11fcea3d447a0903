import type { Client } from "../client/client.ts";
import { html } from "../shared/html.ts";
import { build, find } from "./dom.ts";

/** Draws the canvas's scrolling text over the map. */
export function showScrollingText({ canvas }: Client): void {
  canvas._onScrollingText = ({ x, y, text, fill, duration }): void => {
    if (!canvas.scene) return;
    const words = find("#map").appendChild(build(html`<span class="scrolling-text">${text}</span>`));
    const [left, top] = [`${(100 * x) / canvas.scene.width}%`, `${(100 * y) / canvas.scene.height}%`];
    Object.assign(words.style, { left, top, color: fill, animationDuration: `${duration}ms` });
    words.addEventListener("animationend", () => words.remove());
  };
}
