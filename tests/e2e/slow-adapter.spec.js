import { card } from "../support/browser/actions.js";
import { expect, test } from "../support/browser/browser-table.js";

const ADAPTER = /\/scripts\/star-frontiers-[^/]*\.js/;

test("a seat whose adapter is slow draws no card until it is there, and loses no attack", async ({ table }) => {
  const { gm, player } = await table.open({ cards: "N" });
  await player.attack("Laser Pistol", { dice: { d100: 15 } });
  await expect(card(player)).toBeVisible();

  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  await table.page.route(ADAPTER, (route) => arrived.then(() => route.continue()));
  await table.call("reload", "player");
  await expect(player.messages).toHaveCount(2);
  await expect(player.messages.filter({ visible: true })).toHaveCount(0);

  await table.force({ d100: 15 });
  await player.attack("Laser Pistol", { settle: false });
  await expect(gm.messages).toHaveCount(3);
  arrive();
  await expect(gm.locator("#chat-log .hitloc-card")).toHaveCount(2);
  await expect(player.locator("#chat-log .hitloc-card").filter({ visible: true })).toHaveCount(2);
});
