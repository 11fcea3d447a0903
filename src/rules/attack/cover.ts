import type { BodyPlan, Part } from "../body/body-plan.ts";

const behindCorner =
  (side: Part["side"]) =>
  (part: Part): boolean =>
    part.region !== "head" && !(part.region === "arm" && (part.side ?? side) === side);

const HIDES = {
  none: (): boolean => false,
  "low-wall": ({ region }): boolean => region === "abdomen" || region === "leg",
  "high-wall": ({ region }): boolean => region !== "head" && region !== "arm",
  "right-corner": behindCorner("right"),
  "left-corner": behindCorner("left"),
  full: (): boolean => true,
} satisfies Record<string, (part: Part) => boolean>;

export type CoverPreset = keyof typeof HIDES;
export const COVER_PRESETS = Object.keys(HIDES) as CoverPreset[];

const armOn =
  (side: Part["side"]) =>
  (part: Part): boolean =>
    part.region === "arm" && part.side === side;

/** Only the map gives an edge: the whole body is in sight, but for one arm. */
const SHAPES = { ...HIDES, "right-edge": armOn("right"), "left-edge": armOn("left") };
export type CoverShape = keyof typeof SHAPES;
export const COVER_SHAPES = Object.keys(SHAPES) as CoverShape[];

/** The ids of the parts that a preset, or a list made for any body, hides on this one. */
export function hiddenParts(plan: BodyPlan, cover: CoverShape | readonly string[]): string[] {
  const hides =
    typeof cover === "string" ? SHAPES[cover] : (part: Part): boolean => cover.includes(part.drawnAs ?? part.id);
  // A body of one part has no legs to put behind a wall.
  if (plan.parts.length === 1 && typeof cover === "string" && cover !== "full") return [];
  return plan.parts.filter(hides).map((part) => part.id);
}

/** The parts that are hidden by any of these, in the plan's order. */
export function hiddenByAny(plan: BodyPlan, ...covers: (readonly string[])[]): string[] {
  return plan.parts.map(({ id }) => id).filter((id) => covers.some((cover) => cover.includes(id)));
}

export function presetOf(plan: BodyPlan, hidden: readonly string[]): CoverPreset | undefined {
  return COVER_PRESETS.find((preset) => hiddenParts(plan, preset).join() === hidden.join());
}
