import { describe, expect, test } from "vitest";
import { openTable } from "../../../support/open-table.js";

const EQUESTRIA = { ruleset: "equestria" };
const HEAD = "system.locations.head.wounds";

async function callShot(player, part, damage, { victim = "Raider 1", values } = {}) {
  await player.target(victim);
  await player.aimAt("Unicorn", part);
  const shot = { attacker: "Unicorn", targets: [victim], damage: String(damage), values: { base: 200, ...values } };
  await player.declare({ ...shot, dice: { d100: 6 } });
}

/** Presses a button in the Body window's row for a condition. */
async function pressOn(gm, condition, button, dice) {
  const body = await gm.open("body", "Raider 1");
  const index = body.texts(".hitloc-list > li").findIndex((text) => text.startsWith(condition));
  expect(index, condition).not.toBe(-1);
  await body.within(".hitloc-list > li", index).press(button, dice);
}

describe("gear", () => {
  const canteens = (gm) => gm.actor("Raider 1").items.getName("Canteen")?.system.qty;
  const stock = (gm, qty) =>
    gm.act(() => gm.game.actors.getName("Raider").items.getName("Canteen").update({ "system.qty": qty }));
  const removals = (card) => card.buttons.filter((name) => name.startsWith("Remove Canteen"));

  test("35 damage to saddlebags takes three of a stack, and Undo gives three back", async () => {
    const { gm, player } = await openTable(EQUESTRIA);
    await stock(gm, 3);
    await callShot(player, "saddlebags", 35);
    for (const left of [2, 1, 0]) {
      expect(removals(gm.card())).toHaveLength(left + 1);
      const button = [...gm.card().element.querySelectorAll("button")].find((each) =>
        each.textContent.includes("Remove"),
      );
      await gm.act(() => button.click());
      expect(canteens(gm)).toBe(left);
    }
    await gm.card().undo();
    expect(canteens(gm)).toBe(3);
  });

  test.for([1, null])("two cards cannot both take the only canteen, of quantity %s", async (qty) => {
    const { table, gm, player } = await openTable(EQUESTRIA);
    await stock(gm, qty);
    for (let shot = 0; shot < 2; shot++) {
      await callShot(player, "saddlebags", 10);
      await gm.card().applyAll();
    }
    const stale = JSON.parse(gm.card(1).button(/^Remove Canteen/).dataset.request);
    await gm.card(0).press(/^Remove Canteen/);
    expect(removals(gm.card(1))).toEqual([]);
    expect(gm.card(1).text).toContain("Canteen is no longer there");

    const button = gm.card(1).button("Undo");
    button.dataset.request = JSON.stringify(stale);
    await table.after(button.click());
    expect(gm.warnings).toEqual(["Canteen is no longer there to lose."]);
    await gm.card(0).undo();
    expect(canteens(gm)).toBe(qty);
    expect(removals(gm.card(1))).toHaveLength(1);
  });

  test("an empty bag and an empty hand lose nothing", async () => {
    const { table, gm, player } = await openTable(EQUESTRIA);
    await table.pullDownWalls();
    await callShot(player, "saddlebags", 35, { victim: "Alicorn" });
    expect(gm.card().text).toContain("nothing inside");
    expect(gm.card().text).not.toContain("Items damaged");
    await callShot(player, "pistol", 10, { victim: "Alicorn" });
    expect(gm.card().text).toContain("no weapon");
    expect(gm.card().offers(/^Disarmed/)).toBe(false);

    await callShot(player, "left-arm", 10, { victim: "Minotaur" });
    expect(gm.card().offers(/^Disarmed/)).toBe(true);
    await gm.act(() => gm.actor("Minotaur").items.getName("Combat Knife").delete());
    expect(gm.card().offers(/^Disarmed/)).toBe(false);
  });
});

