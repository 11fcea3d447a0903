import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CORES, openTable } from "../../../support/open-table.js";

const HP = "system.attributes.hp.value";
const TAKES = { "house-health": "module" };
/** Rolls of the d20 for the location. */
const [HEAD, CHEST] = [20, 10];
const head = { id: "head", name: "Head", like: "head", region: "head", rolls: [1, 6], multiplier: 2 };
const plan = { id: "own-head", name: "Head", ruleset: "house", races: [], parts: [head] };
/** Every hit is on a head that doubles it. */
const ALL_HEAD = { plans: { version: 1, plans: [plan] }, "house-plan": plan.id };

const open = (settings, options) => openTable({ system: "d20", settings, ...options });
const hp = (table, name) => table.sheet(name).system.attributes.hp.value;
const wounds = (tab, name) => tab.api.wounds(tab.token(name).uuid);
const offers = (table) =>
  table.flagged("notice").flatMap(({ data: { kind, name, amount } }) => (kind === "drop" ? { name, amount } : []));
const shots = (table) => table.flagged("card").flatMap(({ data }) => data.shots ?? []);
const hits = (table) => shots(table).map(({ target, damage }) => ({ victim: target.name, amount: Number(damage) }));
const take = (tab, name, amount, d20 = CHEST) => tab.takeOffBar(name, amount, { d20 });

