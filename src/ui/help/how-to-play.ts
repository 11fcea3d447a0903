import { currentRuleset, optionsOf, setting, shownWord } from "../../foundry/settings.ts";
import { adapter, damageSource, followsDamage } from "../../adapters/current.ts";
import { type Text, text } from "../../rules/values/text.ts";

// What the welcome card and the tour both say of this world.

/** What a user does to start a hit. */
export function howHitsStart(): Text {
  const system = game.system.title;
  const source = damageSource();
  if (source === "none") return text("welcome.ownLocations", { system });
  if (source === "rolls") return text("welcome.damageRoll", { word: shownWord() });
  if (source === "bars") return text("welcome.bars");
  if (source === "reports") return text("welcome.applied", { system });
  return adapter().readAttack ? text("welcome.sheetAttack", { system }) : text("welcome.ownAttack");
}

/** What a hit's card then does. Nothing, where the game system has hit locations of its own. */
export function whatFollows(): Text[] {
  if (damageSource() === "none") return [];
  if (followsDamage()) {
    const { locate } = optionsOf(currentRuleset());
    const limit = locate === "critical" || locate === "major" ? [text(`welcome.only.${locate}`)] : [];
    return [text("welcome.cardFollows"), ...limit];
  }
  return [text(setting("automation") === "automatic" ? "welcome.cardApplies" : "welcome.cardWaits")];
}
