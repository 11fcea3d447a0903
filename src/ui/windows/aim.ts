import { targetedTokens } from "../../foundry/battlefield.ts";
import type { TokenDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { notify } from "../../foundry/notify.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { planOf } from "../../adapters/body.ts";
import { adapter } from "../../adapters/current.ts";
import { ask } from "../../referee/ask.ts";
import { aimOf, coverWith, wallCoverOf } from "../../referee/read.ts";
import { type BodyPlan, findPart, type Part, partName } from "../../rules/body/body-plan.ts";
import { signed, type Text, text } from "../../rules/values/text.ts";
import { bodyPicker, type BodyPickerView, type PartLook } from "../diagram/body-picker.ts";
import { tokenName } from "../secrets.ts";
import { templatePath } from "../templates.ts";
import { EFFECT_HOOKS, handler, Panel } from "./panel.ts";

interface AimView {
  target: { heading: string; body: BodyPickerView; columns: string[]; summary: string } | undefined;
  isAiming: boolean;
}

function summaryOf({ aimsWithDisadvantage }: BodyPlan): Text {
  if (adapter().watchAttacks) return text(aimsWithDisadvantage ? "aim.disadvantageBySystem" : "aim.bySystem");
  return text(aimsWithDisadvantage ? "aim.disadvantageByHand" : "aim.byHand");
}

/** The window closes with the click, and no adapter will put the disadvantage into the roll. */
function remindOfDisadvantage(target: TokenDoc, id: string | undefined): void {
  const { plan } = planOf(currentRuleset(), target.actor ?? undefined);
  const part = findPart(plan, id);
  if (part && plan.aimsWithDisadvantage && !adapter().watchAttacks)
    notify(text("aim.rollTwice", { part: partName(part) }));
}

/** Picks the part for an attack that the game system rolls. One click on the target's body takes the aim. */
export class AimWindow extends Panel<AimView> {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-aim",
    classes: ["hitloc-aim"],
    window: { title: "HITLOC.command.aim", icon: "fa-solid fa-crosshairs" },
    position: { width: 440 },
    actions: {
      part: handler((app: AimWindow, { part }) => app.#aimAt(part)),
      stop: handler((app: AimWindow) => app.#stop()),
    },
  };
  static override PARTS = { main: { template: templatePath("aim") } };

  protected override readonly redrawHooks = ["targetToken", "updateToken", ...EFFECT_HOOKS] as const;
  readonly #attacker: TokenDoc;

  constructor(attacker: TokenDoc) {
    super();
    this.#attacker = attacker;
  }

  protected view(): AimView {
    const aim = aimOf(this.#attacker.actor ?? undefined);
    const [target] = targetedTokens();
    if (!target) return { target: undefined, isAiming: aim !== undefined };
    const { plan } = planOf(currentRuleset(), target.actor ?? undefined);
    const cover = coverWith(wallCoverOf(this.#attacker, target).wallCover, target, plan);
    const look = ({ id, aim: penalty }: Part): PartLook => {
      const isCovered = cover.includes(id);
      const enabled = penalty !== undefined && !isCovered;
      const marked = aim?.target === target.uuid && aim.part === id;
      const tone = isCovered ? "covered" : enabled ? "open" : undefined;
      return { enabled, tone, marked, pressed: marked, numbers: [enabled ? signed(penalty) : "–"] };
    };
    return {
      target: {
        heading: localize(text("card.who", { attacker: this.#attacker.name, victim: tokenName(target) })),
        body: bodyPicker(plan, look, target.actor),
        columns: [localize(text("aim.toHit"))],
        summary: localize(summaryOf(plan)),
      },
      isAiming: aim !== undefined,
    };
  }

  async #aimAt(part: string | undefined): Promise<void> {
    const [target] = targetedTokens();
    if (target) {
      await ask({ action: "aim", token: this.#attacker.uuid, target: target.uuid, part, values: {} });
      remindOfDisadvantage(target, part);
    }
    await this.close();
  }

  async #stop(): Promise<void> {
    const { actor } = this.#attacker;
    const aim = aimOf(actor ?? undefined);
    if (actor && aim) await ask({ action: "end", actor: actor.uuid, effect: aim.id });
    await this.close();
  }
}
