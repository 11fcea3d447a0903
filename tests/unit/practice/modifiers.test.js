import { expect, test } from "vitest";
import { openTable } from "../../../practice/headless.ts";

async function seated(options) {
  const gm = openTable({ seed: 1, ...options }).seat("gm");
  await gm.start();
  return gm;
}

const attack = (seat, actor, weapon) => seat.host.attack(seat, actor, actor.items.getName(weapon), {});

test("the newest Star Frontiers sheet counts statuses and half Stamina", async () => {
  const gm = await seated({ cards: "N" });
  const rook = gm.actors.getName("Rook");
  const thug = gm.canvas.tokens.placeables.find(({ name }) => name === "Thug 1");
  thug.setTarget();
  const chance = async (weapon) =>
    (await attack(gm, rook, weapon)).flags["star-frontiers"].attack.shots[0].targetNumber;
  const [ranged, melee] = [await chance("Laser Pistol"), await chance("Club")];
  await rook.update({ "system.stamina.value": 27 });
  await rook.toggleStatusEffect("sf-wrong-hand");
  for (const status of ["sf-prone", "sf-stunned"]) await thug.actor.toggleStatusEffect(status);
  expect(await chance("Laser Pistol")).toEqual(ranged - 5);
  expect(await chance("Club")).toEqual(melee + 10);
  const paces = ["Yazirian", "Dralasite", "Vrusk"].map((name) => gm.actors.getName(name).system.derived);
  expect(paces.map(({ walking, running }) => `${walking}/${running}`)).toEqual(["10/30", "5/20", "15/35"]);
});

test("a foe-rpg feature changes attacks and speed while it is active", async () => {
  const gm = await seated({ system: "foe-rpg" });
  const unicorn = gm.actors.getName("Unicorn");
  const effects = [
    { type: "mfdStep", target: "repair,smallGuns", value: -1 },
    { type: "mfdStep", target: "magic", value: -2 },
    { type: "mfdStep", target: "all", value: -1, when: "At night" },
    { type: "basedStep", target: "end,agi", value: -2 },
    { type: "accuracy", target: "attack", value: -25 },
    { type: "speed", target: "all", value: -5 },
  ];
  const [feature] = await unicorn.createEmbeddedDocuments("Item", [
    { name: "Hurt", type: "feature", system: { effects } },
  ]);
  await unicorn.update({ "system.locations.rlLeg.crippled": true });
  const read = async () => {
    const { step, mod } = (await attack(gm, unicorn, "10mm Pistol")).flags["foe-rpg"].test;
    return { step, mod, speed: unicorn.system.speed };
  };
  expect(await read()).toEqual({ step: "1/4", mod: -25, speed: 20 });
  await feature.update({ "system.active": false });
  expect(await read()).toEqual({ step: "1", mod: 0, speed: 25 });
});
