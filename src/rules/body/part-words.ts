import type { Part } from "./body-plan.ts";

/** What some English words for a body part mean, to the importer, the rules and the diagram alike. */
interface Meaning {
  words: string;
  region: Part["region"];
  /** The kinds of part that it resembles. The first that a ruleset has is taken. */
  likes?: string[];
  /** What it is called in the drawings. Absent if none of them has such a part. */
  shape?: string;
}

const BELLY = ["abdomen", "stomach", "torso"];
const GROIN = ["genitals", "vitals", "abdomen"];

/** Of the words for one shape, the most fitting come first. */
const MEANINGS: Meaning[] = [
  { words: "head skull brain", region: "head", shape: "head" },
  { words: "face jaw neck throat muzzle snout", region: "head", shape: "face" },
  { words: "eye", region: "head", likes: ["eye"], shape: "face" },
  { words: "ear", region: "head", shape: "face" },
  { words: "mouth maw beak mane", region: "head" },
  { words: "eyestalk sensor optic", region: "head", likes: ["eye"] },
  { words: "horn", region: "head", likes: ["horn"], shape: "horn" },
  { words: "antler antenna antennae", region: "head", likes: ["horn"] },

  { words: "chest ribs thorax forequarters", region: "chest", shape: "chest" },
  { words: "torso body trunk back", region: "chest", shape: "torso" },
  { words: "flank hull shell", region: "chest" },
  { words: "heart", region: "chest", likes: ["heart", "vitals"], shape: "heart" },
  { words: "core reactor", region: "chest", likes: ["heart", "vitals"] },

  { words: "abdomen stomach belly gut hindquarters", region: "abdomen", likes: BELLY, shape: "abdomen" },
  { words: "waist", region: "abdomen", likes: BELLY },
  { words: "groin", region: "abdomen", likes: GROIN, shape: "groin" },
  { words: "vitals", region: "chest", likes: ["heart", "vitals"], shape: "groin" },
  { words: "genitals", region: "abdomen", likes: GROIN, shape: "groin" },
  { words: "pelvis", region: "abdomen", likes: BELLY, shape: "groin" },

  { words: "shoulder", region: "arm", likes: ["arm"], shape: "shoulder" },
  { words: "arm forearm elbow", region: "arm", likes: ["arm"], shape: "arm" },
  { words: "tentacle pseudopod limb", region: "arm", likes: ["arm"] },
  { words: "hand wrist", region: "arm", likes: ["hand", "arm"], shape: "hand" },
  { words: "claw pincer finger manipulator", region: "arm", likes: ["hand", "arm"] },
  { words: "wing", region: "arm", likes: ["wing", "arm"], shape: "wing" },
  { words: "fin", region: "arm", likes: ["wing", "arm"] },

  { words: "thigh hip", region: "leg", likes: ["leg"], shape: "thigh" },
  { words: "leg knee shin calf", region: "leg", likes: ["leg"], shape: "leg" },
  { words: "foreleg forelimb", region: "leg", likes: ["leg"], shape: "foreleg" },
  { words: "hindleg hindlimb hind-limb", region: "leg", likes: ["leg"], shape: "hindleg" },
  { words: "foot feet ankle", region: "leg", likes: ["foot", "leg"], shape: "foot" },
  { words: "hoof hooves paw talon", region: "leg", likes: ["foot", "leg"] },
  { words: "tail", region: "leg", likes: ["leg"], shape: "tail" },
  { words: "wheel tread track", region: "leg", likes: ["leg"] },
];

const VOCABULARY = new Map<string, Meaning & { rank: number }>();
for (const meaning of MEANINGS)
  for (const word of meaning.words.split(" ")) VOCABULARY.set(word, { ...meaning, rank: VOCABULARY.size });

const ABBREVIATIONS = new Map([
  ["l", ["left"]],
  ["r", ["right"]],
  ["la", ["left", "arm"]],
  ["ra", ["right", "arm"]],
  ["ll", ["left", "leg"]],
  ["rl", ["right", "leg"]],
]);

/** The lower-case words of a part's name, with "RightArm" split and "LA" or "R." written out. */
export function wordsOf(name: string): string[] {
  const words = name.replace(/(?<=\p{L})(?=\p{Lu}\p{Ll})/gu, " ").match(/\p{L}+(?:['’]\p{L}+)*/gu) ?? [];
  // The "la" of "la tête" is no left arm.
  const isShort = (word: string): boolean => word.length === 1 || words.length === 1 || word === word.toUpperCase();
  return words.flatMap(
    (word) => (isShort(word) ? ABBREVIATIONS.get(word.toLowerCase()) : undefined) ?? word.toLowerCase(),
  );
}

/** The meaning of a lower-case word or its plural. Of two words for one shape, the lower `rank` fits it better. */
export function meaningOf(word: string): (Meaning & { rank: number }) | undefined {
  return VOCABULARY.get(word) ?? VOCABULARY.get(word.replace(/s$/, ""));
}

/** Which end of an animal a leg's name speaks of. */
export function endOf(name: string): "fore" | "hind" | undefined {
  if (/fore|front/i.test(name)) return "fore";
  return /hind|rear|back/i.test(name) ? "hind" : undefined;
}

/** The side that a name speaks of. "Hand (left or right)" has none. */
export function sideOf(name: string): Part["side"] {
  const words = wordsOf(name);
  const sides = (["right", "left"] as const).filter((side) => words.includes(side));
  return sides.length === 1 ? sides[0] : undefined;
}
