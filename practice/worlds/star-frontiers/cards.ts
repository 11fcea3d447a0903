import { escapeHTML, html, Markup } from "../../shared/html.ts";
import type { Rolled } from "../play.ts";

export type Row = [label: string, value: string | number];

export interface Card {
  kind?: string;
  title: string;
  subtitle?: string;
  rows?: Row[];
  outcome?: { success: boolean; text?: string };
  body?: (Markup | false)[];
  rolls: Rolled[];
}

export function twoDigits(roll: number): string {
  return String(roll).padStart(2, "0");
}

export function cardButton(label: string, data: Record<string, string | number>): Markup {
  const attributes = new Markup(
    Object.entries(data)
      .map(([key, value]) => `data-${key}="${escapeHTML(value)}"`)
      .join(" "),
  );
  return html`<div class="chat-card-actions">
    <button type="button" class="sf-chat-action" ${attributes}>${label}</button>
  </div>`;
}

/** Carries the class names by which the system's cards are recognised. */
export function card({ kind = "", title, subtitle, rows = [], outcome, body = [], rolls }: Card): string {
  const lines = rows.map(
    ([label, value]) =>
      html`<div class="check-roll-card__row">
        <span class="check-roll-card__label">${label}</span><strong class="check-roll-card__value">${value}</strong>
      </div>`,
  );
  const verdict = outcome?.success ? "success" : "failure";
  return html`<section class="star-frontiers check-roll-card ${kind}">
    <h3>${title}</h3>
    ${subtitle && html`<p>${subtitle}</p>`} ${lines}
    ${outcome && html`<div class="check-roll-card__outcome check-roll-card__outcome--${verdict}">${outcome.text}${verdict}</div>`}
    ${body} ${rolls.map((roll) => new Markup(roll._markup()))}
  </section>`.text;
}
