import { describe, expect, it } from "vitest";
import { heard, seated } from "./seats.js";

const wound = (seat, value) => seat.actor("Rook").update({ "system.stamina.value": value });
const stamina = (seat) => seat.actor("Rook").system.stamina.value;
const names = (actor) => actor.effects.map(({ name }) => name);

describe("a data model", () => {
  it("stops a number at its limits, and drops an unknown key, without an error", async () => {
    const rook = (await seated({ system: "starfrontiers" })).gm.actor("Rook");
    await rook.update({ "system.stamina": { current: -7, value: 300, wear: 1 }, "system.mood": "low" });
    expect(rook._source.system.stamina).toEqual({ current: 0, value: 100 });
    expect(rook._source.system.mood).toBeUndefined();
  });

  it("takes a test's own limits and derived paths", async () => {
    const dataModel = {
      limits: { "system.stamina.value": { min: 0 } },
      derived: { "system.hp": "system.stamina.value" },
    };
    const { gm } = await seated({ dataModel });
    await wound(gm, -7);
    const { system, _source } = gm.actor("Rook");
    expect(_source.system.stamina.value).toBe(0);
    expect(system.hp).toBe(0);
    expect(_source.system.hp).toBeUndefined();
  });

  it("may veto effects, which is no error", async () => {
    const { hub, gm } = await seated({ dataModel: { vetoesEffects: true } });
    expect(await gm.actor("Rook").createEmbeddedDocuments("ActiveEffect", [{ name: "X" }])).toEqual([]);
    expect(hub.writes).toEqual([]);
  });
});

it("adds an effect's change to the prepared value only, while it is enabled", async () => {
  const { gm } = await seated();
  const rook = gm.actor("Rook");
  const changes = [{ key: "system.stamina.value", mode: 2, value: "-5" }];
  const [effect] = await rook.createEmbeddedDocuments("ActiveEffect", [{ name: "Flu", changes }]);
  expect(stamina(gm)).toBe(50);
  expect(rook._source.system.stamina.value).toBe(55);
  expect(rook.overrides).toEqual({ system: { stamina: { value: 50 } } });
  await effect.update({ disabled: true });
  expect(stamina(gm)).toBe(55);
  expect(rook.overrides).toEqual({});
});

it("overwrites a world document on keepId, but not for a player who does not own it", async () => {
  const { gm, player } = await seated();
  const { id: _id } = await gm.ChatMessage.create({ content: "first", flavor: "old" });
  await gm.ChatMessage.create({ _id, content: "second" }, { keepId: true });
  await expect(player.ChatMessage.create({ _id }, { keepId: true })).rejects.toThrow("lacks permission");
  expect(player.game.messages.map(({ content, flavor }) => ({ content, flavor }))).toEqual([
    { content: "second", flavor: "" },
  ]);
});

it("keeps the turn with its combatant as the order changes", async () => {
  const { combat } = (await seated()).gm.game;
  const at = () => ({ turn: combat.turn, combatant: combat.combatant.name });
  await combat.combatants.getName("Guard").update({ initiative: 30 });
  expect(at()).toEqual({ turn: 2, combatant: "Rook" });
  await combat.createEmbeddedDocuments("Combatant", [{ initiative: 40 }]);
  expect(at()).toEqual({ turn: 3, combatant: "Rook" });
  await combat.combatants.getName("Thug 2").delete();
  expect(at()).toEqual({ turn: 2, combatant: "Rook" });
  await combat.combatant.delete();
  expect(at()).toEqual({ turn: 2, combatant: "Thug 1" });
});

it("copies effects with a token, a scene or an actor", async () => {
  const { gm } = await seated();
  for (const name of ["Thug 1", "Rook"]) await gm.actor(name).createEmbeddedDocuments("ActiveEffect", [{ name: "X" }]);
  const { token } = gm.actor("Thug 1");
  expect(token._source.delta.effects).toMatchObject([{ name: "X" }]);
  const scene = await gm.Scene.create(token.parent.toObject());
  const [pasted] = await token.parent.createEmbeddedDocuments("Token", [token.toObject()]);
  const twin = await gm.Actor.create(gm.actor("Rook").toObject());
  await token.actor.effects.contents[0].delete();
  const actors = [token.actor, pasted.actor, scene.tokens.get(token.id).actor, twin];
  expect(actors.map(names)).toEqual([[], ["X"], ["X"], ["X"]]);
});

it("gives a frozen seat its messages and timers when it wakes, before the answer to a sync", async () => {
  const { hub, gm, player } = await seated();
  const seen = [];
  hub.freeze("player");
  player.client.connection.whenAwake(() => seen.push(stamina(player)));
  await wound(gm, 1);
  const synced = player.game.time.sync().then(() => seen.push(stamina(player)));
  await hub.settled();
  expect(seen).toEqual([]);
  hub.wake("player");
  await synced;
  expect(seen).toEqual([55, 1]);
});

it("stores a write whose answer is lost, and tells only the others", async () => {
  const { hub, gm, player } = await seated();
  const updates = heard(gm, "updateActor");
  hub.loseAnswer({ type: "Actor" });
  void wound(gm, 1).then(() => updates.push("answered"));
  await hub.settled();
  expect(stamina(player)).toBe(1);
  expect(stamina(gm)).toBe(55);
  expect(updates).toEqual([]);
});
