import { describe, expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const on = (tab, hook, listener) => tab.client.globals.Hooks.on(hook, listener);

function clampAtZero(tab) {
  on(tab, "preUpdateActor", (_, { system }) => {
    if (system?.stamina?.value < 0) system.stamina.value = 0;
  });
}

describe("a sheet that stops at 0", () => {
  test("is given back only what it lost, and the card says what it kept", async () => {
    const { table, gm } = await openTable();
    clampAtZero(gm);
    await gm.setStamina("Thug 1", 3);
    await gm.wound("Thug 1", "chest", 10);
    await gm.card().applyAll();
    expect(gm.card().text).toContain("3 → 0");
    expect(gm.card().text).toContain("The sheet shows 0 instead of -7");
    await gm.card().undo();
    expect(table.stamina("Thug 1")).toBe(3);
    expect(table.conditions("Thug 1")).toEqual([]);
  });

  test("likewise when the writer's tab closes before it reads the number back", async () => {
    const { table, gm } = await openTable();
    clampAtZero(gm);
    await gm.setStamina("Thug 1", 3);
    await gm.wound("Thug 1", "chest", 10);
    table.hub.closeAfter(gm.name, 2);
    await gm.card().applyAll();
    await (await table.join("gm")).card().undo();
    expect(table.stamina("Thug 1")).toBe(3);
  });

  test("takes the shortfall off the last hits of a volley", async () => {
    const { table, gm } = await openTable();
    clampAtZero(gm);
    await gm.setStamina("Thug 1", 8);
    const values = { chance: 95, skill: 0, shots: 3 };
    await gm.declare({ attacker: "Thug 3", targets: ["Thug 1"], damage: "5", values, dice: { d100: [15, 15, 15] } });
    await gm.card().applyAll();
    const [{ data }] = table.flagged("card");
    expect(data.shots.map(({ hits }) => hits[0].wound.resourceChanges[0])).toMatchObject([
      { from: 8, to: 3 },
      { from: 3, to: 0 },
      { from: 0, to: 0 },
    ]);
  });
});

test("another effect's bonus is not stored with the damage", async () => {
  const { table, gm } = await openTable({ core: 13 });
  const bonus = { name: "Stimdose", changes: [{ key: "system.stamina.value", mode: 2, value: "10" }] };
  await gm.setStamina("Thug 1", 20);
  await gm.act(() => gm.actor("Thug 1").createEmbeddedDocuments("ActiveEffect", [bonus]));
  await gm.wound("Thug 1", "abdomen", 4);
  await gm.card().applyAll();
  expect(table.stamina("Thug 1")).toBe(16);
  expect(gm.actor("Thug 1").system.stamina.value).toBe(26);
});

describe("an effect that the game system vetoes", () => {
  test("is not shown as suffered, and the damage stands", async () => {
    const { table, gm, player } = await openTable();
    on(gm, "preCreateActiveEffect", () => false);
    await gm.wound("Thug 1", "right-arm", 23);
    await gm.card().applyAll();
    expect(table.stamina("Thug 1")).toBe(22);
    expect(gm.card().text).toContain("The game system refused this condition");
    expect(gm.warnings).toEqual([expect.stringContaining("refused a change to the effects of Thug 1")]);
    expect(player.card().text).not.toContain("Numbed");
  });

  test("is no cover, and its owner is told", async () => {
    const { gm, player } = await openTable();
    on(gm, "preCreateActiveEffect", () => false);
    await player.takeCover("Rook", "Low wall");
    expect(player.page.text + player.warnings.join()).toContain("refused a change to the effects of Rook");
  });
});

test("a victim without Hits is asked for them", async () => {
  const { table, gm } = await openTable({ system: "worldbuilding", settings: { ruleset: "fuzion" } });
  await gm.declare({ attacker: "Thug 3", targets: ["Thug 1"], damage: "3", values: { ref: 30 } });
  expect(gm.card().text).toMatch(/has no Maximum Hits yet/i);
  expect(table.conditions("Thug 1")).toEqual([]);
});

test("Undo is refused while the token that was hit is linked, and works once it is not", async () => {
  const { table, gm } = await openTable();
  await gm.wound("Thug 1", "abdomen", 4);
  await gm.card().applyAll();
  await gm.act(() => gm.token("Thug 1").update({ actorLink: true }));
  await gm.card().undo();
  expect(gm.warnings).toEqual([expect.stringContaining("cannot be undone for Thug 1")]);
  await gm.act(() => gm.token("Thug 1").update({ actorLink: false }));
  await gm.card().undo();
  expect(table.stamina("Thug 1")).toBe(45);
});

test.for([
  ["leg", "maimed right-foreleg"],
  ["horn", "maimed claw"],
])("a hit on a %s of a body plan that has since been deleted still maims", async ([like, maimed]) => {
  const part = (id, like, region, rolls) => ({ id, name: id, like, region, rolls, aim: 0, multiplier: 1 });
  const parts = [part("shell", "torso", "chest", [1, 5]), part("claw", like, "leg", [6, 10])];
  const plans = {
    version: 1,
    plans: [{ id: "own-crab", name: "Crab", ruleset: "equestria", races: ["earth"], parts }],
  };
  const { table, gm } = await openTable({ system: "foe-rpg", settings: { ruleset: "equestria", plans } });
  await gm.declare({
    attacker: "Unicorn",
    targets: ["Raider 1"],
    damage: "80",
    values: { base: 90 },
    dice: { d100: 20 },
  });
  await gm.card().set("Part", "claw");
  await gm.setSetting("plans", { version: 1, plans: [] });
  await gm.card().applyAll();
  expect(table.conditions("Raider 1")).toEqual([maimed]);
  await gm.card().undo();
  expect(table.conditions("Raider 1")).toEqual([]);
});

describe("damage that starfrontiers took by itself", () => {
  /** Our chest hit of 6 waits, and then the system takes 8 for an arm hit from its sheet. */
  async function twoHits() {
    const seats = await openTable({ system: "starfrontiers" });
    const { table, gm } = seats;
    await gm.updateActor("Thug 1", { "system.stamina.current": 10 });
    await gm.wound("Thug 1", "chest", 6);
    await gm.select("Thug 2");
    await gm.target("Thug 1");
    const [{ name }] = gm.actor("Thug 2").items.filter(({ type }) => type === "weapon");
    await gm.attack(name, { dice: { d100: 25, d10: 8 } });
    await gm.card().set("Part", "Right arm");
    const stamina = () => table.sheet("Thug 1").system.stamina.current;
    expect(stamina()).toBe(2);
    return { ...seats, stamina };
  }

  test("does not make an earlier hit lethal", async () => {
    const { table, gm, stamina } = await twoHits();
    expect(gm.card(0).text).toContain("10 → 4");
    await gm.card(0).applyAll();
    expect(table.conditions("Thug 1")).not.toContain("dead");
    await gm.card(1).applyAll();
    expect(stamina()).toBe(1);
    expect(table.conditions("Thug 1")).toEqual([]);
  });

  test("is given back when its hit is skipped", async () => {
    const { gm, stamina } = await twoHits();
    await gm.card().set("Skip this hit", true);
    expect(stamina()).toBe(10);
  });

  test("is not taken again once it has been healed", async () => {
    const { gm, stamina } = await twoHits();
    await gm.updateActor("Thug 1", { "system.stamina.current": 43 });
    await gm.card(1).applyAll();
    expect(stamina()).toBe(43);
  });

  test.for(["dismissed", "deleted"])("is the system's again when its card is %s", async (how) => {
    const { gm, stamina } = await twoHits();
    await gm.card(0).set("Damage (6)", 1);
    await gm.card(0).applyAll();
    if (how === "dismissed") await gm.card(1).press("Dismiss");
    else await gm.act(() => gm.game.messages.contents.at(-1).delete());
    expect(stamina()).toBe(1);
  });
});
