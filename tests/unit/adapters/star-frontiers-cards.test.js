// @vitest-environment happy-dom
import { describe, expect, test } from "vitest";
import { adapter } from "../../../src/adapters/systems/star-frontiers/index.ts";
import { actor, item, message, refusalOf, token } from "./world.js";

const hero = actor({}, [
  item("beams", "skill", { weaponSkillKey: "beam", level: 2 }),
  item(
    "laser",
    "weapon",
    {
      weaponSkillKey: "beam",
      damageFormula: "2d10",
      damageType: "albedo",
      rangeBands: { long: { damageFormula: "1d10" } },
    },
    "Laser",
  ),
  item("stunner", "weapon", { weaponSkillKey: "beam", damageFormula: "" }, "Laser Stunner"),
  item("rifle", "weapon", { damageFormula: "1d10", mechanics: { burst: { available: true, dice: "4d10" } } }),
  item("doze", "weapon", { weaponType: "grenade" }, "Doze Grenade"),
]);
const LASER = {
  name: "Laser",
  item: "laser",
  unheld: false,
  damage: "2d10",
  damageTypes: ["albedo"],
  values: { skill: 2, melee: false },
};
const read = (card) => adapter.readAttack(card, hero, [], []);

const damageButton = (uuid = "Actor.hero.Item.laser", more = "") =>
  `<button data-action="rollWeaponDamage" data-item-uuid="${uuid}" ${more}>Schaden</button>`;

function printed(values, options = {}) {
  const { kind = " weapon-attack-card", title = "Angriff: Laser", result = "success", text = "Erfolg" } = options;
  const rows = values.map(
    (value) => `<p><i class="check-roll-card__label">Zeile</i><b class="check-roll-card__value"> ${value} </b></p>`,
  );
  const outcome = result
    ? `<p class="check-roll-card__outcome check-roll-card__outcome--${result}">\n ${text}</p>`
    : "";
  return message(
    `<section class="star-frontiers check-roll-card${kind}"><h3>${title}</h3>${rows.join("")}${outcome}${options.buttons ?? damageButton()}</section>`,
    options.flags,
  );
}

const shot = (more) => ({ rollTotal: 37, targetNumber: 50, hit: true, modifiers: [], knockout: null, ...more });
const modifier = (id, value, enabled = true) => ({ id, value, enabled });
const wielding = (id) => ({ weapon: { name: id, uuid: `Actor.hero.Item.${id}`, modeKey: "" } });

function flagged(more) {
  const attack = {
    ...wielding("laser"),
    target: { tokenUuid: "Scene.s.Token.thug", unconscious: false },
    attackType: "ranged",
    baseChance: 50,
    targetNumberOverride: null,
    damageFormula: "99d10",
    rangeBand: null,
    knockoutDuration: null,
    shots: [shot()],
    ...more,
  };
  return message("", { "star-frontiers": { attack } });
}

describe("telling attacks from other messages", () => {
  const other = { kind: "", buttons: "" };
  test.each([
    ["an ability check", printed([45, "+0", 45, "07"], other)],
    ["initiative", printed([4, "+5", 9], { ...other, result: null })],
    ["printed damage", printed(["Albedo", "2d10"], { ...other, result: null })],
    ["flagged damage", printed([], { kind: " weapon-damage-card", flags: { "star-frontiers": { damage: {} } } })],
    ["an avoidance roll", printed([45, 88], { ...other, flags: { "star-frontiers": { avoidanceFailure: {} } } })],
    ["talk about the card", message("what is a weapon-attack-card anyway")],
  ])("%s is no attack", (_, card) => expect(adapter.isAttack(card)).toBe(false));

  test("printed and flagged attacks are", () => {
    expect([printed([50, 37]), flagged()].map(adapter.isAttack)).toEqual([true, true]);
  });
});

