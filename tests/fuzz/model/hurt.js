import assert from "node:assert/strict";

/** The conditions that are on the part that was hurt. */
const LOCAL = ["numbed", "maimed"];

/** Checks where a hurt landed against its order and its dice. `rolls(name)` gives the totals of the dice of a name. */
export function checkParts(rules, victim, { part }, hits, rolls) {
  const struck = hits.map(({ location }) => location.choices.join());
  const wrong = `A hurt to the part ${part} of ${victim.name} landed on [${struck}].`;
  if (part === "body") assert.deepEqual(struck, rules.wholeBody?.(victim) ?? [part], wrong);
  else if (part !== "random" && rules.hasPart(victim, part)) assert.deepEqual(struck, [part], wrong);
  else assert(struck.length === 1 && rules.atRandom(victim, rolls).includes(struck[0]), wrong);
}

/** What a hurt does to one part. A save halves before armour, and the condition comes with the first part alone. */
export function injureByHurt(rules, victim, part, { save, condition, damage, damageKind }, isSaved, blow) {
  if (isSaved && save.success === "none") return { changes: {}, consequences: {} };
  const { shot, hit, sharedDie, isFirst } = blow;
  const rolled = hit.damage ?? (damage ? sharedDie("damage", damage) : 0);
  const typed = { ...blow, shot: { ...shot, damageTypes: [damageKind] } };
  const injury = rules.injure(victim, part, isSaved ? Math.floor(rolled / 2) : rolled, typed);
  const kills = Object.values(injury.consequences).some(isCertainDeath);
  if (!condition || isSaved || kills || !isFirst) return injury;
  const { id, turns } = condition;
  const name = LOCAL.includes(id) && rules.hasPart(victim, part) ? `${id} ${part}` : id;
  const hurt = { brings: [{ name, turns: turns && ((die) => die(turns)) }] };
  return { ...injury, consequences: { ...injury.consequences, hurt } };
}

export function isCertainDeath(rule) {
  return Boolean(rule) && rule.save === undefined && rule.brings.some(({ name }) => name === "dead");
}
