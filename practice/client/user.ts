import { isGM } from "../shared/ownership.ts";
import type { Actor } from "./actor.ts";
import type { Token } from "./canvas.ts";
import { Document } from "./document.ts";

export class User extends Document {
  declare readonly role: number;
  declare readonly color: string;
  readonly targets = new Set<Token>();

  get isGM(): boolean {
    return isGM(this.client.store, this.id);
  }

  get isSelf(): boolean {
    return this === this.client.user;
  }

  get active(): boolean {
    return this.client.online.has(this.id);
  }

  get isActiveGM(): boolean {
    return this === this.client.activeGM;
  }

  get character(): Actor | null {
    return this.client.actors.get(this._source.character) ?? null;
  }
}
