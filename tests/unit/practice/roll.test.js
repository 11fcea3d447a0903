import { expect, it } from "vitest";
import { seated } from "./seats.js";

it.each([
  ["2d10+3", { d10: [4, 9] }, 16, "2d10 + 3"],
  ["(d6 - 1)*2 - 6/2", { d6: 5 }, 5, "(1d6 - 1) * 2 - 6 / 2"],
  ["floor(1d10/2)", { d10: 7 }, 3, "floor(1d10 / 2)"],
  ["1d100cs<=55", { d100: 55 }, 1, "1d100cs<=55"],
  ["1d100cs<=55", { d100: 56 }, 0, "1d100cs<=55"],
  ["1d100cs<55", { d100: 55 }, 0, "1d100cs<55"],
  ["1d10x + 8", { d10: [10, 10, 2] }, 30, "1d10x + 8"],
  ["1d20 - 1", { d20: 1 }, 0, "1d20 - 1"],
  ["2d20kh", { d20: [4, 17] }, 17, "2d20kh"],
  ["2d20kl+2", { d20: [4, 17] }, 6, "2d20kl + 2"],
  ["4d6kh3", { d6: [2, 6, 2, 5] }, 13, "4d6kh3"],
  ["1d4 * 10", { d4: 3 }, 30, "1d4 * 10"],
])("rolls %s with %j as %i", async (formula, dice, total, shown) => {
  const { hub, gm } = await seated();
  hub.dice.force(dice);
  const roll = await new gm.Roll(formula).evaluate({ allowInteractive: false });
  expect(roll.total).toEqual(total);
  expect(roll.formula).toEqual(shown);
  expect(roll.dice[0].results.map(({ result }) => result)).toEqual(Object.values(dice).flat());
});

it("validates without rolling", async () => {
  const { hub, gm } = await seated();
  const valid = ["3d6", "12", "1d10x", "", "2d", "banana", "1d6 +", "(1d6", "1000d6"].filter((text) =>
    gm.Roll.validate(text),
  );
  expect(valid).toEqual(["3d6", "12", "1d10x"]);
  expect(hub.dice.rolled).toEqual([]);
});

it("crosses the wire in a message, as private as the roller's mode", async () => {
  const { hub, gm, player } = await seated({ core: 13 });
  hub.dice.force({ d100: 7 });
  await player.game.settings.set("core", "rollMode", "blindroll");
  const { id } = await new player.Roll("1d100cs<=55").toMessage({ whisper: [] });
  await hub.settled();
  const { blind, rolls } = gm.game.messages.get(id);
  expect(blind).toBe(true);
  expect(rolls[0].dice).toMatchObject([
    { number: 1, faces: 100, modifiers: ["cs<=55"], results: [{ result: 7, active: true }], total: 1 },
  ]);
});

it("repeats with a seed, shows every face, and refuses an impossible result", async () => {
  const throws = async (seed) => {
    const { hub } = await seated({ seed });
    expect(() => hub.dice.force({ d10: 11 })).toThrow("cannot roll 11");
    return Array.from({ length: 200 }, () => hub.dice.roll(10));
  };
  const first = await throws(5);
  expect(await throws(5)).toEqual(first);
  expect(await throws(6)).not.toEqual(first);
  expect(new Set(first)).toEqual(new Set([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]));
});
