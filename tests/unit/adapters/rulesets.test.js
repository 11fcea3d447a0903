import { expect, test } from "vitest";
import { SYSTEMS } from "../../../src/adapters/systems/index.ts";
import { equestriaRuleset } from "../../../src/rules/games/equestria/ruleset.ts";
import { checkValues } from "../../../src/rules/values/field.ts";
import { fuzionRuleset } from "../../../src/rules/games/fuzion/ruleset.ts";
import { starFrontiersRuleset } from "../../../src/rules/games/star-frontiers/ruleset.ts";
import { actor, item } from "./world.js";

const ADAPTERS = await Promise.all(SYSTEMS.map(({ load }) => load()));

const RULESETS = [starFrontiersRuleset, fuzionRuleset, equestriaRuleset];

test.each([
  ["star-frontiers", { abilities: { dex: { value: 45 } } }, { mechanics: { burst: { available: true } } }],
  ["starfrontiers", { dex: { total: 45 } }, { weaponType: "ranged" }],
  ["cyberpunk2020", {}, { attackType: "Auto", rof: 150 }],
  ["cyberpunk2020", {}, { weaponType: "Melee" }],
  ["foe-rpg", { skills: { melee: { tn: 50 } } }, { skill: "melee", crit: "x0.5" }],
  ["foe-rpg", {}, { skill: "explosives", kind: "explosive", aoe: { radius: "10" }, mounted: true }],
])("a weapon in %s fills only fields that its ruleset has, within their limits", (id, sheet, weapon) => {
  const adapter = ADAPTERS.find((each) => each.id === id);
  const { attack } = RULESETS.find((ruleset) => ruleset.id === adapter.ruleset);
  const { values } = adapter.weapons(actor(sheet, [item("w", "weapon", weapon)])).at(-1);
  expect(checkValues(attack.fields, values)).toEqual(values);
});
