import { beforeAll, describe, expect, test } from "vitest";
import { idOf } from "../../practice/shared/protocol.ts";
import { bundleModule } from "../support/bundle.js";
import { playGame } from "./run-game.js";
import { RequestTable } from "../support/request-table.js";

/** Games go on past the first number only until every state has been reached. */
const [GAMES, MOST_GAMES] = [40, 200];

const STATES = [
  ...["star-frontiers", "fuzion", "equestria", "hit points: module", "hit points: system"],
  ...["a bar's drop", "by hand before Apply", "by hand after Apply"],
  ...["attack from the sheet", "attack with no GM", "takeover in mid-operation", "new order", "new initiative"],
  ...["applied", "undone", "applied again after Undo", "applied at an earlier place", "save overruled"],
  ...["stopped by the sheet", "stopped by a limb", "Skeinsuit spent", "Power Beltpack spent"],
  ...["second cause", "condition before damage", "ended by hand", "expiry", "no lasting injury"],
  ...["dead", "dropped", "maimed", "blinded", "own:Bleeding"].map((name) => `condition: ${name}`),
  ...["hit on a corpse", "death dealt by a replay", "death lifted by a replay", "death cancelled by a revival"],
  ...["hit: ear", "hit: wing", "cover by hand", "cover from the map", "stopped by cover", "blast"],
  ...["hurt: chosen part", "hurt: random", "hurt: body", "hurt: corpse", "several hurt", "hurt's condition"],
  ...["saved: half", "saved: none", "not saved", "hurt's save overruled"],
  ...["healed", "several healed", "corpse healed", "cured", "healing undone", "a condition back with Undo"],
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
  ["a place for each hit", "rules/health/history.ts", "if (index >= 0) this.#splice(index, 1, entry);", "if (index >= 0) { this.#splice(index, 1); this.#splice(this.entries.length, 0, entry); }", /and should|offers other/],
  ["a floor for limbs", "referee/card/results/entries.ts", "return { resource, by, floor, fatal", "return { resource, by, fatal", /and should have/],
  ["finishing on takeover", "referee/catch-up.ts", "    finishAll,\n", "", /left unfinished/],
  ["the check for a corpse", "referee/card/results/assess.ts", "corpse: isOnCorpse(hitRef, forecast)", "corpse: false", /offers other|A corpse/],
  ["deaths that follow from the log", "referee/apply/operation.ts", "return withDeaths(history, ", "return ((_, causes) => causes)(history, ", /dead/],
  ["cures that Undo takes back", "referee/apply/operation.ts", 'changesPast || verb === "undo"', "false", /and should be/],
  ["healing of the chosen part first", "referee/apply/heal.ts", "amount: card.rolled, part }", "amount: card.rolled }", /and should have/],
  ["a revival that outlasts Undo", "rules/health/verdicts.ts", "({ fatal: _fatal, ...step }) => step", "(step) => step", /dead/],
])("random games notice a module without %s", { timeout: 600_000 }, async ([, file, from, to, complaint]) => {
  expect(await firstFailure(await bundleModule({ file, from, to }))).toMatch(complaint);
});

