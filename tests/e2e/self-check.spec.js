import { expect, test } from "../support/browser/browser-table.js";

// `tests/integration/foundry/self-check.test.js` plays every world and every failure. These need a real page.

const SOCKET = "A request reaches the writing tab, which knows its sender";
const SHEET = "The sheet takes a point of this ruleset's damage";
const BROWSER_ONLY = [
  "The token controls have the Attack tool, and the canvas can float words",
  "A window opens with the module's templates and styles",
  "The dialog on which a blast is placed lies over the whole page",
  "A condition's icon loads",
  "Each step of the tour has something to point at",
  "The manual has each window's page and heading, and opens at a page",
];

async function selfCheck(seat) {
  await seat.evaluate(() => game.modules.get("hit-locations").api.selfCheck());
  await seat.table.settled();
  const text = await seat.getByRole("region", { name: "Report" }).textContent();
  const named = (mark) => [...text.matchAll(new RegExp(`^${mark} +(.*)$`, "gm"))].map(([, name]) => name);
  return { text, passed: named("ok"), failed: named("FAILED"), skipped: named("not run") };
}

for (const [system, tag, skipped] of [
  ["star-frontiers", ["@v13"], [SOCKET]],
  ["worldbuilding", [], [SOCKET, SHEET]],
]) {
  test(`the self-check passes in ${system}`, { tag }, async ({ table }) => {
    const { gm } = await table.open({ system });
    const report = await selfCheck(gm);
    expect(report, report.text).toMatchObject({ failed: [], skipped, passed: expect.arrayContaining(BROWSER_ONLY) });
    expect(report.text).toContain(`Foundry ${table.core}.`);
  });
}

test("copies a report without names or addresses", async ({ table, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const { gm } = await table.open();
  await gm.evaluate(async () => {
    await game.users.find(({ isGM }) => !isGM).update({ name: "Zoë (host)" });
    Roll.validate = () => {
      throw new Error(`Zoë (host) of ${game.world.title} <b>failed</b> at ${location.href}?key=secret`);
    };
  });
  const { text } = await selfCheck(gm);
  expect(text).toContain("[name] of [name] <b>failed</b> at [address]\n");
  await gm.getByRole("button", { name: "Copy" }).click();
  await expect.poll(() => gm.evaluate(() => navigator.clipboard.readText())).toBe(text);
});
