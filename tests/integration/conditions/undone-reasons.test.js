import { describe, expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

async function hurt(gm, victim, part, damage, dice) {
  await gm.wound(victim, part, damage);
  await gm.card().applyAll(dice);
}

describe("the warning on an attack with a dropped weapon", () => {
  const WARNING = "Rook should not be attacking (Dropped: Laser Pistol)";

  async function attackAfterDrop() {
    const { gm, player } = await openTable();
    await hurt(gm, "Rook", "right-hand", 6, { d100: 99 });
    await player.attack("Laser Pistol", { dice: { d100: 15, d10: [1, 1] } });
    await player.bump.pick("chest");
    expect(gm.card().text).toContain(WARNING);
    return { gm, player };
  }

  test("goes when the drop is undone, and returns when it is applied again", async () => {
    const { gm, player } = await attackAfterDrop();
    await gm.card(0).undo();
    expect(gm.card().text).not.toContain("should not be attacking");
    expect(player.card().text).not.toContain("should not be attacking");
    await gm.card(0).applyAll();
    expect(gm.card().text).toContain(WARNING);
  });

  test("stays when the weapon is only picked up afterwards", async () => {
    const { gm, player } = await attackAfterDrop();
    await (await player.open("body", "Rook")).press("Pick up");
    expect(gm.card().text).toContain(WARNING);
  });
});

describe("a hit on a corpse whose killer is undone", () => {
  async function undoKiller(damage) {
    const { table, gm } = await openTable();
    await gm.setStamina("Thug 1", 10);
    await hurt(gm, "Thug 1", "chest", 12);
    await hurt(gm, "Thug 1", "chest", damage);
    expect(gm.card().text).toContain("already dead");
    await gm.card(0).undo();
    return { table, gm };
  }

  test("no longer says that the victim was dead, if it is now what kills", async () => {
    const { table, gm } = await undoKiller(30);
    expect(table.conditions("Thug 1")).toEqual(["dead"]);
    expect(gm.card().text).not.toMatch(/already dead/i);
  });

  test("still says to apply it again, if the victim lives", async () => {
    const { gm } = await undoKiller(3);
    expect(gm.card().text).toContain("undo it and apply it again");
  });
});
