import { localize } from "../../foundry/language.ts";
import { fetchLinked } from "../../foundry/links.ts";
import { notifyError } from "../../foundry/notify.ts";
import { draggedUuid } from "../../foundry/roll-table.ts";
import { adapter } from "../../adapters/current.ts";
import { REGIONS, type SharedEffect } from "../../rules/body/body-plan.ts";
import { STUNNED } from "../../rules/conditions/condition.ts";
import { effectAt, effectField, type Fault, MAX_EFFECTS, MAX_SHARED_EFFECTS } from "../../rules/own-plans/check.ts";
import type { Draft } from "../../rules/own-plans/draft.ts";
import { type DraftEffect, draftOfEffect } from "../../rules/own-plans/draft-effect.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { type Phrase, Refusal, text } from "../../rules/values/text.ts";
import { select } from "../controls/control.ts";
import type { OnInput } from "../windows/panel.ts";
import { type Suggestion, suggestions, formulaValues } from "./effect-choices.ts";
import { type FieldGroup, fieldGroups, type Form } from "./effect-fields.ts";
import { effectSentence } from "./effect-sentence.ts";

/** Where an effect applies: on the part with this index, on a region, or on any part. */
type Place = number | SharedEffect["on"];

/** An effect in its draft. As in a `Fault`, `row` counts the parts from 1, and a shared effect has none. */
interface Entry {
  effect: DraftEffect;
  place: Place;
  row: number | undefined;
  index: number;
}

export interface EffectsView {
  places: {
    id: Place;
    heading: string;
    /** The label of the button that adds an effect here. */
    add: string;
    rows: (Pick<Entry, "row" | "index"> & { name: string; sentence: string; groups: FieldGroup[] | undefined })[];
  }[];
  values: Suggestion[];
  /** The suggestions of the controls, by the id of their datalist. */
  lists: Record<string, Suggestion[]>;
}

/** What the list needs of the window that it is in. */
interface Editor {
  draft: () => Draft;
  /** The index of the chosen part. */
  part: () => number;
  onInput: OnInput;
  /** Marks the draft as unsaved, draws the window again, and focuses the control with this name. */
  changed: (focus: string) => Promise<void>;
}

const SHARED = [...REGIONS, "any"] as const;

const placeOf = (id = ""): Place => SHARED.find((each) => each === id) ?? Number(id);

function nameOf({ row, index }: Entry, field: string): string {
  return effectField(index, row === undefined ? field : `${field}-${row - 1}`);
}

function entriesOf({ parts, effects = [] }: Draft): Entry[] {
  return [
    ...parts.flatMap((part, at) =>
      (part.effects ?? []).map((effect, index) => ({ effect, place: at, row: at + 1, index })),
    ),
    ...effects.map((effect, index) => ({ effect, place: effect.on, row: undefined, index })),
  ];
}

function placeName({ parts }: Draft, place: Place): Phrase {
  if (typeof place !== "number") return text(`partEffect.on.${place}`);
  return text("partEffect.partRow", { row: place + 1, name: parts[place]?.name ?? "" });
}

function allPlaces(draft: Draft): Place[] {
  const { parts, effects = [] } = draft;
  const used = [...parts.map(({ region }) => region), ...effects.map(({ on }) => on), "any"];
  return [...parts.keys(), ...SHARED.filter((on) => used.includes(on))];
}

/** Puts a copy of an effect last in a place. */
function insert(draft: Draft, place: Place, original: DraftEffect): Entry {
  const effect = structuredClone(original);
  if (typeof place !== "number") {
    const shared = (draft.effects ??= []);
    if (shared.length >= MAX_SHARED_EFFECTS)
      throw new Refusal("partEffect.fault.tooManyShared", { max: MAX_SHARED_EFFECTS });
    return { effect, place, row: undefined, index: shared.push(Object.assign(effect, { on: place })) - 1 };
  }
  const part = draft.parts[place];
  if (!part) throw new Refusal("ownPlan.noRolls");
  const own = (part.effects ??= []);
  if (own.length >= MAX_EFFECTS) throw new Refusal("partEffect.fault.tooMany", { max: MAX_EFFECTS });
  return { effect, place, row: place + 1, index: own.push(effect) - 1 };
}

function takeOut(draft: Draft, { row, index }: Entry): void {
  (row === undefined ? draft : draft.parts[row - 1])?.effects?.splice(index, 1);
}

/** The editor's effects, each as a sentence. One at a time unfolds into its fields. */
export class EffectList {
  readonly #editor: Editor;
  #root: HTMLElement | undefined;
  #unfolded: DraftEffect | undefined;
  #lastPart: number | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  view(): EffectsView {
    const draft = this.#editor.draft();
    const ruleset = rulesetById(draft.ruleset);
    const entries = entriesOf(draft);
    const part = this.#editor.part();
    const isForPart = (place: Place): boolean => [part, draft.parts[part]?.region, "any"].includes(place);
    // An effect that is moved to another part stays in sight until the GM chooses a part.
    const unfolded = entries.find(
      ({ effect, place }) => effect === this.#unfolded && (part === this.#lastPart || isForPart(place)),
    );
    [this.#unfolded, this.#lastPart] = [unfolded?.effect, part];
    const isUsed = (place: Place): boolean => entries.some((each) => each.place === place);
    const isLoneRegion = (place: Place): boolean => draft.parts.filter(({ region }) => region === place).length === 1;
    const isShown = (place: Place): boolean =>
      place === unfolded?.place || (isForPart(place) && (isUsed(place) || !isLoneRegion(place)));
    return {
      places: allPlaces(draft)
        .filter(isShown)
        .map((place) => ({
          id: place,
          heading: localize(placeName(draft, place)),
          add: localize(text("partEffect.addTo", { where: placeName(draft, place) })),
          rows: entries
            .filter((entry) => entry.place === place)
            .map((entry) => ({
              row: entry.row,
              index: entry.index,
              name: nameOf(entry, "fold"),
              sentence: effectSentence(entry.effect, ruleset),
              groups: entry === unfolded ? this.#fields(draft, entry) : undefined,
            })),
        })),
      values: unfolded ? formulaValues() : [],
      lists: unfolded ? suggestions(ruleset) : {},
    };
  }

