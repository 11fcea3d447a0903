import { MODULE } from "../../foundry/flags.ts";
import { LANGUAGE_PREFIX, localize, localizeHtml } from "../../foundry/language.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { damageSource } from "../../adapters/current.ts";
import { type Text, text } from "../../rules/values/text.ts";
import { howHitsStart, whatFollows } from "./how-to-play.ts";

export const TOUR_KEY = `${MODULE}.firstHit`;
export const TOOLS = "#scene-controls";

type StepId = "start" | "card" | "group" | "token" | "aftermath" | "help";

/** Every step points at something, as v13 draws one without a selector partly off the screen. */
function step(id: StepId, tool: string | undefined, ...lines: Text[]): foundry.nue.Tour.Step {
  return {
    id,
    title: localize(text(`tour.${id}.title`)),
    content: lines.map(localizeHtml).join("\n"),
    selector: tool ? `${TOOLS} [data-tool="${tool}"]` : "#chat",
    tooltipDirection: tool ? "RIGHT" : "LEFT",
  };
}

function stepsForThisWorld(): foundry.nue.Tour.Step[] {
  const rollsAttacks = currentRuleset().trigger === "attackRoll";
  const hitSteps = [
    step("start", "target", howHitsStart(), text("tour.start.target")),
    step("card", undefined, ...whatFollows(), text("tour.card.edit")),
  ];
  return [
    ...(damageSource() === "none" ? [] : hitSteps),
    ...(rollsAttacks ? [step("group", `${MODULE}-attack`, text("tour.group.text"))] : []),
    step("token", "select", text("tour.token.text"), ...(rollsAttacks ? [] : [text("tour.token.aim")])),
    step("aftermath", `${MODULE}-aftermath`, text("tour.aftermath.text")),
    step("help", undefined, text("tour.help.text")),
  ];
}

/** Lists the tour in Foundry's Tour Management. */
export function registerTour(): void {
  class FirstHitTour extends foundry.nue.Tour {
    /** The ruleset and its settings may change after the tour is registered. */
    override get steps(): foundry.nue.Tour.Step[] {
      return stepsForThisWorld();
    }

    protected override async _preStep(): Promise<void> {
      await super._preStep();
      ui.chat.activate();
      if (canvas.ready) await ui.controls.activate({ control: "tokens" });
    }

    /** A world without a scene has no token tools. */
    protected override _getTargetElement(selector: string): Element | null {
      return super._getTargetElement(selector) ?? super._getTargetElement(TOOLS);
    }
  }
  const tour = new FirstHitTour({
    namespace: MODULE,
    id: "firstHit",
    title: `${LANGUAGE_PREFIX}tour.title`,
    description: `${LANGUAGE_PREFIX}tour.description`,
    restricted: true,
    display: true,
    steps: stepsForThisWorld(),
  });
  game.tours.register(MODULE, "firstHit", tour);
}

export async function startTour(): Promise<void> {
  await game.tours.get(TOUR_KEY)?.start();
}