describe("a printed card", () => {
  test("gives its roll and chance in any language, with or without ammunition", () => {
    const attack = { weapon: LASER, shots: [{ roll: 7, verdict: true, values: { chance: 40 } }] };
    expect(read(printed(["Strahlen", 50, "-10", 40, "07"]))).toEqual(attack);
    expect(read(printed(["Strahlen", 50, "-10", 40, "07", "18/20"]))).toEqual(attack);
  });

  test.each([
    [2, 4, "failure"],
    [2, 4, "success"],
    [100, 98, "success"],
    [100, 98, "failure"],
  ])("keeps its version's verdict at chance %i on a roll of %i: %s", (chance, roll, result) => {
    expect(read(printed([chance, roll], { result })).shots[0].verdict).toBe(result === "success");
  });

  test("judges each of several shots", () => {
    const { shots } = read(printed(["+0", 100, 97, 80, 80, 60, 61, 0, "05", "6/20"], { text: "2/4 Schüsse: Erfolg" }));
    expect(shots.map(({ roll, verdict, values }) => ({ chance: values.chance, roll, verdict }))).toEqual([
      { chance: 100, roll: 97, verdict: false },
      { chance: 80, roll: 80, verdict: true },
      { chance: 60, roll: 61, verdict: false },
      { chance: 0, roll: 5, verdict: true },
    ]);
  });

  test("takes the range band and the target from its buttons", () => {
    const avoid = '<button data-action="rollAvoidance" data-target-token-uuid="Scene.s.Token.thug"></button>';
    const { weapon, shots } = read(
      printed([50, 37], { buttons: damageButton(undefined, 'data-band-key="long"') + avoid }),
    );
    expect(weapon.damage).toBe("1d10");
    expect(shots[0].target).toBe("Scene.s.Token.thug");
  });

  test("without buttons is the weapon with the longest name in the title", () => {
    const { weapon } = read(printed([50, 37], { title: "Angriff: Laser Stunner", buttons: "" }));
    expect(weapon).toMatchObject({ name: "Laser Stunner", damage: "", values: { skill: 2 } });
  });

  test("of a grenade tells its kind", () => {
    expect(read(printed([50, 37], { title: "Doze Grenade Attack", buttons: "" })).weapon.values.special).toBe("doze");
  });

  test("may name the weapon through an unlinked token", () => {
    expect(read(printed([50, 37], { buttons: damageButton("Scene.s.Token.t.Actor.hero.Item.laser") })).weapon).toEqual(
      LASER,
    );
  });

  test("of a deleted weapon leaves the damage unknown", () => {
    expect(read(printed([50, 37], { buttons: damageButton("Actor.hero.Item.gone") })).weapon.damage).toBeUndefined();
  });

  test.each([
    ["no rows", printed([]), "host.noRolls"],
    ["no outcome", printed([50, 37], { result: null }), "host.noRolls"],
    ["too few rows for its shots", printed([50, 37], { text: "1/3" }), "host.noRolls"],
    ["a word for a roll", printed([50, "many"]), "host.unreadable"],
    ["a roll of 101", printed([50, 101]), "host.unreadable"],
    ["a success that missed", printed([50, 70]), "host.disagrees"],
    ["a wrong count of hits", printed([50, 37, 30, 90], { text: "2/2" }), "host.disagrees"],
    ["another's weapon", printed([50, 37], { buttons: damageButton("Actor.boss.Item.laser") }), "host.foreignWeapon"],
    ["a sidebar weapon", printed([50, 37], { buttons: damageButton("Item.laser") }), "host.foreignWeapon"],
  ])("with %s is refused", (_, card, key) => expect(refusalOf(() => read(card))?.key).toBe(key));
});

