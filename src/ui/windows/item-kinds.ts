import type { ActorDoc } from "../../foundry/documents.ts";
import { currentRuleset, itemAnswers, saveItemAnswers } from "../../foundry/settings.ts";
import { adapter } from "../../adapters/current.ts";
import { answerKey, saidKind } from "../../adapters/item-kinds.ts";
import { weaponsOf } from "../../referee/read.ts";
import type { NameQuestion } from "../../rules/values/name-question.ts";
import { text } from "../../rules/values/text.ts";
import { type Control, select } from "../controls/control.ts";
import { templatePath } from "../templates.ts";
import { handler, Panel } from "./panel.ts";

interface ItemKindsView {
  rows: Control[];
}

function questionsAbout(actor: ActorDoc): NameQuestion[] {
  const ruleset = currentRuleset();
  return [
    ...(adapter().nameQuestions?.(actor) ?? []),
    ...weaponsOf(ruleset, actor, undefined).flatMap((weapon) => ruleset.weaponQuestion?.(weapon) ?? []),
  ];
}

/** Each once, for the world's actors and the tokens of the viewed scene, as an unlinked one has items of its own. */
function allQuestions(): NameQuestion[] {
  const actors = [
    ...game.actors.contents,
    ...(canvas.scene?.tokens.contents ?? []).flatMap(({ actor }) => actor ?? []),
  ];
  const byKey = new Map(actors.flatMap(questionsAbout).map((question) => [answerKey(question), question]));
  return [...byKey.values()].filter(({ name }) => name).sort((a, b) => a.name.localeCompare(b.name));
}

/** The settings menu in which the GM says what the items are that a sheet tells apart only by name. */
export class ItemKinds extends Panel<ItemKindsView> {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-items",
    tag: "form",
    window: { title: "HITLOC.setting.items.name", icon: "fa-solid fa-tags" },
    position: { width: 520 },
    form: { handler: handler((app: ItemKinds) => app.#save()) },
  };
  static override PARTS = { main: { template: templatePath("item-kinds"), scrollable: [".hitloc-scroll"] } };

  /** By `answerKey`. An empty kind leaves the item to its name again. */
  readonly #changed = new Map<string, { id: string; name: string; kind: string }>();

  #row(question: NameQuestion, at: number): Control {
    const { id, name, kinds, guess } = question;
    const key = answerKey(question);
    return select(
      name,
      this.onInput(`item-${at}`, (kind) => this.#changed.set(key, { id, name, kind: String(kind) })),
      [
        ["", text("items.guess", { kind: text(`itemKind.${guess}`) })],
        ...kinds.map((kind) => [kind, text(`itemKind.${kind}`)] as const),
      ],
      this.#changed.get(key)?.kind ?? saidKind(question) ?? "",
    );
  }

  protected view(): ItemKindsView {
    return { rows: allQuestions().map((question, at) => this.#row(question, at)) };
  }

  async #save(): Promise<void> {
    const kept = itemAnswers().filter((answer) => !this.#changed.has(answerKey(answer)));
    await saveItemAnswers([...kept, ...[...this.#changed.values()].filter(({ kind }) => kind)]);
    await this.close();
  }
}
