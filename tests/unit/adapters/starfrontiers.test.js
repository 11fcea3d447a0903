// @vitest-environment happy-dom
import { describe, expect, test } from "vitest";
import { adapter } from "../../../src/adapters/systems/starfrontiers/index.ts";
import { actor, item, message, refusalOf, token } from "./world.js";

const items = [
  item("gun", "weapon", { weaponType: "ranged", damage: "2d10", skill: "beam weapons", skillLevel: 5 }, "Smith & Co"),
  item("club", "weapon", { weaponType: "melee", damage: "", skill: "", skillLevel: 1 }),
  item("beams", "skill", { level: 2 }, "Beam Weapons"),
  item("vest", "armor", { equipped: true, defense: 3 }),
  item("spare", "armor", { equipped: false, defense: 9 }),
];
const hero = actor({ dex: { total: 45 }, stamina: { current: 10, value: 40, max: 50 }, rs: null }, items);

const badge = (hit) => `<i class="sf-badge ${hit ? "sf-hit" : "sf-miss"}"></i>`;
const took = (points) => `${badge(true)}<i class="sf-applied">-${points} STA</i>`;
const waits = (id) => `${badge(true)}<button class="sf-apply-damage" data-token-id="${id}" data-net="9"></button>`;
const range = (text) => `<i class="sf-range">${text}</i>`;
const row = (name, rest) => `<p class="sf-target-row"><i class="sf-target-name">${name}</i>${rest}</p>`;

function card(rest, { weapon = "Smith & Co", roll = 37, damage = 12 } = {}) {
  return message(`<div class="sf-attack-card"><i class="sf-weapon-name">${weapon}</i>
    <p class="sf-attack-line">To-hit: <b>${roll}</b> vs 65</p>
    <p class="sf-attack-line">Damage: <b>${damage}</b> <i class="sf-formula">(2d10)</i></p>${rest}</div>`);
}
const read = (rest, targets = [], options) => adapter.readAttack(card(rest, options), hero, targets);

test("only the attack card is an attack", () => {
  const messages = [card(""), message("Result: 12 vs 45 - Success!"), message("12"), message("an sf-attack-card")];
  expect(messages.map(adapter.isAttack)).toEqual([true, false, false, false]);
});

describe("an attack", () => {
  test("has the damage that was rolled, and what was really taken", () => {
    const thug = token("a", "Thug");
    expect(read(row("Thug", range("Medium -10 (80 m)") + took(4)), [thug])).toEqual({
      weapon: {
        name: "Smith & Co",
        item: "gun",
        damage: "12",
        damageTypes: [],
        ranges: [],
        values: { chance: 65, skill: 2, melee: false },
      },
      shots: [{ roll: 37, verdict: true, values: { chance: 55 }, taken: 4, target: thug }],
    });
  });

  test("at nobody keeps the card's verdict", () => {
    expect(read(badge(false), [], { roll: 90 }).shots).toEqual([{ roll: 90, verdict: false, values: { chance: 65 } }]);
  });

  test("is one shot for each target in range, whatever their order", () => {
    const [ann, bob, far] = [token("a", "Ann"), token("b", "Bob"), token("c", "Far")];
    const rows =
      row("Bob", badge(false)) + row("Far", range("Out of range (900 m)") + badge(false)) + row("Ann", took(9));
    const { shots } = read(rows, [ann, bob, far]);
    expect(shots.map(({ target, verdict, taken }) => ({ target, verdict, taken }))).toEqual([
      { target: bob, verdict: false, taken: undefined },
      { target: ann, verdict: true, taken: 9 },
    ]);
  });

  test("tells namesakes apart by a button's token, or not at all when they fared alike", () => {
    const thugs = [token("a", "Thug"), token("b", "Thug")];
    const targets = (rows) => read(rows, thugs).shots.map(({ target }) => target);
    expect(targets(row("Thug", took(9)) + row("Thug", waits("a")))).toEqual(thugs.toReversed());
    expect(targets(row("Thug", took(9)) + row("Thug", took(9)))).toEqual(thugs);
  });

  test.each([
    ["namesakes who fared differently", row("Thug", took(9)) + row("Thug", took(2)), {}, "host.sameName"],
    ["one row for two namesakes", row("Thug", took(9)), {}, "host.sameName"],
    ["somebody who was not targeted", row("Boss", took(9)), {}, "host.unknownTarget"],
    ["a weapon that the attacker lacks", badge(true), { weapon: "Cannon" }, "host.foreignWeapon"],
    ["a roll that is no number", badge(true), { roll: "?" }, "host.unreadable"],
    ["no verdict", "", {}, "host.unreadable"],
    ["an unreadable loss", row("Thug", took("some")), {}, "host.unreadable"],
  ])("with %s is refused", (_, rest, options, key) => {
    const thugs = [token("a", "Thug"), token("b", "Thug")];
    expect(refusalOf(() => read(rest, thugs, options))?.key).toBe(key);
  });
});

