import { describe, expect, test } from "vitest";
import { GAMES, openPatient, Patient } from "../../support/health-table.js";
import { openTable } from "../../support/open-table.js";

describe("an Undo from far back", () => {
  /** Forty edits of the sheet, which come to nothing. */
  async function playOn(patient) {
    const { health } = patient;
    for (let pair = 0; pair < 20; pair++) {
      await patient.type(health - 1);
      await patient.type(health);
    }
  }

  test("gives back what the hit's card recorded, ends its conditions, and says that it is approximate", async () => {
    const { patient } = await openPatient();
    const old = await patient.hurt(10, "left-arm", { condition: { id: "entangled" } });
    await playOn(patient);
    const recent = await patient.hurt(4, "chest");
    await old.undo();
    expect(patient.state).toEqual({ health: 41, wounds: { chest: 4 }, conditions: [] });
    expect(old.text).toMatch(/approximate/i);

    await recent.undo();
    expect(patient.health).toBe(45);
    expect(recent.text).not.toMatch(/approximate/i);

    await old.applyAll({ d100: 1 });
    expect(patient.state).toEqual({ health: 35, wounds: { "left-arm": 10 }, conditions: ["entangled"] });
    await old.undo();
    expect(patient.state).toEqual({ health: 45, wounds: {}, conditions: [] });
  });

  test("takes back what a healing's card recorded, and says that it is approximate", async () => {
    const { patient } = await openPatient();
    await patient.hurt(4, "left-arm");
    const healing = await patient.heal(4);
    await playOn(patient);
    await healing.undo();
    expect(patient.state).toEqual({ health: 41, wounds: { "left-arm": 4 }, conditions: [] });
    expect(healing.text).toMatch(/approximate/i);
  });

  test("leaves the hit to be judged against the Stamina of now", async () => {
    const { patient } = await openPatient();
    const old = await patient.hurt(30, "body");
    const healing = await patient.heal(30);
    await playOn(patient);
    await old.undo();
    await healing.undo();
    expect(old.text).toContain("45 → 15");
    await old.applyAll();
    expect(patient.state).toMatchObject({ health: 15, conditions: [] });
  });

  test("never goes above the maximum", async () => {
    const { patient } = await openPatient();
    const old = await patient.hurt(10);
    await patient.heal(10);
    await playOn(patient);
    await old.undo();
    expect(patient.health).toBe(45);
  });

  test("lifts the hit's death", async () => {
    const { gm, patient } = await openPatient();
    const old = await patient.hurt(50);
    await playOn(patient);
    await old.undo();
    expect(patient.state).toMatchObject({ health: 45, conditions: [] });
    expect(gm.defeated).toEqual([]);
  });
});

test("a volley of 40 hits is undone whole", async () => {
  const { gm, patient } = await openPatient();
  await patient.hurt(2, "left-leg");
  const shot = { attacker: gm.token("Rook").uuid, targets: [gm.token("Thug 1").uuid], damage: "1" };
  const attacks = Array(40).fill({ ...shot, values: { chance: 95, skill: 0 } });
  await gm.act(() => gm.api.attack(attacks), { d100: attacks.map(() => 15) });
  await gm.card().applyAll();
  expect(patient.health).toBe(3);
  await gm.card().undo();
  expect(patient.state).toEqual({ health: 43, wounds: { "left-leg": 2 }, conditions: [] });
});

test("one undone hit of a volley is left out of its total and its count", async () => {
  const { gm, patient } = await openPatient();
  const shot = {
    attacker: gm.token("Rook").uuid,
    targets: [gm.token("Thug 1").uuid],
    values: { chance: 95, skill: 0 },
  };
  const attacks = ["3", "5", "9"].map((damage) => ({ ...shot, damage }));
  await gm.act(() => gm.api.attack(attacks), { d100: [15, 15, 15] });
  await gm.card().applyAll();
  const line = gm.card().within(".hitloc-victim .hitloc-line");
  expect(line.text).toBe("3 hits Stamina −17");
  await gm.card().within("details.hitloc-hit", 1).press(/^Undo/);
  expect(patient.health).toBe(33);
  expect(line.text).toBe("2 hits Stamina −12");
});

