import { MODULE } from "../headless-table.js";

// Fights that are left halfway. Each gives the ids that its tests need.

const apiOf = (scene) => scene.gm.game.modules.get(MODULE).api;
const tokensOf = (scene, names) => names.map((name) => scene.uuids(name).token);

export async function withDice(scene, dice, action) {
  scene.hub.dice.force(dice);
  const result = await scene.after(action());
  scene.hub.dice.clear();
  return result;
}

export const apply = (scene, on, dice = {}) => withDice(scene, dice, () => scene.do({ action: "apply", ...on }));
const undo = (scene, on) => scene.do({ action: "undo", ...on });

async function hurt(scene, names, order, dice = {}) {
  const card = await withDice(scene, dice, () => apiOf(scene).hurt({ ...order, targets: tokensOf(scene, names) }));
  return { card };
}

export async function suffer(scene, name, order, dice) {
  const on = await hurt(scene, [name], order);
  await apply(scene, on, dice);
  return on;
}

async function heal(scene, name, order) {
  return { card: await scene.after(apiOf(scene).heal({ ...order, targets: tokensOf(scene, [name]) })) };
}

const dazing = (damage, turns) => ({ damage, part: "chest", condition: { id: "dazed", turns } });

/** Rook is linked to his actor, and the Thugs are not. */
async function causes(scene) {
  const short = await suffer(scene, "Rook", dazing(4, 2));
  const long = await suffer(scene, "Rook", dazing(6, 5));
  const unlinked = await suffer(scene, "Thug 1", dazing(8, 3));
  await suffer(scene, "Thug 1", { damage: 4, part: "left-leg" });
  await suffer(scene, "Thug 2", { damage: 7, part: "left-arm" });
  await scene.after(scene.gm.game.combat.nextRound());
  return { short, long, unlinked };
}

async function healing(scene) {
  const disabling = await suffer(scene, "Rook", { damage: 10, part: "left-arm", condition: { id: "incapacitated" } });
  const curing = await heal(scene, "Rook", { amount: 10 });

  const wounding = await suffer(scene, "Thug 1", { damage: 12, part: "chest" });
  const undone = await heal(scene, "Thug 1", { amount: 3 });
  await undo(scene, undone);
  const partial = await heal(scene, "Thug 1", { amount: 5, part: "chest" });

  const overtaken = await suffer(scene, "Thug 2", { damage: 20, part: "body" });
  const overtaking = await heal(scene, "Thug 2", { amount: 15 });
  await undo(scene, overtaken);
  return { disabling, curing, wounding, undone, partial, overtaken, overtaking };
}

async function treatedEye(scene) {
  const blinding = await scene.hit("Raider 3", "Unicorn", "eye", 31);
  await apply(scene, blinding, { d100: 100, d10: 3 });
  return { blinding, treating: await heal(scene, "Unicorn", { amount: 1 }) };
}

async function blasts(scene) {
  await scene.after(scene.gm.token("Thug 2").update({ x: 400, y: 200 }));
  const grenade = async (d100) => {
    const dice = { d100, d10: Array(8).fill(1) };
    await withDice(scene, dice, () => scene.gm.attackFromSheet("Rook", "Frag Grenade", ["Thug 1"]));
    return { card: scene.flagged("card").at(-1).id };
  };
  const applied = await grenade(6);
  await apply(scene, applied, { d100: [99, 1] });
  const astray = await grenade(99);
  const shot = scene.card(astray.card).shots[0].id;
  await scene.do({ action: "amend", ...astray, shot, what: "centre", value: scene.uuids("Thug 2").token });
  return { applied, astray };
}

async function hurts(scene) {
  const order = { ...dazing(11, 2), save: { stat: "rs", success: "half" } };
  const saved = await hurt(scene, ["Thug 1", "Thug 2", "Thug 3"], order);
  await apply(scene, saved, { d100: [1, 99, 99] });
  const { id: hit } = scene.card(saved.card).shots[2].hits[0];
  await scene.do({ action: "overrule", ...saved, hit, key: "hurt", value: true });
  return { saved, ready: await hurt(scene, ["Rook"], order) };
}

async function fall(scene) {
  await scene.after(scene.gm.token("Pegasus").update({ elevation: 20 }));
  const crippling = await hurt(scene, ["Pegasus"], { damage: 45, part: "right-wing" });
  await apply(scene, crippling, { d20: [6, 6] });
  return { crippling, falling: { card: scene.flagged("card").at(-1).id } };
}

async function attacker(scene) {
  const disarming = await scene.hit("Thug 2", "Rook", "right-hand", 6);
  await apply(scene, disarming, { d100: 99 });
  const numbing = await scene.hit("Thug 2", "Rook", "right-arm", 28);
  await apply(scene, numbing, { d100: 99, d10: 9 });
  return { disarming, numbing };
}

async function habit(scene) {
  const { name: weapon } = scene.gm.actor("Unicorn").items.find(({ type }) => type === "weapon");
  const values = { grip: "saddle" };
  await withDice(scene, { d100: 90 }, () => scene.attack("Unicorn", "Raider 1", { weapon, values, remember: true }));
  return { weapon };
}

