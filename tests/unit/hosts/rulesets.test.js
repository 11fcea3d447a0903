import { expect, test } from "vitest";
import { SYSTEMS } from "../../../src/hosts/systems/index.ts";
import { equestriaRuleset } from "../../../src/rules/equestria/ruleset.ts";
import { checkValues } from "../../../src/rules/field.ts";
import { fuzionRuleset } from "../../../src/rules/fuzion/ruleset.ts";
import { starFrontiersRuleset } from "../../../src/rules/star-frontiers/ruleset.ts";
import { actor, item } from "./world.js";

const RULESETS = [starFrontiersRuleset, fuzionRuleset, equestriaRuleset];

test.each([
  ["star-frontiers", { abilities: { dex: { value: 45 } } }, { mechanics: { burst: { available: true } } }],
  ["starfrontiers", { dex: { total: 45 } }, { weaponType: "ranged" }],
  ["cyberpunk2020", {}, { attackType: "Auto", rof: 150 }],
  ["cyberpunk2020", {}, { weaponType: "Melee" }],
  ["foe-rpg", { skills: { melee: { tn: 50 } } }, { skill: "melee", crit: "x0.5" }],
  ["foe-rpg", {}, { skill: "explosives", kind: "explosive", aoe: { radius: "10" }, mounted: true }],
])("a weapon in %s fills only fields that its ruleset has, within their limits", (id, sheet, weapon) => {
  const host = SYSTEMS.find((each) => each.id === id);
  const { attackFields } = RULESETS.find((ruleset) => ruleset.id === host.ruleset);
  const { values } = host.weapons(actor(sheet, [item("w", "weapon", weapon)])).at(-1);
  expect(checkValues(attackFields, values)).toEqual(values);
});
