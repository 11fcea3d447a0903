import { localize } from "../../foundry/language.ts";
import { confirmDialog, errorText, notify } from "../../foundry/notify.ts";
import { currentRuleset, defaultPlanKey, setting } from "../../foundry/settings.ts";
import { planOf, plansOf } from "../../adapters/body.ts";
import { type BodyPlan, planName } from "../../rules/body/body-plan.ts";
import { diceFormula, locationDice } from "../../rules/body/location-dice.ts";
import { checkDraft, type Checked } from "../../rules/own-plans/check.ts";
import type { Draft } from "../../rules/own-plans/draft.ts";
import { partId } from "../../rules/own-plans/part-id.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { MAX_PARTS } from "../../rules/tables/coverage.ts";
import { Refusal, text } from "../../rules/values/text.ts";
import { control, type Control, select } from "../controls/control.ts";
import { bodyPicker, type BodyPickerView } from "../diagram/body-picker.ts";
import { templatePath } from "../templates.ts";
import { handler, type OnInput, Panel, type RenderOptions } from "../windows/panel.ts";
import { fieldOf, showOddsAndFaults, someActorHas } from "./draft-check.ts";
import { addEffect, type EffectsView, effectsView } from "./effect-rows.ts";
import { listenForImports } from "./import-events.ts";
import type { Imported } from "./importer.ts";
import { newPart, rowsView, type RowsView } from "./rows.ts";
import {
  copyOf,
  draftFor,
  examplePlan,
  isStored,
  offerAsDefault,
  planChoices,
  planLabel,
  remove,
  store,
  unsaved,
} from "./stored-plans.ts";
import type { TableImport, TableView } from "./table-import.ts";

type Importer = typeof import("./importer.ts");

/** The importer is large and seldom used, so it loads on demand. */
const loadImporter = (): Promise<Importer> => import("./importer.ts");

/** The table that a draft comes from, until the draft is saved. */
const tables = new WeakMap<Draft, TableImport>();

interface EditorView extends RowsView {
  /** Chooses the plan to edit. */
  open: Control;
  /** Chooses the plan of anybody who has no other. */
  usual: Control;
  effects: EffectsView;
  /** Chooses the plan to copy. */
  original: Control;
  pasted: { name: string; value: string };
  table: TableView | undefined;
  titles: Control[];
  body: BodyPickerView;
  dice: string | false;
}

