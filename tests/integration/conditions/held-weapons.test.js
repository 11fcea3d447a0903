import { describe, expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const FAILED = { d100: [99, 99] };
const HELD = "Weapon held";

const item = (gm, actor, name) => gm.actor(actor).items.getName(name);
const drops = (gm, name) => gm.icons(name).filter((icon) => /^(Drop|Disarmed)/.test(icon));

async function hitHand(gm, victim, part = "Right hand") {
  await gm.wound(victim, "right-hand", 6);
  await gm.card().set("Part", part);
}

async function warningFor(tab, attacker, weapon) {
  const window = await tab.open("attack", attacker);
  await window.set("Weapon", weapon);
  const { text } = window;
  await window.close();
  return /should not be attacking \((.*?)\)\./.exec(text)?.[1];
}

describe("the weapon in hand", () => {
  const onRook = { attacker: "Thug 1", targets: ["Rook"] };
  const ways = {
    async sheet(gm, weapon, d100) {
      await gm.select("Thug 1");
      await gm.target("Rook");
      await gm.attack(weapon, { dice: { d100 } });
    },
    macro: (gm, weapon, d100) => gm.declare({ ...onRook, weapon, dice: { d100 } }),
    async chat(gm, weapon, d100) {
      await gm.select("Thug 1");
      await gm.target("Rook");
      await gm.chat(`/r 1d100 # ${weapon} attack`, { d100 });
    },
    async "chat with no target"(gm, weapon, d100) {
      await gm.select("Thug 1");
      await gm.target();
      await gm.chat(`/r 1d100 # ${weapon} attack`, { d100 });
    },
  };

  test.for(
    Object.keys(ways).flatMap((way) => [
      { way, hit: "Club", missed: "Auto Pistol" },
      { way, hit: "Auto Pistol", missed: "Club" },
    ]),
  )("is the $missed after a miss with it, by $way", async ({ way, hit, missed }) => {
    const { gm } = await openTable();
    await ways.macro(gm, hit, 6);
    await ways[way](gm, missed, 99);
    await hitHand(gm, "Thug 1");
    await gm.card().applyAll(FAILED);
    expect(drops(gm, "Thug 1")).toEqual([`Dropped: ${missed}`]);
  });

  test("outlasts the chat log, and is each copy's own", async () => {
    const { gm } = await openTable();
    await ways.macro(gm, "Club", 99);
    for (const message of gm.game.messages.contents) await gm.act(() => message.delete());
    for (const thug of ["Thug 1", "Thug 2"]) {
      await hitHand(gm, thug);
      await gm.card().applyAll(FAILED);
    }
    expect(drops(gm, "Thug 1")).toEqual(["Dropped: Club"]);
    expect(drops(gm, "Thug 2")).toEqual(["Dropped: Auto Pistol"]);
  });

  test("is the one that was held at the roll, however long the hit waits", async () => {
    const { gm } = await openTable();
    await hitHand(gm, "Thug 1");
    await ways.macro(gm, "Club", 99);
    await gm.card(0).applyAll(FAILED);
    expect(drops(gm, "Thug 1")).toEqual(["Dropped: Auto Pistol"]);
  });

  test("may be one that the sheet lacks", async () => {
    const { gm } = await openTable();
    await ways.chat(gm, "Crowbar", 99);
    await hitHand(gm, "Thug 1");
    await gm.card().applyAll(FAILED);
    expect(drops(gm, "Thug 1")).toEqual(["Dropped: Crowbar"]);
  });

  test("is told from its namesake, and is still on the ground under a new name", async () => {
    const { table, gm } = await openTable();
    const thug = gm.actor("Thug 1");
    const copy = { ...item(gm, "Thug 1", "Auto Pistol").toObject(), _id: undefined };
    const [second] = await gm.act(() => thug.createEmbeddedDocuments("Item", [copy]));
    await gm.select("Thug 1");
    await gm.target("Rook");
    await gm.act(() => gm.client.host.attack(gm.client, thug, second, { audience: "public" }), { d100: 99 });
    await hitHand(gm, "Thug 1");
    await gm.card().applyAll(FAILED);
    expect(drops(gm, "Thug 1")).toEqual(["Dropped: Auto Pistol (2)"]);
    await table.after(gm.actor("Thug 1").items.get(second.id).update({ name: "Old Faithful" }));
    expect(await warningFor(gm, "Thug 1", "Auto Pistol")).toBeUndefined();
    expect(await warningFor(gm, "Thug 1", "Old Faithful")).toBe("Dropped: Auto Pistol (2)");
  });

  test("is known from a d20 system's attack roll, and a spell's damage does not replace it", async () => {
    const { gm } = await openTable({ ruleset: "house" });
    const axe = { ...item(gm, "Orc 1", "Axe").toObject(), _id: undefined };
    await gm.act(() => gm.actor("Orc 1").createEmbeddedDocuments("Item", [{ ...axe, name: "Javelin" }]));
    await gm.select("Orc 1");
    await gm.target("Fighter");
    await gm.attack("Javelin", { dice: { d20: 1 } });
    await gm.chat("/r 2d6 # Fireball damage");
    await gm.declare({ attacker: "Fighter", targets: ["Orc 1"], damage: "9" });
    await gm.card().set("Part", "Right arm");
    expect(gm.card().offers(/^Dropped: Javelin/)).toBe(true);
  });
});

describe("dropping a weapon", () => {
  test("is of the item that the GM picks, also after an Overrule and an Undo", async () => {
    const { gm } = await openTable();
    await hitHand(gm, "Thug 1");
    await gm.card().set(HELD, "Club");
    await gm.card().applyAll({ d100: 6 });
    await gm.card().press("Overrule: failed");
    expect(drops(gm, "Thug 1")).toEqual(["Dropped: Club"]);
    expect(await warningFor(gm, "Thug 1", "Club")).toBe("Dropped: Club");
    expect(await warningFor(gm, "Thug 1", "Auto Pistol")).toBeUndefined();
    await gm.card().undo();
    expect(drops(gm, "Thug 1")).toEqual([]);
    await gm.card().applyAll();
    expect(drops(gm, "Thug 1")).toEqual(["Dropped: Club"]);
  });

  test.for([
    ["by the off hand", (gm) => gm.card().set("Part", "Left hand")],
    ["of no weapon, by the GM's word", (gm) => gm.card().set(HELD, "None")],
    [
      "by somebody with no weapon",
      async (gm) => {
        for (const name of ["Club", "Auto Pistol"]) await gm.act(() => item(gm, "Thug 1", name).delete());
      },
    ],
  ])("%s is only reported", async ([, prepare]) => {
    const { gm } = await openTable();
    await hitHand(gm, "Thug 1");
    await prepare(gm);
    await gm.card().applyAll(FAILED);
    expect(gm.card().text).toContain("Dropped an item");
    expect(gm.icons("Thug 1")).toEqual([]);
  });

  test("by the off hand is of a second weapon if the GM says so", async () => {
    const { gm } = await openTable();
    await hitHand(gm, "Thug 1", "Left hand");
    await gm.card().set(HELD, "Club");
    await gm.card().applyAll(FAILED);
    expect(drops(gm, "Thug 1")).toEqual(["Dropped: Club"]);
  });

  test("of a weapon that is gone is refused", async () => {
    const { gm } = await openTable();
    await hitHand(gm, "Thug 1");
    [...gm.card().control(HELD).options].find(({ text }) => text === "Club").value = "gone";
    await gm.card().set(HELD, "Club");
    expect(gm.warnings).toEqual(["That weapon is no longer on the sheet."]);
  });
});

describe("a hit on a weapon in Equestria", () => {
  const open = () => openTable({ ruleset: "equestria", settings: { "equestria-weaponCondition": true } });
  const levitate = (gm) =>
    gm.declare({
      attacker: "Unicorn",
      targets: ["Raider 1"],
      weapon: "10mm Pistol",
      values: { grip: "telekinesis" },
      dice: { d100: 90 },
    });

  async function shoot(gm, part, damage = "20") {
    await gm.declare({ attacker: "Raider 1", targets: ["Unicorn"], damage, values: { base: 200 }, dice: { d100: 6 } });
    await gm.card().set("Part", part);
  }

  function unicorn(gm) {
    const worn = gm.actor("Unicorn").items.filter(({ system }) => system.wear > 0);
    return {
      wear: Object.fromEntries(worn.map(({ name, system }) => [name, system.wear])),
      drops: drops(gm, "Unicorn"),
      grenades: item(gm, "Unicorn", "Frag Grenade").system.qty,
    };
  }
  const WHOLE = { wear: {}, drops: [], grenades: 3 };

  test("wears and drops the rifle that was aimed at, and Undo restores it", async () => {
    const { gm } = await open();
    await shoot(gm, "Rifle or shotgun");
    await gm.card().applyAll(FAILED);
    expect(unicorn(gm)).toEqual({ ...WHOLE, wear: { "Hunting Rifle": 2 }, drops: ["Disarmed: Hunting Rifle"] });
    expect(await warningFor(gm, "Unicorn", "Hunting Rifle")).toBe("Disarmed: Hunting Rifle");
    expect(await warningFor(gm, "Unicorn", "10mm Pistol")).toBeUndefined();
    await gm.card().undo();
    expect(unicorn(gm)).toEqual(WHOLE);
  });

  test("wears and drops the item that the GM picks", async () => {
    const { gm } = await open();
    await shoot(gm, "Rifle or shotgun", "10");
    await gm.card().set(HELD, "Combat Knife");
    await gm.card().applyAll(FAILED);
    expect(unicorn(gm)).toEqual({ ...WHOLE, wear: { "Combat Knife": 1 }, drops: ["Disarmed: Combat Knife"] });
  });

  test("finds no weapon while the one in hand lies on the ground", async () => {
    const { gm } = await open();
    await shoot(gm, "Pistol or SMG");
    await gm.card().applyAll(FAILED);
    await shoot(gm, "Pistol or SMG");
    expect(gm.card().text).toContain("no weapon to hit");
  });

  test.for([
    ["its switch", (card) => card.set("Explosive weapon", true)],
    ["picking the grenade", (card) => card.set(HELD, "Frag Grenade")],
  ])("that is explosive by %s blows up one grenade, with its whole dice", async ([, choose]) => {
    const { gm } = await open();
    await shoot(gm, "Pistol or SMG");
    await choose(gm.card());
    expect(gm.card().control("Explosive weapon").checked).toBe(true);
    expect(gm.card().offers(/^Remove/)).toBe(false);
    await gm.card().applyAll(FAILED);
    expect(gm.card(1).text).toMatch(/Frag Grenade → Unicorn.*A blast of 10 ft/);
    expect(gm.card(1).controls).toContain("Damage (5d10)");
    await gm.card(0).press(/^Remove Frag Grenade/);
    expect(unicorn(gm)).toEqual({ ...WHOLE, grenades: 2 });
    await gm.card(0).undo();
    expect(unicorn(gm)).toEqual(WHOLE);
  });

  test("gives the grenade back, on the ground, when its explosion is overruled", async () => {
    const { table, gm } = await open();
    await shoot(gm, "Pistol or SMG");
    await gm.card().set("Explosive weapon", true);
    await gm.card().applyAll(FAILED);
    await gm.card(0).press(/^Remove Frag Grenade/);
    const luck = () =>
      [...gm.card(0).element.querySelectorAll("button")].find(({ dataset }) =>
        dataset.request?.includes('"explosion"'),
      );
    await table.after(luck().click());
    expect(unicorn(gm)).toEqual({ ...WHOLE, drops: ["Disarmed: Frag Grenade"] });
    expect(gm.card(0).offers(/^Remove/)).toBe(false);
    await table.after(luck().click());
    expect(unicorn(gm)).toEqual(WHOLE);
    expect(gm.card(0).offers(/^Remove Frag Grenade/)).toBe(true);
  });

  test("calls for Magic where the weapon was last held by telekinesis, unless the GM says otherwise", async () => {
    const { gm } = await open();
    await levitate(gm);
    await shoot(gm, "Pistol or SMG");
    expect(gm.card().text).toMatch(/Save: roll \d+ or less \(Magic/);
    await gm.card().set("Held by telekinesis", false);
    expect(gm.card().text).toMatch(/Save: roll \d+ or less \(Strength/);
  });

  test("a maimed horn drops what telekinesis held, and breaks no spell in the headline", async () => {
    const { gm } = await open();
    await shoot(gm, "Horn", "10");
    await gm.card().applyAll();
    expect(gm.card().text).not.toContain("Spell broken");
    await levitate(gm);
    await shoot(gm, "Horn", "60");
    await gm.card().applyAll();
    expect(drops(gm, "Unicorn")).toEqual(["Disarmed: 10mm Pistol"]);
  });

  test.for([
    ["telekinesis", "Wielded by", "Telekinesis"],
    ["a spell", "Kind of attack", "Spell"],
  ])("the Attack window warns against %s with a maimed horn, and offers no chance", async ([, field, choice]) => {
    const { gm, player } = await open();
    await gm.updateActor("Unicorn", { "system.locations.horn.wounds": 6 });
    await player.target("Raider 1");
    const window = await player.open("attack", "Unicorn");
    expect(window.text).not.toContain("Without a horn");
    await window.set(field, choice);
    expect(window.text).toContain("Unicorn cannot make this attack. Without a horn");
    expect(window.text).not.toMatch(/[1-9]\d*%/);
  });
});
