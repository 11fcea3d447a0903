import { describe, expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const SAVED_HURT = { damage: 10, part: "body", save: { stat: "rs", success: "none" } };
const statusOn = (tab) => tab.card().texts(".hitloc-status");

describe("a waiting card names whom it waits for", () => {
  test("the GM, who is not told to wait for themselves", async () => {
    const { gm, player } = await openTable();
    await gm.wound("Thug 1", "chest", 5);
    expect(statusOn(gm)).toEqual(["Waiting for you to apply"]);
    expect(statusOn(player)).toEqual(["Waiting for the GM"]);
  });

  test("the GM, without telling a player that a sheet lacks a number", async () => {
    const { gm, player } = await openTable({ system: "worldbuilding" });
    await gm.wound("Thug 1", "chest", 5);
    expect(statusOn(gm)).toEqual(["Waiting for you to enter a number"]);
    expect(statusOn(player)).toEqual(["Waiting for the GM"]);
    await gm.card().press("Remember");
    expect(gm.warnings).toEqual(["Type the number first."]);
  });

  test("the player who is to save against direct damage, which Apply all says too, and the GM can roll it", async () => {
    const { table, gm, player } = await openTable({ settings: { saves: "player" } });
    await gm.hurt(["Rook"], SAVED_HURT);
    await gm.card().applyAll();
    expect(gm.warnings).toEqual(["1 hit still waits for Player to roll a save."]);
    expect(statusOn(gm)).toEqual(["Waiting for Player to roll a save"]);
    expect(statusOn(player)).toEqual(["Waiting for you to roll a save"]);
    await gm.card().press(/^Save to avoid/, { d100: 99 });
    expect(statusOn(player)).toEqual(["Waiting for the GM"]);
    await gm.card().applyAll();
    expect(table.stamina("Rook")).toBe(45);
    expect(statusOn(gm)).toEqual([]);
  });

  test("the player whose save is left once the damage is applied, and the GM once they have left", async () => {
    const { table, gm, player } = await openTable({ settings: { saves: "player" } });
    await gm.wound("Rook", "right-leg", 6);
    await gm.card().applyAll();
    expect(statusOn(gm)).toEqual(["Waiting for Player to roll a save"]);
    expect(statusOn(player)).toEqual(["Waiting for you to roll a save"]);
    await table.leave(player);
    expect(statusOn(gm)).toEqual(["Waiting for you to apply the rest"]);
    await gm.card().applyAll({ d100: 99 });
    expect(table.conditions("Rook")).toEqual(["prone"]);
  });

  test("the GM for a bump whose player has left, until they are back", async () => {
    const { table, gm, player } = await openTable();
    await player.attack("Laser Pistol", { dice: { d100: 52 } });
    expect(statusOn(gm)).toEqual(["Waiting for Player to pick the part"]);
    await table.leave(player);
    expect(statusOn(gm)).toEqual(["Waiting for you to pick the part for an absent player"]);
    expect(statusOn(await table.join("player"))).toEqual(["Waiting for you to pick the part"]);
  });

  test("each of several, on the front of a folded volley", async () => {
    const { gm } = await openTable({ settings: { saves: "player" } });
    await gm.hurt(["Rook", "Thug 1"], SAVED_HURT);
    expect(gm.card().texts("p.hitloc-status")).toEqual([
      "Waiting for Player to roll a save",
      "Waiting for you to apply",
    ]);
  });
});

describe("in automatic mode, a save that waits for a player", () => {
  const open = () => openTable({ settings: { saves: "player", automation: "automatic" } });

  test("against direct damage is rolled when they leave", async () => {
    const { table, gm, player } = await open();
    await gm.hurt(["Rook"], SAVED_HURT);
    expect(table.stamina("Rook")).toBe(55);
    await gm.act(() => table.close(player), { d100: 99 });
    expect(table.stamina("Rook")).toBe(45);
  });

  test.for(["they leave", "they leave while no GM is there", "the GM takes saves over"])(
    "after the damage is rolled when %s",
    async (when) => {
      const { table, gm, player } = await open();
      await gm.wound("Rook", "right-leg", 6);
      expect(table.conditions("Rook")).toEqual([]);
      table.hub.dice.force({ d100: 99 });
      if (when.includes("no GM")) await table.leave(gm);
      if (when.includes("leave")) await table.leave(player);
      else await gm.setSetting("saves", "gm");
      if (when.includes("no GM")) await table.join("gm");
      expect(table.conditions("Rook")).toEqual(["prone"]);
      expect(table.stamina("Rook")).toBe(49);
    },
  );
});

describe("a press is answered", () => {
  test("when another module cancels the hit, the attack or the hurt", async () => {
    const { gm } = await openTable();
    await gm.wound("Thug 1", "chest", 5);
    for (const hook of ["preApply", "preLocate"]) gm.client.hooks.on(`hit-locations.${hook}`, () => false);
    await gm.card().applyAll();
    await (await gm.open("attack", "Thug 1")).press("Attack");
    const hurt = await gm.open("hurt", "Thug 1");
    await hurt.set("Damage dice", 3);
    await hurt.press("Deal damage");
    expect(gm.warnings).toEqual([
      "1 hit still waits for you to decide on what another module cancelled.",
      "Another module cancelled it.",
      "Another module cancelled it.",
    ]);
  });

  test("when another GM was quicker", async () => {
    const { table, gm } = await openTable();
    const other = await table.join("gm2");
    await gm.wound("Thug 1", "chest", 5);
    await gm.act(() => [gm, other].forEach((tab) => tab.card().button("Apply all").click()));
    expect([...gm.notices, ...other.notices]).toEqual(["Nothing was left to do."]);
  });

  test("when time passes and nothing ends", async () => {
    const { gm } = await openTable();
    await gm.command("aftermath");
    await gm.notice("After the fight").press("An hour");
    expect(gm.notices).toEqual(["That time has passed."]);
  });

  test("when a sheet's miss is resolved as an attack", async () => {
    const { gm, player } = await openTable();
    await player.attack("Laser Pistol", { dice: { d100: 94 } });
    await gm.menu().press("Use as an attack roll");
    expect(gm.warnings).toEqual([expect.stringContaining("needs no hit card")]);
  });
});

describe("a card's front", () => {
  const front = (tab) => tab.card().within("summary").text;

  test("has the roll and the chance of an aimed miss", async () => {
    const { player } = await openTable();
    await player.aimAt("Rook", "head");
    await player.attack("Laser Pistol", { dice: { d100: 78 } });
    expect(front(player)).toMatch(/^Miss Rolled 78 against \d+ \(was 80\)/);
  });

  test("has the roll and the chance of a sheet's failure that steady aim turns into a hit", async () => {
    const { player } = await openTable();
    const window = await player.open("aim", "Rook");
    await window.set("Steady aim", true);
    await window.press("Aim my next attack");
    await player.attack("Laser Pistol", { dice: { d100: 85 } });
    expect(front(player)).toContain("Rolled 85 against 95 (was 80)");
  });

  test("gives the shooter each target's share of a burst", async () => {
    const { table, player } = await openTable();
    await table.pullDownWalls();
    const burst = {
      damage: "2d10",
      values: { burst: true, chance: 50, skill: 0 },
      dice: { d100: 15, d10: [5, 5, 5, 5] },
    };
    await player.declare({ attacker: "Rook", targets: ["Thug 1", "Thug 2", "Thug 3"], ...burst });
    expect(player.card().texts("summary .hitloc-dice > :last-child")).toEqual(["7 of 20", "7 of 20", "6 of 20"]);
  });
});

test("a group takes cover though the answer to its first write is lost", async () => {
  const { table, gm } = await openTable();
  const names = ["Thug 1", "Thug 2", "Thug 3"];
  const window = await gm.open("cover", ...names);
  table.hub.loseAnswer({ seat: gm.name, type: "ActiveEffect" });
  await window.press(/^Full cover/);
  await table.reload(gm);
  expect(names.filter((name) => table.conditions(name).includes("cover"))).toEqual(names);
});

test("healing the dead again after an Undo brings a new offer to revive", async () => {
  const { gm } = await openTable();
  const situationalModifiers = () => gm.messages.filter((text) => text.includes("Revive Thug 1?"));
  await gm.wound("Thug 1", "chest", 50);
  await gm.card().applyAll();
  await gm.heal(["Thug 1"], { amount: 20, name: "First aid" });
  await gm.notice("First aid").undo();
  await gm.heal(["Thug 1"], { amount: 20 });
  expect(situationalModifiers()).toHaveLength(2);
  expect(gm.notice("Revive Thug 1?").offers("Revive")).toBe(true);
});

describe("Deal this roll as damage", () => {
  const warningFor = async (gm, index) => {
    await gm.menu(index).press("Deal this roll as damage");
    return gm.window("hurt").texts(".hitloc-warning");
  };

  test("warns while damage from that roll is not undone", async () => {
    const { gm } = await openTable();
    await gm.chat("/r 2d10 # Acid");
    await gm.select("Thug 2");
    expect(await warningFor(gm, 0)).toEqual([]);
    await gm.window("hurt").press("Deal damage");
    await gm.card().applyAll();
    expect(await warningFor(gm, 0)).toEqual([expect.stringContaining("already on a card for Thug 2")]);
    await gm.card().undo();
    expect(await warningFor(gm, 0)).toEqual([]);
  });

  test("warns of a damage roll that has a hit card of its own", async () => {
    const { gm } = await openTable({ system: "d20", settings: { "house-health": "module" } });
    await gm.select("Fighter");
    await gm.target("Orc 1");
    await gm.chat("/r 1d8 # damage");
    await gm.card().applyAll();
    expect(await warningFor(gm, 0)).toEqual([expect.stringContaining("already on a card for Orc 1")]);
  });
});

test("a roll's flavour is read as HTML", async () => {
  const { gm } = await openTable();
  await gm.chat("/r 2d10");
  await gm.act(() => gm.game.messages.contents[0].update({ flavor: "<b>Dragon&rsquo;s</b><i>breath</i> &#233;" }));
  await gm.menu().press("Deal this roll as damage");
  expect(gm.window("hurt").control("Name").value).toBe("Dragon’s breath é");
});

test("the Attack window follows the laser's dial", async () => {
  const { player } = await openTable();
  const window = await player.open("attack", "Rook");
  expect(window.control("Damage dice").value).toBe("2d10");
  const laser = player.actor("Rook").items.getName("Laser Pistol");
  await player.act(() => laser.update({ "system.ammo.variableSetting.current": 5 }));
  expect(window.control("Damage dice").value).toBe("5d10");
});

test("an attack that a writer just missed is not late, though its roller's clock is slow", async () => {
  const { table, gm, player } = await openTable({ settings: { automation: "automatic" } });
  player.client.hooks.on("preCreateChatMessage", (message) => {
    message.updateSource({ timestamp: message.timestamp - 600_000 });
  });
  table.hub.hold({ seat: gm.name, type: "ChatMessage" });
  await player.act(() => void player.attackFromSheet("Rook", "Laser Pistol", ["Thug 1"]), { d100: 15, d10: [2, 2] });
  await table.reload(gm);
  await player.bump.pick("chest");
  expect(table.stamina("Thug 1")).toBe(41);
});

test.for([
  ["an automatic card", ({ gm }) => gm.wound("Thug 1", "chest", 5)],
  ["a miss", ({ player }) => player.attack("Laser Pistol", { dice: { d100: 94 } })],
  ["a healing", ({ gm }) => gm.heal(["Rook"], { amount: 1 })],
])("%s is not updated while its pop-up is being drawn", async ([, play]) => {
  const seats = await openTable({ settings: { automation: "automatic" } });
  const { table } = seats;
  const first = {};
  table.onWrite = ({ type, action }) => type === "ChatMessage" && (first[action] ??= table.clock.now);
  await play(seats);
  expect(first.update - first.create).toBeGreaterThanOrEqual(300);
});

test("a typed attack at somebody in armour asks for its kind of damage on the card's front", async () => {
  const { table, gm } = await openTable({ cards: "N" });
  await gm.wound("Guard", "chest", 10);
  const before = table.stamina("Guard");
  expect(gm.card().control("Damage type").closest("details")).toBe(null);
  await gm.card().set("Damage type", "Bullets and blows");
  await gm.card().applyAll();
  expect(before - table.stamina("Guard")).toBe(5);
});
