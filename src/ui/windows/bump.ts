import type { MessageDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { notifyError } from "../../foundry/notify.ts";
import { BUMP_CHOICES, saveSetting, setting } from "../../foundry/settings.ts";
import { asAttackShot, type Assessed, planOn, situationOf, victimOf } from "../../referee/read.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { text } from "../../rules/values/text.ts";
import { openBumps, questionOf, sendBump, sendDefaultBumps } from "../bumps.ts";
import { threatsOf } from "../conditions.ts";
import { type Control, select } from "../controls/control.ts";
import { bodyPicker, type BodyPickerView } from "../diagram/body-picker.ts";
import { visibleName } from "../secrets.ts";
import { templatePath } from "../templates.ts";
import { EFFECT_HOOKS, handler, Panel, type RenderOptions } from "./panel.ts";

interface BumpView {
  heading: string;
  weapon: string;
  note: string;
  hasCover: boolean;
  body: BodyPickerView;
  defaultBump: Control;
}

/** Lets the attacker move the hits of a card to other parts, one after another. Closing it leaves the rest on the card. */
export class BumpDialog extends Panel<BumpView> {
  static override DEFAULT_OPTIONS = {
    classes: ["hitloc-bump"],
    window: { title: "HITLOC.bump.title", icon: "fa-solid fa-crosshairs" },
    position: { width: 560 },
    actions: { part: handler((app: BumpDialog, { part = "" }) => app.#choose(part)) },
  };
  static override PARTS = { main: { template: templatePath("bump") } };

  protected override readonly redrawHooks = [
    "updateChatMessage",
    "deleteChatMessage",
    "updateToken",
    ...EFFECT_HOOKS,
  ] as const;
  readonly #message: MessageDoc;
  #choice: Assessed;

  constructor(message: MessageDoc, choice: Assessed) {
    super({ id: BumpDialog.idFor(message) });
    this.#message = message;
    this.#choice = choice;
  }

  static idFor(message: MessageDoc): string {
    return `hitloc-bump-${message.id ?? ""}`;
  }

  /** Moves on to the first open question. The GM may have chosen, changed the cover or hidden the target meanwhile. */
  protected override onHook(): boolean {
    const [next] = openBumps(this.#message);
    if (!next) void this.close({ animate: false });
    if (!next || questionOf(next) === questionOf(this.#choice)) return false;
    this.#choice = next;
    return true;
  }

  /** Each shot begins with the focus on its rolled part, so that Enter keeps it. */
  protected override async _onRender(
    context: foundry.applications.api.ApplicationV2.RenderContext,
    options: RenderOptions,
  ): Promise<void> {
    await super._onRender(context, options);
    this.element.querySelector<HTMLElement>("[autofocus]")?.focus();
  }

  protected view(): BumpView {
    const { card, shot, hit } = this.#choice;
    const { choices, rolled, reach } = hit.location;
    const victim = victimOf(this.#choice);
    const plan = planOn(card, victim);
    const { options } = situationOf(card, shot);
    const first = rolled !== undefined && choices.includes(rolled) ? rolled : choices[0];
    const heading = text(shot.count > 1 ? "bump.shotHits" : "bump.hits", {
      victim: visibleName(victim),
      shot: shot.index + 1,
      count: shot.count,
    });
    return {
      heading: localize(heading),
      weapon: localize(asAttackShot(shot)?.weaponLabel ?? shot.weapon),
      note: localize(reach ?? ""),
      hasCover: shot.cover.length > 0,
      defaultBump: select(
        text("field.bumpChoice"),
        this.onInput("standing", (value) => void this.#stand(value).catch(notifyError)),
        BUMP_CHOICES.map((id) => [id, text(`choice.bumpChoice.${id}`)]),
        setting("bumpChoice"),
      ),
      body: bodyPicker(
        plan,
        (part) => {
          const enabled = choices.includes(part.id);
          const threats = threatsOf(rulesetById(card.ruleset), plan, part, options).join(" · ");
          return {
            enabled,
            tone: enabled ? "open" : shot.cover.includes(part.id) ? "covered" : undefined,
            marked: part.id === rolled,
            focused: part.id === first,
            unlisted: !enabled && part.id !== rolled,
            detail: enabled ? threats : localize(text("picker.covered")),
          };
        },
        this.#choice.actor,
      ),
    };
  }

  #choose(part: string): void {
    sendBump(this.#message, this.#choice, part);
    if (this.onHook()) this.redraw();
  }

  async #stand(value: unknown): Promise<void> {
    await saveSetting("bumpChoice", BUMP_CHOICES.find((id) => id === value) ?? "ask");
    sendDefaultBumps(this.#message);
    this.onHook();
  }
}
