import { describe, expect, test } from "vitest";
import { CORES, openTable } from "../../support/open-table.js";

// Rook shoots from five squares of 2 m away. The low wall runs along Thug 7's near side.
const [HEAD, CHEST, LEG] = [6, 15, 85];
const [GROUND, UPSTAIRS] = ["defaultLevel0000", "upstairs00000000"];
const TWO_FLOORS = [
  { _id: GROUND, elevation: { bottom: 0, top: 4 } },
  { _id: UPSTAIRS, elevation: { bottom: 4, top: 8 } },
];

const sceneOf = (gm) => gm.game.scenes.active;
const change = (gm, name, data) => gm.act(() => gm.token(name).update(data));
const changeScene = (gm, data) => gm.act(() => sceneOf(gm).update(data));
const changeLowWall = (gm, data) =>
  gm.act(() =>
    sceneOf(gm)
      .walls.find(({ sight }) => sight === 0)
      .update(data),
  );
const lastCard = (table) => table.flagged("card").at(-1);
const lastShot = (table) => lastCard(table).data.shots[0];
const shoot = (gm, target, d100) =>
  gm.declare({ attacker: "Rook", targets: [target], damage: "3", values: { chance: 95, skill: 0 }, dice: { d100 } });

async function shapesOnThug(table) {
  await shoot(table.gm, "Thug 7", LEG);
  return lastShot(table).wallCover.map(({ shape }) => shape);
}

describe("a low wall", () => {
  test.for(
    [
      { who: "a target 20 m up", rook: 0, thug: 20, shapes: [] },
      { who: "a target that stands on it", rook: 0, thug: 1, shapes: [] },
      { who: "a target on a step", rook: 0, thug: 0.5, shapes: ["low-wall"] },
      { who: "a shooter 30 m up", rook: 30, thug: 0, shapes: [] },
      { who: "a shooter who looks down at 45°", rook: 10, thug: 0, shapes: [] },
      { who: "a shooter just under 45°", rook: 9, thug: 0, shapes: ["low-wall"] },
    ].flatMap((row) => CORES.map((core) => ({ ...row, core }))),
  )("with $who gives $shapes (v$core)", async ({ rook, thug, shapes, core }) => {
    const { table, gm } = await openTable({ core });
    await change(gm, "Rook", { elevation: rook });
    await change(gm, "Thug 7", { elevation: thug });
    expect(await shapesOnThug(table)).toEqual(shapes);
  });

  test("is 1 m tall on a scene in feet too, and a high wall 1.5 m", async () => {
    const { table, gm } = await openTable();
    await changeScene(gm, { grid: { distance: 5, units: "ft" } });
    await change(gm, "Thug 7", { elevation: 3 });
    expect(await shapesOnThug(table)).toEqual(["low-wall"]);
    await change(gm, "Thug 7", { elevation: 4 });
    expect(await shapesOnThug(table)).toEqual([]);
    await changeLowWall(gm, { "flags.hit-locations.cover": "high" });
    expect(await shapesOnThug(table)).toEqual(["high-wall"]);
  });

  test.for([
    { core: 13, stands: "at the lower token's feet", shapes: ["low-wall"] },
    { core: 14, stands: "on its level's floor", shapes: [] },
  ])("stands $stands, when both tokens are 4 m up (v$core)", async ({ core, shapes }) => {
    const { table, gm } = await openTable({ core });
    for (const name of ["Rook", "Thug 7"]) await change(gm, name, { elevation: 4 });
    expect(await shapesOnThug(table)).toEqual(shapes);
  });

  test("of an upper level shelters those who stand on that floor", async () => {
    const { table, gm } = await openTable({ core: 14 });
    await changeScene(gm, { levels: TWO_FLOORS });
    await changeLowWall(gm, { levels: [UPSTAIRS] });
    await change(gm, "Thug 7", { elevation: 4, level: UPSTAIRS });
    expect(await shapesOnThug(table)).toEqual(["low-wall"]);
  });

  test("is gone from the Attack window, and bars no aim, once the target flies", async () => {
    const { gm, player } = await openTable();
    await change(gm, "Thug 7", { elevation: 20 });
    await player.target("Thug 7");
    const attack = await player.open("attack", "Rook");
    expect(attack.text).not.toContain("Behind a low wall");
    expect(attack.parts).toContain("left-leg");
  });

  test("still hides the legs of somebody whose head is covered by hand", async () => {
    const { table, gm } = await openTable();
    const cover = await gm.open("cover", "Thug 7");
    await cover.pick("head");
    await cover.press("Set cover");
    await shoot(gm, "Thug 7", LEG);
    expect(lastShot(table).cover).toEqual(["head", "abdomen", "right-leg", "left-leg"]);
    expect(gm.card().text).toMatch(/Stopped by cover.*Behind a low wall, and in cover set by hand/);
  });
});

