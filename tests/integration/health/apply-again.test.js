import { describe, expect, test } from "vitest";
import { Patient } from "../../support/health-table.js";
import { openTable } from "../../support/open-table.js";

describe.for(["dnd5e", "pf2e"])("in %s, damage that is undone and applied again", (system) => {
  async function hurtTwice() {
    const { table } = await openTable({ system });
    const orc = new Patient(table, "Orc 1", "system.attributes.hp.value");
    return { orc, head: await orc.hurt(4, "head"), chest: await orc.hurt(5, "chest") };
  }

  test("leaves every wound whole, each time", async () => {
    const { orc, head } = await hurtTwice();
    for (let time = 0; time < 2; time++) {
      await head.undo();
      expect(orc.state).toMatchObject({ health: 15, wounds: { chest: 5 } });
      await head.applyAll();
      expect(orc.state).toMatchObject({ health: 11, wounds: { head: 4, chest: 5 } });
    }
  });

  test("leaves its wound whole when other damage was undone too", async () => {
    const { orc, head, chest } = await hurtTwice();
    await head.undo();
    await chest.undo();
    await chest.applyAll();
    expect({ health: orc.health, wounds: orc.wounds }).toEqual({ health: 15, wounds: { chest: 5 } });
    await head.applyAll();
    expect({ health: orc.health, wounds: orc.wounds }).toEqual({ health: 11, wounds: { head: 4, chest: 5 } });
  });
});
