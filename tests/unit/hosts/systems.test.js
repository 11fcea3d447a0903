import { expect, test } from "vitest";
import { SYSTEMS } from "../../../src/hosts/systems/index.ts";
import { actor, item } from "./world.js";

test.each(SYSTEMS)("$id finds nothing on an empty sheet", (host) => {
  const empty = actor();
  expect(
    ["stamina", "hits", "maxHits", "wounds-head", "power-x", "stack-x"].flatMap((stat) => host.cell(empty, stat) ?? []),
  ).toEqual([]);
  expect(
    [host.weapons?.(empty), host.defences?.(empty, ["albedo"]), host.gear?.(empty)].flatMap((list) => list ?? []),
  ).toEqual([]);
});

test("Simple Worldbuilding's health is offered, but not used until it is mapped", () => {
  const host = SYSTEMS.find(({ id }) => id === "worldbuilding");
  expect(host.preset).toMatchObject({
    stamina: "system.health.value",
    hits: "system.health.value",
    dex: "system.attributes.dex.value",
  });
  expect(host.cell(actor({ health: { value: 10, max: 10 } }), "stamina")).toBeUndefined();
});

test.each([
  ["worldbuilding", item("rope", "item", { quantity: 2 }), "system.quantity"],
  ["custom-system-builder", item("rope", "equippableItem", { props: { quantity: "2" } }), "system.props.quantity"],
])("in %s items are gear", (id, rope, path) => {
  const host = SYSTEMS.find((each) => each.id === id);
  const owner = actor({}, [rope, item("template", "subTemplate")]);
  expect(host.gear(owner)).toEqual([{ id: "rope", name: "rope", track: "stack-rope", count: 2 }]);
  expect(host.cell(owner, "stack-rope")).toEqual({ item: "rope", path, min: 0 });
});
