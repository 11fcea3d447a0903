import type { TokenDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { planOf } from "../../adapters/body.ts";
import { radiusOf } from "../../referee/read.ts";
import type { Part } from "../../rules/body/body-plan.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { signed, text } from "../../rules/values/text.ts";
import { bodyPicker, type BodyPickerView, type PartLook, percent } from "../diagram/body-picker.ts";
import { observes, tokenName } from "../secrets.ts";
import type { Preview, Row } from "./row.ts";

/** The target's body in the Attack window. */
export interface AimView {
  heading: string;
  doubt: string | undefined;
  mayAim: boolean;
  body: BodyPickerView;
  columns: string[];
  summary: string;
}

export function aimView(row: Row, target: TokenDoc, { card, shot, odds, inTheOpen, aim, isExact }: Preview): AimView {
  const victim = target.actor ?? undefined;
  const { plan, doubt } = planOf(rulesetById(card.ruleset), victim);
  const { trigger, attack } = rulesetById(card.ruleset);
  const systemRollsToHit = trigger === "damageRoll";
  const cover = attack.coverAgainst(shot);
  const chances = { hit: percent(odds.hit), stopped: percent(inTheOpen.hit > 0 ? 1 - odds.hit / inTheOpen.hit : 0) };
  const look = ({ id, aim: modifier = 0 }: Part): PartLook => {
    const { aimed, unaimed = 0 } = odds.parts[id] ?? {};
    const enabled = aimed !== undefined;
    const marked = id === aim?.id;
    const tone = cover.includes(id) ? "covered" : enabled ? "open" : undefined;
    return {
      enabled,
      tone,
      marked,
      pressed: marked,
      numbers: [enabled ? (systemRollsToHit ? signed(modifier) : percent(aimed)) : "–", percent(unaimed)],
    };
  };
  // The margin allows for the rounding of many small chances.
  const isOverlapping = Object.values(odds.parts).reduce((sum, { unaimed }) => sum + unaimed, 0) > odds.hit + 0.001;
  return {
    heading: localize(text("card.who", { attacker: row.name, victim: tokenName(target) })),
    doubt: doubt && localize(observes(victim) ? doubt : text("doubt.hidden")),
    mayAim: radiusOf(card, shot) === 0,
    body: bodyPicker(plan, look, victim),
    columns: [text("aim.aimed"), text("aim.unaimed")].map(localize),
    summary: [
      text(systemRollsToHit ? "damageRoll.summary" : cover.length > 0 ? "aim.summaryCovered" : "aim.summary", chances),
      ...(isOverlapping ? [text("aim.overlap")] : []),
      ...(isExact ? [] : [text("aim.example")]),
    ]
      .map(localize)
      .join(" "),
  };
}
