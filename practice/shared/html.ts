const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export function escapeHTML(value: unknown): string {
  return String(value).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
}

/** Text that is already HTML. */
export class Markup {
  constructor(readonly text: string) {}
}

type Insert = Markup | string | number | boolean | null | undefined | Insert[];

function insert(value: Insert): string {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(insert).join("");
  return value === false || value === null || value === undefined ? "" : escapeHTML(value);
}

/** A template whose inserts are escaped, unless they are Markup. `false` and nothing insert nothing. */
export function html(strings: TemplateStringsArray, ...values: Insert[]): Markup {
  return new Markup(strings.map((text, index) => text + insert(values[index])).join(""));
}
