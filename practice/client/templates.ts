import Handlebars from "handlebars";
import { type Data, isData } from "../shared/data.ts";
import { html } from "../shared/html.ts";
import type { Client } from "./client.ts";

type Template = Handlebars.TemplateDelegate;
type Hash = { hash: Data };

function selectOptions(client: Client, choices: Data | unknown[], { hash }: Hash): Handlebars.SafeString {
  const { selected, blank, localize, valueAttr = "value", labelAttr = "label" } = hash;
  const chosen = [selected].flat().map(String);
  const entries = Object.entries(choices).map(([key, choice]) =>
    (isData(choice) ? [choice[valueAttr as string] ?? key, choice[labelAttr as string]] : [key, choice]).map(String),
  );
  const options = [...(typeof blank === "string" ? [["", blank]] : []), ...entries].map(([value = "", label = ""]) => {
    const text = localize ? client.i18n.localize(label) : label;
    return html`<option value="${value}" ${chosen.includes(value) && "selected"}>${text}</option>`.text;
  });
  return new Handlebars.SafeString(options.join(""));
}

function coreHelpers(client: Client): Handlebars.HelperDeclareSpec {
  const { i18n } = client;
  return {
    localize: (key: unknown, { hash }: Hash) =>
      Object.keys(hash).length ? i18n.format(String(key), hash) : i18n.localize(String(key)),
    checked: (value: unknown) => (value ? "checked" : ""),
    disabled: (value: unknown) => (value ? "disabled" : ""),
    concat: (...values: unknown[]) => new Handlebars.SafeString(values.slice(0, -1).join("")),
    ifThen: (test: unknown, yes: unknown, no: unknown) => (test ? yes : no),
    object: ({ hash }: Hash) => hash,
    numberFormat: (value: unknown, { hash }: Hash) =>
      (hash.sign && Number(value) >= 0 ? "+" : "") + Number(value).toFixed(Number(hash.decimals ?? 0)),
    selectOptions: (choices: Data, options: Hash) => selectOptions(client, choices, options),
    eq: (a: unknown, b: unknown) => a === b,
    ne: (a: unknown, b: unknown) => a !== b,
    lt: (a: number, b: number) => a < b,
    gt: (a: number, b: number) => a > b,
    not: (value: unknown) => !value,
    and: (...values: unknown[]) => values.slice(0, -1).every(Boolean),
    or: (...values: unknown[]) => values.slice(0, -1).some(Boolean),
  };
}

/** `foundry.applications.handlebars`. Its functions are bound, because modules destructure them. */
export class Templates {
  readonly engine = Handlebars.create();

  constructor(private readonly client: Client) {
    this.engine.registerHelper(coreHelpers(client));
  }

  /** Each template is also a partial, under its id or its path. */
  readonly getTemplate = async (path: string, id = path): Promise<Template> => {
    const known = this.engine.partials[id] as Template | undefined;
    if (known) return known;
    const template = this.engine.compile(await this.client.readFile(path), { preventIndent: true });
    this.engine.registerPartial(id, template);
    return template;
  };

  readonly loadTemplates = (paths: string[] | Record<string, string>): Promise<Template[]> =>
    Promise.all(Object.entries(paths).map(([id, path]) => this.getTemplate(path, Array.isArray(paths) ? path : id)));

  readonly renderTemplate = async (path: string, data: unknown = {}): Promise<string> =>
    (await this.getTemplate(path))(data, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
}
