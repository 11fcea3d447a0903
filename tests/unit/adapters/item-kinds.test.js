// @vitest-environment happy-dom
import { expect, test } from "vitest";
import { adapter as cyberpunk } from "../../../src/adapters/systems/cyberpunk2020/index.ts";
import { adapter as foe } from "../../../src/adapters/systems/foe-rpg/index.ts";
import { adapter as starFrontiers } from "../../../src/adapters/systems/star-frontiers/index.ts";
import { adapter as starfrontiers } from "../../../src/adapters/systems/starfrontiers/index.ts";
import { FORMAT } from "../../../src/foundry/flags.ts";
import { actor, item, world } from "./world.js";

/** Answers the one question that the adapter has about this item. */
function say(adapter, owner, name, kind) {
  const { id, kinds } = adapter.nameQuestions(owner).find((question) => question.name === name);
  expect(kinds).toContain(kind);
  world.settings["hit-locations.items"] = { version: FORMAT, items: [{ id, name: name.toUpperCase(), kind }] };
}

const armed = (name, system) => actor({}, [item("it", "weapon", system, name)]);

test.for([
  { adapter: starfrontiers, name: "Schlafbombe", kind: "doze", system: { weaponType: "ranged" } },
  { adapter: starfrontiers, name: "Betäuber", kind: "stunner", system: { weaponType: "ranged", damage: "1d10" } },
  { adapter: starFrontiers, name: "Netzgranate", kind: "tangler", system: { weaponType: "grenade" } },
  { adapter: starFrontiers, name: "Betäuber", kind: "stunner", system: { weaponType: "pistol" } },
])("in $adapter.id, $name is a $kind once the GM says so", ({ adapter, name, kind, system }) => {
  const hero = armed(name, system);
  expect(adapter.weapons(hero)[0].values.special).not.toBe(kind);
  say(adapter, hero, name, kind);
  const [{ values, damage, doubts = [] }] = adapter.weapons(hero);
  expect({ special: values.special, damage, doubts }).toEqual({ special: kind, damage: "", doubts: [] });
});

test("the GM's answer comes before an English word in the name", () => {
  const hero = armed("Grenade-shaped club", { weaponType: "melee", damage: "1d10" });
  say(starfrontiers, hero, "Grenade-shaped club", "none");
  expect(starfrontiers.weapons(hero)[0].values).toEqual({ skill: 0, melee: true });
});

test("a grenade in another language is one, and the card asks which", () => {
  const read = (name) => starfrontiers.weapons(armed(name, { weaponType: "ranged" }))[0];
  expect(read("Splittergranate").values.special).toBe("fragmentation");
  expect(read("Granada somnífera").doubts).toMatchObject([{ key: "host.grenade" }]);
  expect(read("Granatwerfer").values.special).toBeUndefined();
});

test("a suit that the GM calls a skeinsuit stops and wears as one", () => {
  const hero = actor({ defenses: { suit: "Faseranzug" } });
  expect(starFrontiers.defences(hero, ["inertia"])).toEqual([]);
  say(starFrontiers, hero, "Faseranzug", "skeinsuit");
  expect(starFrontiers.defences(hero, ["inertia"])).toMatchObject([{ stops: "half", capacity: 50 }]);
  expect(starFrontiers.unreadArmour(hero)).toEqual([]);
});

test("the card asks about cyberware that the GM calls armour", () => {
  const hero = actor({}, [item("skin", "cyberware", { equipped: true }, "Hautpanzer")]);
  expect(cyberpunk.unreadArmour(hero, { region: "chest" })).toEqual([]);
  say(cyberpunk, hero, "Hautpanzer", "protective");
  expect(cyberpunk.unreadArmour(hero, { region: "chest" })).toEqual([{ id: "skin", name: "Hautpanzer" }]);
});

test.for([
  { name: "Messer", kind: "blade", values: { weaponKind: "blade" } },
  { name: "Schweben", kind: "telekinesis", values: { grip: "telekinesis" } },
])("in foe-rpg, $name is $kind once the GM says so", ({ name, kind, values }) => {
  const items = [item("knife", "weapon", { skill: "melee" }, "Messer"), item("spell", "spell", {}, "Schweben")];
  const hero = actor({ caster: true }, items);
  expect(foe.weapons(hero)[0].values).not.toMatchObject(values);
  say(foe, hero, name, kind);
  expect(foe.weapons(hero)[0].values).toMatchObject(values);
});
