import { expect, test } from "vitest";
import { SYSTEMS } from "../../../src/hosts/systems/index.ts";
import { actor, item } from "./world.js";

test.each(Object.keys(SYSTEMS))("%s loads its own adapter, which finds nothing on an empty sheet", async (id) => {
  const host = await SYSTEMS[id].load();
  const empty = actor();
  expect(host.id).toBe(id);
  expect(
    ["stamina", "hits", "maxHits", "wounds-head", "power-x", "stack-x"].flatMap((stat) => host.cell(empty, stat) ?? []),
  ).toEqual([]);
  expect(
    [host.weapons?.(empty), host.defences?.(empty, ["albedo"]), host.gear?.(empty)].flatMap((list) => list ?? []),
  ).toEqual([]);
});

test("Simple Worldbuilding's health is offered, but not used until it is mapped", async () => {
  const host = await SYSTEMS.worldbuilding.load();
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
])("in %s items are gear", async (id, rope, path) => {
  const host = await SYSTEMS[id].load();
  const owner = actor({}, [rope, item("template", "subTemplate")]);
  expect(host.gear(owner)).toEqual([{ id: "rope", name: "rope", track: "stack-rope" }]);
  expect(host.cell(owner, "stack-rope")).toEqual({ item: "rope", path, min: 0 });
});
