import { localize } from "../../../foundry/language.ts";
import { text } from "../../../rules/values/text.ts";
import { at } from "../../reading/sheet.ts";

/** One of the system's lists of language keys, translated, by id. */
function namesOf(list: string): [id: string, name: string][] {
  return Object.entries(at(CONFIG, `PF2E.${list}`) ?? {}).map(([id, key]) => [id, game.i18n.localize(String(key))]);
}

export function damageTypes(): Record<string, string> {
  return Object.fromEntries(namesOf("damageTypes"));
}

/** The system's roll data is the actor itself, as `@actor`. */
export function formulaValues(): Record<string, string> {
  const modifiers = namesOf("abilities").map(([id, ability]): [string, string] => [
    `@actor.abilities.${id}.mod`,
    localize(text("host.value.modifier", { ability })),
  ]);
  return {
    "@actor.level": localize(text("host.value.level")),
    ...Object.fromEntries(modifiers),
    "@actor.system.attributes.ac.value": localize(text("host.value.armourClass")),
    "@actor.system.attributes.hp.max": localize(text("host.value.maximum")),
  };
}
