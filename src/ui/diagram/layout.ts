import { BodyPlan, Part } from "../../rules/body/body-plan.ts";
import { wordsOf } from "../../rules/tables/part-name.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import type { Drawing } from "./drawings/drawing.ts";
import { generateDrawing } from "./drawings/generated.ts";
import { DRAWINGS, GENERAL_DRAWINGS } from "./drawings/index.ts";

/** A drawing, and by part the shapes that stand for it. The first of them carries its badge. */
export interface Layout {
  drawing: Drawing;
  shapesOf: Map<Part, string[]>;
  /** By shape, the part that is most like it, where several may share one. */
  owners?: Map<string, Part | undefined>;
}

/** By kind, the words for the parts of people and animals, the most fitting first. */
const KINDS = Object.entries({
  head: "head skull brain",
  face: "face jaw neck throat muzzle snout eye ear",
  chest: "chest ribs thorax forequarters",
  heart: "heart",
  torso: "torso body trunk back",
  abdomen: "abdomen stomach belly gut hindquarters",
  groin: "groin vitals genitals pelvis",
  shoulder: "shoulder",
  arm: "arm forearm elbow",
  hand: "hand wrist",
  thigh: "thigh hip",
  leg: "leg knee shin calf",
  foot: "foot feet ankle",
  foreleg: "foreleg forelimb",
  hindleg: "hindleg hindlimb",
  tail: "tail",
  wing: "wing",
  horn: "horn",
}).map(([kind, words]) => ({ kind, words: words.split(" ") }));

/** The kinds that a shape stands for, the nearest first. Any other shape stands for its own kind alone. */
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

/** The last word that is known decides, as in "back leg". `stretch` is below 1, and 0 for the kind's own word. */
function kindOf({ name, id }: Part): { kind: string; stretch: number } | undefined {
  const joined = wordsOf(name ?? id)
    .join(" ")
    .replace(/\b(?:fore|front)\b(.*)\b(?:leg|limb)/, "$1 foreleg")
    .replace(/\b(?:hind|rear|back)\b(.*)\b(?:leg|limb)/, "$1 hindleg");
  const forms = joined.split(" ").flatMap((word) => [word, word.replace(/s$/, "")]);
  const matches = forms.flatMap((form) =>
    KINDS.filter(({ words }) => words.includes(form)).map(({ kind, words }) => ({
      kind,
      stretch: words.indexOf(form) / words.length,
    })),
  );
  return matches.at(-1);
}

/** Gives each shape to the part that is most like it. Parts that are left over share one. Undefined when one cannot. */
function byNames(parts: readonly Part[], drawing: Drawing): (Layout & { sharing: number }) | undefined {
  const ids = Object.keys(drawing.shapes);
  const kinds = new Map(parts.map((part) => [part, kindOf(part)]));
  const distance = (id: string, part: Part): number => {
    const [, side, shape = id] = /^(right|left)-(.+)$/.exec(id) ?? [];
    const { kind = "", stretch = 0 } = kinds.get(part) ?? {};
    const index = (STANDS_FOR[shape] ?? [shape]).indexOf(kind);
    return index < 0 || (side && part.side && side !== part.side) ? Infinity : index + stretch;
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
  // Where many parts would share a shape, plates tell them apart better.
  if (named && parts.length > 1 && 3 * named.sharing <= parts.length) return named;
  return { drawing: generateDrawing(parts.filter(({ drawnAs }) => !drawnAs)), shapesOf };
}
