import { describe, expect, test } from "vitest";
import { CORES, openTable } from "../../support/open-table.js";
import { openPf2e } from "../../support/pf2e-table.js";

const WHY = "Why no hit card?";

/** Asks on a message, by default the newest that is not the module's, and gives the answer. */
async function why(gm, message) {
  const all = gm.game.messages.contents;
  const isOurs = ({ flags }) => flags["hit-locations"]?.card ?? flags["hit-locations"]?.notice;
  const { id } = message ?? all.findLast((each) => !isOurs(each));
  const shown = [...gm.page.element.querySelectorAll(".chat-message")];
  await gm.menu(shown.findIndex(({ dataset }) => dataset.messageId === id)).press(WHY);
  expect(gm.game.messages.size, "messages").toBe(all.length + 1);
  expect(gm.messages.at(-1), "a blank or a key").not.toMatch(/[{}]|HITLOC/);
  return gm.messages.at(-1);
}

describe("a plain roll", () => {
  test.for(CORES)("in v%i lacks the word, the dice or a target, and only the GM is told", async (core) => {
    const { gm, player } = await openTable({ core, system: "worldbuilding" });
    await player.chat("/r 1d100cs<=80", { d100: 35 });
    expect(player.menu().text).not.toContain(WHY);
    expect(await why(gm)).toMatch(/does not have the word “attack”.*To get a card now/);
    await player.chat("/r 1d6 # attack");
    expect(await why(gm)).toMatch(/not the dice of an attack under the ruleset “Star Frontiers/);
    await player.target();
    await player.chat("/r 1d100cs<=80 # attack", { d100: 35 });
    expect(await why(gm)).toContain("Whoever rolled had no target");
    expect(player.messages.join()).not.toContain(WHY);
  });

  test("that lacked the word of its time is not said to have had no target", async () => {
    const { gm, player } = await openTable({ system: "worldbuilding" });
    await player.chat("/r 1d100cs<=80 # zap", { d100: 35 });
    await gm.setSetting("attackWord", "");
    expect(await why(gm)).toContain("is empty");
    await gm.setSetting("attackWord", "zap");
    expect(await why(gm)).toMatch(/Either whoever rolled had no target, or .* had these settings/);
  });
});

describe("an attack from the sheet", () => {
  const shoot = (player, d100) => player.attack("Laser Pistol", { dice: { d100 } });

  test("missed, which a GM who joins later is told too", async () => {
    const { table, gm, player } = await openTable();
    await shoot(player, 99);
    expect(await why(await table.reload(gm))).toContain("The attack missed");
  });

  test("had its card deleted, or cancelled by another module", async () => {
    const { table, gm, player } = await openTable();
    await shoot(player, 5);
    expect(gm.menu(0).text, "with a card").not.toContain(WHY);
    expect(gm.menu().text, "on the card").not.toContain(WHY);
    await table.cardView(table.flagged("card")[0].id).delete();
    expect(await why(gm)).toMatch(/card, which was deleted.*To get a card now/);
    gm.client.globals.Hooks.on("hit-locations.preLocate", () => false);
    await shoot(player, 5);
    expect(await why(gm)).toContain("cancelled the card");
  });

  test("was made with no GM online", async () => {
    const { table, gm, player } = await openTable();
    await table.leave(gm);
    await shoot(player, 5);
    expect(await why(await table.join(gm.user))).toMatch(/No GM was online.*still waiting/);
  });

  test("belongs to another ruleset", async () => {
    const { gm, player } = await openTable({ settings: { ruleset: "fuzion" } });
    await shoot(player, 5);
    expect(await why(gm)).toMatch(/not read under the ruleset “Fuzion/);
  });

  test.for(["cyberpunk2020", "foe-rpg"])("in %s is switched off", async (system) => {
    const { gm, player } = await openTable({ system, settings: { sheetAttacks: false } });
    await player.attack(player.client.user.character.items.find(({ type }) => type === "weapon").name);
    expect(await why(gm)).toContain("is off, so the game system handles this itself");
  });
});

