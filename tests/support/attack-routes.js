// Makes one attack from the Attack window, from chat and from the sheet, and compares the cards.
import { expect } from "vitest";

const CHANCE_NOTES = ["starFrontiers.roll", "starFrontiers.modifiedRoll", "equestria.roll"];

export const cardsOn = (table) => table.flagged("card").map(({ data }) => data);

/** What the newest card came to. Only a d100 is rolled before the damage, whose dice all show 1. */
export function resultOf(table) {
  const { shots } = cardsOn(table).at(-1);
  return shots.map(({ hits, bystanders, values, refusal }) => ({
    refusal,
    special: values.special,
    chance: hits[0]?.location.notes.find(({ key }) => CHANCE_NOTES.includes(key))?.data.chance,
    hits: hits.map(({ location }) => ({
      victim: bystanders[location.bystander]?.name ?? "the target",
      outcome: location.outcome,
      parts: location.choices,
      isKnockout: values.knockout === true || location.values?.knockout === true,
    })),
  }));
}

/** A chance beyond 0 or 100 hits as often as one at the end. */
const capped = (shots) => shots.map((shot) => ({ ...shot, chance: Math.min(Math.max(shot.chance, 5), 95) }));

export const changeItem = (gm, owner, name, changes) =>
  gm.act(() => gm.actor(owner).items.getName(name).update(changes));
export const give = (gm, owner, item) => gm.act(() => gm.actor(owner).createEmbeddedDocuments("Item", [item]));

/** The window opens with the last weapon, which may be a grenade and take no aim. The typed one always does. */
async function keepAim(gm, attacker, part) {
  const window = await gm.open("aim", attacker);
  if (window.controls.includes("Weapon"))
    await window.set("Weapon", window.control("Weapon").lastElementChild.textContent.trim());
  await window.pick(part);
  await window.press("Aim my next attack");
}

/** Each way gives the result of one attack. A plain miss from the sheet gets no card, and gives nothing. */
export function waysOf({ table, gm }, { attacker, target, weapon, roll, aim, sheet, fill = {} }) {
  const dice = { d100: [roll, 50, 50, 50], d10: Array(20).fill(1), d2: Array(8).fill(2) };
  const play = (action) => async () => {
    await gm.select(attacker);
    await gm.target(target);
    if (aim) await keepAim(gm, attacker, aim);
    const before = cardsOn(table).length;
    await action();
    table.hub.dice.clear();
    if (cardsOn(table).length === before) return undefined;
    const result = capped(resultOf(table));
    // `starfrontiers` has taken its own damage, which this gives back.
    if (gm.card().offers("Skip")) await gm.card().press("Skip");
    return result;
  };
  return {
    window: play(async () => {
      const window = await gm.open("attack", attacker);
      await window.fill({ ...(weapon && { Weapon: weapon }), ...fill });
      await window.press("Attack", dice);
    }),
    chat: play(() => gm.chat(`/r 1d100 # ${weapon ?? ""} attack`, dice)),
    sheet: play(() => gm.attack(weapon, { modifier: 0, ...sheet, dice })),
  };
}

/** Plays an attack in every way, and gives the one result. */
export async function oneResult(seats, attack) {
  const ways = waysOf(seats, attack);
  const window = await ways.window();
  expect(window, "the window's card").toBeDefined();
  expect(await ways.chat(), "chat against the window").toEqual(window);
  if (attack.weapon === undefined) return window[0];
  const sheet = await ways.sheet();
  if (sheet) expect(sheet, "the sheet against the window").toEqual(window);
  else
    expect(
      window[0].hits.map(({ outcome }) => outcome),
      "the window, where the sheet missed",
    ).toEqual(["miss"]);
  return window[0];
}

export async function injure(gm, name, part, condition) {
  const card = gm.table.cardView(await gm.hurt([name], { damage: "0", part, condition: { id: condition } }));
  await card.applyAll();
}
