import card from "../../templates/card.hbs?raw";
import hover from "../../templates/hover.hbs?raw";
import notice from "../../templates/notice.hbs?raw";
import body from "../../templates/partials/body.hbs?raw";
import conditions from "../../templates/partials/conditions.hbs?raw";
import control from "../../templates/partials/control.hbs?raw";
import figure from "../../templates/partials/figure.hbs?raw";
import health from "../../templates/partials/health.hbs?raw";
import hit from "../../templates/partials/hit.hbs?raw";
import numbers from "../../templates/partials/numbers.hbs?raw";
import problemOr from "../../templates/partials/problem-or.hbs?raw";
import wound from "../../templates/partials/wound.hbs?raw";
import wallCover from "../../templates/wall-cover.hbs?raw";
import { MODULE } from "../foundry/flags.ts";

// The chat log's render hook cannot wait for a fetch, so the cards' templates and the partials are part of the script.

const PARTIALS = { body, conditions, control, figure, health, numbers, wound, hit, "problem-or": problemOr };

/** The context of any template whose view could not be worked out. */
export interface ProblemView {
  problem: string;
}

const compile = (source: string): Handlebars.TemplateDelegate => Handlebars.compile(source, { preventIndent: true });

export const cardTemplate = compile(card);
export const wallTemplate = compile(wallCover);
export const hoverTemplate = compile(hover);
export const noticeTemplate = compile(notice);

export function registerPartials(): void {
  for (const [name, source] of Object.entries(PARTIALS)) Handlebars.registerPartial(`hitloc-${name}`, compile(source));
}

/** Where Foundry fetches a window's template. */
export function templatePath(name: string): string {
  return `modules/${MODULE}/templates/${name}.hbs`;
}