describe("a blinded eye", () => {
  const names = (gm) =>
    gm
      .icons("Raider 1")
      .map((name) => name.replace(/ \(.*/, ""))
      .sort();

  async function blind(damage = 14) {
    const { gm, player } = await openTable(EQUESTRIA);
    await callShot(player, "eye", damage);
    await gm.card().applyAll();
    return { gm, player };
  }

  test("cripples the head once, even with three wounds", async () => {
    const { gm } = await blind(20);
    expect(names(gm).filter((name) => name === "Crippled: Head")).toHaveLength(1);
    await gm.card().undo();
    expect(names(gm)).toEqual([]);
  });

  test.for([
    ["healed by one wound", (gm) => gm.updateActor("Raider 1", { [HEAD]: 2 })],
    ["healed in full", (gm) => gm.updateActor("Raider 1", { [HEAD]: 0 })],
    ["treated for blindness", (gm) => pressOn(gm, "Blinded", "Treat")],
    ["treated for incapacitation", (gm) => pressOn(gm, "Incapacitated", "Treat")],
  ])("%s calls for no roll and loses no eye, and incapacitates for two rounds", async ([, attend]) => {
    const { gm } = await blind(20);
    await attend(gm);
    await gm.combat("nextRound");
    expect(names(gm)).toContain("Incapacitated");
    expect((await gm.open("body", "Raider 1")).offers(/^Roll Endurance/)).toBe(false);
    expect(gm.window("body-window").text).not.toContain("pass out");
    await gm.combat("nextRound");
    expect(names(gm)).not.toContain("Incapacitated");
    await gm.act(() => gm.api.passTime(3600));
    expect(gm.notice("Time is up").isShown).toBe(false);
  });

  test("keeps its two rounds when the roll is passed early", async () => {
    const { gm } = await blind();
    await (await gm.open("body", "Raider 1")).press(/^Roll Endurance/, { d100: 6 });
    await gm.updateActor("Raider 1", { [HEAD]: 0 });
    expect(names(gm)).toContain("Incapacitated");
    await gm.combat("nextRound", 2);
    expect(names(gm)).toEqual([]);
  });

  test("has a harder roll once the torso is crippled", async () => {
    const { gm } = await blind();
    const body = await gm.open("body", "Raider 1");
    expect(body.offers(/^Roll Endurance.*30/)).toBe(true);
    await gm.updateActor("Raider 1", { "system.locations.torso.wounds": 3 });
    await body.press(/^Roll Endurance\D*6\D/, { d100: 20 });
    expect(names(gm)).toContain("Unconscious");
    await pressOn(gm, "Blinded", "Treat");
    expect(names(gm)).not.toContain("Unconscious");
  });
});

describe("cardiac arrest", () => {
  test("after a critical failure is due when the round ends, wherever the victim's turn is", async () => {
    const { gm, player } = await openTable(EQUESTRIA);
    await callShot(player, "heart", 15);
    await gm.card().applyAll({ d100: 99 });
    const { combat } = gm.game;
    await gm.combat("nextTurn", combat.turns.length - 1 - combat.turn);
    expect(gm.notice("Time is up").isShown).toBe(false);
    await gm.combat("nextTurn");
    await gm.notice("Time is up for Raider 1").press(/Dead/);
    expect(gm.defeated).toEqual(["Raider 1"]);
  });

  test("once treated leaves the victim awake", async () => {
    const { gm, player } = await openTable(EQUESTRIA);
    await callShot(player, "heart", 15);
    await gm.card().applyAll({ d100: 90 });
    expect(gm.icons("Raider 1")).toContain("Unconscious");
    await pressOn(gm, "Cardiac arrest", "Treat");
    expect(gm.icons("Raider 1")).toEqual(["Crippled: Torso"]);
  });
});

test("a maimed ear with a failed save is hard of hearing once, and for good", async () => {
  const { gm, player } = await openTable(EQUESTRIA);
  const hearing = () => gm.icons("Raider 1").filter((name) => /hearing|Deaf/.test(name));
  await callShot(player, "left-ear", 60);
  await gm.card().applyAll({ d100: 90, d4: 1 });
  expect(hearing()).toEqual(["Hard of hearing"]);
  await gm.combat("nextRound", 2);
  expect(hearing()).toEqual(["Hard of hearing"]);
  expect(gm.messages.filter((text) => /Hard of hearing.*ended/.test(text))).toEqual([]);
});

test("where both wings share one count, the card names both, as the token does", async () => {
  const { gm, player } = await openTable(EQUESTRIA);
  await callShot(player, "left-wing", 30, { victim: "Pegasus" });
  expect(gm.card().text).toMatch(/share one count.*Right wing: now Crippled.*Left wing: now Crippled/);
  await gm.card().applyAll();
  expect(gm.icons("Pegasus").sort()).toEqual(["Crippled: Left wing", "Crippled: Right wing", "Grounded"]);
});

test("the card shows the Luck roll of an ally beyond the target who is safe", async () => {
  const { player } = await openTable(EQUESTRIA);
  const shot = { attacker: "Unicorn", targets: ["Raider 2"], damage: "10", values: { base: 80 } };
  await player.declare({ ...shot, dice: { d100: [90, 12] } });
  expect(player.card().text).toContain("beyond the target, is safe: luck 12 is under 90");
});

describe("the note that an ally beyond the target is safe", () => {
  const NOTE = "Pegasus, beyond the target, is safe";
  const ways = {
    hidden: (token) => token.update({ hidden: true }),
    invisible: (token) => token.actor.toggleStatusEffect("invisible"),
    "hidden and deleted": async (token) => (await token.update({ hidden: true })).delete(),
  };

  async function missPastAlly() {
    const { gm, player } = await openTable(EQUESTRIA);
    const shot = { attacker: "Unicorn", targets: ["Raider 2"], damage: "10", values: { base: 80 } };
    await player.declare({ ...shot, dice: { d100: [90, 12] } });
    expect(player.card().text).toContain(NOTE);
    return { gm, player };
  }

  test.for(Object.keys(ways))("is the GM's alone once the ally is %s", async (way) => {
    const { gm, player } = await missPastAlly();
    await gm.act(() => ways[way](gm.token("Pegasus")));
    expect(player.card().text).not.toMatch(/Pegasus|beyond the target/);
    expect(gm.card().text).toContain(NOTE);
  });

  test("loses the ally's name with its nameplate", async () => {
    const { gm, player } = await missPastAlly();
    await gm.act(() => gm.token("Pegasus").update({ displayName: 0 }));
    expect(player.card().text).toContain("Someone, beyond the target, is safe");
  });
});

test("a grenade that skill cuts to a quarter shows its formula, since its faces do not add up to its damage", async () => {
  const { player } = await openTable(EQUESTRIA);
  await player.target("Raider 3");
  await player.attack("Frag Grenade", { dice: { d100: 9, d10: [2, 7, 4, 5, 5] } });
  expect(player.card().text).toMatch(/5d10.*0\.25\) = 5/);
});

