import { MODULE } from "../foundry/flags.ts";

const PARTIALS = ["body", "figure", "control", "conditions", "hit"];

let partials: Promise<unknown> | undefined;

export function templatePath(name: string): string {
  return `modules/${MODULE}/templates/${name}.hbs`;
}

/** Registers each as `hitloc-<name>`. */
export function loadPartials(): Promise<unknown> {
  const paths = Object.fromEntries(PARTIALS.map((name) => [`hitloc-${name}`, templatePath(`partials/${name}`)]));
  return (partials ??= foundry.applications.handlebars.loadTemplates(paths));
}
