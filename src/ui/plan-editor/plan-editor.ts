import { localize } from "../../foundry/language.ts";
import { errorText, notify } from "../../foundry/notify.ts";
import { defaultPlanKey, setting } from "../../foundry/settings.ts";
import { type BodyPlan, planName } from "../../rules/body/body-plan.ts";
import { diceFormula, locationDice } from "../../rules/body/location-dice.ts";
import type { Draft } from "../../rules/own-plans/draft.ts";
import { partId } from "../../rules/own-plans/part-id.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { MAX_PARTS } from "../../rules/tables/coverage.ts";
import { Refusal, text } from "../../rules/values/text.ts";
import { control, type Control } from "../controls/control.ts";
import type { BodyPickerView } from "../diagram/body-picker.ts";
import { templatePath } from "../templates.ts";
import { handler, type OnInput, Panel, type RenderOptions } from "../windows/panel.ts";
import { checked, fieldOf, showFaults } from "./draft-check.ts";
import { EffectList, type EffectsView } from "./effect-list.ts";
import { listenForImports } from "./import-events.ts";
import type { Imported } from "./importer.ts";
import { bodyView, cautionsView, type CautionsView } from "./part-view.ts";
import { findHolders, type Holders, type PlanRow, planRows } from "./plan-list.ts";
import { newPart, type PartFields, partFields, rowsView, type RowsView } from "./rows.ts";
import {
  ask,
  copyOf,
  draftFor,
  isStored,
  listedId,
  makeDefault,
  noteChange,
  offerToActors,
  originalOf,
  remove,
  store,
  unsaved,
} from "./stored-plans.ts";
import type { TableImport, TableView } from "./table-import.ts";
import { Trial } from "./trial.ts";
import { showGuesses, showOdds } from "./worked-out.ts";

type Importer = typeof import("./importer.ts");

/** The importer is large and seldom used, so it loads on demand. */
const loadImporter = (): Promise<Importer> => import("./importer.ts");

/** The table that a draft comes from, until the draft is saved. */
const tables = new WeakMap<Draft, TableImport>();

/** The window shows one part with its effects, the table of all parts, or a table that is being imported. */
type Step = "part" | "all" | "import";

/** The template parts that follow the typing. None holds a field of the plan. */
const FOLLOWERS = ["list", "diagram", "cautions", "trial", "outcome"];

interface ImportView {
  pasted: { name: string; value: string };
  table: TableView | undefined;
}

interface PlanView {
  titles: Control[];
  /** Says that the open plan is built in. */
  builtIn: string | undefined;
  /** Whether it comes from a table that can be read again. */
  hasTable: boolean;
  body: BodyPickerView;
  dice: string | false;
  grid?: RowsView;
  part?: PartFields;
  cautions?: CautionsView;
  effects?: EffectsView;
  trial?: Control[];
}

type EditorView = { plans: PlanRow[] } & (ImportView | PlanView);

/** The head if there is one, as it has the most to show. */
function firstPart({ parts }: Draft): number {
  const head = parts.findIndex(({ region }) => region === "head");
  return Math.max(0, head);
}

