import { expect, test } from "vitest";
import { ENGLISH } from "../../support/files.js";
import { openTable } from "../../support/open-table.js";

const LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** English in 52 other letters, so that each word shows whose language it is in and can be read back. */
function madeUp(lang, firstLetter) {
  const letters = [...LATIN].map((_, index) => String.fromCharCode(firstLetter.charCodeAt(0) + index));
  const translate = (value) =>
    typeof value === "string"
      ? value.replace(/\{\w+\}|[a-z]/gi, (found) => (found.length > 1 ? found : letters[LATIN.indexOf(found)]))
      : Object.fromEntries(Object.entries(value).map(([key, each]) => [key, translate(each)]));
  const own = new RegExp(`[${letters.join("")}]`, "g");
  return {
    lang,
    strings: translate(ENGLISH.strings),
    translate,
    toEnglish: (text) => text.replace(own, (letter) => LATIN[letters.indexOf(letter)]),
  };
}

const IN_ENGLISH = { ...ENGLISH, translate: (text) => text };
const LANGUAGES = { gm: madeUp("en-XA", "Ⓐ"), player: madeUp("en-XB", "А") };

/** The player shoots a thug's arm numb, and the numbness runs out. Gives what happened and what each seat read. */
async function play(languages, chooseWeapon) {
  const tabs = { gm: { language: languages.gm }, player: { language: languages.player } };
  const { table, gm, player } = await openTable({ cards: "M", tabs });
  const read = { gm: [], player: [] };
  const states = [];
  function look() {
    for (const [seat, tab] of Object.entries({ gm, player })) read[seat].push(...tab.page.texts(".hitloc"));
    const left = table.marks("Thug 1").flatMap(({ clock }) => clock?.left ?? []);
    states.push({ stamina: table.stamina("Thug 1"), conditions: table.conditions("Thug 1"), left });
  }

  const attack = await player.open("attack", "Rook");
  const say = languages.player.translate;
  await attack.set(say("Weapon"), chooseWeapon(say));
  await attack.press(say("Attack"), { d100: 45, d10: [9, 9, 9, 9, 9] });
  look();
  await player.bump.pick("right-arm");
  table.hub.dice.clear();
  await gm.card().set(new RegExp(`^${languages.gm.translate("Damage")} \\(`), 23);
  await gm.card().press(languages.gm.translate("Apply all"), { d10: 2 });
  look();
  const icons = [gm.icons("Thug 1")];
  for (let round = 0; round < 3; round++) {
    await gm.combat("nextRound");
    icons.push(gm.icons("Thug 1"));
    look();
  }
  return { read, icons, result: { states, rolled: table.rolled, warnings: [...gm.warnings, ...player.warnings] } };
}

/** What a card takes from the world and not from a language file. */
const UNTRANSLATED =
  /Player|Rook|Thug|Guard|Yazirian|Vrusk|Dralasite|Creature|Robot|Vehicle|(Auto|Laser) Pistol|\d+d\d+/g;

test.for([
  ["a single shot", () => "Laser Pistol", 2],
  ["a burst", (say) => `Auto Pistol ${say("(burst)")}`, 5],
])("%s comes out the same when each seat has its own language", async ([, chooseWeapon, damageDice]) => {
  const english = await play({ gm: IN_ENGLISH, player: IN_ENGLISH }, chooseWeapon);
  expect(english.result.rolled).toEqual([45, ...Array(damageDice).fill(9), 2]);
  expect(english.result.states[1]).toEqual({ stamina: 22, conditions: ["numbed right-arm"], left: [12] });
  expect(english.icons.flat()).toContain("Numbed: Right arm");
  expect(english.icons.at(-1)).toEqual([]);

  const mixed = await play(LANGUAGES, chooseWeapon);
  expect(mixed.result).toEqual(english.result);
  // An effect has one stored name, in the language of the GM who wrote it.
  expect(mixed.icons).toEqual(english.icons.map((names) => names.map(LANGUAGES.gm.translate)));
  for (const [seat, { toEnglish }] of Object.entries(LANGUAGES)) {
    expect(mixed.read[seat].map(toEnglish), seat).toEqual(english.read[seat]);
    const leftInEnglish = mixed.read[seat]
      .join(" ")
      .replace(UNTRANSLATED, "")
      .match(/[a-z]+/gi);
    expect(leftInEnglish, seat).toBe(null);
  }
});
