import { expect, test } from "vitest";
import { openTable } from "../../../support/open-table.js";

const edit = (gm, weapon, changes) => gm.act(() => gm.actor("Rook").items.getName(weapon).update(changes));

test("a dial that may or may not multiply the dice is a doubt for the GM", async () => {
  const { gm, player } = await openTable({ cards: "R" });
  await edit(gm, "Laser Pistol", { "system.damageFormula": "2d10" });
  await player.attack("Laser Pistol", { dice: { d100: 15 } });
  expect(gm.card().text).toContain("Laser Pistol is set to 2 SEU");
});

test("a stun mode deals no damage, though the weapon has a formula", async () => {
  const { gm, player } = await openTable({ cards: "M" });
  await edit(gm, "Electrostunner", { "system.damageFormula": "4d10" });
  await player.attack("Electrostunner", { dice: { d100: 15 } });
  expect(gm.card().control("Damage dice").value).toBe("");
});

test.for([
  ["N", 88],
  ["M", 100],
])("in %s a hit of 12 leaves a robot's Stamina at %i", async ([cards, stamina]) => {
  const { table, gm } = await openTable({ cards });
  const numbers = () => {
    const { structuralPoints, abilities } = table.sheet("Robot").system;
    return { structure: structuralPoints.value, stamina: abilities.sta.value };
  };
  await gm.wound("Robot", "chest", 12);
  await gm.card().applyAll();
  expect(numbers()).toEqual({ structure: 88, stamina });
  await gm.card().undo();
  expect(numbers()).toEqual({ structure: 100, stamina: 100 });
});

test.for([
  ["Pirate", "human"],
  ["Security Robot", "machine"],
])("an NPC of type %s in starfrontiers is a %s, without a doubt", async ([type, plan]) => {
  const { table, gm, player } = await openTable({ system: "starfrontiers" });
  await gm.updateActor("Thug 1", { "system.type": type });
  await player.attack("Laser Pistol", { dice: { d100: 15 } });
  const [{ target, remarks }] = table.flagged("card")[0].data.shots;
  expect(target.plan).toEqual(plan);
  expect(remarks).toEqual([]);
});
