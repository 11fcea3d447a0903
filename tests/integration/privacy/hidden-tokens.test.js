import { describe, expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const EQUESTRIA = { ruleset: "equestria" };
const change = (gm, name, data) => gm.act(() => gm.token(name).update(data));
const giveStatus = (gm, name, status) => gm.act(() => gm.actor(name).toggleStatusEffect(status));
const shoot = (tab, target, values, d100 = 20) =>
  tab.declare({
    attacker: "Unicorn",
    targets: [target],
    damage: "20",
    values: { base: 90, ...values },
    dice: { d100 },
  });

function roles(table) {
  const [{ bystanders }] = table.flagged("card").at(-1).data.shots;
  return Object.fromEntries(bystanders.map(({ name, role }) => [name, role]));
}

test.for([
  ["standing", () => {}, "line", "area"],
  ["dead", (gm) => giveStatus(gm, "Earth Pony", "dead"), undefined, "area"],
  ["unconscious", (gm) => giveStatus(gm, "Earth Pony", "unconscious"), undefined, "area"],
  ["prone", (gm) => giveStatus(gm, "Earth Pony", "prone"), undefined, "area"],
  ["hidden", (gm) => change(gm, "Earth Pony", { hidden: true }), undefined, "area"],
  ["on another level", (gm) => change(gm, "Earth Pony", { level: "cellar0000000000" }), undefined, undefined],
  ["far above", (gm) => change(gm, "Earth Pony", { elevation: 200 }), undefined, undefined],
])("an ally between shooter and target who is %s", async ([, prepare, inShot, inBlast]) => {
  const { table, gm, player } = await openTable({ ...EQUESTRIA, core: 14 });
  await prepare(gm);
  await shoot(player, "Raider 2");
  expect(roles(table)["Earth Pony"]).toBe(inShot);
  await shoot(player, "Raider 2", { blast: 30 });
  expect(roles(table)["Earth Pony"]).toBe(inBlast);
});

describe("a player sees nothing of a hidden token", () => {
  test("in a blast: no row, no line of the summary and no die", async () => {
    const { gm, player } = await openTable({ ...EQUESTRIA, settings: { "equestria-randomLocation": true } });
    await change(gm, "Alicorn", { hidden: true });
    await shoot(player, "Raider 1", { blast: 22 });
    expect(gm.card().text).toContain("Alicorn");
    const rows = (tab) => tab.card().texts(".hitloc-hit").length;
    expect(rows(player)).toBe(rows(gm) - 1);
    expect(player.card().text).not.toMatch(/Someone|Alicorn/);
    const { content, rolls } = player.game.messages.contents.at(-1);
    expect(content.match(/<p>/g).length).toEqual(rows(player));
    expect(rolls.length).toEqual(1 + rows(player));

    await change(gm, "Alicorn", { hidden: false });
    expect(rows(player)).toBe(rows(gm));
  });

  test("among the targets or the attackers of a volley", async () => {
    const { table, gm, player } = await openTable();
    await change(gm, "Thug 2", { hidden: true });
    const pairs = [
      ["Thug 1", "Rook"],
      ["Thug 2", "Rook"],
      ["Thug 3", "Thug 2"],
    ];
    const attacks = pairs.flatMap((pair) => table.attackRequest(...pair, { weapon: "Auto Pistol" }).attacks);
    await gm.act(() => gm.api.attack(attacks));
    expect(gm.card().texts("header strong")).toEqual(["3 attackers → 2 targets"]);
    expect(player.card().texts("header strong")).toEqual(["Thug 1 → Rook"]);
  });

  test("that their own attack hit, and is asked for no bump", async () => {
    const { gm, player } = await openTable();
    await change(gm, "Thug 2", { hidden: true });
    await player.declare({ attacker: "Rook", targets: ["Thug 2"], weapon: "Laser Pistol", dice: { d100: 15 } });
    expect(player.page.texts(".hitloc")).toEqual(["Rook Your attack is made. Only the GM sees the result."]);
    expect(gm.card().headline).toBe("Head");
  });

  test("that was deleted since", async () => {
    const { gm, player } = await openTable();
    await change(gm, "Thug 2", { hidden: true });
    await gm.wound("Thug 2", "chest", 1);
    await gm.act(() => gm.token("Thug 2").delete());
    expect(gm.cards.length).toBe(1);
    expect(player.cards).toEqual([]);
  });
});

test("a token with the secret disposition is not named", async () => {
  const { gm, player } = await openTable();
  await change(gm, "Thug 2", { disposition: -2 });
  await gm.wound("Thug 2", "chest", 1);
  expect(player.card().text).toContain("→ Someone");
  expect(player.game.messages.contents.at(-1).content).toBe("<p>Someone: Chest</p>");
});

test.for(["R", "M"])("the system's own card of a blind attack shows its roller no result (%s)", async (cards) => {
  const { gm, player } = await openTable({ cards });
  await player.attack("Laser Pistol", { audience: "blind", dice: { d100: 37 } });
  expect(gm.messages[0]).toContain("37");
  expect(player.page.texts(".message-content")).toEqual(["Your attack is made. Only the GM sees the result."]);
});
