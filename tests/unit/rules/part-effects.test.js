import { expect, test } from "vitest";
import { bareCreature, bareShot } from "../../../src/rules/bare.ts";
import { partEffects } from "../../../src/rules/damage/part-effects.ts";
import { rulesetById } from "../../../src/rules/rulesets.ts";

const equestria = rulesetById("equestria");
const STATS = { endurance: 6, damagePerWound: 10, "wounds-head": 2 };

/** Two wounds from 20 damage, on a pony's head that has this effect. */
function hitHead(effect, { critical = false, stats } = {}) {
  const [pony] = equestria.plans;
  const part = { ...pony.parts.find(({ id }) => id === "head"), effects: [{ condition: "stunned", ...effect }] };
  const victim = bareCreature({ ...pony, parts: [part] }, { ...STATS, ...stats });
  const context = { shot: bareShot(), location: { values: { critical } }, part, victim };
  const injury = { part: "head", damage: 20, changes: [{ resource: "wounds-head", by: 2 }] };
  const { consequences, skipped } = partEffects(equestria, context, injury, () => expect.unreachable());
  return { met: consequences.length > 0, skipped: skipped.map(({ data }) => data.why.key) };
}

test.for([true, false])("Equestria's own critical (%s) decides an effect that asks for one", (critical) => {
  expect(hitHead({ threshold: { points: 1 }, requires: [{ kind: "critical" }] }, { critical }).met).toBe(critical);
});

test.for([
  { wounds: 1, met: false },
  { wounds: 2, met: true },
  { wounds: 3, met: true },
  { wounds: 4, met: false },
])("a total of 40 in Equestria counts the $wounds wounds that a part has", ({ wounds, met }) => {
  expect(hitHead({ threshold: { points: 40, total: true } }, { stats: { "wounds-head": wounds } }).met).toBe(met);
});

test.for([
  { wounds: 3, met: false },
  { wounds: 4, met: true },
  { wounds: 6, met: false },
])("a drop to 0 in Equestria is the last wound of a vital part, with $wounds before", ({ wounds, met }) => {
  const effect = { threshold: { points: 1 }, requires: [{ kind: "fells" }] };
  expect(hitHead(effect, { stats: { "wounds-head": wounds } }).met).toBe(met);
});

test("an effect that needs the attacker is skipped when there is none", () => {
  expect(hitHead({ threshold: { points: 1 }, value: "@attacker.level" })).toEqual({
    met: false,
    skipped: ["partEffect.skipped.noAttacker"],
  });
});
