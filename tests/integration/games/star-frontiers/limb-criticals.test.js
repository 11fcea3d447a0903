import { expect, test } from "vitest";
import { openPatient } from "../../../support/health-table.js";

/** A quarter of Stamina to one limb, which is too little to numb it. */
async function afterCritical(part, victim = "Rook") {
  const seats = await openPatient("star-frontiers", { victim, settings: { "star-frontiers-criticals": true } });
  const card = await seats.patient.hurt(14, part);
  expect(seats.patient.conditions).toEqual([`incapacitated ${part}`]);
  await seats.gm.target("Thug 1");
  return { ...seats, card, attack: await seats.gm.open("attack", victim) };
}

test.for(["left-hand", "left-arm", "left-leg"])("a critical to the %s leaves its owner shooting", async (part) => {
  const { attack, card } = await afterCritical(part);
  expect(attack.text).not.toMatch(/Incapacitated|Wrong hand/);
  expect(card.text).toContain("A limb gives out");
});

test.for(["right-hand", "right-arm"])("a critical to the %s costs the wrong hand, until healed", async (part) => {
  const { attack, patient } = await afterCritical(part);
  expect(attack.text).toContain("Wrong hand");
  expect(attack.text).not.toContain("Incapacitated");
  await patient.heal(14);
  expect(attack.text).not.toContain("Wrong hand");
});

test("criticals to both hands leave none to shoot with", async () => {
  const { attack, patient } = await afterCritical("left-hand");
  await patient.hurt(14, "right-arm");
  expect(attack.text).toContain("Both hands are useless");
});

test("a critical to a leg halves movement, and the reminder forbids nothing", async () => {
  const { table, gm } = await afterCritical("left-leg");
  await gm.combat("nextTurn", gm.game.combat.turns.length);
  const reminder = table.flagged("notice").findLast(({ data }) => data.reason === "reminder").data;
  expect(reminder).toMatchObject({ mayAttack: true, movement: { key: "starFrontiers.movement" } });
  expect(gm.messages.join()).not.toContain("Out of action");
});

test("a critical to a wing ends gliding, and leaves the arm in front of it alone", async () => {
  const { gm, attack } = await afterCritical("right-wing", "Yazirian");
  expect(attack.text).not.toMatch(/Incapacitated|Wrong hand/);
  expect(gm.actor("Yazirian").effects.contents[0].description).toContain("Cannot glide");
});

test("somebody who is incapacitated as a whole is still out of action", async () => {
  const { gm, patient } = await openPatient("star-frontiers", { victim: "Rook" });
  await patient.hurt(1, "left-arm", { condition: { id: "incapacitated" } });
  expect((await gm.open("attack", "Rook")).text).toContain("Incapacitated");
});
