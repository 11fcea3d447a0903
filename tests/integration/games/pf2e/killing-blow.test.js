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
