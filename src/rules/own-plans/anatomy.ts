import type { Part } from "../body/body-plan.ts";
import type { Ruleset } from "../ruleset.ts";
import { meaningOf, wordsOf } from "../body/part-words.ts";
import { nameInEnglish, sideNamed } from "../tables/part-name.ts";

/** One built-in part for each kind whose effects a part can take. */
export function kindsOf({ plans }: Ruleset): Part[] {
  const parts = plans.flatMap((plan) => plan.parts);
  return parts.filter((part) => parts.find(({ like }) => like === part.like) === part);
}

/** The kind and region that a name speaks of, if any. The last known word decides: a "tail claw" is a claw. */
export function knownAnatomy(name: string, ruleset: Ruleset): Pick<Part, "like" | "region"> | undefined {
  const kinds = kindsOf(ruleset);
  const words = wordsOf(nameInEnglish(name));
  const forms = words.flatMap((word, index) => [word.replace(/s$/, ""), word, `${words[index - 1] ?? ""}-${word}`]);

  for (const form of forms.reverse()) {
    const same = kinds.find(({ like }) => like === form);
    if (same) return { like: same.like, region: same.region };
    const meaning = meaningOf(form);
    if (meaning) return nearest(kinds, meaning.region, meaning.likes);
  }
  return undefined;
}

/** The first of `likes` that the ruleset has, or else its first kind in that region. */
function nearest(kinds: Part[], region: Part["region"], likes: string[] = []): Pick<Part, "like" | "region"> {
  const usual = kinds.find((kind) => kind.region === region) ?? kinds[0];
  return { like: likes.find((like) => kinds.some((kind) => kind.like === like)) ?? usual?.like ?? region, region };
}

/** The kind, region and side of a part, by its name. An unknown name is taken for the chest. */
export function guessAnatomy(name: string, ruleset: Ruleset): Pick<Part, "like" | "region" | "side"> {
  const side = sideNamed(name);
  return { ...(knownAnatomy(name, ruleset) ?? nearest(kindsOf(ruleset), "chest")), ...(side && { side }) };
}
