import { viewedLevel } from "../../foundry/generations.ts";
import { localize } from "../../foundry/language.ts";
import { pixelsIn } from "../../foundry/units.ts";
import { ask } from "../../referee/ask.ts";
import { radiusOf, readCard } from "../../referee/read.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal, text } from "../../rules/values/text.ts";
import type { Point } from "../../rules/attack/walls.ts";

/** Lets the GM click where a blast goes off, with its circle under the pointer. Escape or a right click leaves it. */
export async function placeBlast(id: string, shotId: string): Promise<void> {
  const message = game.messages.get(id);
  const card = message && readCard(message);
  const shot = card?.shots.find((each) => each.id === shotId);
  const { scene } = canvas;
  if (!card || !shot) throw new Refusal("refusal.noHit");
  if (!scene?.id || (shot.blast?.centre?.scene ?? scene.id) !== scene.id) throw new Refusal("blast.otherScene");

  const reach = radiusOf(card, shot) * pixelsIn(scene, rulesetById(card.ruleset).unit);
  const width =
    2 *
    (canvas.clientCoordinatesFromCanvas({ x: reach, y: 0 }).x - canvas.clientCoordinatesFromCanvas({ x: 0, y: 0 }).x);
  // A modal dialog keeps the click from the canvas, and closes on Escape by itself.
  const veil = Object.assign(document.createElement("dialog"), {
    className: "hitloc-blast",
    ariaLabel: localize(text("blast.click")),
  });
  const circle = veil.appendChild(document.createElement("div"));
  circle.textContent = veil.ariaLabel;
  const show = ({ x, y }: Point): unknown =>
    Object.assign(circle.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
  show(canvas.clientCoordinatesFromCanvas(shot.blast?.centre ?? { x: 0, y: 0 }));
  veil.onpointermove = ({ clientX: x, clientY: y }): unknown => show({ x, y });
  veil.onkeydown = (event): void => event.stopPropagation();
  document.body.append(veil);
  veil.showModal();

  const clicked = await new Promise<Point | undefined>((resolve) => {
    veil.onclick = ({ clientX: x, clientY: y, detail }): unknown => detail < 2 && resolve({ x, y });
    veil.onclose = veil.oncontextmenu = (event: Event): void => {
      event.preventDefault();
      resolve(undefined);
    };
  });
  veil.remove();
  if (!clicked) return;
  const { x, y } = canvas.canvasCoordinatesFromClient(clicked);
  const value = { scene: scene.id, x, y, level: viewedLevel() };
  await ask({ action: "amend", card: id, shot: shotId, what: "centre", value });
}
