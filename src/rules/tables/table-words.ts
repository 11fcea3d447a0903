import { glossary, type WordList } from "./glossary.ts";

// The importer's patterns are English, and these model-labelled words are put into English for them.
// Each list is German, French, Spanish, Italian, Polish, Portuguese and Chinese, in that order.

/** The words over a column. */
const HEADINGS: WordList[] = [
  {
    roll: "wurf, würfel, würfelwurf, ergebnis, würfelergebnis, von",
    max: "bis",
    location: "trefferzone, trefferzonen, trefferort, körperteil, körperzone, körperregion, ziel",
    hit: "treffer",
    of: "des",
    "damage multiplier": "schadensmultiplikator, schadensfaktor",
    "damage modifier": "schadensmodifikator, schadensmod",
    "damage reduction": "schadensreduktion, schadensreduzierung, schadensbonus",
    multiplier: "multiplikator, faktor",
    aim: "zielen, gezielt, gezielter angriff, ansage, trefferwurf, treffermodifikator, angriffsmodifikator",
    penalty: "abzug, erschwernis, malus",
    modifier: "modifikator",
    armour: "rüstung, rüstungsschutz, panzerung",
    movement: "bewegung",
    effect: "effekt, effekte, wirkung, auswirkung, auswirkungen",
    note: "notiz, notizen, anmerkung, bemerkung, beschreibung",
  },
  {
    roll: "jet, jets, dé, dés, résultat, tirage, lancer",
    max: "à, jusqu'à",
    location: "localisation, localisation des dégâts, partie, partie du corps, emplacement, cible",
    hit: "touchée",
    of: "de, du, des",
    "damage reduction": "réduction des dégâts, réduction de dégâts",
    multiplier: "multiplicateur",
    aim: "visée, viser, toucher, pour toucher",
    penalty: "pénalité",
    modifier: "modificateur",
    armour: "armure",
    movement: "mouvement, déplacement",
    effect: "effet, effets",
    note: "remarque, remarques",
  },
  {
    roll: "tirada, dado, dados, resultado, desde",
    max: "hasta",
    location: "localización, ubicación, zona, parte, parte del cuerpo",
    hit: "impacto, golpe",
    of: "del",
    "damage reduction": "reducción de daño",
    multiplier: "multiplicador",
    aim: "apuntar, puntería, al ataque, para impactar",
    penalty: "penalización, penalizador",
    modifier: "modificador",
    armour: "armadura, blindaje",
    movement: "movimiento",
    effect: "efecto, efectos",
    note: "nota, notas",
  },
  {
    roll: "tiro, lancio, dadi, risultato",
    max: "fino a",
    location: "locazione, localizzazione, posizione, parte del corpo, bersaglio",
    hit: "colpita, colpo",
    of: "di, dei, del",
    "damage reduction": "riduzione del danno, riduzione danni",
    multiplier: "moltiplicatore",
    aim: "mira, mirare, per colpire",
    penalty: "penalità",
    modifier: "modificatore",
    armour: "armatura",
    movement: "movimento",
    effect: "effetto, effetti",
    note: "descrizione",
  },
  {
    roll: "rzut, kość, kości, kostka, wynik, od",
    location: "lokacja, lokalizacja, miejsce, część, część ciała, strefa",
    hit: "trafienia",
    "damage reduction": "redukcja obrażeń",
    multiplier: "mnożnik",
    aim: "celowanie, celowania, do trafienia",
    penalty: "kara, utrudnienie",
    modifier: "modyfikator",
    armour: "pancerz, zbroja",
    movement: "ruch",
    effect: "efekt, efekty, skutek",
    note: "uwagi, opis",
  },
  {
    roll: "rolagem, jogada",
    max: "até",
    location: "localização, local, parte do corpo, região, alvo",
    hit: "acerto, atingido, atingida",
    of: "da",
    "damage reduction": "redução de dano",
    aim: "mirar, pontaria, para acertar",
    penalty: "penalidade",
    armour: "blindagem",
    effect: "efeito, efeitos",
    note: "observações",
  },
  {
    roll: "骰, 掷骰, 投骰, 骰值, 骰点, 点数, 结果, 出目",
    location: "部位, 位置, 命中部位, 命中位置",
    "damage reduction": "伤害减免, 减伤",
    multiplier: "倍率, 倍数, 系数",
    aim: "瞄准, 命中修正, 命中调整, 命中",
    penalty: "减值, 惩罚",
    modifier: "修正, 调整值",
    armour: "护甲, 装甲",
    movement: "移动",
    effect: "效果",
    note: "备注, 说明, 描述",
  },
];