describe("damage that the game system applies", () => {
  async function rollDamage(tab, item, dice) {
    const { client } = tab;
    const actor = client.canvas.tokens.controlled.at(-1).actor;
    const { id } = await tab.act(() => client.host.damage(client, actor, actor.items.getName(item), {}), dice);
    return tab.table.cardView(id);
  }

  test("in dnd5e is not applied yet, then too light, and after a reload is not guessed at", async () => {
    const { table, gm, player } = await openTable({ system: "dnd5e" });
    await player.attack("Longsword", { dice: { d20: 15 } });
    const roll = await rollDamage(player, "Longsword", { d8: 1 });
    expect(await why(gm)).toContain("none has been applied from this message");
    await roll.press("Apply to Orc 1");
    expect(await why(gm)).toMatch(/Orc 1, 4 damage: The hit was not critical, aimed or heavy/);
    expect(await why(await table.reload(gm))).toContain("what became of its damage is not known");
  });

  test("in dnd5e is of an area, is extra damage with no hit, or is on a body with no parts", async () => {
    const { gm, player } = await openTable({ system: "dnd5e", settings: { "house-locate": "all" } });
    await rollDamage(player, "Fireball", { d6: Array(8).fill(1) });
    expect(await why(gm)).toContain("This is area damage");
    await gm.select("Rogue");
    await gm.target("Orc 1");
    await (await rollDamage(gm, "Sneak Attack", { d6: [1, 1] })).press("Apply to Orc 1");
    expect(await why(gm)).toContain("Orc 1, 2 damage: This is extra damage");
    await gm.updateActor("Orc 1", { "system.details.type.value": "ooze" });
    await (await rollDamage(player, "Longsword", { d8: 1 })).press("Apply to Orc 1");
    expect(await why(gm)).toContain("has only one part");
  });

  test("through midi-qol is explained on its card", async () => {
    const { gm, player } = await openTable({ system: "dnd5e", release: "6-midi" });
    await player.attack("Longsword", { dice: { d20: 15, d8: 1 } });
    const card = gm.game.messages.contents.find(({ rolls }) => rolls.length > 0);
    expect(await why(gm, card)).toContain("Orc 1, 4 damage: The hit was not critical");
  });

  test("in pf2e has a reason for each target, on the roll and on the message of the damage", async () => {
    const game = await openPf2e({ "house-locate": "all", "house-victims": "npcs" });
    await game.roll("Fighter", "Longsword", "Orc 1", { d8: 1 });
    await game.apply(["Orc 1", "Fighter"], { dice: { d20: 10 } });
    const answer = await why(
      game.gm,
      game.newest(({ context }) => context?.type === "damage-roll"),
    );
    expect(answer).toMatch(/Orc 1, \d+ damage: This hit has a card/);
    expect(answer).toMatch(/Fighter, \d+ damage: The setting .* leaves this target out/);
    const taken = game.newest(({ appliedDamage }) => appliedDamage?.uuid === game.gm.actor("Fighter").uuid);
    expect(await why(game.gm, taken)).toContain("leaves this target out");
  });
});

describe("damage in a game system without an adapter", () => {
  test("waits for the bar, is not critical, or saw no drop in time", async () => {
    const { table, gm, player } = await openTable({ system: "d20", settings: { "house-locate": "critical" } });
    await player.chat("/r 4 # Longsword");
    expect(await why(gm)).toContain("within a minute of the roll");
    await gm.takeOffBar("Orc 2", 4);
    expect(await why(gm)).toContain("Orc 2, 4 damage: The hit was neither critical nor aimed");
    await player.chat("/r 5 # Longsword");
    await table.clock.run(61_000);
    expect(await why(gm)).toContain("No loss of hit points was matched");
  });

  test("that the module takes keeps the reason of its time", async () => {
    const settings = { "house-health": "module", "house-locate": "major" };
    const { gm, player } = await openTable({ system: "d20", settings });
    await player.chat("/r 1d4 # damage", { d4: 1 });
    await gm.setSetting("house-locate", "all");
    expect(await why(gm)).toMatch(/not critical, aimed or heavy.*To get a card now/);
  });
});