describe("orders that random games seldom meet", { timeout: 60_000 }, () => {
  const hurtPony = async (scene, name, order) => {
    const card = scene.hub.randomID();
    const targets = [scene.uuids(name).token];
    await scene.do({ action: "hurt", card, targets, part: "body", privacy: "public", ...order });
    return { card, hits: scene.card(card).shots[0].hits.map(({ id }) => id) };
  };
  const STRENGTH = { stat: "strength", success: "none" };

  test("a save against whole-body damage has one chance, whichever part's button rolls it", async () => {
    const scene = await RequestTable.start(runModule, { ruleset: "equestria" });
    const chances = [];
    for (const place of [0, -1]) {
      const { card, hits } = await hurtPony(scene, "Raider 1", { damage: "45", save: STRENGTH });
      await scene.do({ action: "save", card, hit: hits.at(place) });
      chances.push(scene.card(card).shots[0].saves[0].chance);
    }
    expect(chances[0]).toBeGreaterThan(0);
    expect(chances[1]).toBe(chances[0]);
  });

  test("overruling the save of whole-body damage that killed twice over revives", async () => {
    const scene = await RequestTable.start(runModule, { ruleset: "equestria" });
    const { card, hits } = await hurtPony(scene, "Pegasus", { damage: "200", save: STRENGTH });
    scene.hub.dice.force({ d100: 100 });
    await scene.do({ action: "apply", card });
    expect(scene.conditions("Pegasus")).toContain("dead");
    await scene.do({ action: "overrule", card, hit: hits[0], key: "hurt", value: true });
    expect(scene.conditions("Pegasus")).toEqual([]);
  });

  test("a corpse stays in its cover, however much time passes", async () => {
    const scene = await RequestTable.start(runModule);
    await scene.do({ action: "apply", ...(await scene.hit("Rook", "Thug 1", "chest", 99)) });
    await scene.do({ action: "cover", tokens: [scene.uuids("Thug 1").token], value: ["left-leg"] });
    await scene.do({ action: "passTime", seconds: 3600 });
    await scene.do({ action: "apply", ...(await scene.hit("Rook", "Thug 1", "chest", 5)) });
    expect(scene.conditions("Thug 1").sort()).toEqual(["cover", "dead"]);
  });

  test("a hand that an earlier shot of the same Apply has numbed drops no weapon", async () => {
    const scene = await RequestTable.start(runModule);
    scene.hub.dice.force({ d100: [50, 50] });
    const { card } = await scene.attack("Thug 2", "Rook", { weapon: "Auto Pistol", values: { chance: 90, shots: 2 } });
    const [first, second] = scene.card(card).shots.map(({ hits }) => ({ card, hit: hits[0].id }));
    await scene.do({ action: "correct", ...first, what: "part", value: "right-arm" });
    await scene.do({ action: "correct", ...first, what: "damage", value: 30 });
    await scene.do({ action: "correct", ...second, what: "part", value: "right-hand" });
    await scene.do({ action: "correct", ...second, what: "damage", value: 10 });
    scene.hub.dice.force({ d100: 100 });
    await scene.do({ action: "apply", card });
    expect(scene.card(card).shots[1].hits[0].outcomes).toMatchObject([{ brought: [{ condition: "dropped" }] }]);
    expect(scene.marks("Rook").map(({ condition }) => condition)).not.toContain("dropped");
  });

  test("healing at full hit points ends a wound whose damage the game system never took", async () => {
    const scene = await RequestTable.start(runModule, { ruleset: "house" });
    const { token } = scene.uuids("Orc 1");
    const wounds = () => scene.gm.game.modules.get("hit-locations").api.wounds(token);
    const on = await scene.hit("Orc 2", "Orc 1", "chest", 4, { values: {} });
    await scene.do({ action: "apply", ...on });
    expect(wounds()).toEqual({ chest: 4 });
    await scene.do({ action: "heal", card: scene.hub.randomID(), targets: [token], amount: "4", privacy: "public" });
    expect(wounds()).toEqual({});
  });

  test("overruling a hit's save does not bring back its death after a revival", async () => {
    const scene = await RequestTable.start(runModule);
    const suffer = async (part, damage) => {
      const on = await scene.hit("Thug 2", "Rook", part, damage);
      scene.hub.dice.force({ d100: [1, 1] });
      await scene.do({ action: "apply", ...on });
      scene.hub.dice.clear();
      return on;
    };
    await suffer("chest", 50);
    const card = scene.hub.randomID();
    await scene.do({ action: "heal", card, targets: [scene.uuids("Rook").token], amount: "20", privacy: "public" });
    const head = await suffer("head", 10);
    await scene.do({ action: "undo", card });
    const [death] = scene.marks("Rook");
    expect(death.condition).toBe("dead");
    await scene.do({ action: "end", actor: scene.uuids("Rook").actor, effect: death.id });
    await scene.do({ action: "overrule", ...head, key: "dazed", value: false });
    expect(scene.conditions("Rook")).toEqual(["dazed", "unconscious"]);
  });
});

