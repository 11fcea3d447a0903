import { localize } from "../../foundry/language.ts";
import { confirmDialog, errorText, notify } from "../../foundry/notify.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { plansOf } from "../../hosts/body.ts";
import { type BodyPlan, planName } from "../../rules/body-plan.ts";
import type { Value } from "../../rules/field.ts";
import { locationDice } from "../../rules/location-dice.ts";
import { checkDraft, type Checked } from "../../rules/own-plans/check.ts";
import type { Draft } from "../../rules/own-plans/draft.ts";
import { partId } from "../../rules/own-plans/part-id.ts";
import { exportPlan, importPlan } from "../../rules/own-plans/plan-file.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { rulesetById, RULESETS } from "../../rules/rulesets.ts";
import { MAX_PARTS } from "../../rules/tables/coverage.ts";
import { MAX_BYTES } from "../../rules/tables/decode.ts";
import { Refusal, text } from "../../rules/text.ts";
import { control, select } from "../controls/control.ts";
import { bodyPicker } from "../diagram/body-picker.ts";
import { templatePath } from "../templates.ts";
import { Panel } from "../windows/panel.ts";
import { fieldOf, showFindings } from "./draft-check.ts";
import { editPart, newPart, rowsView } from "./rows.ts";
import {
  copyOf,
  draftFor,
  examplePlan,
  isStored,
  newId,
  remove,
  shelf,
  shelfLabel,
  store,
  unsaved,
} from "./stored-plans.ts";

