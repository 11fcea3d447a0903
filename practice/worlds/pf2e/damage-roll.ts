import type { Client } from "../../client/client.ts";
import { type Die, parseFormula } from "../../client/formula.ts";
import type { Roll } from "../../client/roll.ts";
import type { Data } from "../../shared/data.ts";

/** The damage of one type in a roll. */
export interface Instance {
  type: string;
  persistent: boolean;
  /** Persistent damage counts 0 until a turn ends. */
  total: number;
  expression: string;
}

export type DamageRoll = Roll & { total: number; instances: Instance[]; kinds: Set<string> };

/** Splits `{(1d8 + 4)[slashing],1d6[bleed]}` into each instance's expression and tags. */
function split(formula: string): { expression: string; tags: string[] }[] {
  return formula
    .slice(1, -1)
    .split(/(?<=\]),/)
    .map((instance) => {
      const [, expression = instance, tags = ""] = /^(.*)\[([^\]]*)\]$/.exec(instance) ?? [];
      return { expression, tags: tags.split(",") };
    });
}

/** The table's own rolls know no braces, so the instances are worked out again from the dice that fell. */
function fromData(client: Client, { formula, options = {}, terms }: Data): DamageRoll {
  const results = (terms as Die[]).flatMap((die) => die.results.map(({ result }) => result));
  const parts = split(String(formula));
  const instances = parts.map(({ expression, tags }) => {
    const persistent = tags.includes("persistent") || tags.includes("bleed");
    const rolled = parseFormula(expression).total(() => results.shift() ?? 0);
    const counts = !persistent || (options as Data).evaluatePersistent === true;
    const type = tags.find((tag) => !["persistent", "healing", ""].includes(tag)) ?? "untyped";
    return { type, persistent, total: counts ? rolled : 0, expression };
  });
  const total = instances.reduce((sum, instance) => sum + instance.total, 0);
  return Object.assign(new client.Roll("0", {}, options as Data), {
    formula,
    dice: terms,
    total,
    instances,
    kinds: new Set([parts.some(({ tags }) => tags.includes("healing")) ? "healing" : "damage"]),
    toJSON: () => ({ class: "DamageRoll", formula, options, terms, total, evaluated: true }),
  });
}

export async function rollDamage(client: Client, formula: string, options: Data = {}): Promise<DamageRoll> {
  const expressions = split(formula).map(({ expression }) => expression);
  const { dice } = await new client.Roll(expressions.join(" + ")).evaluate();
  return fromData(client, { formula, options, terms: dice });
}

/** As the Half and Double buttons change a roll. Each instance is rounded down. */
export function multiplied(roll: DamageRoll, multiplier: number): DamageRoll {
  const instances = roll.instances.map((each) => ({ ...each, total: Math.floor(each.total * multiplier) }));
  const total = instances.reduce((sum, instance) => sum + instance.total, 0);
  return Object.assign(Object.create(roll) as DamageRoll, { instances, total });
}

/** Lets a seat read the damage rolls of messages. */
export function registerDamageRoll(client: Client): void {
  const plain = client.Roll.fromData.bind(client.Roll);
  client.Roll.fromData = (data): Roll => (data.class === "DamageRoll" ? fromData(client, data) : plain(data));
}