describe("interruptions that random games seldom meet", { timeout: 60_000 }, () => {
  test("a new writer waits for a slow write of the last one, and does not roll its card again", async () => {
    const scene = await RequestTable.start(runModule);
    scene.hub.latency = 800;
    const opening = scene.open("gm");
    await scene.clock.run(30);
    scene.hub.hold({ type: "ChatMessage" });
    scene.clock.setTimeout(() => scene.hub.release(), 6000);
    const request = scene.attackRequest("Rook", "Thug 1", { weapon: "Auto Pistol" });
    await scene.send(request, scene.player);
    await scene.after(opening);
    const creations = scene.hub.writes.filter(({ action, type }) => action === "create" && type === "ChatMessage");
    expect(creations.map(({ data }) => data[0]._id)).toEqual([request.card]);
  });

  const isUndo = ({ data }) =>
    data?.[0].flags?.["hit-locations"]?.card?.operations?.some(({ verb }) => verb === "undo");

  async function wounded(part, damage, dice, settings) {
    const scene = await RequestTable.start(runModule, { settings });
    const on = await scene.hit("Thug 2", "Rook", part, damage);
    scene.hub.dice.force(dice);
    await scene.do({ action: "apply", ...on });
    return { scene, on };
  }

  test("a failed Undo of an unfinished Apply does not lose the damage", async () => {
    const scene = await RequestTable.start(runModule);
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
    expect(combat.combatant.name).toBe("Rook");
    expect(scene.conditions("Rook")).toEqual(["numbed right-arm"]);
    await scene.after(combat.nextTurn());
    expect(scene.conditions("Rook")).toEqual([]);
  });

  test("a condition that was given without its damage outlasts a reload", async () => {
    const scene = await RequestTable.start(runModule, { settings: { "star-frontiers-criticals": true } });
    const on = await scene.hit("Thug 2", "Rook", "right-arm", 20);
    await scene.do({ action: "apply", ...on, only: "critical-incapacitated" });
    scene.close(scene.gm);
    await scene.after(scene.open("gm"));
    expect(scene.conditions("Rook")).toEqual(["incapacitated right-arm"]);
  });

  test("a save against direct damage that leaves nothing to apply is kept, and not rolled again", async () => {
    const scene = await RequestTable.start(runModule);
    const card = scene.hub.randomID();
    const hurt = { damage: "5", part: "body", save: { stat: "rs", success: "half" }, condition: { id: "dazed" } };
    await scene.do({ action: "hurt", card, targets: [scene.uuids("Rook").token], privacy: "public", ...hurt });
    scene.hub.dice.force({ d100: 1 });
    await scene.do({ action: "apply", card, only: "hurt" });
    expect(scene.card(card).shots[0].saves).toMatchObject([{ roll: 1, passed: true }]);
  });

  test.for([
    { latency: 40, gap: 39 },
    { latency: 40, gap: 40 },
    { latency: 40, gap: 41 },
    { latency: 0, gap: 0 },
  ])(
    "two tabs that claim the pen $gap ms apart on a line of $latency ms do not both write",
    async ({ latency, gap }) => {
      const scene = await RequestTable.start(runModule);
      scene.hub.latency = latency;
      scene.close(scene.gm);
      await scene.open("gm");
      await scene.clock.run(gap);
      await scene.open("gm");
      scene.hub.dice.force({ d100: 15 });
      await scene.after(scene.player.attackFromSheet("Rook", "Auto Pistol", ["Thug 1"]));
      expect(scene.flagged("card").length).toBe(1);
      expect(scene.errors).toEqual([]);
    },
  );

  test("an attack that waited for a GM counts as handled once it has its card", async () => {
    const scene = await RequestTable.start(runModule);
    scene.close(scene.gm);
    await scene.settle();
    scene.hub.dice.force({ d100: 15 });
    const { id } = await scene.after(scene.player.attackFromSheet("Rook", "Auto Pistol", ["Thug 1"]));
    const gm = await scene.after(scene.open("gm"));
    scene.hub.fail({ type: "ChatMessage", action: "update" });
    await scene.send({ action: "resume", messages: [id], value: true }, gm);
    expect(scene.flagged("card").length).toBe(1);
    expect(scene.flagged("stamp")[0].data.state).toBe("handled");
  });

  test("a fighter who falls to 0 on the sheet with no GM online is unconscious when one joins", async () => {
    const scene = await RequestTable.start(runModule);
    scene.close(scene.gm);
    await scene.after(scene.player.actor("Rook").update({ "system.stamina.value": 0 }));
    await scene.after(scene.open("gm"));
    expect(scene.conditions("Rook")).toEqual(["unconscious"]);
  });

  test.for(["Dralasite", "Thug 4"])(
    "%s, in no fight, faints at 0 although the first write of that fails",
    async (name) => {
      const scene = await RequestTable.start(runModule);
      scene.hub.fail({ type: "ActiveEffect" });
      await scene.after(scene.gm.actor(name).update({ "system.stamina.value": 0 }));
      expect(scene.conditions(name)).toEqual(["unconscious"]);
    },
  );

  test("an aim is spent although the writer closed after posting the card", async () => {
    const scene = await RequestTable.start(runModule);
    await scene.after(scene.open("gm2"));
    const [token, target] = ["Rook", "Thug 1"].map((name) => scene.uuids(name).token);
    await scene.do({ action: "aim", token, target, part: "head", values: {} }, scene.player);
    scene.hub.closeAfter(scene.gm.name, 1);
    await scene.attack("Rook", "Thug 1", { weapon: "Auto Pistol" }, scene.player);
    expect(scene.conditions("Rook")).toEqual([]);
  });

  test("two screens on one beltpack both spend its power, and Undo gives back the same", async () => {
    const scene = await RequestTable.start(runModule);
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