describe("a drop of a bar after somebody else's roll", () => {
  test.for(CORES)("in v%i is a hit on that token for that amount, whatever the roll's words", async (core) => {
    const { table, gm, player } = await open({}, { core });
    await player.chat("/r 8 # Langschwert - Schadenswurf");
    expect(gm.cards).toEqual([]);
    await take(gm, "Orc 2", 4);
    expect(hits(table)).toEqual([{ victim: "Orc 2", amount: 4 }]);
    expect(player.card().text).toMatch(/Fighter → Orc 2.*Chest/);
    expect(wounds(gm, "Orc 2")).toEqual({ chest: 4 });
    expect(wounds(gm, "Orc 1")).toEqual({});
    expect(hp(table, "Orc 2")).toBe(16);
    expect(offers(table)).toEqual([]);
  });

  test("on a hidden token tells the roller nothing", async () => {
    const { table, gm, player } = await open();
    await gm.act(() => gm.token("Orc 2").update({ hidden: true }));
    await player.chat("/r 8 # Longsword");
    await take(gm, "Orc 2", 8);
    expect(hits(table)).toEqual([{ victim: "Orc 2", amount: 8 }]);
    expect(player.page.text).not.toContain("Your attack is made");
  });

  test("is a hit when a player types it on their own sheet, once for their two tabs", async () => {
    const { table, gm, player } = await open();
    await table.join("player");
    await gm.select("Orc 1");
    await gm.chat("/r 7 # Axe");
    await player.updateActor("Fighter", { [HP]: 23 });
    expect(hits(table)).toEqual([{ victim: "Fighter", amount: 7 }]);
    expect(offers(table)).toEqual([]);
  });

  test("comes from the system's own button, at each of several victims", async () => {
    const { table, gm, player } = await open();
    const fighter = player.actor("Fighter");
    const { client } = player;
    await player.act(() => client.host.damage(client, fighter, fighter.items.getName("Longsword"), {}), { d8: 1 });
    await gm.select("Orc 1", "Orc 2");
    await gm.act(() => gm.client.host.cardButton(gm.client, { action: "applyDamage", amount: "4" }));
    expect(hits(table)).toEqual(["Orc 1", "Orc 2"].map((victim) => ({ victim, amount: 4 })));
    expect(shots(table).map(({ weapon }) => weapon)).toEqual(["Longsword", "Longsword"]);
  });

  test("is told apart for each actor of one update", async () => {
    const { table, gm, player } = await open();
    await player.chat("/r 9");
    const updates = Object.entries({ Rogue: 9, Golem: 56 }).map(([name, left]) => ({
      _id: gm.actor(name).id,
      [HP]: left,
    }));
    await gm.act(() => gm.client.globals.Actor.updateDocuments(updates));
    expect(hits(table)).toEqual([
      { victim: "Rogue", amount: 9 },
      { victim: "Golem", amount: 4 },
    ]);
  });

  test("belongs to the roll of that amount, though another came in between", async () => {
    const { table, gm, player } = await open();
    await player.chat("/r 4 # Longsword");
    await gm.select("Wolf");
    await gm.chat("/r 3 # Bite");
    for (const amount of [4, 3]) await take(gm, "Orc 1", amount);
    expect(shots(table).map(({ attacker }) => attacker.name)).toEqual(["Fighter", "Wolf"]);
  });

  test("is a hit though the GM reloaded in between", async () => {
    const { table, gm, player } = await open();
    await player.chat("/r 4");
    await take(await table.reload(gm), "Orc 1", 4);
    expect(hits(table)).toEqual([{ victim: "Orc 1", amount: 4 }]);
  });

  test("is as private as the roll", async () => {
    const { gm, player } = await open();
    await gm.select("Wolf");
    await gm.act(() =>
      gm.client.host.damage(gm.client, gm.actor("Wolf"), gm.actor("Wolf").items.contents[0], { audience: "gm" }),
    );
    await take(gm, "Orc 1", 2);
    expect(gm.cards).toHaveLength(1);
    expect(player.cards).toEqual([]);
  });

  test("is what the bar lost on the way to 0, and nothing for somebody who is there already", async () => {
    const { table, gm, player } = await open();
    for (const amount of [15, 6]) {
      await player.chat(`/r ${amount}`);
      await take(gm, "Wolf", amount);
    }
    expect(hits(table)).toEqual([{ victim: "Wolf", amount: 11 }]);
    expect(offers(table)).toEqual([]);
  });

  test("is not aimed by an aim that was taken after the roll", async () => {
    const { gm, player } = await open();
    await player.chat("/r 4");
    await player.aimAt("Fighter", "head");
    await take(gm, "Orc 1", 4);
    expect(wounds(gm, "Orc 1")).toEqual({ chest: 4 });
    expect(gm.icons("Fighter")).toHaveLength(1);
  });

  describe("while a card still asks for the 4 more of a head's multiplier", () => {
    async function headHit() {
      const seats = await open(ALL_HEAD);
      await seats.player.chat("/r 4");
      await take(seats.gm, "Orc 1", 4);
      return seats;
    }

    test.for([4, 7, 8, 9])("is a new hit, if a later roll of %i is taken as 4", async (total) => {
      const { table, gm, player } = await headHit();
      await player.chat(`/r ${total}`);
      await take(gm, "Orc 1", 4);
      expect(hits(table).map(({ amount }) => amount)).toEqual([4, 4]);
    });

    test("is a new hit, if a later roll empties the bar", async () => {
      const { table, gm, player } = await headHit();
      await gm.updateActor("Orc 1", { [HP]: 3 });
      await player.chat("/r 12");
      await take(gm, "Orc 1", 12);
      expect(hits(table).map(({ amount }) => amount)).toEqual([4, 3]);
    });

    test("is those 4, after a roll that cannot explain them", async () => {
      const { table, gm, player } = await headHit();
      await player.chat("/r 17");
      await take(gm, "Orc 1", 4);
      expect({ hits: hits(table).length, offers: offers(table) }).toEqual({ hits: 1, offers: [] });
    });
  });

  test("is half of a roll, though a Hurt of another amount came in between", async () => {
    const { table, gm, player } = await open();
    await player.chat("/r 8");
    await gm.hurt(["Orc 1"], { damage: 6, part: "chest" });
    for (const amount of [4, 6]) await take(gm, "Orc 1", amount);
    expect(hits(table).map(({ amount }) => amount)).toEqual([6, 4]);
    expect(offers(table)).toEqual([]);
  });

  test("is one hit, when the GM also takes what the part's multiplier adds", async () => {
    const { table, gm, player } = await open(ALL_HEAD);
    await player.chat("/r 4");
    await take(gm, "Orc 1", 4);
    expect(gm.card().text).toContain("4 more");
    await take(gm, "Orc 1", 4);
    expect({ hits: hits(table).length, offers: offers(table) }).toEqual({ hits: 1, offers: [] });
    expect({ hp: hp(table, "Orc 1"), wounds: wounds(gm, "Orc 1") }).toEqual({ hp: 12, wounds: { head: 8 } });
  });

  test("asks somebody who has dropped to 0 for no save", async () => {
    const { gm, player } = await open();
    await player.chat("/r 11");
    await take(gm, "Wolf", 11, HEAD);
    expect(wounds(gm, "Wolf")).toEqual({ head: 11 });
    expect(gm.card().text).not.toMatch(/Stunned|Unconscious/);
  });

  test("is read from a bar that the system derives", async () => {
    const { table, gm, player } = await openTable({ system: "custom-system-builder", ruleset: "house" });
    await player.chat("/r 6");
    await gm.updateActor("Thug 1", { "system.props.stamina": "39" });
    expect(hits(table)).toEqual([{ victim: "Thug 1", amount: 6 }]);
  });
});

