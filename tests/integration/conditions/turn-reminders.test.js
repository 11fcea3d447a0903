import { describe, expect, test } from "vitest";
import { CORES, openTable } from "../../support/open-table.js";

/** Starts another combat among these tokens, in this order. */
function startCombat(gm, ...names) {
  const scene = gm.game.scenes.active.id;
  const combatants = names
    .map((name) => gm.token(name))
    .map(({ id, actorId }, index) => ({ tokenId: id, sceneId: scene, actorId, initiative: 9 - index }));
  const { Combat } = gm.client.globals;
  return gm.act(async () => (await Combat.create({ scene, active: true, combatants })).startCombat());
}

describe.for(CORES)("in v%i", (core) => {
  test("a victim's owner is reminded at its turn, and can stand up", async () => {
    const { gm, player } = await openTable({ core });
    await gm.wound("Rook", "right-leg", 28);
    await gm.card().applyAll({ d100: 99, d10: 3 });
    await gm.combat("nextTurn", 6);
    const reminder = player.notice("Rook's turn");
    expect(reminder.text).toContain("A numbed leg halves movement");
    expect(reminder.offers("End")).toBe(false);
    await reminder.press("Stand up");
    expect(player.clocks("Rook")).toEqual(["Numbed: Right leg 18"]);
  });

  test("one turn of daze costs exactly one turn, before or after the shooter", async () => {
    const { gm } = await openTable({ core });
    for (const victim of ["Thug 2", "Thug 1", "Rook"]) {
      await gm.wound(victim, "head", 6);
      await gm.card().applyAll({ d100: 99 });
    }
    const lost = [];
    for (let turn = 0; turn < 12; turn++) {
      await gm.combat("nextTurn");
      const { name } = gm.game.combat.combatant.token;
      if (gm.icons(name).length > 0) lost.push(name);
    }
    expect(lost).toEqual(["Thug 1", "Thug 2", "Rook"]);
  });

  test("the time left stays right as a combat starts, steps back and ends", async () => {
    const { table, gm } = await openTable({ core });
    const pass = (seconds) => gm.act(() => gm.game.time.advance(seconds));
    const secondsLeft = () => table.marks("Thug 1").map(({ clock }) => clock.left);
    await gm.combat("delete");
    await gm.wound("Thug 1", "left-arm", 23);
    await gm.card().applyAll({ d10: 6 });
    await pass(6);
    expect(secondsLeft()).toEqual([30]);

    await startCombat(gm, "Thug 1", "Rook");
    expect(secondsLeft()).toEqual([30]);
    await gm.combat("nextRound", 2);
    expect(secondsLeft()).toEqual([18]);
    await gm.combat("previousRound");
    await gm.act(() => gm.game.combat.update({ turn: 0 }));
    expect(gm.clocks("Thug 1")).toEqual(["Numbed: Left arm 24"]);
    await gm.combat("delete");
    await pass(18);
    expect(gm.clocks("Thug 1")).toEqual(["Numbed: Left arm 6"]);
    await pass(6);
    expect(gm.icons("Thug 1")).toEqual([]);
  });
});

test("an encounter that was never ended does not hold the clock", async () => {
  const { gm } = await openTable();
  await gm.wound("Rook", "left-arm", 28);
  await gm.card().applyAll({ d10: 3 });
  await startCombat(gm, "Rook");
  await gm.act(() => gm.game.combats.contents[1].nextRound());
  expect(gm.clocks("Rook")).toEqual(["Numbed: Left arm 12"]);
});

test("the Body window follows the clock, and only the GM can end a condition", async () => {
  const { gm, player } = await openTable();
  await gm.wound("Rook", "left-arm", 28);
  await gm.card().applyAll({ d10: 3 });
  const body = await player.open("body", "Rook");
  expect(body.text).toContain("Numbed: Left arm 3 turns left");
  expect(body.offers("End")).toBe(false);
  await gm.combat("nextRound", 2);
  expect(body.text).toContain("2 turns left");
  await (await gm.open("body", "Rook")).press("End");
  expect(body.text).toContain("No conditions");
});
