import { beforeAll, describe, expect, test } from "vitest";
import { idOf } from "../../practice/shared/protocol.ts";
import { bundleModule } from "./games/bundle.js";
import { playGame } from "./games/play.js";
import { Scene } from "./games/scene.js";

/** Games go on past the first number only until every state has been reached. */
const [GAMES, MOST_GAMES] = [40, 200];

const STATES = [
  ...["star-frontiers", "fuzion", "equestria", "attack from the sheet", "attack with no GM"],
  ...["applied", "undone", "applied again after Undo", "stopped by the sheet", "save overruled"],
  ...["condition", "second cause", "condition before damage", "condition healed", "ended by hand", "expiry"],
  ...["death", "hit on a corpse", "hit: ear", "hit: wing", "hit: weapon", "lasting injury", "no lasting injury"],
  ...["new order", "new initiative", "Skeinsuit spent", "Power Beltpack spent", "takeover in mid-operation"],
  ...["hurt: chosen part", "hurt: random", "hurt: body", "hurt: corpse", "several hurt", "hurt's condition"],
  ...["saved: half", "saved: none", "not saved", "hurt's save overruled"],
  ...["healed", "several healed", "corpse healed", "healed to the maximum", "healing undone", "cure undone"],
  ...["fail", "close", "delay", "freeze", "lose"].flatMap((fault) =>
    ["ChatMessage", "Actor", "ActiveEffect"].map((type) => `${fault}: ${type}`),
  ),
];

let runModule;
beforeAll(async () => {
  runModule = await bundleModule();
}, 60_000);

/** Gives the first failure among the games, which `npm run soak -- NUMBER` plays again. */
async function firstFailure(run, { note, isDone = () => false } = {}) {
  for (let number = 1; number <= MOST_GAMES && !(number > GAMES && isDone()); number++) {
    const failure = await playGame(run, number, { note });
    if (failure) return `Game ${number}: ${failure.error.stack}`;
  }
  return undefined;
}

test(`the actors match the model through ${GAMES} random games`, { timeout: 600_000 }, async () => {
  const unreached = new Set(STATES);
  const watch = { note: (state) => unreached.delete(state), isDone: () => unreached.size === 0 };
  expect(await firstFailure(runModule, watch)).toBeUndefined();
  expect([...unreached]).toEqual([]);
});

// prettier-ignore
test.for([
  ["the receipt", "apply/track-changes.ts", "!holder || isDone()", "!holder", /and should have/],
  ["the check for damage already taken", "apply/apply.ts", "!hit.wound && (", "(", /and should have|offers other/],
  ["finishing on takeover", "catch-up.ts", "    finishAll,\n", "", /left unfinished/],
  ["the check for a corpse", "card/assess.ts", "return state.isDead &&", "return false &&", /offers other|A corpse/],
])("random games notice a module without %s", { timeout: 600_000 }, async ([, file, from, to, complaint]) => {
  expect(await firstFailure(await bundleModule({ file: `referee/${file}`, from, to }))).toMatch(complaint);
});

