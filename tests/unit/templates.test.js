import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { readProjectFile } from "../support/files.js";

const names = readdirSync(new URL("../../templates", import.meta.url), { recursive: true });

// Foundry has one Handlebars for every package, where a bare {{max}} would call anybody's helper of that name.
test.for(names.filter((name) => name.endsWith(".hbs")))("%s reads its data as {{this.name}}", (name) => {
  expect(readProjectFile(`templates/${name}`).match(/\{\{(?!else\}|this\})\w+\}\}/g)).toBeNull();
});
