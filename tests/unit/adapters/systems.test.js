import { expect, test } from "vitest";
import { SYSTEMS } from "../../../src/adapters/systems/index.ts";
import { actor, item } from "./world.js";

const ADAPTERS = await Promise.all(SYSTEMS.map(({ load }) => load()));

test.each(ADAPTERS)("$id finds nothing on an empty sheet", (adapter) => {
  const empty = actor();
  expect(
    ["stamina", "hits", "maxHits", "wounds-head", "power-x", "stack-x"].flatMap(
      (stat) => adapter.cell?.(empty, stat) ?? [],
    ),
  ).toEqual([]);
  expect(
    [adapter.weapons?.(empty), adapter.defences?.(empty, ["albedo"]), adapter.gear?.(empty)].flatMap(
      (list) => list ?? [],
    ),
  ).toEqual([]);
});

test("Simple Worldbuilding's health is offered, but not used until it is mapped", () => {
  const adapter = ADAPTERS.find(({ id }) => id === "worldbuilding");
  expect(adapter.preset).toMatchObject({
    stamina: "system.health.value",
    hits: "system.health.value",
    dex: "system.attributes.dex.value",
  });
  expect(adapter.cell(actor({ health: { value: 10, max: 10 } }), "stamina")).toBeUndefined();
});

test.each([
  ["worldbuilding", item("rope", "item", { quantity: 2 }), "system.quantity"],
  ["custom-system-builder", item("rope", "equippableItem", { props: { quantity: "2" } }), "system.props.quantity"],
])("in %s items are gear", (id, rope, path) => {
  const adapter = ADAPTERS.find((each) => each.id === id);
  const owner = actor({}, [rope, item("template", "subTemplate")]);
  expect(adapter.gear(owner)).toEqual([{ id: "rope", name: "rope", resource: "stack-rope", count: 2 }]);
  expect(adapter.cell(owner, "stack-rope")).toEqual({ item: "rope", path, min: 0 });
});

test.each(SYSTEMS)("$id is listed with its adapter's own id and ruleset", async ({ id, ruleset, load }) => {
  const adapter = await load();
  expect({ id: adapter.id, ruleset: adapter.ruleset }).toEqual({ id, ruleset });
});
