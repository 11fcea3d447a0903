export interface DieResult {
  result: number;
  active: boolean;
  discarded?: boolean;
  exploded?: boolean;
  success?: boolean;
  count?: number;
}

export interface Die {
  number: number;
  faces: number;
  modifiers: string[];
  results: DieResult[];
  total?: number;
}

export type RollDie = (faces: number) => number;
type Term = (roll: RollDie) => number;

const MAX_DICE = 999;
const DIE = /^(\d*)d(\d+)((?:(?:cs|x)(?:[<>]?=?\d+)?|k[hl]\d*)*)$/i;
const FUNCTIONS: Record<string, (...values: number[]) => number> = {
  floor: Math.floor,
  ceil: Math.ceil,
  round: Math.round,
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
};

function meets(value: number, modifier: string, faces: number): boolean {
  const [, comparison = "", digits] = /([<>]?=?)(\d+)$/.exec(modifier) ?? [];
  const target = digits ? Number(digits) : faces;
  if (value === target) return comparison === "" || comparison.endsWith("=");
  return comparison.startsWith(value < target ? "<" : ">");
}

/** `kh` keeps the highest die and `kl` the lowest, or as many as the number after them. */
function keep(results: DieResult[], modifier: string): void {
  const order = modifier.startsWith("kh") ? -1 : 1;
  const ranked = results.filter(({ active }) => active).sort((a, b) => order * (a.result - b.result));
  for (const entry of ranked.slice(Number(modifier.slice(2) || 1)))
    Object.assign(entry, { active: false, discarded: true });
}

function throwDie(die: Die, roll: RollDie): number {
  const { faces, results } = die;
  const add = (): number => results.push({ result: roll(faces), active: true });
  for (let count = 0; count < die.number; count++) add();
  for (const modifier of die.modifiers) {
    if (modifier.startsWith("k")) {
      keep(results, modifier);
      continue;
    }
    for (const entry of results) {
      const met = meets(entry.result, modifier, faces);
      if (modifier.startsWith("cs")) Object.assign(entry, { success: met, count: Number(met) });
      else if (met) {
        entry.exploded = true;
        if (add() > MAX_DICE) throw new Error("Too many dice exploded.");
      }
    }
  }
  return (die.total = results
    .filter(({ active }) => active)
    .reduce((sum, entry) => sum + (entry.count ?? entry.result), 0));
}

/** Reads arithmetic over dice, with the modifiers `cs`, `x`, `kh` and `kl`. Anything else throws. */
export function parseFormula(formula: string): { text: string; dice: Die[]; total: Term } {
  // A flavour counts for nothing, and stays with the word before it.
  const found = [...formula.matchAll(/([\w.<>=]+|\S)\s*(\[[^\]]*\])?/g)];
  const words = found.map(([, word = ""]) => word);
  const dice: Die[] = [];
  let at = 0;
  const fail = (): never => {
    throw new Error(`The formula "${formula}" cannot be read at "${words[at] ?? "its end"}".`);
  };
  const take = (...options: string[]): string | undefined =>
    options.includes(words[at] ?? "") ? words[at++] : undefined;

  function bracketed(): Term[] {
    if (!take("(")) fail();
    const terms = [sum()];
    while (take(",")) terms.push(sum());
    return take(")") ? terms : fail();
  }

  function single(): Term {
    const word = words[at] ?? "";
    if (take("+", "-")) {
      const term = single();
      return (roll) => (word === "-" ? -term(roll) : term(roll));
    }
    const apply = Object.hasOwn(FUNCTIONS, word) ? FUNCTIONS[take(word) ?? ""] : undefined;
    if (apply || word === "(") {
      const terms = bracketed();
      return (roll) => (apply ?? Number)(...terms.map((term) => term(roll)));
    }
    if (/^\d*\.?\d+$/.test(word) && take(word)) return () => Number(word);
    const [, number, faces, modifiers = ""] = DIE.exec(word.toLowerCase()) ?? fail();
    const die: Die = {
      number: Number(number || 1),
      faces: Number(faces),
      modifiers: modifiers.match(/(cs|x|k)[^cxk]*/g) ?? [],
      results: [],
    };
    if (die.number > MAX_DICE || die.faces < 1) fail();
    words[at++] = `${die.number}d${die.faces}${modifiers}`;
    dice.push(die);
    return (roll) => throwDie(die, roll);
  }

  function chain(operand: () => Term, operations: Record<string, (a: number, b: number) => number>): Term {
    let term = operand();
    for (let operate; (operate = operations[take(...Object.keys(operations)) ?? ""]);) {
      const [left, right, apply] = [term, operand(), operate];
      term = (roll): number => apply(left(roll), right(roll));
    }
    return term;
  }

  function sum(): Term {
    const product = (): Term => chain(single, { "*": (a, b) => a * b, "/": (a, b) => a / b });
    return chain(product, { "+": (a, b) => a + b, "-": (a, b) => a - b });
  }

  const total = sum();
  if (at < words.length) fail();
  const flavoured = words.map((word, index) => word + (found[index]?.[2] ?? ""));
  return { text: flavoured.join(" ").replace(/(?<=\() | (?=[),])|(?<=[a-z]) (?=\()/g, ""), dice, total };
}
