import { asJson, type Data } from "../shared/data.ts";
import type { Client } from "./client.ts";
import { Collection } from "./collection.ts";
import { Document } from "./document.ts";
import type { Roll } from "./roll.ts";
import { notModelled, strict } from "./strict.ts";
import { enrichHTML } from "./text-editor.ts";

const MAX_DEPTH = 5;
const MAX_TRIES = 100;

interface TableResult {
  id: string;
  type: "text" | "document";
  name: string;
  description: string;
  documentUuid?: string | undefined;
  range: [number, number];
  drawn: boolean;
}

const RESULT = { type: "text", name: "", img: null, description: "", documentUuid: undefined, weight: 1, drawn: false };

function asResult(client: Client, source: Data, index: number): TableResult {
  const result = { ...RESULT, id: source._id ?? String(index), ...source } as unknown as TableResult;
  const { name, description, documentUuid } = result;
  return strict("TableResult", {
    ...result,
    toObject: () => asJson({ ...RESULT, ...source }),
    getHTML: () => enrichHTML(client, `${documentUuid ? `@UUID[${documentUuid}]{${name}}` : name} ${description}`),
  });
}

/** Its results are stored as plain data here, as the module never writes them. */
export class RollTable extends Document {
  declare readonly formula: string;

  get results(): Collection<TableResult> {
    const all = (this._source.results as Data[]).map((source, index) => asResult(this.client, source, index));
    return new Collection(
      () => all.map(({ id }) => id),
      (wanted) => all.find(({ id }) => id === wanted),
    );
  }

  /** A copy that is not saved. */
  clone(changes: Data = {}): RollTable {
    return new this.client.database.classes.RollTable({ ...this.toObject(), ...changes }, null, false, this.pack);
  }

  getResultsForRoll(value: number): TableResult[] {
    return this.results.filter(({ drawn, range: [low, high] }) => !drawn && low <= value && value <= high);
  }

  /** Rolls until it meets a result that is not yet drawn. A result that is a table gives way to a roll on that table. */
  async roll({
    roll,
    recursive = true,
    _depth = 0,
  }: { roll?: Roll; recursive?: boolean; _depth?: number } = {}): Promise<{
    roll: Roll;
    results: TableResult[];
  }> {
    if (_depth > MAX_DEPTH) throw new Error(`The tables that ${this.name} draws from go too deep.`);
    if (!this.formula) notModelled("a roll on a table without a formula, which Foundry would first rewrite");
    const formula = roll?.formula ?? this.formula;
    const end = (options: Data): number => Number(new this.client.Roll(formula).evaluateSync(options).total);
    const [least, most] = [end({ minimize: true }), end({ maximize: true })];
    const canMeet = this.results.some(({ drawn, range: [low, high] }) => !drawn && low <= most && high >= least);
    for (let tries = 0; canMeet && tries < MAX_TRIES; tries++) {
      const rolled = await new this.client.Roll(formula).evaluate();
      const results: TableResult[] = [];
      const met = this.getResultsForRoll(Number(rolled.total));
      for (const result of met) {
        const inner = recursive && this.client.database.find(result.documentUuid ?? "");
        results.push(...(inner instanceof RollTable ? (await inner.roll({ _depth: _depth + 1 })).results : [result]));
      }
      if (met.length > 0) return { roll: rolled, results };
    }
    this.client.notify({ type: "warning", message: "This table has no result left to draw." });
    return { roll: new this.client.Roll(formula), results: [] };
  }
}
