import type { Data } from "../shared/data.ts";
import { html, Markup } from "../shared/html.ts";
import type { Client } from "./client.ts";
import { notModelled, strict } from "./strict.ts";

const LINK = /@UUID\[([^\]]+)\](?:\{([^}]+)\})?/g;
const SECRET = /<section[^>]*class="(?![^"]*revealed)[^"]*\bsecret\b[^"]*"[^>]*>.*?<\/section>/gs;

/** A label is already HTML, since it was found in some. */
function anchor({ database }: Client, uuid: string, label: string | undefined): string {
  const linked = database.find(uuid);
  const name = label ? new Markup(label) : (linked?.name ?? uuid);
  if (!linked) return html`<a class="content-link broken"><i class="fa-solid fa-unlink" inert></i>${name}</a>`.text;
  // prettier-ignore
  return html`<a class="content-link" draggable="true" data-link data-uuid="${uuid}" data-id="${linked.id}" data-type="${linked.documentName}"><i class="fa-solid fa-suitcase" inert></i>${name}</a>`.text;
}

/** Makes content links, and drops secret sections unless they are asked for. It cleans nothing. */
export async function enrichHTML(
  client: Client,
  content: string,
  { secrets = false, documents = true, rolls = true }: Data = {},
): Promise<string> {
  await Promise.resolve();
  if (rolls && /\[\[[^/]/.test(content)) notModelled("an inline roll, which each enriching would roll anew");
  const shown = secrets ? content : content.replace(SECRET, "");
  return documents ? shown.replace(LINK, (_, uuid: string, label?: string) => anchor(client, uuid, label)) : shown;
}

/** For a seat without a screen, which has no parser. It drops scripts, styles and handlers. */
export function cleanHTML(content: string): string {
  return content
    .replace(/<(script|style)\b.*?<\/\1>/gis, "")
    .replace(/<[^>]+>/g, (tag) => tag.replace(/\son\w+=("[^"]*"|'[^']*'|[^\s>]+)/gi, ""));
}

export function textEditorOf(client: Client): Data {
  const editor = {
    enrichHTML: (content: string, options?: Data): Promise<string> => enrichHTML(client, content, options),
  };
  return strict("TextEditor", { ...editor, implementation: strict("TextEditor", editor) });
}
