import { expect, it } from "vitest";
import { LANGUAGE_FILES, languageFaults } from "../../tools/build/language-faults.ts";

it.for(LANGUAGE_FILES.map(({ lang }) => lang))(
  "%s has the English keys and placeholders, and its own plural forms",
  (lang) => expect(languageFaults(lang)).toEqual([]),
);

const ENGLISH = { undo: "Undo", died: "{name} has died.", hits: { one: "{count} hit", other: "{count} hits" } };

it.for([
  ["de", { died: undefined }, ['died is missing: "{name} has died."']],
  ["de", { died: "{Name} ist tot." }, ["died has the placeholders [{Name}], not [{name}]"]],
  ["de", { died: "" }, ["died is empty"]],
  ["de", { undo: { one: "Zurück", other: "Zurück" } }, ["undo has plural forms, but no number"]],
  ["de", { lives: "lebt" }, ["lives is not a key in English"]],
  ["de", { hits: "{count} Treffer" }, ["hits needs the plural forms other, one"]],
  ["pl", {}, ['hits lacks the plural form "many"', 'hits lacks the plural form "few"']],
  ["fr", {}, []],
  ["cn", { hits: { other: "{count} 次命中" } }, []],
])("a file in %s with %j has the faults %j", ([lang, changes, faults]) => {
  const file = JSON.parse(JSON.stringify({ ...ENGLISH, ...changes }));
  expect(languageFaults(lang, file, ENGLISH)).toEqual(faults);
});
