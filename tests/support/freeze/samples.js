import { CAMPAIGN_SAMPLES } from "./campaign-samples.js";
import { EFFECT_SAMPLES } from "./effect-samples.js";
import { MODULE } from "../headless-table.js";

// Play that leaves each stored shape behind. Each gives the ids that its tests need.

async function cards(scene, attacker, target, part, declaration) {
  const hit = (damage) => scene.hit(attacker, target, part, damage, declaration);
  const at = { applied: await hit(31), undone: await hit(20), skipped: await hit(20), dismissed: await hit(20) };
  await scene.do({ action: "apply", ...at.undone });
  await scene.do({ action: "undo", ...at.undone });
  scene.hub.dice.force({ d100: 100, d10: 3 });
  await scene.do({ action: "apply", ...at.applied });
  scene.hub.dice.clear();
  await scene.do({ action: "correct", ...at.skipped, what: "skipped", value: true });
  await scene.do({ action: "dismiss", card: at.dismissed.card, value: true });
  scene.hub.dice.force({ d100: 99, d10: 1 });
  const values = { chance: 10, ref: 0, base: 10 };
  at.missed = await scene.attack(attacker, target, { damage: "1d10", values });
  scene.hub.dice.clear();
  return { ...at, ready: await hit(20) };
}

async function interrupted(scene, action) {
  const on = await scene.hit("Thug 2", "Guard", "right-arm", 60, { weapon: "Auto Pistol" });
  if (action === "undo") await scene.do({ action: "apply", ...on });
  // The card, the actor and the suit are written, and the effects are not.
  scene.hub.closeAfter(scene.gm.name, 3);
  void scene.gm.ask({ action, ...on });
  await scene.settle();
  return { on };
}

async function stamps(scene) {
  const shoot = (d100) => {
    scene.hub.dice.force({ d100 });
    return scene.after(scene.player.attackFromSheet("Rook", "Auto Pistol", ["Thug 1"]));
  };
  await shoot(45);
  await shoot(99);
  await shoot(15);
  const [choosing, released] = scene.flagged("card");
  await scene.do({ action: "dismiss", card: released.id, value: true });
  scene.close(scene.gm);
  await scene.settle();
  await shoot(25);
  const { attacks } = scene.attackRequest("Rook", "Thug 2", { weapon: "Club" });
  await scene.after(scene.player.game.modules.get(MODULE).api.attack(attacks));
  await scene.after(scene.open("gm"));
  return { choosing: { card: choosing.id, hit: choosing.data.shots[0].hits[0].id } };
}

async function conditions(scene) {
  const suffer = async (name, part, damage, dice) => {
    const on = await scene.hit("Thug 2", name, part, damage);
    scene.hub.dice.force(dice);
    await scene.do({ action: "apply", ...on });
    scene.hub.dice.clear();
  };
  const edit = (name, stamina) => scene.after(scene.gm.actor(name).update({ "system.stamina.value": stamina }));
  const coma = { d100: [1, 1, 100], d10: [1, 1] };
  await suffer("Thug 1", "head", 10, coma);
  await suffer("Thug 3", "head", 10, coma);
  const { id } = scene.marks("Thug 3")[0];
  await scene.do({ action: "freeze", actor: scene.uuids("Thug 3").actor, effect: id, value: true });
  await scene.do({ action: "passTime", seconds: 7200 });
  await suffer("Thug 4", "chest", 50, {});
  await edit("Thug 4", 5);
  await edit("Thug 5", 0);
  await suffer("Rook", "right-arm", 30, { d10: 2 });
  const card = scene.hub.randomID();
  await scene.do({ action: "aftermath", card });
  scene.hub.dice.force({ d10: 1 });
  await scene.do({ action: "rollLasting", card });
  await suffer("Thug 6", "abdomen", 23, { d100: 100 });
  await scene.after(scene.gm.game.combat.update({ round: 2 }));
  const [token, target] = ["Rook", "Guard"].map((name) => scene.uuids(name).token);
  await scene.do({ action: "cover", tokens: [target], value: "low-wall" });
  await scene.do({ action: "aim", token, target, part: "head", values: { steady: true } }, scene.player);
  return {};
}

export const OWN_PLAN = {
  id: "own-worm",
  name: "Worm",
  ruleset: "star-frontiers",
  races: ["worm"],
  parts: [
    { id: "maw", name: "Maw", like: "head", region: "head", rolls: [0, 2], aim: -15, multiplier: 2 },
    { id: "coil", name: "Coil", like: "leg", region: "leg", side: "left", rolls: [3, 9], aim: 0, multiplier: 1 },
  ],
};

async function ownSheet(scene) {
  const { actor } = scene.uuids("Thug 1");
  await scene.after(scene.gm.module.saveOwnPlans([OWN_PLAN]));
  await scene.after(scene.gm.module.saveMappedPaths({ stamina: "system.health.value" }));
  await scene.do({ action: "body", actor, value: OWN_PLAN.id });
  await scene.do({ action: "body", actor, option: "criticals", value: "off" });
  await scene.do({ action: "numbers", actor, ruleset: "star-frontiers", value: { maxStamina: 60 } });
  return { on: await scene.hit("Rook", "Thug 1", "maw", 2, { weapon: "Sling", remember: true }) };
}

const OPTIONAL_RULES = { "star-frontiers-criticals": true, "star-frontiers-lastingInjuries": true };

/** By file name: the table's options, and the play. */
export const SAMPLES = {
  "star-frontiers-cards": [{}, (scene) => cards(scene, "Thug 2", "Rook", "left-leg")],
  "fuzion-cards": [{ ruleset: "fuzion" }, (scene) => cards(scene, "Booster 2", "Solo", "chest")],
  "equestria-cards": [{ ruleset: "equestria" }, (scene) => cards(scene, "Raider 3", "Unicorn", "eye")],
  "unfinished-apply": [{}, (scene) => interrupted(scene, "apply")],
  "unfinished-undo": [{}, (scene) => interrupted(scene, "undo")],
  stamps: [{ settings: { welcomed: false } }, stamps],
  conditions: [{ settings: OPTIONAL_RULES }, conditions],
  "own-sheet": [{ system: "worldbuilding", ruleset: "star-frontiers" }, ownSheet],
  ...CAMPAIGN_SAMPLES,
  ...EFFECT_SAMPLES,
};
