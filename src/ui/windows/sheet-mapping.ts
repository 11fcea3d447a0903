import { selectedTokens } from "../../foundry/battlefield.ts";
import { type ActorDoc, findActor } from "../../foundry/documents.ts";
import { localize, statName } from "../../foundry/language.ts";
import { errorText, notify } from "../../foundry/notify.ts";
import { currentRuleset, mappedPaths, saveMappedPaths } from "../../foundry/settings.ts";
import { adapter } from "../../adapters/current.ts";
import { type NumericPath, numericPaths } from "../../adapters/reading/sheet.ts";
import { readAttribute, requireStored, sheetAttribute } from "../../adapters/stats.ts";
import { Refusal, text } from "../../rules/values/text.ts";
import { type Control, select } from "../controls/control.ts";
import { templatePath } from "../templates.ts";
import { handler, Panel } from "./panel.ts";

function isResource(stat: string): boolean {
  return currentRuleset().stats.some(({ id, resource }) => id === stat && resource);
}

function read(actor: ActorDoc, stat: string, path: string): number | undefined {
  if (!/^(system|flags)\./.test(path)) throw new Refusal("mapping.outside", { actor: actor.name, path });
  const value = readAttribute(actor, { path });
  if (isResource(stat)) requireStored(actor, path);
  return value;
}

/** One number may be the armour of several parts. No other two stats can share one. */
function mayShare(a: string, b: string): boolean {
  return !isResource(a) && a.includes("-") && a.split("-")[0] === b.split("-")[0];
}

interface MappingView {
  actor: Control;
  /** The label of the button that fills the empty rows. */
  suggest: string;
  found: NumericPath[];
  rows: { id: string; name: string; label: string; path: string | undefined; preview: string }[];
}

/** Maps the ruleset's numbers to paths on this game system's actors, trying each on a real one. */
export class SheetMapping extends Panel<MappingView> {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-mapping",
    tag: "form",
    classes: ["hitloc-mapping"],
    window: { title: "HITLOC.setting.paths.name", icon: "fa-solid fa-link" },
    position: { width: 600 },
    actions: { suggest: handler((app: SheetMapping) => app.#suggest()) },
    form: { handler: handler((app: SheetMapping) => app.#save()) },
  };
  static override PARTS = { main: { template: templatePath("sheet-mapping"), scrollable: [".hitloc-scroll"] } };

  readonly #stats = [
    ...new Set([
      ...currentRuleset().stats.map(({ id }) => id),
      ...currentRuleset().attack.fields.flatMap(({ stat }) => stat ?? []),
    ]),
  ];
  readonly #paths = { ...mappedPaths() };
  #actor: ActorDoc | undefined = selectedTokens()[0]?.actor ?? game.actors.contents[0];

  /** Reads a path for a stat, and refuses one that cannot serve it. */
  #try(actor: ActorDoc, stat: string, path: string): number | undefined {
    const value = read(actor, stat, path);
    const uses = (id: string): boolean => {
      const mapped = this.#paths[id];
      const attribute = mapped ? { path: mapped } : sheetAttribute(actor, id);
      return attribute?.path === path && attribute.item === undefined;
    };
    const other = this.#stats.find((id) => id !== stat && !mayShare(stat, id) && uses(id));
    if (other) throw new Refusal("mapping.twice", { path, stat: statName(stat), other: statName(other) });
    return value;
  }

  #preview(stat: string): string {
    const actor = this.#actor;
    const path = this.#paths[stat];
    if (!actor) return "";
    try {
      if (path) return String(this.#try(actor, stat, path));
      const attribute = sheetAttribute(actor, stat);
      return localize(
        attribute
          ? text("mapping.fromSystem", { value: readAttribute(actor, attribute) ?? "" })
          : text("mapping.typed"),
      );
    } catch (error) {
      return localize(errorText(error));
    }
  }

  #found(): NumericPath[] {
    return numericPaths(this.#actor?.system, "system");
  }

  protected view(): MappingView {
    const actors = [...new Set([...(this.#actor ? [this.#actor] : []), ...game.actors.contents])];
    return {
      actor: select(
        text("mapping.actor"),
        this.onInput("actor", (uuid) => this.#chooseActor(String(uuid))),
        actors.map(({ uuid, name }) => [uuid, name]),
        this.#actor?.uuid,
      ),
      suggest: localize(
        adapter().preset ? text("mapping.preset", { system: game.system.title }) : text("mapping.suggest"),
      ),
      found: this.#found(),
      rows: this.#stats.map((id) => ({
        id,
        ...this.onInput(id, (path) => this.#editPath(id, String(path))),
        label: localize(statName(id)),
        path: this.#paths[id],
        preview: this.#preview(id),
      })),
    };
  }

  #chooseActor(uuid: string): void {
    this.#actor = findActor(uuid);
    this.redraw();
  }

  #editPath(stat: string, path: string): void {
    this.#paths[stat] = path.trim();
    // Only the previews are touched, so that the list of suggestions stays open.
    for (const output of this.element.querySelectorAll("output"))
      output.textContent = this.#preview(output.dataset.stat ?? "");
  }

  /** Fills the empty rows from the game system's preset, or from paths that carry the stat's name. */
  #suggest(): void {
    const found = this.#found().map(({ path }) => path);
    for (const stat of this.#stats.filter((id) => !this.#paths[id])) {
      const isNamed = (path: string): boolean =>
        path
          .toLowerCase()
          .replace(/\.value$/, "")
          .endsWith(`.${stat.toLowerCase()}`);
      this.#paths[stat] = found.find((path) => path === adapter().preset?.[stat]) ?? found.find(isNamed) ?? "";
    }
    this.redraw();
  }

  async #save(): Promise<void> {
    const paths = Object.entries(this.#paths).filter(([, path]) => path);
    for (const [stat, path] of paths.filter(([id]) => this.#stats.includes(id))) {
      if (!this.#actor) throw new Refusal("mapping.noActor");
      this.#try(this.#actor, stat, path);
    }
    await saveMappedPaths(Object.fromEntries(paths));
    notify(text("mapping.saved"));
    await this.close();
  }
}