describe("interruptions that random games seldom meet", { timeout: 60_000 }, () => {
  const isUndo = ({ data }) => data?.[0].flags?.["hit-locations"]?.card?.operations?.some(({ undo }) => undo);

  async function wounded(part, damage, dice, settings) {
    const scene = await Scene.start(runModule, { settings });
    const on = await scene.hit("Thug 2", "Rook", part, damage);
    scene.hub.dice.force(dice);
    await scene.do({ action: "apply", ...on });
    return { scene, on };
  }

  test("a failed Undo of an unfinished Apply does not lose the damage", async () => {
    const scene = await Scene.start(runModule);
    const on = await scene.hit("Thug 2", "Rook", "chest", 10);
    scene.hub.fail({ type: "Actor" });
    scene.hub.fail(isUndo);
    void scene.gm.ask({ action: "apply", ...on });
    expect(await scene.send({ action: "undo", ...on })).toMatch(/could not finish/);
    expect(scene.stamina("Rook")).toBe(45);
  });

  test("Undo removes a condition that an unfinished overruling was about to", async () => {
    const { scene, on } = await wounded("left-leg", 10, { d100: 100 });
    expect(scene.conditions("Rook")).toEqual(["prone"]);
    scene.hub.fail({ type: "ActiveEffect" });
    void scene.gm.ask({ action: "overrule", ...on, key: "prone", value: true });
    await scene.do({ action: "undo", ...on });
    expect(scene.conditions("Rook")).toEqual([]);
  });

  test("healing between the plan and the write survives both Apply and Undo", async () => {
    const { scene } = await wounded("right-arm", 20, {});
    const on = await scene.hit("Thug 2", "Rook", "chest", 10);
    scene.hub.fail({ type: "Actor" });
    void scene.gm.ask({ action: "apply", ...on });
    await scene.clock.run(100);
    await scene.after(scene.player.actor("Rook").update({ "system.stamina.value": 50 }));
    expect(scene.stamina("Rook")).toBe(40);
    await scene.do({ action: "undo", ...on });
    expect(scene.stamina("Rook")).toBe(50);
  });

  test.for([1, 2, 3])("time passes once when the writer closes after write %i", async (writes) => {
    const { scene } = await wounded("right-arm", 30, { d10: 9 });
    const second = await scene.after(scene.open("gm2"));
    scene.hub.closeAfter(scene.gm.name, writes);
    await scene.do({ action: "passTime", seconds: 12 }, second);
    expect(second.game.time.worldTime).toBe(12);
    expect(scene.marks("Rook")).toMatchObject([{ condition: "numbed", clock: { left: 42 } }]);
  });

  test.for([1, 2])("a revival is whole when its writer closes after write %i", async (writes) => {
    const { scene } = await wounded("chest", 60, {});
    const second = await scene.after(scene.open("gm2"));
    const [{ id }] = scene.marks("Rook");
    scene.hub.closeAfter(scene.gm.name, writes);
    await scene.do({ action: "end", actor: scene.uuids("Rook").actor, effect: id }, second);
    expect(scene.conditions("Rook")).toEqual(["unconscious"]);
    expect(second.game.combat.combatants.get(idOf("Rook")).defeated).toBe(false);
  });

  test("somebody who lay prone through a long faint stands as they wake, not at the next reload", async () => {
    const { scene } = await wounded("left-leg", 10, { d100: 100 });
    const rook = scene.player.actor("Rook");
    await scene.after(rook.update({ "system.stamina.value": 0 }));
    await scene.do({ action: "passTime", seconds: 600 });
    expect(scene.conditions("Rook")).toEqual(["prone", "unconscious"]);
    await scene.after(rook.update({ "system.stamina.value": 5 }));
    expect(scene.conditions("Rook")).toEqual([]);
  });

  test("a victim who is hit on their turn and then moves down the order has one free turn, not two", async () => {
    const { scene } = await wounded("right-arm", 30, { d10: 1 });
    const { combat } = scene.gm.game;
    await scene.after(combat.nextTurn());
    await scene.after(combat.combatants.get(idOf("Rook")).update({ initiative: 11.5 }));
    await scene.after(combat.nextTurn());
    expect([combat.combatant.name, scene.conditions("Rook")]).toEqual(["Rook", ["numbed right-arm"]]);
    await scene.after(combat.nextTurn());
    expect(scene.conditions("Rook")).toEqual([]);
  });

  test("a condition that was given without its damage outlasts a reload", async () => {
    const scene = await Scene.start(runModule, { settings: { "star-frontiers-criticals": true } });
    const on = await scene.hit("Thug 2", "Rook", "right-arm", 20);
    await scene.do({ action: "apply", ...on, only: "critical-incapacitated" });
    scene.close(scene.gm);
    await scene.after(scene.open("gm"));
    expect(scene.conditions("Rook")).toEqual(["incapacitated right-arm"]);
  });

  test.for([393, 581, 631, 724])("game %i plays through", async (number) => {
    expect(await playGame(runModule, number)).toBeUndefined();
  });

  test.for([39, 40, 41])("two tabs that claim the pen %i ms apart do not both write", async (gap) => {
    const scene = await Scene.start(runModule);
    scene.hub.latency = 40;
    scene.close(scene.gm);
    await scene.open("gm");
    await scene.clock.run(gap);
    await scene.open("gm");
    scene.hub.dice.force({ d100: 15 });
    await scene.after(scene.player.attackFromSheet("Rook", "Auto Pistol", ["Thug 1"]));
    expect([scene.flagged("card").length, scene.errors]).toEqual([1, []]);
  });

  test("an attack that waited for a GM counts as handled once it has its card", async () => {
    const scene = await Scene.start(runModule);
    scene.close(scene.gm);
    await scene.settle();
    scene.hub.dice.force({ d100: 15 });
    const { id } = await scene.after(scene.player.attackFromSheet("Rook", "Auto Pistol", ["Thug 1"]));
    const gm = await scene.after(scene.open("gm"));
    scene.hub.fail({ type: "ChatMessage", action: "update" });
    await scene.send({ action: "resume", messages: [id], value: true }, gm);
    expect([scene.flagged("card").length, scene.flagged("stamp")[0].data.state]).toEqual([1, "handled"]);
  });

  test("a fighter who falls to 0 on the sheet with no GM online is unconscious when one joins", async () => {
    const scene = await Scene.start(runModule);
    scene.close(scene.gm);
    await scene.after(scene.player.actor("Rook").update({ "system.stamina.value": 0 }));
    await scene.after(scene.open("gm"));
    expect(scene.conditions("Rook")).toEqual(["unconscious"]);
  });

  test("an aim is spent although the writer closed after posting the card", async () => {
    const scene = await Scene.start(runModule);
    await scene.after(scene.open("gm2"));
    const [token, target] = ["Rook", "Thug 1"].map((name) => scene.uuids(name).token);
    await scene.do({ action: "aim", token, target, part: "head", values: {} }, scene.player);
    scene.hub.closeAfter(scene.gm.name, 1);
    await scene.attack("Rook", "Thug 1", { weapon: "Auto Pistol" }, scene.player);
    expect(scene.conditions("Rook")).toEqual([]);
  });

  test("two screens on one beltpack both spend its power, and Undo gives back the same", async () => {
    const scene = await Scene.start(runModule);
    const guard = scene.gm.actor("Guard");
    const screen = guard.items.getName("Albedo Screen").toObject();
    screen.system.reductions = [{ damageType: "inertia", mode: "half" }];
    await scene.after(guard.createEmbeddedDocuments("Item", [screen, screen]));
    const power = () => guard.items.getName("Power Beltpack").system.remaining;
    const on = await scene.hit("Thug 2", "Guard", "chest", 20, { weapon: "Auto Pistol" });
    await scene.do({ action: "apply", ...on });
    expect(power()).toBe(46);
    await scene.do({ action: "undo", ...on });
    expect(power()).toBe(50);
  });
});
