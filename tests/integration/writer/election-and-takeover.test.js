import { beforeAll, describe, expect, test } from "vitest";
import { bundleModule } from "../../support/bundle.js";
import { hitsOf } from "../../fuzz/model/model.js";
import { RequestTable } from "../../support/request-table.js";
import { MODULE } from "../../support/headless-table.js";

let runModule;
beforeAll(async () => void (runModule = await bundleModule()));

const start = (settings) => RequestTable.start(runModule, { settings });
const AUTOMATIC = { automation: "automatic" };
const SHOT = { damage: "5", values: { chance: 90, skill: 0 } };

function volley(scene, ...targets) {
  scene.hub.dice.force({ d100: targets.map(() => 25) });
  const attacks = targets.flatMap((target) => scene.attackRequest("Thug 2", target, SHOT).attacks);
  return { ...scene.attackRequest("Thug 2", targets[0]), attacks };
}

describe("two tabs of one GM", () => {
  test.for([620, 2000, 5000])("settle on one writer at a round trip of %i ms, and lose no attack", async (latency) => {
    const scene = await start(AUTOMATIC);
    await scene.after(scene.open("gm"));
    scene.hub.latency = latency;
    for (let shots = 0; shots < 5; shots++) {
      scene.hub.dice.force({ d100: 25, d10: 2 });
      scene.gm.attackFromSheet("Thug 2", "Auto Pistol", ["Thug 1"]);
      await scene.clock.run(60_300);
    }
    expect(scene.hub.writes.filter(({ key }) => key === `${MODULE}.writer`).length).toBeLessThanOrEqual(2);
    expect(scene.stamina("Thug 1")).toBe(35);
  });

  test.for(["idle", "in an Apply"])("change nothing when the one that froze %s wakes", async (when) => {
    const scene = await start();
    scene.hub.latency = 60;
    const second = await scene.after(scene.open("gm"));
    const [first, later] = [
      await scene.hit("Thug 2", "Rook", "chest", 5),
      await scene.hit("Thug 2", "Rook", "chest", 20),
    ];
    if (when === "idle") scene.hub.freeze(scene.gm.name);
    else scene.onWrite = () => ((scene.onWrite = () => {}), scene.hub.freeze(scene.gm.name));
    for (const request of [
      { action: "apply", ...first },
      { action: "apply", ...later },
      { action: "undo", ...first },
    ])
      await scene.do(request, second);
    const writes = scene.hub.writes.length;
    await scene.after(scene.hub.wake(scene.gm.name));
    expect(scene.stamina("Rook")).toBe(35);
    expect(scene.hub.writes.length).toEqual(writes);
  });

  test("hand over when an answer is lost, and the GM is told", async () => {
    const scene = await start();
    await scene.after(scene.open("gm"));
    const [first, later] = [
      await scene.hit("Thug 2", "Rook", "chest", 5),
      await scene.hit("Thug 2", "Rook", "chest", 7),
    ];
    scene.hub.loseAnswer({ type: "Actor" });
    expect(await scene.send({ action: "apply", ...first })).toMatch(/Reload it/);
    await scene.do({ action: "apply", ...later }, scene.tabs.at(-1));
    expect(scene.stamina("Rook")).toBe(43);
    expect(scene.gm.notices).toEqual([expect.stringMatching(/did not confirm/)]);
  });
});

test("a request that was reported as not answered is not carried out later", async () => {
  const scene = await start(AUTOMATIC);
  scene.hub.freeze(scene.gm.name);
  const attack = () => scene.player.ask(scene.attackRequest("Rook", "Thug 1", SHOT));
  expect(await scene.after(attack())).toMatch(/did not answer/);
  const again = attack();
  await scene.clock.run(5000);
  scene.hub.dice.force({ d100: 25 });
  await scene.after(Promise.all([again, scene.hub.wake(scene.gm.name)]));
  expect(scene.flagged("card").length).toBe(1);
  expect(scene.stamina("Thug 1")).toBe(40);
});

test("an Apply whose first write arrives after its tab has closed and another has taken over is finished", async () => {
  const scene = await start();
  const on = await scene.hit("Thug 2", "Rook", "chest", 5);
  scene.hub.hold({ type: "ChatMessage" });
  void scene.gm.ask({ action: "apply", ...on });
  await scene.clock.run(100);
  scene.close(scene.gm);
  await scene.after(scene.open("gm"));
  await scene.after(scene.hub.release());
  expect(scene.stamina("Rook")).toBe(50);
  expect(scene.card(on.card).operations).toEqual([]);
});

test("seventy waiting requests are each done once, however long they wait", async () => {
  const scene = await start();
  scene.hub.latency = 1000;
  const before = scene.hub.writes.length;
  const tokens = [scene.uuids("Rook").token];
  const asked = Array.from({ length: 70 }, (_, index) =>
    scene.player.ask({ action: "cover", tokens, value: index % 2 ? "low-wall" : ["head"] }),
  );
  expect((await scene.after(Promise.all(asked))).filter(Boolean)).toEqual([]);
  expect(scene.hub.writes.length - before).toBeLessThanOrEqual(140);
});

