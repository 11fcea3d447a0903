import DOMPurify from "dompurify";

/** Like Foundry's server, it keeps buttons, inputs and data attributes, and drops SVG, styles and scripts. */
export function sanitise(html: string): string {
  return DOMPurify.sanitize(html, { USE_PROFILES: { html: true }, FORBID_TAGS: ["style"] });
}
