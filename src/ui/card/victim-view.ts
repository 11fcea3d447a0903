import { localize } from "../../foundry/language.ts";
import { type Assessed, planOn, victimOf } from "../../referee/read.ts";
import { wholeBody } from "../../rules/body/body-plan.ts";
import { bodyPicker, type BodyPickerView } from "../diagram/body-picker.ts";
import { headlineOf, type Severity } from "../headline.ts";
import { seesNumbers } from "../secrets.ts";
import { totalOf } from "./consequences.ts";

/** Turning by this angle spreads any number of marks evenly round one spot. */
const GOLDEN_ANGLE = 2.4;
const MARKS_ACROSS = 22;
/** In radii of a mark. More marks than fit within it overlap. */
const WIDEST_SPREAD = 3.5;

/** What some hits did to one victim: one body, one headline and one total. */
export interface VictimView {
  figure: BodyPickerView | false;
  marks: { x: number; y: number; radius: number }[];
  words: string | undefined;
  severity: Severity | undefined;
  total: string | undefined;
}

function struckPart(assessed: Assessed): string | undefined {
  return "injury" in assessed ? assessed.injury.part : assessed.part?.id;
}

function body(first: Assessed, hits: readonly Assessed[]): Pick<VictimView, "figure" | "marks"> {
  const plan = planOn(first.card, victimOf(first));
  const struck = hits.flatMap((each) => (each.state === "skipped" && hits.length > 1 ? [] : (struckPart(each) ?? [])));
  const isAllOver = struck.includes(wholeBody(plan).id);
  const figure = bodyPicker(plan, ({ id }) => {
    if (struck.includes(id) || isAllOver) return { tone: "hurt" };
    if (hits.some(({ state, hit }) => state === "choose" && hit.location.choices.includes(id))) return { tone: "open" };
    const isCovered = hits.some(({ hit, shot }) => hit.location.bystander === undefined && shot.cover.includes(id));
    return { tone: isCovered ? "covered" : undefined };
  });
  const radius = Math.max(figure.width, figure.height) / MARKS_ACROSS;
  const within = (size: number, place: number): number => Math.min(Math.max(place, radius), size - radius);
  const spots = struck.map((id) => figure.spots.get(id)).filter((spot) => spot !== undefined);
  const marks = spots.map((spot, index) => {
    const earlier = spots.slice(0, index).filter((each) => each === spot).length;
    const away = radius * Math.min(1.7 * Math.sqrt(earlier), WIDEST_SPREAD);
    const angle = earlier * GOLDEN_ANGLE;
    const x = within(figure.width, spot[0] + away * Math.cos(angle));
    const y = within(figure.height, spot[1] + away * Math.sin(angle));
    return { x, y, radius };
  });
  return { figure: { ...figure, badges: [] }, marks };
}

export function victimView(hits: readonly Assessed[]): VictimView {
  const landed = hits.filter(
    ({ hit, state }) => (hit.location.outcome !== "miss" || hit.part !== undefined) && state !== "target",
  );
  const headline = headlineOf(hits);
  const total = totalOf(hits.filter(seesNumbers));
  return {
    ...(landed[0] ? body(landed[0], landed) : { figure: false, marks: [] }),
    words: headline && localize(headline.words),
    severity: headline?.severity,
    total: total && localize(total),
  };
}
