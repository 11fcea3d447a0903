import { expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const chanceIn = (attack) => attack.within(".hitloc-chance").text;

async function hurt(gm, victim, part, damage, dice) {
  await gm.wound(victim, part, damage);
  await gm.card().applyAll(dice);
}

test("a row's modifiers fill themselves, can be switched off, and are the card's", async () => {
  const { gm, player } = await openTable({ cards: "N" });
  await gm.setStamina("Rook", 27);
  await gm.act(() => gm.actor("Thug 1").toggleStatusEffect("sf-prone"));
  const attack = await player.open("attack", "Rook");
  expect(chanceIn(attack)).toBe("45%");
  await attack.set("Prone target: −5", false);
  await attack.set("Modifier", 7);
  expect(chanceIn(attack)).toBe("57%");
  await attack.press("Attack", { d100: 58 });
  expect(gm.card().text).toContain("Rolled 58 against 57 (was 60)");
  expect(gm.card().text).toContain("Not counted: Prone target");
});

test("a chance given to the API gains nothing, and one from the sheet does", async () => {
  const { gm } = await openTable({ cards: "N" });
  await gm.setStamina("Rook", 27);
  const shot = { attacker: "Rook", targets: ["Thug 1"], weapon: "Laser Pistol", dice: { d100: 90 } };
  await gm.declare({ ...shot, values: { chance: 60 } });
  expect(gm.card().text).toContain("Rolled 90 against 60");
  await gm.declare(shot);
  expect(gm.card().text).toContain("Rolled 90 against 50 (was 60)");
});

test("a dropped weapon is named, holds its next attack for the GM, and is picked up by its owner", async () => {
  const { table, gm, player } = await openTable();
  await hurt(gm, "Rook", "right-hand", 6, { d100: 99 });
  expect(player.icons("Rook")).toEqual(["Dropped: Laser Pistol"]);
  const warning = "Rook should not be attacking (Dropped: Laser Pistol)";
  expect((await player.open("attack", "Rook")).text).toContain(warning);

  await gm.setSetting("automation", "automatic");
  await player.attack("Laser Pistol", { dice: { d100: 15, d10: [1, 1] } });
  await player.bump.pick("chest");
  expect(gm.card().text).toContain(warning);
  expect(table.stamina("Thug 1")).toBe(45);

  await (await player.open("body", "Rook")).press("Pick up");
  expect(player.icons("Rook")).toEqual([]);
});

test.for(["R", "M", "N"])("the wrong hand and half Stamina each cost a sheet's attack 10, once (%s)", async (cards) => {
  const { gm, player } = await openTable({ cards });
  await hurt(gm, "Rook", "right-arm", 28, { d10: 9 });
  await player.attack("Laser Pistol", { dice: { d100: 55 } });
  expect(gm.card().text).toContain("Rolled 55 against 60");
});

test("the penalty leaves the sheet with its condition", async () => {
  const { gm } = await openTable({ cards: "M" });
  const bonus = () => gm.actor("Rook").system.combatProfile.rangedBonus;
  await hurt(gm, "Rook", "right-arm", 28, { d10: 9 });
  expect(bonus()).toBe(-10);
  await gm.card().undo();
  expect(bonus()).toBe(0);
});

test("a numbed leg's reminder gives the distance that is left, and opens the Attack window", async () => {
  const { gm, player } = await openTable({ cards: "N" });
  await hurt(gm, "Rook", "right-leg", 28, { d100: 1, d10: 9 });
  await gm.combat("nextRound");
  await gm.combat("nextTurn");
  const reminder = player.notice("Rook's turn");
  expect(reminder.text).toContain("Can walk 5 m and run 15 m");
  await reminder.press("Attack");
  expect(player.window("attack").text).toContain("Laser Pistol");
});

test("in foe-rpg a blinded eye reaches the sheet's rolls, and its attack once", async () => {
  const { table, gm, player } = await openTable({ system: "foe-rpg" });
  await gm.target("Unicorn");
  await gm.aimAt("Raider 1", "eye");
  await gm.declare({
    attacker: "Raider 1",
    targets: ["Unicorn"],
    damage: "16",
    values: { base: 200 },
    dice: { d100: 6 },
  });
  await gm.card().applyAll();
  const { effects } = gm.actor("Unicorn").items.get("hitlocPenalties0").system;
  expect(effects).toContainEqual({ type: "attrRoll", target: "per", value: -50, when: "" });
  const weapon = gm.actor("Unicorn").items.find(({ type }) => type === "weapon");
  await player.attack(weapon.name, { dice: { d100: 3 } });
  const [shot] = table.flagged("card").at(-1).data.shots;
  expect(shot.values.flat).toBe(-25);
  expect(shot.situationalModifiers.filter(({ on }) => on)).toEqual([]);
});

test("the GM's attackers each take their nearest enemy", async () => {
  const { gm } = await openTable();
  const attack = await gm.open("attack", "Thug 1", "Thug 2");
  expect(attack.control("Target of Thug 1").value).toBe(gm.token("Rook").uuid);
  await attack.set("Target of Thug 2", "Yazirian");
  await attack.press("All 2 attack", { d100: [99, 99] });
  expect(gm.card().text).toMatch(/Thug 1 → Rook.*Thug 2 → Yazirian/);
});
