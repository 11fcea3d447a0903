import { readFileSync } from "node:fs";
import { expandObject } from "../../practice/shared/data.ts";

const texts = new Map();

/** The text of a file, by its path in the project. */
export function readProjectFile(path) {
  if (!texts.has(path)) texts.set(path, readFileSync(new URL(`../../${path}`, import.meta.url), "utf8"));
  return texts.get(path);
}

/** Serves a path such as `modules/hit-locations/templates/card.hbs` from the source. */
export const readModuleFile = async (path) => readProjectFile(path.replace(/^modules\/[^/]+\//, ""));

const { languages } = JSON.parse(readProjectFile("module.json"));
const loaded = new Map();

/** A language of module.json, by its code. One that the module lacks has no strings. */
export function languageOf(lang) {
  if (!loaded.has(lang)) {
    const path = languages.find((each) => each.lang === lang)?.path;
    loaded.set(lang, { lang, strings: path ? expandObject(JSON.parse(readProjectFile(path))) : {} });
  }
  return loaded.get(lang);
}

export const ENGLISH = languageOf("en");