describe("a solid wall", () => {
  async function withWallHeight(extent, active = true) {
    const { table, gm } = await openTable({ core: 13 });
    gm.client.modules.set("wall-height", { id: "wall-height", active });
    await changeLowWall(gm, { sight: 20, "flags.wall-height": extent });
    return { table, gm };
  }

  test.for([
    { is: "of the floor above", extent: { bottom: 3, top: 6 }, shapes: [] },
    { is: "of the cellar", extent: { bottom: -3, top: 0 }, shapes: [] },
    { is: "of this floor", extent: { bottom: 0, top: 3 }, shapes: ["full"] },
    { is: "unbounded", extent: { bottom: null, top: null }, shapes: ["full"] },
    { is: "1 m tall", extent: { top: 1 }, shapes: ["low-wall"] },
    { is: "1.5 m tall", extent: { top: 1.5 }, shapes: ["high-wall"] },
  ])("that Wall Height makes $is gives $shapes", async ({ extent, shapes }) => {
    const { table } = await withWallHeight(extent);
    expect(await shapesOnThug(table)).toEqual(shapes);
  });

  test("hides a flier, unless Wall Height gives it a top", async () => {
    const { table, gm } = await withWallHeight({ top: 3 });
    await change(gm, "Thug 7", { elevation: 20 });
    expect(await shapesOnThug(table)).toEqual([]);
    await changeScene(gm, { "flags.wall-height.advancedVision": false });
    expect(await shapesOnThug(table)).toEqual(["full"]);
  });

  test("ignores the flags that an inactive Wall Height left behind", async () => {
    const { table } = await withWallHeight({ bottom: 3, top: 6 }, false);
    expect(await shapesOnThug(table)).toEqual(["full"]);
  });

  test.for([
    { of: "another floor", bottom: 3, isCaught: true },
    { of: "this floor", bottom: 0, isCaught: false },
  ])("of $of lets a blast through: $isCaught", async ({ bottom, isCaught }) => {
    const { table, gm } = await withWallHeight({ bottom });
    await change(gm, "Rook", { x: 600 });
    await blast(gm, "Rook", 2);
    expect(caught(table).includes("Thug 7")).toBe(isCaught);
  });

  test.for([
    { where: "upstairs, in front of the shooter", level: UPSTAIRS, x: 300, shapes: ["full"] },
    { where: "downstairs, under the shooter", level: GROUND, x: 300, shapes: [] },
    { where: "upstairs, over the target", level: UPSTAIRS, x: 700, shapes: [] },
    { where: "downstairs, in front of the target", level: GROUND, x: 700, shapes: ["full"] },
  ])("that is $where gives $shapes against a shot from upstairs", async ({ level, x, shapes }) => {
    const { table, gm } = await openTable({ core: 14 });
    await changeScene(gm, { levels: TWO_FLOORS });
    await changeLowWall(gm, { sight: 20, c: [x, 250, x, 450], levels: [level] });
    await change(gm, "Rook", { elevation: 4, level: UPSTAIRS });
    expect(await shapesOnThug(table)).toEqual(shapes);
  });
});

test.for(["Full", "Low wall"])("%s cover that is taken after the roll changes no waiting hit", async (preset) => {
  const { table, gm } = await openTable();
  await shoot(gm, "Thug 1", LEG);
  await gm.takeCover("Thug 1", preset);
  await gm.combat("nextTurn");
  await gm.takeCover("Thug 1", preset);
  expect(gm.card().headline).toBe("Right leg");
  await gm.card().applyAll();
  expect(table.stamina("Thug 1")).toBe(42);
});

