import { expect, test } from "vitest";
import { openTable } from "../../../support/open-table.js";

test("a game of rounds asks for a condition's Rounds, and its board passes a round", async () => {
  const { gm } = await openTable({ ruleset: "house" });
  const body = await gm.open("body", "Orc 1");
  await body.fill({ Condition: "Stunned", Rounds: "2" });
  await body.press("Add");
  expect(gm.clocks("Orc 1")).toEqual(["Stunned 12"]);
  await gm.combat("delete");
  await gm.notice("After the fight").press("A round");
  expect(gm.clocks("Orc 1")).toEqual(["Stunned 6"]);
});
