import { beforeAll, describe, expect, test, vi } from "vitest";
import { bundleModule } from "../../support/bundle.js";
import { RequestTable } from "../../support/request-table.js";
import { MODULE } from "../../support/headless-table.js";

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });

const GM_ONLY = "Only a GM can do that.";
const OWNER_ONLY = "Only its owner or a GM can do that.";
const NO_CARD = "That message is no longer in the chat log.";
const FLAGS = `flags.${MODULE}`;
const PISTOL = { weapon: "Auto Pistol", values: { chance: 80 } };

let runModule;
beforeAll(async () => {
  runModule = await bundleModule();
});

/** Gives the refusal, having checked that nothing was written or logged. */
async function refusalOf(scene, request, tab = scene.player) {
  const [writes, errors] = [scene.hub.writes.length, scene.errors.length];
  const refusal = await scene.send(request, tab);
  expect(scene.hub.writes.slice(writes)).toEqual([]);
  expect(scene.errors.slice(errors)).toEqual([]);
  return refusal;
}

describe("a player's request", () => {
  let scene, at;
  beforeAll(async () => {
    scene = await RequestTable.start(runModule);
    const { gm, player } = scene;
    const applied = await scene.hit("Thug 2", "Rook", "left-leg", 30);
    scene.hub.dice.force({ d100: [100, 45, 45, 45] });
    await scene.do({ action: "apply", ...applied });
    const own = await scene.attack("Rook", "Thug 1", PISTOL, player);
    const others = await scene.attack("Yazirian", "Thug 1", { weapon: "Laser Pistol" }, await scene.open("player2"));
    const spent = await scene.after(player.attackFromSheet("Rook", "Auto Pistol", ["Thug 1"], { modifier: 40 }));
    const gmRoll = await scene.after(new gm.client.Roll("1d100").toMessage());
    const numbed = scene.marks("Rook").find(({ condition }) => condition === "numbed").id;
    const [rook, thug] = ["Rook", "Thug 1"].map((name) => scene.uuids(name));
    const shot = { card: own.card, shot: "0-0-0" };
    at = { applied, own, others, shot, rook, thug, spent, gmRoll, effect: { actor: rook.actor, effect: numbed } };
  });

  // prettier-ignore
  const FORBIDDEN = [
    ["attack", "with somebody else's token", () => scene.attackRequest("Thug 2", "Thug 1", PISTOL), OWNER_ONLY],
    ["attack", "with too many shots", () => scene.attackRequest("Rook", "Thug 1", { values: { shots: 11 } }), /from 1 to 10, not 11/],
    ["attack", "with no formula", () => scene.attackRequest("Rook", "Thug 1", { damage: "lots" }), /“lots” is not a formula/],
    ["attack", "at two targets", () => scene.attackRequest("Rook", "Thug 1", { targets: [at.rook.token, at.thug.token] }), /at most 1/],
    ["resolve", "on somebody else's roll", () => ({ message: at.gmRoll.id, targets: [] })],
    ["resolve", "on a roll that was used", () => ({ message: at.spent.id, targets: [at.thug.token] })],
    ["resume", "of a waiting attack", () => ({ messages: [at.spent.id], value: true })],
    ["hostDamage", "to another's token", () => ({ message: at.spent.id, press: "a", token: at.thug.token, amount: 5 }), OWNER_ONLY],
    ["reportDamage", "to another's token", () => ({ damage: { key: "a", victim: at.thug.token, amount: 5, kind: "attack", critical: false, types: [] } }), OWNER_ONLY],
    ["barDropped", "of another's token", () => ({ key: "a", victim: at.thug.token, amount: 5 }), OWNER_ONLY],
    ["rested", "of another's actor", () => ({ actor: at.thug.actor }), OWNER_ONLY],
    ["locateDrop", "of an offer", () => ({ message: at.spent.id })],
    ["withdrawDamage", "with no key", () => ({ key: "" }), /fault is in “key”/],
    ["bump", "of somebody else's hit", () => ({ ...at.others, part: "abdomen" })],
    ["bump", "out of reach", () => ({ ...at.own, part: "head" }), /cannot be moved that far/],
    ["bump", "on no card", () => ({ ...at.own, card: "gone", part: "head" }), NO_CARD],
    ["apply", "of a card", () => ({ card: at.own.card })],
    ["apply", "of a hit", () => at.own],
    ["apply", "of the damage", () => ({ ...at.own, only: "damage" })],
    ["applyWaiting", "of everything", () => ({})],
    ["overrule", "of their own save", () => ({ ...at.applied, key: "prone", value: true })],
    ["undo", "of their own wound", () => at.applied],
    ["dismiss", "of their own card", () => ({ card: at.own.card, value: true })],
    ["correct", "of the damage", () => ({ ...at.own, what: "damage", value: 99 })],
    ["amend", "of the target", () => ({ ...at.shot, what: "target", value: at.rook.token })],
    ["amend", "of the cover", () => ({ ...at.shot, what: "cover", value: "none" })],
    ["amend", "of the formula", () => ({ ...at.shot, what: "formula", value: "99" })],
    ["amend", "of a field", () => ({ ...at.shot, what: "field", id: "skill", value: 9 })],
    ["amend", "to drop an old injury", () => ({ ...at.shot, what: "offer", id: "right-arm", value: false })],
    ["amend", "of another's injuries", () => ({ ...at.shot, card: at.others.card, what: "offer", id: "right-arm", value: true })],
    ["amend", "of the bystanders", () => ({ ...at.shot, what: "addBystander", value: at.thug.token })],
    ["cover", "for their token and another", () => ({ tokens: [at.rook.token, at.thug.token], value: "full" }), OWNER_ONLY],
    ["aim", "for another token", () => ({ token: at.thug.token, target: at.rook.token, values: {} }), OWNER_ONLY],
    ["aim", "at no such part", () => ({ token: at.rook.token, target: at.thug.token, part: "tail", values: {} }), /no part “tail”/],
    ["attackRolled", "by another's actor", () => ({ actor: at.thug.actor, after: 0 }), OWNER_ONLY],
    ["end", "of their own injury", () => at.effect],
    ["end", "of another's condition", () => ({ ...at.effect, actor: at.thug.actor }), OWNER_ONLY],
    ["hand", "of another actor", () => ({ actor: at.thug.actor, value: "left" }), OWNER_ONLY],
["hurt", "of anybody", () => ({ card: "A".repeat(16), privacy: "public", targets: [at.rook.token], damage: "1" })],
    ["heal", "of another actor", () => ({ card: "A".repeat(16), privacy: "public", targets: [at.thug.token], amount: "1" }), OWNER_ONLY],
    ["save", "that is the GM's to roll", () => at.applied],
    ["afflict", "of their own actor", () => ({ actor: at.rook.actor, id: "A".repeat(16), value: { id: "dazed" } })],
    ["rollLasting", "for another actor", () => ({ card: at.own.card, actor: at.thug.actor }), OWNER_ONLY],
    ["confirm", "of a sequel", () => at.effect],
    ["freeze", "of a clock", () => ({ ...at.effect, value: true })],
    ["penalty", "of an injury", () => ({ ...at.effect, value: 0 })],
    ["numbers", "of another actor", () => ({ actor: at.thug.actor, ruleset: "star-frontiers", value: { stamina: 1 } }), OWNER_ONLY],
    ["numbers", "from a card", () => ({ actor: at.rook.actor, ruleset: "star-frontiers", card: at.own.card, value: {} })],
    ["numbers", "that the sheet keeps", () => ({ actor: at.rook.actor, ruleset: "star-frontiers", value: { dex: 99 } }), /kept on the character sheet/],
    ["body", "of their own actor", () => ({ actor: at.rook.actor, value: "machine" })],
    ["passTime", "of an hour", () => ({ seconds: 3600 })],
    ["aftermath", "of a fight", () => ({ card: "A".repeat(16) })],
    ["explain", "of a message", () => ({ message: at.own.card, card: "A".repeat(16) })],
    ["rollLasting", "on a card", () => ({ card: at.own.card })],
    ["armour", "of any wearer", () => ({ name: "Vest", value: { share: "all" } })],
    ["unit", "of a scene", () => ({ name: "sq", value: 2 })],
    ["clearConditions", "of everybody", () => ({})],
  ];

  test.for(FORBIDDEN)("%s %s is refused", async ([action, , details, message = GM_ONLY]) => {
    expect(await refusalOf(scene, { ...details(), action })).toMatch(message);
  });

  test("is tried here for every action", () => {
    const actionsOf = ({ options, entries }) => options?.flatMap(actionsOf) ?? entries.action.literal;
    expect(new Set(FORBIDDEN.map(([action]) => action))).toEqual(new Set(actionsOf(scene.gm.module.Request)));
  });

  test.for([
    ["a word", "apply", /wrong form/],
    ["no action", {}, /action/],
    ["an unknown action", { action: "toString" }, /action/],
    ["a missing field", { action: "bump", card: "a", hit: "b" }, /part/],
    ["a field of the wrong type", { action: "undo", card: 7 }, /card/],
    ["a path as a stat", { action: "numbers", actor: "a", ruleset: "fuzion", value: { "a.b": 1 } }, /value/],
    ["a bad id", { action: "aftermath", card: "../x" }, /card/],
  ])("with %s is refused, as a GM's is", async ([, request, cause]) => {
    for (const tab of [scene.player, scene.gm]) {
      const refusal = await refusalOf(scene, request, tab);
      expect(refusal).toMatch(/^That request cannot be read/);
      expect(refusal).toMatch(cause);
    }
  });

  test("that is no packet at all is ignored", async () => {
    const writes = scene.hub.writes.length;
    for (const packet of [null, "undo", { type: "request" }, { action: "undo", ...at.applied }])
      scene.player.game.socket.emit(`module.${MODULE}`, packet);
    await scene.settle();
    expect(scene.hub.writes.length).toEqual(writes);
    expect(scene.errors).toEqual([]);
  });

  test("cannot replace a card by naming its id", async () => {
    await refusalOf(scene, { ...scene.attackRequest("Rook", "Thug 1", PISTOL), card: at.applied.card });
  });

  test("bumps once", async () => {
    await scene.do({ action: "bump", ...at.own, part: "right-hand" }, scene.player);
    expect(await refusalOf(scene, { action: "bump", ...at.own, part: "abdomen" })).toMatch(/picked already/);
  });

  test("leaves out what only the GM may say of an attack", async () => {
    const values = { chance: 80, flanked: true, knockout: true };
    const { card } = await scene.attack("Rook", "Thug 1", { ...PISTOL, values }, scene.player);
    expect(scene.card(card).shots[0].values).toMatchObject({ chance: 80, flanked: false });
    expect(scene.card(card).shots[0].values).not.toHaveProperty("knockout");
  });
});