  #fields(draft: Draft, entry: Entry): FieldGroup[] {
    const { onInput, changed } = this.#editor;
    const { effect, place } = entry;
    const ruleset = rulesetById(draft.ruleset);
    const form: Form = {
      effect,
      ruleset,
      onEdit: (field, set) =>
        onInput(nameOf(entry, field), (value) => {
          set(String(value));
          // Written in place: drawing the list again would disturb whoever is typing.
          this.#root?.querySelector(".is-unfolded .hitloc-sentence")?.replaceChildren(effectSentence(effect, ruleset));
        }),
      onChoice: (field, set, focus = field) =>
        onInput(nameOf(entry, field), (value) => {
          set(String(value));
          void changed(nameOf(entry, focus));
        }),
    };
    const move = onInput(nameOf(entry, "on"), (to) => void this.#move(entry, placeOf(String(to))));
    const places = allPlaces(draft).map((each) => [String(each), placeName(draft, each)] as const);
    return fieldGroups(form, select(text("partEffect.field.part"), move, places, String(place)));
  }

  async #move(entry: Entry, to: Place): Promise<void> {
    const draft = this.#editor.draft();
    try {
      this.#unfolded = insert(draft, to, entry.effect).effect;
      takeOut(draft, entry);
    } catch (error) {
      notifyError(error);
    }
    await this.#show(this.#unfolded, "on");
  }

  /** Unfolds an effect, brings it into sight, and focuses one of its fields. */
  async #show(effect: DraftEffect | undefined, field: string): Promise<void> {
    this.#unfolded = effect;
    const entry = entriesOf(this.#editor.draft()).find((each) => each.effect === effect);
    await this.#editor.changed(entry ? nameOf(entry, field) : "");
    this.#root?.querySelector(".hitloc-effect.is-unfolded")?.scrollIntoView({ block: "nearest" });
  }

  #entryAt({ row, index }: DOMStringMap): Entry | undefined {
    return entriesOf(this.#editor.draft()).find(
      (each) => String(each.row ?? "") === row && String(each.index) === index,
    );
  }

  #add(place: Place): DraftEffect {
    const draft = this.#editor.draft();
    const duration = { formula: "1", unit: rulesetById(draft.ruleset).turnUnit };
    return insert(draft, place, draftOfEffect({ threshold: { points: 1 }, condition: STUNNED.id, duration })).effect;
  }

  /** Does what a button of the list asks for, by its data attributes. */
  async act(data: DOMStringMap): Promise<void> {
    if (data.verb === "add") return this.#show(this.#add(placeOf(data.place)), "on");
    const [draft, entry] = [this.#editor.draft(), this.#entryAt(data)];
    if (!entry) return;
    if (data.verb === "copy") return this.#show(insert(draft, entry.place, entry.effect).effect, "on");
    if (data.verb === "remove") {
      takeOut(draft, entry);
      return this.#editor.changed(`addEffect-${entry.place}`);
    }
    if (entry.effect !== this.#unfolded) return this.#show(entry.effect, "fold");
    this.#unfolded = undefined;
    return this.#editor.changed(nameOf(entry, "fold"));
  }

  /** Unfolds the effect that has this fault, if one has, so that its field is there after the next render. */
  unfold(fault: Fault): void {
    const entry = entriesOf(this.#editor.draft()).find(
      ({ row, index }) => row === fault.row && index === effectAt(fault),
    );
    if (entry) [this.#unfolded, this.#lastPart] = [entry.effect, this.#editor.part()];
  }

  /** Takes the documents that are dropped on the list, before the window can take a RollTable for an import. */
  listen(root: HTMLElement): void {
    this.#root = root;
    root.addEventListener("dragover", (event) => event.preventDefault());
    const onDrop = (event: DragEvent): void => {
      const target = event.target as HTMLElement;
      const uuid = draggedUuid(event.dataTransfer?.getData("text/plain") ?? "");
      if (!uuid || !target.closest(".hitloc-plan-effects")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      this.#drop(uuid, target).catch(notifyError);
    };
    root.addEventListener("drop", onDrop, { capture: true });
  }

  /** A document that is dropped on the unfolded effect becomes what that brings. Anywhere else it makes a new effect. */
  async #drop(uuid: string, target: HTMLElement): Promise<void> {
    const unfolded = target.closest(".is-unfolded") ? this.#unfolded : undefined;
    const id = target.closest<HTMLElement>("[data-place]")?.dataset.place;
    const place = id === undefined ? this.#editor.part() : placeOf(id);
    const { kind, name } = await fetchLinked(uuid);
    if (kind !== "RollTable" && kind !== "Item" && kind !== "ActiveEffect")
      throw new Refusal("partEffect.notDroppable");
    if (kind === "ActiveEffect" && adapter().conditionItems) throw new Refusal("partEffect.onlyItems");
    const condition = `${kind === "RollTable" ? "table" : "link"}:${uuid}`;
    await this.#show(Object.assign(unfolded ?? this.#add(place), { condition, name }), "condition");
  }
}
