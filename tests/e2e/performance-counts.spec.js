import {
  clicksForAHit,
  clicksForAnAimedAttack,
  clicksForEightAttacks,
  loadedByAFight,
  workForMessages,
} from "../support/browser/measure/counts.js";
import { expect, test } from "../support/browser/browser-table.js";

test("a hit takes one click from the player and one from the GM", async ({ table }) => {
  expect(await clicksForAHit(table, "buttons")).toEqual({ player: 1, gm: 1 });
});

test("a selected NPC makes an aimed attack in at most three clicks", async ({ table }) => {
  expect(await clicksForAnAimedAttack(table)).toBeLessThanOrEqual(3);
});

test("eight selected NPCs attack, and their hits are applied, in at most four clicks", async ({ table }) => {
  expect(await clicksForEightAttacks(table)).toBeLessThanOrEqual(4);
});

test("a seat that has played a fight has loaded under 150 KB of gzipped script", async ({ table }) => {
  for (const [seat, { script }] of Object.entries(await loadedByAFight(table))) {
    console.log(`Gzipped script after a fight, ${seat}: ${(script / 1000).toFixed(1)} KB`);
    expect(script).toBeGreaterThan(0);
    expect(script).toBeLessThan(150_000);
  }
});

test("an unrelated message costs no DOM call and no write", async ({ table }) => {
  const { card, ...unrelated } = await workForMessages(table);
  const nothing = { dom: [], writes: 0 };
  expect(card.dom).toEqual(expect.arrayContaining(["querySelector", "innerHTML"]));
  expect(unrelated).toEqual({ talk: nothing, edit: nothing, roll: nothing });
});
