import { Hub } from "../hub/hub.ts";
import { sanitise } from "../seat/sanitise.ts";
import type { Connection } from "../shared/protocol.ts";
import { chooseWorld } from "../worlds/index.ts";
import type { Query } from "./query.ts";

interface Seat {
  user: string;
  frame: HTMLIFrameElement;
  /** Made with the frame, so that seats connect in the order they were added. */
  unclaimed?: Connection;
  settle(started: Promise<void>): void;
}

/** `window.table`: the hub, with a frame for each seat. */
export class Table extends Hub {
  /** Read by each seat as it loads. */
  moduleOn: boolean;
  /** The opening seats have fired `ready`. */
  readonly ready: Promise<unknown>;
  readonly #frames = new Map<string, Seat>();

  constructor(
    query: Query,
    private readonly room: HTMLElement,
  ) {
    const { host, settings } = chooseWorld(query);
    super({ world: host.world, settings: { ...settings, ...query.settings }, seed: query.seed, sanitise });
    this.moduleOn = query.moduleOn;
    this.ready = Promise.all(query.seats.map((user) => this.add(user)));
  }

  /** Opens a seat, and gives its name once it is ready: the user's, or "gm-tab2" for a second tab. */
  add(user: string): Promise<string> {
    let name = user;
    for (let tab = 2; this.#frames.has(name); tab++) name = `${user}-tab${tab}`;
    return this.#open(user, name, null);
  }

  override close(name: string): void {
    super.close(name);
    this.#frames.get(name)?.frame.remove();
    this.#frames.delete(name);
  }

  reload(name: string): Promise<string> {
    const { user, frame } = this.#seat(name);
    const next = frame.nextSibling;
    this.close(name);
    return this.#open(user, name, next);
  }

  /** Called by a seat's page. One that the browser reloaded gets a new line. */
  join(name: string): Connection {
    const seat = this.#seat(name);
    const { unclaimed } = seat;
    seat.unclaimed = undefined;
    if (unclaimed) return unclaimed;
    super.close(name);
    return this.connect(seat.user, name);
  }

  /** Called by a seat's page. */
  seated(name: string, started: Promise<void>): void {
    this.#seat(name).settle(started);
  }

  #seat(name: string): Seat {
    const seat = this.#frames.get(name);
    if (!seat) throw new Error(`No seat "${name}" is open.`);
    return seat;
  }

  async #open(user: string, name: string, before: Node | null): Promise<string> {
    const unclaimed = this.connect(user, name);
    const frame = Object.assign(document.createElement("iframe"), { name, title: `Seat: ${name}`, src: "seat.html" });
    const started = new Promise<void>((settle) => this.#frames.set(name, { user, frame, unclaimed, settle }));
    this.room.insertBefore(frame, before);
    await unclaimed.track(started);
    return name;
  }
}
