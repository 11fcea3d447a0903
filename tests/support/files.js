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

const { languages } = JSON.parse(readProjectFile("module.json"));
const loaded = new Map();

/** A language of module.json, by its code. One that the module lacks has no strings. */
export function languageOf(lang) {
  if (!loaded.has(lang)) {
    const files = languages.filter((each) => each.lang === lang).map(({ path }) => JSON.parse(readProjectFile(path)));
    loaded.set(lang, { lang, strings: files.reduce((all, file) => merged(all, expandObject(file)), {}) });
  }
  return loaded.get(lang);
}

export const ENGLISH = languageOf("en");
