import * as v from "valibot";
import { placeOfIssue } from "../../rules/input.ts";
import { Refusal } from "../../rules/text.ts";

/** An inert document: nothing in it loads or runs. */
export function parseHtml(html: string): Document {
  return new DOMParser().parseFromString(html, "text/html");
}

export function textOf(root: ParentNode, selector: string): string {
  return root.querySelector(selector)?.textContent.trim() ?? "";
}

/** The whole number that `pattern` captures, or NaN. */
export function numberIn(text: string | undefined, pattern = /^(-?\d+)$/): number {
  return Number(pattern.exec(text ?? "")?.[1]);
}

export function checkCard<T>(schema: v.GenericSchema<unknown, T>, data: unknown): T {
  const result = v.safeParse(schema, data);
  if (!result.success) throw new Refusal("host.unreadable", { cause: placeOfIssue(result.issues) });
  return result.output;
}
