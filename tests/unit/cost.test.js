import { afterEach, expect, test } from "vitest";
import { readsOnATurn, sizesAfter } from "./cost/counts.js";
import { bytesForApplyAll, redrawsForApplyAll, roundTripsForEight, writesForApplyAll } from "./cost/volleys.js";
import { aftermathsRedrawn, builtAtStartUp, readsAmongCorpses, whispersForAnHour } from "./cost/worlds.js";
import { closeScreens } from "./games/screen.js";

afterEach(closeScreens);

test.for([
  [1, 1],
  [8, 3],
])("Apply all for %i victims with %i hits each writes the card twice and a victim 3 times at most", async (volley) => {
  const { card, victim } = await writesForApplyAll(...volley);
  expect(card).toBeLessThanOrEqual(2);
  expect(victim).toBeLessThanOrEqual(3);
});

test("100 hits send at most 12 times the bytes of 10", async () => {
  expect((await bytesForApplyAll(100)) / (await bytesForApplyAll(10))).toBeLessThanOrEqual(12);
});

test("Apply all draws its card at most 3 times", async () => {
  expect(await redrawsForApplyAll(2)).toBeOneOf([1, 2, 3]);
});

test("eight victims' Stamina is on screen within 3 round trips", async () => {
  expect(await roundTripsForEight()).toBeLessThanOrEqual(3);
});

test("a GM's start-up builds none of 3,000 untouched unlinked actors", async () => {
  expect(await builtAtStartUp(3000)).toBe(0);
});

test("a turn reads as many actors with 1,500 corpses on old scenes as with none", async () => {
  const few = await readsAmongCorpses(0);
  expect(few).toBeGreaterThan(0);
  expect(await readsAmongCorpses(1500)).toBe(few);
});

test("an hour over 60 NPCs makes one whisper", async () => {
  expect(await whispersForAnHour(60)).toBe(1);
});

test("of ten cards after a fight, a condition redraws one", async () => {
  expect(await aftermathsRedrawn(10)).toBe(1);
});

test("a turn change reads the same actors among 500 tokens as among 50", async () => {
  const few = await readsOnATurn(50);
  expect(few.actors).toBeGreaterThanOrEqual(2);
  expect(await readsOnATurn(500)).toEqual(few);
});

// The writer keeps its answers for a while, so the sizes take some hits to settle. The bench goes on to 2,000.
test("actor flags and the module's collections are the same size after 56 hits and after 112", async () => {
  const [early, late] = await sizesAfter([56, 112]);
  expect(early.gm.collections).toBeGreaterThan(0);
  expect(late).toEqual(early);
});