/** The words of a multiplier or an effect. */
const DAMAGE: WordList[] = [
  {
    damage: "schaden",
    double: "doppelt, doppelter, doppelten, verdoppelt",
    triple: "dreifach, dreifacher, dreifachen",
    half: "halb, halber, halben, halbiert, hälfte",
    normal: "normaler, normalen, einfach",
    if: "wenn, falls, nur, gegen, außer",
    none: "keine, keiner, kein effekt",
    total: "summe, gesamt",
  },
  {
    damage: "dégâts, dégât, dommages",
    double: "doublé, doublés, doubles",
    triple: "triplé, triplés, triples",
    half: "moitié, demi",
    normal: "normaux",
    if: "si, seulement, contre, sauf",
    none: "aucun, aucune, aucun effet",
    total: "somme",
  },
  {
    damage: "daño, daños",
    double: "doble",
    half: "mitad",
    if: "solo, contra, salvo",
    none: "ninguno, ninguna, sin efecto",
    total: "suma",
  },
  {
    damage: "danno, danni",
    double: "doppio, doppi, raddoppiato, raddoppiati",
    triple: "triplo, tripli, triplicati",
    half: "metà, dimezzato, dimezzati",
    normal: "normale, normali",
    if: "se, contro, tranne",
    none: "nessuno, nessun effetto",
    total: "totale",
  },
  {
    damage: "obrażenia, obrażeń",
    double: "podwójne, podwojone",
    triple: "potrójne",
    half: "połowa",
    normal: "normalne",
    if: "jeśli, jeżeli, tylko, przeciw",
    none: "brak",
    total: "razem",
  },
  {
    damage: "dano, danos",
    double: "dobro, dobrado, duplo",
    triple: "triplicado",
    half: "metade",
    if: "apenas, somente, exceto",
    none: "nenhum, nenhuma, sem efeito",
    total: "soma",
  },
  {
    damage: "伤害",
    double: "双倍, 两倍, 加倍, 翻倍",
    triple: "三倍",
    half: "一半, 减半",
    normal: "正常, 普通",
    if: "如果, 若, 仅",
    none: "无, 无效果",
    total: "合计, 总计",
  },
];

/** The words between and after numbers. */
const NUMBERS: WordList[] = [
  { to: "bis", or: "oder", "or more": "oder mehr, oder höher", "or less": "oder weniger, oder niedriger", x: "fach" },
  { to: "à", or: "ou", "or more": "ou plus, et plus", "or less": "ou moins, et moins", x: "fois" },
  { to: "a, al", or: "o", "or more": "o más", "or less": "o menos", x: "veces" },
  { "or more": "o più", "or less": "o meno", x: "volte" },
  { to: "do", or: "lub", "or more": "lub więcej", "or less": "lub mniej", x: "razy" },
  { to: "até", "or more": "ou mais", "or less": "ou menos", x: "vezes" },
  {
    to: "至, 到",
    or: "或",
    "or more": "以上, 或以上, 及以上, 或更高",
    "or less": "以下, 或以下, 及以下, 或更低",
    x: "倍",
  },
];

export const headingInEnglish = glossary([...HEADINGS, ...DAMAGE]).translate;
export const numberInEnglish = glossary([...NUMBERS, ...DAMAGE]).translate;

const damageWords = glossary(DAMAGE);

/** Words about damage, with "mitad de daño" as "half damage" and "2倍伤害" as "2x damage". */
export function effectInEnglish(words: string): string {
  const tidy = words
    .replace(/[，；：（）]/g, (mark) => mark.normalize("NFKC"))
    .replace(/(?<=\d)(?:倍|-?facher\b|-?fach\b)/g, "x");
  return damageWords.translate(tidy).replace(/ (?:de|des|del|dei|do) damage/gi, " damage");
}
