import { readFileSync } from "node:fs";
import { expandObject, merged } from "../../practice/shared/data.ts";

const texts = new Map();

/** The text of a file, by its path in the project. */
export function readProjectFile(path) {
  if (!texts.has(path)) texts.set(path, readFileSync(new URL(`../../${path}`, import.meta.url), "utf8"));
  return texts.get(path);
}

/** Serves a path such as `modules/hit-locations/templates/card.hbs` from the source. */
export const readModuleFile = async (path) => readProjectFile(path.replace(/^modules\/[^/]+\//, ""));

const english = JSON.parse(readProjectFile("module.json")).languages.filter(({ lang }) => lang === "en");
export const ENGLISH = {
  lang: "en",
  strings: english.reduce((all, { path }) => merged(all, expandObject(JSON.parse(readProjectFile(path)))), {}),
};