test("Undo is refused by name once Stamina is mapped to another path, and works when it is mapped back", async () => {
  const { table, gm, patient } = await openPatient("worldbuilding");
  const { paths } = GAMES.worldbuilding.options.settings;
  const hit = await patient.hurt(10);
  const elsewhere = { stamina: "system.power.value", maxStamina: "system.power.max" };
  await gm.setSetting("paths", { ...paths, paths: { ...paths.paths, ...elsewhere } });
  const { system } = table.sheet("Thug 1");
  await hit.undo();
  expect(gm.warnings).toEqual([expect.stringMatching(/Thug 1.*system\.health\.value/)]);
  expect(table.sheet("Thug 1").system).toEqual(system);

  await gm.setSetting("paths", paths);
  await hit.undo();
  expect(patient.health).toBe(45);
});

test("a pasted copy of a hurt token keeps its wounds, and has a story of its own", async () => {
  const { table, gm, patient } = await openPatient();
  const hit = await patient.hurt(10, "left-arm");
  const _id = "Copy000000000000";
  const source = { ...gm.token("Thug 1").toObject(), _id, name: "Copy" };
  await gm.act(() => gm.game.scenes.active.createEmbeddedDocuments("Token", [source], { keepId: true }));
  const copy = new Patient(table, "Copy", patient.path);
  const own = await copy.hurt(4, "chest");
  await hit.undo();
  expect(copy.state).toEqual({ health: 31, wounds: { "left-arm": 10, chest: 4 }, conditions: [] });
  await own.undo();
  expect({ copy: copy.health, original: patient.health }).toEqual({ copy: 35, original: 45 });
});

describe("a writer that closes", () => {
  const FAILED = { save: { stat: "rs", success: "half" }, dice: { d100: 99 } };

  test.for([1, 2, 3])("after %i writes of an Overrule leaves it for the next to finish", async (writes) => {
    const { table, gm, patient } = await openPatient("star-frontiers", { victim: "Rook" });
    const { id } = await patient.hurt(30, "body", FAILED);
    await patient.heal(10);
    table.gm = await table.join("gm2");
    table.hub.closeAfter(gm.name, writes);
    await table.cardView(id).press("Overrule: passed");
    expect(gm.isOpen).toBe(false);
    expect(patient.state).toEqual({ health: 50, wounds: { body: 5 }, conditions: [] });
    expect(table.cardView(id).offers("Overrule: failed")).toBe(true);
    expect(table.gm.warnings).toEqual([]);
  });

  test.for([1, 2, 3])("after %i writes of an Undo that kills leaves it for the next to finish", async (writes) => {
    const { table, gm, patient } = await openPatient();
    await patient.hurt(30);
    const { id } = await patient.heal(20);
    await patient.hurt(20);
    table.gm = await table.join("gm2");
    table.hub.closeAfter(gm.name, writes);
    await table.cardView(id).undo();
    expect(gm.isOpen).toBe(false);
    expect(patient.state).toMatchObject({ health: -5, conditions: ["dead"] });
    expect(table.gm.defeated).toEqual(["Thug 1"]);
  });

  test.for([1, 2, 3])("after %i writes of an Undo that brings a cured condition back loses nothing", async (writes) => {
    const { table, gm, patient } = await openPatient();
    await patient.hurt(10, "body", { condition: { id: "incapacitated" } });
    const { id } = await patient.heal(10);
    table.gm = await table.join("gm2");
    table.hub.closeAfter(gm.name, writes);
    await table.cardView(id).undo();
    expect(gm.isOpen).toBe(false);
    expect(patient.state).toEqual({ health: 35, wounds: { body: 10 }, conditions: ["incapacitated"] });
  });

  test.for(["Thug 1", "Rook"])("erases no later hit on %s with a write that lands late", async (victim) => {
    const { table, gm, patient } = await openPatient("star-frontiers", { victim });
    const full = patient.health;
    const [first, next] = [await patient.threaten(10), await patient.threaten(7)];
    table.gm = await table.join("gm2");
    table.hub.hold({ seat: gm.name, type: "Actor" });
    first.button("Apply all").click();
    await table.clock.run(2000);
    await table.leave(gm);
    await table.cardView(next.id).applyAll();
    await table.after(table.hub.release());
    expect(patient.state).toEqual({ health: full - 17, wounds: { body: 17 }, conditions: [] });
  });
});

