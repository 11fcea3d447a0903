import { MODULE } from "../headless-table.js";
import { apply, part, suffer, withDice } from "./campaign-samples.js";

// A GM's own rules in play, and what else format 1 had no shape for. Each gives the ids that its tests need.

const ANY = { points: 1 };
const save = (against) => ({ formula: "1d20", direction: "over", against });

/** Only version 2 of the exported file can say it. Its links lead to the practice table's documents. */
export const FULL_PLAN = {
  id: "own-ogre",
  name: "Ogre",
  ruleset: "house",
  races: [],
  aimsWithDisadvantage: true,
  parts: [
    {
      ...part("head", "Kopf", "head", [1, 1]),
      english: "head",
      effects: [
        { threshold: ANY, condition: "table:RollTable.LingeringInjurie", name: "Lingering Injuries" },
        {
          threshold: ANY,
          condition: "status:frightened",
          value: "floor(@damage / 2)",
          duration: { until: "longRest" },
        },
        {
          threshold: { points: "@attributes.hp.max / 10" },
          requires: [{ kind: "aimed" }],
          save: save("8 + @attacker.abilities.str.mod"),
          condition: "stunned",
          duration: { until: "attackersTurn" },
        },
      ],
    },
    {
      ...part("torso", "Torso", "chest", [2, 3]),
      effects: [
        { threshold: ANY, condition: "bleeding", ongoing: { formula: "1d4", type: "slashing", save: save(12) } },
      ],
    },
    {
      ...part("arms", "Arms", "arm", [4, 4]),
      effects: [{ threshold: { points: 5, total: true }, condition: "maimed", duration: { until: "healed" } }],
    },
    {
      ...part("legs", "Legs", "leg", [5, 6]),
      effects: [
        {
          threshold: ANY,
          condition: "link:Compendium.world.injuries.Item.Limp000000000000",
          name: "Limp",
          duration: { formula: "@damage", unit: "days" },
        },
      ],
    },
  ],
  effects: [
    { on: "leg", threshold: ANY, requires: [{ kind: "fells" }], condition: "own:Lame" },
    {
      on: "any",
      threshold: ANY,
      requires: [{ kind: "critical" }, { kind: "damageType", anyOf: ["fire"] }],
      condition: "link:Item.Hobbled000000000.ActiveEffect.Hobbled000000000",
      name: "Hobbled",
    },
  ],
};

async function adoptPlan(scene) {
  await scene.after(scene.gm.module.saveOwnPlans([FULL_PLAN]));
  await scene.after(scene.gm.game.settings.set(MODULE, "house-plan", FULL_PLAN.id));
  for (const name of ["Orc 1", "Orc 2"])
    await scene.after(scene.gm.actor(name).update({ "system.attributes.hp": { max: 40, value: 40 } }));
}

/** Orc 2 is one point short of a maimed arm. */
async function ownEffects(scene) {
  await adoptPlan(scene);
  const drawing = await suffer(scene, "Orc 1", { damage: 4, part: "head" }, { d6: 3 });
  const limping = await suffer(scene, "Orc 1", { damage: 2, part: "legs" });
  const maiming = await suffer(scene, "Orc 1", { damage: 5, part: "arms" });
  await suffer(scene, "Orc 2", { damage: 4, part: "arms" });
  return { drawing, limping, maiming };
}

/** The Fighter aims at the head, and the GM says that the hit was a critical one with fire. */
async function calledShot(scene) {
  await adoptPlan(scene);
  const [token, target] = ["Fighter", "Orc 1"].map((name) => scene.uuids(name).token);
  await scene.do({ action: "aim", token, target, part: "head", values: {} }, scene.player);
  const { client } = scene.player;
  const fighter = scene.player.actor("Fighter");
  client.canvas.tokens.get(scene.player.token("Orc 1").id).setTarget(true);
  await withDice(scene, { d8: 1 }, () => client.host.damage(client, fighter, fighter.items.getName("Longsword"), {}));
  await withDice(scene, { d6: 1 }, () => scene.gm.actor("Orc 1").modifyTokenAttribute("attributes.hp", -4, true));
  const { id: card, data } = scene.flagged("card").at(-1);
  const [{ id: shot }] = data.shots;
  await apply(scene, { card }, { d20: 1 });
  await scene.do({ action: "amend", card, shot, what: "described", id: "critical", value: true });
  await scene.do({ action: "amend", card, shot, what: "described", id: "damageType", value: "fire" });
  return { aimed: { card } };
}

/** It is Orc 1's turn, which has brought 3 damage and a failed save. */
async function bleeding(scene) {
  await adoptPlan(scene);
  const cutting = await suffer(scene, "Orc 1", { damage: 2, part: "torso" });
  const { combat } = scene.gm.game;
  do await withDice(scene, { d4: 3, d20: 1 }, () => combat.nextTurn());
  while (combat.combatant.token.name !== "Orc 1");
  const turn = { card: scene.flagged("card").at(-1).id };
  await apply(scene, turn, { d20: 1 });
  return { cutting, turn };
}

async function missed(scene) {
  await withDice(scene, { d100: 99 }, () => scene.player.attackFromSheet("Rook", "Laser Pistol", ["Thug 1"]));
  return {};
}

async function itemKinds(scene) {
  await scene.after(scene.gm.actor("Unicorn").items.getName("Hunting Rifle").update({ name: "Jagdgewehr" }));
  await scene.after(scene.gm.module.saveItemAnswers([{ id: "size", name: "Jagdgewehr", kind: "rifle" }]));
  return { ready: await scene.hit("Raider 1", "Unicorn", "rifle", 20) };
}

/** By file name: the table's options, and the play. */
export const EFFECT_SAMPLES = {
  "own-effects-dnd5e": [{ system: "dnd5e" }, ownEffects],
  "own-effects-pf2e": [{ system: "pf2e" }, ownEffects],
  "called-shot": [{ ruleset: "house" }, calledShot],
  bleeding: [{ system: "dnd5e" }, bleeding],
  missed: [{}, missed],
  "item-kinds": [{ ruleset: "equestria" }, itemKinds],
};
