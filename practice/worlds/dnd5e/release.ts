/** A version of the system, with the language of its clients, and perhaps with the module midi-qol. */
export interface Release {
  version: string;
  /** From 6, a message's type and `system` say what it is. Before, `flags.dnd5e` does. */
  hasTypedMessages: boolean;
  /** From 5.3, damage that is applied from a message names that message. */
  namesOrigin: boolean;
  words: Record<"attack" | "damage" | "healing", string>;
  hasMidi: boolean;
}

const V5: Release = {
  version: "5.3.3",
  hasTypedMessages: false,
  namesOrigin: true,
  words: { attack: "Attack Roll", damage: "Damage Roll", healing: "Healing Roll" },
  hasMidi: false,
};
const V6: Release = { ...V5, version: "6.0.0", hasTypedMessages: true };

export const RELEASES = {
  "5.3": V5,
  "5.2": { ...V5, version: "5.2.5", namesOrigin: false },
  "6": V6,
  "5.3-de": { ...V5, words: { attack: "Angriffswurf", damage: "Schadenswurf", healing: "Heilungswurf" } },
  "5.3-midi": { ...V5, hasMidi: true },
  "6-midi": { ...V6, hasMidi: true },
} satisfies Record<string, Release>;
