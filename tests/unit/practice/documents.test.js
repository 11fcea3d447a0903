import { describe, expect, it, vi } from "vitest";
import { heard, seated } from "./seats.js";

const ID = "aaaaaaaaaaaaaaaa";

describe("updates", () => {
  it("apply after a round trip, and reach every seat with the difference and the writer", async () => {
    const { hub, gm, player } = await seated();
    const updates = heard(player, "updateActor");
    const rook = gm.actor("Rook");
    const writing = rook.update({ name: "Rook", "system.stamina.value": 30 }, { why: "test" });
    expect(rook.system.stamina.value).toBe(55);
    expect(await writing).toBe(rook);
    await hub.settled();
    const [[actor, changed, options, userId]] = updates;
    expect(actor).toBe(player.game.user.character);
    expect(changed).toEqual({ _id: rook.id, system: { stamina: { value: 30 } } });
    expect(options.why).toBe("test");
    expect(userId).toEqual(gm.game.user.id);
  });

  it("merge objects, replace arrays, expand dotted keys at any depth, and delete with -=", async () => {
    const rook = (await seated()).gm.actor("Rook");
    await rook.update({ "flags.probe": { list: [1, 2], keep: 1, drop: 1 } });
    await rook.update({ "flags.probe": { list: [3], "Actor.x": true, "-=drop": null } });
    expect(rook.flags.probe).toEqual({ list: [3], keep: 1, Actor: { x: true } });
  });

  it("write nothing when nothing changes, or when a pre-hook says no", async () => {
    const { hub, gm } = await seated();
    expect(await gm.actor("Rook").update({ "system.stamina.value": 55 })).toBeUndefined();
    gm.Hooks.on("preUpdateActor", () => false);
    expect(await gm.actor("Rook").update({ name: "Other" })).toBeUndefined();
    expect(hub.writes).toEqual([]);
  });

  it("are refused to a player who is not the owner", async () => {
    const { player } = await seated();
    const thug = player.actor("Thug 1");
    expect(thug.testUserPermission(player.game.user, "OBSERVER")).toBe(false);
    await expect(thug.update({ "system.stamina.value": 1 })).rejects.toThrow("lacks permission");
    await expect(thug.createEmbeddedDocuments("ActiveEffect", [{ name: "X" }])).rejects.toThrow("lacks permission");
    await expect(player.ChatMessage.create({ author: "gm00000000000000" })).rejects.toThrow("lacks permission");
    await expect(player.game.time.advance(6)).rejects.toThrow("lacks permission");
    await player.actor("Rook").update({ "system.stamina.value": 1 });
    expect(player.actor("Rook").system.stamina.value).toBe(1);
  });
});

describe("an unlinked token's actor", () => {
  it("changes alone, and shows later changes to its base", async () => {
    const { gm } = await seated();
    const base = gm.game.actors.getName("Thug");
    const third = gm.actor("Thug 3");
    await third.update({ "system.stamina.value": 5 });
    await base.update({ "system.stamina.value": 40, "flags.probe.rs": 70 });
    expect([third, gm.actor("Thug 2")].map(({ system }) => system.stamina.value)).toEqual([5, 40]);
    expect(third.flags.probe.rs).toBe(70);
    expect(third.isToken).toBe(true);
    expect(third.id).toEqual(base.id);
    expect(third.token.name).toBe("Thug 3");
    expect(gm.fromUuidSync(`${third.token.uuid}.Actor.${base.id}`)).toBe(third);
  });

  it("has its own items and effects", async () => {
    const { gm } = await seated();
    const [first, second] = [gm.actor("Thug 1"), gm.actor("Thug 2")];
    await first.items.getName("Club").delete();
    await first.items.getName("Auto Pistol").update({ "system.ammo.consumed": 3 });
    await first.toggleStatusEffect("prone");
    const state = ({ items, statuses }) => ({
      items: items.size,
      ammoUsed: items.getName("Auto Pistol").system.ammo.consumed,
      statuses: [...statuses],
    });
    expect(state(first)).toEqual({ items: 2, ammoUsed: 3, statuses: ["prone"] });
    expect(state(second)).toEqual({ items: 3, ammoUsed: undefined, statuses: [] });
  });

  it("goes with its token, as do the token's combatant and targeting", async () => {
    const { hub, gm, player } = await seated();
    const { uuid, token } = gm.actor("Thug 1");
    expect(player.game.user.targets.size).toBe(1);
    await token.delete();
    await hub.settled();
    expect(player.fromUuidSync(uuid)).toBe(null);
    expect(player.game.user.targets.size).toBe(0);
    expect(gm.game.combat.turns.length).toBe(5);
  });
});

