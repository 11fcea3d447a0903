import { describe, expect, test } from "vitest";
import { openPatient } from "../../support/health-table.js";

const WINGS = "system.locations.wings.wounds";

/** The Pegasus has Endurance 6, so 30 damage cripples its wings. */
async function openFlier({ elevation = 30, victim = "Pegasus", ...options } = {}) {
  const { table, gm, patient } = await openPatient("foe-rpg", { victim, ...options });
  const fly = (changes) => table.gm.act(() => table.gm.token(victim).update(changes));
  await fly({ elevation });
  const falls = () =>
    table
      .flagged("card")
      .filter(({ data }) => data.shots?.[0].weapon === "Falling" && !data.dismissed)
      .map(({ id }) => table.cardView(id));
  return { table, gm, patient, fly, falls, height: () => table.gm.token(victim).elevation };
}

/** 3 damage to the torso. */
const SOFTLY = { d20: [1, 1, 1], d100: 50 };

test("a fall puts the token on the ground, happens once, and is lifted by Undo", async () => {
  const { patient, falls, height } = await openFlier();
  await patient.hurt(30, "left-wing", { dice: SOFTLY });
  expect(height()).toBe(30);
  await falls()[0].applyAll();
  expect(height()).toBe(0);
  await patient.hurt(10, "right-wing");
  expect(falls()).toHaveLength(1);
  await falls()[0].undo();
  expect(height()).toBe(30);
});

test("a fall says that it waits for the GM's word, and not that no GM was there", async () => {
  const { patient, falls } = await openFlier();
  await patient.hurt(30, "left-wing");
  expect(falls()[0].text).toContain("Waiting for you to apply or dismiss the fall");
});

test("a second wound to the wings brings no second fall while the first waits", async () => {
  const { patient, falls } = await openFlier();
  await patient.hurt(30, "left-wing");
  const second = await patient.hurt(10, "left-wing");
  expect(falls()).toHaveLength(1);
  expect(second.text).not.toMatch(/Falling|Plummets/);
});

test("a fall waits for as long as any hit keeps the wings crippled", async () => {
  const { patient, falls } = await openFlier();
  const first = await patient.hurt(30, "left-wing");
  const second = await patient.hurt(30, "left-wing");
  await first.undo();
  expect(falls()).toHaveLength(1);
  await second.undo();
  expect(falls()).toHaveLength(0);
});

test("Undo returns the token to where Apply found it, unless it has been moved since", async () => {
  const { patient, falls, fly, height } = await openFlier();
  await patient.hurt(30, "left-wing", { dice: SOFTLY });
  await fly({ elevation: 25 });
  await falls()[0].applyAll();
  await falls()[0].undo();
  expect(height()).toBe(25);
  await falls()[0].applyAll();
  await fly({ elevation: 5 });
  await falls()[0].undo();
  expect(height()).toBe(5);
});

test("only natural DT softens a fall", async () => {
  const { gm, patient, falls } = await openFlier({ elevation: 10 });
  const barding = gm.actor("Unicorn").items.find(({ type }) => type === "armor");
  await gm.act(() => gm.actor("Pegasus").createEmbeddedDocuments("Item", [barding.toObject()]));
  await patient.type(2, "system.locations.torso.dt");
  expect(gm.actor("Pegasus").system.locations.torso.dtTotal).toBe(8);
  await patient.hurt(40, "left-wing", { dice: { d20: 12, d100: 50 } });
  expect(falls()[0].text).toContain("stops 2");
  await falls()[0].applyAll();
  expect(patient.wounds.torso).toBe(1);
});

describe("on a level of v14 whose floor is at 20 ft", () => {
  async function upstairs(elevation) {
    const flier = await openFlier({ core: 14, elevation });
    const levels = [{ _id: "upstairs00000000", elevation: { bottom: 20, top: 60 } }];
    await flier.gm.act(() => flier.gm.game.scenes.active.update({ levels }));
    await flier.fly({ level: "upstairs00000000" });
    await flier.patient.hurt(30, "left-wing", { dice: SOFTLY });
    return flier;
  }

  test("a flier at 40 ft falls 20 ft, onto that floor", async () => {
    const { falls, height } = await upstairs(40);
    expect(falls()[0].text).toContain("2d20");
    await falls()[0].applyAll();
    expect(height()).toBe(20);
  });

  test("somebody who stands on the floor does not fall", async () => {
    expect((await upstairs(20)).falls()).toHaveLength(0);
  });
});

