import { localize } from "../../foundry/language.ts";
import { unreadArmour, type UnreadArmour } from "../../adapters/armour.ts";
import type { Assessed } from "../../referee/read.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { text } from "../../rules/values/text.ts";
import { control, encodeRequest, select } from "../controls/control.ts";
import type { NumbersForm } from "./corrections.ts";

const SHARES = ["points", "half", "all", "none"] as const;

function form({ name, answer }: UnreadArmour, kinds: readonly string[]): NumbersForm {
  const stops = answer?.stops;
  const share = stops === 0 ? "none" : typeof stops === "string" ? stops : "points";
  const shares = SHARES.map((each) => [each, text(`armour.share.${each}`)] as const);
  const against = [
    ["", text("armour.anyKind")] as const,
    ...kinds.map((kind) => [kind, text(`choice.damageKind.${kind}`)] as const),
  ];
  return {
    legend: localize(text(answer ? "armour.change" : "armour.ask", { name })),
    controls: [
      select(text("armour.stops"), { name: "share" }, shares, share),
      control(
        text("armour.points"),
        { name: "points" },
        { type: "number", min: 0, value: share === "points" ? stops : undefined },
      ),
      ...(kinds.length > 0
        ? [select(text("armour.against"), { name: "against" }, against, answer?.against ?? "")]
        : []),
    ],
    request: encodeRequest({ action: "armour", name }),
  };
}

/** The GM's forms for worn armour that the sheet does not explain: those still to answer, and those to change. */
export function armourForms(assessed: Assessed): { unreadArmour: NumbersForm[]; describedArmour: NumbersForm[] } {
  const { actor, part, card } = assessed;
  const worn = game.user.isGM && actor && part && "injury" in assessed ? unreadArmour(actor, part) : [];
  const forms = (isAnswered: boolean): NumbersForm[] =>
    worn
      .filter(({ answer }) => Boolean(answer) === isAnswered)
      .map((armour) => form(armour, rulesetById(card.ruleset).damage.kinds));
  return { unreadArmour: forms(false), describedArmour: forms(true) };
}
