import { bareShot, bareSituation, bareCreature } from "../../../../src/rules/bare.ts";
import { findPart } from "../../../../src/rules/body/body-plan.ts";
import { equestriaRuleset as rules } from "../../../../src/rules/games/equestria/ruleset.ts";
import { initialValues } from "../../../../src/rules/values/field.ts";
import { locationsOf } from "../../../../src/rules/damage/hurt.ts";

export { rules };

export const planOf = (plan) => rules.plans.find(({ id }) => id === plan) ?? plan;
export const crippled = (...parts) => parts.map((part) => ({ condition: "crippled", part }));
export const maimed = (...parts) => parts.map((part) => ({ condition: "maimed", part }));

/** Dice that show what the test says, and fail it when any other is asked for. */
const loaded =
  (faces = {}) =>
  (key) => {
    if (!(key in faces)) throw new Error(`No die was expected for "${key}"`);
    return faces[key];
  };

/** An attack with skill 80, by one alicorn on another unless said otherwise. */
export function situation({ plan = "alicorn", by = "alicorn", hurt = [], targetHurt = [], ...facts } = {}) {
  const { options = {}, allies = [], roll, aim, cover = [], ...values } = facts;
  const shot = { roll, aim, cover, values: { ...initialValues(rules.attack.fields), base: 80, ...values } };
  return {
    ...bareSituation(planOf(plan), shot, options),
    attacker: { plan: planOf(by), conditions: hurt },
    target: { plan: planOf(plan), conditions: targetHurt },
    bystanders: allies.map((role) => ({ role, plan: planOf("earth-pony"), conditions: [] })),
  };
}

export const shoot = (facts, dice) => locationsOf(rules, situation(facts), loaded(dice));

/** The highest roll that hits the target. */
export function chance(facts) {
  let roll = 100;
  while (shoot({ ...facts, roll })[0].outcome === "miss") roll--;
  return roll;
}

/** An alicorn with Endurance 6: crippled by 3 wounds, and maimed by 6. */
export function victim({ plan = "alicorn", conditions = [], gear = [], ...stats } = {}) {
  const bare = bareCreature(planOf(plan), { endurance: 6, strength: 8, luck: 4, magic: 60, ...stats });
  const initial = (id) =>
    /^(wounds|dt|deafened)-/.test(id) ? 0 : rules.stats.find((declared) => declared.id === id).initial;
  const body = { ...bare, stat: (id) => stats[id] ?? initial(id) ?? bare.stat(id), gear: () => gear };
  return { ...body, conditions: [...conditions, ...rules.aftermath.derived(body)] };
}

export function hit(id, damage, { values = {}, struck, options = {}, ignored = [], dice, ...who } = {}) {
  const target = victim(who);
  const location = { key: "shot", outcome: "hit", choices: [id], notes: [], values: struck };
  const part = findPart(target.plan, id);
  const blow = { shot: bareShot({ values }), location, part, damage, options, victim: target, ignored };
  return rules.damage.injure(blow, loaded({ saddlebags: 2, ...dice }));
}

export const brought = ({ consequences }) => consequences.flatMap(({ brings }) => brings.map((each) => each.condition));
export const note = ({ notes }, key) => notes.find((each) => each.key === `equestria.${key}`);
