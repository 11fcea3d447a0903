import { idFor } from "../../foundry/chat.ts";
import { unitAnswers } from "../../foundry/units.ts";
import type { Card } from "../card/stored/card.ts";
import { unknownUnit } from "../card/building/shots.ts";
import { postNotice } from "../writer/messages.ts";
import { writeSetting } from "../writer/writes.ts";

/** Asks the GM, once for each name, about the units that a card had to guess. */
export async function askForUnits(card: Card): Promise<void> {
  for (const name of new Set(card.shots.flatMap((shot) => unknownUnit(card, shot) ?? [])))
    await postNotice(idFor("unit", name), { kind: "unit", name });
}

export async function setUnit(name: string, metres: number): Promise<void> {
  const others = unitAnswers().filter((answer) => answer.name !== name);
  await writeSetting("units", { units: [...others, { name, metres }] });
}