async function armour(scene) {
  await scene.after(scene.gm.actor("Thug 1").update({ "system.defenses.suit": "Plate" }));
  await scene.do({ action: "armour", name: "Plate", value: { share: "points", points: 6 } });
  const applied = await scene.hit("Rook", "Thug 1", "chest", 9);
  await apply(scene, applied);
  return { applied, ready: await scene.hit("Rook", "Thug 1", "chest", 10) };
}

async function corpse(scene) {
  const killing = await suffer(scene, "Thug 1", { damage: 50, part: "chest" });
  return { killing, onCorpse: await suffer(scene, "Thug 1", { damage: 48, part: "chest" }) };
}

/** The game system takes 8 for each of these as the GM rolls it. */
async function takenBySystem(scene) {
  const shoot = async (name) => {
    await withDice(scene, { d100: 15, d10: [4, 4] }, () => scene.gm.attackFromSheet("Rook", "Laser Pistol", [name]));
    const { id: card, data } = scene.flagged("card").at(-1);
    const on = { card, hit: data.shots[0].hits[0].id };
    await scene.do({ action: "correct", ...on, what: "part", value: "chest" });
    return on;
  };
  const ready = await shoot("Thug 1");
  const skipped = await shoot("Thug 2");
  await scene.do({ action: "correct", ...skipped, what: "skipped", value: true });
  const refunded = await shoot("Thug 3");
  const applied = await shoot("Thug 3");
  await apply(scene, applied);
  return { ready, skipped, refunded, applied };
}

export const part = (id, name, region, rolls) => ({ id, name, like: region, region, rolls, aim: -2, multiplier: 1 });

export const PLAN_WITH_EFFECTS = {
  id: "own-brute",
  name: "Brute",
  ruleset: "house",
  races: [],
  parts: [
    {
      ...part("head", "Head", "head", [1, 1]),
      note: "The helmet comes off",
      effects: [
        {
          threshold: { from: 25 },
          save: { formula: "1d20 + @abilities.con.mod", direction: "over", against: 12 },
          condition: "status:poisoned",
          duration: { formula: "1d4", unit: "rounds" },
        },
        { threshold: { points: 1 }, condition: "own:Ringing", icon: "icons/svg/blood.svg" },
        { threshold: { from: 60 }, condition: "dead" },
      ],
    },
    part("body", "Body", "chest", [2, 4]),
    part("legs", "Legs", "leg", [5, 6]),
  ],
};

/** The game system has taken the damage of the first hit, and not yet that of the second. */
async function houseRules(scene) {
  await scene.after(scene.gm.module.saveOwnPlans([PLAN_WITH_EFFECTS]));
  await scene.after(scene.gm.game.settings.set(MODULE, "house-plan", PLAN_WITH_EFFECTS.id));
  const taken = await suffer(scene, "Orc 1", { damage: 6, part: "head" }, { d20: 1, d4: 3 });
  await scene.after(scene.gm.actor("Orc 1").update({ "system.attributes.hp.value": 14 }));
  const owed = await suffer(scene, "Orc 1", { damage: 3, part: "legs" });
  return { taken, owed, ready: await hurt(scene, ["Orc 2"], { damage: 2, part: "head" }) };
}

/** The first write stores the operation on its card, and the second changes the sheet. */
async function interrupted(scene, action, writes) {
  const on = await hurt(scene, ["Rook"], { damage: 10, part: "left-arm", condition: { id: "incapacitated" } });
  if (action !== "apply") await apply(scene, on);
  const healing = { card: scene.hub.randomID(), targets: tokensOf(scene, ["Rook"]), amount: "10", privacy: "public" };
  scene.hub.closeAfter(scene.gm.name, writes);
  const request = { action, ...(action === "heal" ? healing : on) };
  void scene.gm.ask(request);
  await scene.settle();
  return { on: { card: request.card } };
}

const INTERRUPTIONS = ["apply", "undo", "heal"].flatMap((action) => [
  [`${action}-before-sheet`, [{}, (scene) => interrupted(scene, action, 1)]],
  [`${action}-after-sheet`, [{}, (scene) => interrupted(scene, action, 2)]],
]);

/** By file name: the table's options, and the play. */
export const CAMPAIGN_SAMPLES = {
  causes: [{}, causes],
  healing: [{}, healing],
  "treated-eye": [{ ruleset: "equestria" }, treatedEye],
  blasts: [{}, blasts],
  hurts: [{}, hurts],
  fall: [{ system: "foe-rpg" }, fall],
  attacker: [{}, attacker],
  habit: [{ system: "foe-rpg" }, habit],
  armour: [{ cards: "R" }, armour],
  corpse: [{}, corpse],
  "taken-by-system": [{ system: "starfrontiers" }, takenBySystem],
  "house-rules": [{ ruleset: "house" }, houseRules],
  ...Object.fromEntries(INTERRUPTIONS),
};
