import { attack, card, windowOf } from "../support/browser/actions.js";
import { expect, test } from "../support/browser/browser-table.js";

/** Runs in the seat: the markup of those inside an element that reach past its edges. */
function outside(frame, selector) {
  const edges = frame.getBoundingClientRect();
  const sticksOut = ({ top, right, bottom, left }) =>
    top < edges.top || bottom > edges.bottom + 1 || left < edges.left || right > edges.right + 1;
  return [...frame.querySelectorAll(selector)]
    .filter((each) => sticksOut(each.getBoundingClientRect()))
    .map(({ outerHTML }) => outerHTML);
}

test("all five choices of a bump are in sight", async ({ table }) => {
  const { player } = await table.open();
  await player.attack("Laser Pistol", { dice: { d100: 72 } });
  const bump = windowOf(player, "bump");
  await expect(bump.locator("button[data-part]")).toHaveCount(5);
  for (const frame of [".hitloc-parts", ".window-content"])
    expect(await bump.locator(frame).evaluate(outside, "button[data-part]"), frame).toEqual([]);
});

test("a volley's marks on the head stay in the portrait", async ({ table }) => {
  const { gm } = await table.open({ seats: "gm" });
  const values = { chance: 50, skill: 0, shots: 8 };
  await attack(gm, { attacker: "Thug 3", targets: ["Rook"], damage: "1", values, dice: { d100: Array(8).fill(6) } });
  await expect(card(gm).locator(".hitloc-mark")).toHaveCount(8);
  expect(await card(gm).locator(".hitloc-scope").evaluate(outside, ".hitloc-mark")).toEqual([]);
});

test("in automatic mode, a hit is applied by the time that the table has settled", async ({ table }) => {
  const { gm } = await table.open({ seats: "gm", settings: { automation: "automatic" } });
  await gm.select("Rook");
  await gm.target("Thug 1");
  await gm.attack("Laser Pistol", { dice: { d100: 15, d10: [2, 2] } });
  expect((await gm.actor("Thug 1")).system.stamina.value).toBe(41);
});
