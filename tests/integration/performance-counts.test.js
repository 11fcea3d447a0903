import { afterEach, expect, test } from "vitest";
import { readsOnATurn, sizesAfter } from "../support/cost/counts.js";
import {
  drawnForUndo,
  flagsAfter,
  LONG_STORIES,
  messagesReadByUndo,
  openedAmongWaitingHits,
} from "../support/cost/undo.js";
import { NOT_DAMAGE, workForUpdate } from "../support/cost/updates.js";
import { bytesForApplyAll, redrawsForApplyAll, roundTripsForEight, writesForVolley } from "../support/cost/volleys.js";
import { aftermathsRedrawn, builtAtStartUp, readsAmongCorpses, whispersForAnHour } from "../support/cost/worlds.js";
import { closeScreens } from "../support/screen.js";

afterEach(closeScreens);

test.for([
  [1, 1],
  [8, 3],
])(
  "Apply all for %i victims with %i hits each, and its Undo, write the card twice, a victim twice and its penalties once",
  async (volley) => {
    for (const [what, { card, victim, penalties }] of Object.entries(await writesForVolley(...volley))) {
      expect(card, what).toBeLessThanOrEqual(2);
      expect(victim, what).toBeLessThanOrEqual(2);
      expect(penalties, what).toBe(1);
    }
  },
);

test("Undo of 30 victims draws its card at most 3 times, with at most 12 times the HTML of 3 victims", async () => {
  const [few, many] = [await drawnForUndo(3), await drawnForUndo(30)];
  expect(many.redraws).toBeOneOf([1, 2, 3]);
  expect(many.html / few.html).toBeLessThanOrEqual(12);
});

test("60 hits that wait in starfrontiers open at most 12 times the cards of 6", async () => {
  expect(await openedAmongWaitingHits(60)).toBeLessThanOrEqual(12 * (await openedAmongWaitingHits(6)));
});

// The bench goes on to 50,000.
test("an Undo reads as many messages in a log of 2,000 as in one of 10", async () => {
  const few = await messagesReadByUndo(10);
  expect(few).toBeGreaterThan(0);
  expect(await messagesReadByUndo(2000)).toBe(few);
});

// The bench goes on to 2,000. Counters gain a digit now and then.
test.for(Object.keys(LONG_STORIES))("an actor's flags in %s stay under 4 KB, and stop growing", async (name) => {
  const [early, late] = await flagsAfter(LONG_STORIES[name], [48, 120]);
  expect(late).toBeLessThan(4000);
  expect(Math.abs(late - early)).toBeLessThanOrEqual(8);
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

test.for(Object.keys(NOT_DAMAGE))("an update of %s costs one comparison, and no request or write", async (name) => {
  expect(await workForUpdate(NOT_DAMAGE[name])).toEqual({ comparisons: 1, requests: 0, writes: 0 });
});

test("an update that is damage shows in the same counts", async () => {
  const { requests, writes } = await workForUpdate({ "system.attributes.hp.value": 15 });
  expect(requests).toBeGreaterThan(0);
  expect(writes).toBeGreaterThan(0);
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

// The sizes settle once every health log is full. The bench goes on to 2,000.
test("actor flags and the module's collections are the same size after 128 hits and after 160", async () => {
  const [early, late] = await sizesAfter([128, 160]);
  expect(early.gm.collections).toBeGreaterThan(0);
  expect(late).toEqual(early);
});
