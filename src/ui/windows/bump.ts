import type { MessageDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { notifyError } from "../../foundry/notify.ts";
import { ask } from "../../referee/ask.ts";
import { assessCard, type Assessed, planOn, readCard, situationOf, victimOf } from "../../referee/read.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { text } from "../../rules/text.ts";
import { bodyPicker, type BodyPickerView } from "../diagram/body-picker.ts";
import { isSeen, partyName } from "../secrets.ts";
import { templatePath } from "../templates.ts";
import { handler, Panel } from "./panel.ts";

/** The choices that this client has put to its user. The same hit with other choices is a new question. */
const asked = new WeakMap<MessageDoc, Set<string>>();

const question = ({ shot, hit }: Assessed): string => [hit.id, shot.target?.token, ...hit.strike.choices].join();

function choicesOn(message: MessageDoc): Assessed[] {
  const card = game.messages.has(message.id ?? "") ? readCard(message) : undefined;
  return card ? assessCard(card).filter((each) => each.state === "choose" && isSeen(victimOf(each))) : [];
}

interface BumpView {
  heading: string;
  weapon: string;
  note: string;
  hasCover: boolean;
  body: BodyPickerView;
}

/** Lets the attacker move a hit to another part. Closing it leaves the choice on the card. */
export class BumpDialog extends Panel<BumpView> {
  static override DEFAULT_OPTIONS = {
    classes: ["hitloc-bump"],
    window: { title: "HITLOC.bump.title", icon: "fa-solid fa-crosshairs" },
    position: { width: 500 },
    actions: { part: handler((app: BumpDialog, { part = "" }) => app.#choose(part)) },
  };
  static override PARTS = { main: { template: templatePath("bump") } };

  protected override readonly redrawHooks = ["updateChatMessage", "deleteChatMessage", "updateToken"] as const;
  readonly #message: MessageDoc;
  readonly #choice: Assessed;

  constructor(message: MessageDoc, choice: Assessed) {
    super({ id: `hitloc-bump-${message.id ?? ""}` });
    this.#message = message;
    this.#choice = choice;
  }

  /** Asks the card's first open question, unless it was asked before. */
  static async offer(message: MessageDoc): Promise<void> {
    const [choice] = choicesOn(message);
    const earlier = asked.get(message) ?? new Set();
    if (!choice || earlier.has(question(choice))) return;
    asked.set(message, earlier.add(question(choice)));
    await new BumpDialog(message, choice).show();
  }

  /** Closes when the question no longer stands: the GM may have chosen first, changed the cover or hidden the target. */
  protected override onHook(): boolean {
    if (!choicesOn(this.#message).map(question).includes(question(this.#choice))) void this.close({ animate: false });
    return false;
  }

  protected view(): BumpView {
    const { card, shot, hit } = this.#choice;
    const { choices, rolled, reach } = hit.strike;
    const victim = victimOf(this.#choice);
    const plan = planOn(card, victim);
    const { options } = situationOf(card, shot);
    const first = rolled !== undefined && choices.includes(rolled) ? rolled : choices[0];
    const heading = text(shot.count > 1 ? "bump.shotHits" : "bump.hits", {
      victim: partyName(victim),
      shot: shot.index + 1,
      count: shot.count,
    });
    return {
      heading: localize(heading),
      weapon: localize(shot.weaponLabel ?? shot.weapon),
      note: localize(reach ?? ""),
      hasCover: shot.cover.length > 0,
      body: bodyPicker(plan, (part) => {
        const enabled = choices.includes(part.id);
        const threats = rulesetById(card.ruleset).threats(part, options).map(localize).join(" · ");
        return {
          enabled,
          tone: enabled ? "open" : shot.cover.includes(part.id) ? "covered" : undefined,
          marked: part.id === rolled,
          focused: part.id === first,
          unlisted: !enabled && part.id !== rolled,
          detail: enabled ? threats : localize(text("picker.covered")),
        };
      }),
    };
  }

  async #choose(part: string): Promise<void> {
    await this.close({ animate: false });
    ask({ action: "bump", card: this.#message.id ?? "", hit: this.#choice.hit.id, part }).catch(notifyError);
  }
}