describe("creating and deleting", () => {
  it("keeps an id only when asked, and refuses a whole batch for a duplicate or missing one", async () => {
    const rook = (await seated()).gm.actor("Rook");
    const create = (data, options) => rook.createEmbeddedDocuments("ActiveEffect", data, options);
    expect((await create([{ _id: ID, name: "A" }]))[0].id).not.toBe(ID);
    expect((await create([{ _id: ID, name: "B" }], { keepId: true }))[0].id).toBe(ID);
    await expect(create([{ name: "C" }, { _id: ID, name: "D" }], { keepId: true })).rejects.toThrow("already exists");
    await expect(rook.deleteEmbeddedDocuments("ActiveEffect", [ID, "missing"])).rejects.toThrow("does not exist");
    expect(rook.effects.map(({ name }) => name)).toEqual(["A", "B"]);
  });

  it("lets preCreate edit a message that has no id yet, and sanitises it", async () => {
    const { gm } = await seated({ sanitise: (html) => html.replace("<svg></svg>", "") });
    gm.Hooks.on("preCreateChatMessage", (draft) => draft.updateSource({ "flags.probe.id": draft.id }));
    const message = await gm.ChatMessage.implementation.create({ content: "a<svg></svg>" });
    expect(message.flags).toEqual({ probe: { id: null } });
    expect(message.content).toBe("a");
    expect(message.author.name).toBe("Gamemaster");
  });

  it("makes and removes a scene, an actor and a combat", async () => {
    const { gm } = await seated();
    const actor = await gm.Actor.create({ name: "Dummy", type: "npc" });
    const scene = await gm.Scene.create({ name: "Range", tokens: [{ name: "Dummy", actorId: actor.id }] });
    const [token] = scene.tokens;
    const combat = await gm.Combat.create({ scene: scene.id, combatants: [{ tokenId: token.id, actorId: actor.id }] });
    await combat.startCombat();
    expect(combat.combatant.actor).toBe(token.actor);
    const deletions = heard(gm, "deleteCombat");
    for (const made of [combat, scene, actor]) await made.delete();
    expect(deletions[0][0].round).toBe(1);
    expect(deletions[0][0].turns.length).toBe(1);
    expect(gm.fromUuidSync(token.uuid)).toBeNull();
  });
});

it.each([
  ["a public roll", { rolls: true }, { visible: true, isContentVisible: true }],
  ["a roll to the GM", { rolls: true, whisper: true }, { visible: true, isContentVisible: true }],
  ["a blind roll", { rolls: true, whisper: true, blind: true }, { visible: true, isContentVisible: false }],
  ["a blind card without rolls", { whisper: true, blind: true }, { visible: true, isContentVisible: true }],
])("%s shows its author a card, and its content: %j gives %j", async (_, { rolls, whisper, blind }, expected) => {
  const { hub, gm, player, sit } = await seated();
  const other = await sit("player2");
  const { id, visible, isContentVisible } = await player.ChatMessage.create({
    rolls: rolls ? [await new player.Roll("1d6").evaluate()] : [],
    whisper: whisper ? [gm.game.user.id] : [],
    blind,
  });
  await hub.settled();
  expect({ visible, isContentVisible }).toEqual(expected);
  const copy = other.game.messages.get(id);
  expect(copy.visible).toEqual(Boolean(rolls));
  expect(copy.isContentVisible).toEqual(!whisper);
});

it("steps a combat through turns and rounds without moving the clock", async () => {
  const { game } = (await seated()).gm;
  const at = () => ({ round: game.combat.round, combatant: game.combat.combatant?.name });
  expect(at()).toEqual({ round: 1, combatant: "Rook" });
  for (let turn = 0; turn < 5; turn++) await game.combat.nextTurn();
  expect(at()).toEqual({ round: 2, combatant: "Thug 2" });
  await game.combat.previousRound();
  expect(at()).toEqual({ round: 1, combatant: "Guard" });
  await game.combat.previousRound();
  expect(at()).toEqual({ round: 0, combatant: undefined });
  expect(game.combat.started).toBe(false);
  expect(game.time.worldTime).toBe(0);
});

describe("strictness", () => {
  it("throws on what it does not model", async () => {
    const { gm } = await seated();
    expect(() => gm.game.playlists).toThrow("does not model game.playlists");
    expect(() => gm.actor("Rook").sheet).toThrow("does not model Actor.sheet");
    expect(() => gm.game.settings.get("probe", "x")).toThrow("not a registered");
    await expect(gm.ChatMessage.create({ user: "x" })).rejects.toThrow('field "user"');
  });

  it("logs a listener's exception and goes on", async () => {
    const { gm } = await seated();
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    gm.Hooks.on("probe", () => JSON.parse("{"));
    const calls = heard(gm, "probe");
    gm.Hooks.callAll("probe", 1);
    expect(calls).toEqual([[1]]);
    expect(logged.mock.calls.length).toBe(1);
    logged.mockRestore();
  });

  it.each([
    [13, "rollMode", "publicroll", undefined, undefined],
    [14, "messageMode", "public", 2, "Prone"],
  ])("has the roll mode setting and the status effects of v%i", async (core, key, mode, showIcon, prone) => {
    const { gm } = await seated({ core });
    const [effect] = await gm.actor("Rook").createEmbeddedDocuments("ActiveEffect", [{ name: "X", showIcon: 2 }]);
    expect(gm.game.settings.get("core", key)).toEqual(mode);
    expect(effect.toObject().showIcon).toEqual(showIcon);
    expect(gm.CONFIG.statusEffects.prone?.name).toEqual(prone);
  });
});

it("throws for the uuid of a token's actor once the token is linked", async () => {
  const { client, actor } = (await seated()).gm;
  const { uuid, token } = actor("Thug 1");
  await token.update({ actorLink: true });
  expect(() => client.globals.fromUuidSync(uuid)).toThrow("not a valid embedded Document");
});

it("activates a new scene only when no other is active", async () => {
  const { client, game } = (await seated()).gm;
  const create = () => client.globals.Scene.create({ name: "New", active: false });
  expect((await create()).active).toBe(false);
  await game.scenes.active.update({ active: false });
  expect((await create()).active).toBe(true);
});