describe("wings that are crippled on the sheet", () => {
  test("bring one fall", async () => {
    const { patient, falls } = await openFlier();
    await patient.type(2, WINGS);
    expect(falls()).toHaveLength(0);
    await patient.type(3, WINGS);
    await patient.type(4, WINGS);
    expect(falls().map(({ text }) => text)).toEqual([expect.stringContaining("3d20")]);
  });

  test("withdraw it when they are mended in time", async () => {
    const { patient, falls } = await openFlier();
    await patient.type(3, WINGS);
    await patient.type(0, WINGS);
    expect(falls()).toHaveLength(0);
  });

  test("bring a fall to a linked actor's token, also when no GM was online", async () => {
    const { table, gm, falls } = await openFlier({ victim: "Unicorn" });
    await gm.updateActor("Unicorn", { "system.race": "Alicorn" });
    await table.leave(gm);
    await table.player.updateActor("Unicorn", { [WINGS]: 3 });
    table.gm = await table.join("gm");
    expect(falls().map(({ text }) => text)).toEqual([expect.stringMatching(/Unicorn.*3d20/)]);
  });

  test("bring none on the ground", async () => {
    const { patient, falls } = await openFlier({ elevation: 0 });
    await patient.type(3, WINGS);
    expect(falls()).toHaveLength(0);
  });

  test("bring none again for a new writer, once the GM has dismissed it", async () => {
    const { table, gm, patient, falls } = await openFlier();
    await patient.type(3, WINGS);
    await falls()[0].press("Dismiss");
    table.gm = await table.reload(gm);
    expect(falls()).toHaveLength(0);
  });
});

test.for([
  { action: "apply", waiting: 1 },
  { action: "undo", waiting: 0 },
])("when the writer closes at the last write of an $action, $waiting falls wait", async ({ action, waiting }) => {
  const { table, gm, patient, falls } = await openFlier();
  const card = await patient.threaten(30, "left-wing");
  if (action === "undo") await card.applyAll();
  table.hub.loseAnswer({ seat: gm.name, type: "ChatMessage", action: "update" }, { skip: 1 });
  await (action === "undo" ? card.undo() : card.applyAll());
  expect(falls()).toHaveLength(1 - waiting);
  table.gm = await table.reload(gm);
  expect(falls()).toHaveLength(waiting);
});

test.for([
  { elevation: 0, wings: "auto", steps: 1 },
  { elevation: 30, wings: "auto", steps: 0 },
  { elevation: 30, wings: "folded", steps: 1 },
])("an aim at $wings wings at $elevation ft costs $steps steps", async ({ elevation, wings, steps }) => {
  const { table, gm } = await openFlier({ elevation });
  await table.pullDownWalls();
  const values = { base: 80, ...(wings === "folded" && { wings }) };
  await gm.declare({ attacker: "Unicorn", targets: ["Pegasus"], aim: "left-wing", values, dice: { d100: 10 } });
  const [{ location }] = table.flagged("card").at(-1).data.shots[0].hits;
  const aim = location.notes.find(({ data }) => data?.name?.key === "equestria.modifier.aim");
  expect(Number(aim?.data.amount ?? 0)).toBe(steps);
});

test("the Attack window names the step for a gun at close quarters", async () => {
  const { gm, fly } = await openFlier({ victim: "Raider 1", elevation: 0 });
  await gm.target("Raider 1");
  const attack = await gm.open("attack", "Raider 2");
  expect(attack.text).not.toContain("Close quarters");
  await fly({ x: gm.token("Raider 2").x + 100, y: gm.token("Raider 2").y });
  expect(attack.text).toContain("Close quarters: 1 step harder");
});
