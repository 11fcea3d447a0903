import { describe, expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const AUTOMATIC = { settings: { automation: "automatic" } };
const hostMessage = (tab) => tab.game.messages.contents[0];
const victims = (tab) =>
  tab
    .card()
    .texts("details.hitloc-hit summary small")
    .map((who) => who.split("→ ")[1]);

test("in automatic mode, a correction of cover that leaves one part locates the hit and applies it", async () => {
  const { table, gm, player } = await openTable(AUTOMATIC);
  const located = [];
  await player.attack("Laser Pistol", { dice: { d100: 6, d10: [2, 2] } });
  gm.client.globals.Hooks.on("hit-locations.locate", ({ part }) => located.push(part));
  await gm.card().set("Cover", "High wall");
  expect(located).toEqual(["head"]);
  expect(table.stamina("Thug 1")).toBe(41);
});

describe("a corrected chance", () => {
  async function corrected() {
    const seats = await openTable({ cards: "N" });
    await seats.player.attack("Laser Pistol", { dice: { d100: 52 } });
    await seats.gm.card().set("Chance to hit", 30);
    expect(seats.gm.card().text).toMatch(/Miss.*Rolled 52 against 30/);
    return seats;
  }

  test("outlasts an edit of the system's card, and emptying it brings the system's back", async () => {
    const { gm } = await corrected();
    const { attack } = structuredClone(hostMessage(gm).flags["star-frontiers"]);
    attack.shots[0].rollTotal = 45;
    await gm.act(() => hostMessage(gm).update({ "flags.star-frontiers.attack": attack }));
    expect(gm.card().text).toMatch(/Miss.*Rolled 45 against 30/);
    await gm.card().set("Chance to hit", "");
    expect(gm.card().text).toContain(`Rolled 45 against ${attack.shots[0].targetNumber}`);
  });

  test.for(["gm", "player"])("outlasts a whisper by the %s, which the card follows both ways", async (who) => {
    const seats = await corrected();
    const { table, gm } = seats;
    const other = await table.join("player2");
    await gm.act(() => hostMessage(seats[who]).update({ whisper: [gm.game.user.id] }));
    expect([gm, seats.player, other].map(({ cards }) => cards.length)).toEqual([1, 1, 0]);
    await gm.act(() => hostMessage(seats[who]).update({ whisper: [] }));
    expect(other.card().text).toContain("Miss");
    expect(gm.card().text).toContain("against 30");
  });
});

test("a blast's radius adds and spares, keeps whom the GM placed, and keeps a correction while its victim stays in it", async () => {
  const { table, gm } = await openTable({ ruleset: "equestria" });
  const values = { base: 90, blast: 13 };
  await gm.declare({ attacker: "Unicorn", targets: ["Raider 1"], damage: "20", values, dice: { d100: 20 } });
  const shot = gm.card().within(".hitloc-hit");
  const radius = (value) => shot.set(/^Blast/, value);
  await shot.set("Add a bystander", "Minotaur");
  await shot.set("Minotaur", /blast/);
  await shot.set("Unicorn", "Out of the way");
  expect(victims(gm)).toEqual(["Raider 1", "Earth Pony", "Minotaur"]);

  await gm
    .card()
    .within(".hitloc-hit", 1)
    .set(/^Damage( \(|$)/, 3);
  await radius(100);
  const [{ hits, bystanders }] = table.flagged("card")[0].data.shots;
  const hitOn = (name) => hits.find(({ location }) => bystanders[location.bystander]?.name === name);
  expect(hitOn("Earth Pony").damage).toBe(3);
  expect(hitOn("Alicorn").damage).toBeUndefined();
  expect(hitOn("Unicorn")).toBeUndefined();
  await radius(1);
  expect(victims(gm)).toEqual(["Raider 1", "Minotaur"]);
});

test("an aim and a corrected part follow a new target that has the part, and are dropped for one that lacks it", async () => {
  const { table, gm, player } = await openTable();
  const shot = () => table.flagged("card")[0].data.shots[0];
  await player.aimAt("Rook", "left-leg");
  await player.attack("Laser Pistol", { dice: { d100: 15 } });
  await gm.card().set("Target", "Thug 2");
  expect(gm.card().headline).toBe("Left leg");
  await gm.card().set("Part", "Right leg");
  await gm.card().set("Target", "Thug 1");
  expect(gm.card().headline).toBe("Right leg");

  await gm.card().set("Target", "Robot");
  expect(shot().aim).toBeUndefined();
  expect(shot().hits[0].part).toBeUndefined();
  await gm.card().set("Target", "Thug 1");
  expect(gm.card().text).toContain("so the attack is unaimed");
});

test("a switch that the GM turns off stays on the card, and stays off", async () => {
  const { gm } = await openTable({ ruleset: "equestria" });
  const { x, y } = gm.token("Unicorn");
  await gm.act(() => gm.token("Raider 1").update({ x: x + gm.game.scenes.active.grid.size, y }));
  await gm.declare({
    attacker: "Unicorn",
    targets: ["Raider 1"],
    damage: "1",
    values: { base: 90 },
    dice: { d100: 9 },
  });
  await gm.card().set("Within melee reach", false);
  await gm.card().set("Target", "Raider 1");
  expect(gm.card().control("Within melee reach").checked).toBe(false);
  expect(gm.card().element.querySelector(".hitloc-corrections").textContent).not.toContain("Within melee reach");
});
