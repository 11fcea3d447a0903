import { type BodyPlan, findPart, type Part, partName } from "../../body/body-plan.ts";
import { numberOf } from "../../values/field.ts";
import { atRandom } from "../../body/location-dice.ts";
import type { Dice, Situation } from "../../ruleset.ts";
import type { Shot, LocationResult } from "../../attack/shot.ts";
import { Refusal, signed, type Text, text } from "../../values/text.ts";
import { independently } from "../../dice/unrolled.ts";
import {
  attackDice,
  bonusOf,
  COOL_DIFFICULTY,
  dealsFullDamage,
  explodes,
  fireOf,
  isFumble,
  modifiers,
  roundsAt,
  stopped,
} from "./to-hit.ts";

/** The part that a called shot goes for. There is none if the attacker fails the COOL roll. */
function call({ shot, target, options }: Situation, dice: Dice): { called?: Part; notes: Text[] } {
  const called = findPart(target.plan, shot.aim);
  if (!called) return { notes: [] };
  if (fireOf(shot.values) === "auto") throw new Refusal("fuzion.refusal.calledAuto");
  if (options.coolRoll === false) return { called, notes: [] };
  const cool = numberOf(shot.values, "cool");
  const roll = dice("cool", "1d10", "roll");
  const data = { cool, roll, total: cool + roll, difficulty: COOL_DIFFICULTY };
  return data.total >= COOL_DIFFICULTY
    ? { called, notes: [text("fuzion.coolKept", data)] }
    : { notes: [text("fuzion.coolLost", data)] };
}

function bulletsThatHit(shot: Shot, margin: number, dice: Dice): number {
  const fire = fireOf(shot.values);
  if (fire === "burst") return Math.min(dice("bullets", "1d3"), numberOf(shot.values, "burstRounds", 3));
  return fire === "auto" ? Math.min(Math.max(margin, 1), roundsAt(shot)) : 1;
}

function unaimed(plan: BodyPlan, key: string, dice: Dice): { part: Part; note: Text } {
  const { part, roll } = atRandom(plan, key, dice);
  return { part, note: text("fuzion.location", { roll, part: partName(part) }) };
}

export function locateHits(situation: Situation, dice: Dice): LocationResult[] {
  const { shot, target, options } = situation;
  const difficulty = numberOf(shot.values, "difficulty");
  const { called, notes } = call(situation, dice);
  const bonus = bonusOf(situation, called);
  const { count, faces } = attackDice(options);
  const roll = shot.roll ?? dice("attack", `${count}d${faces}${explodes(shot.values, options) ? "x10" : ""}`);
  const total = bonus + roll;
  const changes = modifiers(situation, called);
  notes.push(
    ...changes.map(({ name, amount }) => text("working.modifier", { name, amount: signed(amount) })),
    text("fuzion.roll", { roll, bonus: signed(bonus), total, difficulty }),
  );

  if (isFumble(shot.values, roll))
    return [{ key: "bullet-1", outcome: "miss", choices: [], notes: [...notes, text("fuzion.fumble")] }];
  // A game system's own verdict stands unless the module changed the total.
  const hit = (changes.length === 0 ? shot.verdict : undefined) ?? total >= difficulty;
  const bullets = hit ? bulletsThatHit(shot, total - difficulty, dice) : 0;
  if (bullets === 0) return [{ key: "bullet-1", outcome: "miss", choices: [], notes }];
  if (bullets > 1) notes.push(text("fuzion.bullets", { bullets }));
  if (dealsFullDamage(shot.values)) notes.push(text("fuzion.fullDamage"));

  const flights = Array.from({ length: bullets }, (_, index) => (): LocationResult => {
    const key = `bullet-${index + 1}`;
    const onTarget = called && (index === 0 || (index === 1 && dice("stays", "1d2") === 1));
    const { part, note } = onTarget
      ? { part: called, note: index > 0 && text("fuzion.stays") }
      : unaimed(target.plan, key, dice);
    const covered = stopped(shot, part);
    return {
      key,
      outcome: covered ? "covered" : "hit",
      rolled: part.id,
      choices: covered ? [] : [part.id],
      notes: [...(index === 0 ? notes : []), ...(note ? [note] : [])],
    };
  });
  // Whether a called burst's bullet needs a location depends on a die, so its few dice are rolled in order.
  return called ? flights.map((flight) => flight()) : independently(flights);
}