describe("the weapon", () => {
  const twin = (id, more) =>
    item(id, "weapon", { weaponType: "ranged", damage: "2d10", skillLevel: 2, ...more }, "Twin");
  const fired = (weapons, rest = "") =>
    adapter.readAttack(card(badge(true) + rest, { weapon: "Twin" }), actor({ dex: { total: 45 } }, weapons), []).weapon;

  test("of two namesakes is the one whose chance the card shows", () => {
    expect(fired([twin("a", { skillLevel: 0 }), twin("b")])).toMatchObject({ values: { skill: 2 } });
  });

  test("is in doubt only where nothing on the card tells namesakes apart", () => {
    const read = (first, rest) => {
      const strong = actor({ dex: { total: 45 }, str: { total: 65 } }, [first, twin("b", { ammo: 4, ammoMax: 9 })]);
      const { values, doubts } = adapter.readAttack(card(badge(true) + rest, { weapon: "Twin" }), strong, []).weapon;
      return { skill: values.skill, doubt: doubts?.[0].key };
    };
    const club = (more) => twin("a", { weaponType: "melee", skillLevel: 0, ...more });
    expect(read(club({ damage: "1d10" }), "")).toEqual({ skill: 2, doubt: undefined });
    expect(read(club(), '<p class="sf-attack-line sf-ammo">Ammo: 4 / 9</p>')).toEqual({ skill: 2, doubt: undefined });
    expect(read(club(), "")).toEqual({ skill: 0, doubt: "host.sameWeapon" });
  });

  test("deals fractions rounded, as the system does", () => {
    const dealt = (damage) => read(badge(true), [], { damage }).weapon.damage;
    expect([2.5, 2.25, 0.5].map(dealt)).toEqual(["3", "2", "1"]);
  });

  test("is a grenade when it is named as one", () => {
    const thrower = actor({}, [item("Doze Grenade", "weapon")]);
    expect(adapter.readAttack(card(badge(true), { weapon: "Doze Grenade" }), thrower, []).weapon.values.special).toBe(
      "doze",
    );
  });
});

test("equipped armour without a defence is unread", () => {
  const worn = [item("mail", "armor", { equipped: true, defense: 0 }), item("cape", "armor", { defense: 0 })];
  expect(adapter.unreadArmour(actor({}, [...items, ...worn]))).toEqual([{ id: "mail", name: "mail" }]);
});

test("Stamina is `current` and its maximum is `value`", () => {
  expect(adapter.cell(hero, "stamina")).toEqual({ path: "system.stamina.current", min: 0 });
  expect(adapter.cell(hero, "maxStamina")).toEqual({ path: "system.stamina.value" });
});

test("a missing score is left to be asked, and a missing formula is the system's 1d10", () => {
  expect(adapter.cell(hero, "str")).toBeUndefined();
  expect(adapter.cell(hero, "rs")).toBeUndefined();
  expect(adapter.weapons(hero)[1]).toEqual({
    name: "club",
    item: "club",
    damage: "1d10",
    damageTypes: [],
    ranges: [],
    values: { skill: 1, melee: true },
  });
});

test("equipped armour stops a flat amount of any damage", () => {
  expect(adapter.defences(hero, [])).toEqual([{ id: "vest", name: "vest", stops: 3 }]);
});

test("the race is the item, or else what is typed", () => {
  const actors = [actor({ race: "Human" }, [item("Vrusk", "race")]), actor({ race: "Human" }), hero];
  expect(actors.map(adapter.race)).toEqual(["Vrusk", "Human", undefined]);
});
