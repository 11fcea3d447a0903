import { localize } from "../foundry/language.ts";
import { notify } from "../foundry/notify.ts";
import { text } from "../rules/values/text.ts";
import { templatePath } from "../ui/templates.ts";
import { handler, Panel } from "../ui/windows/panel.ts";
import type { Result } from "./check.ts";
import { tally, writeReport } from "./report.ts";

interface ReportView {
  summary: string;
  report: string;
}

export class ReportWindow extends Panel<ReportView> {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-self-check",
    classes: ["hitloc-self-check"],
    window: { title: "HITLOC.selfCheck.title", icon: "fa-solid fa-stethoscope" },
    position: { width: 720 },
    actions: { copy: handler((app: ReportWindow) => app.#copy()) },
  };
  static override PARTS = { main: { template: templatePath("self-check") } };

  readonly #results: readonly Result[];

  constructor(results: readonly Result[]) {
    super();
    this.#results = results;
  }

  protected view(): ReportView {
    const summary = localize(text("selfCheck.summary", tally(this.#results)));
    return { summary, report: writeReport(this.#results) };
  }

  async #copy(): Promise<void> {
    await game.clipboard.copyPlainText(writeReport(this.#results));
    notify(text("selfCheck.copied"));
  }
}
