import { describe, expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const CRITICALS = { settings: { "star-frontiers-criticals": true } };
const LASTING = { settings: { "star-frontiers-lastingInjuries": true } };
const DAY = 86_400;

const notices = (table, kind) => table.flagged("notice").filter(({ data }) => (data.reason ?? data.kind) === kind);
const setStatus = (gm, name, status) => gm.act(() => gm.actor(name).toggleStatusEffect(status));

async function hurt(gm, victim, part, damage, dice) {
  await gm.wound(victim, part, damage);
  await gm.card().applyAll(dice);
}

async function knockIntoComa(gm, victim) {
  await hurt(gm, victim, "head", 11, { d100: [1, 1, 100], d10: [1, 1] });
}

describe("the dead", () => {
  test("die once in a volley, and roll no saves afterwards", async () => {
    const { table, gm } = await openTable();
    await gm.setStamina("Thug 1", 10);
    const values = { chance: 95, skill: 0, shots: 5 };
    await gm.declare({
      attacker: "Thug 3",
      targets: ["Thug 1"],
      damage: "20",
      values,
      dice: { d100: [15, 15, 15, 15, 85] },
    });
    const dice = table.rolled.length;
    await gm.card().applyAll();
    expect(table.conditions("Thug 1")).toEqual(["dead"]);
    expect(table.rolled).toHaveLength(dice);
    expect(gm.card().text).toContain("already dead");
    expect((await gm.open("body", "Thug 1")).buttons.filter((name) => name === "Revive")).toHaveLength(1);
    await gm.card().undo();
    expect(table.stamina("Thug 1")).toBe(10);
    expect(table.conditions("Thug 1")).toEqual([]);
    expect(gm.defeated).toEqual([]);
  });

  test.for([
    [30, ["dead"]],
    [10, ["unconscious"]],
    [3, []],
  ])("whose killer is undone stay dead only by a later %i that is lethal itself", async ([damage, conditions]) => {
    const { table, gm } = await openTable();
    await gm.setStamina("Thug 1", 10);
    await hurt(gm, "Thug 1", "chest", 12);
    await hurt(gm, "Thug 1", "chest", damage);
    await gm.card(0).undo();
    expect(table.conditions("Thug 1")).toEqual(conditions);
    expect(notices(table, "revival")).toEqual([]);
  });

  test("by the GM's own status gain nothing", async () => {
    const { table, gm } = await openTable();
    await setStatus(gm, "Thug 1", gm.client.globals.CONFIG.specialStatusEffects.DEFEATED);
    await hurt(gm, "Thug 1", "right-leg", 30);
    expect(table.conditions("Thug 1")).toEqual([]);
  });

  test("are not asked to die of their coma", async () => {
    const { table, gm } = await openTable(CRITICALS);
    await knockIntoComa(gm, "Thug 1");
    expect(table.conditions("Thug 1")).toEqual(["coma"]);
    await hurt(gm, "Thug 1", "chest", 40);
    await gm.act(() => gm.api.passTime(DAY));
    expect(notices(table, "sequel")).toEqual([]);
    expect(table.conditions("Thug 1")).toEqual(["coma", "dead"]);
    await gm.card().undo();
    expect((await gm.open("body", "Thug 1")).buttons).toContain("Confirm: Dead");
  });

  test("lose a save that was still to roll, and get it back with their life", async () => {
    const { gm, player } = await openTable({ settings: { saves: "player" } });
    await hurt(gm, "Rook", "right-leg", 6);
    await hurt(gm, "Rook", "chest", 99);
    expect(player.card(0).text).not.toContain("Prone");
    await gm.card().undo();
    expect(player.card(0).text).toContain("Prone");
  });

  test("are offered revival only while their sheet allows it", async () => {
    const { gm } = await openTable();
    await hurt(gm, "Thug 5", "chest", 60);
    await gm.setStamina("Thug 5", 10);
    expect(gm.notice("Revive Thug 5").buttons).toEqual(["Revive"]);
    await hurt(gm, "Thug 5", "chest", 30);
    expect(gm.notice("Revive Thug 5").buttons).toEqual([]);
  });

  test("are defeated when they join the tracker", async () => {
    const { gm } = await openTable();
    await hurt(gm, "Thug 5", "chest", 60);
    const { id: tokenId, actorId, parent } = gm.token("Thug 5");
    await gm.act(() => gm.game.combat.createEmbeddedDocuments("Combatant", [{ tokenId, actorId, sceneId: parent.id }]));
    expect(gm.defeated).toEqual(["Thug 5"]);
  });

  test("of a critical are offered revival by healing, and by nothing else", async () => {
    const { table, gm } = await openTable(CRITICALS);
    await hurt(gm, "Thug 1", "abdomen", 3);
    await hurt(gm, "Thug 1", "head", 12);
    await hurt(gm, "Thug 1", "abdomen", 40);
    await gm.card().undo();
    await gm.card(0).undo();
    await gm.setStamina("Thug 1", 20);
    await table.reload(gm);
    expect(table.conditions("Thug 1")).toEqual(["dead"]);
    expect(notices(table, "revival")).toEqual([]);
    await table.tabs.at(-1).setStamina("Thug 1", 25);
    expect(notices(table, "revival")).toHaveLength(1);
  });
});

describe("a condition with several causes", () => {
  test("is one icon, and Undo removes only its own cause", async () => {
    const { table, gm } = await openTable();
    for (let hits = 0; hits < 2; hits++) await hurt(gm, "Thug 1", "right-leg", 6, { d100: 99 });
    expect(gm.icons("Thug 1")).toEqual(["Prone"]);
    await gm.card(0).undo();
    expect(gm.icons("Thug 1")).toEqual(["Prone"]);
    await gm.card(1).undo();
    expect(table.sheet("Thug 1").effects).toEqual([]);
  });

  test("shares the icon of a status set by hand, which Undo leaves and Stand up ends", async () => {
    const { gm } = await openTable({ system: "worldbuilding" });
    const body = await gm.open("body", "Thug 1");
    for (const stat of ["Maximum Stamina", "DEX"]) await body.set(stat, 45);
    await setStatus(gm, "Thug 1", "prone");
    await hurt(gm, "Thug 1", "right-leg", 6, { d100: 99 });
    expect(gm.icons("Thug 1")).toHaveLength(1);
    await gm.card().undo();
    expect(gm.icons("Thug 1")).toHaveLength(1);
    await gm.card().applyAll();
    await body.press("Stand up");
    expect(gm.icons("Thug 1")).toEqual([]);
  });

  test("lasts as long as the longest, and is said to end once", async () => {
    const { table, gm } = await openTable();
    await hurt(gm, "Thug 1", "right-arm", 23, { d10: 5 });
    await hurt(gm, "Thug 1", "right-arm", 23, { d10: 2 });
    const ended = () => gm.messages.filter((message) => message.includes("has ended")).length;
    await gm.combat("nextRound", 4);
    expect(table.conditions("Thug 1")).toEqual(["numbed right-arm"]);
    expect(ended()).toBe(0);
    await gm.combat("nextRound");
    expect(table.conditions("Thug 1")).toEqual([]);
    expect(ended()).toBe(1);
  });

  test("is as short as the other cause once the longest is undone", async () => {
    const { table, gm } = await openTable();
    await hurt(gm, "Thug 1", "right-arm", 23, { d10: 5 });
    await hurt(gm, "Thug 1", "right-arm", 23, { d10: 2 });
    await gm.card(0).undo();
    expect(table.marks("Thug 1").map(({ clock }) => clock.left)).toEqual([12]);
  });

  test("is one lasting injury, which stays while either hit does", async () => {
    const { table, gm } = await openTable(LASTING);
    for (let hits = 0; hits < 2; hits++) await hurt(gm, "Rook", "right-arm", 28, { d10: 1 });
    await table.leave(table.player);
    await gm.act(() => gm.game.combat.delete(), { d10: 1 });
    await gm.card(0).undo();
    expect(gm.notice("After the fight").text).toContain("Right arm: −5 in all");
    await gm.card(1).undo();
    expect(table.conditions("Rook")).toEqual([]);
  });
});

describe("nothing is ended that the victim's state contradicts", () => {
  test("at 0 Stamina there is no waking, and a deleted effect comes back with a word", async () => {
    const { table, gm } = await openTable();
    await gm.setStamina("Thug 1", 0);
    const body = await gm.open("body", "Thug 1");
    expect(body.offers("Wake")).toBe(false);
    expect(body.text).toContain("It ends with healing");
    await gm.act(() => gm.actor("Thug 1").effects.contents[0].delete());
    expect(table.conditions("Thug 1")).toEqual(["unconscious"]);
    expect(gm.notices.at(-1)).toContain("has come back");
  });

  test("a Dead button that was left unpressed goes once the victim is healed", async () => {
    const { gm } = await openTable();
    await gm.wound("Thug 1", "chest", 60);
    await gm.card().press(/^Stamina/);
    expect(gm.card().offers(/^Dead/)).toBe(true);
    await gm.setStamina("Thug 1", 45);
    expect(gm.card().buttons).toEqual(["Undo"]);
  });

  test("nobody stands up in a coma", async () => {
    const { table, gm, player } = await openTable(CRITICALS);
    await hurt(gm, "Rook", "right-leg", 6, { d100: 99 });
    const body = await player.open("body", "Rook");
    const request = JSON.parse(body.button("Stand up").dataset.request);
    await hurt(gm, "Rook", "head", 12, { d100: [1, 1, 100], d10: [1, 1] });
    expect(body.offers("Stand up")).toBe(false);
    await player.act(() => player.game.socket.emit("module.hit-locations", { type: "request", id: "stale", request }));
    expect(table.conditions("Rook")).toEqual(["coma", "prone"]);
  });

  test("an Undo does not heal a condition that was given without its damage", async () => {
    const { table, gm } = await openTable(CRITICALS);
    await gm.wound("Thug 1", "right-arm", 12);
    await gm.card().press(/Incapacitated/);
    await hurt(gm, "Thug 1", "abdomen", 3);
    await gm.card().undo();
    const back = await table.reload(gm);
    expect(table.conditions("Thug 1")).toEqual(["incapacitated right-arm"]);
    for (const stamina of [40, 45]) await back.setStamina("Thug 1", stamina);
    expect(table.conditions("Thug 1")).toEqual([]);
  });
});

describe("an effect that a user edits", () => {
  test("keeps its name, icon and description", async () => {
    const { table, gm } = await openTable();
    await hurt(gm, "Rook", "right-arm", 28, { d10: 5 });
    const edits = { name: "Shot arm", img: "icons/svg/blood.svg", description: "<p>The bullet is still in.</p>" };
    await gm.act(() => gm.actor("Rook").effects.contents[0].update(edits));
    await gm.combat("nextRound", 2);
    expect(table.sheet("Rook").effects).toMatchObject([edits]);
    expect(table.marks("Rook")[0].clock.left).toBe(24);
  });

  test("stops its clock while it is disabled", async () => {
    const { table, gm } = await openTable(CRITICALS);
    await knockIntoComa(gm, "Thug 1");
    await gm.combat("delete");
    const disable = (disabled) => gm.act(() => gm.actor("Thug 1").effects.contents[0].update({ disabled }));
    await disable(true);
    await gm.act(() => gm.api.passTime(DAY));
    await disable(false);
    await gm.act(() => gm.api.passTime(3600));
    expect(notices(table, "sequel")).toEqual([]);
    await gm.act(() => gm.api.passTime(3600));
    expect(notices(table, "sequel")).toHaveLength(1);
  });
});

test("a pasted token gets its own lasting die and revival offer", async () => {
  const { table, gm } = await openTable(LASTING);
  const paste = (name, twin) =>
    gm.act(() => {
      const copy = { ...gm.token(name).toObject(), _id: twin.padEnd(16, "0"), name: twin };
      return gm.game.scenes.active.createEmbeddedDocuments("Token", [copy], { keepId: true });
    });
  await hurt(gm, "Thug 1", "right-arm", 23, { d10: 1 });
  await hurt(gm, "Thug 2", "head", 99);
  await paste("Thug 1", "Twin");
  await paste("Thug 2", "Corpse");
  await gm.combat("delete");
  for (const name of ["Thug 2", "Corpse"]) await gm.setStamina(name, 45);
  expect(notices(table, "aftermath")[0].data.rolls.map(({ name }) => name)).toEqual(["Thug 1", "Twin"]);
  expect(notices(table, "revival").map(({ data }) => data.subjects[0].name)).toEqual(["Thug 2", "Corpse"]);
});

test("an effect's name holds its time left only when every player may observe the actor", async () => {
  const { gm, player } = await openTable();
  await gm.act(() => gm.actor("Rook").update({ "ownership.default": 2 }));
  await hurt(gm, "Rook", "right-arm", 28, { d10: 3 });
  await hurt(gm, "Thug 1", "head", 30, { d100: [1, 100, 73] });
  expect([...player.icons("Rook"), ...player.icons("Thug 1")]).toEqual([
    "Numbed: Right arm (3 turns left)",
    "Unconscious",
  ]);
});
