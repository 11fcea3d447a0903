import type { Client } from "../client/client.ts";
import type { Document } from "../client/document.ts";
import { html, type Markup } from "../shared/html.ts";
import { pathOf } from "../shared/store.ts";
import { build, find, paint, redrawOnChange } from "./dom.ts";

const KINDS: Record<string, string> = { Item: "item", ActiveEffect: "effect", RollTable: "table" };

function entries({ database, store }: Client): Document[] {
  const paths = Object.keys(store.data.collections).filter((path) =>
    /^(Compendium\.[^.]+\.[^.]+\.)?(Item|RollTable)$/.test(path),
  );
  return paths
    .flatMap((path) => database.collection<Document>(path).contents)
    .flatMap((entry) => [entry, ...database.collection<Document>(pathOf(entry.uuid, "ActiveEffect"))]);
}

function row({ uuid, name, documentName, pack }: Document): Markup {
  const kind = `${KINDS[documentName] ?? ""}${pack ? ", compendium" : ""}`;
  return html`<li draggable="true" data-uuid="${uuid}">${name} <small>${kind}</small></li>`;
}

/** The GM's items, their effects and the tables. Its rows and all content links can be dragged. */
export function showDirectory(client: Client): void {
  const linkedBy = ({ target }: Event): Document | undefined => {
    const link = target instanceof Element ? target.closest<HTMLElement>("[draggable][data-uuid]") : null;
    return client.database.find(link?.dataset.uuid ?? "");
  };
  addEventListener("dragstart", (event) => {
    const linked = linkedBy(event);
    if (linked) event.dataTransfer?.setData("text/plain", JSON.stringify(linked.toDragData()));
  });
  if (!client.user.isGM || entries(client).length === 0) return;
  const root = build(
    html`<details id="directory">
      <summary>Items and tables</summary>
      <ul></ul>
    </details>`,
  );
  find("#chat").prepend(root);
  redrawOnChange(client, () => paint(find("ul", root), html`${entries(client).map(row)}`));
}
