import { describe, expect, test } from "vitest";
import { openTable } from "./table.js";

const AUTOMATIC = { settings: { automation: "automatic" } };
const hostMessage = (tab) => tab.game.messages.contents[0];
const victims = (tab) =>
  tab
    .card()
    .texts("details.hitloc-hit summary small")
    .map((who) => who.split("→ ")[1]);

test("in automatic mode, cover that leaves one part locates the hit and applies it", async () => {
  const { table, gm, player } = await openTable(AUTOMATIC);
  const located = [];
  await player.attack("Laser Pistol", { dice: { d100: 15, d10: [2, 2] } });
  gm.client.globals.Hooks.on("hit-locations.locate", ({ part }) => located.push(part));
  await table.do({ action: "cover", tokens: [table.uuids("Thug 1").token], value: ["head", "abdomen", "right-arm"] });
  expect([located, table.stamina("Thug 1")]).toEqual([["chest"], 41]);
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

test("a blast's radius adds and spares, and keeps whom the GM placed and what was corrected", async () => {
  const { table, gm } = await openTable({ ruleset: "equestria" });
  const request = table.attackRequest("Unicorn", "Raider 1", { damage: "20", values: { base: 90, blast: 1 } });
  table.hub.dice.force({ d100: 20 });
  await table.do(request);
  const amend = (change) => table.do({ action: "amend", card: request.card, shot: "0-0-0", ...change });
  const radius = (value) => amend({ what: "field", id: "blast", value });
  await amend({ what: "bystander", id: table.uuids("Minotaur").token, value: "area" });
  await amend({ what: "bystander", id: table.uuids("Unicorn").token, value: "" });
  await radius(13);
  expect(victims(gm).sort()).toEqual(["Earth Pony", "Minotaur", "Raider 1"]);

  const hitOn = (name) => {
    const [{ hits, bystanders }] = table.card(request.card).shots;
    return hits.find(({ strike }) => bystanders[strike.bystander]?.name === name);
  };
  await table.do({ action: "correct", card: request.card, hit: hitOn("Earth Pony").id, what: "damage", value: 3 });
  await radius(1);
  expect(victims(gm)).toEqual(["Raider 1", "Minotaur"]);
  await radius(100);
  expect([hitOn("Earth Pony").damage, hitOn("Alicorn").damage, hitOn("Unicorn")]).toEqual([3, undefined, undefined]);
});

describe("full cover on a waiting hit", () => {
  async function stopped() {
    const { table, gm } = await openTable();
    const cover = (value) => table.do({ action: "cover", tokens: [table.uuids("Thug 1").token], value });
    await gm.wound("Thug 1", "chest", 3);
    await cover("full");
    expect(gm.card().headline).toBe("Stopped by cover");
    return { gm, cover };
  }

  test("can be taken back", async () => {
    const { gm, cover } = await stopped();
    await cover("none");
    expect(gm.card().headline).toBe("Chest");
  });

  test("stands when the victim leaves it in a later round", async () => {
    const { gm, cover } = await stopped();
    await gm.combat("nextRound");
    await cover("none");
    expect(gm.card().headline).toBe("Stopped by cover");
  });
});

test("an aim and a corrected part outlast a target that has no such part", async () => {
  const { gm, player } = await openTable();
  const thereAndBack = async () => {
    await gm.card().set("Target", "Robot");
    await gm.card().set("Target", "Thug 1");
    return gm.card().headline;
  };
  await player.aimAt("Rook", "left-leg");
  await player.attack("Laser Pistol", { dice: { d100: 15 } });
  expect(await thereAndBack()).toBe("Left leg");
  expect(gm.card().text).not.toContain("unaimed");
  await gm.card().set("Part", "Head");
  expect(await thereAndBack()).toBe("Head");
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
