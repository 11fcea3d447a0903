import { findActor } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import type { Assessed, Card } from "../../referee/read.ts";
import { numberOf } from "../../rules/values/field.ts";
import { hurtOf } from "../../rules/damage/hurt.ts";
import type { Dice } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { shareOf } from "../../rules/attack/shot.ts";
import { text } from "../../rules/values/text.ts";
import { isSeen, observes } from "../secrets.ts";

/** More faces than this would add a line to every card in the GM's chat. */
const FACES_IN_A_LINE = 4;

export interface DiceView {
  formula: string;
  /** Without them the formula is shown. */
  faces: number[];
  /** What the formula adds to the faces, with its sign. */
  modifier: string | false;
  /** Their total, or this hit's share of it. */
  result: string;
}

/** The stored rolls that the ruleset makes a hit's damage from. */
function damageRolls({ card, shot, hit }: Assessed, damage: string): Card["dice"] {
  const rolls: Card["dice"] = [];
  const owners = [hit.id, `${shot.attack}-${shot.index}`, `${shot.attack}`];
  const dice: Dice = (name, formula) => {
    const keys = owners.map((owner) => `${owner}/${name}`);
    const roll = card.dice.find((each) => each.formula === formula && keys.includes(each.key));
    if (roll) rolls.push(roll);
    return roll?.total ?? 0;
  };
  const ruleset = rulesetById(card.ruleset);
  if (hurtOf(ruleset, shot)) dice("damage", damage);
  else ruleset.damage.roll(shot, damage, dice);
  return rolls;
}

/** What is left for one hit of a roll that several targets, or several bystanders, share. */
function shareOfRoll({ hit }: Assessed, rolled: number): number {
  const { values = {} } = hit.location;
  return shareOf(rolled, { place: numberOf(values, "place", 0), shares: numberOf(values, "shares", 1) });
}

/** A hit's damage dice, for the shooter's side of the table. */
export function damageDice(assessed: Assessed): DiceView | undefined {
  const { card, shot } = assessed;
  const isShooter = game.user.id === card.roller || observes(findActor(shot.attacker.actor));
  if (!isShooter || !shot.damage || !("injury" in assessed) || assessed.injury.part === "") return undefined;
  // Dice that are added for each target would count the hidden ones.
  const seesAll = card.shots.every(({ target }) => isSeen(target));
  const rolls = damageRolls(assessed, shot.damage).slice(0, seesAll ? undefined : 1);
  if (rolls.length === 0) return undefined;
  const faces = rolls.flatMap(({ results = [] }) => results.map(({ result }) => result));
  // Faces that are multiplied or divided would read as a wrong sum.
  const isSum = rolls.every(({ results, formula }) => results && !/[*/]/.test(formula));
  const isShown = isSum && !(game.user.isGM && faces.length > FACES_IN_A_LINE);
  const total = rolls.reduce((sum, roll) => sum + (roll.total ?? 0), 0);
  const share = seesAll && assessed.hit.damage === undefined ? shareOfRoll(assessed, assessed.rolled) : total;
  const added = faces.reduce((rest, face) => rest - face, total);
  return {
    formula: rolls.map(({ formula }) => formula).join(" + "),
    faces: isShown ? faces : [],
    modifier: isShown && added !== 0 && `${added > 0 ? "+" : "−"} ${Math.abs(added)}`,
    result: localize(share < total ? text("card.share", { share, total }) : text("card.total", { total })),
  };
}