describe("any other drop", () => {
  test("is one offer that only the GM sees, and a hit once they take it up", async () => {
    const { table, gm, player } = await open();
    await take(gm, "Orc 1", 4);
    expect(offers(table)).toEqual([{ name: "Orc 1", amount: 4 }]);
    expect(player.messages).toEqual([]);
    expect(gm.cards).toEqual([]);
    table.hub.dice.clear();
    await gm.notice("took 4").press("Roll hit location", { d20: HEAD });
    expect(wounds(gm, "Orc 1")).toEqual({ head: 4 });
    expect(hp(table, "Orc 1")).toBe(16);
    expect(gm.notice("took 4").offers("Roll hit location")).toBe(false);
  });

  test.for([
    ["after the victim's own roll", async ({ gm }) => gm.select("Orc 1").then(() => gm.chat("/r 3"))],
    ["over a minute after a roll", ({ table, player }) => player.chat("/r 3").then(() => table.clock.run(60_000))],
    ["after a roll that has hit already", ({ gm, player }) => player.chat("/r 3").then(() => take(gm, "Orc 1", 3))],
    [
      "after a roll that was deleted",
      ({ gm, player }) => player.chat("/r 3").then(() => gm.act(() => gm.game.messages.contents[0].delete())),
    ],
  ])("is an offer %s", async ([, before]) => {
    const seats = await open();
    await before(seats);
    const earlier = hits(seats.table);
    await take(seats.gm, "Orc 1", 3);
    expect(offers(seats.table)).toEqual([{ name: "Orc 1", amount: 3 }]);
    expect(hits(seats.table)).toEqual(earlier);
  });

  test("is not offered for somebody whose wounds get no location", async () => {
    const { table, gm } = await open({ "house-victims": "characters" });
    for (const name of ["Orc 1", "Fighter"]) await take(gm, name, 3);
    expect(offers(table)).toEqual([{ name: "Fighter", amount: 3 }]);
  });

  test("bothers nobody while no GM is online", async () => {
    const { table, gm, player } = await open();
    await table.leave(gm);
    await take(player, "Fighter", 3);
    expect(player.notices).toEqual([]);
  });
});

describe("nothing comes of", () => {
  test.for([
    ["a roll that is never applied", () => {}],
    ["healing", (gm) => gm.updateActor("Orc 1", { [HP]: 25 })],
    ["a lower maximum", (gm) => gm.updateActor("Orc 1", { "system.attributes.hp": { value: 12, max: 12 } })],
    ["an edit of the actor that tokens copy", (gm) => gm.act(() => gm.token("Orc 1").baseActor.update({ [HP]: 12 }))],
  ])("%s", async ([, act]) => {
    const { table, gm, player } = await open();
    await player.chat("/r 8 # Longsword - Damage Roll");
    await act(gm);
    expect({ hits: hits(table), offers: offers(table) }).toEqual({ hits: [], offers: [] });
  });

  test("the Undo of a healing, which lowers the bar", async () => {
    const { table, gm, player } = await open();
    await take(gm, "Orc 1", 9);
    const healing = table.cardView(await gm.heal(["Orc 1"], { amount: "5" }));
    await player.chat("/r 5");
    await healing.undo();
    expect(hp(table, "Orc 1")).toBe(11);
    expect(hits(table)).toEqual([]);
    expect(offers(table)).toHaveLength(1);
  });

  test.for([4, 2])("taking %i off for a Hurt card of 4, as that card asks", async (amount) => {
    const { table, gm, player } = await open();
    await player.chat("/r 9");
    await gm.hurt(["Orc 1"], { damage: 4, part: "chest" });
    await gm.card().applyAll();
    await take(gm, "Orc 1", amount);
    expect({ hits: hits(table), offers: offers(table) }).toEqual({
      hits: [{ victim: "Orc 1", amount: 4 }],
      offers: [],
    });
    expect(hp(table, "Orc 1")).toBe(20 - amount);
  });

  test("applying a roll that was located from its menu", async () => {
    const { table, gm, player } = await open();
    await player.chat("/r 4");
    await player.menu().press("Roll hit location", { d20: CHEST });
    await take(gm, "Orc 1", 4);
    expect(hits(table)).toHaveLength(1);
    await take(gm, "Orc 1", 4);
    expect(hits(table)).toHaveLength(1);
    expect(offers(table)).toHaveLength(1);
  });
});

