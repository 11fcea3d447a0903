import type { Part } from "../body/body-plan.ts";

type Meaning = [words: string, region: Part["region"], kinds: string[]];

/** Words for parts, their region, and the kinds they resemble. Of those the first that a ruleset has is taken. */
const WORDS: Meaning[] = [
  ["eye eyestalk sensor optic", "head", ["eye"]],
  ["horn antler antenna antennae", "head", ["horn"]],
  ["head skull brain face neck throat jaw mouth maw beak snout ear mane", "head", []],
  ["hand claw pincer finger wrist manipulator", "arm", ["hand", "arm"]],
  ["wing fin", "arm", ["wing", "arm"]],
  ["arm forearm shoulder elbow tentacle pseudopod limb", "arm", ["arm"]],
  ["foot feet hoof hooves paw talon ankle", "leg", ["foot", "leg"]],
  ["leg foreleg hindleg forelimb hindlimb hind-limb thigh knee shin calf hip tail wheel tread track", "leg", ["leg"]],
  ["heart vitals core reactor", "chest", ["heart", "vitals"]],
  ["groin genitals", "abdomen", ["genitals", "vitals", "abdomen"]],
  ["abdomen stomach belly gut pelvis waist hindquarters", "abdomen", ["abdomen", "stomach", "torso"]],
  ["chest ribs flank torso body thorax trunk back hull shell", "chest", []],
];

const SHORT = new Map([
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
  // In "la tête" it is an article.
  const isShort = (word: string): boolean => word.length === 1 || words.length === 1 || word === word.toUpperCase();
  return words.flatMap((word) => (isShort(word) ? SHORT.get(word.toLowerCase()) : undefined) ?? word.toLowerCase());
}

export function meaningOf(word: string): Meaning | undefined {
  return WORDS.find(([known]) => known.split(" ").some((each) => word === each || word === `${each}s`));
}

/** "Hand (left or right)" has no side. */
export function sideOf(name: string): Part["side"] {
  const words = wordsOf(name);
  const sides = (["right", "left"] as const).filter((side) => words.includes(side));
  return sides.length === 1 ? sides[0] : undefined;
}
