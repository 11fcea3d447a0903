import { type ItemAnswer, itemAnswers } from "../foundry/settings.ts";
import type { ItemKind, NameQuestion } from "../rules/values/name-question.ts";

/** An answer goes by the item's name, so that it holds for every copy of the item. */
export function answerKey({ id, name }: Pick<ItemAnswer, "id" | "name">): string {
  return `${id}:${name.trim().toLowerCase()}`;
}

/** What the GM has said that an item is. */
export function saidKind<Kind extends ItemKind>(question: NameQuestion<Kind>): Kind | undefined {
  const answer = itemAnswers().find((each) => answerKey(each) === answerKey(question));
  return question.kinds.find((kind) => kind === answer?.kind);
}

export function kindOf<Kind extends ItemKind>(question: NameQuestion<Kind>): Kind {
  return saidKind(question) ?? question.guess;
}
