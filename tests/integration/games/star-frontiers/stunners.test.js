import { expect, test } from "vitest";
import { openTable } from "../../../support/open-table.js";

const SCREENS = {
  R: (kind) => ({ "system.screenType": kind }),
  M: (kind) => ({ "system.screenType": kind }),
  N: (kind) => ({ "system.reductions": [{ damageType: kind, mode: "full", amount: null }] }),
};

/** Rook hits the Guard with a stunner. */
async function stun({ cards = "R", kind = "gauss", screen = {}, values = {} } = {}) {
  const { table, gm } = await openTable({ cards });
  await table.pullDownWalls();
  const item = (name) => gm.actor("Guard").items.getName(name);
  await gm.act(() => item("Albedo Screen").update({ ...SCREENS[cards](kind), ...screen }));
  const typed = { chance: 90, special: "stunner", ...values };
  await gm.declare({ attacker: "Rook", targets: ["Guard"], values: typed, dice: { d100: 15 } });
  const power = () => item("Power Beltpack")?.system.remaining ?? item("Albedo Screen").system.power.seuRemaining;
  return { table, card: gm.card(), power };
}

test.for(["R", "M", "N"])("an active gauss screen (%s) stops a stunner for 2 SEU, with no save", async (cards) => {
  const { table, card, power } = await stun({ cards });
  await card.applyAll({ d100: 100 });
  expect(table.conditions("Guard")).toEqual([]);
  expect(table.flagged("card").at(-1).data.shots[0].saves).toEqual([]);
  expect(card.text).toContain("The screen holds");
  expect(power()).toBe(48);
  await card.undo();
  expect(power()).toBe(50);
});

test.for([
  { why: "is switched off", screen: { "system.active": false }, left: 50 },
  { why: "has too little power", screen: { "system.power.seuRemaining": 1 }, left: 1 },
  { why: "is against lasers", kind: "albedo", left: 50 },
  { why: "meets a sonic stunner", values: { damageKind: "sonic" }, left: 50 },
])("a screen that $why leaves it to the save", async ({ left, ...facts }) => {
  const { table, card, power } = await stun(facts);
  await card.applyAll({ d100: [100, 5] });
  expect(table.conditions("Guard")).toEqual(["unconscious"]);
  expect(power()).toBe(left);
});

test("a sonic screen stops a sonic stunner", async () => {
  const { table, card } = await stun({ kind: "sonic", values: { damageKind: "sonic" } });
  await card.applyAll({ d100: 100 });
  expect(table.conditions("Guard")).toEqual([]);
});

test("the GM can switch the screen off on the card", async () => {
  const { table, card, power } = await stun();
  await card.set(/Screen stops it/, false);
  await card.applyAll({ d100: [100, 5] });
  expect(table.conditions("Guard")).toEqual(["unconscious"]);
  expect(power()).toBe(50);
});
