import { expect, test } from "vitest";
import { openPatient } from "../../../support/health-table.js";

/** The Raider has Endurance 6, so 60 damage maims an ear. */
const open = () => openPatient("foe-rpg");
const LEFT_EAR = "flags.hit-locations.numbers.wounds-left-ear";

test("a maimed ear's hearing stays lost through any healing, until the hit is undone", async () => {
  const { patient } = await open();
  const hit = await patient.hurt(60, "left-ear");
  await patient.heal(1, "body");
  expect(patient.conditions).toEqual(["hard-of-hearing"]);
  await patient.type(0, LEFT_EAR);
  expect(patient.conditions).toEqual(["hard-of-hearing"]);
  await hit.undo();
  expect(patient.conditions).toEqual([]);
});

test("wounds that were typed cost the hearing too", async () => {
  const { patient } = await open();
  await patient.hurt(10, "left-ear");
  await patient.type(6, LEFT_EAR);
  await patient.heal(6);
  expect(patient.conditions).toEqual(["hard-of-hearing"]);
});

test("the same ear maimed twice is not deafness, and the other ear is", async () => {
  const { patient } = await open();
  for (let time = 0; time < 2; time++) {
    await patient.hurt(60, "left-ear");
    await patient.heal(6);
  }
  expect(patient.conditions).toEqual(["hard-of-hearing"]);
  await patient.hurt(60, "right-ear");
  await patient.heal(6);
  expect(patient.conditions).toEqual(["deaf"]);
});

test("undoing the first of two maimed ears leaves the victim hard of hearing", async () => {
  const { patient } = await open();
  const first = await patient.hurt(60, "left-ear");
  await patient.hurt(60, "right-ear");
  await patient.heal(6, "body");
  await first.undo();
  expect(patient.conditions).toEqual(["hard-of-hearing"]);
});

test.for(["its button", "deleting its effect"])(
  "the GM ends it for good by %s, once the ear is healed",
  async (how) => {
    const { gm, patient } = await open();
    await patient.hurt(60, "left-ear");
    const body = await gm.open("body", "Raider 1");
    expect(body.offers("End")).toBe(false);
    await patient.heal(1);
    await (how === "its button" ? body.press("End") : patient.end("Hard of hearing"));
    expect(patient.conditions).toEqual([]);
    await patient.heal(1);
    expect(patient.conditions).toEqual([]);
  },
);
