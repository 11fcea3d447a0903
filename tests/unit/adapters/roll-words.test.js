import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hasRollWord, onlyMentionsDamage, withoutRollWord } from "../../../src/rules/values/roll-words.ts";
import { longestNamed } from "../../../src/rules/values/words.ts";

const isDamage = (flavor, listed = "damage") =>
  hasRollWord("damage", listed, flavor) && !onlyMentionsDamage(listed, flavor);

test.for([
  { weapon: "Longsword", attack: " - Attack Roll", damage: " - Damage Roll" },
  { weapon: "Langschwert", attack: " - Angriffswurf", damage: " - Schadenswurf" },
  { weapon: "Laser", attack: "angriff", damage: "schaden" },
  { weapon: "Épée longue", attack: " - Jet d’attaque", damage: " - Jet de dégâts" },
  { weapon: "Espada larga", attack: " - Tirada de ataque", damage: " - Tirada de daño" },
  { weapon: "Espada longa", attack: " - Jogada de Ataque", damage: " - Rolagem de Dano" },
  { weapon: "Spada lunga", attack: " - Tiro per Colpire", damage: " - Tiro per i Danni" },
  { weapon: "Długi miecz", attack: " - Rzut ataku", damage: " - Rzut obrażeń" },
  { weapon: "Длинный меч", attack: " - Бросок атаки", damage: " - Бросок урона" },
  { weapon: "长剑", attack: "攻击检定", damage: "伤害掷骰" },
  { weapon: "AK", attack: "攻击", damage: "伤害" },
])("the default words find $weapon$attack and$damage, and leave the weapon", ({ weapon, attack, damage }) => {
  const nameIn = (kind, ending) => withoutRollWord(kind, kind, weapon + ending).replace(/ - $/, "");
  expect(hasRollWord("attack", "attack", weapon + attack)).toBe(true);
  expect(isDamage(weapon + damage)).toBe(true);
  expect(hasRollWord("attack", "attack", weapon + damage)).toBe(false);
  expect({ attack: nameIn("attack", attack), damage: nameIn("damage", damage) }).toEqual({
    attack: weapon,
    damage: weapon,
  });
});

test.for([
  "Rettungswurf gegen Schaden",
  "Cure Wounds - Schadenswurf",
  "Schadensreduktion",
  "Schadenfreude",
  "Soins des dégâts",
  "Salvación contra daño",
  "Redução de dano",
  "Tiro salvezza contro i danni",
  "Leczenie obrażeń",
  "Спасбросок от урона",
  "Он уронил меч",
  "伤害减免",
  "Danny",
])("“%s” is no damage", (flavor) => expect(isDamage(flavor)).toBe(false));

test.for(["Mind Probe damage", "Cura's dagger damage", "Heiliger Schaden", "Espada sanguinaria: daño"])(
  "“%s” is damage, though it looks like a check or healing",
  (flavor) => expect(isDamage(flavor)).toBe(true),
);

test.for([
  { listed: "Schaden", flavor: "Schadenswurf", counts: true },
  { listed: "Schaden", flavor: "Damage", counts: false },
  { listed: "Schaden", flavor: "Heilung von Schaden", counts: false },
  { listed: "урон", flavor: "Бросок урона", counts: true },
  { listed: "dmg", flavor: "Axe DMG", counts: true },
  { listed: "hit", flavor: "Hitchhiking", counts: false },
  { listed: "dmg, skad*", flavor: "Skadeslag", counts: true },
  { listed: "dmg, damage", flavor: "Dégâts", counts: true },
  { listed: "ダメージ", flavor: "剣のダメージロール", counts: true },
  { listed: "(dmg", flavor: "Axe (dmg)", counts: true },
  { listed: "", flavor: "Damage", counts: false },
  { listed: " , **", flavor: "Damage", counts: false },
])("with the GM's “$listed”, that “$flavor” is damage is $counts", ({ listed, flavor, counts }) => {
  expect(isDamage(flavor, listed)).toBe(counts);
});

const read = (path) => JSON.parse(readFileSync(path, "utf8"));

test.for(read("module.json").languages)("the words that $path tells users to type are heard", ({ path }) => {
  const { setting = {} } = read(path).HITLOC;
  const unheard = ["attack", "damage"].filter(
    (kind) => !hasRollWord(kind, kind, setting[`${kind}Word`]?.initial ?? kind),
  );
  expect(unheard).toEqual([]);
});

test("a weapon's name is found where a script without spaces meets Latin letters", () => {
  expect(longestNamed([{ name: "AK" }, { name: "步枪" }, { name: "A" }], "用AK攻击").name).toBe("AK");
  expect(longestNamed([{ name: "步枪" }], "M步枪攻击").name).toBe("步枪");
});
