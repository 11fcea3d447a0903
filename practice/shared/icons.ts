/** Foundry's `icons/svg/<name>.svg`, and the Font Awesome icon served in its place. */
// prettier-ignore
export const CORE_ICONS: Record<string, string> = {
  acid: "flask", aura: "sun", blind: "eye-slash", blood: "droplet", book: "book", castle: "chess-rook",
  combat: "hand-fist", daze: "face-dizzy", deaf: "ear-deaf", degen: "heart-crack", "dice-target": "dice-d20",
  down: "arrow-down", downgrade: "angles-down", explosion: "explosion", eye: "eye", falling: "person-falling",
  fire: "fire", frozen: "snowflake", hazard: "triangle-exclamation", "item-bag": "suitcase", lightning: "bolt",
  invisible: "eye-low-vision",
  "mystery-man": "user", net: "link", paralysis: "person-rays", poison: "skull-crossbones", regen: "heart-pulse",
  shield: "shield", silenced: "comment-slash", skull: "skull", sleep: "moon", statue: "person", sword: "khanda",
  target: "crosshairs", terror: "ghost", unconscious: "bed", up: "arrow-up", wing: "feather",
};

// prettier-ignore
export const PORTRAITS = [
  "user-astronaut", "user-ninja", "user-shield", "user-secret", "user-tie", "user-doctor", "person-rifle", "paw",
  "locust", "bacterium", "dragon", "robot", "truck-monster", "horse", "horse-head", "feather", "crown", "crow",
] as const;

export type Portrait = (typeof PORTRAITS)[number];
