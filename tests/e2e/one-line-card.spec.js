import { card, press } from "../support/browser/actions.js";
import { expect, test } from "../support/browser/browser-table.js";

test("a one-line card cuts off neither the target's name nor the wound", async ({ table }) => {
  const { gm, player } = await table.open({ system: "dnd5e" });
  await player.attack("Longsword", { dice: { d20: 15 } });
  await press(player, player.sheet, /damage.*Longsword|Longsword.*damage/i, { d8: 8 });
  await table.force({ d20: 3 });
  await gm.messages.last().getByText("Apply", { exact: true }).first().click();

  const line = card(player).locator(".is-line > *");
  await expect(line).toHaveText(["Fighter → Orc 1", "Right leg · A grave wound"]);
  const cut = await line.evaluateAll((pieces) =>
    pieces.filter((piece) => piece.scrollWidth > piece.clientWidth).map((piece) => piece.textContent),
  );
  expect(cut).toEqual([]);
});