describe("distance", () => {
  async function spanTo(table, data) {
    await change(table.gm, "Thug 1", data);
    await shoot(table.gm, "Thug 1", CHEST);
    return lastShot(table).span;
  }

  // Rook is at 200, 300.
  test.for([
    {
      to: "the side of a token of 5 by 5",
      data: { x: 300, y: 100, width: 5, height: 5 },
      distance: 2,
      isAdjacent: true,
    },
    { to: "its corner", data: { x: 300, y: 400, width: 5, height: 5 }, distance: 2, isAdjacent: true },
    { to: "the side of a long token", data: { x: 400, y: 0, width: 1, height: 6 }, distance: 4, isAdjacent: false },
    {
      to: "a tiny token in the next square",
      data: { x: 350, y: 350, width: 0.5, height: 0.5 },
      distance: 2,
      isAdjacent: true,
    },
    { to: "a flier overhead", data: { x: 200, y: 300, elevation: 20 }, distance: 20, isAdjacent: false },
    {
      to: "the top of a tall token in a pit",
      data: { x: 300, y: 300, elevation: -8, depth: 5 },
      distance: 2,
      isAdjacent: true,
    },
  ])("to $to is $distance m", async ({ data, distance, isAdjacent }) => {
    const { table } = await openTable({ core: 14 });
    expect(await spanTo(table, data)).toEqual({ distance, isAdjacent });
  });

  test.for([
    { rule: "a diagonal of 1", type: 1, diagonals: 0, distance: 8 },
    { rule: "exact diagonals", type: 1, diagonals: 1, distance: 10 },
    { rule: "a diagonal of 2", type: 1, diagonals: 3, distance: 14 },
    { rule: "no grid", type: 0, diagonals: 0, distance: 10 },
  ])("over 4 by 3 squares is $distance m with $rule", async ({ type, diagonals, distance }) => {
    const { table, gm } = await openTable();
    await gm.act(() => gm.game.settings.set("core", "gridDiagonals", diagonals));
    await changeScene(gm, { "grid.type": type });
    expect(await spanTo(table, { x: 600, y: 600 })).toMatchObject({ distance });
  });

  test("on hexes ends at a large token's nearest hex", async () => {
    const { table, gm } = await openTable();
    await changeScene(gm, { "grid.type": 2 });
    await change(gm, "Rook", { x: 150, y: 289 });
    // Its centre is two hexes from Rook's, down and to the right.
    expect(await spanTo(table, { x: 150, y: 375, width: 3, height: 3 })).toEqual({ distance: 2, isAdjacent: true });
  });

  test("puts an adjacent token of 5 by 5 at point blank, in the window and on the card", async () => {
    const { table, gm, player } = await openTable();
    await change(gm, "Thug 1", { x: 300, y: 100, width: 5, height: 5 });
    await player.target("Thug 1");
    const attack = await player.open("attack", "Rook");
    expect(attack.text).toContain("2 m");
    expect(attack.text).not.toContain("Short range");
    await player.declare({ attacker: "Rook", targets: ["Thug 1"], weapon: "Laser Pistol", dice: { d100: HEAD } });
    expect(lastShot(table).situationalModifiers).toEqual([]);
  });

  test.for([
    { units: "pies", distance: 30 },
    { units: "Fuß", distance: 30 },
    { units: "ft.", distance: 30 },
    { units: "футов", distance: 30 },
    { units: "м", distance: 100 },
    { units: "Metres", distance: 100 },
    { units: "yd", distance: 91 },
    { units: "km", distance: 100_000 },
  ])("of 100 $units is $distance m, and nobody is asked", async ({ units, distance }) => {
    const { table, gm } = await openTable();
    await changeScene(gm, { grid: { distance: 50, units } });
    await gm.declare({ attacker: "Rook", targets: ["Thug 1"], weapon: "Laser Pistol", dice: { d100: 1 } });
    expect(lastShot(table).span.distance).toBe(distance);
    expect(questions(table)).toEqual([]);
  });
});

const questions = (table) => table.flagged("notice").filter(({ data }) => data.kind === "unit");
const answer = (table, metres) => table.cardView(questions(table)[0].id).set("Its length in metres", metres);
const blast = (gm, target, radius) =>
  gm.act(() => gm.api.hurt({ targets: [gm.token(target).uuid], damage: "10", part: "body", radius }));

