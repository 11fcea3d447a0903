import type { ActorDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { type BodyPlan, isOwnPlan, isWholeBody, type Part, partName, wholeBody } from "../../rules/body/body-plan.ts";
import { text } from "../../rules/values/text.ts";
import type { Drawing, Shape } from "./drawings/drawing.ts";
import { layoutOf } from "./layout.ts";
import { type WoundView, woundViews } from "./wound-marks.ts";

/** How one part is shown. Each tone has a pattern or outline of its own, so that none depends on colour. */
export interface PartLook {
  tone?: "open" | "covered" | "hurt" | undefined;
  /** Carries the crosshair. */
  marked?: boolean;
  /** A click on it runs the window's `part` action. */
  enabled?: boolean;
  pressed?: boolean;
  /** Outlined, as the part that the window shows. */
  chosen?: boolean;
  /** Has the keyboard focus when the window opens. */
  focused?: boolean;
  /** Left out of the list beside the diagram. */
  unlisted?: boolean;
  /** In the list even when it is drawn as another part's shape. */
  listed?: true;
  detail?: string | undefined;
  /** The cells at the end of its row in the list. */
  numbers?: string[];
}

interface PartView extends PartLook {
  id: string;
  /** The ids of the shapes that it is drawn as. */
  shapes: string[];
  name: string;
  rolls: string;
  wound: WoundView | undefined;
}

interface ShapeView extends Partial<PartView> {
  path: string;
  /** With `y`, the centre of its badge. */
  x: number;
  y: number;
  /** Its own wound's severity, or else the whole body's. */
  stain: WoundView["severity"] | undefined;
  /** Its rolls are too long for a round badge. */
  long: boolean;
}

/** For the `hitloc-body` partial, and for `hitloc-figure`, which is the diagram without the list. */
export interface BodyPickerView extends Omit<Drawing, "shapes"> {
  shapes: ShapeView[];
  badges: ShapeView[];
  /** The list needs a wide column for the rolls. */
  wide: boolean;
  /** The id of the SVG pattern for covered parts, which must be unique in the page. */
  hatch: string;
  rows: PartView[];
  /** By part, the centre of its badge. */
  spots: Map<string, Shape["label"] | undefined>;
  /** The hurt parts, the worst first. */
  wounded: Pick<PartView, "name" | "wound">[];
  /** The wound of a blast or a fall, which is on no one part. */
  whole: WoundView | undefined;
}

let lastHatchId = 0;

function rollsText({ rolls }: Part): string {
  if (!rolls) return "";
  return rolls[0] === rolls[1] ? String(rolls[0]) : rolls.join("–");
}

/** With an actor, the diagram shows its wounds as far as this viewer may know them. */
export function bodyPicker(plan: BodyPlan, lookOf: (part: Part) => PartLook, actor?: ActorDoc | null): BodyPickerView {
  const wounds = woundViews(actor, plan);
  const body = wholeBody(plan);
  const whole = isWholeBody(body) ? wounds.get(body.id) : undefined;
  const { drawing, shapesOf, owners } = layoutOf(plan);
  const parts = plan.parts.map((part): PartView => ({
    ...lookOf(part),
    id: part.id,
    shapes: shapesOf.get(part) ?? [],
    name: localize(partName(part)),
    rolls: rollsText(part),
    wound: wounds.get(part.id),
  }));
  const shapes = Object.entries(drawing.shapes).flatMap(([id, { path, label }]): ShapeView[] => {
    const sharing = parts.filter(({ shapes }) => shapes.includes(id));
    const owner = sharing.find((each) => each.id === owners?.get(id)?.id);
    const part = sharing.find(({ tone }) => tone === "hurt") ?? owner ?? sharing[0];
    // A built-in plan leaves out the shapes of parts that it lacks. A GM's plan keeps them, so that its body is whole.
    if (!part && !isOwnPlan(plan)) return [];
    const [wound] = sharing.flatMap((each) => each.wound ?? []).sort((a, b) => b.rank - a.rank);
    const isFurther = part !== undefined && part.shapes[0] !== id;
    return [
      {
        ...part,
        wound,
        ...(isFurther && { rolls: "", marked: false, wound: undefined }),
        stain: (wound ?? whole)?.severity,
        path,
        x: label[0],
        y: label[1],
        long: (part?.rolls.length ?? 0) > 2,
      },
    ];
  });
  return {
    ...drawing,
    shapes,
    badges: shapes,
    whole,
    wide: parts.some(({ rolls }) => rolls.length > 3),
    hatch: `hitloc-hatch-${++lastHatchId}`,
    wounded: [...(whole ? [{ name: localize(text("hurt.wholeBody")), wound: whole }] : []), ...parts]
      .filter(({ wound }) => wound)
      .sort((a, b) => (b.wound?.rank ?? 0) - (a.wound?.rank ?? 0)),
    rows: parts.filter(({ unlisted, listed }, index) => listed ?? (!unlisted && !plan.parts[index]?.drawnAs)),
    spots: new Map(parts.map(({ id, shapes: [first = ""] }) => [id, drawing.shapes[first]?.label])),
  };
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** Lights a part in both the diagram and the list, and lets the arrow keys walk the list. */
export function activateBodyPicker(root: HTMLElement): void {
  const light = ({ target }: Event): void => {
    const id = (target as Element).closest<HTMLElement>("[data-part]")?.dataset.part;
    for (const element of root.querySelectorAll<HTMLElement>("[data-part]"))
      element.classList.toggle("is-lit", element.dataset.part === id);
  };
  // Not "pointerover": a window that opens under a resting pointer must light the part that Enter would pick.
  root.addEventListener("pointermove", (event) => {
    light(event);
    const row = root.querySelector<HTMLElement>(".hitloc-part.is-lit");
    const list = row?.parentElement;
    // Scrolls a long list to the part that is pointed at in the diagram.
    if (row && list && (event.target as Element).closest("svg")) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  });
  root.addEventListener("focusin", light);
  root.addEventListener("keydown", (event) => {
    const buttons = [...root.querySelectorAll<HTMLElement>("button[data-part]")];
    const index = buttons.indexOf(event.target as HTMLElement);
    const step = STEPS[event.key];
    if (index < 0 || !step) return;
    // Foundry would move the selected token too.
    event.stopPropagation();
    event.preventDefault();
    buttons.at((index + step) % buttons.length)?.focus();
  });
}

export function percent(chance: number): string {
  const tenths = Math.round(chance * 1000) / 10;
  return `${tenths}%`;
}
