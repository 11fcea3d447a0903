import { selectedTokens } from "../../foundry/battlefield.ts";
import { type ActorDoc, findActor } from "../../foundry/documents.ts";
import { localize, statName } from "../../foundry/language.ts";
import { errorText, notify } from "../../foundry/notify.ts";
import { currentRuleset, mappedPaths, saveMappedPaths } from "../../foundry/settings.ts";
import { host } from "../../hosts/current.ts";
import { asNumber, readCell } from "../../hosts/stats.ts";
import type { Value } from "../../rules/field.ts";
import { Refusal, text } from "../../rules/text.ts";
import { select } from "../controls/control.ts";
import { templatePath } from "../templates.ts";
import { Panel } from "./panel.ts";

const DEEPEST = 6;

/** The paths that hold a number, or a number as text. Derived data may link back to documents, which are not followed. */
function numericPaths(data: unknown, path: string, depth = 0): { path: string; value: number }[] {
  const value = asNumber(data);
  if (value !== undefined) return [{ path, value }];
  if (typeof data !== "object" || data === null || Array.isArray(data) || depth > DEEPEST || "documentName" in data)
    return [];
  return Object.entries(data).flatMap(([key, inner]) => numericPaths(inner, `${path}.${key}`, depth + 1));
}

function read(actor: ActorDoc, path: string): number | undefined {
  if (!/^(system|flags)\./.test(path)) throw new Refusal("mapping.outside", { actor: actor.name, path });
  return readCell(actor, { path });
}

/** Maps the ruleset's numbers to paths on this game system's actors, trying each on a real one. */
export class SheetMapping extends Panel {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-mapping",
    tag: "form",
    classes: ["hitloc-mapping"],
    window: { title: "HITLOC.setting.paths.name", icon: "fa-solid fa-link" },
    position: { width: 600 },
  };
  static override PARTS = { main: { template: templatePath("sheet-mapping"), scrollable: [".hitloc-scroll"] } };

  readonly #stats = [
    ...new Set([
      ...currentRuleset().stats.map(({ id }) => id),
      ...currentRuleset().attackFields.flatMap(({ stat }) => stat ?? []),
    ]),
  ];
  readonly #paths = { ...mappedPaths() };
  #actor: ActorDoc | undefined = selectedTokens()[0]?.actor ?? game.actors.contents[0];

  #preview(stat: string): string {
    const actor = this.#actor;
    const path = this.#paths[stat];
    if (!actor) return "";
    try {
      if (path) return String(read(actor, path));
      const cell = host().cell?.(actor, stat);
      return localize(
        cell ? text("mapping.fromSystem", { value: readCell(actor, cell) ?? "" }) : text("mapping.typed"),
      );
    } catch (error) {
      return localize(errorText(error));
    }
  }

  #found(): { path: string; value: number }[] {
    return numericPaths(this.#actor?.system, "system");
  }

  protected view(): object {
    const actors = [...new Set([...(this.#actor ? [this.#actor] : []), ...game.actors.contents])];
    return {
      actor: select(
        text("mapping.actor"),
        { name: "actor" },
        actors.map(({ uuid, name }) => [uuid, name]),
        this.#actor?.uuid,
      ),
      suggest: localize(
        host().preset ? text("mapping.preset", { system: game.system.title }) : text("mapping.suggest"),
      ),
      found: this.#found(),
      rows: this.#stats.map((id) => ({
        id,
        label: localize(statName(id)),
        path: this.#paths[id],
        preview: this.#preview(id),
      })),
    };
  }

  protected override edit(name: string, value: Value | null): void {
    if (name === "actor") {
      this.#actor = findActor(String(value));
      return this.redraw();
    }
    this.#paths[name] = String(value).trim();
    // Only the preview is touched, so that the list of suggestions stays open.
    const output = [...this.element.querySelectorAll("output")].find(({ dataset }) => dataset.stat === name);
    if (output) output.textContent = this.#preview(name);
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
      this.#paths[stat] = found.find((path) => path === host().preset?.[stat]) ?? found.find(isNamed) ?? "";
    }
    this.redraw();
  }

  protected override async act(action: string): Promise<void> {
    if (action === "suggest") {
      this.#suggest();
      return;
    }
    const paths = Object.entries(this.#paths).filter(([, path]) => path);
    for (const [, path] of paths.filter(([stat]) => this.#stats.includes(stat))) {
      if (!this.#actor) throw new Refusal("mapping.noActor");
      read(this.#actor, path);
    }
    await saveMappedPaths(Object.fromEntries(paths));
    notify(text("mapping.saved"));
    await this.close();
  }
}