/** Writes, imports, exports and deletes the GM's own body plans. */
export class PlanEditor extends Panel {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-plan-editor",
    tag: "form",
    classes: ["hitloc-plan-editor"],
    window: { title: "HITLOC.planEditor.title", icon: "fa-solid fa-bug" },
    position: { width: 980 },
  };
  static override PARTS = {
    shelf: { template: templatePath("plan-editor-shelf") },
    diagram: { template: templatePath("plan-editor-diagram") },
    form: { template: templatePath("plan-editor"), scrollable: [".hitloc-scroll"] },
  };

  #draft = draftFor();
  #original = examplePlan().id;
  #pasted = "";

  get #ruleset(): Ruleset {
    return rulesetById(this.#draft.ruleset);
  }

  #check(): Checked {
    return checkDraft(this.#draft, this.#ruleset);
  }

  protected view(): object {
    const draft = this.#draft;
    const { plan, rollable } = this.#check();
    const { count, faces } = locationDice(plan);
    const originals = plansOf(currentRuleset()).map((each) => [each.id, planName(each)] as const);
    return {
      open: select(text("planEditor.open"), { name: "open" }, shelf(draft), draft.id),
      original: select(text("planEditor.original"), { name: "original" }, originals, this.#original),
      pasted: this.#pasted,
      titles: (["name", "races"] as const).map((name) =>
        control(text(`planEditor.${name}`), { name }, { type: "text", value: draft[name] }),
      ),
      ...rowsView(draft, this.#ruleset),
      body: bodyPicker(plan, () => ({ tone: "open" })),
      dice: rollable && localize(text("planEditor.dice", { dice: `${count}d${faces}` })),
    };
  }

  protected override _onRender(): Promise<void> {
    showFindings(this.element, this.#draft, this.#check(), this.#ruleset);
    const paste = this.element.querySelector("details");
    // The window grows, and its buttons must stay on the screen.
    if (paste) paste.ontoggle = (): void => void this.setPosition({});
    const picker = this.element.querySelector<HTMLInputElement>("input[type=file]");
    if (picker) {
      picker.onchange = (): void => {
        const file = picker.files?.[0];
        // Emptied, so that the same file can be picked again once it is mended.
        picker.value = "";
        if (file) void this.#import(file);
      };
    }
    return Promise.resolve();
  }

  protected override edit(name: string, value: Value | null): void {
    const [field = "", index] = name.split("-");
    const part = this.#draft.parts[Number(index)];
    if (name === "open") void this.#open(draftFor(String(value)), "open");
    else if (name === "original") this.#original = String(value);
    else if (name === "pasted") this.#pasted = String(value);
    else {
      if (part) editPart(part, field, value, this.#ruleset);
      else if (name === "name" || name === "races") this.#draft[name] = String(value);
      unsaved.set(this.#draft.id, this.#draft);
      this.element.querySelector("[name=open] :checked")?.replaceChildren(localize(shelfLabel(this.#draft)));
      // Not `redraw`, which drops a keystroke that comes while the last one is being drawn.
      void this.render({ parts: ["diagram"] });
    }
  }

  async #open(draft: Draft, focus: string): Promise<void> {
    this.#draft = draft;
    await this.render();
    if (this.rendered) fieldOf(this.element, focus)?.focus();
  }

  async #change(draft: Draft, focus: string): Promise<void> {
    unsaved.set(draft.id, draft);
    await this.#open(draft, focus);
  }

  async #import(file?: File): Promise<void> {
    try {
      if (file && file.size > MAX_BYTES) throw new Refusal("table.tooBig");
      const name = file?.name.replace(/\.\w+$/, "") ?? localize(text("planEditor.pastedName"));
      const source = (await file?.arrayBuffer()) ?? this.#pasted;
      const draft = importPlan(source, { id: newId(), name, ruleset: currentRuleset() }, RULESETS);
      if (!file) this.#pasted = "";
      await this.#change(draft, "name");
    } catch (error) {
      const refusal = text("planEditor.notImported", { cause: errorText(error) });
      this.element.querySelector("[role=alert]")?.replaceChildren(localize(refusal));
      this.setPosition({});
    }
  }

  #faultless(): BodyPlan {
    const { plan, faults } = this.#check();
    const [fault] = faults;
    if (!fault) return plan;
    if (fault.field) fieldOf(this.element, fault.field, fault.row)?.focus();
    throw new Refusal("planEditor.mendFirst", { fault: fault.text });
  }

  async #save(): Promise<void> {
    const draft = this.#draft;
    const plan = this.#faultless();
    for (const [index, part] of draft.parts.entries()) part.id = plan.parts[index]?.id;
    const saved = JSON.stringify(draft);
    await store(plan);
    // The GM may have typed on while the write was under way.
    if (JSON.stringify(draft) === saved) unsaved.delete(draft.id);
    notify(text("planEditor.saved", { name: planName(plan) }));
    await this.render({ parts: ["shelf"] });
  }

  async #delete(): Promise<void> {
    const { id, name } = this.#draft;
    const question = text(isStored(id) ? "planEditor.confirmDelete" : "planEditor.confirmDrop", { name });
    if (!(await confirmDialog(text("planEditor.delete"), question))) return;
    await remove(id);
    await this.#open(this.#draft.id === id ? draftFor() : this.#draft, "open");
  }

  #export(): void {
    const plan = this.#faultless();
    foundry.utils.saveDataToFile(exportPlan(plan), "application/json", `${partId(this.#draft.name, new Set())}.json`);
  }

  protected override async act(action: string, data: DOMStringMap): Promise<void> {
    const draft = this.#draft;
    switch (action) {
      case "copy": {
        const original = plansOf(currentRuleset()).find(({ id }) => id === this.#original);
        return this.#open(copyOf(original ?? examplePlan()), "name");
      }
      case "pick":
        this.element.querySelector<HTMLElement>("input[type=file]")?.click();
        return;
      case "paste":
        return this.#import();
      case "add":
        if (draft.parts.length >= MAX_PARTS) throw new Refusal("planEditor.full", { max: MAX_PARTS });
        draft.parts.push(newPart(this.#ruleset));
        return this.#change(draft, `name-${draft.parts.length - 1}`);
      case "remove": {
        draft.parts.splice(Number(data.index), 1);
        const next = Math.min(Number(data.index), draft.parts.length - 1);
        return this.#change(draft, next < 0 ? "add" : `remove-${next}`);
      }
      case "revert":
        unsaved.delete(draft.id);
        return this.#open(draftFor(draft.id), "revert");
      case "export":
        this.#export();
        return;
      case "delete":
        return this.#delete();
      case "submit":
        return this.#save();
    }
  }
}
