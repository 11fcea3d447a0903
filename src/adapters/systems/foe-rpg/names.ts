import type { ActorDoc, ItemDoc } from "../../../foundry/documents.ts";
import type { NameQuestion } from "../../../rules/values/name-question.ts";
import { itemsOf, textAt } from "../../reading/sheet.ts";

// What the sheet tells by nothing but a name. The game system is played in English and Polish.

const BLADE = /knife|sword|blade|\baxe|hatchet|machete|cleaver|razor|dagger|sab(er|re)|katana|nóż|miecz|topór|maczet/i;
const TELEKINESIS = /^(mighty |long.?ranged )?telekine(sis|za)\b/i;

export function bladeQuestion({ name }: ItemDoc): NameQuestion<"blade" | "blunt"> {
  return { id: "blade", name, kinds: ["blade", "blunt"], guess: BLADE.test(name) ? "blade" : "blunt" };
}

export function spellQuestion({ name }: ItemDoc): NameQuestion<"telekinesis" | "spell"> {
  return {
    id: "spell",
    name,
    kinds: ["telekinesis", "spell"],
    guess: TELEKINESIS.test(name) ? "telekinesis" : "spell",
  };
}

export function nameQuestions(actor: ActorDoc): NameQuestion[] {
  const melee = itemsOf(actor, "weapon").filter((item) => textAt(item, "system.skill") === "melee");
  return [...melee.map(bladeQuestion), ...itemsOf(actor, "spell").map(spellQuestion)];
}
