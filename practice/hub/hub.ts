import { asJson, type Data } from "../shared/data.ts";
import { type DocumentName, withDefaults } from "../shared/fields.ts";
import { type Connection, idOf, type Timers, type ToHub, type ToSeat, type Welcome } from "../shared/protocol.ts";
import { Store } from "../shared/store.ts";
import { admit } from "./admit.ts";
import { Dice, seededRandom } from "./dice.ts";
import { type Fault, type SeatWrite, strike } from "./faults.ts";

const ID_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const QUIET_TICKS = 3;
const REAL_TIMERS: Timers = { setTimeout: (callback, ms) => setTimeout(callback, ms), now: () => Date.now() };

export interface HubOptions {
  /** A document with a `pack`, such as "world.injuries", is in that compendium. */
  world: Partial<Record<DocumentName, Data[]>>;
  /** The fields that this version of Foundry lacks. */
  discarded?: string[];
  settings?: Data;
  seed?: string | number | null;
  timers?: Timers;
  sanitise?: (html: string) => string;
}

interface Line {
  seat: string;
  user: string;
  open: boolean;
  /** Closed by a fault, so that even what it has already sent is lost. */
  cut: boolean;
  up: (() => void)[];
  down: (() => void)[];
  work: number;
  backlog: string[];
  /** While it is frozen or waking: the messages and timers that it has missed. */
  missed?: (() => void)[];
  isWaking?: boolean;
  listener?: (message: string) => void;
}

/** Stands in for Foundry's server: it keeps the world, checks each write and tells every seat. */
export class Hub {
  readonly store = new Store();
  readonly dice: Dice;
  readonly timers: Timers;
  readonly sanitise: (html: string) => string;
  /** Every write that was stored, in order. */
  readonly writes: SeatWrite[] = [];
  /** A round trip, in milliseconds. */
  latency = 0;
  readonly #lines = new Map<string, Line>();
  readonly #storage = new Map<string, Map<string, string>>();
  readonly #random: () => number;
  #faults: Fault[] = [];
  #held: (() => void)[] = [];
  #travelling = 0;
  #sent = 0;

  constructor({ world, discarded = [], settings = {}, seed, timers, sanitise = (html): string => html }: HubOptions) {
    const stream = (name: string): (() => number) =>
      seed === undefined || seed === null ? Math.random : seededRandom(`${name} ${seed}`);
    this.dice = new Dice(stream("dice"));
    this.#random = stream("ids");
    this.timers = timers ?? REAL_TIMERS;
    this.sanitise = sanitise;
    Object.assign(this.store.data.settings, settings);
    for (const [type, entries] of Object.entries(asJson(world)) as [DocumentName, Data[]][]) {
      for (const { pack, ...entry } of entries) {
        const parent = typeof pack === "string" ? `Compendium.${pack}` : null;
        this.store.insert(parent, type, withDefaults(type, entry, this.randomID, discarded));
      }
    }
  }

