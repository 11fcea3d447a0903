import { describe, expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const ONES = Array(8).fill(1);
/** Those on the newest card whom its blast reaches. */
const caught = (table) => {
  const [{ hits, target, bystanders }] = table.flagged("card").at(-1).data.shots;
  return hits
    .flatMap(({ location }) => (location.outcome === "hit" ? (bystanders[location.bystander] ?? target).name : []))
    .sort();
};

test.for(["R", "M", "N"])(
  "a grenade from the sheet (%s) hurts all within 3 m, less for those who save",
  async (cards) => {
    const { table, gm, player } = await openTable({ cards });
    await gm.act(() => gm.token("Thug 2").update({ x: 400, y: 200 }));
    await player.attack("Frag Grenade", { dice: { d100: 6, d10: ONES } });
    expect(caught(table)).toEqual(["Thug 1", "Thug 2"]);
    expect(player.page.texts('[data-action="rollWeaponDamage"]')).toEqual([]);
    await gm.card().applyAll({ d100: [99, 1] });
    expect(["Thug 1", "Thug 2"].map((name) => table.stamina(name))).toEqual([37, 41]);
  },
);

test("a miss goes off where the GM says, and only a solid wall shields", async () => {
  const { table, gm, player } = await openTable();
  await player.attack("Frag Grenade", { dice: { d100: 99 } });
  expect(caught(table)).toEqual([]);
  expect(gm.card().offers("Place on the map")).toBe(true);
  await gm.card().set("Goes off at", "Thug 8");
  await gm.card().set("Blast radius", 5);
  expect(caught(table)).toEqual(["Robot", "Thug 3", "Thug 5", "Thug 7", "Thug 8"]);
  expect(gm.card().text).toContain("Outside the blast");
  expect(player.card().offers("Place on the map")).toBe(false);
});

test("a hidden victim is on the GM's card alone", async () => {
  const { gm, player } = await openTable();
  await gm.act(() => gm.token("Thug 2").update({ x: 400, y: 200, hidden: true }));
  await player.attack("Frag Grenade", { dice: { d100: 6 } });
  expect(gm.card().text).toContain("Thug 2");
  expect(player.card().text).not.toMatch(/Thug 2|Someone|Caught/);
});

test("in starfrontiers a grenade at two targets goes off once, and what the system took is given back", async () => {
  const { table, gm } = await openTable({ system: "starfrontiers" });
  await gm.act(() =>
    gm.actor("Rook").items.getName("Laser Pistol").update({ name: "Frag Grenade", "system.damage": "8d10" }),
  );
  await gm.act(() => gm.token("Thug 2").update({ x: gm.token("Thug 1").x, y: gm.token("Thug 1").y - 100 }));
  await gm.select("Rook");
  await gm.target("Thug 1", "Thug 2");
  await gm.attack("Frag Grenade", { dice: { d100: 6, d10: ONES } });
  await gm.card().applyAll({ d100: [99, 1] });
  expect(["Thug 1", "Thug 2"].map((name) => 45 - table.sheet(name).system.stamina.current)).toEqual([8, 4]);
});

test.for([
  ["Doze grenade", { d100: [6, 46, 7] }, "Unconscious 42"],
  ["Tangler grenade", { d100: [6, 41] }, "Entangled"],
  ["Stunner", { d100: [6, 46, 2] }, "Unconscious 12"],
])("a typed %s works from the Attack window", async ([special, dice, condition]) => {
  const { table, gm, player } = await openTable();
  const attack = await player.open("attack", "Rook");
  await attack.fill({ Weapon: "Other…", "Chance to hit": 50, "Grenade or stunner": special });
  await attack.press("Attack", dice);
  await gm.card().applyAll();
  expect(gm.clocks("Thug 1")).toEqual([condition]);
  expect(table.stamina("Thug 1")).toBe(45);
});

test("a sheet's stunner is saved against on what Stamina is left, behind no cover", async () => {
  const { table, gm, player } = await openTable({ cards: "M" });
  await gm.setStamina("Thug 1", 20);
  await player.attack("Electrostunner", { dice: { d100: 15 } });
  await gm.card().applyAll({ d100: [21, 5] });
  expect(table.conditions("Thug 1")).toEqual(["unconscious"]);
  await gm.takeCover("Thug 1", "Full cover");
  await player.attack("Electrostunner", { dice: { d100: 15 } });
  expect(gm.card().headline).toBe("Stopped by cover");
});

describe("in Equestria", () => {
  const open = (more) => openTable({ system: "foe-rpg", settings: more });
  const give = (gm, name, system) =>
    gm.act(() =>
      gm
        .actor(name)
        .items.find(({ type }) => type === "weapon")
        .update({ system }),
    );

  test("an explosive that goes off is a blast on its wielder, which an Undo withdraws", async () => {
    const { gm } = await open();
    await gm.act(() =>
      gm
        .actor("Raider 1")
        .items.find(({ type }) => type === "weapon")
        .update({ "system.kind": "explosive", "system.aoe.radius": "10" }),
    );
    await gm.declare({
      attacker: "Unicorn",
      targets: ["Raider 1"],
      damage: "10",
      values: { base: 200 },
      dice: { d100: 6 },
    });
    await gm.card().set("Part", "Pistol or SMG");
    await gm.card().set("Explosive weapon", true);
    await gm.card().applyAll({ d100: [99, 99] });
    expect(gm.card().text).toMatch(/→ Raider 1.*A blast of 10 ft/);
    await gm.card(0).undo();
    expect(gm.cards.length).toBe(2);
    expect(gm.card().text).toEqual(expect.stringContaining("Dismissed"));
  });

  test("a flier who is crippled in the air is offered the fall, even in automatic mode", async () => {
    const { gm } = await open();
    await gm.act(() => gm.token("Griffin").update({ elevation: 35 }));
    await gm.declare({
      attacker: "Unicorn",
      targets: ["Griffin"],
      damage: "45",
      values: { base: 200, wings: "flying" },
      dice: { d100: 6 },
    });
    await gm.card().set("Part", "Left wing");
    await gm.setSetting("automation", "automatic");
    await gm.card().applyAll();
    expect(gm.card().text).toMatch(/Falling → Griffin.*3d20/);
    expect(gm.card().offers("Apply all")).toBe(true);
  });

  test("a weapon's condition is written on the sheet, down to broken", async () => {
    const { gm } = await open({ "equestria-weaponCondition": true });
    await give(gm, "Raider 1", { damage: "3d10", wear: 1 });
    const wear = () => gm.actor("Raider 1").items.find(({ type }) => type === "weapon").system.wear;
    await gm.hurt(["Raider 1"], { part: "pistol", damage: 40 });
    await gm.card().applyAll({ d100: 1 });
    expect(wear()).toBe(3);
    expect(gm.card().text).toEqual(expect.stringContaining("wear 2, and broken"));
    await gm.card().undo();
    expect(wear()).toBe(1);
  });

  test("a torn container spills its items by name", async () => {
    const { gm } = await open();
    await gm.act(() =>
      gm.actor("Raider 1").createEmbeddedDocuments("Item", [{ name: "Lamp", type: "gear", system: { qty: 1 } }]),
    );
    await gm.declare({
      attacker: "Unicorn",
      targets: ["Raider 1"],
      damage: "5",
      values: { base: 200, weaponKind: "blade" },
      dice: { d100: 6, d2: 2 },
    });
    await gm.card().set("Part", "Saddlebags");
    await gm.card().applyAll();
    expect(gm.icons("Raider 1")).toEqual([expect.stringMatching(/^Spilled: .*Lamp/)]);
  });

  test("fighting on with a blinded eye offers the Endurance roll", async () => {
    const { table, gm, player } = await open({ saves: "player" });
    await gm.hurt(["Unicorn"], { part: "eye", damage: 16 });
    await gm.card().applyAll();
    await player.declare({ attacker: "Unicorn", targets: ["Raider 1"], dice: { d100: 99 } });
    await player.notice("fights on through the pain").press(/^Roll Endurance/, { d100: 90 });
    expect(table.conditions("Unicorn")).toContain("unconscious");
  });
});

test("a typed doze grenade takes no sheet weapon's name, and puts no robot to sleep", async () => {
  const { table, gm } = await openTable();
  await gm.declare({
    attacker: "Rook",
    targets: ["Robot"],
    values: { chance: 90, special: "doze" },
    dice: { d100: 20 },
  });
  expect(gm.card().text).not.toMatch(/Laser Pistol|±0/);
  await gm.card().applyAll({ d100: 100 });
  expect(table.conditions("Robot")).toEqual([]);
});
