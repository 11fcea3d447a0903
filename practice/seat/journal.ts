import { strict } from "../client/strict.ts";
import type { Data } from "../shared/data.ts";
import { html, Markup } from "../shared/html.ts";
import { ApplicationV2 } from "./application.ts";
import { attempt } from "./dom.ts";

interface Page {
  _id: string;
  name: string;
  text: { content: string };
}

interface Journal {
  uuid: string;
  name: string;
  pages: Page[];
}

const JOURNAL = /^Compendium\.[^.]+\.[^.]+\.JournalEntry\.\w+/;
const LINK = /@UUID\[([^\]]+)\]\{([^}]+)\}/g;

/** A page's headings by their slugs. */
function headingsIn(root: ParentNode): Record<string, Element | undefined> {
  const slugOf = ({ textContent }: Element): string =>
    textContent
      .trim()
      .toLowerCase()
      .replace(/[\s-]+/g, "-")
      .replace(/["']/g, "");
  return Object.fromEntries([...root.querySelectorAll("h2, h3, h4")].map((heading) => [slugOf(heading), heading]));
}

/** Shows one page at a time, beside the list of pages. */
class JournalEntrySheet extends ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    classes: ["journal-sheet"],
    window: { icon: "fa-solid fa-book-open", resizable: true },
    position: { width: 860, height: 640 },
    actions: {
      follow: (_event: Event, { dataset }: HTMLElement): void =>
        attempt(ApplicationV2.client, () => follow(dataset.uuid ?? "")),
    },
  };

  constructor(readonly journal: Journal) {
    super({ window: { title: journal.name } });
  }

  override _renderHTML(_context: Data, { pageId }: Data): string {
    const { uuid, pages } = this.journal;
    const page = pages.find(({ _id }) => _id === pageId) ?? pages[0];
    const content = page?.text.content.replace(
      LINK,
      '<a class="content-link" data-action="follow" data-uuid="$1">$2</a>',
    );
    const list = pages.map(
      ({ _id, name }) =>
        html`<button
          type="button"
          data-action="follow"
          data-uuid="${uuid}.JournalEntryPage.${_id}"
          aria-current="${String(_id === page?._id)}"
        >
          ${name}
        </button>`,
    );
    return html`<nav aria-label="Pages">${list}</nav>
      <article data-page-id="${page?._id}" tabindex="0">
        <h1>${page?.name}</h1>
        ${new Markup(content ?? "")}
      </article>`.text;
  }

  override _replaceHTML(markup: string, content: HTMLElement): void {
    content.innerHTML = markup;
  }

  override _onRender(_context: Data, { anchor }: Data): void {
    if (this.element && typeof anchor === "string") headingsIn(this.element)[anchor]?.scrollIntoView();
  }
}

let sheets: Promise<JournalEntrySheet[]> | undefined;

/** A browser cannot read a compendium's database, so the table is built with the journals as JSON. */
async function sheetOf(uuid: string): Promise<JournalEntrySheet | undefined> {
  sheets ??= fetch("journals.json")
    .then((response) => response.json() as Promise<Journal[]>)
    .then((journals) => journals.map((journal) => new JournalEntrySheet(journal)));
  return (await sheets).find(({ journal }) => journal.uuid === uuid);
}

async function follow(link: string): Promise<void> {
  const [uuid = "", anchor] = link.split("#");
  const [journal = "", pageId] = uuid.split(".JournalEntryPage.");
  const sheet = await sheetOf(journal);
  if (!sheet) throw new Error("Of the compendiums, the practice table opens only the journals.");
  await sheet.render({ force: true, pageId, anchor });
}

/** Lets `fromUuid` find the journals of the module's compendium. */
export function addJournals(): void {
  const globals = globalThis as unknown as { fromUuid: (uuid: string) => Promise<unknown> };
  const { fromUuid } = globals;
  globals.fromUuid = async (uuid: string): Promise<unknown> => {
    const sheet = JOURNAL.test(uuid) && (await sheetOf(uuid));
    if (!sheet) return fromUuid(uuid);
    const tocOf = ({ text }: Page): Data => headingsIn(new DOMParser().parseFromString(text.content, "text/html"));
    const pages = new Map(sheet.journal.pages.map((page) => [page._id, { toc: tocOf(page) }]));
    return strict("JournalEntry", { sheet, pages });
  };
}