describe("the damage that starfrontiers takes by itself", () => {
  /** The GM shoots from the sheet, and the system takes the sum of the dice. */
  async function shoot({ table, gm }, d10) {
    await gm.select("Rook");
    await gm.target("Thug 1");
    await gm.attack("Laser Pistol", { dice: { d100: 15, d10 } });
    const card = table.cardView(table.flagged("card").at(-1).id);
    await card.set("Part", "Chest");
    return card;
  }

  test("is replaced at its place by the hit, so healing since then counts", async () => {
    const seats = await openPatient("starfrontiers");
    const { patient } = seats;
    const card = await shoot(seats, [6, 6]);
    await patient.heal(12);
    await card.set(/^Damage \(/, 24);
    await card.applyAll({ d100: 1 });
    expect(patient.state).toEqual({ health: 33, wounds: { chest: 12 }, conditions: [] });
  });

  test("stands until its own hit is applied or skipped", async () => {
    const seats = await openPatient("starfrontiers");
    const { patient } = seats;
    const [first, second, third] = [await shoot(seats, [4, 4]), await shoot(seats, [3, 3]), await shoot(seats, [1, 1])];
    expect(patient.health).toBe(29);
    await second.set(/^Damage \(/, 10);
    await second.applyAll();
    expect(patient.health).toBe(25);
    await first.set("Skip this hit", true);
    expect(patient.health).toBe(33);
    await third.applyAll();
    expect(patient.state).toEqual({ health: 33, wounds: { chest: 12 }, conditions: [] });
    await second.undo();
    expect(patient.state).toEqual({ health: 43, wounds: { chest: 2 }, conditions: [] });
  });

  test("gives no free health when it is healed and then skipped", async () => {
    const seats = await openPatient("starfrontiers");
    const { patient } = seats;
    const card = await shoot(seats, [6, 6]);
    await patient.heal(12);
    await patient.hurt(5);
    await card.set("Skip this hit", true);
    expect(patient.health).toBe(40);
  });
});

test("a hit keeps what worn-out armour let through when the hit that wore it out is undone", async () => {
  const { table, gm } = await openTable({ cards: "N" });
  const guard = new Patient(table, "Guard", "system.stamina.value");
  const wear = () => gm.actor("Guard").items.getName("Skeinsuit").system.accumulatedDamage;
  const first = await guard.hurt(90, "body", { damageKind: "inertia" });
  await guard.hurt(20, "body", { damageKind: "inertia" });
  expect({ stamina: guard.health, wear: wear() }).toEqual({ stamina: -10, wear: 50 });
  await first.undo();
  expect({ stamina: guard.health, wear: wear() }).toEqual({ stamina: 35, wear: 5 });
});

test("the GM alone is told when an Undo kills or spares an NPC through another hit", async () => {
  const { gm, player, patient } = await openPatient();
  const first = await patient.hurt(30, "body");
  const healing = await patient.heal(20);
  const last = await patient.hurt(20, "body");
  await healing.undo();
  await first.undo();
  await last.undo();
  expect(gm.messages.filter((text) => text.includes("after all"))).toEqual([
    expect.stringContaining("Thug 1 is dead after all: a later hit is now fatal."),
    expect.stringContaining("Thug 1 is alive after all."),
  ]);
  expect(player.messages.join()).not.toContain("after all");
  expect(healing.text).toContain("Amount: 20");
});
