import type { Part } from "../body-plan.ts";
import type { Ruleset } from "../ruleset.ts";
import { sideOf, wordsOf } from "../tables/part-name.ts";

export { wordsOf };

/** Words for parts, their region, and the kinds they resemble. Of those the first that a ruleset has is taken. */
const WORDS: [words: string, region: Part["region"], kinds: string[]][] = [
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
  ["chest torso body thorax trunk back hull shell", "chest", []],
];

/** One built-in part for each kind whose effects a part can take. */
export function kindsOf({ plans }: Ruleset): Part[] {
  const parts = plans.flatMap((plan) => plan.parts);
  return parts.filter((part) => parts.find(({ like }) => like === part.like) === part);
}

/** The last word that is known decides, as in "tail claw". An unknown name is taken for the trunk. */
export function guessAnatomy(name: string, ruleset: Ruleset): Pick<Part, "like" | "region" | "side"> {
  const kinds = kindsOf(ruleset);
  const words = wordsOf(name);
  const forms = words.flatMap((word, index) => [word.replace(/s$/, ""), word, `${words[index - 1] ?? ""}-${word}`]);
  const side = sideOf(name);
  const guess = (like: string, region: Part["region"]): ReturnType<typeof guessAnatomy> => ({
    like,
    region,
    ...(side && { side }),
  });
  const usual = (region: Part["region"]): string =>
    (kinds.find((kind) => kind.region === region) ?? kinds[0])?.like ?? region;

  for (const form of forms.reverse()) {
    const same = kinds.find(({ like }) => like === form);
    if (same) return guess(same.like, same.region);
    const [, region, likes] = WORDS.find(([known]) => known.split(" ").includes(form)) ?? [];
    if (region) return guess(likes?.find((like) => kinds.some((kind) => kind.like === like)) ?? usual(region), region);
  }
  return guess(usual("chest"), "chest");
}