function caught(table) {
  const { hits, bystanders, target } = lastShot(table);
  const struck = hits.filter(({ location }) => location.outcome === "hit");
  return struck.map(({ location }) => (bystanders[location.bystander] ?? target).name);
}

describe("a unit that is not known", () => {
  async function inSquares(options) {
    const { table, gm, player } = await openTable(options);
    await changeScene(gm, { grid: { distance: 1, units: "sq" } });
    return { table, gm, player };
  }

  test("is asked about once, of the GM alone, and the answer measures the waiting cards again", async () => {
    const { table, gm, player } = await inSquares();
    await blast(gm, "Rook", 2);
    await blast(gm, "Rook", 2);
    expect(caught(table)).toContain("Thug 1");
    expect(gm.page.text).toContain("The scene's unit “sq” is not known");
    expect(player.page.text).not.toContain("“sq”");
    expect(questions(table)).toHaveLength(1);

    await answer(table, 1.5);
    expect(caught(table)).toEqual(["Rook"]);
    expect(gm.page.text).not.toContain("is not known");
    await table.cardView(questions(table)[0].id).delete();
    await blast(gm, "Rook", 2);
    expect(questions(table)).toEqual([]);
  });

  test("keeps automatic mode waiting until the answer", async () => {
    const { table, gm } = await inSquares({ settings: { automation: "automatic" } });
    await blast(gm, "Rook", 2);
    expect(table.stamina("Rook")).toBe(55);
    await answer(table, 2);
    expect({ rook: table.stamina("Rook"), thug: table.stamina("Thug 1") }).toEqual({ rook: 45, thug: 45 });
  });

  test("is asked about for a melee attack at somebody who is no neighbour", async () => {
    const { table, player } = await inSquares();
    await player.attack("Club", { dice: { d100: HEAD } });
    expect(questions(table)).toHaveLength(1);
  });

  test("is not asked about while nothing depends on it", async () => {
    const { table, gm } = await inSquares();
    await gm.wound("Rook", "chest", 1);
    expect(questions(table)).toEqual([]);
  });

  test("is a foot at one click", async () => {
    const { table, gm } = await inSquares();
    await blast(gm, "Rook", 1);
    expect(caught(table)).not.toContain("Thug 1");
    await table.cardView(questions(table)[0].id).press("It is a foot");
    expect(caught(table)).toContain("Thug 1");
  });

  test.for([0, -1, ""])("cannot be “%s” metres long", async (metres) => {
    const { table, gm } = await inSquares();
    await blast(gm, "Rook", 2);
    await answer(table, metres);
    expect(gm.warnings).toEqual([expect.stringContaining("must be a number of metres above 0")]);
  });
});

describe("a Club from the sheet", () => {
  const [FAR, WALLED] = ["The target of Rook is out of range", "A wall or a shut door is between Rook and the target"];

  test("at 15 m, through a shut door, warns its player and the GM of both", async () => {
    const { gm, player } = await openTable();
    await player.target("Vehicle");
    await player.attack("Club", { dice: { d100: HEAD } });
    for (const tab of [gm, player]) for (const warning of [FAR, WALLED]) expect(tab.card().text).toContain(warning);
  });

  test("at a neighbour warns of nothing, however large the squares", async () => {
    const { gm, player } = await openTable();
    await changeScene(gm, { "grid.distance": 10 });
    await change(gm, "Thug 1", { x: 300 });
    await player.attack("Club", { dice: { d100: HEAD } });
    for (const warning of [FAR, WALLED]) expect(gm.card().text).not.toContain(warning);
  });
});

