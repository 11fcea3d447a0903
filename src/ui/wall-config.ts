import { setting } from "../foundry/settings.ts";
import { WALL_FLAG } from "../foundry/walls.ts";
import { textAt } from "../adapters/reading/sheet.ts";
import { text } from "../rules/values/text.ts";
import { WALL_HEIGHTS } from "../rules/attack/walls.ts";
import { select } from "./controls/control.ts";
import { wallTemplate } from "./templates.ts";

/** Adds the wall's cover to its own sheet, where Foundry saves it with the rest of the form. */
export function addWallCover(
  sheet: { document: object; setPosition: (position: object) => unknown },
  element: HTMLElement,
): void {
  if (!setting("mapCover") || element.querySelector(`[name="${WALL_FLAG}"]`)) return;
  const choices = [["", text("wall.usual")] as const, ...WALL_HEIGHTS.map((id) => [id, text(`wall.${id}`)] as const)];
  const markup = wallTemplate(
    select(text("wall.label"), { name: WALL_FLAG }, choices, textAt(sheet.document, WALL_FLAG)),
  );
  const door = element.querySelector('[name="door"]')?.closest("fieldset");
  if (door) door.insertAdjacentHTML("afterend", markup);
  else element.querySelector("footer")?.insertAdjacentHTML("beforebegin", markup);
  sheet.setPosition({ height: "auto" });
}
