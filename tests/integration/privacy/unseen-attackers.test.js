import { describe, expect, test } from "vitest";
import { CONCEAL } from "../../fuzz/twins.js";
import { openTable } from "../../support/open-table.js";

describe.for(Object.entries(CONCEAL))("an attacker that is %s", ([, conceal]) => {
  async function open(options, attacker, ...targets) {
    const seats = await openTable(options);
    await conceal(seats.gm, attacker);
    await seats.gm.select(attacker);
    await seats.gm.target(...targets);
    return seats;
  }

  test("is not named by a roll to hit that the house rules leave alone, even once it is deleted", async () => {
    const { table, gm, player } = await open({ ruleset: "house" }, "Orc 2", "Fighter");
    await gm.chat("/r 1d20+4 # Greataxe - Attack Roll");
    expect(gm.page.text).toContain("Greataxe");
    expect(player.page.text).not.toMatch(/Orc|Greataxe/);
    await conceal(gm, "Orc 2", false);
    expect(player.page.text).toContain("Greataxe");
    await conceal(gm, "Orc 2");
    await gm.act(() => gm.token("Orc 2").delete());
    expect((await table.join("player")).page.text).not.toMatch(/Orc|Greataxe/);
  });

  test.for(["R", "N"])("is not named by the game system's damage card (%s)", async (cards) => {
    const { gm, player } = await open({ cards }, "Thug 1", "Rook");
    const thug = gm.actor("Thug 1");
    await gm.act(() => gm.client.host.damage(gm.client, thug, thug.items.getName("Auto Pistol"), {}));
    expect(gm.page.text).toContain("Auto Pistol Damage");
    expect(player.page.text).not.toMatch(/Thug|Auto Pistol/);
  });

  test("can still speak of an attack, and roll for something else", async () => {
    const { gm, player } = await open({}, "Thug 1", "Rook");
    await gm.chat("/r 1d6 # Weather");
    const speaker = gm.game.messages.contents[0].speaker;
    await gm.act(() => gm.game.messages.contents[0].constructor.create({ speaker, content: "Leave, or I attack!" }));
    expect(player.page.text).toContain("Weather");
    expect(player.page.text).toContain("Leave, or I attack!");
  });

  test("shows a player no card until its attack has a target", async () => {
    const { gm, player } = await open({}, "Thug 1");
    await gm.attack("Auto Pistol", { dice: { d100: 15 } });
    expect(player.page.text).not.toContain("Someone");
    await gm.card().set("Target", "Rook");
    expect(player.card().text).toContain("Someone → Rook");
  });
});
