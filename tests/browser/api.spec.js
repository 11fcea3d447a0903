import { readFileSync } from "node:fs";
import { applyAll, attack, card, cards, pick, stamina, uuidOf, wound } from "./play.js";
import { expect, test } from "./table.js";

const manual = readFileSync(new URL("../../docs/api.md", import.meta.url), "utf8");
const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);

// What an example logs is in the comment at the end of that line.
for (const [index, code] of examples.entries()) {
  test(`example ${index + 1} in the manual prints what it says`, async ({ table }) => {
    const { gm } = await table.open({ seats: "gm", ...(code.includes("registerHost") && { system: "worldbuilding" }) });
    await gm.select("Rook");
    await gm.target("Thug 1");
    await table.force({ d100: 15 });
    const printed = await gm.evaluate(`(async () => {
      const printed = [];
      const console = { log: (...values) => printed.push(values.map(String).join(" ")) };
      ${code}
      return printed;
    })()`);
    const promised = [...code.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, line]) => line);
    expect(promised).not.toEqual([]);
    expect(printed).toEqual(promised);
  });
}

test("the hooks tell of a sheet's attack in order, in the GM's tab only", async ({ table }) => {
  const { gm, player } = await table.open();
  for (const seat of [gm, player]) {
    await seat.evaluate(() => {
      window.heard = [];
      for (const hook of ["preLocate", "locate", "preApply", "apply"])
        Hooks.on(`hit-locations.${hook}`, (data) => void window.heard.push({ hook, ...data }));
    });
  }
  await player.attack("Laser Pistol", { dice: { d100: 15, d10: [3, 3] } });
  await pick(player, "head");
  await applyAll(gm, { d100: 99 });
  const victim = await uuidOf(gm, "Thug 1");
  expect(await gm.evaluate(() => window.heard)).toMatchObject([
    { hook: "preLocate", shots: [{ target: victim, weapon: "Laser Pistol", roll: 15 }] },
    { hook: "locate", rolled: "chest", part: undefined, choices: ["head", "chest", "abdomen"] },
    { hook: "locate", part: "head", damage: 6 },
    { hook: "preApply", victim, conditions: [] },
    { hook: "apply", conditions: ["dazed"] },
  ]);
  expect(await player.evaluate(() => window.heard)).toEqual([]);
});

test("a cancelled Apply leaves the hit waiting, and a cancelled attack keeps the sheet's damage button", async ({
  table,
}) => {
  const { gm, player } = await table.open();
  await wound(gm, "Thug 1", "chest", 5);
  await gm.evaluate(() => ["preLocate", "preApply"].forEach((hook) => Hooks.on(`hit-locations.${hook}`, () => false)));
  await applyAll(gm);
  expect(await stamina(gm, "Thug 1")).toBe(45);
  await expect(card(gm)).toContainText("Waiting for the GM");
  await player.attack("Laser Pistol", { dice: { d100: 15 } });
  await expect(cards(gm)).toHaveCount(1);
  await expect(player.locator('[data-action="rollWeaponDamage"]')).toHaveCount(1);
});

test("a refused call rejects in plain words", async ({ table }) => {
  const { gm, player } = await table.open();
  await expect(attack(player, { attacker: "Thug 1", targets: ["Rook"] })).rejects.toThrow(
    "Only its owner or a GM can do that.",
  );
  await expect(attack(player, { attacker: "Rook", targets: [], values: { skill: 99 } })).rejects.toThrow(
    "Skill level must be a whole number from 0 to 10",
  );
  await expect(player.evaluate(() => game.modules.get("hit-locations").api.attack({}))).rejects.toThrow(
    "attack: attacker",
  );
  await expect(player.evaluate(() => game.modules.get("hit-locations").api.passTime(6))).rejects.toThrow("Only a GM");
  await expect(cards(gm)).toHaveCount(0);
});