describe("a GM's own plan", () => {
  const part = (name, like, roll, side) => {
    const id = name.toLowerCase().replaceAll(" ", "-");
    return { id, name, like, side, region: "chest", multiplier: 1, aim: 0, rolls: [roll, roll] };
  };
  const parts = [
    part("Body", "torso", 1),
    part("Left hind leg", "leg", 2, "left"),
    part("Left front leg", "leg", 3, "left"),
    part("Left middle leg", "leg", 4, "left"),
  ];
  const plans = [{ id: "beast", name: "Beast", ruleset: "equestria", races: ["Unicorn", "Griffin"], parts }];
  const open = () => openTable({ ...EQUESTRIA, settings: { plans: { version: 1, plans } } });
  const wounds = (gm, location) => gm.actor("Griffin").system.locations[location].wounds;

  test.for([
    ["body", "torso"],
    ["left-hind-leg", "rlLeg"],
    ["left-front-leg", "flLeg"],
  ])("gives %s the sheet's DT and wounds of %s", async ([id, location]) => {
    const { gm, player } = await open();
    await callShot(player, id, 40, { victim: "Griffin" });
    expect(gm.card().text).not.toContain(id);
    await gm.card().applyAll();
    expect(wounds(gm, location)).toBe(3);
    expect(gm.icons("Griffin")).toEqual([`Crippled: ${parts.find((each) => each.id === id).name}`]);
  });

  test("counts a part that the sheet has no place for by itself, under the same armour", async () => {
    const { gm, player } = await open();
    await callShot(player, "left-middle-leg", 40, { victim: "Griffin" });
    expect(gm.card().text).toContain("Wounds: Left middle leg +3");
    await gm.card().applyAll();
    const body = await gm.open("body", "Griffin");
    await body.pick("left-middle-leg");
    expect(body.control("Wounds: Left middle leg").value).toBe("3");
  });

  test("has the wounds that were kept under its own ids carried onto the sheet", async () => {
    const { table, gm } = await open();
    await gm.updateActor("Griffin", { "flags.hit-locations": { version: 1, numbers: { "wounds-body": 3 } } });
    const reloaded = await table.reload(gm);
    expect(wounds(reloaded, "torso")).toBe(3);
    expect(reloaded.icons("Griffin")).toEqual(["Crippled: Body"]);
  });
});
