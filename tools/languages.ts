import { LANGUAGE_FILES, languageFaults } from "./build/language-faults.ts";

// `npm run languages -- de` lists what lang/de.json lacks. With no code, it looks at every language in module.json.

const asked = process.argv.slice(2);
for (const lang of asked.length > 0 ? asked : LANGUAGE_FILES.map((each) => each.lang)) {
  try {
    const faults = languageFaults(lang);
    for (const fault of faults) console.log(fault);
    console.log(`${lang}: ${faults.length > 0 ? `${faults.length} to mend` : "complete"}`);
    if (faults.length > 0) process.exitCode = 1;
  } catch (error) {
    console.error(`${lang} cannot be read: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
