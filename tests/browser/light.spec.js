import {
  clicksForAHit,
  clicksForEightAttacks,
  HITS,
  readsOnATurn,
  scriptAtStartUp,
  sizesAfter,
  SYSTEMS,
  workForMessages,
  writesForApplyAll,
} from "./light/counts.js";
import { expect, test } from "./table.js";

test("a hit takes one click from the player and one from the GM", async ({ table }) => {
  expect(await clicksForAHit(table, "buttons")).toEqual({ player: 1, gm: 1 });
});

test("an automatic hit takes none from the GM", async ({ table }) => {
  expect(await clicksForAHit(table, "automatic")).toEqual({ player: 1, gm: 0 });
});

test("eight selected NPCs attack, and their hits are applied, in at most four clicks", async ({ table }) => {
  expect(await clicksForEightAttacks(table)).toBeLessThanOrEqual(4);
});

for (const system of SYSTEMS) {
  test(`a seat in ${system} fetches at most 40 KB of gzipped script at start-up`, async ({ table }) => {
    for (const bytes of Object.values(await scriptAtStartUp(table, system))) {
      expect(bytes).toBeGreaterThan(0);
      expect(bytes).toBeLessThanOrEqual(40_000);
    }
  });
}

test("an unrelated message costs no DOM call and no write", async ({ table }) => {
  const { card, ...unrelated } = await workForMessages(table);
  const nothing = { dom: [], writes: 0 };
  expect(card.dom).toEqual(expect.arrayContaining(["querySelector", "innerHTML"]));
  expect(unrelated).toEqual({ talk: nothing, edit: nothing, roll: nothing });
});

for (const [hit, brings, most] of HITS) {
  test(`Apply all writes at most ${most} times for ${brings.dead ? "a death" : `${brings.conditions} conditions`}`, async ({
    table,
  }) => {
    const { writes, ...brought } = await writesForApplyAll(table, hit);
    expect(brought).toEqual(brings);
    expect(writes).toBeLessThanOrEqual(most);
  });
}

test("a turn change reads the same actors among 500 tokens as among 50", async ({ table }) => {
  test.slow();
  const few = await readsOnATurn(table, 50);
  expect(few.actors).toBeGreaterThanOrEqual(2);
  expect(await readsOnATurn(table, 500)).toEqual(few);
});

// The writer remembers its last 50 answers, so the sizes settle before 56 hits. The bench goes on to 2,000.
test("actor flags and the module's collections are the same size after 56 hits and after 112", async ({ table }) => {
  test.setTimeout(180_000);
  const [early, late] = (await sizesAfter(table, [56, 112])).map(({ flags, gm, player }) => ({ flags, gm, player }));
  expect(early.gm.entries).toBeGreaterThan(0);
  expect(late).toEqual(early);
});
