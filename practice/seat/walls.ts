import type { Client } from "../client/client.ts";
import type { WallDocument } from "../client/scene.ts";
import { DOOR, DOOR_STATE } from "../shared/fields.ts";
import { html, type Markup } from "../shared/html.ts";
import { build, find, onClick, paint, redrawOnChange } from "./dom.ts";
import { WallConfig } from "./wall-config.ts";

const STOPS = 20;

function drawing({ id, c, move, sight, door, ds }: WallDocument, square: number, isGM: boolean): Markup {
  const [x = 0, y = 0, x2 = 0, y2 = 0] = Array.isArray(c) ? c.map((pixels) => pixels / square) : [];
  const style = `--x: ${x}; --y: ${y}; --length: ${Math.hypot(x2 - x, y2 - y)}; rotate: ${Math.atan2(y2 - y, x2 - x)}rad`;
  if (door === DOOR.plain || (door === DOOR.secret && isGM))
    return html`<button
      type="button"
      class="wall door"
      style="${style}"
      data-wall-id="${id}"
      data-do="swing"
      aria-label="Door"
      aria-expanded="${String(ds === DOOR_STATE.open)}"
      title="Open or close the door"
    ></button>`;
  const [kind, title] = move === STOPS && sight === STOPS ? ["solid", "Wall"] : ["low", "Low wall"];
  return html`<span class="wall ${kind}" style="${style}" data-wall-id="${id}" title="${title}"></span>`;
}

export function showWalls(client: Client): void {
  const { canvas, user } = client;
  const layer = build(html`<div id="walls"></div>`);
  const wallAt = (target: EventTarget | null): WallDocument | undefined =>
    canvas.scene?.walls.get((target as HTMLElement).dataset.wallId);
  let sheet: WallConfig | undefined;
  find("#map").prepend(layer);
  redrawOnChange(client, () => {
    const { scene } = canvas;
    paint(layer, html`${scene?.walls.map((wall) => drawing(wall, scene.grid.size, user.isGM))}`);
  });
  // A press on the map itself would release the selected tokens.
  layer.addEventListener("pointerdown", (event) => {
    if (event.target instanceof HTMLButtonElement) event.stopPropagation();
  });
  layer.addEventListener("contextmenu", ({ target }) => {
    const wall = wallAt(target);
    if (!wall || !user.isGM) return;
    void Promise.resolve(sheet?.close()).then(() => (sheet = new WallConfig(wall)).render(true));
  });
  onClick(client, layer, {
    swing(target) {
      const wall = wallAt(target);
      if (wall?.ds === DOOR_STATE.locked) throw new Error("The door is locked.");
      return wall?.update({ ds: wall.ds === DOOR_STATE.open ? DOOR_STATE.closed : DOOR_STATE.open });
    },
  });
}
