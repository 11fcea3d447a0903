import * as v from "valibot";
import { placeOfIssue } from "../../rules/values/input.ts";
import { Refusal } from "../../rules/values/text.ts";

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

/** The full chance behind one that a card caps at 0 or 100, if the card's own terms add up to it. */
export function uncapped(chance: number, sum: number): number | undefined {
  const within = (min: number, max: number): number => Math.min(Math.max(Math.round(sum), min), max);
  return within(0, 100) === chance && within(-200, 300) !== chance ? within(-200, 300) : undefined;
}
