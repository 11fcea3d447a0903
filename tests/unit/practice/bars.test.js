import { expect, it } from "vitest";
import { seated } from "./seats.js";

const bar = (attribute, value, max) => ({ type: "bar", attribute, value, max, editable: true });

it.each([
  ["star-frontiers", "Thug 1", bar("stamina", 45, 45)],
  ["star-frontiers", "Robot", null],
  ["starfrontiers", "Thug 1", bar("stamina", 45, 47)],
  ["worldbuilding", "Thug 1", bar("health", 45, 45)],
  ["custom-system-builder", "Thug 1", bar("attributeBar.stamina", 45, 45)],
  ["cyberpunk2020", "Booster 1", null],
  ["foe-rpg", "Unicorn", bar("resources.sats", 75, 75)],
  ["d20", "Orc 1", bar("attributes.hp", 20, 20)],
])("in %s the first bar of %s is %j", async (system, name, expected) => {
  const { canvas } = (await seated({ system })).gm;
  expect(canvas.scene.tokens.getName(name).getBarAttribute("bar1")).toEqual(expected);
});

it("a new token has the system's bar, until it names another or none", async () => {
  const { game, canvas, actor } = (await seated({ system: "d20" })).gm;
  const [token] = await canvas.scene.createEmbeddedDocuments("Token", [{ actorId: actor("Fighter").id }]);
  expect(game.system.primaryTokenAttribute).toBe("attributes.hp");
  expect(token.bar1.attribute).toBe("attributes.hp");
  expect(actor("Fighter").prototypeToken.bar1).toEqual(token.bar1);
  const barAt = async (attribute) => (await token.update({ "bar1.attribute": attribute })).getBarAttribute("bar1");
  expect(await barAt("attributes.ac.value")).toMatchObject({ type: "value", value: 16, editable: true });
  expect(await barAt("abilities.con.mod")).toMatchObject({ type: "value", value: 2, editable: false });
  expect(await barAt("attributes.ac")).toBe(null);
  expect(await barAt(null)).toBe(null);
});

it("an actor's dependent tokens are on every scene", async () => {
  const { game, actor } = (await seated({ system: "d20" })).gm;
  const orc = game.actors.getName("Orc");
  const chief = { name: "Chief", actorId: orc.id, actorLink: true };
  await game.scenes.getName("Forest Road").createEmbeddedDocuments("Token", [chief]);
  const names = (owner, options) => owner.getDependentTokens(options).map(({ name }) => name);
  expect(names(orc)).toEqual(["Orc 1", "Orc 2", "Orc 3", "Chief"]);
  expect(names(orc, { linked: true })).toEqual(["Chief"]);
  expect(names(actor("Orc 2"), { linked: true })).toEqual(["Orc 2"]);
});