describe("a flagged card", () => {
  const plain = { melee: false, steadyCounted: false, coverPenalty: 0, knockout: false };
  const firstShot = (more) => read(flagged(more)).shots[0];
  const behindCover = shot({
    targetNumber: 0,
    hit: false,
    modifiers: [modifier("range-band", -40), modifier("hard-cover", -20)],
  });

  const counted = [];

  test("has counted what its modifiers list, even one that is switched off", () => {
    const modifiers = [modifier("attacker-wounded", -10), modifier("target-prone", -5, false)];
    expect(firstShot({ shots: [shot({ modifiers })] }).counted).toEqual(["halfStamina", "prone"]);
  });

  test("gives its shots and target, with the damage of the attacker's own weapon", () => {
    const target = "Scene.s.Token.thug";
    expect(read(flagged({ shots: [shot(), shot({ rollTotal: 80, hit: false })] }))).toEqual({
      weapon: LASER,
      shots: [
        { roll: 37, verdict: true, values: { ...plain, chance: 50 }, target, counted },
        { roll: 80, verdict: false, values: { ...plain, chance: 50 }, target, counted },
      ],
    });
  });

  test("gives a chance below 0, so that cover is given back to the true number", () => {
    expect(firstShot({ shots: [behindCover] })).toMatchObject({
      values: { chance: 0, uncapped: -10, coverPenalty: -20 },
      inCover: true,
    });
  });

  test("keeps a GM's own target number, with nothing to give back", () => {
    const { values, inCover } = firstShot({ targetNumberOverride: 0, shots: [behindCover] });
    expect(values).toEqual({ ...plain, chance: 0 });
    expect(inCover).toBe(true);
  });

  test("counts only the modifiers that are switched on", () => {
    const modifiers = [modifier("hard-cover", -20, false), modifier("careful-aim", 15)];
    const { values, inCover } = firstShot({ shots: [shot({ targetNumber: 65, modifiers })] });
    expect(values).toEqual({ ...plain, chance: 65, steadyCounted: true });
    expect(inCover).toBeUndefined();
  });

  test.each([
    ["sf-hard-cover", -10],
    ["sf-soft-cover", 0],
  ])("in the basic rules, cover with the status %s gives back %s", (status, penalty) => {
    token("thug", "Thug", [status]);
    const shots = [shot({ targetNumber: 40, modifiers: [modifier("basic-cover", -10)] })];
    expect(firstShot({ shots }).values.coverPenalty).toBe(penalty);
  });

  test("hits an unconscious target up to 95", () => {
    expect(firstShot({ autoHitUnconscious: true, target: { unconscious: true } }).values.chance).toBe(95);
  });

  test("reports a knockout with its turns", () => {
    const shots = [shot({ rollTotal: 2, knockout: { triggered: true } })];
    expect(firstShot({ attackType: "melee", knockoutDuration: 41, shots }).values).toEqual({
      ...plain,
      chance: 50,
      melee: true,
      knockout: true,
      knockoutTurns: 41,
    });
  });

  const burst = shot({ targetNumber: 70, modifiers: [modifier("firing-burst", 20)] });
  test("of a burst has the burst's dice and no single target", () => {
    const attack = read(flagged({ ...wielding("rifle"), shots: [burst] }));
    expect(attack).toMatchObject({ burst: true, weapon: { damage: "4d10" } });
    expect(attack.shots).toEqual([{ roll: 37, verdict: true, values: { ...plain, chance: 70, burst: true }, counted }]);
  });

  test("of a burst and a single shot is two shots, each with its own dice", () => {
    const [single] = read(flagged(wielding("rifle"))).shots;
    const { weapon, shots } = read(flagged({ ...wielding("rifle"), shots: [burst, shot()] }));
    expect(
      shots.map(({ damage = weapon.damage, values, target }) => ({ damage, burst: values.burst, target })),
    ).toEqual([
      { damage: "4d10", burst: true, target: undefined },
      { damage: read(flagged(wielding("rifle"))).weapon.damage, burst: undefined, target: single.target },
    ]);
    expect(shots[1].damage).not.toBe("4d10");
  });

  test("cannot make a burst of a weapon that has none", () => {
    const attack = read(flagged({ shots: [burst] }));
    expect(attack.burst).toBeUndefined();
    expect(attack.weapon.damage).toBe("2d10");
  });

  test("of a grenade tells its kind", () => expect(read(flagged(wielding("doze"))).weapon.values.special).toBe("doze"));

  test.each([
    ["no shots", { shots: [] }, "host.noRolls"],
    ["another's weapon", { weapon: { name: "x", uuid: "Actor.boss.Item.laser" } }, "host.foreignWeapon"],
  ])("with %s is refused", (_, more, key) => expect(refusalOf(() => read(flagged(more)))?.key).toBe(key));

  test("that is malformed is refused by the field's name", () => {
    const { data } = refusalOf(() => read(flagged({ shots: [shot({ rollTotal: "37" })] })));
    expect(data.cause.data.path).toBe("shots.0.rollTotal");
  });
});
