import { findPart } from "../../body/body-plan.ts";
import { numberOf } from "../../values/field.ts";
import type { Dice } from "../../ruleset.ts";
import type { LocationResult } from "../../attack/shot.ts";
import { Refusal, type Text, text } from "../../values/text.ts";
import type { Shot, Situation } from "./fields.ts";
import { locate } from "./location.ts";
import { CRITICAL, FUMBLE, mfdName } from "./mfd.ts";
import { coverAgainst, type Difficulty, difficulty, endangered } from "./to-hit.ts";
import { criticalPercent, forbids, isBlast, isFromSheet } from "./weapons.ts";
import { suffers } from "./wounds.ts";

function hitBystander(
  situation: Situation,
  dice: Dice,
  bystander: number,
  note: Text,
  values?: LocationResult["values"],
): LocationResult[] {
  const key = `bystander-${bystander}`;
  const creature = situation.bystanders[bystander];
  const part = creature && locate(creature, situation.shot.values, situation.options, dice, key);
  return part ? [{ key, outcome: "hit", bystander, rolled: part.id, choices: [part.id], notes: [note], values }] : [];
}

/**
 * The allies whom a miss hits. Each ally in the line made the shot a step harder, and is hit if that step caused the
 * miss. Otherwise the allies beyond the target roll for luck.
 */
function stray(situation: Situation, dice: Dice, roll: number, { chance, notes }: Difficulty): LocationResult[] {
  const line = endangered(situation, "line").toReversed();
  const isFumble = situation.shot.values.sheetResult === "fumble";
  const caught = isFumble ? undefined : line.find((_, index) => roll <= chance(index + 1));
  if (caught !== undefined) return hitBystander(situation, dice, caught, text("equestria.ally.line"));

  const beyond = endangered(situation, "beyond").map((index) => ({ index, luck: dice(`luck-${index}`, "1d100") }));
  const unlucky = beyond.filter(({ luck }) => luck >= roll);
  const { spray, splitBurst } = situation.shot.values;
  const struck = spray === true && splitBurst === true ? unlucky : unlucky.slice(0, 1);
  for (const { index, luck } of beyond.filter((ally) => !struck.includes(ally))) {
    notes.push(
      text(luck < roll ? "equestria.ally.lucky" : "equestria.ally.shielded", { bystander: index, luck, roll }),
    );
  }
  return struck.flatMap(({ index, luck }, place) =>
    hitBystander(situation, dice, index, text("equestria.ally.beyond", { luck, roll }), {
      place,
      shares: struck.length,
    }),
  );
}

/**
 * Whether the shot hits. A sheet's verdict stands unless the chance has changed. Its criticals and fumbles always
 * stand, as perks and luck change their range.
 */
function hits({ verdict, values }: Shot, roll: number, { chance, isAsRolled }: Difficulty): boolean {
  if (values.sheetResult === "critical" || values.sheetResult === "fumble") return values.sheetResult === "critical";
  // Luck can turn a fumble into a success at any chance.
  return verdict !== undefined && (isAsRolled || roll >= FUMBLE) ? verdict : roll <= chance();
}

export function locateHits(situation: Situation, dice: Dice): LocationResult[] {
  const { shot, attacker, target, options } = situation;
  const { values } = shot;
  const aimed = findPart(target.plan, shot.aim);
  const obstacle = forbids(attacker, values);
  if (obstacle) throw new Refusal(obstacle);
  if (aimed && isBlast(values)) throw new Refusal("equestria.refusal.blast");

  const needed = difficulty(situation);
  const { steps, notes } = needed;
  const chance = needed.chance();
  const key = "shot";
  const roll = shot.roll ?? dice("attack", "1d100", "roll");
  notes.push(text("equestria.roll", { roll, chance, base: numberOf(values, "base"), mfd: mfdName(steps) }));
  if (suffers(attacker, "agony")) notes.push(text("equestria.fightsOn"));
  if (!hits(shot, roll, needed)) {
    return [{ key, outcome: "miss", choices: [], notes }, ...stray(situation, dice, roll, needed)];
  }

  if (isBlast(values)) return [{ key, outcome: "hit", choices: [], notes }];
  const critical = isFromSheet(values) ? values.sheetResult === "critical" : roll <= CRITICAL;
  if (critical && criticalPercent(values) !== 100) notes.push(text("equestria.critical"));
  const landed = shot.landed?.map((id) => findPart(target.plan, id)).find(Boolean);
  const part = aimed ?? landed ?? locate(target, values, options, dice, key);
  const choices = part && !coverAgainst(shot).includes(part.id) ? [part.id] : [];
  const outcome = choices.length > 0 ? "hit" : "covered";
  return [{ key, outcome, rolled: part?.id, choices, notes, values: { critical, steps } }];
}
