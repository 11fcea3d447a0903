import manifest from "../../module.json" with { type: "json" };
import type { Data } from "../shared/data.ts";
import { oneOf, type WorldChoice } from "../worlds/index.ts";

/** The name of each language of the module, by its code. */
export const LANGUAGES = Object.fromEntries(manifest.languages.map(({ lang, name }) => [lang, name]));

export interface Query extends WorldChoice {
  core: 13 | 14;
  theme: "dark" | "light";
  seed?: string;
  dice3d?: "slow" | "hang" | "skip";
  seats: string[];
  /** The language of each of `seats`, in order. The last is also that of any further seat. */
  langs: string[];
  moduleOn: boolean;
  /** World settings stored before any seat opens, by their full keys. */
  settings: Data;
}

export function readQuery(search: string): Query {
  const query: Partial<Record<string, string>> = Object.fromEntries(new URLSearchParams(search));
  // `starfrontiers` is not made for v14.
  const { core = query.system === "starfrontiers" ? "13" : "14" } = query;
  const { theme = "dark", seats = "gm,player", module = "on", settings = "{}", dice3d } = query;
  return {
    system: query.system,
    cards: query.cards,
    release: query.release,
    ruleset: query.ruleset,
    seed: query.seed,
    core: oneOf("core", core, ["13", "14"]) === "13" ? 13 : 14,
    theme: oneOf("theme", theme, ["dark", "light"]),
    dice3d: dice3d ? oneOf("dice3d", dice3d, ["slow", "hang", "skip"] as const) : undefined,
    seats: seats.split(",").filter(Boolean),
    langs: (query.lang ?? "en").split(",").map((lang) => oneOf("lang", lang, Object.keys(LANGUAGES))),
    moduleOn: oneOf("module", module, ["on", "off"]) === "on",
    settings: JSON.parse(settings) as Data,
  };
}