describe("what happens while no tab writes", () => {
  test("ends the cover of a token that moved", async () => {
    const scene = await start();
    await scene.do({ action: "cover", tokens: [scene.uuids("Rook").token], value: "full" });
    await scene.after(scene.close(scene.gm));
    await scene.after(scene.player.token("Rook").update({ x: 0 }));
    await scene.after(scene.open("gm"));
    expect(scene.conditions("Rook")).toEqual([]);
  });

  test.for(["a reload", "a failed write"])("still ends a combat that was ended in %s", async (how) => {
    const scene = await start({ "star-frontiers-lastingInjuries": true });
    await scene.do({ action: "apply", ...(await scene.hit("Thug 2", "Rook", "right-arm", 30)) });
    scene.close(scene.player);
    if (how === "a reload") {
      scene.close(scene.gm);
      scene.gm = await scene.open("gm");
    } else scene.hub.fail(({ type }) => type === "ChatMessage");
    await scene.after(scene.gm.game.combat.delete());
    const cards = scene.flagged("notice").filter(({ data }) => data.kind === "aftermath");
    expect(cards.map(({ data }) => data.rolls.length)).toEqual([1]);
  });
});

describe("one victim of a volley", () => {
  test.for([1, 2])(
    "whose write %i fails in automatic mode costs nobody their hit, or the roller their answer",
    async (skip) => {
      const scene = await start(AUTOMATIC);
      scene.hub.fail({}, { skip });
      await scene.do(volley(scene, "Thug 1", "Thug 3"));
      expect(scene.stamina("Thug 1")).toBe(40);
      expect(scene.stamina("Thug 3")).toBe(40);
    },
  );

  test("who is deleted in the middle of Apply all stops nobody else", async () => {
    const scene = await start();
    const request = volley(scene, "Thug 1", "Thug 3");
    await scene.do(request);
    scene.hub.latency = 100;
    const asked = scene.gm.ask({ action: "apply", card: request.card });
    await scene.clock.run(10);
    scene.gm.token("Thug 1").delete();
    expect(await scene.after(asked)).toBeUndefined();
    expect(scene.stamina("Thug 3")).toBe(40);
  });

  test("whose owner spoils their receipts is hit and given back all the same", async () => {
    const scene = await start();
    const request = volley(scene, "Rook", "Thug 3");
    await scene.do(request);
    await scene.after(scene.player.actor("Rook").update({ [`flags.${MODULE}.operations`]: "x" }));
    await scene.do({ action: "apply", card: request.card });
    expect(scene.stamina("Rook")).toBe(50);
    expect(scene.stamina("Thug 3")).toBe(40);
    await scene.do({ action: "undo", card: request.card });
    expect(scene.stamina("Rook")).toBe(55);
  });

  test("whose sheet refuses stays unfinished alone, and only the GM hears its name", async () => {
    const scene = await start(AUTOMATIC);
    scene.gm.client.globals.Hooks.on("preUpdateActor", ({ token }) => token?.name !== "Thug 1");
    scene.hub.dice.force({ d100: [25, 25] });
    const attacks = ["Thug 1", "Thug 3"].flatMap((target) => scene.attackRequest("Rook", target, SHOT).attacks);
    const request = { ...scene.attackRequest("Rook", "Thug 1"), attacks };
    await scene.do(request, scene.player);
    expect(scene.stamina("Thug 3")).toBe(40);
    expect(scene.card(request.card).operations.length).toBe(1);
    expect(scene.gm.notices.length).toBe(1);
    expect(scene.player.notices.length).toBe(0);
  });

  test("whose hit another module cancels keeps it waiting, and the later ones are worked out without it", async () => {
    const scene = await start();
    const request = volley(scene, "Thug 1", "Thug 1", "Thug 1");
    await scene.do(request);
    const { Hooks } = scene.gm.client.globals;
    const applied = [];
    Hooks.on(`${MODULE}.preApply`, ({ hit }) => !hit.startsWith("1-"));
    Hooks.on(`${MODULE}.apply`, ({ hit }) => applied.push(hit));
    await scene.do({ action: "apply", card: request.card });
    expect(hitsOf(scene.card(request.card)).map(({ hit }) => hit.wound?.resourceChanges[0].to)).toEqual([
      40,
      undefined,
      35,
    ]);
    expect(applied).toEqual(["0-0-0/shot", "2-0-0/shot"]);
  });
});

test("one actor whose write fails does not stop the others' clocks", async () => {
  const scene = await start();
  for (const victim of ["Thug 1", "Thug 3"])
    await scene.do({ action: "apply", ...(await scene.hit("Thug 2", victim, "right-arm", 30)) });
  scene.gm.client.globals.Hooks.on("preDeleteActiveEffect", ({ parent }) => parent.token.name !== "Thug 1");
  expect(await scene.send({ action: "passTime", seconds: 600 })).toMatch(/effects of Thug 1/);
  expect(scene.conditions("Thug 3")).toEqual([]);
});

test("a waiting hit on a deleted token does not trouble later sweeps", async () => {
  const scene = await start();
  await scene.hit("Thug 2", "Thug 1", "chest", 5);
  await scene.after(scene.gm.token("Thug 1").delete());
  await scene.hit("Thug 2", "Thug 3", "chest", 5);
  await scene.do({ action: "applyWaiting" });
  expect(scene.stamina("Thug 3")).toBe(40);
});

test("a player's attack with the id of the GM's card is refused", async () => {
  const scene = await start();
  const { card } = await scene.hit("Thug 2", "Thug 1", "chest", 20);
  await scene.after(scene.gm.game.settings.set(MODULE, "automation", "automatic"));
  expect(await scene.send({ ...scene.attackRequest("Rook", "Thug 1", SHOT), card }, scene.player)).toMatch(/owner/);
  expect(scene.stamina("Thug 1")).toBe(45);
});

test("a killing hit whose last write fails twice cripples nothing in between", async () => {
  const scene = await RequestTable.start(runModule, { ruleset: "equestria" });
  const on = await scene.hit("Unicorn", "Raider 1", "head", 200);
  scene.hub.fail({ type: "ActiveEffect" }, { times: 2 });
  await scene.send({ action: "apply", ...on });
  expect(scene.conditions("Raider 1")).toEqual(["dead"]);
});
