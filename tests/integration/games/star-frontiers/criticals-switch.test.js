import { expect, test } from "vitest";
import { openTable } from "../../../support/open-table.js";

const CRITICALS = { settings: { "star-frontiers-criticals": true } };

/** 17 of a thug's 45 is over 35%, which kills in the chest. */
async function dies(gm, name) {
  await gm.wound(name, "chest", 17);
  return gm.card().offers(/^Dead/);
}

async function choose(gm, name, choices) {
  const body = await gm.open("body", name);
  await body.fill(choices);
  await body.close();
}

test("a Dralasite is exempt from criticals until they are switched on for it, and gains no other effects", async () => {
  const { gm } = await openTable(CRITICALS);
  await choose(gm, "Thug 1", { "Body plan": "Dralasite" });
  expect(await dies(gm, "Thug 1")).toBe(false);
  await choose(gm, "Thug 1", { "Critical hits": "On" });
  expect(await dies(gm, "Thug 1")).toBe(true);
  expect(await dies(gm, "Thug 2")).toBe(false);
  await gm.wound("Thug 1", "right-leg", 23);
  await gm.card().applyAll();
  expect(gm.icons("Thug 1")).toEqual(["Incapacitated: Right leg"]);
});

test("a shooter may bump on a Dralasite that takes criticals", async () => {
  const { gm, player } = await openTable();
  await choose(gm, "Thug 1", { "Body plan": "Dralasite", "Critical hits": "On" });
  await player.attack("Laser Pistol", { dice: { d100: 25 } });
  expect(player.bump.parts).toContain("head");
});

test("the switch changes one token, and what the base actor holds counts for the others", async () => {
  const { gm } = await openTable();
  const stored = { "flags.hit-locations": { version: 1, body: { options: { criticals: "on" } } } };
  await gm.act(() => gm.game.actors.getName("Thug").update(stored));
  await choose(gm, "Thug 5", { "Critical hits": "Off" });
  await choose(gm, "Thug 6", { "Critical hits": "Use world setting" });
  expect(await dies(gm, "Thug 4")).toBe(true);
  expect(await dies(gm, "Thug 5")).toBe(false);
  expect(await dies(gm, "Thug 6")).toBe(false);
});

test("the Body window says that copies share a body plan", async () => {
  const { gm } = await openTable();
  expect((await gm.open("body", "Thug 5")).text).toContain("All unlinked tokens of Thug share this body plan");
  expect((await gm.open("body", "Rook")).text).not.toContain("shares");
});