/** Writes, imports, exports and deletes the GM's own body plans. */
export class PlanEditor extends Panel<EditorView> {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-plan-editor",
    tag: "form",
    classes: ["hitloc-plan-editor"],
    window: { title: "HITLOC.planEditor.title", icon: "fa-solid fa-bug" },
    position: { width: 1080 },
    actions: {
      copy: handler((app: PlanEditor) => app.#copy()),
      pick: handler((app: PlanEditor) => app.element.querySelector<HTMLElement>("input[type=file]")?.click()),
      add: handler((app: PlanEditor) => app.#addPart()),
      remove: handler((app: PlanEditor, { index }) => app.#removePart(Number(index))),
      addEffect: handler((app: PlanEditor) => app.#addEffect()),
      copyEffect: handler((app: PlanEditor, { row, index }) => app.#addEffect(Number(row), Number(index))),
      removeEffect: handler((app: PlanEditor, { row, index }) => app.#removeEffect(Number(row), Number(index))),
      revert: handler((app: PlanEditor) => app.#revert()),
      export: handler((app: PlanEditor) => app.#export()),
      delete: handler((app: PlanEditor) => app.#delete()),
    },
    form: { handler: handler((app: PlanEditor) => app.#save()) },
  };
  static override PARTS = {
    list: { template: templatePath("plan-editor-list") },
    paste: { template: templatePath("plan-editor-paste") },
    reading: { template: templatePath("plan-editor-reading"), scrollable: [".hitloc-scroll"] },
    diagram: { template: templatePath("plan-editor-diagram") },
    form: { template: templatePath("plan-editor"), scrollable: [".hitloc-scroll"] },
    effects: { template: templatePath("plan-editor-effects"), scrollable: [".hitloc-scroll"] },
    footer: { template: templatePath("plan-editor-footer") },
  };

  #draft = draftFor();
  #original = examplePlan().id;
  /** The import under way. Save waits for it, or it would store the plan that was open before the paste. */
  #importing = Promise.resolve();

  get #ruleset(): Ruleset {
    return rulesetById(this.#draft.ruleset);
  }

  #check(): Checked {
    return checkDraft(this.#draft, this.#ruleset, someActorHas);
  }

  protected view(): EditorView {
    const draft = this.#draft;
    const { plan, rollable } = this.#check();

    const originals = plansOf(currentRuleset()).map((each) => [each.id, planName(each)] as const);
    return {
      open: select(
        text("planEditor.open"),
        this.onInput("open", (id) => void this.#open(draftFor(String(id)), "open")),
        planChoices(draft),
        draft.id,
      ),
      usual: select(
        text("planEditor.usual"),
        { setting: defaultPlanKey(currentRuleset()) },
        originals,
        planOf(currentRuleset(), undefined).plan.id,
      ),
      effects: effectsView(draft, this.#ruleset, this.#onDraftInput, (focus) => void this.#open(draft, focus)),
      original: select(
        text("planEditor.original"),
        this.onInput("original", (id) => (this.#original = String(id))),
        originals,
        this.#original,
      ),
      pasted: {
        ...this.onInput("pasted", (typed) => this.#import(({ fromText }, open) => fromText(String(typed), open), true)),
        value: tables.get(draft)?.text ?? "",
      },
      table: tables.get(draft)?.view(this.onInput, (focus) => void this.#open(draft, focus)),
      titles: (["name", "races", "dice"] as const).map((name) =>
        control(
          text(`planEditor.field.${name}`),
          this.#onDraftInput(name, (value) => (draft[name] = String(value))),
          {
            type: "text",
            value: draft[name],
            ...(name === "dice" && { placeholder: localize(text("planEditor.implied")) }),
          },
        ),
      ),
      ...rowsView(draft, this.#ruleset, this.#onDraftInput),
      body: bodyPicker(plan, () => ({ tone: "open" })),
      dice: rollable && localize(text("planEditor.dice", { dice: diceFormula(locationDice(plan)) })),
    };
  }

  protected override async _onRender(context: object, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    showOddsAndFaults(this.element, this.#draft, this.#check(), this.#ruleset);
  }

  protected override async _onFirstRender(context: object, options: RenderOptions): Promise<void> {
    await super._onFirstRender(context, options);
    listenForImports(this.element, {
      file: (file) => this.#import(({ fromFile }) => fromFile(file)),
      document: (uuid) => this.#import(({ fromRollTable }) => fromRollTable(uuid)),
      paste: (plain, html) => this.#import(({ fromText }, open) => fromText(plain, open, html)),
    });
  }

  /** As `onInput`, for a control that changes the draft. */
  readonly #onDraftInput: OnInput = (name, listener) =>
    this.onInput(name, (value) => {
      listener(value);
      unsaved.set(this.#draft.id, this.#draft);
      this.element.querySelector("[name=open] :checked")?.replaceChildren(localize(planLabel(this.#draft)));
      // The effects list the parts by name.
      this.redraw("diagram", ...(name.startsWith("name-") ? ["effects"] : []));
    });

  async #open(draft: Draft, focus: string): Promise<void> {
    this.#draft = draft;
    await this.render();
    if (this.rendered) fieldOf(this.element, focus)?.focus();
  }

  async #change(draft: Draft, focus: string): Promise<void> {
    unsaved.set(draft.id, draft);
    await this.#open(draft, focus);
  }

  #import(read: (importer: Importer, open?: TableImport) => Imported | Promise<Imported>, isTyping = false): void {
    this.#importing = this.#importing
      .then(async () => this.#show(await read(await loadImporter(), tables.get(this.#draft)), isTyping))
      .catch((error: unknown) => {
        const refusal = text("planEditor.notImported", { cause: errorText(error) });
        if (this.rendered) this.element.querySelector("[role=alert]")?.replaceChildren(localize(refusal));
      });
  }

  async #show(imported: Imported, isTyping: boolean): Promise<void> {
    const { draft } = imported;
    // A table that was never read is not worth keeping.
    if (tables.has(this.#draft) && this.#draft.parts.length === 0) unsaved.delete(this.#draft.id);
    if ("text" in imported) tables.set(draft, imported);
    unsaved.set(draft.id, (this.#draft = draft));
    if (isTyping && tables.has(draft))
      await this.render({ parts: Object.keys(PlanEditor.PARTS).filter((part) => part !== "paste") });
    else {
      const isRefused = tables.get(draft)?.fault !== undefined;
      await this.#open(draft, isRefused ? "pasted" : "name");
      // Typing then replaces the name that the import gave.
      if (!isRefused && this.rendered) this.element.querySelector<HTMLInputElement>("[name=name]")?.select();
    }
  }

  /** The draft as a plan. If it has a fault, this focuses the field and throws. */
  #validPlan(): BodyPlan {
    const unread = tables.get(this.#draft)?.fault;
    if (unread) throw new Refusal("tableImport.mendFirst", { fault: unread });
    const { plan, faults } = this.#check();
    const [fault] = faults;
    if (!fault) return plan;
    if (fault.field) fieldOf(this.element, fault.field, fault.row)?.focus();
    throw new Refusal("planEditor.mendFirst", { fault: fault.text });
  }

  async #save(): Promise<void> {
    await this.#importing;
    const draft = this.#draft;
    const plan = this.#validPlan();
    for (const [index, part] of draft.parts.entries()) part.id = plan.parts[index]?.id;
    const saved = JSON.stringify(draft);
    const isNew = !isStored(plan.id);
    if (!(await store(draft, plan))) return;
    // The GM may have typed on while the write was under way.
    if (JSON.stringify(draft) === saved) unsaved.delete(draft.id);
    const table = tables.delete(draft) ? ["paste", "reading"] : [];
    if (isNew) await offerAsDefault(plan);
    const isDefault = setting(defaultPlanKey(this.#ruleset)) === plan.id;
    notify(text(isDefault ? "planEditor.adopted" : "planEditor.saved", { name: planName(plan) }));
    await this.render({ parts: ["list", ...table] });
  }

  async #delete(): Promise<void> {
    const { id, name } = this.#draft;
    const question = text(isStored(id) ? "planEditor.confirmDelete" : "planEditor.confirmDrop", { name });
    if (!(await confirmDialog(text("planEditor.delete"), question))) return;
    await remove(id);
    await this.#open(this.#draft.id === id ? draftFor() : this.#draft, "open");
  }

  async #export(): Promise<void> {
    const plan = this.#validPlan();
    const fileName = `${partId(this.#draft.name, new Set())}.json`;
    const { exportPlan } = await loadImporter();
    foundry.utils.saveDataToFile(exportPlan(plan), "application/json", fileName);
  }

  async #copy(): Promise<void> {
    const original = plansOf(currentRuleset()).find(({ id }) => id === this.#original);
    await this.#open(copyOf(original ?? examplePlan()), "name");
  }

  async #addPart(): Promise<void> {
    const { parts } = this.#draft;
    if (parts.length >= MAX_PARTS) throw new Refusal("planEditor.full", { max: MAX_PARTS });
    parts.push(newPart(this.#ruleset));
    await this.#change(this.#draft, `name-${parts.length - 1}`);
  }

  async #removePart(index: number): Promise<void> {
    const { parts } = this.#draft;
    parts.splice(index, 1);
    const next = Math.min(index, parts.length - 1);
    await this.#change(this.#draft, next < 0 ? "add" : `remove-${next}`);
  }

  /** Adds a new effect, or a copy of the one at `index` of a part. */
  async #addEffect(part?: number, index = -1): Promise<void> {
    const draft = this.#draft;
    await this.#change(draft, addEffect(draft, this.#ruleset, part, draft.parts[part ?? -1]?.effects?.[index]));
  }

  async #removeEffect(part: number, index: number): Promise<void> {
    this.#draft.parts[part]?.effects?.splice(index, 1);
    await this.#change(this.#draft, "addEffect");
  }

  async #revert(): Promise<void> {
    unsaved.delete(this.#draft.id);
    await this.#open(draftFor(this.#draft.id), "revert");
  }
}
