import { localize } from "../../foundry/language.ts";
import { ask } from "../../referee/ask.ts";
import { text } from "../../rules/values/text.ts";
import { templatePath } from "../templates.ts";
import { handler, Panel } from "./panel.ts";

interface ClearView {
  question: string;
}

/** The settings menu that removes all of the module's conditions from the world, once the GM confirms. */
export class ClearConditions extends Panel<ClearView> {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-clear",
    tag: "form",
    window: { title: "HITLOC.command.clearConditions", icon: "fa-solid fa-broom" },
    position: { width: 420 },
    form: { handler: handler((app: ClearConditions) => app.#clear()) },
  };
  static override PARTS = { main: { template: templatePath("clear-conditions") } };

  protected view(): ClearView {
    return { question: localize(text("clear.question")) };
  }

  async #clear(): Promise<void> {
    await ask({ action: "clearConditions" });
    await this.close();
  }
}
