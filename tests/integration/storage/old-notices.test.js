import { expect, test } from "vitest";
import { converted } from "../../../src/foundry/migrate/format-1.ts";

test("a format 1 report of three ended conditions keeps all three, in order", () => {
  const [dazed, numbed, winded] = ["dazed", "numbed", "winded"].map((id) => ({ key: `condition.${id}.name` }));
  const key = "notice.expiredTogether";
  const data = { name: "Rook", conditions: { key: "notice.list", data: { list: dazed, next: numbed } }, last: winded };
  expect(converted({ version: 1, notice: { kind: "report", lines: [{ key, data }] } }, {}, "notice")).toEqual({
    kind: "report",
    lines: [{ key, data: { name: "Rook", conditions: [dazed, numbed, winded] } }],
  });
});
