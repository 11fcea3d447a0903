import { describe, expect, test } from "vitest";
import * as v from "valibot";
import { BodyPlan, effectsOf } from "../../src/rules/body/body-plan.ts";
import { sharesOfRolls } from "../../src/rules/body/location-dice.ts";
import { simulate } from "../../tools/simulate/fights.ts";
import { GAMES } from "../../tools/simulate/matches.ts";

describe.for(GAMES)("the plans of $id", (game) => {
  const effects = game.plans.flatMap((plan) => plan.parts.flatMap((part) => effectsOf(plan, part)));

  test.for(game.plans)("$id can be stored, and has a part for every roll", (plan) => {
    expect(v.parse(BodyPlan, plan)).toEqual(plan);
    expect([...sharesOfRolls(plan).values()].reduce((sum, share) => sum + share)).toBeCloseTo(1);
  });

  test("take nobody out of the game by one roll", () => {
    const grave = ["dead", "unconscious", "incapacitated", "maimed"];
    expect(effects.filter(({ condition }) => grave.includes(condition))).toEqual([]);
  });

  test("let a part be aimed at only if that can bring something", () => {
    const rewardsAim = ({ requires }) => requires.length === 1 && requires[0].kind === "aimed";
    const parts = game.plans.flatMap(({ parts }) => parts);
    expect(parts.filter(({ aim, effects }) => aim !== undefined && !effects.some(rewardsAim))).toEqual([]);
  });

  test.for(game.matches)("at level $level ask for a save on few turns, and cost hardly any", (match) => {
    const { turns, turnsWithSave, turnsLost, saves, savesFailed } = simulate(game, match, 200);
    expect(turnsWithSave / turns).toBeGreaterThan(0.01);
    expect(turnsWithSave / turns).toBeLessThan(0.15);
    expect(turnsLost / turns).toBeLessThan(0.01);
    expect(savesFailed / saves).toBeGreaterThan(0.25);
    expect(savesFailed / saves).toBeLessThan(0.7);
  });
});