test("a player rolls only their own save, once, after the damage", async () => {
  const scene = await RequestTable.start(runModule, { settings: { saves: "player" } });
  const other = await scene.after(scene.open("player2"));
  const on = await scene.hit("Thug 2", "Rook", "left-leg", 30);
  const save = { action: "apply", ...on, only: "prone" };
  expect(await refusalOf(scene, save)).toBe(GM_ONLY);
  await scene.do({ action: "apply", ...on, only: "damage" });
  expect(await refusalOf(scene, save, other)).toBe(OWNER_ONLY);
  expect(await refusalOf(scene, { ...save, only: "numbed" })).toBe(GM_ONLY);
  scene.hub.dice.force({ d100: [100, 1] });
  await scene.do(save, scene.player);
  await refusalOf(scene, save);
  expect(scene.conditions("Rook")).toEqual(["prone"]);
});

describe("a flag that a player edited", () => {
  const ours = (values) => ({ [MODULE]: { version: 1, ...values } });
  const post = (scene, data) => scene.after(scene.player.client.globals.ChatMessage.create(data));
  const stamp = (more) => ours({ stamp: { state: "waiting", targets: [], unattended: false, ...more } });

  function addMark(scene, mark) {
    const effect = { name: "Edited", flags: ours({ mark: { ruleset: "star-frontiers", ...mark } }) };
    return scene.after(scene.player.actor("Rook").createEmbeddedDocuments("ActiveEffect", [effect]));
  }

  async function reloadGM(scene) {
    scene.close(scene.gm);
    scene.gm = await scene.after(scene.open("gm"));
  }

  test("makes no card, not even one with an unfinished operation", async () => {
    const scene = await RequestTable.start(runModule);
    const on = await scene.hit("Thug 2", "Thug 1", "chest", 10);
    scene.hub.fail({ type: "Actor" });
    void scene.gm.ask({ action: "apply", ...on });
    await scene.clock.run(100);
    const card = scene.card(on.card);
    expect(card.operations).toHaveLength(1);
    await scene.do({ action: "undo", ...on });

    const { id } = await post(scene, { flags: ours({ card }) });
    await reloadGM(scene);
    expect(await refusalOf(scene, { action: "apply", card: id }, scene.gm)).toBe(NO_CARD);
    await refusalOf(scene, { action: "applyWaiting" }, scene.gm);
    expect(scene.stamina("Thug 1")).toBe(45);
  });

  test("makes no notice", async () => {
    const scene = await RequestTable.start(runModule);
    const { id } = await post(scene, { flags: ours({ notice: { kind: "aftermath", rolls: [] } }) });
    expect(await refusalOf(scene, { action: "rollLasting", card: id }, scene.gm)).toBe(NO_CARD);
  });

  test("gets no second card for one roll", async () => {
    const scene = await RequestTable.start(runModule, { settings: { automation: "automatic" } });
    scene.hub.dice.force({ d100: 15, d10: 4 });
    const roll = await scene.after(scene.player.attackFromSheet("Rook", "Auto Pistol", ["Dralasite"]));
    expect(scene.stamina("Dralasite")).toBe(51);
    await scene.after(roll.update({ [`${FLAGS}.stamp.state`]: "waiting" }));
    await reloadGM(scene);
    await scene.after(roll.update({ [`${FLAGS}.stamp`]: null }));
    expect(await refusalOf(scene, { action: "resolve", message: roll.id, targets: [] })).toMatch(/already has a hit/);
    expect(scene.flagged("card").length).toBe(1);
    expect(scene.stamina("Dralasite")).toBe(51);
  });

  test.for([
    [
      "declares another's attack",
      (scene) => ({ attacks: scene.attackRequest("Thug 2", "Thug 1", PISTOL).attacks }),
      OWNER_ONLY,
    ],
    [
      "declares hundreds of attacks",
      (scene) => ({ attacks: Array(101).fill(scene.attackRequest("Rook", "Thug 1", PISTOL).attacks[0]) }),
      /at most 100 attacks/,
    ],
    ["is malformed", () => ({ targets: "everybody" }), /damaged.*targets/],
    ["is on no roll", () => ({}), /not the dice/],
  ])("gets a report and no card for an attack flag that %s", async ([, details, message]) => {
    const scene = await RequestTable.start(runModule);
    await post(scene, { flags: stamp(details(scene)) });
    expect(scene.flagged("card")).toHaveLength(0);
    expect(scene.reports().join()).toMatch(message);
  });

  test("does not attack in another's name", async () => {
    const scene = await RequestTable.start(runModule);
    const { client } = scene.player;
    const speaker = client.globals.ChatMessage.getSpeaker({ actor: scene.player.actor("Vrusk") });
    await scene.after(new client.Roll("1d100cs<=90").toMessage({ speaker, flavor: "attack" }));
    expect(scene.flagged("card")).toHaveLength(0);
    expect(scene.reports()).toContain(OWNER_ONLY);
  });

  test.for([
    ["one target five times", Array(5).fill("Thug 1"), [1]],
    ["six targets", [1, 2, 3, 4, 5, 6].map((number) => `Thug ${number}`), []],
  ])("does not turn a burst on %s", async ([, names, shots]) => {
    const scene = await RequestTable.start(runModule);
    const targets = names.map((name) => scene.uuids(name).token);
    scene.player.client.hooks.on("preCreateChatMessage", (message) =>
      message.updateSource({ [`${FLAGS}.stamp.targets`]: targets }),
    );
    scene.hub.dice.force({ d100: 15 });
    await scene.after(scene.player.attackFromSheet("Rook", "Auto Pistol", ["Thug 1"], { burst: true }));
    expect(scene.flagged("card").map(({ data }) => data.shots.length)).toEqual(shots);
    expect(scene.reports().some((line) => line.includes("at most 5"))).toBe(shots.length === 0);
  });

  test("gets no GM-only value into an aim, and no aim past cover", async () => {
    const scene = await RequestTable.start(runModule);
    const target = scene.uuids("Thug 1").token;
    await scene.do({ action: "cover", tokens: [target], value: "full" });
    const values = { steady: true, flanked: true, chance: 300 };
    await addMark(scene, { condition: "aiming", part: "head", aim: { target, values } });
    scene.hub.dice.force({ d100: 15 });
    const [shot] = scene.card((await scene.attack("Rook", "Thug 1", PISTOL, scene.player)).card).shots;
    expect(shot.values).toMatchObject({ steady: true, flanked: false, chance: 80 });
    expect(shot.hits[0].location.outcome).toBe("covered");
  });

  test("gets no GM-only or impossible value into the remembered attack", async () => {
    const scene = await RequestTable.start(runModule);
    const values = { chance: 60, flanked: true, knockout: true, shots: 40 };
    const attacks = { "star-frontiers": { damage: "1d10", values } };
    await scene.after(scene.player.actor("Rook").update({ flags: ours({ attacks }) }));
    const { shots } = scene.card((await scene.attack("Rook", "Thug 1", {}, scene.player)).card);
    expect(shots.length).toBe(1);
    expect(shots[0].values).toMatchObject({ chance: 60, flanked: false });
    expect(shots[0].values).not.toHaveProperty("knockout");
  });

  test("gets no bonus from a lasting injury", async () => {
    const scene = await RequestTable.start(runModule);
    await addMark(scene, { condition: "lasting-injury", part: "right-arm", penalty: 50 });
    scene.hub.dice.force({ d100: 81 });
    const { card } = await scene.attack("Rook", "Thug 1", { ...PISTOL, injuries: ["right-arm"] }, scene.player);
    expect(scene.card(card).shots[0].hits[0].location.outcome).toBe("miss");
  });

  test.for([
    ["an unknown ruleset", { condition: "prone", ruleset: "other" }],
    ["an unknown condition", { condition: "blessed" }],
    ["a broken clock", { condition: "prone", clock: "never" }],
  ])("does not stop hits, Undo or turns with effect data of %s", async ([, mark]) => {
    const scene = await RequestTable.start(runModule);
    await addMark(scene, mark);
    const on = await scene.hit("Thug 2", "Rook", "right-arm", 30);
    await scene.do({ action: "apply", ...on });
    expect(scene.stamina("Rook")).toBe(25);
    await scene.after(scene.gm.game.combat.update({ round: 2 }));
    await scene.do({ action: "undo", ...on });
    expect(scene.stamina("Rook")).toBe(55);
    expect(scene.card(on.card).operations).toEqual([]);
    expect(scene.errors).toEqual([]);
  });
});
