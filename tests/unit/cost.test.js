import { expect, test } from "vitest";
import { HITS, readsOnATurn, sizesAfter, writesForApplyAll } from "./cost/counts.js";

for (const [hit, brings, most] of HITS) {
  test(`Apply all writes at most ${most} times for ${brings.dead ? "a death" : `${brings.conditions} conditions`}`, async () => {
    const { writes, ...brought } = await writesForApplyAll(hit);
    expect(brought).toEqual(brings);
    expect(writes).toBeLessThanOrEqual(most);
  });
}

test("a turn change reads the same actors among 500 tokens as among 50", async () => {
  const few = await readsOnATurn(50);
  expect(few.actors).toBeGreaterThanOrEqual(2);
  expect(await readsOnATurn(500)).toEqual(few);
});

// The writer remembers its last 50 answers, so the sizes settle before 56 hits. The bench goes on to 2,000.
test("actor flags and the module's collections are the same size after 56 hits and after 112", async () => {
  const [early, late] = await sizesAfter([56, 112]);
  expect(early.gm.entries).toBeGreaterThan(0);
  expect(late).toEqual(early);
});
