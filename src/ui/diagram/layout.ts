import { BodyPlan, Part } from "../../rules/body/body-plan.ts";
import { endOf, meaningOf, wordsOf } from "../../rules/body/part-words.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { type Drawing, GENERAL_DRAWINGS } from "./drawings/drawing.ts";
import { generateDrawing } from "./drawings/generated.ts";
import { DRAWINGS } from "./drawings/index.ts";

/** A drawing, and by part the shapes that stand for it. The first of them carries its badge. */
export interface Layout {
  drawing: Drawing;
  shapesOf: Map<Part, string[]>;
  /** By shape, the part that is most like it, where several may share one. */
  owners?: Map<string, Part | undefined>;
}

/** The parts that a drawing's shape can stand for, the nearest first. Any other shape stands for itself alone. */
const STANDS_FOR: Partial<Record<string, string[]>> = {
  head: ["head", "face"],
  chest: ["chest", "torso", "heart"],
  torso: ["torso", "chest", "abdomen", "heart", "groin"],
  abdomen: ["abdomen", "torso", "groin", "chest"],
  stomach: ["abdomen", "torso", "chest"],
  vitals: ["groin", "abdomen", "torso", "chest"],
  shoulder: ["shoulder", "arm"],
  arm: ["arm", "shoulder"],
  hand: ["hand", "arm"],
  thigh: ["thigh", "leg"],
  leg: ["leg", "thigh", "foot"],
  foot: ["foot", "leg"],
  foreleg: ["foreleg", "leg"],
  hindleg: ["hindleg", "leg"],
};

/** More than any word's rank, so that a nearer shape always beats a more fitting word. */
const STEP = 1000;

/** The meaning of the last word in a part's name that has a shape. A "back leg" is a hind leg. */
function drawnMeaning({ english, name, id }: Part): ReturnType<typeof meaningOf> {
  const words = wordsOf(english ?? name ?? id);
  const meanings = words.map((word, index) => {
    const end = /^(leg|limb)s?$/.test(word) && endOf(words.slice(0, index).join(" "));
    return meaningOf(end ? `${end}leg` : word);
  });
  return meanings.findLast((meaning) => meaning?.shape);
}

/** Gives each shape to the part that is most like it. Parts that are left over share one. Undefined when one cannot. */
function byNames(parts: readonly Part[], drawing: Drawing): (Layout & { sharing: number }) | undefined {
  const ids = Object.keys(drawing.shapes);
  const meanings = new Map(parts.map((part) => [part, drawnMeaning(part)]));
  const distance = (id: string, part: Part): number => {
    const [, side, shape = id] = /^(right|left)-(.+)$/.exec(id) ?? [];
    const { shape: wanted = "", rank = 0 } = meanings.get(part) ?? {};
    const steps = (STANDS_FOR[shape] ?? [shape]).indexOf(wanted);
    const isOtherSide = side && part.side && side !== part.side;
    return steps < 0 || isOtherSide ? Infinity : steps * STEP + rank;
  };
  const nearest = <T>(all: readonly T[], far: (each: T) => number): T[] =>
    all.filter((each) => far(each) < Infinity).sort((a, b) => far(a) - far(b));
  const owners = new Map(ids.map((id) => [id, nearest(parts, (part) => distance(id, part))[0]]));
  const layout = { drawing, owners, shapesOf: new Map<Part, string[]>(), sharing: 0 };
  for (const part of parts) {
    const fitting = nearest(ids, (id) => distance(id, part));
    const own = fitting.filter((id) => owners.get(id) === part);
    if (part.rolls && fitting.length === 0) return undefined;
    if (own.length === 0) layout.sharing++;
    layout.shapesOf.set(part, own.length > 0 ? own : fitting.slice(0, 1));
  }
  return layout;
}

/** The plan's own drawing while that has every rolled part, else one that fits the parts' names, else a generated one. */
export function layoutOf({ drawing: id = "", parts, ruleset }: BodyPlan): Layout {
  const shapesOf = new Map(parts.map((part) => [part, [part.drawnAs ?? part.id]]));
  const drawing = DRAWINGS[id];
  if (drawing && parts.every((part) => !part.rolls || drawing.shapes[part.drawnAs ?? part.id]))
    return { drawing, shapesOf };
  const [named] = [...rulesetById(ruleset).body.drawings, ...GENERAL_DRAWINGS]
    .flatMap((each) => (DRAWINGS[each] && byNames(parts, DRAWINGS[each])) ?? [])
    .sort((a, b) => a.sharing - b.sharing);
  // If over a third of the parts would share a shape, a generated drawing tells them apart better.
  if (named && parts.length > 1 && 3 * named.sharing <= parts.length) return named;
  return { drawing: generateDrawing(parts.filter(({ drawnAs }) => !drawnAs)), shapesOf };
}
