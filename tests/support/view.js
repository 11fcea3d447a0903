export const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();

const nameOf = (button) => button.getAttribute("aria-label") ?? textOf(button);
const matches = (text, wanted) => (typeof wanted === "string" ? text === wanted : wanted.test(text));

function labelOf(control) {
  const label = control.closest("label") ?? control.labels?.[0];
  return control.getAttribute("aria-label") ?? textOf(label?.querySelector("span") ?? label ?? control);
}

/**
 * A card, a window or a part of one, as its user sees it. It is looked up afresh at each use, so it survives a redraw.
 * Reading one that is not on the screen throws, so no `not.toContain` passes by accident.
 */
export class View {
  #tab;
  #what;
  #find;

  constructor(tab, what, find) {
    this.#tab = tab;
    this.#what = what;
    this.#find = find;
  }

  get isShown() {
    return Boolean(this.#find());
  }

  get element() {
    const element = this.#find();
    if (!element) throw new Error(`${this.#tab.name} sees no ${this.#what}.`);
    return element;
  }

  get text() {
    return textOf(this.element);
  }

  get headline() {
    return this.within(".hitloc-headline").text;
  }

  /** The name of every button. */
  get buttons() {
    return this.#all("button").map(nameOf);
  }

  /** The label of every input and select. */
  get controls() {
    return this.#all("input, select").map(labelOf);
  }

  /** The ids of the body parts that can be picked. */
  get parts() {
    return this.#all("button[data-part]").map(({ dataset }) => dataset.part);
  }

  /** Whether it has a button of this name. */
  offers(name) {
    return this.buttons.some((text) => matches(text, name));
  }

  texts(selector) {
    return this.#all(selector).map(textOf);
  }

  /** A negative index counts from the end. */
  within(selector, index = 0) {
    const find = () => [...(this.#find()?.querySelectorAll(selector) ?? [])].at(index);
    return new View(this.#tab, `${selector} in the ${this.#what}`, find);
  }

  button(name) {
    return this.#one("button", name, this.#all("button"), nameOf);
  }

  control(label) {
    return this.#one("control", label, this.#all("input, select"), labelOf);
  }

  /** Presses a button and lets the table settle. `dice` are the next results, such as `{ d100: 42, d10: [3, 4] }`. */
  press(name, dice) {
    return this.#tab.act(() => this.button(name).click(), dice);
  }

  applyAll(dice) {
    return this.press("Apply all", dice);
  }

  undo() {
    return this.press("Undo");
  }

  /** Picks a body part by its id. */
  pick(part, dice) {
    const button = this.#one("part", part, this.#all("button[data-part]"), ({ dataset }) => dataset.part);
    return this.#tab.act(() => button.click(), dice);
  }

  /** Ticks a box, chooses an option by its text or types a value, and lets the table settle. */
  set(label, value, dice) {
    const control = this.control(label);
    if (control.disabled) throw new Error(`The control ${label} is disabled.`);
    if (control.type === "checkbox") control.checked = value;
    else if (control.tagName === "SELECT")
      control.value = this.#one("option", value, [...control.options], textOf).value;
    else control.value = String(value);
    const { Event } = control.ownerDocument.defaultView;
    return this.#tab.act(() => {
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    }, dice);
  }

  /** Sets several controls in turn, as `{ label: value }`. */
  async fill(values) {
    for (const [label, value] of Object.entries(values)) await this.set(label, value);
  }

  /** Closes a window. */
  close() {
    return this.press("Close Window");
  }

  #all(selector) {
    return [...this.element.querySelectorAll(selector)];
  }

  /** Prefers what is unfolded, as a volley repeats its buttons and controls inside each folded hit. */
  #one(kind, wanted, elements, describe) {
    const all = elements.filter((element) => matches(describe(element), wanted));
    const unfolded = all.filter((element) => !element.closest("details:not([open])"));
    const found = unfolded.length > 0 ? unfolded : all;
    if (found.length === 1) return found[0];
    const present = elements.map(describe).join(" | ");
    throw new Error(`The ${this.#what} has ${found.length} of the ${kind} ${wanted}. It has: ${present}`);
  }
}
