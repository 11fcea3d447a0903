import { effectsOf as planEffectsOf, findPart, type Part, partName, partsAt } from "../../body/body-plan.ts";
import { mostDangerousFirst } from "../../attack/bump.ts";
import { numberOf } from "../../values/field.ts";
import { rollLocation } from "../../body/location-dice.ts";
import type { Dice } from "../../ruleset.ts";
import type { LocationResult } from "../../attack/shot.ts";
import { signed, type Text, text } from "../../values/text.ts";
import { isPlain } from "./bodies.ts";
import { digitOf, inReach, readsDigit } from "./bump.ts";
import { effectsOn } from "./effects.ts";
import type { Situation } from "./fields.ts";
import { isGrenade } from "./special-weapons.ts";
import { baseChance, chanceOf, coverAgainst, hits, modifiers } from "./to-hit.ts";

/** Whether the roll hits. A game system's own verdict stands unless the module changed the chance. */
function judge(situation: Situation, roll: number): { hit: boolean; notes: Text[] } {
  const { verdict } = situation.shot;
  const base = baseChance(situation);
  const chance = chanceOf(situation);
  const hit = verdict !== undefined && chance === base ? verdict : hits(roll, chance);
  const notes = modifiers(situation).map(({ name, amount }) =>
    text("working.modifier", { name, amount: signed(amount) }),
  );
  notes.push(text(chance === base ? "starFrontiers.roll" : "starFrontiers.modifiedRoll", { roll, base, chance }));
  if (verdict !== undefined && verdict !== hit)
    notes.push(text(hit ? "starFrontiers.nowHits" : "starFrontiers.nowMisses"));
  return { hit, notes };
}

function locate(
  { shot, target, options }: Situation,
  roll: number,
  dice: Dice,
): Omit<LocationResult, "key" | "outcome"> {
  const { plan } = target;
  const hidden = coverAgainst(shot);
  const aimed = findPart(plan, shot.aim);
  if (aimed) return { rolled: aimed.id, choices: hidden.includes(aimed.id) ? [] : [aimed.id], notes: [] };

  const area = readsDigit(plan) ? digitOf(roll, options) : rollLocation(plan, dice);
  const [rolled] = partsAt(plan, area);
  const skill = numberOf(shot.values, "skill", 0);
  const open = inReach(plan, area, skill, options).filter((part) => !hidden.includes(part.id));
  // Where no part hurts more than another, the bump only decides whether the shot gets past the cover.
  const pointless = !shot.damage && shot.damage !== undefined;
  const isDull = (part: Part): boolean =>
    isPlain(part) && planEffectsOf(plan, part).length === 0 && !part.note && effectsOn(part, options).length === 0;
  const alike = pointless || open.every((part) => isDull(part) && part.multiplier === open[0]?.multiplier);
  const choices = alike ? (rolled && open.includes(rolled) ? [rolled] : open.slice(0, 1)) : mostDangerousFirst(open);

  const source = readsDigit(plan)
    ? text(`choice.digit.${options.digit === "ones" ? "ones" : "tens"}`)
    : text("starFrontiers.tableRoll");
  const reach =
    rolled && plan.parts.length > 1
      ? text("starFrontiers.area", { source, area, part: partName(rolled), skill })
      : undefined;
  return { rolled: rolled?.id, choices: choices.map((part) => part.id), notes: reach ? [reach] : [], reach };
}

export function locateHits(situation: Situation, dice: Dice): LocationResult[] {
  const { shot } = situation;
  const key = "shot";
  const roll = shot.roll ?? dice("attack", "1d100", "roll");
  const { hit, notes } = judge(situation, roll);
  if (!hit) return [{ key, outcome: "miss", choices: [], notes }];
  if (isGrenade(shot.values)) return [{ key, outcome: "hit", choices: [], notes }];
  if (shot.values.atItem === true) {
    if (coverAgainst(shot).length === situation.target.plan.parts.length)
      return [{ key, outcome: "covered", choices: [], notes }];
    return [{ key, outcome: "reported", choices: [], notes: [...notes, text("starFrontiers.itemHit")] }];
  }
  const location = locate(situation, roll, dice);
  const outcome = location.choices.length === 0 ? "covered" : "hit";
  const { knocksOut, isBlunt } = shot.values;
  const knockout = knocksOut === true && (roll <= 2 || (isBlunt === true && roll % 10 === 0));
  return [
    { key, outcome, ...location, ...(knockout && { values: { knockout } }), notes: [...notes, ...location.notes] },
  ];
}
