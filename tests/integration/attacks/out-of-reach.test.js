import { describe, expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

describe("in automatic mode, a melee attack", () => {
  async function clubThug(elevation) {
    const { table, gm } = await openTable({ settings: { automation: "automatic" } });
    await gm.act(() => gm.token("Thug 1").update({ elevation }));
    const values = { chance: 95, skill: 0, melee: true };
    await gm.declare({ attacker: "Rook", targets: ["Thug 1"], damage: "3", values, dice: { d100: 15 } });
    return { table, gm };
  }

  test("that reaches its target is applied", async () => {
    const { table } = await clubThug(0);
    expect(table.stamina("Thug 1")).toBe(42);
  });

  test("at a flier 20 m up waits for the GM, who can allow it", async () => {
    const { table, gm } = await clubThug(20);
    expect(table.stamina("Thug 1")).toBe(45);
    expect(gm.card().texts(".hitloc-status")).toEqual(["Waiting for you to allow or dismiss the attack"]);
    await gm.card().applyAll();
    expect(table.stamina("Thug 1")).toBe(42);
  });
});
