import { FORMAT } from "../../foundry/flags.ts";
import { armourAnswers, currentRuleset } from "../../foundry/settings.ts";
import { isAbout } from "../../adapters/armour.ts";
import { Refusal, text } from "../../rules/values/text.ts";
import type { RequestFor } from "../writer/request.ts";
import { writeSetting } from "../writer/writes.ts";

/** Remembers what the GM says that an armour stops, in place of any earlier answer. */
export async function describeArmour({ name, value: { share, points, against } }: RequestFor<"armour">): Promise<void> {
  const stops = share === "points" ? points : share === "none" ? 0 : share;
  if (stops === undefined) throw new Refusal("armour.noPoints", { name });
  if (against && !currentRuleset().damage.kinds.includes(against))
    throw new Refusal("refusal.value", { field: text("armour.against"), value: against });
  const others = armourAnswers().filter((answer) => !isAbout(answer, name));
  await writeSetting("armour", { version: FORMAT, armour: [...others, { name, stops, ...(against && { against }) }] });
}