/** Writes, imports, exports and deletes the GM's own body plans. */
export class PlanEditor extends Panel<EditorView> {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-plan-editor",
    tag: "form",
    classes: ["hitloc-plan-editor"],
    window: { title: "HITLOC.planEditor.title", icon: "fa-solid fa-bug", resizable: true },
    // On a screen 1366 wide this leaves the sidebar in sight, from which effects and tables are dragged.
    position: { width: 1010, height: 660, left: 4 },
    actions: {
      open: handler((app: PlanEditor, { plan }) => app.#openListed(plan)),
      makeDefault: handler((app: PlanEditor, { plan = "" }) => app.#makeDefault(plan)),
      copy: handler((app: PlanEditor) => app.#copy()),
      import: handler((app: PlanEditor) => app.showImport()),
      reread: handler((app: PlanEditor) => app.showImport(tables.get(app.#draft))),
      pick: handler((app: PlanEditor) => app.element.querySelector<HTMLElement>("input[type=file]")?.click()),
      cancel: handler((app: PlanEditor) => app.#go("part", "import")),
      part: handler((app: PlanEditor, { part }) => app.#choose(part)),
      all: handler((app: PlanEditor) => app.#go(app.#step === "all" ? "part" : "all", "all")),
      add: handler((app: PlanEditor) => app.#addPart()),
      remove: handler((app: PlanEditor, { index }) => app.#removePart(Number(index))),
      effect: handler((app: PlanEditor, data) => app.#effects.act(data)),
      revert: handler((app: PlanEditor) => app.#revert()),
      export: handler((app: PlanEditor) => app.#export()),
      delete: handler((app: PlanEditor) => app.#delete()),
    },
    form: { handler: handler((app: PlanEditor) => app.#submit()) },
  };
  static override PARTS = {
    list: { template: templatePath("plan-editor-list"), scrollable: [".hitloc-scroll"] },
    paste: { template: templatePath("plan-editor-paste") },
    reading: { template: templatePath("plan-editor-reading"), scrollable: [".hitloc-scroll"] },
    titles: { template: templatePath("plan-editor-titles") },
    diagram: { template: templatePath("plan-editor-diagram"), scrollable: [".hitloc-parts"] },
    form: { template: templatePath("plan-editor"), scrollable: [".hitloc-scroll"] },
    effects: { template: templatePath("plan-editor-effects"), scrollable: [".hitloc-scroll"] },
    cautions: { template: templatePath("plan-editor-cautions") },
    trial: { template: templatePath("plan-editor-trial") },
    outcome: { template: templatePath("plan-editor-outcome") },
    footer: { template: templatePath("plan-editor-footer") },
  };

  protected override readonly redrawHooks = [
    "controlToken",
    "createActor",
    "updateActor",
    "deleteActor",
    "deleteItem",
    "deleteRollTable",
  ] as const;

  #draft = draftFor();
  #step: Step = "part";
  /** The index of the part that is shown. */
  #chosen = firstPart(this.#draft);
  /** The table of the import step. Its draft opens when the GM goes on. */
  #table: TableImport | undefined;
  /** The import under way. Going on waits for it, or it would take the text as it was before the paste. */
  #importing = Promise.resolve();
  /** Kept between redraws, as finding them reads every actor. */
  #holders: Holders | undefined;
  readonly #trial = new Trial();

  /** As `onInput`, for a control that changes the draft. */
  readonly #onDraftInput: OnInput = (name, listener) =>
    this.onInput(name, (value) => {
      listener(value);
      noteChange(this.#draft);
      // The effects name their part, and those of its region are among them.
      this.redraw(...FOLLOWERS, ...(/^(name|region)-/.test(name) ? ["effects"] : []));
    });

  readonly #effects = new EffectList({
    draft: (): Draft => this.#draft,
    part: (): number => this.#chosen,
    onInput: this.#onDraftInput,
    changed: (focus): Promise<void> => this.#change(this.#draft, focus),
  });

  get #ruleset(): Ruleset {
    return rulesetById(this.#draft.ruleset);
  }

  protected view(): EditorView {
    const plans = planRows(this.#draft, (this.#holders ??= findHolders()));
    return { plans, ...(this.#step === "import" ? this.#importView() : this.#planView()) };
  }

  #importView(): ImportView {
    const read = (typed: unknown): void => this.#import(({ fromText }) => fromText(String(typed), this.#table), true);
    return {
      pasted: { ...this.onInput("pasted", read), value: this.#table?.text ?? "" },
      table: this.#table?.view(this.onInput, (focus) => void this.#go("import", focus)),
    };
  }

  #planView(): PlanView {
    const [draft, ruleset] = [this.#draft, this.#ruleset];
    const check = checked(draft);
    const { plan, rollable } = check;
    const [typed, part] = this.#step === "part" ? [draft.parts[this.#chosen], plan.parts[this.#chosen]] : [];
    const original = unsaved.has(draft.id) ? undefined : originalOf(draft);
    const view = {
      titles: this.#titles(),
      builtIn: original && localize(text("planEditor.builtInHint", { name: planName(original) })),
      hasTable: tables.has(draft),
      body: bodyView(check, part),
      dice: rollable && localize(text("planEditor.dice", { dice: diceFormula(locationDice(plan)) })),
    };
    if (!typed || !part) return { ...view, grid: rowsView(draft, ruleset, this.#onDraftInput) };
    const onTrialInput: OnInput = (name, listener) =>
      this.onInput(name, (value) => {
        listener(value);
        this.redraw("outcome");
      });
    return {
      ...view,
      part: partFields(typed, this.#chosen, ruleset, this.#onDraftInput),
      cautions: cautionsView(plan, part, ruleset, this.onInput, () => this.redraw("cautions", "outcome")),
      effects: this.#effects.view(),
      trial: this.#trial.controls(plan, onTrialInput),
    };
  }

  #titles(): Control[] {
    const draft = this.#draft;
    const titles = (["name", "races", "dice"] as const).map((name) =>
      control(
        text(`planEditor.field.${name}`),
        this.#onDraftInput(name, (value) => (draft[name] = String(value))),
        {
          type: "text",
          value: draft[name],
          ...(name === "dice" && { placeholder: localize(text("planEditor.implied")) }),
        },
      ),
    );
    if (this.#ruleset.trigger !== "damageRoll" && !draft.aimsWithDisadvantage) return titles;
    const binding = this.#onDraftInput("disadvantage", (value) => (draft.aimsWithDisadvantage = value === true));
    const isOn = draft.aimsWithDisadvantage === true;
    return [...titles, control(text("planEditor.disadvantage"), binding, { type: "checkbox", value: isOn })];
  }

  protected override async _prepareContext(): ReturnType<Panel<EditorView>["_prepareContext"]> {
    const context = await super._prepareContext();
    if (!("trial" in context)) return context;
    return Object.assign(context, { outcome: await this.#trial.outcome(checked(this.#draft), this.#chosen) });
  }

  /** Leaves alone the fields that the GM may be typing in. */
  protected override onHook(subject: unknown): boolean {
    // Only a token on the canvas has a document: the other hooks give the document itself.
    const isSelection = "document" in (subject as object);
    if (isSelection) this.#trial.followSelection();
    else this.#holders = undefined;
    this.redraw(...(isSelection ? ["trial", "outcome"] : ["list", "outcome"]));
    return false;
  }

  protected override async _onRender(context: object, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    if (this.#step === "import") return;
    const check = checked(this.#draft);
    showGuesses(this.element, this.#draft, this.#ruleset);
    showOdds(this.element, check, this.#ruleset);
    showFaults(this.element, check);
  }

  protected override async _onFirstRender(context: object, options: RenderOptions): Promise<void> {
    await super._onFirstRender(context, options);
    this.#scrollToChosen();
    this.#effects.listen(this.element);
    listenForImports(this.element, {
      file: (file) => this.#import(({ fromFile }) => fromFile(file)),
      document: (uuid) => this.#import(({ fromRollTable }) => fromRollTable(uuid)),
      paste: (plain, html) => this.#import(({ fromText }) => fromText(plain, this.#table, html)),
    });
  }

  /** Opens the import step, empty or with a table that was read before. */
  async showImport(table?: TableImport): Promise<void> {
    this.#table = table;
    await this.#go("import", "pasted");
  }

  async #go(step: Step, focus: string): Promise<void> {
    this.#step = step;
    await this.render();
    if (!this.rendered) return;
    this.#scrollToChosen();
    fieldOf(this.element, focus)?.focus();
  }

  /** Scrolls the two lists to the open plan and the chosen part. */
  #scrollToChosen(): void {
    for (const chosen of this.element.querySelectorAll("li:has([aria-pressed=true]), .hitloc-part[aria-pressed=true]"))
      chosen.scrollIntoView({ block: "nearest" });
  }

  async #open(draft: Draft, focus: string, step: Step = this.#step === "all" ? "all" : "part"): Promise<void> {
    if (draft !== this.#draft) this.#chosen = firstPart(draft);
    this.#draft = draft;
    await this.#go(step, focus);
  }

  async #change(draft: Draft, focus: string, step?: Step): Promise<void> {
    noteChange(draft);
    await this.#open(draft, focus, step);
  }

  async #openListed(id = ""): Promise<void> {
    await this.#open(draftFor(id), `open-${id}`);
  }

  async #makeDefault(id: string): Promise<void> {
    await makeDefault(id);
    this.#holders = undefined;
    await this.#go(this.#step, `open-${id}`);
  }

  /** Opens a new plan with its name selected, so that typing replaces it. */
  async #openNew(draft: Draft, step?: Step): Promise<void> {
    await this.#change(draft, "name", step);
    if (this.rendered) this.element.querySelector<HTMLInputElement>("[name=name]")?.select();
  }

  async #choose(id = ""): Promise<void> {
    const index = checked(this.#draft).plan.parts.findIndex((part) => part.id === id);
    this.#chosen = Math.max(0, index);
    await this.#go("part", `part-${id}`);
  }

  #import(read: (importer: Importer) => Imported | Promise<Imported>, isTyping = false): void {
    this.#importing = this.#importing
      .then(async () => {
        const imported = await read(await loadImporter());
        if (!("text" in imported)) await this.#openNew(imported.draft);
        else if (!isTyping) await this.showImport(imported);
        else {
          this.#table = imported;
          await this.render({ parts: ["reading"] });
        }
      })
      .catch((error: unknown) => {
        const refusal = text("planEditor.notImported", { cause: errorText(error) });
        if (this.rendered) this.element.querySelector(".hitloc-not-imported")?.replaceChildren(localize(refusal));
      });
  }

  async #submit(): Promise<void> {
    const isImport = this.#step === "import";
    await this.#importing;
    if (!isImport) await this.#save();
    else if (this.#step === "import") await this.#takeTable();
  }

  /** Ends the import step. The table of all parts comes next, where the guessed regions can be checked. */
  async #takeTable(): Promise<void> {
    const table = this.#table;
    if (!table) throw new Refusal("planEditor.pasteFirst");
    if (table.fault) throw new Refusal("tableImport.mendFirst", { fault: table.fault });
    tables.set(table.draft, table);
    await this.#openNew(table.draft, "all");
  }

  /** The draft as a plan. If it has a fault, this shows the field and throws. */
  async #validPlan(): Promise<BodyPlan> {
    const { plan, faults } = checked(this.#draft);
    const [fault] = faults;
    if (!fault) return plan;
    const { field, row } = fault;
    if (field && !fieldOf(this.element, field, row)) {
      if (row !== undefined) this.#chosen = row - 1;
      this.#effects.unfold(fault);
      await this.#go("part", field);
    }
    if (field) fieldOf(this.element, field, row)?.focus();
    throw new Refusal("planEditor.mendFirst", { fault: fault.text });
  }

  async #save(): Promise<void> {
    const draft = this.#draft;
    const plan = await this.#validPlan();
    for (const [index, part] of draft.parts.entries()) part.id = plan.parts[index]?.id;
    const isNew = !isStored(plan.id);
    if (!(await store(draft, plan))) return;
    tables.delete(draft);
    const { races } = draft;
    if (isNew) await offerToActors(draft, plan);
    this.#holders = undefined;
    const name = planName(plan);
    const isDefault = setting(defaultPlanKey(this.#ruleset)) === plan.id;
    if (isDefault) notify(text("planEditor.adopted", { name }));
    else notify(text(draft.races.trim() ? "planEditor.savedForRaces" : "planEditor.saved", { name }));
    await this.render({ parts: [...FOLLOWERS, ...(draft.races === races ? [] : ["titles"])] });
  }

  async #delete(): Promise<void> {
    const { id, name } = this.#draft;
    const question = text(isStored(id) ? "planEditor.confirmDelete" : "planEditor.confirmDrop", { name });
    if (!(await ask(text("planEditor.delete"), question))) return;
    await remove(id);
    this.#holders = undefined;
    const next = this.#draft.id === id ? draftFor() : this.#draft;
    await this.#open(next, `open-${listedId(next)}`);
  }

  async #export(): Promise<void> {
    const plan = await this.#validPlan();
    const fileName = `${partId(this.#draft.name, new Set())}.json`;
    const { exportPlan } = await loadImporter();
    foundry.utils.saveDataToFile(exportPlan(plan), "application/json", fileName);
  }

  async #copy(): Promise<void> {
    await this.#openNew(copyOf(await this.#validPlan()));
  }

  async #addPart(): Promise<void> {
    const { parts } = this.#draft;
    if (parts.length >= MAX_PARTS) throw new Refusal("planEditor.full", { max: MAX_PARTS });
    this.#chosen = parts.push(newPart(this.#ruleset)) - 1;
    await this.#change(this.#draft, `name-${this.#chosen}`);
  }

  async #removePart(index: number): Promise<void> {
    const { parts } = this.#draft;
    parts.splice(index, 1);
    this.#chosen = Math.max(0, Math.min(index, parts.length - 1));
    await this.#change(this.#draft, parts.length === 0 ? "add" : `remove-${this.#chosen}`);
  }

  async #revert(): Promise<void> {
    const draft = this.#draft;
    unsaved.delete(draft.id);
    const next = draftFor(listedId(draft));
    await this.#open(next, `open-${listedId(next)}`);
  }
}