/** Opens the d20 cast under another game system's id, with these numbers on every bar. */
async function openAs(id, bar, settings) {
  const { table, gm, player } = await open({}, { tabs: { gm: { isModuleOn: false }, player: { isModuleOn: false } } });
  if (bar) for (const actor of gm.game.actors) await table.after(actor.update({ "system.attributes.hp": bar }));
  for (const [key, value] of Object.entries({ welcomed: false, ...settings }))
    table.hub.store.data.settings[`hit-locations.${key}`] = value;
  for (const tab of [gm, player]) await table.leave(tab);
  const { seat } = table.practice;
  table.practice.seat = (...args) => {
    const client = seat(...args);
    Object.assign(client.globals.game.system, { id, title: id });
    return client;
  };
  return { table, gm: await table.join("gm"), player: await table.join("player") };
}

describe("a bar that counts upwards", () => {
  const WOUNDS = { value: 0, max: 3 };

  test("is recognised on the first run: a rise is a hit in its own steps, and a fall heals", async () => {
    const { table, gm, player } = await openAs("swade", WOUNDS);
    expect(gm.notice("is ready").control("The token's bar shows").value).toBe("up");
    await player.chat("/r 13 # Long Sword Damage");
    await gm.act(() => gm.actor("Orc 1").update({ [HP]: 1 }), { d20: HEAD });
    expect(hits(table)).toEqual([{ victim: "Orc 1", amount: 1 }]);
    expect(gm.card().text).toContain("Stunned");
    expect(gm.card().text).not.toContain("Unconscious");
    await player.chat("/r 5 # Healing");
    await gm.updateActor("Orc 1", { [HP]: 0 });
    expect(wounds(gm, "Orc 1")).toEqual({});
    expect({ hits: hits(table).length, offers: offers(table) }).toEqual({ hits: 1, offers: [] });
  });

  test("is lowered by Heal, also at a mapped path", async () => {
    const paths = { version: 1, paths: { hp: HP, maxHp: "system.attributes.ac.value" } };
    const { table, gm } = await openAs("swade", { value: 2, max: 3 }, { barCounts: "up", paths });
    await gm.heal(["Orc 1"], { amount: "1" });
    expect(hp(table, "Orc 1")).toBe(1);
  });

  test("is not assumed where the bars are full", async () => {
    const { gm } = await open({ welcomed: false });
    expect(gm.notice("is ready").control("The token's bar shows").value).toBe("down");
  });
});

test.for([
  ["wfrp4e", "system"],
  ["cyberpunk-red-core", "system"],
  ["cyberpunk-red-core", "module"],
])("%s keeps its own locations (house-health: %s), and the welcome card says so", async ([id, keeper]) => {
  const { table, gm, player } = await openAs(id, undefined, { "house-health": keeper });
  expect(gm.notice("is ready").text).toContain("has hit locations of its own");
  await take(gm, "Orc 2", 3);
  await player.chat("/r 8 # Damage");
  await take(gm, "Orc 1", 8);
  expect({ hits: hits(table), offers: offers(table) }).toEqual({ hits: [], offers: [] });
});

const { samples } = JSON.parse(readFileSync(`${import.meta.dirname}/../../../fixtures/other-systems.json`, "utf8"));

