import { draggedUuid } from "../../foundry/roll-table.ts";

interface Listeners {
  file(file: File): void;
  document(uuid: string): void;
  paste(text: string, html: string): void;
}

/** Hears the ways in which a whole table arrives: a picked file, a drop, and a paste that replaces the box's text. */
export function listenForImports(root: HTMLElement, on: Listeners): void {
  root.addEventListener("change", ({ target }) => {
    const picker = target as HTMLInputElement;
    const file = picker.files?.[0];
    if (!file) return;
    // Emptied, so that the same file can be picked again once it is corrected.
    picker.value = "";
    on.file(file);
  });
  root.addEventListener("dragover", (event) => event.preventDefault());
  root.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    const uuid = draggedUuid(event.dataTransfer?.getData("text/plain") ?? "");
    if (uuid) on.document(uuid);
    else if (file) on.file(file);
    else return;
    event.preventDefault();
  });
  root.addEventListener("paste", (event) => {
    const { clipboardData } = event;
    const box = event.target as HTMLTextAreaElement;
    // A detached window has classes of its own, so `instanceof` would fail there.
    if (!clipboardData || box.tagName !== "TEXTAREA") return;
    if (box.value.slice(0, box.selectionStart).trim() || box.value.slice(box.selectionEnd).trim()) return;
    event.preventDefault();
    on.paste(clipboardData.getData("text/plain"), clipboardData.getData("text/html"));
  });
}
