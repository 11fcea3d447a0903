import { describe, expect, test } from "vitest";
import { planForRace } from "../../../../src/rules/body/body-plan.ts";
import { countedAs } from "../../../../src/rules/games/equestria/own-parts.ts";
import { guessAnatomy, knownAnatomy } from "../../../../src/rules/own-plans/anatomy.ts";
import { checkDraft } from "../../../../src/rules/own-plans/check.ts";
import { draftOf } from "../../../../src/rules/own-plans/draft.ts";
import { exportPlan, importPlan } from "../../../../src/rules/own-plans/plan-file.ts";
import { partsOfTable } from "../../../../src/rules/own-plans/table-parts.ts";
import { rulesetById } from "../../../../src/rules/rulesets.ts";
import { gridOf } from "../../../../src/rules/tables/grid.ts";
import { readTable } from "../../../../src/rules/tables/index.ts";
import { nameInEnglish } from "../../../../src/rules/tables/part-name.ts";
import { readGrid } from "../../../../src/rules/tables/read-grid.ts";
import { layoutOf } from "../../../../src/ui/diagram/layout.ts";

const [fuzion, equestria, starFrontiers] = ["fuzion", "equestria", "star-frontiers"].map(rulesetById);

function planOf(text, ruleset) {
  const { parts: rows, dice, notes, fault } = readGrid(gridOf(text));
  if (fault) throw fault;
  const { parts } = partsOfTable(rows, ruleset);
  const { plan, faults } = checkDraft(
    { id: "own-1", name: "Mine", ruleset: ruleset.id, races: "", dice, parts },
    ruleset,
  );
  expect(faults).toEqual([]);
  return { plan, notes: notes.map(({ key }) => key) };
}

/** All that a table gives, but for its own words. */
function outcome(text, ruleset) {
  const { plan, notes } = planOf(text, ruleset);
  const { drawing, shapesOf } = layoutOf(plan);
  const parts = plan.parts.map((part) => {
    const { like, region, side, rolls, aim, multiplier } = part;
    const wounds = ruleset === equestria ? countedAs(plan, part) : undefined;
    return { like, region, side, rolls, aim, multiplier, wounds, shapes: shapesOf.get(part) };
  });
  return { notes, dice: plan.dice, drawing, parts };
}

// Each has the headings, a person's parts, a pony's legs, and how rolls and multipliers are put in words.
const ENGLISH = {
  headings: "Roll|Hit location|Damage multiplier|To hit",
  person: "Head|Chest|Belly|Right arm|Left arm|Right hand|Left hand|Right leg|Left leg|Foot",
  pony: "Head|Torso|Left hind leg|Right hind leg|Left front leg|Right front leg",
  worded: "d20|1 to 3|Head (double damage)|4-14|Torso|15 or more|Leg: half damage",
};
const TWINS = {
  German: {
    headings: "Wurf|Trefferzone|Schadensmultiplikator|Gezielter Angriff",
    person: "Kopf|Brust|Bauch|Rechter Arm|Linker Arm|Rechte Hand|Hand links|Rechtes Bein|li. Bein|Füße",
    pony: "Kopf|Rumpf|Linkes Hinterbein|Rechtes Hinterbein|Vorderlauf links|Bein vorne rechts",
    worded: "W20|1 bis 3|Kopf (doppelter Schaden)|4-14|Rumpf|15 oder mehr|Bein: halber Schaden",
  },
  French: {
    headings: "Jet|Localisation des dégâts|Multiplicateur de dégâts|Pour toucher",
    person: "Tête|Poitrine|Ventre|Bras droit|Bras gauche|Main droite|Main G|Jambe D|Jambe gauche|Pied",
    pony: "LA TÊTE|Torse|Patte arrière gauche|Patte arrière droite|Patte avant gauche|Patte avant droite",
    worded: "d20|1 à 3|Tête (dégâts doublés)|4-14|Torse|15 ou plus|Jambe : moitié des dégâts",
  },
  Spanish: {
    headings: "Tirada|Parte del cuerpo|Modificador de daño|Apuntar",
    person:
      "Cabeza|Pecho|Vientre|Brazo derecho|Brazo izquierdo|Mano der.|Mano izq.|Pierna derecha|Pierna izquierda|Pie",
    pony: "Cabeza|Torso|Pata trasera izquierda|Pata trasera derecha|Pata delantera izquierda|Pata delantera derecha",
    worded: "d20|1 a 3|Cabeza (daño doble)|4-14|Torso|15 o más|Pierna: mitad de daño",
  },
  Italian: {
    headings: "Tiro|Locazione|Moltiplicatore|Per colpire",
    person: "Testa|Petto|Ventre|Braccio destro|Braccio sinistro|Mano dx|Mano sx|Gamba destra|Gamba sinistra|Piede",
    pony: "Testa|Tronco|Zampa posteriore sinistra|Zampa posteriore destra|Zampa anteriore sx|Zampa anteriore dx",
    worded: "d20|1 a 3|Testa (danni doppi)|4-14|Tronco|15 o più|Gamba: metà danni",
  },
  Polish: {
    headings: "Rzut|Miejsce trafienia|Mnożnik obrażeń|Celowanie",
    person: "Głowa|Klatka piersiowa|Brzuch|Prawa ręka|Lewa reka|Prawa dłoń|Lewa dłoń|P. noga|L. noga|Stopa",
    pony: "Glowa|Tułów|Lewa tylna noga|Prawa tylna noga|Lewa przednia noga|Prawa przednia noga",
    worded: "k20|1 do 3|Głowa (podwójne obrażenia)|4-14|Tułów|15 lub więcej|Noga: połowa obrażeń",
  },
  Portuguese: {
    headings: "Rolagem|Local|Multiplicador de dano|Para acertar",
    person: "Cabeça|Peito|Barriga|Braço direito|Braço esquerdo|Mão dir.|Mão esq.|Perna direita|Perna esquerda|Pé",
    pony: "Cabeca|Tronco|Pata traseira esquerda|Pata traseira direita|Pata dianteira esquerda|Pata dianteira direita",
    worded: "d20|1 a 3|Cabeça (dano dobrado)|4-14|Tronco|15 ou mais|Perna: metade do dano",
  },
  Chinese: {
    headings: "骰值|命中部位|伤害倍率|命中修正",
    person: "头部|胸部|腹部|右臂|左手臂|右手|左手|右腿|左腿|脚",
    pony: "头|躯干|左后腿|右后腿|左前肢|右前腿",
    worded: "d20|1至3|头部（双倍伤害）|4～14|躯干|15以上|腿部：伤害减半",
  },
};

