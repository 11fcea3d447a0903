import { find, paint } from "../seat/dom.ts";
import { html, type Markup } from "../shared/html.ts";
import { chooseWorld, RULESETS, SYSTEMS } from "../worlds/index.ts";
import { LANGUAGES, type Query, readQuery } from "./query.ts";
import { Table } from "./table.ts";

const USERS = { "": "Add…", gm: "Gamemaster", gm2: "Second GM", player: "Player", player2: "Second Player" };
const RULESET_NAMES = {
  "star-frontiers": "Star Frontiers",
  fuzion: "Fuzion",
  equestria: "Fallout: Equestria",
  house: "Your own rules",
};
const RELEASES = { "1.0.3": "1.0.3", "1.1": "1.1", "1.2": "1.2" };
const CARDS = { R: "Released", M: "Main", N: "Newest" };

function picker(label: string, name: string, choices: Record<string, string>, chosen: string): Markup {
  const options = Object.entries(choices).map(
    ([value, text]) => html`<option value="${value}" ${value === chosen && "selected"}>${text}</option>`,
  );
  return html`<label
    >${label}
    <select name="${name}">
      ${options}
    </select></label
  >`;
}

function rulesOf(system: string): string | undefined {
  return Object.keys(RULESETS).find((rules) => RULESETS[rules] === system.replace("starfrontiers", "star-frontiers"));
}

function pickers(query: Query): Markup {
  const system = chooseWorld(query).host.system.id;
  return html`${picker("Rules", "ruleset", RULESET_NAMES, query.ruleset ?? rulesOf(system) ?? "house")}
  ${picker("System", "system", Object.fromEntries(Object.keys(SYSTEMS).map((id) => [id, id])), system)}
  ${system === "star-frontiers" && picker("Cards", "cards", CARDS, query.cards ?? "R")}
  ${system === "cyberpunk2020" && picker("Release", "release", RELEASES, query.release ?? "1.1")}
  ${picker("As", "core", { 13: "v13", 14: "v14" }, String(query.core))}
  ${picker("Language", "lang", LANGUAGES, query.langs[0] ?? "en")}
  ${picker("Theme", "theme", { dark: "Dark", light: "Light" }, query.theme)} ${picker("Seat", "seat", USERS, "")}`;
}

/** Starts a new game with one choice changed. A system brings its own rules, and the rules their system. */
function choose(name: string, value: string): void {
  const search = new URLSearchParams(location.search);
  search.set(name, value);
  if (name === "ruleset") search.delete("system");
  const rules = rulesOf(value);
  if (name === "system" && rules) search.set("ruleset", rules);
  location.search = search.toString();
}

const room = find("main");
try {
  const query = readQuery(location.search);
  const table = new Table(query, room);
  Object.assign(window, { table });
  const form = find("#pickers");
  paint(form, pickers(query));
  form.addEventListener("change", ({ target }) => {
    const select = target as HTMLSelectElement;
    if (select.name !== "seat") choose(select.name, select.value);
    else {
      void table.add(select.value);
      select.value = "";
    }
  });
} catch (error) {
  paint(room, html`<p role="alert">${(error as Error).message} <a href="./">Open the usual table.</a></p>`);
}