describe("a blast", () => {
  async function withTwin() {
    const { table, gm } = await openTable();
    const twin = { ...gm.token("Rook").toObject(), name: "Twin", y: 400 };
    const [token] = await table.after(sceneOf(gm).createEmbeddedDocuments("Token", [twin]));
    return { table, gm, twin: token };
  }

  /** Clicks a point of the scene. */
  async function place(gm, x, y) {
    // A page without a layout has no scale of its own.
    gm.client.canvas._viewport = () => ({ x: 0, y: 0, scale: 1 });
    await gm.card().press("Place on the map");
    const { x: clientX, y: clientY } = gm.client.canvas.clientCoordinatesFromCanvas({ x, y });
    const click = new gm.screen.window.MouseEvent("click", { clientX, clientY });
    await gm.act(() => gm.page.within(".hitloc-blast").element.dispatchEvent(click));
  }

  test.for(["Rook", "Thug 1"])("on %s hits a linked actor with two tokens once", async (target) => {
    const { table, gm } = await withTwin();
    await blast(gm, target, 5);
    await gm.card().applyAll();
    expect(table.stamina("Rook")).toBe(45);
  });

  test("that is moved off its target still hits that actor's other token", async () => {
    const { table, gm } = await withTwin();
    await blast(gm, "Rook", 1);
    await place(gm, 250, 490);
    expect(caught(table)).toEqual(["Twin"]);
  });

  test("or any other hurt counts two targeted tokens of one actor once", async () => {
    const { table, gm, twin } = await withTwin();
    await gm.act(() => gm.api.hurt({ targets: [gm.token("Rook").uuid, twin.uuid], damage: "10", part: "body" }));
    expect(lastCard(table).data.shots).toHaveLength(1);
  });

  test.for([
    { what: "the corner of a token of 5 by 5", data: { x: 300, y: 400, width: 5, height: 5 }, isCaught: true },
    { what: "the side of a long token two squares off", data: { x: 400, y: 0, height: 7 }, isCaught: false },
  ])("of one square's radius reaches $what: $isCaught", async ({ data, isCaught }) => {
    const { table, gm } = await openTable();
    await change(gm, "Thug 1", data);
    await blast(gm, "Rook", 2);
    expect(caught(table).includes("Thug 1")).toBe(isCaught);
  });

  test.for(CORES)("that is moved from a flier to the ground catches those who stand there (v%i)", async (core) => {
    const { table, gm } = await openTable({ core });
    await change(gm, "Rook", { elevation: 20 });
    await blast(gm, "Rook", 1);
    await place(gm, 390, 350);
    expect(caught(table)).toEqual(["Thug 1"]);
  });

  test.for(CORES)("whose thrower has no token catches those who stand where it is placed (v%i)", async (core) => {
    const { table, gm, player } = await openTable({ core });
    await player.target();
    await gm.act(() => gm.token("Rook").delete());
    await gm.act(
      () => gm.api.attack({ attacker: gm.game.actors.getName("Rook").uuid, weapon: "Frag Grenade", targets: [] }),
      { d100: 6 },
    );
    await place(gm, 450, 350);
    expect(caught(table)).toContain("Thug 1");
  });

  test("goes off on the level that the GM clicked on", async () => {
    const { table, gm } = await openTable({ core: 14 });
    await changeScene(gm, { levels: TWO_FLOORS });
    await change(gm, "Thug 2", { x: 400, y: 300, elevation: 4, level: UPSTAIRS });
    await blast(gm, "Rook", 1);
    gm.client.canvas._level = UPSTAIRS;
    await place(gm, 450, 350);
    expect(caught(table)).toEqual(["Thug 2"]);
  });
});

describe("in Equestria", () => {
  const fire = (tab, target) =>
    tab.declare({ attacker: "Unicorn", targets: [target], damage: "20", values: { base: 90 }, dice: { d100: 20 } });

  test("the corner of a large token is within melee reach, and the next square is not", async () => {
    const { table, gm } = await openTable({ ruleset: "equestria" });
    const { x, y } = gm.token("Unicorn");
    await change(gm, "Raider 1", { x: x + 100, y: y + 100, width: 5, height: 5 });
    await fire(gm, "Raider 1");
    expect(lastShot(table).values.adjacent).toBe(true);
    await change(gm, "Raider 1", { x: x + 200 });
    await fire(gm, "Raider 1");
    expect(lastShot(table).values.adjacent).toBe(false);
  });

  test("an ally beyond the target is safe behind a solid wall", async () => {
    const { table, gm } = await openTable({ ruleset: "equestria" });
    const endangered = async () => (await fire(gm, "Raider 2"), lastShot(table).bystanders.map(({ name }) => name));
    expect(await endangered()).toEqual(["Earth Pony", "Pegasus"]);
    const { x, y } = gm.token("Pegasus");
    await table.after(sceneOf(gm).createEmbeddedDocuments("Wall", [{ c: [x, y - 100, x, y + 200] }]));
    expect(await endangered()).toEqual(["Earth Pony"]);
  });
});
