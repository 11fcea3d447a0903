import { type Data, getProperty } from "../shared/data.ts";
import { html } from "../shared/html.ts";
import type { Client } from "./client.ts";
import { type Die, parseFormula, type RollDie } from "./formula.ts";
import { notModelled, strict } from "./strict.ts";

interface Evaluation {
  minimize?: boolean;
  maximize?: boolean;
}

/** A die term that is made with its results. */
export class DieTerm {
  readonly faces: number;
  readonly results: Die["results"];

  constructor({ faces, results }: Pick<Die, "faces" | "results">) {
    this.faces = faces;
    this.results = results;
  }
}

export class Roll {
  declare static client: Client;
  readonly formula: string;
  dice: Die[];
  total: number | undefined = undefined;
  readonly #throw: (roll: RollDie) => number;

  constructor(
    formula: string,
    data: Data = {},
    readonly options: Data = {},
  ) {
    const parsed = parseFormula(
      formula.replace(/@([\w.]+)/g, (_, path: string) => String(Number(getProperty(data, path) ?? 0))),
    );
    this.formula = parsed.text;
    this.dice = parsed.dice;
    this.#throw = parsed.total;
  }

  static validate(formula: string): boolean {
    try {
      return Number.isFinite(new this(formula).evaluateSync({ minimize: true }).total);
    } catch {
      return false;
    }
  }

  static fromData({ formula, options, terms, total }: Data): Roll {
    return Object.assign(new this(formula as string, {}, options as Data), { dice: terms, total });
  }

  static fromTerms([die, ...others]: DieTerm[]): Roll {
    if (!die || others.length > 0) notModelled("a roll from several terms");
    const total = die.results.reduce((sum, { result }) => sum + result, 0);
    return this.fromData({ formula: `${die.results.length}d${die.faces}`, options: {}, terms: [die], total });
  }

  static fromJSON(json: string): Roll {
    return this.fromData(JSON.parse(json) as Data);
  }

  get #client(): Client {
    return (this.constructor as typeof Roll).client;
  }

  get _evaluated(): boolean {
    return this.total !== undefined;
  }

  get isDeterministic(): boolean {
    return this.dice.length === 0;
  }

  async evaluate(options: Evaluation = {}): Promise<this> {
    await Promise.resolve();
    return this.#evaluate(options, (faces) => this.#client.connection.rollDie(faces));
  }

  evaluateSync(options: Evaluation = {}): this {
    return this.#evaluate(options, () => {
      throw new Error("This Roll contains terms that cannot be synchronously evaluated.");
    });
  }

  render({ flavor = "" } = {}): Promise<string> {
    return Promise.resolve(this._markup(flavor));
  }

  _markup(flavor = ""): string {
    const faces = this.dice.flatMap((die) =>
      die.results.map(({ result }) => html`<li class="roll die d${die.faces}">${result}</li>`),
    );
    return html`<div class="dice-roll">
      ${flavor && html`<div class="dice-flavor">${flavor}</div>`}
      <div class="dice-result">
        <div class="dice-formula">${this.formula}</div>
        <div class="dice-tooltip">
          <ol class="dice-rolls">
            ${faces}
          </ol>
        </div>
        <h4 class="dice-total">${this.total}</h4>
      </div>
    </div>`.text;
  }

  /** Without a mode the user's current one applies, whatever `whisper` says. */
  async toMessage(data: Data = {}, options: Data = {}): Promise<unknown> {
    const { version, settings, database } = this.#client;
    const mode = options[version.modeKey] ?? settings.get("core", version.modeKey);
    if (!this._evaluated) await this.evaluate();
    const message = { content: String(this.total), ...data, rolls: [this] };
    return database.classes.ChatMessage.create(message, { ...options, [version.modeKey]: mode });
  }

  toJSON(): Data {
    const { formula, options, dice, total } = this;
    return { class: "Roll", formula, options, terms: dice, total, evaluated: this._evaluated };
  }

  #evaluate({ minimize, maximize }: Evaluation, roll: RollDie): this {
    if (this._evaluated) throw new Error("The Roll has already been evaluated and is now immutable.");
    // Foundry applies no modifiers to a minimised or maximised die.
    if (minimize || maximize) for (const die of this.dice) die.modifiers = [];
    this.total = this.#throw((faces) => (minimize ? 1 : maximize ? faces : roll(faces)));
    return this;
  }
}
strict("Roll", Roll.prototype);