function table(words, body, delimiter) {
  const rows = words[body].split("|").map((name, at) => [at + 1, name, at === 0 ? 2 : 1, at % 3]);
  return [words.headings.split("|"), ...rows].map((cells) => cells.join(delimiter)).join("\n");
}

function worded(words, delimiter) {
  const [dice, ...cells] = words.worded.split("|");
  const rows = [[dice, words.headings.split("|")[1]], cells.slice(0, 2), cells.slice(2, 4), cells.slice(4)];
  return rows.map((row) => row.join(delimiter)).join("\n");
}

describe.each(Object.entries(TWINS))("a table in %s", (_, words) => {
  test.each(["\t", " "])("gives its English twin's person between %j", (delimiter) => {
    expect(outcome(table(words, "person", delimiter), fuzion)).toEqual(
      outcome(table(ENGLISH, "person", delimiter), fuzion),
    );
  });

  test("gives its English twin's pony, with each leg's wounds in the right place", () => {
    const pony = outcome(table(words, "pony", ";"), equestria);
    expect(pony).toEqual(outcome(table(ENGLISH, "pony", ";"), equestria));
    expect(pony.parts.slice(2).map(({ wounds }) => wounds)).toEqual([
      "left-hindleg",
      "right-hindleg",
      "left-foreleg",
      "right-foreleg",
    ]);
  });

  test.each(["\t", " "])("has its dice, rolls and multipliers read from words between %j", (delimiter) => {
    const { plan } = planOf(worded(words, delimiter), fuzion);
    expect(plan.parts).toMatchObject([
      { name: words.worded.split("|")[2].replace(/ ?[(（].*/, ""), rolls: [1, 3], multiplier: 2, region: "head" },
      { rolls: [4, 14], multiplier: 1, region: "chest" },
      { rolls: [15, 20], multiplier: 0.5, region: "leg" },
    ]);
    expect(outcome(worded(words, delimiter), fuzion)).toEqual(outcome(worded(ENGLISH, delimiter), fuzion));
  });
});

test.each([
  ["no spaces", "1-2头部\n3至5躯干\n6左腿"],
  ["its own commas", "骰值，部位\n1-2，头部\n3-5，躯干\n6，左腿"],
])("a Chinese table with %s is read", (_, text) => {
  expect(readTable(text).parts).toMatchObject([
    { name: "头部", from: 1, to: 2 },
    { name: "躯干", from: 3, to: 5 },
    { name: "左腿", from: 6, to: 6 },
  ]);
});

test("columns for each side name the parts in the table's own words", () => {
  const { plan } = planOf("Links\tRechts\tTrefferzone\n1-2\t3-4\tArm\n5\t6\tBein", fuzion);
  expect(plan.parts).toMatchObject([
    { name: "Arm (Links)", side: "left" },
    { name: "Arm (Rechts)", side: "right" },
    { name: "Bein (Links)", side: "left" },
    { name: "Bein (Rechts)", side: "right" },
  ]);
});

test.each(["Kopf (doppelter Schaden, nur Äxte)", "Tête (dégâts doublés contre les morts)", "头部（若暴击，双倍伤害）"])(
  "the limited multiplier of %s is left out, with a note",
  (name) => {
    const { plan, notes } = planOf(`1\t${name}\n2-6\tTorso`, fuzion);
    expect(plan.parts[0].multiplier).toBe(1);
    expect(notes).toContain("table.multiplierLeftOut");
  },
);

test.each(["Main gun", "Main body", "Leg D", "Track links", "Tree bark", "Left arm", "RA"])(
  "%s is read as English",
  (name) => expect(nameInEnglish(name)).toBe(name),
);

test.each([
  ["Garra de la cola", { region: "arm", side: undefined }],
  ["Mãos e pés", { region: "leg", side: undefined }],
  ["Der Kopf", { region: "head", side: undefined }],
  ["L'épaule droite", { region: "arm", side: "right" }],
  ["Ruecken", { region: "chest", side: undefined }],
  ["左右手", { region: "arm", side: undefined }],
  ["触角", { region: "head", side: undefined }],
])("%s is %j", (name, expected) => {
  expect({ region: knownAnatomy(name, fuzion)?.region, side: guessAnatomy(name, fuzion).side }).toEqual(expected);
});

test("a name's meaning survives an export, and goes when the part is renamed", () => {
  const { plan } = planOf(table(TWINS.German, "person", "\t"), fuzion);
  expect(checkDraft(importPlan(exportPlan(plan), "own-2", [fuzion]), fuzion).plan).toEqual(plan);
  const draft = draftOf(plan, String);
  draft.parts[0].name = "Turret";
  expect(checkDraft(draft, fuzion).plan.parts[0]).not.toHaveProperty("english");
});

test.each([
  ["Mensch", "human", starFrontiers],
  ["Yazirianerin", "yazirian", starFrontiers],
  ["Dralasita", "dralasite", starFrontiers],
  ["Vrusk工人", "vrusk", starFrontiers],
  ["战斗机器人", "machine", starFrontiers],
  ["Humanoide", undefined, starFrontiers],
  ["Licorne", "unicorn", equestria],
  ["Alicorne", "alicorn", equestria],
  ["Pégase", "pegasus", equestria],
  ["废土独角兽", "unicorn", equestria],
  ["天角兽（原独角兽）", "alicorn", equestria],
])("the race %s has the plan %s", (race, id, ruleset) => expect(planForRace(ruleset.plans, race)?.id).toBe(id));

test.each([
  ["龙，蛇人", "远古红龙"],
  ["Vrusk", "vrusk"],
  ["Zwerg*", "Zwergin"],
  ["Géant", "GEANT des collines"],
])("a GM's plan for %s is taken for %s", (races, race) => {
  const { plan } = checkDraft(
    { id: "own-1", name: "Mine", ruleset: starFrontiers.id, races, parts: [] },
    starFrontiers,
  );
  expect(planForRace([plan, ...starFrontiers.plans], race)?.id).toBe("own-1");
});

test("a file that a Chinese spreadsheet saved in GBK is read", () => {
  const bytes = Buffer.from("312ccdb70a322d362cc7fbb8c90a", "hex");
  expect(readTable(bytes).parts).toMatchObject([{ name: "头" }, { name: "躯干" }]);
});

test("a roll that a Chinese spreadsheet made a date of is refused as such", () => {
  expect(() => readTable("骰值,部位\n1月3日,头部\n4,躯干")).toThrow(/date/);
});

test.each(["d6 部位 效果\n1 头部 眩晕且武器脱手\n2-6 躯干 无", "1\t头部：眩晕且武器脱手\n2-6\t躯干"])(
  "a Chinese effect that speaks of a hand is no part of the name in %j",
  (text) => {
    expect(planOf(text, fuzion).plan.parts[0]).toMatchObject({ name: "头部", region: "head", note: "眩晕且武器脱手" });
  },
);
