import { expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

test.for([
  ["two GMs", "gm2"],
  ["one GM in two tabs", "gm"],
])("%s pressing Apply together make one wound, one set of dice and one expiry", async ([, user]) => {
  const { table, gm, player } = await openTable();
  const other = await table.join(user);
  await player.attack("Laser Pistol", { dice: { d100: 6, d10: [3, 3] } });
  await player.bump.pick("head");
  table.hub.latency = 100;
  await gm.act(() => [gm, other].forEach((tab) => tab.card().button("Apply all").click()), { d100: 99 });
  expect(gm.clocks("Thug 1")).toEqual(["Dazed 6"]);
  table.hub.latency = 0;
  await gm.combat("nextTurn", 2);
  expect(other.cards).toHaveLength(1);
  expect(table.stamina("Thug 1")).toBe(39);
  expect(table.rolled).toEqual([6, 3, 3, 99]);
  expect(other.messages.filter((text) => text.includes("Dazed has ended for Thug 1"))).toHaveLength(1);
});

test("a player's hit on an NPC needs no permission, and waits for a GM", async () => {
  const { table, gm, player } = await openTable({ settings: { automation: "automatic" } });
  await player.attack("Laser Pistol", { dice: { d100: 15, d10: [2, 2] } });
  await table.leave(gm);
  await player.bump.pick("chest");
  await player.attack("Laser Pistol", { dice: { d100: 15 } });
  expect(player.warnings).toEqual([
    "No GM is online. Your choice will be sent when one joins.",
    "No GM is online. The attack will wait for one.",
  ]);

  const joined = await table.join("gm2");
  expect(table.stamina("Thug 1")).toBe(41);
  expect(joined.cards).toHaveLength(1);
  await joined.notice("Attacks made without a GM").press("Resolve", { d10: [3, 3] });
  await player.bump.pick("chest");
  expect(table.stamina("Thug 1")).toBe(41);
  await joined.card().applyAll();
  expect(table.stamina("Thug 1")).toBe(35);
});

test("an attack from the Attack window waits in chat while no GM is online", async () => {
  const { table, gm, player } = await openTable();
  await table.leave(gm);
  await (await player.open("attack", "Rook")).press("Attack");
  expect(table.rolled).toEqual([]);
  const joined = await table.join("gm2");
  await joined.notice("without a GM").press("Resolve", { d100: 15 });
  expect(player.bump.text).toContain("You hit Thug 1");
});

test("the roll, the bump and a correction survive a reload of every client", async () => {
  const { table, ...before } = await openTable();
  await before.player.attack("Laser Pistol", { dice: { d100: 52 } });
  await before.player.bump.pick("left-arm");
  await before.gm.card().set(/^Damage \(/, 17);
  const dice = table.rolled;
  const player = await table.reload(before.player);
  const gm = await table.reload(before.gm);
  for (const tab of [gm, player]) expect(tab.card().text).toMatch(/Left arm.*Rolled 52 against 80/);
  await gm.card().applyAll();
  expect(table.stamina("Thug 1")).toBe(28);
  expect(table.rolled).toEqual(dice);
});

test("an old chat log gets no cards", async () => {
  const off = { isModuleOn: false };
  const { table, ...before } = await openTable({ tabs: { gm: off, player: off } });
  for (let attack = 0; attack < 10; attack++) await before.player.attack("Laser Pistol", { dice: { d100: 15 } });
  const gm = await table.reload(before.gm);
  const player = await table.reload(before.player);
  await player.attack("Laser Pistol", { dice: { d100: 52 } });
  expect(gm.cards).toEqual([expect.stringContaining("Rolled 52")]);
  expect(gm.notice("without a GM").isShown).toBe(false);
  expect(player.page.texts('[data-action="rollWeaponDamage"]')).toHaveLength(10);
});

test.for([1, 2, 3, 4])(
  "an Apply cut off after write %i is finished by the next GM, with the same dice",
  async (writes) => {
    const { table, gm, player } = await openTable();
    await gm.wound("Thug 1", "right-leg", 23);
    table.hub.closeAfter(gm.name, writes);
    await gm.card().applyAll({ d100: 99, d10: 7 });
    expect(player.game.users.activeGM).toBe(null);
    if (writes < 4) expect(player.card().text).toContain("Unfinished");
    const dice = table.rolled;

    const next = await table.join("gm2");
    expect(next.clocks("Thug 1")).toEqual(["Prone", "Numbed: Right leg 42"]);
    expect(player.card().text).not.toContain("Unfinished");
    expect(next.actor("Thug 1").flags["hit-locations"].log[0].entries).toHaveLength(1);
    expect(table.stamina("Thug 1")).toBe(22);
    expect(table.rolled).toEqual(dice);
  },
);