  readonly randomID = (length = 16): string =>
    Array.from({ length }, () => ID_LETTERS[Math.floor(this.#random() * ID_LETTERS.length)]).join("");

  get seats(): string[] {
    return [...this.#lines.keys()];
  }

  /** Nothing is on its way and no seat is drawing. Held writes do not count. */
  get idle(): boolean {
    return this.#travelling === 0 && [...this.#lines.values()].every((line) => line.work === 0);
  }

  get held(): number {
    return this.#held.length;
  }

  connect(user: string, seat = user): Connection {
    const userId = idOf(user);
    if (!this.store.read(`User.${userId}`)) throw new Error(`This world has no user "${user}".`);
    if (this.#lines.has(seat)) throw new Error(`The seat "${seat}" is already open.`);
    this.#broadcast({ kind: "presence", userId, active: true });
    const line: Line = { seat, user, open: true, cut: false, up: [], down: [], work: 0, backlog: [] };
    this.#lines.set(seat, line);
    const online = [...this.#lines.values()].map((other) => idOf(other.user));
    const storage = this.#storage.get(user) ?? new Map<string, string>();
    this.#storage.set(user, storage);
    return {
      welcome: JSON.stringify({ ...this.store.data, userId, online } satisfies Welcome),
      storage,
      timers: this.timers,
      randomID: this.randomID,
      rollDie: (faces) => (line.open ? this.dice.roll(faces) : 1),
      send: (message): void => {
        if (line.open) this.#travel(line.up, () => this.#receive(line, JSON.parse(message) as ToHub));
      },
      listen: (listener): void => {
        line.listener = listener;
        for (const message of line.backlog.splice(0)) listener(message);
      },
      whenAwake: (task): void => this.#whenAwake(line, task),
      track: <T>(work: Promise<T>): Promise<T> => {
        line.work++;
        return work.finally(() => line.work--);
      },
    };
  }

  /** What the seat has already sent still arrives; it hears nothing more. */
  close(seat: string): void {
    const line = this.#line(seat);
    line.open = false;
    this.#lines.delete(seat);
    if (![...this.#lines.values()].some((other) => other.user === line.user)) {
      this.#broadcast({ kind: "presence", userId: idOf(line.user), active: false });
    }
  }

  /** The seat stays connected, but hears nothing and its timers wait. */
  freeze(seat: string): void {
    const line = this.#line(seat);
    line.missed ??= [];
    line.isWaking = false;
  }

  /** Hands a frozen seat what it missed, one task at a time, as a browser does. */
  wake(seat: string): void {
    const line = this.#line(seat);
    const next = (): void => {
      this.#travelling++;
      this.timers.setTimeout(() => {
        this.#travelling--;
        if (!line.open || !line.isWaking) return;
        const task = line.missed?.shift();
        if (task) next();
        else line.missed = undefined;
        task?.();
      }, 0);
    };
    line.isWaking = true;
    next();
  }

  /** Stores a matching write and tells the other seats, but not the one that made it. */
  loseAnswer(pattern: Fault["pattern"] = {}, { skip = 0, times = 1 } = {}): void {
    this.#faults.push({ effect: "lose", pattern, skip, times });
  }

  /** Stores a matching write, and freezes its seat before the answer. */
  freezeAt(pattern: Fault["pattern"] = {}, { skip = 0 } = {}): void {
    this.#faults.push({ effect: "freeze", pattern, skip, times: 1 });
  }

  fail(pattern: Fault["pattern"] = {}, { skip = 0, times = 1 } = {}): void {
    this.#faults.push({ effect: "fail", pattern, skip, times });
  }

  hold(pattern: Fault["pattern"] = {}, { skip = 0, times = 1 } = {}): void {
    this.#faults.push({ effect: "hold", pattern, skip, times });
  }

  closeAfter(seat: string, writes: number): void {
    if (!(writes >= 1)) throw new Error(`closeAfter needs at least 1 write, not ${writes}.`);
    this.#faults.push({ effect: "close", pattern: { seat }, skip: writes - 1, times: 1 });
  }

  /** Lets the held writes through, and forgets the faults that have not struck. */
  release(): void {
    this.#faults = [];
    for (const store of this.#held.splice(0)) store();
  }

  async settled(): Promise<void> {
    for (let quiet = 0; quiet < QUIET_TICKS;) {
      const sent = this.#sent;
      await new Promise<void>((resolve) => this.timers.setTimeout(resolve, this.idle ? 0 : 2));
      quiet = this.idle && sent === this.#sent ? quiet + 1 : 0;
    }
  }

  #line(seat: string): Line {
    const line = this.#lines.get(seat);
    if (!line) throw new Error(`No seat "${seat}" is open.`);
    return line;
  }

  #whenAwake(line: Line, task: () => void): void {
    if (line.missed) line.missed.push(task);
    else task();
  }

  /** Each timer delivers the oldest message of its lane, so a change of latency never reorders them. */
  #travel(lane: (() => void)[], arrive: () => void): void {
    lane.push(arrive);
    this.#travelling++;
    this.#sent++;
    this.timers.setTimeout(() => {
      this.#travelling--;
      lane.shift()?.();
    }, this.latency / 2);
  }

  #tell(line: Line, message: ToSeat, text = JSON.stringify(message)): void {
    const hear = (): void => {
      if (!line.open) return;
      if (line.listener) line.listener(text);
      else line.backlog.push(text);
    };
    this.#travel(line.down, () => this.#whenAwake(line, hear));
  }

  #broadcast(message: ToSeat, except?: Line): void {
    const text = JSON.stringify(message);
    for (const line of this.#lines.values()) if (line !== except) this.#tell(line, message, text);
  }

  #receive(line: Line, message: ToHub): void {
    if (line.cut) return;
    if (message.kind === "sync") {
      this.#tell(line, { kind: "synced", ticket: message.ticket });
      return;
    }
    if (message.kind !== "write") {
      this.#broadcast({ ...message, userId: idOf(line.user) }, line);
      return;
    }
    const effect = strike(this.#faults, { ...message.write, seat: line.seat, user: line.user });
    if (effect === "hold") this.#held.push(() => this.#write(line, message));
    else if (effect !== "fail") this.#write(line, message, effect === "lose");
    else this.#tell(line, { kind: "refused", ticket: message.ticket, reason: "The write failed (an injected fault)." });
    if (effect === "freeze" && line.open) this.freeze(line.seat);
    if (effect === "close" && line.open) {
      line.cut = true;
      this.close(line.seat);
    }
  }

  #write(line: Line, { ticket, write: asked }: ToHub & { kind: "write" }, isAnswerLost = false): void {
    const userId = idOf(line.user);
    try {
      const write = admit(this, userId, asked);
      this.store.apply(write);
      this.writes.push({ ...write, seat: line.seat, user: line.user });
      if (!isAnswerLost) this.#tell(line, { kind: "written", ticket, write, userId });
      this.#broadcast({ kind: "written", write, userId }, line);
    } catch (error) {
      this.#tell(line, { kind: "refused", ticket, reason: (error as Error).message });
    }
  }
}
