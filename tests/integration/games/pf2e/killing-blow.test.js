import { expect, test } from "vitest";
import { AT, bodyWith, openPf2e } from "../../../support/pf2e-table.js";

test("the blow that kills an NPC fells it, though the system has already marked it dead", async () => {
  const { gm, player, strike, revert, hp, wounds } = await openPf2e();
  await strike(8, { d20: AT.head }, { d20: 20, victim: "Wolf" });
  expect([...gm.actor("Wolf").statuses]).toEqual(["dead"]);
  expect(player.card().text).toContain("Goes down");
  expect(gm.card().text).toContain("Goes down");
  expect(gm.card().text).not.toMatch(/already dead|Fortitude/i);

  await revert();
  expect(hp("Wolf").value).toBe(11);
  expect(wounds("Wolf")).toEqual({});
});

test("a blow that takes the last hit points of somebody whom an earlier hit killed is on a corpse", async () => {
  const { gm, strike, hp } = await openPf2e(bodyWith([{ threshold: { points: 1 }, condition: "dead" }]));
  await strike(1, { d6: 1 }, { victim: "Wolf" });
  expect([...gm.actor("Wolf").statuses]).toEqual(["dead"]);
  await strike(8, { d6: 2 }, { victim: "Wolf" });
  expect(hp("Wolf").value).toBe(0);
  expect(gm.card().text).toMatch(/already dead/i);
});

test.for([
  { outcome: "kills", d8: 8, brought: [] },
  { outcome: "only hurts", d8: 1, brought: ["Off-Guard"] },
])("a critical on the chest that $outcome brings $brought", async ({ d8, brought }) => {
  const { gm, strike, items } = await openPf2e();
  await strike(d8, { d20: 13 }, { d20: 20 });
  expect(gm.card().text).toContain("Chest");
  expect(items("Orc 1")).toEqual(brought);
});

const ONE_ROUND = { formula: "1", unit: "rounds" };

test.for([
  { what: "nothing brief", effect: { duration: ONE_ROUND }, count: 0 },
  { what: "a lingering injury", effect: { duration: { until: "healed" } }, count: 1 },
  { what: "what is written for it", effect: { duration: ONE_ROUND, requires: [{ kind: "fells" }] }, count: 1 },
  { what: "a long sleep", effect: { condition: "unconscious", duration: { formula: "1", unit: "hours" } }, count: 1 },
])("the blow that fells brings $what", async ({ effect, count }) => {
  const { gm, strike } = await openPf2e(bodyWith([{ threshold: { points: 1 }, condition: "own:Marked", ...effect }]));
  await strike(8, { d6: 1 }, { victim: "Wolf" });
  expect(gm.card().text.match(/Marked|Unconscious/g) ?? []).toHaveLength(count);
});