test.for(samples)("the sample $id gives its right result", async (sample) => {
  const { system, bar, by, rollerTargets, message, laterUpdate, applied = [], right } = sample;
  const { table, gm, player } = await openAs(system, bar);
  const { ChatMessage, Roll } = player.client.globals;
  const rolled = ({ rolls = [] }) =>
    Promise.all(
      rolls.map(async ({ formula, terms }) => {
        for (const { faces, results } of terms)
          table.hub.dice.force({ [`d${faces}`]: results.map(({ result }) => result) });
        return JSON.stringify(await new Roll(formula).evaluate());
      }),
    );
  await player.target(...rollerTargets);
  const speaker = laterUpdate ? {} : ChatMessage.getSpeaker({ actor: player.actor(by) });
  const rolls = await rolled(message);
  const posted = await player.act(() => ChatMessage.create({ ...message, speaker, rolls }));
  if (laterUpdate) {
    await table.clock.run(120_000);
    await table.after(posted.update({ rolls: await rolled(laterUpdate) }));
  }
  for (const { actor, amount } of applied) await take(gm, actor, amount);
  expect({ hits: hits(table), offers: offers(table) }).toEqual({ hits: right.locations, offers: [] });
});

describe("where the module takes the damage", () => {
  async function rolled(amount = 8, settings = {}) {
    const seats = await open({ ...TAKES, ...settings });
    await seats.player.chat(`/r ${amount} # Longsword - Damage Roll`, { d20: CHEST });
    return seats;
  }
  const applyAll = (gm) => gm.card().applyAll({ d20: 20 });

  test.for([
    "2d4+2 # Potion heals damage",
    "1d8+3 # Cure Wounds (damage)",
    "1d8[healing] # Damage/Healing",
    "2d6 # Damage reduction",
    "3d6 # Save against damage",
    "1d20+5 # Damage control",
    "1d6 # Temporary hit points against damage",
  ])("/r %s is not taken for damage", async (roll) => {
    const { gm, player } = await open(TAKES);
    await player.chat(`/r ${roll}`);
    expect(gm.cards).toEqual([]);
  });

  test("points that the GM takes by hand before Apply count once, and Undo gives them back", async () => {
    const { table, gm } = await rolled();
    await take(gm, "Orc 1", 8);
    await applyAll(gm);
    expect({ hp: hp(table, "Orc 1"), wounds: wounds(gm, "Orc 1") }).toEqual({ hp: 12, wounds: { chest: 8 } });
    await gm.card().undo();
    expect(hp(table, "Orc 1")).toBe(20);
  });

  test.for([30, 23])("points taken by hand from %i of 20 leave their whole wound", async (start) => {
    const { table, gm, player } = await open(TAKES);
    await gm.updateActor("Orc 1", { [HP]: start });
    await player.chat("/r 8 # Longsword - Damage Roll", { d20: CHEST });
    await gm.updateActor("Orc 1", { [HP]: start - 8 });
    await applyAll(gm);
    expect({ hp: hp(table, "Orc 1"), wounds: wounds(gm, "Orc 1") }).toEqual({ hp: start - 8, wounds: { chest: 8 } });
    await gm.card().undo();
    expect(hp(table, "Orc 1")).toBe(start);
  });

  test.for([8, 12])("%i points that the GM takes by hand after Apply are given back, once", async (amount) => {
    const { table, gm } = await rolled(amount);
    await applyAll(gm);
    await take(gm, "Orc 1", amount);
    expect(hp(table, "Orc 1")).toBe(20 - amount);
    expect(wounds(gm, "Orc 1")).toEqual({ chest: amount });
    expect(gm.messages.at(-1)).toContain("was reversed");
    await take(gm, "Orc 1", 8);
    expect(hp(table, "Orc 1")).toBe(12 - amount);
    await gm.card().undo();
    expect(hp(table, "Orc 1")).toBe(12);
  });

  test("other points stay lost, and get no card or offer", async () => {
    const { table, gm } = await rolled();
    await take(gm, "Orc 1", 3);
    await applyAll(gm);
    await take(gm, "Orc 1", 2);
    await take(gm, "Orc 2", 8);
    expect(["Orc 1", "Orc 2"].map((name) => hp(table, name))).toEqual([7, 12]);
    expect({ hits: hits(table).length, offers: offers(table) }).toEqual({ hits: 1, offers: [] });
  });

  test("a second hit of the same amount is not taken for the first, taken by hand", async () => {
    const { table, gm, player } = await rolled(4);
    await applyAll(gm);
    await player.chat("/r 4 # Longsword - Damage Roll");
    await applyAll(gm);
    expect(hp(table, "Orc 1")).toBe(12);
  });
});
