import type { Part } from "../body/body-plan.ts";
import type { Ruleset } from "../ruleset.ts";
import { meaningOf, sideOf, wordsOf } from "../tables/part-name.ts";

/** One built-in part for each kind whose effects a part can take. */
export function kindsOf({ plans }: Ruleset): Part[] {
  const parts = plans.flatMap((plan) => plan.parts);
  return parts.filter((part) => parts.find(({ like }) => like === part.like) === part);
}

/** The last word that is known decides, as in "tail claw". Nothing for a name without such a word. */
export function knownAnatomy(name: string, ruleset: Ruleset): Pick<Part, "like" | "region"> | undefined {
  const kinds = kindsOf(ruleset);
  const words = wordsOf(name);
  const forms = words.flatMap((word, index) => [word.replace(/s$/, ""), word, `${words[index - 1] ?? ""}-${word}`]);

  for (const form of forms.reverse()) {
    const same = kinds.find(({ like }) => like === form);
    if (same) return { like: same.like, region: same.region };
    const [, region, likes] = meaningOf(form) ?? [];
    if (region) return nearest(kinds, region, likes);
  }
  return undefined;
}

function nearest(kinds: Part[], region: Part["region"], likes: string[] = []): Pick<Part, "like" | "region"> {
  const usual = kinds.find((kind) => kind.region === region) ?? kinds[0];
  return { like: likes.find((like) => kinds.some((kind) => kind.like === like)) ?? usual?.like ?? region, region };
}

/** An unknown name is taken for the trunk. */
export function guessAnatomy(name: string, ruleset: Ruleset): Pick<Part, "like" | "region" | "side"> {
  const side = sideOf(name);
  return { ...(knownAnatomy(name, ruleset) ?? nearest(kindsOf(ruleset), "chest")), ...(side && { side }) };
}
